//! The screens of a backend: signing in, playlists, friends, parties, ranks, items, tournaments and clubs.

pub(super) mod account;
pub(crate) mod bar;
mod bracket;
mod club;
mod emblem;
pub(super) mod entry;
mod following;
pub(super) mod friends;
pub(super) mod inventory;
pub(super) mod matches;
mod papers;
mod parts;
mod party;
mod playlists;
mod ranks;
pub(super) mod shop;
mod sign_in;
mod tournaments;

use parts::*;
use soccar_psynet::records::ShopKind;
use soccar_psynet::{PlayerId, Service};
use soccar_ui::widgets::Viewport;
use soccar_ui::widgets::skin::{BRIGHT, flat};
use soccar_ui::{Align, Node, Rect, rgba};

use super::layout::*;
use super::{Act, Control, Menus, Page, Screen, Sight, act};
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
    Account,
    ChangePassword,
    DeleteAccount,
    EarlierProfiles,
    Shop,
    /// With its shop's id, and its own.
    Offer(u32, i64),
    Inventory,
    TradeIn,
    Redeem,
    Wallet,
    Schedule,
    Custom,
    Rewards,
    Placings,
    NewTournament,
    /// These two have a tournament's id.
    Entry(i64),
    Bracket(i64),
    Lobby,
    Club,
    ClubSettings,
    ClubInvitation(i64),
}

/// What has been typed and chosen. It outlasts a match.
#[derive(Clone, Default)]
pub(super) struct Desk {
    /// Until it is typed, it is the player's own.
    name: Option<String>,
    password: String,
    /// Typed twice, since it cannot be seen.
    new_password: [String; 2],
    password_form: Option<Place>,
    playlists: Vec<u32>,
    /// Screens that wait for a moment when they will interrupt nothing.
    owed: Vec<Place>,
    was_searching: bool,
    papers: papers::Papers,
    /// The open page: its kind, and which of that kind.
    shop: (ShopKind, usize),
    /// Instances, for a trade-in.
    picked: Vec<String>,
    /// A tournament, and the page of its bracket that was turned to.
    bracket_page: (i64, usize),
}

impl Place {
    #[rustfmt::skip]
    pub const ALL: [Self; 35] = [
        Self::SignIn, Self::Playlists, Self::Searching, Self::Friends, Self::Person(PlayerId(0)), Self::Party, Self::Messages(None),
        Self::Leaderboard(0), Self::Season, Self::History, Self::MatchFound, Self::RankChange, Self::Rejoin, Self::CloudChoice,
        Self::Shop, Self::Offer(0, 0), Self::Inventory, Self::TradeIn, Self::Redeem, Self::Wallet, Self::Schedule, Self::Custom,
        Self::Rewards, Self::Placings, Self::NewTournament, Self::Entry(0), Self::Bracket(0), Self::Lobby, Self::Club,
        Self::ClubSettings, Self::ClubInvitation(0), Self::Account, Self::ChangePassword, Self::DeleteAccount, Self::EarlierProfiles,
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
            Self::Account => ("account", account::page),
            Self::ChangePassword => ("change-password", account::change_password),
            Self::DeleteAccount => ("delete-account", account::delete),
            Self::EarlierProfiles => ("earlier-profiles", account::earlier_profiles),
            Self::Shop => ("shop", shop::page),
            Self::Offer(..) => ("offer", shop::offer),
            Self::Inventory => ("inventory", inventory::items),
            Self::TradeIn => ("trade-in", inventory::trade_in),
            Self::Redeem => ("redeem-code", inventory::redeem),
            Self::Wallet => ("wallet", inventory::wallet),
            Self::Schedule => ("tournaments", tournaments::schedule),
            Self::Custom => ("custom-tournaments", tournaments::custom),
            Self::Rewards => ("tournament-rewards", tournaments::rewards),
            Self::Placings => ("tournament-history", tournaments::history),
            Self::NewTournament => ("create-tournament", tournaments::create),
            Self::Entry(_) => ("tournament", entry::page),
            Self::Bracket(_) => ("bracket", bracket::page),
            Self::Lobby => ("tournament-lobby", entry::lobby),
            Self::Club => ("club", club::page),
            Self::ClubSettings => ("club-settings", club::settings),
            Self::ClubInvitation(_) => ("club-invitation", club::invitation),
        }
    }

    pub(super) fn is_dialog(self) -> bool {
        matches!(
            self,
            Self::RankChange | Self::Rejoin | Self::CloudChoice | Self::ClubInvitation(_)
        )
    }
}

/// The way in from the main menu.
pub(super) fn door(sight: Sight) -> Control {
    let place = if sight.account.is_signed_in() { Place::Playlists } else { Place::SignIn };
    button("PLAY ONLINE", goes(place)).about("Casual and ranked matches, friends and parties")
}

/// For the main menu, once they have signed in.
pub(super) fn shop_door(sight: Sight) -> Option<Control> {
    let door = Control::new(
        "ITEM SHOP",
        Rect::new(1046.0, 600.0, 190.0, 42.0),
        soccar_ui::widgets::Widget::Plate,
        goes(Place::Shop),
    );
    sight.account.is_signed_in().then(|| door.about("Spend the Credits that online matches earn"))
}

fn goes(place: Place) -> Act {
    opens(Screen::Backend(place))
}

pub(super) fn wishes(wish: Wish) -> Act {
    act(move |turn| turn.menus.wishes.push(wish.clone()))
}

pub(super) fn calls(request: impl Service) -> Act {
    wishes(Wish::call(request))
}

/// One, and then the other.
pub(super) fn both(first: Act, second: Act) -> Act {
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
