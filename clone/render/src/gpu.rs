//! The graphics device.

use crate::RenderError;

/// A device and its queue. Cloning shares them.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    info: wgpu::AdapterInfo,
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
        let required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let opened = adapter.request_device(&request).await;
        let (device, queue) = opened.map_err(|error| RenderError::Device(error.to_string()))?;
        Ok(Self { device, queue, info: adapter.get_info() })
    }

    /// The adapter and its driver, as a baseline records them.
    pub fn adapter(&self) -> String {
        format!("{}; {}", self.info.name, self.info.driver_info)
    }

    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub(crate) fn texture(
        &self,
        label: &str,
        [width, height]: [u32; 2],
        mip_level_count: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// Replaces one whole mip level.
    pub(crate) fn upload(&self, texture: &wgpu::Texture, mip_level: u32, bytes: &[u8]) {
        let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes.len() as u32 / size.height),
            ..Default::default()
        };
        let target = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
        self.queue.write_texture(target, bytes, layout, size);
    }

    pub(crate) fn buffer(
        &self,
        label: &str,
        size: usize,
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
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
    const FIRST_SIZE: usize = 1 << 18;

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
