//! The page with no clock, for the bench: `?stepped` in its address puts this at `window.soccar`.
//! Keys, clicks and gamepads still arrive as a player's do.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Promise, Uint8Array};
use soccar::Input;
use soccar::audio::TICK_FRAMES;
use soccar::audio::facts::RATE_HZ;
use soccar_host::{Framing, Live, Start};
use soccar_render::Quality;
use wasm_bindgen::prelude::*;

use crate::canvas::Canvas;
use crate::input;
use crate::shell::Shell;
use crate::supply::Supply;

#[wasm_bindgen]
pub struct Stepped(Shell);

#[wasm_bindgen]
pub fn stepped(shell: Shell) -> Stepped {
    shell.show_panics();
    Stepped(shell)
}

fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

#[wasm_bindgen]
impl Stepped {
    /// Takes a start, a framing, and a quality if there are frames to draw, as a list in JSON; and the
    /// file of the replay that it names.
    pub async fn start(&self, json: String, replay: Option<Vec<u8>>) -> Result<Take, JsValue> {
        let ((start, framing, quality), shell): ((Start, Framing, Option<Quality>), _) =
            (parse(&json)?, self.0.clone());
        let mut assets = shell.assets(&start).await?;
        if let Some((viewing, bytes)) = start.replay.as_ref().zip(replay) {
            assets = assets.with_replay(
                &viewing.file,
                crate::replays::playback(&self.0.decoded(bytes).await?)?,
            );
        }
        let live =
            Rc::new(RefCell::new(Live::new(&assets, &start).map_err(|error| error.to_string())?));
        input::connect(&live, &Rc::default());
        let canvas = match quality {
            Some(quality) => Some(Canvas::open(&shell.graphics(), assets.pack(), quality).await?),
            None => None,
        };
        Ok(Take {
            supply: Supply::new(shell.clone(), assets),
            shell,
            live,
            canvas: canvas.into(),
            framing,
        })
    }
}

#[wasm_bindgen]
pub struct Take {
    shell: Shell,
    live: Rc<RefCell<Live>>,
    canvas: RefCell<Option<Canvas>>,
    supply: Supply,
    framing: Framing,
}

#[wasm_bindgen]
impl Take {
    /// Plays up to tick `until`, and returns each tick's hash. `script` lists inputs in JSON, each
    /// after the number of ticks played before it.
    pub fn play(&self, script: &str, until: u32) -> Result<Vec<String>, String> {
        let mut script = parse::<Vec<(u64, Input)>>(script)?.into_iter().peekable();
        let mut live = self.live.borrow_mut();
        let mut hashes = Vec::new();
        live.set_pad(input::read(&input::gamepads()));
        loop {
            let tick = live.game().ticks();
            while let Some((_, input)) = script.next_if(|(at, _)| *at <= tick) {
                live.script(input);
            }
            if tick >= until.into() {
                return Ok(hashes);
            }
            live.tick(f64::MAX);
            self.supply.listen(live.game());
            hashes.push(live.game().play().state_hash().to_string());
        }
    }

    /// Returns whether the frame lacked anything. If so, that has been fetched, and it should be drawn again.
    pub async fn draw(&self) -> Result<bool, JsValue> {
        let names = {
            let mut canvas = self.canvas.borrow_mut();
            let mut live = self.live.borrow_mut();
            let canvas = canvas.as_mut().ok_or("it was started with no quality")?;
            self.supply.hand_over(&mut live, canvas)?;
            canvas.draw(live.game(), 1.0, self.framing).map_err(|error| error.to_string())?;
            self.supply.wanted_parts(canvas)
        };
        let levels = self.supply.wanted_levels();
        for id in &levels {
            self.supply.fetch_whole_level(id).await?;
        }
        for name in &names {
            self.supply.fetch(name).await?;
        }
        Ok(!(names.is_empty() && levels.is_empty()))
    }

    /// All the sound so far, from the worklet, as an `AudioBuffer`.
    pub fn sound(&self) -> Promise {
        let live = self.live.borrow();
        let commands = Uint8Array::from(bytemuck::cast_slice::<_, u8>(&live.commands));
        self.shell.rehearse(commands, live.game().ticks() as usize * TICK_FRAMES, RATE_HZ)
    }
}
