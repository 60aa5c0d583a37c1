//! Shows a goal's replay, and at a match's end its highlights.

use soccar_content::View;
use soccar_faults::{Fault, SeededFault};
use soccar_sim::facts::{HIGHLIGHTS_AFTER_S, TICKS_PER_S};
use soccar_sim::{Phase, Play, StepPart, TICK_S, Tableau};
use soccar_view::{GoalDirector, Presenter, ReplayedGoal};

use super::clips::{Clip, Clips, Log};
use super::input_log::InputLog;
use super::tableau_log::TableauLog;

/// A clip that is on screen.
#[derive(Clone)]
pub struct GoalReplay {
    clip: Clip,
    /// Its place among the highlights, if it is one.
    highlight: Option<usize>,
    /// The match, if the clip is simulated again.
    play: Option<Play>,
    pub tableau: Tableau,
    pub presenter: Presenter,
    director: GoalDirector,
    /// Of the last step. `None` once the clip has ended.
    part: Option<StepPart>,
    pub age_s: f32,
}

impl GoalReplay {
    fn new(clip: &Clip, highlight: Option<usize>, live: &Presenter) -> Self {
        let (play, tableau) = match &clip.log {
            Log::Inputs(log) => {
                let play = log.seek(clip.steps[0]);
                let tableau = play.tableau();
                (Some(play), tableau)
            }
            Log::Tableaux(log) => (None, log.seek(clip.steps[0]).clone()),
        };
        Self {
            presenter: live.fork(&tableau),
            director: GoalDirector::new(clip.attackers, &tableau, next_toucher(clip, &tableau)),
            clip: clip.clone(),
            highlight,
            play,
            tableau,
            part: Some(StepPart::WHOLE),
            age_s: 0.0,
        }
    }

    fn advance(&mut self) {
        self.age_s += TICK_S;
        let Some(part) = &mut self.part else { return };
        if part.index + 1 < part.of {
            part.index += 1;
            return;
        }
        let to_goal = self.clip.climax.saturating_sub(self.tableau.step);
        let of = match (self.clip.goal, self.highlight) {
            (Some(goal), None) => goal.replay.ticks_for(to_goal),
            _ => 1,
        };
        self.part = self.step().then_some(StepPart { index: 0, of });
        if self.part.is_some() {
            self.presenter.advance(&self.tableau);
            self.director.advance(&self.tableau, next_toucher(&self.clip, &self.tableau), of);
        }
    }

    /// False at the clip's end.
    fn step(&mut self) -> bool {
        match (&self.clip.log, &mut self.play) {
            _ if self.tableau.step >= self.clip.steps[1] => return false,
            (Log::Inputs(log), Some(play)) => {
                if !log.step(play) {
                    return false;
                }
                self.tableau.update(play);
            }
            (Log::Tableaux(log), _) => {
                let Some(next) = log.after(self.tableau.step) else { return false };
                // The log was made before the host said who had scored.
                let goals = self.clip.goal.map_or(next.goals.clone(), |goal| vec![goal]);
                self.tableau = Tableau { goals, ..next.clone() };
            }
            (Log::Inputs(_), None) => return false,
        }
        true
    }

    /// Whether the last tick played a step.
    pub fn has_stepped(&self) -> bool {
        self.part.is_some_and(StepPart::is_first) && self.age_s > 0.0
    }

    /// How far to draw between its last two steps, for a frame that is `blend` of the way through a tick.
    pub fn step_blend(&self, blend: f32) -> f32 {
        self.part.map_or(1.0, |part| part.step_blend(blend))
    }

    pub fn view(&self, step_blend: f32) -> View {
        self.director.view(step_blend)
    }

    pub fn for_hud(&self) -> ReplayedGoal<'_> {
        let goal = self.clip.goal.filter(|_| self.highlight.is_none());
        ReplayedGoal { goal, tableau: &self.tableau, presenter: &self.presenter, age_s: self.age_s }
    }
}

fn next_toucher(clip: &Clip, tableau: &Tableau) -> Option<usize> {
    let next = clip.touches.iter().find(|(step, _)| *step >= tableau.step);
    next.filter(|(step, _)| *step <= clip.climax).map(|(_, car)| *car)
}

#[derive(Clone)]
pub struct GoalReplays {
    pub(crate) clips: Clips,
    showing: Option<Box<GoalReplay>>,
    fault: SeededFault,
}

impl GoalReplays {
    pub fn local(fault: SeededFault) -> Self {
        Self { clips: Clips::new(Log::Inputs(InputLog::default())), showing: None, fault }
    }

    pub fn online(fault: SeededFault) -> Self {
        Self { clips: Clips::new(Log::Tableaux(TableauLog::default())), showing: None, fault }
    }

    pub fn showing(&self) -> Option<&GoalReplay> {
        self.showing.as_deref()
    }

    /// Something other than the controls has changed the world.
    pub fn splice(&mut self) {
        if let Log::Inputs(log) = &mut self.clips.log
            && !self.fault.is(Fault::ReplayDrifts)
        {
            log.splice();
        }
    }

    /// Call it after each tick of the match. `live` is the match's presenter.
    pub fn advance(&mut self, tableau: &Tableau, live: &Presenter) {
        self.clips.advance(tableau);
        let Clips { last_goal, highlights, .. } = &self.clips;
        let start = |clip, highlight| Box::new(GoalReplay::new(clip, highlight, live));
        match (tableau.phase, &mut self.showing) {
            (Phase::Replay { .. }, Some(replay)) => replay.advance(),
            (Phase::Replay { .. }, None) => {
                // Someone who joined after a goal has no clip of it.
                let clip =
                    last_goal.as_ref().filter(|clip| clip.goal.as_ref() == tableau.goals.last());
                self.showing = clip.map(|clip| start(clip, None));
            }
            (Phase::Results { ticks }, showing) if ticks >= HIGHLIGHTS_AFTER_S * TICKS_PER_S => {
                if let Some(replay) = showing {
                    replay.advance();
                }
                let next = match showing.as_deref() {
                    Some(replay) if replay.part.is_some() => return,
                    Some(replay) => replay.highlight.map_or(0, |shown| shown + 1),
                    None => 0,
                };
                let loops = !self.fault.is(Fault::HighlightsOnce);
                let next = if loops { next % highlights.len().max(1) } else { next };
                if let Some(clip) = highlights.get(next) {
                    *showing = Some(start(clip, Some(next)));
                }
            }
            _ => self.showing = None,
        }
    }
}
