//! Builds the text of messages: suggestions for misspelt names, counts, numbers, and escaping for a terminal, a shell
//! or HTML.

/// The candidate that `typed` was most likely meant to be.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let scored = candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&typed, candidate), candidate));
    scored
        .filter(|(score, _)| *score > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// The message "unknown KIND `typed`". It suggests the nearest candidate, or lists them all if none is near.
pub fn unknown(kind: &str, typed: &str, candidates: &[impl AsRef<str>]) -> String {
    let candidates: Vec<_> = candidates.iter().map(AsRef::as_ref).collect();
    match nearest(typed, candidates.iter().copied()) {
        Some(near) => format!("unknown {kind} `{typed}`; did you mean `{near}`?"),
        None if candidates.is_empty() => format!("unknown {kind} `{typed}`; there are none"),
        None => format!("unknown {kind} `{typed}`; the choices are: {}", candidates.join(", ")),
    }
}

/// Escapes control characters and direction overrides, so that the text cannot drive a terminal. Line breaks stay.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' => out.push('\n'),
            '\t' => out.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                out.extend(character.escape_unicode())
            }
            _ if character.is_control() => out.extend(character.escape_unicode()),
            _ => out.push(character),
        }
    }
    out
}

/// The name that a plain enum has in sessions and JSON.
pub fn name_of(value: impl serde::Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}

/// "1 check" or "2 checks".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Formats a number with at most three decimals, and no trailing zeros.
pub fn figure(value: f64) -> String {
    let text = format!("{value:.3}");
    let text = text.trim_end_matches('0').trim_end_matches('.');
    if text == "-0" { "0".into() } else { text.into() }
}

/// Quotes `word` for a shell, if it needs that.
pub fn quoted(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "/._-+=:,".contains(character);
    if word.chars().all(is_plain) && !word.is_empty() {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Escapes `words` for HTML text or an attribute.
pub fn escaped(words: &str) -> String {
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")]
        .into_iter()
        .fold(printable(words), |text, (from, to)| text.replace(from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_cannot_reach_the_terminal() {
        assert_eq!(printable("a\u{1b}[2J\u{202e}é\n"), "a\\u{1b}[2J\\u{202e}é\n");
    }

    #[test]
    fn figures_and_words_are_tidy() {
        assert_eq!([100.0, 0.12345, -0.0001].map(figure), ["100", "0.123", "0"]);
        assert_eq!(["a/b", "it's here"].map(quoted), ["a/b", r"'it'\''s here'"]);
    }
}
