//! Tests of a captured sound: its peak, its level, and its likeness to the real game's.

use pitwall_compare::sound::like::{Likeness, Profile};
use pitwall_compare::sound::{self, Limits, Sound};
use pitwall_references::sounds::{Measured, Take};
use pitwall_references::sources;

use crate::results::{Evidence, Finding, SoundPair};

/// From this correlation on, one waveform is a copy of the other. Sounds that were made separately come nowhere near
/// it.
const A_COPY_FROM: f32 = 0.6;

pub(super) fn peak(sound: &Sound, limit_db: f64) -> Finding {
    let peak = sound.channels.iter().flatten().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
    let peak_db = 20.0 * f64::from(peak).log10();
    Finding::new(
        "peak",
        Evidence::Baseline,
        peak_db < limit_db,
        format!("it is {peak_db:.2} dB (expected below {limit_db})"),
    )
    .with_measurement(peak_db)
}

/// A recording may start anywhere and have any volume, so it is first aligned with ours and scaled to it.
pub(super) fn against_real(source: &str, real: &Sound, ours: &Sound, limits: &Limits) -> Finding {
    let fit = sound::fit(real, ours);
    let found = sound::compare(&fit.sound, ours, limits);
    let is_a_copy = fit.likeness >= A_COPY_FROM;
    let summary = format!(
        "at worst {:+.1} dB in a band, taking it from {:.3} s and turning it by {:+.1} dB",
        found.band_db, fit.from_s, fit.gain_db
    );
    let mut finding = Finding::new(
        format!("sounds like {source}"),
        if is_a_copy { Evidence::Baseline } else { Evidence::Game },
        found.exceeded.is_empty(),
        summary,
    );
    finding.details.extend(found.exceeded);
    if is_a_copy {
        finding.details.push(format!(
            "its waveform matches ours by {:.2}, so it is a copy of our output and no evidence of \
             the game",
            fit.likeness
        ));
    }
    let finding =
        finding.with_distance(found.band_db.abs().into(), f64::from(limits.band_db), "dB");
    Finding { source: Some(source.into()), ..finding.with_measurement(found.band_db.into()) }
}

/// Holds a sound to the variants that nothing was tuned to, or else to the others.
pub(super) fn like(name: &str, real: &Measured, ours: &Sound, within: Option<f64>) -> Finding {
    let what = format!("like the game's {name}");
    if let Some((take, _)) = real.variants.iter().find(|(take, _)| is_a_copy(take, ours)) {
        let summary = format!(
            "{take} has our own waveform, so it is a copy of our output and no evidence of the game"
        );
        return Finding::new(what, Evidence::Baseline, false, summary);
    }
    let ours = match Profile::of(ours, false) {
        Ok(ours) => ours,
        Err(refusal) => return Finding::new(what, Evidence::Game, false, refusal.0),
    };
    let is_fitted = real.is_fitted();
    let (mut takes, mut profiles) = real.part(is_fitted);
    let found = Likeness::of(&profiles, &ours).expect("a reference has a variant");
    let spread_db = real.spread_db();
    let limit_db = within.map_or(real.limit_db(), |within| within as f32);
    let from = match takes.len() {
        1 => "its take".into(),
        count => format!("{count} takes, on average"),
    };
    let mut summary = format!("it is {:.1} dB from {from} (limit {limit_db:.1})", found.distance);
    if let Some(spread_db) = spread_db {
        summary +=
            &format!("; the game's {} takes are {spread_db:.1} dB apart", real.variants.len());
    }
    let mut finding = Finding::new(what, Evidence::Game, found.distance <= limit_db, summary);
    finding.details.extend(found.differences);
    if !is_fitted && let Some(fitted) = Likeness::of(&real.part(true).1, &ours) {
        finding.details.push(format!("it is {:.1} dB from what it was tuned to", fitted.distance));
    }
    let take = takes.swap_remove(found.nearest);
    finding.details.push(format!("the label is {}", real.label));
    finding.details.push(format!("the nearest take is {take}"));
    finding.fitted = is_fitted.then_some(true);
    finding.like = Some(SoundPair { take, game: profiles.swap_remove(found.nearest), ours }.into());
    finding.with_measurement(found.distance.into()).with_distance(
        found.distance.into(),
        f64::from(limit_db),
        "dB",
    )
}

/// Only a user's own capture can be one.
fn is_a_copy(take: &Take, ours: &Sound) -> bool {
    take.files.iter().any(|file| file.starts_with("own/"))
        && take
            .read(&sources::folder())
            .is_ok_and(|real| sound::fit(&real, ours).likeness >= A_COPY_FROM)
}

/// `ours_db` is how much louder our sound is than the capture called `earlier`.
pub(super) fn louder_as_in(
    earlier: &str,
    names: &[String; 2],
    real: &[Measured],
    ours_db: f64,
    within: f64,
) -> Finding {
    let game_db = f64::from(real[0].level_db() - real[1].level_db());
    let summary = format!(
        "its loudest 0.1 s is {ours_db:+.1} dB from `{earlier}`, and the game's {} is {game_db:+.1} dB from its {} (limit {within})",
        names[0], names[1]
    );
    let is_near = (ours_db - game_db).abs() <= within;
    let mut finding =
        Finding::new(format!("level beside `{earlier}`"), Evidence::Game, is_near, summary);
    let mut takes = real.iter().flat_map(|each| &each.variants);
    finding.fitted = takes.any(|(take, _)| take.fitted).then_some(true);
    finding.with_measurement(ours_db - game_db).with_distance(
        (ours_db - game_db).abs(),
        within,
        "dB",
    )
}
