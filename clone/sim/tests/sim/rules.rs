//! The rules and mutators that no checker's session reaches.

use glam::Vec3;
use soccar_sim::*;

pub fn started(cars: usize, change: impl FnOnce(&mut Mutators, &mut Rules)) -> Play {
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

pub fn until(play: &mut Play, event: &str) {
    let came = (0..400 * 120).any(|_| {
        play.step();
        play.events().iter().any(|own| own.name() == event)
    });
    assert!(came, "{event} never came");
}

pub fn score(play: &mut Play, team: Team) {
    play.world_mut().place_ball(Body::at(Vec3::new(0.0, 5400.0 * team.attack(), 200.0)));
    until(play, "goal");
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
fn boost_recharges_two_seconds_after_it_was_used() {
    use BoostAmount::*;
    for (amount, per_s) in [(Standard, 0.0), (SlowRecharge, 6.66), (RapidRecharge, 16.66)] {
        let mut play = started(1, |mutators, _| mutators.boost_amount = amount);
        play.world_mut().set_boost(0, 50.0);
        let mut boost_after = |ticks, boost| {
            play.world_mut().set_controls(0, Controls { boost, ..Controls::default() });
            (0..ticks).for_each(|_| play.step());
            play.world().car(0).boost
        };
        boost_after(24, true);
        let used = boost_after(2, false);
        assert_eq!(boost_after(228, false), used);
        let gained = -boost_after(20, false) + boost_after(120, false);
        assert!((gained - per_s).abs() < 0.1, "{amount:?}: {gained}");
    }
    assert_eq!(started(1, |mutators, _| mutators.boost_amount = None).world().car(0).boost, 0.0);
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
