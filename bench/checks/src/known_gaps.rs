//! Writes a check's results into its checker as known gaps: `pitwall refs pin`.

use soccar_io::{Error, Result, files, paths};
use toml_edit::{Document, InlineTable, Item, Value};

use crate::checker::Checker;
use crate::results::{CheckResult, Evidence, Finding, Status};

/// Pins each of the check's expectations that fails against the game, and unpins each that now passes. `why` is the
/// reason for a new gap. Returns what it did, a line for each.
pub fn pin(checker: &Checker, result: &CheckResult, why: Option<&str>) -> Result<Vec<String>> {
    let source = &checker.script.document;
    let is_wrong =
        |finding: &&Finding| finding.evidence == Evidence::Game && finding.status == Status::Fail;
    let refuse = |cause: String| Error::in_file(&source.path, cause);
    if !result.findings.iter().any(|finding| is_wrong(&finding)) {
        return Ok(Vec::new());
    }
    if !checker.script.variant.is_empty() || checker.script.session.steps.is_empty() {
        return Err(refuse("only a session's expectations are pinned, and not with `for_each`: write its `known_gap` yourself".into()));
    }
    // Each expectation against the game has one finding, in the same order.
    let expectations = checker.script.session.steps().flat_map(|step| &step.expect);
    let expectations = expectations.filter(|each| each.get_ref().test.is_against_the_game());
    let findings = result.findings.iter().filter(|finding| finding.evidence == Evidence::Game);
    let mut text = source.text.clone();
    let mut done = Vec::new();
    let pairs: Vec<_> =
        expectations.zip(findings).filter(|(_, finding)| is_wrong(finding)).collect();
    for (expectation, finding) in pairs.into_iter().rev() {
        let span = expectation.span();
        let parsed = Document::parse(format!("it = {}", &source.text[span.clone()])).ok();
        let table = parsed
            .and_then(|parsed| parsed.into_mut().remove("it"))
            .and_then(|item: Item| item.into_value().ok());
        let Some(Value::InlineTable(mut table)) = table else {
            return Err(source.error(span, "only an expectation in braces is pinned"));
        };
        let (Some(measured), Some(distance)) = (finding.measured, &finding.distance) else {
            return Err(
                source.error(span, &format!("it has no figure to pin: {}", finding.details[0]))
            );
        };
        let earlier = expectation.get_ref().known_gap.as_ref();
        if earlier.is_some() && distance.ratio().is_some_and(|ratio| ratio <= 1.0) {
            table.remove("known_gap");
            done.push(format!("{} passes, and is no longer a gap", finding.what));
        } else {
            let why =
                earlier.map(|gap| gap.why.as_str()).or(why).filter(|why| !why.trim().is_empty());
            let why = why.ok_or_else(|| {
                source.error(span.clone(), "a new gap needs its reason: give --why TEXT")
            })?;
            let measured = (measured * 1e4).round() / 1e4;
            let gap =
                InlineTable::from_iter([("measured", Value::from(measured)), ("why", why.into())]);
            table.insert("known_gap", gap.into());
            let was = earlier.map(|gap| format!(", from {}", gap.measured)).unwrap_or_default();
            done.push(format!("{} is pinned at {measured}{was}", finding.what));
        }
        table.fmt();
        text.replace_range(span, table.to_string().trim());
    }
    if files::read_text(&source.path)? != source.text {
        return Err(Error::Input(format!(
            "{} has changed since it was run",
            paths::display(&source.path)
        )));
    }
    files::rewrite_text(&source.path, &text)?;
    done.reverse();
    Ok(done)
}
