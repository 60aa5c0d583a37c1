//! Draws into a desktop window or a page's canvas.

use std::sync::{Arc, OnceLock};

use soccar_content::{Pack, Scene};
use soccar_ui::Node;
use wgpu::CurrentSurfaceTexture::{Lost, Outdated, Suboptimal, Success};

use crate::pipeline::SCREENS;
use crate::{Gpu, Quality, RenderError, Renderer};

/// A renderer with a device of its own. After [`RenderError::Lost`], open another.
pub struct Window {
    gpu: Gpu,
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// The first thing that the device reported.
    failure: Arc<OnceLock<RenderError>>,
}

impl Window {
    /// `None` for `backends` lets wgpu choose.
    pub async fn open(
        target: impl Into<wgpu::SurfaceTarget<'static>>,
        backends: Option<wgpu::Backends>,
        pack: &Pack,
        quality: Quality,
    ) -> Result<Self, RenderError> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.flags = wgpu::InstanceFlags::empty();
        descriptor.backends = backends.unwrap_or(descriptor.backends);
        let instance = wgpu::Instance::new(descriptor.with_env());
        let surface = instance.create_surface(target).map_err(|_| RenderError::NoAdapter)?;
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter =
            instance.request_adapter(&wanted).await.map_err(|_| RenderError::NoAdapter)?;
        let offered = surface.get_capabilities(&adapter).formats;
        let format = offered.into_iter().find(|format| SCREENS.contains(format));
        let mut configuration =
            surface.get_default_config(&adapter, 1, 1).ok_or(RenderError::NoAdapter)?;
        configuration.format = format
            .ok_or_else(|| RenderError::Device("the window offers no 8-bit format".into()))?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        // A frame less between a press and its picture.
        configuration.desired_maximum_frame_latency = 1;

        let (gpu, failure) = (Gpu::on(&adapter, format).await?, Arc::<OnceLock<_>>::default());
        let [lost, failed] = [failure.clone(), failure.clone()];
        gpu.device.set_device_lost_callback(move |_, _| drop(lost.set(RenderError::Lost)));
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            drop(failed.set(RenderError::Device(error.to_string())))
        }));
        Ok(Self {
            renderer: Renderer::new(&gpu, pack, quality)?,
            gpu,
            surface,
            configuration,
            is_configured: false,
            failure,
        })
    }

    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// Frames no longer wait for the display's refresh.
    pub fn without_vsync(mut self) -> Self {
        self.configuration.present_mode = wgpu::PresentMode::AutoNoVsync;
        self
    }

    /// `size`, or as much of it as the device can draw, in the same shape.
    pub fn fitted(&self, size: [u32; 2]) -> [u32; 2] {
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        let longest = size[0].max(size[1]).max(most);
        size.map(|side| (u64::from(side) * u64::from(most) / u64::from(longest)).max(1) as u32)
    }

    /// Shows a frame of a [`Window::fitted`] size. One that a hidden window cannot take is dropped.
    pub fn present(
        &mut self,
        scene: &Scene,
        interface: &Node,
        size: [u32; 2],
    ) -> Result<(), RenderError> {
        if let Some(failure) = self.failure.get() {
            return Err(failure.clone());
        }
        if !self.is_configured || [self.configuration.width, self.configuration.height] != size {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.gpu.device, &self.configuration);
        }
        let current = self.surface.get_current_texture();
        self.is_configured = !matches!(current, Suboptimal(_) | Outdated);
        match current {
            Success(frame) | Suboptimal(frame) => {
                let view = frame.texture.create_view(&Default::default());
                self.renderer.submit(scene, interface, size, None, Some(&view))?;
                self.gpu.queue.present(frame);
                Ok(())
            }
            Lost => Err(RenderError::Lost),
            _ => Ok(()),
        }
    }
}
