//! The screens that take the controls. Each is a function from a [`Sight`] of the game to a page, whose
//! controls carry what they do; [`Menus`] keeps the stack of them and hands them the player's input.

mod acts;
pub(crate) mod backend;
mod bindings;
mod clicks;
mod dialogs;
mod draft;
pub(crate) mod facts;
mod form;
mod front;
mod garage;
mod in_game;
mod input;
mod layout;
mod online;
mod play;
mod profile;
mod questions;
mod screen;
mod settings;
mod sight;
mod task_bar;
mod watching;

use acts::{Act, Control, Page, Preview, Turn, act};
use draft::Draft;
pub use draft::Exhibition;
pub(crate) use front::{USUAL_NAME, tidy_name};
use glam::{Affine2, Vec2};
pub(crate) use questions::Question;
pub(crate) use screen::Screen;
pub use screen::{names, signed_in_screens};
pub(crate) use sight::Context;
use sight::Sight;
use soccar_art::ids;
use soccar_sim::TICK_S;
use soccar_ui::widgets::skin::Skin;
use soccar_ui::widgets::{Focus, Nudge, STAGE, Target};
use soccar_ui::{Ease, Key, Node, Rect, Timeline};
pub(crate) use watching::transport::{BAR_PITCH, TRANSPORT_HEIGHT};

use crate::account::{Account, Wish};
use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;
use crate::showroom::Display;
use crate::viewer::{Order, Viewer};
use crate::{Action, Mode, Opening, Setup, Slot};

const DEAF_TICKS: u32 = 90;
const MOST_TYPED: usize = 1000;
const ARRIVAL: Timeline = Timeline {
    rate_hz: 60.0,
    keys: &[Key::at(0, Ease::Jump).moved(-24.0, 0.0).faded(0.2), Key::at(12, Ease::Out)],
    loops: false,
};

/// Where a pixel of a frame of `size` is, for [`crate::Input::Point`].
pub fn point_at(pixel: [f32; 2], size: [f32; 2]) -> [i16; 2] {
    let on_stage = frame_from_stage(size.into()).inverse().transform_point2(pixel.into());
    on_stage.to_array().map(|coordinate| coordinate as i16)
}

fn frame_from_stage(frame: Vec2) -> Affine2 {
    let scale = (frame / STAGE.max).min_element();
    Affine2::from_scale_angle_translation(
        Vec2::splat(scale),
        0.0,
        (frame - STAGE.max * scale) / 2.0,
    )
}

/// What a menu asks of the game.
pub(crate) enum Command {
    Forfeit,
    Start(Box<Setup>),
    /// Something that the host does.
    Press(Action),
    PlayAnthem,
    Viewer(Order),
    Errand(crate::Errand),
    /// Of an online match's host.
    Ask(soccar_net::protocol::Request),
}

#[derive(Clone)]
struct Layer {
    screen: Screen,
    focus: Focus,
    ticks: u32,
    /// When its caret last moved. That blinks from then, so that it is seen where it lands.
    edited: u32,
}

/// What came of a tick.
#[derive(Default)]
pub(crate) struct Outcome {
    /// If the player changed any of it.
    pub setup: Option<Setup>,
    pub command: Option<Command>,
    /// How far the player turned the car on show.
    pub push_deg: f32,
}

#[derive(Clone)]
pub(crate) struct Menus {
    /// Only the last is shown. It is empty in play.
    stack: Vec<Layer>,
    /// Counts the screens that have been opened.
    openings: u32,
    clicks: clicks::Clicks,
    /// A profile from a file, while the player is being asked about it.
    pub offered_profile: Option<Box<Setup>>,
    draft: Draft,
    garage: garage::Shelves,
    desk: backend::Desk,
    /// For the backend, until the game takes them.
    pub wishes: Vec<Wish>,
    /// The profile's open tab.
    emblem: Slot,
    /// What a new player has typed.
    name: String,
    /// With its age in ticks.
    toast: Option<(String, u32)>,
    /// Where it is, and where it was at the last tick.
    pointer: [Option<Vec2>; 2],
    /// What has come since the last tick.
    waiting: Vec<Nudge>,
    held_ticks: u32,
    /// Until these run out, nothing can be chosen.
    deaf_ticks: u32,
    /// The id of a control that is to get the focus, once the page has it.
    wanted: Option<String>,
    /// What to stand in the showroom.
    pub display: Display,
    /// The sounds of this tick.
    pub sounds: Vec<&'static str>,
}

impl Menus {
    pub fn new(setup: &Setup, viewer: Option<&Viewer>) -> Self {
        let has_frames = viewer.map(|viewer| !viewer.reel().replay().frames.is_empty());
        let screens = [
            viewer.map(|_| Screen::Viewer),
            (has_frames == Some(false)).then_some(Screen::ReplayStats(0)),
            matches!(
                setup.screen,
                Some(Opening::Replays | Opening::PrivateMatch | Opening::Online)
            )
            .then_some(Screen::Main),
            setup.online.as_ref().map(|_| Screen::Joining),
            (setup.choose_team && setup.mode != Mode::FreePlay).then_some(Screen::ChooseTeam),
            setup.screen.map(|opening| match opening {
                Opening::Title => Screen::Title,
                Opening::MainMenu => Screen::Main,
                Opening::Loading => Screen::Loading,
                Opening::Replays => Screen::Replays,
                Opening::PrivateMatch => Screen::PrivateMatch,
                Opening::Online => Screen::Backend(backend::Place::SignIn),
            }),
            setup.notice.as_ref().map(|_| Screen::Notice),
        ];
        let mut menus = Self {
            stack: Vec::new(),
            openings: 0,
            clicks: Default::default(),
            offered_profile: None,
            draft: Draft::of(setup),
            garage: garage::Shelves::default(),
            emblem: Slot::Banner,
            desk: Default::default(),
            wishes: Vec::new(),
            name: String::new(),
            toast: None,
            pointer: [None; 2],
            waiting: Vec::new(),
            held_ticks: 0,
            deaf_ticks: 0,
            wanted: None,
            display: Display {
                car: setup.cars[PLAYER].clone(),
                slot: None,
                shift: 0.0,
                distance_uu: 0.0,
                is_in_shop: false,
            },
            sounds: Vec::new(),
        };
        screens.into_iter().flatten().for_each(|screen| menus.open(screen));
        let notice =
            viewer.filter(|_| has_frames == Some(true)).and_then(|viewer| viewer.reel().notice());
        notice.into_iter().for_each(|notice| menus.toast(notice));
        menus.stage(setup, None);
        menus
    }

    /// Keeps what should outlast a game: the pointer, and the choices for a match.
    pub fn carry_on_from(&mut self, earlier: Self) {
        (self.pointer, self.draft, self.sounds) = (earlier.pointer, earlier.draft, earlier.sounds);
        (self.desk, self.clicks) = (earlier.desk, earlier.clicks);
        self.openings += earlier.openings + 1;
    }

    /// Keeps what no recording has, and none depends on.
    pub fn succeed(&mut self, earlier: Self) {
        (self.desk, self.draft.joining) = (earlier.desk, earlier.draft.joining);
        self.toast = self.toast.take().or(earlier.toast);
    }

    /// The choices for the next match, unless a game that starts from `setup` has them anyway.
    pub fn exhibition(&self, setup: &Setup) -> Option<Exhibition> {
        Some(self.draft.game.clone()).filter(|game| *game != Exhibition::of(setup))
    }

    pub fn is_at_home(&self) -> bool {
        self.stack.len() == 1 && self.screen() == Some(Screen::Main) && self.clicks.is_idle()
    }

    pub fn offer_profile(&mut self, other: Setup) -> bool {
        let is_asked = self.is_in_front();
        if is_asked && self.offered_profile.replace(other.into()).is_none() {
            self.open(Screen::Confirm(Question::ImportProfile));
        }
        is_asked
    }

    /// The one that the forms describe, to be made.
    pub fn private_match(&self, setup: &Setup) -> Setup {
        self.draft.online(setup, true)
    }

    /// For a profile that has changed behind the menus' back.
    pub fn restage(&mut self, setup: &Setup) {
        self.stage(setup, None);
    }

    /// Fills in the forms from a match that was not joined through them.
    pub fn propose(&mut self, setup: &Setup) {
        self.draft.joining = Draft::of(setup).joining;
    }

    pub fn screen(&self) -> Option<Screen> {
        self.stack.last().map(|layer| layer.screen)
    }

    /// The one under all the others.
    pub fn first_screen(&self) -> Option<Screen> {
        self.stack.first().map(|layer| layer.screen)
    }

    pub fn replace_all(&mut self, screen: Option<Screen>) {
        self.stack.clear();
        screen.into_iter().for_each(|screen| self.open(screen));
    }

    pub fn has(&self, wanted: impl Fn(Screen) -> bool) -> bool {
        self.stack.iter().any(|layer| wanted(layer.screen))
    }

    /// The showroom is behind it, and not the arena.
    pub fn is_in_front(&self) -> bool {
        self.has(|screen| matches!(screen, Screen::Title | Screen::Main))
    }

    /// The podium carries on behind the results.
    pub fn pauses(&self) -> bool {
        self.screen().is_some() && !self.has(|screen| screen == Screen::Results)
    }

    pub fn is_typing(&self) -> bool {
        self.stack.last().is_some_and(|layer| layer.focus.is_typing())
    }

    pub fn takes_text(&self) -> bool {
        self.is_typing() || self.screen().is_some_and(Screen::is_form)
    }

    pub fn selected(&self, context: Context) -> Option<String> {
        self.stack.last()?.focus.selected(&self.page(context)).map(String::from)
    }

    fn skin<'a>(&self, context: Context<'a>) -> Skin<'a> {
        let shows_caret = self
            .stack
            .last()
            .is_some_and(|layer| (layer.ticks - layer.edited.min(layer.ticks)) % 120 < 70);
        Skin { pack: context.assets.pack(), font: ids::FONT, shows_caret }
    }

    /// The next button is for a binding.
    pub fn is_listening(&self) -> bool {
        matches!(self.screen(), Some(Screen::Binding { .. }))
    }

    pub fn open(&mut self, screen: Screen) {
        self.openings += 1;
        self.stack.push(Layer { screen, focus: Focus::default(), ticks: 0, edited: 0 });
    }

    /// For a screen that comes unasked, while the player may still be pressing jump or boost.
    pub fn interrupt(&mut self, screen: Screen) {
        self.open(screen);
        self.deaf_ticks = DEAF_TICKS;
    }

    fn close(&mut self) {
        self.stack.pop();
        self.stack.last_mut().into_iter().for_each(|layer| layer.ticks = 0);
    }

    /// For a screen whose rows have changed.
    fn rewind(&mut self) {
        self.stack.last_mut().into_iter().for_each(|layer| layer.focus.rewind());
    }

    pub fn toast(&mut self, text: impl Into<String>) {
        self.toast = Some((text.into(), 0));
    }

    fn refuse(&mut self, why: impl Into<String>) {
        self.toast(why);
        self.sounds = vec![ids::REFUSE_SOUND];
    }

    pub fn point(&mut self, at: Vec2) {
        self.pointer[0] = Some(at);
    }

    pub fn queue(&mut self, nudge: Nudge) {
        self.waiting
            .extend((self.waiting.len() < MOST_TYPED && self.screen().is_some()).then_some(nudge));
    }

    fn sight<'a>(
        &'a self,
        Context { play, setup, assets, drill, viewer, hands, online, account }: Context<'a>,
    ) -> Sight<'a> {
        let age_s = self.stack.last().map_or(0.0, |layer| layer.ticks as f32 * TICK_S);
        Sight {
            menus: self,
            play,
            setup,
            assets,
            drill,
            viewer,
            online,
            account,
            on_gamepad: hands.is_on_gamepad(),
            age_s,
        }
    }

    fn page(&self, context: Context) -> Page {
        self.screen().map(|screen| screen.page(self.sight(context))).unwrap_or_default()
    }

    /// Where the pointer is, and whether that is over a replay's picture and none of its controls.
    pub fn pointer(&self, context: Context, is_clicking: bool) -> (Option<Vec2>, bool) {
        let is_clear = |at: Vec2| {
            let is_covered =
                context.viewer.is_some_and(|viewer| watching::transport::covers(viewer, at));
            !is_covered
                && self.stack.last().is_some_and(|layer| {
                    !layer.focus.has_popup() && layer.focus.under(&self.page(context), at).is_none()
                })
        };
        (self.pointer[0], is_clicking && self.pointer[0].is_some_and(is_clear))
    }

    pub fn targets(&self, context: Context) -> Vec<Target> {
        self.stack.last().map(|layer| layer.focus.targets(&self.page(context))).unwrap_or_default()
    }

    fn stage(&mut self, setup: &Setup, preview: Option<&Preview>) {
        let [shift, distance_uu] = self.screen().map_or([0.0, 400.0], Screen::framing);
        let slot = self.garage.slot().filter(|_| self.screen() == Some(Screen::Garage));
        let is_in_shop = self.has(|screen| screen == Screen::Backend(backend::Place::Shop));
        let mut display =
            Display { car: self.garage.car(setup), slot, shift, distance_uu, is_in_shop };
        preview.inspect(|preview| preview(&mut display.car, &mut display.slot));
        self.display = display;
    }

    /// That a search is going on, in play.
    pub fn reminder(&self, account: &Account, frame: Vec2) -> Option<Node> {
        let fit = frame_from_stage(frame);
        let whole = Rect { min: Vec2::ZERO, max: frame }.transformed(fit.inverse());
        Some(
            backend::bar::reminder(account, whole)
                .filter(|_| self.stack.is_empty())?
                .transformed(fit),
        )
    }

    /// In the frame's pixels. `None` in play.
    pub fn nodes(&self, context: Context, frame: Vec2) -> Option<Vec<Node>> {
        let (fit, sight) = (frame_from_stage(frame), self.sight(context));
        let whole = Rect { min: Vec2::ZERO, max: frame }.transformed(fit.inverse());
        let Some(layer) = self.stack.last() else {
            return Seeded::of(context.setup)
                .is(Fault::TaskBarLingers)
                .then(|| vec![task_bar::card(sight, whole).transformed(fit)]);
        };
        let (page, screen) = (self.page(context), layer.screen);
        let strip = task_bar::strip(sight, &page, &layer.focus, whole);
        let own = Node::group(screen.name(), layer.focus.nodes(page, self.skin(context)));
        let parts = [
            screen.backdrop(sight, whole),
            screen.has_card(sight).then(|| task_bar::card(sight, whole)),
            backend::bar::node(sight, whole).filter(|_| screen.has_card(sight)),
            Some(if matches!(screen, Screen::Loading | Screen::Viewer) {
                own
            } else {
                own.animated(&ARRIVAL, sight.age_s)
            }),
            strip,
            self.toast
                .as_ref()
                .map(|(text, ticks)| task_bar::toast(text, *ticks as f32 * TICK_S, sight)),
        ];
        Some(parts.into_iter().flatten().map(|part| part.transformed(fit)).collect())
    }
}
