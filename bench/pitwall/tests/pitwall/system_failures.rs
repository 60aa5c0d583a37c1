//! A full disk, a folder that cannot be written, runs at once, signals, and inputs past their limits.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Killed, Reply, Workdir, dial};

const PITWALL: &str = env!("CARGO_BIN_EXE_pitwall");
const TRACED: &str = "[[step]]\nhold = 'throttle'\nfor = '2s'\nvalues = 'drive'";

/// Runs pitwall at the end of a shell's line, which starts with `before`.
#[track_caller]
fn refused(workdir: &Workdir, before: &str, arguments: &str) -> Reply {
    let reply = workdir
        .write(".line", format!("{before} '{PITWALL}' {arguments}"))
        .command("bash", ".line");
    assert_eq!(reply.code, 2, "{arguments}\n{}{}", reply.out, reply.err);
    reply
}

/// Every file's name and bytes, hidden ones too.
fn contents(workdir: &Workdir, folder: &str) -> Vec<(String, Vec<u8>)> {
    let mut names: Vec<_> = workdir
        .command("find", &format!("{folder} -type f"))
        .out
        .lines()
        .map(String::from)
        .collect();
    names.sort();
    names.into_iter().map(|name| (name.clone(), workdir.read(&name))).collect()
}

#[test]
fn a_disk_that_fills_or_cannot_be_written_leaves_what_was_there() {
    let workdir = Workdir::new();
    workdir.write("checkers/drive.toml", TRACED).run(0, "accept");
    workdir.run(0, "run checkers/drive.toml --out references/out");
    workdir.write("checkers/drive.toml", TRACED.replace("throttle", "reverse")).run(1, "check");
    let before = contents(&workdir, "references");
    // Root may write anywhere until it gives that up.
    let read_only =
        "chmod -R a-w references; [ $EUID = 0 ] && as='setpriv --bounding-set -dac_override'; $as";
    for (obstacle, cause) in [("trap '' XFSZ; ulimit -f 8;", "too large"), (read_only, "denied")] {
        for command in [
            "accept --from reports/run-0001",
            "run checkers/drive.toml --out references/out",
            "check --report references/run",
        ] {
            refused(&workdir, obstacle, command).says("cannot write").says(cause);
            assert!(contents(&workdir, "references") == before, "{command}");
        }
    }
    workdir.command("chmod", "-R u+w references");
}

#[test]
fn runs_at_once_each_keep_their_results() {
    let workdir = Workdir::new();
    workdir.write("checkers/drive.toml", TRACED);
    for command in ["accept", "check"] {
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| workdir.run(0, command));
            }
        });
    }
    for run in 1..=4 {
        assert!(workdir.text(&format!("reports/run-{run:04}/results.json")).contains("\"pass\""));
    }
}

/// The ids and command lines of the processes whose command names something in `workdir`.
fn processes(workdir: &Workdir) -> Vec<(String, String)> {
    let described = fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| {
        let line = String::from_utf8(fs::read(entry.path().join("cmdline")).ok()?).ok()?;
        Some((entry.file_name().into_string().ok()?, line))
    });
    described.filter(|(_, line)| line.contains(workdir.0.path().to_str().unwrap())).collect()
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let mut looks = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(100)));
    assert!(looks.any(|_| holds()));
}

#[test]
fn a_signal_or_a_killed_browser_leaves_no_process() {
    for (signal, is_for_the_browser) in [("INT", false), ("KILL", false), ("KILL", true)] {
        let workdir = Workdir::new();
        workdir
            .write("long.toml", "browser = 'webgl2'\n[[step]]\nhold = 'throttle'\nfor = '10min'")
            .write("out/trace.jsonl", "earlier");
        // A shell's background job inherits an order to ignore SIGINT.
        let mut command = Command::new("env");
        command
            .args(["--default-signal", PITWALL, "run", "long.toml", "--out", "out"])
            .current_dir(workdir.0.path());
        let mut run =
            Killed(command.env("TMPDIR", workdir.0.path()).stderr(Stdio::piped()).spawn().unwrap());
        let named =
            |word: &str| processes(&workdir).into_iter().find(|(_, line)| line.contains(word));
        eventually(|| named("pitwall-watchdog").is_some() && named("--type=renderer").is_some());
        let browser = named("pitwall-watchdog").unwrap().1.split('\0').nth(4).unwrap().to_owned();
        let target = if is_for_the_browser { browser } else { run.0.id().to_string() };
        workdir.write(".line", format!("kill -{signal} {target}")).command("bash", ".line");
        eventually(|| run.0.try_wait().unwrap().is_some() && processes(&workdir).is_empty());
        if is_for_the_browser {
            let said = std::io::read_to_string(run.0.stderr.take().unwrap()).unwrap();
            assert!(run.0.wait().unwrap().code() == Some(3) && said.contains("Chromium"), "{said}");
        }
        assert_eq!(contents(&workdir, "out"), [("out/trace.jsonl".into(), b"earlier".into())]);
    }
}

#[test]
fn an_input_past_its_limit_is_refused_within_a_gigabyte() {
    let workdir = Workdir::new();
    workdir.write("s.toml", dial(1)).run(0, "run s.toml --out .");
    for name in ["huge.toml", "huge.png", "huge.replay", "huge.upk", "pack/pack.toml"] {
        fs::File::options()
            .write(true)
            .open(workdir.write(name, "").path(name))
            .unwrap()
            .set_len(3 << 30)
            .unwrap();
    }
    let wide = pitwall_compare::picture::Picture::new(9000, 1);
    let variants = format!("for_each.n = {:?}\n", Vec::from_iter(0..256));
    workdir
        .write("wide.png", pitwall_compare::picture::encode(&wide, None, false))
        .write("deep.toml", format!("about = {}", "[".repeat(100_000)))
        .write("steps.toml", "[[step]]\n".repeat(300_000))
        .write("copies.toml", variants + &"[[step]]\nfor = '1t'\n".repeat(100_000))
        .write("deep.jsonl", format!("{{\"tick\":1,\"a\":{}", "[".repeat(100_000)))
        .write("long.jsonl", format!("{{\"tick\":1,\"a\":[{}0]}}", "0,".repeat(20_000_000)));
    for (command, cause) in [
        ("run huge.toml --out out", "limit of 16 MB"),
        ("run /dev/zero --out out", "limit of 16 MB"),
        ("run deep.toml --out out", "deep.toml:1:"),
        ("run steps.toml --out out", "250000 steps"),
        ("run copies.toml --out out", "copies of this file"),
        ("run s.toml --out out --pack pack", "limit of"),
        ("diff dial.png huge.png", "limit of 1024 MB"),
        ("diff dial.png wide.png", "8192 a side"),
        ("diff trace.jsonl deep.jsonl", "line 1"),
        ("diff trace.jsonl long.jsonl", "limit of 1 MB"),
        ("replay info huge.replay", "limit"),
        ("physics huge.replay", "limit"),
        ("import inspect huge.upk", "limit"),
        ("import huge.toml --out out", "limit of 16 MB"),
    ] {
        refused(&workdir, "ulimit -d 1000000;", command).says(cause);
    }
}

#[cfg(unix)]
#[test]
fn two_pipes_are_read_whether_they_are_filled_together_or_in_turn() {
    let workdir = Workdir::new();
    workdir.write(
        "trace",
        String::from_iter((0..20_000).map(|tick| format!("{{\"tick\":{tick}}}\n"))),
    );
    for filling in ["tee a <trace >b", "cat trace >a; cat trace >b"] {
        let program = env!("CARGO_BIN_EXE_pitwall");
        workdir.write(
            "fill.sh",
            format!("rm -f a b; mkfifo a b; timeout 60 sh -c '{filling}' & timeout 60 '{program}' diff a b"),
        );
        assert_eq!(workdir.command("sh", "fill.sh").code, 0, "{filling}");
    }
}

#[test]
fn long_sounds_and_a_texture_with_many_names_fit_in_little_memory() {
    let workdir = Workdir::new();
    let within_500_mb = |arguments: &str| {
        let line = format!(
            "ulimit -d 500000; RAYON_NUM_THREADS=2 LP_NUM_THREADS=2 '{PITWALL}' {arguments}"
        );
        let reply = workdir.write(".line", line).command("bash", ".line");
        assert_eq!(reply.code, 0, "{arguments}\n{}{}", reply.out, reply.err);
    };
    // Each would be 460 MB if it were held whole.
    workdir.ffmpeg("-f lavfi -i anullsrc=r=48000:cl=7.1 -t 300 long.flac");
    within_500_mb("diff long.flac long.flac");
    workdir.write("checkers/still.toml", crate::HOLDS);
    within_500_mb("refs add long.flac --name long --origin test");

    workdir.ffmpeg("-f lavfi -i color=red:2048x2048 -frames:v 1 red.png");
    let names = (0..100).map(|index| format!("skin{index} = '{}red.png'\n", "./".repeat(index)));
    workdir.write("pack.toml", format!("format = 1\n[textures]\n{}", String::from_iter(names)));
    within_500_mb("check still --pack .");
}
