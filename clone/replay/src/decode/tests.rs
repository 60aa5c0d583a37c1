//! Each test writes the frames of a small file, as boxcars would return them.

use boxcars::{
    ActiveActor, ActorId, Attribute, NewActor, ObjectId, StreamId, Trajectory, UpdatedAttribute,
    Vector3f,
};
use soccar_sim::Team;

use crate::{Change, Replay};

const EVENT: i32 = 1;
const TEAMS: [i32; 2] = [2, 3];
const BALL: i32 = 4;
/// Ada's seat, then Bea's. A seat's car has the next id, and its boost the one after.
const SEATS: [i32; 2] = [10, 20];
const STILL: Vector3f = Vector3f { x: 0.0, y: 0.0, z: 0.0 };

#[derive(Default)]
struct File {
    objects: Vec<String>,
    names: Vec<String>,
    frames: Vec<boxcars::Frame>,
}

fn link(actor: i32) -> Attribute {
    Attribute::ActiveActor(ActiveActor { active: true, actor: ActorId(actor) })
}

fn index_of(list: &mut Vec<String>, name: &str) -> i32 {
    if !list.iter().any(|own| own == name) {
        list.push(name.into());
    }
    list.iter().position(|own| own == name).unwrap() as i32
}

impl File {
    /// One frame with two teams, and no state yet.
    fn new() -> Self {
        let mut file = Self::default();
        file.wait(1)
            .spawn(EVENT, "Archetypes.GameEvent.GameEvent_Soccar")
            .spawn(BALL, "Archetypes.Ball.Ball_Default");
        file.spawn(TEAMS[0], "Archetypes.Teams.Team0").spawn(TEAMS[1], "Archetypes.Teams.Team1");
        file
    }

    /// Ada plays for blue, and Bea for orange.
    fn duel() -> Self {
        let mut file = Self::new();
        file.join(SEATS[0], "Ada", 0).join(SEATS[1], "Bea", 1).state("Active").wait(1);
        file
    }

    fn wait(&mut self, frames: usize) -> &mut Self {
        for _ in 0..frames {
            let time = self.frames.len() as f32 / 30.0;
            self.frames.push(boxcars::Frame {
                time,
                delta: 1.0 / 30.0,
                new_actors: vec![],
                deleted_actors: vec![],
                updated_actors: vec![],
            });
        }
        self
    }

    fn spawn(&mut self, actor: i32, object: &str) -> &mut Self {
        let object_id = ObjectId(index_of(&mut self.objects, object));
        let initial_trajectory = Trajectory { location: None, rotation: None };
        self.frames.last_mut().unwrap().new_actors.push(NewActor {
            actor_id: ActorId(actor),
            name_id: None,
            object_id,
            initial_trajectory,
        });
        self
    }

    fn set(&mut self, actor: i32, property: &str, attribute: Attribute) -> &mut Self {
        let object_id = ObjectId(index_of(&mut self.objects, property));
        self.frames.last_mut().unwrap().updated_actors.push(UpdatedAttribute {
            actor_id: ActorId(actor),
            stream_id: StreamId(0),
            object_id,
            attribute,
        });
        self
    }

    fn seat(&mut self, seat: i32, name: &str) -> &mut Self {
        let account = boxcars::UniqueId {
            system_id: 1,
            remote_id: boxcars::RemoteId::Steam(name.as_bytes()[0].into()),
            local_id: 0,
        };
        self.spawn(seat, "TAGame.Default__PRI_TA")
            .set(seat, "Engine.PlayerReplicationInfo:PlayerName", Attribute::String(name.into()))
            .set(
                seat,
                "Engine.PlayerReplicationInfo:UniqueId",
                Attribute::UniqueId(Box::new(account)),
            )
    }

    fn join(&mut self, seat: i32, name: &str, side: usize) -> &mut Self {
        self.seat(seat, name).set(seat, "Engine.PlayerReplicationInfo:Team", link(TEAMS[side]));
        self.spawn(seat + 1, "Archetypes.Car.Car_Default").set(
            seat + 1,
            "Engine.Pawn:PlayerReplicationInfo",
            link(seat),
        );
        self.spawn(seat + 2, "Archetypes.CarComponents.CarComponent_Boost").set(
            seat + 2,
            "TAGame.CarComponent_TA:Vehicle",
            link(seat + 1),
        )
    }

    fn state_of(&mut self, event: i32, name: &str) -> &mut Self {
        let name = index_of(&mut self.names, name);
        self.set(event, "TAGame.GameEvent_TA:ReplicatedStateName", Attribute::Int(name))
    }

    fn state(&mut self, name: &str) -> &mut Self {
        self.state_of(EVENT, name)
    }

    fn points(&mut self, seat: i32, count: i32) -> &mut Self {
        self.set(seat, "TAGame.PRI_TA:MatchScore", Attribute::Int(count)).wait(1)
    }

    fn score(&mut self, side: usize, score: i32) -> &mut Self {
        self.set(TEAMS[side], "Engine.TeamInfo:Score", Attribute::Int(score))
    }

    fn goal(&mut self, side: usize, score: i32) -> &mut Self {
        self.wait(100)
            .score(side, score)
            .state("PostGoalScored")
            .wait(100)
            .state("Active")
            .wait(100)
    }

    fn wreck(&mut self, attacker: i32, victim: i32) -> &mut Self {
        let wreck = boxcars::Demolish {
            attacker_flag: attacker >= 0,
            attacker: ActorId(attacker),
            victim_flag: true,
            victim: ActorId(victim),
            attack_velocity: STILL,
            victim_velocity: STILL,
        };
        self.set(victim, "TAGame.Car_TA:ReplicatedDemolish", Attribute::Demolish(Box::new(wreck)))
            .wait(1)
    }

    fn place(&mut self, actor: i32, [x, y, z]: [f32; 3]) -> &mut Self {
        let body = boxcars::RigidBody {
            sleeping: false,
            location: Vector3f { x, y, z },
            rotation: boxcars::Quaternion { x: 0.0, y: 0.0, z: 0.0, w: 1.0 },
            linear_velocity: Some(Vector3f { x: 600.0, ..STILL }),
            angular_velocity: Some(STILL),
        };
        self.set(actor, "TAGame.RBActor_TA:ReplicatedRBState", Attribute::RigidBody(body))
    }

    fn boost(&mut self, seat: i32, amount: u8) -> &mut Self {
        self.set(
            seat + 2,
            "TAGame.CarComponent_Boost_TA:ReplicatedBoostAmount",
            Attribute::Byte(amount),
        )
    }

    fn take_pad(&mut self, pad: i32, car: i32) -> &mut Self {
        let pickup = boxcars::Pickup { instigator: Some(ActorId(car)), picked_up: true };
        self.spawn(pad, &format!("Stadium_P.TheWorld:PersistentLevel.VehiclePickup_Boost_TA_{pad}"))
            .set(pad, "TAGame.VehiclePickup_TA:ReplicatedPickupData", Attribute::Pickup(pickup))
    }

    fn read(&mut self) -> Replay {
        super::replay(&boxcars::Replay {
            header_size: 0,
            header_crc: 0,
            major_version: 868,
            minor_version: 32,
            net_version: Some(10),
            game_type: String::new(),
            properties: vec![],
            content_size: 0,
            content_crc: 0,
            network_frames: Some(boxcars::NetworkFrames { frames: self.frames.clone() }),
            levels: vec![],
            keyframes: vec![],
            debug_info: vec![],
            tick_marks: vec![],
            packages: vec![],
            objects: self.objects.clone(),
            names: self.names.clone(),
            class_indices: vec![],
            net_cache: vec![],
        })
    }
}

fn goals(replay: &Replay) -> Vec<(Team, Option<u32>)> {
    replay.goals.iter().map(|goal| (goal.team, goal.points)).collect()
}

#[test]
fn points_from_before_and_after_a_rejoin_add_up_while_the_old_seat_is_repeated() {
    let mut file = File::duel();
    file.points(10, 142)
        .join(30, "Ada", 0)
        .wait(1)
        .points(30, 2)
        .points(10, 142)
        .points(30, 116)
        .points(10, 142);
    assert_eq!(file.read().total(0, "Score"), 258);
}

#[test]
fn points_that_a_rejoin_restores_count_once() {
    let mut file = File::duel();
    file.points(10, 142).join(30, "Ada", 0).points(30, 142).points(30, 150);
    assert_eq!(file.read().total(0, "Score"), 150);
}

#[test]
fn a_counter_that_dips_has_not_restarted_and_one_that_stays_low_has() {
    let total = |counts: &[i32]| {
        let mut file = File::duel();
        for count in counts {
            file.points(10, *count);
        }
        file.read().total(0, "Score")
    };
    assert_eq!(total(&[100, 98, 100, 110]), 110);
    assert_eq!(total(&[100, 2, 2, 110]), 110);
    assert_eq!(total(&[100, 0, 100]), 100);
    assert_eq!(total(&[100, 0, 2, 10]), 110);
}

#[test]
fn only_a_wreck_by_another_car_is_a_demolition() {
    for (attacker, demolitions) in [(11, 1), (-1, 0), (21, 0)] {
        let replay = File::duel().wreck(attacker, 21).wreck(attacker, 21).read();
        assert_eq!(replay.demolitions.len(), demolitions, "by {attacker}");
        assert_eq!(replay.frames.iter().flat_map(|frame| &frame.demolished).count(), 1);
    }
}

#[test]
fn a_wreck_that_is_announced_again_after_a_cut_is_one_demolition() {
    let replay =
        File::duel().wreck(11, 21).spawn(50, "Archetypes.Car.Car_Default").wreck(11, 50).read();
    assert_eq!(replay.demolitions.len(), 1);
}

#[test]
fn a_goal_can_be_worth_several_points() {
    let replay = File::duel().goal(1, 3).goal(0, 7).read();
    assert_eq!(goals(&replay), [(Team::Orange, Some(3)), (Team::Blue, Some(7))]);
    assert_eq!([0, 150, 450].map(|frame| replay.score_at(frame)), [[0, 0], [0, 3], [7, 3]]);
}

#[test]
fn points_that_do_not_stop_play_are_no_goals() {
    let replay = File::duel().score(0, 1).wait(60).score(0, 2).read();
    assert_eq!((replay.goals.len(), replay.score_at(61)), (0, [2, 0]));
}

#[test]
fn the_score_that_a_recording_begins_with_is_no_goal() {
    let mut file = File::default();
    file.wait(1)
        .state("Active")
        .wait(2)
        .spawn(TEAMS[0], "Archetypes.Teams.Team0")
        .score(0, 1)
        .state("PostGoalScored");
    let replay = file.wait(100).state("Active").goal(0, 2).read();
    assert_eq!((goals(&replay), replay.score_at(0)), (vec![(Team::Blue, Some(1))], [1, 0]));
}

#[test]
fn goals_count_after_the_score_is_set_back() {
    let told = File::duel().goal(0, 1).goal(0, 2).score(0, 0).goal(0, 1).read();
    let announced =
        File::duel().goal(0, 1).spawn(TEAMS[0], "Archetypes.Teams.Team0").goal(0, 1).read();
    assert_eq!((told.goals.len(), announced.goals.len()), (3, 2));
}

#[test]
fn spectators_are_not_players() {
    let mut file = File::new();
    let replay = file
        .seat(40, "Cy")
        .join(10, "Ada", 0)
        .join(20, "Bea", 1)
        .wait(1)
        .points(20, 50)
        .wreck(11, 21)
        .read();
    let names: Vec<_> = replay.players.iter().map(|player| &*player.name).collect();
    assert_eq!((names, &replay.spectators[..]), (vec!["Ada", "Bea"], &["Cy".to_owned()][..]));
    assert_eq!((replay.total(1, "Score"), replay.demolitions[0].victim), (50, Some(1)));
}

#[test]
fn a_modes_own_car_is_found() {
    let mut file = File::new();
    file.seat(10, "Ada").spawn(11, "Archetypes.GameEvent.GameEvent_Season:CarArchetype");
    let replay = file
        .set(11, "Engine.Pawn:PlayerReplicationInfo", link(10))
        .place(11, [0.0, 0.0, 17.0])
        .read();
    assert_eq!(replay.stats()[0].movement["avg_speed"], Some(600.0));
}

#[test]
fn a_finished_match_that_is_still_announced_changes_no_state() {
    let mut file = File::new();
    file.state("Countdown").state_of(9, "Finished").wait(1).state("Active").state_of(9, "Finished");
    let replay = file
        .wait(1)
        .set(EVENT, "TAGame.GameEvent_Soccar_TA:bBallHasBeenHit", Attribute::Boolean(true))
        .read();
    assert_eq!(replay.kickoffs, [2]);
}

#[test]
fn the_oldest_files_have_pads_and_kickoffs_and_no_amounts() {
    let mut file = File::new();
    let state = "TAGame.GameEvent_TA:ReplicatedStateIndex";
    file.join(10, "Ada", 0).set(EVENT, state, Attribute::Byte(8)).wait(1).set(
        EVENT,
        state,
        Attribute::Byte(7),
    );
    file.wait(1)
        .set(BALL, "TAGame.Ball_TA:HitTeamNum", Attribute::Byte(0))
        .place(11, [3500.0, 0.0, 17.0])
        .take_pad(60, 11);
    let replay = file.wait(1).place(11, [0.0, 1000.0, 17.0]).take_pad(61, 11).read();
    let boost = &replay.stats()[0].boost;
    let figures = ["count_collected_big", "count_stolen_small", "bpm", "amount_collected"]
        .map(|name| boost[name]);
    assert_eq!((figures, replay.kickoffs), ([Some(1.0), Some(1.0), None, None], vec![2]));
}

#[test]
fn a_large_pad_is_known_by_its_place_though_boost_was_in_use() {
    let mut file = File::duel();
    file.boost(10, 255)
        .wait(30)
        .boost(10, 235)
        .wait(30)
        .place(11, [3500.0, 0.0, 17.0])
        .boost(10, 250)
        .take_pad(60, 11);
    let boost = &file.read().stats()[0].boost;
    assert_eq!(
        [boost["count_collected_big"], boost["count_collected_small"]],
        [Some(1.0), Some(0.0)]
    );
    assert!((boost["time_full_boost"].unwrap() - 1.0).abs() < 1e-4);
    assert!((boost["bpm"].unwrap() - 20.0 / 2.55 * 30.0).abs() < 0.01);
}

#[test]
fn boost_that_comes_back_by_itself_is_no_pad() {
    let mut file = File::duel();
    for amount in 10..40 {
        file.boost(10, amount).wait(3);
    }
    assert_eq!(file.read().stats()[0].boost["count_collected_small"], Some(0.0));
}

#[test]
fn a_swivel_and_a_rear_view_are_kept() {
    let mut file = File::duel();
    file.spawn(70, "TAGame.Default__CameraSettingsActor_TA").set(
        70,
        "TAGame.CameraSettingsActor_TA:PRI",
        link(20),
    );
    file.set(70, "TAGame.CameraSettingsActor_TA:CameraYaw", Attribute::Byte(0));
    let replay = file
        .set(70, "TAGame.CameraSettingsActor_TA:bUsingBehindView", Attribute::Boolean(true))
        .read();
    let own: Vec<_> = replay
        .signals
        .iter()
        .filter(|signal| signal.player == 1)
        .map(|signal| signal.change)
        .collect();
    assert_eq!(own, [Change::Spawn, Change::SwivelYaw(-1.0), Change::RearView(true)]);
}
