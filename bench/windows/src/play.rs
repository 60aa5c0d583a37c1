//! Plays a window in our simulation, with one choice of all that its packets leave open.

use glam::Vec3;
use soccar_sim::{Body, CarMemory, Controls, Event, Hitbox, TICK_S, Team, World};

use crate::window::{CarLeg, Control, Input, Leg, MEMORY_TICKS, Window};

/// A fitted leg can end this many ticks before or after the tick that its packets give.
const END_SLACK_TICKS: i32 = 4;
/// The lengths that a difference of velocity and of spin count as, when bodies are compared.
const WEIGHTS: [f32; 2] = [0.04, 1.5];

/// One choice of what a window leaves open.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The tick at which each of [`Window::legs`] starts.
    pub starts: Vec<i32>,
    /// For each car, the tick of each of its inputs, from its own start.
    pub inputs: Vec<Vec<i32>>,
    /// For each car and input: what is added to a throttle or a steer in each half of the ticks that it may have come in.
    /// A stick is sampled only with the packets, and takes its own path between them.
    pub bends: Vec<Vec<[f32; 2]>>,
    /// Each car's pitch, yaw and roll, which no replay has.
    pub sticks: Vec<Vec3>,
}

impl Plan {
    /// The packets' own word on everything.
    pub fn unfitted(window: &Window) -> Self {
        Self {
            starts: window.legs().map(|leg| leg.start).collect(),
            inputs: window
                .cars
                .iter()
                .map(|car| car.inputs.iter().map(|input| input.ticks[1]).collect())
                .collect(),
            bends: vec![Vec::new(); window.cars.len()],
            sticks: vec![Vec3::ZERO; window.cars.len()],
        }
    }
}

/// Where one of our bodies was at the end of its leg.
#[derive(Clone, Copy, Debug, Default)]
pub struct End {
    pub ticks: i32,
    pub body: Body,
    pub is_on_ground: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// For each leg: at the tick that was chosen, and at the one that its packets give.
    pub ends: Vec<[End; 2]>,
    /// Ours, as it passed each of the first car's [`CarLeg::via`].
    pub passed: Vec<Body>,
    /// A bit for each car that was demolished.
    pub demolished: u8,
}

/// Ours less the game's: position, velocity and spin, each as a length.
pub(crate) fn residual(ours: &Body, theirs: &Body) -> [Vec3; 3] {
    [
        ours.position - theirs.position,
        (ours.velocity - theirs.velocity) * WEIGHTS[0],
        (ours.spin - theirs.spin) * WEIGHTS[1],
    ]
}

/// Plays windows. It keeps a world for each line-up of cars, because making one takes longer than a window does.
pub struct Scorer {
    empty: World,
    worlds: Vec<(Vec<(Team, Hitbox)>, World)>,
}

impl Scorer {
    /// `empty` is a world with no cars.
    pub fn new(empty: &World) -> Self {
        let mut empty = empty.clone();
        empty.disable_pads();
        Self { empty, worlds: Vec::new() }
    }

    fn world_for(&mut self, window: &Window) -> &mut World {
        // Only whether cars are on the same team matters.
        let side =
            |car: &CarLeg| if car.team == window.cars[0].team { Team::Blue } else { Team::Orange };
        let line_up = || window.cars.iter().map(|car| (side(car), car.hitbox));
        let known = self.worlds.iter().position(|(own, _)| own.iter().copied().eq(line_up()));
        let index = known.unwrap_or_else(|| {
            let mut world = self.empty.clone();
            for (team, hitbox) in line_up() {
                world.add_car(team, hitbox);
            }
            self.worlds.push((line_up().collect(), world));
            self.worlds.len() - 1
        });
        &mut self.worlds[index].1
    }

    /// `see` is shown the world at each tick, once the bodies that start then are in it.
    pub fn play(
        &mut self,
        window: &Window,
        plan: &Plan,
        mut see: impl FnMut(i32, &World),
    ) -> Outcome {
        let world = self.world_for(window);
        world.clear_away();
        let legs: Vec<_> = window.legs().collect();
        let mut outcome =
            Outcome { ends: vec![Default::default(); legs.len()], ..Outcome::default() };
        let mut searches: Vec<_> = legs.iter().map(|leg| EndSearch::new(leg)).collect();
        let mut tick = plan.starts.iter().copied().min().unwrap_or(0);
        while searches.iter().any(|search| !search.is_done) {
            for (index, car) in window.cars.iter().enumerate() {
                let own_tick = tick - plan.starts[index];
                if own_tick == 0 {
                    world.resume_car(index, &memory(car, &plan.inputs[index]));
                }
                if own_tick >= 0 {
                    let is_aloft = !world.is_on_ground(index);
                    let mut controls = controls(
                        car,
                        &plan.inputs[index],
                        own_tick,
                        plan.sticks[index] * f32::from(is_aloft),
                    );
                    bend(&mut controls, car, &plan.bends[index], own_tick);
                    world.set_controls(index, controls);
                }
            }
            if let Some(ball) = window.ball.filter(|_| plan.starts.last() == Some(&tick)) {
                world.correct_ball(ball.from, None);
            }
            see(tick, world);
            for event in world.step() {
                if let Event::Demolition { victim, .. } = event {
                    outcome.demolished |= 1 << victim;
                }
            }
            tick += 1;
            if let Some((stated, packet)) = window.cars[0].via.get(outcome.passed.len())
                && let ours = world.car_body(0)
                && passes(&ours, packet, tick - plan.starts[0] - stated)
            {
                outcome.passed.push(ours);
                world.move_car(0, *packet);
            }
            for (index, search) in searches.iter_mut().enumerate() {
                let ticks = tick - plan.starts[index];
                let is_car = index < window.cars.len();
                let end = || End {
                    ticks,
                    body: if is_car { world.car_body(index) } else { world.ball() },
                    is_on_ground: is_car && world.is_on_ground(index),
                };
                search.take(ticks, end, &mut outcome.ends[index]);
            }
        }
        see(tick, world);
        outcome
    }
}

/// Whether this is the tick at which our car is nearest a packet. `late_ticks` is from the tick that the packets give.
fn passes(ours: &Body, packet: &Body, late_ticks: i32) -> bool {
    const SLOW_UU_S: f32 = 150.0;
    if ours.velocity.length() < SLOW_UU_S {
        return late_ticks >= 0;
    }
    let ticks_to_go = (packet.position - ours.position).dot(ours.velocity)
        / (ours.velocity.length_squared() * TICK_S);
    late_ticks >= END_SLACK_TICKS || (late_ticks >= -END_SLACK_TICKS && ticks_to_go < 0.5)
}

/// Looks for the tick at which a body is nearest to its packet.
struct EndSearch<'a> {
    leg: &'a Leg,
    slack: i32,
    nearest: f32,
    is_done: bool,
}

impl<'a> EndSearch<'a> {
    fn new(leg: &'a Leg) -> Self {
        let slack = if leg.to.is_some() { END_SLACK_TICKS } else { 0 };
        Self { leg, slack, nearest: f32::MAX, is_done: false }
    }

    fn take(&mut self, ticks: i32, end: impl FnOnce() -> End, [chosen, stated]: &mut [End; 2]) {
        if self.is_done || ticks < (self.leg.ticks - self.slack).max(1) {
            return;
        }
        let end = end();
        let [position, velocity, _] = residual(&end.body, &self.leg.to.unwrap_or(end.body));
        let distance = position.length_squared() + velocity.length_squared();
        if ticks == self.leg.ticks {
            *stated = end;
        }
        let is_nearer = distance < self.nearest;
        if is_nearer {
            self.nearest = distance;
            *chosen = end;
        }
        // Once it is within half a tick's travel, the next tick can only be further.
        let half_step = end.body.velocity.length_squared() * (TICK_S / 2.0).powi(2);
        self.is_done = ticks >= self.leg.ticks + self.slack
            || (ticks >= self.leg.ticks && (!is_nearer || distance < half_step));
    }
}

/// For the step that leads on from `tick`.
fn controls(car: &CarLeg, ticks: &[i32], tick: i32, stick: Vec3) -> Controls {
    let mut controls =
        Controls { pitch: stick.x, yaw: stick.y, roll: stick.z, ..Controls::default() };
    for (input, &from) in car.inputs.iter().zip(ticks) {
        match input.control {
            // A second press needs the button up first.
            Control::DoubleJump | Control::Dodge(_) if from == tick + 1 => controls.jump = false,
            _ if from > tick => {}
            Control::Throttle(throttle) => controls.throttle = throttle,
            Control::Steer(steer) => controls.steer = steer,
            Control::Boost(is_on) => controls.boost = is_on,
            Control::Powerslide(is_on) => controls.powerslide = is_on,
            Control::Jump(is_on) => controls.jump = is_on,
            Control::DoubleJump if from == tick => {
                controls = Controls { jump: true, pitch: 0.0, yaw: 0.0, roll: 0.0, ..controls }
            }
            Control::Dodge(torque) if from == tick => {
                let [pitch, yaw] = CarMemory::stick_for_dodge(torque);
                controls = Controls { jump: true, pitch, yaw, roll: 0.0, ..controls };
            }
            Control::DoubleJump | Control::Dodge(_) | Control::DodgeEnds => {}
        }
    }
    controls
}

fn bend(controls: &mut Controls, car: &CarLeg, bends: &[[f32; 2]], tick: i32) {
    for (input, halves) in car.inputs.iter().zip(bends) {
        let [earliest, _, latest] = input.ticks;
        let added = halves[usize::from(2 * tick >= earliest + latest)]
            * f32::from((earliest..latest).contains(&tick));
        match input.control {
            Control::Throttle(_) => controls.throttle += added,
            Control::Steer(_) => controls.steer += added,
            _ => {}
        }
    }
}

/// What the inputs before a leg have left in the car.
fn memory(car: &CarLeg, ticks: &[i32]) -> CarMemory {
    let mut memory = CarMemory::new(car.leg.from);
    memory.is_supersonic = car.is_supersonic;
    memory.steering_sensitivity = car.sensitivity;
    let mut slide = (-MEMORY_TICKS, false);
    for (input, &from) in car.inputs.iter().zip(ticks).filter(|(_, from)| **from < 0) {
        let ago = from.unsigned_abs();
        match input.control {
            Control::Boost(is_on) => memory.is_boosting = is_on,
            Control::Powerslide(is_on) => {
                memory.slide(slide.1, (from - slide.0).max(0) as u32);
                slide = (from.max(slide.0), is_on);
            }
            Control::Jump(is_on) => memory.jump_ticks = is_on.then_some(ago),
            Control::Dodge(torque) => {
                memory.jump_ticks = None;
                memory.dodge = Some((ago, torque));
            }
            Control::DoubleJump => memory.jump_ticks = None,
            Control::DodgeEnds => memory.dodge = None,
            Control::Throttle(_) | Control::Steer(_) => {}
        }
    }
    memory.slide(slide.1, slide.0.unsigned_abs());
    memory
}

/// Whether a powerslide may not have faded by the start of the leg.
pub(crate) fn may_be_sliding(car: &CarLeg) -> bool {
    let longest =
        |input: &Input| input.ticks[if input.control == Control::Powerslide(true) { 0 } else { 2 }];
    memory(car, &car.inputs.iter().map(longest).collect::<Vec<_>>()).is_sliding()
}
