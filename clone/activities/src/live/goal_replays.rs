//! Goal replays and highlights. A match that is played here is simulated again from its log of inputs. An online
//! match, which corrections keep changing, is kept tableau by tableau.

use soccar_content::View;
use soccar_faults::{Fault, SeededFault};
use soccar_sim::facts::{HIGHLIGHT_S, HIGHLIGHTS, TICKS_PER_S};
use soccar_sim::{Event, Goal, Phase, Play, Tableau};
use soccar_view::{GoalDirector, Presenter, ReplayedGoal};

use super::input_log::InputLog;
use super::tableau_log::TableauLog;

soccar_facts::ledger! {
    area "goal-replay";
    /// The ticks before a goal that are shown slowly, and how many times more slowly.
    SLOW_MOTION: [u32; 2] = [42, 4], StandIn, "the game has fields for them, but their values are not recovered";
}

#[derive(Clone)]
enum Log {
    Inputs(InputLog),
    Tableaux(TableauLog),
}

/// A goal, and the play around it.
#[derive(Clone)]
struct Clip {
    log: Log,
    goal: Goal,
    /// The step in which it was scored.
    scored_at: u64,
}

/// A clip's log, and where in it a replay has got to.
#[derive(Clone)]
enum Cursor {
    Inputs(InputLog, Box<Play>),
    Tableaux(TableauLog),
}

impl Clip {
    fn seek(&self, step: u64) -> (Cursor, Tableau) {
        match &self.log {
            Log::Inputs(log) => {
                let play = log.seek(step);
                let tableau = play.tableau();
                (Cursor::Inputs(log.clone(), play.into()), tableau)
            }
            Log::Tableaux(log) => (Cursor::Tableaux(log.clone()), log.seek(step).clone()),
        }
    }
}

/// A clip that is on screen.
#[derive(Clone)]
pub struct GoalReplay {
    goal: Goal,
    scored_at: u64,
    cursor: Cursor,
    pub tableau: Tableau,
    pub presenter: Presenter,
    director: GoalDirector,
    /// In slow motion: how many parts of the last step have been shown.
    parts_shown: Option<u32>,
    /// Whether the last tick played a step.
    pub has_stepped: bool,
}

impl GoalReplay {
    fn new(clip: &Clip, length_ticks: u32, live: &Presenter) -> Self {
        let [slow_steps, slowness] = SLOW_MOTION;
        let lead_steps =
            (length_ticks - length_ticks / 6).saturating_sub(slow_steps * (slowness - 1));
        let (cursor, tableau) = clip.seek(clip.scored_at.saturating_sub(lead_steps.into()));
        let (_, at_goal) = clip.seek(clip.scored_at);
        Self {
            goal: clip.goal,
            scored_at: clip.scored_at,
            cursor,
            presenter: live.fork(&tableau),
            director: GoalDirector::new(clip.goal, at_goal.ball, &tableau),
            tableau,
            parts_shown: None,
            has_stepped: false,
        }
    }

    fn advance(&mut self) {
        let [slow_steps, slowness] = SLOW_MOTION;
        self.has_stepped = false;
        if let Some(parts) = self.parts_shown.as_mut().filter(|parts| **parts < slowness) {
            *parts += 1;
            return;
        }
        let steps_to_goal = self.scored_at.saturating_sub(self.tableau.step);
        self.parts_shown = (1..=slow_steps.into()).contains(&steps_to_goal).then_some(1);
        self.has_stepped = self.step();
        if self.has_stepped {
            self.presenter.advance(&self.tableau);
            self.director.advance(&self.tableau, steps_to_goal);
        }
    }

    /// False at the clip's end.
    fn step(&mut self) -> bool {
        match &mut self.cursor {
            Cursor::Inputs(log, play) => {
                if !log.step(play) {
                    return false;
                }
                self.tableau.update(play);
            }
            Cursor::Tableaux(log) => {
                let Some(next) = log.after(self.tableau.step) else { return false };
                // The log was made before the host said who had scored.
                self.tableau = Tableau { goals: vec![self.goal], ..next.clone() };
            }
        }
        true
    }

    /// How far to draw between its last two steps, for a frame that is `blend` of the way through a tick.
    pub fn step_blend(&self, blend: f32) -> f32 {
        match self.parts_shown {
            Some(parts) => (parts as f32 - 1.0 + blend) / SLOW_MOTION[1] as f32,
            None if self.has_stepped => blend,
            None => 1.0,
        }
    }

    pub fn view(&self, step_blend: f32) -> View {
        self.director.view(step_blend)
    }

    pub fn for_hud(&self) -> ReplayedGoal<'_> {
        ReplayedGoal { goal: self.goal, tableau: &self.tableau, presenter: &self.presenter }
    }
}

#[derive(Clone)]
pub struct GoalReplays {
    /// The play since the kickoff.
    log: Log,
    scored_at: Option<u64>,
    /// The fastest of the earlier goals, and then the last one.
    clips: Vec<Clip>,
    /// With the index of its clip.
    showing: Option<(usize, Box<GoalReplay>)>,
    fault: SeededFault,
}

impl GoalReplays {
    pub fn local(fault: SeededFault) -> Self {
        let log = Log::Inputs(InputLog::default());
        Self { log, scored_at: None, clips: Vec::new(), showing: None, fault }
    }

    pub fn online(fault: SeededFault) -> Self {
        Self { log: Log::Tableaux(TableauLog::default()), ..Self::local(fault) }
    }

    pub fn showing(&self) -> Option<&GoalReplay> {
        self.showing.as_ref().map(|(_, replay)| &**replay)
    }

    /// Something other than the controls has changed the world.
    pub fn splice(&mut self) {
        if let Log::Inputs(log) = &mut self.log
            && !self.fault.is(Fault::ReplayDrifts)
        {
            log.splice();
        }
    }

    /// For a match that is played here. Call it before each step, once the controls are set.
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
        if let Log::Tableaux(log) = &mut self.log {
            if tableau.events.iter().any(|event| matches!(event, Event::Goal { .. })) {
                self.scored_at = Some(tableau.step);
            }
            log.add(tableau);
        }
    }

    /// Call it after each tick of the match. `live` is the match's presenter.
    pub fn advance(&mut self, tableau: &Tableau, live: &Presenter) {
        self.note_goal(tableau);
        let (clips_to_come, length_ticks) = match tableau.phase {
            // Someone who joined after a goal has no clip of it.
            Phase::Replay { ticks_left }
                if self.clips.last().map(|clip| &clip.goal) == tableau.goals.last() =>
            {
                (0, ticks_left)
            }
            Phase::Highlights { ticks_left } => {
                ((ticks_left - 1) / (HIGHLIGHT_S * TICKS_PER_S), HIGHLIGHT_S * TICKS_PER_S)
            }
            _ => {
                self.showing = None;
                return;
            }
        };
        let wanted = self.clips.len().saturating_sub(1 + clips_to_come as usize);
        match &mut self.showing {
            Some((shown, replay)) if *shown == wanted => replay.advance(),
            showing => {
                let start = |clip| (wanted, GoalReplay::new(clip, length_ticks, live).into());
                *showing = self.clips.get(wanted).map(start);
            }
        }
    }

    /// Makes a clip once the celebration of a goal is over, and starts a new log at each kickoff.
    fn note_goal(&mut self, tableau: &Tableau) {
        if matches!(tableau.phase, Phase::AfterGoal { .. }) {
            if matches!(self.log, Log::Inputs(_)) {
                self.scored_at.get_or_insert(tableau.step);
            }
        } else if let Some(scored_at) = self.scored_at.take()
            && let Some(goal) = tableau.goals.last().copied()
        {
            self.keep(Clip { log: self.log.clone(), goal, scored_at });
        }
        if tableau.events.contains(&Event::Kickoff) {
            match &mut self.log {
                Log::Inputs(log) => *log = InputLog::default(),
                Log::Tableaux(log) => *log = TableauLog::default(),
            }
        }
    }

    fn keep(&mut self, clip: Clip) {
        let speed = |index: &usize| self.clips[*index].goal.speed_uu_s;
        if self.clips.len() >= HIGHLIGHTS
            && let Some(slowest) =
                (0..self.clips.len()).min_by(|a, b| speed(a).total_cmp(&speed(b)))
        {
            self.clips.remove(slowest);
        }
        self.clips.push(clip);
    }
}
