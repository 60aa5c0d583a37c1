//! `pitwall facts`: lists the ledger.

use pitwall_references::suite;
use serde_json::json;
use soccar::facts::{Fact, Grade};
use soccar_io::{Error, Result};

use super::Outcome;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// List only the facts whose id starts with one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// List only the facts of this grade
    #[arg(long, value_parser = ["confirmed", "likely", "stand-in"])]
    grade: Option<String>,
}

pub fn run(arguments: Arguments, output: &Output) -> Result<Outcome> {
    let mut facts = pitwall_references::ledger();
    let has_grade =
        |fact: &Fact| arguments.grade.as_ref().is_none_or(|grade| *grade == fact.grade.to_string());
    facts.retain(|fact| suite::matches(&fact.id(), &arguments.filters) && has_grade(fact));
    if facts.is_empty() {
        return Err(Error::Input("no fact matches; `pitwall facts` lists them all".into()));
    }
    let entry = |fact: &&Fact| {
        json!({
            "id": fact.id(),
            "value": fact.value(),
            "grade": fact.grade.to_string(),
            "source": fact.source,
            "about": fact.about(),
        })
    };
    output.answer(json!({ "facts": facts.iter().map(entry).collect::<Vec<_>>() }), || {
        for fact in &facts {
            output.say(format!("{:9}  {} = {}", fact.grade, fact.id(), fact.value()));
            output.say(format!("{0:11}{1}\n{0:11}source: {2}", "", fact.about(), fact.source));
        }
        let counts = Grade::ALL.map(|grade| {
            format!("{} {grade}", facts.iter().filter(|fact| fact.grade == grade).count())
        });
        output.say(format!("\n{}", counts.join(", ")));
    });
    Ok(Outcome::Clean)
}
