//! Parses a TOML file that a person wrote. Every error points at its line, and a misspelt name gets a suggestion.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::{self, DeserializeOwned, Visitor};
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use crate::{Error, Result, files, paths, text};

const LONGEST_EXCERPT: usize = 160;

#[derive(Clone, Debug)]
pub struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), text: files::read_text(path)? })
    }

    pub fn table(&self) -> Result<Spanned<DeTable<'_>>> {
        DeTable::parse(&self.text).map_err(|error| {
            match soccar_content::stray_character(&self.text, &error) {
                Some((span, cause)) => self.error(span, &cause),
                None => self.explain(&error),
            }
        })
    }

    pub fn interpret<T: DeserializeOwned>(&self, table: Spanned<DeTable>) -> Result<T> {
        T::deserialize(Deserializer::from(table)).map_err(|error| self.explain(&error))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.interpret(self.table()?)
    }

    /// Returns a function from a byte offset to its `file:line`. It suits many look-ups.
    pub fn places(&self) -> impl Fn(usize) -> String + use<> {
        let breaks: Vec<_> = self.text.match_indices('\n').map(|(at, _)| at).collect();
        let file = paths::display(&self.path);
        move |offset| format!("{file}:{}", 1 + breaks.partition_point(|at| *at < offset))
    }

    /// The line that a byte offset is on, counting from 1.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
    }

    /// An error of the form `file:line:column: cause`, followed by that line with `span` underlined.
    pub fn error(&self, span: Range<usize>, cause: &str) -> Error {
        let start = self.text.floor_char_boundary(span.start);
        let line_start = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let number = self.line_of(start);
        let column = self.text[line_start..start].chars().count();
        let mut message =
            format!("{}:{number}:{}: {cause}", paths::display(&self.path), column + 1);
        if line.len() <= LONGEST_EXCERPT && !line.trim().is_empty() {
            let rest = line.get(start - line_start..).unwrap_or_default();
            let width = rest.char_indices().take_while(|(at, _)| *at < span.len()).count().max(1);
            message += &format!(
                "\n{number:>5} | {line}\n      | {}{}",
                " ".repeat(column),
                "^".repeat(width)
            );
        }
        Error::Input(message)
    }

    fn explain(&self, error: &toml::de::Error) -> Error {
        // Serde words these as: unknown field `x`, expected one of `a`, `b`.
        let message = error.message();
        let reworded = [("unknown field `", "key"), ("unknown variant `", "name")]
            .into_iter()
            .find_map(|(start, kind)| {
                let (typed, choices) = message.strip_prefix(start)?.rsplit_once("`, expected ")?;
                Some(text::unknown(
                    kind,
                    typed,
                    &choices.split('`').skip(1).step_by(2).collect::<Vec<_>>(),
                ))
            });
        let plainer = || {
            let words = [
                ("f32", "a number"),
                ("f64", "a number"),
                ("u8", "0 to 255"),
                ("u32", "a whole number"),
                ("u64", "a whole number"),
                ("usize", "a whole number"),
                ("a sequence", "a list"),
            ];
            words.into_iter().fold(message.to_owned(), |message, (from, to)| {
                message.replace(&format!("expected {from}"), &format!("expected {to}"))
            })
        };
        self.error(error.span().unwrap_or(0..0), &reworded.unwrap_or_else(plainer))
    }
}

/// The keys that a struct accepts, or the variants of an enum, as serde names them.
pub fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    let mut keys: &[&str] = &[];
    let _always_fails = T::deserialize(KeyCollector(&mut keys));
    keys
}

/// A deserializer that has no data, and only notes the names that it is asked for.
struct KeyCollector<'a>(&'a mut &'static [&'static str]);

impl<'de> de::Deserializer<'de> for KeyCollector<'_> {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> std::result::Result<V::Value, Self::Error> {
        Err(de::Error::custom("there is no data"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> std::result::Result<V::Value, Self::Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> std::result::Result<V::Value, Self::Error> {
        *self.0 = variants;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}
