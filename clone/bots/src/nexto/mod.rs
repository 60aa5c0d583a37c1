//! Nexto at the wheel: what it is shown, when, and its scripted kickoff.

mod network;

use std::sync::Arc;

use glam::{Vec2, Vec3};
pub use network::{Nexto, WeightsError};
use soccar_sim::{Body, Controls, Dice, Play};

/// It decides once in this many ticks, and acts on it after the second figure.
const PERIOD: [u32; 2] = [8, 6];
const SPEED_SCALE: f32 = 2300.0;
const SPIN_SCALE: f32 = 5.5;
/// Ticks, and throttle, steer, pitch, yaw, roll, jump, boost and powerslide.
const KICKOFF: [(u32, [f32; 8]); 7] = [
    (44, [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]),
    (16, [1.0, -1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]),
    (8, [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0]),
    (4, [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]),
    (4, [1.0, 0.0, -0.7, 0.8, 0.0, 1.0, 1.0, 0.0]),
    (52, [1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]),
    (40, [1.0, 0.0, 0.5, 0.0, 1.0, 0.0, 0.0, 0.0]),
];

#[derive(Clone)]
pub(crate) struct Driver {
    weights: Arc<Nexto>,
    dice: Dice,
    /// Since the kickoff.
    ticks: u32,
    takes_kickoff: bool,
    decided: [f32; 8],
    held: [f32; 8],
}

impl Driver {
    pub fn new(weights: Arc<Nexto>, dice: Dice) -> Self {
        Self { weights, dice, ticks: 0, takes_kickoff: false, decided: [0.0; 8], held: [0.0; 8] }
    }

    pub fn restart(&mut self) -> Controls {
        *self = Self::new(self.weights.clone(), self.dice);
        Controls::default()
    }

    pub fn drive(&mut self, car: usize, play: &Play) -> Controls {
        let is_kickoff = crate::is_kickoff(play);
        self.takes_kickoff = is_kickoff
            && if self.ticks == 0 { crate::takes_kickoff(car, play) } else { self.takes_kickoff };
        if self.ticks.is_multiple_of(PERIOD[0]) {
            let (query, entities) = observe(car, play, self.decided);
            let mut logits = self.weights.logits(&query, &entities);
            let best =
                (0..logits.len()).max_by(|a, b| logits[*a].total_cmp(&logits[*b])).unwrap_or(0);
            network::softmax(&mut logits);
            let mut left = self.dice.share();
            let sampled = logits.iter().position(|share| {
                left -= share;
                left < 0.0
            });
            self.decided = self.weights.actions[sampled.filter(|_| is_kickoff).unwrap_or(best)].0;
        }
        if self.ticks % PERIOD[0] == PERIOD[1] {
            self.held = self.decided;
        }
        let mut script =
            KICKOFF.iter().flat_map(|(ticks, controls)| (0..*ticks).map(move |_| *controls));
        if let Some(controls) =
            self.takes_kickoff.then(|| script.nth(self.ticks as usize)).flatten()
        {
            (self.decided, self.held) = (controls, controls);
        }
        self.ticks += 1;
        let [throttle, steer, pitch, yaw, roll, jump, boost, powerslide] = self.held;
        Controls {
            throttle,
            steer,
            pitch,
            yaw,
            roll,
            jump: jump > 0.0,
            boost: boost > 0.0,
            powerslide: powerslide > 0.0,
        }
    }
}

/// One of its five kinds, five vectors, and four figures.
type Entity = ([bool; 5], [Vec3; 5], [f32; 4]);

/// The query, and every entity as the car sees it.
fn observe(own: usize, play: &Play, previous: [f32; 8]) -> ([f32; 32], Vec<[f32; 24]>) {
    let (world, team) = (play.world(), play.world().team(own));
    let moving = |body: Body, [forward, up]: [Vec3; 2]| {
        [
            body.position / SPEED_SCALE,
            body.velocity / SPEED_SCALE,
            forward,
            up,
            body.spin / SPIN_SCALE,
        ]
    };
    let cars = world.cars().enumerate().map(|(index, car)| {
        let figures =
            [car.boost / 100.0, car.demolished.into(), car.on_ground.into(), car.can_flip.into()];
        (
            [index == own, car.team == team, car.team != team, false, false],
            moving(car.body, [car.body.forward(), car.body.up()]),
            figures,
        )
    });
    let ball =
        ([false, false, false, true, false], moving(world.ball(), [Vec3::ZERO; 2]), [0.0; 4]);
    let pads = world.pads().map(|pad| {
        let (height, amount) = if pad.large { (73.0, 1.0) } else { (70.0, 0.12) };
        (
            [false, false, false, false, true],
            moving(Body::at(pad.position.with_z(height)), [Vec3::ZERO; 2]),
            [amount, f32::from(pad.returns_in_s == 0.0), 0.0, 0.0],
        )
    });
    let side = Vec3::new(team.attack(), team.attack(), 1.0);
    let entities: Vec<Entity> = cars
        .chain([ball])
        .chain(pads)
        .map(|(kind, vectors, figures)| (kind, vectors.map(|vector| vector * side), figures))
        .collect();

    let [position, _, forward, ..] = entities[own].1;
    // It turns the car's heading onto y.
    let turn = Vec2::new(forward.y, forward.x).normalize_or(Vec2::X);
    let relative = |&(kind, mut vectors, figures): &Entity| {
        vectors[0] -= position;
        flat(&(
            kind,
            vectors.map(|vector| turn.rotate(vector.truncate()).extend(vector.z)),
            figures,
        ))
    };
    let absolute = flat(&entities[own]);
    (
        std::array::from_fn(|index| {
            absolute.get(index).copied().unwrap_or_else(|| previous[index - absolute.len()])
        }),
        entities.iter().map(relative).collect(),
    )
}

fn flat((kind, vectors, figures): &Entity) -> [f32; 24] {
    let mut values = kind
        .map(f32::from)
        .into_iter()
        .chain(vectors.iter().flat_map(Vec3::to_array))
        .chain(*figures);
    std::array::from_fn(|_| values.next().unwrap_or_default())
}
