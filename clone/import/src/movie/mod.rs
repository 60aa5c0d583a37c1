//! SWF and Scaleform GFX, as a [`Movie`]. The `swf` crate reads each tag; scripts and sounds are left out.

mod bitmaps;
mod compacted;
mod shapes;
mod text;
mod timeline;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use glam::{Affine2, Vec2};
use soccar_content::Texture;
use soccar_content::movie::{Character, Clip, Movie, Placed};
use swf::{Rectangle, SwfStr, Tag, Twips};

use crate::bytes::{Reader, inflate};
use crate::{Files, Result, guarded};

const LARGEST: usize = 128 << 20;
const MOST_CHARACTERS: usize = 100_000;
const SPRITE: u16 = 39;

/// A movie, with all that it brings.
#[derive(Default)]
pub struct Loaded {
    pub version: u8,
    pub frames: u32,
    pub movie: Movie,
    /// Their ids begin with the prefix that was asked for.
    pub textures: BTreeMap<String, Texture>,
    /// The characters that it exports, by name.
    pub symbols: BTreeMap<String, usize>,
    /// For each clip, its frames' labels.
    pub labels: BTreeMap<usize, BTreeMap<String, u32>>,
    /// What was left out, and could be done without.
    pub notes: BTreeSet<String>,
    /// Files that it needs.
    pub missing: BTreeSet<String>,
}

/// What one of a file's ids stands for.
#[derive(Clone)]
enum Defined {
    Character(usize),
    /// A texture, and the size that shapes take it to have.
    Bitmap(String, Vec2),
    Font(text::Font),
    Morph(Box<swf::DefineMorphShape>),
}

struct Loader<'a> {
    files: &'a dyn Files,
    prefix: &'a str,
    out: Loaded,
    /// By file, what it exports. One that is still being read has none.
    opened: BTreeMap<PathBuf, BTreeMap<String, Defined>>,
    /// What is still allowed of edges and of texels, so that a small file cannot ask for a great deal.
    allowance: usize,
}

/// One file's state.
#[derive(Default)]
struct Source {
    path: PathBuf,
    version: u8,
    defined: BTreeMap<u16, Defined>,
    exports: BTreeMap<String, u16>,
    jpeg_tables: Vec<u8>,
}

fn point(x: Twips, y: Twips) -> Vec2 {
    Vec2::new(x.get() as f32, y.get() as f32) / 20.0
}

fn corners(rect: &Rectangle<Twips>) -> [Vec2; 2] {
    [point(rect.x_min, rect.y_min), point(rect.x_max, rect.y_max)]
}

fn matrix(own: &swf::Matrix) -> Affine2 {
    let [a, b, c, d] = [own.a, own.b, own.c, own.d].map(swf::Fixed16::to_f32);
    Affine2::from_cols(Vec2::new(a, b), Vec2::new(c, d), point(own.tx, own.ty))
}

fn colour(own: swf::Color) -> [u8; 4] {
    [own.r, own.g, own.b, own.a]
}

/// What follows the first eight bytes, unpacked.
fn body(bytes: &[u8]) -> Result<Vec<u8>> {
    let (file, size) =
        (Reader::new(bytes).from(8), Reader::new(bytes).from(4).size()?.saturating_sub(8));
    match bytes[0] {
        _ if size > LARGEST => Err(format!("it would unpack to more than {} MiB", LARGEST >> 20)),
        b'C' => inflate(file.rest(), size),
        b'Z' => {
            use lzma_rs::decompress::{Options, UnpackedSize};
            let options = Options {
                unpacked_size: UnpackedSize::UseProvided(Some(size as u64)),
                memlimit: Some(LARGEST),
                allow_incomplete: false,
            };
            let mut plain = Vec::new();
            let unpacked = lzma_rs::lzma_decompress_with_options(
                &mut file.from(12).rest(),
                &mut plain,
                &options,
            );
            unpacked
                .map(|()| plain)
                .map_err(|error| format!("its compressed data is truncated or damaged: {error}"))
        }
        _ => Ok(file.rest().into()),
    }
}

/// A tag's code, its data, and the whole of it.
type RawTag<'a> = (u16, &'a [u8], &'a [u8]);

/// Up to the one that ends them.
fn tags(bytes: &[u8]) -> Result<Vec<RawTag<'_>>> {
    let (mut reader, mut tags) = (Reader::new(bytes), Vec::new());
    while !reader.rest().is_empty() {
        let (first, head) = (reader.at, reader.u16()?);
        let data =
            if head & 63 == 63 { reader.run(1)? } else { reader.take(usize::from(head & 63))? };
        if head >> 6 == 0 {
            break;
        }
        tags.push((head >> 6, data, &bytes[first..reader.at]));
    }
    Ok(tags)
}

/// `path` is where it was read from, for the files that it names.
pub fn load(files: &dyn Files, path: &Path, bytes: &[u8], prefix: &str) -> Result<Loaded> {
    let mut loader = Loader {
        files,
        prefix,
        out: Loaded::default(),
        opened: BTreeMap::new(),
        allowance: 64 << 20,
    };
    loader.file(path, bytes, true)?;
    loader.out.movie.validate().map(|()| loader.out)
}

impl Source {
    fn words(&self, text: &SwfStr) -> String {
        text.to_string_lossy(SwfStr::encoding_for_version(self.version))
    }
}

impl Loader<'_> {
    fn spend(&mut self, amount: usize) -> Result<()> {
        self.allowance = self
            .allowance
            .checked_sub(amount)
            .ok_or("it has more bitmaps or outlines than a movie may")?;
        Ok(())
    }

    fn add(&mut self, character: Character) -> Result<usize> {
        self.out.movie.characters.push(character);
        match self.out.movie.characters.len() {
            count @ ..=MOST_CHARACTERS => Ok(count - 1),
            _ => Err(format!("it has more than {MOST_CHARACTERS} characters")),
        }
    }

    fn file(&mut self, path: &Path, bytes: &[u8], is_main: bool) -> Result<()> {
        if crate::Format::of(path, bytes)? != crate::Format::Movie {
            return Err("it is not a movie".into());
        }
        self.opened.insert(path.into(), BTreeMap::new());
        let (body, mut source) =
            (body(bytes)?, Source { path: path.into(), version: bytes[3], ..Source::default() });
        let mut header = swf::read::Reader::new(&body, source.version);
        let stage = corners(&header.read_rectangle().map_err(|_| "it is truncated")?);
        let mut rest = Reader::new(header.get_mut());
        let (rate_hz, _frames) = (f32::from(rest.u16()?) / 256.0, rest.u16()?);
        let root = self.clip(&mut source, rest.rest(), true)?;
        let exports = source
            .exports
            .iter()
            .filter_map(|(name, id)| Some((name.clone(), source.defined.get(id)?.clone())));
        self.opened.insert(path.into(), exports.collect());
        if is_main {
            let symbols = self.opened[path].iter().filter_map(|(name, each)| {
                if let Defined::Character(index) = each {
                    Some((name.clone(), *index))
                } else {
                    None
                }
            });
            self.out.symbols = symbols.collect();
            let Character::Clip(Clip { frames, .. }) = self.out.movie.characters[root] else {
                unreachable!("it was made as a clip")
            };
            (self.out.version, self.out.frames, self.out.movie.rate_hz) =
                (source.version, frames, rate_hz);
            // A library of symbols or fonts may have no stage.
            self.out.movie.stage = [stage[0], stage[1].max(stage[0] + 1.0)];
        }
        Ok(())
    }

    /// Reads a file's tags or a sprite's, and returns their clip.
    fn clip(&mut self, source: &mut Source, bytes: &[u8], is_root: bool) -> Result<usize> {
        let mut timeline = timeline::Timeline::default();
        for (code, data, whole) in tags(bytes)? {
            match code {
                SPRITE if is_root => {
                    let sprite = self.clip(source, Reader::new(data).from(4).rest(), false)?;
                    source
                        .defined
                        .entry(Reader::new(data).u16()?)
                        .or_insert(Defined::Character(sprite));
                }
                SPRITE => return Err("it is damaged: a clip is defined within another".into()),
                12 | 59 | 72 | 82 => {
                    _ = self.out.notes.insert("its ActionScript is not run".into())
                }
                14 | 15 | 18 | 19 | 45 | 60 | 61 | 1006 | 1007 => {
                    _ = self.out.notes.insert("its sound and video are left out".into())
                }
                1000.. => self.scaleform(source, code, Reader::new(data))?,
                1..=11
                | 13
                | 20..=22
                | 26
                | 28
                | 32..=37
                | 43
                | 46
                | 48
                | 56
                | 57
                | 62
                | 70
                | 71
                | 75
                | 76
                | 78
                | 83
                | 84
                | 90 => {
                    let read = || {
                        swf::read::Reader::new(whole, source.version)
                            .read_tag()
                            .map_err(|error| format!("it is damaged: {error}"))
                    };
                    self.tag(source, guarded(read)?, &mut timeline)?;
                }
                _ => {}
            }
        }
        let (clip, labels) = timeline.finish();
        let index = self.add(Character::Clip(clip))?;
        self.out.labels.insert(index, labels);
        Ok(index)
    }

    fn tag(
        &mut self,
        source: &mut Source,
        tag: Tag,
        timeline: &mut timeline::Timeline,
    ) -> Result<()> {
        let (id, defined) = match tag {
            Tag::DefineShape(shape) => {
                (shape.id, self.shape(source, &shape).map(Defined::Character)?)
            }
            Tag::DefineMorphShape(morph) => (morph.id, Defined::Morph(morph)),
            Tag::DefineText(text) | Tag::DefineText2(text) => {
                (text.id, self.static_text(source, &text).map(Defined::Character)?)
            }
            Tag::DefineEditText(field) => {
                (field.id(), self.field(source, &field).map(Defined::Character)?)
            }
            Tag::DefineFont(font) => (font.id, Defined::Font(text::Font::bare(&font))),
            Tag::DefineFont2(font) => (font.id, Defined::Font(self.font(&font))),
            Tag::DefineButton(button) | Tag::DefineButton2(button) => {
                (button.id, self.button(source, &button).map(Defined::Character)?)
            }
            Tag::DefineBits { id, jpeg_data } => {
                (id, self.bitmap(bitmaps::jpeg(&[&source.jpeg_tables, jpeg_data].concat(), &[])?)?)
            }
            Tag::DefineBitsJpeg2 { id, jpeg_data } => {
                (id, self.bitmap(bitmaps::jpeg(jpeg_data, &[])?)?)
            }
            Tag::DefineBitsJpeg3(own) => {
                (own.id, self.bitmap(bitmaps::jpeg(own.data, own.alpha_data)?)?)
            }
            Tag::DefineBitsLossless(own) => (own.id, self.bitmap(bitmaps::lossless(&own)?)?),
            other => return self.direct(source, other, timeline),
        };
        source.defined.entry(id).or_insert(defined);
        Ok(())
    }

    /// The tags that define nothing.
    fn direct(
        &mut self,
        source: &mut Source,
        tag: Tag,
        timeline: &mut timeline::Timeline,
    ) -> Result<()> {
        match tag {
            Tag::ShowFrame => timeline.frame += 1,
            Tag::PlaceObject(place) => self.place(source, &place, timeline)?,
            Tag::RemoveObject(remove) => _ = timeline.remove(remove.depth),
            Tag::FrameLabel(label) => {
                _ = timeline.labels.insert(source.words(label.label), timeline.frame)
            }
            Tag::JpegTables(tables) => source.jpeg_tables = tables.into(),
            Tag::SetBackgroundColor(own)
                if self.opened.len() == 1 || self.out.movie.background.is_none() =>
            {
                self.out.movie.background = Some(colour(own))
            }
            Tag::ExportAssets(assets) => assets
                .iter()
                .for_each(|each| _ = source.exports.insert(source.words(each.name), each.id)),
            Tag::SymbolClass(links) => links
                .iter()
                .for_each(|each| _ = source.exports.insert(source.words(each.class_name), each.id)),
            Tag::DefineScalingGrid { id, splitter_rect } => {
                if let Some(Defined::Character(index)) = source.defined.get(&id)
                    && let Character::Clip(clip) = &mut self.out.movie.characters[*index]
                {
                    clip.scale_9 = Some(corners(&splitter_rect));
                }
            }
            Tag::ImportAssets { url, imports } => {
                let (name, exports) = self.import(source, url)?;
                for import in imports {
                    match exports.get(&source.words(import.name)) {
                        Some(defined) => _ = source.defined.insert(import.id, defined.clone()),
                        None => {
                            _ = self.out.missing.insert(format!(
                                "`{}` from the movie {name}",
                                source.words(import.name)
                            ))
                        }
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Only the last part of its address is used, and as GFX too.
    fn import(
        &mut self,
        source: &Source,
        url: &SwfStr,
    ) -> Result<(String, BTreeMap<String, Defined>)> {
        const MOST_FILES: usize = 32;
        let name = source.words(url).rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        let path = [name.clone(), format!("{stem}.gfx")]
            .iter()
            .find_map(|name| self.files.find(name, &source.path));
        if path.as_ref().is_some_and(|path| *path == source.path) {
            return Err("it imports from itself".into());
        }
        if let Some(path) = path
            .as_ref()
            .filter(|path| !self.opened.contains_key(*path) && self.opened.len() < MOST_FILES)
        {
            self.files
                .read(path)
                .and_then(|bytes| self.file(path, &bytes, false))
                .map_err(|cause| format!("{name}: {cause}"))?;
        }
        Ok((name, path.and_then(|path| self.opened.get(&path).cloned()).unwrap_or_default()))
    }
}

impl Loaded {
    /// Makes an exported symbol the whole movie, and holds it at a label or at a frame from 1.
    pub fn narrow(&mut self, symbol: Option<&str>, frame: Option<&str>) -> Result<()> {
        let mut root = self.movie.characters.len() - 1;
        if let Some(symbol) = symbol {
            root = *self
                .symbols
                .get(symbol)
                .ok_or_else(|| crate::unknown("symbol", symbol, self.symbols.keys()))?;
            // Its origin goes in the middle of the stage.
            let placed = Placed {
                character: root,
                frames: 0..1,
                matrix: Affine2::from_translation(
                    self.movie.stage[0].midpoint(self.movie.stage[1]),
                ),
                ..Placed::default()
            };
            self.movie.characters.push(Character::Clip(Clip {
                frames: 1,
                placed: vec![placed],
                ..Clip::default()
            }));
        }
        let (Some(frame), labels) = (frame, self.labels.remove(&root).unwrap_or_default()) else {
            return Ok(());
        };
        let Character::Clip(clip) = &mut self.movie.characters[root] else {
            return Err("that symbol has no frames".into());
        };
        let number = frame
            .parse::<u32>()
            .ok()
            .filter(|number| (1..=clip.frames).contains(number))
            .map(|number| number - 1);
        let unknown = || match frame.parse::<i64>() {
            Ok(_) => format!("`frame` is from 1 to {}", clip.frames),
            Err(_) => crate::unknown("label", frame, labels.keys()),
        };
        clip.held_at = Some(labels.get(frame).copied().or(number).ok_or_else(unknown)?);
        Ok(())
    }
}
