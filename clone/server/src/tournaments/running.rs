//! Tournaments as time passes and results come in.

use soccar_psynet::economy::TOURNAMENT_PLAYLISTS;
use soccar_psynet::records::*;
use sqlx::AnyConnection;

use super::{Effects, LiveTournament, bracket, payouts};
use crate::games::{LiveMatch, cosmetics};
use crate::{Backend, Result};

impl LiveTournament {
    fn is_to_start(&self, now: i64) -> bool {
        self.about().stage == TourStage::Open && (1..=now).contains(&self.about().start_time)
    }

    fn is_to_announce(&self, now: i64) -> bool {
        self.about().stage == TourStage::Open
            && !self.is_announced
            && now >= self.about().check_in_time
    }

    /// The next game of a series, with all who have not left. Its host finds out who comes.
    fn game(&self, series: &TourMatch, match_guid: String, now: i64) -> Match {
        let teams =
            (0..).zip(series.teams).filter_map(|(side, id)| Some((side, self.bracket.team(id)?)));
        let players = teams.flat_map(|(last_team, team)| {
            team.stayers().map(move |player| MatchPlayer {
                player_id: player.player_id,
                player_name: player.player_name.clone(),
                last_team,
                party_leader_id: team.players[0].player_id,
                ..MatchPlayer::default()
            })
        });
        Match {
            match_guid,
            record_start_timestamp: now,
            playlist: TOURNAMENT_PLAYLISTS[usize::from(self.about().is_official)],
            winning_team: -1,
            players: players.collect(),
            tournament_id: self.about().id,
            team_size: self.about().team_size,
            ..Match::default()
        }
    }
}

impl Backend {
    /// Announces check-ins, draws brackets, and books each game that is due as soon as a host has room.
    pub(crate) async fn run_tournaments(&self) -> Result<()> {
        self.prune_schedule().await?;
        self.extend_schedule().await?;
        let now = self.now();
        let waiting: Vec<_> = {
            let lobby = self.lobby();
            let has_game = |tour: &LiveTournament| {
                bracket::due(&tour.bracket, now).next().is_some()
                    && lobby.vacancies().iter().any(|(_, free)| *free > 0)
            };
            let waits = |tour: &&LiveTournament| {
                tour.is_to_start(now) || tour.is_to_announce(now) || has_game(tour)
            };
            lobby.tournaments.values().filter(waits).map(|tour| tour.about().id).collect()
        };
        for id in waiting {
            let mut txn = self.store.begin_write().await?;
            let mut effects = Effects::default();
            let Some(mut tour) = self.lobby().tournaments.get(&id).cloned() else { continue };
            tour.is_announced = true;
            if tour.is_to_start(now) {
                bracket::draw(&mut tour.bracket, now);
            }
            if tour.about().stage == TourStage::Playing {
                self.book_games(txn.db(), &mut tour, &mut effects).await?;
            }
            self.commit_tour(txn, tour, effects).await?;
        }
        Ok(())
    }

    async fn book_games(
        &self,
        db: &mut AnyConnection,
        tour: &mut LiveTournament,
        effects: &mut Effects,
    ) -> Result<()> {
        let now = self.now();
        let mut vacancies = self.lobby().vacancies();
        for index in Vec::from_iter(bracket::due(&tour.bracket, now)) {
            let Some((host, free)) =
                vacancies.iter_mut().filter(|(_, free)| *free > 0).max_by_key(|(_, free)| *free)
            else {
                break;
            };
            *free -= 1;
            let record = tour.game(&tour.bracket.matches[index], self.secrets.token(), now);
            let match_guid = record.match_guid.clone();
            sql!(
                "INSERT INTO matches VALUES ($1, $2, 0, $3)",
                &match_guid,
                &*host,
                serde_json::json!(record).to_string()
            )
            .execute(&mut *db)
            .await?;
            tour.bracket.matches[index].games.push(TourGame { match_guid, ..TourGame::default() });
            let cosmetics = cosmetics::load(db, &record.players, Some(&tour.bracket)).await?;
            let mut live = LiveMatch::new(host.clone(), record, now);
            live.cosmetics = cosmetics;
            effects.games.push(live);
        }
        Ok(())
    }

    /// A player who leaves forfeits their reward, and is banned for a time if the tournament is official.
    pub(super) async fn leave(
        &self,
        db: &mut AnyConnection,
        tour: &mut LiveTournament,
        id: PlayerId,
        effects: &mut Effects,
    ) -> Result<()> {
        if tour.bracket.contender(id).is_some() && tour.about().is_official {
            effects.bans.push((id, payouts::ban_leaver(db, id, self.now()).await?));
        }
        bracket::mark_left(&mut tour.bracket, id);
        Ok(())
    }

    /// Removes a player whose account was banned. They get no reward.
    pub(crate) async fn expel(&self, db: &mut AnyConnection, id: PlayerId) -> Result<Effects> {
        let tour = self.lobby().tournament_of(id).map(|(tour, _)| tour.clone());
        let mut effects = Effects::default();
        let Some(mut tour) = tour else { return Ok(effects) };
        match tour.about().stage {
            TourStage::Open => bracket::remove_entry(&mut tour.bracket, id),
            _ => bracket::mark_left(&mut tour.bracket, id),
        }
        self.advance(db, tour, &mut effects).await.map(|()| effects)
    }

    /// Takes note of who has left a match, and of its result once it `has_ended`. Other matches make no progress.
    pub(crate) async fn apply_game(
        &self,
        db: &mut AnyConnection,
        record: &Match,
        has_ended: bool,
    ) -> Result<Effects> {
        let tour = self.lobby().tournaments.get(&record.tournament_id).cloned();
        let mut effects = Effects::default();
        let Some(mut tour) = tour else { return Ok(effects) };
        for leaver in record.players.iter().filter(|player| player.abandoned) {
            self.leave(db, &mut tour, leaver.player_id, &mut effects).await?;
        }
        if has_ended {
            bracket::record(&mut tour.bracket, record);
        }
        self.advance(db, tour, &mut effects).await.map(|()| effects)
    }
}
