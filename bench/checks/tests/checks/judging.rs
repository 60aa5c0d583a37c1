//! A check plays only the match once nothing more is looked at, and must find the same.

use pitwall_checks::judge::SessionJudge;
use pitwall_checks::results::Status;
use pitwall_session::environment::Environment;
use pitwall_session::language::{Probe, Script};
use pitwall_session::player::Player;
use soccar::sim::Phase;

const START: &str = "[start]\nmode = 'soccar'\nminutes = 1\nbot = 'pro'\nothers = [{ team = 'orange', bot = 'beginner' }]\n";

fn script(steps: &str) -> Script {
    Script::parse(super::document(&format!("{START}{steps}"))).unwrap().swap_remove(0)
}

#[test]
fn a_match_that_nobody_watches_is_the_same_at_every_tick() {
    let environment = Environment::open(&Default::default()).unwrap();
    let script = script("[[step]]\nuntil = 'podium'\nwithin = '600s'\n[[step]]\nfor = '10s'");
    let judge = || SessionJudge::new(&environment, None, &script).unwrap();
    let mut watched = Vec::new();
    let mut unwatched = Vec::new();
    let mut has_replay = false;
    let note = &mut |player: &Player| {
        let play = player.game.play();
        has_replay |= matches!(play.phase(), Phase::Replay { .. });
        watched.push((play.state_hash(), play.events().len()))
    };
    judge().play(&mut |_| Ok(Vec::new()), note).unwrap();
    let note =
        &mut |play: &soccar::sim::Play| unwatched.push((play.state_hash(), play.events().len()));
    let findings = judge().judge(&mut |_| Ok(Vec::new()), note).unwrap();
    assert!(has_replay && findings[0].status == Status::Pass && watched == unwatched);
}

#[test]
fn every_value_reads_the_same_whether_or_not_the_rest_is_presented() {
    let environment = Environment::open(&Default::default()).unwrap();
    for name in Probe::names() {
        let script = script(&format!(
            "[[step]]\nfor = '5s'\n[[step]]\nfor = '1s'\nexpect = [{{ value = '{name}', stays_within = 0 }}]"
        ));
        let judge = || SessionJudge::new(&environment, None, &script).unwrap();
        let played = judge().play(&mut |_| Ok(Vec::new()), &mut |_| {}).unwrap().findings;
        let judged = judge().judge(&mut |_| Ok(Vec::new()), &mut |_| {}).unwrap();
        assert_eq!(format!("{played:?}"), format!("{judged:?}"));
    }
}

#[test]
fn the_camera_is_the_same_through_goals_and_the_podium_whether_or_not_the_rest_is_presented() {
    let environment = Environment::open(&Default::default()).unwrap();
    let read =
        "{ value = 'camera.position', stays_within = 0 }, { value = 'rumble.heavy', max = -1 }";
    let script = script(&format!("[[step]]\nfor = '1s'\nexpect = [{read}]\n").repeat(150));
    let judge = || SessionJudge::new(&environment, None, &script).unwrap();
    let mut has_replay = false;
    let note = &mut |player: &Player| {
        has_replay |= matches!(player.game.play().phase(), Phase::Replay { .. });
    };
    let played = judge().play(&mut |_| Ok(Vec::new()), note).unwrap().findings;
    let judged = judge().judge(&mut |_| Ok(Vec::new()), &mut |_| {}).unwrap();
    assert!(has_replay);
    assert_eq!(format!("{played:?}"), format!("{judged:?}"));
}
