//! How a match is shown while it is played, here or on a host: its presenter, its goal replays and its chat.

pub mod chat;
mod clips;
pub mod goal_replays;
mod input_log;
mod tableau_log;

use std::sync::Arc;

use glam::Vec2;
use soccar_content::{Scene, View};
use soccar_controls::{Action, DrivingAids, Intent, PLAYER};
use soccar_faults::Fault;
use soccar_setup::{Player, Settings};
use soccar_sim::facts::{PODIUM_S, ticks_in};
use soccar_sim::{Body, Event, Phase, TICK_S, Tableau};
use soccar_ui::Node;
use soccar_view::{
    Camera, Ear, HudCover, HudInputs, Presenter, Roster, Soundtrack, Steering, darkness, fade,
    podium_view, widened,
};

use crate::environment::Environment;
use chat::Chat;
use goal_replays::{GoalReplay, GoalReplays};

/// How a match is shown while it is played. The match itself never depends on the pictures and sounds.
#[derive(Clone)]
pub struct LiveView {
    pub roster: Arc<Roster>,
    pub presenter: Presenter,
    pub chat: Chat,
    pub(crate) goal_replays: GoalReplays,
    /// The id of the level.
    pub(crate) arena: String,
    /// What the player asked of their car and their camera in the last tick.
    pub(crate) intent: Intent,
    pub(crate) aids: DrivingAids,
    /// The world did not move in the last tick, because the match is paused or is waiting.
    pub(crate) is_still: bool,
}

impl LiveView {
    pub(crate) fn new(
        env: Environment,
        arena: &str,
        ball_cam: bool,
        tableau: &Tableau,
        goal_replays: GoalReplays,
    ) -> Self {
        let roster = Roster::of(env.config);
        let presenter =
            Presenter::new(env.assets, arena, &roster, env.preferences(), tableau, env.fault);
        let mut live = Self {
            roster: roster.into(),
            presenter,
            chat: Chat::default(),
            goal_replays,
            arena: arena.into(),
            intent: Intent::default(),
            aids: DrivingAids::default(),
            is_still: false,
        };
        live.reset_camera(env, ball_cam, tableau);
        live
    }

    pub(crate) fn reset_camera(&mut self, env: Environment, ball_cam: bool, tableau: &Tableau) {
        let camera = Camera::new(PLAYER, env.player.settings.camera, ball_cam, tableau, env.fault);
        self.presenter.camera = Some(camera);
    }

    pub(crate) fn apply_settings(&mut self, env: Environment, earlier: &Player, tableau: &Tableau) {
        let settings = env.player.settings.camera;
        if settings != earlier.settings.camera
            && !env.fault.is(Fault::CameraDeaf)
            && let Some(camera) = &mut self.presenter.camera
        {
            camera.configure(settings, tableau);
        }
        if env.needs_new_levels(earlier) {
            self.presenter.set_arena(env.assets, &self.arena, env.preferences());
        }
        self.presenter.repaint(&self.roster, env.preferences());
    }

    /// Something was teleported.
    pub(crate) fn cut(&mut self, tableau: &Tableau) {
        self.presenter.cut(tableau);
        self.goal_replays.splice();
    }

    /// Follows the match to the tick that it has just played. During a goal replay, that moves on instead.
    pub(crate) fn follow(
        &mut self,
        tableau: &Tableau,
        settings: &Settings,
        forecast_respawn: Option<&dyn Fn() -> Body>,
    ) {
        self.chat.add_bots_remarks(tableau, &self.roster);
        self.goal_replays.advance(tableau, &self.presenter);
        if self.goal_replays.showing().is_some() {
            return;
        }
        if let Some(camera) = &mut self.presenter.camera {
            if tableau.winner.is_some() {
                camera.hold();
            } else {
                camera.advance(
                    tableau,
                    Steering { intent: &self.intent, settings, forecast_respawn },
                );
            }
        }
        if tableau.part.is_first() {
            self.presenter.advance(tableau);
        }
    }

    /// Call it on every tick, whether or not the world has moved.
    pub(crate) fn end_tick(&mut self, tableau: &Tableau, is_paused: bool) {
        self.presenter.advance_hud(tableau, is_paused);
        if tableau.events.iter().any(|event| matches!(event, Event::Kickoff | Event::Podium)) {
            self.cut(tableau);
        }
    }

    /// Puts what is heard in the last tick into `soundtrack`.
    pub(crate) fn listen(&mut self, tableau: &Tableau, view: View, soundtrack: &mut Soundtrack) {
        let heard = match self.goal_replays.showing() {
            _ if self.is_still => return soundtrack.stop_loops(),
            Some(replay) if replay.has_stepped() => &replay.tableau,
            None if tableau.part.is_first() => tableau,
            // In slow motion, the loops run on between two steps.
            _ => return,
        };
        let is_repeat = self.goal_replays.showing().is_some();
        self.presenter.listen(
            heard,
            Ear { view, car: Some(PLAYER), is_repeat },
            &mut soundtrack.cues,
        );
    }

    /// The tableau of the goal replay, while one is on screen.
    pub fn goal_replay(&self) -> Option<&Tableau> {
        self.goal_replays.showing().map(|replay| &replay.tableau)
    }

    /// How far to draw between the last two steps on screen, for a frame that is `blend` of the way through a tick.
    pub fn step_blend(&self, tableau: &Tableau, blend: f32, is_paused: bool) -> f32 {
        let blend = if self.is_still || is_paused { 1.0 } else { blend };
        self.goal_replays
            .showing()
            .map_or(tableau.part.step_blend(blend), |replay| replay.step_blend(blend))
    }

    /// This and the next two take a blend from [`Self::step_blend`].
    pub fn view(&self, tableau: &Tableau, blend: f32, aspect: f32) -> View {
        if let Some(replay) = self.goal_replays.showing() {
            replay.view(blend)
        } else if let Some(ticks) = podium_ticks(tableau.phase)
            && let Some(winner) = tableau.winner
        {
            let since_s = (ticks as f32 + blend) * TICK_S;
            widened(podium_view(since_s, winner, tableau.ranked(winner).len()), aspect)
        } else {
            self.presenter.camera.as_ref().map(|camera| camera.view(blend)).unwrap_or_default()
        }
    }

    pub fn scene(&self, tableau: &Tableau, view: View, blend: f32, wants_arrow: bool) -> Scene {
        if let Some(replay) = self.goal_replays.showing() {
            return replay.presenter.scene(&replay.tableau, view, blend, false);
        }
        let follows_car = self.presenter.camera.as_ref().is_some_and(Camera::follows_car);
        let is_in_play = tableau.has_ball && tableau.winner.is_none();
        self.presenter.scene(tableau, view, blend, wants_arrow && follows_car && is_in_play)
    }

    /// What darkens the scene, under the menus and the HUD.
    pub fn fade(&self, tableau: &Tableau, frame: Vec2) -> Option<Node> {
        fade(darkness(tableau.phase, self.goal_replays.showing().map(|replay| replay.age_s)), frame)
    }

    /// It adds the chat to `inputs`, and whether the player is holding the scoreboard open.
    pub fn hud(&self, inputs: HudInputs, cover: HudCover, blend: f32, frame: Vec2) -> Vec<Node> {
        let inputs = HudInputs {
            chat: Some(self.chat.view(inputs.tableau, &inputs.player.settings.preferences)),
            wants_scoreboard: self.intent.pressed(Action::Scoreboard),
            ..inputs
        };
        let replayed = self.goal_replays.showing().map(GoalReplay::for_hud);
        self.presenter.hud(inputs, replayed, cover, blend, frame)
    }

    /// How hard a gamepad's motors should run, from 0 to 1.
    pub fn rumble(&self, tableau: &Tableau) -> f32 {
        let is_driving = self.goal_replays.showing().is_none()
            && !self.roster.is_spectating()
            && tableau.winner.is_none();
        self.presenter.camera.as_ref().filter(|_| is_driving).map_or(0.0, Camera::vibration)
    }
}

/// Since the winners took the podium, if they have.
fn podium_ticks(phase: Phase) -> Option<u32> {
    match phase {
        Phase::Podium { ticks } => Some(ticks),
        Phase::Results { ticks } => Some(ticks.saturating_add(ticks_in(PODIUM_S))),
        _ => None,
    }
}
