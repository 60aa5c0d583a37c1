//! The files that a player brings to a live game: replays and profiles.

use std::sync::Arc;

use soccar::{Game, Reel, SetupError, Viewing};

use super::Live;
use crate::{Change, profile};

impl Live {
    /// Leaves whatever is being played for a replay. The sample needs no `reel`. False if that would end a match:
    /// the player is then asked first.
    pub fn open_replay(
        &mut self,
        viewing: Viewing,
        reel: Option<Reel>,
    ) -> Result<bool, SetupError> {
        if self.game.has_a_match_at_stake() {
            self.dropped = Some((viewing, reel));
            self.change(f64::MIN, Change::DropReplay);
            return Ok(false);
        }
        self.watch(viewing, reel).map(|()| true)
    }

    pub(super) fn open_dropped(&mut self) {
        if let Some((viewing, reel)) = self.dropped.take()
            && let Err(error) = self.watch(viewing, reel)
        {
            self.notify(&error.to_string());
        }
    }

    fn watch(&mut self, viewing: Viewing, reel: Option<Reel>) -> Result<(), SetupError> {
        let replay = reel.map(|reel| (viewing.file.clone(), Arc::new(reel)));
        let assets = replay
            .clone()
            .into_iter()
            .fold(self.assets.clone(), |assets, (name, reel)| assets.with_replay(name, reel));
        let setup = self.game.with_choices(self.game.setup().watching(viewing));
        let start = self.start.playing(&setup, self.start.ball_cam);
        let game = Game::new(&assets, start.setup())?;
        self.end_recording();
        self.say_goodbye();
        self.is_unrecorded = false;
        self.replace_game(game);
        (self.assets, self.start, self.replay) = (assets, start, replay.or(self.replay.take()));
        (self.recording, self.finished, self.held, self.seen, self.pad) = Default::default();
        self.waiting.clear();
        self.pause();
        Ok(())
    }

    /// The name of the replay that the recording begins with, if it needs a file.
    pub fn recorded_replay(&self) -> Option<&str> {
        let viewing = self.start.replay.as_ref().filter(|_| self.start.moment.is_none())?;
        Some(&*viewing.file).filter(|file| *file != Reel::SAMPLE)
    }

    /// The recording, for a host that saves that replay beside it under another name.
    pub fn recording_beside(&self, file: &str) -> String {
        let mut start = self.start.clone();
        start.replay.iter_mut().for_each(|viewing| viewing.file = file.into());
        let header = crate::recording_header;
        self.recording().replacen(&header(&self.start), &header(&start), 1)
    }

    /// Asks the player whether this profile is to replace theirs.
    pub fn import_profile(&mut self, text: &str) {
        match profile::import(text).map(|theirs| self.game.offer_profile(theirs)) {
            Ok(true) => self.mind_recording(),
            Ok(false) => self.notify("Go to the main menu to import a profile."),
            Err(cause) => self.notify(&cause),
        }
    }

    pub(super) fn keep_old_profile(&mut self) {
        match self.keeper.as_mut().map(crate::ProfileKeeper::set_aside) {
            Some(Ok(Some(place))) => {
                self.notify(&format!("Imported. Your old profile is kept as {place}."))
            }
            Some(Err(cause)) => {
                self.notify(&format!("Imported. Your old profile could not be kept: {cause}"))
            }
            _ => self.notify("Imported."),
        }
    }
}
