//! What a backend adds to a match that it has booked: who may wear what, their tags and titles, and the teams' names.

use soccar_account::remove_unowned;
use soccar_faults::Fault;
use soccar_psynet::economy::TITLE;
use soccar_psynet::records::Place;
use soccar_setup::Entrant;
use soccar_setup::palettes::ACCENTS;
use soccar_sim::Team;
use soccar_view::{Badge, BookingDetails};

use crate::environment::Environment;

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

/// What the backend says of the match, if it made it. `cars` are stripped of items that their drivers do not own,
/// and those of a team with colours take its first colour as their accent.
pub(super) fn apply_booking(env: Environment, cars: &mut [Entrant]) -> BookingDetails {
    let Some((reservation, _)) = env.account.booking(env.config) else {
        return BookingDetails::default();
    };
    let places = &reservation.players;
    let products = &env.account.inventory().products;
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
    let mut badges = Vec::new();
    for car in cars {
        let is_theirs =
            |place: &&Place| car.bot.is_none() && car.name.as_ref() == Some(&place.player_name);
        let Place { loadout, club_tag, .. } =
            places.iter().find(is_theirs).cloned().unwrap_or_default();
        if !env.fault.is(Fault::LoadoutUnchecked) {
            remove_unowned(car, &loadout, products);
        }
        if let Some(team) = &teams[car.team.index()] {
            car.loadout.accent = nearest_accent(team.colors.primary_color);
        }
        let title = loadout
            .iter()
            .filter_map(|product| products.product(product.product_id))
            .find(|info| info.slot == TITLE);
        badges.push(Badge {
            club_tag,
            title: title.map(|info| info.label.clone()).unwrap_or_default(),
            title_rgb: title.map_or(0, |info| info.color),
        });
    }
    let bracket = env.account.known.tournaments.own.iter();
    let series = bracket
        .flat_map(|bracket| &bracket.matches)
        .find(|series| series.games.iter().any(|game| game.match_guid == reservation.join_name))
        .map(|series| (series.wins(), usize::from(series.best_of / 2 + 1)));
    BookingDetails { badges, teams, series }
}
