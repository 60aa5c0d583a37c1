//! Puts a recording of the real game in step with a session or a replay, for `diff --like` and for the console.

use std::path::Path;

use pitwall_captures::recording::{self, Alignment, Comparison};
use pitwall_checks::checker;
use pitwall_compare::sound::sync::Rhythm;
use pitwall_references::media::{self, Video};
use pitwall_session::environment::Environment;
use pitwall_session::language::{Script, VideoConfig};
use pitwall_session::timeline::Timeline;
use pitwall_session::watching;
use serde_json::json;
use soccar::Viewing;
use soccar_io::document::Document;
use soccar_io::{Error, Result, paths, text};
use soccar_storage::replays;

use super::{Arguments, Found, like_pictures};

#[derive(clap::Args, Default)]
pub struct InStep {
    /// The video's time, less that of the session or the replay [default: the session's own, or found from the sound]
    #[arg(long, value_name = "SECONDS", value_parser = media::signed_seconds, allow_hyphen_values = true)]
    offset: Option<f64>,
    /// In a replay: the player who recorded the video, from 1 [default: found from the sound]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    player: Option<u8>,
}

impl InStep {
    pub fn is_given(&self) -> bool {
        self.offset.is_some() || self.player.is_some()
    }

    /// The session in `path`, or one that watches that replay, with `video` beside it.
    pub fn script(&self, environment: &Environment, video: &Path, path: &Path) -> Result<Script> {
        Video::open(video)?;
        let mut script = if paths::has_extension(path, "replay") {
            replays::open(path)?;
            let replay = Viewing::of(replays::name_of(path));
            let player = match self.player {
                Some(player) => player,
                None if self.offset.is_some() => 1,
                None => recording::find_the_player(environment, &rhythm_of(video)?, &replay)?
                    .ok_or_else(|| out_of_step(video))?,
            };
            recording::through_a_players_camera(&replay, player)?
        } else if self.player.is_some() {
            return Err(Error::in_file(path, "--player is for a replay"));
        } else {
            checker::parse_scripts(Document::read(path)?)?.swap_remove(0)
        };
        let file = std::path::absolute(video).map_err(|error| Error::in_file(video, error))?;
        let is_this_video = |own: &&VideoConfig| {
            let named = watching::named_file(&script, &own.file).ok().and_then(|found| found.ok());
            named.is_some_and(|named| named.canonicalize().ok() == file.canonicalize().ok())
        };
        let stated = script.session.video.as_ref().filter(is_this_video);
        let offset_s = self.offset.or(stated.and_then(|own| own.offset_s));
        script.session.video = Some(VideoConfig { file: file.to_string_lossy().into(), offset_s });
        Ok(script)
    }
}

fn rhythm_of(video: &Path) -> Result<Rhythm> {
    recording::rhythm_of(video).map_err(|error| {
        Error::Input(format!("{error}\n--offset puts it in step without its sound"))
    })
}

fn out_of_step(video: &Path) -> Error {
    Error::in_file(
        video,
        "its sound fits ours at no one offset: give --offset, the video's time less ours",
    )
}

pub(super) fn compare(arguments: &Arguments, environment: &Environment) -> Result<Found> {
    let Arguments { reference, actual, in_step, .. } = arguments;
    let timeline = Timeline::play(environment, in_step.script(environment, reference, actual)?)?;
    let player =
        timeline.script.session.start.get_ref().replay.as_ref().and_then(|replay| replay.player);
    if player.is_some_and(|player| usize::from(player) > timeline.replay_cars()) {
        return Err(Error::in_file(
            actual,
            format!("it has {}", text::counted(timeline.replay_cars(), "player")),
        ));
    }
    let given_s = timeline.script.session.video.as_ref().and_then(|video| video.offset_s);
    let alignment = match given_s {
        Some(offset_s) => Alignment::fixed(offset_s),
        None => Alignment::find(&rhythm_of(reference)?, &timeline)
            .ok_or_else(|| out_of_step(reference))?,
    };
    let found = Comparison::of(&Video::open(reference)?, &timeline, &alignment)?;
    let (verdict, mut document, mut lines) =
        like_pictures::by_region(found.distance(), &found.regions, Vec::new(), arguments);
    lines[0] += &format!(", as the mean of {}", text::counted(found.moments.len(), "moment"));
    for stretch in alignment.0.iter().filter(|_| given_s.is_none()) {
        lines.push(format!(
            "from {}, the offset is {:.2} s; the sounds agree by {:.2}",
            media::clock(stretch.from_s),
            stretch.offset_s,
            stretch.likeness
        ));
    }
    let [video, path] = [reference, actual].map(|path| text::quoted(&paths::display(path)));
    let options = [
        player.map(|player| format!(" --player {player}")),
        in_step.offset.map(|offset_s| format!(" --offset {offset_s}")),
    ];
    lines.push(format!(
        "watch them: pitwall console {path} --video {video}{}",
        options.into_iter().flatten().collect::<String>()
    ));
    document["offset_s"] = json!(alignment.0[0].offset_s);
    document["stretches"] = json!(alignment);
    document["player"] = json!(player);
    document["moments"] = json!(found.moments);
    Ok((verdict, document, lines))
}
