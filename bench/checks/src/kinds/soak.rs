//! `[soak]`: limits on how well the clients predict a whole online match between bots.

use pitwall_session::language::Ticks;
use pitwall_session::network::soak::{self, Figures};
use serde::Deserialize;
use soccar_io::Result;
use soccar_io::text::figure;

use super::{Check, Context};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoakCheck {
    /// Limits on late inputs in percent, on the p99 correction in uu, and on a drawn body's jump in uu.
    late: Option<f64>,
    correction: Option<f64>,
    jump: Option<f64>,
    /// The first client is cut off for this long, and must recover in time.
    blackout: Option<Ticks>,
    recovers_within: Option<Ticks>,
}

impl Check for SoakCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Baseline
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let session = &context.script.session;
        let network = session.network().unwrap_or_default();
        let figures =
            soak::play(context.environment, session.start.get_ref(), &network, self.blackout)?;
        let limited = [
            ("inputs that reach the host late", figures.late_percent, "%", self.late),
            (
                "the own car's correction in the clear, at p99",
                figures.correction_p99_uu,
                " uu",
                self.correction,
            ),
            ("a drawn body's jump at a correction", figures.jump_uu, " uu", self.jump),
            (
                "recovery from the blackout",
                figures.recovery_s,
                " s",
                self.recovers_within.map(Ticks::seconds),
            ),
        ];
        let mut findings: Vec<_> = limited
            .into_iter()
            .filter_map(|(what, measured, unit, limit)| {
                let summary = format!(
                    "{}{unit} for the worst client (expected under {}{unit})",
                    figure(measured),
                    figure(limit?)
                );
                Some(
                    Finding::new(what, Evidence::Baseline, measured < limit?, summary)
                        .with_measurement(measured),
                )
            })
            .collect();
        let Figures { clients, stalls, agreeing, score: [blue, orange], .. } = figures;
        // After a blackout, the clock may rightly be set.
        if self.blackout.is_none() {
            findings.push(Finding::new(
                "stalls",
                Evidence::Baseline,
                stalls == 0,
                format!("the worst client's match stood, skipped or went back {stalls} times"),
            ));
        }
        let summary = format!(
            "{agreeing} of {clients} clients end with the host's {blue} - {orange} and its figures"
        );
        findings.push(Finding::new("the result", Evidence::Baseline, agreeing == clients, summary));
        Ok(findings)
    }
}
