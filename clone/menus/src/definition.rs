//! What a screen's file says about it.

use glam::Vec2;
use soccar_account::{Account, AccountRequest};
use soccar_sim::facts::TICKS_PER_S;
use soccar_ui::widgets::slug;
use soccar_view::Display;

use crate::context::Context;
use crate::handler::{Handler, Page, handler};
use crate::screen::Screen;

/// Everything that is particular to one screen. Start from [`Definition::new`], and set what differs.
pub struct Definition {
    /// Its name in sessions and in the display list.
    pub name: &'static str,
    /// Builds its scenery and its controls. It is called for every frame and for every input, and changes nothing.
    pub page: fn(Context) -> Page,
    pub back: Back,
    pub backdrop: Backdrop,
    pub card: Card,
    /// Whether the strip of hints is shown along the bottom.
    pub has_hints: fn(Context) -> bool,
    pub slides_in: bool,
    /// Letters are for its fields, and never move the focus or close it. Every screen with a password is a form.
    pub is_form: bool,
    /// What it does by itself in a tick, if anything.
    pub on_tick: fn(Context, Tick) -> Option<Handler>,
    /// If it lists any, each tab is checked as a screen of its own, called `NAME-TAB`.
    pub tab_names: fn() -> Vec<&'static str>,
    /// Whether a click here that meets no control is a click on a replay's picture.
    pub is_over_picture: fn(Context, Vec2) -> bool,

    /// How far right the car in the showroom stands, and how far off the camera is.
    pub framing: [f32; 2],
    /// Changes the car in the showroom while the screen is open.
    pub put_on_show: fn(Context, &mut Display),
    /// Whether a drag here turns the car in the showroom.
    pub drag_turns_car: fn(Vec2) -> bool,

    /// For a screen of a backend: whether it may stay open. Most use [`while_signed_in`].
    pub online: Option<fn(Screen, &Account) -> bool>,
    /// What it asks the backend for in a tick, while the player is signed in.
    pub refresh: fn(Context, Tick) -> Vec<AccountRequest>,
    /// It may open unasked, and no other such screen opens over it.
    pub is_popup: bool,
    /// What it shows on the car may change with no input from the player.
    pub shows_products: bool,
    /// It closes when the backend has done what it asked.
    pub closes_when_done: bool,
    /// The account's password is typed into it, and is forgotten when it closes.
    pub has_account_password: bool,
}

/// What the back button does.
pub enum Back {
    Closes,
    Never,
    Does(fn(Context) -> Handler),
}

/// What dims the scene behind a screen.
pub enum Backdrop {
    /// Nothing over the showroom. Over an arena, a shade that is darkest on the left.
    Usual,
    None,
    Light,
    Dark,
    Black,
}

/// When the player's card is shown in the bottom left corner.
pub enum Card {
    /// While the main menu is under the screen.
    InFront,
    Always,
    Never,
}

/// One tick of the screen that is shown.
#[derive(Clone, Copy)]
pub struct Tick {
    /// It is 1 in the screen's first tick, and again when a screen over it has closed.
    pub age: u32,
    /// The button that went down in this tick is the second press of a double press.
    pub is_second_press: bool,
}

impl Tick {
    /// True in the screen's first tick, and then once in every so many seconds.
    pub fn every(self, seconds: u32) -> bool {
        self.age % (seconds * TICKS_PER_S) == 1
    }
}

pub fn while_signed_in(_: Screen, account: &Account) -> bool {
    account.is_signed_in()
}

impl Definition {
    /// An offline screen that the back button closes.
    pub const fn new(name: &'static str, page: fn(Context) -> Page) -> Self {
        Self {
            name,
            page,
            back: Back::Closes,
            backdrop: Backdrop::Usual,
            card: Card::InFront,
            has_hints: |_| true,
            slides_in: true,
            is_form: false,
            on_tick: |_, _| None,
            tab_names: Vec::new,
            is_over_picture: |_, _| false,
            framing: [0.52, 400.0],
            put_on_show: |_, _| {},
            drag_turns_car: |_| false,
            online: None,
            refresh: |_, _| Vec::new(),
            is_popup: false,
            shows_products: false,
            closes_when_done: false,
            has_account_password: false,
        }
    }

    /// Its name, or one for each of its tabs.
    pub fn names(&self) -> Vec<String> {
        let tabs = (self.tab_names)();
        if tabs.is_empty() {
            return vec![self.name.into()];
        }
        tabs.into_iter().map(|tab| format!("{}-{}", self.name, slug(tab))).collect()
    }

    /// What going back does, if anything.
    pub fn back(&self, context: Context) -> Option<Handler> {
        match self.back {
            Back::Closes => Some(handler(|cx| cx.menus.close())),
            Back::Never => None,
            Back::Does(make) => Some(make(context)),
        }
    }
}
