//! What a viewer draws.

use glam::Vec2;
use soccar_content::{Scene, View};
use soccar_setup::ReplayCamera;
use soccar_sim::Team;
use soccar_ui::Node;
use soccar_view::{HudInputs, Roster, cleared_uu};

use super::Viewer;

impl Viewer {
    /// How far to draw between the replay's last two ticks, for a frame that is `blend` of the way through the game's.
    fn step_blend(&self, blend: f32) -> f32 {
        let shown = self.position - self.stride * f64::from(1.0 - blend);
        (1.0 + shown - self.tick() as f64).clamp(0.0, 1.0) as f32
    }

    pub fn view(&self, blend: f32) -> View {
        if self.aim.camera == ReplayCamera::Fly {
            let [earlier, later] = self.flight;
            View { eye: earlier.eye.lerp(later.eye, blend), ..later }
        } else {
            self.snapshot().view(&self.shared, self.step_blend(blend))
        }
    }

    pub fn roster(&self) -> &Roster {
        &self.shared.roster
    }

    pub fn follows_ball(&self) -> bool {
        self.snapshot().presenter().follows_ball()
    }

    pub fn scene(&self, view: View, blend: f32) -> Scene {
        let snapshot = self.snapshot();
        let mut scene =
            snapshot.presenter().scene(&snapshot.tableau, view, self.step_blend(blend), false);
        let (inside_uu, _) = self.playback().court.nearest_wall(view.eye.truncate());
        scene.clear_within_uu = cleared_uu(-inside_uu);
        scene
    }

    /// The match's own HUD, in the frame's pixels.
    pub fn hud(&self, inputs: HudInputs, blend: f32, frame: Vec2) -> Node {
        let playback = self.playback();
        let has_orange_bar = |seat: &usize| {
            playback.seats[*seat].entrant.team == Team::Orange
                && playback.is_playing(*seat, self.tick())
        };
        let bars = (0..playback.seats.len()).filter(has_orange_bar).count();
        let blend = self.step_blend(blend);
        self.snapshot().presenter().replay_hud(inputs, bars, self.shows_controls, blend, frame)
    }
}
