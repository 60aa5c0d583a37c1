//! `[pacing]`: runs the frame loop that both hosts share on a simulated display and clock, and checks its ticks, motion
//! and input.

use glam::Vec3;
use pitwall_session::player::Player;
use serde::Deserialize;
use soccar::sim::Body;
use soccar::sim::facts::TICKS_PER_S;
use soccar::{Action, Game, Input};
use soccar_host::{Change, FrameCap, Live};
use soccar_io::text::figure;
use soccar_io::{Error, Result};

use super::{Check, Context};
use crate::results::{Evidence, Finding};

const LENGTH_S: f64 = 10.0;
/// A real clock does not start at zero.
const EPOCH_S: f64 = 86_400.123;
/// A press of 2 ms comes this often, so that it meets every phase of ticks and frames.
const PRESS_EVERY_S: f64 = 0.0731;
/// The share by which the drawn speed may differ from the ball's own.
const EVEN_WITHIN: f64 = 0.01;
const CAPS_HZ: [u32; 5] = [30, 50, 60, 100, 144];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PacingCheck {
    hz: f64,
    /// Each frame's length is off by up to this share of it.
    #[serde(default)]
    jitter: f64,
}

impl Check for PacingCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Baseline
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let script = context.script;
        if !(5.0..=1000.0).contains(&self.hz) || !(0.0..=0.9).contains(&self.jitter) {
            return Err(Error::Input(
                "`hz` runs from 5 to 1000, and `jitter` from 0 to 0.9".into(),
            ));
        }
        let start = script.session.start.get_ref();
        let key = *start.setup().settings.bindings.buttons(Action::Powerslide).first().ok_or_else(
            || Error::Input("this presses `powerslide`, so it needs a binding".into()),
        )?;
        let mut live = Live::of(
            Player::new(context.environment, script)?.game,
            context.environment.assets(),
            start,
        );
        live.script(Input::PlaceBall(Body {
            velocity: Vec3::X * 600.0,
            ..Body::at(Vec3::new(-3000.0, 0.0, 1000.0))
        }));
        let presses: Vec<_> = (1..(LENGTH_S / PRESS_EVERY_S) as u32)
            .map(|index| f64::from(index) * PRESS_EVERY_S)
            .collect();

        let frames = self.frames();
        let mut sent = 0;
        let mut lost = 0;
        let mut uneven = 0.0_f64;
        let mut acted = Vec::new();
        let mut drawn = None::<(f64, f64)>;
        for &now_s in &frames {
            for at_s in presses[sent..].iter().take_while(|at_s| **at_s <= now_s) {
                live.change(EPOCH_S + at_s, Change::Button(key, true));
                live.change(EPOCH_S + at_s + 0.002, Change::Button(key, false));
                sent += 1;
            }
            let blend = live.advance(EPOCH_S + now_s, |game: &Game| {
                if game.pressed(Action::Powerslide) {
                    acted.push(game.ticks());
                }
            });
            let game = live.game();
            let due = now_s * f64::from(TICKS_PER_S);
            // A frame that falls on a tick's very end may or may not have it.
            lost += u32::from(!(due - 1.0 - 1e-3..=due + 1e-3).contains(&(game.ticks() as f64)));
            let x = f64::from(game.scene(blend).ball_position.x);
            if let Some((then_s, was)) = drawn.filter(|(then_s, _)| *then_s > 0.02) {
                let speed = (x - was) / (now_s - then_s);
                uneven = uneven
                    .max((speed / f64::from(game.play().world().ball().velocity.x) - 1.0).abs());
            }
            drawn = Some((now_s, x));
        }

        let finding = |what: &str, holds, summary: String| {
            Finding::new(what, Evidence::Baseline, holds, summary)
        };
        let tick_of = |at_s: &f64| (at_s * f64::from(TICKS_PER_S)).ceil() as u64;
        let wanted: Vec<_> =
            presses.iter().map(tick_of).filter(|tick| *tick <= live.game().ticks()).collect();
        let on_time = wanted.iter().filter(|tick| acted.contains(tick)).count();
        let mut findings = vec![
            finding(
                "ticks",
                lost == 0,
                format!("{lost} of {} frames had a tick too few or too many", frames.len()),
            ),
            finding(
                "drawn motion",
                uneven <= EVEN_WITHIN,
                format!(
                    "its speed is at worst {}% from the ball's own (limit {})",
                    figure(uneven * 100.0),
                    EVEN_WITHIN * 100.0
                ),
            )
            .with_measurement(uneven),
            finding(
                "brief presses",
                acted == wanted,
                format!(
                    "{on_time} of {} were acted on by the tick that they fell in",
                    wanted.len()
                ),
            ),
        ];
        // Where frames can be longer than the cap's, no cap could keep its rate.
        for cap_hz in
            CAPS_HZ.into_iter().filter(|cap_hz| f64::from(*cap_hz) <= self.hz / (1.0 + self.jitter))
        {
            let mut cap = FrameCap::new(cap_hz);
            let rate_hz = frames.iter().filter(|now_s| cap.admit(EPOCH_S + **now_s)).count() as f64
                / LENGTH_S;
            findings.push(finding(
                &format!("a cap of {cap_hz}"),
                (rate_hz - f64::from(cap_hz)).abs() <= 0.3,
                format!("it gives {} frames a second", figure(rate_hz)),
            ));
        }
        Ok(findings)
    }
}

impl PacingCheck {
    /// The time at which each frame begins.
    fn frames(&self) -> Vec<f64> {
        // Multiples of the golden ratio are spread evenly, and in no order.
        let lengths = (0..).map(|index| {
            (1.0 + self.jitter * (2.0 * (f64::from(index) * 0.618_033_988_7).fract() - 1.0))
                / self.hz
        });
        lengths
            .scan(0.0, |now_s, length_s| Some(std::mem::replace(now_s, *now_s + length_s)))
            .take_while(|now_s| *now_s <= LENGTH_S)
            .collect()
    }
}
