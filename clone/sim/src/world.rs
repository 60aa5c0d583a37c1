//! The ball, the cars and the pads in an arena. It knows no rules: see [`crate::Play`].

use glam::Vec3;
use soccar_physics::{Arena, ArenaConfig, ArenaEvent, CarCore, GameMode, MutatorConfig};

use crate::{Body, Car, CarPlacement, CollisionArena, Controls, Event, Hitbox, Team};

/// The most cars that a world takes.
pub const MAX_CARS: usize = 8;

/// A slower approach to a surface is rolling, not a bounce.
const SOFTEST_BOUNCE_UU_S: f32 = 60.0;

/// Departures from the standard game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mutators {
    /// A multiple of the standard gravity.
    pub gravity: f32,
    /// A multiple of the standard boost's push.
    pub boost_strength: f32,
    pub unlimited_boost: bool,
}

impl Default for Mutators {
    fn default() -> Self {
        Self { gravity: 1.0, boost_strength: 1.0, unlimited_boost: false }
    }
}

impl Mutators {
    fn to_physics(self) -> MutatorConfig {
        let mut config = MutatorConfig::new(GameMode::Soccar);
        config.gravity *= self.gravity;
        config.boost_accel_ground *= self.boost_strength;
        config.boost_accel_air *= self.boost_strength;
        if self.unlimited_boost {
            config.boost_used_per_second = 0.0;
            config.car_spawn_boost_amount = config.car_max_boost_amount;
        }
        config
    }
}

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

/// The physical world. A clone is an exact snapshot, contacts included: restore by assigning it.
#[derive(Clone)]
pub struct World {
    pub(crate) arena: Arena,
    entries: Vec<(Team, Hitbox)>,
    events: Vec<Event>,
    dodge_dead_zone: Option<f32>,
}

impl World {
    /// A world with the ball on the centre spot and no cars. `seed` picks the respawn spots.
    pub fn new(collision: &CollisionArena, mutators: Mutators, seed: u64) -> Self {
        let config = ArenaConfig::new(GameMode::Soccar)
            .with_rng_seed(seed)
            .with_mutators(mutators.to_physics());
        let arena = Arena::new_with_config(config, &collision.meshes);
        let mut world =
            Self { arena, entries: Vec::new(), events: Vec::new(), dodge_dead_zone: None };
        world.centre_ball();
        world
    }

    /// Adds a car at a respawn spot and returns its index, or `None` beyond [`MAX_CARS`].
    pub fn add_car(&mut self, team: Team, hitbox: Hitbox) -> Option<usize> {
        (self.entries.len() < MAX_CARS).then(|| {
            self.entries.push((team, hitbox));
            let mut config = hitbox.to_physics();
            config.dodge_deadzone = self.dodge_dead_zone.unwrap_or(config.dodge_deadzone);
            self.arena.add_car(team.to_physics(), config)
        })
    }

    /// For the cars that are added from now on: what pitch, yaw and roll must add up to for a dodge.
    pub fn set_dodge_dead_zone(&mut self, dead_zone: f32) {
        self.dodge_dead_zone = Some(dead_zone);
    }

    pub fn ball(&self) -> Body {
        use soccar_physics::consts::ball::{MAX_ANG_SPEED, MAX_SPEED};
        Body::from_physics(&self.arena.get_ball_state().phys, MAX_SPEED, MAX_ANG_SPEED)
    }

    /// # Panics
    /// If there is no such car. The same holds for every method that takes a car's index.
    pub fn car(&self, index: usize) -> Car {
        let (team, hitbox) = self.entries[index];
        Car::from_physics(team, hitbox, self.arena.get_car_state(index))
    }

    pub fn car_count(&self) -> usize {
        self.entries.len()
    }

    pub fn cars(&self) -> impl ExactSizeIterator<Item = Car> {
        (0..self.entries.len()).map(|index| self.car(index))
    }

    pub fn pads(&self) -> impl ExactSizeIterator<Item = Pad> {
        (0..self.arena.num_boost_pads()).map(|index| {
            let config = self.arena.get_boost_pad_config(index);
            let returns_in_s = self.arena.get_boost_pad_state(index).cooldown;
            Pad { position: config.pos.into(), large: config.is_big, returns_in_s }
        })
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
        self.rest_ball(Vec3::Z * crate::facts::BALL_REST_HEIGHT_UU);
    }

    pub(crate) fn rest_ball(&mut self, position: Vec3) {
        self.place_ball(Body::at(position));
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
    pub(crate) fn controls(&self, index: usize) -> Controls {
        Controls::from_physics(*self.arena.get_car_controls(index))
    }

    pub(crate) fn starting_boost(&self) -> f32 {
        self.arena.mutator_config().car_spawn_boost_amount
    }

    pub(crate) fn refill_pads(&mut self) {
        for index in 0..self.arena.num_boost_pads() {
            self.arena.set_boost_pad_state(index, Default::default());
        }
    }

    /// Advances one tick and returns what happened in it.
    pub fn step(&mut self) -> &[Event] {
        let ball_velocity = self.arena.get_ball_state().phys.vel;
        let before: Vec<_> = self.arena.cars().iter().map(|car| *car.get_state()).collect();
        self.arena.step_tick();
        let kick_uu_s = self.arena.get_ball_state().phys.vel.distance(ball_velocity);

        self.events.clear();
        for event in self.arena.get_last_step_events() {
            let event = translate(event, ball_velocity.into(), kick_uu_s);
            self.events.extend(event.filter(|new| !repeats(&self.events, new)).iter());
        }
        for (car, was) in before.iter().enumerate() {
            let now = self.arena.get_car_state(car);
            let double_jumped = now.has_double_jumped && !was.has_double_jumped;
            let changes = [
                (now.is_jumping && !was.is_jumping || double_jumped, Event::Jump { car }),
                (now.has_flipped && !was.has_flipped, Event::Flip { car }),
                (was.is_demoed && !now.is_demoed, Event::Respawn { car }),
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
