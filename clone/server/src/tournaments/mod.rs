//! Tournaments. Each change to one is made on a copy, and stored in one transaction with all that it pays and books.
//! Only then is the lobby told, so a restart at any moment loses nothing and repeats nothing.

mod bracket;
pub(crate) mod creation;
mod messages;
pub(crate) mod payouts;
mod registration;
mod running;
pub(crate) mod schedule;

use std::collections::BTreeSet;

use soccar_psynet::ErrorType::TournamentNotFound;
use soccar_psynet::economy::SECOND_CHANCE_S;
use soccar_psynet::pushes::TournamentChanged;
use soccar_psynet::records::*;
use sqlx::AnyConnection;

use crate::Backend;
use crate::economy::Delivery;
use crate::error::{Result, required};
use crate::games::LiveMatch;
use crate::lobby::Lobby;
use crate::store::{WriteTxn, from_json};

/// A tournament that has not ended.
#[derive(Clone, Debug, Default)]
pub(crate) struct LiveTournament {
    pub bracket: Bracket,
    /// The digest of its password, if it has one.
    password: String,
    /// Its time in the daily schedule, or 0.
    slot: i64,
    /// Its entrants have been told that check-in is open.
    is_announced: bool,
}

/// What a transaction has done, to be applied to the lobby once it is committed.
#[derive(Default)]
pub(crate) struct Effects {
    tours: Vec<LiveTournament>,
    deliveries: Vec<Delivery>,
    games: Vec<LiveMatch>,
    /// Players who were banned from matchmaking, each with the end of the ban.
    bans: Vec<(PlayerId, i64)>,
}

impl LiveTournament {
    pub fn about(&self) -> &Tournament {
        &self.bracket.tournament
    }

    fn has_ended(&self) -> bool {
        matches!(self.about().stage, TourStage::Finished | TourStage::Cancelled)
    }

    /// Stores the tournament, and gives it an id if it has none.
    async fn store(&mut self, db: &mut AnyConnection, now: i64) -> Result<()> {
        let Bracket { tournament, teams, .. } = &mut self.bracket;
        if tournament.id == 0 {
            (tournament.id,) = rows!((i64,), "SELECT COALESCE(MAX(id), 0) + 1 FROM tournaments")
                .fetch_one(&mut *db)
                .await?;
        }
        tournament.teams_registered = bracket::merged(&*teams, tournament.team_size).len() as u32;
        let storing = sql!(
            "INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5) ON CONFLICT (id) DO UPDATE SET ended_at = $3, bracket = $5",
            self.about().id,
            self.slot,
            if self.has_ended() { now } else { 0 },
            &self.password,
            serde_json::json!(self.bracket).to_string()
        );
        Ok(storing.execute(db).await.map(drop)?)
    }
}

pub(crate) async fn load(db: &mut AnyConnection, id: i64) -> Result<Bracket> {
    let row = rows!((String,), "SELECT bracket FROM tournaments WHERE id = $1", id)
        .fetch_optional(db)
        .await?;
    from_json(&required(row, TournamentNotFound, "There is no such tournament.")?.0)
}

impl Lobby {
    /// The one that they are registered for, or are still playing in.
    pub fn tournament_of(&self, id: PlayerId) -> Option<(&LiveTournament, &TourTeam)> {
        self.tournaments.values().find_map(|tour| Some((tour, tour.bracket.contender(id)?)))
    }

    fn second_chance_of(&self, id: i64) -> Option<&LiveTournament> {
        self.tournaments.values().find(|tour| tour.about().second_chance_of == id)
    }

    fn apply(&mut self, tour: LiveTournament) {
        let id = tour.about().id;
        let after = &tour.bracket;
        let before = self.tournaments.remove(&id).unwrap_or_default();
        let players =
            before.bracket.teams.iter().chain(&after.teams).flat_map(|team| &team.players);
        for player in BTreeSet::from_iter(players.map(|player| player.player_id)) {
            let message =
                messages::for_player(&before, &tour, player, self.second_chance_of(id).is_some());
            self.push(player, TournamentChanged { bracket: after.clone(), message });
        }
        if !tour.has_ended() {
            self.tournaments.insert(id, tour);
        }
    }
}

impl Backend {
    pub(crate) async fn load_tournaments(&self, db: &mut AnyConnection) -> Result<()> {
        let rows = rows!(
            (i64, i64, String, String),
            "SELECT id, slot, password, bracket FROM tournaments WHERE ended_at = 0"
        );
        let tour = |(id, slot, password, bracket): (_, _, _, String)| {
            Ok((
                id,
                LiveTournament {
                    bracket: from_json(&bracket)?,
                    password,
                    slot,
                    is_announced: false,
                },
            ))
        };
        let tournaments =
            rows.fetch_all(&mut *db).await?.into_iter().map(tour).collect::<Result<_>>()?;
        self.lobby().tournaments = tournaments;
        self.load_slots(db).await
    }

    /// A copy to change. One that has ended is as it was left.
    async fn tour(&self, db: &mut AnyConnection, id: i64) -> Result<LiveTournament> {
        let running = self.lobby().tournaments.get(&id).cloned();
        match running {
            Some(tour) => Ok(tour),
            None => {
                Ok(LiveTournament { bracket: load(db, id).await?, ..LiveTournament::default() })
            }
        }
    }

    /// Moves its bracket on, pays whoever that finishes, opens or times its second chance, and stores it.
    async fn advance(
        &self,
        db: &mut AnyConnection,
        mut tour: LiveTournament,
        effects: &mut Effects,
    ) -> Result<()> {
        let now = self.now();
        if tour.about().stage == TourStage::Playing {
            bracket::settle(&mut tour.bracket, now);
        }
        tour.store(db, now).await?;
        let (before, second_chance) = {
            let lobby = self.lobby();
            (
                lobby.tournaments.get(&tour.about().id).cloned().unwrap_or_default(),
                lobby.second_chance_of(tour.about().id).cloned(),
            )
        };
        let finished_before =
            BTreeSet::from_iter(bracket::finishers(&before.bracket).map(|(team, _)| team.team_id));
        for (team, rounds_won) in bracket::finishers(&tour.bracket)
            .filter(|(team, _)| !finished_before.contains(&team.team_id))
        {
            effects.deliveries.extend(self.pay(db, &tour.bracket, team, rounds_won).await?);
        }
        let has_begun =
            (before.about().stage, tour.about().stage) == (TourStage::Open, TourStage::Playing);
        let is_first_round_over = tour.has_ended()
            || tour.bracket.matches.iter().all(|series| series.round > 0 || series.winner != 0);
        let second_chance = match second_chance {
            None if has_begun => schedule::second_chance(&tour, now),
            Some(mut waiting) if waiting.about().start_time == 0 && is_first_round_over => {
                waiting.bracket.tournament.start_time = now + SECOND_CHANCE_S;
                Some(waiting)
            }
            _ => None,
        };
        if let Some(mut second_chance) = second_chance {
            second_chance.store(db, now).await?;
            effects.tours.push(second_chance);
        }
        effects.tours.push(tour);
        Ok(())
    }

    /// Updates the lobby. Call it after the commit, and before the write lock is released.
    pub(crate) fn apply(
        &self,
        lobby: &mut Lobby,
        Effects { tours, deliveries, games, bans }: Effects,
    ) {
        for tour in tours {
            lobby.apply(tour);
        }
        lobby.deliver(deliveries);
        for (id, until) in bans {
            lobby.online.entry(id).and_modify(|online| online.leaver_until = until);
        }
        for live in games {
            self.open_match(lobby, live);
        }
    }

    async fn commit_tour(
        &self,
        mut txn: WriteTxn<'_>,
        tour: LiveTournament,
        mut effects: Effects,
    ) -> Result<Tournament> {
        self.advance(txn.db(), tour, &mut effects).await?;
        let about = effects.tours.last().map(|tour| tour.about().clone()).unwrap_or_default();
        let _write_lock = txn.commit().await?;
        self.apply(&mut self.lobby(), effects);
        Ok(about)
    }
}
