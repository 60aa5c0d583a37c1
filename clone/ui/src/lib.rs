//! The interface as a display list: a tree of [`Node`]s, shaped like Flash's so that imported movies
//! and our own screens draw one way. A [`Tessellator`] turns the tree into one batch of triangles.
//!
//! Coordinates run right and down. Colours are sRGB with straight alpha, and blend as sRGB.

mod atlas;
mod batch;
mod fill;
mod glyphs;
mod inspect;
mod layer;
mod movie;
mod node;
mod outline;
mod rect;
mod tessellate;
mod text;
mod timeline;
mod typeset;
pub mod widgets;

pub use atlas::Atlas;
pub use batch::{Batch, Tile, Vertex};
pub use inspect::Line;
pub use movie::Cel;
pub use node::{ColourTransform, Content, Fill, Filter, Mask, Node, Portrait, rgba};
pub use outline::Outline;
pub use rect::Rect;
pub use tessellate::Tessellator;
pub use text::{Align, Text};
pub use timeline::{Ease, Key, Timeline};
