//! `pitwall run`: plays one session, and writes its frames, sound and trace.

use std::path::{Path, PathBuf};
use std::time::Duration;

use pitwall_checks::checker;
use pitwall_checks::judge::{CaptureData, Captured, PlayedSession, SessionJudge};
use pitwall_checks::renew::NewHashes;
use pitwall_checks::results::{Finding, Status};
use pitwall_compare::picture;
use pitwall_references::sources::Sources;
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::Script;
use pitwall_session::log::SessionLog;
use serde_json::json;
use soccar::sim::REVISION;
use soccar_io::document::Document;
use soccar_io::{Error, Result, files, paths};

use super::Outcome;
use crate::cli::{CommonOptions, Rlbot, Target};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// A session or a checker
    session: PathBuf,
    /// Where to write NAME.png for each frame, audio.wav and trace.jsonl
    #[arg(long, value_name = "DIR", required_unless_present = "renew")]
    out: Option<PathBuf>,
    /// Rewrite the hashes that the session expects, as this revision of the simulation has them
    #[arg(long, conflicts_with_all = ["out", "rlbot"])]
    renew: bool,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    rlbot: Rlbot,
    /// How long a tick waits for an outside bot. One that takes longer fails the session
    #[arg(long, value_name = "SECONDS", default_value_t = 10, requires = "rlbot", value_parser = clap::value_parser!(u64).range(1..=3600))]
    bot_wait: u64,
}

struct PlayedVariant {
    ticks: u64,
    hash: String,
    written: Vec<String>,
    findings: Vec<Finding>,
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let scripts = checker::parse_scripts(Document::read(&arguments.session)?)?;
    if scripts[0].session.steps.is_empty() {
        return Err(Error::in_file(
            &arguments.session,
            "it has no [[step]] to play; `pitwall check` runs it",
        ));
    }
    let mut environment = common.environment()?;
    environment.browser = arguments.target.browser()?;
    environment.bot_server = arguments
        .rlbot
        .listen(Duration::from_secs(arguments.bot_wait), output)?
        .map(|server| std::sync::Mutex::new(server).into());
    let suite = if common.suite.is_some() {
        Some(common.suite()?)
    } else {
        Suite::around(&arguments.session).or_else(|| common.suite().ok())
    };

    let session = &scripts[0].session;
    if environment.bot_server.is_none()
        && session.start.get_ref().setup().config.has_outside_bots()
        && session.steps().all(|step| step.drives().next().is_none())
    {
        output.say("nothing drives the outside bots' cars: give --rlbot for bots to join");
    }
    let environment_of = |script: &Script| match &script.session.mapping {
        None => Ok(environment.clone()),
        Some(_) => {
            let sources = Sources::open(&suite.clone().map_or_else(|| common.suite(), Ok)?)?;
            environment.for_script(script, &sources)?.map_err(|absent| Error::Input(absent.advice))
        }
    };
    let Some(out) = &arguments.out else {
        let mut hashes = NewHashes::default();
        for script in &scripts {
            hashes.add(&environment_of(script)?, suite.as_ref(), script)?;
        }
        files::rewrite_text(&arguments.session, &hashes.text(&scripts[0])?)?;
        let file = paths::display(&arguments.session);
        output.answer(
            json!({ "written": file, "revision": REVISION, "renewed": hashes.changed() }),
            || {
                output.say(format!(
                    "{file} is now of revision {REVISION}; hashes that changed: {}",
                    hashes.changed()
                ));
            },
        );
        return Ok(Outcome::Clean);
    };
    let mut variants = Vec::new();
    let mut clean = true;
    for script in &scripts {
        let PlayedVariant { ticks, hash, written, findings } = play_variant(
            &environment_of(script)?,
            suite.as_ref(),
            script,
            &out.join(&script.variant),
        )?;
        for path in &written {
            output.say(format!("wrote {path}"));
        }
        for finding in findings.iter().filter(|finding| finding.status != Status::Pass) {
            let name = format!("{} {}", paths::display(&arguments.session), script.variant);
            output.labelled(finding.status, &finding.status.to_string(), name.trim_end());
            output.finding(finding);
            clean &= !finding.status.is_failure();
        }
        output.say(format!("{ticks} ticks, ending on {hash}"));
        variants.push(json!({
            "variant": script.variant,
            "ticks": ticks,
            "hash": hash,
            "files": written,
            "findings": findings,
        }));
    }
    output.answer(json!({ "revision": REVISION, "takes": variants }), || {});
    Ok(Outcome::of(clean))
}

fn play_variant(
    environment: &Environment,
    suite: Option<&Suite>,
    script: &Script,
    folder: &Path,
) -> Result<PlayedVariant> {
    let mut written = Vec::new();
    let mut write = |name: String, bytes: &[u8]| {
        written.push(paths::display(&folder.join(&name)));
        files::write(&folder.join(name), bytes)
    };
    let on_capture = &mut |Captured { name, data, .. }: Captured| {
        match data {
            CaptureData::Frame(frame) => write(
                format!("{name}.png"),
                &picture::encode(&frame.picture, Some(&frame.adapter), false),
            ),
            CaptureData::Sound(sound) => write(format!("{name}.wav"), &sound.to_wav()),
            CaptureData::Ui(text) => write(format!("{name}.txt"), text.as_bytes()),
            CaptureData::Values(text) => write(format!("{name}.jsonl"), text.as_bytes()),
        }
        .map(|()| Vec::new())
    };
    let judge = SessionJudge::new(environment, suite, script)?.mixing_every_tick();
    let mut log = SessionLog::open(folder, script.session.cars())?;
    let PlayedSession { findings, player, mirror, .. } =
        judge.play(on_capture, &mut |player| log.record(player))?;
    let of_the_page = mirror.as_ref().and_then(|mirror| mirror.hashes.last().cloned());
    let hash = of_the_page.unwrap_or_else(|| player.game.play().state_hash().to_string());
    written.extend(log.close(mirror.as_ref())?.map(|path| paths::display(&path)));
    if !player.traffic().is_empty() {
        let lines: String =
            player.traffic().iter().map(|exchange| format!("{}\n", json!(exchange))).collect();
        let path = folder.join("calls.jsonl");
        files::write(&path, lines)?;
        written.push(paths::display(&path));
    }
    Ok(PlayedVariant { ticks: player.tick(), hash, written, findings })
}
