//! `pitwall replay`: describes, exports and films a replay.

mod export;

use std::path::{Path, PathBuf};

use pitwall_session::film::{Film, VIDEO_ENDINGS};
use pitwall_session::language::SIDES;
use soccar::{ReplayCamera, Viewing};
use soccar_host::Framing;
use soccar_io::{Error, Result, files, paths, text};
use soccar_replay::Replay;
use soccar_storage::replays;

use super::Outcome;
use crate::cli::CommonOptions;
use crate::output::{self, Output};

/// Where a replay is watched from.
#[derive(clap::Args)]
pub struct Viewpoint {
    /// Start this far into the replay: seconds, or minutes:seconds
    #[arg(long, value_name = "TIME", value_parser = seconds, requires = "replay")]
    at: Option<f32>,
    /// director, player, fly, top-down or goal [default: director, or with --player, player]
    #[arg(long, value_parser = lens, requires = "replay")]
    camera: Option<ReplayCamera>,
    /// Whom to follow, by their number in `replay info`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..), requires = "replay")]
    player: Option<u8>,
    /// Whether their camera follows the ball [default: as they had it]
    #[arg(long, value_name = "true|false", requires = "replay")]
    ball_cam: Option<bool>,
    /// Where the fly camera is, as COPY A LINK writes it
    #[arg(long, value_name = "X,Y,Z,PITCH,YAW,ROLL,FOV", value_parser = view, requires = "replay")]
    view: Option<[f32; 7]>,
}

impl Viewpoint {
    pub fn viewing(&self, path: &Path) -> Viewing {
        let mut viewing = Viewing::of(replays::name_of(path));
        viewing.at = self.at.unwrap_or(0.0);
        viewing.playing = self.at.is_none();
        viewing.camera = self.camera;
        viewing.player = self.player;
        viewing.ball_cam = self.ball_cam;
        viewing.view = self.view;
        viewing
    }
}

fn seconds(text: &str) -> std::result::Result<f32, &'static str> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let parts = minutes.parse::<u16>().ok().zip(seconds.trim_end_matches('s').parse::<f32>().ok());
    let whole = parts
        .filter(|(_, seconds)| (0.0..1e6).contains(seconds))
        .map(|(minutes, seconds)| 60.0 * f32::from(minutes) + seconds);
    whole.ok_or("a time is like 93.5 or 1:33.5")
}

fn view(text: &str) -> std::result::Result<[f32; 7], &'static str> {
    let numbers: Option<Vec<_>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("write seven numbers, with commas between")
}

fn lens(name: &str) -> std::result::Result<ReplayCamera, String> {
    serde_json::from_value(name.to_lowercase().into())
        .map_err(|error| error.to_string().replace("variant", "camera"))
}

fn size(text: &str) -> std::result::Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| SIDES.contains(side));
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or(format!(
        "a size is like 1280x720, with each side from {} to {}",
        SIDES.start(),
        SIDES.end()
    ))
}

#[derive(clap::Args)]
pub struct Filming {
    /// A replay, or `sample`
    replay: PathBuf,
    /// A folder for frames and sound, or a video's name that ends in .mp4, .mkv, .mov or .webm
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    viewpoint: Viewpoint,
    /// Stop here [default: at its end]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    to: Option<f32>,
    /// From 0.1 to 8, or below zero for backwards
    #[arg(long, default_value_t = 1.0, allow_negative_numbers = true)]
    speed: f32,
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    size: [u32; 2],
    /// Frames a second
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: u32,
    /// Leave out the clock, the names, the boost bars and the minimap
    #[arg(long)]
    no_hud: bool,
}

fn render(filming: Filming, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let mut viewing = filming.viewpoint.viewing(&filming.replay);
    let out = &filming.out;
    let environment = common.environment()?;
    viewing.playing = true;
    viewing.controls = false;
    viewing.speed = filming.speed;
    viewing.watch().validate().map_err(Error::Input)?;
    let is_video = VIDEO_ENDINGS.iter().any(|ending| paths::has_extension(out, ending));
    if !is_video && out.join("frame-000000.png").exists() {
        return Err(Error::in_file(
            out,
            "it has another film's frames, which would be mixed with these: choose an empty folder",
        ));
    }
    if let Some(asked) = viewing.player
        && viewing.file != soccar::Viewing::SAMPLE
    {
        let players = replays::open(&filming.replay)?.players().count();
        if usize::from(asked) > players {
            return Err(Error::in_file(
                &filming.replay,
                format!("--player is {asked}, and it has {players}"),
            ));
        }
    }
    let framing = Framing { hud: !filming.no_hud, ..Framing::WHOLE };
    let film = Film::new(&environment, &viewing, filming.to, filming.size, filming.fps, framing)?;
    let bar = output::progress(film.frames as usize);
    if is_video { film.to_video(out, || bar.inc(1)) } else { film.to_folder(out, || bar.inc(1)) }?;
    drop(bar);
    output.answer(
        serde_json::json!({ "written": paths::display(out), "frames": film.frames }),
        || {
            output.say(format!(
                "wrote {} and their sound to {}",
                text::counted(film.frames as usize, "frame"),
                paths::display(out)
            ))
        },
    );
    Ok(Outcome::Clean)
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say what happened in a match: its goals, demolitions and players
    Info { file: PathBuf },
    /// Write a match's stats or motion as JSON or CSV
    Export {
        file: PathBuf,
        /// Where to write it. Its ending, .json or .csv, picks the format
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Write where every body is, this many times a second, in place of the stats
        #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u8).range(1..=120))]
        motion: Option<u8>,
    },
    /// Draw a stretch of a match, with its sound, as frames or as a video
    Render(Filming),
}

fn open(path: &Path, output: &Output) -> Result<Replay> {
    let replay = Replay::parse_what_can_be(&replays::read(path)?)
        .map_err(|error| Error::in_file(path, error))?;
    if let Some(cause) = &replay.unreadable {
        output.say(format!("only the header could be read: {cause}"));
    }
    Ok(replay)
}

pub fn run(command: Command, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let replay = match command {
        Command::Render(filming) => return render(filming, common, output),
        Command::Info { file } => {
            let replay = open(&file, output)?;
            output.answer(export::summary(&replay, false), || print_info(&replay, output));
            replay
        }
        Command::Export { file, out, motion } => {
            let is_csv = paths::has_extension(&out, "csv");
            if !is_csv && !paths::has_extension(&out, "json") {
                return Err(Error::in_file(&out, "its name must end in .json or .csv"));
            }
            let replay = open(&file, output)?;
            let bytes = match (motion, is_csv) {
                (None, false) => format!("{:#}\n", export::summary(&replay, true)).into(),
                (None, true) => export::stats_table(&replay).csv(),
                (Some(rate_hz), false) => export::motion_table(&replay, rate_hz).json(),
                (Some(rate_hz), true) => export::motion_table(&replay, rate_hz).csv(),
            };
            files::write(&out, bytes)?;
            output.answer(serde_json::json!({ "written": paths::display(&out) }), || {
                output.say(format!("wrote {}", paths::display(&out)))
            });
            replay
        }
    };
    Ok(if replay.unreadable.is_some() { Outcome::BadInput } else { Outcome::Clean })
}

fn print_info(replay: &Replay, output: &Output) {
    let [blue, orange] = replay.score;
    let length_s = replay.elapsed_s(usize::MAX) as u32;
    let map = replay.map.as_deref().unwrap_or("no map named");
    output.say(format!(
        "blue {blue} - {orange} orange, on {map}; {}:{:02} long, in {} frames\n",
        length_s / 60,
        length_s % 60,
        replay.frames.len()
    ));
    let name = |player: Option<usize>| {
        player.map_or("someone unnamed".into(), |player| {
            replay.players[player].name.replace('\n', " ")
        })
    };
    let mut players: Vec<_> = replay
        .stats()
        .into_iter()
        .zip(&replay.players)
        .enumerate()
        .filter(|(_, (_, player))| player.team.is_some())
        .collect();
    players.sort_by_key(|(_, (stats, player))| {
        (player.team.map(|team| team.index()), stats.core["score"].map(|score| -score as i64))
    });
    let playback = soccar::Playback::new(replay.clone());
    let whole = |figure: Option<f64>| figure.map_or("-".into(), |figure| format!("{figure:.0}"));
    let rows = players.into_iter().map(|(index, (stats, player))| {
        let [score, goals, assists, saves, shots] =
            ["score", "goals", "assists", "saves", "shots"].map(|stat| whole(stats.core[stat]));
        let [bpm, speed] = [stats.boost["bpm"], stats.movement["avg_speed"]].map(whole);
        [
            playback.number_of(index).map_or("-".into(), |number| number.to_string()),
            text::name_of(player.team),
            score,
            goals,
            assists,
            saves,
            shots,
            bpm,
            speed,
            name(Some(index)),
        ]
    });
    output.table(
        ["n", "team", "score", "goals", "assists", "saves", "shots", "boost/min", "uu/s", "name"],
        rows,
    );
    let goals = replay.shown_goals().iter().map(|goal| {
        let worth =
            goal.points.filter(|points| *points > 1).map(|points| format!(", worth {points}"));
        let words = format!("goal for {} by {}", text::name_of(goal.team), name(goal.scorer));
        (goal.frame, words + &worth.unwrap_or_default())
    });
    let wrecks = replay.demolitions.iter().map(|each| {
        (each.frame, format!("{} is demolished by {}", name(each.victim), name(each.attacker)))
    });
    let mut events: Vec<_> = goals.chain(wrecks).collect();
    events.sort_by_key(|(frame, _)| *frame);
    output.say("");
    let when = |frame| {
        if replay.frames.is_empty() {
            return "-".to_owned();
        }
        let time_s = replay.elapsed_s(frame) as u32;
        format!("{}:{:02}", time_s / 60, time_s % 60)
    };
    output.table(["at", "event"], events.into_iter().map(|(frame, words)| [when(frame), words]));
}
