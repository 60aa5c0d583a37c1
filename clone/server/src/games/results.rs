//! How a match ends. One transaction closes it and moves its players' ratings, so a result counts once.

use soccar_psynet::ErrorType::*;
use soccar_psynet::Playlist;
use soccar_psynet::limits::{HISTORY_LENGTH, HOST_GRACE_S, RESERVATION_S, is_line};
use soccar_psynet::pushes::{MatchEnded, SearchChanged};
use soccar_psynet::rating::leaver_ban;
use soccar_psynet::records::*;
use soccar_psynet::services::AddQuitter;
use sqlx::AnyConnection;

use super::{LiveMatch, cosmetics, performances, replay_path};
use crate::accounts::Account;
use crate::error::{Result, refuse, require, required};
use crate::lobby::Lobby;
use crate::store::WriteTxn;
use crate::{Backend, clubs, ranks};

pub(crate) fn read(record: &str) -> Result<Match> {
    crate::store::from_json(record)
}

/// Marks them as having left, and returns the end of the ban that this earns.
async fn abandon(
    db: &mut AnyConnection,
    playlist: u32,
    player: &mut MatchPlayer,
    now: i64,
) -> Result<Option<i64>> {
    let is_ranked = Playlist::numbered(playlist).is_some_and(|playlist| playlist.is_ranked);
    if std::mem::replace(&mut player.abandoned, true) || !is_ranked {
        return Ok(None);
    }
    let account = Account::by_id(db, player.player_id).await?;
    let (level, until) = leaver_ban(account.leaver_level, account.leaver_until, now);
    sql!(
        "UPDATE accounts SET leaver_level = $1, leaver_until = $2 WHERE id = $3",
        level,
        until,
        account.id.0
    )
    .execute(db)
    .await?;
    Ok(Some(until))
}

impl Lobby {
    fn release(&mut self, id: PlayerId, guid: &str, banned_until: Option<i64>) {
        if self.playing.get(&id).is_some_and(|own| own == guid) {
            self.playing.remove(&id);
        }
        if let (Some(online), Some(until)) = (self.online.get_mut(&id), banned_until) {
            online.leaver_until = until;
        }
    }

    /// Takes players out of a match, as if they had never been booked.
    pub(super) fn unseat(
        &mut self,
        guid: &str,
        ids: impl Iterator<Item = PlayerId>,
        message: &str,
    ) {
        for id in ids {
            self.release(id, guid, None);
            self.matches
                .entry(guid.into())
                .and_modify(|live| live.record.players.retain(|player| player.player_id != id));
            self.push(id, SearchChanged { playlists: Vec::new(), message: message.into() });
        }
        self.matches.retain(|_, live| !live.record.players.is_empty());
    }

    fn hosted_by(&self, host: &str, guid: &str) -> Result<Option<Match>> {
        let live = self.matches.get(guid);
        require(
            live.is_none_or(|live| live.host == host),
            AccessDenied,
            "That match is another host's.",
        )?;
        Ok(live.map(|live| live.record.clone()))
    }
}

impl Backend {
    /// Loads the matches that were being played when the backend last stopped. Their hosts may still report them.
    pub(crate) async fn load_matches(&self) -> Result<()> {
        for (host, record) in
            rows!((String, String), "SELECT host, record FROM matches WHERE ended = 0")
                .fetch_all(&self.store.pool)
                .await?
        {
            let mut live = LiveMatch::new(host, read(&record)?, self.now());
            let bracket = self
                .lobby()
                .tournaments
                .get(&live.record.tournament_id)
                .map(|tour| tour.bracket.clone());
            live.cosmetics = cosmetics::load(
                &mut *self.store.pool.acquire().await?,
                &live.record.players,
                bracket.as_ref(),
            )
            .await?;
            let mut lobby = self.lobby();
            lobby.playing.extend(
                live.stayers().map(|player| (player.player_id, live.record.match_guid.clone())),
            );
            lobby.matches.insert(live.record.match_guid.clone(), live);
        }
        Ok(())
    }

    pub(crate) async fn add_quitter(&self, host: &str, call: &AddQuitter) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        let guid = &call.match_guid;
        let mut record = required(
            self.lobby().hosted_by(host, guid)?,
            MatchHasConcluded,
            "That match is over.",
        )?;
        let player = record.players.iter_mut().find(|player| player.player_id == call.player_id);
        let player = required(player, MemberNotFound, "That player is not in the match.")?;
        let until = abandon(txn.db(), record.playlist, player, self.now()).await?;
        sql!(
            "UPDATE matches SET record = $1 WHERE guid = $2",
            serde_json::json!(record).to_string(),
            guid
        )
        .execute(txn.db())
        .await?;
        let effects = self.apply_game(txn.db(), &record, false).await?;
        let _write_lock = txn.commit().await?;
        let mut lobby = self.lobby();
        lobby.release(call.player_id, guid, until);
        self.apply(&mut lobby, effects);
        lobby.matches.entry(guid.clone()).and_modify(|live| live.record = record);
        Ok(())
    }

    /// Who played, on which team and in which party is the backend's to say. The rest is the host's.
    pub(crate) async fn record_result(&self, host: &str, report: Match) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        let booked = self.lobby().hosted_by(host, &report.match_guid)?;
        let Some(booked) = booked else { return repeat(txn.db(), host, &report).await };
        let has_outcome = report.no_contest || matches!(report.winning_team, 0 | 1);
        let has_map = report.map_name.is_empty() || is_line(&report.map_name, 64);
        require(
            has_outcome && has_map,
            InvalidParameters,
            "A result has a WinningTeam of 0 or 1, or bNoContest.",
        )?;
        let mut players = Vec::new();
        let mut bans = Vec::new();
        for mut player in booked.players {
            if let Some(reported) =
                report.players.iter().find(|reported| reported.player_id == player.player_id)
            {
                if reported.abandoned {
                    bans.push((
                        player.player_id,
                        abandon(txn.db(), booked.playlist, &mut player, self.now()).await?,
                    ));
                }
                let MatchPlayer { is_mvp, score, goals, assists, saves, shots, demolishes, .. } =
                    *reported;
                player = MatchPlayer {
                    is_mvp,
                    score,
                    goals,
                    assists,
                    saves,
                    shots,
                    demolishes,
                    ..player
                };
            }
            players.push(player);
        }
        let winning_team = if report.no_contest { -1 } else { report.winning_team };
        let record = Match {
            playlist: booked.playlist,
            tournament_id: booked.tournament_id,
            team_size: booked.team_size,
            record_start_timestamp: booked.record_start_timestamp,
            winning_team,
            players,
            ..report
        };
        let message = match (record.no_contest, record.tournament_id) {
            (false, _) => "",
            (true, 0) => "The match was cancelled. Nobody's rating has changed.",
            (true, _) => "Not everyone came, so the game was not played.",
        };
        self.finish_match(txn, record, &bans, message).await
    }

    async fn finish_match(
        &self,
        mut txn: WriteTxn<'_>,
        mut record: Match,
        bans: &[(PlayerId, Option<i64>)],
        message: &str,
    ) -> Result<()> {
        let season = self.lobby().season;
        let guid = record.match_guid.clone();
        let skills = ranks::settle(txn.db(), season, &mut record).await?;
        let (ended,) = rows!((i64,), "SELECT COALESCE(MAX(ended), 0) + 1 FROM matches")
            .fetch_one(txn.db())
            .await?;
        let closing = sql!(
            "UPDATE matches SET ended = $1, record = $2 WHERE guid = $3 AND ended = 0",
            ended,
            serde_json::json!(record).to_string(),
            &guid
        );
        if closing.execute(txn.db()).await?.rows_affected() == 0 {
            // An earlier try was stored, though the database's answer was lost.
            self.lobby().unseat(
                &guid,
                record.players.iter().map(|player| player.player_id),
                message,
            );
            return self.load_tournaments(txn.db()).await;
        }
        performances::insert(txn.db(), ended, &record).await?;
        for player in &record.players {
            sql!("INSERT INTO appearances VALUES ($1, $2, $3)", player.player_id.0, ended, &guid)
                .execute(txn.db())
                .await?;
        }
        clubs::stats::add(txn.db(), &record).await?;
        let earnings = self.reward_match(txn.db(), &record).await?;
        let effects = self.apply_game(txn.db(), &record, true).await?;
        let _write_lock = txn.commit().await?;
        let mut lobby = self.lobby();
        lobby.matches.remove(&guid);
        for (&MatchPlayer { player_id, .. }, skills) in record.players.iter().zip(skills) {
            lobby.release(
                player_id,
                &guid,
                bans.iter().find(|(id, _)| *id == player_id).and_then(|(_, until)| *until),
            );
            lobby.online.entry(player_id).and_modify(|online| online.skills = skills.clone());
            lobby.push(
                player_id,
                MatchEnded { record: record.clone(), skills, message: message.into() },
            );
        }
        lobby.deliver(earnings);
        self.apply(&mut lobby, effects);
        let outcome = if record.no_contest { "void" } else { "decided" };
        self.metrics.matches.get_or_create(&[("outcome", outcome)]).inc();
        tracing::info!(
            game = guid,
            outcome,
            blue = record.team0_score,
            orange = record.team1_score,
            "match ended"
        );
        Ok(())
    }

    /// Ends a match with no rating changed.
    pub(crate) async fn cancel_match(
        &self,
        txn: WriteTxn<'_>,
        guid: &str,
        cause: &str,
    ) -> Result<()> {
        let record = self.lobby().matches.get(guid).map(|live| live.record.clone());
        let record = required(record, MatchHasConcluded, "That match is over.")?;
        self.finish_match(
            txn,
            Match { no_contest: true, ..record },
            &[],
            &format!("{cause} Nobody's rating has changed."),
        )
        .await
    }

    /// A host that stops speaking of a match has lost it, whether it is dead, cut off or started afresh.
    pub(crate) async fn give_up_on_hosts(&self) -> Result<()> {
        let now = self.now();
        let is_overdue = |since: &i64| now > since + RESERVATION_S;
        let is_lost = |live: &LiveMatch| {
            now > live.seen_at + HOST_GRACE_S
                || live
                    .unconfirmed
                    .iter()
                    .any(|(reserve, since)| reserve.is_new && is_overdue(since))
        };
        let is_troubled = |live: &&LiveMatch| {
            is_lost(live) || live.unconfirmed.iter().any(|(_, since)| is_overdue(since))
        };
        let troubled: Vec<_> = self
            .lobby()
            .matches
            .values()
            .filter(is_troubled)
            .map(|live| live.record.match_guid.clone())
            .collect();
        for guid in troubled {
            let txn = self.store.begin_write().await?;
            if self.lobby().matches.get(&guid).is_some_and(is_lost) {
                self.cancel_match(txn, &guid, "The match's host has gone.").await?;
                continue;
            }
            let mut lobby = self.lobby();
            let Some(live) = lobby.matches.get_mut(&guid) else { continue };
            let is_casual = live.record.kind().is_some_and(Playlist::is_casual);
            let refused: Vec<_> = live
                .unconfirmed
                .extract_if(.., |(_, since)| is_overdue(since))
                .flat_map(|(reserve, _)| reserve.players)
                .collect();
            if is_casual {
                lobby.unseat(
                    &guid,
                    refused.iter().map(|place| place.player_id),
                    "That match could not take you. Search again.",
                );
            }
        }
        Ok(())
    }

    pub(crate) async fn history(&self, id: PlayerId) -> Result<History> {
        let records = rows!(
            (String,),
            "SELECT record FROM appearances JOIN matches USING (guid) WHERE account = $1 ORDER BY appearances.ended DESC LIMIT $2",
            id.0,
            HISTORY_LENGTH as i64
        );
        let origin = self.lobby().online.get(&id).map(|online| online.origin.clone());
        let origin = origin.unwrap_or_default();
        let mut matches = Vec::new();
        for (record,) in records.fetch_all(&self.store.pool).await? {
            let record = read(&record)?;
            let url = |_| format!("{origin}{}", replay_path(&record.match_guid));
            let replay_url = self.replay_size(&record.match_guid).await?.map(url);
            matches.push(PastMatch { replay_url: replay_url.unwrap_or_default(), record });
        }
        Ok(History { matches })
    }
}

/// A host sends a result until it is acknowledged, so the same one again is no error.
async fn repeat(db: &mut AnyConnection, host: &str, report: &Match) -> Result<()> {
    let stored = rows!(
        (String, String),
        "SELECT host, record FROM matches WHERE guid = $1",
        report.match_guid.replace('\0', "")
    );
    let (own_host, record) =
        required(stored.fetch_optional(db).await?, ServerNotFound, "There is no such match.")?;
    require(own_host == host, AccessDenied, "That match is another host's.")?;
    let record = read(&record)?;
    if record.no_contest == report.no_contest
        && (record.no_contest || record.winning_team == report.winning_team)
    {
        Ok(())
    } else {
        refuse(MatchHasConcluded, "That match has ended otherwise.")
    }
}
