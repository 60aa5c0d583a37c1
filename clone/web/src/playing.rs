//! The page on its own clock.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Promise, Uint8Array};

use soccar_host::{FrameCap, Framing, Live, ProfileKeeper, Request, Settings, quality_of};
use soccar_render::RenderError;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::canvas::Canvas;
use crate::shell::{Shell, reason};
use crate::supply::Supply;
use crate::{document, input, window};

/// After a lost context, the browser is given this many tries to offer another, and this long for each.
const RECOVERY: (u32, i32) = (8, 500);

/// What the page's own controls can do to the game.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Controller {
    pub(crate) live: Rc<RefCell<Live>>,
    /// What a replay has played past, until the page takes it.
    pub(crate) passed: Rc<RefCell<Vec<soccar::Highlight>>>,
    paused: Rc<Cell<bool>>,
}

#[wasm_bindgen]
impl Controller {
    pub fn paste(&self, at_ms: f64, text: &str) {
        self.live.borrow_mut().paste(at_ms / 1000.0, text);
    }

    /// What is selected in a field. With `cuts`, it is removed.
    pub fn copy(&self, at_ms: f64, cuts: bool) -> Option<String> {
        self.live.borrow_mut().copy(at_ms / 1000.0, cuts)
    }

    pub fn import_profile(&self, text: &str) {
        self.live.borrow_mut().import_profile(text);
    }

    pub fn set_paused(&self, paused: bool) {
        self.paused.set(paused);
        let mut live = self.live.borrow_mut();
        live.release_keys();
        live.pause();
    }
}

/// Returns once the first frame is drawn. With `keeps_profile`, `settings` only begin a new one.
#[wasm_bindgen]
pub async fn play(
    shell: Shell,
    settings: String,
    keeps_profile: bool,
) -> Result<Controller, JsValue> {
    shell.show_panics();
    let mut keeper = None;
    let mut start = Settings::parse(&settings)?.whole_start();
    if keeps_profile {
        let opened = ProfileKeeper::open(Box::new(shell.clone()), &start);
        keeper = Some(opened.0);
        start = opened.1;
    }
    let assets = shell.assets(&start).await?;
    let mut live = Live::new(&assets, &start).map_err(|error| error.to_string())?;
    let mut canvas =
        Canvas::open(&shell.graphics(), assets.pack(), quality_of(live.game())).await?;
    live.keeper = keeper;
    live.welcome();
    // The first frame waits for its pitch, and not for the scenery.
    let supply = Rc::new(Supply::new(shell.clone(), assets));
    let [pitch, scenery] = Supply::LEVEL_PARTS;
    live.game().scene(1.0);
    let levels = supply.wanted_levels();
    for id in &levels {
        supply.fetch_level(id, pitch).await?;
    }
    canvas.draw(live.game(), 1.0, Framing::WHOLE).map_err(|error| error.to_string())?;

    let controller =
        Controller { live: Rc::new(live.into()), passed: Rc::default(), paused: Rc::default() };
    input::connect(&controller.live, &controller.paused);
    let page = Page { controller: controller.clone(), supply, shell, filled: RefCell::default() };
    for id in levels {
        page.send_for(async move |supply| supply.fetch_level(&id, scenery).await.map(drop));
    }
    spawn_local(async move {
        let Err(cause) = page.run(canvas).await;
        page.shell.fail(&reason(cause));
    });
    Ok(controller)
}

struct Page {
    controller: Controller,
    shell: Shell,
    supply: Rc<Supply>,
    /// The recording before this one, until it has been saved.
    filled: RefCell<Option<String>>,
}

impl Page {
    async fn run(&self, mut canvas: Canvas) -> Result<std::convert::Infallible, JsValue> {
        let live = &self.controller.live;
        let mut cap = FrameCap::new(0);
        let mut frame_cap = 0;
        let mut quality = quality_of(live.borrow().game());
        let mut blend = 1.0;
        loop {
            let now_s = JsFuture::from(self.shell.next_frame()).await?.as_f64().unwrap_or_default()
                / 1000.0;
            if !self.controller.paused.get() {
                blend = self.advance(now_s);
            }
            let wanted = (
                live.borrow().game().settings().preferences.frame_cap,
                quality_of(live.borrow().game()),
            );
            if std::mem::replace(&mut frame_cap, wanted.0) != frame_cap {
                cap = FrameCap::new(frame_cap);
            }
            if std::mem::replace(&mut quality, wanted.1) != quality {
                canvas = self.reopen().await?;
            }
            self.restock(&mut canvas);
            if !self.shell.is_frame() || !cap.admit(now_s) {
                continue;
            }
            let drawn = canvas.draw(self.controller.live.borrow().game(), blend, Framing::WHOLE);
            match drawn {
                Ok(()) => {}
                Err(RenderError::Lost) => canvas = self.reopen().await?,
                Err(error) => return Err(format!("It cannot draw: {error}").into()),
            }
        }
    }

    fn restock(&self, canvas: &mut Canvas) {
        let mut live = self.controller.live.borrow_mut();
        if let Err(cause) = self.supply.hand_over(&mut live, canvas) {
            live.notify(&cause);
        }
        for name in self.supply.wanted_parts(canvas) {
            self.send_for(async move |supply| supply.fetch(&name).await);
        }
        for id in self.supply.wanted_levels() {
            self.send_for(async move |supply| supply.fetch_whole_level(&id).await);
        }
        self.supply.listen(live.game());
    }

    /// The game goes on meanwhile, and tells the player if it fails.
    fn send_for(&self, fetch: impl AsyncFnOnce(&Supply) -> Result<(), JsValue> + 'static) {
        let supply = self.supply.clone();
        let live = self.controller.live.clone();
        spawn_local(async move {
            fetch(&supply).await.unwrap_or_else(|cause| live.borrow_mut().notify(&reason(cause)))
        });
    }

    fn advance(&self, now_s: f64) -> f32 {
        let mut live = self.controller.live.borrow_mut();
        let gamepads = input::gamepads();
        live.set_pad(input::read(&gamepads));
        let blend = live.advance(now_s, |game| {
            self.controller.passed.borrow_mut().extend(game.highlights_passed())
        });
        if !live.commands.is_empty() {
            self.shell.sound(Uint8Array::from(bytemuck::cast_slice::<_, u8>(&live.commands)));
            live.commands.clear();
        }
        let [heavy, light] = live.game().rumble();
        if heavy + light > 0.0 {
            for gamepad in gamepads.iter() {
                self.shell.rumble(gamepad, heavy, light);
            }
        }
        for request in std::mem::take(&mut live.requests) {
            match request {
                Request::Save(session) => self.save_recording(&mut live, session),
                Request::FullScreen if document().fullscreen_element().is_some() => {
                    document().exit_fullscreen()
                }
                Request::FullScreen => {
                    _ = document().document_element().map(|page| page.request_fullscreen())
                }
                Request::Ended(_) | Request::Quit => {}
                Request::OpenReplay(_) => self.shell.pick_replay(),
                Request::Invite(to) => self.shell.invite(&to.name, &to.password, &to.host),
                Request::Link(viewing) => {
                    self.shell.link(&serde_json::to_string(&viewing).unwrap_or_default())
                }
                Request::SaveMoment(session) => {
                    live.notify(&format!("SAVED {}", self.shell.save("soccar", &session)))
                }
                Request::ExportProfile(text) => {
                    live.notify(&format!("SAVED {}", self.shell.save("soccar-profile", &text)))
                }
                Request::PickProfile => self.shell.pick_profile(),
                Request::Filled(session) => drop(self.filled.replace(Some(session))),
            }
        }
        self.shell.set_screen(live.game().screen());
        self.shell.end_frame();
        if document().title() != live.title() {
            document().set_title(&live.title());
        }
        blend
    }

    /// A session reads its replay from its own folder, so that is saved too.
    fn save_recording(&self, live: &mut Live, session: String) {
        if let Some(earlier) = self.filled.take() {
            self.shell.save("soccar", &earlier);
        }
        let saved = match live.recorded_replay().and_then(|name| self.shell.save_replay(name)) {
            Some(replay) => {
                let file = self.shell.save("soccar", &live.recording_beside(&replay));
                format!("{file} AND ITS REPLAY")
            }
            None => self.shell.save("soccar", &session),
        };
        live.notify(&format!("SAVED {saved}"));
    }

    /// The game waits, and carries on where it was.
    async fn reopen(&self) -> Result<Canvas, JsValue> {
        let quality = quality_of(self.controller.live.borrow().game());
        let (tries, wait_ms) = RECOVERY;
        for _ in 0..tries {
            if let Ok(canvas) =
                Canvas::open(&self.shell.graphics(), self.supply.assets().pack(), quality).await
            {
                self.controller.live.borrow_mut().pause();
                return Ok(canvas);
            }
            JsFuture::from(Promise::new(&mut |resolve, _| {
                drop(
                    window()
                        .set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, wait_ms),
                )
            }))
            .await?;
        }
        Err("The browser took its graphics away, and did not give them back.".into())
    }
}
