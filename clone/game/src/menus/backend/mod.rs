//! The screens of a backend: signing in, playlists, friends, parties and ranks.

pub(crate) mod bar;
mod emblem;
mod friends;
pub(super) mod matches;
mod party;
mod playlists;
mod ranks;
mod sign_in;

use soccar_psynet::services::{GetBanStatus, GetPlayerPartyInfo, GetPlayerSkill, GetPopulation};
use soccar_psynet::{PlayerId, Service};
use soccar_ui::widgets::Viewport;
use soccar_ui::widgets::skin::{BRIGHT, flat};
use soccar_ui::{Align, Node, Rect, rgba};

use super::layout::*;
use super::{Act, Control, Menus, Page, Screen, Sight, act};
use crate::account::cloud::Cloud;
use crate::account::{Account, Wish};
use crate::hud::style::{PALE, text};

const GOOD: u32 = 0x6ce08c;
const BAD: u32 = 0xff8a70;
const ROW: Rect = Rect::new(0.0, 0.0, 620.0, 42.0);
const PITCH: f32 = 46.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    SignIn,
    Playlists,
    Searching,
    Friends,
    Person(PlayerId),
    Party,
    /// With a friend, or with the party.
    Messages(Option<PlayerId>),
    /// With its playlist.
    Leaderboard(u32),
    Season,
    History,
    MatchFound,
    RankChange,
    Rejoin,
    CloudChoice,
}

/// What has been typed and chosen. It outlasts a match.
#[derive(Clone, Default)]
pub(super) struct Desk {
    /// Until it is typed, it is the player's own.
    name: Option<String>,
    password: String,
    playlists: Vec<u32>,
    /// Screens that wait for a moment when they will interrupt nothing.
    owed: Vec<Place>,
    was_searching: bool,
}

impl Place {
    #[rustfmt::skip]
    pub const ALL: [Self; 14] = [
        Self::SignIn, Self::Playlists, Self::Searching, Self::Friends, Self::Person(PlayerId(0)), Self::Party, Self::Messages(None),
        Self::Leaderboard(0), Self::Season, Self::History, Self::MatchFound, Self::RankChange, Self::Rejoin, Self::CloudChoice,
    ];

    pub(super) fn parts(self) -> (&'static str, fn(Sight) -> Page) {
        match self {
            Self::SignIn => ("sign-in", sign_in::page),
            Self::Playlists => ("playlists", playlists::page),
            Self::Searching => ("searching", playlists::searching),
            Self::Friends => ("friends", friends::list),
            Self::Person(_) => ("player", friends::person),
            Self::Party => ("party", party::page),
            Self::Messages(_) => ("messages", party::messages),
            Self::Leaderboard(_) => ("leaderboard", ranks::leaderboard),
            Self::Season => ("season", ranks::season),
            Self::History => ("online-history", ranks::history),
            Self::MatchFound => ("match-found", matches::found),
            Self::RankChange => ("rank-change", matches::rank_change),
            Self::Rejoin => ("rejoin", matches::rejoin),
            Self::CloudChoice => ("cloud-profile", sign_in::cloud_choice),
        }
    }

    pub(super) fn is_dialog(self) -> bool {
        matches!(self, Self::RankChange | Self::Rejoin | Self::CloudChoice)
    }

    /// What it asks for when it opens, and again now and then.
    pub(super) fn refresh(self, ticks: u32, account: &Account) -> Vec<Wish> {
        if !matches!(self, Self::Playlists | Self::Party)
            || ticks % 1200 != 60
            || !account.is_signed_in()
        {
            return Vec::new();
        }
        let player_id = account.id();
        vec![
            Wish::call(GetPopulation {}),
            Wish::call(GetPlayerPartyInfo {}),
            Wish::call(GetPlayerSkill { player_id }),
            Wish::call(GetBanStatus { players: vec![player_id] }),
        ]
    }
}

impl Menus {
    pub(crate) fn forget_password(&mut self) {
        self.desk.password.clear();
    }

    pub(crate) fn owe(&mut self, place: Place) {
        self.desk.owed.retain(|owed| *owed != place);
        self.desk.owed.push(place);
    }

    /// Opens the next screen that is owed, unless another such is open.
    pub(crate) fn raise(&mut self, is_disputed: bool) {
        if !self.has(|screen| matches!(screen, Screen::Backend(place) if place.is_dialog())) {
            let next = if is_disputed { Some(Place::CloudChoice) } else { self.desk.owed.pop() };
            next.into_iter().for_each(|place| self.interrupt(Screen::Backend(place)));
        }
    }

    /// Closes what the account's state has left no use for, and opens what it leads to.
    pub(crate) fn follow(&mut self, account: &Account) {
        let (is_in, is_searching) = (account.is_signed_in(), account.searched_s().is_some());
        let holds = |place| match place {
            Place::SignIn => !is_in,
            Place::MatchFound | Place::RankChange => true,
            Place::Searching => is_searching,
            Place::Rejoin => is_in && account.known.may_rejoin,
            Place::CloudChoice => matches!(account.cloud, Cloud::Disputed(..)),
            _ => is_in,
        };
        let was_at_door =
            self.has(|screen| matches!(screen, Screen::Backend(Place::SignIn | Place::Playlists)));
        let door = Screen::Backend(if is_in { Place::Playlists } else { Place::SignIn });
        self.stack.retain(|layer| !matches!(layer.screen, Screen::Backend(place) if !holds(place)));
        self.desk.owed.retain(|place| holds(*place));
        if was_at_door && !self.has(|screen| screen == door) {
            self.open(door);
        }
        let has_begun =
            !std::mem::replace(&mut self.desk.was_searching, is_searching) && is_searching;
        if has_begun && self.screen() == Some(door) {
            self.open(Screen::Backend(Place::Searching));
        }
    }
}

/// The way in from the main menu.
pub(super) fn door(sight: Sight) -> Control {
    let place = if sight.account.is_signed_in() { Place::Playlists } else { Place::SignIn };
    button("PLAY ONLINE", goes(place)).about("Casual and ranked matches, friends and parties")
}

fn goes(place: Place) -> Act {
    opens(Screen::Backend(place))
}

pub(super) fn wishes(wish: Wish) -> Act {
    act(move |turn| turn.menus.wishes.push(wish.clone()))
}

fn calls(request: impl Service) -> Act {
    wishes(Wish::call(request))
}

/// One, and then the other.
fn both(first: Act, second: Act) -> Act {
    act(move |turn| [&first, &second].into_iter().for_each(|each| (each.run)(turn)))
}

fn clock(seconds: u64) -> String {
    match seconds {
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

fn centred(words: impl Into<String>, size: f32, rgb: u32, widest: f32) -> Node {
    Node::text("", text(words, size).coloured(rgba(rgb, 1.0)).within(widest))
}

fn at_right(words: impl Into<String>, size: f32, rgb: u32, widest: f32) -> Node {
    Node::text("", text(words, size).aligned(Align::Right).coloured(rgba(rgb, 1.0)).within(widest))
}

/// A player in a list, with a note on them.
fn person_row(name: &str, note: &str, rgb: u32) -> Node {
    let parts = [
        flat(ROW, 4.0, rgba(BRIGHT, 0.1)),
        flat(Rect::new(12.0, 16.0, 10.0, 10.0), 5.0, rgba(rgb, 1.0)),
        words(name, 19.0, 0xffffff, 300.0).moved(34.0, 21.0),
        at_right(note, 15.0, rgb, 260.0).moved(608.0, 21.0),
    ];
    Node::group("", parts)
}

struct Row {
    id: String,
    label: String,
    face: Node,
    act: Act,
}

impl Row {
    fn to_read(id: String, face: Node) -> Self {
        Self { id, label: String::new(), face, act: act(|turn| turn.menus.sounds.clear()) }
    }
}

/// It scrolls, from `top` to the foot of the sheet.
fn list(page: &mut Page, top: f32, rows: Vec<Row>, if_empty: &str) {
    let seen = ((532.0 - top) / PITCH).floor();
    page.viewport =
        Some(Viewport { rect: Rect::new(34.0, top, 620.0, seen * PITCH - 4.0), pitch: PITCH });
    page.scenery.extend(
        rows.is_empty().then(|| words(if_empty, 17.0, PALE, 620.0).moved(36.0, top + 20.0)),
    );
    for (index, Row { id, label, face, act }) in (0_u16..).zip(rows) {
        let tile = soccar_ui::widgets::Widget::Tile { face, is_chosen: false };
        page.add(
            Control::new(label, ROW.moved(34.0, top + PITCH * f32::from(index)), tile, act)
                .with_id(id)
                .scrolling(),
        );
    }
}
