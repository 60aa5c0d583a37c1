//! The game's web page: the wasm modules and the assets go in, and a static site comes out, to serve from memory,
//! export to a folder, or package for npm.

mod arenas;
mod compile;
mod gzip;
mod package;
mod parts;
mod server;
mod site;

pub use compile::origin;
pub use package::export_package;
pub use server::Server;
pub use site::{INDEX, Site};
