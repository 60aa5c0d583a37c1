//! The HUD of a replay, which lies under the viewer's own controls.

use glam::{Affine2, Vec2};
use soccar_ui::Node;

use super::facts::{BOOST_ORIGIN, COUNTDOWN_Y, STAGE};
use super::table::Table;
use super::{Hud, Sight, clock, clock_text, countdown, dial, moments, nameplates};
use crate::menus::{BAR_PITCH, TRANSPORT_HEIGHT};

impl Hud {
    /// In the frame's pixels. The feed makes way for this many boost bars.
    pub fn of_replay(&self, sight: &Sight, bars: usize, has_transport: bool, frame: Vec2) -> Node {
        let (play, scale) = (sight.play, (frame / Vec2::from(STAGE)).min_element());
        let whole = frame / scale;
        // The controls keep to the stage in the middle of the frame, and so must what makes way for them.
        let (middle, corner) = (whole / 2.0, (whole - Vec2::from(STAGE)) / 2.0);
        let dial_at = corner + Vec2::from(BOOST_ORIGIN)
            - Vec2::Y * TRANSPORT_HEIGHT * f32::from(has_transport);
        let table = Table { play, setup: sight.setup, is_choosing: false };
        let (time, table_at) =
            (clock_text(play.clock_s(), play.clock().is_overtime()), middle - table.size() / 2.0);
        let calls = [countdown::countdown(play.phase(), self.since_go_s), moments::banner(sight)];
        let parts = [
            Some(nameplates::nameplates(sight, whole)),
            Some(clock::clock(&time, play.score()).moved(middle.x, 0.0)),
            Some(
                Node::group("", calls.into_iter().flatten())
                    .moved(middle.x, corner.y + COUNTDOWN_Y),
            ),
            Some(
                self.feed
                    .feed(sight)
                    .moved(corner.x + STAGE[0] - 12.0, corner.y + 34.0 + BAR_PITCH * bars as f32),
            ),
            sight.own.map(|car| play.world().car(car)).map(|car| {
                dial::dial(car.boost, car.boost / 100.0, 0.0, car.team.index() == 0)
                    .moved(dial_at.x, dial_at.y)
            }),
            sight.wants_table.then(|| table.node().moved(table_at.x, table_at.y)),
        ];
        Node::group("match", parts.into_iter().flatten())
            .transformed(Affine2::from_scale(Vec2::splat(scale)))
    }
}
