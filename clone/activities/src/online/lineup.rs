//! Keeping the roster in step with the host's lineup, as players come, go and change teams.

use std::sync::Arc;

use soccar_net::protocol::{Lineup, Terms};
use soccar_setup::{Entrant, Loadout, bot_name};
use soccar_view::{OnlineDetails, Role, Roster};

use super::OnlineMatch;
use super::booking::apply_booking;
use crate::environment::Environment;
use crate::live::goal_replays::GoalReplays;

impl OnlineMatch {
    /// Shows whoever is in the match now. The view starts afresh if the cars or their order have changed.
    pub(super) fn follow_lineup(&mut self, env: Environment, is_new_round: bool) {
        let earlier_order = self.order.clone();
        let earlier = self.live.roster.clone();
        self.update_roster(env);
        let Some(tableau) = self.predicted_tableau(self.tableau.tick) else { return };
        let restarts = is_new_round || self.order != earlier_order;
        if !restarts && earlier.cars == self.live.roster.cars {
            return;
        }
        let live = &mut self.live;
        live.presenter.change_drivers(env.assets.pack(), &live.roster, env.preferences());
        if !restarts {
            return;
        }
        // Every arena has the same shape, so one that this game lacks can be played in another.
        let hosts = self.client.terms().map_or("", |terms| &terms.arena);
        let known = env.assets.arenas().find(|(id, _)| id.eq_ignore_ascii_case(hosts));
        if let Some((arena, _)) = known.filter(|(id, _)| **id != live.arena) {
            live.arena.clone_from(arena);
            live.presenter.set_arena(env.assets, arena, env.preferences());
        }
        live.presenter.restart(&tableau);
        live.reset_camera(env, live.presenter.follows_ball(), &tableau);
        live.goal_replays = GoalReplays::online(env.fault);
        self.tableau = tableau;
    }

    fn update_roster(&mut self, env: Environment) {
        let Some(predicted) = self.client.predicted() else { return };
        // The results keep the names of those who earned them, whoever leaves or changes team.
        if self.has_joined() && predicted.winner().is_some() && self.round == self.client.round() {
            return;
        }
        self.round = self.client.round();
        let Some(terms) = self.client.terms() else { return };
        let lineup = self.client.lineup();
        let own_seat = self.client.seat();
        let taken = || (0..terms.seats()).filter(|seat| !lineup.is_empty(*seat));
        let followed = taken().find(|seat| *seat >= self.followed).or(taken().next());
        // With no car at all, the camera waits behind an empty seat.
        let first = own_seat.or(followed).unwrap_or(0);
        self.order = [first].into_iter().chain(taken().filter(|seat| *seat != first)).collect();

        let mut cars: Vec<_> = self.order.iter().map(|seat| entrant(lineup, *seat)).collect();
        let booking = apply_booking(env, &mut cars);
        let pings = &self.client.report().pings_ms;
        let pings_ms = self.order.iter().map(|seat| pings.get(*seat).copied().unwrap_or(0));
        self.live.roster = Arc::new(Roster {
            cars,
            role: if own_seat.is_some() { Role::Driver } else { Role::Spectator },
            online: Some(OnlineDetails { pings_ms: pings_ms.collect(), booking }),
        });
    }
}

fn entrant(lineup: &Lineup, seat: usize) -> Entrant {
    let (bot, hitbox) = lineup.seats.get(seat).copied().unwrap_or_default();
    let mut car = Entrant { team: Terms::team_of(seat), hitbox, ..Entrant::default() };
    if let Some(member) = lineup.in_seat(seat) {
        let look = toml::from_slice::<Loadout>(&member.driver.look).ok();
        car.name = Some(member.driver.name.clone());
        car.loadout = look.filter(|look| look.validate().is_ok()).unwrap_or_default();
    } else {
        car.name = Some(bot_name(seat).into());
        car.bot = bot;
    }
    car
}
