//! What comes out of a game: its state, a scene, an interface and sound.

use soccar_audio::Cues;
use soccar_content::{Scene, View};
use soccar_sim::{Phase, Play, TICK_S};
use soccar_ui::Node;

use super::{Game, PLAYER};
use crate::faults::Fault;
use crate::hud::Sight;
use crate::menus::Menu;
use crate::replays::{Rerun, podium_view};
use crate::{Action, Setup};

impl Game {
    /// The simulation: bodies, score, events and the state hash.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// What is on screen: the match itself, or a goal that is being played again.
    pub fn shown(&self) -> &Play {
        self.replays.rerun().map_or(&self.play, |rerun| &rerun.play)
    }

    /// What is being played. The menus can start something else, with other cars.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The ticks that had been played when [`Game::setup`] began.
    pub fn began(&self) -> u64 {
        self.began
    }

    /// Ticks still count, but the world stands still.
    pub fn is_paused(&self) -> bool {
        self.menu.as_ref().is_some_and(Menu::pauses)
    }

    /// A menu is open, so a host should free the pointer and report it.
    pub fn is_in_menu(&self) -> bool {
        self.menu.is_some()
    }

    /// A text field is open, so a host should report characters.
    pub fn is_typing(&self) -> bool {
        self.chat.draft.is_some()
    }

    /// Where the camera is after the last tick.
    pub fn view(&self) -> View {
        self.view_at(self.own_blend(1.0))
    }

    /// The blend between the last two steps of what is shown.
    fn own_blend(&self, blend: f32) -> f32 {
        let blend = if self.is_paused() { 1.0 } else { blend.clamp(0.0, 1.0) };
        self.replays.rerun().map_or(blend, |rerun| rerun.blend(blend))
    }

    fn view_at(&self, blend: f32) -> View {
        match (self.replays.rerun(), self.play.phase(), self.play.winner()) {
            _ if self.camera.is_placed() => self.camera.view(blend),
            (Some(rerun), ..) => rerun.view(blend),
            (_, Phase::Podium { ticks }, Some(winner)) => {
                podium_view((ticks as f32 + blend) * TICK_S, self.play.ranked(winner).len())
            }
            _ => self.camera.view(blend),
        }
    }

    /// How far the player held an action during the last tick, by whatever means.
    pub fn action(&self, action: Action) -> f32 {
        self.hands.asked().value(action)
    }

    /// Whether the player began to press an action in the last tick.
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action)
    }

    /// How fast the player wants the host to tick, as a multiple of 120 a second.
    pub fn speed(&self) -> f32 {
        if self.play.rules().is_some() && self.play.phase() != Phase::Active {
            1.0
        } else {
            self.tools.speed() * self.setup.game_speed
        }
    }

    /// How hard a gamepad's heavy motor and its light one should run, from 0 to 1.
    pub fn rumble(&self) -> [f32; 2] {
        let is_felt = !self.is_paused()
            && self.replays.rerun().is_none()
            && !self.setup.cars[PLAYER].is_bot();
        [self.camera.jolt(), 0.25 * f32::from(self.play.world().car(PLAYER).boosting)]
            .map(|strength| strength * f32::from(is_felt))
    }

    /// Shows a line of text for a few seconds. It changes nothing else.
    pub fn notify(&mut self, text: &str) {
        self.hud.notify(text);
    }

    pub fn ball_cam(&self) -> bool {
        self.camera.follows_ball()
    }

    /// What to draw, `blend` of the way from the tick before last (0) to the last (1).
    pub fn scene(&self, blend: f32) -> Scene {
        let (blend, rerun) =
            (self.own_blend(self.seeded.pick(Fault::NoBlending, 1.0, blend)), self.replays.rerun());
        let (stage, effects) =
            rerun.map_or((&self.stage, &self.effects), |rerun| (&rerun.stage, &rerun.effects));
        let mut scene = stage.scene(self.shown(), self.view_at(blend), blend);
        if self.camera.follows_car() && self.play.has_ball() && rerun.is_none() {
            stage.point_to_ball(&mut scene, blend);
        }
        effects.add_to(&mut scene, self.shown().steps(), blend);
        scene
    }

    /// The interface over the scene of the same `blend`, for a frame of this many pixels.
    pub fn display_list(&self, blend: f32, size: [u32; 2]) -> Node {
        let (blend, rerun) = (self.own_blend(blend), self.replays.rerun());
        let sight = Sight {
            play: &self.play,
            setup: &self.setup,
            shown: self.shown(),
            view: self.view_at(blend),
            cars: &rerun.map_or(&self.stage, |rerun| &rerun.stage).car_positions(blend),
            rerun: rerun.map(Rerun::goal),
            ball_cam: self.ball_cam(),
            wants_table: self.intent.pressed(Action::Scoreboard),
            on_gamepad: self.hands.is_on_gamepad(),
            chat: &self.chat,
        };
        self.hud.display_list(
            &sight,
            self.menu.as_ref().map(|menu| (menu.screen, menu.node(self.context()))),
            size,
        )
    }

    /// What is heard during the last tick.
    pub fn cues(&self) -> &Cues {
        self.sounds.cues()
    }
}
