//! A match goes in, a tick at a time, and a file comes out. Frames are packed as they come, so that a host holds
//! little more than the file, no tick has much to compress, and a clone shares what has been packed.

use std::io::Write;
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use soccar_sim::{Event, Play};

use super::format::{self, Course, Entry, HITBOXES, Header, STATES, STATS, Signal, TEAMS};
use super::{LARGEST_HEADER, LARGEST_UNPACKED, MAGIC, MOST_FRAMES, MOST_PLAYERS};
use super::{OUTLINE_BYTES, VERSION};
use crate::{BodyKind, Change, Frame, Recorder};

/// So much is compressed at a time: about four seconds of 3v3.
const BLOCK_BYTES: usize = 16 << 10;

/// Who drives a car.
#[derive(Clone, Copy, Debug)]
pub struct Occupant<'a> {
    pub name: &'a str,
    pub is_bot: bool,
}

#[derive(Clone, Default)]
struct Seat {
    player: Option<u8>,
    /// Whose car the file has in this seat.
    shown: Option<u8>,
    points: u32,
}

/// Records a match in which cars change hands, as a file that [`crate::Replay::parse`] opens.
#[derive(Clone)]
pub struct Tape {
    /// Its players are the seats. All but its awards are taken from it at each frame.
    recorder: Recorder,
    header: Header,
    arena: String,
    seats: Vec<Seat>,
    ball: Course,
    /// By player.
    cars: Vec<Course>,
    frames: usize,
    last_step: u64,
    loose: Vec<u8>,
    blocks: Vec<Arc<[u8]>>,
    unpacked_bytes: usize,
    packed_bytes: usize,
}

fn index_in<T: PartialEq>(all: &[T], item: T) -> u8 {
    all.iter().position(|own| *own == item).unwrap_or(0) as u8
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any write")
}

impl Tape {
    /// No file is larger. The frames of a match that outlasts it are left out.
    pub const LARGEST: usize = 8 << 20;

    pub fn new(play: &Play, arena: &str) -> Self {
        let mut recorder = Recorder::new(play, std::iter::repeat(String::new()));
        // A car appears when it gets an occupant.
        recorder.events.clear();
        Self {
            recorder,
            header: Header::default(),
            arena: arena.into(),
            seats: vec![Seat::default(); play.world().car_count()],
            ball: Course::default(),
            cars: Vec::new(),
            frames: 0,
            last_step: play.steps(),
            loose: Vec::new(),
            blocks: Vec::new(),
            unpacked_bytes: 0,
            packed_bytes: 0,
        }
    }

    /// Call it after every tick. A car with no occupant is out of the match.
    pub fn see<'a>(&mut self, play: &Play, occupant: impl Fn(usize) -> Option<Occupant<'a>>) {
        if self.is_full() {
            return;
        }
        (0..self.seats.len()).for_each(|seat| self.mind_seat(play, seat, occupant(seat)));
        let known_awards = self.recorder.replay.awards.len();
        self.recorder.see(play);
        self.header.score = play.score();
        if let Some(frame) = self.recorder.replay.frames.pop() {
            self.write_frame(&frame, play.steps(), known_awards);
        }
        if self.loose.len() >= BLOCK_BYTES {
            self.pack_block();
        }
    }

    /// The file, which [`crate::Replay::parse`] reads.
    pub fn finish(mut self) -> Vec<u8> {
        self.pack_block();
        let header = postcard::to_allocvec(&self.header).expect("its lists know their lengths");
        let header = compressed(&[&header, self.arena.as_bytes()].concat());
        let length = (OUTLINE_BYTES + header.len() + self.packed_bytes) as u32;
        let mut file = [MAGIC, &[VERSION], &length.to_le_bytes(), &header].concat();
        self.blocks.iter().for_each(|block| file.extend_from_slice(block));
        file
    }

    /// With room for the header, and for what is not yet packed.
    fn is_full(&self) -> bool {
        self.packed_bytes + LARGEST_HEADER + 2 * BLOCK_BYTES > Self::LARGEST
            || self.unpacked_bytes + 2 * BLOCK_BYTES > LARGEST_UNPACKED
            || self.frames == MOST_FRAMES
            || self.header.players.len() + self.seats.len() > MOST_PLAYERS
    }

    fn mind_seat(&mut self, play: &Play, seat: usize, occupant: Option<Occupant>) {
        let player = occupant.map(|occupant| self.enrol(occupant, play, seat));
        if std::mem::replace(&mut self.seats[seat].player, player) != player {
            self.recorder.events.push(Event::Respawn { car: seat });
        }
        // A newcomer's tally starts again from nothing.
        let points = play.tally(seat).points;
        if std::mem::replace(&mut self.seats[seat].points, points) > points {
            self.recorder.replay.awards.retain(|award| award.player != seat);
        }
    }

    /// Someone who comes back is the player that they were.
    fn enrol(&mut self, Occupant { name, is_bot }: Occupant, play: &Play, seat: usize) -> u8 {
        let players = &mut self.header.players;
        let known = players.iter().position(|own| own.name == name && own.is_bot == is_bot);
        let index = known.unwrap_or_else(|| {
            let car = play.world().car(seat);
            let (team, hitbox) = (index_in(&TEAMS, car.team), index_in(&HITBOXES, car.hitbox));
            players.push(format::Player {
                name: name.into(),
                team,
                hitbox,
                is_bot,
                totals: [0; 6],
            });
            self.cars.push(Course::default());
            players.len() - 1
        });
        index as u8
    }

    fn write_frame(&mut self, frame: &Frame, step: u64, known_awards: usize) {
        let (replay, seats) = (&mut self.recorder.replay, &mut self.seats);
        let mut entries = vec![Entry::Frame {
            steps: (step - std::mem::replace(&mut self.last_step, step)) as u8,
            state: index_in(&STATES, frame.state),
            clock_s: frame.clock_s.unwrap_or(0) as u16,
            is_overtime: frame.is_overtime,
        }];
        for wreck in replay.demolitions.drain(..) {
            let [attacker, victim] = [wreck.attacker, wreck.victim].map(|seat| seats[seat?].shown);
            entries.extend(victim.map(|victim| Entry::Demolition { attacker, victim }));
        }
        for goal in replay.goals.drain(..) {
            self.header.goals.push(format::Goal {
                frame: self.frames as u32,
                team: index_in(&TEAMS, goal.team),
                scorer: goal.scorer.and_then(|seat| seats[seat].player),
            });
        }
        for signal in replay.signals.drain(..) {
            let seat = &mut seats[signal.player];
            if signal.change == Change::Spawn {
                entries.extend(seat.shown.take().map(Entry::Gone));
            }
            let told = seat.player.zip(Signal::of(signal.change));
            entries.extend(told.map(|(player, signal)| Entry::Signal(player, signal)));
        }
        for sample in &frame.samples {
            let BodyKind::Car { player: Some(seat) } = sample.kind else {
                entries.push(Entry::Ball(self.ball.pack(&sample.body)));
                continue;
            };
            let Some(player) = seats[seat].player else { continue };
            seats[seat].shown = Some(player);
            entries.push(Entry::Car(player, self.cars[usize::from(player)].pack(&sample.body)));
        }
        for award in &replay.awards[known_awards..] {
            let stat = STATS.iter().position(|stat| *stat == award.stat);
            let Some((player, stat)) = seats[award.player].player.zip(stat) else { continue };
            self.header.players[usize::from(player)].totals[stat] += award.amount;
            entries.push(Entry::Award { player, stat: stat as u8, amount: award.amount as u16 });
        }
        self.loose = entries.iter().fold(std::mem::take(&mut self.loose), |loose, entry| {
            postcard::to_extend(entry, loose).expect("an entry has no list")
        });
        self.frames += 1;
    }

    fn pack_block(&mut self) {
        let block = compressed(&self.loose);
        self.unpacked_bytes += self.loose.len();
        self.packed_bytes += block.len();
        self.blocks.push(block.into());
        self.loose.clear();
    }
}
