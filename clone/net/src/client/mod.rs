//! A player's end of a match: the connection, and what the host has said over it.

mod bleed;
mod heard;
mod prediction;
mod report;

use prediction::Prediction;
#[cfg(test)]
pub(crate) use prediction::has_strayed;
pub use report::{Path, Report};
use soccar_bots::{Bot, Bots};
use soccar_sim::{CollisionArena, Controls, Event, Play, Tableau, Vote};

use crate::facts::{SECOND, TICKS_PER_UPDATE, TIMEOUT_S};
use crate::protocol::*;
use crate::{Arrival, Dial};

/// A match that was lost is dialled again for so many ticks, with so many between tries.
const REDIALS: [u32; 2] = [60 * SECOND, 2 * SECOND];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Connecting,
    InMatch,
    /// The match goes on as it is predicted.
    Reconnecting,
    Ended(Ending),
    Left,
}

/// What the last tick learnt, for the screen.
#[derive(Clone, Debug)]
pub enum News {
    /// A match, or its warm-up, begins.
    Round,
    Lineup,
    Chat(Said),
    Announcement(Announcement),
}

/// A deliberate bug, which has an effect only with the `faults` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NoBleed,
    NoRedundancy,
    EventsRepeat,
    ClockDeaf,
    TalliesIgnored,
    TokenForgotten,
}

#[derive(Clone, Copy, Debug)]
struct Flawed(Option<Flaw>);

impl Flawed {
    fn is(self, flaw: Flaw) -> bool {
        cfg!(feature = "faults") && self.0 == Some(flaw)
    }
}

/// What lasts only as long as one connection.
#[derive(Clone, Default)]
struct Connection {
    stream: Stream,
    window: Window,
    silent_ticks: u32,
    /// Once it has closed: the ticks until the next is dialled.
    redials_in: Option<u32>,
}

#[derive(Clone)]
pub struct Client {
    collision: CollisionArena,
    hello: Hello,
    dial: Dial,
    status: Status,
    connection: Connection,
    /// Its age when the connection was lost, until it is welcomed again.
    lost_at: Option<u32>,
    age: u32,
    voted_at: u32,
    inbox: Vec<Arrival>,
    packets: Vec<Vec<u8>>,
    news: Vec<News>,
    id: MemberId,
    lineup: Lineup,
    /// With whether it is a warm-up.
    terms: Option<(Terms, bool)>,
    prediction: Option<Prediction>,
    autopilot: Option<(Bot, Option<Bots>)>,
    report: Report,
    flawed: Flawed,
}

impl Client {
    pub fn new(collision: CollisionArena, dial: Dial, hello: Hello, flaw: Option<Flaw>) -> Self {
        let mut client = Self {
            collision,
            hello,
            dial,
            status: Status::Connecting,
            connection: Connection::default(),
            lost_at: None,
            age: 0,
            voted_at: 0,
            inbox: Vec::new(),
            packets: Vec::new(),
            news: Vec::new(),
            id: 0,
            lineup: Lineup::default(),
            terms: None,
            prediction: None,
            autopilot: None,
            report: Report::default(),
            flawed: Flawed(flaw),
        };
        client.ask(Request::Hello(client.hello.clone().into()));
        client
    }

    /// A bot drives, from what this client predicts, in place of the controls given to [`Client::tick`].
    pub fn with_autopilot(self, bot: Option<Bot>) -> Self {
        Self { autopilot: bot.map(|bot| (bot, None)), ..self }
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    pub fn news(&self) -> &[News] {
        &self.news
    }

    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    pub fn own(&self) -> Option<&Member> {
        self.lineup.member(self.id)
    }

    pub fn seat(&self) -> Option<usize> {
        self.own()?
            .seat
            .map(usize::from)
            .filter(|seat| self.terms().is_some_and(|terms| *seat < terms.seats()))
    }

    pub fn is_admin(&self) -> bool {
        self.lineup.members.first().is_some_and(|first| first.id == self.id)
    }

    pub fn terms(&self) -> Option<&Terms> {
        self.terms.as_ref().map(|(terms, _)| terms)
    }

    /// It changes with each match and warm-up.
    pub fn round(&self) -> Option<u8> {
        self.prediction.as_ref().map(|prediction| prediction.round)
    }

    /// For how much longer a lost match is dialled.
    pub fn patience_s(&self) -> u32 {
        REDIALS[0].saturating_sub(self.age - self.lost_at.unwrap_or(self.age)).div_ceil(SECOND)
    }

    pub fn is_warm_up(&self) -> bool {
        self.terms.as_ref().is_some_and(|(_, is_warm_up)| *is_warm_up)
    }

    /// The match as it is predicted to be now, with its cars numbered by seat.
    pub fn predicted(&self) -> Option<&Play> {
        self.prediction.as_ref().map(|prediction| &prediction.predicted)
    }

    /// The same as it should be drawn and heard: corrections eased in, and each event once.
    pub fn tableau(&self) -> Option<Tableau> {
        self.prediction.as_ref().map(Prediction::tableau)
    }

    /// The steps that the host confirmed during the last tick, for a goal's replay.
    pub fn confirmed_steps(&self) -> &[Tableau] {
        self.prediction.as_ref().map_or(&[], |prediction| &prediction.confirmed_steps)
    }

    /// Whether the host put this seat's car somewhere in the last tick.
    pub fn was_reset(&self, seat: usize) -> bool {
        self.prediction.as_ref().is_some_and(|prediction| prediction.resets >> seat & 1 == 1)
    }

    /// While the admin has paused the match: the ticks until it goes on, once that is settled.
    pub fn pause(&self) -> Option<Option<u32>> {
        let left = self.prediction.as_ref()?.held_ticks();
        (left > 0).then_some((left < u32::from(u16::MAX) / 2).then_some(left))
    }

    pub fn ask(&mut self, request: Request) {
        self.connection.stream.send(&request);
    }

    /// It may be called on every tick, until the vote shows.
    pub fn vote(&mut self, vote: Vote) {
        let is_new = self
            .seat()
            .zip(self.predicted())
            .is_some_and(|(seat, play)| !play.has_voted(seat, vote));
        if is_new && self.age >= self.voted_at + SECOND / 2 {
            self.voted_at = self.age;
            self.ask(Request::Vote(vote));
        }
    }

    /// Its packets are then its goodbye.
    pub fn leave(&mut self) {
        self.packets.clear();
        self.age += 1;
        self.send(FromClient::Bye);
        self.status = Status::Left;
    }

    /// It should be called 120 times a second, times [`Report::clock_factor`].
    pub fn tick(&mut self, controls: Controls) {
        self.age += 1;
        self.packets.clear();
        self.news.clear();
        self.report.begin_tick(self.age);
        if let Some(prediction) = &mut self.prediction {
            prediction.begin_tick();
        }
        self.connection.silent_ticks += 1;
        let mut updates = Vec::new();
        for arrival in std::mem::take(&mut self.inbox) {
            match arrival {
                _ if !self.is_connected() => {}
                Arrival::Packet(bytes, route) => updates.extend(self.open(&bytes, route)),
                Arrival::Closed(cause) => self.lose(cause),
            }
        }
        self.mind_the_line();
        let seat = self.seat();
        if let Some(prediction) = &mut self.prediction {
            prediction.reconcile(updates, seat, &mut self.report);
            let controls = match (&mut self.autopilot, seat) {
                (Some((bot, bots)), Some(seat)) => {
                    let play = &mut prediction.predicted;
                    let seats = (0..=seat).map(|each| (each == seat).then_some(*bot));
                    bots.get_or_insert_with(|| Bots::new(play, seats, None, self.id.into()))
                        .drive(play);
                    play.world().controls(seat)
                }
                _ => controls,
            };
            prediction.step(Pressed::of(controls), seat);
        }
        // What is sent as a line is dialled again would go to the old one.
        if self.is_connected()
            && self.connection.silent_ticks + self.connection.window.newest > 0
            && self.age.is_multiple_of(TICKS_PER_UPDATE)
        {
            let inputs = self.prediction.as_ref().and_then(Prediction::unconfirmed);
            let ping_ms = self.report.round_trip_ms.round() as u16;
            self.send(inputs.map_or(FromClient::Idle, |(tick, inputs)| FromClient::Inputs {
                tick,
                inputs,
                ping_ms,
            }));
        }
    }

    fn is_connected(&self) -> bool {
        self.connection.redials_in.is_none()
            && !matches!(self.status, Status::Ended(_) | Status::Left)
    }

    fn send(&mut self, body: FromClient) {
        let chunk = self.connection.stream.chunk(LARGEST_PACKET - 200);
        let packet = Packet { stamp: self.age, chunk, body }.encode();
        self.report.note_sent(packet.len());
        self.packets.push(packet);
    }

    fn mind_the_line(&mut self) {
        self.report.note_silence(self.connection.silent_ticks);
        match self.connection.redials_in {
            _ if self.status == Status::Reconnecting && self.patience_s() == 0 => {
                self.status = Status::Ended(Ending::Unreachable("the connection was lost".into()))
            }
            Some(0) => {
                self.connection = Connection::default();
                self.dial.attempt += 1;
                self.ask(Request::Hello(self.hello.clone().into()));
            }
            Some(ticks) => self.connection.redials_in = Some(ticks - 1),
            None if self.connection.silent_ticks > TIMEOUT_S * SECOND && self.is_connected() => {
                self.lose(format!("it has not answered for {TIMEOUT_S} seconds"))
            }
            None => {}
        }
    }

    fn lose(&mut self, cause: String) {
        if self.status == Status::Connecting {
            self.status = Status::Ended(Ending::Unreachable(cause));
        } else {
            self.connection.redials_in = Some(self.lost_at.map_or(0, |_| REDIALS[1]));
            self.status = Status::Reconnecting;
            self.lost_at = self.lost_at.or(Some(self.age));
        }
    }

    fn open(&mut self, bytes: &[u8], route: crate::Route) -> Option<Update> {
        let packet = match Packet::<FromHost>::decode(bytes) {
            Err(Undecodable::Version(version)) if self.connection.window.newest == 0 => {
                self.status = Status::Ended(Ending::of_version(version));
                return None;
            }
            decoded => decoded.ok().filter(|packet| self.connection.window.admit(packet.stamp))?,
        };
        self.connection.silent_ticks = 0;
        let (stamp, held_ticks) = packet.body.echo;
        // An echo that was held for long tells of a gap, and not of the way there and back.
        let round_trip = self.age.checked_sub(stamp).filter(|_| held_ticks < 12);
        self.report.note_received(
            bytes.len(),
            route,
            round_trip.map(|ticks| ticks.saturating_sub(held_ticks.into())),
        );
        match self.connection.stream.receive(packet.chunk) {
            Ok(notices) => {
                for notice in notices {
                    self.learn(notice);
                }
            }
            Err(Broken) => self.status = Status::Ended(Ending::Unreadable),
        }
        packet.body.update
    }

    fn learn(&mut self, notice: Notice) {
        match (notice, &mut self.prediction) {
            (Notice::Farewell(why), _) => self.status = Status::Ended(why),
            (Notice::Welcome { id, token, entry }, _) => {
                self.id = id;
                self.status = Status::InMatch;
                self.lost_at = None;
                // From now on it only ever comes back to this match.
                self.hello.token = Some(token).filter(|_| !self.flawed.is(Flaw::TokenForgotten));
                self.hello.terms = None;
                self.hello.may_join = true;
                self.report.take(match entry {
                    Entry::Joined => Path::Join,
                    Entry::JoinedLate => Path::LateJoin,
                    Entry::Returned => Path::Reconnect,
                });
            }
            (Notice::Round { terms, .. }, _) if terms.validate().is_err() => {
                self.status = Status::Ended(Ending::Unreadable)
            }
            (Notice::Round { round, .. }, Some(earlier)) if earlier.round == round => {}
            (Notice::Round { round, terms, is_warm_up }, earlier) => {
                let play = terms.play(&self.collision, round, is_warm_up).following();
                *earlier = Some(Prediction::new(play, round, earlier.take(), self.flawed));
                self.terms = Some((terms, is_warm_up));
                self.news.push(News::Round);
            }
            (Notice::Lineup(lineup), Some(prediction)) => {
                prediction.amend(|play| lineup.fit(play));
                if let Some((_, bots)) = &mut self.autopilot {
                    *bots = None;
                }
                self.lineup = lineup;
                self.news.push(News::Lineup);
            }
            (Notice::Standing(standing), Some(prediction)) => {
                prediction.amend(|play| play.set_standing(&standing))
            }
            (Notice::Tally(seat, tally), Some(prediction))
                if !self.flawed.is(Flaw::TalliesIgnored) =>
            {
                prediction.amend(|play| play.set_tally(seat.into(), tally))
            }
            (Notice::Events(events, ball), Some(prediction)) => {
                for event in events.into_iter().filter(crate::host::is_ruled) {
                    match event {
                        Event::Goal { .. } => self.report.take(Path::Goal),
                        Event::Demolition { .. } => self.report.take(Path::Demolition),
                        Event::End { .. } => self.report.take(Path::End),
                        _ => {}
                    }
                    prediction.rule(event, ball);
                }
            }
            (Notice::Chat(said), _) => {
                self.report.take(Path::Chat);
                self.news.push(News::Chat(said));
            }
            (Notice::Announcement(announcement), _) => {
                match announcement {
                    Announcement::Left(_) => self.report.take(Path::Leave),
                    Announcement::Admin(_) | Announcement::Kicked(_) => {
                        self.report.take(Path::Admin)
                    }
                    _ => {}
                }
                self.news.push(News::Announcement(announcement));
            }
            _ => {}
        }
    }
}

impl Client {
    /// The connection that it wants.
    pub fn dial(&self) -> Option<Dial> {
        (!matches!(self.status, Status::Ended(_) | Status::Left)).then(|| self.dial.clone())
    }

    /// It takes effect from the next tick.
    pub fn receive(&mut self, arrival: Arrival) {
        self.inbox.push(arrival);
    }

    /// What the last tick has to send.
    pub fn packets(&self) -> &[Vec<u8>] {
        &self.packets
    }
}
