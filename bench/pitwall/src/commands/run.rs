//! `pitwall run`

use std::path::{Path, PathBuf};

use pitwall_compare::picture;
use pitwall_compare::sound::Sound;
use pitwall_harness::check::{Captured, Content, Finding, Performance, Status};
use pitwall_harness::document::Document;
use pitwall_harness::player::trace_line;
use pitwall_harness::session::{Probe, Script};
use pitwall_harness::studio::{self, Studio};
use pitwall_harness::suite::Suite;
use pitwall_harness::{Error, Result, files};
use serde_json::json;

use super::Outcome;
use crate::cli::{Place, Target};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A session or a checker
    session: PathBuf,
    /// Where to write NAME.png for each frame, audio.wav and trace.jsonl
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Where the game runs
    #[arg(long, value_enum, default_value_t)]
    target: Target,
}

struct Take {
    ticks: u64,
    hash: String,
    written: Vec<String>,
    findings: Vec<Finding>,
}

pub fn run(arguments: Arguments, place: &Place, output: &Output) -> Result<Outcome> {
    let Target::Native = arguments.target;
    let scripts = Script::parse(Document::read(&arguments.session)?)?;
    if scripts[0].session.steps.is_empty() {
        return Err(Error::in_file(
            &arguments.session,
            "it has no [[step]] to play; `pitwall check` runs it",
        ));
    }
    let studio = place.studio()?;
    let suite = if place.suite.is_some() {
        Some(place.suite()?)
    } else {
        Suite::around(&arguments.session).or_else(|| place.suite().ok())
    };

    let (mut takes, mut clean) = (Vec::new(), true);
    for script in &scripts {
        let Take { ticks, hash, written, findings } =
            take(&studio, suite.as_ref(), script, &arguments.out.join(&script.variant))?;
        written.iter().for_each(|path| output.say(format!("wrote {path}")));
        for finding in findings.iter().filter(|finding| finding.status != Status::Pass) {
            output.labelled(finding.status, &finding.status.to_string(), &script.variant);
            output.finding(finding);
            clean &= finding.status != Status::Fail;
        }
        output.say(format!("{ticks} ticks, ending on {hash}"));
        takes.push(json!({ "variant": script.variant, "ticks": ticks, "hash": hash, "files": written, "findings": findings }));
    }
    output.answer(json!({ "takes": takes }), || {});
    Ok(Outcome::of(clean))
}

fn take(studio: &Studio, suite: Option<&Suite>, script: &Script, folder: &Path) -> Result<Take> {
    let mut written = Vec::new();
    let mut write = |name: String, bytes: &[u8]| {
        written.push(files::shown(&folder.join(&name)));
        files::write(&folder.join(name), bytes)
    };
    let keep = &mut |Captured { name, content, .. }: Captured| {
        match content {
            Content::Frame(frame) => write(
                format!("{name}.png"),
                &picture::encode(&frame.picture, Some(&studio::gpu()?.adapter()), true),
            ),
            Content::Sound(sound) => write(format!("{name}.wav"), &sound.to_wav()),
            Content::Values(text) => write(format!("{name}.jsonl"), text.as_bytes()),
        }
        .map(|()| None)
    };
    let (probes, mut trace) = (Probe::traced(script.session.cars()), String::new());
    let performance = Performance::new(studio, suite, script)?;
    let (findings, player) =
        performance.play(keep, &mut |player| trace += &trace_line(&player.game, &probes, true))?;
    write("audio.wav".into(), &Sound::from_stereo(&player.audio).to_wav())?;
    write("trace.jsonl".into(), trace.as_bytes())?;
    Ok(Take {
        ticks: player.tick(),
        hash: player.game.play().state_hash().to_string(),
        written,
        findings,
    })
}
