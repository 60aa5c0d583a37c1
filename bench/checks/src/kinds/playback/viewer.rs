//! Opens a replay in the viewer, and checks that it plays to its end and that its picture depends only on the time.

use std::sync::Arc;

use pitwall_session::environment::Environment;
use soccar::{Game, Input, Playback, ReplayCamera, Setup, Viewing, Watch};
use soccar_io::text::{counted, name_of};
use soccar_io::{Error, Result};

use crate::results::{Evidence, Finding};

const SIZE: [u32; 2] = [1280, 720];
/// The times to seek to, as shares of the first minute. The last two lie on either side of a change of cameras and
/// particles.
const SOUGHT: [f32; 4] = [0.13, 0.52, 0.7999, 0.8001];

fn open(environment: &Environment, playback: &Arc<Playback>, camera: ReplayCamera) -> Result<Game> {
    let mut viewing = Viewing::of("checked");
    viewing.camera = Some(camera);
    let assets = environment.assets().clone().with_replay(&viewing.file, playback.clone());
    let mut setup = Setup::default();
    setup.config.replay = Some(viewing);
    Game::new(&assets, environment.with_seeded_fault(setup))
        .map_err(|error| Error::Input(error.to_string()))
}

fn watch(game: &mut Game, change: impl FnOnce(&mut Watch)) {
    let mut watch = Watch::default();
    change(&mut watch);
    game.input(Input::Watch(watch));
}

fn now(game: &Game) -> Viewing {
    game.viewing().unwrap_or_default()
}

/// Plays at the top speed, and builds a frame now and then.
pub(super) fn plays_to_its_end(
    environment: &Environment,
    playback: &Arc<Playback>,
) -> Result<Finding> {
    let mut game = open(environment, playback, ReplayCamera::Director)?;
    let mut frames = 0;
    let mut broken = 0;
    let mut goals = 0;
    watch(&mut game, |watch| watch.speed = Some(8.0));
    while now(&game).playing && !playback.replay().frames.is_empty() {
        game.tick();
        goals += game.events().iter().filter(|event| event.name() == "goal").count();
        if game.ticks().is_multiple_of(15) {
            let scene = game.scene(1.0);
            let _ = game.display_list(1.0, SIZE);
            frames += 1;
            broken += usize::from(
                !(scene.view.eye.is_finite()
                    && scene.view.axes.is_finite()
                    && scene.objects.iter().all(|each| each.transform.is_finite())),
            );
        }
    }
    let score = game.shown().score;
    let stated = playback.replay().score;
    let summary = format!(
        "{broken} of {} cannot be drawn; {} seen; it ends {score:?}, and the header {stated:?}",
        counted(frames, "frame"),
        counted(goals, "goal")
    );
    let is_whole = broken == 0 && goals == playback.replay().goals.len() && score == stated;
    Ok(Finding::new("the viewer plays it to its end", Evidence::Game, is_whole, summary))
}

/// Pauses a copy of the game, and prints all that a renderer would be given.
fn picture(game: &Game) -> String {
    let mut game = game.clone();
    watch(&mut game, |watch| (watch.playing, watch.speed) = (Some(false), Some(1.0)));
    game.tick();
    let scene = game.scene(1.0);
    format!("{:?}", (scene.view, scene.time_s, scene.objects, game.display_list(1.0, SIZE)))
}

/// Each time is reached by playing from the start, by a seek, backwards, and slowly.
pub(super) fn seeks_agree(environment: &Environment, playback: &Arc<Playback>) -> Result<Finding> {
    let mut compared = 0;
    let mut differences = Vec::new();
    for camera in [ReplayCamera::Player, ReplayCamera::Director] {
        let mut played = open(environment, playback, camera)?;
        for share in SOUGHT {
            while now(&played).at < share * playback.length_s().min(60.0) {
                played.tick();
            }
            let at = now(&played).at;
            let wanted = picture(&played);
            for (way, speed, lead_s) in
                [("a seek", 1.0, 0.0), ("backwards", -2.0, 0.5), ("slowly", 0.25, -0.25)]
            {
                let mut game = open(environment, playback, camera)?;
                watch(&mut game, |watch| {
                    watch.at = Some(at + lead_s);
                    watch.speed = Some(speed);
                });
                while (at - now(&game).at) * speed > 0.0 {
                    game.scene(1.0);
                    game.tick();
                }
                compared += 1;
                if picture(&game) != wanted {
                    differences.push(format!(
                        "{at:.3} s, by the {} camera, reached {way}",
                        name_of(camera)
                    ));
                }
            }
        }
    }
    let summary = format!(
        "{} of {} differ from playing there",
        differences.len(),
        counted(compared, "picture")
    );
    let mut finding = Finding::new(
        "the picture depends on the time alone",
        Evidence::Baseline,
        differences.is_empty(),
        summary,
    );
    finding.details.extend(differences.into_iter().take(4));
    Ok(finding)
}
