//! `pitwall replay`, on files that are made here. Real ones are read by the checkers under `checkers/replay/`.

use super::Workdir;

fn sized(content: &[u8]) -> Vec<u8> {
    [&(content.len() as u32).to_le_bytes()[..], &[0; 4], content].concat()
}

fn text(value: &str) -> Vec<u8> {
    [&(value.len() as u32 + 1).to_le_bytes()[..], value.as_bytes(), &[0]].concat()
}

fn property(name: &str, kind: &str, value: &[u8]) -> Vec<u8> {
    [text(name), text(kind), sized(value)].concat()
}

/// A header with one player, over a body that has `frames` frames of noise.
fn replay(name: &str, frames: u32) -> Vec<u8> {
    let number = |name, value: u32| property(name, "IntProperty", &value.to_le_bytes());
    let row = [
        1_u32.to_le_bytes().into(),
        property("Name", "StrProperty", &text(name)),
        number("Team", 1),
        number("Score", 420),
        text("None"),
    ];
    let properties = [
        number("NumFrames", frames),
        number("Team1Score", 3),
        property("PlayerStats", "ArrayProperty", &row.concat()),
    ];
    let header = [
        [868_u32, 32, 10].map(u32::to_le_bytes).concat(),
        text("TAGame.Replay_Soccar_TA"),
        properties.concat(),
        text("None"),
    ];
    let body = [&[0; 8][..], &16_u32.to_le_bytes(), &[0xff; 16], &[0; 32]].concat();
    [sized(&header.concat()), sized(&body)].concat()
}

#[test]
fn a_bad_file_is_refused_with_its_cause_by_every_command() {
    let workdir = Workdir::new();
    let whole = replay("a", 0);
    workdir
        .write("empty.replay", "")
        .write("text.replay", "hello")
        .write("cut.replay", &whole[..whole.len() - 9]);
    std::fs::File::create(workdir.path("huge.replay")).unwrap().set_len(65 << 20).unwrap();
    workdir.write("checkers/a.toml", super::dial(1));
    for (name, cause) in [
        ("empty", "not a replay"),
        ("text", "not a replay"),
        ("cut", "cut short"),
        ("huge", "limit"),
        ("absent", "absent.replay"),
    ] {
        for command in [
            "replay info",
            "replay export --out a.csv",
            "replay render --out frames",
            "console",
            "play",
        ] {
            workdir.run(2, &format!("{command} {name}.replay")).says(cause);
        }
    }
    assert!(!workdir.path("a.csv").exists() && !workdir.path("frames").exists());
}

#[test]
fn a_header_is_shown_without_its_frames_and_its_names_stay_text() {
    let workdir = Workdir::new();
    workdir.write("new.replay", replay("=cmd()\x1b[2J", 5));
    let told = workdir
        .run(2, "replay info new.replay")
        .says("only the header")
        .says("blue 0 - 3 orange")
        .says("420");
    assert!(!told.out.contains('\x1b'));
    let info = workdir.run(2, "replay info new.replay --json").json();
    assert_eq!(
        (&info["players"][0]["name"], &info["players"][0]["stats"]["core"]["score"]),
        (&"=cmd()\x1b[2J".into(), &420.into())
    );
    workdir.run(2, "replay export new.replay --out stats.csv");
    assert!(workdir.text("stats.csv").contains("\n'=cmd()"));
    workdir.write("watch.toml", "[start]\nreplay = { file = 'new.replay' }\n[[step]]\nexpect = [{ screen = 'replay-stats' }, { says = '420' }]");
    workdir.run(0, "run watch.toml --out run");
    workdir.run(2, "replay render new.replay --out frames").says("Only the header");
}

#[test]
fn a_stretch_is_filmed_as_frames_and_as_a_video() {
    let workdir = Workdir::new();
    let film = "replay render sample --at 0:06 --to 6.5 --player 2 --size 161x90 --fps 10";
    assert_eq!(workdir.run(0, &format!("{film} --out frames --json")).json()["frames"], 5);
    workdir.run(1, "diff frames/frame-000000.png frames/frame-000004.png");
    workdir.run(2, &format!("{film} --out frames")).says("another film");
    workdir.run(0, &format!("{film} --out=-clip.mp4"));
    let streams = workdir.command(
        "ffprobe",
        "-v error -show_entries stream=codec_type,nb_frames,duration -of csv ./-clip.mp4",
    );
    streams.says("video,0.500000,5").says("audio,0.5");
    workdir.run(2, "replay render sample --at 99 --out late").says("75.0 s long");
    workdir.run(2, "replay render sample --player 9 --out nobody").says("has 4");
}

/// `bench/test` sets `PITWALL_CASES` if a folder `cases` lies beside the captures. No address supplies those files.
#[test]
#[ignore = "it needs the replays that were once read wrongly"]
fn with_cases_each_awkward_replay_is_read_right() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("PITWALL_CASES").unwrap()).join("replays");
    let workdir = Workdir::new();
    let info = |name: &str| {
        workdir.write("r.replay", std::fs::read(folder.join(format!("{name}.replay"))).unwrap());
        workdir.run(0, "replay info r.replay --json").json()
    };
    let each = |list: &serde_json::Value, pointer: &str| -> Vec<_> {
        list.as_array()
            .unwrap()
            .iter()
            .map(|item| item.pointer(pointer).unwrap().as_f64())
            .collect()
    };
    assert!(
        each(&info("rejoin-scores-again")["players"], "/stats/core/score").contains(&Some(258.0))
    );
    assert_eq!(each(&info("many-leavers")["demolitions"], "/frame").len(), 1);
    assert_eq!(each(&info("wrecks-after-a-goal")["demolitions"], "/frame"), [Some(890.0)]);
    let points = each(&info("gridiron")["goals"], "/points");
    assert!(
        points.len() == 9 && points.iter().all(|points| [Some(3.0), Some(7.0)].contains(points))
    );
    let session = "start.replay = { file = 'r.replay', at = 20 }\n[[step]]\nexpect = [{ value = 'score.blue', is = 0 }, { value = 'score.orange', is = 3 }]";
    workdir.write("s.toml", session).run(0, "run s.toml --out out");
    let pointed = info("points-are-not-goals");
    assert_eq!(
        (&pointed["goals"], &pointed["score"]),
        (&serde_json::json!([]), &serde_json::json!([24, 50]))
    );
    for name in ["season-2015", "knockout"] {
        assert!(
            each(&info(name)["players"], "/stats/movement/avg_speed")
                .iter()
                .all(|speed| *speed > Some(500.0))
        );
    }
    let old = info("old-pads");
    assert!(
        each(&old["players"], "/stats/boost/count_collected_small")
            .iter()
            .all(|count| *count > Some(10.0))
    );
    assert_eq!(
        (each(&old["kickoffs"], "").len(), each(&old["players"], "/stats/boost/bpm")),
        (6, vec![None; 4])
    );
}
