//! A match, Free Play or a training pack that is simulated here.

pub mod tools;
pub mod training;

use std::sync::OnceLock;

use soccar_bots::Bots;
use soccar_content::View;
use soccar_controls::{Action, PLAYER};
use soccar_faults::Fault;
use soccar_setup::{MatchConfig, Player, Preferences, TrainingPack};
use soccar_sim::{Controls, Flaw, Play, Tableau, Vote, World};
use soccar_view::{Presentation, Roster, ShotState, Soundtrack};

use crate::environment::{Environment, TickInput};
use crate::live::LiveView;
use crate::live::chat::{ChatOutcome, TOO_MANY_MESSAGES};
use crate::live::goal_replays::GoalReplays;
use tools::Tools;
use training::TrainingRun;

/// The seeded faults that are in the simulation.
const FLAWS: [(Fault, Flaw); 5] = [
    (Fault::BlastInstant, Flaw::BlastInstant),
    (Fault::SlowMotionShallow, Flaw::SlowMotionShallow),
    (Fault::KickoffsRedrawn, Flaw::KickoffsRedrawn),
    (Fault::ReplayFixedLength, Flaw::ReplayFixedLength),
    (Fault::EveryTouchScores, Flaw::EveryTouchScores),
];

#[derive(Clone)]
pub struct LocalMatch {
    play: Play,
    /// It is updated on every tick while the match is presented, and otherwise made when it is asked for.
    tableau: OnceLock<Tableau>,
    bots: Bots,
    /// What the outside bots last asked of each car.
    outside_controls: Vec<Controls>,
    tools: Tools,
    pub training: Option<TrainingRun>,
    /// A moment that was taken over from a replay stands still until the player drives.
    awaits_player: bool,
    pub live: LiveView,
}

impl LocalMatch {
    pub fn new(env: Environment, arena: &str, ball_cam: bool, tick: u64) -> Self {
        let Environment { assets, config, .. } = env;
        let play = if env.fault.is(Fault::MomentIgnored) {
            MatchConfig { moment: None, ..config.clone() }.play(assets.collision())
        } else {
            config.play(assets.collision())
        };
        let flaw = FLAWS.into_iter().find(|(fault, _)| env.fault.is(*fault)).map(|(_, flaw)| flaw);
        let mut play = play.counted_from(tick).with_flaw(flaw);
        set_handling(&mut play, env);
        let pack = config.training.as_deref().and_then(TrainingPack::named);
        let training = pack.map(|pack| TrainingRun::new(pack, &mut play));
        let tableau = play.tableau();
        let bots = config.cars.iter().map(|car| car.bot);
        let waits = config.moment.as_ref().is_some_and(|moment| moment.waits);
        let awaits_player = waits && !config.cars[PLAYER].is_bot();
        let live = LiveView::new(env, arena, ball_cam, &tableau, GoalReplays::local(env.fault));
        Self {
            live: LiveView { is_still: awaits_player, ..live },
            tableau: tableau.into(),
            bots: Bots::new(&play, bots, assets.nexto(), config.seed),
            outside_controls: vec![Controls::default(); config.cars.len()],
            tools: Tools::new(env),
            training,
            awaits_player,
            play,
        }
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn tableau(&self) -> &Tableau {
        self.tableau.get_or_init(|| self.play.tableau())
    }

    /// The speed that Free Play's tools have set, as a multiple of real time.
    pub fn tool_speed(&self) -> f32 {
        self.tools.speed()
    }

    fn is_presented(&self) -> bool {
        self.live.presenter.presentation > Presentation::Nothing
    }

    /// Call it whenever `play` has changed.
    fn update_tableau(&mut self) {
        let is_presented = self.is_presented();
        match self.tableau.get_mut() {
            Some(tableau) if is_presented => tableau.update(&self.play),
            Some(_) => self.tableau = OnceLock::new(),
            None => {}
        }
    }

    fn view_and_tableau(&mut self) -> (&mut LiveView, &Tableau) {
        (&mut self.live, self.tableau.get_or_init(|| self.play.tableau()))
    }

    pub fn set_outside_controls(&mut self, car: usize, controls: Controls) {
        self.outside_controls[car] = controls;
    }

    /// Lets `teleport` move the ball or a car. The view cuts to where they then are.
    pub fn teleport(&mut self, teleport: impl FnOnce(&mut World)) {
        teleport(self.play.world_mut());
        self.update_tableau();
        let (live, tableau) = self.view_and_tableau();
        live.cut(tableau);
    }

    pub fn set_boost(&mut self, car: usize, boost: f32) {
        self.play.world_mut().set_boost(car, boost);
        self.update_tableau();
        let (live, tableau) = self.view_and_tableau();
        live.presenter.snap_boost(tableau);
        live.goal_replays.splice();
    }

    pub(crate) fn vote(&mut self, vote: Vote) {
        self.play.vote(PLAYER, vote);
    }

    pub(crate) fn press_chat_key(&mut self, action: Action, preferences: &Preferences) {
        if self.play.rules().is_none() {
            return;
        }
        let (live, tableau) = self.view_and_tableau();
        match live.chat.press(action, tableau, preferences) {
            ChatOutcome::Nothing => {}
            ChatOutcome::Said { text, to_team } => {
                live.chat.add_from_car(PLAYER, text, to_team, tableau, &live.roster)
            }
            ChatOutcome::TooManyMessages => live.presenter.notify(TOO_MANY_MESSAGES),
        }
    }

    pub(crate) fn apply_settings(&mut self, env: Environment, earlier: &Player) {
        if env.player.settings.controls != earlier.settings.controls {
            set_handling(&mut self.play, env);
            self.live.goal_replays.splice();
        }
        let [was, now] = [&earlier.settings.preferences, env.preferences()];
        if (was.training_boost, was.training_speed) != (now.training_boost, now.training_speed) {
            self.tools = Tools::new(env);
        }
        let (live, tableau) = self.view_and_tableau();
        live.roster = Roster::of(env.config).into();
        live.apply_settings(env, earlier, tableau);
    }

    pub(crate) fn hold(&mut self) {
        self.play.hold();
        self.update_tableau();
    }

    pub fn tick(&mut self, env: Environment, input: TickInput) {
        self.awaits_player = self.awaits_player && input.intent.controls() == Controls::default();
        if self.awaits_player && !input.is_in_menu {
            self.live.presenter.remind("DRIVE TO PLAY ON");
        }
        self.live.is_still =
            self.awaits_player || (input.is_paused && !env.fault.is(Fault::PauseLeaks));
        if self.live.is_still {
            self.play.hold();
        } else {
            self.step(env, &input);
        }
        self.live.intent = input.intent;
        self.update_tableau();
        if self.is_presented() {
            let Self { play, live, tableau, .. } = self;
            let tableau = tableau.get_or_init(|| play.tableau());
            if !live.is_still {
                live.follow(tableau, &env.player.settings, Some(&|| play.forecast_respawn(PLAYER)));
            }
            live.end_tick(tableau, input.is_paused);
        }
    }

    pub(crate) fn listen(&mut self, view: View, soundtrack: &mut Soundtrack) {
        let (live, tableau) = self.view_and_tableau();
        live.listen(tableau, view, soundtrack);
    }

    fn step(&mut self, env: Environment, input: &TickInput) {
        self.set_controls(env, input);
        if self.is_presented() {
            self.live.goal_replays.clips.record_inputs(&self.play);
        }
        if self.training.as_ref().is_some_and(|training| training.state == ShotState::Ready) {
            self.play.hold();
        } else {
            self.play.step();
        }
        if !input.is_busy {
            for action in &input.state.pressed {
                self.use_tool(*action);
            }
        }
        if let Some(training) = &mut self.training {
            training.advance(&mut self.play, env.preferences(), env.config.cars[PLAYER].is_bot());
        }
        self.tools.advance(&mut self.play);
        self.live.chat.close_group_if_due(self.play.tick());
    }

    fn set_controls(&mut self, env: Environment, input: &TickInput) {
        let intent = env.fault.pick(Fault::InputLate, &self.live.intent, &input.intent);
        for (car, entrant) in env.config.cars.iter().enumerate() {
            let controls = if entrant.is_outside() {
                self.outside_controls[car]
            } else if car == PLAYER {
                let is_on_ground = self.play.world().is_on_ground(PLAYER);
                self.live.aids.controls(intent, &env.player.settings.controls, is_on_ground)
            } else {
                input.state.scripted(car)
            };
            if car != PLAYER && controls.jump && !entrant.is_bot() {
                self.play.vote(car, Vote::Skip);
            }
            self.play.world_mut().set_controls(car, controls);
        }
        self.bots.drive(&mut self.play);
    }

    /// A match has no tools, and a training pack has only the reset and the game's speed.
    fn use_tool(&mut self, action: Action) {
        let is_allowed = match &mut self.training {
            Some(training) if action == Action::Reset => return training.set_up(&mut self.play),
            Some(_) => matches!(action, Action::Slower | Action::Faster),
            None => self.play.rules().is_none(),
        };
        if is_allowed && let Some(notice) = self.tools.act(action, &mut self.play) {
            self.live.presenter.notify(&notice);
        }
    }
}

fn set_handling(play: &mut Play, env: Environment) {
    if !env.config.cars[PLAYER].is_bot() {
        play.world_mut().set_handling(PLAYER, env.player.settings.controls.handling());
    }
}
