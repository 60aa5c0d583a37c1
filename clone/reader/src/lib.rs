//! The replay reader, as a wasm module of its own. A first visit does not download it, a file that makes it trap
//! does not stop the game, and its memory goes when `clone/web/page/replays.js` drops it.

#![allow(unsafe_code, reason = "`no_mangle` is how wasm names its exports")]

use std::cell::RefCell;

use soccar_replay::Replay;

thread_local!(static TRAY: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

/// Where the bytes lie, once there is room for `length` of them.
#[unsafe(no_mangle)]
pub extern "C" fn tray(length: usize) -> *mut u8 {
    TRAY.with_borrow_mut(|tray| {
        tray.resize(length, 0);
        tray.as_mut_ptr()
    })
}

/// Turns the file in the tray into a `Result<Replay, String>` for the game's module. Returns that one's length.
#[unsafe(no_mangle)]
pub extern "C" fn decode() -> usize {
    TRAY.with_borrow_mut(|tray| {
        let replay = Replay::parse_what_can_be(tray).map_err(|error| error.to_string());
        *tray = postcard::to_allocvec(&replay).expect("a replay's lists all know their lengths");
        tray.len()
    })
}
