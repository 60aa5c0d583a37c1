//! Compares our reading of a Wwise bank with Wwise's own listing of it, and with the recordings that it was made from.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use soccar_import::sound::{Bank, Recording, name_id};
use soccar_io::{Error, Result, files};

use super::{Finding, Samples, peer};
use crate::results::Evidence;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Listed {
    file: String,
    /// Its `SoundbanksInfo.xml`.
    listing: String,
    /// WAVs, by the id of the media that was made from each.
    originals: BTreeMap<String, String>,
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!("{name}=\""))?.1.split('"').next()
}

/// Each event's name, id and media.
fn events(listing: &str) -> impl Iterator<Item = (&str, u32, BTreeSet<u32>)> {
    listing.split("<Event ").skip(1).filter_map(|element| {
        let element = element.split("</IncludedEvents>").next()?;
        let id = |element| attribute(element, "Id")?.parse().ok();
        let media = element.split("<File ").skip(1).filter_map(id).collect();
        Some((attribute(element, "Name")?, id(element)?, media))
    })
}

impl Listed {
    pub fn judge(&self, samples: &Samples) -> Result<Vec<Finding>> {
        let path = samples.get(&self.file)?;
        let bytes = files::read(path)?;
        let blame = |cause| Error::in_file(path, cause);
        let bank = Bank::parse(&bytes).map_err(blame)?;
        let mut findings = Vec::new();
        for (name, id, media) in events(&files::read_text(samples.get(&self.listing)?)?) {
            let ours = bank.played_by(id).map_err(blame)?;
            let summary =
                format!("it plays {} sounds, and Wwise lists {}", ours.len(), media.len());
            findings.push(peer(
                format!("event {name}"),
                ours == media && name_id(name) == id,
                summary,
            ));
        }
        let recordings = bank.media.values().filter(|media| media.starts_with(b"RIFF"));
        let decoded = recordings
            .map(|media| Recording::decode(media))
            .collect::<soccar_import::Result<Vec<_>>>()
            .map_err(blame)?;
        let vorbis = decoded.iter().filter(|each| each.codec == "Vorbis").count();
        let silent = decoded
            .iter()
            .filter(|each| each.samples.iter().all(|sample| sample.abs() < 1e-3))
            .count();
        let summary = format!(
            "{} decode, of which {vorbis} are Vorbis and {silent} are silent",
            decoded.len()
        );
        findings.push(Finding::new("recordings", Evidence::Baseline, silent == 0, summary));
        for (id, original) in &self.originals {
            let media = id.parse().ok().and_then(|id| bank.media.get(&id));
            let ours =
                Recording::decode(media.ok_or_else(|| blame(format!("it has no media {id}")))?)
                    .map_err(blame)?;
            let wav = samples.get(original)?;
            let theirs = hound::WavReader::open(wav).and_then(|mut reader| {
                let scale = 65_536.0 / (1_u64 << reader.spec().bits_per_sample) as f32;
                reader
                    .samples::<i32>()
                    .map(|sample| Ok(sample? as f32 * scale))
                    .collect::<hound::Result<Vec<_>>>()
            });
            let theirs = theirs.map_err(|error| Error::in_file(wav, error))?;
            let worst = ours
                .samples
                .iter()
                .zip(&theirs)
                .map(|(a, b)| (a * 32_768.0 - b).abs())
                .fold(0.0, f32::max);
            let summary = format!(
                "{} samples beside {}, at most {worst} of 32,768 apart (limit 1)",
                ours.samples.len(),
                theirs.len()
            );
            findings.push(
                peer(
                    format!("media {id}"),
                    ours.samples.len() == theirs.len() && worst <= 1.0,
                    summary,
                )
                .with_measurement(worst.into()),
            );
        }
        Ok(findings)
    }
}
