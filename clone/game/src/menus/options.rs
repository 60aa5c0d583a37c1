//! What can be chosen for a new match. The game words its mutators ("light", "big"), but the numbers
//! behind the words are not recovered, so ours show the numbers.

use soccar_bots::Bot;
use soccar_sim::{BoostAmount, Demolition, Mutators, Overtime, Rules};

use crate::{Mode, Setup};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Draft {
    mode: Mode,
    team_size: usize,
    pub bots: Bot,
    rules: Rules,
    mutators: Mutators,
    game_speed: f32,
}

impl Draft {
    pub fn of(setup: &Setup) -> Self {
        let is_match = setup.mode != Mode::FreePlay;
        Self {
            mode: if is_match { setup.mode } else { Mode::Soccar },
            team_size: if is_match { setup.cars.len().div_ceil(2) } else { 2 },
            bots: if setup.has_outside_bots() { Bot::Outside } else { setup.usual_bot() },
            rules: setup.rules,
            // Free Play's departures are for practice.
            mutators: if is_match { setup.mutators } else { Mutators::default() },
            game_speed: setup.game_speed,
        }
    }

    pub fn applied_to(self, setup: &Setup) -> Setup {
        let Self { mode, rules, mutators, game_speed, .. } = self;
        let mut next = Setup { mode, rules, mutators, game_speed, ..setup.alone() };
        // Outside bots keep their cars, and ours make up any more.
        if self.bots == Bot::Outside {
            next.cars.clone_from(&setup.cars);
        }
        next.fill_teams(
            self.team_size,
            if self.bots == Bot::Outside { setup.usual_bot() } else { self.bots },
        );
        next
    }
}

pub(super) struct Setting {
    pub label: &'static str,
    names: &'static [&'static str],
    set: fn(&mut Draft, usize),
}

impl Setting {
    fn index(&self, draft: Draft) -> Option<usize> {
        (0..self.names.len()).find(|index| {
            let mut tried = draft;
            (self.set)(&mut tried, *index);
            tried == draft
        })
    }

    pub fn value(&self, draft: Draft) -> &'static str {
        self.index(draft).map_or("CUSTOM", |index| self.names[index])
    }

    pub fn turn(&self, draft: &mut Draft, way: isize) {
        let next = self
            .index(*draft)
            .map_or(0, |index| (index as isize + way).rem_euclid(self.names.len() as isize));
        (self.set)(draft, next as usize);
    }
}

macro_rules! setting {
    ($label:literal, $($field:ident).+: $($name:literal = $value:expr),+) => {
        Setting { label: $label, names: &[$($name),+], set: |draft, index| draft.$($field).+ = [$($value),+][index] }
    };
}

#[rustfmt::skip]
pub(super) const SETTINGS: [Setting; 16] = [
    setting!("MODE", mode: "SOCCAR" = Mode::Soccar, "SNOW DAY" = Mode::SnowDay, "HEATSEEKER" = Mode::Heatseeker),
    setting!("TEAMS", team_size: "1V1" = 1, "2V2" = 2, "3V3" = 3, "4V4" = 4),
    setting!("BOTS", bots: "BEGINNER" = Bot::Beginner, "ROOKIE" = Bot::Rookie, "PRO" = Bot::Pro, "ALL-STAR" = Bot::AllStar, "NEXTO" = Bot::Nexto, "OUTSIDE" = Bot::Outside),
    setting!("LENGTH", rules.minutes: "2 MINUTES" = 2.0, "5 MINUTES" = 5.0, "10 MINUTES" = 10.0, "20 MINUTES" = 20.0, "UNLIMITED" = 0.0),
    setting!("SCORE LIMIT", rules.score_limit: "NONE" = 0, "1 GOAL" = 1, "3 GOALS" = 3, "5 GOALS" = 5, "7 GOALS" = 7, "10 GOALS" = 10),
    setting!("OVERTIME", rules.overtime: "UNLIMITED" = Overtime::Unlimited, "5 MIN, FIRST SCORER" = Overtime::FirstScorer, "5 MIN, RANDOM" = Overtime::Random),
    setting!("GAME SPEED", game_speed: "50%" = 0.5, "75%" = 0.75, "DEFAULT" = 1.0, "125%" = 1.25),
    setting!("BALL SIZE", mutators.ball_size: "60%" = 0.6, "DEFAULT" = 1.0, "150%" = 1.5, "250%" = 2.5),
    setting!("BALL WEIGHT", mutators.ball_weight: "25%" = 0.25, "50%" = 0.5, "DEFAULT" = 1.0, "300%" = 3.0),
    setting!("BALL BOUNCE", mutators.ball_bounce: "50%" = 0.5, "DEFAULT" = 1.0, "130%" = 1.3, "160%" = 1.6),
    setting!("BALL TOP SPEED", mutators.ball_speed: "25%" = 0.25, "50%" = 0.5, "DEFAULT" = 1.0, "150%" = 1.5),
    Setting {
        label: "BOOST AMOUNT",
        names: &["DEFAULT", "SLOW RECHARGE", "RAPID RECHARGE", "NONE", "UNLIMITED"],
        set: |draft, index| {
            let amount = [BoostAmount::Standard, BoostAmount::SlowRecharge, BoostAmount::RapidRecharge, BoostAmount::None].get(index).copied();
            (draft.mutators.boost_amount, draft.mutators.unlimited_boost) = (amount.unwrap_or_default(), amount.is_none());
        },
    },
    setting!("BOOST STRENGTH", mutators.boost_strength: "DEFAULT" = 1.0, "1.5X" = 1.5, "2X" = 2.0, "5X" = 5.0, "10X" = 10.0),
    setting!("GRAVITY", mutators.gravity: "REVERSED" = -1.0, "50%" = 0.5, "DEFAULT" = 1.0, "175%" = 1.75, "500%" = 5.0),
    setting!("DEMOLITION", mutators.demolition: "DEFAULT" = Demolition::Standard, "OFF" = Demolition::Off, "FRIENDLY FIRE" = Demolition::FriendlyFire,
        "ON CONTACT" = Demolition::OnContact, "ON ANY CONTACT" = Demolition::OnContactFriendlyFire),
    setting!("RESPAWN", mutators.respawn_s: "1 SECOND" = 1.0, "2 SECONDS" = 2.0, "3 SECONDS" = 3.0),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_on_offer_is_reached_and_makes_a_valid_match() {
        for setting in &SETTINGS {
            let (mut draft, mut seen) =
                (Draft::of(&Setup::default()), std::collections::BTreeSet::new());
            for _ in setting.names {
                setting.turn(&mut draft, -1);
                seen.insert(setting.value(draft));
                draft.applied_to(&Setup::default()).validate().unwrap();
            }
            assert_eq!(seen, setting.names.iter().copied().collect());
        }
    }
}
