//! What a viewer draws.

use glam::{Affine3A, Vec2};
use soccar_art::ids;
use soccar_content::{Object, Scene, View};
use soccar_sim::TICK_S;
use soccar_ui::Node;

use super::{Lens, Viewer};
use crate::hud::Sight;
use crate::scene::ball_objects;

impl Viewer {
    /// How far through the reel's tick it is, for a `blend` of the game's.
    fn own_blend(&self, blend: f32) -> f32 {
        let shown = self.position - self.stride * f64::from(1.0 - blend);
        (1.0 + shown - self.tick() as f64).clamp(0.0, 1.0) as f32
    }

    pub fn view(&self, blend: f32) -> View {
        match (self.aim.lens, self.flight) {
            (Lens::Fly, [earlier, later]) => {
                View { eye: earlier.eye.lerp(later.eye, blend), ..later }
            }
            _ => self.show().view(self.reel(), self.own_blend(blend)),
        }
    }

    pub fn follows_ball(&self) -> bool {
        self.show().rider().is_some_and(|(_, ball_cam)| ball_cam)
    }

    pub fn scene(&self, view: View, blend: f32) -> Scene {
        let (show, reel, tick, blend) =
            (self.show(), self.reel(), self.tick(), self.own_blend(blend));
        let mut scene = show.stage().scene(&show.play, view, blend);
        scene.clear_within_uu =
            crate::scene::cleared_uu(-reel.court.nearest_wall(view.eye.truncate()).0);
        for (number, mut ball) in (2..).zip(reel.balls(tick).skip(1)) {
            ball.position -= ball.velocity * TICK_S * (1.0 - blend);
            scene.objects.extend(ball_objects(&format!("ball{number}"), &ball, reel.mutators));
        }
        for (place, damage) in &reel.tiles {
            let mesh = damage
                .at(tick)
                .and_then(|damage| ids::BROKEN_TILES.get(usize::from(damage).checked_sub(1)?));
            scene.objects.extend(mesh.map(|mesh| {
                Object::new("tile", *mesh, Affine3A::from_translation(place.extend(3.0)))
            }));
        }
        show.dressing.effects.add_to(&mut scene, tick, blend);
        scene
    }

    /// The match's own HUD, in the frame's pixels. `sight` is the game's, and gives the rest.
    pub fn hud(&self, sight: &Sight, blend: f32, frame: Vec2) -> Node {
        let (show, reel) = (self.show(), self.reel());
        let sight = Sight {
            play: &show.play,
            shown: &show.play,
            setup: self.setup(),
            cars: &show.stage().car_positions(self.own_blend(blend)),
            own: show.rider().map(|(seat, _)| seat),
            ..*sight
        };
        let is_orange = |seat: &usize| {
            reel.seats[*seat].entrant.team.index() == 1 && reel.is_playing(*seat, self.tick())
        };
        let bars = (0..reel.seats.len()).filter(is_orange).count();
        show.dressing.hud.of_replay(&sight, bars, self.shows_controls, frame)
    }
}
