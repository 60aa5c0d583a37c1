//! The page's line to a host, which `page/online.js` keeps, and what that script can do to the game.

use js_sys::Uint8Array;
use soccar::net::{Arrival, Line, Route};
use wasm_bindgen::prelude::*;

use crate::playing::Controller;

#[wasm_bindgen]
extern "C" {
    pub type PageLine;
    #[wasm_bindgen(method, js_name = dial)]
    fn open(this: &PageLine, host: &str);
    #[wasm_bindgen(method, js_name = send)]
    fn post(this: &PageLine, packet: Vec<u8>);
    #[wasm_bindgen(method, js_name = hangUp)]
    fn close(this: &PageLine, last_words: Vec<Uint8Array>);
    /// Each is a packet and whether the WebSocket brought it, or else why the line has closed.
    #[wasm_bindgen(method, js_name = arrivals)]
    fn take(this: &PageLine) -> Vec<js_sys::Array>;
}

impl Line for PageLine {
    fn dial(&mut self, host: &str) {
        self.open(host);
    }

    fn hang_up(&mut self, last_words: &[Vec<u8>]) {
        self.close(last_words.iter().map(|packet| Uint8Array::from(&packet[..])).collect());
    }

    fn send(&mut self, packet: &[u8]) {
        self.post(packet.into());
    }

    fn arrivals(&mut self) -> Vec<Arrival> {
        let arrival = |pair: js_sys::Array| {
            let route = if pair.get(1).is_truthy() { Route::WebSocket } else { Route::DataChannel };
            let packet = || Arrival::Packet(Uint8Array::from(pair.get(0)).to_vec(), route);
            pair.get(0).as_string().map_or_else(packet, Arrival::Closed)
        };
        self.take().into_iter().map(arrival).collect()
    }
}

#[wasm_bindgen]
impl Controller {
    pub fn set_line(&self, line: PageLine) {
        self.live.borrow_mut().line = Some(Box::new(line));
    }

    /// `joining` is JSON, with the keys of `[start.online]`. Returns the key to that match.
    pub fn join(&self, joining: &str) -> Result<String, String> {
        let joining: soccar::Joining = crate::replays::from_json(joining)?;
        let key = soccar::backend::invitation::key(&joining.name, &joining.password);
        self.live.borrow_mut().join(joining).map(|()| key).map_err(|error| error.to_string())
    }

    /// The online match in a line, or nothing.
    pub fn online(&self) -> Option<String> {
        let live = self.live.borrow();
        let client = live.game().client()?;
        let game = live.game();
        let route =
            if client.report().route == Route::WebSocket { "websocket" } else { "data-channel" };
        let [blue, orange] = game.play().score();
        let members = client.lineup().members.len();
        (members > 0).then(|| format!("{route} members={members} score={blue}-{orange}"))
    }
}
