//! Fetches the arenas, meshes, pictures, fonts and sounds that the game turns out to need.

use std::cell::RefCell;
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
    /// What has been downloaded since the last frame.
    arrived: RefCell<Option<Pack>>,
}

impl Supply {
    /// In the order that they are needed.
    pub const LEVEL_PARTS: [&str; 2] = ["pitch", "scenery"];
    pub fn new(shell: Shell, assets: Assets) -> Self {
        Self {
            shell,
            assets: assets.into(),
            asked: RefCell::default(),
            arrived: RefCell::default(),
        }
    }

    pub fn assets(&self) -> Assets {
        self.assets.borrow().clone()
    }

    /// Gives the game and the renderer what has arrived.
    pub fn hand_over(&self, live: &mut Live, canvas: &mut Canvas) -> Result<(), String> {
        if let Some(more) = self.arrived.take() {
            self.assets.replace(self.assets().with_part(more).map_err(|error| error.to_string())?);
            live.set_assets(&self.assets());
            canvas.renderer().extend(self.assets().pack());
        }
        Ok(())
    }

    /// The files that the last frames lacked. Each is named once, since its download keeps trying.
    pub fn wanted_parts(&self, canvas: &mut Canvas) -> Vec<String> {
        let mut asked = self.asked.borrow_mut();
        let wanted = canvas.renderer().take_wanted();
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

    pub async fn fetch(&self, name: &str) -> Result<(), JsValue> {
        let part = self.shell.part(name).await?;
        self.arrived.borrow_mut().get_or_insert_default().extend(part);
        Ok(())
    }
}
