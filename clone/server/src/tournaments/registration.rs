//! Entering a tournament, checking in, and withdrawing. An entry is a party, which may be only a part of a team.

use soccar_psynet::ErrorType::*;
use soccar_psynet::Playlist;
use soccar_psynet::economy::TEAM_RANK_GAP;
use soccar_psynet::facts::{NEW_MU, PLACEMENT_MATCHES};
use soccar_psynet::records::*;
use soccar_psynet::services::{CheckIn, RegisterTournament};
use soccar_psynet::tiers::Rank;
use sqlx::AnyConnection;

use super::{Effects, LiveTournament, bracket, payouts};
use crate::clubs::LARGEST_COLOUR;
use crate::error::{Result, duration_text, refuse, require, required};
use crate::lobby::Lobby;
use crate::secrets::digest;
use crate::{Backend, names};

/// The game writes a tournament's id as text in two requests.
fn number(id: &str) -> Result<i64> {
    required(id.parse().ok(), TournamentNotFound, "There is no such tournament.")
}

impl LiveTournament {
    fn require_open(&self, now: i64, too_late: &str) -> Result<()> {
        require(
            self.about().stage != TourStage::Cancelled,
            AlreadyStarted,
            "That tournament has been cancelled.",
        )?;
        let is_open =
            self.about().stage == TourStage::Open && !(1..=now).contains(&self.about().start_time);
        require(is_open, AlreadyStarted, too_late)
    }

    /// `own` is the entry that they are for, if it has been made.
    fn accept(
        &self,
        TeamSettings { name, colors }: TeamSettings,
        own: u32,
    ) -> Result<TeamSettings> {
        let name = names::accept(&name).map_err(|why| TeamNameNotAllowed.because(why))?;
        let is_taken = |team: &TourTeam| {
            team.team_id != own && names::keys(&team.settings.name)[0] == names::keys(&name)[0]
        };
        require(
            !self.bracket.teams.iter().any(is_taken),
            TeamNameNotAllowed,
            "Another team in this tournament has that name.",
        )?;
        require(
            colors.primary_color.max(colors.accent_color) <= LARGEST_COLOUR,
            InvalidParameters,
            "A colour is 0xRRGGBB.",
        )?;
        Ok(TeamSettings { name, colors })
    }
}

impl Lobby {
    /// A player's entry, with their best rank, if they may enter the tournament.
    fn entrant(&self, player_id: PlayerId, about: &Tournament) -> Result<TourPlayer> {
        let online =
            required(self.online.get(&player_id), PlayerOffline, "That player is not online.")?;
        let player_name = online.name.clone();
        let ranked = Playlist::all().filter(|playlist| playlist.is_ranked);
        if let Some((tour, _)) = self.tournament_of(player_id) {
            return refuse(
                AlreadyRegistered,
                format!("{player_name} is in {} already.", tour.about().title),
            );
        }
        let placed = ranked
            .map(|playlist| online.skills.of(playlist.id))
            .filter(|skill| skill.placement_matches_played >= PLACEMENT_MATCHES);
        let best = placed.max_by(|a, b| a.tier.cmp(&b.tier).then(a.mu.total_cmp(&b.mu)));
        if about.is_scheduling_tournament && best.is_none() {
            return refuse(
                NotEligible,
                format!(
                    "{player_name} must first finish the placement matches of a ranked playlist."
                ),
            );
        }
        let (tier, mmr) = best.map_or((0, NEW_MU), |skill| (skill.tier, skill.mu));
        if !(about.rank_min..=about.rank_max).contains(&tier) {
            let [lowest, highest] =
                [about.rank_min, about.rank_max].map(|tier| Rank { tier, division: 0 }.tier_name());
            return refuse(
                NotEligible,
                format!("That tournament is for {lowest} to {highest}, and {player_name} is not."),
            );
        }
        Ok(TourPlayer { player_id, player_name, tier, mmr, has_left: false })
    }
}

impl Backend {
    async fn require_eligible(
        &self,
        db: &mut AnyConnection,
        about: &Tournament,
        player: &TourPlayer,
    ) -> Result<()> {
        let name = &player.player_name;
        let wait = payouts::ban(db, player.player_id).await?.1 - self.now();
        if about.is_official && wait > 0 {
            return refuse(
                AutoTournamentBanned,
                format!(
                    "{name} left a tournament, and cannot enter one for {}.",
                    duration_text(wait)
                ),
            );
        }
        if about.second_chance_of != 0 {
            let first = super::load(db, about.second_chance_of).await?;
            let has_gone_on =
                |team: &TourTeam| first.match_of(team.team_id).is_some_and(|last| last.round > 0);
            if first.team_of(player.player_id).is_some_and(has_gone_on) {
                return refuse(
                    NotEligible,
                    format!(
                        "A second chance is for latecomers and first-round losers, and {name} came further."
                    ),
                );
            }
        }
        Ok(())
    }

    /// The caller's party, which they must lead.
    pub(crate) async fn register(
        &self,
        me: PlayerId,
        call: RegisterTournament,
    ) -> Result<Registered> {
        let mut txn = self.store.begin_write().await?;
        let mut tour = self.tour(txn.db(), number(&call.tournament_id)?).await?;
        tour.require_open(self.now(), "That tournament has begun.")?;
        let about = tour.about().clone();
        if !about.is_public {
            let is_right = digest(&call.credentials.password) == tour.password;
            self.count_guess(me, &format!("tournament {}", about.id), is_right)?;
            require(is_right, AccessDenied, "That is not the tournament's password.")?;
        }
        let players = {
            let lobby = self.lobby();
            let members = lobby.party_or_self(me);
            require(members[0] == me, UserNotOwner, "Your party's leader registers it.")?;
            let too_large =
                format!("A party of {0} is too large for {1}v{1}.", members.len(), about.team_size);
            require(members.len() <= about.team_size.into(), TeamSizeTooLarge, &too_large)?;
            members.into_iter().map(|id| lobby.entrant(id, &about)).collect::<Result<Vec<_>>>()?
        };
        for player in &players {
            self.require_eligible(txn.db(), &about, player).await?;
        }
        let ranks = players.iter().map(|player| Rank { tier: player.tier, division: 0 }.level());
        let is_wide = ranks.clone().max().unwrap_or(0) - ranks.min().unwrap_or(0) > TEAM_RANK_GAP;
        if is_wide && about.is_scheduling_tournament && players.len() < about.team_size.into() {
            return refuse(
                TourRankDisparity,
                format!("A party that does not fill a team must be within {TEAM_RANK_GAP} rank."),
            );
        }
        let name = Some(call.settings.name)
            .filter(|name| !name.is_empty())
            .unwrap_or(players[0].player_name.clone());
        let settings = tour.accept(TeamSettings { name, ..call.settings }, 0)?;
        let teams = &mut tour.bracket.teams;
        let team_id = teams.iter().map(|team| team.team_id).max().unwrap_or(0) + 1;
        teams.push(TourTeam { team_id, settings, players, ..TourTeam::default() });
        let has_room =
            bracket::merged(&*teams, about.team_size).len() <= about.max_bracket_size as usize;
        require(has_room, TournamentFull, "That tournament is full.")?;
        Ok(Registered { tournament: self.commit_tour(txn, tour, Effects::default()).await? })
    }

    /// The player who registered checks in, with every member online and free. Named `settings` replace the entry's.
    pub(crate) async fn check_in(&self, me: PlayerId, call: CheckIn) -> Result<CheckedIn> {
        let mut txn = self.store.begin_write().await?;
        let now = self.now();
        let mut tour = self.tour(txn.db(), call.tournament_id).await?;
        tour.require_open(now, "Check-in has closed: that tournament has begun.")?;
        let mut entry = required(
            tour.bracket.team_of(me),
            PlayerNotRegistered,
            "You are not registered for that tournament.",
        )?
        .clone();
        let wait = tour.about().check_in_time - now;
        require(wait <= 0, CheckInNotOpen, &format!("Check-in opens in {}.", duration_text(wait)))?;
        let leader = &entry.players[0];
        require(
            leader.player_id == me,
            CheckInRequiresPartyLeader,
            &format!("{} checks your team in.", leader.player_name),
        )?;
        if !call.settings.name.is_empty() {
            entry.settings = tour.accept(call.settings, entry.team_id)?;
        }
        {
            let mut lobby = self.lobby();
            for TourPlayer { player_id, player_name, .. } in &entry.players {
                require(
                    lobby.online.contains_key(player_id),
                    PlayerOffline,
                    &format!("{player_name} is not online."),
                )?;
                require(
                    !lobby.playing.contains_key(player_id),
                    MatchInProgress,
                    &format!("{player_name} still has a match to finish."),
                )?;
            }
            for player in &entry.players {
                lobby.stop_search(
                    player.player_id,
                    "The search has stopped for a tournament's check-in.",
                );
            }
        }
        let checked_in =
            CheckedIn { team_id: entry.team_id, team_name: entry.settings.name.clone() };
        let own = tour.bracket.teams.iter_mut().filter(|team| team.team_id == checked_in.team_id);
        for team in own {
            *team = TourTeam { is_checked_in: true, ..entry.clone() };
        }
        self.commit_tour(txn, tour, Effects::default()).await.map(|_| checked_in)
    }

    /// Before the start, this costs nothing and a leader takes their entry along. After the start, it counts as leaving.
    pub(crate) async fn withdraw(&self, me: PlayerId, id: &str) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        let mut effects = Effects::default();
        let mut tour = self.tour(txn.db(), number(id)?).await?;
        required(
            tour.bracket.team_of(me),
            PlayerNotRegistered,
            "You are not registered for that tournament.",
        )?;
        required(
            tour.bracket.contender(me),
            TeamEliminated,
            "You have no more to play in that tournament.",
        )?;
        if tour.about().stage == TourStage::Open {
            bracket::remove_entry(&mut tour.bracket, me);
        } else {
            require(
                !self.lobby().playing.contains_key(&me),
                MatchInProgress,
                "You still have a match to finish.",
            )?;
            self.leave(txn.db(), &mut tour, me, &mut effects).await?;
        }
        self.commit_tour(txn, tour, effects).await.map(drop)
    }
}
