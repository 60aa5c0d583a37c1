//! `[clip]`: moves a car and a ball as they went in a real clip, lets our camera follow them, and compares it with the
//! game's.

mod path;

use glam::{DVec2, Quat, UVec2};
use path::Motion;
use pitwall_references::figures::{self, RealFrame};
use pitwall_session::language::KnownGap;
use serde::Deserialize;
use soccar::content::View;
use soccar::sim::Rotator;
use soccar::sim::facts::TICKS_PER_S;
use soccar_controls::Intent;
use soccar_io::text::{counted, figure};
use soccar_io::{Error, Result};
use soccar_physics::consts::car::supersonic;
use soccar_view::{Camera, PULL_BACK_S, Steering};

use super::{Check, Context};
use crate::results::{Evidence, Finding, Plot};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClipCheck {
    /// The name of a clip's figures.
    figures: String,
    /// The stretch to play, as the clip's times.
    from_s: f64,
    to_s: f64,
    /// Our camera starts with no past, so it is not compared until this much later.
    settles_s: f64,
    #[serde(default)]
    on_a_wall: bool,
    /// The ball lies still on the floor, which places it better than its size does.
    #[serde(default)]
    ball_at_rest: bool,
    #[serde(rename = "limit")]
    limits: Vec<Limit>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Limit {
    of: Quantity,
    /// On the root mean square.
    within: f64,
    known_gap: Option<KnownGap>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Quantity {
    Car,
    Ball,
    Aim,
    Fov,
}

/// One moment's error, with a figure of ours and of the game's to plot.
struct Sample {
    time_s: f64,
    error: f64,
    plotted: [f64; 2],
}

impl Check for ClipCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Game
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let mut real: RealFrame = figures::read(&context.suite.figures(&self.figures))?;
        real.crop_the_clip();
        let is_followed = real.path.len() > 1
            && [self.from_s, self.to_s].iter().all(|time_s| real.camera_at(*time_s).is_some());
        if !is_followed || self.to_s <= self.from_s {
            return Err(Error::Input(format!(
                "`{}` has no camera path from {} s to {} s",
                self.figures, self.from_s, self.to_s
            )));
        }
        // These are the player's settings, so a seeded fault must not change them.
        let settings = context.script.session.start.get_ref().setup().settings.camera;
        let pull_back_s = f64::from(PULL_BACK_S * (1.0 - settings.stiffness));
        let mut motion = Motion::new(&real, self.on_a_wall, |along| {
            f64::from(settings.distance_uu) + pull_back_s * along
        })
        .map_err(Error::Input)?;
        if self.ball_at_rest {
            motion.rest_the_ball();
        }
        let views = self.follow(context, &motion)?;
        let judge = |limit: &Limit| {
            let finding = limit.judge(&self.samples(limit.of, &motion, &views));
            Finding { source: Some(real.source.clone()), source_at_s: Some(self.from_s), ..finding }
        };
        Ok(self.limits.iter().map(judge).collect())
    }
}

impl ClipCheck {
    /// Our camera's view at each tick.
    fn follow(&self, context: &Context, motion: &Motion) -> Result<Vec<View>> {
        let setup = context.script.session.start.get_ref().setup();
        let game = context.environment.new_game(setup.clone())?;
        let setup = context.environment.with_seeded_fault(setup);
        let mut tableau = game.tableau().clone();
        let mut camera = None;
        let steering = Steering {
            intent: &Intent::default(),
            settings: &setup.settings,
            forecast_respawn: None,
        };
        let mut views = Vec::new();
        for tick in 0..=((self.to_s - self.from_s) * f64::from(TICKS_PER_S)).ceil() as u32 {
            let time_s = self.from_s + f64::from(tick) / f64::from(TICKS_PER_S);
            let car = &mut tableau.cars[0];
            car.body.position = motion.car(time_s).as_vec3();
            car.body.velocity = motion.car_velocity(time_s).as_vec3();
            car.body.rotation = Quat::from_mat3(&motion.camera(time_s).axes.as_mat3());
            let threshold = if car.supersonic {
                supersonic::MAINTAIN_MIN_SPEED
            } else {
                supersonic::START_SPEED
            };
            car.supersonic = car.body.velocity.length() >= threshold;
            // The ball cam takes no notice of the wheels, and the car cam is compared only in the air.
            car.on_ground = false;
            car.wheels = [None; 4];
            tableau.ball.position =
                motion.ball(time_s).map_or(tableau.ball.position, |ball| ball.as_vec3());
            let camera = camera.get_or_insert_with(|| {
                Camera::new(0, setup.settings.camera, game.ball_cam(), &tableau, setup.fault)
            });
            camera.advance(&tableau, steering);
            views.push(camera.view(1.0));
        }
        Ok(views)
    }

    fn samples(&self, quantity: Quantity, motion: &Motion, views: &[View]) -> Vec<Sample> {
        let real = motion.real;
        let view = |time_s: f64| {
            let is_compared = (self.from_s + self.settles_s..=self.to_s).contains(&time_s);
            is_compared
                .then(|| views[((time_s - self.from_s) * f64::from(TICKS_PER_S)).round() as usize])
        };
        let on_screen = |time_s: f64, world: glam::DVec3, marked: DVec2| {
            let size = UVec2::from(real.size).as_vec2();
            let ours = view(time_s)?
                .on_screen(world.as_vec3(), size)
                .map_or(DVec2::INFINITY, |at| at.as_dvec2());
            let scale = 1080.0 / f64::from(size.y);
            Some(Sample {
                time_s,
                error: ours.distance(marked) * scale,
                plotted: [ours.y * scale, marked.y * scale],
            })
        };
        let sightings = real.bodies.iter();
        let frames = real
            .path
            .iter()
            .filter_map(|point| Some((point.time_s, point.pose, view(point.time_s)?)));
        match quantity {
            Quantity::Car => sightings
                .filter_map(|seen| on_screen(seen.at_s, motion.car(seen.at_s), seen.car.into()))
                .collect(),
            Quantity::Ball => sightings
                .filter_map(|seen| {
                    on_screen(seen.at_s, motion.ball(seen.at_s)?, DVec2::from_slice(&seen.ball?))
                })
                .collect(),
            Quantity::Aim => frames
                .map(|(time_s, pose, ours)| Sample {
                    time_s,
                    error: pose
                        .camera(real.size)
                        .axes
                        .x_axis
                        .angle_between(ours.axes.x_axis.as_dvec3())
                        .to_degrees(),
                    plotted: [Rotator::towards(ours.axes.x_axis).pitch.into(), pose.rotation[0]],
                })
                .collect(),
            Quantity::Fov => frames
                .map(|(time_s, pose, ours)| {
                    let fov = f64::from(ours.fov_deg);
                    Sample { time_s, error: (fov - pose.fov).abs(), plotted: [fov, pose.fov] }
                })
                .collect(),
        }
    }
}

impl Limit {
    fn judge(&self, samples: &[Sample]) -> Finding {
        let (what, unit, plotted) = match self.of {
            Quantity::Car => ("the car on screen", "px", "the car's row at 1080p"),
            Quantity::Ball => ("the ball on screen", "px", "the ball's row at 1080p"),
            Quantity::Aim => ("where the camera looks", "degrees", "the camera's pitch"),
            Quantity::Fov => ("the field of view", "degrees", "the field of view"),
        };
        let Some(worst) = samples.iter().max_by(|a, b| a.error.total_cmp(&b.error)) else {
            return Finding::new(
                what,
                Evidence::Game,
                false,
                "the reference has nothing to compare in that stretch",
            );
        };
        let rms = (samples.iter().map(|sample| sample.error.powi(2)).sum::<f64>()
            / samples.len() as f64)
            .sqrt();
        let summary = format!(
            "{rms:.2} {unit} RMS, over {} (limit {})",
            counted(samples.len(), "frame"),
            figure(self.within)
        );
        let mut finding = Finding::new(what, Evidence::Game, rms <= self.within, summary);
        finding.details.push(format!(
            "the worst is {:.2} {unit}, at {:.2} s in the clip",
            worst.error, worst.time_s
        ));
        let series = |side: usize| {
            let points = samples.iter().map(|sample| {
                ((sample.time_s * f64::from(TICKS_PER_S)).round(), sample.plotted[side])
            });
            points.filter(|(_, value)| value.is_finite()).collect()
        };
        finding.plot = Some(Plot { label: plotted.into(), ours: series(0), reference: series(1) });
        finding
            .with_measurement(rms)
            .with_distance(rms, self.within, unit)
            .with_known_gap(self.known_gap.as_ref())
    }
}
