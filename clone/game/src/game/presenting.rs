//! What a game shows and sounds like: the view, the scene, the display list, the cues and the rumble.

use glam::Vec2;
use soccar_activities::{Activity, LiveView};
use soccar_audio::Cues;
use soccar_content::{Scene, View};
use soccar_controls::Action;
use soccar_faults::Fault;
use soccar_menus::Screen;
use soccar_sim::TICK_S;
use soccar_ui::Node;
use soccar_view::{
    FULL_ASPECT, HudCover, HudInputs, Roster, fit_sockets, hud_root, waiting_view, widened,
};

use super::Game;

impl Game {
    /// Where the camera is after the last tick.
    pub fn view(&self) -> View {
        self.view_at(self.step_blend(1.0), FULL_ASPECT)
    }

    pub fn ball_cam(&self) -> bool {
        match &self.activity {
            Activity::Front(_) => self.origin.launch.ball_cam,
            Activity::Local(local) => local.live.presenter.follows_ball(),
            Activity::Online(online) => online.live.presenter.follows_ball(),
            Activity::Watching(viewer) => viewer.follows_ball(),
        }
    }

    /// What to draw, `blend` of the way from the tick before last (0) to the last (1).
    pub fn scene(&self, blend: f32) -> Scene {
        self.scene_for(blend, [16, 9])
    }

    /// The same for a frame of this shape, which may need a wider view to show all that it should.
    pub fn scene_for(&self, blend: f32, [width, height]: [u32; 2]) -> Scene {
        let pack = self.origin.assets.pack();
        let blend = self.step_blend(self.origin.fault.pick(Fault::NoBlending, 1.0, blend));
        let view = self.view_at(blend, width as f32 / height as f32);
        let wants_arrow = self.player.settings.preferences.ball_arrow && self.fixed_view.is_none();
        let of_match = |live: &LiveView| live.scene(self.tableau(), view, blend, wants_arrow);
        let mut scene = match &self.activity {
            Activity::Front(front) => {
                front.showroom.scene(pack, view, (self.ticks as f32 + blend) * TICK_S, blend)
            }
            Activity::Local(local) => of_match(&local.live),
            Activity::Online(online) => of_match(&online.live),
            Activity::Watching(viewer) => viewer.scene(view, blend),
        };
        fit_sockets(&mut scene.objects, pack);
        scene
    }

    /// The interface over the scene of the same `blend`, for a frame of this many pixels.
    pub fn display_list(&self, blend: f32, size: [u32; 2]) -> Node {
        let blend = self.step_blend(blend);
        let frame = Vec2::from(size.map(|side| side as f32));
        let menu = self.menus.nodes(self.game_state(), frame);
        let cover = match self.menus.state.screen() {
            _ if menu.is_none() => HudCover::None,
            Some(Screen::Results) => HudCover::AllButChat,
            _ => HudCover::All,
        };
        let mut parts = menu.unwrap_or_default();
        if let Some(live) = self.activity.live() {
            parts.splice(..0, live.fade(self.tableau(), frame));
            parts.extend(live.hud(
                self.hud_inputs(&live.roster, blend, frame),
                cover,
                blend,
                frame,
            ));
        } else if let Some(viewer) = self.activity.viewer()
            && self.menus.state.screen() == Some(Screen::Viewer)
        {
            let inputs = HudInputs {
                // On a gamepad, that button changes the player who is followed.
                wants_scoreboard: self.input.asked().pressed(Action::Scoreboard)
                    && !self.input.is_on_gamepad(),
                ..self.hud_inputs(viewer.roster(), blend, frame)
            };
            parts.insert(0, viewer.hud(inputs, blend, frame));
        }
        let mut root = hud_root(parts, self.origin.fault);
        root.children.extend(self.menus.reminder(&self.account, frame));
        root.reskinned(self.origin.assets.pack(), self.ticks as f32 * TICK_S)
    }

    /// What is heard during the last tick.
    pub fn cues(&self) -> &Cues {
        &self.soundtrack.cues
    }

    /// How hard a gamepad's heavy motor and its light one should run, from 0 to 1.
    pub fn rumble(&self) -> [f32; 2] {
        match self.activity.live() {
            Some(live) if self.player.settings.preferences.rumble && !self.is_paused() => {
                [live.rumble(self.tableau()); 2]
            }
            _ => [0.0; 2],
        }
    }

    /// How far to draw between the last two steps of a match, for a frame that is `blend` of the way through a tick.
    fn step_blend(&self, blend: f32) -> f32 {
        let blend = blend.clamp(0.0, 1.0);
        self.activity
            .live()
            .map_or(blend, |live| live.step_blend(self.tableau(), blend, self.is_paused()))
    }

    fn view_at(&self, blend: f32, aspect: f32) -> View {
        if let Some(view) = self.fixed_view {
            return view;
        }
        match &self.activity {
            Activity::Front(front) => widened(front.showroom.view(blend), aspect),
            Activity::Local(local) => local.live.view(local.tableau(), blend, aspect),
            Activity::Online(_) if self.is_waiting_for_match() => {
                waiting_view(((self.ticks - self.origin.tick) as f32 + blend) * TICK_S)
            }
            Activity::Online(online) => online.live.view(online.tableau(), blend, aspect),
            Activity::Watching(viewer) => viewer.view(blend),
        }
    }

    fn hud_inputs<'a>(&'a self, roster: &'a Roster, blend: f32, frame: Vec2) -> HudInputs<'a> {
        let training = self.activity.local().and_then(|local| local.training.as_ref());
        HudInputs {
            tableau: self.tableau(),
            roster,
            player: &self.player,
            pack: self.origin.assets.pack(),
            view: self.view_at(blend, frame.x / frame.y),
            wants_scoreboard: false,
            on_gamepad: self.input.is_on_gamepad(),
            chat: None,
            training: training.map(|training| training.status(&self.player.settings.preferences)),
            client: self.client(),
        }
    }
}
