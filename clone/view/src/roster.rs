//! Who is in the match that is shown, and what the person at the screen has to do with it.

use std::sync::Arc;

use soccar_controls::PLAYER;
use soccar_faults::SeededFault;
use soccar_psynet::records::TeamSettings;
use soccar_setup::palettes::DEFAULT_SWATCHES;
use soccar_setup::{Entrant, MatchConfig, Preferences};
use soccar_sim::Team;

use crate::outfit::Outfit;
use crate::style::team_name;

/// Who is in the match that is shown. Its cars are numbered as the tableau's are.
#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    pub cars: Vec<Entrant>,
    pub role: Role,
    pub online: Option<OnlineDetails>,
}

/// What the person at the screen has to do with the first car.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Driver,
    /// The camera follows that car, and someone else drives it.
    Spectator,
    ReplayViewer,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OnlineDetails {
    /// One for each car.
    pub pings_ms: Vec<u16>,
    pub booking: BookingDetails,
}

/// What a backend adds to a match that it has made. It is empty for any other.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BookingDetails {
    /// One for each car.
    pub badges: Vec<Badge>,
    /// A team has a name and colours if all its players have the same ones.
    pub teams: [Option<TeamSettings>; 2],
    /// In a tournament: the games that each team has won, and the number that wins the series.
    pub series: Option<([usize; 2], usize)>,
}

/// What a backend shows beside a player's name. Either text may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Badge {
    pub club_tag: String,
    pub title: String,
    /// 0 for the usual colour.
    pub title_rgb: u32,
}

impl Roster {
    /// For a match that is played here.
    pub fn of(config: &MatchConfig) -> Self {
        let role = if config.cars[PLAYER].is_bot() { Role::Spectator } else { Role::Driver };
        Self { cars: config.entrants().collect(), role, online: None }
    }

    pub fn is_spectating(&self) -> bool {
        self.role == Role::Spectator
    }

    /// Whether the person at the screen drives `car`.
    pub fn is_own(&self, car: usize) -> bool {
        car == PLAYER && self.role == Role::Driver
    }

    pub fn name(&self, car: usize) -> String {
        self.cars[car].shown_name(car)
    }

    pub(crate) fn booking(&self) -> Option<&BookingDetails> {
        self.online.as_ref().map(|online| &online.booking)
    }

    pub(crate) fn badge(&self, car: usize) -> Option<&Badge> {
        self.booking()?.badges.get(car)
    }

    /// The name, after the club's tag if there is one.
    pub(crate) fn tagged_name(&self, car: usize) -> String {
        match self.badge(car).filter(|badge| !badge.club_tag.is_empty()) {
            Some(badge) => format!("[{}] {}", badge.club_tag, self.name(car)),
            None => self.name(car),
        }
    }

    /// In capitals.
    pub(crate) fn team_name(&self, team: Team) -> String {
        let named = self.booking().and_then(|booking| booking.teams[team.index()].as_ref());
        named.map_or(team_name(team).into(), |named| named.name.to_uppercase())
    }

    pub(crate) fn outfits(&self, preferences: &Preferences, fault: SeededFault) -> Arc<[Outfit]> {
        let outfit = |mut car: Entrant| {
            if preferences.default_team_colours {
                [car.loadout.blue, car.loadout.orange, _] = DEFAULT_SWATCHES;
            }
            Outfit::new(&car, fault)
        };
        self.cars.iter().cloned().map(outfit).collect()
    }
}
