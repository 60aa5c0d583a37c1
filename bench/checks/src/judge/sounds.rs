//! Tests of a captured sound: its peak, and its likeness to a real recording.

use pitwall_compare::sound::{self, Limits, Sound};

use crate::results::{Evidence, Finding};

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
    Finding { source: Some(source.into()), ..finding.with_measurement(found.band_db.into()) }
}
