//! What the backend says of tournaments, and of the player's club.

use soccar_psynet::pushes::{ClubsUpdate, TournamentChanged};
use soccar_psynet::records::*;
use soccar_psynet::services::*;
use soccar_psynet::{Reply, Service};

use super::{Account, read};
use crate::messages::AccountEvent;

#[derive(Clone, Default)]
pub struct KnownTournaments {
    pub scheduled: Vec<Tournament>,
    pub custom: Vec<Tournament>,
    pub subscriptions: Subscriptions,
    pub cycle: CycleData,
    /// The one that they are in, or were in last.
    pub own: Option<Bracket>,
    viewed: Option<Bracket>,
}

#[derive(Clone, Default)]
pub struct Clubs {
    pub own: Option<ClubDetails>,
    pub stats: CareerStats,
    pub invites: Vec<ClubInvite>,
    /// Another that was last asked about.
    pub viewed: ClubDetails,
}

impl KnownTournaments {
    pub fn bracket(&self, id: i64) -> Option<&Bracket> {
        self.own.iter().chain(&self.viewed).find(|bracket| bracket.tournament.id == id)
    }
}

impl Account {
    /// The tournament that they are registered for or still playing in, and their team.
    pub fn own_tournament(&self) -> Option<(&Bracket, &TourTeam)> {
        let bracket = self.known.tournaments.own.as_ref()?;
        Some((bracket, bracket.contender(self.id())?))
    }

    pub(super) fn fetch_tournaments(&mut self) {
        let player_id = self.id();
        self.known.clubs.own = None;
        self.call(GetSubscriptions { player_id });
        self.call(GetPlayerClub { player_id });
        self.call(GetClubInvites {});
        let own = self.known.tournaments.own.as_ref().map(|own| own.tournament.id);
        own.map(|tournament_id| self.call(GetBracket { tournament_id }));
    }

    /// `is_theirs` if the backend has sent it because they are in it.
    fn take_bracket(&mut self, bracket: Bracket, is_theirs: bool) {
        let me = self.id();
        let id = bracket.tournament.id;
        let was_playing = self.own_tournament().is_some_and(|(own, _)| {
            own.tournament.id == id && own.tournament.stage == TourStage::Playing
        });
        let contends = bracket.contender(me).is_some();
        let is_free = self.own_tournament().is_none();
        if contends && !was_playing && bracket.tournament.stage == TourStage::Playing {
            self.events.push(AccountEvent::TournamentBegan);
        }
        let tournaments = &mut self.known.tournaments;
        let listed = tournaments
            .scheduled
            .iter_mut()
            .chain(&mut tournaments.custom)
            .filter(|about| about.id == id);
        for about in listed {
            *about = bracket.tournament.clone();
        }
        let is_own =
            tournaments.own.as_ref().map_or(is_theirs && is_free, |own| own.tournament.id == id);
        if contends || is_own {
            tournaments.own = Some(bracket);
        } else if !is_theirs || tournaments.bracket(id).is_some() {
            tournaments.viewed = Some(bracket);
        }
    }

    pub(super) fn take_tournament_news(
        &mut self,
        TournamentChanged { bracket, message }: TournamentChanged,
    ) {
        self.take_bracket(bracket, true);
        if !message.is_empty() {
            self.notify(message);
            self.call(GetSchedule {});
        }
    }

    pub(super) fn take_club_news(&mut self, ClubsUpdate { club_details, message }: ClubsUpdate) {
        self.known.clubs.own = Some(club_details).filter(|club| club.club_id != 0);
        self.call(GetClubInvites {});
        if !message.is_empty() {
            self.notify(message);
        }
    }

    pub(super) fn take_tournaments(&mut self, reply: &Reply) {
        let me = self.id();
        let tournaments = &mut self.known.tournaments;
        let clubs = &mut self.known.clubs;
        match reply.service {
            GetSchedule::NAME => {
                tournaments.scheduled = read::<Schedules>(reply)
                    .schedules
                    .into_iter()
                    .flat_map(|each| each.tournaments)
                    .collect()
            }
            GetPublicTournaments::NAME => {
                tournaments.custom = read::<Tournaments>(reply).tournaments
            }
            GetCycleData::NAME => tournaments.cycle = read(reply),
            GetSubscriptions::NAME => {
                tournaments.subscriptions = read(reply);
                let tournament_id = tournaments.subscriptions.active_tournament_id;
                if tournament_id != 0
                    && tournaments.own.as_ref().is_none_or(|own| own.tournament.id != tournament_id)
                {
                    self.call(GetBracket { tournament_id });
                }
            }
            GetBracket::NAME => self.take_bracket(read::<TourBracket>(reply).bracket, false),
            CreateTournament::NAME => self
                .events
                .push(AccountEvent::TournamentCreated(read::<Registered>(reply).tournament.id)),
            CancelTournament::NAME | CreateClub::NAME | UpdateClub::NAME => {
                self.events.push(AccountEvent::FormDone)
            }
            GetPlayerClub::NAME | GetClubDetails::NAME => match read::<Club>(reply).club_details {
                club if club.members.iter().any(|member| member.player_id == me) => {
                    clubs.own = Some(club)
                }
                club => clubs.viewed = club,
            },
            GetClubInvites::NAME => clubs.invites = read::<ClubInvites>(reply).club_invites,
            GetClubStats::NAME => clubs.stats = read::<ClubStats>(reply).career_stats,
            RejectClubInvite::NAME => _ = self.call(GetClubInvites {}),
            InviteToClub::NAME => self.notify("The invitation has been sent."),
            _ => {}
        }
    }
}
