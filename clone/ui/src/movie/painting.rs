//! The colour that a paint has at each point of its shape.

use glam::{IVec2, Vec2, Vec4};
use soccar_content::movie::{Paint, Spread};
use soccar_content::{Pack, Texture};

use super::canvas::{premultiplied, straight};

pub(super) fn unit(colour: [u8; 4]) -> Vec4 {
    Vec4::from(colour.map(f32::from)) / 255.0
}

/// As Flash does, it moves on by one stop at most for each step, whatever their order.
fn ramp(stops: &[(u8, [u8; 4])], is_linear_light: bool) -> Vec<Vec4> {
    let (gamma, mut at) = (if is_linear_light { 2.2 } else { 1.0 }, 0);
    let bent = |colour: Vec4, power: f32| {
        if power == 1.0 { colour } else { colour.powf(power).with_w(colour.w) }
    };
    let colour = |step: u8| {
        at += usize::from(stops.get(at + 1).is_some_and(|(ratio, _)| step > *ratio));
        let (from, to) = (stops.get(at)?, stops.get(at + 1).or(stops.last())?);
        let share = if step <= from.0 || from.0 == to.0 {
            0.0
        } else if step > to.0 {
            1.0
        } else {
            f32::from(step - from.0) / f32::from(to.0 - from.0)
        };
        Some(bent(bent(unit(from.1), gamma).lerp(bent(unit(to.1), gamma), share), 1.0 / gamma))
    };
    (0..=u8::MAX).map(colour).map(Option::unwrap_or_default).collect()
}

fn texel(texture: &Texture, at: IVec2, repeats: bool) -> Vec4 {
    let size = IVec2::new(texture.width as i32, texture.height as i32);
    let at = if repeats { at.rem_euclid(size) } else { at.clamp(IVec2::ZERO, size - 1) };
    premultiplied(unit(texture.rgba.as_chunks().0[(at.y * size.x + at.x) as usize]))
}

/// With straight alpha.
pub(super) fn painter<'a>(paint: &'a Paint, pack: &'a Pack) -> Box<dyn Fn(Vec2) -> Vec4 + 'a> {
    match paint {
        Paint::Solid(colour) => Box::new(|_| unit(*colour)),
        Paint::Gradient { matrix, focus, spread, is_linear_light, stops } => {
            let (own_from_shape, ramp) = (matrix.inverse(), ramp(stops, *is_linear_light));
            Box::new(move |point| {
                let at = own_from_shape.transform_point2(point);
                let along = focus.map_or(at.x / 2.0 + 0.5, |focus| {
                    let (towards, reach) = (Vec2::X * focus - at).normalize_and_length();
                    reach
                        / ((1.0 - focus * focus * towards.y * towards.y).sqrt() + focus * towards.x)
                });
                let along = match spread {
                    Spread::Pad => along,
                    Spread::Reflect => 1.0 - (along.rem_euclid(2.0) - 1.0).abs(),
                    Spread::Repeat => along.rem_euclid(1.0),
                };
                let step = (along * 256.0 - 0.5).clamp(0.0, 255.0);
                ramp[step as usize].lerp(ramp[(step as usize + 1).min(255)], step.fract())
            })
        }
        Paint::Bitmap { texture, matrix, repeats, is_smooth } => {
            let (own_from_shape, Some(texture)) = (matrix.inverse(), pack.textures.get(texture))
            else {
                return Box::new(|_| Vec4::ZERO);
            };
            Box::new(move |point| {
                let at = own_from_shape.transform_point2(point).clamp_length_max(1e4)
                    * Vec2::new(texture.width as f32, texture.height as f32);
                let at = if *is_smooth { at - 0.5 } else { at.floor() };
                let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
                    .map(|step| texel(texture, at.floor().as_ivec2() + step, *repeats));
                straight(
                    a.lerp(b, at.fract_gl().x).lerp(c.lerp(d, at.fract_gl().x), at.fract_gl().y),
                )
            })
        }
    }
}
