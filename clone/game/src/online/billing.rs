//! What a backend adds to a match that it has booked: who may wear what, their tags and titles, and the teams' names.

use soccar_psynet::economy::TITLE;
use soccar_psynet::records::{Place, TeamSettings};
use soccar_sim::Team;

use crate::account::Account;
use crate::faults::{Fault, Seeded};
use crate::items::palettes::ACCENTS;
use crate::{Entrant, Setup};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Billing {
    /// For each car: its club's tag, and its title with that title's colour or 0. Either may be empty.
    pub cars: Vec<(String, String, u32)>,
    /// A team has a name if all its players have the same one.
    pub teams: [Option<TeamSettings>; 2],
    /// In a tournament: the games that each team has won, and the number that wins the series.
    pub series: Option<([usize; 2], usize)>,
}

fn nearest_accent(rgb: u32) -> u8 {
    let distance = |accent: u32| -> u32 {
        accent
            .to_be_bytes()
            .into_iter()
            .zip(rgb.to_be_bytes())
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum()
    };
    (0..).zip(ACCENTS).min_by_key(|(_, accent)| distance(*accent)).map_or(0, |(index, _)| index)
}

impl Billing {
    /// Changes `cars` to what the backend vouches for. A named team's take its first colour as their accent.
    pub fn apply(account: &Account, own: &Setup, cars: &mut [Entrant]) -> Self {
        let Some((reservation, _)) = account.booking(own) else { return Self::default() };
        let (places, products) = (&reservation.players, &account.holdings().products);
        let teams = Team::BOTH.map(|team| {
            let mut settings = places
                .iter()
                .filter(|place| usize::from(place.team) == team.index())
                .map(|place| &place.team_settings);
            settings
                .next()
                .filter(|first| !first.name.is_empty() && settings.all(|other| other == *first))
                .cloned()
        });
        let bill = |car: &mut Entrant| {
            let place = places
                .iter()
                .find(|place| car.bot.is_none() && car.name.as_ref() == Some(&place.player_name));
            let Place { loadout, club_tag, .. } = place.cloned().unwrap_or_default();
            if !Seeded::of(own).is(Fault::LoadoutUnchecked) {
                car.keep_only(&loadout, products);
            }
            teams[car.team.index()]
                .iter()
                .for_each(|team| car.loadout.accent = nearest_accent(team.colors.primary_color));
            let title = loadout
                .iter()
                .filter_map(|product| products.product(product.product_id))
                .find(|info| info.slot == TITLE);
            (
                club_tag,
                title.map(|info| info.label.clone()).unwrap_or_default(),
                title.map_or(0, |info| info.color),
            )
        };
        let cars = cars.iter_mut().map(bill).collect();
        let mut matches = account.known.contests.own.iter().flat_map(|bracket| &bracket.matches);
        let series = matches.find(|series| {
            series.games.iter().any(|game| game.match_guid == reservation.join_name)
        });
        Self {
            cars,
            teams,
            series: series.map(|series| (series.wins(), usize::from(series.best_of / 2 + 1))),
        }
    }
}

impl Setup {
    pub(crate) fn billing(&self) -> Option<&Billing> {
        self.remote.as_ref().map(|remote| &remote.billing)
    }

    /// After their club's tag, if they have one.
    pub(crate) fn tagged_name(&self, car: usize) -> String {
        match self.billing().and_then(|billing| billing.cars.get(car)) {
            Some((tag, ..)) if !tag.is_empty() => format!("[{tag}] {}", self.name(car)),
            _ => self.name(car),
        }
    }

    /// In capitals.
    pub(crate) fn team_name(&self, team: Team) -> String {
        let named = self.billing().and_then(|billing| billing.teams[team.index()].as_ref());
        named.map_or(crate::hud::style::team_name(team).into(), |named| named.name.to_uppercase())
    }
}
