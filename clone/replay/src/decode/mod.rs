//! Follows the file's actors from frame to frame and keeps what they mean.

mod actors;
mod details;

use std::collections::{BTreeMap, BTreeSet};

use boxcars::{ActorId, Attribute, RemoteId, UpdatedAttribute};
use soccar_sim::Team;

use self::details::{Memory, Part};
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

#[derive(Clone, Copy)]
enum Actor {
    Ball {
        id: BodyId,
        standard: bool,
    },
    Car {
        id: BodyId,
        driver: Option<ActorId>,
    },
    Part {
        part: Part,
        car: Option<ActorId>,
    },
    Camera {
        seat: Option<ActorId>,
    },
    Team(Team),
    /// A player's record. It gets its place in the list once it has a name.
    Seat {
        player: Option<usize>,
    },
    Other,
}

struct Decoder<'a> {
    raw: &'a boxcars::Replay,
    actors: actors::Actors,
    /// Each object's name, without its class.
    properties: Vec<&'a str>,
    bodies_seen: u32,
    state: GameState,
    clock_s: Option<u32>,
    /// A demolition is announced again for as long as its wreck lasts.
    wrecks: BTreeSet<BodyId>,
    accounts: Vec<Option<RemoteId>>,
    counters: BTreeMap<(usize, &'a str), u32>,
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
        bodies_seen: 0,
        state: GameState::Unknown,
        clock_s: None,
        wrecks: BTreeSet::new(),
        accounts: Vec::new(),
        counters: BTreeMap::new(),
        memory: Memory::default(),
        is_key_frame: false,
        out: header::replay(raw),
    };
    raw.network_frames.iter().flat_map(|all| &all.frames).for_each(|frame| decoder.frame(frame));
    let Decoder { memory, mut out, .. } = decoder;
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
    header::name_players(raw, &mut out);
    // A recording can stop on the goal itself, before the score is sent.
    let last = out.frames.len().checked_sub(1);
    let is_unsent = |goal: &&crate::Goal| {
        Some(goal.frame) > last
            && out.goals.last().is_none_or(|sent| sent.frame + LATE_FRAMES < goal.frame)
    };
    let unsent = out.stated_goals.last().filter(is_unsent).zip(last);
    out.goals.extend(unsent.map(|(goal, frame)| crate::Goal { frame, ..*goal }));
    for index in 0..out.goals.len() {
        let crate::Goal { frame, team, .. } = out.goals[index];
        let stated = out
            .stated_goals
            .iter()
            .find(|goal| goal.team == team && goal.frame.abs_diff(frame) <= LATE_FRAMES);
        let counted = awarded(&out, "Goals", frame, |player| player.team == Some(team));
        out.goals[index].scorer = counted.or(stated.and_then(|goal| goal.scorer));
    }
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
    near.filter(|award| may_be(&replay.players[award.player]))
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
            Actor::Seat { player } => player,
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

    /// Some old files name a part's car only at the next key frame, but the two are spawned in one place.
    fn car_beside(
        &self,
        part: &boxcars::NewActor,
        spawned: &[boxcars::NewActor],
    ) -> Option<ActorId> {
        let place =
            |actor: &boxcars::NewActor| actor.initial_trajectory.location.map(|at| [at.x, at.y]);
        let is_its_car = |other: &&boxcars::NewActor| {
            place(other) == place(part)
                && self.object(other.object_id).starts_with("Archetypes.Car.")
        };
        spawned.iter().find(is_its_car).map(|car| car.actor_id)
    }

    fn spawn(&mut self, object: &str) -> Actor {
        self.bodies_seen += 1;
        match object {
            "Archetypes.Ball.Ball_Puck" => self.out.ball_mode = Some(soccar_sim::Mode::SnowDay),
            "Archetypes.Ball.Ball_God" => self.out.ball_mode = Some(soccar_sim::Mode::Heatseeker),
            _ => {}
        }
        let id = BodyId(self.bodies_seen);
        match object {
            "Archetypes.Teams.Team0" => Actor::Team(Team::Blue),
            "Archetypes.Teams.Team1" => Actor::Team(Team::Orange),
            "Archetypes.Ball.Ball_Default" => Actor::Ball { id, standard: true },
            "Archetypes.CarComponents.CarComponent_Boost" => {
                Actor::Part { part: Part::Boost, car: None }
            }
            "Archetypes.CarComponents.CarComponent_Jump" => {
                Actor::Part { part: Part::Jump, car: None }
            }
            "Archetypes.CarComponents.CarComponent_DoubleJump" => {
                Actor::Part { part: Part::DoubleJump, car: None }
            }
            "Archetypes.CarComponents.CarComponent_Dodge" => {
                Actor::Part { part: Part::Dodge, car: None }
            }
            "TAGame.Default__CameraSettingsActor_TA" => Actor::Camera { seat: None },
            _ if object.starts_with("Archetypes.Ball.") => Actor::Ball { id, standard: false },
            _ if object.starts_with("Archetypes.Car.") => Actor::Car { id, driver: None },
            _ if object.starts_with("TAGame.Default__PRI") => Actor::Seat { player: None },
            _ => Actor::Other,
        }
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
        let Actor::Seat { player: seated } = self.actor(update.actor_id) else { return };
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
        self.replace(update.actor_id, Actor::Seat { player: Some(player) });
    }

    /// Names can be shared and old console ids collide, so both must match.
    fn returning(&self, name: &str, account: &Option<RemoteId>) -> Option<usize> {
        let is_seated = |index: usize| {
            self.actors
                .all()
                .any(|actor| matches!(actor, Actor::Seat { player } if player == Some(index)))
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
                self.state = game_state(name.map_or("", String::as_str));
            }
            ("TAGame.GameEvent_Soccar_TA:SecondsRemaining", Attribute::Int(seconds), _) => {
                self.clock_s = u32::try_from(*seconds).ok()
            }
            (
                "Engine.Pawn:PlayerReplicationInfo",
                Attribute::ActiveActor(seat),
                Actor::Car { id: body, driver },
            ) if seat.active => {
                self.replace(id, Actor::Car { id: body, driver: Some(seat.actor) });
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
                Actor::Seat { player: Some(player) },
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
            (_, Attribute::Int(count), Actor::Seat { player: Some(player) }) => {
                if let Some(stat) = property.strip_prefix(COUNTER_PREFIX) {
                    self.count(player, stat, u32::try_from(*count).unwrap_or(0));
                }
            }
            _ => {}
        }
    }

    /// Counters are sent again at key frames, so only a rise is an award. A rejoin may restore
    /// them, or start them afresh.
    fn count(&mut self, player: usize, stat: &'a str, count: u32) {
        let highest = self.counters.entry((player, stat)).or_insert(0);
        if (1..*highest).contains(&count) {
            *highest = 0;
        }
        if count > *highest {
            let (frame, amount) = (self.out.frames.len(), count - *highest);
            self.out.awards.push(Award { frame, player, stat: stat.to_owned(), amount });
            *highest = count;
        }
    }

    /// The game has moved demolitions to a new attribute twice.
    fn demolish(&mut self, update: &UpdatedAttribute) -> Option<BodyId> {
        let (attacker, victim) = match &update.attribute {
            Attribute::Demolish(demolition) => (demolition.attacker, demolition.victim),
            Attribute::DemolishFx(demolition) => (demolition.attacker, demolition.victim),
            Attribute::DemolishExtended(demolition) => {
                (demolition.attacker.actor, demolition.victim.actor)
            }
            _ => return None,
        };
        let Actor::Car { id, .. } = self.actor(victim) else { return None };
        let demolition = Demolition {
            frame: self.out.frames.len(),
            attacker: self.owner(attacker),
            victim: self.owner(victim),
        };
        // A goal's explosion can wreck cars too, and that is nobody's demolition.
        let is_blast = matches!(&update.attribute, Attribute::DemolishExtended(each) if each.goal_explosion_owner.active);
        self.wrecks
            .insert(id)
            .then(|| self.out.demolitions.extend((!is_blast).then_some(demolition)))
            .map(|()| id)
    }

    fn sample(&self, update: &UpdatedAttribute) -> Option<Sample> {
        let Attribute::RigidBody(raw) = &update.attribute else { return None };
        let (id, kind) = match self.actor(update.actor_id) {
            Actor::Ball { id, standard: true } => (id, BodyKind::StandardBall),
            Actor::Ball { id, standard: false } => (id, BodyKind::OtherBall),
            Actor::Car { id, driver } => {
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
