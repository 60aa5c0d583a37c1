//! What the backend says of tournaments, and of the player's club.

use soccar_psynet::pushes::{ClubsUpdate, TournamentChanged};
use soccar_psynet::records::*;
use soccar_psynet::services::*;
use soccar_psynet::{Reply, Service};

use super::{Account, Tiding, read};

#[derive(Clone, Default)]
pub(crate) struct Contests {
    pub scheduled: Vec<Tournament>,
    pub custom: Vec<Tournament>,
    pub subscriptions: Subscriptions,
    pub cycle: CycleData,
    /// The one that they are in, or were in last.
    pub own: Option<Bracket>,
    viewed: Option<Bracket>,
}

#[derive(Clone, Default)]
pub(crate) struct Clubs {
    pub own: Option<ClubDetails>,
    pub stats: CareerStats,
    pub invites: Vec<ClubInvite>,
    /// Another that was last asked about.
    pub viewed: ClubDetails,
}

impl Contests {
    pub fn bracket(&self, id: i64) -> Option<&Bracket> {
        self.own.iter().chain(&self.viewed).find(|bracket| bracket.tournament.id == id)
    }
}

impl Account {
    /// The tournament that they are registered for or still playing in, and their team.
    pub(crate) fn contention(&self) -> Option<(&Bracket, &TourTeam)> {
        let bracket = self.known.contests.own.as_ref()?;
        Some((bracket, bracket.contender(self.id())?))
    }

    pub(super) fn fetch_contests(&mut self) {
        let player_id = self.id();
        self.known.clubs.own = None;
        self.call(GetSubscriptions { player_id });
        self.call(GetPlayerClub { player_id });
        self.call(GetClubInvites {});
        let own = self.known.contests.own.as_ref().map(|own| own.tournament.id);
        own.map(|tournament_id| self.call(GetBracket { tournament_id }));
    }

    /// `is_theirs` if the backend has sent it because they are in it.
    fn take_bracket(&mut self, bracket: Bracket, is_theirs: bool) {
        let (me, id) = (self.id(), bracket.tournament.id);
        let was_playing = self.contention().is_some_and(|(own, _)| {
            own.tournament.id == id && own.tournament.stage == TourStage::Playing
        });
        let (contends, is_free) = (bracket.contender(me).is_some(), self.contention().is_none());
        if contends && !was_playing && bracket.tournament.stage == TourStage::Playing {
            self.tidings.push(Tiding::TournamentBegan);
        }
        let contests = &mut self.known.contests;
        let listed = contests
            .scheduled
            .iter_mut()
            .chain(&mut contests.custom)
            .filter(|about| about.id == id);
        listed.for_each(|about| *about = bracket.tournament.clone());
        let is_own =
            contests.own.as_ref().map_or(is_theirs && is_free, |own| own.tournament.id == id);
        if contends || is_own {
            contests.own = Some(bracket);
        } else if !is_theirs || contests.bracket(id).is_some() {
            contests.viewed = Some(bracket);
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

    pub(super) fn take_contests(&mut self, reply: &Reply) {
        let (me, contests, clubs) = (self.id(), &mut self.known.contests, &mut self.known.clubs);
        match reply.service {
            GetSchedule::NAME => {
                contests.scheduled = read::<Schedules>(reply)
                    .schedules
                    .into_iter()
                    .flat_map(|each| each.tournaments)
                    .collect()
            }
            GetPublicTournaments::NAME => contests.custom = read::<Tournaments>(reply).tournaments,
            GetCycleData::NAME => contests.cycle = read(reply),
            GetSubscriptions::NAME => {
                contests.subscriptions = read(reply);
                let tournament_id = contests.subscriptions.active_tournament_id;
                if tournament_id != 0
                    && contests.own.as_ref().is_none_or(|own| own.tournament.id != tournament_id)
                {
                    self.call(GetBracket { tournament_id });
                }
            }
            GetBracket::NAME => self.take_bracket(read::<TourBracket>(reply).bracket, false),
            CreateTournament::NAME => {
                self.tidings.push(Tiding::Created(read::<Registered>(reply).tournament.id))
            }
            CancelTournament::NAME | CreateClub::NAME | UpdateClub::NAME => {
                self.tidings.push(Tiding::Done)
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
