//! What has been typed and chosen on a backend's screens.

use soccar_psynet::records::{Colors, ShopKind};
use soccar_setup::palettes::PAINTS;

use crate::screen::Screen;

/// What has been typed and chosen. It outlasts a match.
#[derive(Clone, Default)]
pub struct OnlineState {
    /// Until it is typed, it is the player's own.
    pub name: Option<String>,
    pub password: String,
    /// Typed twice, since it cannot be seen.
    pub new_password: [String; 2],
    pub password_form: Option<Screen>,
    pub playlists: Vec<u32>,
    /// Screens that wait for a moment when they will interrupt nothing.
    pub deferred: Vec<Screen>,
    pub was_searching: bool,
    pub fields: FormFields,
    /// The open page: its kind, and which of that kind.
    pub shop: (ShopKind, usize),
    /// Instances, for a trade-in.
    pub picked: Vec<String>,
    /// A tournament, and the page of its bracket that was turned to.
    pub bracket_page: (i64, usize),
}

/// The fields of the forms for tournaments, clubs and codes.
#[derive(Clone, PartialEq)]
pub struct FormFields {
    /// Of a team in a tournament, or of a club.
    pub team: String,
    pub club: String,
    pub tag: String,
    pub colours: [u32; 2],
    /// Of a tournament.
    pub password: String,
    pub title: String,
    pub team_size: u32,
    pub most_teams: u32,
    /// Games in the final, and in the rounds before it.
    pub series: [u32; 2],
    pub starts_in_s: u32,
    pub search: String,
    pub code: String,
}

impl FormFields {
    pub fn colors(&self) -> Colors {
        Colors { primary_color: self.colours[0], accent_color: self.colours[1] }
    }
}

impl Default for FormFields {
    fn default() -> Self {
        let [team, club, tag, password, title, search, code] = Default::default();
        let colours = [PAINTS[3].1, PAINTS[11].1];
        Self {
            team,
            club,
            tag,
            colours,
            password,
            title,
            team_size: 1,
            most_teams: 8,
            series: [3, 1],
            starts_in_s: 600,
            search,
            code,
        }
    }
}
