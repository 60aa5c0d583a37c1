//! Keyframes and the tweens between them. A timeline is read at a time and keeps no playhead, so nothing
//! that rebuilds a screen can restart it.

use glam::{Affine2, FloatExt, Vec2, Vec4};

use crate::Node;

/// How a tween reaches its key.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Ease {
    /// The key before holds until this one's frame.
    Jump,
    Linear,
    /// Fast, then slow.
    Out,
    InOut,
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub frame: u16,
    pub ease: Ease,
    pub offset: Vec2,
    pub scale: Vec2,
    pub turn_deg: f32,
    pub multiply: Vec4,
    pub add: Vec4,
}

impl Key {
    /// It leaves the node as it is.
    pub const fn at(frame: u16, ease: Ease) -> Self {
        Self {
            frame,
            ease,
            offset: Vec2::ZERO,
            scale: Vec2::ONE,
            turn_deg: 0.0,
            multiply: Vec4::ONE,
            add: Vec4::ZERO,
        }
    }

    pub const fn moved(self, x: f32, y: f32) -> Self {
        Self { offset: Vec2::new(x, y), ..self }
    }

    pub const fn scaled(self, x: f32, y: f32) -> Self {
        Self { scale: Vec2::new(x, y), ..self }
    }

    pub const fn faded(self, alpha: f32) -> Self {
        Self { multiply: Vec4::new(1.0, 1.0, 1.0, alpha), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Timeline<'a> {
    /// The movie's own frames a second.
    pub rate_hz: f32,
    /// In the order of their frames.
    pub keys: &'a [Key],
    pub loops: bool,
}

impl Node {
    /// As `timeline` has it after `time_s`, about its parent's origin.
    pub fn animated(mut self, timeline: &Timeline, time_s: f32) -> Self {
        let Some(last) = timeline.keys.last() else { return self };
        let frame = time_s * timeline.rate_hz;
        let frame =
            if timeline.loops { frame.rem_euclid(f32::from(last.frame.max(1))) } else { frame };
        let next = timeline.keys.partition_point(|key| f32::from(key.frame) <= frame);
        let (from, to) =
            (timeline.keys[next.saturating_sub(1)], timeline.keys.get(next).unwrap_or(last));
        let share = ((frame - f32::from(from.frame))
            / f32::from(to.frame.abs_diff(from.frame).max(1)))
        .clamp(0.0, 1.0);
        let share = match to.ease {
            Ease::Jump => 0.0,
            Ease::Linear => share,
            Ease::Out => 1.0 - (1.0 - share).powi(3),
            Ease::InOut => share * share * (3.0 - 2.0 * share),
        };
        let colour = crate::ColourTransform {
            multiply: from.multiply.lerp(to.multiply, share),
            add: from.add.lerp(to.add, share),
        };
        self.colour = colour.after(self.colour);
        let turn = from.turn_deg.lerp(to.turn_deg, share).to_radians();
        self.transformed(Affine2::from_scale_angle_translation(
            from.scale.lerp(to.scale, share),
            turn,
            from.offset.lerp(to.offset, share),
        ))
    }
}
