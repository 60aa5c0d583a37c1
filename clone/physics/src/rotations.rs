//! Rounds rotations to the game's network precision, four bodies at a time.
//!
//! Upstream does this for each body in turn, as one chain of square roots and divisions that the processor
//! must wait out. Each lane here does the same arithmetic in the same order, so the bits are the same.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use glam::{BVec4A, Mat3A, Mat4, Quat, Vec3A, Vec4};

use crate::bullet::dynamics::rigid_body::{CollisionFlags, RigidBody};

/// The x, y, z and w of four quaternions.
type Quats = [Vec4; 4];

/// The largest value of a component's 18 bits.
const STEPS: f32 = 262_143.0;
/// Adding this leaves a float no room for a fraction, so it rounds to the nearest, with ties to even.
const NO_FRACTION: f32 = 12_582_912.0;

pub(crate) fn round(bodies: &mut [RigidBody], indices: impl Iterator<Item = usize>) {
    let (mut batch, mut count) = ([0; 4], 0);
    for index in indices {
        if bodies[index].collision_flags & CollisionFlags::NoAngularMotion == 0 {
            batch[count] = index;
            count += 1;
        }
        if count == batch.len() {
            round_batch(bodies, &batch);
            count = 0;
        }
    }
    if count > 0 {
        round_batch(bodies, &batch[..count]);
    }
}

#[inline]
fn round_batch(bodies: &mut [RigidBody], batch: &[usize]) {
    let given = [0, 1, 2, 3].map(|lane| bodies[batch[lane.min(batch.len() - 1)]].get_world_rot());
    for (index, (rotation, axes)) in batch.iter().zip(rounded(given)) {
        let mut transform = *bodies[*index].get_world_trans();
        transform.matrix3 = axes;
        bodies[*index].set_world_trans_and_rot(transform, rotation);
    }
}

#[inline(always)]
fn rounded(given: [Quat; 4]) -> [(Quat, Mat3A); 4] {
    let quats = normalised(through_the_codec(normalised(transposed(given.map(Vec4::from)))));
    let [forward, right, up] = axes(quats).map(|[x, y, z]| transposed([x, y, z, z]));
    let rotations = transposed(quats);
    [0, 1, 2, 3].map(|lane| {
        let [forward, right, up] = [forward, right, up].map(|axis| Vec3A::from_vec4(axis[lane]));
        (Quat::from_vec4(rotations[lane]), Mat3A::from_cols(forward, right, up))
    })
}

#[inline(always)]
fn transposed([a, b, c, d]: [Vec4; 4]) -> [Vec4; 4] {
    let turned = Mat4::from_cols(a, b, c, d).transpose();
    [turned.x_axis, turned.y_axis, turned.z_axis, turned.w_axis]
}

#[inline(always)]
fn squared_length([x, y, z, w]: Quats) -> Vec4 {
    x * x + y * y + z * z + w * w
}

/// One with no length to speak of becomes the identity.
#[inline(always)]
fn normalised(quats: Quats) -> Quats {
    let squared = squared_length(quats);
    let (has_length, scale) = (squared.cmpgt(Vec4::splat(1e-8)), 1.0 / squared.map(f32::sqrt));
    let identity = [Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::ONE];
    [0, 1, 2, 3].map(|part| Vec4::select(has_length, quats[part] * scale, identity[part]))
}

/// The largest component is made positive and left out, the others are rounded, and it is worked out from them.
#[inline(always)]
fn through_the_codec(quats: Quats) -> Quats {
    let [x, y, z, w] = quats.map(Vec4::abs);
    let (y_wins, w_wins, back_wins) = (x.cmplt(y), z.cmplt(w), x.max(y).cmplt(z.max(w)));
    let is_largest: [BVec4A; 4] =
        [!back_wins & !y_wins, !back_wins & y_wins, back_wins & !w_wins, back_wins & w_wins];
    let largest =
        (1..4).fold(quats[0], |so_far, part| Vec4::select(is_largest[part], quats[part], so_far));
    let sign = Vec4::ONE.copysign(largest);
    let sent = [0, 1, 2, 3]
        .map(|part| Vec4::select(is_largest[part], Vec4::ZERO, on_the_grid(quats[part] * sign)));
    let left_out = sent.iter().fold(Vec4::ONE, |rest, part| rest - *part * *part).map(f32::sqrt);
    [0, 1, 2, 3].map(|part| Vec4::select(is_largest[part], left_out, sent[part]))
}

#[inline(always)]
fn on_the_grid(component: Vec4) -> Vec4 {
    let nearest = |value: Vec4| (value + NO_FRACTION) - NO_FRACTION;
    let steps = (component * SQRT_2 * 0.5 + 0.5) * STEPS;
    // Half of a whole number, less a quarter, is nearest to that half's floor.
    let step = nearest(nearest(steps + steps + 0.5) * 0.5 - 0.25);
    let centred = step.max(Vec4::ZERO).min(Vec4::splat(STEPS)) / STEPS - 0.5;
    (centred + centred) * FRAC_1_SQRT_2
}

/// The three columns of their matrices.
#[inline(always)]
fn axes(quats @ [x, y, z, w]: Quats) -> [[Vec4; 3]; 3] {
    let scale = 2.0 / squared_length(quats);
    let (xs, ys, zs) = (x * scale, y * scale, z * scale);
    [
        [1.0 - (y * ys + z * zs), x * ys + w * zs, x * zs - w * ys],
        [x * ys - w * zs, 1.0 - (x * xs + z * zs), y * zs + w * xs],
        [x * zs + w * ys, y * zs - w * xs, 1.0 - (x * xs + y * ys)],
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared::quantize::{game_rb_state_quantize_quat, game_set_rotation_scalar};

    #[test]
    fn every_lane_has_upstreams_bits() {
        let mut dice = fastrand::Rng::with_seed(1);
        let mut component = |_| match dice.u8(..8) {
            0 => [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, FRAC_1_SQRT_2, 1e-6][usize::from(dice.u8(..8))],
            _ => 2.0 * dice.f32() - 1.0,
        };
        let ties = [[0.0; 4], [-0.5, 0.5, 0.5, 0.5], [0.0, -0.7, 0.7, 0.0], [0.0, 0.0, -1.0, 1.0]];
        let drawn = (0..100_000).map(|_| [(); 4].map(|()| std::array::from_fn(&mut component)));
        for given in drawn.chain([ties]).map(|four| four.map(Quat::from_array)) {
            for (given, (rotation, axes)) in given.into_iter().zip(rounded(given)) {
                let theirs = game_rb_state_quantize_quat(given);
                let bits = |rotation: Quat, axes: Mat3A| {
                    (rotation.to_array().map(f32::to_bits), axes.to_cols_array().map(f32::to_bits))
                };
                assert_eq!(
                    bits(rotation, axes),
                    bits(theirs, game_set_rotation_scalar(theirs)),
                    "{given}"
                );
            }
        }
    }
}
