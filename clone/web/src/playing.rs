//! The page on its own clock.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Promise, Uint8Array};
use soccar::Assets;
use soccar_host::{FrameCap, Framing, Live, Request, Settings};
use soccar_render::RenderError;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::canvas::Canvas;
use crate::shell::Shell;
use crate::{document, input, window};

/// After a lost context, the browser is given this many tries to offer another, and this long for each.
const RECOVERY: (u32, i32) = (8, 500);

/// What the page's own controls can do to the game.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Controller {
    live: Rc<RefCell<Live>>,
    paused: Rc<Cell<bool>>,
}

#[wasm_bindgen]
impl Controller {
    pub fn set_paused(&self, paused: bool) {
        self.paused.set(paused);
        let mut live = self.live.borrow_mut();
        live.release_keys();
        live.pause();
    }
}

/// Returns once the first frame is drawn.
#[wasm_bindgen]
pub async fn play(shell: Shell, settings: String) -> Result<Controller, JsValue> {
    shell.show_panics();
    let settings = Settings::parse(&settings)?;
    let assets = shell.assets(&settings.start).await?;
    let mut live = Live::new(&assets, &settings.start).map_err(|error| error.to_string())?;
    let mut canvas = Canvas::open(&shell.graphics(), assets.pack(), settings.quality).await?;
    live.welcome();
    canvas.draw(live.game(), 1.0, Framing::WHOLE).map_err(|error| error.to_string())?;

    let controller = Controller { live: Rc::new(live.into()), paused: Rc::default() };
    input::connect(&controller.live, &settings.start.setup().bindings, &controller.paused);
    let page = Page {
        controller: controller.clone(),
        shell,
        settings,
        assets,
        filled: RefCell::default(),
    };
    spawn_local(async move {
        let Err(cause) = page.run(canvas).await;
        page.shell.fail(&cause.as_string().unwrap_or_else(|| format!("{cause:?}")));
    });
    Ok(controller)
}

struct Page {
    controller: Controller,
    shell: Shell,
    settings: Settings,
    assets: Assets,
    /// The recording before this one, until it has been saved.
    filled: RefCell<Option<String>>,
}

impl Page {
    async fn run(&self, mut canvas: Canvas) -> Result<std::convert::Infallible, JsValue> {
        let (mut cap, mut blend) = (FrameCap::new(self.settings.frame_cap), 1.0);
        loop {
            let next_frame =
                Promise::new(&mut |resolve, _| drop(window().request_animation_frame(&resolve)));
            let now_s = JsFuture::from(next_frame).await?.as_f64().unwrap_or_default() / 1000.0;
            if !self.controller.paused.get() {
                blend = self.advance(now_s);
            }
            if !cap.admit(now_s) {
                continue;
            }
            let drawn = canvas.draw(self.controller.live.borrow().game(), blend, Framing::WHOLE);
            match drawn {
                Ok(()) => {}
                Err(RenderError::Lost) => canvas = self.recover().await?,
                Err(error) => return Err(format!("It cannot draw: {error}").into()),
            }
        }
    }

    fn advance(&self, now_s: f64) -> f32 {
        let (mut live, gamepads) = (self.controller.live.borrow_mut(), input::gamepads());
        live.set_pad(input::read(&gamepads));
        let blend = live.advance(now_s, |_| {});
        if !live.commands.is_empty() {
            self.shell.sound(Uint8Array::from(bytemuck::cast_slice::<_, u8>(&live.commands)));
            live.commands.clear();
        }
        let [heavy, light] = live.game().rumble();
        if self.settings.rumble && heavy + light > 0.0 {
            gamepads.iter().for_each(|gamepad| self.shell.rumble(gamepad, heavy, light));
        }
        for request in std::mem::take(&mut live.requests) {
            match request {
                Request::Save(session) => {
                    self.filled.take().inspect(|earlier| drop(self.shell.save(earlier)));
                    live.notify(&format!("SAVED {}", self.shell.save(&session)))
                }
                Request::FullScreen if document().fullscreen_element().is_some() => {
                    document().exit_fullscreen()
                }
                Request::FullScreen => {
                    _ = document().document_element().map(|page| page.request_fullscreen())
                }
                Request::Filled(session) => drop(self.filled.replace(Some(session))),
            }
        }
        self.shell.set_driving(!live.game().is_in_menu());
        if document().title() != live.title() {
            document().set_title(&live.title());
        }
        blend
    }

    /// The game waits, and carries on where it was.
    async fn recover(&self) -> Result<Canvas, JsValue> {
        let (tries, wait_ms) = RECOVERY;
        for _ in 0..tries {
            if let Ok(canvas) =
                Canvas::open(&self.shell.graphics(), self.assets.pack(), self.settings.quality)
                    .await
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
