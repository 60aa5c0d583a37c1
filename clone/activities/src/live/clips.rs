//! Keeps each goal and save of a match, to be shown again. A match that is played here is simulated again from its log of
//! inputs. An online match, which corrections keep changing, is kept tableau by tableau.

use std::collections::VecDeque;

use soccar_sim::facts::{AFTER_GOAL_S, HIGHLIGHT_S, REPLAY_BEFORE_GOAL_S, TICKS_PER_S};
use soccar_sim::{Event, Goal, Phase, Play, Stat, Tableau, Team};

use super::input_log::InputLog;
use super::tableau_log::TableauLog;

/// The longest replay of a goal.
pub(super) const KEPT_STEPS: u64 = ((REPLAY_BEFORE_GOAL_S[1] + AFTER_GOAL_S) * TICKS_PER_S) as u64;
const HIGHLIGHT_LEAD_STEPS: u64 = (HIGHLIGHT_S[0] * TICKS_PER_S) as u64;
const HIGHLIGHT_STEPS: u64 = (HIGHLIGHT_S[1] * TICKS_PER_S) as u64;
/// Online, each takes some megabytes. Beyond this many, the earliest is forgotten.
const MOST_HIGHLIGHTS: usize = 24;

#[derive(Clone)]
pub(super) enum Log {
    Inputs(InputLog),
    Tableaux(TableauLog),
}

/// A goal or a save, and the play around it.
#[derive(Clone)]
pub(super) struct Clip {
    pub log: Log,
    /// The steps that it starts and ends at.
    pub steps: [u64; 2],
    /// The step of the goal or the save.
    pub climax: u64,
    pub attackers: Team,
    pub goal: Option<Goal>,
    /// The step and the car of each touch.
    pub touches: Vec<(u64, usize)>,
}

#[derive(Clone)]
pub(crate) struct Clips {
    /// These two are of the play since the kickoff.
    pub(super) log: Log,
    touches: VecDeque<(u64, usize)>,
    /// The last in the log.
    step: u64,
    scored_at: Option<u64>,
    /// The saves whose clips have yet to end, each with the team that was denied.
    saves: VecDeque<(u64, Team)>,
    pub(super) last_goal: Option<Clip>,
    pub(super) highlights: VecDeque<Clip>,
}

impl Clips {
    pub(super) fn new(log: Log) -> Self {
        let (touches, step, scored_at, saves, last_goal, highlights) = Default::default();
        Self { log, touches, step, scored_at, saves, last_goal, highlights }
    }

    /// For a match that is played here. Call it before each tick, once the controls are set.
    pub fn record_inputs(&mut self, play: &Play) {
        let is_in_play = matches!(
            play.phase(),
            Phase::Countdown { .. } | Phase::Active | Phase::AfterGoal { .. }
        );
        if let Log::Inputs(log) = &mut self.log
            && is_in_play
            && play.rules().is_some()
        {
            log.record(play);
        }
    }

    /// For an online match. Call it with each step that the host has confirmed.
    pub fn record_tableau(&mut self, tableau: Tableau) {
        self.note_step(&tableau);
        if let Log::Tableaux(log) = &mut self.log {
            log.add(tableau);
        }
    }

    fn note_step(&mut self, tableau: &Tableau) {
        self.step = tableau.step;
        for event in &tableau.events {
            match *event {
                Event::BallHit { car, .. } => self.touches.push_back((self.step, car)),
                Event::Goal { .. } => self.scored_at = Some(self.step),
                _ => {}
            }
        }
        let stale = self.touches.partition_point(|(step, _)| step + KEPT_STEPS < self.step);
        self.touches.drain(..stale);
    }

    /// Call it after each tick of the match.
    pub fn advance(&mut self, tableau: &Tableau) {
        if tableau.rules.is_none() {
            self.scored_at = None;
            return;
        }
        if matches!(self.log, Log::Inputs(_)) {
            self.note_step(tableau);
        }
        for event in &tableau.events {
            if let Event::Award { car, stat: Stat::Save | Stat::EpicSave } = *event {
                self.saves.push_back((self.step, tableau.cars[car].team.other()));
            }
        }
        let goes_on = matches!(tableau.phase, Phase::Active | Phase::AfterGoal { .. });
        let now = self.step;
        let has_ended = |(step, _): &mut (u64, Team)| {
            !goes_on || now + HIGHLIGHT_LEAD_STEPS >= *step + HIGHLIGHT_STEPS
        };
        while let Some((step, attackers)) = self.saves.pop_front_if(has_ended) {
            self.keep_highlight(step, attackers, None);
        }
        if !goes_on
            && let Some(step) = self.scored_at.take()
            && let Some(goal) = tableau.goals.last().copied()
        {
            let steps = [step.saturating_sub(goal.replay.start.into()), u64::MAX];
            self.last_goal = self.clip(steps, step, goal.team, Some(goal));
            self.keep_highlight(step, goal.team, Some(goal));
        }
        if tableau.events.contains(&Event::Kickoff) {
            self.touches.clear();
            match &mut self.log {
                Log::Inputs(log) => *log = InputLog::default(),
                Log::Tableaux(log) => *log = TableauLog::default(),
            }
        }
    }

    fn keep_highlight(&mut self, climax: u64, attackers: Team, goal: Option<Goal>) {
        let start = climax.saturating_sub(HIGHLIGHT_LEAD_STEPS);
        let clip = self.clip([start, start + HIGHLIGHT_STEPS], climax, attackers, goal);
        self.highlights.extend(clip);
        self.highlights.drain(..self.highlights.len().saturating_sub(MOST_HIGHLIGHTS));
    }

    /// `None` for someone who has only just joined.
    fn clip(
        &self,
        steps: [u64; 2],
        climax: u64,
        attackers: Team,
        goal: Option<Goal>,
    ) -> Option<Clip> {
        let mut log = self.log.clone();
        match &mut log {
            Log::Inputs(log) => log.forget_before(steps[0]),
            Log::Tableaux(log) => log.forget_before(steps[0]),
        }
        let is_empty = matches!(&log, Log::Tableaux(log) if log.is_empty());
        let touches = self.touches.iter().copied().collect();
        (!is_empty).then_some(Clip { log, steps, climax, attackers, goal, touches })
    }
}
