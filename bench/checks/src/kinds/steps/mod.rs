//! `[[step]]`: plays a session, judges its expectations, and compares its captures with their baselines.

mod replacements;

use pitwall_session::language::Session;
use soccar_io::Result;

use super::{Check, Context};
use crate::baselines::BaselineJudge;
use crate::judge::{Captured, SessionJudge};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug)]
pub struct StepsCheck {
    is_against_the_game: bool,
}

impl StepsCheck {
    pub fn of(session: &Session) -> Self {
        Self {
            is_against_the_game: session.expectations().any(|each| each.test.is_against_the_game()),
        }
    }
}

impl Check for StepsCheck {
    fn evidence(&self) -> Evidence {
        if self.is_against_the_game { Evidence::Game } else { Evidence::Baseline }
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let Context { id, script, environment, suite, renewals, folder, .. } = *context;
        let baselines = BaselineJudge { suite, renewals, check_id: id, folder };
        let on_capture = &mut |captured: Captured| baselines.judge(captured);
        let mut findings =
            SessionJudge::new(environment, Some(suite), script)?.judge(on_capture, &mut |_| {})?;
        if script.session.mapping.is_some() && script.session.browser.is_none() {
            findings.extend(replacements::findings(context, script)?);
        }
        Ok(findings)
    }
}
