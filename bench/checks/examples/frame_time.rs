//! Times a busy 3v3 frame at 1080p, at each quality, beside one textured full-screen pass on the same
//! adapter. `bench/speed` runs it.

use std::time::Instant;

use soccar_render::{Gpu, Quality, Renderer};
use soccar_storage::cache;

#[path = "../tests/checks/busy_match.rs"]
mod busy_match;

const SIZE: [u32; 2] = [1920, 1080];
const RUNS: usize = 15;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let mut gpus = vec![Gpu::reproducible()?, Gpu::fastest()?];
    gpus.dedup_by_key(|gpu| gpu.adapter());
    let assets = cache::assets();
    let mut game = busy_match::kickoff_in(&assets, "stadium");
    for _ in 0..200 {
        game.tick();
    }
    let scene = game.scene(1.0);
    let interface = game.display_list(1.0, SIZE);
    for gpu in gpus {
        let mut plain = plain_pass(gpu.is_software())?;
        println!("{}", gpu.adapter());
        for quality in Quality::ALL {
            let mut renderer = Renderer::new(&gpu, assets.pack(), *quality)?;
            let mut cost = renderer.draw(&scene, &interface, SIZE)?;
            gpu.wait()?;
            let mut times_ms: [Vec<f64>; 3] = Default::default();
            // By turns, so that a busy machine slows both alike.
            for _ in 0..RUNS {
                times_ms[0].push(timed(&mut plain)?);
                let encoding =
                    timed(|| Ok(renderer.draw(&scene, &interface, SIZE).map(|new| cost = new)?))?;
                let waiting = timed(|| Ok(gpu.wait()?))?;
                times_ms[1].push(encoding + waiting);
                times_ms[2].push(waiting);
            }
            let [pass, frame, device] = times_ms.map(|mut times| {
                times.sort_by(f64::total_cmp);
                times[RUNS / 2]
            });
            println!(
                "  {quality:?}: {frame:.2} ms, {:.1} times a pass of {pass:.2} ms; {device:.2} ms on the device; {} draw calls, {} triangles, {} resources created",
                frame / pass,
                cost.draw_calls,
                cost.triangles,
                cost.resources_created
            );
        }
    }
    Ok(())
}

fn timed(mut work: impl FnMut() -> Outcome<()>) -> Outcome<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

const COPY_WGSL: &str = "
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
@vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}
@fragment fn copy(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureSample(picture, smoothly, at.xy / vec2f(textureDimensions(picture)));
}";

/// The yardstick: one bilinear read of an eight-bit texture for each pixel of an eight-bit target.
fn plain_pass(software: bool) -> Outcome<impl FnMut() -> Outcome<()>> {
    use wgpu::*;
    let options = RequestAdapterOptions {
        force_fallback_adapter: software,
        power_preference: PowerPreference::HighPerformance,
        ..Default::default()
    };
    let mut descriptor = InstanceDescriptor::new_without_display_handle();
    descriptor.flags = InstanceFlags::empty();
    let adapter = pollster::block_on(Instance::new(descriptor).request_adapter(&options))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let [picture, target] =
        [TextureUsages::TEXTURE_BINDING, TextureUsages::RENDER_ATTACHMENT].map(|usage| {
            let descriptor = TextureDescriptor {
                label: None,
                size: Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: TextureDimension::D2,
                format: TextureFormat::Rgba8Unorm,
                usage,
                view_formats: &[],
                texture_binding_view_dimension: None,
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        });
    let module = &device.create_shader_module(ShaderModuleDescriptor {
        label: None,
        source: ShaderSource::Wgsl(COPY_WGSL.into()),
    });
    let pipeline = device.create_render_pipeline(&RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(TextureFormat::Rgba8Unorm.into())],
        }),
        multiview_mask: None,
        cache: None,
    });
    let sampler = device.create_sampler(&SamplerDescriptor {
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        ..Default::default()
    });
    let entries = &[
        BindGroupEntry { binding: 0, resource: BindingResource::TextureView(&picture) },
        BindGroupEntry { binding: 1, resource: BindingResource::Sampler(&sampler) },
    ];
    let group = device.create_bind_group(&BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });
    Ok(move || {
        let mut encoder = device.create_command_encoder(&Default::default());
        let onto = RenderPassColorAttachment {
            view: &target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(onto)],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        queue.submit([encoder.finish()]);
        Ok(device.poll(PollType::wait_indefinitely()).map(drop)?)
    })
}
