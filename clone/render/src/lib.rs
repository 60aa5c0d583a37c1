//! Draws a [`soccar_content::Scene`] with a [`soccar_ui::Node`] over it. Each frame stands alone:
//! nothing drawn earlier shows in it. Only what WebGL2 offers is used.
//!
//! The passes are shadows, the scene into a half-float target, bloom, tone and smoothing, and the interface.
//! A capture adds one that records who owns each pixel.

mod assets;
mod bounds;
mod capture;
mod compiler;
mod distances;
mod draws;
mod gpu;
mod interface;
mod later;
mod materials;
mod painter;
mod pipeline;
mod post;
mod quality;
mod reflections;
mod renderer;
mod scenery;
mod shadows;
mod stock;
mod targets;
mod uniforms;
mod window;

pub use capture::{Capture, Owners};
pub use gpu::{Cost, Gpu};
pub use quality::Quality;
pub use renderer::{Renderer, Wanted};
pub use window::Window;

/// Why drawing is not possible.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    #[error("there is no graphics adapter")]
    NoAdapter,
    #[error("the graphics device failed: {0}")]
    Device(String),
    #[error("the graphics device was lost")]
    Lost,
    #[error("material `{id}` does not compile: {cause}")]
    Material { id: String, cause: String },
    #[error("a frame of {0} x {1} is outside this adapter's limits of 1 to {2} pixels a side")]
    Size(u32, u32, u32),
}
