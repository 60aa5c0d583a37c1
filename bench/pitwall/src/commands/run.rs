//! `pitwall run`: plays one session, and writes its frames, sound and trace.

use std::path::{Path, PathBuf};
use std::time::Duration;

use pitwall_checks::checker;
use pitwall_checks::judge::{Captured, Content, Performance, Played};
use pitwall_checks::results::{Finding, Status};
use pitwall_compare::picture;
use pitwall_references::sources::Sources;
use pitwall_references::suite::Suite;
use pitwall_session::environment::Studio;
use pitwall_session::language::Script;
use pitwall_session::log::Logbook;
use serde_json::json;
use soccar_io::document::Document;
use soccar_io::{Error, Result, files, paths};

use super::Outcome;
use crate::cli::{Place, Rlbot, Target};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A session or a checker
    session: PathBuf,
    /// Where to write NAME.png for each frame, audio.wav and trace.jsonl
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    rlbot: Rlbot,
    /// How long a tick waits for an outside bot. One that takes longer fails the session
    #[arg(long, value_name = "SECONDS", default_value_t = 10, requires = "rlbot", value_parser = clap::value_parser!(u64).range(1..=3600))]
    bot_wait: u64,
}

struct Take {
    ticks: u64,
    hash: String,
    written: Vec<String>,
    findings: Vec<Finding>,
}

pub fn run(arguments: Arguments, place: &Place, output: &Output) -> Result<Outcome> {
    let scripts = checker::parse_scripts(Document::read(&arguments.session)?)?;
    if scripts[0].session.steps.is_empty() {
        return Err(Error::in_file(
            &arguments.session,
            "it has no [[step]] to play; `pitwall check` runs it",
        ));
    }
    let mut studio = place.studio()?;
    studio.browser = arguments.target.browser()?;
    studio.outside = arguments
        .rlbot
        .listen(Duration::from_secs(arguments.bot_wait), output)?
        .map(|server| std::sync::Mutex::new(server).into());
    let suite = if place.suite.is_some() {
        Some(place.suite()?)
    } else {
        Suite::around(&arguments.session).or_else(|| place.suite().ok())
    };

    let session = &scripts[0].session;
    if studio.outside.is_none()
        && session.start.get_ref().setup().has_outside_bots()
        && session.steps().all(|step| step.drives().next().is_none())
    {
        output.say("nothing drives the outside bots' cars: give --rlbot for bots to join");
    }
    let mut takes = Vec::new();
    let mut clean = true;
    for script in &scripts {
        let studio = match &script.session.mapping {
            None => studio.clone(),
            Some(_) => {
                let sources = Sources::open(&suite.clone().map_or_else(|| place.suite(), Ok)?)?;
                studio
                    .for_script(script, &sources)?
                    .map_err(|absent| Error::Input(absent.advice))?
            }
        };
        let Take { ticks, hash, written, findings } =
            take(&studio, suite.as_ref(), script, &arguments.out.join(&script.variant))?;
        for path in written.iter() {
            output.say(format!("wrote {path}"));
        }
        for finding in findings.iter().filter(|finding| finding.status != Status::Pass) {
            let name = format!("{} {}", paths::shown(&arguments.session), script.variant);
            output.labelled(finding.status, &finding.status.to_string(), name.trim_end());
            output.finding(finding);
            clean &= !finding.status.is_failure();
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
        written.push(paths::shown(&folder.join(&name)));
        files::write(&folder.join(name), bytes)
    };
    let keep = &mut |Captured { name, content, .. }: Captured| {
        match content {
            Content::Frame(frame) => write(
                format!("{name}.png"),
                &picture::encode(&frame.picture, Some(&frame.adapter), false),
            ),
            Content::Sound(sound) => write(format!("{name}.wav"), &sound.to_wav()),
            Content::Ui(text) => write(format!("{name}.txt"), text.as_bytes()),
            Content::Values(text) => write(format!("{name}.jsonl"), text.as_bytes()),
        }
        .map(|()| Vec::new())
    };
    let performance = Performance::new(studio, suite, script)?.heard_throughout();
    let mut logbook = Logbook::open(folder, script.session.cars())?;
    let Played { findings, player, mirror } =
        performance.play(keep, &mut |player| logbook.note(player))?;
    let of_the_page = mirror.as_ref().and_then(|mirror| mirror.hashes.last().cloned());
    let hash = of_the_page.unwrap_or_else(|| player.game.play().state_hash().to_string());
    written.extend(logbook.close(mirror.as_ref())?.map(|path| paths::shown(&path)));
    if !player.traffic().is_empty() {
        let lines: String =
            player.traffic().iter().map(|exchange| format!("{}\n", json!(exchange))).collect();
        let path = folder.join("calls.jsonl");
        files::write(&path, lines)?;
        written.push(paths::shown(&path));
    }
    Ok(Take { ticks: player.tick(), hash, written, findings })
}
