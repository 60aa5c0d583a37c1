//! An earlier run is never taken for a later one.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::{HOLDS, Workdir};

const PITWALL: &str = env!("CARGO_BIN_EXE_pitwall");

fn two_passed_shards() -> Workdir {
    let workdir = Workdir::new();
    workdir.write("checkers/a.toml", HOLDS).write("checkers/b.toml", HOLDS);
    workdir.run(0, "check --shard 1/2 --report one");
    workdir.run(0, "check --shard 2/2 --report two");
    workdir.run(0, "merge one two --out all").says("2 passed");
    workdir
}

fn broken() -> String {
    HOLDS.replace("= 0", "= 9")
}

#[test]
fn a_run_that_is_killed_at_any_moment_never_merges_as_a_pass() {
    let workdir = two_passed_shards();
    let passed = workdir.read("two/results.json");
    workdir.write("checkers/b.toml", broken());
    let started = Instant::now();
    workdir.run(1, "check --shard 2/2 --report two");
    let whole = started.elapsed();
    for moment in 0..50 {
        workdir.write("two/results.json", &passed);
        let mut rerun = Command::new(PITWALL);
        rerun.args(["check", "--shard", "2/2", "--report", "two"]).current_dir(workdir.0.path());
        let mut rerun = rerun.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole * moment * moment / 2000);
        rerun.kill().and(rerun.wait()).unwrap();
        let merged = workdir.command(PITWALL, "merge one two --out all");
        assert!(merged.code != 0 && !merged.out.contains("2 passed"), "{moment}: {}", merged.out);
    }
    workdir.write("checkers/b.toml", HOLDS).run(0, "check --shard 2/2 --report two");
    workdir.run(0, "merge one two --out all");
}

#[test]
fn a_run_that_stops_at_an_error_leaves_no_verdict() {
    let workdir = two_passed_shards();
    workdir.write("checkers/b.toml", "[[step").run(2, "check --shard 2/2 --report two");
    workdir.run(2, "merge one two --out all").says("two: this run did not finish");
    for name in ["results.json", "junit.xml", "summary.md", "report.html"] {
        assert!(["two", "all"].iter().all(|run| !workdir.path(run).join(name).exists()), "{name}");
    }
    workdir.write("checkers/b.toml", HOLDS).run(2, "check --failed").says("did not finish");
}

#[test]
fn failed_goes_by_the_last_run_wherever_that_is() {
    let workdir = Workdir::new();
    workdir.write("checkers/a.toml", broken()).write("checkers/b.toml", HOLDS).run(1, "check");
    workdir.write("checkers/a.toml", HOLDS).write("checkers/b.toml", broken());
    workdir.run(1, "check --report mine");
    workdir.run(1, "check --failed --report mine").says("failed: b\n0 passed");
    workdir.write("checkers/b.toml", HOLDS).run(0, "check --failed").says("1 passed");
}

#[test]
fn shards_of_different_commits_do_not_merge() {
    let workdir = Workdir::new();
    workdir.write("checkers/a.toml", HOLDS).write("checkers/b.toml", HOLDS).command("git", "init");
    for shard in 1..=2 {
        workdir
            .command("git", "-c user.name=a -c user.email=a@localhost commit --allow-empty -m a");
        workdir.run(0, &format!("check --shard {shard}/2 --report {shard}"));
    }
    let results: serde_json::Value = serde_json::from_str(&workdir.text("2/results.json")).unwrap();
    assert_eq!(results["commit"], workdir.command("git", "rev-parse HEAD").out.trim());
    assert!(results["started"].as_str().unwrap().ends_with('Z') && results["adapter"].is_null());
    workdir.run(2, "merge 1 2 --out all").says("different commits");
}

#[test]
fn shards_are_held_to_the_suite_in_which_they_are_merged() {
    let ci = two_passed_shards();
    let home = Workdir::new();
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
    let workdir = two_passed_shards();
    workdir
        .write("skin/pack.toml", "format = 1")
        .run(0, "check --shard 1/2 --report one --pack skin");
    workdir.run(2, "merge one two --out all").says("different files as --pack");
    workdir.run(0, "check --shard 2/2 --report two --pack skin");
    workdir.run(0, "merge one two --out all");
    workdir.write("skin/pack.toml", "format = 1\n[materials.ball]");
    workdir.run(1, "merge one two --out all").says("2 undecided");
}

#[test]
fn failed_keeps_the_last_runs_options() {
    let workdir = Workdir::new();
    workdir.write("checkers/a.toml", broken()).write("skin/pack.toml", "format = 1");
    workdir.run(1, "check --pack skin --strict");
    workdir.run(1, "check --failed").says("pitwall check a --pack skin --strict");
}
