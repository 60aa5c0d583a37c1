//! A pack on the device: the one that every level shares, or one that comes and goes with its level.

use std::collections::BTreeMap;
use std::sync::Arc;

use soccar_content::{Mesh, Pack, Texture};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, TextureView};

use crate::assets::{self, DeviceMesh};
use crate::compiler::Compiler;
use crate::later::Later;
use crate::materials::DeviceMaterial;
use crate::{Gpu, Quality, RenderError};

/// When a pack's entries are uploaded and compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timing {
    Ahead,
    OnDemand,
}

#[derive(Default)]
pub(crate) struct Stock {
    pub meshes: BTreeMap<String, Later<DeviceMesh>>,
    pub materials: BTreeMap<String, DeviceMaterial>,
    /// Each also as a lightmap or a colour table.
    textures: BTreeMap<String, (Later<TextureView>, Later<BindGroup>)>,
}

/// A level's own, and then the shared one.
#[derive(Clone, Copy)]
pub(crate) struct Stocks<'a>(pub [&'a Stock; 2]);

impl<'a> Stocks<'a> {
    pub fn mesh(self, id: &str) -> Option<&'a DeviceMesh> {
        self.0.iter().find_map(|stock| stock.meshes.get(id)).map(Later::get)
    }

    pub fn material(self, id: &str) -> Option<&'a DeviceMaterial> {
        self.0.iter().find_map(|stock| stock.materials.get(id))
    }

    pub fn table(self, id: &str) -> Option<&'a BindGroup> {
        self.0.iter().find_map(|stock| Some(stock.textures.get(id)?.1.get()))
    }
}

pub(crate) struct Supplier {
    gpu: Gpu,
    timing: Timing,
    compiler: Compiler,
    table_layout: BindGroupLayout,
    clamped: wgpu::Sampler,
    repeating: wgpu::Sampler,
    white: Later<TextureView>,
    pub blank_table: BindGroup,
}

impl Supplier {
    /// The layouts are a level's and a table's.
    pub fn new(
        gpu: &Gpu,
        quality: Quality,
        timing: Timing,
        clamped: wgpu::Sampler,
        layouts @ [_, table]: [&BindGroupLayout; 2],
    ) -> Self {
        let white = Texture { width: 1, height: 1, rgba: vec![u8::MAX; 4] };
        let white = texture(gpu, "white", &white.into());
        let repeating = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        Self {
            gpu: gpu.clone(),
            timing,
            compiler: Compiler::new(gpu, quality, layouts),
            table_layout: table.clone(),
            blank_table: bind(gpu, table, &clamped, white.get()),
            clamped,
            repeating,
            white,
        }
    }

    pub fn table(&self, texture: &TextureView) -> BindGroup {
        bind(&self.gpu, &self.table_layout, &self.clamped, texture)
    }

    pub fn mesh(&self, id: &str, mesh: &Arc<Mesh>) -> Later<DeviceMesh> {
        let (gpu, id, mesh) = (self.gpu.clone(), id.to_owned(), mesh.clone());
        self.timed(Later::new(move || assets::mesh(&gpu, &id, &mesh)))
    }

    fn timed<T>(&self, entry: Later<T>) -> Later<T> {
        if self.timing == Timing::Ahead {
            entry.get();
        }
        entry
    }

    /// Its materials may name `shared`'s textures.
    pub fn stock(
        &mut self,
        pack: &Pack,
        shared: &Stock,
        is_mesh_wanted: impl Fn(&str) -> bool,
    ) -> Result<Stock, RenderError> {
        let mut stock = Stock::default();
        for (id, mesh) in pack.meshes.iter().filter(|(id, _)| is_mesh_wanted(id)) {
            stock.meshes.insert(id.clone(), self.mesh(id, mesh));
        }
        // Ids that share a texture share its upload.
        let mut views = BTreeMap::new();
        for (id, source) in &pack.textures {
            let view = views
                .entry(Arc::as_ptr(source))
                .or_insert_with(|| texture(&self.gpu, id, source))
                .clone();
            let (gpu, layout, sampler, own) =
                (self.gpu.clone(), self.table_layout.clone(), self.clamped.clone(), view.clone());
            let table = self.timed(Later::new(move || bind(&gpu, &layout, &sampler, own.get())));
            stock.textures.insert(id.clone(), (view, table));
        }
        for (id, material) in &pack.materials {
            let ids = material.textures();
            let textures = std::array::from_fn(|slot| {
                let id = ids.get(slot).copied().flatten();
                let found = id.and_then(|id| stock.textures.get(id).or(shared.textures.get(id)));
                found.map_or(&self.white, |(view, _)| view).clone()
            });
            let (gpu, sampler) = (&self.gpu, &self.repeating);
            let made =
                DeviceMaterial::new(gpu, &mut self.compiler, (id, material), sampler, textures);
            if self.timing == Timing::Ahead {
                made.group.get();
                made.pipelines.shaded()?;
                // A window has no id buffer, which halves the time that it takes to start.
                if gpu.window_format.is_none() {
                    made.pipelines.owner()?;
                }
            }
            stock.materials.insert(id.clone(), made);
        }
        Ok(stock)
    }
}

fn texture(gpu: &Gpu, id: &str, source: &Arc<Texture>) -> Later<TextureView> {
    let (gpu, id, source) = (gpu.clone(), id.to_owned(), source.clone());
    Later::new(move || assets::texture(&gpu, &id, &source))
}

fn bind(
    gpu: &Gpu,
    layout: &BindGroupLayout,
    sampler: &wgpu::Sampler,
    texture: &TextureView,
) -> BindGroup {
    gpu.bind(layout, [BindingResource::Sampler(sampler), BindingResource::TextureView(texture)])
}
