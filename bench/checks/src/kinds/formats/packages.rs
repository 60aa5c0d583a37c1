//! Compares what the importer reads from a package, and its textures, with the known answers.

use std::collections::BTreeMap;

use pitwall_session::faults::Seed;
use serde::Deserialize;
use serde_json::{Value, json};
use soccar_import::mapping::{Entry, Origin, PlainEntry};
use soccar_io::{Error, Result, files};
use soccar_storage::import;

use super::{Context, Finding, Samples, peer};

use crate::preview;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Answer {
    file: String,
    object: Option<String>,
    /// The expected values, by paths such as `/meshes/Cube/vertices`.
    #[serde(default)]
    has: BTreeMap<String, Value>,
    /// If the file must be refused, words that the error must contain.
    refused: Option<String>,
}

/// A package's only texture, and the picture that it was made from.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Original {
    file: String,
    original: String,
    /// The mean difference in each channel, out of 255.
    within: f64,
}

/// Looks up a field in any letter case, since a checker's keys are folded to lower case.
fn field<'a>(object: &'a Value, key: &str) -> &'a Value {
    let mut fields = object.as_object().into_iter().flatten();
    fields.find(|(own, _)| own.eq_ignore_ascii_case(key)).map_or(&Value::Null, |(_, value)| value)
}

/// Numbers agree to a float's precision, and `ours` may have more keys.
fn agrees(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| agrees(a, b))
        }
        (Value::Object(_), Value::Object(theirs)) => {
            theirs.iter().all(|(key, theirs)| agrees(field(ours, key), theirs))
        }
        _ => ours
            .as_f64()
            .zip(theirs.as_f64())
            .map_or(ours == theirs, |(a, b)| (a - b).abs() <= 1e-6 * b.abs()),
    }
}

impl Answer {
    pub fn judge(&self, samples: &Samples) -> Result<Vec<Finding>> {
        let inspected = import::inspect(samples.get(&self.file)?, self.object.as_deref());
        if let Some(words) = &self.refused {
            let refusal =
                inspected.map_or_else(|error| error.to_string(), |_| "it was read".into());
            let cause = refusal.rsplit(": ").next().unwrap_or_default();
            return Ok(vec![peer(&self.file, refusal.contains(words), cause)]);
        }
        let inspected = inspected?;
        let judge = |(pointer, wanted): (&String, &Value)| {
            let ours = pointer.split('/').skip(1).fold(&inspected, field);
            peer(
                format!("{}: {pointer}", self.file),
                agrees(ours, wanted),
                format!("{ours}, and the answer is {wanted}"),
            )
        };
        Ok(self.has.iter().map(judge).collect())
    }
}

impl Original {
    pub fn judge(&self, context: &Context, samples: &Samples) -> Result<Finding> {
        let path = samples.get(&self.file)?;
        let original = samples.get(&self.original)?;
        let from = Origin { file: path.clone(), object: None };
        let imported = preview::convert(&Entry::Texture(PlainEntry { from }))?;
        let mut ours = imported
            .pack
            .textures
            .values()
            .flat_map(|texture| texture.rgba.clone())
            .collect::<Vec<_>>();
        if let Some(Seed::ImportedTexels(edit)) = context.environment.fault() {
            edit(&mut ours);
        }
        let theirs = pitwall_compare::picture::decode(&files::read(original)?)
            .map_err(|refusal| Error::in_file(original, refusal))?;
        let mean = |channel: usize| {
            let pairs = ours.iter().zip(theirs.as_raw()).skip(channel).step_by(4);
            pairs.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / (ours.len() / 4) as f64
        };
        let mean = (0..4).map(mean).fold(0.0, f64::max);
        let summary = format!(
            "its worst channel differs from {} by a mean of {mean:.2} (limit {})",
            self.original, self.within
        );
        Ok(peer(&self.file, ours.len() == theirs.len() && mean <= self.within, summary)
            .with_measurement(mean))
    }
}

pub(super) fn beside_second_reader(samples: &Samples, account: &str) -> Result<Vec<Finding>> {
    let path = samples.get(account)?;
    let accounts: BTreeMap<String, Value> =
        serde_json::from_slice(&files::read(path)?).map_err(|error| Error::in_file(path, error))?;
    let judge = |(name, mut theirs): (String, Value)| {
        let ours = import::inspect(samples.get(&name)?, None)?;
        // The other reader also lists a prefab's parts, which are not placed in any level.
        let placed = theirs["placements"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, each)| each["mesh"].is_string());
        let placed = placed.filter_map(|(actor, each)| {
            Some((actor.strip_prefix("TheWorld.PersistentLevel.")?, each))
        });
        theirs["placements"] =
            placed.map(|(actor, each)| (actor, json!({ "mesh": each["mesh"] }))).collect();
        theirs["unreadable"] = json!([]);
        let keys = [
            "version",
            "licensee",
            "names",
            "imports",
            "exports",
            "classes",
            "textures",
            "placements",
            "unreadable",
        ];
        let differing: Vec<_> =
            keys.into_iter().filter(|key| !agrees(&ours[key], &theirs[key])).collect();
        let summary = match differing.first() {
            None => format!(
                "{} names, {} imports, {} exports, their classes, textures and placed meshes agree",
                ours["names"], ours["imports"], ours["exports"]
            ),
            Some(key) => format!(
                "`{key}` is {:.300}, and the other reader has {:.300}",
                ours[key].to_string(),
                theirs[key].to_string()
            ),
        };
        Ok(peer(name, differing.is_empty(), summary))
    };
    accounts.into_iter().map(judge).collect()
}
