//! A static mesh's first level of detail.

use glam::{Vec2, Vec3, Vec4};
use soccar_content::{Mesh, Section};

use super::library::Object;
use super::texture::Bulk;
use super::{Package, Reference};
use crate::Result;
use crate::bytes::Reader;

pub(crate) struct StaticMesh {
    /// Its sections have no materials yet.
    pub mesh: Mesh,
    /// Each section's.
    pub materials: Vec<Reference>,
    pub half_extent: Vec3,
}

/// Bytes for each element, a count, and the elements.
fn sized<'a>(reader: &mut Reader<'a>) -> Result<Reader<'a>> {
    let each = reader.size()?;
    reader.run(each).map(Reader::new)
}

fn half(bits: u16) -> f32 {
    let magnitude = f32::from_bits(u32::from(bits & 0x7fff) << 13) * f32::from_bits(0x7780_0000);
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}

fn packed(reader: &mut Reader) -> Result<Vec4> {
    reader.array().map(|bytes: [u8; 4]| Vec4::from(bytes.map(f32::from)) / 127.5 - 1.0)
}

impl StaticMesh {
    pub fn of(object: &Object) -> Result<Self> {
        let (properties, mut reader) = object.own()?;
        let lightmap_set = properties.number("LightMapCoordinateIndex").unwrap_or(0.0) as usize;
        let half_extent = reader.from(reader.at + 12).vector()?;
        // The bounds, the body setup and the collision tree.
        reader.skip(28 + 4 + 24)?;
        sized(&mut reader).and_then(|_| sized(&mut reader))?;
        reader.skip(4)?;
        if reader.u32()? != 0 {
            Self::detail(&mut reader, object.package(), 0)?;
        }
        reader.run(28)?;
        reader.skip(8)?;
        if reader.u32()? == 0 {
            return Err(format!("`{}` has no triangles", object.path()));
        }
        Ok(Self { half_extent, ..Self::detail(&mut reader, object.package(), lightmap_set)? })
    }

    fn detail(reader: &mut Reader, package: &Package, lightmap_set: usize) -> Result<Self> {
        Bulk::read(reader, package)?;
        let sections = reader.list(|section| {
            let material = section.i32()?;
            section.skip(12)?;
            let (first, count) = (section.size()?, section.size()?);
            section.skip(12)?;
            section.run(8)?;
            if section.u8()? == 0 {
                Ok((material, first, count))
            } else {
                Err("it has a console's mesh data".into())
            }
        })?;
        let mut mesh = Mesh::default();
        let count = reader.from(reader.at + 4).size()?;
        reader.skip(8)?;
        mesh.positions = sized(reader)?.items(count, |each| each.vector())?;

        let (sets, is_full) = (reader.size()?, reader.from(reader.at + 8).u32()? != 0);
        reader.skip(12)?;
        let uv = |each: &mut Reader| {
            Ok(if is_full {
                each.floats()?.into()
            } else {
                Vec2::new(half(each.u16()?), half(each.u16()?))
            })
        };
        let frames = sized(reader)?
            .items(count, |each| Ok((packed(each)?, packed(each)?, each.items(sets, uv)?)))?;
        for (tangent, normal, uvs) in frames {
            mesh.normals.push(normal.truncate().normalize_or(Vec3::Z));
            mesh.tangents.push(tangent.truncate().normalize_or(Vec3::X).extend(normal.w.signum()));
            mesh.uvs.extend(uvs.first());
            mesh.lightmap_uvs.extend(uvs.get(lightmap_set).or(uvs.first()));
        }
        reader.skip(4)?;
        if reader.u32()? > 0 {
            let colour = |each: &mut Reader| {
                each.array().map(|[blue, green, red, _]: [u8; 4]| {
                    Vec3::from([red, green, blue].map(f32::from)) / 255.0
                })
            };
            mesh.colours = sized(reader)?.items(count, colour)?;
        }
        reader.skip(4)?;
        let indices = sized(reader)?;
        sized(reader).and_then(|_| sized(reader))?;
        if sections.iter().map(|(.., count)| count).sum::<usize>() > indices.all.len() / 6 {
            return Err("it is damaged: its sections have more triangles than it has".into());
        }
        for (_, first, count) in &sections {
            // Ours wind the other way.
            let triangle = |each: &mut Reader| {
                Ok([each.u16()?, each.u16()?, each.u16()?])
                    .map(|[a, b, c]| [a, c, b].map(u32::from))
            };
            mesh.sections.push(Section {
                material: String::new(),
                triangles: indices.from(first * 2).items(*count, triangle)?,
            });
        }
        Ok(Self {
            mesh,
            materials: sections.iter().map(|(material, ..)| *material).collect(),
            half_extent: Vec3::ZERO,
        })
    }
}
