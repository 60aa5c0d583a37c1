//! A match that a backend has booked. Each player has a seat and a password of their own, and there is no admin.

use soccar_bots::Bot;
use soccar_psynet::Playlist;
use soccar_psynet::economy::GAME_LIMIT_S;
use soccar_psynet::facts::{JOIN_S, RANKED_RECONNECT_S, RECONNECT_S, TOURNAMENT_JOIN_S};
use soccar_psynet::records::{Hosted, Match, MatchPlayer, Place, PlayerId, TieBreak};
use soccar_psynet::services::AddQuitter;
use soccar_sim::{Play, Rules, Stat, Tally, Team};

use super::room::Room;
use crate::facts::{IDLE_S, SECOND};
use crate::protocol::{Announcement, Ending, MemberId, Notice, Terms};

/// Everyone sees who they will play for at least this long.
const INTRODUCTION_TICKS: u32 = 4 * SECOND;
/// Whoever is still at the podium after this long is sent away.
const PODIUM_TICKS: u32 = 120 * SECOND;
/// The bots of a casual match, from these tiers up.
const BOTS: [(u8, Bot); 3] = [(0, Bot::Rookie), (7, Bot::Pro), (13, Bot::AllStar)];

/// What the backend must be told.
#[derive(Clone, Debug)]
pub(crate) enum Owed {
    Quitter(AddQuitter),
    Result(Match),
}

#[derive(Clone)]
pub(super) struct Guest {
    pub place: Place,
    pub seat: u8,
    /// Who they were in the room when they last came, and their token then.
    pub member: Option<(MemberId, u128)>,
    pub admissions: Vec<u32>,
    expected_until: u32,
    /// When they last came, and whether they are still here.
    joined_at: u32,
    is_here: bool,
    has_left: bool,
    tally: Tally,
}

#[derive(Clone)]
pub(super) struct Booking {
    pub guid: String,
    pub playlist: Playlist,
    guests: Vec<Guest>,
    /// When the warm-up was last going on.
    began_at: u32,
    tie_break: TieBreak,
    ended_at: Option<u32>,
    pub owed: Vec<Owed>,
}

impl Booking {
    pub fn new(guid: &str, playlist: Playlist) -> Self {
        let (guests, began_at, tie_break, ended_at, owed) = Default::default();
        Self { guid: guid.into(), playlist, guests, began_at, tie_break, ended_at, owed }
    }

    pub fn terms(&self, places: &[Place], arena: &str, mut rules: Rules) -> Terms {
        rules.is_casual = self.playlist.is_casual();
        let tier = places.iter().map(|place| place.tier).max().unwrap_or(0);
        Terms {
            mode: soccar_sim::Mode::Soccar,
            arena: arena.into(),
            team_size: self.playlist.team_size as u8,
            bots: BOTS
                .into_iter()
                .rfind(|(from, _)| tier >= *from && self.playlist.is_casual())
                .map(|(_, bot)| bot),
            players: places.len() as u8,
            rules,
            mutators: Default::default(),
            seed: self
                .guid
                .bytes()
                .fold(0, |seed: u64, byte| seed.wrapping_mul(31).wrapping_add(byte.into())),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.ended_at.is_some()
    }

    fn join_ticks(&self) -> u32 {
        SECOND * if self.playlist.is_tournament() { TOURNAMENT_JOIN_S } else { JOIN_S }
    }

    fn stayers(&self) -> impl Iterator<Item = &Guest> {
        self.guests.iter().filter(|guest| !guest.has_left)
    }

    /// The name of whoever has come to a seat, and has not left it for good.
    pub fn owner_of(&self, seat: usize) -> Option<&str> {
        let mut come = self.stayers().filter(|guest| guest.member.is_some());
        come.find(|guest| usize::from(guest.seat) == seat).map(|guest| &*guest.place.player_name)
    }

    pub fn holder(&mut self, password: &str) -> Option<&mut Guest> {
        self.guests
            .iter_mut()
            .find(|guest| !guest.has_left && guest.place.join_password == password)
    }

    fn give_up_on(&mut self, is_gone: impl Fn(&Guest) -> bool) {
        for guest in self.guests.iter_mut().filter(|guest| !guest.has_left && is_gone(guest)) {
            guest.has_left = true;
            self.owed.push(Owed::Quitter(AddQuitter {
                match_guid: self.guid.clone(),
                player_id: guest.place.player_id,
            }));
        }
    }
}

/// Who wins a tournament's game that has run out of time. `coin` follows from the match's id, which no player chose.
fn at_the_limit(play: &Play, coin: u64) -> (Team, TieBreak) {
    let shots = Team::BOTH.map(|team| {
        let seats = (0..play.world().car_count()).filter(|seat| Terms::team_of(*seat) == team);
        seats.map(|seat| play.tally(seat).count(Stat::Shot)).sum()
    });
    let leader = |[blue, orange]: [u32; 2]| {
        (blue != orange).then_some(Team::BOTH[usize::from(orange > blue)])
    };
    match (leader(play.score()), leader(shots)) {
        (Some(team), _) => (team, TieBreak::None),
        (None, Some(team)) => (team, TieBreak::Shots),
        (None, None) => (Team::BOTH[coin as usize % 2], TieBreak::CoinToss),
    }
}

impl Room {
    /// All of them, or none. Someone who has a seat already gets their new password.
    pub fn expect(&mut self, places: &[Place]) -> bool {
        let now = self.now();
        let seats = self.terms.seats() as u8;
        let Some(mut booking) = self.booking.clone().filter(|booking| !booking.has_ended()) else {
            return false;
        };
        let known = booking.guests.len();
        for place in places.iter().cloned() {
            let mut own_side = (0..seats)
                .filter(|seat| Terms::team_of((*seat).into()).index() == usize::from(place.team));
            let free = own_side.find(|seat| booking.stayers().all(|guest| guest.seat != *seat));
            match (
                booking.guests.iter_mut().find(|guest| guest.place.player_id == place.player_id),
                free,
            ) {
                (Some(guest), _) if !guest.has_left => guest.place = place,
                (None, Some(seat)) => {
                    let (member, admissions, has_left, tally) = Default::default();
                    booking.guests.push(Guest {
                        place,
                        seat,
                        member,
                        admissions,
                        expected_until: now + booking.join_ticks(),
                        joined_at: now,
                        is_here: false,
                        has_left,
                        tally,
                    })
                }
                _ => return false,
            }
        }
        for guest in booking.guests[known..].iter() {
            self.play.set_tally(guest.seat.into(), Tally::default());
        }
        self.booking = Some(booking);
        true
    }

    pub fn may_begin(&self) -> bool {
        self.booking
            .as_ref()
            .is_none_or(|booking| !booking.has_ended() && self.now() >= INTRODUCTION_TICKS)
    }

    /// They have said that they are going, so they are not waited for.
    pub fn quit(&mut self, id: MemberId) {
        if let Some(booking) = self.booking.as_mut().filter(|booking| !booking.has_ended()) {
            booking.give_up_on(|guest| guest.member.is_some_and(|(own, _)| own == id));
        }
    }

    /// The backend has banned them. They count as having left.
    pub fn expel(&mut self, player: PlayerId) {
        let Some(booking) = self.booking.as_mut().filter(|booking| !booking.has_ended()) else {
            return;
        };
        let is_theirs = |guest: &Guest| guest.place.player_id == player;
        let member =
            booking.stayers().find(|guest| is_theirs(guest)).and_then(|guest| guest.member);
        booking.give_up_on(is_theirs);
        if let Some((id, _)) = member {
            self.kick(id);
        }
    }

    /// Warns, and then removes, a player of a casual or ranked match who leaves others to play without them.
    pub fn mind_idlers(&mut self) {
        let is_public =
            |booking: &Booking| !booking.has_ended() && !booking.playlist.is_tournament();
        if !self.booking.as_ref().is_some_and(is_public) {
            return;
        }
        let [warned, removed] = IDLE_S.map(|time_s| time_s * SECOND);
        let is_anyone_playing = self.members.iter().any(|present| present.idle_ticks < warned / 2);
        let mut idlers = Vec::new();
        for present in &mut self.members {
            if !is_anyone_playing {
                present.idle_ticks = present.idle_ticks.min(warned - 1);
            } else if present.idle_ticks == warned {
                present.idle_ticks += 1;
                self.outbox.push((present.peer, Notice::Announcement(Announcement::Idle)));
            } else if present.idle_ticks > removed {
                idlers.push((present.member.id, present.peer));
            }
        }
        for (id, peer) in idlers {
            self.quit(id);
            self.remove(id, Announcement::Left);
            self.outbox.push((peer, Notice::Farewell(Ending::Idle)));
        }
    }

    /// Gives up on whoever is overdue, and ends the match if it is decided or cannot be.
    pub fn mind_booking(&mut self) {
        let now = self.now();
        let Some(booking) = &mut self.booking else { return };
        if let Some(ended_at) = booking.ended_at {
            if now > ended_at + PODIUM_TICKS {
                self.send_everyone_away();
            }
            return;
        }
        let patience = if self.is_warm_up { booking.join_ticks() } else { RECONNECT_S * SECOND };
        let mut is_manned = [false; 2];
        for guest in booking.guests.iter_mut().filter(|guest| !guest.has_left) {
            let is_here =
                self.members.iter().any(|present| present.member.seat == Some(guest.seat));
            if !std::mem::replace(&mut guest.is_here, is_here) && is_here {
                guest.joined_at = now;
            }
            if is_here {
                guest.expected_until = now + patience;
                guest.tally = self.play.tally(guest.seat.into());
                is_manned[Terms::team_of(guest.seat.into()).index()] = true;
            }
        }
        // A ranked team plays on short-handed, with the seat kept.
        let keeps_seats =
            booking.playlist.is_ranked && !self.is_warm_up && self.play.winner().is_none();
        let is_overdue = |guest: &Guest| {
            let is_kept = keeps_seats
                && is_manned[Terms::team_of(guest.seat.into()).index()]
                && now <= guest.joined_at + RANKED_RECONNECT_S * SECOND;
            now > guest.expected_until && !is_kept
        };
        // With nobody here, it is more likely this host that was cut off than all of them.
        if self.members.is_empty() && booking.stayers().any(is_overdue) {
            return self.conclude();
        }
        booking.give_up_on(is_overdue);
        let has_gone = |team: &Team| {
            booking.stayers().all(|guest| usize::from(guest.place.team) != team.index())
        };
        let stayers = booking.stayers().count();
        let playlist = booking.playlist;
        let gone = Team::BOTH.into_iter().find(has_gone).filter(|_| !playlist.is_casual());
        // A tournament's team may play short-handed.
        let lacks_players = gone.is_some() || (playlist.is_ranked && stayers < self.terms.seats());
        let is_off = stayers == 0 || (self.is_warm_up && lacks_players);
        if self.is_warm_up {
            booking.began_at = now;
        } else if let Some(team) = gone
            && !is_off
        {
            self.play.concede(team);
        } else if playlist.is_tournament()
            && self.play.winner().is_none()
            && now > booking.began_at + GAME_LIMIT_S * SECOND
        {
            let winner;
            (winner, booking.tie_break) = at_the_limit(&self.play, self.terms.seed);
            self.play.award(winner);
        }
        if is_off || self.play.winner().is_some() {
            self.conclude();
        } else if self.is_warm_up {
            self.terms.players = stayers as u8;
        }
    }

    fn send_everyone_away(&mut self) {
        self.outbox.extend(
            self.members
                .drain(..)
                .map(|present| (present.peer, Notice::Farewell(Ending::Concluded))),
        );
    }

    fn conclude(&mut self) {
        let now = self.now();
        let play = &self.play;
        let Some(booking) = &mut self.booking else {
            return;
        };
        let player = |guest: &Guest| {
            let tally = if guest.has_left { guest.tally } else { play.tally(guest.seat.into()) };
            MatchPlayer {
                player_id: guest.place.player_id,
                abandoned: guest.has_left,
                is_mvp: tally.count(Stat::Mvp) > 0,
                score: tally.points,
                goals: tally.count(Stat::Goal),
                assists: tally.count(Stat::Assist),
                saves: tally.count(Stat::Save),
                shots: tally.count(Stat::Shot),
                demolishes: tally.count(Stat::Demolition),
                ..MatchPlayer::default()
            }
        };
        let [team0_score, team1_score] = if self.is_warm_up { [0, 0] } else { play.score() };
        let record = Match {
            match_guid: booking.guid.clone(),
            map_name: self.terms.arena.clone(),
            seconds_played: if self.is_warm_up { 0 } else { play.clock().played_s() },
            winning_team: play.winner().map_or(-1, |team| team.index() as i8),
            team0_score,
            team1_score,
            over_time: play.clock().is_overtime(),
            no_contest: play.winner().is_none(),
            forfeit: play.is_forfeited(),
            tie_break: booking.tie_break,
            players: booking.guests.iter().map(player).collect(),
            ..Match::default()
        };
        booking.ended_at = Some(now);
        booking.owed.push(Owed::Result(record));
        if play.winner().is_none() {
            self.send_everyone_away();
        }
    }

    /// One that cannot take a newcomer has no time left.
    pub fn as_hosted(&self) -> Option<Hosted> {
        let booking = self.booking.as_ref().filter(|booking| !booking.has_ended())?;
        let is_open = !self.is_warm_up && !self.play.clock().is_overtime();
        let [score_team1, score_team2] = self.play.score();
        let time_remaining =
            self.play.clock().ticks_left().filter(|_| is_open).unwrap_or(0) / SECOND;
        Some(Hosted { match_guid: booking.guid.clone(), score_team1, score_team2, time_remaining })
    }
}
