//! What users stored with each format's first version. The files in `stored/` never change.

use std::path::Path;

use soccar_io::{files, paths};

use crate::Workdir;

fn first_formats() -> Workdir {
    let workdir = Workdir::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1");
    for path in files::walk(&folder).unwrap() {
        workdir.write(&paths::relative(&path, &folder), files::read(&path).unwrap());
    }
    workdir
}

#[test]
fn a_session_plays_with_its_pack_and_is_compared_with_every_kind_of_baseline() {
    // The art may move on, so the frame, the sound and the interface need only be compared.
    let reply = first_formats().command(env!("CARGO_BIN_EXE_pitwall"), "check --pack pack --json");
    let findings = reply.json()["checks"][0]["findings"].as_array().expect(&reply.out).clone();
    let (captures, expectations): (Vec<_>, Vec<_>) =
        findings.iter().partition(|finding| finding["capture"].is_object());
    let compared = captures.iter().filter(|finding| finding["capture"]["verdict"].is_string());
    assert_eq!((compared.count(), expectations.len()), (4, 2), "{}", reply.out);
    assert!(expectations.iter().all(|finding| finding["status"] == "pass"), "{}", reply.out);
    let trace = captures.iter().find(|finding| finding["capture"]["kind"] == "values").unwrap();
    assert_eq!(trace["status"], "undecided");
    assert!(trace["details"][0].as_str().unwrap().contains("from revision 1 of the simulation"));
}

#[test]
fn baselines_of_the_first_revision_are_renewed_by_accepting() {
    let workdir = first_formats();
    workdir.run(1, "check --pack pack").says("`pitwall accept` renews them");
    workdir.run(0, "accept --pack pack");
    workdir.run(0, "check --pack pack");
}

#[test]
fn a_report_is_merged_whole_and_its_captures_become_the_baselines() {
    let workdir = first_formats();
    let stored: serde_json::Value =
        serde_json::from_str(&workdir.text("run/results.json")).unwrap();
    assert_eq!(workdir.run(1, "merge run --out again --json").json()["checks"], stored["checks"]);
    let frame = workdir.read("references/baselines/drive/end.png");
    std::fs::remove_dir_all(workdir.path("references/baselines")).unwrap();
    workdir.run(2, "accept --from again").says("was run with --pack");
    workdir.run(0, "accept --from again --pack pack").says("4 baselines accepted");
    assert!(workdir.read("references/baselines/drive/end.png") == frame);
    assert_eq!(workdir.text("references/baselines/FORMAT"), "1\n");
}

#[test]
fn a_mapping_imports() {
    let entries =
        first_formats().run(0, "import mapping.toml --out imported --json").json()["entries"]
            .clone();
    assert_eq!(
        [&entries[0]["id"], &entries[1]["id"]].map(|id| id.as_str().unwrap().starts_with("ball")),
        [true; 2]
    );
}

#[test]
fn a_later_format_is_refused_by_name() {
    for (name, later, command) in [
        ("checkers/drive.toml", "format = 2", "check"),
        ("references/baselines/FORMAT", "2", "check"),
        ("references/times.json", r#"{"format":2,"milliseconds":{}}"#, "check --shard 1/1"),
        ("references/baselines/FORMAT", "2", "refs prune"),
        ("pack/pack.toml", "format = 2", "check --pack pack"),
        ("mapping.toml", "format = 2", "import mapping.toml --out imported"),
        ("run/results.json", r#"{"format":2}"#, "merge run --out again"),
    ] {
        first_formats().write(name, later).run(2, command).says(name).says("format");
    }
}
