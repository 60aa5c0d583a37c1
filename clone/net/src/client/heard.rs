//! The events that have been passed on. A replay meets each again, often a few ticks earlier or later.

use soccar_sim::Event;

/// Two events of a kind are the same one if they are within so many ticks: a player's own doing, and a collision.
const SAME_WITHIN_TICKS: [u32; 2] = [6, 20];
/// A hit this hard is another event than the soft touches around it.
const HARD_UU_S: f32 = 500.0;

#[derive(Clone, Default)]
pub(super) struct Heard(Vec<(u32, &'static str, usize)>);

impl Heard {
    pub fn is_new(&mut self, tick: u32, event: &Event) -> bool {
        let (within, who) = match *event {
            Event::Jump { car } | Event::Flip { car } => (SAME_WITHIN_TICKS[0], car),
            Event::BallHit { car, kick_uu_s, .. } => {
                (SAME_WITHIN_TICKS[1], 2 * car + usize::from(kick_uu_s > HARD_UU_S))
            }
            Event::Bump { car, victim } => (SAME_WITHIN_TICKS[1], 1 << car | 1 << victim),
            Event::Landing { car } => (SAME_WITHIN_TICKS[1], car),
            Event::Pickup { pad, .. } => (SAME_WITHIN_TICKS[1], pad),
            _ => (SAME_WITHIN_TICKS[1], 0),
        };
        let is_same = |(at, name, whose): &(u32, &str, usize)| {
            at.abs_diff(tick) <= within && (*name, *whose) == (event.name(), who)
        };
        let is_new = !self.0.iter().any(is_same);
        self.0.extend(is_new.then_some((tick, event.name(), who)));
        is_new
    }

    pub fn forget_before(&mut self, tick: u32) {
        self.0.retain(|(at, ..)| at + SAME_WITHIN_TICKS[1] >= tick);
    }
}
