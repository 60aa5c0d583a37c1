//! The graphics device.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use crate::RenderError;

/// What a frame asked of the device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    pub draw_calls: u32,
    pub triangles: u64,
    /// Buffers, textures, bind groups and pipelines.
    pub resources_created: u32,
}

/// A device and its queue. Cloning shares them.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// That of the window that it draws into, if it does.
    pub(crate) window_format: Option<wgpu::TextureFormat>,
    info: wgpu::AdapterInfo,
    tally: Arc<Mutex<Cost>>,
}

impl Gpu {
    /// The software adapter, whose pixels are the same on every machine; failing that, any.
    pub fn reproducible() -> Result<Self, RenderError> {
        pollster::block_on(Self::open(true))
    }

    /// A real GPU; failing that, any adapter.
    pub fn fastest() -> Result<Self, RenderError> {
        pollster::block_on(Self::open(false))
    }

    async fn open(software: bool) -> Result<Self, RenderError> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(descriptor.with_env());
        let adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
        let rank = |adapter: &wgpu::Adapter| match adapter.get_info().device_type {
            wgpu::DeviceType::Cpu if software => 0,
            wgpu::DeviceType::DiscreteGpu => 1,
            wgpu::DeviceType::Cpu => 3,
            _ => 2,
        };
        let adapter = adapters.into_iter().min_by_key(rank).ok_or(RenderError::NoAdapter)?;
        Self::on(&adapter, None).await
    }

    pub(crate) async fn on(
        adapter: &wgpu::Adapter,
        window_format: Option<wgpu::TextureFormat>,
    ) -> Result<Self, RenderError> {
        let required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let memory_hints = wgpu::MemoryHints::MemoryUsage;
        let request =
            wgpu::DeviceDescriptor { required_limits, memory_hints, ..Default::default() };
        let opened = adapter.request_device(&request).await;
        let (device, queue) = opened.map_err(|error| RenderError::Device(error.to_string()))?;
        Ok(Self { device, queue, window_format, info: adapter.get_info(), tally: Arc::default() })
    }

    /// The adapter and its driver, as a baseline records them.
    pub fn adapter(&self) -> String {
        format!("{}; {}", self.info.name, self.info.driver_info)
    }

    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    /// Blocks until everything submitted is drawn.
    pub fn wait(&self) -> Result<(), RenderError> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        waited.map(drop).map_err(|error| RenderError::Device(error.to_string()))
    }

    pub(crate) fn with_own_tally(&self) -> Self {
        Self { tally: Arc::default(), ..self.clone() }
    }

    pub(crate) fn tally<T>(&self, count: impl FnOnce(&mut Cost) -> T) -> T {
        count(&mut self.tally.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The cost since it was last taken.
    pub(crate) fn take_cost(&self) -> Cost {
        self.tally(std::mem::take)
    }

    pub(crate) fn draw_indexed(
        &self,
        pass: &mut wgpu::RenderPass,
        indices: Range<u32>,
        instances: u32,
    ) {
        self.tally(|cost| {
            cost.draw_calls += 1;
            cost.triangles += indices.len() as u64 / 3 * u64::from(instances);
        });
        pass.draw_indexed(indices, 0, 0..instances);
    }

    /// Draws the one triangle that covers the target.
    pub(crate) fn cover(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        groups: &[&wgpu::BindGroup],
    ) {
        self.tally(|cost| cost.draw_calls += 1);
        pass.set_pipeline(pipeline);
        (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, *group, &[]));
        pass.draw(0..3, 0..1);
    }

    pub(crate) fn texture(
        &self,
        label: &str,
        [width, height, depth_or_array_layers]: [u32; 3],
        mip_level_count: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.tally(|cost| cost.resources_created += 1);
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            // WebGL2 must know from the start that six layers are a cube.
            texture_binding_view_dimension: (depth_or_array_layers == 6)
                .then_some(wgpu::TextureViewDimension::Cube),
        })
    }

    /// Replaces whole rows of one mip level of a four-byte texture, from `first_row` on.
    pub(crate) fn upload(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        first_row: u32,
        bytes: &[u8],
    ) {
        let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(size.width * 4),
            ..Default::default()
        };
        let origin = wgpu::Origin3d { y: first_row, ..Default::default() };
        let target = wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() };
        let height = bytes.len() as u32 / (size.width * 4);
        self.queue.write_texture(target, bytes, layout, wgpu::Extent3d { height, ..size });
    }

    pub(crate) fn buffer(
        &self,
        label: &str,
        size: usize,
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        self.tally(|cost| cost.resources_created += 1);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// Binds `resources` in order, from binding 0.
    pub(crate) fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        self.tally(|cost| cost.resources_created += 1);
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }
}

/// A buffer that is rewritten each frame, and replaced only when it is outgrown.
pub(crate) struct Stream(pub wgpu::Buffer);

impl Stream {
    /// Ample for eight cars with all their effects.
    const FIRST_SIZE: usize = 1 << 21;

    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self(gpu.buffer("stream", Self::FIRST_SIZE, usage))
    }

    pub fn write(&mut self, gpu: &Gpu, items: &[impl bytemuck::Pod]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if bytes.len() as u64 > self.0.size() {
            self.0 = gpu.buffer("stream", bytes.len().next_power_of_two(), self.0.usage());
        }
        gpu.queue.write_buffer(&self.0, 0, bytes);
    }
}
