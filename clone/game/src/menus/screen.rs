//! The list of screens, and how each one behaves.

use soccar_art::ids;
use soccar_sim::facts::TICKS_PER_S;
use soccar_ui::widgets::skin::flat;
use soccar_ui::widgets::slug;
use soccar_ui::{Node, Rect, rgba};

use super::backend::Place;
use super::garage::reveal::Novelty;
use super::{
    Act, Context, Page, Question, Sight, act, bindings, dialogs, front, garage, in_game, online,
    play, profile, questions, settings, watching,
};
use crate::Action;
use crate::faults::{Fault, Seeded};
use crate::hud::style::fading;

pub(super) const LOADING_TICKS: u32 = TICKS_PER_S;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Title,
    NewPlayer,
    FirstCar,
    Main,
    Play,
    Exhibition,
    Mutators,
    Arenas,
    Training,
    Loading,
    Garage,
    NewItem,
    Profile,
    Career,
    History,
    Pause,
    ChooseTeam,
    Results,
    TrainingResults,
    Bindings,
    Credits,
    Notice,
    Binding {
        action: Action,
        on_gamepad: bool,
    },
    Replays,
    Viewer,
    ViewerMenu,
    TakeOver,
    /// With its open tab.
    ReplayStats(usize),
    PrivateMatch,
    CreateMatch,
    Joining,
    /// The first choice, which cannot be put off.
    OnlineTeam,
    ChangeTeam,
    OnlineMenu,
    Admin,
    Backend(Place),
    Confirm(Question),
    /// With its open tab.
    Settings(usize),
}

/// The names of the menus' screens, as [`crate::Game::screen`] and the display list have them.
pub fn names() -> impl Iterator<Item = String> {
    use Screen::*;
    #[rustfmt::skip]
    let screens = [
        Title, NewPlayer, FirstCar, Main, Play, Exhibition, Mutators, Arenas, Training, Loading, Garage, NewItem, Profile,
        Career, History, Pause, ChooseTeam, Results, TrainingResults, Bindings, Credits, Notice,
        Binding { action: Action::Jump, on_gamepad: false }, Confirm(Question::Leave), Replays, Viewer, ViewerMenu, TakeOver, ReplayStats(0),
        PrivateMatch, CreateMatch, Joining, OnlineTeam, ChangeTeam, OnlineMenu, Admin,
    ];
    screens
        .into_iter()
        .chain((0..settings::TABS.len()).map(Settings))
        .chain(Place::ALL.map(Backend))
        .map(Screen::name)
}

/// Those of them that need an account.
pub fn signed_in_screens() -> impl Iterator<Item = String> {
    Place::ALL
        .into_iter()
        .filter(|place| *place != Place::SignIn)
        .map(|place| place.parts().0.into())
}

impl Screen {
    fn parts(self) -> (&'static str, fn(Sight) -> Page) {
        match self {
            Self::Title => ("title", front::title),
            Self::NewPlayer => ("new-player", front::new_player),
            Self::FirstCar => ("first-car", front::first_car),
            Self::Main => ("main-menu", front::main_menu),
            Self::Play => ("play", play::modes),
            Self::Exhibition => ("exhibition", play::exhibition),
            Self::Mutators => ("mutators", play::mutators),
            Self::Arenas => ("arenas", play::arenas),
            Self::Training => ("training", play::training),
            Self::Loading => ("loading", play::loading),
            Self::Garage => ("garage", garage::page),
            Self::NewItem => ("new-item", garage::reveal::page),
            Self::Profile => ("profile", profile::emblems),
            Self::Career => ("career", profile::career),
            Self::History => ("history", profile::history),
            Self::Pause => ("pause", in_game::pause),
            Self::ChooseTeam => ("choose-team", in_game::choose_team),
            Self::Results => ("results", in_game::results),
            Self::TrainingResults => ("training-results", in_game::training_results),
            Self::Bindings => ("bindings", bindings::list),
            Self::Replays => ("replays", watching::list),
            Self::Viewer => ("viewer", watching::transport::page),
            Self::ViewerMenu => ("viewer-menu", watching::menu),
            Self::TakeOver => ("take-over", watching::take_over),
            Self::ReplayStats(_) => ("replay-stats", watching::stats::page),
            Self::PrivateMatch => ("private-match", online::private_match),
            Self::CreateMatch => ("create-match", online::create_match),
            Self::Joining => ("joining", online::joining),
            Self::OnlineTeam => ("online-team", online::in_match::teams),
            Self::ChangeTeam => ("change-team", online::in_match::teams),
            Self::OnlineMenu => ("online-menu", online::in_match::menu),
            Self::Admin => ("match-admin", online::admin::page),
            Self::Backend(place) => place.parts(),
            Self::Credits => ("credits", dialogs::credits),
            Self::Notice => ("notice", dialogs::notice),
            Self::Binding { .. } => ("binding", bindings::prompt),
            Self::Confirm(_) => ("confirm", questions::page),
            Self::Settings(_) => ("settings", settings::page),
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Settings(tab) => format!("settings-{}", slug(settings::TABS[tab].0)),
            _ => self.parts().0.into(),
        }
    }

    pub(super) fn page(self, sight: Sight) -> Page {
        let mut page = self.parts().1(sight);
        page.is_form = self.is_form();
        page
    }

    /// Its letters are for its fields, and never move about or close it. Every screen with a password is one.
    pub(super) fn is_form(self) -> bool {
        use Place::*;
        matches!(
            self,
            Self::PrivateMatch
                | Self::Backend(
                    SignIn
                        | ChangePassword
                        | DeleteAccount
                        | Redeem
                        | NewTournament
                        | Entry(_)
                        | ClubSettings
                )
        )
    }

    /// What going back does, if anything.
    pub(super) fn back(
        self,
        setup: &crate::Setup,
        account: &crate::account::Account,
    ) -> Option<Act> {
        match self {
            Self::Title
            | Self::Main
            | Self::Loading
            | Self::ChooseTeam
            | Self::Results
            | Self::OnlineTeam
            | Self::Backend(Place::MatchFound | Place::CloudChoice)
            | Self::TrainingResults => None,
            Self::Joining => Some(online::backs_out()),
            Self::NewItem => Some(garage::reveal::dismiss(setup, account)),
            Self::Viewer => Some(act(|turn| turn.menus.open(Self::ViewerMenu))),
            _ => Some(act(|turn| turn.menus.close())),
        }
    }

    /// What it does after `ticks` without any control being operated.
    pub(super) fn by_itself(
        self,
        ticks: u32,
        is_second_press: bool,
        Context { setup, hands, account, .. }: Context,
    ) -> Option<Act> {
        match self {
            Self::Title if hands.newly_down.is_some() => Some(front::enter()),
            Self::NewPlayer if ticks == 1 && !hands.is_on_gamepad() => Some(act(|turn| {
                turn.menus
                    .stack
                    .last_mut()
                    .into_iter()
                    .for_each(|layer| layer.focus = Default::default());
                turn.menus.queue(soccar_ui::widgets::Nudge::Accept);
            })),
            // Its item may have been taken back, or the player signed out.
            Self::NewItem if Novelty::next(setup, account).is_none() => {
                Some(act(|turn| turn.menus.close()))
            }
            Self::Main
            | Self::Backend(
                Place::Shop | Place::Inventory | Place::TradeIn | Place::Schedule | Place::Rewards,
            ) if Novelty::next(setup, account).is_some() => Some(act(|turn| {
                turn.menus.open(Self::NewItem);
                turn.menus.sounds = vec![ids::REVEAL_SOUND];
            })),
            Self::Loading if ticks >= LOADING_TICKS => Some(act(|turn| {
                turn.menus.close();
                turn.setup.screen = None;
            })),
            Self::Binding { action, on_gamepad } => {
                let is_meant = !is_second_press || Seeded::of(setup).is(Fault::DoubleClickLands);
                bindings::listen(action, on_gamepad, hands.newly_down.filter(|_| is_meant), ticks)
            }
            _ => None,
        }
    }

    /// How far right the car on show stands, and how far off the camera is.
    pub(super) fn framing(self) -> [f32; 2] {
        match self {
            Self::Title => [0.0, 440.0],
            Self::NewItem => [0.0, 320.0],
            Self::Main => [0.3, 330.0],
            Self::Backend(Place::Shop | Place::Offer(..)) => [0.52, 380.0],
            _ => [0.52, 400.0],
        }
    }

    pub(super) fn has_card(self, sight: Sight) -> bool {
        let is_bare = matches!(
            self,
            Self::NewItem | Self::Settings(_) | Self::Bindings | Self::Binding { .. }
        );
        self == Self::Results || (!is_bare && sight.menus.has(|screen| screen == Self::Main))
    }

    /// What dims the scene, over the `whole` frame.
    pub(super) fn backdrop(self, sight: Sight, whole: Rect) -> Option<Node> {
        let dimmed = |alphas: [f32; 2]| {
            fading(whole.size().x + 4.0, whole.size().y, alphas.map(|alpha| rgba(0x020814, alpha)))
                .moved(whole.min.x - 2.0, 360.0)
        };
        let shade = match self {
            Self::Loading | Self::Joining => flat(whole.inset(-2.0), 0.0, rgba(0x020814, 1.0)),
            Self::Notice
            | Self::Confirm(_)
            | Self::Binding { .. }
            | Self::Credits
            | Self::Backend(Place::Bracket(_)) => dimmed([0.6; 2]),
            Self::Settings(_)
            | Self::Bindings
            | Self::ChooseTeam
            | Self::OnlineTeam
            | Self::ChangeTeam => dimmed([0.25; 2]),
            Self::Backend(place) if place.is_dialog() => dimmed([0.6; 2]),
            Self::Backend(Place::MatchFound) => dimmed([0.25; 2]),
            _ if sight.menus.is_in_front() => return None,
            Self::Viewer => return None,
            _ => dimmed([0.75, 0.3]),
        };
        Some(shade.named("shade"))
    }
}
