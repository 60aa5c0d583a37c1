//! Sums the voices and keeps the sum from clipping.

use std::collections::BTreeMap;
use std::sync::Arc;

use soccar_content::{Pack, Sound};

use crate::voice::Voice;
use crate::{Cue, Cues};

/// Beyond this many, the oldest shot is dropped.
const MAX_SHOTS: usize = 48;
/// Samples below this pass unchanged; louder ones bend towards full scale.
const KNEE: f32 = 0.8;

/// A clone continues exactly as the original would.
#[derive(Clone)]
pub struct Mixer {
    sounds: BTreeMap<String, Arc<Sound>>,
    shots: Vec<Voice>,
    loops: BTreeMap<u32, Voice>,
}

impl Mixer {
    pub fn new(pack: &Pack) -> Self {
        Self { sounds: pack.sounds.clone(), shots: Vec::new(), loops: BTreeMap::new() }
    }

    /// Fills `out` with the frames that `cues` hold for: 400 for a tick.
    pub fn mix(&mut self, cues: &Cues, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
        let start = |cue: &Cue, looped| {
            let sound = self.sounds.get(&*cue.sound)?;
            Some(Voice::new(cue.clone(), sound.clone(), looped, cues.listener))
        };
        self.shots.extend(cues.shots.iter().filter_map(|cue| start(cue, false)));
        self.shots.drain(..self.shots.len().saturating_sub(MAX_SHOTS));

        let mut ended = std::mem::take(&mut self.loops);
        for (key, cue) in &cues.loops {
            let continues = ended.get(key).is_some_and(|voice| voice.cue.sound == cue.sound);
            if let Some(mut voice) = if continues { ended.remove(key) } else { start(cue, true) } {
                voice.cue = cue.clone();
                self.loops.insert(*key, voice);
            }
        }

        ended.values_mut().for_each(|voice| voice.play(None, out));
        for voice in self.shots.iter_mut().chain(self.loops.values_mut()) {
            voice.play(Some(cues.listener), out);
        }
        self.shots.retain(|voice| !voice.finished());
        for sample in out.as_flattened_mut().iter_mut().filter(|sample| sample.abs() > KNEE) {
            let over = (sample.abs() - KNEE) / (1.0 - KNEE);
            *sample = (KNEE + (1.0 - KNEE) * libm::tanhf(over)).copysign(*sample);
        }
    }

    /// The ids of the sounds that are playing.
    pub fn playing(&self) -> impl Iterator<Item = &str> {
        self.shots.iter().chain(self.loops.values()).map(|voice| &*voice.cue.sound)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::Listener;

    fn mixer() -> Mixer {
        let mut pack = Pack::default();
        pack.sounds
            .insert("level".into(), Arc::new(Sound { rate_hz: 24_000, samples: vec![0.5; 300] }));
        Mixer::new(&pack)
    }

    fn block(mixer: &mut Mixer, shots: Vec<Cue>, loops: Vec<(u32, Cue)>) -> Vec<[f32; 2]> {
        let listener = Listener { position: Vec3::ZERO, right: Vec3::Y };
        let mut out = vec![[9.0; 2]; 400];
        mixer.mix(&Cues { listener, shots, loops }, &mut out);
        out
    }

    #[test]
    fn a_shot_lasts_its_length_at_the_mixers_rate() {
        let mut mixer = mixer();
        block(&mut mixer, vec![Cue::new("level", 0.0)], vec![]);
        let second = block(&mut mixer, vec![], vec![]);
        assert!(second[190][0] > 0.35 && second[210] == [0.0; 2]);
        assert_eq!(mixer.playing().count(), 0);
    }

    #[test]
    fn a_sound_to_the_right_is_heard_there_and_halves_with_distance() {
        let heard =
            |y| block(&mut mixer(), vec![Cue::new("level", 0.0).at(Vec3::Y * y)], vec![])[50];
        let ([left, near], [_, far]) = (heard(1000.0), heard(2000.0));
        assert!(near > 4.0 * left && (near / far - 2.0).abs() < 1e-3);
    }

    #[test]
    fn a_loop_starts_wraps_and_stops_without_a_click() {
        let mut mixer = mixer();
        let lists = [1, 1, 1, 1, 0, 0].map(|count| vec![(7, Cue::new("level", 0.0)); count]);
        let out: Vec<_> =
            lists.into_iter().flat_map(|loops| block(&mut mixer, vec![], loops)).collect();
        assert!(out.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.002));
        assert!(out[1500][0] > 0.35 && out[2200] == [0.0; 2]);
    }

    #[test]
    fn a_pile_of_sounds_stays_within_full_scale() {
        let out = block(&mut mixer(), vec![Cue::new("level", 12.0); 100], vec![]);
        assert!(out[50][0] > 0.99 && out.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    }
}
