//! A Wwise bank: its media, and which of them each event plays.

use std::collections::{BTreeMap, BTreeSet};

use crate::Result;
use crate::bytes::Reader;

const SOUND: u8 = 2;
const ACTION: u8 = 3;
const EVENT: u8 = 4;
const SEGMENT: u8 = 10;
const TRACK: u8 = 11;
const EXTERNAL: u32 = 0x0008_0001;
/// Random, switch and layer containers, mixers, and music's segments, switches and playlists.
const CONTAINERS: [u8; 7] = [5, 6, 7, 9, 10, 12, 13];
/// Objects have the types above from the first of these, and a sound's layout has changed after the second.
const EVENT_VERSIONS: std::ops::RangeInclusive<u32> = 113..=150;

pub struct Bank<'a> {
    pub version: u32,
    pub media: BTreeMap<u32, &'a [u8]>,
    /// By id: its place in the bank, its type and its body.
    objects: BTreeMap<u32, (usize, u8, &'a [u8])>,
}

/// An event's id: FNV-1 of its name in lower case.
pub fn name_id(name: &str) -> u32 {
    name.to_lowercase()
        .bytes()
        .fold(2_166_136_261, |hash: u32, byte| hash.wrapping_mul(16_777_619) ^ u32::from(byte))
}

/// Every four bytes in a row, wherever they begin.
fn words(body: &[u8]) -> impl Iterator<Item = u32> {
    body.windows(4).map(|word| u32::from_le_bytes([word[0], word[1], word[2], word[3]]))
}

impl<'a> Bank<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let (mut file, mut sections) = (Reader::new(bytes), BTreeMap::new());
        while !file.rest().is_empty() {
            let (name, section) = file.chunk()?;
            sections.insert(name, section);
        }
        let section = |name: &[u8; 4]| Reader::new(sections.get(name).copied().unwrap_or_default());
        let (version, mut index) = (section(b"BKHD").u32()?, section(b"DIDX"));
        let media = index.items(index.all.len() / 12, |entry| {
            Ok((entry.u32()?, section(b"DATA").from(entry.size()?).take(entry.size()?)?))
        })?;
        let object = |each: &mut Reader<'a>| {
            let (kind, mut body) = (each.u8()?, Reader::new(each.run(1)?));
            Ok((body.u32()?, (each.at, kind, body.rest())))
        };
        let objects = if sections.contains_key(b"HIRC") {
            section(b"HIRC").list(object)?
        } else {
            Vec::new()
        };
        Ok(Self {
            version,
            media: media.into_iter().collect(),
            objects: objects.into_iter().collect(),
        })
    }

    pub fn events(&self) -> impl Iterator<Item = u32> {
        self.objects.iter().filter(|(_, (_, kind, _))| *kind == EVENT).map(|(id, _)| *id)
    }

    /// The ids of all the media that an event can play, whether they are in the bank or streamed.
    pub fn played_by(&self, event: u32) -> Result<BTreeSet<u32>> {
        if !EVENT_VERSIONS.contains(&self.version) {
            return Err(format!(
                "we cannot follow the events of a bank of version {}: name a sound by its id",
                self.version
            ));
        }
        let (mut pending, mut seen, mut media) = (vec![event], BTreeSet::new(), BTreeSet::new());
        while let Some(id) = pending.pop() {
            let Some((place, kind, bytes)) = self.objects.get(&id).filter(|_| seen.insert(id))
            else {
                continue;
            };
            let mut body = Reader::new(bytes);
            match *kind {
                EVENT => {
                    let count = if self.version <= 122 { body.size()? } else { body.u8()?.into() };
                    pending.extend(body.items(count, |action| action.u32())?);
                }
                ACTION if matches!(body.u16()?, 0x0403 | 0x2103) => pending.push(body.u32()?),
                // Only a codec's sound has a recording. The others are synthesised, or given by the game.
                SOUND if matches!(body.u32()?, plugin if plugin & 0xf == 1 && plugin != EXTERNAL) => {
                    _ = media.insert(body.from(5).u32()?)
                }
                TRACK => {
                    let sources = body
                        .from(1)
                        .list(|source| Ok((source.from(source.at + 5).u32()?, source.skip(14)?)))?;
                    media.extend(sources.into_iter().map(|(id, ())| id));
                }
                // A container's layout changes with each version. But its children come before it, and each names the other.
                _ if CONTAINERS.contains(kind) => {
                    let is_child = |child: &u32| {
                        self.objects.get(child).is_some_and(|(before, own_kind, own)| {
                            let is_stinger = *own_kind == SEGMENT && *kind >= SEGMENT;
                            is_stinger || (before < place && words(own).any(|word| word == id))
                        })
                    };
                    pending
                        .extend(words(bytes).collect::<BTreeSet<_>>().into_iter().filter(is_child));
                }
                _ => {}
            }
        }
        Ok(media)
    }
}
