//! Writes the checker for a recording of the real game's sound.

use pitwall_checks::runner::Runner;
use pitwall_compare::sound::RATE_HZ;
use pitwall_session::language::{Script, Ticks};
use soccar::Subject;
use toml::{Table, Value};

use crate::checker::fitted_line;
use crate::route::Route;

fn ticks(frames: usize) -> Ticks {
    Ticks((frames as f64 / f64::from(RATE_HZ) * Ticks::SECOND.0 as f64).round().max(1.0) as u64)
}

/// For a recording of some input, which its maker then writes into the step.
pub(crate) fn checker_of_a_recording(
    name: &str,
    source: &str,
    frames: usize,
    is_fitted: bool,
) -> String {
    format!(
        "about = \"Our sound against the real `{name}`\"\n{}\n[[step]]\n# Do here what was done in the recording.\nfor = \"{}\"\n\
         sound = \"ours\"\nbaseline = false\nexpect = [{{ sounds_like = \"{source}\" }}]\n",
        fitted_line(is_fitted),
        ticks(frames),
    )
}

/// The entry of `sounds.toml` for a take of one sound.
pub(crate) fn entry(name: &str, source: &str) -> String {
    format!("\n[{}]\nvariants = [{{ files = [{}] }}]\n", Value::from(name), Value::from(source))
}

/// For a take of one sound. It does what a checker of the suite does to make that sound heard, and says whether it
/// found one.
pub(crate) fn checker_of_a_take(
    runner: &Runner,
    subject: &Subject,
    name: &str,
    frames: usize,
    is_fitted: bool,
) -> (String, bool) {
    let mut scripts: Vec<_> = runner.checkers.iter().map(|checker| &checker.script).collect();
    scripts.retain(|script| script.document.text.contains(&format!("\"{}\"", subject.id)));
    let found = scripts.into_iter().find_map(|script| route_to(runner, script, &subject.id));
    let is_found = found.is_some();
    let mut route = found.unwrap_or_else(|| Route {
        steps: vec![Table::from_iter([("for".into(), ticks(frames).to_string().into())])],
        ..Route::default()
    });
    route.start.insert("solo".into(), vec![subject.id.as_str()].into());
    let text = format!(
        "about = \"Our {} against the real `{name}`\"\n{}{}sound = \"ours\"\nbaseline = false\nexpect = [{{ like = \"{name}\" }}]\n",
        subject.id,
        fitted_line(is_fitted),
        route.to_text()
    );
    (text, is_found)
}

/// The script up to its first capture of sound that has `sound` in it.
fn route_to(runner: &Runner, script: &Script, sound: &str) -> Option<Route> {
    let mut route = Route::of(script)?;
    let mut player = pitwall_session::player::Player::new(&runner.environment, script).ok()?;
    player.audio_mode = pitwall_session::player::AudioMode::Off;
    let last = script.session.steps().position(|step| {
        let mut is_heard = false;
        player.set_up(step);
        player.run(step, &mut |player| {
            is_heard |= player.game.cues().sounds().any(|own| own == sound)
        });
        is_heard && step.sound.is_some()
    })?;
    route.steps.truncate(last + 1);
    Some(route)
}
