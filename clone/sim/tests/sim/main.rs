mod meshes;
mod shape;
mod world;
