//! The cues that leave the game in each tick: a match's, and those of the menus and the music.

use soccar_audio::{Bus, Cue, Cues, Volumes};
use soccar_sounds::ids;

use crate::music::Music;
use crate::showroom::Showroom;

/// The cues of the last tick, and the music.
#[derive(Clone)]
pub struct Soundtrack {
    pub cues: Cues,
    pub music: Music,
}

impl Soundtrack {
    pub fn new(volumes: Volumes) -> Self {
        let mut cues = Cues::default();
        cues.volumes = volumes;
        Self { cues, music: Music::default() }
    }

    /// Forgets the sounds that started in the last tick. The loops run on until a match replaces them.
    pub fn begin_tick(&mut self) {
        self.cues.shots.clear();
        self.cues.ends_moments = false;
    }

    /// For a tick in which the match stands still, or is not to be heard.
    pub fn stop_loops(&mut self) {
        self.cues.loops.clear();
    }

    /// Adds the menus' sounds and the music. Behind the front menus, the showroom is heard too.
    pub fn end_tick(&mut self, menu_sounds: &[&'static str], showroom: Option<&Showroom>) {
        for id in menu_sounds {
            let gain_db = if *id == ids::MOVE { -26.0 } else { -17.0 };
            self.cues.shots.push(Cue::new(*id, gain_db).on(Bus::Interface));
        }
        let on_show = showroom.and_then(Showroom::sound);
        self.music.advance(showroom.is_some() && on_show.is_none(), &mut self.cues.shots);
        self.cues.loops.extend(on_show.map(|cue| (0, cue)));
    }

    /// Drops every cue that is not of one of these sounds, unless there are none.
    pub fn solo(&mut self, ids: &[String]) {
        if !ids.is_empty() {
            let is_heard = |cue: &Cue| ids.iter().any(|id| *id == cue.sound);
            self.cues.shots.retain(is_heard);
            self.cues.loops.retain(|(_, cue)| is_heard(cue));
        }
    }
}
