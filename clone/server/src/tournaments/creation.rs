//! Creating and cancelling a tournament, by a player or an admin.

use soccar_psynet::ErrorType::*;
use soccar_psynet::economy::{CHECK_IN_S, LARGEST_BRACKET};
use soccar_psynet::limits::{LONGEST_NAME, LONGEST_SERIES, MOST_CUSTOM, NOTICE_S, is_line};
use soccar_psynet::records::*;
use soccar_psynet::services::CreateTournament;
use soccar_psynet::tiers::TOP_TIER;

use super::schedule::opened;
use super::{Effects, LiveTournament};
use crate::error::{Result, duration_text, require};
use crate::secrets::digest;
use crate::store::WriteTxn;
use crate::{Backend, names};

/// Only the terms of `asked`, if they are sound.
fn terms(asked: Tournament, now: i64) -> Result<Tournament> {
    let Tournament {
        title,
        start_time,
        max_bracket_size,
        rank_min,
        rank_max,
        team_size,
        series_round_lengths,
        ..
    } = asked;
    let title = names::accept(&title).map_err(|why| NameInvalid.because(why))?;
    let check = |holds, rule: String| require(holds, InvalidParameters, &rule);
    let [soonest, latest] = NOTICE_S;
    check(
        (now + soonest..=now + latest).contains(&start_time),
        format!("A tournament starts in {} to {}.", duration_text(soonest), duration_text(latest)),
    )?;
    check((1..=3).contains(&team_size), "A team has 1 to 3 players.".into())?;
    check(
        (2..=LARGEST_BRACKET).contains(&max_bracket_size),
        format!("A bracket has 2 to {LARGEST_BRACKET} teams."),
    )?;
    check(
        rank_min <= rank_max && rank_max <= TOP_TIER,
        format!("RankMin is at most RankMax, which is at most {TOP_TIER}."),
    )?;
    let are_series = (1..=LARGEST_BRACKET.ilog2() as usize).contains(&series_round_lengths.len())
        && series_round_lengths.iter().all(|games| games % 2 == 1 && *games <= LONGEST_SERIES);
    check(are_series, format!("A series has an odd number of games, up to {LONGEST_SERIES}."))?;
    Ok(Tournament {
        title,
        check_in_time: start_time - CHECK_IN_S,
        start_time,
        max_bracket_size,
        rank_min,
        rank_max,
        team_size,
        series_round_lengths,
        is_public: true,
        ..Tournament::default()
    })
}

impl Backend {
    /// Creates a player's custom tournament, which pays nothing.
    pub(crate) async fn create_tournament(
        &self,
        me: PlayerId,
        call: CreateTournament,
    ) -> Result<Registered> {
        let txn = self.store.begin_write().await?;
        let password = call.credentials.password;
        let is_password = password.is_empty() || is_line(&password, LONGEST_NAME);
        require(
            is_password,
            InvalidParameters,
            &format!("A tournament's password has at most {LONGEST_NAME} characters."),
        )?;
        let tournament = {
            let lobby = self.lobby();
            let custom = lobby.custom_tournaments("").tournaments;
            let has_none = custom.iter().all(|about| about.creator_player_id != me);
            require(
                has_none,
                CallLimitReached,
                "You have a tournament that has not ended. Cancel it, or wait for it.",
            )?;
            require(
                custom.len() < MOST_CUSTOM,
                CallLimitReached,
                "There are too many custom tournaments just now.",
            )?;
            Tournament {
                creator_name: lobby.name(me),
                creator_player_id: me,
                is_public: password.is_empty(),
                ..terms(call.tournament, self.now())?
            }
        };
        let tour = LiveTournament {
            password: if tournament.is_public { password } else { digest(&password) },
            ..opened(tournament)
        };
        Ok(Registered { tournament: self.commit_tour(txn, tour, Effects::default()).await? })
    }

    /// Creates an admin's tournament, which pays as a scheduled one does, and commits.
    pub(crate) async fn hold_tournament(
        &self,
        txn: WriteTxn<'_>,
        asked: Tournament,
    ) -> Result<Tournament> {
        let tournament = Tournament { is_official: true, ..terms(asked, self.now())? };
        self.commit_tour(txn, opened(tournament), Effects::default()).await
    }

    /// Cancels and commits. The creator may until the start, and an admin (`by: None`) until the end. Payouts stand.
    pub(crate) async fn cancel_tournament(
        &self,
        mut txn: WriteTxn<'_>,
        id: i64,
        by: Option<PlayerId>,
    ) -> Result<()> {
        let mut tour = self.tour(txn.db(), id).await?;
        require(
            by.is_none_or(|me| me == tour.about().creator_player_id),
            AccessDenied,
            "That tournament is not yours.",
        )?;
        require(!tour.has_ended(), AlreadyStarted, "That tournament is over.")?;
        require(
            by.is_none() || tour.about().stage == TourStage::Open,
            AlreadyStarted,
            "That tournament has begun.",
        )?;
        tour.bracket.tournament.stage = TourStage::Cancelled;
        self.commit_tour(txn, tour, Effects::default()).await.map(drop)
    }
}
