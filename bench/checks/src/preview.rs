//! Previews one item of an owner's file as a picture, a sound or text.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{Affine2, Affine3A, Mat3, Vec2, Vec3};
use pitwall_compare::picture::Picture;
use pitwall_compare::sound::{RATE_HZ, Sound, resample};
use pitwall_session::render::{gpu, machine_error};
use soccar::content::{Level, Light, Object, Pack, Scene, Sky, View};
use soccar::ui::Node;
use soccar_import::mapping::{
    Entry, MaterialEntry, MeshEntry, MovieEntry, Origin, PlainEntry, SoundEntry,
};
use soccar_import::{Imported, Item, Kind};
use soccar_io::{Error, Result};
use soccar_render::{Quality, Renderer};
use soccar_storage::cache;
use soccar_storage::import::{self, Disk};

const ID: &str = "preview";
const SIZE: [u32; 2] = [640, 480];
/// The radius that a mesh is scaled to, and that of the ball which shows a material.
const RADIUS_UU: f32 = 100.0;

pub enum Preview {
    Picture(Picture),
    Sound(Arc<Sound>),
    Text(String),
}

pub(crate) fn convert(entry: &Entry) -> Result<Imported> {
    soccar_import::convert(&Disk::new(Path::new("."), &[]), ID, entry).map_err(Error::Input)
}

/// Each `step` turns a mesh or a level by an eighth of a turn, or moves a movie on by a frame. It also returns notes on
/// what the importer left out.
pub fn preview(path: &Path, item: &Item, step: u32) -> Result<(Preview, Vec<String>)> {
    let from = Origin {
        file: path.into(),
        object: Some(item.name.clone()).filter(|name| !name.is_empty()),
    };
    let entry = match item.kind {
        Kind::Texture => Entry::Texture(PlainEntry { from }),
        Kind::Level => Entry::Level(PlainEntry { from }),
        Kind::Mesh => {
            Entry::Mesh(MeshEntry { from, radius: Some(RADIUS_UU), ..Default::default() })
        }
        Kind::Material => Entry::Material(MaterialEntry { from, ..Default::default() }.into()),
        Kind::Movie => Entry::Movie(MovieEntry { from, background: true, ..Default::default() }),
        Kind::Sound => Entry::Sound(SoundEntry { from, ..Default::default() }),
        Kind::Shader | Kind::Other => return Ok((Preview::Text(words(path, item)?), Vec::new())),
    };
    let Imported { mut pack, mut notes, missing, .. } = convert(&entry)?;
    notes.extend(missing.iter().map(|what| format!("missing: {what}")));
    let picture = match item.kind {
        Kind::Sound => {
            let sound = &pack.sounds[ID];
            let channels = resample(vec![sound.mixed()], sound.rate_hz, RATE_HZ);
            return Ok((Preview::Sound(Sound { channels }.into()), notes));
        }
        Kind::Texture => {
            let texture = &pack.textures[ID];
            Picture::from_raw(texture.width, texture.height, texture.rgba.clone())
                .expect("it is whole")
        }
        Kind::Movie => movie(&pack, step, None)?,
        Kind::Material => {
            let mut ball = cache::assets().pack().meshes["ball"].clone();
            for each in &mut Arc::make_mut(&mut ball).sections {
                each.material = ID.into();
            }
            pack.meshes.insert(ID.into(), ball);
            solid(&pack, step)?
        }
        _ => solid(&pack, step)?,
    };
    Ok((Preview::Picture(picture), notes))
}

fn words(path: &Path, item: &Item) -> Result<String> {
    if item.name.is_empty() {
        return import::wgsl(path);
    }
    Ok(match import::inspect(path, Some(&item.name)) {
        Ok(object) => object["wgsl"]
            .as_str()
            .map_or_else(|| format!("{:#}", object["properties"]), String::from),
        Err(_) => item.about.clone(),
    })
}

fn draw(pack: &Pack, scene: &Scene, interface: &Node, size: [u32; 2]) -> Result<Picture> {
    let mut renderer = Renderer::new(&gpu()?, pack, Quality::default()).map_err(machine_error)?;
    let capture = renderer.capture(scene, interface, size).map_err(machine_error)?;
    Ok(Picture::from_raw(capture.width, capture.height, capture.rgba).expect("it is whole"))
}

/// Draws a frame of a converted movie with the game's display list and renderer. It fills `size`, or else is as large
/// as the movie's stage.
pub(crate) fn movie(own: &Pack, frame: u32, size: Option<[u32; 2]>) -> Result<Picture> {
    let mut pack = own.clone();
    let movie = &own.movies[ID];
    pack.fonts = cache::assets().pack().fonts.clone();
    let stage = (movie.stage[1] - movie.stage[0]).max(Vec2::ONE);
    let fitted = stage * (2048.0 / stage.max_element()).min(1.0);
    let size = size.unwrap_or(fitted.round().max(Vec2::ONE).as_uvec2().into());
    let fit = Affine2::from_scale(glam::UVec2::from(size).as_vec2() / stage)
        * Affine2::from_translation(Vec2::ZERO - movie.stage[0]);
    let time_s = (frame as f32 + 0.5) / movie.rate_hz.max(0.01);
    let node = Node::movie(&pack, ID, time_s, BTreeMap::new()).unwrap_or_default();
    draw(&pack, &Scene::default(), &node.transformed(fit), size)
}

fn solid(pack: &Pack, step: u32) -> Result<Picture> {
    let mut scene = Scene::default();
    let mut middle = Vec3::ZERO;
    let mut distance = 4.2 * RADIUS_UU;
    let turn = Mat3::from_rotation_z(0.6 + step as f32 * std::f32::consts::FRAC_PI_4)
        * Mat3::from_rotation_y(0.45);
    if let Some(level) = pack.levels.get(ID) {
        let places = || level.placements.iter().map(|each| Vec3::from(each.transform.translation));
        middle = places().sum::<Vec3>() / level.placements.len().max(1) as f32;
        distance = places().map(|place| 2.0 * place.distance(middle)).fold(distance, f32::max);
        scene.level = level.clone();
    } else {
        let mut level = Level::default();
        let grey = Vec3::splat(0.18);
        level.sky = Sky { zenith: grey, horizon: grey, ground: grey };
        level.lights =
            vec![Light { direction: turn * Vec3::new(-0.7, -0.5, 0.5), colour: Vec3::splat(1.2) }];
        scene.level = level.into();
        scene.objects = vec![Object::new(ID, ID, Affine3A::IDENTITY)];
    }
    scene.view = View { eye: middle - turn.x_axis * distance, axes: turn, fov_deg: 70.0 };
    draw(pack, &scene, &Node::default(), SIZE)
}
