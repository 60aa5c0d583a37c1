//! Times five minutes of 3v3, as a whole session and as the match alone, beside the bare `rocketsim` crate and C++
//! RocketSim on the same inputs and the same meshes. Its arguments are the crate's program, and then the command
//! that runs `bench/peers/rocketsim_ticks.py`. `bench/speed` runs it.

use std::process::{Command, Stdio};
use std::time::Instant;

use pitwall_checks::judge::SessionJudge;
use pitwall_references::sources::Sources;
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::Script;
use soccar::sim::{CollisionArena, Controls, Dice, Hitbox, Phase, Play, Rules, Team, Vote, World};
use soccar_io::document::Document;
use soccar_storage::content;

const HELD_TICKS: usize = 24;
const ROWS: usize = 1500;
const RUNS: usize = 5;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let meshes = Sources::open(&Suite::find(None)?)?.require("collision-meshes")?;
    let folder = meshes.ancestors().nth(2).ok_or("the meshes have no folder")?;
    let arena = content::collision_meshes(folder)?;
    let rows = script();
    let request = serde_json::json!({ "meshes": folder, "held_ticks": HELD_TICKS, "rows": rows });
    let environment = Environment::open(&Default::default())?.with_collision(arena.clone());
    let commands = Vec::from_iter(std::env::args().skip(1));
    let (bare, cpp) = commands.split_at_checked(1).ok_or("name the peers' commands")?;
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        runs.push([
            session(&environment, &rows, "value = 'ball.position.z', min = 0")?,
            session(&environment, &rows, "value = 'camera.fov', min = 0")?,
            // This value has no cheaper level of presentation, so the HUD, effects and cues are kept up too.
            session(&environment, &rows, "value = 'game.speed', min = 0")?,
            ours(&arena, &rows),
            theirs(bare, &request)?,
            theirs(cpp, &request)?,
        ]);
    }
    let [session, filmed, presented, alone, bare, cpp] = [0, 1, 2, 3, 4, 5].map(|which| {
        runs.sort_by(|a, b| a[which].total_cmp(&b[which]));
        runs[RUNS / 2][which] * 1e6 / (ROWS * HELD_TICKS) as f64
    });
    println!("a 3v3 tick: {cpp:.1} µs in C++ RocketSim, and {bare:.1} µs in the bare crate");
    for (what, ours) in [
        ("a session", session),
        ("one that ends by reading the camera", filmed),
        ("one that presents everything", presented),
        ("the match alone", alone),
    ] {
        println!(
            "{what}: {ours:.1} µs, {:.2} times C++'s speed and {:+.0}% on the crate's time",
            cpp / ours,
            (ours / bare - 1.0) * 100.0
        );
    }
    Ok(())
}

/// As `pitwall check` plays it, with one expectation at its end. Reading the file is not timed.
fn session(environment: &Environment, rows: &[[Controls; 6]], expectation: &str) -> Outcome<f64> {
    let others = (1..6)
        .map(|car| format!("{{ team = '{}', bot = 'outside' }},", ["blue", "orange"][car % 2]));
    let mut text = format!(
        "[start]\nmode = 'soccar'\nminutes = 0\nbot = 'outside'\nothers = [{}]\n",
        String::from_iter(others)
    );
    for row in rows {
        text += &format!("[[step]]\nfor = '{HELD_TICKS}t'\n");
        for (car, controls) in (1..).zip(row) {
            text += &format!("drive.car{car} = {}\n", toml::Value::try_from(controls)?);
        }
    }
    text += &format!("expect = [{{ {expectation} }}]\n");
    let script = Script::parse(Document { path: "timed.toml".into(), text })?.swap_remove(0);
    let started = Instant::now();
    let mut live_ticks = 0;
    let count = &mut |play: &Play| live_ticks += usize::from(play.phase() == Phase::Active);
    SessionJudge::new(environment, None, &script)?.judge(&mut |_| Ok(Vec::new()), count)?;
    // The cars stand still in the other ticks, so all of the time is charged to the live ones.
    Ok(started.elapsed().as_secs_f64() * (ROWS * HELD_TICKS) as f64 / live_ticks as f64)
}

/// Mostly driving, with turns, boost, jumps and dodges.
fn script() -> Vec<[Controls; 6]> {
    let mut dice = Dice(6);
    let mut draw = |_| {
        let [steer, pitch] = [(); 2].map(|()| dice.below(3) as f32 - 1.0);
        let [reverses, jump, boost, powerslide] =
            [10, 12, 3, 15].map(|one_in| dice.below(one_in) == 0);
        Controls {
            throttle: if reverses { -1.0 } else { 1.0 },
            steer,
            pitch,
            yaw: steer,
            roll: 0.0,
            jump,
            boost,
            powerslide,
        }
    };
    (0..ROWS).map(|_| std::array::from_fn(&mut draw)).collect()
}

/// Only ticks of live play are timed, since the cars stand still in the rest.
fn ours(arena: &CollisionArena, rows: &[[Controls; 6]]) -> f64 {
    let mut play = Play::free(World::new(arena, soccar::Mode::Soccar, Default::default(), 0));
    for car in 0..6 {
        play.join(Team::BOTH[car % 2], Hitbox::Octane, Default::default());
    }
    let mut rules = Rules::default();
    rules.minutes = 0.0;
    let mut play = play.into_match(rules, 0);
    let mut seconds = 0.0;
    for row in rows {
        while play.phase() != Phase::Active {
            for car in 0..6 {
                play.vote(car, Vote::Skip);
            }
            play.step();
        }
        let started = Instant::now();
        for (car, controls) in row.iter().enumerate() {
            play.world_mut().set_controls(car, *controls);
        }
        for _ in 0..HELD_TICKS {
            play.step();
        }
        seconds += started.elapsed().as_secs_f64();
    }
    seconds
}

fn theirs(command: &[String], request: &serde_json::Value) -> Outcome<f64> {
    let mut words = command.iter();
    let mut peer = Command::new(words.next().ok_or("name the peer's command")?)
        .args(words)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    serde_json::to_writer(
        std::io::BufWriter::new(peer.stdin.take().ok_or("it has no input")?),
        request,
    )?;
    Ok(String::from_utf8(peer.wait_with_output()?.stdout)?
        .lines()
        .last()
        .unwrap_or_default()
        .parse()?)
}
