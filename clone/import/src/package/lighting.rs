//! A level's lights, fog, post-process settings, baked light, and the light on what moves.

use std::rc::Rc;

use glam::{UVec3, Vec2, Vec3};
use soccar_content::{Fog, Harmonics, Level, Light, Mesh, Post, Probes, Sky};

use super::level::Component;
use super::library::{Library, Object, Opened};
use super::properties::Properties;
use super::texture::Bulk;
use crate::{Imported, Result};

soccar_facts::ledger! {
    area "import";
    /// The light from all round in an imported level that has no sky light.
    AMBIENT: f32 = 0.25, StandIn, "not recovered";
    /// The radius of a point light that states none, where the engine's own package is absent.
    LIGHT_RADIUS_UU: f32 = 1024.0, Likely, "the UDK's PointLightComponent.uc, in github.com/TotemArts/Renegade-X";
    /// The same for a fog's density and its falloff with height, for each 1000 uu.
    FOG_PER_KUU: [f32; 2] = [0.02, 0.2], Likely, "the UDK's ExponentialHeightFogComponent.uc, in github.com/TotemArts/Renegade-X";
    /// A lightmap's simple texture has this gamma, and is multiplied by its scale.
    LIGHTMAP_GAMMA: f32 = 2.2, StandIn, "the shader that reads it has not been seen";
}

pub(crate) struct Lighting {
    /// Those that are not baked come first.
    suns: Vec<Light>,
    has_live_sun: bool,
    /// Each place, colour and radius.
    lamps: Vec<(Vec3, Vec3, f32)>,
    ambient: Vec3,
    fog: Fog,
}

impl Lighting {
    pub fn of(components: &[Component], into: &mut Imported) -> Self {
        let mut all = Self {
            suns: Vec::new(),
            has_live_sun: false,
            lamps: Vec::new(),
            ambient: Vec3::splat(AMBIENT),
            fog: Fog::default(),
        };
        for Component { actor, object, properties, place } in components {
            let number =
                |name: &str, usual: f32| properties.get(name, Properties::number).unwrap_or(usual);
            let colour = |name: &str, strength: &str| {
                properties
                    .get(name, Properties::colour)
                    .map_or(Vec3::ONE, |colour| colour.truncate())
                    * number(strength, 1.0)
            };
            let (class, light) = (object.class(), colour("LightColor", "Brightness"));
            let is_live = class.starts_with("Dominant")
                || actor.contains("Toggleable")
                || actor.contains("Movable");
            if properties.get("bEnabled", Properties::flag) == Some(false) {
                continue;
            } else if class.ends_with("DirectionalLightComponent") {
                let sun = Light {
                    direction: -Vec3::from(place.matrix3.x_axis).normalize_or(Vec3::NEG_Z),
                    colour: light,
                };
                all.suns.insert(if is_live { 0 } else { all.suns.len() }, sun);
                all.has_live_sun |= is_live;
            } else if class.ends_with("PointLightComponent")
                || class.ends_with("SpotLightComponent")
            {
                all.lamps.push((
                    place.translation.into(),
                    light,
                    number("Radius", LIGHT_RADIUS_UU),
                ));
                into.missing.extend(is_live.then(|| {
                    format!("a light: `{actor}` is not baked, and we draw only directional ones")
                }));
            } else if class == "SkyLightComponent" {
                all.ambient = light.max(Vec3::splat(0.01));
            } else if class == "ExponentialHeightFogComponent" {
                let [density, falloff] = [
                    number("FogDensity", FOG_PER_KUU[0]),
                    number("FogHeightFalloff", FOG_PER_KUU[1]),
                ]
                .map(|each| each / 1000.0);
                let at_floor = density * libm::expf((falloff * place.translation.z).min(10.0));
                all.fog = Fog {
                    colour: colour("OppositeLightColor", "OppositeLightBrightness"),
                    density_per_uu: at_floor,
                    falloff_per_uu: falloff,
                };
            }
        }
        let extra = all.suns.len().saturating_sub(Level::MAX_LIGHTS);
        into.missing.extend((extra > 0).then(|| {
            format!("directional lights: {extra} beyond the {} that we draw", Level::MAX_LIGHTS)
        }));
        all
    }

    pub fn level(&self) -> Level {
        let mut level = Level::default();
        level.lights = self.suns.iter().copied().take(Level::MAX_LIGHTS).collect();
        level.sky = Sky { zenith: self.ambient, horizon: self.ambient, ground: self.ambient };
        (level.fog, level.probes, level.reflections_from) =
            (self.fog, Some(self.probes()), Some(Vec3::Z * 350.0));
        level
    }

    /// Through the standard arena's box. Nothing casts a shadow in them.
    fn probes(&self) -> Probes {
        let (min, max, counts) = (
            Vec3::new(-4000.0, -5800.0, 50.0),
            Vec3::new(4000.0, 5800.0, 1900.0),
            UVec3::new(7, 9, 2),
        );
        let probe = |index: u32| {
            let cell = UVec3::new(index, index / counts.x, index / (counts.x * counts.y)) % counts;
            let (point, mut light) =
                (min + (max - min) * cell.as_vec3() / (counts - 1).as_vec3(), Harmonics::default());
            self.suns.iter().take(1).for_each(|sun| light.add_light(sun.direction, sun.colour));
            for (place, colour, radius) in &self.lamps {
                let share =
                    (1.0 - point.distance_squared(*place) / (radius * radius).max(1.0)).max(0.0);
                light.add_light((place - point).normalize_or(Vec3::Z), colour * share * share);
            }
            for axis in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                light.add_light(axis, self.ambient * 4.0 / 6.0);
            }
            light
        };
        Probes { min, max, counts, harmonics: (0..counts.element_product()).map(probe).collect() }
    }
}

impl Library<'_> {
    pub fn grade(&self, level: &Rc<Opened>, post: &mut Post, into: &mut Imported) -> Result<()> {
        let Some(world) = level.objects().find(|each| each.class() == "WorldInfo") else {
            return Ok(());
        };
        let (own, _) = world.own()?;
        let Some(settings) = own.inner("DefaultPostProcessSettings") else { return Ok(()) };
        if settings.flag("bEnableBloom") != Some(false) {
            post.bloom = settings.number("Bloom_Scale").unwrap_or(0.0).max(0.0);
        }
        post.desaturation = settings.number("Scene_Desaturation").unwrap_or(0.0);
        post.tint = settings.vector("Scene_Colorize").unwrap_or(Vec3::ONE);
        let table = self.follow(level, settings.reference("ColorGrading_LookupTable").unwrap_or(0));
        match table.and_then(|table| table.map(|table| self.add_texture(&table, into)).transpose())
        {
            Ok(table) => post.colour_table = table,
            Err(cause) => _ = into.missing.insert(format!("the colour table: {cause}")),
        }
        Ok(())
    }

    /// A copy of `mesh` with a component's baked light, and the texture that goes with it.
    pub fn baked(
        &self,
        component: &Object,
        mesh: &Mesh,
        lighting: &Lighting,
        into: &mut Imported,
    ) -> Result<Option<(Mesh, Option<String>)>> {
        let (_, mut rest) = component.own()?;
        if rest.u32()? == 0 {
            return Ok(None);
        }
        rest.run(4).and_then(|_| rest.run(4))?;
        let kind = rest.u32()?;
        if kind == 0 {
            return Ok(None);
        }
        rest.run(16)?;
        // Ours multiplies the sky's light, and says how much of the first light is still to be added.
        let share = |light: Vec3| (light / lighting.ambient).extend(lighting.has_live_sun.into());
        let (mut mesh, package) = (mesh.clone(), component.package());
        if kind == 1 {
            rest.skip(4)?;
            Bulk::read(&mut rest, package)?;
            rest.skip(24)?;
            let (scale, samples) =
                (rest.vector()?, Bulk::read(&mut rest, package)?.data(&package.bytes)?);
            let light = |[blue, green, red, _]: &[u8; 4]| {
                (Vec3::from([*red, *green, *blue].map(f32::from)) / 255.0).powf(LIGHTMAP_GAMMA)
            };
            mesh.baked_light =
                samples.as_chunks().0.iter().map(|sample| share(light(sample) * scale)).collect();
            return match mesh.baked_light.len() == mesh.positions.len() {
                true => Ok(Some((mesh, None))),
                false => {
                    Err(format!("`{}` was lit when its mesh had other vertices", component.path()))
                }
            };
        }
        // The two directional textures come before the simple one.
        rest.skip(32)?;
        let (texture, scale, [uv_scale, uv_bias]) =
            (rest.i32()?, rest.vector()?, [rest.floats()?, rest.floats()?].map(Vec2::from));
        let texture = self.follow(&component.home, texture)?.ok_or_else(|| {
            format!("`{}` has only a directional lightmap, which we cannot draw", component.path())
        })?;
        mesh.lightmap_uvs.iter_mut().for_each(|uv| *uv = *uv * uv_scale + uv_bias);
        mesh.baked_light = vec![share(scale); mesh.positions.len()];
        Ok(Some((mesh, Some(self.add_texture(&texture, into)?))))
    }
}
