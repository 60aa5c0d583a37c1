//! Goal replays and highlights. The match is played again, from a snapshot and the
//! controls that followed it. Only an online match, which corrections keep changing, is kept frame by frame.

mod director;
mod film;
mod tape;

use soccar_content::View;
use soccar_sim::facts::{HIGHLIGHT_S, HIGHLIGHTS, TICKS_PER_S};
use soccar_sim::{Goal, Phase, Play};

use crate::effects::Effects;
use crate::faults::{Fault, Seeded};
use crate::scene::Stage;
use director::Director;
pub(crate) use director::{looking, podium_view};
use film::Film;
use tape::Tape;

soccar_facts::ledger! {
    area "goal-replay";
    /// The ticks before a goal that are shown slowly, and how many times more slowly.
    SLOW_MOTION: [u32; 2] = [42, 4], StandIn, "the game has fields for them, but their values are not recovered";
}

#[derive(Clone)]
enum Footage {
    Taped(Tape),
    Filmed(Film),
}

impl Footage {
    fn seek(&self, steps: u64) -> Play {
        match self {
            Self::Taped(tape) => tape.seek(steps),
            Self::Filmed(film) => film.seek(steps),
        }
    }

    fn step(&self, play: &mut Play) -> bool {
        match self {
            Self::Taped(tape) => tape.step(play),
            Self::Filmed(film) => film.step(play),
        }
    }
}

/// A goal, and the play around it.
#[derive(Clone)]
struct Clip {
    footage: Footage,
    goal: Goal,
    /// [`Play::steps`] when it was scored.
    scored_at: u64,
}

/// A clip that is being shown.
#[derive(Clone)]
pub(crate) struct Rerun {
    clip: Clip,
    pub play: Play,
    pub stage: Stage,
    pub effects: Effects,
    director: Director,
    /// In slow motion: how many parts of the last step have been shown.
    parts_shown: Option<u32>,
    /// Whether the last tick played a step.
    pub has_stepped: bool,
}

impl Rerun {
    fn new(clip: &Clip, length_ticks: u32, stage: &Stage, effects: &Effects) -> Self {
        let [slow_steps, slowness] = SLOW_MOTION;
        let lead_steps =
            (length_ticks - length_ticks / 6).saturating_sub(slow_steps * (slowness - 1));
        let (play, mut stage) =
            (clip.footage.seek(clip.scored_at.saturating_sub(lead_steps.into())), stage.clone());
        stage.snap(play.world());
        let director =
            Director::new(clip.goal, clip.footage.seek(clip.scored_at).world().ball(), &play);
        Self {
            clip: clip.clone(),
            director,
            play,
            stage,
            effects: effects.emptied(),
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
        let steps_to_goal = self.clip.scored_at.saturating_sub(self.play.steps());
        self.parts_shown = (1..=slow_steps.into()).contains(&steps_to_goal).then_some(1);
        self.has_stepped = self.clip.footage.step(&mut self.play);
        if self.has_stepped {
            self.stage.advance(self.play.world());
            self.effects.advance(&self.play);
            self.director.advance(&self.play, steps_to_goal);
        }
    }

    /// Its own blend, for the game's.
    pub fn blend(&self, blend: f32) -> f32 {
        match self.parts_shown {
            Some(parts) => (parts as f32 - 1.0 + blend) / SLOW_MOTION[1] as f32,
            None if self.has_stepped => blend,
            None => 1.0,
        }
    }

    pub fn view(&self, own_blend: f32) -> View {
        self.director.view(own_blend)
    }

    pub fn goal(&self) -> Goal {
        self.clip.goal
    }
}

#[derive(Clone)]
pub(crate) struct Replays {
    tape: Tape,
    film: Option<Film>,
    scored_at: Option<u64>,
    /// The last goal, after the fastest of the others.
    clips: Vec<Clip>,
    /// With the index of its clip.
    rerun: Option<(usize, Box<Rerun>)>,
    seeded: Seeded,
}

impl Replays {
    pub fn new(seeded: Seeded) -> Self {
        Self {
            tape: Tape::default(),
            film: None,
            scored_at: None,
            clips: Vec::new(),
            rerun: None,
            seeded,
        }
    }

    pub fn rerun(&self) -> Option<&Rerun> {
        self.rerun.as_ref().map(|(_, rerun)| &**rerun)
    }

    /// Something other than the controls has changed the world.
    pub fn splice(&mut self) {
        if !self.seeded.is(Fault::ReplayDrifts) {
            self.tape.splice();
        }
    }

    /// Call it before each tick of `play`, once the controls are set.
    pub fn record(&mut self, play: &Play) {
        if play.rules().is_some()
            && matches!(
                play.phase(),
                Phase::Countdown { .. } | Phase::Active | Phase::AfterGoal { .. }
            )
        {
            self.tape.record(play);
        }
    }

    /// Online, in place of [`Replays::record`]: a step that the host has confirmed.
    pub fn film(&mut self, frame: soccar_sim::Tableau, play: &Play) {
        if frame.events.iter().any(|event| matches!(event, soccar_sim::Event::Goal { .. })) {
            self.scored_at = Some(frame.step);
        }
        self.film.get_or_insert_with(|| Film::new(play)).add(frame);
    }

    /// Call it after each tick of `play`.
    pub fn advance(&mut self, play: &Play, stage: &Stage, effects: &Effects) {
        if matches!(play.phase(), Phase::AfterGoal { .. }) {
            if !play.is_following() {
                self.scored_at.get_or_insert(play.steps());
            }
        } else if let Some((scored_at, goal)) =
            self.scored_at.take().zip(play.goals().last().copied())
        {
            let footage = self.film.take().map_or_else(
                || Footage::Taped(self.tape.clone()),
                |film| Footage::Filmed(film.of(goal)),
            );
            self.keep(Clip { footage, goal, scored_at });
        }
        if play.events().contains(&soccar_sim::Event::Kickoff) {
            (self.tape, self.film) = Default::default();
        }
        let (later, length_ticks) = match play.phase() {
            Phase::Replay { ticks_left } => (0, ticks_left),
            Phase::Highlights { ticks_left } => {
                ((ticks_left - 1) / (HIGHLIGHT_S * TICKS_PER_S), HIGHLIGHT_S * TICKS_PER_S)
            }
            _ => return self.rerun = None,
        };
        // Someone who joined after a goal has not seen it.
        if matches!(play.phase(), Phase::Replay { .. })
            && self.clips.last().map(|clip| &clip.goal) != play.goals().last()
        {
            return self.rerun = None;
        }
        let wanted = self.clips.len().saturating_sub(1 + later as usize);
        match &mut self.rerun {
            Some((shown, rerun)) if *shown == wanted => rerun.advance(),
            other => {
                *other = self
                    .clips
                    .get(wanted)
                    .map(|clip| (wanted, Rerun::new(clip, length_ticks, stage, effects).into()))
            }
        }
    }

    fn keep(&mut self, clip: Clip) {
        let speed = |index: &usize| self.clips[*index].goal.speed_uu_s;
        if let Some(slowest) = (0..self.clips.len())
            .min_by(|a, b| speed(a).total_cmp(&speed(b)))
            .filter(|_| self.clips.len() >= HIGHLIGHTS)
        {
            self.clips.remove(slowest);
        }
        self.clips.push(clip);
    }
}
