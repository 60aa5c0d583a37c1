//! All that the menus remember: the stack of open screens, and what has been typed and chosen on them.

pub mod draft;
pub mod garage;
pub mod online;

use soccar_art::catalogue::Slot;
use soccar_setup::{Exhibition, Joining, Launch, MatchConfig, Player};
use soccar_sounds::ids;
use soccar_ui::widgets::{Focus, Nudge};
use soccar_view::Display;

use crate::question::Question;
use crate::screen::Screen;
use draft::Draft;
use garage::GarageState;
use online::OnlineState;

/// A screen that opens unasked takes no presses for this long.
const DEAF_TICKS: u32 = 90;
const MOST_TYPED: usize = 1000;

/// An open screen.
#[derive(Clone)]
pub(crate) struct Layer {
    pub screen: Screen,
    pub focus: Focus,
    /// Since it was last uncovered.
    pub ticks: u32,
    /// When its caret last moved. The caret blinks from then, so that it is seen where it lands.
    pub edited: u32,
}

/// What a screen can read of the menus, and what its controls can change.
#[derive(Clone)]
pub struct MenuState {
    /// Only the last is shown. It is empty in play.
    pub(crate) stack: Vec<Layer>,
    /// Counts the screens that have been opened.
    pub(crate) openings: u32,
    /// The input that has come since the last tick.
    pub(crate) waiting: Vec<Nudge>,
    /// Until these run out, nothing can be chosen.
    pub(crate) deaf_ticks: u32,
    /// The id of a control that is to get the focus, once the page has it.
    pub(crate) wanted_focus: Option<String>,
    /// With its age in ticks.
    pub(crate) toast: Option<(String, u32)>,
    pub(crate) draft: Draft,
    pub(crate) garage: GarageState,
    pub(crate) online: OnlineState,
    /// The profile screen's open tab.
    pub(crate) emblem: Slot,
    /// What a new player has typed as their name.
    pub(crate) name: String,
    /// The player of a profile file, while this one is being asked whether to import it.
    pub(crate) offered_profile: Option<Box<Player>>,
    /// What to stand in the showroom.
    pub display: Display,
    /// The ids of the sounds of this tick.
    pub sounds: Vec<&'static str>,
}

impl MenuState {
    /// With no screen open.
    pub(crate) fn new(launch: &Launch, config: &MatchConfig) -> Self {
        Self {
            stack: Vec::new(),
            openings: 0,
            waiting: Vec::new(),
            deaf_ticks: 0,
            wanted_focus: None,
            toast: None,
            draft: Draft::new(launch, config),
            garage: GarageState::default(),
            online: OnlineState::default(),
            emblem: Slot::Banner,
            name: String::new(),
            offered_profile: None,
            display: Display::default(),
            sounds: Vec::new(),
        }
    }

    /// The screen that is shown.
    pub fn screen(&self) -> Option<Screen> {
        self.stack.last().map(|layer| layer.screen)
    }

    /// The screen under all the others.
    pub fn first_screen(&self) -> Option<Screen> {
        self.stack.first().map(|layer| layer.screen)
    }

    /// Whether it is open, on top or under others.
    pub fn has(&self, screen: Screen) -> bool {
        self.stack.iter().any(|layer| layer.screen == screen)
    }

    pub fn is_typing(&self) -> bool {
        self.stack.last().is_some_and(|layer| layer.focus.is_typing())
    }

    /// Whether the next button is for a binding.
    pub fn is_listening(&self) -> bool {
        matches!(self.screen(), Some(Screen::Binding { .. }))
    }

    /// Whether a match that is played here should stand still. The podium carries on behind the results.
    pub fn pauses(&self) -> bool {
        self.screen().is_some() && !self.has(Screen::Results)
    }

    pub fn open(&mut self, screen: Screen) {
        self.openings += 1;
        self.stack.push(Layer { screen, focus: Focus::default(), ticks: 0, edited: 0 });
    }

    /// Opens a screen unasked, while the player may still be pressing jump or boost.
    pub fn interrupt(&mut self, screen: Screen) {
        self.open(screen);
        self.deaf_ticks = DEAF_TICKS;
    }

    pub(crate) fn close(&mut self) {
        self.stack.pop();
        if let Some(layer) = self.stack.last_mut() {
            layer.ticks = 0;
        }
    }

    pub(crate) fn replace_all(&mut self, screen: Option<Screen>) {
        self.stack.clear();
        if let Some(screen) = screen {
            self.open(screen);
        }
    }

    /// Shows another tab of the open screen. The focus stays where it is.
    pub(crate) fn switch_tab(&mut self, screen: Screen) {
        if let Some(layer) = self.stack.last_mut() {
            layer.screen = screen;
        }
    }

    /// Scrolls to the top. Call it when the open screen's rows have changed.
    pub(crate) fn rewind(&mut self) {
        if let Some(layer) = self.stack.last_mut() {
            layer.focus.rewind();
        }
    }

    pub(crate) fn reset_focus(&mut self) {
        if let Some(layer) = self.stack.last_mut() {
            layer.focus = Focus::default();
        }
    }

    /// Opens `screen` at the next moment when it will interrupt nothing.
    pub fn defer(&mut self, screen: Screen) {
        self.cancel_deferred(screen);
        self.online.deferred.push(screen);
    }

    pub fn cancel_deferred(&mut self, screen: Screen) {
        self.online.deferred.retain(|deferred| *deferred != screen);
    }

    /// Shows a line of text for a few seconds.
    pub fn toast(&mut self, text: impl Into<String>) {
        self.toast = Some((text.into(), 0));
    }

    pub(crate) fn refuse(&mut self, why: impl Into<String>) {
        self.toast(why);
        self.sounds = vec![ids::REFUSE];
    }

    /// Keeps some input for the next tick.
    pub fn queue(&mut self, nudge: Nudge) {
        if self.waiting.len() < MOST_TYPED && self.screen().is_some() {
            self.waiting.push(nudge);
        }
    }

    /// Asks whether `other` is to replace the player.
    pub fn offer_profile(&mut self, other: Player) {
        if self.offered_profile.replace(other.into()).is_none() {
            self.open(Screen::Confirm(Question::ImportProfile));
        }
    }

    pub fn is_offering_a_profile(&self) -> bool {
        self.offered_profile.is_some()
    }

    /// The choices for the next match, unless they would only play `config` again.
    pub fn exhibition(&self, config: &MatchConfig) -> Option<Exhibition> {
        Some(self.draft.game.clone()).filter(|chosen| *chosen != Exhibition::of(config))
    }

    /// The private match that the forms describe, to be created.
    pub fn private_match(&self, current: &MatchConfig) -> MatchConfig {
        self.draft.private_match(current, true)
    }

    /// Fills in the private match's form, for a match that was not joined through it.
    pub fn fill_in_private_match(&mut self, joining: Joining) {
        self.draft.joining = joining;
    }

    /// Takes from another game's menus what no recording has or depends on.
    pub fn take_over_from(&mut self, earlier: &Self) {
        self.online = earlier.online.clone();
        self.draft.joining = earlier.draft.joining.clone();
        self.toast = self.toast.take().or(earlier.toast.clone());
    }
}
