//! The rules and mutators that no checker's session reaches.

use glam::Vec3;
use soccar_sim::*;

fn started(cars: usize, change: impl FnOnce(&mut Mutators, &mut Rules)) -> Play {
    let (mut mutators, mut rules) = Default::default();
    change(&mut mutators, &mut rules);
    let mut play =
        Play::free(World::new(&CollisionArena::generated(), soccar_sim::Mode::Soccar, mutators, 0));
    for car in 0..cars {
        _ = play.join(Team::BOTH[car % 2], Hitbox::Octane, KickoffSpot::Centre);
    }
    let mut play = play.into_match(rules, 3);
    until(&mut play, "go");
    play
}

fn until(play: &mut Play, event: &str) {
    let came = (0..400 * 120).any(|_| {
        play.step();
        play.events().iter().any(|own| own.name() == event)
    });
    assert!(came, "{event} never came");
}

fn score(play: &mut Play, team: Team) {
    play.world_mut().place_ball(Body::at(Vec3::new(0.0, 5400.0 * team.attack(), 200.0)));
    until(play, "goal");
}

#[test]
fn kickoff_spots_differ_within_a_team_and_mirror_between_them() {
    let mut play = started(8, |_, _| {});
    let mut firsts = std::collections::BTreeSet::new();
    for _ in 0..40 {
        play.kick_off();
        let spots: Vec<_> =
            play.world().cars().map(|car| car.body.position.truncate().as_ivec2()).collect();
        assert!(spots.chunks(2).all(|pair| pair[0] == -pair[1]));
        assert!((1..8).all(|car| !spots[..car].contains(&spots[car])));
        firsts.insert(spots[0].to_array());
    }
    assert_eq!(firsts.len(), 5);
}

#[test]
fn a_limited_overtime_goes_to_the_first_scorer() {
    let mut play =
        started(2, |_, rules| (rules.minutes, rules.overtime) = (0.05, Overtime::FirstScorer));
    for team in [Team::Orange, Team::Blue] {
        score(&mut play, team);
        until(&mut play, "go");
    }
    until(&mut play, "end");
    assert_eq!((play.winner(), play.clock().shown_s()), (Some(Team::Orange), 300));
}

#[test]
fn a_forfeit_opens_late_and_needs_every_person_of_the_team() {
    let mut play = started(6, |_, _| {});
    play.set_bot(4, true);
    for car in [0, 2] {
        play.vote(car, Vote::Forfeit);
    }
    while !play.is_open(Vote::Forfeit) {
        play.step();
    }
    for (voter, winner) in [(0, None), (1, None), (2, Some(Team::Orange))] {
        play.vote(voter, Vote::Forfeit);
        play.step();
        assert_eq!((play.clock_s(), play.winner()), (210, winner));
    }
}

#[test]
fn a_goals_blast_throws_only_the_cars_near_it() {
    let mut play = started(2, |_, _| {});
    play.world_mut().place_car(0, CarPlacement::new(Body::at(Vec3::new(0.0, 4700.0, 17.0)), 0.0));
    play.world_mut().place_car(1, CarPlacement::new(Body::at(Vec3::new(0.0, 3000.0, 17.0)), 0.0));
    score(&mut play, Team::Blue);
    assert!(
        play.world().car(0).body.velocity.y < -2000.0
            && play.world().car(1).body.velocity.length() < 20.0
    );
}

#[test]
fn the_balls_mutators_each_do_what_they_name() {
    let after = |change: fn(&mut Mutators, &mut Rules), velocity: Vec3, ticks| {
        let mut play = started(1, change);
        play.world_mut().place_ball(Body { velocity, ..Body::at(Vec3::Z * 400.0) });
        for _ in 0..ticks {
            play.step();
        }
        play.world().ball()
    };
    let bounce = |change| after(change, Vec3::Z * -2000.0, 25).velocity.z;
    assert!(
        (1.4..1.7)
            .contains(&(bounce(|mutators, _| mutators.ball_bounce = 1.5) / bounce(|_, _| {})))
    );
    assert!((2900.0..3001.0).contains(
        &after(|mutators, _| mutators.ball_speed = 0.5, Vec3::X * 5000.0, 2).velocity.length()
    ));
    assert!(
        (after(|mutators, _| mutators.ball_size = 2.0, Vec3::ZERO, 1200).position.z - 184.4).abs()
            < 2.0
    );
    let slowed_to = |change: fn(&mut Mutators, &mut Rules)| {
        let mut play = started(1, change);
        play.world_mut().place_car(
            0,
            CarPlacement::new(
                Body { velocity: Vec3::X * 1000.0, ..Body::at(Vec3::new(-250.0, 0.0, 17.0)) },
                0.0,
            ),
        );
        until(&mut play, "ball-hit");
        play.world().car(0).body.velocity.x
    };
    assert!(slowed_to(|mutators, _| mutators.ball_weight = 5.0) < slowed_to(|_, _| {}) - 100.0);
}

#[test]
fn boost_recharges_or_is_absent() {
    let boost =
        |amount| started(1, |mutators, _| mutators.boost_amount = amount).world().car(0).boost;
    let [none, standard, slow, rapid] = [
        BoostAmount::None,
        BoostAmount::Standard,
        BoostAmount::SlowRecharge,
        BoostAmount::RapidRecharge,
    ]
    .map(boost);
    assert!(
        none == 0.0 && none < standard && standard < slow && slow < rapid,
        "{none} {standard} {slow} {rapid}"
    );
}

#[test]
fn the_demolition_mutator_decides_who_is_wrecked() {
    use Demolition::*;
    let wrecks = |demolition, victim, speed: f32| {
        let mut play = started(3, |mutators, _| mutators.demolition = demolition);
        play.world_mut().place_car(
            0,
            CarPlacement::new(
                Body { velocity: Vec3::X * speed, ..Body::at(Vec3::new(1000.0, 0.0, 17.0)) },
                0.0,
            ),
        );
        play.world_mut()
            .place_car(victim, CarPlacement::new(Body::at(Vec3::new(1200.0, 0.0, 17.0)), 0.0));
        for _ in 0..30 {
            play.step();
        }
        play.world().car(victim).demolished
    };
    for (demolition, expected) in [
        (Standard, [true, false, false]),
        (Off, [false; 3]),
        (FriendlyFire, [true, true, false]),
        (OnContact, [true, false, true]),
    ] {
        assert_eq!(
            [(1, 2300.0), (2, 2300.0), (1, 900.0)]
                .map(|(victim, speed)| wrecks(demolition, victim, speed)),
            expected,
            "{demolition:?}"
        );
    }
}

#[test]
fn a_third_goal_from_afar_and_aloft_earns_all_its_awards() {
    let mut referee = Referee::default();
    for goal in 0..3_u8 {
        let time_s = f32::from(goal) * 10.0;
        referee.touch(
            time_s,
            Touch {
                car: 0,
                team: Team::Blue,
                by: Body::default(),
                ball: Vec3::new(0.0, -3000.0, 900.0),
            },
        );
        referee.goal(time_s + 3.0, Team::Blue, Body::default(), Clock::default());
    }
    let counts = [Stat::Goal, Stat::LongGoal, Stat::AerialGoal, Stat::HatTrick, Stat::BicycleGoal]
        .map(|stat| referee.tally(0).count(stat));
    assert_eq!(
        (counts, referee.tally(0).points),
        ([3, 3, 3, 1, 0], 3 * (100 + 20 + 20 + 10 + 2) + 25)
    );
    assert!(Stat::ALL.iter().enumerate().all(|(index, (stat, _))| *stat as usize == index));
}
