//! Brings two sounds with different numbers of channels to the same speakers.

use symphonia::core::audio::Position;

use super::Sound;
use super::analysis::power;

/// As a share of the loudest channel's power: 40 dB under it.
const UNUSED_BELOW: f32 = 1e-4;
const REAR_PAIR: Position = Position::REAR_LEFT.union(Position::REAR_RIGHT);
const SIDE_PAIR: Position = Position::SIDE_LEFT.union(Position::SIDE_RIGHT);

/// Each channel's speaker. `stated` is what the file says, if it does.
pub(super) fn of(channels: usize, stated: Option<Position>) -> Vec<Position> {
    let mut all = match stated {
        _ if channels == 1 => Position::FRONT_CENTER,
        Some(stated) if channels > 2 => stated,
        _ => Position::from_bits_truncate((1 << channels) - 1),
    };
    // Formats disagree about whether 5.1 has its surrounds at the side or behind.
    if all.contains(SIDE_PAIR) && !all.intersects(REAR_PAIR) {
        all = (all - SIDE_PAIR) | REAR_PAIR;
    }
    all.iter().collect()
}

/// How one sound's channels become those that are compared.
pub(super) struct Mix {
    pub channels: usize,
    /// Each channel's place among those, and its gain. `None` leaves them as they are.
    routes: Option<Vec<(usize, f32)>>,
}

impl Mix {
    /// A speaker that one sound lacks is silent in it. A mono sound has no place, so the other is mixed to mono too.
    /// `starts` are the sounds' first seconds.
    pub fn of_pair(sounds: [&[Position]; 2], starts: &[Sound; 2]) -> [Self; 2] {
        if sounds[0].len() == sounds[1].len() {
            return sounds.map(|own| Self { channels: own.len(), routes: None });
        }
        if sounds.iter().any(|own| own.len() == 1) {
            return starts.each_ref().map(Self::to_mono);
        }
        let all: Position = sounds.iter().copied().flatten().copied().collect();
        let route = |speaker: &Position| (all.iter().take_while(|own| own != speaker).count(), 1.0);
        sounds.map(|own| Self {
            channels: all.iter().count(),
            routes: Some(own.iter().map(route).collect()),
        })
    }

    /// The mean of the channels, leaving out of the count the surround ones that are not used.
    fn to_mono(start: &Sound) -> Self {
        let powers: Vec<_> = start.channels.iter().map(|samples| power(samples)).collect();
        let least = powers.iter().copied().fold(0.0, f32::max) * UNUSED_BELOW;
        let used = powers.iter().filter(|power| **power > least).count();
        let count = if powers.len() <= 2 || used == 0 { powers.len().min(2) } else { used };
        Self { channels: 1, routes: Some(vec![(0, 1.0 / count as f32); powers.len()]) }
    }

    pub fn apply(&self, block: Sound) -> Sound {
        let Some(routes) = &self.routes else { return block };
        let mut channels = vec![vec![0.0; block.frames()]; self.channels];
        for (samples, (place, gain)) in block.channels.iter().zip(routes) {
            for (sum, sample) in channels[*place].iter_mut().zip(samples) {
                *sum += sample * gain;
            }
        }
        Sound { channels }
    }
}
