//! The game's side of a replay. Its own match stands still meanwhile.

use std::sync::Arc;

use soccar_sim::Event;

use super::Game;
use crate::menus::Screen;
use crate::{Action, Errand, Highlight, Reel, Viewing};

impl Game {
    /// The replay that is open.
    pub fn reel(&self) -> Option<&Arc<Reel>> {
        self.viewer.as_ref().map(|viewer| viewer.reel())
    }

    /// Where that is now, and how it is being watched.
    pub fn viewing(&self) -> Option<Viewing> {
        self.viewer.as_ref().map(|viewer| viewer.viewing())
    }

    /// What the last tick asked of the host.
    pub fn errand(&self) -> Option<&Errand> {
        self.errand.as_ref()
    }

    /// What happened in the last tick: in the match, or in as much of a replay as that played through.
    pub fn events(&self) -> &[Event] {
        self.viewer.as_ref().map_or(self.play.events(), |viewer| &viewer.events)
    }

    /// Those that the last tick played through.
    pub fn highlights_passed(&self) -> impl Iterator<Item = Highlight> {
        self.viewer.iter().flat_map(|viewer| viewer.highlights_passed())
    }

    /// A tick, once the hands have been read.
    pub(super) fn watch(&mut self) {
        // This is asked first, since a menu that answers a click may close what that landed on.
        let (pointer, is_over_picture) =
            self.menus.pointer(self.context(), self.pressed.contains(&Action::Click));
        let was_on_top = self.menus.screen() == Some(Screen::Viewer);
        self.operate_menus();
        let is_on_top = was_on_top && self.menus.screen() == Some(Screen::Viewer);
        let Some(viewer) = &mut self.viewer else { return self.rest() };
        if is_on_top {
            viewer.operate(&self.hands, &self.pressed, pointer, is_over_picture);
        }
        let is_scrubbing = self.hands.asked().pressed(Action::Click) && !viewer.is_gripped();
        viewer.advance(!is_on_top || is_scrubbing, &mut self.sounds);
        self.rest();
    }

    /// The end of a tick in which the game's own match stands still.
    pub(super) fn rest(&mut self) {
        self.play.hold();
        self.hands.end_tick();
        self.sounds.accompany(&self.menus.sounds, None);
    }
}
