//! A design: the kit's files, then each arena that it extends, then its own, merged key by key.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;
use soccar_content::{
    Ambience, Crowd, Level, Light, Motion, Pack, PackError, Source, ToneMapper, all_finite,
};
use toml::{Table, Value};

use super::colour::Colour;
use super::materials::{Climate, Finish};
use super::parts::Part;
use super::unknown;
use super::weather::Fall;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Design {
    #[serde(rename = "about")]
    _about: String,
    extends: Option<String>,
    /// Dotted paths to what it does not inherit.
    without: Vec<String>,
    maps: Vec<String>,
    pub light: Lighting,
    sky: Sky,
    fog: Fog,
    pub climate: Climate,
    pub grade: Grade,
    crowd: Crowd,
    /// Each sound's gain in dB.
    ambience: BTreeMap<String, f32>,
    pub pads: Option<Vec<Part>>,
    pub materials: BTreeMap<String, Finish>,
    pub shapes: BTreeMap<String, Vec<Part>>,
    pub scenery: BTreeMap<String, Group>,
    pub weather: BTreeMap<String, Fall>,
    /// Its own id, and those of the arenas that it extends.
    #[serde(skip)]
    pub lineage: Vec<String>,
    /// Those that its own file brings in.
    #[serde(skip)]
    pub own_materials: Vec<String>,
    /// The scenery's names, as written.
    #[serde(skip)]
    order: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Lighting {
    sun: Lamp,
    fill: Option<Lamp>,
    cars: Option<Lamp>,
    /// Floodlights begin to fail this far from the middle, and leave `beyond` of the light at twice that.
    pub reach_uu: Option<f32>,
    pub beyond: f32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lamp {
    from: Vec3,
    colour: Colour,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sky {
    zenith: Colour,
    horizon: Colour,
    ground: Colour,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Fog {
    colour: Colour,
    density_per_uu: f32,
    falloff_per_uu: f32,
}

const POST: &str = "github.com/auoie/carball, notes/post-processing.md";

soccar_facts::ledger! {
    area "look";
    /// DFH Stadium's tone mapper.
    DFH_TONE_MAPPER: ToneMapper = ToneMapper::Blended { a: 0.22, b: 1.0275, scale: 1.0, threshold: 0.2554, toe: 0.5 }, Likely, POST;
    /// After it, each channel is multiplied by the first figure, and raised to the second.
    DFH_CONTRAST: [f32; 2] = [1.25, 1.3], Likely, POST;
    /// Its bloom fades in between these brightnesses.
    DFH_BLOOM: [f32; 2] = [2.0, 4.0], Likely, POST;
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Grade {
    /// It has DFH Stadium's tone mapper, contrast and bloom, and not ours.
    as_dfh: bool,
    exposure: f32,
    bloom: f32,
    saturation: f32,
    sparkle: f32,
    /// Added to the screen's darkest colours, and to its brightest.
    shadows: Vec3,
    highlights: Vec3,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Group {
    pub parts: Vec<Part>,
    /// It is orange's end, and is mirrored to blue's.
    pub ends: bool,
    pub casts: bool,
    pub baked: bool,
    pub motion: Option<Motion>,
}

impl Default for Group {
    fn default() -> Self {
        Self { parts: Vec::new(), ends: false, casts: true, baked: true, motion: None }
    }
}

impl Grade {
    pub fn apply(&self, colour: Vec3) -> Vec3 {
        let [gain, power] = if self.as_dfh { DFH_CONTRAST } else { [1.0; 2] };
        let colour = (colour * gain).map(|channel| libm::powf(channel, power).min(1.0));
        let grey = colour.dot(Vec3::new(0.3, 0.59, 0.11));
        let vivid = Vec3::splat(grey).lerp(colour, self.saturation) * (1.0 + self.sparkle * grey);
        vivid + self.shadows * (1.0 - grey).powi(4) + self.highlights * grey * grey
    }
}

/// Read twice: as a design, so that a mistake is given with its line, and as a table to merge.
fn read(source: &Source) -> Result<(Design, Table), PackError> {
    let blame = |cause: String| PackError::new(&source.file, cause);
    let table = soccar_content::parse_toml(&source.text).map_err(blame)?;
    all_finite(&table).map_err(blame)?;
    Ok((toml::from_str(&source.text).map_err(|error| blame(error.to_string()))?, table))
}

const SHADER_KEYS: [&str; 3] = ["shader", "colours", "numbers"];
const RECIPE_KEYS: [&str; 4] = ["colour", "emissive", "roughness", "metallic"];

fn merge(onto: &mut Table, from: Table) {
    for (key, value) in from {
        match (onto.get_mut(&key), value) {
            (Some(Value::Table(onto)), Value::Table(from)) if key != "motion" => {
                // A material that is given a plain colour loses its shader, and the other way round.
                for (given, lost) in [("colour", &SHADER_KEYS[..]), ("shader", &RECIPE_KEYS[..])] {
                    onto.retain(|key, _| !(from.contains_key(given) && lost.contains(&key)));
                }
                merge(onto, from);
            }
            (_, value) => _ = onto.insert(key, value),
        }
    }
}

fn remove(table: &mut Table, path: &str) -> Option<()> {
    match path.split_once('.') {
        Some((outer, rest)) => remove(table.get_mut(outer)?.as_table_mut()?, rest),
        // Any other way of removing would change the order of the rest.
        None => table.contains_key(path).then(|| table.retain(|key, _| key != path)),
    }
}

fn nearest(table: &Table, path: &str) -> String {
    let inner = table.iter().filter_map(|(outer, value)| Some((outer, value.as_table()?)));
    let inner =
        inner.flat_map(|(outer, table)| table.keys().map(move |key| format!("{outer}.{key}")));
    super::suggestion(path, &table.keys().cloned().chain(inner).collect::<Vec<_>>())
}

impl Design {
    pub fn of(pack: &Pack, id: &str) -> Result<Self, PackError> {
        let (mut lineage, mut layers) = (Vec::new(), Vec::new());
        let (mut next, mut asker) = (Some(id.to_owned()), soccar_content::MANIFEST);
        while let Some(id) = next {
            let missing = || PackError::new(asker, unknown("arena", &id, pack.arenas.keys()));
            let source = pack.arenas.get(&id).ok_or_else(missing)?;
            if lineage.contains(&id) {
                return Err(PackError::new(
                    asker,
                    format!(
                        "`{id}` extends itself: give a variant an id of its own, or copy the whole design"
                    ),
                ));
            }
            let (design, table) = read(source)?;
            (next, asker) = (design.extends.clone(), &source.file);
            lineage.push(id);
            layers.push((source, design, table));
        }
        let (file, maps) = (&layers[0].0.file, layers[0].1.maps.clone());
        let mut merged = Table::new();
        for source in pack.kit.values() {
            merge(&mut merged, read(source)?.1);
        }
        let mut own_materials = Vec::new();
        for (source, design, table) in layers.into_iter().rev() {
            let is_new =
                |name: &&String| merged.get("materials").and_then(|all| all.get(*name)).is_none();
            own_materials = design.materials.keys().filter(is_new).cloned().collect();
            if let Some(path) = design.without.iter().find(|at| remove(&mut merged, at).is_none()) {
                let cause = format!("`without` names `{path}`, which it does not inherit");
                return Err(PackError::new(&source.file, cause + &nearest(&merged, path)));
            }
            merge(&mut merged, table);
        }
        let scenery = merged.get("scenery").and_then(Value::as_table);
        let order = scenery.iter().flat_map(|groups| groups.keys().cloned()).collect();
        let design: Self = merged.try_into().map_err(|error| PackError::new(file, error))?;
        if design.fog.density_per_uu.min(design.fog.falloff_per_uu) < 0.0 {
            return Err(PackError::new(file, "the fog's figures cannot be negative"));
        }
        design.climate.check().map_err(|cause| PackError::new(file, cause))?;

        Ok(Self { lineage, order, maps, own_materials, ..design })
    }

    /// As written, which is the order of drawing; but the sky is behind everything.
    pub fn groups(&self) -> impl Iterator<Item = (&String, &Group)> {
        let (sky, rest): (Vec<_>, Vec<_>) = self.order.iter().partition(|name| *name == "sky");
        rest.into_iter().chain(sky).map(|name| (name, &self.scenery[name]))
    }

    /// The deferred level.
    pub fn header(&self, pack: &Pack, id: &str) -> Level {
        let light = |lamp: Lamp| Light { direction: lamp.from, colour: lamp.colour.0 };
        let (Self { sky, fog, grade, .. }, mut level) = (self, Level::default());
        level.lights = [self.light.sun].into_iter().chain(self.light.fill).map(light).collect();
        level.car_light = self.light.cars.map(light);
        [level.sky.zenith, level.sky.horizon, level.sky.ground] =
            [sky.zenith.0, sky.horizon.0, sky.ground.0];
        (level.fog.colour, level.fog.density_per_uu, level.fog.falloff_per_uu) =
            (fog.colour.0, fog.density_per_uu, fog.falloff_per_uu);
        level.reflections_from = Some(Vec3::Z * 350.0);
        level.post.tone_mapper =
            ToneMapper::Blended { a: 0.34, b: 1.2, scale: 0.62, threshold: 0.06, toe: 0.8 };
        if grade.as_dfh {
            level.post.tone_mapper = DFH_TONE_MAPPER;
            level.post.bloom_between = Some(DFH_BLOOM);
        }
        (level.post.exposure, level.post.bloom) = (grade.exposure, grade.bloom);
        let sound =
            |(id, gain_db): (&String, &f32)| Ambience { sound: id.clone(), gain_db: *gain_db };
        (level.crowd, level.ambience) = (self.crowd, self.ambience.iter().map(sound).collect());
        level.thumbnail =
            Some(crate::ids::thumbnail(id)).filter(|id| pack.textures.contains_key(id));
        (level.maps, level.is_deferred) = (self.maps.clone(), true);
        level
    }
}
