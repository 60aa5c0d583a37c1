//! A match that is shown and not played: all of its state is given, tick by tick. Whatever draws or sounds a
//! [`Play`] works on it unchanged.

use glam::Vec3;

use super::{Clock, Phase, Play, Rules, Seat};
use crate::shape::Court;
use crate::{Body, Car, Controls, Event, Goal, Hitbox, Pad, Tally, Team, WheelContact, World};

/// A car whose origin is nearer than this to a surface under it stands on that.
const STANDING_UU: f32 = 42.0;

/// All that can be seen of a match after a tick.
#[doc(hidden)]
#[derive(Clone)]
pub struct Tableau {
    pub step: u64,
    pub phase: Phase,
    pub clock: Clock,
    pub score: [u32; 2],
    /// The last one, once there is one.
    pub goal: Option<Goal>,
    pub ball: Body,
    pub has_ball: bool,
    pub cars: Vec<Car>,
    pub tallies: Vec<Tally>,
    pub pads: Vec<Pad>,
    pub events: Vec<Event>,
}

#[doc(hidden)]
impl Play {
    /// It must be posed before it is read, and is never stepped.
    pub fn posable(world: World) -> Self {
        Self { rules: Some(Rules::default()), ..Self::free(world) }
    }

    /// It is a recording, and not a match that someone here takes part in.
    pub fn is_posed(&self) -> bool {
        self.world.posed.is_some() && !self.follows
    }

    pub fn pose(&mut self, tableau: Tableau) {
        let Tableau {
            step,
            phase,
            clock,
            score,
            goal,
            ball,
            has_ball,
            cars,
            tallies,
            pads,
            events,
        } = tableau;
        (self.tick, self.steps, self.phase, self.clock, self.score) =
            (step, step, phase, clock, score);
        (self.goals, self.has_ball, self.events) = (Vec::from_iter(goal), has_ball, events);
        self.seats.resize(cars.len(), Seat::default());
        self.posed_tallies = tallies;
        self.world.posed = Some(crate::world::Posed { ball, cars, pads });
    }

    /// Goes on from the middle of a match, where the clock shows `clock_s`. Bodies are placed afterwards.
    pub fn join_in_play(&mut self, score: [u32; 2], clock_s: u32, is_overtime: bool) {
        (self.phase, self.score) = (Phase::Active, score);
        self.clock = self.clock.showing(clock_s, is_overtime);
        self.events.clear();
    }
}

#[doc(hidden)]
impl Car {
    /// With its wheels on whatever of `court` they reach. With no body it is out of the match.
    pub fn posed(team: Team, hitbox: Hitbox, body: Option<Body>, court: Court) -> Self {
        let (demolished, body) = (body.is_none(), body.unwrap_or_default());
        let (distance_uu, normal) = court.nearest_surface(body.position);
        let on_ground =
            !demolished && distance_uu.abs() < STANDING_UU && normal.dot(body.up()) > 0.85;
        // The court's curves are only close to the game's, so off the floor the springs stay at rest.
        let height_uu =
            if normal == Vec3::Z { distance_uu.max(8.0) } else { crate::facts::CAR_REST_HEIGHT_UU };
        let pairs = hitbox.shape().wheels;
        let wheel = |index: usize| {
            let hub = pairs[index / 2].hub * Vec3::new(1.0, [1.0, -1.0][index % 2], 0.0);
            let point = body.position + body.rotation * hub - normal * height_uu;
            on_ground.then_some(WheelContact { point, normal, on_ball: false })
        };
        Self {
            team,
            hitbox,
            body,
            controls: Controls::default(),
            boost: 0.0,
            on_ground,
            jumping: false,
            flipping: false,
            can_flip: true,
            has_used: [false; 3],
            flip_lapses_in_s: None,
            since_flip_s: 0.0,
            respawns_in_s: 0.0,
            boosting: false,
            supersonic: body.velocity.length()
                >= soccar_physics::consts::car::supersonic::START_SPEED,
            demolished,
            wheels: std::array::from_fn(wheel),
        }
    }
}

#[doc(hidden)]
impl Goal {
    pub fn posed(
        team: Team,
        [scorer, assist]: [Option<usize>; 2],
        speed_uu_s: f32,
        clock: Clock,
    ) -> Self {
        Self { team, scorer, assist, speed_uu_s, clock }
    }
}

#[doc(hidden)]
impl Pad {
    pub fn posed(position: Vec3, large: bool) -> Self {
        Self { position, large, returns_in_s: 0.0 }
    }
}
