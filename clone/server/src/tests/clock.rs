//! A machine whose clock is wrong for a while.

use super::*;
use crate::Clock;
use crate::economy::offers::DAY_S;

on_both!(a_start_with_the_clock_ahead_leaves_the_daily_tournaments_as_they_were);

fn schedule(local: &Local, name: &str) -> Vec<i64> {
    let schedules = player(local, name).ask(GetSchedule {}).unwrap().schedules;
    schedules.iter().flat_map(|each| &each.tournaments).map(|each| each.start_time).collect()
}

fn a_start_with_the_clock_ahead_leaves_the_daily_tournaments_as_they_were(site: &Site) {
    let (usual, now) = {
        let local = site.start();
        (schedule(&local, "Ada"), local.clock().now())
    };
    let settings = Local::settings(site.database.clone(), 1 << 50);
    Local::start(crate::Settings { clock: Clock::manual(now + 30 * DAY_S), ..settings })
        .unwrap()
        .advance(500);
    let local = site.start();
    local.advance(500);
    assert_eq!((usual.len(), schedule(&local, "Bea")), (5, usual.clone()));
    local.advance(1000 * DAY_S);
    local.advance(500);
    assert_eq!(schedule(&local, "Cyd"), usual.iter().map(|time| time + DAY_S).collect::<Vec<_>>());
}

#[test]
fn a_clock_that_is_put_right_is_followed_and_no_match_is_lost_by_it() {
    for step_s in [30 * DAY_S, -30 * DAY_S] {
        let local = in_memory();
        let mut host = host(&local, "one");
        let mut duellists = players::<2>(&local);
        let usual = schedule(&local, "Cyd");
        let game = book(&local, &mut host, &mut duellists, 10);
        let right = local.clock().now() + step_s;
        local.clock().set_machine(right);
        for _ in 0..2 {
            local.advance(500);
        }
        assert!((right..right + 3).contains(&local.clock().now()));
        assert_eq!(
            schedule(&local, "Dov"),
            usual.iter().map(|time| time + step_s).collect::<Vec<_>>()
        );
        host.ask(won_by(&game, duellists[0].id())).unwrap();
        assert_eq!(duellists[0].skill(10).matches_played, 1);
    }
}
