//! `pitwall scorecard`

use pitwall_harness::check::{Status, coverage};
use pitwall_harness::report::scorecard;
use pitwall_harness::sources::Presence;
use pitwall_harness::{Error, Result, files};
use serde_json::json;

use super::{Outcome, check, scratch};
use crate::cli::Place;
use crate::output::Output;

pub fn run(place: &Place, output: &Output) -> Result<Outcome> {
    let bench = place.bench()?;
    let mut public = bench.sources.entries.iter().filter(|entry| entry.address.is_some());
    if public.any(|entry| bench.sources.presence(entry) != Presence::Present) {
        let lack = "some of the real game's captures are absent, and the scorecard would lose their figures".into();
        return Err(Error::Machine { lack, fix: "pitwall refs fetch".into() });
    }
    let report = check::perform(&bench, &bench.select(&[])?, scratch()?.path(), false, output)?;
    let path = bench.suite.reports().join("scorecard.md");
    files::write(&path, scorecard::render(&report, &coverage::survey(&bench)?))?;
    output.answer(json!({ "scorecard": files::shown(&path) }), || {
        output.say(format!("wrote {}", files::shown(&path)))
    });
    Ok(Outcome::of(report.count(Status::Fail) == 0))
}
