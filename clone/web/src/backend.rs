//! The page's way to its backend, which `page/backend.js` keeps.

use soccar::backend::{Carrier, Incoming, Outgoing, VERSION, build_id, facts, tiers};
use soccar_host::{LoginKeeper, TextStore};
use wasm_bindgen::prelude::*;

use crate::playing::Controller;
use crate::shell::reason;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type PageCarrier;
    #[wasm_bindgen(method)]
    fn post(this: &PageCarrier, path: &str, build: &str, body: &str);
    #[wasm_bindgen(method)]
    fn open(this: &PageCarrier, session: &str, token: &str);
    #[wasm_bindgen(method)]
    fn send(this: &PageCarrier, text: &str);
    #[wasm_bindgen(method)]
    fn close(this: &PageCarrier);
    /// Each is a kind and a text.
    #[wasm_bindgen(method, js_name = arrivals)]
    fn take(this: &PageCarrier) -> Vec<js_sys::Array>;
    #[wasm_bindgen(method, catch)]
    fn read_login(this: &PageCarrier) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn write_login(this: &PageCarrier, text: &str) -> Result<(), JsValue>;
}

impl Carrier for PageCarrier {
    fn carry(&mut self, outgoing: Outgoing) {
        match outgoing {
            Outgoing::Post { path, body } => {
                self.post(&path, &build_id(VERSION).to_string(), &body)
            }
            Outgoing::Open { session, token, .. } => self.open(&session, &token),
            Outgoing::Text(text) => self.send(&text),
            Outgoing::Close => self.close(),
        }
    }

    fn arrivals(&mut self) -> Vec<Incoming> {
        let arrival = |pair: js_sys::Array| {
            let [kind, text] = [0, 1].map(|index| pair.get(index).as_string().unwrap_or_default());
            match kind.as_str() {
                "posted" => Incoming::Posted(Ok(text)),
                "unposted" => Incoming::Posted(Err(text)),
                "opened" => Incoming::Opened,
                "text" => Incoming::Text(text),
                _ => Incoming::Closed(soccar::backend::Disconnect::from_close_frame(&text)),
            }
        };
        self.take().into_iter().map(arrival).collect()
    }
}

impl TextStore for PageCarrier {
    fn read(&self) -> Result<Option<String>, String> {
        self.read_login().map_err(reason)
    }

    fn write(&mut self, text: &str) -> Result<(), String> {
        self.write_login(text).map_err(reason)
    }

    fn set_aside(&mut self, _: &str) -> Result<String, String> {
        Err("a sign-in is not worth keeping".into())
    }
}

#[wasm_bindgen]
impl Controller {
    /// A page that keeps no profile keeps no sign-in, so that it cannot replace the cloud's profile unasked.
    pub fn set_backend(&self, address: &str, carrier: PageCarrier) {
        let mut live = self.live.borrow_mut();
        let keeper = live.keeper.as_ref().map(|_| LoginKeeper::open(Box::new(carrier.clone())));
        live.set_backend(address, Box::new(carrier), keeper);
    }

    /// Where a control of the open screen is on the stage, by its id or its text.
    pub fn aim(&self, name: &str) -> Option<Vec<f32>> {
        let controls = self.live.borrow().game().controls();
        let found = controls
            .into_iter()
            .find(|each| each.is_enabled && (each.id == name || each.label == name))?;
        Some(found.aim.to_array().into())
    }

    /// The account in a line, or nothing.
    pub fn account(&self) -> Option<String> {
        let live = self.live.borrow();
        let account = Some(live.game().account()).filter(|account| account.is_signed_in())?;
        let ratings = facts::RANKED_PLAYLISTS
            .map(|id| format!("{:.0}", tiers::displayed(account.skills().of(id).mu)));
        let [friends, party] = account.counts();
        Some(format!("friends={friends} party={party} ratings={}", ratings.join(",")))
    }
}
