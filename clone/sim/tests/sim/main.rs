mod meshes;
mod rules;
mod shape;
mod world;
