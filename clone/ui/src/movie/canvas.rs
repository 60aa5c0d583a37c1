//! A rectangle of premultiplied samples, and Flash's ways of laying one on another.

use glam::{IVec2, Vec3, Vec4};
use soccar_content::movie::Mix;

use crate::Rect;

#[derive(Clone)]
pub(super) struct Canvas {
    pub corner: IVec2,
    pub size: IVec2,
    pub samples: Vec<Vec4>,
}

pub(super) fn straight(sample: Vec4) -> Vec4 {
    (sample / sample.w.max(1e-6)).with_w(sample.w)
}

pub(super) fn premultiplied(colour: Vec4) -> Vec4 {
    let colour = colour.clamp(Vec4::ZERO, Vec4::ONE);
    colour.with_w(1.0) * colour.w
}

fn mixed(mix: Mix, top: Vec4, under: Vec4) -> Vec4 {
    let (a, b) = (straight(top).truncate(), straight(under).truncate());
    let overlay = |a: Vec3, b: Vec3| {
        Vec3::select(b.cmple(Vec3::splat(0.5)), 2.0 * a * b, 1.0 - 2.0 * (1.0 - a) * (1.0 - b))
    };
    let over = top + under * (1.0 - top.w);
    let blend = match mix {
        Mix::Normal | Mix::Layer => return over,
        Mix::Add => return (under + top).min(Vec4::splat(over.w)).with_w(over.w),
        Mix::Subtract => return (under - top).max(Vec4::ZERO).with_w(over.w),
        Mix::Alpha => return under * top.w,
        Mix::Erase => return under * (1.0 - top.w),
        Mix::Multiply => a * b,
        Mix::Screen => a + b - a * b,
        Mix::Lighten => a.max(b),
        Mix::Darken => a.min(b),
        Mix::Difference => (a - b).abs(),
        Mix::Invert => 1.0 - b,
        Mix::Overlay => overlay(a, b),
        Mix::HardLight => overlay(b, a),
    };
    (top * (1.0 - under.w) + under * (1.0 - top.w) + blend.extend(0.0) * top.w * under.w)
        .with_w(over.w)
}

impl Canvas {
    /// Clear, and covering `rect`.
    pub fn over(rect: Rect) -> Self {
        let corner = rect.min.floor().as_ivec2();
        let size = (rect.max.ceil().as_ivec2() - corner).max(IVec2::ZERO);
        Self { corner, size, samples: vec![Vec4::ZERO; size.element_product() as usize] }
    }

    pub fn rect(&self) -> Rect {
        Rect { min: self.corner.as_vec2(), max: (self.corner + self.size).as_vec2() }
    }

    fn index(&self, at: IVec2) -> Option<usize> {
        let at = at - self.corner;
        (at.min_element() >= 0 && at.cmplt(self.size).all())
            .then(|| (at.y * self.size.x + at.x) as usize)
    }

    /// Clear beyond its edges.
    pub fn at(&self, at: IVec2) -> Vec4 {
        self.index(at).map_or(Vec4::ZERO, |index| self.samples[index])
    }

    pub fn at_mut(&mut self, at: IVec2) -> Option<&mut Vec4> {
        self.index(at).map(|index| &mut self.samples[index])
    }

    pub fn places(&self) -> impl Iterator<Item = IVec2> + use<> {
        let (corner, size) = (self.corner, self.size);
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + IVec2::new(x, y)))
    }

    pub fn change(&mut self, change: impl Fn(IVec2, Vec4) -> Vec4) {
        self.places().zip(&mut self.samples).for_each(|(at, sample)| *sample = change(at, *sample));
    }

    pub fn lay(&mut self, top: &Self, mix: Mix) {
        for (at, top) in top.places().zip(&top.samples).filter(|(_, top)| top.w > 0.0) {
            if let Some(under) = self.at_mut(at) {
                *under = mixed(mix, *top, *under);
            }
        }
    }
}
