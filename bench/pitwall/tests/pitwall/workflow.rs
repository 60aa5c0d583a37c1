//! The GitHub workflow's jobs start from a bare Debian, so each must install what its commands need.
#![cfg(target_os = "linux")]

use std::process::Command;

use pitwall_session::render;

use crate::Workdir;

const WORKFLOW: &str = include_str!("../../../../.github/workflows/checks.yml");
const PITWALL: &str = env!("CARGO_BIN_EXE_pitwall");

fn jobs(workflow: &str) -> Vec<Vec<&str>> {
    let lines: Vec<_> = workflow.lines().skip_while(|line| *line != "jobs:").skip(1).collect();
    let is_a_name = |line: &str| line.starts_with("  ") && !line.starts_with("   ");
    lines.chunk_by(|_, next| !is_a_name(next)).map(Vec::from).collect()
}

/// The packages of the libraries that the program is linked to, beyond those of a bare system.
fn linked_packages() -> Vec<String> {
    let listing = Workdir::new().command("readelf", &format!("--dynamic {PITWALL}")).out;
    let needed = listing.lines().filter(|line| line.contains("(NEEDED)"));
    let names = needed.filter_map(|line| line.split(['[', ']']).nth(1));
    let is_bare = |name: &&str| {
        ["libc.", "libm.", "libgcc_s.", "ld-linux"].iter().any(|own| name.starts_with(own))
    };
    names.filter(|name| !is_bare(name)).map(|name| name.replace(".so.", "")).collect()
}

/// What `doctor` asks for on a machine that has nothing: packages, and programs to put in the cache.
fn wanted_by_checks() -> (Vec<String>, Vec<String>) {
    let workdir = Workdir::new();
    let mut doctor = Command::new(PITWALL);
    doctor.args(["doctor", "--json"]).current_dir(workdir.0.path()).env_remove("CHROME");
    let said = doctor.env("PATH", "").env("PITWALL_CACHE", workdir.path("cache")).output().unwrap();
    let answer: serde_json::Value = serde_json::from_slice(&said.stdout).unwrap();
    // No checker of ours reads a video.
    let items = answer["items"].as_array().unwrap().iter().filter(|item| item["name"] != "ffmpeg");
    let fixes: Vec<_> = items.filter_map(|item| item["fix"].as_str()).collect();
    let after = |mark: &str| {
        let all = fixes.iter().chain([&render::SOFTWARE_ADAPTER_FIX]);
        let commands = all.filter_map(|fix| fix.split(mark).nth(1)?.split('`').next());
        commands
            .flat_map(|command| command.split(" --").next().unwrap().split(' '))
            .map(String::from)
            .collect()
    };
    (after("apt-get install "), after("--example "))
}

/// Each thing that a job lacks, after the job's name.
fn lacks(
    workflow: &str,
    linked: &[String],
    (packages, programs): &(Vec<String>, Vec<String>),
) -> Vec<String> {
    let mut lacks = Vec::new();
    for job in jobs(workflow) {
        let first_use = job.iter().position(|line| line.contains("run: pitwall "));
        let Some(before) = first_use.map(|index| job[..index].join("\n")) else { continue };
        let installs = before.lines().filter(|line| line.contains("apt-get install"));
        let installed: Vec<_> = installs.flat_map(str::split_whitespace).collect();
        let checks = job
            .iter()
            .any(|line| ["pitwall check", "pitwall selftest"].iter().any(|own| line.contains(own)));
        let for_checks = if checks { &packages[..] } else { &[] };
        let packages = linked.iter().chain(for_checks);
        let mut absent: Vec<_> =
            packages.filter(|own| !installed.contains(&own.as_str())).cloned().collect();
        if checks {
            let placed = programs.iter().map(|name| format!("/tmp/pitwall/peers/bin/{name}"));
            let others =
                ["PITWALL_PAGE", "actions/checkout", "pitwall refs fetch"].map(String::from);
            absent.extend(placed.chain(others).filter(|own| !job.concat().contains(own)));
        }
        lacks.extend(absent.iter().map(|own| format!("{} {own}", job[0].trim())));
    }
    lacks
}

#[test]
fn each_job_installs_what_its_commands_need() {
    let linked = linked_packages();
    let wanted = wanted_by_checks();
    assert_eq!(lacks(WORKFLOW, &linked, &wanted), [""; 0]);
    for needed in
        [" vkd3d-compiler", " libasound2", " mesa-vulkan-drivers", "/peers/bin/atba_agent"]
    {
        let found = lacks(&WORKFLOW.replace(needed, ""), &linked, &wanted);
        assert!(found.len() == 2 && found[0].starts_with("shard:"), "{needed}: {found:?}");
    }
}

#[test]
fn no_check_is_run_twice() {
    let runs_checks = |line: &&str| {
        ["pitwall check", ".ci/run", "bench/test"].iter().any(|own| line.contains(own))
            && !line.contains("--no-checks")
    };
    let [only] = WORKFLOW.lines().filter(runs_checks).collect::<Vec<_>>()[..] else { panic!() };
    assert!(only.contains("--shard") && WORKFLOW.contains("selftest --strict --after-check"));
}
