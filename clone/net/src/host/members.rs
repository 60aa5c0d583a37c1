//! Who comes into a match, which seat they get, and what becomes of it when they go.

use std::net::IpAddr;

use soccar_bots::Bot;
use soccar_psynet::invitation;
use soccar_sim::{Hitbox, Team};

use super::PeerId;
use super::buffer::Buffer;
use super::room::Room;
use crate::protocol::{
    Announcement, Ending, Entry, Hello, LONGEST_NAME, Member, MemberId, Notice, Side, Terms,
};

/// Players and spectators together.
const MOST_MEMBERS: usize = 12;
/// So many may come in within so many ticks, since everyone is told of each.
const ADMISSIONS: [u32; 2] = [24, 10 * crate::facts::SECOND];
/// Of those who were cut off, and of those who were kicked.
const MOST_REMEMBERED: usize = 32;

#[derive(Clone)]
pub(super) struct Present {
    pub member: Member,
    pub peer: PeerId,
    token: u128,
    pub buffer: Buffer,
    pub ping_ms: u16,
    pub spoke: crate::SpamLevel,
    /// The ticks of play for which they have touched nothing.
    pub idle_ticks: u32,
}

/// Someone whose connection was lost.
#[derive(Clone)]
pub(super) struct Absent {
    member: Member,
    token: u128,
}

impl Present {
    pub fn team(&self) -> Option<Team> {
        self.member.seat.map(|seat| Terms::team_of(seat.into()))
    }
}

fn remember<T>(list: &mut Vec<T>, item: T) {
    list.push(item);
    list.drain(..list.len().saturating_sub(MOST_REMEMBERED));
}

impl Room {
    /// A seat that no player has had.
    pub fn vacancy(terms: &Terms, seat: usize) -> (Option<Bot>, Hitbox) {
        (terms.bots, Hitbox::ALL[seat % Hitbox::ALL.len()])
    }

    pub fn present(&mut self, id: MemberId) -> Option<&mut Present> {
        self.members.iter_mut().find(|present| present.member.id == id)
    }

    pub fn check_password(&mut self, hello: &Hello, network: IpAddr) -> Result<(), Ending> {
        let is_right = match &mut self.booking {
            // These passwords are random, and too long to guess.
            Some(booking) => booking.holder(&hello.password).is_some(),
            None => invitation::opens(&hello.room, &self.password, &hello.password),
        };
        let tokens = self.members.iter().map(|present| present.token);
        let mut tokens = tokens.chain(self.absent.iter().map(|absent| absent.token));
        // Someone else's guesses must not keep out a player who was cut off.
        let is_returning = is_right && tokens.any(|token| Some(token) == hello.token);
        if self.booking.is_none() && !self.password.is_empty() && !is_returning {
            let now_ms = i64::from(self.now()) * 1000 / i64::from(crate::facts::SECOND);
            self.guesses.count(network, is_right, now_ms).map_err(|wait_s| {
                Ending::Invalid(format!("too many wrong passwords, so wait {wait_s} s"))
            })?;
        }
        if is_right { Ok(()) } else { Err(Ending::NoSuchMatch) }
    }

    pub fn admit(&mut self, peer: PeerId, token: u128, hello: Hello) -> Result<MemberId, Ending> {
        let Hello { mut driver, token: mut shown, side, password, .. } = hello;
        if self.barred.contains(&driver.name) {
            return Err(Ending::Kicked);
        }
        let now = self.now();
        let mut booked_seat = None;
        let mut admissions = &mut self.admissions;
        // In a booked match a password says who someone is, and nobody can use up another's admissions.
        if let Some(guest) = self.booking.as_mut().and_then(|booking| booking.holder(&password)) {
            driver.name = guest.place.player_name.clone();
            shown = guest.member.map(|(_, token)| token);
            booked_seat = Some(guest.seat);
            admissions = &mut guest.admissions;
        }
        admissions.retain(|tick| tick + ADMISSIONS[1] > now);
        if admissions.len() >= ADMISSIONS[0] as usize {
            return Err(Ending::Busy);
        }
        admissions.push(now);
        // Their old connection may not have timed out yet.
        if let Some(old) = self.members.iter().find(|present| Some(present.token) == shown) {
            let id = old.member.id;
            let old_peer = old.peer;
            self.outbox.push((old_peer, Notice::Farewell(Ending::Replaced)));
            self.lose(id, old_peer);
        }
        if self.members.len() >= MOST_MEMBERS {
            return Err(Ending::MatchFull);
        }
        // A page that was loaded again has no token. Its name gets it the car, but not the rank of admin.
        let by_token = self.absent.iter().position(|absent| Some(absent.token) == shown);
        let is_theirs = |absent: &Absent| {
            absent.member.driver.name == driver.name && side != Some(Side::Spectator)
        };
        let by_name = || self.absent.iter().position(is_theirs);
        let earlier = by_token.or_else(by_name).map(|index| self.absent.remove(index).member);
        self.last_member += 1;
        let id = earlier
            .as_ref()
            .filter(|_| by_token.is_some())
            .map_or(self.last_member, |earlier| earlier.id);
        driver.name = self.unused_name(&driver.name);
        let entry = match earlier {
            Some(_) => Entry::Returned,
            None if self.is_warm_up => Entry::Joined,
            None => Entry::JoinedLate,
        };
        self.announce(Announcement::Came(driver.name.clone(), entry));
        let has_watched =
            earlier.as_ref().is_some_and(|earlier| earlier.has_chosen && earlier.seat.is_none());
        let member = Member { id, driver, seat: None, has_chosen: has_watched };
        let index = self.members.partition_point(|present| present.member.id < id);
        self.members.insert(
            index,
            Present {
                member,
                peer,
                token,
                buffer: Buffer::default(),
                ping_ms: 0,
                spoke: Default::default(),
                idle_ticks: 0,
            },
        );
        self.outbox.push((peer, Notice::Welcome { id, token, entry }));
        if let Some(guest) = self.booking.as_mut().and_then(|booking| booking.holder(&password)) {
            guest.member = Some((id, token));
        }
        let own_seat = booked_seat.or(earlier.as_ref().and_then(|earlier| earlier.seat));
        let is_taken = own_seat.is_some_and(|seat| self.lineup.in_seat(seat.into()).is_some());
        if is_taken {
            self.outbox.push((peer, Notice::Announcement(Announcement::SeatTaken)));
        }
        match (own_seat.filter(|_| !is_taken), side) {
            (Some(seat), _) => self.seat(index, seat.into()),
            // Once a match is decided, a newcomer first sees its results as they stood, and then picks a side.
            (None, Some(side)) if !has_watched && self.play.winner().is_none() => {
                self.choose(index, side)
            }
            _ => {}
        }
        self.refit();
        self.brief(peer);
        Ok(id)
    }

    fn unused_name(&self, name: &str) -> String {
        let stem: String = name.chars().take(LONGEST_NAME - 5).collect();
        let mut names =
            [name.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} ({number})")));
        let is_free =
            |name: &String| self.members.iter().all(|present| present.member.driver.name != *name);
        names.find(is_free).expect("there are more numbers than members")
    }

    pub fn choose(&mut self, index: usize, side: Side) {
        let own = self.members[index].team();
        let players =
            |team| self.members.iter().filter(|present| present.team() == Some(team)).count();
        let team = match side {
            Side::Blue => Some(Team::Blue),
            Side::Orange => Some(Team::Orange),
            Side::Auto => own.or(Team::BOTH.into_iter().min_by_key(|team| players(*team))),
            Side::Spectator => None,
        };
        let is_kept =
            |seat: &usize| self.absent.iter().any(|absent| absent.member.seat == Some(*seat as u8));
        let free = (0..self.terms.seats()).filter(|seat| {
            Some(Terms::team_of(*seat)) == team && self.lineup.in_seat(*seat).is_none()
        });
        match free.min_by_key(is_kept) {
            _ if team == own => self.members[index].member.has_chosen = true,
            None if team.is_some() => self
                .outbox
                .push((self.members[index].peer, Notice::Announcement(Announcement::TeamFull))),
            seat => {
                if let Some(left) = self.members[index].member.seat.take() {
                    self.lineup.seats[usize::from(left)].0 = self.terms.bots;
                }
                if std::mem::replace(&mut self.members[index].member.has_chosen, true) {
                    self.announce(Announcement::Moved(
                        self.members[index].member.driver.name.clone(),
                        team,
                    ));
                }
                if let Some(seat) = seat {
                    // A decided match keeps its figures.
                    if self.play.winner().is_none() {
                        self.play.set_tally(seat, Default::default());
                    }

                    self.seat(index, seat);
                }
            }
        }
        self.refit();
    }

    fn seat(&mut self, index: usize, seat: usize) {
        let member = &mut self.members[index].member;
        member.seat = Some(seat as u8);
        member.has_chosen = true;
        self.lineup.seats[seat].1 = member.driver.hitbox;
        // They have no goal replay to watch, so they must not keep the others waiting.
        self.play.vote(seat, soccar_sim::Vote::Skip);
    }

    /// A bot takes their car, unless this is ranked, or a warm-up without bots.
    pub fn remove(&mut self, id: MemberId, how: fn(String) -> Announcement) -> Option<Present> {
        let gone =
            self.members.remove(self.members.iter().position(|present| present.member.id == id)?);
        if let Some(seat) = gone.member.seat {
            // An empty seat would have no row in the results.
            let is_filled =
                !self.is_warm_up && (self.booking.is_none() || self.play.winner().is_some());
            self.lineup.seats[usize::from(seat)].0 =
                self.terms.bots.or(is_filled.then_some(Bot::Rookie));
        }
        self.announce(how(gone.member.driver.name.clone()));
        self.refit();
        Some(gone)
    }

    /// Their connection has gone, so their place is kept.
    pub fn lose(&mut self, id: MemberId, peer: PeerId) {
        if self.present(id).is_some_and(|present| present.peer == peer)
            && let Some(Present { member, token, .. }) = self.remove(id, Announcement::Dropped)
        {
            remember(&mut self.absent, Absent { member, token });
        }
    }

    /// False if there is no such member.
    pub fn kick(&mut self, id: MemberId) -> bool {
        let Some(gone) = self.remove(id, Announcement::Kicked) else { return false };
        self.outbox.push((gone.peer, Notice::Farewell(Ending::Kicked)));
        remember(&mut self.barred, gone.member.driver.name);
        true
    }
}
