//! What has been filled in on the backend's forms.

use soccar_psynet::economy::PAINT_NAMES;
use soccar_psynet::records::Colors;
use soccar_ui::widgets::{Value, Widget};

use super::*;
use crate::items::palettes::PAINTS;
use crate::menus::form::Form;

#[derive(Clone, PartialEq)]
pub(super) struct Papers {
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

impl Default for Papers {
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

impl Papers {
    pub fn colors(&self) -> Colors {
        Colors { primary_color: self.colours[0], accent_color: self.colours[1] }
    }
}

/// `rows` are seen, from `top`.
pub(super) fn form(page: Page, sight: Sight, top: f32, rows: u8) -> Form<Papers> {
    Form::new(page, [34.0, top, 620.0], rows, sight.menus.desk.papers.clone(), |turn| {
        &mut turn.menus.desk.papers
    })
}

impl Form<Papers> {
    pub(super) fn text(
        &mut self,
        label: &str,
        placeholder: &str,
        longest: usize,
        part: fn(&mut Papers) -> &mut String,
    ) {
        let field = Widget::Field {
            text: part(&mut self.subject).clone(),
            placeholder: placeholder.into(),
            longest,
        };
        let keeps = act(move |turn| {
            if let Value::Typed(text) | Value::Entered(text) = turn.value.clone() {
                *part(&mut turn.menus.desk.papers) = text;
            }
        });
        self.row(label, "", field, keeps);
    }

    pub(super) fn number(
        &mut self,
        label: &str,
        options: &[(&str, u32)],
        part: fn(&mut Papers) -> &mut u32,
    ) {
        self.choice(label, "", options, part);
    }

    pub(super) fn colours(&mut self) {
        let names = PAINT_NAMES.map(str::to_uppercase);
        let options: Vec<_> =
            names.iter().zip(PAINTS).map(|(name, (_, rgb))| (&**name, rgb)).collect();
        self.number("FIRST COLOUR", &options, |papers| &mut papers.colours[0]);
        self.number("SECOND COLOUR", &options, |papers| &mut papers.colours[1]);
    }
}

/// A team's two colours, as a flag.
pub(super) fn flag(colors: &Colors, rect: Rect) -> Node {
    let band = Rect { min: rect.min.with_y(rect.max.y - rect.size().y * 0.35), ..rect };
    let edge = soccar_ui::widgets::skin::frame(rect, 2.0, 1.0, rgba(0xffffff, 0.35));
    Node::group(
        "flag",
        [
            flat(rect, 2.0, rgba(colors.primary_color, 1.0)),
            flat(band, 2.0, rgba(colors.accent_color, 1.0)),
            edge,
        ],
    )
}
