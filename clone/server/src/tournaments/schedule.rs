//! The tournaments that the backend holds by itself, and finding one to enter.

use soccar_psynet::economy::*;
use soccar_psynet::limits::MOST_CUSTOM;
use soccar_psynet::records::*;
use soccar_psynet::tiers::TOP_TIER;
use sqlx::AnyConnection;

use super::{Effects, LiveTournament};
use crate::economy::offers::DAY_S;
use crate::lobby::Lobby;
use crate::{Backend, Result};

/// On the terms of the daily schedule.
pub(crate) fn official(title: String, team_size: u8, start_time: i64) -> Tournament {
    Tournament {
        title,
        check_in_time: start_time - CHECK_IN_S,
        start_time,
        max_bracket_size: LARGEST_BRACKET,
        rank_max: TOP_TIER,
        team_size,
        series_round_lengths: SERIES_LENGTHS.into(),
        is_public: true,
        is_official: true,
        ..Tournament::default()
    }
}

pub(super) fn opened(tournament: Tournament) -> LiveTournament {
    LiveTournament {
        bracket: Bracket { tournament, ..Bracket::default() },
        ..LiveTournament::default()
    }
}

/// The second chance of a tournament that has just begun. One with only two teams has none.
pub(super) fn second_chance(first: &LiveTournament, now: i64) -> Option<LiveTournament> {
    let about = first.about();
    let tournament = Tournament {
        id: 0,
        title: format!("{}: Second Chance", about.title),
        check_in_time: now,
        start_time: 0,
        second_chance_of: about.id,
        stage: TourStage::Open,
        ..about.clone()
    };
    (about.is_official && about.second_chance_of == 0 && first.bracket.teams.len() > 2)
        .then(|| opened(tournament))
}

impl Lobby {
    /// The times in the next day that lack a tournament with room, each with its team size.
    fn unfilled_slots(&self, now: i64) -> Vec<(i64, u8)> {
        let next = |(hour, team_size): (u8, u8)| {
            (now + 1 + (i64::from(hour) * 3600 - now - 1).rem_euclid(DAY_S), team_size)
        };
        let is_unfilled = |(slot, _): &(i64, u8)| {
            let mut held = self.tournaments.values().filter(|tour| tour.slot == *slot).peekable();
            // One that an admin has cancelled is not made again.
            (held.peek().is_some() || !self.slots.contains(slot))
                && held.all(|tour| tour.about().teams_registered >= LARGEST_BRACKET)
        };
        let mut slots: Vec<_> = SCHEDULE.into_iter().map(next).filter(is_unfilled).collect();
        slots.sort_unstable();
        slots
    }

    /// The official tournaments, by start time. A second chance that has no time yet comes first.
    pub fn schedule(&self) -> Schedules {
        let mut all: Vec<_> = self
            .tournaments
            .values()
            .map(LiveTournament::about)
            .filter(|about| about.is_official)
            .collect();
        all.sort_by_key(|about| about.start_time);
        let schedule = |together: &[&Tournament]| Schedule {
            time: together[0].start_time,
            schedule_id: together[0].id,
            tournaments: together.iter().copied().cloned().collect(),
        };
        Schedules {
            schedules: all.chunk_by(|a, b| a.start_time == b.start_time).map(schedule).collect(),
        }
    }

    /// The players' own, the soonest first.
    pub fn custom_tournaments(&self, search: &str) -> Tournaments {
        let search = search.trim().to_lowercase();
        let is_found = |about: &&Tournament| {
            !about.is_official && about.title.to_lowercase().contains(&search)
        };
        let mut tournaments: Vec<_> = self
            .tournaments
            .values()
            .map(LiveTournament::about)
            .filter(is_found)
            .take(MOST_CUSTOM)
            .cloned()
            .collect();
        tournaments.sort_by_key(|about| about.start_time);
        Tournaments { tournaments }
    }
}

impl Backend {
    /// A time in the future whose tournament ended at or after it was passed by a clock that ran ahead. It is
    /// not counted, so that it gets a new one.
    pub(crate) async fn load_slots(&self, db: &mut AnyConnection) -> Result<()> {
        let made = rows!(
            (i64,),
            "SELECT slot FROM tournaments WHERE slot > $1 AND ended_at < slot",
            self.now()
        );
        let made = made.fetch_all(db).await?;
        self.lobby().slots = made.into_iter().map(|(slot,)| slot).collect();
        Ok(())
    }

    /// Removes the empty ones that a clock which ran ahead has made.
    pub(super) async fn prune_schedule(&self) -> Result<()> {
        let horizon = self.now() + DAY_S;
        let is_early = |tour: &LiveTournament| tour.slot > horizon && tour.bracket.teams.is_empty();
        if !self.lobby().tournaments.values().any(is_early) {
            return Ok(());
        }
        let mut txn = self.store.begin_write().await?;
        let early: Vec<_> = {
            let lobby = self.lobby();
            let early = lobby.tournaments.values().filter(|tour| is_early(tour));
            early.map(|tour| (tour.about().id, tour.slot)).collect()
        };
        for (id, _) in &early {
            sql!("DELETE FROM tournaments WHERE id = $1", id).execute(txn.db()).await?;
        }
        let _write_lock = txn.commit().await?;
        let mut lobby = self.lobby();
        for (id, slot) in early {
            lobby.tournaments.remove(&id);
            lobby.slots.remove(&slot);
        }
        Ok(())
    }

    pub(super) async fn extend_schedule(&self) -> Result<()> {
        if self.lobby().unfilled_slots(self.now()).is_empty() {
            return Ok(());
        }
        let mut txn = self.store.begin_write().await?;
        let mut effects = Effects::default();
        let slots = self.lobby().unfilled_slots(self.now());
        for &(slot, team_size) in &slots {
            let title = format!("Daily {team_size}v{team_size}");
            let tournament =
                Tournament { is_scheduling_tournament: true, ..official(title, team_size, slot) };
            self.advance(txn.db(), LiveTournament { slot, ..opened(tournament) }, &mut effects)
                .await?;
        }
        let _write_lock = txn.commit().await?;
        let mut lobby = self.lobby();
        lobby.slots.extend(slots.iter().map(|(slot, _)| *slot));
        self.apply(&mut lobby, effects);
        Ok(())
    }
}
