//! Draws one tick of a window of real motion: our bodies, with the game's as ghosts over them.

use glam::{Mat3, Vec3};
use pitwall_compare::picture::Picture;
use pitwall_references::fidelity::{Comparison, Track};
use soccar::content::View;
use soccar::sim::shape::Court;
use soccar::sim::{Body, CarPlacement, Rotator};
use soccar::{Entrant, Game, Input, Setup};
use soccar_io::Result;

use crate::environment::Environment;
use crate::language::Session;

const GHOST_RGB: [u16; 3] = [255, 220, 40];
/// Where a body that is not in the window is put.
const OUT_OF_SIGHT: Vec3 = Vec3::new(0.0, 0.0, -3000.0);

/// `turn_deg` swings the camera round the bodies.
pub fn draw(
    environment: &Environment,
    comparison: &Comparison,
    tick: usize,
    turn_deg: f32,
    size: [u32; 2],
) -> Result<Picture> {
    let mut setup = Setup::default();
    let cars = comparison.tracks.iter().filter_map(|track| track.car);
    setup.config.cars =
        cars.map(|(team, hitbox)| Entrant { team, hitbox, ..Entrant::default() }).collect();
    if setup.config.cars.is_empty() {
        setup.config.cars.push(Entrant::default());
    }
    let mut game = environment.new_game(setup)?;
    game.input(Input::PlaceCamera(Some(view(comparison, tick, turn_deg))));
    let session = Session::without_hud(size);

    pose(&mut game, comparison, |track| track.ours_at(tick));
    let mut picture = environment.capture(&game, &session)?.picture;
    pose(&mut game, comparison, |track| track.game_at(tick));
    let frame = environment.capture_with_owners(&game, &session)?;
    let is_body: Vec<_> =
        frame.owners.names.iter().map(|name| name.starts_with("car") || name == "ball").collect();
    let is_ghost = |x: u32, y: u32| {
        x < size[0]
            && y < size[1]
            && is_body[frame.owners.pixels[(y * size[0] + x) as usize] as usize]
    };
    for (x, y, pixel) in picture.enumerate_pixels_mut().filter(|(x, y, _)| is_ghost(*x, *y)) {
        let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        let eighths = if around.into_iter().all(|(x, y)| is_ghost(x, y)) { 2 } else { 8 };
        for (channel, ghost) in pixel.0.iter_mut().zip(GHOST_RGB) {
            *channel = ((u16::from(*channel) * (8 - eighths) + ghost * eighths) / 8) as u8;
        }
    }
    Ok(picture)
}

fn pose(game: &mut Game, comparison: &Comparison, body_of: impl Fn(&Track) -> Option<Body>) {
    let away = Body::at(OUT_OF_SIGHT);
    game.input(Input::PlaceBall(away));
    game.input(Input::PlaceCar { car: 0, placement: CarPlacement::new(away, 0.0) });
    for (car, track) in comparison.tracks.iter().enumerate() {
        let body = body_of(track).unwrap_or(away);
        game.input(match track.car {
            Some(_) => Input::PlaceCar { car, placement: CarPlacement::new(body, 0.0) },
            None => Input::PlaceBall(body),
        });
    }
}

/// It has the scored bodies and their ghosts in sight, from the open side.
fn view(comparison: &Comparison, tick: usize, turn_deg: f32) -> View {
    const NEAR_UU: f32 = 450.0;
    let places_of = |track: &Track| {
        [track.ours_at(tick), track.game_at(tick)].into_iter().flatten().map(|body| body.position)
    };
    let start = comparison
        .scored()
        .chain(&comparison.tracks)
        .find_map(|track| track.packets.first())
        .map_or(Vec3::ZERO, |(_, body)| body.position);
    let mut places: Vec<_> = comparison.scored().flat_map(places_of).collect();
    let first = places.first().copied().unwrap_or(start);
    places.extend(
        comparison
            .tracks
            .iter()
            .flat_map(places_of)
            .filter(|place| place.distance(first) < NEAR_UU)
            .chain([first]),
    );
    let [low, high] = [Vec3::min, Vec3::max].map(|pick| places.iter().copied().fold(first, pick));
    let middle = low.midpoint(high);
    let inward = Rotator::towards(-start.with_z(0.0)).yaw + turn_deg;
    let outward = Rotator::new(25.0, inward, 0.0).forward();
    let (gap_uu, normal) = Court::Standard.nearest_surface(start);
    let outward =
        if gap_uu < NEAR_UU && normal.z < -0.5 { outward.with_z(-outward.z) } else { outward };
    let axes = Mat3::from_quat(Rotator::towards(-outward).to_quat());
    View { eye: middle + outward * (380.0 + 1.2 * low.distance(high)), axes, fov_deg: 60.0 }
}
