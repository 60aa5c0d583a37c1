//! The match clock, and the rules that say when a match is over.

use serde::{Deserialize, Serialize};

use crate::Ranged;
use crate::Team;
use crate::facts::{
    CASUAL_FORFEIT_AFTER_S, FORFEIT_AFTER_S, LIMITED_OVERTIME_S, MATCH_MINUTES, TICKS_PER_S,
    UNTOUCHED_KICKOFF_S,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Overtime {
    #[default]
    Unlimited,
    /// After five minutes, the team that scored first wins. With no goal, the next one decides.
    FirstScorer,
    /// After five minutes, the seed decides.
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// Zero is no limit, here and in `score_limit`.
    pub minutes: f32,
    pub score_limit: u32,
    pub overtime: Overtime,
    /// A casual match online may be forfeited sooner.
    #[serde(default)]
    pub is_casual: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            minutes: MATCH_MINUTES,
            score_limit: 0,
            overtime: Overtime::default(),
            is_casual: false,
        }
    }
}

impl Rules {
    /// The team that this score wins for. The clock's running out counts only once play `has_stopped`.
    pub(super) fn winner(
        self,
        [blue, orange]: [u32; 2],
        clock: Clock,
        has_stopped: bool,
    ) -> Option<Team> {
        let is_up = has_stopped && clock.ticks_left() == Some(0);
        let is_over =
            is_up || clock.is_overtime() || (1..=blue.max(orange)).contains(&self.score_limit);
        (blue != orange && is_over).then_some(Team::BOTH[usize::from(orange > blue)])
    }

    /// A team may forfeit after this much play.
    pub fn forfeit_after_s(&self) -> u32 {
        if self.is_casual { CASUAL_FORFEIT_AFTER_S } else { FORFEIT_AFTER_S }
    }

    pub fn ranges(&self) -> [Ranged; 2] {
        [
            Ranged::new("minutes", self.minutes, [0.0, 60.0]),
            Ranged::new("score_limit", self.score_limit as f32, [0.0, 100.0]),
        ]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// `None` counts up for ever.
    length: Option<u32>,
    /// The ticks that it has run, in this period.
    run: u32,
    is_overtime: bool,
    /// The ticks since a kickoff began, while it waits for a touch.
    waiting: Option<u32>,
}

impl Clock {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            length: Some((rules.minutes * 60.0 * TICKS_PER_S as f32).round() as u32)
                .filter(|ticks| *ticks > 0),
            ..Self::default()
        }
    }

    /// Running, with a whole second still to go before it shows another.
    #[doc(hidden)]
    pub fn showing(self, shown_s: u32, is_overtime: bool) -> Self {
        let ticks = shown_s.saturating_mul(TICKS_PER_S);
        let run = match self.length {
            Some(length) if !is_overtime => length.saturating_sub(ticks),
            _ => ticks,
        };
        Self { run, is_overtime, waiting: None, ..self }
    }

    /// With counts that cannot overflow, wherever it came from.
    pub(super) fn bounded(self) -> Self {
        let bound = |ticks: u32| ticks.min(u32::MAX / 4);
        Self {
            length: self.length.map(bound),
            run: bound(self.run),
            waiting: self.waiting.map(bound),
            ..self
        }
    }

    /// What it shows: the time left, rounded up, or else the time played.
    pub fn shown_s(&self) -> u32 {
        self.ticks_left().map_or(self.run / TICKS_PER_S, |ticks| ticks.div_ceil(TICKS_PER_S))
    }

    /// `None` while it counts up.
    pub fn ticks_left(&self) -> Option<u32> {
        if self.is_overtime { None } else { Some(self.length?.saturating_sub(self.run)) }
    }

    /// Overtime included.
    pub fn played_s(&self) -> u32 {
        let earlier = if self.is_overtime { self.length.unwrap_or(0) } else { 0 };
        (self.run + earlier) / TICKS_PER_S
    }

    pub fn is_overtime(&self) -> bool {
        self.is_overtime
    }

    /// It stands still until a kickoff's first touch.
    pub fn awaits_touch(&self) -> bool {
        self.waiting.is_some()
    }

    pub(super) fn await_touch(&mut self) {
        self.waiting = Some(0);
    }

    pub(super) fn start_overtime(&mut self) {
        self.is_overtime = true;
        self.run = 0;
    }

    pub(super) fn overtime_has_run_out(&self) -> bool {
        self.is_overtime && self.run >= LIMITED_OVERTIME_S * TICKS_PER_S
    }

    pub(super) fn advance(&mut self, touched: bool) {
        self.waiting = self
            .waiting
            .map(|ticks| ticks + 1)
            .filter(|ticks| !touched && *ticks < UNTOUCHED_KICKOFF_S * TICKS_PER_S);
        self.run += u32::from(self.waiting.is_none() && self.ticks_left() != Some(0));
    }
}
