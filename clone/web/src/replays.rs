//! What `page/replays.js` can do to the game. Everything crosses as JSON.

use serde_json::{Value, json};
use soccar::{Highlight, Playback, Viewing, Watch};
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
pub fn playback(decoded: &[u8]) -> Result<Playback, String> {
    postcard::from_bytes::<Result<_, String>>(decoded)
        .map_err(|_| "The replay reader is from another build.")?
        .map(Playback::new)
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
        viewing.at = at.unwrap_or(0.0);
        viewing.playing = playing.unwrap_or(true);
        viewing.camera = camera;
        viewing.player = player;
        viewing.ball_cam = ball_cam;
        viewing.view = view;
        let playback = bytes.as_deref().map(playback).transpose()?;
        self.live.borrow_mut().open_replay(viewing, playback).map_err(|error| error.to_string())
    }

    pub fn watch(&self, json: &str) -> Result<(), String> {
        let watch = parse(json)?;
        let mut live = self.live.borrow_mut();
        let players = live.game().playback().ok_or("No replay has loaded.")?.players().count();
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
        let info = |playback: &std::sync::Arc<Playback>| {
            json!({
                "duration": playback.length_s(),
                "map": playback.replay().map,
                "score": playback.replay().score,
                "players": playback.players().map(|car| json!({ "name": car.name, "team": car.team })).collect::<Value>(),
                "highlights": playback.highlights().iter().map(described).collect::<Value>(),
                "notice": playback.notice(),
            })
        };
        json!(self.live.borrow().game().playback().map(info)).to_string()
    }

    /// Those that have been played past since it was last asked.
    pub fn take_highlights(&self) -> String {
        self.passed.take().iter().map(described).collect::<Value>().to_string()
    }
}
