use glam::Vec3;
use soccar_sim::*;

fn empty() -> Play {
    Play::free(World::new(
        &CollisionArena::generated(),
        soccar_sim::Mode::Soccar,
        Mutators::default(),
        7,
    ))
}

fn scrum() -> Play {
    let mut play = empty();
    let spots = [KickoffSpot::Centre, KickoffSpot::LeftCorner, KickoffSpot::BackRight];
    for (index, hitbox) in Hitbox::ALL.into_iter().enumerate() {
        let team = if index < 3 { Team::Blue } else { Team::Orange };
        play.join(team, hitbox, spots[index % 3]).unwrap();
    }
    play
}

/// Every car drives at the ball, so that there are contacts to carry across a snapshot.
fn chase(play: &mut Play, ticks: u32) -> Vec<StateHash> {
    let mut tick = || {
        let ball = play.world().ball().position;
        for index in 0..play.world().car_count() {
            let body = play.world().car(index).body;
            let steer = body.right().dot(ball - body.position) / 200.0;
            let jump = play.tick() % 200 < 20;
            let controls =
                Controls { throttle: 1.0, steer, jump, boost: true, ..Default::default() };
            play.world_mut().set_controls(index, controls);
        }
        play.step();
        play.state_hash()
    };
    (0..ticks).map(|_| tick()).collect()
}

#[test]
fn a_snapshot_replays_bit_for_bit() {
    let mut play = scrum();
    let mut seen = Vec::new();
    for _ in 0..40 {
        let mut snapshot = play.clone();
        let hashes = chase(&mut play, 60);
        assert_eq!(hashes, chase(&mut snapshot, 60));
        assert!(!seen.contains(&hashes[59]));
        seen.push(hashes[59]);
    }
    assert_ne!(
        play.world().ball().position.truncate(),
        glam::Vec2::ZERO,
        "nobody reached the ball"
    );
}

#[test]
fn the_hash_sees_the_smallest_change() {
    let mut play = scrum();
    let before = play.state_hash();
    let boost = play.world().car(5).boost;
    play.world_mut().set_boost(5, boost.next_up());
    assert_ne!(play.state_hash(), before);
}

#[test]
fn the_ball_never_leaves_the_generated_arena() {
    let mut world = empty().world().clone();
    for shot in 0..200 {
        let aim = Rotator::new((shot * 7 % 50) as f32 - 5.0, shot as f32 * 137.508, 0.0);
        let velocity = aim.forward() * facts::BALL_MAX_SPEED_UU_S;
        world.place_ball(Body { velocity, ..Body::at(Vec3::new(0.0, 2000.0, 300.0)) });
        for _ in 0..600 {
            world.step();
        }
        let at = world.ball().position.abs();
        let in_goal = at.x < 896.0 && at.y < 6000.0 && at.z < 640.0;
        assert!(in_goal || at.y < 5120.0 && at.x + at.y < 8064.0, "shot {shot} ended at {at}");
    }
}

#[test]
fn a_full_world_refuses_another_car() {
    let mut play = empty();
    let joined = (0..20).filter_map(|_| play.join(Team::Blue, Hitbox::Merc, KickoffSpot::Centre));
    assert_eq!(joined.count(), MAX_CARS);
}

#[test]
fn a_rotator_follows_the_games_signs() {
    let body = |rotator: Rotator| Body { rotation: rotator.to_quat(), ..Body::default() };
    assert!(body(Rotator::new(30.0, 0.0, 0.0)).forward().z > 0.49);
    assert!(body(Rotator::new(0.0, 90.0, 0.0)).forward().y > 0.99);
    assert!(body(Rotator::new(0.0, 0.0, 30.0)).right().z < -0.49);
    let turn = Rotator::new(20.0, -135.0, 170.0);
    let error = turn.turn_to(Rotator::from_quat(turn.to_quat()));
    assert!(error.pitch.abs() + error.yaw.abs() + error.roll.abs() < 1e-3);
}

#[test]
fn a_court_lists_its_pads_as_a_world_numbers_them() {
    let play = empty();
    let place = |pad: soccar_sim::Pad| (pad.position, pad.large);
    let listed: Vec<_> = play.world().mode().court().pads().into_iter().map(place).collect();
    assert_eq!(listed, play.world().pads().map(place).collect::<Vec<_>>());
}
