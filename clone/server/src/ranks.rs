//! Skills as they are stored: reading them, moving them after a match, leaderboards and seasons.

use soccar_psynet::facts::{CASUAL_RATING, LEADERBOARD_LENGTH};
use soccar_psynet::rating::{self, Contestant};
use soccar_psynet::records::*;
use soccar_psynet::{ErrorType, Playlist};
use sqlx::AnyConnection;

use crate::Backend;
use crate::accounts::Account;
use crate::error::{Result, required};
use crate::store::WriteTxn;

type SkillRow = (i64, i64, f64, f64, i64, i64, i64, i64, i64);

fn skill(
    (account, playlist, mu, sigma, tier, division, streak, played, placed): SkillRow,
) -> (PlayerId, Skill) {
    let skill = Skill {
        playlist: playlist as u32,
        mu,
        sigma,
        tier: tier as u8,
        division: division as u8,
        mmr: mu,
        win_streak: streak as i32,
        matches_played: played as u32,
        placement_matches_played: placed as u32,
    };
    (PlayerId(account), skill)
}

/// A player's skills: one for the casual rating, and one for each ranked playlist, played or not.
pub(crate) async fn load(db: &mut AnyConnection, season: u32, id: PlayerId) -> Result<Skills> {
    let rows = rows!(
        SkillRow,
        "SELECT account, playlist, mu, sigma, tier, division, streak, played, placed FROM skills WHERE season = $1 AND account = $2",
        i64::from(season),
        id.0
    );
    let mut skills = Skills {
        skills: rows.fetch_all(&mut *db).await?.into_iter().map(|row| skill(row).1).collect(),
        season,
        ..Skills::default()
    };
    let ranked = Playlist::all().filter(|playlist| playlist.is_ranked).map(|playlist| playlist.id);
    skills.skills =
        [CASUAL_RATING].into_iter().chain(ranked).map(|playlist| skills.of(playlist)).collect();
    for (of, level, wins) in rows!(
        (i64, i64, i64),
        "SELECT season, level, wins FROM rewards WHERE account = $1 ORDER BY 1",
        id.0
    )
    .fetch_all(db)
    .await?
    {
        if of == i64::from(season) {
            skills.reward_levels =
                RewardLevels { season_level: level as u8, season_level_wins: wins as u32 };
        } else if level > 0 {
            skills.past_rewards.push(SeasonReward { season: of as u32, level: level as u8 });
        }
    }
    Ok(skills)
}

pub(crate) async fn store(
    db: &mut AnyConnection,
    season: u32,
    id: PlayerId,
    skill: &Skill,
) -> Result<()> {
    let statement = sql!(
        "INSERT INTO skills VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (season, account, playlist)
            DO UPDATE SET mu = $4, sigma = $5, tier = $6, division = $7, streak = $8, played = $9, placed = $10",
        i64::from(season), id.0, i64::from(skill.playlist), skill.mu, skill.sigma, i64::from(skill.tier), i64::from(skill.division),
        i64::from(skill.win_streak), i64::from(skill.matches_played), i64::from(skill.placement_matches_played)
    );
    Ok(statement.execute(db).await.map(drop)?)
}

/// Rates a match, notes each change in its record, and returns its players' skills as they now are.
/// A casual match is rated only if it ended with no bot, and only for those who stayed.
pub(crate) async fn settle(
    db: &mut AnyConnection,
    season: u32,
    record: &mut Match,
) -> Result<Vec<Skills>> {
    let mut all = Vec::new();
    for player in &record.players {
        all.push(load(db, season, player.player_id).await?);
    }
    let playlist = match Playlist::numbered(record.playlist) {
        Some(playlist) if !record.no_contest => playlist,
        _ => return Ok(all),
    };
    let counts = |player: &MatchPlayer, team| {
        player.last_team == team && (playlist.is_ranked || !player.abandoned)
    };
    let teams = [0, 1].map(|team| {
        Vec::from_iter((0..all.len()).filter(|index| counts(&record.players[*index], team)))
    });
    if teams.iter().any(|team| team.len() != playlist.team_size) {
        return Ok(all);
    }
    let contestant = |index: &usize| {
        let player = &record.players[*index];
        Contestant {
            skill: all[*index].of(playlist.rated_as()),
            party: player.party_leader_id.0,
            has_left: player.abandoned,
        }
    };
    let [blue, orange] = teams.each_ref().map(|team| Vec::from_iter(team.iter().map(contestant)));
    let rated = rating::rate(playlist, [&blue, &orange], record.winning_team as usize);
    for (index, after) in teams.into_iter().flatten().zip(rated.into_iter().flatten()) {
        let player = &mut record.players[index];
        let skills = &mut all[index];
        let Skill {
            mu: prev_mu, sigma: prev_sigma, tier: prev_tier, division: prev_division, ..
        } = skills.of(after.playlist);
        let Skill { mu, sigma, tier, division, .. } = after;
        player.skills = SkillChange {
            mu,
            sigma,
            tier,
            division,
            prev_mu,
            prev_sigma,
            prev_tier,
            prev_division,
            is_valid: true,
        };
        store(db, season, player.player_id, &after).await?;
        if playlist.is_ranked && after.win_streak > 0 {
            skills.reward_levels.win(tier);
            let RewardLevels { season_level, season_level_wins } = skills.reward_levels;
            sql!(
                "INSERT INTO rewards VALUES ($1, $2, $3, $4) ON CONFLICT (account, season) DO UPDATE SET level = $3, wins = $4",
                player.player_id.0, i64::from(season), i64::from(season_level), i64::from(season_level_wins)
            )
            .execute(&mut *db)
            .await?;
        }
        for skill in skills.skills.iter_mut().filter(|skill| skill.playlist == after.playlist) {
            *skill = after.clone();
        }
    }
    Ok(all)
}

fn ranked(id: u32) -> Result<Playlist> {
    required(
        Playlist::numbered(id).filter(|playlist| playlist.is_ranked),
        ErrorType::PlaylistNotAvailable,
        "That is no ranked playlist.",
    )
}

impl Backend {
    pub(crate) async fn load_season(&self) -> Result<()> {
        sql!("INSERT INTO seasons VALUES (1, $1) ON CONFLICT DO NOTHING", self.now())
            .execute(&self.store.pool)
            .await?;
        let (season,) =
            rows!((i64,), "SELECT MAX(number) FROM seasons").fetch_one(&self.store.pool).await?;
        self.lobby().season = season as u32;
        Ok(())
    }

    /// A player's skills from memory, if the player is online.
    fn cached_skills(&self, id: PlayerId) -> Option<Skills> {
        self.lobby().online.get(&id).map(|online| online.skills.clone())
    }

    pub(crate) async fn skills(&self, id: PlayerId) -> Result<Skills> {
        if let Some(skills) = self.cached_skills(id) {
            return Ok(skills);
        }
        let mut db = self.store.pool.acquire().await?;
        Account::by_id(&mut db, id).await?;
        let season = self.lobby().season;
        load(&mut db, season, id).await
    }

    pub(crate) async fn players_skills(&self, ids: &[PlayerId]) -> Result<PlayersSkills> {
        let mut players = Vec::new();
        for &player_id in ids {
            players.push(PlayerSkills { player_id, skills: self.skills(player_id).await?.skills });
        }
        Ok(PlayersSkills { players })
    }

    /// The best players in a playlist, among those who have been placed and are not banned.
    pub(crate) async fn leaderboard(&self, playlist: u32) -> Result<Leaderboard> {
        let playlist = ranked(playlist)?.id;
        let season = self.lobby().season;
        let best = rows!(
            (i64, String, f64, i64),
            "SELECT id, name, mu, tier FROM skills JOIN accounts ON id = account
                WHERE season = $1 AND playlist = $2 AND tier > 0 AND banned_until <= $3 ORDER BY mu DESC, id LIMIT $4",
            i64::from(season), i64::from(playlist), self.now(), LEADERBOARD_LENGTH as i64
        );
        let leader = |(id, player_name, mmr, tier)| Leader {
            player_id: PlayerId(id),
            player_name,
            mmr,
            value: tier as u8,
        };
        let players = best.fetch_all(&self.store.pool).await?.into_iter().map(leader).collect();
        Ok(Leaderboard {
            leaderboard_id: format!("Skill{playlist}"),
            platforms: vec![Leaders { platform: PLATFORM.into(), players }],
        })
    }

    pub(crate) async fn leaderboard_value(
        &self,
        playlist: u32,
        id: PlayerId,
    ) -> Result<LeaderboardValue> {
        let Skill { mmr, tier, .. } = self.skills(id).await?.of(ranked(playlist)?.id);
        Ok(LeaderboardValue {
            leaderboard_id: format!("Skill{playlist}"),
            has_skill: tier > 0,
            mmr,
            value: tier,
        })
    }

    /// The soft reset. The old season's rows stay as they are, and the casual rating carries over.
    pub(crate) async fn next_season(&self, mut txn: WriteTxn<'_>) -> Result<()> {
        let old = self.lobby().season;
        sql!("INSERT INTO seasons VALUES ($1, $2)", i64::from(old + 1), self.now())
            .execute(txn.db())
            .await?;
        let rows = rows!(
            SkillRow,
            "SELECT account, playlist, mu, sigma, tier, division, streak, played, placed FROM skills WHERE season = $1 ORDER BY playlist, mu",
            i64::from(old)
        );
        let skills: Vec<_> = rows.fetch_all(txn.db()).await?.into_iter().map(skill).collect();
        for playlist in skills.chunk_by(|a, b| a.1.playlist == b.1.playlist) {
            let median =
                (playlist[playlist.len() / 2].1.mu + playlist[(playlist.len() - 1) / 2].1.mu) / 2.0;
            for (id, skill) in playlist {
                let next = if skill.playlist == CASUAL_RATING {
                    skill.clone()
                } else {
                    rating::reset(skill, median)
                };
                store(txn.db(), old + 1, *id, &next).await?;
            }
        }
        let online: Vec<_> = self.lobby().online.keys().copied().collect();
        let mut renewed = Vec::new();
        for id in online {
            renewed.push((id, load(txn.db(), old + 1, id).await?));
        }
        let deliveries = self.reward_season(txn.db(), old).await?;
        let _write_lock = txn.commit().await?;
        let mut lobby = self.lobby();
        lobby.season = old + 1;
        lobby.deliver(deliveries);
        for (id, skills) in renewed {
            lobby.online.entry(id).and_modify(|online| online.skills = skills);
        }
        Ok(())
    }
}
