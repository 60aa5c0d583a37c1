//! A player's boost at any time, and the pads that filled it.

use std::collections::BTreeSet;

use glam::Vec3;
use soccar_sim::Pad;
use soccar_sim::facts::{BOOST_USED_PER_S, SMALL_PAD_BOOST};

use crate::{BodyKind, Change, Replay};

/// A pad and the boost that it gives can come a frame or two apart, in either order.
const SKEW_S: f32 = 0.1;
/// A car's last sample can be this far from a pad that it takes.
const LARGE_PAD_WITHIN_UU: f32 = 500.0;

/// From each time on: the amount then, and whether it is being used.
#[derive(Clone, Debug, Default)]
pub struct Tank(Vec<(f32, f32, bool)>, crate::Bookmark);

impl Tank {
    /// The oldest files have no amounts.
    pub fn is_known(&self) -> bool {
        self.0.iter().any(|(_, amount, _)| *amount > 0.0)
    }

    /// The amount from 0 to 100, and whether it is being used.
    pub fn at(&self, time_s: f32) -> (f32, bool) {
        let Some(&(since_s, amount, is_used)) =
            self.0[..self.1.partition_point(&self.0, |(from_s, ..)| *from_s <= time_s)].last()
        else {
            return (0.0, false);
        };
        ((amount - f32::from(is_used) * (time_s - since_s) * BOOST_USED_PER_S).max(0.0), is_used)
    }
}

/// A player took a boost pad.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pickup {
    pub frame: usize,
    pub player: usize,
    /// Of the car.
    pub position: Vec3,
    pub is_large: bool,
    /// What the tank had room for.
    pub gained: f32,
}

impl Replay {
    /// Each player's.
    pub fn tanks(&self) -> Vec<Tank> {
        let mut tanks = vec![Tank::default(); self.players.len()];
        for signal in &self.signals {
            let (tank, time_s) = (&mut tanks[signal.player], self.frames[signal.frame].time_s);
            match signal.change {
                Change::Boost(amount) => tank.0.push((time_s, amount, tank.at(time_s).1)),
                Change::Boosting(is_used) => tank.0.push((time_s, tank.at(time_s).0, is_used)),
                Change::Spawn => tank.0.push((time_s, tank.at(time_s).0, false)),
                _ => {}
            }
        }
        tanks
    }

    pub(crate) fn place_of(&self, player: usize, frame: usize) -> Vec3 {
        let mut samples =
            self.frames[..=frame].iter().rev().take(60).flat_map(|frame| &frame.samples);
        samples
            .find(|sample| sample.kind == BodyKind::Car { player: Some(player) })
            .map(|sample| sample.body.position)
            .unwrap_or_default()
    }

    /// Every pad that was taken. Where a file has no amounts of boost, `gained` is the most that the pad gives.
    pub fn pickups(&self) -> Vec<Pickup> {
        let (tanks, mut large, mut found) = (self.tanks(), BTreeSet::new(), Vec::new());
        let pads = self.court().pads();
        for signal in &self.signals {
            let Change::Pickup { pad } = signal.change else { continue };
            let (frame, player, time_s) =
                (signal.frame, signal.player, self.frames[signal.frame].time_s);
            let position = self.place_of(player, frame);
            let (earlier, was_used) = tanks[player].at(time_s - SKEW_S);
            let before = (earlier - f32::from(was_used) * SKEW_S * BOOST_USED_PER_S).max(0.0);
            let after = tanks[player].at(time_s + SKEW_S).0;
            let is_placed_so = is_at_a_large_pad(position, &pads);
            large.extend(
                (is_placed_so || (after > 95.0 && after - before > 3.0 * SMALL_PAD_BOOST))
                    .then_some(pad),
            );
            found.push((
                pad,
                Pickup { frame, player, position, is_large: true, gained: 100.0 - before },
            ));
        }
        let sized = |(pad, pickup): (usize, Pickup)| match large.contains(&pad) {
            true => pickup,
            false => {
                Pickup { is_large: false, gained: pickup.gained.min(SMALL_PAD_BOOST), ..pickup }
            }
        };
        found.into_iter().map(sized).collect()
    }
}

/// Whether a car here is at one of the court's large pads.
pub(crate) fn is_at_a_large_pad(position: Vec3, pads: &[Pad]) -> bool {
    let distance_uu = |pad: &Pad| pad.position.truncate().distance(position.truncate());
    let nearest = pads.iter().min_by(|a, b| distance_uu(a).total_cmp(&distance_uu(b)));
    nearest.is_some_and(|pad| pad.large && distance_uu(pad) < LARGE_PAD_WITHIN_UU)
}
