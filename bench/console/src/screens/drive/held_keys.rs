//! Turns key presses into held actions. Most terminals report no key releases, and repeat only the last key. There,
//! throttle, reverse, boost and powerslide toggle, and the other keys last a few ticks.

use std::collections::{BTreeMap, BTreeSet};

use crossterm::event::KeyCode;
use soccar::Action;

/// How a key behaves in a terminal that reports no releases.
#[derive(Clone, Copy)]
enum Fallback {
    Latches,
    /// It is held for this many ticks after each press.
    Lasts(u32),
}

fn binding(key: KeyCode) -> Option<(Action, Fallback)> {
    use Fallback::{Lasts, Latches};
    Some(match key {
        KeyCode::Char('w') => (Action::Throttle, Latches),
        KeyCode::Char('s') => (Action::Reverse, Latches),
        KeyCode::Char('b') => (Action::Boost, Latches),
        KeyCode::Char('f') => (Action::Powerslide, Latches),
        KeyCode::Char('a') | KeyCode::Left => (Action::Left, Lasts(18)),
        KeyCode::Char('d') | KeyCode::Right => (Action::Right, Lasts(18)),
        KeyCode::Up => (Action::PitchDown, Lasts(24)),
        KeyCode::Down => (Action::PitchUp, Lasts(24)),
        KeyCode::Char('z') => (Action::AirRollLeft, Lasts(18)),
        KeyCode::Char('x') => (Action::AirRollRight, Lasts(18)),
        KeyCode::Char(' ') => (Action::Jump, Lasts(14)),
        KeyCode::Char('c') => (Action::BallCam, Lasts(1)),
        _ => return None,
    })
}

/// Each held action, with the ticks that it has left if it ends by itself.
#[derive(Default)]
pub struct HeldKeys(BTreeMap<Action, Option<u32>>);

impl HeldKeys {
    /// Returns whether the key is one that drives.
    pub fn press(&mut self, key: KeyCode, reports_releases: bool) -> bool {
        let Some((action, fallback)) = binding(key) else { return false };
        let opposites = [
            [Action::Throttle, Action::Reverse],
            [Action::Left, Action::Right],
            [Action::PitchUp, Action::PitchDown],
        ];
        if !reports_releases {
            self.0.retain(|held, _| {
                *held == action
                    || !opposites.iter().any(|pair| pair.contains(held) && pair.contains(&action))
            });
        }
        match fallback {
            _ if reports_releases => self.0.insert(action, None),
            Fallback::Latches if self.0.contains_key(&action) => self.0.remove(&action),
            Fallback::Latches => self.0.insert(action, None),
            Fallback::Lasts(ticks) => self.0.insert(action, Some(ticks)),
        };
        true
    }

    /// It lasts one more tick, so that the quickest tap still counts.
    pub fn release(&mut self, key: KeyCode) {
        if let Some(left) = binding(key).and_then(|(action, _)| self.0.get_mut(&action)) {
            *left = Some(1);
        }
    }

    pub fn held(&self) -> BTreeSet<Action> {
        self.0.keys().copied().collect()
    }

    pub fn tick(&mut self) {
        for left in self.0.values_mut().flatten() {
            *left -= 1;
        }
        self.0.retain(|_, left| *left != Some(0));
    }
}
