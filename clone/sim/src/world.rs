//! The ball, the cars and the pads in an arena. It knows no rules: see [`crate::Play`].

use glam::Vec3;
use soccar_physics::{Arena, ArenaConfig, ArenaEvent, BallState, CarCore, PhysState, consts};

use crate::facts::{BALL_KICKOFF_HEIGHT_UU, BALL_REST_HEIGHT_UU};
use crate::{
    BallShape, Body, Car, CarPlacement, CollisionArena, Controls, Event, Handling, Hitbox, Mode,
    Mutators, Team,
};

/// The most cars that a world takes.
pub const MAX_CARS: usize = 8;
/// The most cars that a team has in a match.
pub const MAX_TEAM_SIZE: usize = MAX_CARS / 2;

/// A slower approach to a surface is rolling, not a bounce.
const SOFTEST_BOUNCE_UU_S: f32 = 60.0;

/// A boost pad.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pad {
    /// The centre of its pick-up volume.
    pub position: Vec3,
    pub large: bool,
    /// Zero while it can be taken.
    pub returns_in_s: f32,
}

impl Pad {
    /// One that can be taken.
    pub fn new(position: Vec3, large: bool) -> Self {
        Self { position, large, returns_in_s: 0.0 }
    }
}

/// The physical world. A clone is an exact snapshot, contacts included: restore by assigning it.
#[derive(Clone)]
pub struct World {
    pub(crate) arena: Arena,
    pub(crate) entries: Vec<(Team, Hitbox)>,
    mode: Mode,
    mutators: Mutators,
    events: Vec<Event>,
    /// The cars and then the ball, as the last tick found them.
    earlier: Vec<PhysState>,
}

impl World {
    /// A world with the ball on the centre spot and no cars. `seed` picks the respawn spots.
    pub fn new(collision: &CollisionArena, mode: Mode, mutators: Mutators, seed: u64) -> Self {
        let config = ArenaConfig::new(mode.definition().physics)
            .with_rng_seed(seed)
            .with_mutators(mutators.to_physics(mode));
        let mut arena = Arena::new_with_config(config, &collision.meshes);
        arena.scale_ball_bounce(mutators.ball_bounce);
        let (entries, events, earlier) = Default::default();
        let mut world = Self { arena, mode, mutators, entries, events, earlier };
        world.centre_ball();
        world
    }

    /// Adds a car at a respawn spot and returns its index, or `None` beyond [`MAX_CARS`].
    pub fn add_car(&mut self, team: Team, hitbox: Hitbox) -> Option<usize> {
        (self.entries.len() < MAX_CARS).then(|| {
            self.entries.push((team, hitbox));
            self.arena.add_car(team.to_physics(), hitbox.to_physics().with_own_steering())
        })
    }

    pub fn set_handling(&mut self, car: usize, handling: Handling) {
        self.arena.set_car_dodge_deadzone(car, handling.dodge_dead_zone);
        self.arena.set_car_steering_sensitivity(car, handling.steering_sensitivity);
        self.arena.set_car_air_sensitivity(car, handling.air_sensitivity);
    }

    pub fn ball(&self) -> Body {
        let top_speed = self.arena.mutator_config().ball_max_speed;
        Body::from_physics(
            &self.arena.get_ball_state().phys,
            top_speed,
            consts::ball::MAX_ANG_SPEED,
        )
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn mutators(&self) -> Mutators {
        self.mutators
    }

    pub fn ball_radius_uu(&self) -> f32 {
        self.arena.mutator_config().ball_radius
    }

    /// The height of its middle when it lies on the floor.
    pub fn ball_rest_uu(&self) -> f32 {
        self.mode.ball().rest_height_uu(self.mutators.ball_size)
    }

    /// It met the floor in the last tick, or lies there. Where gravity is reversed, the ceiling will do.
    pub fn ball_is_down(&self) -> bool {
        let ball = self.ball();
        let down = 1.0_f32.copysign(self.mutators.gravity);
        // One that has fallen asleep reports no contact, and lies higher or lower with its shape.
        let is_asleep = ball.velocity == Vec3::ZERO && ball.spin == Vec3::ZERO;
        is_asleep
            || ball.position.z <= self.ball_rest_uu() + 1.0
            || self.ball_contacts().any(|normal| normal.z * down > 0.99)
    }

    pub fn team(&self, index: usize) -> Team {
        self.entries[index].0
    }

    pub(crate) fn without_cars(&self) -> Self {
        let mut world = self.clone();
        world.arena.remove_cars();
        world.entries.clear();
        world
    }

    pub(crate) fn take_ball_from(&mut self, other: &Self) {
        self.arena.set_ball_state(*other.arena.get_ball_state());
        if other.ball().velocity == Vec3::ZERO && other.ball_is_down() {
            self.arena.sleep_ball();
        }
    }

    /// Tosses the ball up in `team`'s half.
    pub(crate) fn toss_ball(&mut self, team: Team) {
        let side = Vec3::new(-team.attack(), team.attack(), 1.0);
        let [position, velocity] =
            [consts::heatseeker::BALL_START_POS, consts::heatseeker::BALL_START_VEL]
                .map(|vector| Vec3::from(vector) * side);
        self.place_ball(Body { velocity, ..Body::at(position.with_z(self.ball_rest_uu())) });
    }

    /// # Panics
    /// If there is no such car. The same holds for every method that takes a car's index.
    pub fn car(&self, index: usize) -> Car {
        let (team, hitbox) = self.entries[index];
        Car::from_physics(team, hitbox, self.arena.get_car_state(index))
    }

    /// Quicker than [`World::car`], for a caller that needs no more.
    pub fn car_body(&self, index: usize) -> Body {
        let state = &self.arena.get_car_state(index).phys;
        Body::from_physics(state, consts::car::MAX_SPEED, consts::car::MAX_ANG_SPEED)
    }

    /// As the last tick found it. There must have been one since the car was added.
    pub(crate) fn earlier_car(&self, index: usize) -> Body {
        Body::from_physics(&self.earlier[index], consts::car::MAX_SPEED, consts::car::MAX_ANG_SPEED)
    }

    pub(crate) fn earlier_ball(&self) -> Body {
        let top_speed = self.arena.mutator_config().ball_max_speed;
        Body::from_physics(&self.earlier[self.car_count()], top_speed, consts::ball::MAX_ANG_SPEED)
    }

    pub fn is_on_ground(&self, index: usize) -> bool {
        self.arena.get_car_state(index).is_on_ground()
    }

    pub fn car_count(&self) -> usize {
        self.entries.len()
    }

    pub fn cars(&self) -> impl ExactSizeIterator<Item = Car> {
        (0..self.car_count()).map(|index| self.car(index))
    }

    pub fn pads(&self) -> impl ExactSizeIterator<Item = Pad> {
        (0..self.arena.num_boost_pads()).map(|index| {
            let config = self.arena.get_boost_pad_config(index);
            let returns_in_s = self.arena.get_boost_pad_state(index).cooldown;
            Pad { position: config.pos.into(), large: config.is_big, returns_in_s }
        })
    }

    /// How long a pad stays away once it is taken.
    pub fn pad_absence_s(&self, large: bool) -> f32 {
        let config = self.arena.mutator_config();
        if large { config.boost_pad_cooldown_big } else { config.boost_pad_cooldown_small }
    }

    /// The team that has scored, while the ball is wholly over a goal line.
    pub fn scorer(&self) -> Option<Team> {
        let team = if self.ball().position.y > 0.0 { Team::Blue } else { Team::Orange };
        self.arena.is_ball_scored().then_some(team)
    }

    /// The arena's normal wherever the ball touched it in the last tick, rolling included.
    pub fn ball_contacts(&self) -> impl Iterator<Item = Vec3> {
        self.arena.get_last_step_events().iter().filter_map(|event| match event {
            ArenaEvent::BallHitWorld(hit) => Some(hit.contact_normal.into()),
            _ => None,
        })
    }

    pub fn place_ball(&mut self, body: Body) {
        self.arena.edit_ball_state(|ball| ball.phys = body.to_physics());
    }

    /// Puts the ball on the centre spot, asleep until it is touched.
    pub fn centre_ball(&mut self) {
        let sunk_uu = match self.mode.ball() {
            BallShape::Sphere => BALL_REST_HEIGHT_UU - BALL_KICKOFF_HEIGHT_UU,
            BallShape::Puck => 0.0,
        };
        self.rest_ball(Vec3::Z * (self.ball_rest_uu() - sunk_uu));
    }

    pub(crate) fn rest_ball(&mut self, position: Vec3) {
        self.arena.set_ball_state(BallState {
            phys: Body::at(position).to_physics(),
            ..BallState::DEFAULT
        });
        self.arena.sleep_ball();
    }

    pub fn place_car(&mut self, index: usize, placement: CarPlacement) {
        let mut core = CarCore::grounded(placement.body.to_physics(), placement.boost);
        core.has_jumped = placement.flip_used;
        core.has_double_jumped = placement.flip_used;
        // At zero this reads as a flip that has just ended, which locks the pitch.
        core.flip_time = soccar_physics::consts::car::flip::PITCHLOCK_TIME;
        self.arena.set_car_state(index, core);
        self.arena.refresh_car_contacts(index);
    }

    /// Moves a car but keeps its jump, flip and powerslide timers and its suspension's history.
    pub fn correct_car(&mut self, index: usize, body: Body) {
        self.arena.edit_car_state_full(index, |car| car.phys = body.to_physics());
        self.arena.refresh_car_contact_state(index);
    }

    pub fn set_boost(&mut self, index: usize, boost: f32) {
        self.arena.set_car_boost(index, boost);
    }

    /// Sets the controls that hold from the next tick on.
    pub fn set_controls(&mut self, index: usize, controls: Controls) {
        self.arena.set_car_controls(index, controls.to_physics());
    }

    /// Those set for the next tick.
    pub fn controls(&self, index: usize) -> Controls {
        Controls::from_physics(*self.arena.get_car_controls(index))
    }

    pub(crate) fn starting_boost(&self) -> f32 {
        self.arena.mutator_config().car_spawn_boost_amount
    }

    /// Takes a pad away for this long.
    pub fn take_pad(&mut self, index: usize, returns_in_s: f32) {
        self.arena.edit_boost_pad_state(index, |pad| pad.cooldown = returns_in_s);
    }

    pub(crate) fn refill_pads(&mut self) {
        for index in 0..self.arena.num_boost_pads() {
            self.arena.set_boost_pad_state(index, Default::default());
        }
    }

    /// Advances one tick and returns what happened in it.
    pub fn step(&mut self) -> &[Event] {
        let ball_velocity = self.arena.get_ball_state().phys.vel;
        let flags = |car: &soccar_physics::CarState| {
            [car.is_jumping, car.has_double_jumped, car.has_flipped, !car.is_demoed]
        };
        let before: [_; MAX_CARS] =
            std::array::from_fn(|car| self.arena.cars().get(car).map(|car| flags(car.get_state())));
        self.earlier.clear();
        self.earlier.extend(self.arena.cars().iter().map(|car| car.get_state().phys));
        self.earlier.push(self.arena.get_ball_state().phys);
        self.arena.step_tick();
        let kick_uu_s = self.arena.get_ball_state().phys.vel.distance(ball_velocity);

        self.events.clear();
        for event in self.arena.get_last_step_events() {
            let event = translate(event, ball_velocity.into(), kick_uu_s);
            self.events.extend(event.filter(|new| !repeats(&self.events, new)).iter());
        }
        for (car, was) in before.iter().flatten().enumerate() {
            let now = flags(self.arena.get_car_state(car));
            let [jumps, jumps_again, flips, returns] =
                [0, 1, 2, 3].map(|flag| now[flag] && !was[flag]);
            let changes = [
                (jumps || jumps_again, Event::Jump { car }),
                (flips, Event::Flip { car }),
                (returns, Event::Respawn { car }),
            ];
            self.events.extend(changes.into_iter().filter_map(|(did, event)| did.then_some(event)));
        }
        &self.events
    }
}

fn translate(event: &ArenaEvent, ball_velocity: Vec3, kick_uu_s: f32) -> Option<Event> {
    Some(match *event {
        ArenaEvent::CarHitBall(hit) => {
            Event::BallHit { car: hit.car_idx, at: hit.contact_point.into(), kick_uu_s }
        }
        ArenaEvent::BallHitWorld(hit) => {
            let speed_uu_s = -ball_velocity.dot(hit.contact_normal.into());
            let bounce = Event::BallBounce { at: hit.contact_point.into(), speed_uu_s };
            return (speed_uu_s >= SOFTEST_BOUNCE_UU_S).then_some(bounce);
        }
        ArenaEvent::CarHitCar(hit) if hit.is_demo => {
            Event::Demolition { car: hit.bumper_car_idx, victim: hit.victim_car_idx }
        }
        ArenaEvent::CarHitCar(hit) => {
            Event::Bump { car: hit.bumper_car_idx, victim: hit.victim_car_idx }
        }
        ArenaEvent::CarPickupBoost(pickup) => {
            Event::Pickup { car: pickup.car_idx, pad: pickup.boost_pad_idx }
        }
        ArenaEvent::CarLanded(landing) => Event::Landing { car: landing.car_idx },
        ArenaEvent::CarHitWorld(_) => return None,
    })
}

/// RocketSim raises an event for each contact point; the game wants one for each meeting.
fn repeats(earlier: &[Event], new: &Event) -> bool {
    earlier.iter().any(|old| match (old, new) {
        (Event::BallHit { car: old, .. }, Event::BallHit { car: new, .. }) => old == new,
        (Event::BallBounce { .. }, Event::BallBounce { .. }) => true,
        _ => old == new,
    })
}
