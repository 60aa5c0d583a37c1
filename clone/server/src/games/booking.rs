//! Putting searchers in matches. A match is stored, then its host is told, and once the host is ready, its players.

use soccar_psynet::ErrorType::*;
use soccar_psynet::Playlist;
use soccar_psynet::facts::BACKFILL_UNTIL_S;
use soccar_psynet::pushes::{PlayersChanged, Reserve, Reserved};
use soccar_psynet::records::*;
use soccar_psynet::services::{JOIN_PRIVATE, JoinMatch, RECONNECT, ReservationsReady};

use super::Search;
use super::cosmetics::{self, Cosmetics};
use crate::Backend;
use crate::error::{Error, Result, refuse, required};
use crate::lobby::Lobby;
use crate::matchmaker::{self, Seeker};

/// A match that has not ended.
pub(crate) struct LiveMatch {
    pub host: String,
    pub record: Match,
    /// The rating that the match's first players were matched at.
    mu: Option<f64>,
    /// The host's last report on the match. `seen_at` is when it came, or else when the match was booked or loaded.
    pub seen: Option<Hosted>,
    pub seen_at: i64,
    /// The reservations that the host has not yet confirmed, each with the time it was sent.
    pub(super) unconfirmed: Vec<(Reserve, i64)>,
    pub cosmetics: Cosmetics,
}

impl LiveMatch {
    pub fn new(host: String, record: Match, now: i64) -> Self {
        Self {
            host,
            record,
            mu: None,
            seen: None,
            seen_at: now,
            unconfirmed: Vec::new(),
            cosmetics: Cosmetics::new(),
        }
    }

    pub fn shift(&mut self, step_s: i64) {
        self.seen_at += step_s;
        for (_, since) in &mut self.unconfirmed {
            *since += step_s;
        }
    }

    pub fn stayers(&self) -> impl Iterator<Item = &MatchPlayer> {
        self.record.players.iter().filter(|player| !player.abandoned)
    }

    /// The emptier team, if it has room for them.
    fn room_for(&self, playlist: Playlist, search: &Search, seeker: &Seeker) -> Option<u8> {
        let has_time =
            self.seen.as_ref().is_some_and(|seen| seen.time_remaining >= BACKFILL_UNTIL_S);
        let has_been_in =
            self.record.players.iter().any(|player| search.members.contains(&player.player_id));
        let count = |team| self.stayers().filter(|player| player.last_team == team).count();
        let team = u8::from(count(1) < count(0));
        let suits =
            self.record.playlist == playlist.id && self.mu.is_some_and(|mu| seeker.would_meet(mu));
        (suits && has_time && !has_been_in && count(team) + seeker.size <= playlist.team_size)
            .then_some(team)
    }
}

/// Searches that have found a match, each with its team.
struct Booking {
    guid: String,
    host: String,
    playlist: Playlist,
    /// `None` for a match that is being played.
    mu: Option<f64>,
    searches: Vec<(Search, u8)>,
}

impl Lobby {
    fn seekers(&self, playlist: Playlist, now: i64) -> (Vec<PlayerId>, Vec<Seeker>) {
        let seeker = |(leader, search): (&PlayerId, &Search)| {
            let (_, mu) = search.playlists.iter().find(|(own, _)| *own == playlist)?;
            Some((
                *leader,
                Seeker {
                    size: search.members.len(),
                    mu: *mu,
                    waited_s: (now - search.since) as u32,
                },
            ))
        };
        self.searches.iter().filter_map(seeker).unzip()
    }

    /// Books one waiting search into each casual match that has room.
    fn backfills(&mut self, playlist: Playlist, now: i64) -> Vec<Booking> {
        let (leaders, seekers) = self.seekers(playlist, now);
        let mut waiting: Vec<_> = leaders.into_iter().zip(seekers).collect();
        waiting.sort_by_key(|(_, seeker)| std::cmp::Reverse(seeker.waited_s));
        let is_open = |live: &LiveMatch| {
            live.record.playlist == playlist.id
                && live.stayers().count() < 2 * playlist.team_size
                && self.hosts.get(&live.host).is_some_and(|host| !host.load.is_draining)
        };
        let mut bookings = Vec::new();
        for (guid, live) in self.matches.iter().filter(|(_, live)| is_open(live)) {
            let fits = |(leader, seeker): &(PlayerId, Seeker)| {
                Some((*leader, live.room_for(playlist, self.searches.get(leader)?, seeker)?))
            };
            if let Some((leader, team)) = waiting.iter().find_map(fits) {
                let searches =
                    Vec::from_iter(self.searches.remove(&leader).map(|search| (search, team)));
                bookings.push(Booking {
                    guid: guid.clone(),
                    host: live.host.clone(),
                    playlist,
                    mu: None,
                    searches,
                });
            }
        }
        bookings
    }

    /// Takes the searches that it books out of the queue.
    fn bookings(&mut self, now: i64, new_guid: impl Fn() -> String) -> Vec<Booking> {
        let mut vacancies = self.vacancies();
        let mut bookings = Vec::new();
        // When hosts are scarce, the playlist with the longest wait has the first of them.
        let mut playlists: Vec<_> = Playlist::all().collect();
        playlists.sort_by_cached_key(|playlist| {
            std::cmp::Reverse(
                self.seekers(*playlist, now).1.iter().map(|seeker| seeker.waited_s).max(),
            )
        });
        for playlist in playlists {
            if !playlist.is_ranked {
                bookings.extend(self.backfills(playlist, now));
            }
            let (leaders, seekers) = self.seekers(playlist, now);
            for pairing in
                matchmaker::pass(playlist, &seekers, vacancies.iter().map(|(_, free)| free).sum())
            {
                let Some((host, free)) = vacancies.iter_mut().max_by_key(|(_, free)| *free) else {
                    break;
                };
                *free -= 1;
                let teams = (0..)
                    .zip(&pairing)
                    .flat_map(|(team, indices)| indices.iter().map(move |index| (*index, team)));
                let searches = teams
                    .filter_map(|(index, team)| {
                        Some((self.searches.remove(&leaders[index])?, team))
                    })
                    .collect();
                let mu = Some(seekers[pairing[0][0]].mu);
                bookings.push(Booking {
                    guid: new_guid(),
                    host: host.clone(),
                    playlist,
                    mu,
                    searches,
                });
            }
        }
        bookings
    }

    /// Gives them their places, and returns those.
    fn seat(&mut self, booking: &Booking, now: i64) -> Vec<MatchPlayer> {
        let mut players = Vec::new();
        for (search, team) in &booking.searches {
            if booking.mu.is_some() {
                self.last_waits.insert(booking.playlist.id, (now - search.since) as u32);
            }
            for &player_id in &search.members {
                self.playing.insert(player_id, booking.guid.clone());
                let party_leader_id = search.members[0];
                players.push(MatchPlayer {
                    player_id,
                    player_name: self.name(player_id),
                    last_team: *team,
                    party_leader_id,
                    ..MatchPlayer::default()
                });
            }
        }
        let record = Match {
            match_guid: booking.guid.clone(),
            record_start_timestamp: now,
            playlist: booking.playlist.id,
            winning_team: -1,
            ..Match::default()
        };
        let live = self.matches.entry(booking.guid.clone()).or_insert(LiveMatch {
            mu: booking.mu,
            ..LiveMatch::new(booking.host.clone(), record, now)
        });
        live.record.players.extend(players.clone());
        players
    }

    fn place(&self, player: &MatchPlayer, live: &LiveMatch, join_password: String) -> Place {
        let id = player.player_id;
        let bracket = self.tournaments.get(&live.record.tournament_id).map(|tour| &tour.bracket);
        let entered = bracket.and_then(|bracket| {
            bracket.team_of(id)?.players.iter().find(|own| own.player_id == id)
        });
        let ranked =
            self.online.get(&id).map_or(0, |online| online.skills.of(live.record.playlist).tier);
        Place {
            player_id: id,
            player_name: player.player_name.clone(),
            team: player.last_team,
            tier: entered.map_or(ranked, |entered| entered.tier),
            join_password,
            ..live.cosmetics.get(&id).cloned().unwrap_or_default()
        }
    }

    pub fn send_players(&mut self, host: &str, call: &ReservationsReady) -> Result<()> {
        let live = self.matches.get_mut(&call.match_guid).filter(|live| live.host == host);
        let live = required(live, MatchHasConcluded, "This host has no such match.")?;
        let accepted: Vec<_> = live
            .unconfirmed
            .extract_if(.., |(reserve, _)| reserve.reservation_id == call.reservation_id)
            .collect();
        let live = &self.matches[&call.match_guid];
        let Match { playlist, team_size, .. } = live.record;
        let players: Vec<_> =
            live.stayers().map(|player| self.place(player, live, String::new())).collect();
        let sent: Vec<_> = accepted.into_iter().flat_map(|(reserve, _)| reserve.players).collect();
        for there in players.iter().filter(|there| {
            !sent.is_empty() && sent.iter().all(|place| place.player_id != there.player_id)
        }) {
            self.push(
                there.player_id,
                PlayersChanged { match_guid: call.match_guid.clone(), players: players.clone() },
            );
        }
        for place in sent {
            let reservation = Reservation {
                reservation_id: call.reservation_id.clone(),
                server_name: host.split('/').next().unwrap_or_default().into(),
                server_address: self.address_for(place.player_id, host),
                playlist,
                join_name: call.match_guid.clone(),
                join_password: place.join_password,
                players: players.clone(),
                create: false,
                team_size,
            };
            self.push(place.player_id, Reserved { reservation });
        }
        Ok(())
    }
}

impl Backend {
    /// Asks a match's host to expect these players, each with a new password.
    fn reserve(&self, lobby: &mut Lobby, guid: &str, players: &[MatchPlayer], is_new: bool) {
        let Some(live) = lobby.matches.get(guid) else { return };
        let Match { playlist, team_size, .. } = live.record;
        let players =
            players.iter().map(|player| lobby.place(player, live, self.secrets.token())).collect();
        let reserve = Reserve {
            match_guid: guid.into(),
            reservation_id: self.secrets.token(),
            playlist,
            players,
            is_new,
            team_size,
        };
        if let Some(live) = lobby.matches.get_mut(guid) {
            if let Some(host) = lobby.hosts.get_mut(&live.host) {
                host.outbox.push(reserve.clone());
            }
            live.unconfirmed.push((reserve, self.now()));
        }
    }

    /// Starts a match that is already stored, and did not come from a search.
    pub(crate) fn open_match(&self, lobby: &mut Lobby, live: LiveMatch) {
        let guid = live.record.match_guid.clone();
        let players = live.record.players.clone();
        tracing::info!(
            game = guid,
            tournament = live.record.tournament_id,
            host = live.host,
            "booked"
        );
        lobby.playing.extend(players.iter().map(|player| (player.player_id, guid.clone())));
        lobby.matches.insert(guid.clone(), live);
        self.reserve(lobby, &guid, &players, true);
    }

    pub(crate) async fn make_matches(&self) -> Result<()> {
        if self.lobby().searches.is_empty() {
            return Ok(());
        }
        // Every change to a live match is made under the write lock, so none can overtake another.
        let mut txn = self.store.begin_write().await?;
        let now = self.now();
        let booked: Vec<_> = {
            let mut lobby = self.lobby();
            let bookings = lobby.bookings(now, || self.secrets.token());
            let seat = |booking: Booking| {
                (
                    lobby.seat(&booking, now),
                    serde_json::json!(lobby.matches[&booking.guid].record),
                    booking,
                )
            };
            bookings.into_iter().map(seat).collect()
        };
        let storing = async {
            for (players, record, Booking { guid, host, .. }) in &booked {
                let cosmetics = cosmetics::load(txn.db(), players, None).await?;
                self.lobby()
                    .matches
                    .entry(guid.clone())
                    .and_modify(|live| live.cosmetics.extend(cosmetics));
                sql!("INSERT INTO matches VALUES ($1, $2, 0, $3) ON CONFLICT (guid) DO UPDATE SET record = $3", guid, host, record.to_string())
                    .execute(txn.db())
                    .await?;
            }
            txn.commit().await
        };
        let stored: Result<_, Error> = storing.await;
        let mut lobby = self.lobby();
        for (players, _, booking) in &booked {
            if stored.is_ok() {
                for (search, _) in &booking.searches {
                    self.metrics.waits.observe((now - search.since) as f64);
                }
                self.reserve(&mut lobby, &booking.guid, players, booking.mu.is_some());
                tracing::info!(
                    game = booking.guid,
                    playlist = booking.playlist.id,
                    players = players.len(),
                    host = booking.host,
                    "booked"
                );
            } else {
                lobby.unseat(
                    &booking.guid,
                    players.iter().map(|player| player.player_id),
                    "The backend has had a fault. Search again.",
                );
            }
        }
        stored.map(drop)
    }

    pub(crate) fn join_match(&self, me: PlayerId, call: JoinMatch) -> Result<()> {
        match call.join_type.as_str() {
            JOIN_PRIVATE => {
                self.count_match_guess(me, &call.server_name, &call.password)?;
                self.lobby().join_private(me, call)
            }
            RECONNECT => {
                let mut lobby = self.lobby();
                let live = lobby.playing.get(&me).and_then(|guid| lobby.matches.get(guid));
                let live = required(live, MatchHasConcluded, "You have no match to return to.")?;
                required(
                    lobby.hosts.get(&live.host),
                    ServerNotFound,
                    "Your match's host is not answering.",
                )?;
                let own: Vec<_> =
                    live.stayers().filter(|player| player.player_id == me).cloned().collect();
                let guid = live.record.match_guid.clone();
                self.reserve(&mut lobby, &guid, &own, false);
                Ok(())
            }
            _ => refuse(InvalidParameters, "JoinType is JoinPrivate or Reconnect."),
        }
    }
}
