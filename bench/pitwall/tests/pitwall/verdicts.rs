//! What is not a pass, and how much a pass claims.

use std::path::Path;

use pitwall_checks::checker;
use pitwall_checks::results::Evidence;
use pitwall_references::suite::Suite;
use soccar_io::hash;

use crate::captures::recording;
use crate::{HOLDS, Workdir};

fn without_captures(checkers: &[&str]) -> Workdir {
    let workdir = Workdir::new();
    for id in checkers {
        workdir.borrow(&format!("checkers/{id}.toml"));
    }
    workdir.borrow("references/sources.toml").borrow("references/game/ball-flights.json");
    workdir
}

#[test]
fn a_run_in_which_nothing_ran_fails() {
    let workdir = without_captures(&["match/timings"]);
    workdir.run(1, "check --report run").says("nothing was checked");
    assert!(workdir.text("run/junit.xml").contains(r#"errors="1""#));
    assert!(workdir.text("run/summary.md").contains("nothing was checked"));
    workdir.run(1, "merge run --out all").says("nothing was checked");
    workdir
        .write("checkers/holds.toml", HOLDS)
        .run(0, "check")
        .says("1 passed, 0 failed, 1 not run");
    workdir.run(1, "check --not-run --strict").says("0 passed, 1 failed\n");
}

#[test]
fn an_empty_shard_leaves_a_report_that_merges() {
    let workdir = Workdir::new();
    workdir.write("checkers/holds.toml", HOLDS).run(0, "check --shard 1/2 --report one");
    workdir.run(0, "check --shard 2/2 --report two").says("0 passed");
    workdir.run(2, "merge two --out all").says("shard 1/2 is missing");
    workdir.run(0, "merge one two --out all").says("1 passed");
}

#[test]
fn an_expectation_that_cannot_fail_fails() {
    let workdir = Workdir::new();
    for test in [
        "says = ''",
        "says = ' '",
        "hides = ''",
        "hides = 'car9/wheels'",
        "white_below = 101",
        "peak_below = 1",
        "stands_out = 'ball', min = 0",
    ] {
        let step = "[[step]]\nfor = '9t'\nframe = 'a'\nsound = 'b'\nbaseline = false";
        workdir.write(
            "checkers/idle.toml",
            format!("size = [64, 36]\n{step}\nexpect = [{{ {test} }}]"),
        );
        workdir.run(1, "check").says("it checks nothing: ");
    }
    let rules = "frame_rules = { limits = { tolerance = 255, tile_score = 0, mean = 255 } }";
    workdir.write("checkers/idle.toml", crate::dial(1) + rules);
    workdir.run(1, "check").says("allow any picture");
}

#[test]
fn hides_does_not_pass_by_a_name_that_nothing_has() {
    let workdir = Workdir::new();
    for (owner, complaint) in [("car1", "pixels"), ("pad(1,2)", "did you mean `pad(")] {
        let step = "[[step]]\nfor = '9t'\nframe = 'a'\nbaseline = false";
        let checker = format!("size = [64, 36]\n{step}\nexpect = [{{ hides = '{owner}' }}]");
        workdir.write("checkers/a.toml", checker).run(1, "check").says(complaint);
    }
}

#[test]
fn a_check_that_is_not_run_shows_the_evidence_that_it_would_have() {
    let grades = [
        ("bots/nexto", "peer"),
        ("import/wwise", "peer"),
        ("match/timings", "game"),
        ("replay/ballchasing", "peer"),
        ("replay/seeks", "baseline"),
    ];
    let workdir = without_captures(&grades.map(|(id, _)| id));
    for (id, evidence) in grades {
        let check = &workdir.run(1, &format!("check {id} --json")).json()["checks"][0];
        assert_eq!([&check["status"], &check["evidence"]], ["not-run", evidence], "{id}");
    }
}

#[test]
fn a_fault_whose_check_is_not_run_fails_only_under_strict() {
    let workdir = without_captures(&["match/timings", "physics/ball-flights"]);
    let faults = "selftest gravity respawn-late pad-missing";
    workdir.run(0, faults).says("1 of 1 fault caught, and 2 not run");
    workdir.run(1, &format!("{faults} --strict"));
    assert_eq!(
        workdir.run(1, "selftest respawn-late --json").json()["faults"][0]["status"],
        "not-run"
    );

    let starter = Workdir::new();
    starter.run(0, "init");
    starter.run(0, "selftest");
}

#[test]
fn a_figure_with_no_limit_is_measured_and_does_not_pass() {
    let workdir = Workdir::new();
    let sha256 = hash::sha256(recording(60).as_bytes());
    let listing = format!(
        "[[source]]\norigin = 'a'\nlicence = 'b'\nfiles = [{{ path = 'r.csv', sha256 = '{sha256}' }}]"
    );
    workdir.write("cache/r.csv", recording(60)).write("references/sources.toml", listing);
    let checker = |limit: &str| {
        let limit = format!("limit = [{{ group = 'car/ground', horizon_ticks = 24, {limit} }}]");
        workdir.write("checkers/r.toml", format!("[physics]\nfiles = 'r.csv'\n{limit}"))
    };
    checker("windows = 1").run(0, "check").says("0 passed, 0 failed, 1 only measured");
    checker("windows = 1, p90 = 1000").run(0, "check").says("1 passed");
    checker("windows = 99").run(1, "check");
}

#[test]
fn a_game_finding_is_fitted_unless_its_checker_says_that_it_was_held_out() {
    let workdir = Workdir::new();
    workdir.borrow("references/game/driving-curves.json");
    let fitted = |above: &str, beside: &str| {
        let expect = format!(
            "[{{ curve = 'throttle', within = 999{beside} }}, {{ value = 'car.speed', min = 1 }}]"
        );
        workdir.write(
            "checkers/a.toml",
            format!("{above}\n[[step]]\nhold = 'throttle'\nfor = '1s'\nexpect = {expect}"),
        );
        let findings = workdir.run(0, "check --json").json()["checks"][0]["findings"].clone();
        assert!(findings[1]["fitted"].is_null());
        findings[0]["fitted"].as_bool().unwrap()
    };
    assert!(fitted("", "") && fitted("fitted = false", ", fitted = true"));
    assert!(!fitted("fitted = false", "") && !fitted("", ", fitted = false"));
}

#[test]
fn each_of_our_game_checkers_says_whether_it_was_fitted() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for checker in checker::read_all(&Suite::find(Some(&root)).unwrap()).unwrap() {
        let is_of_the_game = checker.best_evidence() == Evidence::Game;
        assert_eq!(
            checker.script.document.text.contains("\nfitted = "),
            is_of_the_game,
            "{}",
            checker.id
        );
    }
}

#[test]
fn a_settings_fixed_names_are_read_in_any_letter_case() {
    let session = "[start]\nlayout = 'MODERN'\ncamera.free_look = 'Mouse'\n\
        preferences = { nameplates = 'Simplified', stat_display = 'All', chat = 'Team' }\n\
        [[step]]\nkeys = 'space'\nfor = '0.1s'\nexpect = [{ event = 'jump', count = 1 }]";
    Workdir::new().write("case.toml", session).run(0, "run case.toml --out out");
}
