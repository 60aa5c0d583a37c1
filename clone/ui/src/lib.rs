//! The interface as a display list: a tree of [`Node`]s, shaped like Flash's so that imported movies
//! and our own screens draw one way. A [`Tessellator`] turns the tree into triangles and glyphs.
//!
//! Coordinates run right and down. Colours are sRGB with straight alpha, and blend as sRGB.

mod glyphs;
mod node;
mod outline;
mod tessellate;
pub mod widgets;

pub use glyphs::Atlas;
pub use node::{Align, ColourTransform, Content, Fill, Node, Text, rgba};
pub use outline::Outline;
pub use tessellate::{Batch, Tessellator, Vertex};
