//! A level's sub-levels, and which of them are there when it starts.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::library::Opened;
use super::{Package, Reference};
use crate::Result;

const START_EVENTS: [&str; 3] =
    ["SeqEvent_LevelLoaded", "SeqEvent_LevelStartup", "SeqEvent_LevelBeginning"];

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Loads {
    Always,
    AtTheStart,
    /// By a volume or a later event.
    Later,
}

#[derive(serde::Serialize)]
pub(crate) struct SubLevel {
    pub name: String,
    pub loads: Loads,
}

/// In lower case, the levels whose Load input Kismet reaches from its start.
fn loaded_by_kismet(package: &Package) -> Result<BTreeSet<String>> {
    let starts =
        package.all_exports().filter(|each| START_EVENTS.contains(&package.class_of(*each)));
    let mut pending: Vec<(Reference, u32)> = starts.map(|event| (event, 0)).collect();
    let (mut seen, mut names) = (BTreeSet::new(), BTreeSet::new());
    while let Some((operation, input)) = pending.pop() {
        if operation <= 0 || !seen.insert((operation, input == 0)) {
            continue;
        }
        let (own, _) = package.properties(operation)?;
        if package.class_of(operation).ends_with("LevelStreaming") && input == 0 {
            let levels = package.structures(&own, "Levels");
            names.extend(
                levels
                    .iter()
                    .chain([&own])
                    .filter_map(|level| level.text("LevelName"))
                    .map(str::to_lowercase),
            );
        }
        for link in package
            .structures(&own, "OutputLinks")
            .iter()
            .flat_map(|output| package.structures(output, "Links"))
        {
            pending.push((
                link.reference("LinkedOp").unwrap_or(0),
                link.number("InputLinkIdx").unwrap_or(0.0) as u32,
            ));
        }
    }
    Ok(names)
}

pub(crate) fn sub_levels(level: &Rc<Opened>) -> Result<Vec<SubLevel>> {
    let Some(world) = level.objects().find(|each| each.class() == "WorldInfo") else {
        return Ok(Vec::new());
    };
    let (package, started) = (&level.package, loaded_by_kismet(&level.package)?);
    let sub_level = |streaming: Reference| {
        let (own, _) = package.properties(streaming)?;
        let name = own.text("PackageName").unwrap_or_default().to_owned();
        let loads = match package.class_of(streaming) {
            "LevelStreamingAlwaysLoaded" => Loads::Always,
            _ if started.contains(&name.to_lowercase()) => Loads::AtTheStart,
            _ => Loads::Later,
        };
        Ok(SubLevel { name, loads })
    };
    package
        .references(&world.own()?.0, "StreamingLevels")
        .into_iter()
        .filter(|each| *each > 0)
        .map(sub_level)
        .collect()
}
