//! What `accept` takes, and the commands that reports give for it.

use crate::{Workdir, dial};

fn commands(text: &str) -> Vec<&str> {
    let starts =
        text.match_indices("pitwall accept ").map(|(at, _)| &text[at + "pitwall ".len()..]);
    starts.map(|rest| rest.split(['`', '<', '\n']).next().unwrap()).collect()
}

#[test]
fn each_failure_has_a_command_that_accepts_it_alone_on_another_machine() {
    let ci = Workdir::new();
    let home = Workdir::new();
    let elsewhere = tempfile::tempdir().unwrap();
    for workdir in [&ci, &home] {
        workdir.write("my/checkers/dial.toml", dial(1)).write("my/checkers/dial-low.toml", dial(2));
        workdir.write("skin/pack.toml", "format = 1");
    }
    let [suite, pack] = ["my", "skin"].map(|name| ci.path(name).display().to_string());
    let run = elsewhere.path().join("run").display().to_string();
    let said = ci.run(1, &format!("check --suite {suite} --pack {pack} --report {run}")).out;
    assert_eq!(commands(&said).len(), 2);

    home.command("cp", &format!("-r {run} ."));
    let expected = "accept dial --exact --from run --suite my --pack skin";
    for page in ["summary.md", "report.html", "junit.xml"] {
        let text = home.text(&format!("run/{page}"));
        assert_eq!(
            commands(&text),
            [expected, &expected.replace("dial --exact", "dial-low")],
            "{page}"
        );
    }
    home.run(0, expected).says("1 baseline accepted");
    home.run(1, "check --suite my --pack skin").says("failed: dial-low\n");
}

#[test]
fn a_run_with_other_content_is_not_accepted_unasked() {
    let workdir = Workdir::new();
    workdir.write("checkers/dial.toml", dial(1)).run(0, "accept");
    let before = workdir.read("references/baselines/dial/dial.png");
    workdir.write("checkers/dial.toml", dial(2)).run(1, "check --report plain");
    workdir.write("skin/pack.toml", "format = 1").run(1, "check --pack skin --report skinned");
    workdir.run(2, "accept --from skinned").says("was run with --pack");
    workdir.run(2, "accept --from plain --pack skin").says("was run without --pack");
    workdir.write("skin/pack.toml", "format = 1\n[materials.ball]");
    workdir.run(2, "accept --from skinned --pack skin").says("with other files as --pack");
    assert!(workdir.read("references/baselines/dial/dial.png") == before);
    workdir.write("moved/pack.toml", "format = 1").run(0, "accept --from skinned --pack moved");
    workdir.run(0, "accept --from skinned --any-content");
}

#[test]
fn a_run_of_an_earlier_checker_is_not_accepted_unasked() {
    let workdir = Workdir::new();
    workdir.write("checkers/dial.toml", dial(1)).run(1, "check --report old");
    workdir.write("checkers/dial.toml", dial(2)).write("checkers/other.toml", dial(3));
    workdir.run(2, "accept --from old").says("has changed since this run");
    workdir.run(2, "accept --verify --from old").says("has changed since this run");
    workdir.run(2, "accept other --from old").says("is in that run");
    assert!(!workdir.path("references/baselines").exists());
    workdir.run(0, "accept --from old --any-content").says("1 baseline accepted");
}
