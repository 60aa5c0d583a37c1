//! Watches a step tick by tick for one expectation, and makes its finding when the step ends.

use std::collections::{BTreeMap, BTreeSet};

use pitwall_compare::sound::{self, Sound};
use pitwall_references::figures::{self, Curves, RealFrame};
use pitwall_references::media::SoundFile;
use pitwall_references::sounds::{Measured, RealSounds};
use pitwall_references::sources::Sources;
use pitwall_references::suite::Suite;
use pitwall_session::interface;
use pitwall_session::language::{Bounds, Expectation, Probe, Reading, Script, Step, Test};
use pitwall_session::player::FRAMES_PER_TICK;
use pitwall_session::render::Frame;
use soccar::content::Pack;
use soccar::{Game, Subject, SubjectKind};
use soccar_io::text::{self, figure};
use soccar_io::{Error, Result};

use super::{frames, layout, real_frames, sounds};
use crate::results::{Evidence, Finding, Plot};
use crate::revision::judge_hash;

const MOST_PLOTTED: usize = 240;

/// What an expectation can look at when its step ends.
pub(super) struct StepEnd<'a> {
    pub script: &'a Script,
    pub game: &'a Game,
    pub pack: &'a Pack,
    pub frame: Option<&'a Frame>,
    pub sound: Option<(&'a Sound, &'a sound::Limits)>,
    pub earlier_levels_db: &'a BTreeMap<String, f32>,
}

pub(super) struct Watcher {
    test: Test,
    first_tick: u64,
    /// The value as the step began, and after each tick.
    series: Option<(Probe, Vec<Reading>)>,
    /// The ticks at which the event came, or the sound started.
    occurrences: Vec<u64>,
    was_looping: bool,
    heard: BTreeSet<String>,
    curve: Vec<(u64, f64)>,
    real_frame: Option<RealFrame>,
    real_sound: Option<Sound>,
    /// One for each of [`Test::real_sounds`].
    real_takes: Vec<Measured>,
}

impl Watcher {
    pub fn new(
        expectation: &Expectation,
        step: &Step,
        game: &Game,
        pack: &Pack,
        suite: Option<&Suite>,
    ) -> Result<Self> {
        let needed = || {
            suite.ok_or_else(|| {
                Error::Input(
                    "this needs the references of a suite: name one with --suite DIR".into(),
                )
            })
        };
        let mut curve = Vec::new();
        let mut real_frame = None;
        let mut real_sound = None;
        let probe = match &expectation.test {
            Test::Value { probe, .. } | Test::Steady { probe, .. } => Some(probe.clone()),
            Test::Curve { curve: name, .. } => {
                let mut curves =
                    figures::read::<Curves>(&needed()?.figures(figures::CURVES))?.curves;
                let found = curves.remove(name).ok_or_else(|| {
                    Error::Input(text::unknown("curve", name, &curves.keys().collect::<Vec<_>>()))
                })?;
                curve = found.points;
                let probe: Probe = found.value.parse().map_err(Error::Input)?;
                probe.validate(game.tableau().cars.len()).map_err(Error::Input)?;
                Some(probe)
            }
            Test::Plays { sound, .. } if !pack.sounds.contains_key(sound) => {
                return Err(Error::Input(text::unknown(
                    "sound",
                    sound,
                    &pack.sounds.keys().collect::<Vec<_>>(),
                )));
            }
            Test::RealFrame { reference, .. } => {
                real_frame = Some(figures::read(&needed()?.figures(reference))?);
                None
            }
            Test::RealSound { source } => {
                let path = Sources::open(needed()?)?.require(source)?;
                // Our sound may match at the very end of the searched stretch, so more than that is read.
                let ours = (step.operating().0 + step.longest().0) as usize * FRAMES_PER_TICK;
                real_sound = Some(SoundFile::new(&path)?.start(sound::SEARCHED_FRAMES + 2 * ours)?);
                None
            }
            _ => None,
        };
        let mut real_takes = Vec::new();
        for name in expectation.test.real_sounds() {
            let measured = RealSounds::open(needed()?)?.measured(name)?;
            real_takes.push(measured.map_err(|absent| Error::Input(absent.advice))?);
        }
        let series = probe.map(|probe| (probe.clone(), vec![probe.read(game)]));
        Ok(Self {
            test: expectation.test.clone(),
            first_tick: game.ticks(),
            series,
            occurrences: Vec::new(),
            was_looping: false,
            heard: BTreeSet::new(),
            curve,
            real_frame,
            real_sound,
            real_takes,
        })
    }

    pub fn see(&mut self, game: &Game) {
        if let Some((probe, readings)) = &mut self.series {
            readings.push(probe.read(game));
        }
        if let Test::Plays { sound, .. } = &self.test {
            // A loop counts once, however long it goes on.
            let cues = game.cues();
            let loops = cues.loops.iter().any(|(_, cue)| cue.sound == *sound);
            let starts =
                cues.shots.iter().any(|cue| cue.sound == *sound) || (loops && !self.was_looping);
            if starts {
                self.occurrences.push(game.ticks());
            }
            self.was_looping = loops;
        }
        if let Test::Like { .. } = self.test {
            self.heard.extend(game.cues().sounds().map(String::from));
        }
        if let Test::Event { name, .. } = &self.test {
            let events = game.events().iter().filter(|event| event.name() == name);
            self.occurrences.extend(events.map(|_| game.ticks()));
        }
    }

    pub fn judge(&self, end: &StepEnd) -> Finding {
        let readings = self.series.as_ref().map_or(&[][..], |(_, readings)| readings);
        let frame = || end.frame.expect("the session was validated to capture one");
        let heard = || end.sound.expect("the session was validated to capture one").0;
        let louder_db = |earlier: &str| {
            let earlier_db = end.earlier_levels_db.get(&earlier.to_lowercase());
            earlier_db
                .map_or(f64::NAN, |earlier_db| f64::from(sound::loudest_db(heard()) - earlier_db))
        };
        let mut finding = match &self.test {
            Test::Value { probe, bounds, throughout } => {
                self.bounded(probe, *bounds, if *throughout { 1 } else { readings.len() - 1 })
            }
            Test::Steady { probe, within } => {
                let held =
                    self.bounded(probe, Bounds::Near { target: readings[0], within: *within }, 0);
                let strayed = readings
                    .iter()
                    .map(|reading| probe.nearest_to(*reading, readings[0]).distance(readings[0]))
                    .fold(0.0, f64::max);
                let summary = format!(
                    "it strays {} from {} (limit {})",
                    with_unit(strayed, probe),
                    readings[0],
                    figure(*within)
                );
                Finding { details: vec![summary], ..held.with_measurement(strayed) }
            }
            Test::Curve { curve, within } => self.follows(curve, *within),
            Test::Event { name, count } | Test::Plays { sound: name, count } => {
                let kind = if matches!(self.test, Test::Event { .. }) { "event" } else { "plays" };
                let seen = self.occurrences.len();
                let wanted =
                    count.map_or("at least once".into(), |count| text::counted(count, "time"));
                let summary =
                    format!("it came {} (expected {wanted})", text::counted(seen, "time"));
                let finding = Finding::new(
                    format!("{kind} {name}"),
                    Evidence::Baseline,
                    count.map_or(seen > 0, |count| count == seen),
                    summary,
                );
                Finding {
                    tick: self.occurrences.get(count.unwrap_or(0)).copied(),
                    ..finding.with_measurement(seen as f64)
                }
            }
            Test::RealFrame { aspect, reference, within } => real_frames::judge(
                frame(),
                end.game,
                *aspect,
                reference,
                self.real_frame.as_ref().expect("read when the step began"),
                *within,
            ),
            Test::RealSound { source } => {
                let (real, (ours, limits)) = self
                    .real_sound
                    .as_ref()
                    .zip(end.sound)
                    .expect("read when the step began, and captured");
                sounds::against_real(source, real, ours, limits)
            }
            Test::Like { reference, within } => {
                let finding = sounds::like(reference, &self.real_takes[0], heard(), *within);
                // A real take is evidence for a sound only if nothing else is heard with it.
                let alone = self.heard.iter().filter(|_| self.heard.len() == 1);
                let subject =
                    |id: &String| Subject { kind: SubjectKind::Sound, id: id.to_lowercase() };
                Finding { subjects: alone.map(subject).collect(), ..finding }
            }
            Test::LouderAsIn { sound, references, within } => {
                sounds::louder_as_in(sound, references, &self.real_takes, louder_db(sound), *within)
            }
            Test::PeakBelow(limit_db) => sounds::peak(heard(), *limit_db),
            Test::Hash(wanted) => {
                judge_hash(end.script, &end.game.play().state_hash().to_string(), wanted)
            }
            Test::Screen(wanted) => {
                let screen = end.game.screen().unwrap_or("none".into());
                Finding::new(
                    "screen",
                    Evidence::Baseline,
                    screen == *wanted,
                    format!("it is {screen} (expected {wanted})"),
                )
            }
            Test::Control { name, value } => {
                let found = interface::find(end.game, name)
                    .map(|(_, control)| control.value.unwrap_or_default());
                let holds =
                    found.as_ref().is_ok_and(|own| own.to_lowercase() == value.to_lowercase());
                let summary = found
                    .map_or_else(|why| why, |own| format!("it reads `{own}` (expected `{value}`)"));
                Finding::new(format!("control `{name}`"), Evidence::Baseline, holds, summary)
            }
            Test::Tidy => {
                let flaws = layout::flaws(end.game, end.pack, true);
                Finding::new(
                    "layout",
                    Evidence::Baseline,
                    flaws.is_empty(),
                    flaws.first().map_or("it has no flaw at four shapes of frame", |flaw| flaw),
                )
            }
            Test::Says(words) => frames::says(end.game, words),
            Test::Visible { owner, wanted } => frames::visible(frame(), owner, *wanted),
            Test::StandsOut { owner, least } => frames::stands_out(frame(), owner, *least),
            Test::WhiteBelow(percent) => frames::white_below(frame(), *percent),
            Test::LouderThan { sound, bounds } => {
                let by = louder_db(sound);
                let summary =
                    format!("its loudest 0.1 s is {by:.2} dB above (expected {})", bounds.words());
                Finding::new(
                    format!("louder than `{sound}`"),
                    Evidence::Baseline,
                    bounds.excess(Reading::Number(by)) <= 0.0,
                    summary,
                )
                .with_measurement(by)
            }
        };
        if let Some(why) = self.test.why_it_cannot_fail() {
            finding = Finding::new(
                finding.what,
                Evidence::None,
                false,
                format!("it checks nothing: {why}"),
            );
        }
        finding.tick.get_or_insert(end.game.ticks());
        finding
    }

    /// Checks that the readings from index `from` on are within `bounds`.
    fn bounded(&self, probe: &Probe, bounds: Bounds, from: usize) -> Finding {
        let readings = self.series.as_ref().map_or(&[][..], |(_, readings)| readings);
        let middle = match bounds {
            Bounds::Near { target, .. } => Some(target),
            Bounds::Between { min, max } => {
                min.zip(max).map(|(min, max)| Reading::Number(min.midpoint(max)))
            }
        };
        let readings: Vec<_> = readings
            .iter()
            .map(|reading| middle.map_or(*reading, |middle| probe.nearest_to(*reading, middle)))
            .collect();
        let excess = |index: &usize| bounds.excess(readings[*index]);
        let worst =
            (from..readings.len()).max_by(|a, b| excess(a).total_cmp(&excess(b))).unwrap_or(0);
        let first_outside =
            (from..readings.len()).find(|index| excess(index) > 1e-9 || excess(index).is_nan());
        let reading = readings[worst];
        let (measured, away) = match (reading, bounds) {
            (Reading::Vector(_), Bounds::Near { target, .. }) => {
                (reading.distance(target), format!(", {} away", figure(reading.distance(target))))
            }
            _ => (reading.magnitude(), String::new()),
        };
        let when = if from + 1 < readings.len() { "at worst " } else { "" };
        let summary = format!(
            "it is {when}{}{away} (expected {})",
            format!("{reading} {}", probe.unit).trim_end(),
            bounds.words()
        );
        let mut finding =
            Finding::new(&probe.name, Evidence::Baseline, first_outside.is_none(), summary)
                .with_measurement(measured);
        finding.tick = first_outside.map(|index| self.first_tick + index as u64);
        let limits = match bounds {
            Bounds::Near { target: Reading::Number(target), within } => {
                [Some(target - within), Some(target + within)]
            }
            Bounds::Near { .. } => [None; 2],
            Bounds::Between { min, max } => [min, max],
        };
        let ticks = (from..readings.len())
            .step_by(readings.len().div_ceil(MOST_PLOTTED))
            .map(|index| (self.first_tick + index as u64) as f64);
        let marks =
            ticks.flat_map(|tick| limits.into_iter().flatten().map(move |limit| (tick, limit)));
        finding.plot = (readings.len() > 2).then(|| self.plot(probe, marks.collect()));
        finding
    }

    fn follows(&self, name: &str, within: f64) -> Finding {
        let (probe, readings) = self.series.as_ref().expect("a curve has a value");
        let what = format!("{} against the real `{name}` curve", probe.name);
        let origin = readings[0].magnitude();
        let error = |&(tick, change): &(u64, f64)| {
            Some((tick, (readings.get(tick as usize)?.magnitude() - origin - change).abs()))
        };
        let errors: Vec<_> = self.curve.iter().filter_map(error).collect();
        let Some(&(worst_tick, worst)) = errors.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return Finding::new(
                what,
                Evidence::Game,
                false,
                "the step ends before the curve's first point",
            );
        };
        let span = errors[errors.len() - 1].0;
        let summary = format!(
            "at most {} apart over {span} ticks, at tick {worst_tick} of them (limit {})",
            with_unit(worst, probe),
            figure(within)
        );
        let real = self.curve[..errors.len()]
            .iter()
            .map(|(tick, change)| ((self.first_tick + tick) as f64, origin + change));
        Finding {
            tick: errors
                .iter()
                .find(|(_, error)| *error > within)
                .map(|(tick, _)| self.first_tick + tick),
            plot: Some(self.plot(probe, real.collect())),
            ..Finding::new(what, Evidence::Game, worst <= within, summary)
                .with_measurement(worst)
                .with_distance(worst, within, probe.unit)
        }
    }

    fn plot(&self, probe: &Probe, reference: Vec<(f64, f64)>) -> Plot {
        let readings = self.series.as_ref().map_or(&[][..], |(_, readings)| readings);
        let points = (self.first_tick..)
            .zip(readings)
            .map(|(tick, reading)| (tick as f64, reading.magnitude()));
        let label = if matches!(readings[0], Reading::Vector(_)) {
            format!("length of {}", probe.name)
        } else {
            probe.name.clone()
        };
        Plot {
            label,
            ours: points
                .step_by(readings.len().div_ceil(MOST_PLOTTED))
                .filter(|(_, value)| value.is_finite())
                .collect(),
            reference,
        }
    }
}

fn with_unit(value: f64, probe: &Probe) -> String {
    format!("{} {}", figure(value), probe.unit).trim_end().to_owned()
}
