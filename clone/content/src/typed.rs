//! TOML that was pasted from a page or a word processor has characters that look like TOML's, and are not.

use std::ops::Range;

/// The first such character on the line of a syntax error: its place, and what to do about it.
pub fn stray_character(text: &str, error: &toml::de::Error) -> Option<(Range<usize>, String)> {
    let at = text.floor_char_boundary(error.span()?.start);
    let start = text[..at].rfind('\n').map_or(0, |before| before + 1);
    let mut quote = None;
    text[start..].lines().next()?.char_indices().find_map(|(offset, character)| {
        let (name, remedy) = match character {
            // Within a string, any character is text.
            '"' | '\'' if quote.is_none_or(|open| open == character) => {
                quote = quote.xor(Some(character));
                return None;
            }
            _ if quote.is_some() => return None,
            '#' => {
                quote = Some('\n');
                return None;
            }
            '\u{a0}' | '\u{202f}' => ("a no-break space", "type a plain space"),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
                ("an invisible character", "delete it")
            }
            '\u{2018}'..='\u{201f}' => ("a curly quote", "type a straight one"),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a dash", "type a plain `-`"),
            _ if character.is_whitespace() && !character.is_ascii() => {
                ("a typesetter's space", "type a plain one")
            }
            _ => return None,
        };
        let cause = format!("this is {name} (U+{:04X}): {remedy}", u32::from(character));
        Some((start + offset..start + offset + character.len_utf8(), cause))
    })
}

/// A syntax error that such a character caused names it.
pub fn parse_toml(text: &str) -> Result<toml::Table, String> {
    text.parse().map_err(|error| match stray_character(text, &error) {
        Some((span, cause)) => {
            let before = &text[..span.start];
            let column =
                before.chars().rev().take_while(|character| *character != '\n').count() + 1;
            format!("line {}, column {column}: {cause}", before.matches('\n').count() + 1)
        }
        None => error.to_string(),
    })
}
