//! What comes out of a game: its state, a scene, an interface and sound.

use glam::Vec2;
use soccar_audio::Cues;
use soccar_content::{Scene, View};
use soccar_sim::{Phase, Play, TICK_S};
use soccar_ui::Node;
use soccar_ui::widgets::Target;

use super::{Game, PLAYER};
use crate::faults::Fault;
use crate::hud::Sight;
use crate::menus::Screen;
use crate::replays::{Rerun, podium_view};
use crate::{Action, Setup};

/// In a narrower frame, the showroom and the podium are shown as wide as in this one.
const FULL_ASPECT: f32 = 16.0 / 9.0;

/// Slowly round the pitch, from above it.
fn waiting_view(age_s: f32) -> View {
    let (sine, cosine) = libm::sincosf(0.6 + 0.06 * age_s);
    let eye = glam::Vec3::new(2800.0 * cosine, 3600.0 * sine, 1100.0);
    let axes =
        glam::Mat3::from_quat(soccar_sim::Rotator::towards(glam::Vec3::Z * 300.0 - eye).to_quat());
    View { eye, axes, ..View::default() }
}

impl Game {
    /// The simulation: bodies, score, events and the state hash.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// What is on screen: the match itself, a replay, or a goal that is being played again.
    pub fn shown(&self) -> &Play {
        let rerun = || self.replays.rerun().map_or(&self.play, |rerun| &rerun.play);
        self.viewer.as_ref().map_or_else(rerun, |viewer| viewer.play())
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
        self.menus.pauses() && self.online.is_none()
    }

    /// A menu is open, so a host should free the pointer and report it.
    pub fn is_in_menu(&self) -> bool {
        self.menus.screen().is_some()
    }

    /// The name of the menu's screen, if one is open.
    pub fn screen(&self) -> Option<String> {
        self.menus.screen().map(Screen::name)
    }

    /// What can be operated on that screen, placed on its stage.
    pub fn controls(&self) -> Vec<Target> {
        self.menus.targets(self.context())
    }

    /// A binding is being changed, so a host should report every button.
    pub fn is_listening(&self) -> bool {
        self.menus.is_listening()
    }

    /// It changes whenever [`Game::setup`] does, so a host knows when to keep the player's settings and profile.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A text field is open.
    pub fn is_typing(&self) -> bool {
        self.chat.draft.is_some() || self.menus.is_typing()
    }

    /// A field is open, or a form is, whose field opens when it is typed in. A host should report characters.
    pub fn takes_text(&self) -> bool {
        self.chat.draft.is_some() || self.menus.takes_text()
    }

    /// What is selected in the field that is open, for the clipboard. It is never a password.
    pub fn selected_text(&self) -> Option<String> {
        let in_chat = self.chat.draft.as_ref().map(|(field, _)| field.selected().into());
        in_chat.or_else(|| self.menus.selected(self.context())).filter(|text| !text.is_empty())
    }

    /// Where the camera is after the last tick.
    pub fn view(&self) -> View {
        self.view_at(self.own_blend(1.0), FULL_ASPECT)
    }

    /// The blend between the last two steps of what is shown.
    fn own_blend(&self, blend: f32) -> f32 {
        let is_still = (self.is_paused() || self.awaits_player || self.is_held)
            && !self.menus.is_in_front()
            && self.viewer.is_none();
        let blend = if is_still { 1.0 } else { blend.clamp(0.0, 1.0) };
        self.replays.rerun().map_or(blend, |rerun| rerun.blend(blend))
    }

    fn view_at(&self, blend: f32, aspect: f32) -> View {
        let widened = |view: View| {
            let half_width = libm::tanf(view.fov_deg.to_radians() / 2.0) * FULL_ASPECT / aspect;
            if aspect < FULL_ASPECT - 0.01 {
                View { fov_deg: 2.0 * libm::atanf(half_width).to_degrees(), ..view }
            } else {
                view
            }
        };
        match (self.replays.rerun(), self.play.phase(), self.play.winner()) {
            _ if self.camera.is_placed() => self.camera.view(blend),
            _ if let Some(viewer) = &self.viewer => viewer.view(blend),
            _ if self.menus.is_in_front() => widened(self.showroom.view(blend)),
            _ if self.is_waiting() => {
                waiting_view(((self.play.tick() - self.began) as f32 + blend) * TICK_S)
            }
            (Some(rerun), ..) => rerun.view(blend),
            (_, Phase::Podium { ticks }, Some(winner)) => widened(podium_view(
                (ticks as f32 + blend) * TICK_S,
                self.play.ranked(winner).len(),
            )),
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
        if let Some(client) = self.client() {
            client.report().clock_factor
        } else if self.is_in_menu()
            || (self.play.rules().is_some() && self.play.phase() != Phase::Active)
        {
            1.0
        } else {
            self.tools.speed() * self.setup.game_speed
        }
    }

    /// How hard a gamepad's heavy motor and its light one should run, from 0 to 1.
    pub fn rumble(&self) -> [f32; 2] {
        let is_felt = self.setup.preferences.rumble
            && !self.is_paused()
            && self.replays.rerun().is_none()
            && !self.cast().is_spectating();
        [self.camera.jolt(), 0.25 * f32::from(self.play.world().car(PLAYER).boosting)]
            .map(|strength| strength * f32::from(is_felt))
    }

    /// Shows a line of text for a few seconds. It changes nothing else.
    pub fn notify(&mut self, text: &str) {
        if self.is_in_menu() { self.menus.toast(text) } else { self.hud.notify(text) }
    }

    pub fn ball_cam(&self) -> bool {
        self.viewer.as_ref().map_or(self.camera.follows_ball(), |viewer| viewer.follows_ball())
    }

    /// What to draw, `blend` of the way from the tick before last (0) to the last (1).
    pub fn scene(&self, blend: f32) -> Scene {
        self.scene_for(blend, [16, 9])
    }

    /// The same for a frame of this shape, which may need a wider view to show all that it should.
    pub fn scene_for(&self, blend: f32, size: [u32; 2]) -> Scene {
        let mut scene = self.staged(blend, size);
        crate::scene::fit_sockets(&mut scene.objects, self.assets.pack());
        scene
    }

    fn staged(&self, blend: f32, [width, height]: [u32; 2]) -> Scene {
        let (blend, rerun) =
            (self.own_blend(self.seeded.pick(Fault::NoBlending, 1.0, blend)), self.replays.rerun());
        let view = self.view_at(blend, width as f32 / height as f32);
        if let Some(viewer) = &self.viewer {
            return viewer.scene(view, blend);
        }
        if self.menus.is_in_front() {
            return self.showroom.scene(
                self.assets.pack(),
                view,
                (self.play.tick() as f32 + blend) * TICK_S,
                blend,
            );
        }
        let (stage, effects) =
            rerun.map_or((&self.stage, &self.effects), |rerun| (&rerun.stage, &rerun.effects));
        let mut scene = stage.scene(self.shown(), view, blend);
        if self.setup.preferences.ball_arrow
            && self.camera.follows_car()
            && self.play.has_ball()
            && rerun.is_none()
        {
            stage.point_to_ball(&mut scene, blend);
        }
        effects.add_to(&mut scene, self.shown().steps(), blend);
        scene
    }

    /// The interface over the scene of the same `blend`, for a frame of this many pixels.
    pub fn display_list(&self, blend: f32, size: [u32; 2]) -> Node {
        let (blend, rerun) = (self.own_blend(blend), self.replays.rerun());
        let frame = Vec2::from(size.map(|side| side as f32));
        let sight = Sight {
            own: Some(PLAYER),
            play: &self.play,
            setup: self.cast(),
            client: self.client(),
            shown: self.shown(),
            view: self.view_at(blend, frame.x / frame.y),
            drill: self.drill.as_ref(),
            pack: self.assets.pack(),
            cars: &rerun.map_or(&self.stage, |rerun| &rerun.stage).car_positions(blend),
            rerun: rerun.map(Rerun::goal),
            ball_cam: self.ball_cam(),
            wants_table: self.intent.pressed(Action::Scoreboard),
            on_gamepad: self.hands.is_on_gamepad(),
            chat: &self.chat,
        };
        let shows_chat = self.menus.screen() == Some(Screen::Results);
        let watched = self.viewer.as_ref().filter(|_| self.menus.screen() == Some(Screen::Viewer));
        let wants_table = self.hands.asked().pressed(Action::Scoreboard) && !sight.on_gamepad;
        let under = watched.map(|viewer| viewer.hud(&Sight { wants_table, ..sight }, blend, frame));
        let menu = self
            .menus
            .nodes(self.context(), frame)
            .map(|nodes| (under.into_iter().chain(nodes).collect(), shows_chat));
        let mut root = self.hud.display_list(&sight, menu, frame);
        root.children.extend(self.menus.reminder(&self.account, frame));
        if self.seeded.is(Fault::MoviesIgnored) {
            root
        } else {
            root.reskinned(self.assets.pack(), self.play.tick() as f32 * TICK_S)
        }
    }

    /// What is heard during the last tick.
    pub fn cues(&self) -> &Cues {
        self.sounds.cues()
    }
}
