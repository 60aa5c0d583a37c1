//! Plays a tune, a note at a time.

use soccar_art::catalogue::{Item, Slot};
use soccar_art::tunes::Tune;
use soccar_audio::{Bus, Cue};

const ANTHEM_DB: f32 = -10.0;
const MENU_DB: f32 = -24.0;

#[derive(Clone, Default)]
pub struct Music {
    /// With the ticks of it that have been played.
    anthem: Option<(&'static Tune, u32)>,
    menu_ticks: u32,
}

impl Music {
    pub fn play_anthem(&mut self, anthem: Option<&Item>) {
        self.anthem = anthem
            .and_then(|item| Tune::named(&Slot::Anthem.content_id(item)))
            .map(|tune| (tune, 0));
    }

    /// The menus' tune waits while an anthem plays.
    pub fn advance(&mut self, plays_menu_tune: bool, shots: &mut Vec<Cue>) {
        self.anthem.take_if(|(tune, ticks)| *ticks >= tune.length_ticks());
        let (tune, ticks, gain_db) = match (&mut self.anthem, Tune::named("menu")) {
            (Some((tune, ticks)), _) => (*tune, ticks, ANTHEM_DB),
            (None, Some(tune)) if plays_menu_tune => (tune, &mut self.menu_ticks, MENU_DB),
            _ => return,
        };
        shots.extend(
            tune.notes(*ticks)
                .map(|(sound, pitch)| Cue::new(sound, gain_db).pitched(pitch).on(Bus::Music)),
        );
        *ticks = ticks.wrapping_add(1);
    }
}
