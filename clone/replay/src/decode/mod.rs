//! Follows the file's actors from frame to frame and keeps what they mean.

mod actors;
mod counters;
mod details;
mod goals;
mod spectators;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use boxcars::{ActorId, Attribute, RemoteId, UpdatedAttribute};
use soccar_sim::Team;

use self::actors::Actor;
use self::counters::Reading;
use self::details::Memory;
use crate::{
    Award, BodyId, BodyKind, Change, Demolition, Frame, GameState, Player, Replay, Sample, Signal,
    header, units,
};

const COUNTER_PREFIX: &str = "TAGame.PRI_TA:Match";

/// Each is a multiple of the standard.
const BALL_MUTATORS: [&str; 5] = [
    "TAGame.RBActor_TA:ReplicatedGravityScale",
    "TAGame.Ball_TA:ReplicatedBallScale",
    "TAGame.Ball_TA:ReplicatedBallGravityScale",
    "TAGame.Ball_TA:ReplicatedWorldBounceScale",
    "TAGame.Ball_TA:ReplicatedBallMaxLinearSpeedScale",
];

/// Each changes how a car moves, unless it is 1.
const CAR_MUTATORS: [&str; 4] = [
    "TAGame.CarComponent_Boost_TA:BoostModifier",
    "TAGame.Car_TA:AddedBallForceMultiplier",
    "TAGame.Car_TA:AddedCarForceMultiplier",
    "TAGame.Car_TA:ReplicatedCarScale",
];

struct Decoder<'a> {
    raw: &'a boxcars::Replay,
    actors: actors::Actors,
    /// Each object's name, without its class.
    properties: Vec<&'a str>,
    actors_seen: u32,
    state: GameState,
    /// The actor of the match that is being played.
    event: Option<ActorId>,
    clock_s: Option<u32>,
    /// A demolition is announced again for as long as its wreck lasts.
    wrecks: BTreeSet<BodyId>,
    accounts: Vec<Option<RemoteId>>,
    readings: Vec<Reading<'a>>,
    /// Each team's, once its actor has appeared.
    score: [Option<u32>; 2],
    memory: Memory,
    /// The frame announces a body that is already there.
    is_key_frame: bool,
    out: Replay,
}

pub(crate) fn replay(raw: &boxcars::Replay) -> Replay {
    let mut decoder = Decoder {
        raw,
        actors: Default::default(),
        properties: raw
            .objects
            .iter()
            .map(|name| name.rsplit(':').next().unwrap_or_default())
            .collect(),
        actors_seen: 0,
        state: GameState::Unknown,
        event: None,
        clock_s: None,
        wrecks: BTreeSet::new(),
        accounts: Vec::new(),
        readings: Vec::new(),
        score: [None; 2],
        memory: Memory::default(),
        is_key_frame: false,
        out: Replay { has_exact_states: units::are_exact(raw.net_version), ..header::replay(raw) },
    };
    raw.network_frames.iter().flat_map(|all| &all.frames).for_each(|frame| decoder.frame(frame));
    let Decoder { memory, readings, mut out, .. } = decoder;
    out.awards = counters::awards(&readings);
    for (player, bodies) in memory.bodies {
        let player = &mut out.players[player];
        player.hitbox = details::hitbox(bodies[player.team.map_or(0, Team::index)]);
    }
    for frame in memory.epic_saves {
        let saver = awarded(&out, "Saves", frame, |_| true);
        out.awards.extend(saver.map(|player| Award {
            frame,
            player,
            stat: "EpicSaves".into(),
            amount: 1,
        }));
    }
    out.awards.sort_by_key(|award| award.frame);
    spectators::set_apart(&mut out);
    header::name_players(raw, &mut out);
    goals::find(&mut out);
    out
}

/// A counter can rise this long after what it counts.
const LATE_FRAMES: usize = 75;

/// Who was given `stat` nearest to `frame`.
fn awarded(
    replay: &Replay,
    stat: &str,
    frame: usize,
    may_be: impl Fn(&Player) -> bool,
) -> Option<usize> {
    let near = replay
        .awards
        .iter()
        .filter(|award| award.stat == stat && award.frame.abs_diff(frame) <= LATE_FRAMES);
    // What the first frame awards was won before the recording began.
    near.filter(|award| award.frame > 0 && may_be(&replay.players[award.player]))
        .min_by_key(|award| award.frame.abs_diff(frame))
        .map(|award| award.player)
}

impl<'a> Decoder<'a> {
    fn object(&self, id: boxcars::ObjectId) -> &'a str {
        self.raw.objects.get(id.0 as usize).map_or("", String::as_str)
    }

    fn actor(&self, id: ActorId) -> Actor {
        self.actors.get(id).map_or(Actor::Other, |(_, actor)| actor)
    }

    fn replace(&mut self, id: ActorId, actor: Actor) {
        self.actors.set(id, self.actors.get(id).map(|(object, _)| (object, actor)));
    }

    fn player(&self, seat: ActorId) -> Option<usize> {
        match self.actor(seat) {
            Actor::Seat { player, .. } => player,
            _ => None,
        }
    }

    fn frame(&mut self, raw: &boxcars::Frame) {
        let mut gone: Vec<_> =
            raw.deleted_actors.iter().filter_map(|id| self.actors.set(*id, None)).collect();
        self.is_key_frame = false;
        for new in &raw.new_actors {
            // Key frames announce every live actor again.
            if self.actors.get(new.actor_id).is_none_or(|(object, _)| object != new.object_id) {
                let mut actor = self.spawn(self.object(new.object_id));
                if let Actor::Part { car, .. } = &mut actor {
                    *car = self.car_beside(new, &raw.new_actors);
                }
                gone.extend(self.actors.set(new.actor_id, Some((new.object_id, actor))));
                let own = (new.actor_id, boxcars::ObjectId(i32::MIN))
                    ..=(new.actor_id, boxcars::ObjectId(i32::MAX));
                self.memory.last.extract_if(own, |_, _| true).for_each(drop);
            } else {
                self.is_key_frame = true;
            }
        }
        // A frame's updates come in any order, so names and links are settled before they are used.
        raw.updated_actors.iter().for_each(|update| self.name(update, &raw.updated_actors));
        raw.updated_actors.iter().for_each(|update| self.update(update));
        raw.updated_actors.iter().for_each(|update| self.detail(update));
        self.keep_score(raw);
        let body_id = |(_, actor)| match actor {
            Actor::Ball { id, .. } | Actor::Car { id, .. } => Some(id),
            _ => None,
        };
        let demolished =
            raw.updated_actors.iter().filter_map(|update| self.demolish(update)).collect();
        let frame = Frame {
            demolished,
            clock_s: self.clock_s,
            is_overtime: self.memory.is_overtime,
            // Time never runs backwards, whatever a damaged file says.
            time_s: self.out.frames.last().map_or(raw.time, |last| raw.time.max(last.time_s)),
            state: self.state,
            samples: raw.updated_actors.iter().filter_map(|update| self.sample(update)).collect(),
            removed: gone.into_iter().filter_map(body_id).collect(),
        };
        self.out.frames.push(frame);
    }

    /// A team's actor says nothing of a score of zero, so one that is announced without a score has none.
    fn keep_score(&mut self, raw: &boxcars::Frame) {
        let before = self.score;
        for new in &raw.new_actors {
            if let Actor::Team(team) = self.actor(new.actor_id) {
                self.score[team.index()] = Some(0);
            }
        }
        for update in &raw.updated_actors {
            if let (Attribute::Int(score), Actor::Team(team)) =
                (&update.attribute, self.actor(update.actor_id))
                && self.object(update.object_id) == "Engine.TeamInfo:Score"
            {
                self.score[team.index()] = Some(u32::try_from(*score).unwrap_or(0));
            }
        }
        if self.score == before {
            return;
        }
        // A team's first word is the score that the recording began with.
        for side in (0..2).filter(|side| before[*side].is_none()) {
            for (_, earlier) in &mut self.out.scores {
                earlier[side] = self.score[side].unwrap_or(0);
            }
        }
        self.out.scores.push((self.out.frames.len(), self.score.map(|score| score.unwrap_or(0))));
    }

    /// Some old files name a part's car only at the next key frame, but the two are spawned in one place.
    fn car_beside(
        &self,
        part: &boxcars::NewActor,
        spawned: &[boxcars::NewActor],
    ) -> Option<ActorId> {
        let place =
            |actor: &boxcars::NewActor| actor.initial_trajectory.location.map(|at| [at.x, at.y]);
        let is_its_car = |other: &&boxcars::NewActor| {
            place(other) == place(part) && actors::is_car(self.object(other.object_id))
        };
        spawned.iter().find(is_its_car).map(|car| car.actor_id)
    }

    fn spawn(&mut self, object: &str) -> Actor {
        self.actors_seen += 1;
        match object {
            "Archetypes.Ball.Ball_Puck" => self.out.ball_mode = Some(soccar_sim::Mode::SnowDay),
            "Archetypes.Ball.Ball_God" => self.out.ball_mode = Some(soccar_sim::Mode::Heatseeker),
            _ => {}
        }
        let own_rules = ["SpecialPickup", "Archetypes.Mutators.", "Archetypes.KnockOut."];
        self.out.has_own_rules |= own_rules.iter().any(|word| object.contains(word));
        Actor::new(object, self.actors_seen, self.out.frames.len())
    }

    fn name(&mut self, update: &UpdatedAttribute, frame: &[UpdatedAttribute]) {
        if !matches!(update.attribute, Attribute::String(_)) {
            return;
        }
        let ("Engine.PlayerReplicationInfo:PlayerName", Attribute::String(name)) =
            (self.object(update.object_id), &update.attribute)
        else {
            return;
        };
        let Actor::Seat { serial, player: seated } = self.actor(update.actor_id) else { return };
        let account = frame.iter().find_map(|other| match &other.attribute {
            Attribute::UniqueId(id) if other.actor_id == update.actor_id => {
                Some(id.remote_id.clone())
            }
            _ => None,
        });
        let player = seated.or_else(|| self.returning(name, &account)).unwrap_or_else(|| {
            self.accounts.push(account);
            self.out.players.push(Player::default());
            self.out.players.len() - 1
        });
        self.out.players[player].name.clone_from(name);
        self.replace(update.actor_id, Actor::Seat { serial, player: Some(player) });
    }

    /// Names can be shared and old console ids collide, so both must match.
    fn returning(&self, name: &str, account: &Option<RemoteId>) -> Option<usize> {
        let is_seated = |index: usize| {
            self.actors
                .all()
                .any(|actor| matches!(actor, Actor::Seat { player, .. } if player == Some(index)))
        };
        (0..self.accounts.len()).find(|&index| {
            let same = self.out.players[index].name == name && self.accounts[index] == *account;
            same && (account.is_some() || !is_seated(index))
        })
    }

    fn update(&mut self, update: &UpdatedAttribute) {
        let (id, property) = (update.actor_id, self.object(update.object_id));
        match (property, &update.attribute, self.actor(id)) {
            ("TAGame.GameEvent_TA:ReplicatedStateName", Attribute::Int(name), _) => {
                let name = usize::try_from(*name).ok().and_then(|index| self.raw.names.get(index));
                self.enter(game_state(name.map_or("", String::as_str)), id);
            }
            ("TAGame.GameEvent_TA:ReplicatedStateIndex", Attribute::Byte(index), _) => {
                self.enter(numbered_state(*index), id)
            }
            ("TAGame.GameEvent_Soccar_TA:SecondsRemaining", Attribute::Int(seconds), _) => {
                self.clock_s = u32::try_from(*seconds).ok()
            }
            (
                "Engine.Pawn:PlayerReplicationInfo",
                Attribute::ActiveActor(seat),
                Actor::Car { id: body, driver, first_frame },
            ) if seat.active => {
                self.replace(id, Actor::Car { id: body, driver: Some(seat.actor), first_frame });
                let (frame, player) =
                    (self.out.frames.len(), self.player(seat.actor).filter(|_| driver.is_none()));
                self.out.signals.extend(player.map(|player| Signal {
                    frame,
                    player,
                    change: Change::Spawn,
                }));
            }
            (
                "TAGame.CarComponent_TA:Vehicle",
                Attribute::ActiveActor(car),
                Actor::Part { part, .. },
            ) if car.active => self.replace(id, Actor::Part { part, car: Some(car.actor) }),
            (
                "TAGame.CameraSettingsActor_TA:PRI",
                Attribute::ActiveActor(seat),
                Actor::Camera { .. },
            ) if seat.active => self.replace(id, Actor::Camera { seat: Some(seat.actor) }),
            (
                "Engine.PlayerReplicationInfo:Team",
                Attribute::ActiveActor(team),
                Actor::Seat { player: Some(player), .. },
            ) => {
                if let Actor::Team(team) = self.actor(team.actor) {
                    self.out.players[player].team = Some(team);
                }
            }
            (_, Attribute::Float(scale), Actor::Ball { id: body, .. })
                if BALL_MUTATORS.contains(&property) && *scale != 1.0 =>
            {
                self.replace(id, Actor::Ball { id: body, standard: false });
            }
            (_, Attribute::Float(scale), _) if CAR_MUTATORS.contains(&property) => {
                self.out.has_own_rules |= *scale != 1.0
            }
            (_, Attribute::Int(count), Actor::Seat { serial: seat, player: Some(player) }) => {
                if let Some(stat) = property.strip_prefix(COUNTER_PREFIX) {
                    let count = u32::try_from(*count).unwrap_or(0);
                    self.readings.push(Reading {
                        frame: self.out.frames.len(),
                        player,
                        seat,
                        stat,
                        count,
                    });
                }
            }
            _ => {}
        }
    }

    /// A server can go on announcing its last match, which is finished, beside this one.
    fn enter(&mut self, state: GameState, event: ActorId) {
        if state != GameState::Unknown || self.event == Some(event) {
            self.state = state;
            self.event = Some(event);
        }
    }

    /// Returns the car that is wrecked. The game has moved demolitions to a new attribute twice.
    fn demolish(&mut self, update: &UpdatedAttribute) -> Option<BodyId> {
        let (attacker, seat, victim) = match &update.attribute {
            Attribute::Demolish(each) => (each.attacker, None, each.victim),
            Attribute::DemolishFx(each) => (each.attacker, None, each.victim),
            Attribute::DemolishExtended(each) => {
                (each.attacker.actor, Some(each.attacker_pri.actor), each.victim.actor)
            }
            _ => return None,
        };
        let Actor::Car { id, first_frame, .. } = self.actor(victim) else { return None };
        if !self.wrecks.insert(id) {
            return None;
        }
        let demolition = Demolition {
            frame: self.out.frames.len(),
            attacker: self.owner(attacker).or(seat.and_then(|seat| self.player(seat))),
            victim: self.owner(victim),
        };
        // A car is wrecked in the same way when its driver leaves, and by a goal's blast. After a cut, an
        // older wreck is announced as a new car.
        let is_by_a_car = matches!(self.actor(attacker), Actor::Car { .. }) && attacker != victim;
        let is_by_a_player =
            demolition.attacker.is_some() && demolition.attacker != demolition.victim;
        if (is_by_a_car || is_by_a_player) && first_frame < demolition.frame {
            self.out.demolitions.push(demolition);
        }
        Some(id)
    }

    fn sample(&self, update: &UpdatedAttribute) -> Option<Sample> {
        let Attribute::RigidBody(raw) = &update.attribute else { return None };
        let (id, kind) = match self.actor(update.actor_id) {
            Actor::Ball { id, standard: true } => (id, BodyKind::StandardBall),
            Actor::Ball { id, standard: false } => (id, BodyKind::OtherBall),
            Actor::Car { id, driver, .. } => {
                (id, BodyKind::Car { player: driver.and_then(|seat| self.player(seat)) })
            }
            _ => return None,
        };
        let body = units::body(raw, self.raw.net_version.unwrap_or(0));
        Some(Sample { id, kind, body, asleep: raw.sleeping })
    }
}

fn game_state(name: &str) -> GameState {
    match name {
        "WaitingForPlayers" => GameState::WaitingForPlayers,
        "Countdown" => GameState::Countdown,
        "Active" => GameState::Active,
        "PostGoalScored" => GameState::AfterGoal,
        "ReplayPlayback" => GameState::GoalReplay,
        _ => GameState::Unknown,
    }
}

/// Files from before mid-2016 number the states.
fn numbered_state(index: u8) -> GameState {
    match index {
        6 => GameState::AfterGoal,
        7 => GameState::Active,
        8 => GameState::Countdown,
        _ => GameState::Unknown,
    }
}
