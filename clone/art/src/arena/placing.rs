//! Where a part's copies stand. It is scaled, turned, varied, moved, repeated and mirrored, in that order.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, EulerRot, FloatExt, Quat, Vec2, Vec3};

use super::parts::{Mirror, Part, Round, Scale};
use soccar_content::random;

pub(super) const WHOLE_WAY: [f32; 2] = [0.0, 360.0];
const MOST_COPIES: usize = 5000;

impl Round {
    /// The point so many 360ths of the way round, from positive y towards positive x, and the way out there.
    pub fn at(self, degrees: f32) -> (Vec2, Vec2) {
        let (half, radius) = match self {
            Self::Circle(radius) => (Vec2::splat(radius), radius),
            Self::Rectangle(size) => (size.truncate(), size.z.min(size.x).min(size.y)),
        };
        let (core, radius) = (half - radius, radius.max(1e-3));
        let quarters = degrees.rem_euclid(360.0) / 90.0;
        let share = 1.0 - (quarters % 2.0 - 1.0).abs();
        let along = share * (core.x + radius * FRAC_PI_2 + core.y);
        let turned = ((along - core.x) / radius).clamp(0.0, FRAC_PI_2);
        let out = Vec2::from_angle(FRAC_PI_2 - turned);
        let beyond = (along - core.x - radius * FRAC_PI_2).max(0.0);
        let point = Vec2::new(along.min(core.x), core.y - beyond) + out * radius;
        let flip = |is_flipped: bool| if is_flipped { -1.0 } else { 1.0 };
        let side = Vec2::new(flip(quarters > 2.0), flip((1.0..3.0).contains(&quarters)));
        (point * side, out * side)
    }
}

/// With its back to the way out.
fn facing_in((point, out): (Vec2, Vec2)) -> Affine3A {
    let turn = Quat::from_rotation_z(out.to_angle() - FRAC_PI_2);
    Affine3A::from_rotation_translation(turn, point.extend(0.0))
}

impl Part {
    /// Each with a seed of its own. A mirror image has its original's.
    pub fn copies(&self, seed: u32) -> Result<Vec<(Affine3A, u32)>, String> {
        let mut places = vec![Affine3A::IDENTITY];
        let mut repeat = |count: usize, place: &dyn Fn(usize) -> Affine3A| {
            if !(1..=MOST_COPIES).contains(&(count * places.len())) {
                return Err(format!("a part has from 1 to {MOST_COPIES} copies"));
            }
            let copies = |outer: Affine3A| places.iter().map(move |inner| outer * *inner);
            places = (0..count).map(place).flat_map(copies).collect();
            Ok(())
        };
        if let Some(points) = &self.each {
            repeat(points.len(), &|copy| Affine3A::from_translation(points[copy]))?;
        }
        if let Some(row) = self.row {
            repeat(row.count.into(), &|copy| Affine3A::from_translation(row.step * copy as f32))?;
        }
        if let Some(around) = self.around {
            let [from, to] = around.span.unwrap_or(WHOLE_WAY);
            let degrees = |copy| from.lerp(to, (copy as f32 + 0.5) / f32::from(around.count));
            repeat(around.count.into(), &|copy| facing_in(around.round.at(degrees(copy))))?;
        }
        if let Some(scatter) = self.scatter {
            let ([from, to], [near, far]) = (scatter.span.unwrap_or(WHOLE_WAY), scatter.reach);
            repeat(scatter.count.into(), &|copy| {
                let chance = |draw: u32| random(seed ^ draw, copy as u32);
                // One to each slice of the span, so that there are neither heaps nor holes.
                let share = (copy as f32 + chance(0x100)) / f32::from(scatter.count);
                facing_in(Round::Circle(near.lerp(far, chance(0x200))).at(from.lerp(to, share)))
            })?;
        }
        let scale = match self.scale.unwrap_or(Scale::Even(1.0)) {
            Scale::Even(scale) => Vec3::splat(scale),
            Scale::Axes(scale) => scale,
        };
        if scale.element_product() == 0.0 {
            return Err("a `scale` of 0 flattens its part".into());
        }
        let ([x, y, z], vary) = (self.turn.to_array().map(f32::to_radians), self.vary);
        let copy = |(index, place): (u32, Affine3A)| {
            let seed = (random(seed, index) * (1 << 24) as f32) as u32;
            let chance = |draw: u32| random(seed, draw) * 2.0 - 1.0;
            let size =
                Vec3::ONE.with_z(1.0 + vary.height * chance(1)) * (1.0 + vary.size * chance(2));
            let turn =
                Quat::from_euler(EulerRot::ZYX, z + vary.turn.to_radians() * chance(3), y, x);
            let at = self.at + vary.shift * Vec3::from([4, 5, 6].map(chance));
            (place * Affine3A::from_scale_rotation_translation(scale * size, turn, at), seed)
        };
        let sides: &[[f32; 2]] = match self.mirror {
            None => &[[1.0, 1.0]],
            Some(Mirror::X) => &[[1.0, 1.0], [-1.0, 1.0]],
            Some(Mirror::Y) => &[[1.0, 1.0], [1.0, -1.0]],
            Some(Mirror::Xy) => &[[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]],
        };
        let copies: Vec<_> = (0..).zip(places).map(copy).collect();
        let mirrored = |[x, y]: &[f32; 2]| {
            let side = Affine3A::from_scale(Vec3::new(*x, *y, 1.0));
            copies.iter().map(move |(place, seed)| (side * *place, *seed))
        };
        Ok(sides.iter().flat_map(mirrored).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_round_the_pitch_passes_its_four_middles_in_even_steps() {
        let round = Round::Rectangle(Vec3::new(5000.0, 7000.0, 2000.0));
        for (degrees, out) in
            [(0.0, Vec2::Y), (90.0, Vec2::X), (180.0, -Vec2::Y), (-90.0, -Vec2::X)]
        {
            let found = round.at(degrees);
            assert!(found.0.abs_diff_eq(out * Vec2::new(5000.0, 7000.0), 0.1), "{found:?}");
            assert!(found.1.abs_diff_eq(out, 1e-3), "{found:?}");
        }
        let step = (4.0 * (3000.0 + 5000.0) + std::f32::consts::TAU * 2000.0) / 360.0;
        for degrees in (0..360_u16).map(f32::from) {
            assert!((round.at(degrees).0.distance(round.at(degrees + 1.0).0) - step).abs() < 0.5);
        }
    }
}
