//! When a car's controls changed. A replay dates a change only by the frame that brought it, and there are three kinds:
//!
//! - Another player's throttle, steering and powerslide come with a packet, and changed since the one before.
//! - Their boost, jumps and dodges come in the frame after they happen.
//! - The recording player's controls are all written as they are pressed, some ticks before the server acts on them.

use soccar_replay::{Change, Replay, Signal};
use soccar_sim::TICK_S;

use crate::contact::Footing;
use crate::packets::{Packets, tick_of};
use crate::window::{Control, Input, MEMORY_TICKS};

/// From a frame's stamp to the tick of a change that it brings: for another player, and as a rule for the recording one.
const USUAL_LAGS_TICKS: [f32; 2] = [-2.0, 7.0];
/// A change can be this far from its likeliest tick.
const SPREAD_TICKS: f32 = 4.0;

/// How one player's inputs are dated.
#[derive(Clone, Copy)]
pub struct Timing {
    is_recording: bool,
    lag_ticks: f32,
}

impl Timing {
    /// From all of a player's cars, each with its own signals.
    pub fn of(replay: &Replay, cars: &[(&Packets, &[Signal])]) -> Self {
        let all = || {
            cars.iter()
                .flat_map(|(packets, signals)| signals.iter().map(move |signal| (*packets, signal)))
        };
        let steers = || all().filter(|(_, signal)| matches!(signal.change, Change::Steer(_)));
        let without_a_packet =
            steers().filter(|(packets, signal)| packets.in_frame(signal.frame).is_none()).count();
        let is_recording = 5 * without_a_packet > steers().count();
        // The recording player's lag is their connection's, so it is measured on their jumps.
        let jumps = all().filter(|(_, signal)| is_recording && signal.change == Change::Jump);
        let mut lags: Vec<_> =
            jumps.filter_map(|(packets, jump)| lag_of_jump(packets, stamp(replay, jump))).collect();
        lags.sort_by(f32::total_cmp);
        let measured = lags.get(lags.len() / 2).filter(|_| lags.len() >= 3);
        Self {
            is_recording,
            lag_ticks: measured.copied().unwrap_or(USUAL_LAGS_TICKS[usize::from(is_recording)]),
        }
    }
}

fn stamp(replay: &Replay, signal: &Signal) -> f32 {
    tick_of(replay, replay.frames[signal.frame].time_s)
}

/// A car that has just left the floor shows, by its height and its rise, how long ago that was.
fn lag_of_jump(packets: &Packets, stamp: f32) -> Option<f32> {
    const RISING_UU_S: f32 = 250.0;
    let pairs = packets.list[packets.last_by(stamp - 10.0)?..].windows(2);
    let pair = pairs
        .take_while(|pair| pair[0].tick < stamp + 40.0)
        .find(|pair| pair[1].body.velocity.z > RISING_UU_S)?;
    let [before, after] = [pair[0].body, pair[1].body];
    let rose_ticks = (after.position.z - before.position.z) / (after.velocity.z * TICK_S);
    (Footing::of(&before) == Footing::Floor).then_some(pair[1].tick - rose_ticks - stamp)
}

/// One car's, in the replay's order. The ticks are as [`Input::ticks`], on the replay's clock.
pub struct Inputs(Vec<([f32; 3], Control)>);

impl Inputs {
    pub fn new(replay: &Replay, packets: &Packets, signals: &[Signal], timing: Timing) -> Self {
        let at_rest = [
            Control::Throttle(0.0),
            Control::Steer(0.0),
            Control::Boost(false),
            Control::Powerslide(false),
        ];
        let timed = signals.iter().filter_map(|signal| {
            let control = control(signal, signals)?;
            let is_sampled = matches!(
                control,
                Control::Throttle(_) | Control::Steer(_) | Control::Powerslide(_)
            );
            let packet = packets.in_frame(signal.frame).filter(|index| {
                is_sampled && !timing.is_recording && packets.list[*index].is_joined
            });
            let likeliest = stamp(replay, signal) + timing.lag_ticks;
            let ticks = match (packet, control) {
                (Some(index), _) => {
                    let [earliest, latest] =
                        [packets.list[index - 1].tick, packets.list[index].tick - 1.0];
                    [earliest, earliest.midpoint(latest), latest].map(|tick| tick.max(earliest))
                }
                // The simulation ends a dodge by itself, so this only has to say when it is surely over.
                (_, Control::DodgeEnds) => [likeliest + SPREAD_TICKS; 3],
                _ => [likeliest - SPREAD_TICKS, likeliest, likeliest + SPREAD_TICKS],
            };
            Some((ticks, control))
        });
        Self(at_rest.into_iter().map(|control| ([f32::MIN; 3], control)).chain(timed).collect())
    }

    /// Those that can matter to a leg: the ones in it, and as many before it as set the car's state.
    pub fn of_leg(&self, start: f32, ticks: i32) -> Vec<Input> {
        // They are in order to within the longest gap between packets.
        let through = self.0.partition_point(|(own, _)| own[1] < start + (ticks + 40) as f32);
        let mut is_settled = [false; 7];
        let mut inputs = Vec::new();
        for (own, control) in self.0[..through].iter().rev() {
            let own = own.map(|tick| ((tick - start).round() as i32).max(-MEMORY_TICKS));
            let [is_past, is_old] = [own[2] < 0, own[2] == -MEMORY_TICKS];
            // The first four kinds hold until they change.
            let (kind, settles) = match control {
                Control::Throttle(_) => (0, is_past),
                Control::Steer(_) => (1, is_past),
                Control::Boost(_) => (2, is_past),
                // A slide builds and fades, so it has a longer memory.
                Control::Powerslide(_) => (3, is_old),
                Control::Jump(_) => (4, is_past),
                Control::DoubleJump => (5, is_past),
                Control::Dodge(_) | Control::DodgeEnds => (6, is_past),
            };
            if is_old && is_settled[..4] == [true; 4] {
                break;
            }
            if own[0] > ticks || is_settled[kind] || (is_old && kind >= 4) {
                continue;
            }
            is_settled[kind] = settles;
            inputs.push(Input { ticks: own, control: *control });
        }
        inputs.reverse();
        inputs
    }
}

fn control(signal: &Signal, all: &[Signal]) -> Option<Control> {
    Some(match signal.change {
        Change::Throttle(throttle) => Control::Throttle(throttle),
        Change::Steer(steer) => Control::Steer(steer),
        Change::Boosting(is_on) => Control::Boost(is_on),
        Change::Powerslide(is_on) => Control::Powerslide(is_on),
        Change::Jump => Control::Jump(true),
        Change::JumpEnds => Control::Jump(false),
        Change::DoubleJump => Control::DoubleJump,
        Change::DodgeEnds => Control::DodgeEnds,
        Change::Dodge => {
            let through = all.partition_point(|each| each.frame <= signal.frame + 1);
            let torque = all[..through].iter().rev().find_map(|each| match each.change {
                Change::DodgeTorque(torque) => Some(torque),
                _ => None,
            });
            Control::Dodge(torque.unwrap_or_default())
        }
        _ => return None,
    })
}
