//! Runs a shader's WGSL and vkd3d's SPIR-V on the same inputs. The SPIR-V goes straight to the driver.
//!
//! Each set of inputs is one triangle over one pixel. A vertex shader's position is made an ordinary output, so
//! that it can be read wherever it lies.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use pitwall_references::programs::VKD3D;
use pitwall_session::render;
use soccar_import::dxbc::{BindingKind, Shader, Stage};
use wgpu::util::DeviceExt;

use super::spirv::{PLACE, POSITION, with_position_exposed};

/// Pixels, whose row is a whole number of the 256 bytes that a copy takes.
const CASES: u32 = 16;
/// In the first half, constants are small whole numbers, as a `switch` needs.
const ROUNDS: u32 = 8;
const TEXTURE_SIDE: u32 = 16;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;

pub(super) struct Comparer {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

/// What both translations are given in a round.
struct Inputs {
    layout: wgpu::PipelineLayout,
    group: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    attributes: Vec<wgpu::VertexAttribute>,
}

fn float(rng: &mut fastrand::Rng) -> u32 {
    (4.0 * rng.f32() - 2.0).to_bits()
}

impl Comparer {
    /// A refusal says what to install.
    pub fn open() -> Result<Self, String> {
        VKD3D.version().ok_or_else(|| format!("{} is absent; {}", VKD3D.name, VKD3D.fix()))?;
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = wgpu::Backends::VULKAN;
        descriptor.flags = wgpu::InstanceFlags::empty();
        let adapters = pollster::block_on(
            wgpu::Instance::new(descriptor).enumerate_adapters(wgpu::Backends::VULKAN),
        );
        let adapter = adapters
            .into_iter()
            .min_by_key(|each| each.get_info().device_type != wgpu::DeviceType::Cpu);
        let request = wgpu::DeviceDescriptor {
            required_features: wgpu::Features::PASSTHROUGH_SHADERS,
            ..Default::default()
        };
        let opened =
            adapter.and_then(|adapter| pollster::block_on(adapter.request_device(&request)).ok());
        opened
            .map(|(device, queue)| Self { device, queue })
            .ok_or(render::SOFTWARE_ADAPTER_FIX.into())
    }

    /// The largest difference, how many numbers were compared, and how many of those were distinct.
    pub fn compare(&self, path: &Path, shader: &Shader) -> Result<(f32, usize, usize), String> {
        let modules = [self.ours(shader)?, self.theirs(path, shader.stage)?];
        let mut worst = 0.0_f32;
        let mut seen = Vec::new();
        for output in &shader.outputs {
            let is_position = shader.stage == Stage::Vertex && output.system_value == 1;
            let other = companion(shader, if is_position { POSITION } else { output.register });
            let others = [self.module(&other), self.compiled(&other)];
            for round in 0..ROUNDS {
                let inputs = self.inputs(shader, round)?;
                let [ours, theirs] = [0, 1].map(|side| match shader.stage {
                    Stage::Vertex => self.draw([&modules[side], &others[side]], &inputs),
                    Stage::Pixel => self.draw([&others[side], &modules[side]], &inputs),
                });
                let pairs = ours?.into_iter().zip(theirs?).enumerate();
                for (_, (ours, theirs)) in
                    pairs.filter(|(index, _)| output.mask >> (index % 4) & 1 == 1)
                {
                    let apart = if ours.to_bits() == theirs.to_bits() {
                        0.0
                    } else {
                        (ours - theirs).abs()
                    };
                    worst = worst.max(if apart.is_nan() { f32::INFINITY } else { apart });
                    seen.push(theirs.to_bits());
                }
            }
        }
        Ok((worst, seen.len(), BTreeSet::from_iter(seen).len()))
    }

    fn module(&self, wgsl: &str) -> wgpu::ShaderModule {
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(wgsl.into()),
        })
    }

    fn ours(&self, shader: &Shader) -> Result<wgpu::ShaderModule, String> {
        let wgsl = shader.wgsl()?;
        Ok(self.module(&match shader.stage {
            Stage::Pixel => wgsl,
            Stage::Vertex => wgsl
                .replace(
                    "@builtin(position) position",
                    &format!("@builtin(position) place: vec4f, @location({POSITION}) position"),
                )
                .replace("fn main(", &format!("fn main(@location({PLACE}) place: vec4f,"))
                .replace("return Out(", "return Out(place, "),
        }))
    }

    fn theirs(&self, path: &Path, stage: Stage) -> Result<wgpu::ShaderModule, String> {
        let compiled = tempfile::NamedTempFile::new().and_then(|file| {
            let output = Command::new(VKD3D.name).arg("-o").arg(file.path()).arg(path).output()?;
            Ok((output, std::fs::read(file.path())?))
        });
        let (output, bytes) = compiled.map_err(|error| error.to_string())?;
        if !output.status.success() {
            return Err(format!(
                "{} refused it: {}",
                VKD3D.name,
                String::from_utf8_lossy(&output.stderr)
            ));
        }
        let mut words: Vec<_> =
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        if stage == Stage::Vertex {
            words = with_position_exposed(&words).ok_or("vkd3d's translation gives no position")?;
        }
        Ok(self.unchecked(words))
    }

    /// wgpu cannot match a stage that it has read to one that it has not, so vkd3d's has a companion of the same kind.
    fn compiled(&self, wgsl: &str) -> wgpu::ShaderModule {
        use wgpu::naga::{back::spv, front, valid};
        let module = front::wgsl::parse_str(wgsl).expect("it is ours");
        let info = valid::Validator::new(Default::default(), Default::default()).validate(&module);
        let options = spv::Options { flags: spv::WriterFlags::empty(), ..Default::default() };
        self.unchecked(
            spv::write_vec(&module, &info.expect("it is ours"), &options, None)
                .expect("it is ours"),
        )
    }

    fn unchecked(&self, words: Vec<u32>) -> wgpu::ShaderModule {
        let entry =
            wgpu::PassthroughShaderEntryPoint { name: "main".into(), workgroup_size: (0, 0, 0) };
        let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
            entry_points: Cow::Owned(vec![entry]),
            spirv: Some(words.into()),
            ..Default::default()
        };
        #[allow(
            unsafe_code,
            reason = "the SPIR-V is naga's, or vkd3d's of a file whose hash is known"
        )]
        unsafe {
            self.device.create_shader_module_passthrough(descriptor)
        }
    }

    fn buffer(&self, words: &[u32], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let contents: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: &contents,
            usage,
        })
    }

    fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
        bytes: &[u8],
    ) -> wgpu::Texture {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        self.device.create_texture_with_data(&self.queue, &descriptor, Default::default(), bytes)
    }

    /// vkd3d numbers its bindings as they are declared, which is also our order.
    fn bind(
        &self,
        shader: &Shader,
        is_whole: bool,
        rng: &mut fastrand::Rng,
    ) -> Result<(wgpu::BindGroupLayout, wgpu::BindGroup), String> {
        let linear = wgpu::FilterMode::Linear;
        let repeat = wgpu::AddressMode::Repeat;
        let sampler = self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            address_mode_u: repeat,
            address_mode_v: repeat,
            ..Default::default()
        });
        let mut layout = Vec::new();
        let mut held = Vec::new();
        for (binding, each) in (0..).zip(shader.bindings()?) {
            let (ty, buffer, view) = match each.kind {
                BindingKind::Constants(registers) => {
                    let words: Vec<_> = (0..4 * registers)
                        .map(|_| if is_whole { rng.u32(..4) } else { float(rng) })
                        .collect();
                    let ty = wgpu::BindingType::Buffer {
                        ty: wgpu::BufferBindingType::Uniform,
                        has_dynamic_offset: false,
                        min_binding_size: None,
                    };
                    (ty, Some(self.buffer(&words, wgpu::BufferUsages::UNIFORM)), None)
                }
                BindingKind::Sampler => {
                    (wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering), None, None)
                }
                _ if each.wgsl_type == "texture_2d<f32>" => {
                    let texels: Vec<_> =
                        (0..4 * TEXTURE_SIDE * TEXTURE_SIDE).map(|_| rng.u8(..)).collect();
                    let texture = self.texture(
                        [TEXTURE_SIDE; 2],
                        wgpu::TextureFormat::Rgba8Unorm,
                        wgpu::TextureUsages::TEXTURE_BINDING,
                        &texels,
                    );
                    let ty = wgpu::BindingType::Texture {
                        sample_type: Default::default(),
                        view_dimension: Default::default(),
                        multisampled: false,
                    };
                    (ty, None, Some(texture.create_view(&Default::default())))
                }
                _ => return Err(format!("this check cannot supply a {}", each.wgsl_type)),
            };
            layout.push(wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            });
            held.push((buffer, view));
        }
        let resources = held.iter().map(|each| match each {
            (Some(buffer), _) => buffer.as_entire_binding(),
            (_, Some(view)) => wgpu::BindingResource::TextureView(view),
            _ => wgpu::BindingResource::Sampler(&sampler),
        });
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &layout,
        });
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });
        Ok((layout, group))
    }

    fn inputs(&self, shader: &Shader, round: u32) -> Result<Inputs, String> {
        let mut rng = fastrand::Rng::with_seed(round.into());
        let (layout, group) = self.bind(shader, round < ROUNDS / 2, &mut rng)?;
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let number_of = |register| {
            shader
                .inputs
                .iter()
                .find(|each| each.register == register)
                .map_or(3, |each| each.number)
        };
        let formats = [
            wgpu::VertexFormat::Uint32x4,
            wgpu::VertexFormat::Sint32x4,
            wgpu::VertexFormat::Float32x4,
        ];
        let attribute = |at: u32| wgpu::VertexAttribute {
            format: formats[(number_of(at) as usize).clamp(1, 3) - 1],
            offset: 16 * u64::from(at),
            shader_location: at,
        };
        let mut words = Vec::new();
        for case in 0..CASES {
            // A zero now and then, for `any` and `if`.
            let value = |at| {
                if rng.u8(..4) == 0 {
                    0
                } else if number_of(at / 4) == 3 {
                    float(&mut rng)
                } else {
                    rng.u32(..4)
                }
            };
            let values: Vec<_> = (0..4 * PLACE).map(value).collect();
            for [x, y] in [[0.0, -1.0], [1.0, -1.0], [0.5, 3.0]] {
                words.extend(&values);
                words.extend(
                    [2.0 * (case as f32 + x) / CASES as f32 - 1.0, y, 0.5, 1.0].map(f32::to_bits),
                );
            }
        }
        Ok(Inputs {
            layout,
            group,
            vertices: self.buffer(&words, wgpu::BufferUsages::VERTEX),
            attributes: (0..=PLACE).map(attribute).collect(),
        })
    }

    fn draw(
        &self,
        [vertex, pixel]: [&wgpu::ShaderModule; 2],
        inputs: &Inputs,
    ) -> Result<Vec<f32>, String> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let buffer = wgpu::VertexBufferLayout {
            array_stride: 16 * inputs.attributes.len() as u64,
            step_mode: Default::default(),
            attributes: &inputs.attributes,
        };
        let pipeline = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&inputs.layout),
            vertex: wgpu::VertexState {
                module: vertex,
                entry_point: Some("main"),
                compilation_options: Default::default(),
                buffers: &[Some(buffer)],
            },
            fragment: Some(wgpu::FragmentState {
                module: pixel,
                entry_point: Some("main"),
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        if let Some(error) = pollster::block_on(scope.pop()) {
            return Err(error.to_string());
        }
        let target = self.texture(
            [CASES, 1],
            FORMAT,
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            &[0; 16 * CASES as usize],
        );
        let view = target.create_view(&Default::default());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let attachment = wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &inputs.group, &[]);
        pass.set_vertex_buffer(0, inputs.vertices.slice(..));
        pass.draw(0..3 * CASES, 0..1);
        drop(pass);
        let read = self.buffer(
            &[0; 4 * CASES as usize],
            wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        );
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &read, layout: Default::default() },
            target.size(),
        );
        self.queue.submit([encoder.finish()]);
        read.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| error.to_string())?;
        let bytes = read.get_mapped_range(..).map_err(|error| error.to_string())?;
        Ok(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    }
}

/// The other stage: one that shows a vertex shader's output, or hands a pixel shader its inputs.
fn companion(shader: &Shader, location: u32) -> String {
    if shader.stage == Stage::Vertex {
        return format!(
            "@fragment fn main(@location({location}) value: vec4f) -> @location(0) vec4f {{ return value; }}"
        );
    }
    let registers = BTreeSet::from_iter(shader.inputs.iter().map(|each| each.register));
    let fields: String =
        registers.iter().map(|at| format!(", @location({at}) v{at}: vec4f")).collect();
    let values: String = registers.iter().map(|at| format!(", v{at}")).collect();
    format!(
        "struct Out {{ @builtin(position) place: vec4f{fields} }}
        @vertex fn main(@location({PLACE}) place: vec4f{fields}) -> Out {{ return Out(place{values}); }}"
    )
}
