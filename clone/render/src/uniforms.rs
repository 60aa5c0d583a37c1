//! What every shader knows about the frame. It mirrors `Frame` in `shaders/frame.wgsl`.

use glam::{Mat4, Vec3, Vec4};
use soccar_content::{Level, Light, Scene, ToneMapper};

use crate::Quality;
use crate::post::Post;
use crate::shadows::Shadows;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct FrameUniforms {
    pub clip_from_world: Mat4,
    direction_from_clip: Mat4,
    pub shadow_from_world: [Mat4; 2],
    eye: Vec4,
    size: Vec4,
    second_light: [Vec4; 2],
    car_light: [Vec4; 2],
    sky: [Vec4; 3],
    fog_colour: Vec4,
    fog_shape: Vec4,
    shadow_texel_uu: Vec4,
    tone: Vec4,
    tone_blend: Vec4,
    grade: Vec4,
    bloom_between: Vec4,
}

impl FrameUniforms {
    pub fn new(
        scene: &Scene,
        [width, height]: [u32; 2],
        quality: Quality,
        shadows: &Shadows,
    ) -> Self {
        let Level { sky, fog, post, .. } = &*scene.level;
        let unlit = Light { direction: Vec3::Z, colour: Vec3::ZERO };
        let second = scene.level.lights.get(1).copied().unwrap_or(unlit);
        let packed = |light: Light| {
            [light.direction.normalize_or(Vec3::Z).extend(0.0), light.colour.extend(0.0)]
        };
        let aspect = width as f32 / height as f32;
        let from_origin = soccar_content::View { eye: Vec3::ZERO, ..scene.view };
        let bloom = if Post::stages(post, quality).bloom { post.bloom } else { 0.0 };
        let (mapper, curve, blend) = match post.tone_mapper {
            ToneMapper::Gamma => (0.0, [1.0; 2], Vec3::ZERO),
            ToneMapper::Curve { a, b } => (1.0, [a, b], Vec3::ZERO),
            ToneMapper::Blended { a, b, scale, threshold, toe } => {
                (2.0, [a, b], Vec3::new(scale, threshold, toe))
            }
        };
        let texel_uu = shadows.texels_uu();
        Self {
            clip_from_world: scene.view.clip_from_world(aspect),
            direction_from_clip: from_origin.clip_from_world(aspect).inverse(),
            shadow_from_world: shadows.views(scene),
            eye: scene.view.eye.extend(scene.time_s),
            size: Vec4::new(width as f32, height as f32, bloom, scene.clear_within_uu),
            second_light: packed(second),
            car_light: packed(scene.level.car_light.unwrap_or(second)),
            sky: [sky.zenith, sky.horizon, sky.ground].map(|colour| colour.extend(0.0)),
            fog_colour: fog.colour.extend(0.0),
            fog_shape: Vec4::new(fog.density_per_uu, fog.falloff_per_uu, 0.0, 0.0),
            shadow_texel_uu: Vec4::new(texel_uu[0], texel_uu[1], 0.0, 0.0),
            tone: Vec4::new(curve[0], curve[1], post.exposure, mapper),
            tone_blend: blend.extend(f32::from(post.colour_table.is_some())),
            grade: post.tint.extend(post.desaturation),
            bloom_between: post
                .bloom_between
                .map_or(Vec4::ZERO, |[from, to]| Vec4::new(from, to, 1.0, 0.0)),
        }
    }
}
