//! A pack on the device: the one that every level shares, or one that comes and goes with its level.

use std::collections::BTreeMap;

use soccar_content::{Pack, Texture};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, TextureView};

use crate::assets::{self, DeviceMesh};
use crate::materials::{Compiler, DeviceMaterial};
use crate::{Gpu, Quality, RenderError};

#[derive(Default)]
pub(crate) struct Stock {
    pub meshes: BTreeMap<String, DeviceMesh>,
    pub materials: BTreeMap<String, DeviceMaterial>,
    /// Each also as a lightmap or a colour table.
    textures: BTreeMap<String, (TextureView, BindGroup)>,
}

/// A level's own, and then the shared one.
#[derive(Clone, Copy)]
pub(crate) struct Stocks<'a>(pub [&'a Stock; 2]);

impl<'a> Stocks<'a> {
    pub fn mesh(self, id: &str) -> Option<&'a DeviceMesh> {
        self.0.iter().find_map(|stock| stock.meshes.get(id))
    }

    pub fn material(self, id: &str) -> Option<&'a DeviceMaterial> {
        self.0.iter().find_map(|stock| stock.materials.get(id))
    }

    pub fn table(self, id: &str) -> Option<&'a BindGroup> {
        self.0.iter().find_map(|stock| Some(&stock.textures.get(id)?.1))
    }
}

pub(crate) struct Supplier {
    gpu: Gpu,
    compiler: Compiler,
    table_layout: BindGroupLayout,
    clamped: wgpu::Sampler,
    white: TextureView,
    pub blank_table: BindGroup,
}

impl Supplier {
    /// The layouts are a level's and a table's.
    pub fn new(
        gpu: &Gpu,
        quality: Quality,
        clamped: wgpu::Sampler,
        layouts @ [_, table]: [&BindGroupLayout; 2],
    ) -> Self {
        let white = Texture { width: 1, height: 1, rgba: vec![u8::MAX; 4] };
        let white = assets::texture(gpu, "white", &white);
        Self {
            gpu: gpu.clone(),
            compiler: Compiler::new(gpu, quality, layouts),
            table_layout: table.clone(),
            blank_table: bind(gpu, table, &clamped, &white),
            clamped,
            white,
        }
    }

    pub fn table(&self, texture: &TextureView) -> BindGroup {
        bind(&self.gpu, &self.table_layout, &self.clamped, texture)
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
            stock.meshes.insert(id.clone(), assets::mesh(&self.gpu, id, mesh));
        }
        for (id, texture) in &pack.textures {
            let view = assets::texture(&self.gpu, id, texture);
            stock.textures.insert(id.clone(), (view.clone(), self.table(&view)));
        }
        let texture = |id: Option<&str>| {
            let found = id.and_then(|id| stock.textures.get(id).or(shared.textures.get(id)));
            found.map_or(&self.white, |(view, _)| view)
        };
        for (id, material) in &pack.materials {
            stock.materials.insert(id.clone(), self.compiler.material(id, material, texture)?);
        }
        Ok(stock)
    }
}

fn bind(
    gpu: &Gpu,
    layout: &BindGroupLayout,
    sampler: &wgpu::Sampler,
    texture: &TextureView,
) -> BindGroup {
    gpu.bind(layout, [BindingResource::Sampler(sampler), BindingResource::TextureView(texture)])
}
