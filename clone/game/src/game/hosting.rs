//! What this workspace's own hosts and bench need of a game, beyond its public interface. It may change.

use soccar_account::Account;
use soccar_activities::{Activity, Viewer};
use soccar_assets::Highlight;
use soccar_controls::Action;
use soccar_faults::Fault;
use soccar_menus::Screen;
use soccar_net::Client;
use soccar_setup::Opening;
use soccar_sim::Play;
use soccar_view::Presentation;

use super::Game;

#[doc(hidden)]
impl Game {
    /// This new game, with what no recording depends on taken from the one that it replaces, such as the account.
    pub fn continuing(mut self, earlier: &Self) -> Self {
        self.account = earlier.account.clone();
        self.account.cloud.forget_revision();
        if let (Activity::Front(front), Activity::Front(earlier_front)) =
            (&mut self.activity, &earlier.activity)
        {
            front.showroom = earlier_front.showroom.clone();
            self.soundtrack.music = earlier.soundtrack.music.clone();
        }
        self.menus.state.take_over_from(&earlier.menus.state);
        self
    }

    /// Makes the ticks of a local match cheaper, for a caller that will never again read more than this of it.
    pub fn present_at_most(&mut self, presentation: Presentation) {
        if let Some(local) = self.activity.local_mut() {
            let presenter = &mut local.live.presenter;
            presenter.presentation = presenter.presentation.min(presentation);
        }
    }

    /// Whether what the game does now depends on a backend.
    pub fn is_with_backend(&self) -> bool {
        self.menus.has_online_screen()
            || (self.account.login().is_some() && self.activity.is_front())
    }

    /// Whether its input is enough to play it again, and cannot be a password.
    pub fn may_be_recorded(&self) -> bool {
        let has_password = self.menus.state.has(Screen::PrivateMatch)
            && !self.origin.fault.is(Fault::PasswordRecorded);
        self.activity.online().is_none()
            && !self.is_with_backend()
            && !has_password
            && !self.menus.state.is_offering_a_profile()
    }

    /// Whether the main menu is open, with nothing over it and no double click under way.
    pub fn is_at_home(&self) -> bool {
        self.menus.is_at_home()
    }

    /// Whether the loading screen has yet to give way to the game.
    pub fn is_loading(&self) -> bool {
        self.origin.launch.screen == Some(Opening::Loading)
    }

    /// The ticks that had been played when the current match, replay or menu began.
    pub fn began(&self) -> u64 {
        self.origin.tick
    }

    pub fn account(&self) -> &Account {
        &self.account
    }

    /// Whether a backend made the match that is being played.
    pub fn is_booked(&self) -> bool {
        self.account.booking(&self.origin.config).is_some()
    }

    /// While the game is online.
    pub fn client(&self) -> Option<&Client> {
        self.activity.online().map(|online| &online.client)
    }

    /// The host's number for one of the tableau's cars.
    pub fn seat_of(&self, car: usize) -> Option<usize> {
        self.activity.online()?.seat_of(car)
    }

    /// What this game's camera would see of its host's own match.
    pub fn mirroring(&self, hosted: &Play) -> Self {
        let mut game = self.clone();
        if let Activity::Online(online) = &mut game.activity {
            online.show_hosted(hosted);
        }
        game
    }

    /// How far the player held an action during the last tick, by whatever means.
    pub fn action(&self, action: Action) -> f32 {
        self.input.asked().value(action)
    }

    /// Whether the player began to press an action in the last tick.
    pub fn pressed(&self, action: Action) -> bool {
        self.input.pressed.contains(&action)
    }

    /// The replay's highlights that the last tick played through.
    pub fn highlights_passed(&self) -> impl Iterator<Item = Highlight> {
        self.activity.viewer().into_iter().flat_map(Viewer::highlights_passed)
    }
}
