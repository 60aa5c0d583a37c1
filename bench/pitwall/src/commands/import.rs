//! `pitwall import`: makes a pack from an owner's files, or describes one file.

use std::path::{Path, PathBuf};

use pitwall_checks::results::Status;
use serde_json::{Value, json};
use soccar_io::{Error, Result, paths, text};
use soccar_storage::import::{self, Import};

use super::Outcome;
use crate::output::{self, Output};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A TOML file that says what replaces which id
    #[arg(required = true)]
    mapping: Option<PathBuf>,
    /// Where the pack goes [default: soccar/packs/NAME in your data folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Leave out what is missing or cannot be drawn, instead of refusing
    #[arg(long)]
    partial: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say what a package, model, picture, shader, movie, bank or sound holds
    Inspect {
        file: PathBuf,
        /// Show one of a package's objects, with its properties
        #[arg(long, value_name = "NAME")]
        object: Option<String>,
    },
    /// Print a DXBC shader as WGSL
    Shader { file: PathBuf },
}

pub fn run(arguments: Arguments, output: &Output) -> Result<Outcome> {
    match arguments.command {
        Some(Command::Inspect { file, object }) => {
            let (file, within) = split(file);
            let inspected = import::inspect(&file, object.or(within).as_deref())?;
            output.answer(inspected.clone(), || describe(&inspected, output));
        }
        Some(Command::Shader { file }) => {
            let wgsl = match split(file) {
                (file, None) => import::wgsl(&file)?,
                (file, Some(key)) => {
                    let wgsl =
                        import::inspect(&file, Some(&key))?["wgsl"].as_str().map(String::from);
                    wgsl.ok_or_else(|| Error::in_file(&file, format!("`{key}` is not a shader")))?
                }
            };
            output.answer(json!({ "wgsl": wgsl }), || output.say(wgsl.trim_end()));
        }
        None => {
            let mapping = arguments.mapping.unwrap_or_default();
            make_pack(&mapping, arguments.out, arguments.partial, output)?;
        }
    }
    Ok(Outcome::Clean)
}

/// `FILE#OBJECT`, as a mapping has it.
fn split(path: PathBuf) -> (PathBuf, Option<String>) {
    match path.to_str().and_then(|whole| whole.rsplit_once('#')) {
        Some((file, object)) if !path.exists() => (file.into(), Some(object.into())),
        _ => (path, None),
    }
}

fn describe(inspected: &Value, output: &Output) {
    /// These keys are left out, since the table of items repeats them.
    const LISTED: [&str; 6] = ["items", "classes", "textures", "meshes", "placements", "events"];
    for (key, value) in inspected.as_object().into_iter().flatten() {
        if LISTED.contains(&key.as_str()) {
            continue;
        }
        match value {
            Value::Null => {}
            Value::Array(all) if all.is_empty() => {}
            Value::Object(all) if all.is_empty() => {}
            Value::String(words) => output.say(format!("{key:12} {words}")),
            _ if key == "properties" => output.say(format!("{value:#}")),
            _ => output.say(format!("{key:12} {value}")),
        }
    }
    let items = import::items(inspected);
    if !items.is_empty() {
        output.say("");
        output.table(
            ["KIND", "NAME", "ABOUT"],
            items.into_iter().map(|item| [text::name_of(item.kind), item.name, item.about]),
        );
    }
}

fn make_pack(
    mapping: &Path,
    out: Option<PathBuf>,
    is_partial: bool,
    output: &Output,
) -> Result<()> {
    let import = Import::open(mapping, None)?;
    let out = out.unwrap_or_else(|| import.default_folder());
    let bar = output::progress(import.count());
    let outcome = import.run(&out, is_partial, |entry| {
        bar.inc(bar.message().len().min(1) as u64);
        bar.set_message(text::printable(entry));
    });
    drop(bar);
    let outcome = outcome?;
    output.answer(json!(outcome), || {
        for done in &outcome.entries {
            let (status, label) = if done.missing.is_empty() {
                (Status::Pass, if done.unchanged { "unchanged" } else { "imported" })
            } else {
                (Status::KnownGap, "partial")
            };
            let remark = if done.replaces { "" } else { ", a new id" };
            output.labelled(status, label, &format!("{}: {}{remark}", done.table, done.id));
            for note in &done.notes {
                output.say(format!("{:13}{note}", ""));
            }
            for what in &done.missing {
                output.say(format!("{:13}left out: {what}", ""));
            }
        }
        output.say("\nNo file of the game itself has been tried. Of each format:");
        for (format, evidence) in &outcome.formats {
            output.say(format!("  {}: {evidence}", text::name_of(format)));
        }
        output.say(format!(
            "\nTo use it: pitwall play --pack {}",
            text::quoted(&paths::display(&out))
        ));
    });
    Ok(())
}
