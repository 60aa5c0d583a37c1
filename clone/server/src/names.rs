//! Which names may be had, and when two are too alike.

use soccar_psynet::limits::LONGEST_NAME;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};
use unicode_security::general_security_profile::IdentifierType;
use unicode_security::{GeneralSecurityProfile, skeleton};

/// Characters that take up room and show nothing, yet are neither spaces nor ignorable.
const BLANKS: [char; 4] = ['\u{2800}', '\u{1d159}', '\u{fffc}', '\u{303f}'];
/// Thai and the Indic scripts need three.
const MOST_MARKS_IN_A_ROW: usize = 3;

fn is_invisible(each: char) -> bool {
    // The joiners are ignorable too, but some versions of the data allow them in identifiers.
    matches!(each, '\u{200c}' | '\u{200d}')
        || each.identifier_type() == Some(IdentifierType::Default_Ignorable)
}

/// Normalises a name to the form in which it is stored and shown.
pub fn tidy(typed: &str) -> String {
    let visible: String = typed.chars().filter(|each| !is_invisible(*each)).nfkc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The name to keep, or why there is none.
pub fn accept(typed: &str) -> Result<String, String> {
    let name = tidy(typed);
    let letters: Vec<char> = name.chars().collect();
    let has = |script| letters.iter().any(|each| each.script() == script);
    let is_unseen = |each: &&char| {
        each.is_control() || BLANKS.contains(each) || each.script() == Script::Unknown
    };
    let mut marks = letters.split(|each| !is_combining_mark(*each));
    if let Some(unseen) = letters.iter().find(is_unseen) {
        Err(format!("A name cannot have the character U+{:04X}.", u32::from(*unseen)))
    } else if !letters.iter().any(|each| each.is_alphanumeric() && !is_combining_mark(*each)) {
        Err("A name needs a letter or a digit.".into())
    } else if letters.len() > LONGEST_NAME {
        Err(format!("A name has at most {LONGEST_NAME} characters."))
    } else if marks.next().is_some_and(|run| !run.is_empty())
        || marks.any(|run| run.len() > MOST_MARKS_IN_A_ROW)
    {
        Err("A name cannot have loose or piled-up accents.".into())
    } else if has(Script::Latin)
        && [Script::Cyrillic, Script::Greek, Script::Armenian].into_iter().any(has)
    {
        Err("A name cannot mix Latin letters with Cyrillic, Greek or Armenian ones.".into())
    } else {
        Ok(name)
    }
}

/// Two names that share one of these are too alike. The first is the same whatever the case. The second takes
/// the shapes as typed, so that a capital I meets a small l.
pub fn keys(name: &str) -> [String; 2] {
    let shape = |text: &str| skeleton(text).collect::<String>();
    [name.to_owned(), shape(name)].map(|text| shape(&caseless::default_case_fold_str(&text)))
}
