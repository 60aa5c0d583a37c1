//! The awards that real replays have too few of to check. Blue attacks positive y, and a second is 120 steps.

use glam::Vec3;
use soccar_sim::*;

/// Even cars are blue. It is on its wheels, and hits the ball with its nose.
fn touch(car: usize, ball: [f32; 3]) -> Touch {
    let by = Body::at(Vec3::new(ball[0] - 150.0, ball[1], 17.0));
    let at = by.position + Vec3::X * 70.0;
    Touch {
        car,
        team: Team::BOTH[car % 2],
        by,
        ball: Body::at(ball.into()),
        at,
        is_on_wheels: true,
        ..Touch::default()
    }
}

fn awards(referee: &mut Referee) -> Vec<(usize, Stat)> {
    referee.take_awards().filter(|(_, stat)| *stat != Stat::Touch).collect()
}

fn blue_scores(referee: &mut Referee) -> Vec<(usize, Stat)> {
    referee.goal(Team::Blue, Body::default(), Clock::default());
    awards(referee)
}

#[test]
fn a_goal_is_of_the_kinds_that_its_touch_was() {
    let plain = touch(0, [0.0, 3000.0, 93.0]);
    let aloft = |z: f32| {
        let by = Body { velocity: Vec3::X * 100.0, ..Body::at(plain.by.position.with_z(z)) };
        Touch { by, at: by.position + Vec3::new(70.0, 0.0, 30.0), is_on_wheels: false, ..plain }
    };
    let flipping = |rad_s: f32| Touch {
        by: Body { spin: Vec3::Y * -rad_s, ..aloft(200.0).by },
        is_dodging: true,
        ..aloft(200.0)
    };
    let behind = |uu: f32| Touch { at: plain.by.position - Vec3::X * uu, ..plain };
    let on_its_roof = Body { rotation: Rotator::new(0.0, 0.0, 180.0).to_quat(), ..plain.by };
    for (touch, kind) in [
        (plain, None),
        (aloft(490.0), None),
        (aloft(510.0), Some(Stat::AerialGoal)),
        (flipping(4.3), None),
        (flipping(4.4), Some(Stat::BicycleGoal)),
        (behind(39.0), None),
        (behind(41.0), Some(Stat::BackwardsGoal)),
        (Touch { is_dodging: true, ..behind(41.0) }, None),
        (
            Touch { by: on_its_roof, is_on_wheels: false, is_scraping: true, ..plain },
            Some(Stat::TurtleGoal),
        ),
    ] {
        let mut referee = Referee::default();
        referee.touch(0, touch);
        let expected: Vec<_> = [Stat::Goal].into_iter().chain(kind).map(|stat| (0, stat)).collect();
        assert_eq!(blue_scores(&mut referee), expected, "{touch:?}");
    }
}

#[test]
fn a_long_goal_counts_the_ground_that_the_ball_crossed() {
    for (wide_uu, is_long) in [(0.0, false), (3000.0, true)] {
        let mut referee = Referee::default();
        referee.touch(0, touch(0, [0.0, 0.0, 93.0]));
        referee.watch(100, Body::at(Vec3::new(wide_uu, 2500.0, 1900.0)));
        referee.watch(200, Body::at(Vec3::new(0.0, 5220.0, 93.0)));
        assert_eq!(blue_scores(&mut referee).contains(&(0, Stat::LongGoal)), is_long);
    }
}

#[test]
fn an_assist_outlives_an_opponents_touch_but_not_five_seconds() {
    for (step, assists) in [(600, true), (601, false)] {
        let mut referee = Referee::default();
        for (step, car) in [(0, 2), (300, 1), (step, 0)] {
            referee.touch(step, touch(car, [0.0, 2000.0, 93.0]));
        }
        assert_eq!(blue_scores(&mut referee).contains(&(2, Stat::Assist)), assists);
    }
}

#[test]
fn bumping_an_opponent_into_the_ball_is_a_pool_shot_and_an_assist() {
    for (step, is_pool) in [(172, true), (173, false)] {
        let mut referee = Referee::default();
        referee.touch(0, touch(0, [0.0, 2000.0, 93.0]));
        referee.bump(100, 2, Team::Blue, 1);
        referee.touch(step, touch(1, [0.0, 4000.0, 93.0]));
        let expected = [(2, Stat::PoolShot), (0, Stat::Goal), (2, Stat::Assist)];
        assert_eq!(blue_scores(&mut referee), if is_pool { &expected } else { &expected[1..2] });
    }
}

#[test]
fn a_post_or_the_bar_is_worth_two_points_to_the_last_toucher() {
    let mut referee = Referee::default();
    referee.touch(0, touch(1, [0.0, 2000.0, 93.0]));
    let [post, bar, wall] =
        [[893.0, 5120.0, 100.0], [0.0, -5120.0, 643.0], [1100.0, 5120.0, 100.0]];
    for (step, at) in [(100, post), (105, post), (200, bar), (300, wall)] {
        referee.bounce(step, at.into());
    }
    assert_eq!((awards(&mut referee), referee.tally(1).points), (vec![(1, Stat::Post); 2], 4));
}

#[test]
fn each_team_mate_can_greet_the_scorer_once() {
    let mut referee = Referee::default();
    referee.touch(0, touch(0, [0.0, 2000.0, 93.0]));
    blue_scores(&mut referee);
    let car = |index: usize, z: f32| {
        let body = Body::at(Vec3::Z * z);
        (
            index,
            Car::from_body(
                Team::BOTH[index % 2],
                Hitbox::Octane,
                Some(body),
                shape::Court::Standard,
            ),
        )
    };
    for (greeter, greeted, z) in
        [(1, 0, 17.0), (2, 4, 17.0), (2, 0, 17.0), (2, 0, 600.0), (4, 0, 600.0)]
    {
        referee.greet([car(greeter, z), car(greeted, z)]);
    }
    assert_eq!(awards(&mut referee), [(2, Stat::LowFive), (4, Stat::HighFive)]);
    assert_eq!([2, 4].map(|car| referee.tally(car).points), [5, 20]);
}

#[test]
fn stats_are_listed_in_the_order_of_their_declaration() {
    assert!(Stat::ALL.iter().enumerate().all(|(index, (stat, _))| *stat as usize == index));
}
