//! Turns a tableau's ball, cars and pads into a scene's objects, interpolated between ticks.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, FloatExt, Quat, Vec3};
use soccar_art::catalogue::Slot;
use soccar_art::ids;
use soccar_assets::ArenaLevel;
use soccar_content::{Coat, Object, Scene, View, linear};
use soccar_controls::PLAYER;
use soccar_faults::{Fault, SeededFault};
use soccar_sim::facts::{LARGE_PAD_RETURN_S, SMALL_PAD_RETURN_S};
use soccar_sim::{BallShape, Body, Car, Event, Hitbox, Mode, Pad, TICK_S, Tableau};

use crate::easing::smoothing;
use crate::markers;
use crate::outfit::Outfit;

const CHASSIS: &str = "github.com/auoie/carball, client/src/render/chassisSpring.ts";
const TIMING: &str = "github.com/auoie/carball, notes/visual-timing.md";

soccar_facts::ledger! {
    area "look";
    /// The default paint of blue's cars and orange's, as 0xRRGGBB.
    CAR_COLOURS: [u32; 2] = [0x0c88fc, 0xfc7c0c], Likely, "github.com/Longi94/rl-loadout-lib; the commonest swatches in real replays";
    /// The stiffness of the spring that the bodywork hangs on, along the car's three axes.
    CHASSIS_SPRING: [f32; 3] = [200.0, 50.0, 100.0], Likely, "the article \"Cloning Rocket League\", for the Octane";
    /// That spring's damping.
    CHASSIS_DAMPING: f32 = 5.0, Likely, "the article \"Cloning Rocket League\", for the Octane";
    /// How far the bodywork leans for each uu that the spring gives, and the most that it gives along each axis: for the
    /// Fennec, the Dominus and the Merc. The Octane's are not recovered, so each hitbox takes those of the nearest of these.
    CHASSIS_LEAN: [(f32, [f32; 3]); 3] = [(0.0024, [30.0, 20.0, 25.0]), (0.00115, [75.0, 20.0, 50.0]), (0.0024, [75.0, 25.0, 50.0])], Likely, CHASSIS;
    /// The bodywork rises by this share of what the spring gives.
    CHASSIS_LIFT: f32 = 0.1, Likely, CHASSIS;
    /// Height of a large pad's orb.
    ORB_HEIGHT_UU: f32 = 73.0, Likely, "thirteen real frames give 72.5, model-labelled; they overrule the 84 of auoie/carball's notes";
    /// A pad dims, and relights, in this time.
    PAD_FADE_S: f32 = 0.1, Likely, TIMING;
    /// The ball dissolves in the first time at a goal, and appears over the second.
    BALL_FADES_S: [f32; 2] = [0.333, 1.0], Likely, TIMING;
}

/// Nothing covers this much ground in a tick, except by respawning.
pub const TELEPORT_UU: f32 = 100.0;
/// How high a car's origin is when it stands still, near enough for every hitbox.
pub const RIDE_HEIGHT_UU: f32 = 17.5;
/// Past the car, at the longest camera distance.
const CLEARED_UU: f32 = 650.0;
const WHEEL_LOCK_RAD: f32 = 0.45;
const STEERING_RATE: f32 = 14.0;
const ANTENNA_LEAN_RAD_PER_UU: f32 = 0.025;
/// However far the spring gives.
const ANTENNA_SWAY_UU: f32 = 18.0;
const FLAME_RATE: f32 = 25.0;
const FLAME_LENGTH_UU: f32 = 70.0;

/// How a car looks after a tick, beyond what the simulation keeps.
#[derive(Clone, Copy, Default)]
struct CarLook {
    body: Body,
    /// How far the tyres have rolled.
    rolled_uu: f32,
    steer: f32,
    flame: f32,
    /// How far the chassis spring has given, in the car's axes, and how fast it is giving.
    sway: [Vec3; 2],
}

impl CarLook {
    /// The bodywork is left behind when the car under it changes speed.
    fn swayed(&self, car: &Car) -> [Vec3; 2] {
        let [offset, rate] = self.sway;
        let jolt = car.body.rotation.inverse()
            * (car.body.velocity - self.body.velocity)
            * f32::from(car.on_ground);
        let rate =
            rate - jolt - (offset * Vec3::from(CHASSIS_SPRING) + rate * CHASSIS_DAMPING) * TICK_S;
        let stops = Vec3::from(chassis_lean(car.hitbox).1);
        [(offset + rate * TICK_S).clamp(-stops, stops), rate.clamp(-stops * 10.0, stops * 10.0)]
    }
}

fn chassis_lean(hitbox: Hitbox) -> (f32, [f32; 3]) {
    let [fennec, dominus, merc] = CHASSIS_LEAN;
    match hitbox {
        Hitbox::Octane | Hitbox::Hybrid => fennec,
        Hitbox::Dominus | Hitbox::Plank | Hitbox::Breakout => dominus,
        Hitbox::Merc => merc,
    }
}

#[derive(Clone)]
pub struct Stage {
    pub level: ArenaLevel,
    pub outfits: Arc<[Outfit]>,
    /// After the tick before last, and after the last.
    ball: [Body; 2],
    /// How much of the ball there is, from 0 to 1.
    solidity: f32,
    cars: Vec<[CarLook; 2]>,
    fault: SeededFault,
}

impl Stage {
    pub fn new(
        level: ArenaLevel,
        outfits: Arc<[Outfit]>,
        tableau: &Tableau,
        fault: SeededFault,
    ) -> Self {
        let mut stage = Self {
            level,
            outfits,
            ball: Default::default(),
            solidity: 1.0,
            cars: vec![Default::default(); tableau.cars.len()],
            fault,
        };
        stage.snap(tableau);
        stage
    }

    pub fn snap(&mut self, tableau: &Tableau) {
        self.ball = [tableau.ball; 2];
        // At a kickoff, a ball that has scored comes back little by little.
        if !tableau.events.contains(&Event::Kickoff) {
            self.solidity = tableau.has_ball.into();
        }
        for (looks, car) in self.cars.iter_mut().zip(tableau.cars.iter()) {
            *looks = [CarLook { body: car.body, ..looks[1] }; 2];
        }
    }

    pub fn advance(&mut self, tableau: &Tableau) {
        let [dissolves_s, appears_s] = BALL_FADES_S;
        let change = TICK_S / if tableau.has_ball { appears_s } else { -dissolves_s };
        self.solidity = (self.solidity + change).clamp(0.0, 1.0);
        let ball = if tableau.has_ball { tableau.ball } else { self.ball[1] };
        let moved_on = self.ball[1].position.distance(ball.position) < TELEPORT_UU;
        self.ball = [if moved_on { self.ball[1] } else { ball }, ball];
        for (looks, car) in self.cars.iter_mut().zip(tableau.cars.iter()) {
            let last = looks[1];
            let next = CarLook {
                body: car.body,
                rolled_uu: last.rolled_uu + car.body.velocity.dot(car.body.forward()) * TICK_S,
                steer: last.steer.lerp(car.controls.steer, smoothing(STEERING_RATE)),
                flame: last.flame.lerp(f32::from(car.boosting), smoothing(FLAME_RATE)),
                sway: self.fault.pick(Fault::ChassisRigid, Default::default(), last.swayed(car)),
            };
            *looks = [
                if last.body.position.distance(car.body.position) > TELEPORT_UU {
                    next
                } else {
                    last
                },
                next,
            ];
        }
    }

    /// Says how far each car's tyres have rolled by the last tick.
    pub fn roll_to(&mut self, rolled_uu: impl Fn(usize) -> f32) {
        for (car, looks) in self.cars.iter_mut().enumerate() {
            looks[1].rolled_uu = rolled_uu(car);
        }
    }

    pub fn car_positions(&self, blend: f32) -> Vec<Vec3> {
        let blend = self.fault.pick(Fault::NameplatesLag, 0.0, blend);
        self.cars
            .iter()
            .map(|[earlier, later]| earlier.body.position.lerp(later.body.position, blend))
            .collect()
    }

    /// Adds the arrow beside the player's car.
    pub fn point_to_ball(&self, scene: &mut Scene, blend: f32) {
        let car = self.car_positions(blend)[PLAYER];
        let towards =
            (scene.ball_position - car) * self.fault.pick(Fault::ArrowReversed, -1.0, 1.0);
        markers::add_arrow(scene, car, towards);
    }

    pub fn scene(&self, tableau: &Tableau, view: View, blend: f32) -> Scene {
        let [blue, orange] = CAR_COLOURS.map(linear);
        let ball = self.ball[0].lerp(&self.ball[1], blend);
        let mut scene = Scene::default();
        scene.view = view;
        scene.level = self.level.level();
        scene.time_s = (tableau.step as f32 + blend - 1.0) * TICK_S;
        scene.ball_position = if tableau.has_ball { ball.position } else { tableau.ball.position };
        scene.clear_within_uu = cleared_uu(outside_uu(view.eye));
        scene.team_colours = self.fault.pick(Fault::TeamColours, [orange, blue], [blue, orange]);

        let size = tableau.mutators.ball_size * self.fault.pick(Fault::BallSize, 1.02, 1.0);
        let look = BallLook { mode: tableau.mode, size, solidity: self.solidity, eye: view.eye };
        let parts = self.fault.pick(Fault::NoBallGlow, 1, usize::MAX);
        scene.objects.extend(ball_objects("ball", &ball, look).take(parts));
        let pads = tableau
            .pads
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != 9 || !self.fault.is(Fault::PadMissing));
        scene.objects.extend(pads.flat_map(|(_, pad)| pad_objects(*pad)));
        for (index, car) in tableau.visible_cars() {
            let [earlier, later] = self.cars[index];
            let look = CarLook {
                body: earlier.body.lerp(&later.body, blend),
                rolled_uu: earlier.rolled_uu.lerp(later.rolled_uu, blend),
                steer: self.fault.pick(Fault::WheelsStraight, 0.0, later.steer),
                ..later
            };
            let name = if index == 0 { "car".into() } else { format!("car{}", index + 1) };
            let floors = car.wheels.map(|contact| {
                contact.map(|contact| (contact.point - car.body.position).dot(car.body.up()))
            });
            scene.objects.extend(car_objects(
                &name,
                car.hitbox,
                floors,
                look,
                &self.outfits[index],
            ));
        }
        let movers = scene.level.movers.iter();
        scene.objects.extend(movers.flat_map(|mover| mover.objects(view.eye, scene.time_s)));
        for (number, mut ball) in (2..).zip(tableau.other_balls.iter().copied()) {
            ball.position -= ball.velocity * TICK_S * (1.0 - blend);
            scene.objects.extend(ball_objects(
                &format!("ball{number}"),
                &ball,
                BallLook { solidity: 1.0, ..look },
            ));
        }
        for (place, hits) in &tableau.damaged_tiles {
            let mesh = ids::BROKEN_TILES.get(usize::from(*hits) - 1);
            let place = Affine3A::from_translation(place.extend(3.0));
            scene.objects.extend(mesh.map(|mesh| Object::new("tile", *mesh, place)));
        }
        scene
    }
}

#[derive(Clone, Copy)]
struct BallLook {
    mode: Mode,
    size: f32,
    solidity: f32,
    eye: Vec3,
}

/// The ball, and then what shows of it through a car, and from afar.
fn ball_objects(name: &str, ball: &Body, look: BallLook) -> impl Iterator<Item = Object> + use<> {
    let BallLook { mode, size, solidity, eye } = look;
    let is_puck = mode.ball() == BallShape::Puck;
    let place = placed(ball)
        * Affine3A::from_scale(Vec3::new(size, size, if is_puck { 1.0 } else { size }));
    let mut body = Object::new(name, if is_puck { ids::PUCK } else { ids::BALL }, place).solid();
    // Its shader dissolves it by its glow.
    body.glow = solidity;
    body.casts_shadow = solidity > 0.5;
    let glow = (!is_puck && solidity == 1.0)
        .then(|| Object::new(format!("{name}-glow"), ids::BALL_GLOW, place));
    let outline = markers::outline(format!("{name}-outline"), place, eye, solidity);
    [(solidity > 0.0).then_some(body), glow, outline.filter(|_| !is_puck)].into_iter().flatten()
}

/// How far the view is cleared of boards, for an eye that is this far beyond the walls.
pub fn cleared_uu(outside_uu: f32) -> f32 {
    CLEARED_UU * (1.0 + outside_uu / 40.0).clamp(0.0, 1.0)
}

/// How far a point is beyond the walls' planes. The goals count as beyond.
fn outside_uu(point: Vec3) -> f32 {
    use soccar_sim::shape::facts::{BACK_WALL_UU, CORNER_STATIONS, SIDE_WALL_UU};
    let at = point.abs();
    let [x, y, _] = CORNER_STATIONS[8];
    (at.x - SIDE_WALL_UU)
        .max(at.y - BACK_WALL_UU)
        .max((at.x + at.y - x - y) * std::f32::consts::FRAC_1_SQRT_2)
}

fn placed(body: &Body) -> Affine3A {
    Affine3A::from_rotation_translation(body.rotation, body.position)
}

fn pad_objects(pad: Pad) -> impl Iterator<Item = Object> {
    let name = format!("pad({},{})", pad.position.x, pad.position.y);
    let at = |height: f32| Affine3A::from_translation(pad.position.with_z(height));
    let (base, charge, height) = if pad.large {
        (ids::LARGE_PAD, ids::LARGE_PAD_CHARGE, ORB_HEIGHT_UU)
    } else {
        (ids::SMALL_PAD, ids::SMALL_PAD_CHARGE, 0.0)
    };
    let absence_s = if pad.large { LARGE_PAD_RETURN_S } else { SMALL_PAD_RETURN_S };
    let lit = 1.0 - pad.returns_in_s.min(absence_s - pad.returns_in_s).abs() / PAD_FADE_S;
    let place = at(height) * Affine3A::from_scale(Vec3::splat(lit));
    let charge =
        (lit > 0.0).then(|| Object::new(format!("{name}/charge"), charge, place).glowing(lit));
    [Object::new(name, base, at(0.0))].into_iter().chain(charge)
}

/// Moves what a car wears to the sockets of its body's mesh, if that has any. They follow it in the list.
pub fn fit_sockets(objects: &mut [Object], pack: &soccar_content::Pack) {
    for index in 0..objects.len() {
        let [body, rest @ ..] = &mut objects[index..] else { break };
        let mesh = body.skin.as_ref().and_then(|_| pack.meshes.get(&*body.mesh));
        for (socket, at) in mesh.iter().flat_map(|mesh| &mesh.sockets) {
            let mut worn = rest.iter_mut().take(soccar_content::Mesh::SOCKETS.len());
            if let Some(item) = worn.find(|item| item.name == format!("{}/{socket}", body.name)) {
                item.transform.translation = body.transform.transform_point3(*at).into();
            }
        }
    }
}

/// Where one of [`Car::wheels`] is on its car, when it touches nothing.
pub fn hanging_hub(hitbox: Hitbox, wheel: usize) -> Vec3 {
    hitbox.shape().wheels[wheel / 2].hub * Vec3::new(1.0, [1.0, -1.0][wheel % 2], 1.0)
}

/// Standing on the floor at `place`.
pub fn parked_car(
    hitbox: Hitbox,
    outfit: &Outfit,
    place: Affine3A,
    is_boosting: bool,
) -> Vec<Object> {
    let look = CarLook {
        body: Body::at(Vec3::Z * RIDE_HEIGHT_UU),
        flame: is_boosting.into(),
        ..CarLook::default()
    };
    let mut objects = car_objects("car", hitbox, [Some(-RIDE_HEIGHT_UU); 4], look, outfit);
    for object in objects.iter_mut() {
        object.transform = place * object.transform;
    }
    objects
}

/// `floors` is the height of what each wheel touches, in the car's axes.
fn car_objects(
    name: &str,
    hitbox: Hitbox,
    floors: [Option<f32>; 4],
    look: CarLook,
    outfit: &Outfit,
) -> Vec<Object> {
    let shape = hitbox.shape();
    let world_from_car = placed(&look.body);
    let lean = Quat::from_scaled_axis(Vec3::Z.cross(look.sway[0]) * chassis_lean(hitbox).0);
    let sprung = Affine3A::from_rotation_translation(lean, Vec3::Z * look.sway[0].z * CHASSIS_LIFT);
    let mut body = Object::new(name, ids::car_body(hitbox), world_from_car * sprung)
        .tinted(outfit.colour)
        .coated(outfit.coat)
        .solid();
    body.skin = Some((ids::PAINT, outfit.id(Slot::Decal)));
    let item = |slot: Slot, place: Affine3A| {
        let worn = outfit.get(slot)?;
        let mut object =
            Object::new(format!("{name}/{}", slot.name()), worn.id.clone(), world_from_car * place)
                .coated(Coat::painted(worn.paint))
                .solid();
        // An antenna is thinner than a shadow's texel, and would cost two more draws.
        object.casts_shadow = slot != Slot::Antenna;
        Some(object)
    };
    let sway = look.sway[0].clamp_length_max(ANTENNA_SWAY_UU);
    let whip = Quat::from_scaled_axis(Vec3::Z.cross(sway) * ANTENNA_LEAN_RAD_PER_UU);
    let mut objects = vec![body];
    objects.extend(item(Slot::Topper, sprung * Affine3A::from_translation(outfit.sockets[0])));
    objects.extend(item(
        Slot::Antenna,
        sprung * Affine3A::from_rotation_translation(whip, outfit.sockets[1]),
    ));
    for (index, floor) in floors.into_iter().enumerate() {
        let pair = shape.wheels[index / 2];
        let is_front = index < 2;
        let mut hub = hanging_hub(hitbox, index);
        hub.z = floor.map_or(hub.z, |floor| hub.z.max(floor + pair.radius));
        let steer = Quat::from_rotation_z(if is_front { look.steer * WHEEL_LOCK_RAD } else { 0.0 });
        let turn = steer * Quat::from_rotation_y(look.rolled_uu / pair.radius % TAU);
        let wheel = Affine3A::from_scale_rotation_translation(Vec3::splat(pair.radius), turn, hub);
        objects.extend(item(Slot::Wheels, wheel));
    }
    if look.flame > 0.05 {
        let flame = Affine3A::from_scale(Vec3::splat(FLAME_LENGTH_UU * look.flame));
        for exhaust in ids::exhausts(hitbox).map(Affine3A::from_translation) {
            objects.push(
                Object::new(format!("{name}/flame"), ids::FLAME, world_from_car * exhaust * flame)
                    .coated(Coat::painted(outfit.flame)),
            );
        }
    }
    objects
}
