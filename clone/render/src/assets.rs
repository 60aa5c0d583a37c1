//! Meshes and textures, on the device.

use std::ops::Range;

use glam::{Affine3A, Vec3, Vec4};
use soccar_content::{Mesh, Texture};
use wgpu::{BufferUsages, TextureUsages};

use crate::Gpu;
use crate::bounds::Bounds;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: [f32; 3],
    normal: [f32; 3],
    /// The surface's coordinates, then the lightmap's.
    uvs: [f32; 4],
    colour: [f32; 3],
    baked_light: [f32; 4],
    /// Added to its instance's.
    owner: u32,
    tangent: [i8; 4],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x3, 4 => Float32x4, 5 => Uint32, 15 => Snorm8x4
        ],
    };

    pub fn all(mesh: &Mesh, transform: Affine3A, owner: u32) -> impl Iterator<Item = Self> {
        let turn = transform.matrix3.inverse().transpose() * transform.matrix3.determinant();
        (0..mesh.positions.len()).map(move |index| {
            let [uv, lightmap] = [&mesh.uvs, &mesh.lightmap_uvs]
                .map(|list| list.get(index).copied().unwrap_or_default());
            Self {
                position: transform.transform_point3(mesh.positions[index]).into(),
                normal: (turn * mesh.normals[index]).into(),
                uvs: [uv.x, uv.y, lightmap.x, lightmap.y],
                colour: mesh.colours.get(index).copied().unwrap_or(Vec3::ONE).into(),
                baked_light: mesh.baked_light.get(index).copied().unwrap_or(Vec4::ONE).into(),
                owner,
                tangent: mesh.tangents.get(index).map_or([127, 0, 0, 127], |tangent| {
                    tangent.to_array().map(|share| (share * 127.0) as i8)
                }),
            }
        })
    }
}

pub(crate) struct Geometry {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
}

impl Geometry {
    pub fn new(gpu: &Gpu, label: &str, vertices: &[Vertex], indices: &[u32]) -> Self {
        let filled = |bytes: &[u8], usage| {
            let buffer = gpu.buffer(label, bytes.len(), usage);
            gpu.queue.write_buffer(&buffer, 0, bytes);
            buffer
        };
        Self {
            vertices: filled(bytemuck::cast_slice(vertices), BufferUsages::VERTEX),
            indices: filled(bytemuck::cast_slice(indices), BufferUsages::INDEX),
        }
    }
}

pub(crate) struct DeviceMesh {
    pub geometry: Geometry,
    /// Each section's material and indices.
    pub sections: Vec<(String, Range<u32>)>,
    /// From this index on the triangles repeat, wound the other way for mirrored instances.
    pub reversed_from: u32,
    pub bounds: Bounds,
}

pub(crate) fn mesh(gpu: &Gpu, id: &str, mesh: &Mesh) -> DeviceMesh {
    let vertices: Vec<_> = Vertex::all(mesh, Affine3A::IDENTITY, 0).collect();
    let (mut indices, mut sections) = (Vec::new(), Vec::new());
    for section in &mesh.sections {
        let first = indices.len() as u32;
        indices.extend_from_slice(section.triangles.as_flattened());
        sections.push((section.material.clone(), first..indices.len() as u32));
    }
    let reversed_from = indices.len() as u32;
    indices.extend(
        mesh.sections
            .iter()
            .flat_map(|section| &section.triangles)
            .flat_map(|[a, b, c]| [*a, *c, *b]),
    );
    DeviceMesh {
        reversed_from,
        geometry: Geometry::new(gpu, id, &vertices, &indices),
        sections,
        bounds: Bounds::round(mesh.positions.iter().copied()),
    }
}

pub(crate) fn texture(gpu: &Gpu, id: &str, source: &Texture) -> wgpu::TextureView {
    let levels = source.width.max(source.height).ilog2() + 1;
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let texture = gpu.texture(
        id,
        [source.width, source.height, 1],
        levels,
        wgpu::TextureFormat::Rgba8Unorm,
        usage,
    );
    let mips = std::iter::successors(Some(source.clone()), |level| Some(halved(level)));
    (0..levels).zip(mips).for_each(|(level, mip)| gpu.upload(&texture, level, 0, &mip.rgba));
    texture.create_view(&Default::default())
}

fn halved(from: &Texture) -> Texture {
    let (width, height) = ((from.width / 2).max(1), (from.height / 2).max(1));
    let mut rgba = Vec::with_capacity((width * height * 4) as usize);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let texels = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
            let (x, y) = ((2 * x + right).min(from.width - 1), (2 * y + down).min(from.height - 1));
            (y * from.width + x) as usize * 4
        });
        let sum = |channel: usize| {
            texels.iter().map(|at| u32::from(from.rgba[at + channel])).sum::<u32>()
        };
        rgba.extend([0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u8));
    }
    Texture { width, height, rgba }
}
