//! What every shader knows about the frame. It mirrors `Frame` in `shaders/frame.wgsl`.

use glam::{Mat4, Vec3, Vec4};
use soccar_content::{Level, Light, Scene, ToneMapper};

use crate::projection::{clip_from_world, shadow_from_world};

pub(crate) const SHADOW_TEXELS: u32 = 1024;
/// Half the side of the sharp shadow map ahead of the camera, and of the one over the whole arena.
const SHADOW_REACH_UU: [f32; 2] = [800.0, 7500.0];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct FrameUniforms {
    clip_from_world: Mat4,
    direction_from_clip: Mat4,
    shadow_from_world: [Mat4; 2],
    eye: Vec4,
    size: Vec4,
    light_directions: [Vec4; Level::MAX_LIGHTS],
    light_colours: [Vec4; Level::MAX_LIGHTS],
    sky: [Vec4; 3],
    fog_colour: Vec4,
    fog_shape: Vec4,
    shadow_texel_uu: Vec4,
    tone: Vec4,
    tone_blend: Vec4,
    grade: Vec4,
}

impl FrameUniforms {
    pub fn new(scene: &Scene, [width, height]: [u32; 2]) -> Self {
        let Level { sky, fog, post, .. } = &*scene.level;
        let unlit = Light { direction: Vec3::Z, colour: Vec3::ZERO };
        let lights = [0, 1].map(|index| scene.level.lights.get(index).copied().unwrap_or(unlit));
        let aspect = width as f32 / height as f32;
        let from_origin = soccar_content::View { eye: Vec3::ZERO, ..scene.view };
        let centres =
            [scene.view.eye + scene.view.axes.x_axis * SHADOW_REACH_UU[0] * 0.75, Vec3::ZERO];
        let (mapper, curve, blend) = match post.tone_mapper {
            ToneMapper::Gamma => (0.0, [1.0; 2], Vec3::ZERO),
            ToneMapper::Curve { a, b } => (1.0, [a, b], Vec3::ZERO),
            ToneMapper::Blended { a, b, scale, threshold, toe } => {
                (2.0, [a, b], Vec3::new(scale, threshold, toe))
            }
        };
        let texel_uu = SHADOW_REACH_UU.map(|reach| 2.0 * reach / SHADOW_TEXELS as f32);
        Self {
            clip_from_world: clip_from_world(&scene.view, aspect),
            direction_from_clip: clip_from_world(&from_origin, aspect).inverse(),
            shadow_from_world: [0, 1].map(|map| {
                shadow_from_world(
                    lights[0].direction,
                    centres[map],
                    SHADOW_REACH_UU[map],
                    SHADOW_TEXELS,
                )
            }),
            eye: scene.view.eye.extend(scene.time_s),
            size: Vec4::new(width as f32, height as f32, post.bloom, f32::from(post.anti_aliasing)),
            light_directions: lights.map(|light| light.direction.normalize_or(Vec3::Z).extend(0.0)),
            light_colours: lights.map(|light| light.colour.extend(0.0)),
            sky: [sky.zenith, sky.horizon, sky.ground].map(|colour| colour.extend(0.0)),
            fog_colour: fog.colour.extend(0.0),
            fog_shape: Vec4::new(fog.density_per_uu, fog.falloff_per_uu, 0.0, 0.0),
            shadow_texel_uu: Vec4::new(texel_uu[0], texel_uu[1], 0.0, 0.0),
            tone: Vec4::new(curve[0], curve[1], post.exposure, mapper),
            tone_blend: blend.extend(f32::from(post.colour_table.is_some())),
            grade: post.tint.extend(post.desaturation),
        }
    }
}
