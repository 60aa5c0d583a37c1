//! Puts the synthesised sounds into the pack.

use std::sync::Arc;

use soccar_audio::Bank;
use soccar_content::Pack;
use soccar_sounds::ids;

pub(crate) fn add(pack: &mut Pack) {
    for id in soccar_sounds::all_ids() {
        pack.sounds.extend(soccar_sounds::synthesise(id).map(|sound| (id.into(), Arc::new(sound))));
    }
    for id in soccar_sounds::OTHER_TOUCHES {
        pack.sounds.insert(id.into(), pack.sounds[ids::BALL_HIT].clone());
    }
    for (name, mut sound) in soccar_sounds::ambience() {
        // A page downloads these, and must hear exactly the same samples.
        for sample in sound.edit().flatten() {
            *sample = Bank::rounded(*sample);
        }
        pack.sounds.insert([crate::ids::AMBIENCE_SOUNDS, name].concat(), sound.into());
    }
}
