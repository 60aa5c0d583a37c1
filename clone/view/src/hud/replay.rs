//! The HUD of a replay, which lies under the viewer's own controls.

use glam::{Affine2, Vec2};
use soccar_ui::Node;

use super::clock::clock_text;
use super::context::HudContext;
use super::{Hud, clock, dial, nameplates};
use crate::facts::{BOOST_ORIGIN, COUNTDOWN_Y, STAGE};

/// From one of the viewer's boost bars to the next.
pub const BAR_PITCH: f32 = 36.0;
/// What the viewer's controls and the strip of hints take of the bottom of the stage.
pub const TRANSPORT_HEIGHT: f32 = 96.0;

impl Hud {
    /// In the frame's pixels. The feed makes way for this many boost bars.
    pub fn of_replay(
        &self,
        context: &HudContext,
        bars: usize,
        has_transport: bool,
        frame: Vec2,
    ) -> Node {
        let tableau = context.tableau;
        let scale = (frame / Vec2::from(STAGE)).min_element();
        let whole = frame / scale;
        // The controls keep to the stage in the middle of the frame, and so must what makes way for them.
        let middle = whole / 2.0;
        let corner = (whole - Vec2::from(STAGE)) / 2.0;
        let dial_at = corner + Vec2::from(BOOST_ORIGIN)
            - Vec2::Y * TRANSPORT_HEIGHT * f32::from(has_transport);
        let table = context.scoreboard();
        let time = clock_text(tableau.clock_s(), tableau.clock.is_overtime());
        let table_at = middle - table.size() / 2.0;
        let parts = [
            Some(nameplates::nameplates(context, whole)),
            Some(clock::clock(&time, tableau.score, context.left_team()).moved(middle.x, 0.0)),
            self.messages.node(context).map(|node| node.moved(middle.x, corner.y + COUNTDOWN_Y)),
            Some(
                self.feed
                    .feed(context)
                    .moved(corner.x + STAGE[0] - 12.0, corner.y + 34.0 + BAR_PITCH * bars as f32),
            ),
            context.own.map(|car| tableau.cars[car]).filter(|car| !car.demolished).map(|car| {
                dial::dial(car.boost, car.boost / 100.0, 0.0, car.team.index() == 0)
                    .moved(dial_at.x, dial_at.y)
            }),
            context.wants_scoreboard.then(|| table.node().moved(table_at.x, table_at.y)),
        ];
        Node::group("match", parts.into_iter().flatten())
            .transformed(Affine2::from_scale(Vec2::splat(scale)))
    }
}
