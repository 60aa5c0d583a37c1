//! A player's boost at any time, and the pads that filled it.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use soccar_sim::facts::KICKOFF_BOOST;

use crate::facts::{BOOST_USED_PER_S, SMALL_PAD_BOOST};
use crate::{BodyKind, Change, Replay, Signal};

/// A pad and the boost that it gives can come a frame or two apart, in either order.
const SKEW_S: f32 = 0.1;
/// In the standard arena, mirrored into one quarter.
const LARGE_PADS: [Vec2; 2] = [Vec2::new(3584.0, 0.0), Vec2::new(3072.0, 4096.0)];

/// From each time on: the amount then, and whether it is being used.
#[derive(Clone, Debug, Default)]
pub struct Tank(Vec<(f32, f32, bool)>, crate::Bookmark);

impl Tank {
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

    /// Each rise in the amounts that the file sends. That is how ballchasing.com counts pads, so it misses one that
    /// gave less than was being used.
    pub(crate) fn rises(&self) -> Vec<Pickup> {
        let (pickups, mut sent, mut rises) =
            (self.pickups(), vec![(0.0, f32::MIN); self.players.len()], Vec::new());
        for &Signal { frame, player, change } in &self.signals {
            let (time_s, (last, spawned_s)) = (self.frames[frame].time_s, &mut sent[player]);
            match change {
                Change::Spawn => (*last, *spawned_s) = (KICKOFF_BOOST, time_s),
                Change::Boost(amount) => {
                    let gained = amount - std::mem::replace(last, amount);
                    if gained > 0.0 && time_s > *spawned_s + 2.0 * SKEW_S {
                        let near = pickups
                            [pickups.partition_point(|each| each.frame + 4 < frame)..]
                            .iter()
                            .take_while(|each| each.frame <= frame + 4);
                        let is_large = amount >= 100.0
                            && (gained > SMALL_PAD_BOOST + 1.0
                                || near
                                    .into_iter()
                                    .any(|each| each.player == player && each.is_large));
                        rises.push(Pickup {
                            frame,
                            player,
                            position: self.place_of(player, frame),
                            is_large,
                            gained,
                        });
                    }
                }
                _ => {}
            }
        }
        rises
    }

    fn place_of(&self, player: usize, frame: usize) -> Vec3 {
        let mut samples =
            self.frames[..=frame].iter().rev().take(60).flat_map(|frame| &frame.samples);
        samples
            .find(|sample| sample.kind == BodyKind::Car { player: Some(player) })
            .map(|sample| sample.body.position)
            .unwrap_or_default()
    }

    pub fn pickups(&self) -> Vec<Pickup> {
        let (tanks, mut large, mut found) = (self.tanks(), BTreeSet::new(), Vec::new());
        for signal in &self.signals {
            let Change::Pickup { pad } = signal.change else { continue };
            let (frame, player, time_s) =
                (signal.frame, signal.player, self.frames[signal.frame].time_s);
            let position = self.place_of(player, frame);
            let (earlier, was_used) = tanks[player].at(time_s - SKEW_S);
            let before = (earlier - f32::from(was_used) * SKEW_S * BOOST_USED_PER_S).max(0.0);
            let after = tanks[player].at(time_s + SKEW_S).0;
            let is_placed_so =
                LARGE_PADS.iter().any(|place| position.truncate().abs().distance(*place) < 500.0);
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
