//! The files that a player brings to a live game: replays and profiles.

use std::sync::Arc;

use soccar::{Game, Input, Playback, SetupError, Viewing};

use super::Live;
use crate::{Change, profile};

impl Live {
    /// Leaves whatever is being played for a replay. The sample needs no `reel`. False if that would end a match:
    /// the player is then asked first.
    pub fn open_replay(
        &mut self,
        viewing: Viewing,
        playback: Option<Playback>,
    ) -> Result<bool, SetupError> {
        if self.game.has_a_match_at_stake() {
            self.dropped = Some((viewing, playback));
            self.change(f64::MIN, Change::DropReplay);
            return Ok(false);
        }
        self.watch(viewing, playback).map(|()| true)
    }

    pub(super) fn open_dropped(&mut self) {
        if let Some((viewing, playback)) = self.dropped.take()
            && let Err(error) = self.watch(viewing, playback)
        {
            self.notify(&error.to_string());
        }
    }

    fn watch(&mut self, viewing: Viewing, playback: Option<Playback>) -> Result<(), SetupError> {
        let replay = playback.map(|playback| (viewing.file.clone(), Arc::new(playback)));
        let assets =
            replay.clone().into_iter().fold(self.assets.clone(), |assets, (name, playback)| {
                assets.with_replay(name, playback)
            });
        let setup = self.game.setup().with_config(self.game.config().watching(viewing));
        let start = self.start.playing(&setup);
        let game = Game::new(&assets, start.setup())?;
        self.end_recording();
        self.say_goodbye();
        self.is_unrecorded = false;
        self.replace_game(game);
        self.assets = assets;
        self.start = start;
        self.replay = replay.or(self.replay.take());
        (self.recording, self.finished, self.held, self.seen, self.pad) = Default::default();
        self.waiting.clear();
        self.pause();
        Ok(())
    }

    /// The name of the replay that the recording begins with, if it needs a file.
    pub fn recorded_replay(&self) -> Option<&str> {
        if self.start.moment.is_some() {
            return None;
        }
        let viewing = self.start.replay.as_ref()?;
        Some(&*viewing.file).filter(|file| *file != Viewing::SAMPLE)
    }

    /// The recording, for a host that saves that replay beside it under another name.
    pub fn recording_beside(&self, file: &str) -> String {
        let mut start = self.start.clone();
        if let Some(viewing) = &mut start.replay {
            viewing.file = file.into();
        }
        let header = crate::recording_header;
        self.recording().replacen(&header(&self.start), &header(&start), 1)
    }

    /// Asks the player whether this profile is to replace theirs.
    pub fn import_profile(&mut self, text: &str) {
        match profile::import(text) {
            Ok(theirs) => {
                self.game.input(Input::OfferProfile(theirs.into()));
                self.mind_recording();
            }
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
