//! The window and its loop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use soccar::audio::Bank;
use soccar::ui::widgets::Field;
use soccar::{Assets, Button};
use soccar_host::{Change, FrameCap, Framing, Live, MOUSE_BUTTONS, Request, quality_of};
use soccar_render::{Quality, RenderError};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, ModifiersState, PhysicalKey};
use winit::window::{CursorGrabMode, Fullscreen, Window, WindowId};

use crate::Keeper;
use crate::gamepads::Gamepads;
use crate::speaker::Speaker;

const LONGEST_SLEEP: Duration = Duration::from_millis(200);

pub struct App<'a> {
    live: Live,
    assets: &'a Assets,
    /// The quality and the frame cap that the renderer was opened for.
    video: Option<(Quality, u32)>,
    modifiers: ModifiersState,
    /// On X11 what was copied lasts only as long as this does.
    clipboard: Option<arboard::Clipboard>,
    keeper: &'a mut dyn Keeper,
    window: Option<Arc<Window>>,
    renderer: Option<soccar_render::Window>,
    title: String,
    is_hidden: bool,
    holds_pointer: bool,
    pointer: Option<[i16; 2]>,
    /// Ctrl-C closes the window as its button does, so that a recording is kept.
    interrupted: Arc<AtomicBool>,
    started: Instant,
    cap: FrameCap,
    speaker: Speaker,
    gamepads: Option<Gamepads>,
    failure: Option<String>,
}

impl<'a> App<'a> {
    pub fn new(mut live: Live, assets: &'a Assets, keeper: &'a mut dyn Keeper) -> Self {
        live.welcome();
        let interrupted = Arc::<AtomicBool>::default();
        for signal in [
            SIGINT,
            SIGTERM,
            #[cfg(unix)]
            signal_hook::consts::SIGHUP,
        ] {
            // A second one ends a game that is stuck.
            let _unavailable =
                signal_hook::flag::register_conditional_shutdown(signal, 130, interrupted.clone())
                    .and(signal_hook::flag::register(signal, interrupted.clone()));
        }
        Self {
            interrupted,
            gamepads: Gamepads::open()
                .inspect_err(|cause| keeper.warn(&format!("there are no gamepads: {cause}")))
                .ok(),
            speaker: Speaker::new(Bank::new(assets.pack())),
            cap: FrameCap::new(0),
            started: Instant::now(),
            title: String::new(),
            is_hidden: false,
            holds_pointer: false,
            pointer: None,
            window: None,
            renderer: None,
            failure: None,
            live,
            assets,
            video: None,
            clipboard: None,
            modifiers: ModifiersState::empty(),
            keeper,
        }
    }

    /// Even after a failure, what was played is kept.
    pub fn finish(mut self) -> Result<(), String> {
        self.live.leave();
        if self.live.is_recording() && self.live.game().ticks() > 0 {
            self.keeper.ended(&self.live.recording());
        }
        self.failure.map_or(Ok(()), Err)
    }

    fn now_s(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn press(&mut self, button: Option<Button>, down: bool) {
        // winit gives no times, so the next tick to be played takes it.
        if let Some(button) = button {
            self.live.change(f64::MIN, Change::Button(button, down));
        }
    }

    /// AltGr is reported as Ctrl and Alt together.
    fn is_shortcut(&self) -> bool {
        (self.modifiers.control_key() && !self.modifiers.alt_key()) || self.modifiers.super_key()
    }

    /// Those of a field: select all, copy, cut and paste. False if the key is none of them.
    fn edit(&mut self, key: &Key) -> bool {
        let letter = key.to_text().filter(|_| self.live.game().takes_text() && self.is_shortcut());
        match letter.unwrap_or_default().to_ascii_lowercase().as_str() {
            "a" => self.live.change(f64::MIN, Change::Text(Field::SELECT_ALL)),
            letter @ ("c" | "x") => {
                if let Some(text) = self.live.copy(f64::MIN, letter == "x") {
                    self.set_clipboard(&text);
                }
            }
            "v" => match arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()) {
                Ok(text) => self.live.paste(f64::MIN, &text),
                Err(_) => self.live.notify("THE CLIPBOARD HAS NO TEXT"),
            },
            _ => return false,
        }
        true
    }

    fn import_profile(&mut self, path: &std::path::Path) {
        match self.keeper.read_profile(path) {
            Ok(text) => self.live.import_profile(&text),
            Err(cause) => self.live.notify(&cause),
        }
    }

    fn open_replay(&mut self, path: &std::path::Path) {
        let opened = self.keeper.open_replay(path);
        let shown = opened.and_then(|(viewing, playback)| {
            self.live
                .open_replay(viewing, Some(playback))
                .map(drop)
                .map_err(|error| error.to_string())
        });
        shown.unwrap_or_else(|cause| self.live.notify(&cause));
    }

    fn point(&mut self) {
        if let Some(at) = self.pointer {
            self.live.change(f64::MIN, Change::Point(at));
        }
    }

    /// False if there is no clipboard.
    fn set_clipboard(&mut self, text: &str) -> bool {
        self.clipboard = self.clipboard.take().or_else(|| arboard::Clipboard::new().ok());
        self.clipboard.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }

    fn copy(&mut self, command: String) {
        let is_copied = self.set_clipboard(&command);
        self.live.notify(&if is_copied { format!("Copied: {command}") } else { command });
    }

    fn advance(&mut self, window: &Window) -> f32 {
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(|pad| self.live.set_pad(pad));
        }
        let blend = self.live.advance(self.now_s(), |_| {});
        if let Some(cause) = self.speaker.play(self.live.commands.drain(..)) {
            self.keeper.warn(&format!("there is no sound until a device is plugged in: {cause}"));
        }
        for request in std::mem::take(&mut self.live.requests) {
            match request {
                Request::Save(session) => self.live.notify(&self.keeper.save(&session)),
                Request::Filled(session) | Request::Ended(session) => self.keeper.ended(&session),
                Request::OpenReplay(Some(name)) => self.open_replay(name.as_ref()),
                Request::OpenReplay(None) => self.live.notify("Drop a .replay file on this window, or name its folder: pitwall play --replays DIR"),
                Request::SaveMoment(session) => self.live.notify(&self.keeper.save_moment(&session)),
                Request::ExportProfile(text) => self.live.notify(&self.keeper.export_profile(&text)),
                Request::PickProfile => self.live.notify("Drop a profile's .toml file on this window."),
                Request::Link(viewing) => {
                    let command = self.keeper.link(&viewing);
                    self.copy(command);
                }
                Request::Invite(joining) => {
                    let command = self.keeper.invite(&joining);
                    self.copy(command);
                }
                Request::Quit => self.interrupted.store(true, Ordering::Relaxed),
                Request::FullScreen => {
                    let enters = window.fullscreen().is_none();
                    window.set_fullscreen(enters.then_some(Fullscreen::Borderless(None)));
                }
            }
        }
        // In play the mouse's buttons drive, and a click must not land on another window.
        let holds = window.has_focus() && !self.live.game().is_in_menu();
        if std::mem::replace(&mut self.holds_pointer, holds) != holds {
            let _unsupported = window.set_cursor_grab(if holds {
                CursorGrabMode::Confined
            } else {
                CursorGrabMode::None
            });
            window.set_cursor_visible(!holds);
        }
        if self.title != self.live.title() {
            self.title = self.live.title();
            window.set_title(&self.title);
        }
        blend
    }

    fn frame(&mut self, window: &Arc<Window>) -> Result<(), RenderError> {
        let video @ (quality, frame_cap) =
            (quality_of(self.live.game()), self.live.game().settings().preferences.frame_cap);
        if self.video.replace(video) != Some(video) {
            self.renderer = None;
            self.cap = FrameCap::new(frame_cap);
        }
        let mut renderer = match self.renderer.take() {
            Some(renderer) => renderer,
            None => {
                self.live.pause();
                let opened = pollster::block_on(soccar_render::Window::open(
                    window.clone(),
                    None,
                    self.assets.pack(),
                    quality,
                ))?;
                if frame_cap == 0 { opened } else { opened.without_vsync() }
            }
        };
        let blend = self.advance(window);
        let size = renderer.fitted(window.inner_size().into());
        let (scene, interface) = Framing::WHOLE.frame(self.live.game(), blend, size);
        match renderer.present(&scene, &interface, size) {
            Err(RenderError::Lost) => Ok(()),
            drawn => drawn.map(|()| self.renderer = Some(renderer)),
        }
    }

    fn fail(&mut self, events: &ActiveEventLoop, cause: impl ToString) {
        self.failure = Some(cause.to_string());
        events.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let wanted = Window::default_attributes()
            .with_title("soccar is starting")
            .with_inner_size(winit::dpi::LogicalSize::new(1280, 720));
        match events.create_window(wanted) {
            Ok(window) => self.window = Some(window.into()),
            Err(error) => self.fail(events, error),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::DroppedFile(path)
                if path.extension().is_some_and(|own| own.eq_ignore_ascii_case("toml")) =>
            {
                self.import_profile(&path)
            }
            WindowEvent::DroppedFile(path) => self.open_replay(&path),
            WindowEvent::Focused(has_focus) => self.live.set_focused(has_focus),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, up), .. } => {
                self.live.scroll(f64::MIN, (-up).into())
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(up), .. } => {
                self.live.scroll(f64::MIN, -up.y / 60.0)
            }
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                self.live.pause();
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = self
                    .window
                    .as_ref()
                    .map(|window| soccar::point_at(position.into(), window.inner_size().into()));
                self.point();
            }
            WindowEvent::KeyboardInput { event, .. } => {
                if event.state.is_pressed() && self.edit(&event.logical_key) {
                    return;
                }
                let is_shortcut = self.is_shortcut();
                for character in event
                    .text
                    .iter()
                    .flat_map(|text| text.chars())
                    .filter(|each| !each.is_control() || *each == Field::ERASE)
                    .filter(|_| event.state.is_pressed() && !is_shortcut)
                {
                    self.live.change(f64::MIN, Change::Text(character));
                }
                if let PhysicalKey::Code(code) = event.physical_key
                    && !event.repeat
                {
                    self.press(soccar_host::key(&format!("{code:?}")), event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { button, state, .. } => {
                self.point();
                let order = [
                    MouseButton::Left,
                    MouseButton::Middle,
                    MouseButton::Right,
                    MouseButton::Back,
                    MouseButton::Forward,
                ];
                let name = order.into_iter().zip(MOUSE_BUTTONS).find(|(own, _)| *own == button);
                self.press(name.and_then(|(_, name)| Button::named(name)), state.is_pressed());
            }
            WindowEvent::RedrawRequested
                if !self.is_hidden && !events.exiting() && self.cap.admit(self.now_s()) =>
            {
                if let Some(Err(error)) = self.window.clone().map(|window| self.frame(&window)) {
                    self.fail(events, error);
                }
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.live.move_mouse(self.now_s(), delta.into());
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.interrupted.load(Ordering::Relaxed) {
            events.exit();
        }
        // An online match does not wait.
        let plays_unseen = self.is_hidden && self.live.game().client().is_some();
        if let Some(window) = self.window.clone()
            && plays_unseen
        {
            self.advance(&window);
        }
        let rumbles = !self.is_hidden;
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.rumble(if rumbles { self.live.game().rumble() } else { [0.0; 2] })
        }
        events.set_control_flow(match self.cap.wait_s(self.now_s()) {
            _ if plays_unseen => {
                ControlFlow::wait_duration(Duration::from_secs_f32(soccar::sim::TICK_S))
            }
            _ if self.is_hidden => ControlFlow::wait_duration(LONGEST_SLEEP),
            0.0 => {
                if let Some(window) = &self.window {
                    window.request_redraw();
                }
                ControlFlow::wait_duration(LONGEST_SLEEP)
            }
            wait_s => ControlFlow::wait_duration(Duration::from_secs_f64(wait_s)),
        });
    }
}
