//! `coverage = true`: every subject is captured by some check. Whether that check passes is its own result.

use serde::Deserialize;
use soccar_io::Result;

use super::{Check, Context};
use crate::coverage::{CoverageIndex, Statuses, SubjectCoverage};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct CoverageCheck {
    pub is_on: bool,
}

impl Check for CoverageCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Baseline
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let coverage_index =
            CoverageIndex::of(context.suite, context.environment, context.all_scripts)?;
        Ok(coverage_index.graded(&Statuses::new()).iter().map(finding).collect())
    }
}

fn finding(subject: &SubjectCoverage) -> Finding {
    let is_captured = !subject.checks.is_empty();
    let summary = if is_captured {
        format!("captured by {}", subject.checks.join(", "))
    } else {
        "no check captures it".into()
    };
    let what = format!("{} `{}`", subject.kind_name(), subject.id);
    Finding::new(what, Evidence::Baseline, is_captured, summary)
}
