//! Chooses what a window's packets leave open, so that our bodies end nearest to the game's. It chooses only ticks,
//! and the path of a stick between two samples. It never changes a starting state or a force.

use glam::Vec3;
use nalgebra::{DMatrix, DVector};
use soccar_sim::TICK_S;

use crate::contact::Footing;
use crate::play::{Outcome, Plan, Scorer, may_be_sliding, residual};
use crate::window::{CarLeg, Class, Control, Input, Window};

/// A fit stops here, at about the precision of a replay's figures.
const CLOSE_UU: f32 = 0.03;
/// And here, where a closer fit would say little more about the physics.
const NEAR_UU: f32 = 0.25;
/// A quick search that ends further off than this is followed by a full one.
const STUCK_UU: f32 = 2.5;
/// One body's clock can be this far from another's.
const OFFSET_TICKS: i32 = 6;
/// What a full stick gives in pitch, yaw and roll, in rad/s². It only sizes a step of the search.
const STICK_GAINS: Vec3 = Vec3::new(-12.0, 9.0, -32.0);

/// The unfitted outcome, and then the best plan and its outcome.
pub(crate) fn fit(scorer: &mut Scorer, window: &Window) -> (Outcome, Plan, Outcome) {
    let first = Trial::new(scorer, window, Plan::unfitted(window));
    let unfitted = first.outcome.clone();
    let mut fit = Fit { scorer, window, best: first, goal_uu: CLOSE_UU };
    if !fit.is_close() {
        fit.run();
    }
    (unfitted, fit.best.plan, fit.best.outcome)
}

struct Trial {
    plan: Plan,
    outcome: Outcome,
    /// At every packet that is compared.
    residuals: Vec<Vec3>,
    cost: f32,
}

impl Trial {
    fn new(scorer: &mut Scorer, window: &Window, plan: Plan) -> Self {
        let outcome = scorer.play(window, &plan, |_, _| {});
        let mut residuals = Vec::with_capacity(3 * outcome.ends.len());
        for (index, (leg, [end, _])) in window.legs().zip(&outcome.ends).enumerate() {
            let Some(to) = leg.to else { continue };
            let [position, velocity, spin] = residual(&end.body, &to);
            // Off the ground, the spin is mostly the stick's doing.
            let is_aloft = index < window.cars.len() && !end.is_on_ground;
            residuals.extend([position, velocity, if is_aloft { spin / 10.0 } else { spin }]);
        }
        for (index, (_, packet)) in window.cars[0].via.iter().enumerate() {
            residuals.extend(residual(outcome.passed.get(index).unwrap_or(packet), packet));
        }
        let cost = residuals.iter().map(|each| each.length_squared()).sum::<f32>().sqrt();
        Self { plan, outcome, residuals, cost }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    /// By the secant method: as a rule, the error changes in line with an input's tick.
    Quick,
    /// Every tick is tried.
    Full,
}

struct Fit<'a> {
    scorer: &'a mut Scorer,
    window: &'a Window,
    best: Trial,
    goal_uu: f32,
}

impl Fit<'_> {
    fn run(&mut self) {
        match self.window.class {
            Class::InputChange | Class::Air | Class::Landing | Class::Crowded | Class::Passing => {
                self.goal_uu = NEAR_UU;
                self.sweep(Search::Quick);
            }
            Class::Driving
            | Class::Wall
            | Class::Powerslide
            | Class::Jump
            | Class::DoubleJump
            | Class::Dodge => {
                self.sweep(Search::Quick);
                self.goal_uu = NEAR_UU;
                self.sweep(if self.best.cost > STUCK_UU { Search::Full } else { Search::Quick });
            }
            // A contact magnifies every error before it, and depends on a tick in jumps.
            Class::AirTouch | Class::AirBump | Class::Demolition => {
                self.sweep(Search::Full);
                self.sweep(Search::Full);
            }
            Class::Touch | Class::Bump => {
                self.sweep(Search::Full);
                self.sweep(Search::Full);
                self.fit_bends();
                self.fit_bends();
            }
        }
    }

    /// Fits each unknown once, with the others held.
    fn sweep(&mut self, search: Search) {
        let window = self.window;
        let cars = if window.class.is_bump() { 2 } else { 1 };
        if window.class.is_touch() {
            self.fit_offset(window.cars.len());
        } else if window.class.is_bump() {
            self.fit_offset(1);
        }
        for car in 0..cars {
            for input in loose_inputs(&window.cars[car]) {
                self.fit_input(car, input, search);
            }
            self.fit_stick(car);
        }
    }

    fn is_close(&self) -> bool {
        self.best.cost < self.goal_uu
    }

    /// Plays the best plan with one change, and keeps that if it is better. Returns the other of the two.
    fn attempt(&mut self, change: impl FnOnce(&mut Plan)) -> Trial {
        let mut plan = self.best.plan.clone();
        change(&mut plan);
        let trial = Trial::new(self.scorer, self.window, plan);
        if trial.cost < self.best.cost { std::mem::replace(&mut self.best, trial) } else { trial }
    }

    fn try_each(
        &mut self,
        ticks: impl Iterator<Item = i32>,
        place: impl Fn(&mut Plan) -> &mut i32,
    ) {
        let tried = *place(&mut self.best.plan);
        for tick in ticks.filter(|tick| *tick != tried) {
            if !self.is_close() {
                self.attempt(|plan| *place(plan) = tick);
            }
        }
    }

    fn fit_offset(&mut self, leg: usize) {
        let stated = self.window.legs().nth(leg).map_or(0, |leg| leg.start);
        self.try_each(stated - OFFSET_TICKS..=stated + OFFSET_TICKS, |plan| &mut plan.starts[leg]);
    }

    fn fit_input(&mut self, car: usize, input: usize, search: Search) {
        let own = &self.window.cars[car];
        let Input { ticks: [mut earliest, _, mut latest], control } = own.inputs[input];
        latest = latest.min(own.leg.ticks + 1).max(earliest);
        // Only these leave a trace of how long ago they came.
        if !matches!(control, Control::Powerslide(_) | Control::Dodge(_)) {
            earliest = earliest.max(-1).min(latest);
        }
        if search == Search::Full {
            return self.try_each(earliest..=latest, |plan| &mut plan.inputs[car][input]);
        }
        let tick_of = |trial: &Trial| trial.plan.inputs[car][input].clamp(earliest, latest);
        let first = tick_of(&self.best);
        let mut tried = vec![first];
        let mut next = if first - earliest > latest - first { first - 2 } else { first + 2 }
            .clamp(earliest, latest);
        while !self.is_close() && !tried.contains(&next) && tried.len() < 4 {
            tried.push(next);
            let other = self.attempt(|plan| plan.inputs[car][input] = next);
            let pairs = || self.best.residuals.iter().zip(&other.residuals);
            let along: f32 = pairs().map(|(best, other)| best.dot(*best - *other)).sum();
            let length: f32 = pairs().map(|(best, other)| best.distance_squared(*other)).sum();
            let step = (tick_of(&other) - tick_of(&self.best)) as f32 * along / length.max(1e-8);
            next = tick_of(&self.best).saturating_add(step.round() as i32).clamp(earliest, latest);
        }
    }

    /// Turns the stick until our car ends with the spin that the game's has.
    fn fit_stick(&mut self, car: usize) {
        let own = &self.window.cars[car];
        let Some(to) =
            own.leg.to.filter(|_| !self.is_close() && !self.best.outcome.ends[car][0].is_on_ground)
        else {
            return;
        };
        let dodge = own.inputs.iter().rev().find_map(|input| match input.control {
            Control::Dodge([_, pitch]) if pitch != 0 => Some(pitch),
            _ => None,
        });
        if let Some(pitch) = dodge.filter(|_| self.best.plan.sticks[car].x == 0.0) {
            // The stick, pulled back, cancels a flip.
            self.attempt(|plan| plan.sticks[car].x = f32::from(pitch.signum()));
        }
        let missing = to.rotation.normalize().inverse()
            * (to.spin - self.best.outcome.ends[car][0].body.spin);
        let mut step = Vec3::new(missing.y, missing.z, missing.x)
            / (STICK_GAINS * own.leg.ticks as f32 * TICK_S);
        step.x *= f32::from(dodge.is_none());
        if step.abs().max_element() > 0.1 {
            self.attempt(|plan| {
                plan.sticks[car] = (plan.sticks[car] + step).clamp(Vec3::NEG_ONE, Vec3::ONE)
            });
        }
    }

    /// One step of Gauss-Newton, over [`Plan::bends`].
    fn fit_bends(&mut self) {
        const NUDGE: f32 = 0.08;
        /// Draws a bend that changes little towards none.
        const RIDGE: f32 = 0.01;
        let mut unknowns = Vec::new();
        for (car, own) in self.window.cars.iter().enumerate() {
            self.best.plan.bends[car].resize(own.inputs.len(), [0.0; 2]);
            let is_bent = |input: &usize| {
                matches!(own.inputs[*input].control, Control::Throttle(_) | Control::Steer(_))
                    && own.inputs[*input].may_fall_in(&own.leg)
            };
            unknowns.extend(
                (0..own.inputs.len())
                    .filter(is_bent)
                    .flat_map(|input| [(car, input, 0), (car, input, 1)]),
            );
        }
        if unknowns.is_empty() || self.is_close() {
            return;
        }
        let flat = |trial: &Trial| {
            DVector::from_vec(trial.residuals.iter().flat_map(Vec3::to_array).collect())
        };
        let residuals = flat(&self.best);
        let slope = |&(car, input, half): &(usize, usize, usize)| {
            // A stick that is at one end can only move the other way.
            let mut slopes = [NUDGE, -NUDGE].into_iter().map(|nudge| {
                let mut plan = self.best.plan.clone();
                plan.bends[car][input][half] += nudge;
                (flat(&Trial::new(self.scorer, self.window, plan)) - &residuals) / nudge
            });
            slopes
                .find(|slope| slope.norm() > 0.0)
                .unwrap_or_else(|| DVector::zeros(residuals.len()))
        };
        let slopes = DMatrix::from_columns(&unknowns.iter().map(slope).collect::<Vec<_>>());
        let normal =
            slopes.tr_mul(&slopes) + DMatrix::identity(unknowns.len(), unknowns.len()) * RIDGE;
        let Some(steps) = normal.cholesky().map(|normal| normal.solve(&-slopes.tr_mul(&residuals)))
        else {
            return;
        };
        let before = self.best.cost;
        for share in [1.0, 0.4] {
            if self.best.cost == before {
                self.attempt(|plan| {
                    for (&(car, input, half), step) in unknowns.iter().zip(&steps) {
                        plan.bends[car][input][half] += share * step;
                    }
                });
            }
        }
    }
}

/// The indices of the inputs whose ticks are open and matter, those that matter most first.
fn loose_inputs(car: &CarLeg) -> Vec<usize> {
    let is_aloft = [Some(car.leg.from), car.leg.to]
        .iter()
        .flatten()
        .all(|body| Footing::of(body) == Footing::Air);
    let is_sliding = may_be_sliding(car);
    let rank = |input: &Input| match input.control {
        _ if input.ticks[0] == input.ticks[2] => None,
        Control::Dodge(_) => Some(0),
        Control::Steer(_) | Control::Powerslide(_) if is_aloft => None,
        Control::Powerslide(_) if is_sliding || input.may_fall_in(&car.leg) => Some(3),
        _ if input.ticks[2] < 0 || input.ticks[0] >= car.leg.ticks => None,
        Control::Jump(true) | Control::DoubleJump => Some(1),
        Control::Boost(_) | Control::Jump(false) => Some(2),
        _ => Some(4),
    };
    let mut ranked: Vec<_> = car
        .inputs
        .iter()
        .enumerate()
        .filter_map(|(index, input)| Some((rank(input)?, index)))
        .collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, index)| index).collect()
}
