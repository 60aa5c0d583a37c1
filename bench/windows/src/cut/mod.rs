//! Cuts a replay into windows, and classes each by its packets alone. Meetings of two cars are cut first, and then
//! touches. Every other step between two of a car's packets, in live play, is a window of its own.

mod meetings;
mod touches;

use soccar_replay::Replay;
use soccar_sim::facts::BALL_RADIUS_UU;
use soccar_sim::{MAX_CARS, TICK_S};

use crate::bodies::{Ball, Bodies};
use crate::contact::Footing;
use crate::packets::Packets;
use crate::play::may_be_sliding;
use crate::window::{CarLeg, Class, Control, Window};

/// Cars whose origins come this near may touch.
const NEAR_CAR_UU: f32 = 250.0;
/// The same for a car and the ball.
const NEAR_BALL_UU: f32 = BALL_RADIUS_UU + 130.0;

/// In the order of their times. There are none unless the replay has exact states.
pub fn cut(replay: &Replay) -> Vec<Window> {
    if !replay.has_exact_states {
        return Vec::new();
    }
    let bodies = Bodies::of(replay);
    let mut cutter = Cutter::new(&bodies);
    meetings::cut(&mut cutter);
    touches::cut(&mut cutter);
    for car in 0..bodies.cars.len() {
        for step in 1..bodies.cars[car].packets.list.len() {
            cutter.cut_step(car, step);
        }
    }
    cutter.windows.sort_by(|a, b| a.time_s.total_cmp(&b.time_s));
    cutter.windows
}

/// A car, and the indices of two of its packets.
type Stretch = (usize, [usize; 2]);

struct Cutter<'a> {
    bodies: &'a Bodies,
    /// For each car: the others that are in the world at some time with it.
    contemporaries: Vec<Vec<usize>>,
    /// For each car and packet: whether the step that leads to it is in a window.
    is_cut: Vec<Vec<bool>>,
    windows: Vec<Window>,
}

/// The least distance between two bodies over a span of ticks.
fn closest_uu(a: &Packets, b: &Packets, [from, to]: [f32; 2]) -> f32 {
    let apart = |tick| Some(b.position_at(tick)? - a.position_at(tick)?);
    match [apart(from), apart(to)] {
        [Some(first), Some(last)] => {
            let share = (-first.dot(last - first) / (last - first).length_squared().max(1e-6))
                .clamp(0.0, 1.0);
            first.lerp(last, share).length()
        }
        [Some(only), None] | [None, Some(only)] => only.length(),
        [None, None] => f32::MAX,
    }
}

impl<'a> Cutter<'a> {
    fn new(bodies: &'a Bodies) -> Self {
        let cars = &bodies.cars;
        let contemporaries = (0..cars.len()).map(|car| {
            (0..cars.len())
                .filter(|other| {
                    cars[*other].player != cars[car].player
                        && cars[*other].packets.overlaps(&cars[car].packets)
                })
                .collect()
        });
        Self {
            bodies,
            contemporaries: contemporaries.collect(),
            is_cut: cars.iter().map(|car| vec![false; car.packets.list.len()]).collect(),
            windows: Vec::new(),
        }
    }

    fn cars_near(&self, car: usize, span: [f32; 2], within_uu: f32) -> impl Iterator<Item = usize> {
        let cars = &self.bodies.cars;
        self.contemporaries[car].iter().copied().filter(move |other| {
            closest_uu(&cars[car].packets, &cars[*other].packets, span) < within_uu
        })
    }

    fn ball_near(&self, car: usize, span: [f32; 2]) -> Option<&'a Ball> {
        let own = &self.bodies.cars[car].packets;
        self.bodies.balls.iter().find(|ball| closest_uu(own, &ball.packets, span) < NEAR_BALL_UU)
    }

    /// A window of these cars, each between two of its packets. It has no class yet.
    fn window(&self, cars: &[Stretch]) -> Option<(Window, [f32; 2])> {
        let origin = self.bodies.cars[cars[0].0].packets.list[cars[0].1[0]].tick;
        let legs: Vec<_> = cars
            .iter()
            .map(|(car, packets)| self.bodies.cars[*car].leg(*packets, origin))
            .collect::<Option<_>>()?;
        let span = [origin, origin + legs[0].leg.ticks as f32];
        Some((
            Window { class: Class::Crowded, time_s: origin * TICK_S, cars: legs, ball: None },
            span,
        ))
    }

    /// Adds the bodies that could touch the window's cars, and that are not scored. Returns false if one cannot be played.
    fn add_bystanders(&self, window: &mut Window, cars: &[usize], span: [f32; 2]) -> bool {
        let mut others: Vec<_> = cars
            .iter()
            .flat_map(|car| self.cars_near(*car, span, NEAR_CAR_UU))
            .filter(|other| !cars.contains(other))
            .collect();
        others.sort_unstable();
        others.dedup();
        let whole_span = |packets: &Packets| {
            [packets.last_by(span[0]).unwrap_or(0), packets.last_by(span[1]).unwrap_or(0) + 1]
        };
        for other in others.into_iter().take(MAX_CARS - cars.len()) {
            let other = &self.bodies.cars[other];
            let leg = other.leg(whole_span(&other.packets), span[0]);
            window.cars.extend(leg.map(|car| CarLeg { leg: car.leg.unscored(), ..car }));
        }
        let Some(ball) = cars.iter().find_map(|car| self.ball_near(*car, span)) else {
            return true;
        };
        window.ball =
            ball.packets.leg(whole_span(&ball.packets), span[0]).map(|leg| leg.unscored());
        ball.is_standard
    }

    fn keep(&mut self, window: Window, cars: &[Stretch]) {
        for (car, [first, last]) in cars {
            self.is_cut[*car]
                .iter_mut()
                .take(last + 1)
                .skip(first + 1)
                .for_each(|is_cut| *is_cut = true);
        }
        self.windows.push(window);
    }

    fn cut_step(&mut self, car: usize, step: usize) {
        if self.is_cut[car][step] || !self.bodies.cars[car].packets.list[step].is_joined {
            return;
        }
        let Some((mut window, span)) = self.window(&[(car, [step - 1, step])]) else { return };
        if !self.add_bystanders(&mut window, &[car], span) {
            return;
        }
        if window.legs().count() == 1 {
            window.class = class_alone(&window.cars[0]);
        }
        self.windows.push(window);
    }
}

/// What a car that meets nothing but the arena is doing.
fn class_alone(car: &CarLeg) -> Class {
    let ends = [Some(car.leg.from), car.leg.to]
        .map(|body| body.map_or(Footing::Near, |body| Footing::of(&body)));
    let is_steady =
        !car.inputs.iter().any(|input| input.control.is_held() && input.may_fall_in(&car.leg));
    if let Some(leap) = leap(car) {
        leap
    } else if ends == [Footing::Air; 2] {
        Class::Air
    } else if !ends.iter().all(|end| end.stands()) {
        Class::Landing
    } else if !is_steady {
        Class::InputChange
    } else if may_be_sliding(car) {
        Class::Powerslide
    } else if ends == [Footing::Floor; 2] {
        Class::Driving
    } else {
        Class::Wall
    }
}

/// The last of a jump, a double jump and a dodge that may be at work in a leg. The inputs have none that is surely over.
fn leap(car: &CarLeg) -> Option<Class> {
    car.inputs.iter().rev().find_map(|input| match input.control {
        Control::Dodge(_) => Some(Class::Dodge),
        Control::DoubleJump if input.ticks[2] >= 0 => Some(Class::DoubleJump),
        Control::Jump(true) => Some(Class::Jump),
        _ => None,
    })
}

/// It stands on something at the start of its leg, and does not leave it by a jump.
fn is_grounded(car: &CarLeg) -> bool {
    Footing::of(&car.leg.from).stands() && leap(car).is_none()
}
