//! A level's actors, and those of the sub-levels that it starts with, as placements.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Mat4, Vec3};
use soccar_content::{Level, Mesh, Placement};

use super::library::{Inherited, Library, Object, Opened};
use super::lighting::Lighting;
use super::mesh::StaticMesh;
use super::properties::Properties;
use super::streaming::{Loads, sub_levels};
use crate::{Imported, Result};

/// Components that would be seen, and that we have no way to draw.
const UNDRAWN: [(&str, &str); 8] = [
    ("ModelComponent", "brush geometry"),
    ("ParticleSystemComponent", "particle systems"),
    ("SkeletalMeshComponent", "skeletal meshes"),
    ("TerrainComponent", "terrain"),
    ("LandscapeComponent", "landscape"),
    ("DecalComponent", "decals"),
    ("FluidSurfaceComponent", "fluid surfaces"),
    ("InstancedStaticMeshComponent", "painted foliage"),
];

/// By the engine's table of 16,384 sines.
fn rotation(units: Vec3) -> Mat3 {
    let [(sp, cp), (sy, cy), (sr, cr)] = units
        .to_array()
        .map(|units| libm::sincosf((units as i32 >> 2 & 16383) as f32 * TAU / 16384.0));
    Mat3::from_cols(
        Vec3::new(cp * cy, cp * sy, sp),
        Vec3::new(sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, -sr * cp),
        Vec3::new(-(cr * sp * cy + sr * sy), cy * sr - cr * sp * sy, cr * cp),
    )
}

/// An actor and a component have their own names for the move and the two scales.
fn transform(properties: &Inherited, [at, scale, scales]: [&str; 3]) -> Affine3A {
    let vector = |name: &str| properties.get(name, Properties::vector);
    let size = vector(scales).unwrap_or(Vec3::ONE)
        * properties.get(scale, Properties::number).unwrap_or(1.0);
    let axes = rotation(vector("Rotation").unwrap_or_default()) * Mat3::from_diagonal(size);
    Affine3A::from_mat3_translation(
        axes,
        vector(at).unwrap_or_default() - axes * vector("PrePivot").unwrap_or_default(),
    )
}

/// Something that an actor shows or lights with, and where it is.
pub(crate) struct Component {
    pub actor: String,
    pub object: Object,
    pub properties: Inherited,
    pub place: Affine3A,
}

impl Library<'_> {
    pub fn components(&self, level: &Rc<Opened>) -> Result<Vec<Component>> {
        let persistent = level.pick(None, &["Level"]).map_err(|_| "it is not a level")?;
        let (_, mut rest) = persistent.own()?;
        rest.skip(4)?;
        let mut components = Vec::new();
        for actor in rest
            .list(|each| each.i32())?
            .into_iter()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter(|each| *each > 0)
        {
            let Some(actor) = self.follow(level, actor)? else { continue };
            let own = self.inherited(&actor)?;
            let place = transform(&own, ["Location", "DrawScale", "DrawScale3D"]);
            let mut parts = Vec::new();
            for name in ["StaticMeshComponent", "LightComponent", "Component"] {
                parts.extend(self.object(&own, name).ok().flatten().map(|part| (part, place)));
            }
            // A cooked level gathers many in one actor, with a matrix for each after its properties.
            let (gathered, mut matrices) = actor.own()?;
            for part in ["StaticMeshComponents", "LightComponents"]
                .iter()
                .flat_map(|name| level.package.references(&gathered, name))
            {
                let place = Affine3A::from_mat4(Mat4::from_cols_array(&matrices.floats()?));
                parts.extend(self.follow(level, part)?.map(|part| (part, place)));
            }
            for (object, place) in parts {
                let properties = self.inherited(&object)?;
                let is_hidden = [(&own, "bHidden"), (&properties, "HiddenGame")]
                    .iter()
                    .any(|(of, flag)| of.get(flag, Properties::flag) == Some(true));
                if !is_hidden || !object.class().contains("Mesh") {
                    let place = place * transform(&properties, ["Translation", "Scale", "Scale3D"]);
                    components.push(Component {
                        actor: actor.name().into(),
                        object,
                        properties,
                        place,
                    });
                }
            }
        }
        Ok(components)
    }

    /// With `overrides` in place of its own materials, where they name one.
    pub fn mesh(
        &self,
        object: &Object,
        overrides: Vec<Result<Option<Object>>>,
        into: &mut Imported,
    ) -> Result<Mesh> {
        let (StaticMesh { mut mesh, materials, .. }, mut overrides) =
            (StaticMesh::of(object)?, overrides.into_iter());
        for (section, own) in mesh.sections.iter_mut().zip(materials) {
            let other = overrides.next().filter(|other| !matches!(other, Ok(None)));
            section.material =
                self.add_material(other.unwrap_or_else(|| self.follow(&object.home, own)), into);
        }
        Ok(mesh)
    }

    pub fn level(&self, top: &Rc<Opened>, into: &mut Imported) -> Result<Level> {
        let (mut packages, mut components) = (vec![top.clone()], Vec::new());
        for sub_level in sub_levels(top)? {
            match (sub_level.loads != Loads::Later).then(|| self.named(&sub_level.name, top)) {
                Some(Ok(found)) if packages.iter().any(|known| Rc::ptr_eq(known, &found)) => {}
                Some(Ok(found)) => packages.push(found),
                Some(Err(cause)) => _ = into.missing.insert(format!("a sub-level: {cause}")),
                None => into.notes.push(format!(
                    "sub-level `{}` is not loaded at the start, so it is left out",
                    sub_level.name
                )),
            }
        }
        for package in &packages {
            components.extend(self.components(package)?);
            for (class, words) in UNDRAWN {
                let count = package.objects().filter(|each| each.class() == class).count();
                into.missing.extend((count > 0).then(|| {
                    format!("{words}: {count} in `{}`, which we cannot draw", package.name())
                }));
            }
        }
        let lighting = Lighting::of(&components, into);
        let (mut level, mut made) = (lighting.level(), BTreeMap::new());
        self.grade(top, &mut level.post, into)?;
        for component in
            components.iter().filter(|each| each.object.class() == "StaticMeshComponent")
        {
            match self.place(component, &lighting, &mut made, into) {
                Ok(placement) => level.placements.extend(placement),
                Err(cause) => _ = into.missing.insert(format!("a mesh: {cause}")),
            }
        }
        Ok(level)
    }

    fn place(
        &self,
        component: &Component,
        lighting: &Lighting,
        made: &mut BTreeMap<String, Arc<Mesh>>,
        into: &mut Imported,
    ) -> Result<Option<Placement>> {
        let source = self.object(&component.properties, "StaticMesh")?;
        let Some(source) = source.filter(|_| component.place.matrix3.determinant() != 0.0) else {
            return Ok(None);
        };
        let overrides: Vec<_> = component
            .properties
            .holder("Materials")
            .iter()
            .flat_map(|(home, own)| {
                home.package
                    .references(own, "Materials")
                    .into_iter()
                    .map(|each| self.follow(home, each))
            })
            .collect();
        let names = overrides.iter().map(|each| each.iter().flatten().map(Object::id).collect());
        let mut placement = Placement::default();
        placement.mesh = [source.id()].into_iter().chain(names).collect::<Vec<String>>().join("+");
        let mut mesh = match made.get(&placement.mesh) {
            Some(mesh) => mesh.clone(),
            None => self.mesh(&source, overrides, into)?.into(),
        };
        made.insert(placement.mesh.clone(), mesh.clone());
        if let Some((lit, lightmap)) = self.baked(&component.object, &mesh, lighting, into)? {
            (mesh, placement.mesh, placement.lightmap) =
                (lit.into(), component.object.id(), lightmap);
        }
        into.pack.meshes.insert(placement.mesh.clone(), mesh);
        (placement.name, placement.transform) = (component.actor.clone(), component.place);
        placement.casts_shadow =
            component.properties.get("CastShadow", Properties::flag).unwrap_or(true);
        Ok(Some(placement))
    }
}
