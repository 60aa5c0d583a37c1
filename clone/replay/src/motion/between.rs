//! A body between two samples. A curve through both, at their velocities, is exact in free flight and close for
//! a car. A ball that bounces or is hit instead flies on from the first and back from the second until the two meet.

use glam::{Mat2, Quat, Vec2, Vec3};
use soccar_sim::Body;
use soccar_sim::facts::GRAVITY_UU_S2;

use super::Knot;

/// A change of velocity that gravity does not explain is a blow from this size on.
const BLOW_UU_S: f32 = 120.0;

/// Flight from a sample, forwards or backwards in time.
#[derive(Clone, Copy)]
struct Flight {
    from: Vec3,
    velocity: Vec3,
    pull: Vec3,
}

impl Flight {
    fn of(body: &Body) -> Self {
        let is_rolling = body.velocity.z.abs() < 20.0 && body.position.z < 110.0;
        Self {
            from: body.position,
            velocity: body.velocity,
            pull: Vec3::Z * GRAVITY_UU_S2 * f32::from(!is_rolling),
        }
    }

    fn position(self, time_s: f32) -> Vec3 {
        self.from + (self.velocity + self.pull * time_s / 2.0) * time_s
    }

    fn velocity(self, time_s: f32) -> Vec3 {
        self.velocity + self.pull * time_s
    }
}

/// Two flights, and how long each lasts before they come closest.
pub(super) struct Corner {
    flights: [Flight; 2],
    lasts_s: Vec2,
    /// What is left between them there.
    gap: Vec3,
}

impl Corner {
    /// `None` unless something struck the ball, in about `span_s`.
    pub fn between(from: &Knot, to: &Knot, span_s: f32) -> Option<Self> {
        let flights @ [out, back] = [Flight::of(&from.body), Flight::of(&to.body)];
        if out.velocity(span_s / 2.0).distance(back.velocity(-span_s / 2.0)) < BLOW_UU_S {
            return None;
        }
        // Gauss-Newton, drawn weakly to `span_s` for the case where the two flights are in line.
        const PULL_UU_S: f32 = 60.0;
        let gap = |lasts_s: Vec2| back.position(-lasts_s.y) - out.position(lasts_s.x);
        let mut lasts_s = Vec2::splat(span_s / 2.0);
        for _ in 0..4 {
            let ([a, b], tie) =
                ([out.velocity(lasts_s.x), back.velocity(-lasts_s.y)], PULL_UU_S * PULL_UU_S);
            let normal = Mat2::from_cols_array(&[
                a.dot(a) + tie + 1.0,
                a.dot(b) + tie,
                a.dot(b) + tie,
                b.dot(b) + tie + 1.0,
            ]);
            let wanted = Vec2::new(a.dot(gap(lasts_s)), b.dot(gap(lasts_s)))
                + tie * (span_s - lasts_s.element_sum());
            lasts_s =
                (lasts_s + normal.inverse() * wanted).clamp(Vec2::ZERO, Vec2::splat(span_s + 0.1));
        }
        (lasts_s.is_finite() && lasts_s.element_sum() > 1e-3).then(|| Self {
            flights,
            lasts_s,
            gap: gap(lasts_s),
        })
    }

    /// With how far it may be out.
    pub fn span_s(&self) -> (f32, f32) {
        let [out, back] = self.flights.map(|flight| flight.velocity);
        let leverage_uu_s = out.cross(back).length() / out.distance(back).max(1.0);
        (self.lasts_s.element_sum(), (self.gap.length() + 2.0) / leverage_uu_s.max(1.0))
    }

    /// Position and velocity, `share` of the way through.
    fn at(&self, share: f32) -> [Vec3; 2] {
        let ([out, back], whole_s) = (self.flights, self.lasts_s.element_sum());
        match share * whole_s {
            time_s if time_s < self.lasts_s.x => {
                [out.position(time_s) + self.gap * share, out.velocity(time_s)]
            }
            time_s => [
                back.position(time_s - whole_s) - self.gap * (1.0 - share),
                back.velocity(time_s - whole_s),
            ],
        }
    }
}

/// Cubic Hermite.
fn curve(from: &Body, to: &Body, span_s: f32, share: f32) -> [Vec3; 2] {
    let (step, [leaving, arriving]) =
        (to.position - from.position, [from.velocity * span_s, to.velocity * span_s]);
    let bulge =
        ((leaving - step) * (1.0 - share) - (arriving - step) * share) * share * (1.0 - share);
    [from.position + step * share + bulge, from.velocity.lerp(to.velocity, share)]
}

pub(super) fn body(from: &Knot, to: &Knot, time_s: f32, is_ball: bool) -> Body {
    let span_s = to.time_s - from.time_s;
    let share = ((time_s - from.time_s) / span_s).clamp(0.0, 1.0);
    let corner = is_ball.then(|| Corner::between(from, to, span_s)).flatten();
    let [position, velocity] = corner
        .map_or_else(|| curve(&from.body, &to.body, span_s, share), |corner| corner.at(share));
    let spun =
        |body: &Body, time_s: f32| Quat::from_scaled_axis(body.spin * time_s) * body.rotation;
    let rotation = spun(&from.body, span_s * share)
        .slerp(spun(&to.body, span_s * (share - 1.0)), share * share * (3.0 - 2.0 * share));
    Body {
        position,
        velocity,
        rotation: rotation.normalize(),
        spin: from.body.spin.lerp(to.body.spin, share),
    }
}
