//! Measures what a first visit downloads, and times a 3v3 mix beside ffmpeg mixing as many plain
//! streams. `bench/speed` runs it.

use std::process::Command;
use std::time::Instant;

use pitwall_session::environment::Environment;
use soccar::Button;
use soccar::audio::{Bank, Conductor, Mixer};
use soccar_storage::content::ContentPaths;

#[path = "../tests/checks/busy_match.rs"]
mod busy_match;

const SECONDS: usize = 60;
const RUNS: usize = 5;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let environment = Environment::open(&ContentPaths::default())?;
    mix(&environment)?;
    first_load(&environment)
}

fn first_load(environment: &Environment) -> Outcome<()> {
    let chromium = environment.chromium()?;
    let megabytes =
        || chromium.server.served().iter().map(|(_, bytes)| *bytes as f64).sum::<f64>() / 1e6;
    let tab = chromium.open("", [320, 180])?;
    println!("first load: {:.2} MB to the first frame", megabytes());
    tab.tap(Button::named("w").ok_or("there is no such key")?)?;
    tab.wait_for("hooks.peak > 0")?;
    println!("            {:.2} MB with sound", megabytes());
    Ok(())
}

fn mix(environment: &Environment) -> Outcome<()> {
    let pack = environment.assets().pack();
    let mut game = busy_match::kickoff_in(environment.assets(), "stadium");
    let conductor = Conductor::new(pack);
    let mut commands = Vec::new();
    let mut loops = 0;
    for _ in 0..SECONDS * 120 {
        game.tick();
        commands.extend(conductor.conduct(game.cues()));
        loops += game.cues().loops.len();
    }
    let voices = loops / (SECONDS * 120);
    let labels: String = (0..voices).map(|voice| format!("[v{voice}]")).collect();
    let sources: String = (0..voices).map(|voice| format!("anoisesrc=d={SECONDS}:r=32000,aresample=48000,pan=stereo|c0=0.3*c0|c1=0.7*c0[v{voice}];")).collect();
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args([
        "-v",
        "error",
        "-filter_complex_threads",
        "1",
        "-filter_complex",
        &format!("{sources}{labels}amix={voices},alimiter"),
        "-f",
        "null",
        "-",
    ]);

    let mut times_s: [Vec<f64>; 2] = Default::default();
    for _ in 0..RUNS {
        let mut mixer = Mixer::new(Bank::new(pack));
        let mut commands = commands.iter().copied();
        let started = Instant::now();
        for _ in 0..SECONDS * 120 {
            std::hint::black_box(mixer.play_tick(&mut commands));
        }
        times_s[0].push(started.elapsed().as_secs_f64());
        let started = Instant::now();
        ffmpeg.status()?.success().then_some(()).ok_or("ffmpeg failed")?;
        times_s[1].push(started.elapsed().as_secs_f64());
    }
    let [ours, theirs] = times_s.map(|mut times| {
        times.sort_by(f64::total_cmp);
        SECONDS as f64 / times[RUNS / 2]
    });
    println!(
        "a 3v3 mix, with {voices} loops on average: {ours:.0} times real time; ffmpeg, with as many streams of noise: {theirs:.0}"
    );
    Ok(())
}
