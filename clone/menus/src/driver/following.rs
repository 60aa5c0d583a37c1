//! The screens that open and close by themselves, as the account and the connection to a match's host change.

use soccar_account::Account;
use soccar_activities::OnlineMatch;
use soccar_net::Status;

use super::Menus;
use crate::screen::Screen;
use crate::screens::definition_of;

impl Menus {
    /// Opens the choice of profile if the cloud's `is_disputed`, and otherwise the next screen that was deferred.
    /// It does nothing while a popup is open.
    pub fn open_deferred(&mut self, is_disputed: bool) {
        if self.state.stack.iter().any(|layer| definition_of(layer.screen).is_popup) {
            return;
        }
        let next =
            if is_disputed { Some(Screen::CloudProfile) } else { self.state.online.deferred.pop() };
        if let Some(screen) = next.filter(|next| !self.state.has(*next)) {
            self.state.interrupt(screen);
        }
    }

    /// The backend has done what the form on screen asked. `next` takes the form's place.
    pub fn finish_form(&mut self, next: Option<Screen>) {
        let Some(form) = self.state.screen().filter(|form| definition_of(*form).closes_when_done)
        else {
            return;
        };
        self.state.close();
        if form == Screen::RedeemCode {
            self.state.online.fields.code.clear();
        }
        if let Some(next) = next {
            self.state.open(next);
        }
    }

    /// Closes the screens that the account's state has left no use for, and opens those that it leads to.
    pub fn follow_account(&mut self, account: &Account) {
        let may_stay = |screen: Screen| {
            definition_of(screen).online.is_none_or(|may_stay| may_stay(screen, account))
        };
        let was_at_door = self.state.has(Screen::SignIn) || self.state.has(Screen::Playlists);
        let door = if account.is_signed_in() { Screen::Playlists } else { Screen::SignIn };
        let mut is_kept = true;
        self.state.stack.retain(|layer| {
            // A question goes with the screen that asked it.
            if !matches!(layer.screen, Screen::Confirm(_)) {
                is_kept = may_stay(layer.screen);
            }
            is_kept
        });
        self.state.online.deferred.retain(|screen| may_stay(*screen));
        if was_at_door && !self.state.has(door) {
            self.state.open(door);
        }
        let is_searching = account.searched_s().is_some();
        let was_searching = std::mem::replace(&mut self.state.online.was_searching, is_searching);
        if is_searching && !was_searching && self.state.screen() == Some(door) {
            self.state.open(Screen::Searching);
        }
    }

    /// Keeps on screen whatever the state of the connection calls for. A backend made the match if it `is_booked`.
    pub fn follow_connection(&mut self, online: &OnlineMatch, is_booked: bool) {
        let client = &online.client;
        let needed = match (client.status(), client.own()) {
            (Status::Ended(_), _) => Some(Screen::Joining),
            (_, own) if is_booked && (own.is_none() || client.is_warm_up()) => {
                Some(Screen::MatchFound)
            }
            (_, None) => Some(Screen::Joining),
            (_, Some(own)) if !own.has_chosen => Some(Screen::OnlineTeam),
            _ => None,
        };
        let is_outdated = match self.state.first_screen() {
            first if needed.is_some() => first != needed,
            Some(Screen::Joining | Screen::OnlineTeam | Screen::MatchFound) => true,
            Some(Screen::Results) => !online.tableau().phase.is_over(),
            _ => false,
        };
        if is_outdated {
            self.state.replace_all(needed);
        }
    }
}
