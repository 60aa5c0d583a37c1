//! For a session with a `mapping`: plays it again without each replacement in turn, and checks that each one changes a
//! capture.

use std::collections::BTreeMap;
use std::sync::Arc;

use pitwall_session::environment::Environment;
use pitwall_session::language::Script;
use soccar::content::Pack;
use soccar_io::{Error, Result};
use soccar_storage::cache;

use crate::judge::{CaptureData, Captured, SessionJudge};
use crate::kinds::Context;
use crate::results::{Evidence, Finding};

/// The share of a capture's pixels or samples that a replacement must change.
const LEAST_SHARE: f64 = 0.002;

fn captures(
    context: &Context,
    environment: &Environment,
    script: &Script,
) -> Result<BTreeMap<String, Vec<f32>>> {
    let mut all = BTreeMap::new();
    let on_capture = &mut |Captured { name, data, .. }: Captured| {
        match data {
            CaptureData::Frame(frame) => all.insert(
                format!("frame `{name}`"),
                frame.picture.iter().map(|byte| f32::from(*byte) / 255.0).collect(),
            ),
            CaptureData::Sound(sound) => all.insert(format!("sound `{name}`"), sound.mono()),
            _ => None,
        };
        Ok(Vec::new())
    };
    SessionJudge::native(environment, Some(context.suite), script)?
        .play(on_capture, &mut |_| {})?;
    Ok(all)
}

/// For each entry that replaces one of `base`'s, its name and `whole` without it.
fn undone<T>(
    whole: &Pack,
    base: &Pack,
    kind: &str,
    table: fn(&mut Pack) -> &mut BTreeMap<String, Arc<T>>,
) -> Vec<(String, Pack)> {
    let own = table(&mut whole.clone()).clone();
    let base = table(&mut base.clone()).clone();
    let replaced = own.iter().filter(|(id, entry)| {
        base.get(*id).map_or(kind == "movie", |old| !Arc::ptr_eq(old, entry))
    });
    let undo = |(id, _): (&String, _)| {
        let mut pack = whole.clone();
        table(&mut pack).remove(id);
        (format!("{kind} `{id}`"), pack)
    };
    replaced.map(undo).collect()
}

pub(super) fn findings(context: &Context, script: &Script) -> Result<Vec<Finding>> {
    let base = cache::assets();
    let mut whole = context.environment.assets().pack().clone();
    // These are the base pack's own designs, and laying them over it again would rebuild each arena.
    whole.arenas = Default::default();
    whole.kit = Default::default();
    whole.shaders = Default::default();
    whole
        .levels
        .retain(|id, level| base.pack().levels.get(id).is_none_or(|old| !Arc::ptr_eq(old, level)));
    let with = captures(context, context.environment, script)?;
    let lesser = [
        undone(&whole, base.pack(), "mesh", |pack| &mut pack.meshes),
        undone(&whole, base.pack(), "texture", |pack| &mut pack.textures),
        undone(&whole, base.pack(), "material", |pack| &mut pack.materials),
        undone(&whole, base.pack(), "movie", |pack| &mut pack.movies),
        undone(&whole, base.pack(), "sound", |pack| &mut pack.sounds),
    ];
    let judge = |(what, pack): (String, Pack)| {
        let assets = base.clone().with_pack(pack).map_err(|error| Error::Input(error.cause))?;
        let without = captures(context, &context.environment.with_assets(assets), script)?;
        let shares = with.iter().map(|(name, with)| {
            let changed = with
                .iter()
                .zip(without.get(name).into_iter().flatten())
                .filter(|(a, b)| (*a - *b).abs() > 0.02);
            (changed.count() as f64 / with.len().max(1) as f64, name.as_str())
        });
        let (share, name) =
            shares.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, "any capture"));
        let summary = format!(
            "it changes {:.1}% of {name} (at least {}%)",
            100.0 * share,
            100.0 * LEAST_SHARE
        );
        Ok(Finding::new(what, Evidence::Baseline, share >= LEAST_SHARE, summary)
            .with_measurement(100.0 * share))
    };
    lesser.concat().into_iter().map(judge).collect()
}
