//! The window, driven through a real X server with no sound device behind it.

#![cfg(all(target_os = "linux", feature = "desktop"))]

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{Killed, Workdir};

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(240), "{what} never came");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn a_goal_is_driven_with_keys_and_mouse_and_its_recording_replays() {
    let workdir = Workdir::new();
    let mut xvfb = Killed(
        Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let display = format!(
        ":{}",
        BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );
    let xdotool = |arguments: &str| {
        let run = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &display)
            .output()
            .unwrap();
        String::from_utf8(run.stdout).unwrap().trim().to_owned()
    };
    workdir
        .write(
            "mine.toml",
            "\u{feff}Quality = 'Low'\r\nframe_cap = 30\r\n[start.bindings]\r\nthrottle = 'Up'\r\n",
        )
        .write("no-sound.conf", "")
        .write("goal.toml", "kept");
    let mut game = Command::new(env!("CARGO_BIN_EXE_pitwall"));
    game.args(["record", "goal.toml", "--settings", "mine.toml"]).current_dir(workdir.path(""));
    game.env("DISPLAY", &display)
        .env_remove("WAYLAND_DISPLAY")
        .env("ALSA_CONFIG_PATH", workdir.path("no-sound.conf"));
    let mut game = Killed(
        game.stdout(std::fs::File::create(workdir.path("said")).unwrap())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );

    eventually("the window", || !xdotool("search --name ^soccar$").is_empty());
    let window = xdotool("search --name ^soccar$");
    xdotool(&format!(
        "windowsize {window} 320 180 windowfocus --sync {window} mousemove 50 50 keydown Up"
    ));
    eventually("the goal", || xdotool(&format!("getwindowname {window}")) == "soccar 1 - 0");
    xdotool("keyup Up click 3 key F8");
    eventually("the saved recording", || workdir.path("goal-2.toml").exists());
    Command::new("sh").args(["-c", &format!("kill -INT {}", game.0.id())]).status().unwrap();
    assert!(game.0.wait().unwrap().success());

    assert_eq!(workdir.text("goal.toml"), "kept");
    assert_eq!(workdir.text("said").matches("there is no sound").count(), 1);
    workdir.run(0, "run goal-3.toml --out out");
    let trace = workdir.text("out/trace.jsonl");
    assert!(trace.contains("\"goal\"") && trace.contains("\"jump\""));
}

#[test]
fn bad_settings_and_a_missing_display_are_named() {
    let workdir = Workdir::new();
    workdir
        .write("a.toml", "[start.bindings]\njump = ['spcae']")
        .run(2, "play --settings a.toml")
        .says("a.toml:2:8")
        .says("did you mean `space`?");
    workdir.write("a.toml", "frame_cap = 5").run(2, "play --settings a.toml").says("15 to 1000");
    workdir
        .write("a.toml", "")
        .run(2, "record a.toml/b.toml --settings a.toml")
        .says("cannot be written to");
    let headless = workdir.command(
        "env",
        &format!(
            "-u DISPLAY -u WAYLAND_DISPLAY {} play --settings a.toml",
            env!("CARGO_BIN_EXE_pitwall")
        ),
    );
    assert_eq!(headless.says("no display").code, 3);
}
