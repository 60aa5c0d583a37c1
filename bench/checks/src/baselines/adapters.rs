//! Compares a frame with a baseline that another graphics adapter may have drawn, and decides which limits apply.

use pitwall_compare::picture::{self, Comparison, Picture, Rules};
use pitwall_compare::{Refusal, Verdict};
use pitwall_session::render::{Frame, RENDERER};

use super::Renewals;
use crate::results::Status;

pub(super) struct Baseline {
    pub picture: Picture,
    /// The adapter that drew the baseline, if that is not the frame's.
    pub other_adapter: Option<String>,
    /// Which parts of the frame's digest are not the baseline's. `None` if the baseline has no digest.
    changes: Option<Vec<String>>,
}

pub(super) struct Judged {
    pub comparison: Comparison,
    pub status: Status,
    /// Why these limits apply.
    pub remark: Option<String>,
}

impl Baseline {
    pub fn decode(
        png: &[u8],
        name: &str,
        frame: &Frame,
        renewals: &Renewals,
    ) -> Result<Self, Refusal> {
        let changes = picture::inputs(png).map(|approved| {
            let since_approval = frame.digest.changes_since(&approved);
            match renewals.of(name, &approved) {
                Some(renewed) if !since_approval.is_empty() => frame.digest.changes_since(renewed),
                _ => since_approval,
            }
        });
        Ok(Self {
            picture: picture::decode(png)?,
            other_adapter: picture::adapter(png).filter(|adapter| *adapter != frame.adapter),
            changes,
        })
    }

    pub fn has_the_frames_digest(&self) -> bool {
        self.changes.as_ref().is_some_and(Vec::is_empty)
    }

    /// Compares strictly first. The looser limits across adapters pass a frame only if nothing but the adapter has
    /// changed.
    pub fn judge(&self, frame: &Frame, rules: &Rules) -> Result<Judged, Refusal> {
        let strictly = picture::compare(&self.picture, &frame.picture, rules)?;
        let by_verdict = |comparison: Comparison, remark| {
            let differs = comparison.verdict == Verdict::Different;
            Judged { comparison, status: if differs { Status::Fail } else { Status::Pass }, remark }
        };
        let adapter = match &self.other_adapter {
            Some(adapter) if !strictly.exceeded.is_empty() => adapter,
            _ => return Ok(by_verdict(strictly, None)),
        };
        let drawn = format!("the baseline was drawn on {adapter}");
        let doubt = match self.changes.as_deref() {
            Some([]) => None,
            Some([part]) if part == RENDERER => Some("the renderer has changed since"),
            None => Some("it has no digest of what it was drawn from"),
            Some(parts) => {
                let remark = format!(
                    "{drawn}, from another {}, so the looser limits across adapters do not apply",
                    parts.join(" and ")
                );
                return Ok(by_verdict(strictly, Some(remark)));
            }
        };
        let loosely =
            picture::compare(&self.picture, &frame.picture, &rules.clone().across_adapters())?;
        Ok(match doubt {
            Some(doubt) if loosely.exceeded.is_empty() => Judged {
                comparison: strictly,
                status: Status::Undecided,
                remark: Some(format!(
                    "{drawn} and {doubt}, so this may be a change or only the adapter; `pitwall accept` on that adapter renews the digest"
                )),
            },
            Some(_) => {
                by_verdict(loosely, Some(format!("{drawn}; adapters do not differ so much")))
            }
            None => by_verdict(
                loosely,
                Some(format!(
                    "the looser limits across adapters apply: {drawn}, from the same inputs"
                )),
            ),
        })
    }
}
