//! Saves one window of real motion as figures, with a checker that holds our simulation to it.

use pitwall_references::fidelity::{Class, Example, Group, Motion, Motions};
use pitwall_references::figures::{self, FORMAT, WINDOWS};
use pitwall_references::suite::Suite;
use soccar::sim::World;
use soccar_io::text::figure;
use soccar_io::{Error, Result, files};
use toml::Value;

/// A replay's figures are rounded to 0.01, so no limit is tighter than this.
const TIGHTEST: f64 = 0.05;

/// Returns the checker's id. Its limit is the group's 90th percentile, and a window that is further off than that
/// is a known gap. `empty` is the world that it was scored in, and `collision_meshes` names that world's meshes.
pub fn save(
    suite: &Suite,
    empty: &World,
    collision_meshes: Option<&str>,
    group: &Group,
    example: &Example,
) -> Result<String> {
    let case = example.case.stored();
    let score = case.score(empty);
    let stem = example.file.rsplit_once('.').map_or(example.file.as_str(), |(stem, _)| stem);
    let stem: String = stem
        .chars()
        .map(
            |letter| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '-' },
        )
        .take(40)
        .collect();
    let name = format!(
        "{}-{}-{:.0}",
        score.motion.name().replace('/', "-"),
        stem.trim_matches('-'),
        score.time_s * 1000.0
    );

    let about = format!("{}, from {:.2} s in {}", score.motion.name(), score.time_s, example.file);
    let mut motions = Motions {
        format: FORMAT,
        about: about.clone(),
        sources: vec![example.file.clone()],
        command: "pitwall physics --console".into(),
        ..Motions::default()
    };
    case.add_to(&mut motions);
    let stored = figures::to_text(&motions);
    // Two cars can start a window in the same frame.
    let is_free = |name: &String| {
        let path = suite.figures(&format!("{WINDOWS}/{name}"));
        !path.exists() || files::read_text(&path).is_ok_and(|text| text == stored)
    };
    let mut names =
        [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    let name = format!("{WINDOWS}/{}", names.find(is_free).expect("there is no last name"));
    let id = format!("physics/{name}");
    let checker = suite.checkers_folder().join(format!("{id}.toml"));
    if checker.exists() {
        return Err(Error::Input(format!("this window is saved already, as {id}")));
    }

    let gap = |measured: f64| {
        format!(", known_gap = {{ measured = {}, why = \"not yet explained\" }}", figure(measured))
    };
    let limit = (group.error.p90.max(TIGHTEST) * 1000.0).ceil() / 1000.0;
    let error = f64::from(score.error);
    let mut text = format!(
        "about = {}\nfitted = true\n\n[physics]\nfigures = \"{name}\"\n",
        Value::from(about)
    );
    text.extend(
        collision_meshes.map(|meshes| format!("collision_meshes = {}\n", Value::from(meshes))),
    );
    text += &format!(
        "limit = [{{ group = \"{}\"{}, windows = 1, p90 = {}{} }}]\n",
        score.motion.name(),
        if score.of_replay.is_some() {
            String::new()
        } else {
            format!(", horizon_ticks = {}", score.ticks)
        },
        figure(limit),
        if error > limit { gap(error) } else { String::new() },
    );
    if score.motion == Motion::Replay(Class::Demolition)
        || score.of_replay.is_some_and(|own| own.is_survived)
    {
        let gap = if score.errs_in_demolition() { gap(1.0) } else { String::new() };
        text += &format!("demolitions = {{ found_percent = 100, false_percent = 0{gap} }}\n");
    }
    files::write(&suite.figures(&name), stored)?;
    files::write(&checker, text)?;
    Ok(id)
}
