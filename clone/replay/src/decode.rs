//! Follows the file's actors from frame to frame and keeps what they mean.

use std::collections::{BTreeMap, BTreeSet};

use boxcars::{ActorId, Attribute, RemoteId, UpdatedAttribute};
use soccar_sim::Team;

use crate::{Award, BodyId, BodyKind, Frame, GameState, Player, Replay, Sample, header, units};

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
    Team(Team),
    /// A player's record. It gets its place in the list once it has a name.
    Seat {
        player: Option<usize>,
    },
    Other,
}

struct Decoder<'a> {
    raw: &'a boxcars::Replay,
    /// Each live actor, with the object that it is an instance of.
    actors: BTreeMap<ActorId, (boxcars::ObjectId, Actor)>,
    bodies_seen: u32,
    state: GameState,
    clock_s: Option<u32>,
    /// A demolition is announced again for as long as its wreck lasts.
    wrecks: BTreeSet<BodyId>,
    accounts: Vec<Option<RemoteId>>,
    counters: BTreeMap<(usize, &'a str), u32>,
    out: Replay,
}

pub(crate) fn replay(raw: &boxcars::Replay) -> Replay {
    let (map, scoreboard) = (header::map(raw), header::scoreboard(raw));
    let mut decoder = Decoder {
        raw,
        actors: BTreeMap::new(),
        bodies_seen: 0,
        state: GameState::Unknown,
        clock_s: None,
        wrecks: BTreeSet::new(),
        accounts: Vec::new(),
        counters: BTreeMap::new(),
        out: Replay {
            map,
            scoreboard,
            frames: Vec::new(),
            players: Vec::new(),
            awards: Vec::new(),
        },
    };
    raw.network_frames.iter().flat_map(|all| &all.frames).for_each(|frame| decoder.frame(frame));
    decoder.out
}

impl<'a> Decoder<'a> {
    fn object(&self, id: boxcars::ObjectId) -> &'a str {
        self.raw.objects.get(usize::from(id)).map_or("", String::as_str)
    }

    fn actor(&self, id: ActorId) -> Actor {
        self.actors.get(&id).map_or(Actor::Other, |(_, actor)| *actor)
    }

    fn replace(&mut self, id: ActorId, actor: Actor) {
        self.actors.entry(id).and_modify(|entry| entry.1 = actor);
    }

    fn player(&self, seat: ActorId) -> Option<usize> {
        match self.actor(seat) {
            Actor::Seat { player } => player,
            _ => None,
        }
    }

    fn frame(&mut self, raw: &boxcars::Frame) {
        let mut gone: Vec<_> =
            raw.deleted_actors.iter().filter_map(|id| self.actors.remove(id)).collect();
        for new in &raw.new_actors {
            // Key frames announce every live actor again.
            if self.actors.get(&new.actor_id).is_none_or(|(object, _)| *object != new.object_id) {
                let actor = self.spawn(self.object(new.object_id));
                gone.extend(self.actors.insert(new.actor_id, (new.object_id, actor)));
            }
        }
        // A frame's updates come in any order, so names and links are settled before they are used.
        raw.updated_actors.iter().for_each(|update| self.name(update, &raw.updated_actors));
        raw.updated_actors.iter().for_each(|update| self.update(update));
        let body_id = |(_, actor)| match actor {
            Actor::Ball { id, .. } | Actor::Car { id, .. } => Some(id),
            _ => None,
        };
        let mut demolished: Vec<_> =
            raw.updated_actors.iter().filter_map(|update| self.victim(update)).collect();
        demolished.retain(|id| self.wrecks.insert(*id));
        let frame = Frame {
            demolished,
            clock_s: self.clock_s,
            time_s: raw.time,
            state: self.state,
            samples: raw.updated_actors.iter().filter_map(|update| self.sample(update)).collect(),
            removed: gone.into_iter().filter_map(body_id).collect(),
        };
        self.out.frames.push(frame);
    }

    fn spawn(&mut self, object: &str) -> Actor {
        self.bodies_seen += 1;
        let id = BodyId(self.bodies_seen);
        match object {
            "Archetypes.Teams.Team0" => Actor::Team(Team::Blue),
            "Archetypes.Teams.Team1" => Actor::Team(Team::Orange),
            "Archetypes.Ball.Ball_Default" => Actor::Ball { id, standard: true },
            _ if object.starts_with("Archetypes.Ball.") => Actor::Ball { id, standard: false },
            _ if object.starts_with("Archetypes.Car.") => Actor::Car { id, driver: None },
            _ if object.starts_with("TAGame.Default__PRI") => Actor::Seat { player: None },
            _ => Actor::Other,
        }
    }

    fn name(&mut self, update: &UpdatedAttribute, frame: &[UpdatedAttribute]) {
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
        let is_seated = |index: usize| self.actors.keys().any(|id| self.player(*id) == Some(index));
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
                Actor::Car { id: body, .. },
            ) if seat.active => self.replace(id, Actor::Car { id: body, driver: Some(seat.actor) }),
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
    fn victim(&self, update: &UpdatedAttribute) -> Option<BodyId> {
        let victim = match &update.attribute {
            Attribute::Demolish(demolition) => demolition.victim,
            Attribute::DemolishFx(demolition) => demolition.victim,
            Attribute::DemolishExtended(demolition) => demolition.victim.actor,
            _ => return None,
        };
        match self.actor(victim) {
            Actor::Car { id, .. } => Some(id),
            _ => None,
        }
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
