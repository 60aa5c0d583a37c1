mod flow;
mod meshes;
mod referee;
mod rules;
mod shape;
mod world;
