//! Times the bare `rocketsim` crate on the inputs that the `match_tick` example sends, and prints the seconds.

use std::time::Instant;

use rocketsim::{Arena, CarBodyConfig, CarControls, GameMode, Team};
use serde_json::Value;

fn controls(car: &Value) -> CarControls {
    let [throttle, steer, pitch, yaw, roll] = ["throttle", "steer", "pitch", "yaw", "roll"]
        .map(|name| car[name].as_f64().unwrap_or(0.0) as f32);
    let [jump, boost, handbrake] = ["jump", "boost", "powerslide"].map(|name| car[name] == true);
    CarControls { throttle, steer, pitch, yaw, roll, jump, boost, handbrake }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let script: Value = serde_json::from_reader(std::io::stdin().lock())?;
    rocketsim::init(script["meshes"].as_str().ok_or("no meshes")?, true)?;
    let mut arena = Arena::new(GameMode::Soccar);
    let cars: Vec<_> = (0..6)
        .map(|car| arena.add_car([Team::Blue, Team::Orange][car % 2], CarBodyConfig::OCTANE))
        .collect();
    arena.reset_to_random_kickoff(Some(0));
    let held_ticks = script["held_ticks"].as_u64().ok_or("no held_ticks")?;
    let mut seconds = 0.0;
    for row in script["rows"].as_array().ok_or("no rows")? {
        for (index, car) in cars.iter().enumerate() {
            arena.set_car_controls(*car, controls(&row[index]));
        }
        let started = Instant::now();
        for _ in 0..held_ticks {
            arena.step_tick();
        }
        seconds += started.elapsed().as_secs_f64();
        if arena.is_ball_scored() {
            arena.reset_to_random_kickoff(Some(0));
        }
    }
    println!("{seconds}");
    Ok(())
}
