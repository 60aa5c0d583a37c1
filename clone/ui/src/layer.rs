//! Part of a display list as a picture, for a mask or a filter. It is drawn here, as Flash draws a cached
//! bitmap, so that it costs nothing while it stays the same and is the same on every device.

use glam::{DVec2, IVec2, Vec2, Vec4, Vec4Swizzles};

use crate::atlas::Picture;
use crate::{Atlas, Batch, Rect, Vertex};

/// A pixel's middle, nudged so that it never lies on an edge that two triangles share.
const SAMPLE: DVec2 = DVec2::new(0.500_141, 0.500_317);

pub(crate) struct Layer {
    corner: IVec2,
    size: IVec2,
    /// Premultiplied.
    pixels: Vec<Vec4>,
}

impl Layer {
    /// With `margin` pixels to spare on every side. `None` if it is empty, or more than an atlas holds.
    pub fn of(batch: &Batch, atlas: &Atlas, margin: f32) -> Option<Self> {
        let bounds =
            Rect::around(batch.vertices.iter().map(|each| each.pixel.into()))?.inset(-margin);
        let size = bounds.max.ceil() - bounds.min.floor();
        let size =
            size.cmplt(Vec2::splat(Atlas::SIDE as f32 - 2.0)).all().then_some(size.as_ivec2())?;
        let pixels = vec![Vec4::ZERO; size.element_product() as usize];
        let mut layer = Self { corner: bounds.min.floor().as_ivec2(), size, pixels };
        for corners in batch.indices.as_chunks().0 {
            layer
                .fill(corners.map::<_, Vertex>(|index: u32| batch.vertices[index as usize]), atlas);
        }
        Some(layer)
    }

    fn fill(&mut self, corners: [Vertex; 3], atlas: &Atlas) {
        let points = corners.map(|each| Vec2::from(each.pixel).as_dvec2() - self.corner.as_dvec2());
        let [a, b, c] = points;
        let area = (b - a).perp_dot(c - a);
        let (min, max) =
            (a.min(b).min(c).as_ivec2(), a.max(b).max(c).ceil().as_ivec2().min(self.size));
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            let at = IVec2::new(x, y).as_dvec2() + SAMPLE;
            let weights = [(b, c), (c, a), (a, b)]
                .map(|(from, to)| ((to - from).perp_dot(at - from) / area) as f32);
            if weights.iter().all(|weight| *weight >= 0.0) {
                let colour = shade(
                    &corners,
                    weights,
                    (self.corner + IVec2::new(x, y)).as_vec2() + 0.5,
                    atlas,
                );
                let pixel = &mut self.pixels[(y * self.size.x + x) as usize];
                *pixel = colour.with_w(1.0) * colour.w + *pixel * (1.0 - colour.w);
            }
        }
    }

    pub fn blurred(mut self, sigma_px: f32) -> Self {
        let reach = (sigma_px * 3.0).ceil() as i32;
        let weight = |step: i32| libm::expf(-0.5 * (step as f32 / sigma_px.max(0.01)).powi(2));
        let kernel: Vec<_> = (-reach..=reach).map(|step| (step, weight(step))).collect();
        let total: f32 = kernel.iter().map(|(_, weight)| weight).sum();
        for axis in [IVec2::X, IVec2::Y] {
            let spread = |index: i32| {
                let at = IVec2::new(index % self.size.x, index / self.size.x);
                let taps = kernel.iter().map(|(step, weight)| (at + axis * step, weight));
                let taps =
                    taps.filter(|(at, _)| at.min_element() >= 0 && at.cmplt(self.size).all());
                taps.map(|(at, weight)| self.pixels[(at.y * self.size.x + at.x) as usize] * weight)
                    .sum::<Vec4>()
                    / total
            };
            self.pixels = (0..self.size.element_product()).map(spread).collect();
        }
        self
    }

    /// White, with its alpha multiplied by `strength`.
    pub fn silhouette(mut self, strength: f32) -> Self {
        self.pixels.iter_mut().for_each(|pixel| *pixel = Vec4::splat(pixel.w * strength));
        self
    }

    pub fn picture(self) -> Picture {
        let bytes = |pixel: &Vec4| pixel.to_array().map(|share| (share * 255.0 + 0.5) as u8);
        Picture {
            corner: self.corner,
            size: self.size,
            texels: self.pixels.iter().map(bytes).collect(),
        }
    }
}

/// As the renderer's `interface.wgsl` does it, but that a bitmap is not smoothed and a portrait is left out.
fn shade(corners: &[Vertex; 3], weights: [f32; 3], pixel: Vec2, atlas: &Atlas) -> Vec4 {
    let mixed = |read: fn(&Vertex) -> Vec2| {
        corners.iter().zip(weights).map(|(each, weight)| read(each) * weight).sum::<Vec2>()
    };
    let Vertex { colours, clip, mask, gradient: [.., kind], .. } = corners[0];
    let ([first, second], clip) = (colours.map(Vec4::from), Vec4::from(clip));
    let (texel, along) = (
        atlas.texel(mixed(|each| each.texel.into())),
        mixed(|each| Vec2::from_slice(&each.gradient)),
    );
    let colour = match kind {
        Vertex::PORTRAIT => Vec4::ZERO,
        Vertex::BITMAP => (texel / texel.w.max(1e-3)).with_w(texel.w) * first + second,
        _ => {
            let along = if kind == Vertex::RADIAL { along.length() } else { along.x };
            first.lerp(second, along.clamp(0.0, 1.0)) * Vec4::ONE.with_w(texel.w)
        }
    };
    let is_inside = Rect { min: clip.xy(), max: clip.zw() }.contains(pixel);
    let masked = if mask[2] > 0.0 { atlas.texel(pixel + Vec2::from_slice(&mask)).w } else { 1.0 };
    let alpha = mixed(|each| Vec2::splat(each.coverage)).x * masked * f32::from(is_inside);
    colour.clamp(Vec4::ZERO, Vec4::ONE) * Vec4::ONE.with_w(alpha)
}
