//! Fetches the arenas, meshes, pictures, fonts and sounds that the game turns out to need.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use soccar::Assets;
use soccar::content::Pack;
use soccar_host::Live;
use wasm_bindgen::JsValue;

use crate::canvas::Canvas;
use crate::shell::Shell;

pub struct Supply {
    shell: Shell,
    assets: RefCell<Assets>,
    asked: RefCell<BTreeSet<String>>,
    has_grown: Cell<bool>,
}

impl Supply {
    /// In the order that they are needed.
    pub const LEVEL_PARTS: [&str; 2] = ["pitch", "scenery"];
    pub fn new(shell: Shell, assets: Assets) -> Self {
        Self {
            shell,
            assets: assets.into(),
            asked: RefCell::default(),
            has_grown: Cell::new(false),
        }
    }

    pub fn assets(&self) -> Assets {
        self.assets.borrow().clone()
    }

    /// Hands over what has arrived, and returns the files that the last frames lacked. Each is named once.
    pub fn exchange(&self, live: &mut Live, canvas: &mut Canvas) -> Vec<String> {
        let (renderer, mut asked) = (canvas.renderer(), self.asked.borrow_mut());
        if self.has_grown.take() {
            live.set_assets(&self.assets());
            renderer.extend(self.assets().pack());
        }
        let wanted = renderer.take_wanted();
        let fonts =
            wanted.characters.into_iter().flat_map(Assets::fonts_for).map(|id| (*id).to_owned());
        wanted
            .meshes
            .into_iter()
            .chain(wanted.textures)
            .chain(fonts)
            .filter(|name| asked.insert(name.clone()) && self.shell.names().contains(name))
            .collect()
    }

    /// The levels that frames have lacked.
    pub fn wanted_levels(&self) -> Vec<String> {
        self.assets.borrow().take_wanted_levels()
    }

    /// One of [`Supply::LEVEL_PARTS`]. Returns whether the game is still in that level.
    pub async fn fetch_level(&self, id: &str, part: &str) -> Result<bool, JsValue> {
        let part = self.shell.part(&format!("arena/{id}/{part}")).await?;
        Ok(self.assets.borrow().deliver(part))
    }

    pub async fn fetch_whole_level(&self, id: &str) -> Result<(), JsValue> {
        for part in Self::LEVEL_PARTS {
            if !self.fetch_level(id, part).await? {
                break;
            }
        }
        Ok(())
    }

    /// Has the mixer sent any ambience that is being asked of it.
    pub fn listen(&self, game: &soccar::Game) {
        for id in game.cues().sounds().filter(|id| id.starts_with(Assets::AMBIENCE_SOUNDS)) {
            if !self.asked.borrow().contains(id) {
                self.asked.borrow_mut().insert(id.into());
                self.shell.fetch_sound(id);
            }
        }
    }

    /// What does arrive is kept, even if the rest does not.
    pub async fn fetch(&self, names: Vec<String>) -> Result<(), JsValue> {
        let (mut more, mut result) = (Pack::default(), Ok(()));
        for download in names.iter().map(|name| self.shell.part(name)).collect::<Vec<_>>() {
            match download.await {
                Ok(part) => more.extend(part),
                Err(cause) => result = Err(cause),
            }
        }
        self.assets.replace(self.assets().with_part(more).map_err(|error| error.to_string())?);
        self.has_grown.set(true);
        result
    }
}
