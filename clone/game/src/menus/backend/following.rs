//! Keeping the backend's screens in step with the account: what each asks for, and which open and close by themselves.

use soccar_psynet::records::TourStage;
use soccar_psynet::services::*;
use soccar_sim::facts::TICKS_PER_S;

use super::*;

impl Place {
    /// What it asks for when it opens, and again now and then. An offer's price stays as it was first shown.
    pub(in crate::menus) fn refresh(self, ticks: u32, account: &Account, desk: &Desk) -> Vec<Wish> {
        let (player_id, is_due) =
            (account.id(), |seconds: u32| ticks % (seconds * TICKS_PER_S) == 1);
        match self {
            _ if !account.is_signed_in() => Vec::new(),
            Self::Playlists | Self::Party if ticks % 1200 == 60 => vec![
                Wish::call(GetPopulation {}),
                Wish::call(GetPlayerPartyInfo {}),
                Wish::call(GetPlayerSkill { player_id }),
                Wish::call(GetBanStatus { players: vec![player_id] }),
            ],
            Self::Shop if is_due(30) => vec![Wish::call(GetStandardShops {})],
            Self::Wallet if is_due(10) => vec![Wish::call(GetLedger { player_id })],
            Self::Schedule if is_due(5) => {
                vec![Wish::call(GetSchedule {}), Wish::call(GetSubscriptions { player_id })]
            }
            Self::Custom if is_due(5) => vec![tournaments::searches(desk)],
            Self::Rewards if is_due(30) => vec![Wish::call(GetCycleData { player_id })],
            Self::Placings if is_due(30) => vec![Wish::call(GetSubscriptions { player_id })],
            Self::Entry(tournament_id) | Self::Bracket(tournament_id) if is_due(3) => {
                vec![Wish::call(GetBracket { tournament_id })]
            }
            Self::Club if is_due(5) && account.known.clubs.own.is_some() => {
                vec![Wish::call(GetClubStats {})]
            }
            _ => Vec::new(),
        }
    }

    /// Its controls show things on the car, and may come or change with no move by the player.
    pub(in crate::menus) fn shows_wares(self) -> bool {
        matches!(self, Self::Shop | Self::Offer(..) | Self::Inventory | Self::TradeIn)
    }
}

impl Menus {
    /// A password lasts only as long as the form that it was typed into.
    pub(in crate::menus) fn forget_passwords(&mut self) {
        let form = self.stack.iter().rev().find_map(|layer| match layer.screen {
            Screen::Backend(
                place @ (Place::SignIn | Place::ChangePassword | Place::DeleteAccount),
            ) => Some(place),
            _ => None,
        });
        if std::mem::replace(&mut self.desk.password_form, form) != form {
            (self.desk.password, self.desk.new_password) = Default::default();
        }
    }

    pub(crate) fn owe(&mut self, place: Place) {
        self.forgive(place);
        self.desk.owed.push(place);
    }

    pub(crate) fn forgive(&mut self, place: Place) {
        self.desk.owed.retain(|owed| *owed != place);
    }

    /// Opens the next screen that is owed, unless another such is open.
    pub(crate) fn raise(&mut self, is_disputed: bool) {
        if !self.has(|screen| matches!(screen, Screen::Backend(place) if place.is_dialog())) {
            let next = if is_disputed { Some(Place::CloudChoice) } else { self.desk.owed.pop() };
            if let Some(screen) =
                next.map(Screen::Backend).filter(|next| !self.has(|screen| screen == *next))
            {
                self.interrupt(screen);
            }
        }
    }

    /// The backend has done what the form on screen asked. `next` takes its place.
    pub(crate) fn conclude(&mut self, next: Option<Place>) {
        use Place::*;
        if let Some(Screen::Backend(
            place @ (Offer(..) | Redeem | NewTournament | ClubSettings | Entry(_) | ChangePassword),
        )) = self.screen()
        {
            self.close();
            self.desk.papers.code.retain(|_| place != Redeem);
            next.into_iter().for_each(|next| self.open(Screen::Backend(next)));
        }
    }

    /// Closes what the account's state has left no use for, and opens what it leads to.
    pub(crate) fn follow(&mut self, account: &Account) {
        let (is_in, is_searching) = (account.is_signed_in(), account.searched_s().is_some());
        let playing = account
            .contention()
            .map(|(own, _)| &own.tournament)
            .filter(|about| about.stage == TourStage::Playing);
        let holds = |place| match place {
            Place::SignIn => !is_in,
            Place::MatchFound | Place::RankChange => true,
            Place::Searching => is_searching,
            Place::Rejoin => is_in && account.known.may_rejoin,
            Place::CloudChoice => account.cloud.is_disputed(),
            Place::Entry(id) => is_in && playing.is_none_or(|about| about.id != id),
            _ => is_in,
        };
        let was_at_door =
            self.has(|screen| matches!(screen, Screen::Backend(Place::SignIn | Place::Playlists)));
        let door = Screen::Backend(if is_in { Place::Playlists } else { Place::SignIn });
        // A question goes with the screen that asked it.
        let mut is_kept = true;
        self.stack.retain(|layer| {
            is_kept = match layer.screen {
                Screen::Backend(place) => holds(place),
                Screen::Confirm(_) => is_kept,
                _ => true,
            };
            is_kept
        });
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
