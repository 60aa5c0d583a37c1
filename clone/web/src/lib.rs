//! The game in a browser tab. `page/boot.js` fetches this wasm and calls [`play`], or for the bench
//! [`stepped`]. On any other target the crate is empty.

#![cfg(target_arch = "wasm32")]

mod backend;
mod canvas;
mod input;
mod line;
mod playing;
mod replays;
mod shell;
mod stepped;
mod supply;

pub use playing::play;
pub use stepped::stepped;
use wasm_bindgen::prelude::*;

/// The settings with nothing left out, or else what is wrong with them.
#[wasm_bindgen]
pub fn spell_out(settings: &str) -> Result<String, String> {
    soccar_host::Settings::parse(settings).map(|settings| settings.spelt_out())
}

fn window() -> web_sys::Window {
    web_sys::window().expect("this runs in a page")
}

fn document() -> web_sys::Document {
    window().document().expect("this runs in a page")
}
