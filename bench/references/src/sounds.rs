//! Reads `references/sounds.toml`, which names the real game's sounds and lists the takes of each, and
//! `references/game/sounds.json`, which has the takes' coarse figures.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use pitwall_compare::sound::Sound;
use pitwall_compare::sound::like::{self, Cutting, Excerpt, LONGEST_TAKE_S, Profile};
use serde::de::{Error as _, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use soccar_io::document::Document;
use soccar_io::{Error, Result, files, text};
use toml::Spanned;

use crate::figures;
use crate::media::{self, SoundFile};
use crate::sources::{Absent, Sources};
use crate::suite::Suite;

/// How it is known which sound a take is, the surest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Label {
    #[default]
    Recorded,
    Correlated,
    OnlyFile,
    Guessed,
    Bank,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Recorded => "sure: it is heard in a recording of play",
            Self::Correlated => "nearly sure: the file correlates with a recording of play",
            Self::OnlyFile => "likely: it is the only such file in its bank",
            Self::Guessed => {
                "unsure: it is another clone's choice, or model-labelled from its spectrogram"
            }
            Self::Bank => "weak: only the bank is known, and this is the bank's nearest file",
        })
    }
}

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        let typed = String::deserialize(from)?.to_lowercase();
        Self::deserialize(typed.into_deserializer())
    }
}

/// One sound of the real game.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reference {
    #[serde(default)]
    label: Label,
    pub variants: Vec<Spanned<Take>>,
}

/// One play of a sound: a file, files that play together, or a stretch of a recording.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Take {
    /// As `sources.toml` lists them.
    #[serde(deserialize_with = "one_or_more")]
    pub files: Vec<String>,
    #[serde(deserialize_with = "time_s")]
    pub at_s: Option<f32>,
    pub onset: Option<usize>,
    #[serde(deserialize_with = "time_s")]
    pub for_s: Option<f32>,
    /// Something has been tuned to it.
    pub fitted: bool,
}

fn one_or_more<'de, D: Deserializer<'de>>(from: D) -> std::result::Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a file's name, or a list of them")]
    enum Names {
        One(String),
        More(Vec<String>),
    }
    Ok(match Names::deserialize(from)? {
        Names::One(name) => vec![name],
        Names::More(names) => names,
    })
}

fn time_s<'de, D: Deserializer<'de>>(from: D) -> std::result::Result<Option<f32>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a time, such as 83.5 or \"1:23.5\"")]
    enum Time {
        Seconds(f32),
        Typed(String),
    }
    let seconds = |time| match time {
        Time::Seconds(seconds) => Ok(seconds),
        Time::Typed(typed) => media::seconds(&typed).map(|seconds| seconds as f32),
    };
    let time = Option::<Time>::deserialize(from)?.map(seconds).transpose();
    time.map_err(|cause| D::Error::custom(format!("it {cause}")))
}

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.files.join(" with "))?;
        if let Some(at_s) = self.at_s {
            write!(f, " from {at_s} s")?;
        }
        if let Some(onset) = self.onset {
            write!(f, " at onset {onset}")?;
        }
        self.for_s.map_or(Ok(()), |for_s| write!(f, " for {for_s} s"))
    }
}

/// The same excerpt of each file, played together, with its figures.
pub fn read_layers(paths: &[impl AsRef<Path>], excerpt: Excerpt) -> Result<(Cutting, Profile)> {
    let read = |path: &Path| {
        excerpt.read(&SoundFile::new(path)?).map_err(|refusal| Error::in_file(path, refusal))
    };
    let layers: Vec<_> = paths.iter().map(|path| read(path.as_ref())).collect::<Result<_>>()?;
    let cutting = layers.into_iter().reduce(Cutting::with);
    let cutting = cutting.ok_or_else(|| Error::Input("a take needs a file".into()))?;
    let profile = Profile::of(&cutting.sound, cutting.is_cut);
    Ok((cutting, profile.map_err(|refusal| Error::in_file(paths[0].as_ref(), refusal))?))
}

impl Take {
    fn excerpt(&self) -> Excerpt {
        Excerpt { at_s: self.at_s, onset: self.onset, length_s: self.for_s }
    }

    /// `folder` has the captures.
    pub fn read(&self, folder: &Path) -> Result<Sound> {
        let paths: Result<Vec<_>> =
            self.files.iter().map(|file| files::inside(folder, file)).collect();
        Ok(read_layers(&paths?, self.excerpt())?.0.sound)
    }

    fn validate(&self) -> std::result::Result<(), String> {
        if self.files.is_empty() {
            Err("a variant needs `files`".into())
        } else if self.at_s.is_some_and(|at_s| !(0.0..f32::INFINITY).contains(&at_s)) {
            Err("`at_s` must be zero or more".into())
        } else if self.for_s.is_some_and(|for_s| !(0.02..=LONGEST_TAKE_S).contains(&for_s)) {
            Err(format!("`for_s` must be from 0.02 to {LONGEST_TAKE_S}"))
        } else if self.onset == Some(0) {
            Err("`onset` counts from 1".into())
        } else {
            Ok(())
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SoundFigures {
    pub format: u32,
    pub about: String,
    pub command: String,
    /// By [`RealSounds::key`].
    pub takes: BTreeMap<String, Profile>,
}

/// A reference's variants, each with its figures.
pub struct Measured {
    pub label: Label,
    pub variants: Vec<(Take, Profile)>,
}

impl Measured {
    /// The mean distance between two of its variants, if it has two.
    pub fn spread_db(&self) -> Option<f32> {
        like::spread_db(&self.profiles())
    }

    /// How far a sound may be from it.
    pub fn limit_db(&self) -> f32 {
        like::limit_db(&self.profiles())
    }

    fn profiles(&self) -> Vec<Profile> {
        self.variants.iter().map(|(_, profile)| profile.clone()).collect()
    }

    /// Whether every variant has been tuned to.
    pub fn is_fitted(&self) -> bool {
        self.variants.iter().all(|(take, _)| take.fitted)
    }

    /// The variants that have been tuned to, or those that have not.
    pub fn part(&self, fitted: bool) -> (Vec<Take>, Vec<Profile>) {
        self.variants.iter().filter(|(take, _)| take.fitted == fitted).cloned().unzip()
    }

    /// The mean of its variants' levels.
    pub fn level_db(&self) -> f32 {
        self.variants.iter().map(|(_, profile)| profile.level_db).sum::<f32>()
            / self.variants.len() as f32
    }
}

/// A suite's real sounds.
pub struct RealSounds {
    listing: Document,
    pub(crate) references: BTreeMap<String, Reference>,
    pub(crate) figures: BTreeMap<String, Profile>,
    sources: Sources,
}

impl RealSounds {
    pub fn open(suite: &Suite) -> Result<Self> {
        let path = suite.sounds_file();
        let listing = if path.exists() {
            Document::read(&path)?
        } else {
            Document { path, text: String::new() }
        };
        let references: BTreeMap<String, Reference> = listing.parse()?;
        for (name, reference) in &references {
            if reference.variants.is_empty() {
                return Err(Error::in_file(
                    &listing.path,
                    format!("`{name}` needs at least one variant"),
                ));
            }
            for take in &reference.variants {
                take.get_ref().validate().map_err(|cause| listing.error(take.span(), &cause))?;
            }
        }
        let path = suite.figures(figures::SOUNDS);
        let figures: SoundFigures =
            if path.exists() { figures::read(&path)? } else { SoundFigures::default() };
        if let Some((take, _)) = figures.takes.iter().find(|(_, profile)| !profile.is_sane()) {
            return Err(Error::in_file(
                &path,
                format!("the figures of `{take}` are not those of a sound"),
            ));
        }
        Ok(Self { listing, references, figures: figures.takes, sources: Sources::open(suite)? })
    }

    /// An entry of `sounds.toml`, or else one file that `sources.toml` lists. The inner error says how to get a file
    /// that has no figures yet, and is absent.
    pub fn measured(&self, name: &str) -> Result<std::result::Result<Measured, Absent>> {
        let mut variants = Vec::new();
        let Some(reference) = self.references.get(name) else {
            if !name.starts_with("own/") && self.sources.below(name).count() != 1 {
                let names: Vec<_> = self.references.keys().collect();
                return Err(Error::Input(text::unknown("real sound", name, &names)));
            }
            let take = Take { files: vec![name.into()], ..Take::default() };
            let alone = |profile| Measured {
                label: Label::Recorded,
                variants: vec![(self.as_listed(&take), profile)],
            };
            return Ok(self.measure(&take)?.map(alone));
        };
        for listed in &reference.variants {
            let profile = match self.figures.get(&self.key(listed.get_ref())) {
                Some(profile) => profile.clone(),
                None => match self.measure_listed(listed)? {
                    Ok(profile) => profile,
                    Err(absent) => return Ok(Err(absent)),
                },
            };
            variants.push((self.as_listed(listed.get_ref()), profile));
        }
        Ok(Ok(Measured { label: reference.label, variants }))
    }

    /// With each file's whole name.
    fn as_listed(&self, take: &Take) -> Take {
        let listed = |file: &String| {
            self.sources.below(file).next().map_or(file, |entry| &entry.path).clone()
        };
        Take { files: take.files.iter().map(listed).collect(), ..take.clone() }
    }

    /// It has the start of each file's hash, so that a file which is replaced is measured again.
    pub(crate) fn key(&self, take: &Take) -> String {
        let entries = take.files.iter().filter_map(|file| self.sources.below(file).next());
        let hashes: Vec<String> =
            entries.map(|entry| entry.sha256.chars().take(8).collect()).collect();
        format!("{take} ({})", hashes.join(" "))
    }

    /// An error points at the take's place in `sounds.toml`.
    pub(crate) fn measure_listed(
        &self,
        take: &Spanned<Take>,
    ) -> Result<std::result::Result<Profile, Absent>> {
        self.measure(take.get_ref()).map_err(|error| match error {
            Error::Input(cause) => self.listing.error(take.span(), &cause),
            other => other,
        })
    }

    fn measure(&self, take: &Take) -> Result<std::result::Result<Profile, Absent>> {
        let mut paths = Vec::new();
        for file in &take.files {
            match self.sources.locate(file)? {
                Ok(found) if found.len() == 1 => paths.extend(found),
                Ok(_) => {
                    return Err(Error::Input(format!(
                        "`{file}` is a folder, and a take needs a file"
                    )));
                }
                Err(absent) => return Ok(Err(absent)),
            }
        }
        Ok(Ok(read_layers(&paths, take.excerpt())?.1))
    }
}
