//! One match: its ticks, what its players ask, and what they are told.

use soccar_bots::Bots;
use soccar_sim::{CollisionArena, Event, Phase, Play, Ranged, Standing, Tally};

use super::members::{Absent, Present};
use super::updates::Updates;
use super::{Dropped, PeerId, Record};
use crate::facts::{LONGEST_MESSAGE, RESUME_S, SECOND};
use crate::protocol::{
    Admin, Announcement, Inputs, Lineup, MemberId, Notice, Pressed, Request, Said, Terms, Update,
    is_line,
};

/// A match with nobody in it waits so long for someone who was cut off.
const DESERTED_TICKS: u32 = 60 * SECOND;
/// However often it changes, the lineup goes out no more often than this.
const LINEUP_EVERY_TICKS: u32 = SECOND / 4;
/// The host allows this much more chat than a client does, since messages that were sent apart can arrive together.
const SPAM_GRACE: f32 = 2.0;

#[derive(Clone)]
pub(super) struct Room {
    pub password: String,
    pub guesses: super::guesses::Guesses,
    pub booking: Option<super::booking::Booking>,
    pub tape: Option<soccar_replay::Tape>,
    pub terms: Terms,
    pub play: Play,
    pub is_warm_up: bool,
    round: u8,
    restarts: bool,
    held_until: u32,
    bots: Bots,
    /// In the order of their first coming.
    pub members: Vec<Present>,
    pub absent: Vec<Absent>,
    /// The names of those who were kicked.
    pub barred: Vec<String>,
    pub last_member: MemberId,
    /// The ticks at which the last few came in.
    pub admissions: Vec<u32>,
    /// What the cars are fitted to, and what the members were last told.
    pub lineup: Lineup,
    told: (Lineup, Standing, Vec<Tally>),
    lineup_told_at: u32,
    empty_ticks: u32,
    updates: Updates,
    pub outbox: Vec<(PeerId, Notice)>,
    pub records: Vec<Record>,
}

/// Those that a client waits to be told of. It predicts the rest.
pub(crate) fn is_ruled(event: &Event) -> bool {
    use Event::*;
    !matches!(
        event,
        BallHit { .. }
            | BallBounce { .. }
            | Bump { .. }
            | Jump { .. }
            | Flip { .. }
            | Landing { .. }
            | Pickup { .. }
            | Go
    )
}

impl Room {
    pub fn new(collision: &CollisionArena, terms: Terms, password: String) -> Self {
        let play = terms.play(collision, 0, true);
        Self {
            password,
            guesses: Default::default(),
            is_warm_up: true,
            booking: None,
            tape: None,
            round: 0,
            restarts: false,
            held_until: 0,
            bots: Bots::new(&play, [], None, 0),
            members: Vec::new(),
            absent: Vec::new(),
            barred: Vec::new(),
            last_member: 0,
            admissions: Vec::new(),
            lineup: Lineup {
                members: Vec::new(),
                seats: (0..terms.seats()).map(|seat| Self::vacancy(&terms, seat)).collect(),
            },
            told: Default::default(),
            lineup_told_at: 0,
            empty_ticks: 0,
            updates: Updates::new(terms.seats()),
            outbox: Vec::new(),
            records: vec![Record::Opened],
            terms,
            play,
        }
    }

    pub fn now(&self) -> u32 {
        self.play.tick() as u32
    }

    pub fn is_deserted(&self) -> bool {
        let is_given_up = self.absent.is_empty() || self.empty_ticks > DESERTED_TICKS;
        self.members.is_empty()
            && self.booking.as_ref().map_or(is_given_up, |booking| booking.has_ended())
    }

    fn tell_all(&mut self, notice: Notice) {
        self.outbox.extend(self.members.iter().map(|member| (member.peer, notice.clone())));
    }

    pub fn announce(&mut self, announcement: Announcement) {
        self.records.push(Record::Announced(announcement.clone()));
        self.tell_all(Notice::Announcement(announcement));
    }

    /// Tells someone all that the others know.
    pub fn brief(&mut self, peer: PeerId) {
        let round = Notice::Round {
            round: self.round,
            terms: self.terms.clone(),
            is_warm_up: self.is_warm_up,
        };
        let state =
            [round, Notice::Lineup(self.lineup.clone()), Notice::Standing(self.play.standing())];
        let tallies = (0..self.terms.seats()).map(|seat| (seat as u8, self.play.tally(seat)));
        let tallies = tallies
            .filter(|(_, tally)| *tally != Tally::default())
            .map(|(seat, tally)| Notice::Tally(seat, tally));
        self.outbox.extend(state.into_iter().chain(tallies).map(|notice| (peer, notice)));
    }

    /// Call it whenever a member or a seat has changed.
    pub fn refit(&mut self) {
        if let (Some(was), Some(is)) = (self.lineup.members.first(), self.members.first())
            && was.id != is.member.id
            && self.booking.is_none()
        {
            self.announce(Announcement::Leads(is.member.driver.name.clone()));
        }
        self.lineup.members = self.members.iter().map(|present| present.member.clone()).collect();
        self.stage(|_| {});
        let bots = self
            .lineup
            .seats
            .iter()
            .enumerate()
            .map(|(seat, (bot, _))| bot.filter(|_| self.lineup.in_seat(seat).is_none()));
        self.bots = Bots::new(&self.play, bots, None, self.terms.seed);
    }

    /// Whatever `change` moves is not bled towards, but put there.
    pub fn stage(&mut self, change: impl FnOnce(&mut Play)) {
        let before = self.play.tableau();
        change(&mut self.play);
        self.lineup.fit(&mut self.play);
        self.updates.note_moves(&before, self.play.world());
    }

    /// False if they are from the far future.
    pub fn take_inputs(&mut self, id: MemberId, tick: u32, inputs: Inputs, ping_ms: u16) -> bool {
        let now = self.now();
        self.present(id).is_none_or(|present| {
            present.ping_ms = ping_ms.min(9999);
            present.buffer.fill(now, tick, inputs)
        })
    }

    pub fn answer(&mut self, id: MemberId, request: Request, dropped: &mut Dropped) {
        let Some(index) = self.members.iter().position(|present| present.member.id == id) else {
            return;
        };
        match (request, self.members[index].member.seat) {
            (Request::Side(_) | Request::Admin(_), _) if self.booking.is_some() => {
                dropped.forbidden += 1
            }
            (Request::Side(side), _) => self.choose(index, side),
            (Request::Chat { text, to_team }, _) if is_line(&text, LONGEST_MESSAGE) => {
                dropped.flooding += u64::from(!self.relay(index, text, to_team))
            }
            (Request::Vote(vote), Some(seat)) => self.play.vote(seat.into(), vote),
            (Request::Handling(handling), _) if Ranged::check(handling.ranges()).is_ok() => {
                self.members[index].member.driver.handling = handling;
                self.refit();
            }
            (Request::Admin(order), _) if index == 0 => {
                dropped.forbidden += u64::from(!self.obey(order))
            }
            _ => dropped.forbidden += 1,
        }
    }

    /// False if its sender has said too much.
    fn relay(&mut self, index: usize, text: String, to_team: bool) -> bool {
        let now = self.now();
        let sender = &mut self.members[index];
        if !sender.spoke.admits(now.into(), SPAM_GRACE) {
            return false;
        }
        let said = Said {
            by: sender.member.id,
            name: sender.member.driver.name.clone(),
            team: sender.team(),
            to_team,
            text,
        };
        let hearers = self.members.iter().filter(|hearer| !to_team || hearer.team() == said.team);
        self.outbox.extend(hearers.map(|hearer| (hearer.peer, Notice::Chat(said.clone()))));
        true
    }

    /// False if it cannot be done.
    fn obey(&mut self, order: Admin) -> bool {
        let clock = self.play.clock();
        let is_open = !self.is_warm_up && self.play.winner().is_none();
        match order {
            Admin::Restart => self.restarts = true,
            Admin::Kick(id) if id != self.members[0].member.id => return self.kick(id),
            Admin::Pause(true) if is_open => self.held_until = u32::MAX,
            Admin::Pause(false) if self.held_until == u32::MAX => {
                self.held_until = self.now() + RESUME_S * SECOND
            }
            Admin::Score(team, goals @ ..=99) if is_open => {
                let mut score = self.play.score();
                score[team.index()] = goals.into();
                self.play.set_score(score);
            }
            Admin::Clock(shown_s @ ..=3600) if is_open => {
                self.play.set_clock(clock.showing(shown_s.into(), false))
            }
            _ => return false,
        }
        self.announce(Announcement::Admin(order));
        true
    }

    fn begin(&mut self, collision: &CollisionArena) {
        self.round = self.round.wrapping_add(1);
        self.is_warm_up = false;
        self.restarts = false;
        self.held_until = 0;
        self.play = self.terms.play(collision, self.round, false).counted_from(self.play.tick());
        self.refit();
        self.play.kick_off();
        self.updates.renew_all();
        for member in self.members.clone().iter() {
            self.brief(member.peer);
        }
        self.told = (self.lineup.clone(), self.play.standing(), Vec::new());
    }

    pub fn tick(&mut self, collision: &CollisionArena) {
        let players = self.members.iter().filter(|present| present.member.seat.is_some()).count();
        if self.restarts
            || (self.is_warm_up && players >= self.terms.players.into() && self.may_begin())
        {
            self.begin(collision);
        }
        self.empty_ticks = if self.members.is_empty() { self.empty_ticks + 1 } else { 0 };
        let tick = self.now() + 1;
        let had_ball = self.play.has_ball();
        let moves = tick > self.held_until && !self.members.is_empty();
        if moves {
            self.bots.drive(&mut self.play);
        }
        let mut given: Vec<_> = (0..self.terms.seats())
            .map(|seat| Pressed::of(self.play.world().controls(seat)))
            .collect();
        for present in &mut self.members {
            let pressed = present.buffer.take(tick, present.member.seat.is_some());
            if let Some(seat) = present.member.seat {
                given[usize::from(seat)] = pressed;
                let is_in_play = moves && !self.is_warm_up && self.play.phase() == Phase::Active;
                present.idle_ticks = if pressed == Pressed::default() {
                    present.idle_ticks + u32::from(is_in_play)
                } else {
                    0
                };
            }
        }
        for (seat, pressed) in given.iter().enumerate() {
            self.play.world_mut().set_controls(seat, pressed.controls())
        }
        if moves {
            self.play.step();
            self.play.heed_score();
        } else {
            self.play.hold()
        }
        self.mind_idlers();
        self.mind_booking();
        self.updates.note_tick(&self.play, &given, had_ball);
        self.tell_changes();
    }

    fn tell_changes(&mut self) {
        if self.now() >= self.lineup_told_at + LINEUP_EVERY_TICKS && self.lineup != self.told.0 {
            (self.told.0, self.lineup_told_at) = (self.lineup.clone(), self.now());
            self.tell_all(Notice::Lineup(self.lineup.clone()));
        }
        let standing = self.play.standing();
        if standing != self.told.1 {
            self.told.1 = standing.clone();
            self.tell_all(Notice::Standing(standing));
        }
        self.told.2.resize(self.terms.seats(), Tally::default());
        for seat in 0..self.terms.seats() {
            let tally = self.play.tally(seat);
            if std::mem::replace(&mut self.told.2[seat], tally) != tally {
                self.tell_all(Notice::Tally(seat as u8, tally));
            }
        }
        let events: Vec<_> = self.play.events().iter().copied().filter(is_ruled).collect();
        if events.iter().any(|event| matches!(event, Event::End { .. })) {
            self.records.push(Record::Ended { score: self.play.score() });
        }
        if !events.is_empty() {
            self.tell_all(Notice::Events(events, self.play.world().ball().position));
        }
    }

    pub fn updates(&mut self) -> Vec<(PeerId, Update)> {
        let held_ticks = self.held_until.saturating_sub(self.now()).min(u16::MAX.into()) as u16;
        self.updates.next(&self.play, self.round, held_ticks, &self.members)
    }
}
