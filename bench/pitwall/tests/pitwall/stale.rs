//! An earlier run is never taken for a later one.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::{Desk, HOLDS};

const PITWALL: &str = env!("CARGO_BIN_EXE_pitwall");

fn two_passed_shards() -> Desk {
    let desk = Desk::new();
    desk.write("checkers/a.toml", HOLDS).write("checkers/b.toml", HOLDS);
    desk.run(0, "check --shard 1/2 --report one");
    desk.run(0, "check --shard 2/2 --report two");
    desk.run(0, "merge one two --out all").says("2 passed");
    desk
}

fn broken() -> String {
    HOLDS.replace("= 0", "= 9")
}

#[test]
fn a_run_that_is_killed_at_any_moment_never_merges_as_a_pass() {
    let desk = two_passed_shards();
    let passed = desk.read("two/results.json");
    desk.write("checkers/b.toml", broken());
    let started = Instant::now();
    desk.run(1, "check --shard 2/2 --report two");
    let whole = started.elapsed();
    for moment in 0..50 {
        desk.write("two/results.json", &passed);
        let mut rerun = Command::new(PITWALL);
        rerun.args(["check", "--shard", "2/2", "--report", "two"]).current_dir(desk.0.path());
        let mut rerun = rerun.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole * moment * moment / 2000);
        rerun.kill().and(rerun.wait()).unwrap();
        let merged = desk.command(PITWALL, "merge one two --out all");
        assert!(merged.code != 0 && !merged.out.contains("2 passed"), "{moment}: {}", merged.out);
    }
    desk.write("checkers/b.toml", HOLDS).run(0, "check --shard 2/2 --report two");
    desk.run(0, "merge one two --out all");
}

#[test]
fn a_run_that_stops_at_an_error_leaves_no_verdict() {
    let desk = two_passed_shards();
    desk.write("checkers/b.toml", "[[step").run(2, "check --shard 2/2 --report two");
    desk.run(2, "merge one two --out all").says("two: this run did not finish");
    for name in ["results.json", "junit.xml", "summary.md", "report.html"] {
        assert!(["two", "all"].iter().all(|run| !desk.path(run).join(name).exists()), "{name}");
    }
    desk.write("checkers/b.toml", HOLDS).run(2, "check --failed").says("did not finish");
}

#[test]
fn failed_goes_by_the_last_run_wherever_that_is() {
    let desk = Desk::new();
    desk.write("checkers/a.toml", broken()).write("checkers/b.toml", HOLDS).run(1, "check");
    desk.write("checkers/a.toml", HOLDS).write("checkers/b.toml", broken());
    desk.run(1, "check --report mine");
    desk.run(1, "check --failed --report mine").says("failed: b\n0 passed");
    desk.write("checkers/b.toml", HOLDS).run(0, "check --failed").says("1 passed");
}

#[test]
fn shards_of_different_commits_do_not_merge() {
    let desk = Desk::new();
    desk.write("checkers/a.toml", HOLDS).write("checkers/b.toml", HOLDS).command("git", "init");
    for shard in 1..=2 {
        desk.command("git", "-c user.name=a -c user.email=a@localhost commit --allow-empty -m a");
        desk.run(0, &format!("check --shard {shard}/2 --report {shard}"));
    }
    let results: serde_json::Value = serde_json::from_str(&desk.text("2/results.json")).unwrap();
    assert_eq!(results["commit"], desk.command("git", "rev-parse HEAD").out.trim());
    assert!(results["started"].as_str().unwrap().ends_with('Z') && results["adapter"].is_null());
    desk.run(2, "merge 1 2 --out all").says("different commits");
}

#[test]
fn shards_are_held_to_the_suite_in_which_they_are_merged() {
    let ci = two_passed_shards();
    let home = Desk::new();
    home.command("cp", &format!("-r {}/. .", ci.0.path().display()));
    home.run(0, "merge one two --out all").says("2 passed");
    home.write("checkers/b.toml", broken()).run(1, "merge one two --out all").says("undecided: b");
    drop(ci);
    home.run(1, "merge one two --out all").says("undecided: b");
    home.write("checkers/b.toml", HOLDS).write("checkers/c.toml", broken());
    home.run(1, "merge one two --out all").says("undecided: c");
    home.run(0, "check a b --report some");
    home.run(0, "merge some --out all").says("2 passed");
}

#[test]
fn shards_are_held_to_one_pack_as_it_is_now() {
    let desk = two_passed_shards();
    desk.write("skin/pack.toml", "format = 1").run(0, "check --shard 1/2 --report one --pack skin");
    desk.run(2, "merge one two --out all").says("different files as --pack");
    desk.run(0, "check --shard 2/2 --report two --pack skin");
    desk.run(0, "merge one two --out all");
    desk.write("skin/pack.toml", "format = 1\n[materials.ball]");
    desk.run(1, "merge one two --out all").says("2 undecided");
}

#[test]
fn failed_keeps_the_last_runs_options() {
    let desk = Desk::new();
    desk.write("checkers/a.toml", broken()).write("skin/pack.toml", "format = 1");
    desk.run(1, "check --pack skin --strict");
    desk.run(1, "check --failed").says("pitwall check a --pack skin --strict");
}
