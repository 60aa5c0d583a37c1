//! `pitwall doctor`: reports what this machine has and lacks.

use pitwall_checks::checker;
use pitwall_checks::results::Status;
use pitwall_references::programs;
use pitwall_references::sources::{Presence, Sources};
use pitwall_session::browser;
use pitwall_session::language::Script;
use pitwall_session::player::Player;
use pitwall_session::render::{self, SOFTWARE_ADAPTER_FIX};
use serde_json::json;
use soccar_io::document::Document;
use soccar_io::{Error, Result, paths, text};
use soccar_storage::cache;

use super::Outcome;
use crate::cli::CommonOptions;
use crate::output::Output;

/// A line of the report: its name, what was found, and the fix if something is missing.
struct Item(&'static str, String, Option<String>);

pub fn run(common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let system = format!(
        "{} on {}, {}",
        std::env::consts::OS,
        std::env::consts::ARCH,
        text::counted(cores, "core")
    );
    let mut items =
        vec![Item("pitwall", env!("CARGO_PKG_VERSION").into(), None), Item("system", system, None)];
    let drawing = graphics(common);
    items.extend(drawing.clone().ok().map(|(found, fix)| Item("graphics", found, fix)));
    let cache = cache::pack_path();
    let advice =
        "every start generates the arena again; set PITWALL_CACHE to a folder that can be written";
    items.push(Item(
        "content",
        cache.display().to_string(),
        (!cache.is_file()).then(|| advice.into()),
    ));
    items.extend(suite(common));
    for program in [programs::FFMPEG, programs::VKD3D] {
        let fix = format!("it is needed for {}; {}", program.needed_for, program.fix());
        items.push(match program.version() {
            Some(version) => Item(program.name, version, None),
            None => Item(program.name, "absent".into(), Some(fix)),
        });
    }
    items.push(match programs::example_bot() {
        Ok(path) => Item("atba_agent", path.display().to_string(), None),
        Err(advice) => Item("atba_agent", "absent".into(), Some(advice)),
    });
    items.push(match soccar_site::origin() {
        Ok(origin) => Item("page", origin, None),
        Err(lack) => Item("page", "cannot be served or checked".into(), Some(lack.to_string())),
    });
    items.push(match browser::executable() {
        Some(path) => Item("chromium", path.display().to_string(), None),
        None => Item(
            "chromium",
            "absent".into(),
            Some(format!("checks of the page are not run: {}", browser::CHROMIUM_FIX)),
        ),
    });

    for Item(name, found, fix) in &items {
        output.labelled(if fix.is_none() { Status::Pass } else { Status::NotRun }, name, found);
        if let Some(fix) = &fix {
            output.say(format!("{:11}{fix}", ""));
        }
    }
    // Checks can do without the rest, but not without drawing.
    drawing?;
    let entry = |Item(name, found, fix): &Item| json!({ "name": name, "found": found, "ok": fix.is_none(), "fix": fix });
    let items: Vec<_> = items.iter().map(entry).collect();
    output.answer(json!({ "items": items }), || {});
    Ok(Outcome::Clean)
}

/// Draws a real frame, since an adapter that opens may still be unable to.
fn graphics(common: &CommonOptions) -> Result<(String, Option<String>)> {
    let document = Document {
        path: "doctor".into(),
        text: "size = [64, 36]\n[[step]]\nframe = 'test'".into(),
    };
    let environment = common.environment()?;
    let script = Script::parse(document)?.swap_remove(0);
    let frame = environment.capture(&Player::new(&environment, &script)?.game, &script.session)?;
    let gpu = render::gpu()?;
    if pitwall_compare::picture::is_blank(&frame.picture) {
        return Err(Error::Machine {
            lack: format!("{} draws only blank frames", gpu.adapter()),
            fix: SOFTWARE_ADAPTER_FIX.into(),
        });
    }
    let advice = format!(
        "frames from a GPU differ a little from run to run and from machine to machine; for exact ones, {SOFTWARE_ADAPTER_FIX}"
    );
    Ok((gpu.adapter(), (!gpu.is_software()).then_some(advice)))
}

fn suite(common: &CommonOptions) -> Vec<Item> {
    let opened = common
        .suite()
        .and_then(|suite| Ok((checker::read_all(&suite)?.len(), Sources::open(&suite)?, suite)));
    match opened {
        Err(error) => vec![Item("suite", "none that can be read".into(), Some(error.to_string()))],
        Ok((checks, sources, suite)) => {
            let present = sources
                .entries
                .iter()
                .filter(|entry| sources.presence(entry) == Presence::Present)
                .count();
            let captures = format!(
                "{present} of {} in {}",
                sources.entries.len(),
                paths::display(&sources.folder)
            );
            let advice = (present < sources.entries.len()).then(|| {
                "checks that need the rest are not run: `pitwall refs fetch` gets them".into()
            });
            vec![
                Item(
                    "suite",
                    format!(
                        "{} in {}",
                        text::counted(checks, "check"),
                        paths::display(&suite.root)
                    ),
                    None,
                ),
                Item("captures", captures, advice),
            ]
        }
    }
}
