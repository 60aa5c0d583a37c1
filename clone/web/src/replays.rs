//! What `page/replays.js` can do to the game. Everything crosses as JSON.

use serde_json::{Value, json};
use soccar::{Highlight, Reel, Viewing, Watch};
use wasm_bindgen::prelude::*;

use crate::playing::Controller;

pub fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json)
        .map_err(|error| error.to_string().split(" at line").next().unwrap_or_default().to_owned())
}

fn parse(json: &str) -> Result<Watch, String> {
    let watch: Watch = from_json(json)?;
    watch.validate().map(|()| watch)
}

/// From what the reader's module made of a file.
pub fn reel(decoded: &[u8]) -> Result<Reel, String> {
    postcard::from_bytes::<Result<_, String>>(decoded)
        .map_err(|_| "The replay reader is from another build.")?
        .map(Reel::new)
}

fn described(highlight: &Highlight) -> Value {
    json!({ "kind": highlight.stat.name(), "time": highlight.time_s(), "team": highlight.team })
}

#[wasm_bindgen]
impl Controller {
    pub fn notify(&self, text: &str) {
        self.live.borrow_mut().notify(text);
    }

    /// `bytes` are from the reader's module. With none, `name` is the sample's. False if the player is asked first.
    pub fn open_replay(
        &self,
        name: &str,
        bytes: Option<Vec<u8>>,
        watch: &str,
    ) -> Result<bool, String> {
        let Watch { at, playing, camera, player, ball_cam, view, .. } = parse(watch)?;
        let mut viewing = Viewing::of(name);
        (viewing.at, viewing.playing) = (at.unwrap_or(0.0), playing.unwrap_or(true));
        (viewing.camera, viewing.player, viewing.ball_cam, viewing.view) =
            (camera, player, ball_cam, view);
        let reel = bytes.as_deref().map(reel).transpose()?;
        self.live.borrow_mut().open_replay(viewing, reel).map_err(|error| error.to_string())
    }

    pub fn watch(&self, json: &str) -> Result<(), String> {
        let (watch, mut live) = (parse(json)?, self.live.borrow_mut());
        let players = live.game().reel().ok_or("No replay has loaded.")?.players().count();
        if watch.player.is_some_and(|player| usize::from(player) > players) {
            return Err(format!("`player` is 1 to {players}"));
        }
        live.script(soccar::Input::Watch(watch));
        Ok(())
    }

    pub fn viewing(&self) -> String {
        json!(self.live.borrow().game().viewing()).to_string()
    }

    pub fn replay_info(&self) -> String {
        let info = |reel: &std::sync::Arc<Reel>| {
            json!({
                "duration": reel.length_s(),
                "map": reel.replay().map,
                "score": reel.replay().score,
                "players": reel.players().map(|car| json!({ "name": car.name, "team": car.team })).collect::<Value>(),
                "highlights": reel.highlights().iter().map(described).collect::<Value>(),
                "notice": reel.notice(),
            })
        };
        json!(self.live.borrow().game().reel().map(info)).to_string()
    }

    /// Those that have been played past since it was last asked.
    pub fn take_highlights(&self) -> String {
        self.passed.take().iter().map(described).collect::<Value>().to_string()
    }
}
