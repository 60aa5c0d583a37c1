//! The names that players type.

pub use soccar_net::protocol::LONGEST_NAME;

/// The name of a new player who types none.
pub const USUAL_NAME: &str = "Player";

/// Trims a name, and removes the characters that are invisible or that change the direction of the text around them.
pub fn tidy_name(typed: &str) -> String {
    let is_direction = |letter: char| matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    typed.replace(is_direction, "").trim().to_owned()
}
