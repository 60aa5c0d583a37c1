//! Flash's filters, on a canvas that has room for them.

use glam::{IVec2, Vec2, Vec4};
use soccar_content::movie::{Blur, Filter};

use super::canvas::{Canvas, premultiplied, straight};
use super::painting::unit;

/// Flash's own limit, in its stage's pixels.
const WIDEST: f32 = 255.0;

/// How far they reach beyond their object, in the stage's pixels.
pub(super) fn reach(filters: &[Filter]) -> f32 {
    let spread = |blur: &Blur| {
        blur.size.max_element().clamp(0.0, WIDEST) * f32::from(blur.passes.min(3)) / 2.0
    };
    let each = filters.iter().map(|filter| match filter {
        Filter::Blur(blur) => spread(blur),
        Filter::Halo { blur, offset, .. } => spread(blur) + offset.abs().max_element(),
        Filter::Colours(_) => 0.0,
    });
    each.sum::<f32>().min(WIDEST)
}

impl Canvas {
    /// Each pass is the mean over a box, whose ends may fall within a sample.
    fn blur(&mut self, Blur { size, passes }: Blur, scale: f32) {
        let (axes, mut sums) =
            ([(self.size.x, 1, self.size.x), (self.size.y, self.size.x, 1)], Vec::new());
        for axis in (0..passes.min(15))
            .flat_map(|_| [0, 1])
            .filter(|axis| size[*axis] * scale > 1.0 && self.size.min_element() > 0)
        {
            let ((length, stride, between), width) = (axes[axis], size[axis].min(WIDEST) * scale);
            for line in 0..self.size.element_product() / length {
                let index = |at: i32| (line * between + at * stride) as usize;
                sums.clear();
                sums.push(Vec4::ZERO);
                (0..length).for_each(|at| sums.push(sums[at as usize] + self.samples[index(at)]));
                let sum_to = |place: f32| {
                    let place = place.clamp(0.0, length as f32);
                    sums[place as usize]
                        .lerp(sums[(place as usize + 1).min(length as usize)], place.fract())
                };
                for at in 0..length {
                    let middle = at as f32 + 0.5;
                    self.samples[index(at)] =
                        ((sum_to(middle + width / 2.0) - sum_to(middle - width / 2.0)) / width)
                            .max(Vec4::ZERO);
                }
            }
        }
    }

    fn alpha_at(&self, at: Vec2) -> f32 {
        let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|step| self.at(at.floor().as_ivec2() + step).w);
        let share = at.fract_gl();
        Vec2::new(a, c).lerp(Vec2::new(b, d), share.x).dot(Vec2::new(1.0 - share.y, share.y))
    }

    /// `scale` is its samples for each of the stage's pixels.
    pub fn filter(&mut self, filter: &Filter, scale: f32) {
        match *filter {
            Filter::Blur(blur) => self.blur(blur, scale),
            Filter::Colours(rows) => self.change(|_, sample| {
                premultiplied(
                    rows.map(|(shares, added)| shares.dot(straight(sample)) + added).into(),
                )
            }),
            Filter::Halo {
                blur,
                offset,
                colour,
                highlight,
                strength,
                sides,
                knocks_out,
                hides_object,
            } => {
                let (mut blurred, offset) = (self.clone(), offset.clamp_length_max(WIDEST) * scale);
                blurred.blur(blur, scale);
                let tinted = |colour, share: f32| {
                    premultiplied(unit(colour)) * (share * strength).clamp(0.0, 1.0)
                };
                self.change(|at, object| {
                    let behind = blurred.alpha_at(at.as_vec2() - offset);
                    let halo = match highlight {
                        Some(highlight) => {
                            let slope = blurred.alpha_at(at.as_vec2() + offset) - behind;
                            tinted(highlight, slope) + tinted(colour, -slope)
                        }
                        None => tinted(colour, if sides[0] { 1.0 - behind } else { behind }),
                    };
                    let shown = object * f32::from(!knocks_out && !hides_object);
                    match sides {
                        [true, false] => halo * object.w + shown * (1.0 - halo.w),
                        [true, true] => halo + shown * (1.0 - halo.w),
                        _ if hides_object && !knocks_out => halo,
                        _ => halo * (1.0 - object.w) + shown,
                    }
                });
            }
        }
    }
}
