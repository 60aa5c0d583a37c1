use crate::captures::recording;
use crate::{Workdir, dial};

#[test]
fn a_mistyped_session_is_refused_at_its_line() {
    let workdir = Workdir::new();
    for (session, complaint) in [
        ("[[step]]\nhodl = ['jump']", "s.toml:2:1: unknown key `hodl`; did you mean `hold`?"),
        (
            "[[step]]\nhold = ['trottle']\nfor = '1s'",
            "s.toml:2:9: unknown name `trottle`; did you mean `throttle`?",
        ),
        (
            "[[step]]\nfor = 1.5",
            "s.toml:2:7: invalid type: floating point `1.5`, expected a time with its unit",
        ),
        ("[[step]]\nfor = '21min'", "over a session's limit"),
        (
            "[[step]]\nhold = ['jump']",
            "s.toml:1:1: `hold`, `keys`, `sticks` and `drive` last as long as their step",
        ),
        (
            "[start]\narena = \"stadum\"\n[[step]]\nfor = '1t'",
            "s.toml:2:9: unknown arena `stadum`; did you mean `stadium`?",
        ),
        ("[start]\ncamera.fov = 150\n[[step]]\nfor = '1t'", "`fov` is 150; its range is 60 to 110"),
        ("[[step]]\nframe = 'Aux'", "Windows keeps that name"),
        ("[[step]]\nui = 'com1 .menu'", "Windows keeps that name"),
        ("for_each.a = ['nul']\n[[step]]\nframe = 'a'", "s.toml:1:15: `nul` cannot name a folder"),
        ("for_each.a = ['etc.']\n[[step]]\nframe = 'a'", "ends in a dot"),
        ("about =\u{a0}'a'", "s.toml:1:8: this is a no-break space"),
        ("about = \u{201c}a\u{201d}", "s.toml:1:9: this is a curly quote"),
        ("[[step]]\nexpect = [{ says = 'a', fitted = false }]", "`fitted` would have no effect"),
        ("[[step]]\nframe = '../escape'", "cannot name a file"),
        (
            "[[step]]\nframe = 'a'\n[[step]]\nframe = 'A'",
            "s.toml:3:1: an earlier step already captures `A`",
        ),
        ("[[step]]\nball.position = [nan, 0, 0]", "s.toml:2:18: a number must lie within"),
        ("[[step]]\nexpect = [{ value = 'car.sped', min = 1 }]", "did you mean `car.speed`?"),
        ("[[step]]\nexpect = [{ value = 'car2.speed', min = 1 }]", "[start] has 1 car"),
        (
            "[[step]]\nexpect = [{ value = 'car.speed', min = 1, within = 2 }]",
            "`within` would have no effect",
        ),
        ("size = [0, 360]\n[[step]]\nfor = '1t'", "s.toml:1:8: each side must be 16 to 4096"),
        ("format = 2\n[[step]]\nnew = 1", "formats up to 1"),
        ("[[step]\n", "s.toml:1:"),
        ("about = \"\u{1b}[2J", "\\u{1b}[2J"),
        ("", "there is nothing to do"),
    ] {
        workdir.write("s.toml", session).run(2, "run s.toml --out out").says(complaint);
    }
    assert!(!workdir.path("out").exists());
    assert!(
        workdir.run(2, "run absent.toml --out out --json").json()["error"]
            .as_str()
            .unwrap()
            .starts_with("absent.toml: ")
    );
}

#[test]
fn a_truncated_or_wrong_kind_of_file_is_refused_by_name() {
    let workdir = Workdir::new();
    workdir.write("s.toml", dial(1) + "for = '9t'").run(0, "run s.toml --out .");
    for (whole, complaint) in [
        ("dial.png", "byte 200: the picture is cut short"),
        ("audio.wav", "byte 200: the sound is cut short"),
        ("trace.jsonl", "line 1: the line is cut short"),
    ] {
        workdir
            .write("cut", &workdir.read(whole)[..200])
            .run(2, &format!("diff {whole} cut"))
            .says(&format!("cut: {complaint}"));
    }
    workdir
        .run(2, "diff dial.png audio.wav")
        .says("audio.wav: it is a sound, but dial.png is a picture");
    workdir.run(2, "diff s.toml dial.png").says("s.toml: byte 0: not a picture");
    workdir.run(2, "run dial.png --out out").says("dial.png: line 1: not UTF-8 text");

    workdir.run(2, "physics dial.png").says("dial.png: byte 0: not a replay");
    let whole = recording(60);
    workdir
        .write("r.csv", &whole[..whole.len() - 20])
        .run(2, "physics r.csv")
        .says("r.csv: line 61: the row is cut short");
    workdir
        .write("r.csv", whole.replacen("17.01", "high", 1))
        .run(2, "physics r.csv")
        .says("line 2: `player0_loc_z` is `high`");
    workdir.write("r.csv", recording(5)).run(2, "physics r.csv").says("nothing to measure");
    workdir
        .write("meshes/a.cmf", workdir.read("dial.png"))
        .run(2, "run s.toml --out out --collision-meshes meshes")
        .says("a.cmf: byte 0: not a collision mesh");
    workdir
        .write("cut.pt", b"PK\x03\x04 and no more")
        .run(2, "run s.toml --out out --nexto cut.pt")
        .says("cut.pt: this is not a whole copy of Nexto's weights");
    workdir
        .write("nexto.toml", "start.bots = 'Nexto'\n[[step]]")
        .run(2, "run nexto.toml --out out")
        .says("give `--nexto` your copy");
    workdir.run(2, "run s.toml --out out --rlbot=0").says("no car is an outside bot's");
}

#[test]
fn a_damaged_baseline_is_named() {
    let workdir = Workdir::new();
    workdir
        .write("checkers/dial.toml", dial(1))
        .write("references/baselines/dial/dial.png", "not a picture");
    workdir.run(2, "check").says("dial.png: byte 0: not a picture").says("0 passed, 1 failed");
    workdir.write("references/baselines/README.md", "Ours.").run(0, "accept").says("replaced");
    workdir.run(0, "check");
    workdir
        .write("mine/summary.md", "Mine.")
        .run(2, "check --report mine")
        .says("would replace files");
    assert_eq!(workdir.run(2, "check --bogus --json").json()["exit_code"], 2);
}

#[test]
fn a_stray_character_is_named_in_a_pack_too() {
    let workdir = Workdir::new();
    workdir.write("s.toml", dial(1)).write("pack/pack.toml", "about = 'a\u{a0}b'\nformat\u{a0}= 1");
    workdir
        .run(2, "run s.toml --out out --pack pack")
        .says("line 2, column 7: this is a no-break space");
}

#[test]
fn lines_above_a_recordings_header_are_passed_over() {
    let workdir = Workdir::new();
    let groups = |above: &str, text: String| {
        workdir.write("r.csv", format!("{above}{text}")).run(0, "physics r.csv --json").json()["groups"].clone()
    };
    let plain = groups("", recording(60));
    assert_eq!(groups("My log, of today\n\n", recording(60)), plain);
    assert_eq!(groups("sep=;\n", recording(60).replace(',', ";")), plain);
    workdir.write("r.csv", format!("sep=,\n{}", recording(60).replacen("17.01", "high", 1)));
    workdir.run(2, "physics r.csv").says("line 3: `player0_loc_z` is `high`");
}

#[test]
fn a_git_lfs_pointer_is_named_and_never_replaced() {
    let workdir = Workdir::new();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 4321\n";
    workdir.write("checkers/dial.toml", dial(1) + "ui = 'words'").run(0, "accept");
    for name in ["dial.png", "words.txt"].map(|name| format!("references/baselines/dial/{name}")) {
        let whole = workdir.read(&name);
        let said =
            workdir.write(&name, pointer).run(2, "check --report run").says("git lfs pull").out;
        let pages = ["summary.md", "junit.xml", "report.html"]
            .map(|page| workdir.text(&format!("run/{page}")));
        assert!(!(said + &pages.concat()).contains("accept"));
        workdir.run(1, "accept").says("0 baselines accepted");
        assert_eq!(workdir.text(&name), pointer);
        workdir.write(&name, whole);
    }
    workdir.write("p.png", pointer).write("p.replay", pointer);
    for command in
        ["diff p.png p.png", "replay info p.replay", "refs add p.png --name p --origin o"]
    {
        workdir.run(2, command).says("git lfs pull");
    }
}
