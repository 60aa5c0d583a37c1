//! A material, through its chain of instances, as a recipe: the first texture and the first colour that feed each input.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec4};
use soccar_content::{Blend, Material, Recipe, Shading};

use super::library::{LONGEST_CHAIN, Library, Object};
use super::properties::{Properties, Value};
use super::{Reference, string};
use crate::bytes::Reader;
use crate::{Imported, Result};

pub(crate) const CLASSES: &[&str] =
    &["Material", "MaterialInstanceConstant", "MaterialInstanceTimeVarying", "DecalMaterial"];

/// By their names in lower case. The nearest instance's win.
#[derive(Default)]
struct Parameters {
    colours: BTreeMap<String, Vec4>,
    textures: BTreeMap<String, (Object, Reference)>,
    switches: BTreeMap<String, bool>,
}

#[derive(Default)]
struct Feed {
    colour: Option<Vec4>,
    /// With the object whose package names it.
    texture: Option<(Object, Reference)>,
}

/// Returns the textures that it names.
fn resource(reader: &mut Reader) -> Result<Vec<Reference>> {
    reader.list(string)?;
    reader.run(8)?;
    reader.skip(4 + 16 + 4)?;
    let textures = reader.list(|each| each.i32())?;
    reader.skip(24)?;
    reader.run(16)?;
    reader.skip(16).map(|()| textures)
}

impl Parameters {
    fn add(&mut self, instance: &Object, own: &Properties, mut rest: Reader) {
        let package = instance.package();
        let named = |list: &str| {
            package
                .structures(own, list)
                .into_iter()
                .filter_map(|each| Some((each.text("ParameterName")?.to_lowercase(), each)))
        };
        for (name, each) in named("VectorParameterValues").chain(named("ScalarParameterValues")) {
            if let Some(colour) =
                each.colour("ParameterValue").or(each.number("ParameterValue").map(Vec4::splat))
            {
                self.colours.entry(name).or_insert(colour);
            }
        }
        for (name, each) in named("TextureParameterValues") {
            if let Some(texture) = each.reference("ParameterValue").filter(|texture| *texture != 0)
            {
                self.textures.entry(name).or_insert((instance.clone(), texture));
            }
        }
        // Only an instance with switches of its own has anything after its properties.
        let switches = rest
            .u32()
            .and_then(|_| resource(&mut rest))
            .and_then(|_| rest.skip(16))
            .and_then(|()| {
                rest.list(|each| {
                    Ok((package.name(each)?, each.u32()? != 0, each.u32()? != 0, each.skip(16)?))
                })
            });
        for (name, value, ..) in
            switches.unwrap_or_default().into_iter().filter(|(_, _, is_set, _)| *is_set)
        {
            self.switches.entry(name.to_lowercase()).or_insert(value);
        }
    }

    /// Walks the graph behind one of `material`'s inputs.
    fn feed(&self, material: &Object, own: &Properties, input: &str) -> Feed {
        let linked = |from: &Properties, input: &str| from.inner(input)?.reference("Expression");
        let (mut feed, mut seen, mut pending) =
            (Feed::default(), BTreeSet::new(), Vec::from_iter(linked(own, input)));
        while let Some(next) = pending.pop() {
            let Some(Ok((node, _))) =
                seen.insert(next).then(|| material.package().properties(next))
            else {
                continue;
            };
            let (class, name) = (
                material.package().class_of(next),
                node.text("ParameterName").unwrap_or_default().to_lowercase(),
            );
            let class = class.strip_prefix("MaterialExpression").unwrap_or(class);
            let channel = |name| node.number(name).unwrap_or(0.0);
            let colour = match class {
                "StaticSwitchParameter" => {
                    let is_on = self
                        .switches
                        .get(&name)
                        .copied()
                        .or(node.flag("DefaultValue"))
                        .unwrap_or(false);
                    pending.extend(linked(&node, if is_on { "A" } else { "B" }));
                    continue;
                }
                _ if class.starts_with("TextureSample") => {
                    let own = node.reference("Texture").map(|texture| (material.clone(), texture));
                    feed.texture = feed.texture.or(self.textures.get(&name).cloned()).or(own);
                    continue;
                }
                "Constant" => Some(Vec4::splat(channel("R"))),
                "Constant3Vector" | "Constant4Vector" => {
                    Some(Vec4::new(channel("R"), channel("G"), channel("B"), 1.0))
                }
                "VectorParameter" => Some(
                    self.colours
                        .get(&name)
                        .copied()
                        .or(node.colour("DefaultValue"))
                        .unwrap_or(Vec4::W),
                ),
                "ScalarParameter" => Some(
                    self.colours
                        .get(&name)
                        .copied()
                        .unwrap_or(Vec4::splat(channel("DefaultValue"))),
                ),
                _ => None,
            };
            feed.colour = feed.colour.or(colour);
            let inputs = node.0.iter().rev().filter(|(_, value)| matches!(value, Value::Struct(_)));
            pending.extend(inputs.filter_map(|(input, _)| linked(&node, input)));
        }
        feed
    }

    /// A cooked material has lost its graph, so names are all that there is to go by.
    fn guess(&self, material: &Object, listed: &[Reference], word: &str, suffix: &str) -> Feed {
        let by_word = self
            .textures
            .iter()
            .find(|(name, _)| name.contains(word))
            .map(|(_, texture)| texture.clone());
        let by_suffix = listed
            .iter()
            .find(|each| material.package().name_of(**each).to_lowercase().ends_with(suffix));
        Feed {
            colour: self
                .colours
                .iter()
                .find(|(name, _)| name.contains(word) && name.contains("color"))
                .map(|(_, colour)| *colour),
            texture: by_word.or(by_suffix.map(|texture| (material.clone(), *texture))),
        }
    }
}

impl Library<'_> {
    pub fn material(&self, object: &Object, into: &mut Imported) -> Result<Material> {
        let (mut parameters, mut base) = (Parameters::default(), object.clone());
        for step in 0.. {
            if !base.class().starts_with("MaterialInstance") {
                break;
            } else if step == LONGEST_CHAIN {
                return Err(format!("`{}` is its own parent", object.path()));
            }
            let (own, rest) = base.own()?;
            parameters.add(&base, &own, rest);
            let parent = self.follow(&base.home, own.reference("Parent").unwrap_or(0))?;
            base = parent.ok_or_else(|| format!("`{}` has no parent", base.path()))?;
        }
        let (own, mut rest) = base.own()?;
        let mut feeds = ["DiffuseColor", "EmissiveColor", "Normal"]
            .map(|input| parameters.feed(&base, &own, input));
        if feeds.iter().all(|feed| feed.colour.is_none() && feed.texture.is_none()) {
            let listed = rest.u32().and_then(|_| resource(&mut rest)).unwrap_or_default();
            feeds = [("diffuse", "_d"), ("emissive", "_e"), ("normal", "_n")]
                .map(|(word, end)| parameters.guess(&base, &listed, word, end));
            into.notes.push(format!(
                "`{}` has no graph, so its textures were chosen by their names",
                base.path()
            ));
        }

        let (mut material, mut recipe) = (Material::default(), Recipe::default());
        let mut map = |feed: &Feed| {
            let texture = feed
                .texture
                .as_ref()
                .map(|(owner, texture)| self.follow(&owner.home, *texture))
                .transpose()?;
            texture.flatten().map(|texture| self.add_texture(&texture, into)).transpose()
        };
        [recipe.diffuse_map, recipe.emissive_map, recipe.normal_map] =
            [map(&feeds[0])?, map(&feeds[1])?, map(&feeds[2])?];
        recipe.colour = feeds[0].colour.map_or(Vec3::ONE, Vec4::truncate);
        recipe.emissive =
            feeds[1].colour.map_or(Vec3::splat(feeds[1].texture.is_some().into()), Vec4::truncate);
        material.blend = match own.text("BlendMode").unwrap_or("BLEND_Opaque") {
            "BLEND_Opaque" => Blend::Opaque,
            "BLEND_Additive" => Blend::Additive,
            mode if mode.contains("Modulate") => {
                return Err(format!(
                    "`{}` multiplies what is behind it, which we cannot draw",
                    base.path()
                ));
            }
            // A masked one is cut out by its texture's alpha.
            _ => Blend::Translucent,
        };
        recipe.opacity = parameters
            .feed(&base, &own, "Opacity")
            .colour
            .map_or(1.0, |colour| colour.x.clamp(0.0, 1.0));
        (material.two_sided, material.unlit) =
            (own.flag("TwoSided") == Some(true), own.text("LightingModel") == Some("MLM_Unlit"));
        material.shading = Shading::Recipe(recipe);
        Ok(material)
    }

    /// Returns its id.
    pub fn add_texture(&self, texture: &Object, into: &mut Imported) -> Result<String> {
        if !super::texture::CLASSES.contains(&texture.class()) {
            return Err(format!(
                "`{}` is a {}, which we cannot draw",
                texture.path(),
                texture.class()
            ));
        }
        if !into.pack.textures.contains_key(&texture.id()) {
            into.pack.textures.insert(texture.id(), self.texture(texture, &mut into.notes)?.into());
        }
        Ok(texture.id())
    }

    /// Returns its id. One that cannot be had is listed as missing, and a plain one stands in.
    pub fn add_material(&self, material: Result<Option<Object>>, into: &mut Imported) -> String {
        let added = material.and_then(|material| {
            let Some(material) = material else { return Ok(None) };
            if !into.pack.materials.contains_key(&material.id()) {
                let made = self.material(&material, into)?;
                into.pack.materials.insert(material.id(), made.into());
            }
            Ok(Some(material.id()))
        });
        let id = added.map_err(|cause| into.missing.insert(format!("a material: {cause}")));
        id.ok().flatten().unwrap_or_else(|| into.plain_material())
    }
}
