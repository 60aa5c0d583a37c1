//! `pitwall physics` and `[physics]`, on the committed windows of cars.

use serde_json::Value;

use crate::Workdir;
use crate::captures::recording;

const CARS: &str = "references/game/windows/cars.json";

#[test]
fn cars_are_scored_in_the_named_groups_fitted_and_unfitted() {
    let workdir = Workdir::new();
    let answer = workdir.borrow(CARS).run(0, &format!("physics {CARS} --json")).json();
    for name in ["driving", "wall", "powerslide", "jump", "dodge", "touch", "bump"] {
        let groups = answer["groups"].as_array().unwrap();
        let group = groups.iter().find(|group| group["name"] == format!("replay/{name}")).unwrap();
        let (unit, measure) =
            if name == "touch" { ("uu/s", "velocity_uu_s") } else { ("uu", "position_uu") };
        assert_eq!(
            (&group["unit"], &group["p90"]),
            (&unit.into(), &group["fitted"][measure]["p90"])
        );
        assert!(group["unfitted"][measure]["p90"].as_f64() >= group["p50"].as_f64(), "{group}");
        assert!(group["fitted"]["rotation_deg"]["p50"].is_number());
    }
    assert_eq!(answer["demolitions"]["real"], 18);
    workdir.run(0, &format!("physics {CARS}")).says("unfitted").says("of 18 found");
}

#[test]
fn one_bad_file_in_a_folder_is_named_and_the_rest_are_scored() {
    let workdir = Workdir::new();
    workdir.write("all/good.csv", recording(60)).write("all/bad.replay", "hello");
    let answer =
        workdir.run(2, "physics all --json").says("bad.replay: byte 0: not a replay").json();
    assert_eq!(answer["groups"][0]["windows"], 2);
    assert_eq!(answer["unreadable"].as_array().map(Vec::len), Some(1));
}

#[test]
fn a_window_that_cannot_be_played_is_refused_by_its_number() {
    let workdir = Workdir::new();
    let mut figures: Value = serde_json::from_str(&workdir.borrow(CARS).text(CARS)).unwrap();
    figures["windows"][1]["cars"][0]["leg"]["ticks"] = 1_000_000.into();
    workdir
        .write("w.json", figures.to_string())
        .run(2, "physics w.json")
        .says("window 2: a leg lasts");
}

#[test]
fn a_mistaken_limit_is_named() {
    let workdir = Workdir::new();
    workdir.borrow(CARS);
    for (limit, cause) in [
        ("group = 'replay/jumps'", "replay/jump`"),
        ("group = 'replay/jump', horizon_ticks = 24", "has no `horizon_ticks`"),
        ("group = 'ball/wall', p50 = -1", "cannot be negative"),
        ("group = 'ball/wall', unfitted = true", "only a `replay/` group"),
    ] {
        let checker = format!(
            "[physics]\nfigures = 'windows/cars'\nlimit = [{{ {limit}, windows = 1, p90 = 1 }}]"
        );
        workdir.write("checkers/a.toml", checker).run(2, "check").says(cause);
    }
}

#[test]
fn a_checker_takes_files_beside_it_and_counts_each_once() {
    let workdir = Workdir::new();
    let checker = |windows: usize| {
        format!(
            "[physics]\nfiles = ['mine', 'mine/a.csv']\n\
             limit = [{{ group = 'Car/Ground', horizon_ticks = 24, windows = {windows}, p90 = 9999 }}]"
        )
    };
    workdir.write("checkers/mine/a.csv", recording(60)).write("checkers/mine/stats.json", "[1]");
    workdir.write("checkers/a.toml", checker(2)).run(0, "check");
    workdir.write("checkers/a.toml", checker(3)).run(1, "check").says("over 2 windows");
}
