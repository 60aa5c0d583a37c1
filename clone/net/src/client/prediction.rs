//! Two copies of the match. `confirmed` lags: it is played with the inputs that the host really used, and
//! only a body that strays past the dead band is overwritten. `predicted` is a clone of it, played on
//! to now with this player's inputs and everyone else's last.

use std::collections::VecDeque;

use glam::Vec3;
use soccar_sim::{Body, Event, Phase, Play, TICK_S, Tableau, Team};

use super::bleed::Bleed;
use super::heard::Heard;
use super::{Flaw, Flawed, Report};
use crate::facts::{DEAD_BAND, SECOND, TICKS_PER_UPDATE};
use crate::protocol::{Inputs, Pace, Pressed, Update};

/// After a longer gap in the updates, nothing is played through or eased: all is taken afresh.
const LONGEST_GAP_TICKS: u32 = SECOND;
const LONGEST_LEAD_TICKS: u32 = 2 * SECOND;
/// A clock that is out by so many ticks, for so many updates running, is set and not nudged.
const SET_BEYOND: [u32; 2] = [16, 8];
/// A car is in the clear when the ball and the other cars are farther than this.
const CLEAR_UU: f32 = 600.0;

#[derive(Clone)]
pub(super) struct Prediction {
    pub round: u8,
    confirmed: Play,
    pub predicted: Play,
    /// The last is for `predicted`'s tick.
    inputs: VecDeque<Pressed>,
    /// The cars by seat, and then the ball: each one's life, once that is known, and its drawn error.
    bodies: Vec<(Option<u8>, Bleed)>,
    wrecks: u8,
    held_until: u32,
    has_clock: bool,
    strikes: u32,
    steps: u64,
    heard: Heard,
    /// These two are of the last step. In slow motion, they wait for the next.
    events: Vec<Event>,
    scored_at: Option<Vec3>,
    /// These two are of the last tick. `resets` has a bit for each body.
    pub resets: u16,
    pub confirmed_steps: Vec<Tableau>,
    flawed: Flawed,
}

fn now(play: &Play) -> u32 {
    play.tick() as u32
}

fn bodies_of(play: &Play) -> Vec<Body> {
    play.world().cars().map(|car| car.body).chain([play.world().ball()]).collect()
}

fn is_in_the_clear(bodies: &[Body], seat: usize) -> bool {
    let near =
        bodies.iter().filter(|body| body.position.distance(bodies[seat].position) < CLEAR_UU);
    near.count() == 1
}

pub(crate) fn has_strayed(own: Body, true_one: Body) -> bool {
    let turn = 2.0 * (own.rotation * true_one.rotation.inverse()).xyz().length();
    let gaps = [
        own.position.distance(true_one.position),
        own.velocity.distance(true_one.velocity),
        turn,
        own.spin.distance(true_one.spin),
    ];
    gaps.into_iter().zip(DEAD_BAND).any(|(gap, band)| gap > band || gap.is_nan())
}

impl Prediction {
    /// The clock runs on from an earlier round.
    pub fn new(play: Play, round: u8, earlier: Option<Self>, flawed: Flawed) -> Self {
        let ticks = earlier
            .as_ref()
            .map_or([0; 2], |earlier| [earlier.confirmed.tick(), earlier.predicted.tick()]);
        Self {
            round,
            bodies: vec![Default::default(); play.world().car_count() + 1],
            confirmed: play.clone().counted_from(ticks[0]),
            predicted: play.counted_from(ticks[1]),
            has_clock: earlier.as_ref().is_some_and(|earlier| earlier.has_clock),
            inputs: earlier.map(|earlier| earlier.inputs).unwrap_or_default(),
            wrecks: 0,
            held_until: 0,
            strikes: 0,
            steps: 0,
            heard: Heard::default(),
            events: Vec::new(),
            scored_at: None,
            resets: 0,
            confirmed_steps: Vec::new(),
            flawed,
        }
    }

    pub fn begin_tick(&mut self) {
        (self.resets, self.confirmed_steps) = Default::default();
        if self.predicted.part().is_first() {
            (self.events, self.scored_at) = Default::default();
        }
    }

    pub fn amend(&mut self, change: impl Fn(&mut Play)) {
        change(&mut self.confirmed);
        change(&mut self.predicted);
    }

    pub fn rule(&mut self, event: Event, ball: Vec3) {
        self.events.push(event);
        if matches!(event, Event::Goal { .. }) && Body::at(ball).is_sane() {
            self.scored_at = Some(ball);
        }
    }

    pub fn held_ticks(&self) -> u32 {
        self.held_until.saturating_sub(now(&self.predicted))
    }

    fn input_for(&self, tick: u32) -> Pressed {
        let back = now(&self.predicted).saturating_sub(tick) as usize;
        self.inputs.get(self.inputs.len().saturating_sub(back + 1)).copied().unwrap_or_default()
    }

    /// With the tick of the last. `None` until the clock is set.
    pub fn unconfirmed(&self) -> Option<(u32, Inputs)> {
        let tick = now(&self.predicted);
        let most =
            if self.flawed.is(Flaw::NoRedundancy) { TICKS_PER_UPDATE } else { Inputs::MOST as u32 };
        let first = tick.saturating_sub(most).max(now(&self.confirmed)) + 1;
        self.has_clock
            .then(|| (tick, Inputs((first..=tick).map(|tick| self.input_for(tick)).collect())))
    }

    /// One tick of either copy. False if it began no step.
    fn advance(
        play: &mut Play,
        held_until: u32,
        heard: &mut Heard,
        events: &mut Vec<Event>,
    ) -> bool {
        if now(play) < held_until {
            play.hold();
            return false;
        }
        play.step();
        let predicted = play.events().iter().filter(|event| !crate::host::is_ruled(event));
        events.extend(predicted.filter(|event| heard.is_new(now(play), event)));
        play.part().is_first()
    }

    pub fn step(&mut self, pressed: Pressed, seat: Option<usize>) {
        self.inputs.push_back(pressed);
        self.inputs.drain(..self.inputs.len().saturating_sub(LONGEST_LEAD_TICKS as usize));
        if let Some(seat) = seat {
            self.predicted.world_mut().set_controls(seat, pressed.controls());
        }
        self.steps += u64::from(Self::advance(
            &mut self.predicted,
            self.held_until,
            &mut self.heard,
            &mut self.events,
        ));
        self.heard.forget_before(
            now(&self.confirmed).max(now(&self.predicted).saturating_sub(LONGEST_LEAD_TICKS)),
        );
        for (_, bleed) in &mut self.bodies {
            bleed.advance();
        }
    }

    /// Takes in the updates that have come, and plays forward again to the same tick.
    pub fn reconcile(
        &mut self,
        mut updates: Vec<Update>,
        seat: Option<usize>,
        report: &mut Report,
    ) {
        let round = self.round;
        let confirmed = now(&self.confirmed);
        updates.retain(|update| {
            update.round == round && (confirmed + 1..u32::MAX / 2).contains(&update.tick)
        });
        updates.sort_by_key(|update| update.tick);
        updates.dedup_by_key(|update| update.tick);
        let Some(pace) = updates.last().map(|update| update.pace) else { return };
        if self.flawed.is(Flaw::EventsRepeat) {
            self.heard = Heard::default();
        }
        let before = bodies_of(&self.predicted);
        let drawn_before = self.drawn();
        for update in &updates {
            self.confirm(update, seat);
            self.overwrite(update);
            for slow in update.slow.iter() {
                report.note_slow(slow);
            }
        }
        let nudge = if self.flawed.is(Flaw::ClockDeaf) { 0 } else { pace.nudge };
        report.note_pace(Pace { nudge, ..pace });
        let tick = self.present(pace, report);
        let mut replayed = self.confirmed.clone();
        while now(&replayed) < tick {
            let controls = self.input_for(now(&replayed) + 1).controls();
            if let Some(seat) = seat {
                replayed.world_mut().set_controls(seat, controls);
            }
            Self::advance(&mut replayed, self.held_until, &mut self.heard, &mut self.events);
        }
        let was_at = now(&self.predicted);
        let after = bodies_of(&replayed);
        let length = (self.inputs.len() + tick as usize).saturating_sub(was_at as usize);
        self.inputs.resize(length.min(2 * LONGEST_LEAD_TICKS as usize), self.input_for(was_at));
        self.predicted = replayed;

        for (index, (_, bleed)) in self.bodies.iter_mut().enumerate() {
            if self.resets >> index & 1 == 1 || self.flawed.is(Flaw::NoBleed) {
                *bleed = Bleed::default()
            } else {
                bleed.absorb(before[index], after[index])
            }
        }
        let kept = drawn_before
            .iter()
            .zip(self.drawn())
            .enumerate()
            .filter(|(index, _)| self.resets >> index & 1 == 0);
        for (_, (was, is)) in kept {
            report.note_jump(was.position.distance(is.position));
        }
        if let Some(seat) =
            seat.filter(|seat| (self.resets | u16::from(self.wrecks)) >> seat & 1 == 0)
        {
            let is_clear = self.predicted.phase() == Phase::Active
                && [&before, &after, &bodies_of(&self.confirmed)]
                    .iter()
                    .all(|bodies| is_in_the_clear(bodies, seat));
            report.note_correction(before[seat].position.distance(after[seat].position), is_clear);
        }
    }

    /// The tick to predict to: the same as before, unless the clock is too far out to be nudged.
    fn present(&mut self, pace: Pace, report: &mut Report) -> u32 {
        let confirmed = now(&self.confirmed);
        let predicted = now(&self.predicted);
        let lead = (report.round_trip_ms / 1000.0 / TICK_S).round() as u32 + u32::from(pace.wanted);
        let wanted = confirmed + lead.min(LONGEST_LEAD_TICKS);
        self.strikes =
            if predicted.abs_diff(wanted) > SET_BEYOND[0] { self.strikes + 1 } else { 0 };
        let is_playable = (confirmed..=confirmed + 8 * LONGEST_LEAD_TICKS).contains(&predicted);
        if self.has_clock && is_playable && self.strikes < SET_BEYOND[1] {
            return predicted;
        }
        report.clock_sets += u32::from(self.has_clock);
        self.has_clock = true;
        self.strikes = 0;
        wanted
    }

    /// Plays `confirmed` up to an update's tick.
    fn confirm(&mut self, update: &Update, seat: Option<usize>) {
        let is_fresh = self.bodies.iter().all(|(life, _)| life.is_none());
        if is_fresh || update.tick - now(&self.confirmed) > LONGEST_GAP_TICKS {
            self.confirmed = self.confirmed.clone().counted_from(update.tick.into());
            for (life, _) in &mut self.bodies {
                *life = None;
            }
        }
        if update.held_ticks > 0 {
            self.held_until = update.tick + u32::from(update.held_ticks);
        }
        let give = |this: &mut Self, tick: u32| {
            for (car, Inputs(given)) in update.inputs.iter().enumerate().take(this.bodies.len() - 1)
            {
                let told = given.iter().rev().nth((update.tick - tick) as usize).copied();
                let pressed = told.or((seat == Some(car)).then(|| this.input_for(tick)));
                if let Some(pressed) = pressed {
                    this.confirmed.world_mut().set_controls(car, pressed.controls())
                }
            }
        };
        if update.held_ticks == 0 {
            self.held_until = self.held_until.min(update.tick);
        }
        for tick in now(&self.confirmed) + 1..=update.tick {
            give(self, tick);
            let steps = self.confirmed.steps();
            Self::advance(&mut self.confirmed, self.held_until, &mut self.heard, &mut self.events);
            if self.confirmed.steps() > steps && self.confirmed.winner().is_none() {
                self.confirmed_steps.push(self.confirmed.tableau());
            }
        }
        // A countdown has cleared them.
        give(self, update.tick);
        if let (Phase::Active, Phase::AfterGoal { .. }, Some(last)) =
            (self.confirmed.phase(), update.phase, self.confirmed_steps.last_mut())
        {
            last.events.push(Event::Goal {
                team: if last.ball.position.y > 0.0 { Team::Blue } else { Team::Orange },
            });
        }
    }

    /// Whether the host has put this body somewhere since it was last told of.
    fn is_reborn(&mut self, index: usize, life: u8) -> bool {
        let is_reborn = self.bodies[index].0.replace(life) != Some(life);
        self.resets |= u16::from(is_reborn) << index;
        is_reborn
    }

    fn overwrite(&mut self, update: &Update) {
        let cars = self.bodies.len() - 1;
        self.confirmed.set_phase(update.phase, update.has_ball);
        self.wrecks = update.wrecks;
        if let Some(ball) = update.ball {
            let is_reborn = self.is_reborn(cars, ball.life);
            let world = self.confirmed.world_mut();
            if is_reborn
                || has_strayed(world.ball(), ball.body.body())
                || world.heatseeker() != ball.heatseeker
            {
                world.correct_ball(ball.body.body(), ball.heatseeker);
            }
        }
        for (car, state) in update
            .cars
            .iter()
            .map(|(seat, state)| (usize::from(*seat), state))
            .filter(|(car, _)| *car < cars)
        {
            let is_reborn = self.is_reborn(car, state.life);
            let world = self.confirmed.world_mut();
            if is_reborn {
                world.renew_car(car, state.body.body());
            } else if has_strayed(world.car(car).body, state.body.body()) {
                world.correct_car(car, state.body.body());
            }
            if world.internals(car) != state.internals {
                world.set_internals(car, &state.internals);
            }
        }
        if let Some(slow) = &update.slow {
            self.confirmed.set_clock(slow.clock);
            for (index, own_s) in self
                .confirmed
                .world()
                .pads()
                .map(|pad| pad.returns_in_s)
                .enumerate()
                .collect::<Vec<_>>()
            {
                let told = slow.pads.iter().find(|(pad, _)| usize::from(*pad) == index);
                let told_s = told.map_or(0.0, |(_, ticks)| f32::from(*ticks) * TICK_S);
                if (own_s - told_s).abs() > TICK_S / 2.0 {
                    self.confirmed.world_mut().take_pad(index, told_s);
                }
            }
        }
    }

    fn drawn(&self) -> Vec<Body> {
        bodies_of(&self.predicted)
            .into_iter()
            .zip(&self.bodies)
            .map(|(body, (_, bleed))| bleed.drawn(body))
            .collect()
    }

    pub fn tableau(&self) -> Tableau {
        let events =
            if self.predicted.part().is_first() { self.events.clone() } else { Vec::new() };
        let mut tableau = Tableau { step: self.steps, events, ..self.predicted.tableau() };
        let drawn = self.drawn();
        for (seat, (car, body)) in tableau.cars.iter_mut().zip(&drawn).enumerate() {
            let turn = body.rotation * car.body.rotation.inverse();
            for wheel in car.wheels.iter_mut().flatten() {
                wheel.point = body.position + turn * (wheel.point - car.body.position);
            }
            car.body = *body;
            car.demolished = self.wrecks >> seat & 1 == 1;
        }
        tableau.ball = drawn[drawn.len() - 1];
        // The explosion starts from where the ball is, and by now it has been taken away.
        tableau.ball.position = self.scored_at.unwrap_or(tableau.ball.position);
        tableau
    }
}
