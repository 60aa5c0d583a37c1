use crate::{HOLDS, Workdir, dial};

#[test]
fn a_baseline_is_missing_then_accepted_then_guarded() {
    let workdir = Workdir::new();
    workdir.write("checkers/hud/dial.toml", dial(40));
    workdir.run(1, "check").says("there is no baseline");
    workdir.run(0, "accept").says("1 baseline accepted");
    let checks = &workdir.run(0, "check --json").json()["checks"];
    assert_eq!(
        [&checks[0]["id"], &checks[0]["status"], &checks[0]["evidence"]],
        ["hud/dial", "pass", "baseline"]
    );

    workdir.write("checkers/hud/dial.toml", dial(41));
    workdir
        .run(1, "")
        .says("what changed: hud/boost")
        .says("pixels by difference")
        .says("run it again: pitwall check hud/dial");
    workdir.run(0, "accept --from reports/run-0003").says("replaced");
    assert!(
        workdir.read("references/baselines/hud/dial/dial.png")
            == workdir.read("reports/run-0003/actual/hud/dial/dial.png")
    );
    workdir.run(0, "check");
}

#[test]
fn a_check_that_checks_nothing_fails() {
    let workdir = Workdir::new();
    workdir.write("checkers/idle.toml", "[[step]]\nfor = '1t'");
    workdir
        .write("checkers/blank.toml", "backdrop = 'plain'\nhud = false\n[[step]]\nframe = 'grey'");
    workdir.write("checkers/never.toml", "[[step]]\nuntil = 'goal'\nwithin = '1t'\nframe = 'goal'");
    workdir.write("references/baselines/gone/frame.png", "");
    workdir.run(1, "check idle").says("it checks nothing");
    workdir.run(1, "accept blank").says("the frame is blank").says("0 baselines accepted");
    workdir.run(1, "check never").says("did not come");
    workdir.run(1, "check gone").says("no checker captures it");
    workdir.run(2, "check idel").says("did you mean `idle`?");
    workdir.run(0, "refs prune").says("1 orphaned baseline");
    assert!(!workdir.path("references/baselines/gone").exists());
}

#[test]
fn a_known_gap_is_pinned_and_fails_once_it_moves_or_passes() {
    let workdir = Workdir::new();
    let gap = |boost| {
        let expect =
            "{ value = 'car.boost', is = 50, known_gap = { measured = 40, why = 'a leak' } }";
        workdir
            .write("checkers/gap.toml", format!("[[step]]\nboost = {boost}\nexpect = [{expect}]"))
    };
    assert_eq!(gap(40).run(0, "check --json").json()["checks"][0]["status"], "known-gap");
    gap(41).run(1, "check").says("pinned at 40, but now measures 41");
    gap(50).run(1, "check").says("now passes");
}

#[test]
fn a_suite_may_be_a_bare_folder_and_failures_can_be_run_again() {
    let workdir = Workdir::new();
    workdir.write("my/good.toml", HOLDS).write("my/bad.toml", HOLDS.replace("= 0", "= 9"));
    workdir.run(2, "check").says("no `checkers` folder");
    workdir
        .run(1, "check --suite my")
        .says("1 passed, 1 failed")
        .says("pitwall check bad --suite my");
    workdir
        .write("my/bad.toml", HOLDS)
        .run(0, "check --suite my --failed")
        .says("1 passed, 0 failed");
    workdir.run(2, "check --suite my --failed").says("would check nothing");
}

#[test]
fn one_percent_of_gravity_fails_a_game_check_with_no_outside_file() {
    let workdir = Workdir::new();
    workdir
        .borrow("checkers/physics/ball-flights.toml")
        .borrow("references/game/ball-flights.json");
    assert_eq!(workdir.run(0, "check --json").json()["checks"][0]["evidence"], "game");
    assert_eq!(workdir.run(0, "selftest gravity --json").json()["faults"][0]["caught"], true);
    workdir.run(1, "selftest pad-missing").says("no such check");
}

#[test]
fn a_subject_counts_as_covered_only_once_a_baseline_holds_it() {
    let workdir = Workdir::new();
    workdir
        .write("checkers/dial.toml", dial(40))
        .write("checkers/coverage.toml", "coverage = true");
    let evidence = |id: &str| {
        let subjects = workdir.run(1, "coverage --json").json()["subjects"].clone();
        subjects.as_array().unwrap().iter().find(|subject| subject["id"] == id).unwrap()["evidence"]
            .clone()
    };
    assert_eq!(evidence("hud"), "none");
    workdir.run(0, "accept");
    assert_eq!([evidence("hud"), evidence("stadium")], ["baseline", "none"]);
    workdir.run(1, "check coverage").says("arena `stadium`");
    workdir.write("checkers/dial.toml", dial(41));
    assert_eq!(evidence("hud"), "none");
    workdir.run(1, "check");
    workdir.run(1, "coverage").says("dial (fails)");
}

#[test]
fn every_fact_has_a_source_and_an_id_of_its_own() {
    let facts = Workdir::new().run(0, "facts --json").json()["facts"].as_array().unwrap().clone();
    assert!(
        facts.iter().all(|fact| fact["source"] != "" && fact["about"] != "" && fact["value"] != "")
    );
    let is_fitted = |fact: &&serde_json::Value| fact["source"].as_str().unwrap().contains("fitted");
    assert!(facts.iter().filter(is_fitted).all(|fact| fact["grade"] != "confirmed"));
    assert!(facts.len() > 50 && facts.windows(2).all(|pair| pair[0]["id"] != pair[1]["id"]));
}

#[test]
fn shards_are_balanced_by_the_recorded_times() {
    let workdir = Workdir::new();
    for id in &["a", "b", "c", "d", "e"] {
        workdir.write(&format!("checkers/{id}.toml"), HOLDS);
    }
    let shards = || {
        [1, 2].map(|shard| {
            workdir.run(0, &format!("check --list --shard {shard}/2")).out.replace('\n', "")
        })
    };
    assert_eq!(shards(), ["ace", "bd"]);
    workdir.write(
        "references/times.json",
        r#"{"format":1,"milliseconds":{"a":10,"b":10,"c":900,"d":10,"gone":20}}"#,
    );
    assert_eq!(shards(), ["c", "abde"]);

    workdir.run(0, "check e --record-times");
    let times: serde_json::Value =
        serde_json::from_str(&workdir.text("references/times.json")).unwrap();
    let times = times["milliseconds"].as_object().unwrap();
    assert!(times.keys().eq(["a", "b", "c", "d", "e"]) && times["c"] == 900, "{times:?}");
}

#[test]
fn a_selftest_after_a_check_takes_its_word_for_what_passes() {
    let workdir = Workdir::new();
    workdir
        .borrow("checkers/physics/ball-flights.toml")
        .borrow("references/game/ball-flights.json");
    workdir.run(2, "selftest gravity --after-check").says("needs an earlier run");
    workdir.run(0, "check");
    workdir.run(0, "selftest gravity --after-check").says("1 of 1 fault caught");
    let results = "reports/run-0001/results.json";
    workdir.write(results, workdir.text(results).replace("\"pass\"", "\"fail\""));
    workdir.run(1, "selftest gravity --after-check").says("even without the fault");
    std::thread::sleep(std::time::Duration::from_millis(50));
    workdir
        .borrow("checkers/physics/ball-flights.toml")
        .run(2, "selftest gravity --after-check")
        .says("has changed");
}
