//! The course of a match: kickoffs, what follows a goal, votes and the ending.

use glam::Vec3;
use soccar_sim::*;

use crate::rules::{score, started, until};

fn ticks_until(play: &mut Play, event: &str) -> u64 {
    let from = play.tick();
    until(play, event);
    play.tick() - from
}

#[test]
fn each_kickoff_gives_a_player_the_next_team_mates_spot() {
    let mut play = started(8, |_, _| {});
    let mut line_ups: Vec<Vec<_>> = Vec::new();
    for _ in 0..6 {
        line_ups.push(
            play.world()
                .cars()
                .map(|car| car.body.position.truncate().round().as_ivec2())
                .collect(),
        );
        play.kick_off();
        until(&mut play, "go");
    }
    for (spots, next) in line_ups.iter().zip(&line_ups[1..]) {
        assert!(spots.chunks(2).all(|pair| pair[0] == -pair[1]));
        assert!((1..8).all(|car| !spots[..car].contains(&spots[car])));
        assert_eq!(spots[2..], next[..6]);
    }
    assert_eq!(line_ups[0], line_ups[5]);
}

#[test]
fn a_blast_meets_a_near_car_first_and_a_far_one_never() {
    let mut play = started(3, |_, _| {});
    for (car, y) in [4700.0, 3000.0, 2000.0].into_iter().enumerate() {
        play.world_mut().place_car(car, CarPlacement::new(Body::at(Vec3::new(0.0, y, 17.0)), 0.0));
    }
    score(&mut play, Team::Blue);
    let goal = play.steps();
    let mut thrown = [None; 3];
    while play.steps() < goal + 60 {
        play.step();
        for (car, thrown) in thrown.iter_mut().enumerate() {
            let velocity = play.world().car_body(car).velocity;
            if velocity.length() > 2290.0 && velocity.y < 0.0 && velocity.z > 0.0 {
                thrown.get_or_insert(play.steps() - goal);
            }
        }
    }
    // The front crosses 83 uu in a step.
    assert_eq!(thrown, [Some(9), Some(29), None]);
}

#[test]
fn the_three_seconds_after_a_goal_last_as_long_as_their_curve_of_speed_says() {
    let mut play = started(2, |_, _| {});
    score(&mut play, Team::Blue);
    let by_curve_s: f32 =
        (0..3000_u16).map(|ms| 0.001 / play.speed_after_goal(f32::from(ms) / 1000.0)).sum();
    let goal = play.steps();
    let real_s = ticks_until(&mut play, "replay") as f32 * TICK_S;
    assert_eq!(play.steps() - goal, 360);
    assert!((real_s - by_curve_s).abs() < TICK_S && (real_s - 3.53).abs() < TICK_S, "{real_s}");
}

#[test]
fn a_jump_that_is_tapped_between_two_slow_steps_is_not_lost() {
    let mut play = started(2, |_, _| {});
    score(&mut play, Team::Blue);
    while play.next_part().index != 1 || play.next_part().of < 4 {
        play.step();
    }
    play.world_mut().set_controls(0, Controls { jump: true, ..Controls::default() });
    play.step();
    play.world_mut().set_controls(0, Controls::default());
    assert!(ticks_until(&mut play, "jump") < 6);
}

#[test]
fn a_replay_starts_before_its_touch_and_slows_there() {
    let start = |touch, kickoff| ReplayCut::new(Some(touch), kickoff, false).start;
    assert_eq!(
        [start(60, 9000), start(600, 9000), start(2000, 9000), start(60, 650)],
        [720, 840, 1200, 650]
    );
    let slowed = |cut: ReplayCut| {
        (0..=720).filter(|to_goal| cut.ticks_for(*to_goal) == 4).collect::<Vec<_>>()
    };
    assert_eq!(slowed(ReplayCut::new(Some(200), 9000, false)), (189..=230).collect::<Vec<_>>());
    assert_eq!(slowed(ReplayCut::new(None, 9000, true)), (1..=30).collect::<Vec<_>>());
}

#[test]
fn a_vote_to_forfeit_outlasts_a_kickoff_and_lapses_after_twenty_seconds() {
    for (is_casual, opens_at) in [(false, 210), (true, 240)] {
        let mut play = started(4, |_, rules| rules.is_casual = is_casual);
        while !play.is_open(Vote::Forfeit) {
            play.step();
        }
        assert_eq!(play.clock_s(), opens_at);
        play.vote(0, Vote::Forfeit);
        play.kick_off();
        (0..2400).for_each(|_| play.step());
        assert!(play.has_voted(0, Vote::Forfeit));
        play.step();
        assert!(!play.has_voted(0, Vote::Forfeit));
    }
}

#[test]
fn a_match_cannot_be_forfeited_after_its_winning_goal() {
    let mut play = started(2, |_, rules| rules.score_limit = 1);
    while !play.is_open(Vote::Forfeit) {
        play.step();
    }
    score(&mut play, Team::Blue);
    play.vote(0, Vote::Forfeit);
    until(&mut play, "end");
    assert_eq!((play.winner(), play.is_forfeited()), (Some(Team::Blue), false));
}

#[test]
fn the_winners_are_pinned_on_the_podium_and_a_duel_has_no_mvp() {
    for (cars, mvps) in [(2, 0), (4, 1)] {
        let mut play = started(cars, |_, rules| rules.score_limit = 1);
        score(&mut play, Team::Blue);
        until(&mut play, "end");
        assert_eq!(play.tally(0).count(Stat::Mvp), mvps);
        assert_eq!(ticks_until(&mut play, "podium"), 360);
        let all = Controls { throttle: 1.0, boost: true, jump: true, ..Controls::default() };
        play.world_mut().set_controls(0, all);
        let mut highest_uu = 0.0_f32;
        for _ in 0..240 {
            play.step();
            let car = play.world().car(0);
            assert!(
                car.body.position.truncate().distance([-40.0, -1670.0].into()) < 0.1
                    && car.boost > 99.0
            );
            highest_uu = highest_uu.max(car.body.position.z);
        }
        assert!(
            (100.0..190.0).contains(&highest_uu),
            "a full jump reaches 230, and this {highest_uu}"
        );
        assert_eq!(ticks_until(&mut play, "results"), 636 - 240);
        assert_eq!(ticks_until(&mut play, "highlights"), 120);
    }
}
