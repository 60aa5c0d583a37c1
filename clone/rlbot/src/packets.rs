//! The game, in the protocol's terms.

use glam::{Vec2, Vec3};
use rlbot_flat::flat::{self, CoreMessage};
use soccar::sim::facts::{GRAVITY_UU_S2, PUCK_HEIGHT_UU, TICKS_PER_S};
use soccar::sim::shape::facts::{BACK_WALL_UU, GOAL_HALF_WIDTH_UU, GOAL_HEIGHT_UU};
use soccar::sim::{
    BallShape, Body, Car, Controls, Event, Forecast, MAX_CARS, Pad, Phase, Rotator, Stat, TICK_S,
    Team, World,
};
use soccar::{Entrant, Game, Mode};

/// What the protocol's clients expect of a prediction.
const PREDICTED_TICKS: usize = 6 * TICKS_PER_S as usize;

fn vector(Vec3 { x, y, z }: Vec3) -> flat::Vector3 {
    flat::Vector3 { x, y, z }
}

fn physics(body: Body) -> flat::Physics {
    let Rotator { pitch, yaw, roll } = Rotator::from_quat(body.rotation);
    let rotation =
        flat::Rotator { pitch: pitch.to_radians(), yaw: yaw.to_radians(), roll: roll.to_radians() };
    flat::Physics {
        location: vector(body.position),
        rotation,
        velocity: vector(body.velocity),
        angular_velocity: vector(body.spin),
    }
}

/// In the protocol's order: by y, then by x.
fn pads(world: &World) -> Vec<Pad> {
    let mut pads: Vec<_> = world.pads().collect();
    pads.sort_by_key(|pad| (pad.position.y as i32, pad.position.x as i32));
    pads
}

fn seconds(game: &Game) -> f32 {
    game.ticks() as f32 * TICK_S
}

/// A player's id only has to differ from the others'.
fn player_id(car: usize) -> i32 {
    car as i32 + 1
}

/// What a bot is told as it joins.
pub fn greeting(game: &Game, car: Option<usize>) -> [CoreMessage; 3] {
    let setup = game.config();
    let player = |(index, entrant): (usize, &Entrant)| {
        let bot = flat::CustomBot {
            name: setup.name(index),
            agent_id: entrant.agent.clone().unwrap_or_default(),
            ..Default::default()
        };
        let variety = if entrant.is_bot() {
            flat::PlayerClass::CustomBot(bot.into())
        } else {
            flat::PlayerClass::Human(Box::default())
        };
        flat::PlayerConfiguration {
            variety,
            team: entrant.team.index() as u32,
            player_id: player_id(index),
        }
    };
    let configuration = flat::MatchConfiguration {
        launcher: flat::Launcher::NoLaunch,
        auto_start_agents: false,
        enable_state_setting: false,
        game_map_upk: "Stadium_P".into(),
        player_configurations: setup.cars.iter().enumerate().map(player).collect(),
        game_mode: match setup.mode {
            Mode::SnowDay => flat::GameMode::Snowday,
            Mode::Heatseeker => flat::GameMode::Heatseeker,
            _ => flat::GameMode::Soccar,
        },
        mutators: Some(Box::default()),
        freeplay: setup.mode == Mode::FreePlay,
        ..Default::default()
    };
    let goal = |team: Team| flat::GoalInfo {
        team_num: team.index() as i32,
        location: vector(Vec3::new(0.0, -BACK_WALL_UU * team.attack(), GOAL_HEIGHT_UU / 2.0)),
        direction: vector(Vec3::Y * team.attack()),
        width: 2.0 * GOAL_HALF_WIDTH_UU,
        height: GOAL_HEIGHT_UU,
    };
    let boost_pads = pads(game.play().world())
        .iter()
        .map(|pad| flat::BoostPad { location: vector(pad.position), is_full_boost: pad.large })
        .collect();
    let own = flat::ControllableTeamInfo {
        team: car.map_or(0, |car| setup.cars[car].team.index() as u32),
        controllables: car
            .into_iter()
            .map(|car| flat::ControllableInfo { index: car as u32, identifier: player_id(car) })
            .collect(),
    };
    [
        CoreMessage::MatchConfiguration(configuration.into()),
        CoreMessage::FieldInfo(
            flat::FieldInfo { boost_pads, goals: Team::BOTH.map(goal).into(), tiles: Vec::new() }
                .into(),
        ),
        CoreMessage::ControllableTeamInfo(own.into()),
    ]
}

/// Remembers what packets tell and the world forgets.
pub struct Scribe {
    /// The game's first tick, and the last that was seen.
    ticks: [u64; 2],
    touches: [Option<flat::Touch>; MAX_CARS],
    dodges: [Vec2; MAX_CARS],
    /// With the step that it is from.
    forecast: Option<(u64, Forecast)>,
}

impl Scribe {
    pub fn new(game: &Game) -> Self {
        Self {
            ticks: [game.began(), game.ticks()],
            touches: Default::default(),
            dodges: Default::default(),
            forecast: None,
        }
    }

    /// False once another game has begun.
    pub fn follows(&self, game: &Game) -> bool {
        self.ticks[0] == game.began() && self.ticks[1] <= game.ticks()
    }

    pub fn prediction(&mut self, game: &Game) -> CoreMessage {
        let (world, steps) = (game.play().world(), game.play().steps());
        let (from, forecast) =
            self.forecast.get_or_insert_with(|| (steps, Forecast::new(world, PREDICTED_TICKS)));
        if std::mem::replace(from, steps) != steps {
            forecast.follow(world);
        }
        let slice = |(tick, ball): (u16, &Body)| flat::PredictionSlice {
            game_seconds: seconds(game) + f32::from(tick) * TICK_S,
            physics: physics(*ball),
        };
        CoreMessage::BallPrediction(
            flat::BallPrediction { slices: (1..).zip(forecast.path()).map(slice).collect() }.into(),
        )
    }

    /// Call it after each tick.
    pub fn packet(&mut self, game: &Game) -> CoreMessage {
        let (play, world) = (game.play(), game.play().world());
        self.ticks[1] = play.tick();
        for event in play.events() {
            match *event {
                Event::BallHit { car, at, .. } => {
                    let normal = vector((world.ball().position - at).normalize_or_zero());
                    self.touches[car] = Some(flat::Touch {
                        game_seconds: seconds(game),
                        location: vector(at),
                        normal,
                        ball_index: 0,
                    });
                }
                Event::Flip { car } => {
                    let Controls { pitch, yaw, roll, .. } = world.car(car).controls;
                    self.dodges[car] = Vec2::new(-pitch, yaw + roll).normalize_or_zero();
                }
                _ => {}
            }
        }
        let diameter = 2.0 * world.ball_radius_uu();
        let shape = match world.mode().ball() {
            BallShape::Puck => flat::CollisionShape::CylinderShape(
                flat::CylinderShape { diameter, height: PUCK_HEIGHT_UU }.into(),
            ),
            _ => flat::CollisionShape::SphereShape(flat::SphereShape { diameter }.into()),
        };
        let pad = |pad: &Pad| flat::BoostPadState {
            is_active: pad.returns_in_s == 0.0,
            timer: if pad.returns_in_s > 0.0 {
                world.pad_absence_s(pad.large) - pad.returns_in_s
            } else {
                0.0
            },
        };
        let packet = flat::GamePacket {
            players: world
                .cars()
                .enumerate()
                .map(|(index, car)| self.player(game, index, &car))
                .collect(),
            boost_pads: pads(world).iter().map(pad).collect(),
            balls: play
                .has_ball()
                .then(|| flat::BallInfo {
                    physics: physics(world.ball()),
                    shape,
                    charge_level: -1,
                    target_speed: 0.0,
                })
                .into_iter()
                .collect(),
            match_info: match_info(game).into(),
            teams: (0..)
                .zip(play.score())
                .map(|(team_index, score)| flat::TeamInfo { team_index, score })
                .collect(),
            tiles: Vec::new(),
        };
        CoreMessage::GamePacket(packet.into())
    }

    fn player(&self, game: &Game, index: usize, car: &Car) -> flat::PlayerInfo {
        let (tally, shape) = (game.play().tally(index), car.hitbox.shape());
        let [goals, own_goals, assists, saves, shots, demolitions] =
            [Stat::Goal, Stat::OwnGoal, Stat::Assist, Stat::Save, Stat::Shot, Stat::Demolition]
                .map(|stat| tally.count(stat));
        let (
            [has_jumped, has_double_jumped, has_dodged],
            Controls { throttle, steer, pitch, yaw, roll, jump, boost, powerslide },
        ) = (car.has_used, car.controls);
        let award = |event: &Event| match *event {
            Event::Award { car, stat } if car == index => Some(stat.name().into()),
            _ => None,
        };
        flat::PlayerInfo {
            physics: physics(car.body),
            score_info: flat::ScoreInfo {
                score: tally.points,
                goals,
                own_goals,
                assists,
                saves,
                shots,
                demolitions,
            },
            hitbox: flat::BoxShape {
                length: shape.size.x,
                width: shape.size.y,
                height: shape.size.z,
            }
            .into(),
            hitbox_offset: vector(shape.centre),
            latest_touch: self.touches[index].clone().map(Box::new),
            air_state: match car {
                Car { jumping: true, .. } => flat::AirState::Jumping,
                Car { on_ground: true, .. } => flat::AirState::OnGround,
                Car { flipping: true, .. } => flat::AirState::Dodging,
                _ => flat::AirState::InAir,
            },
            dodge_timeout: car.flip_lapses_in_s.unwrap_or(-1.0),
            demolished_timeout: if car.demolished { car.respawns_in_s } else { -1.0 },
            is_supersonic: car.supersonic,
            is_bot: game.config().cars[index].is_bot(),
            name: game.config().name(index),
            team: car.team.index() as u32,
            boost: car.boost,
            player_id: player_id(index),
            accolades: game.play().events().iter().filter_map(award).collect(),
            last_input: flat::ControllerState {
                throttle,
                steer,
                pitch,
                yaw,
                roll,
                jump,
                boost,
                handbrake: powerslide,
                use_item: false,
            },
            has_jumped,
            has_double_jumped,
            has_dodged,
            dodge_elapsed: if has_dodged { car.since_flip_s } else { 0.0 },
            dodge_dir: flat::Vector2 { x: self.dodges[index].x, y: self.dodges[index].y },
            ..Default::default()
        }
    }
}

fn match_info(game: &Game) -> flat::MatchInfo {
    let (play, clock) = (game.play(), game.play().clock());
    flat::MatchInfo {
        seconds_elapsed: seconds(game),
        game_time_remaining: clock
            .ticks_left()
            .map_or(clock.shown_s() as f32, |ticks| ticks as f32 * TICK_S),
        is_overtime: clock.is_overtime(),
        is_unlimited_time: clock.ticks_left().is_none() && !clock.is_overtime(),
        match_phase: phase(game),
        world_gravity_z: GRAVITY_UU_S2 * play.world().mutators().gravity,
        game_speed: game.speed(),
        last_spectated: 0,
        frame_num: play.tick() as u32,
    }
}

pub fn phase(game: &Game) -> flat::MatchPhase {
    match game.play().phase() {
        _ if game.is_paused() => flat::MatchPhase::Paused,
        Phase::Countdown { .. } => flat::MatchPhase::Countdown,
        Phase::Active if game.play().clock().awaits_touch() => flat::MatchPhase::Kickoff,
        Phase::Active => flat::MatchPhase::Active,
        Phase::AfterGoal { .. } => flat::MatchPhase::GoalScored,
        Phase::Replay { .. } => flat::MatchPhase::Replay,
        _ => flat::MatchPhase::Ended,
    }
}
