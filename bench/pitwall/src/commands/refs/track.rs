//! `pitwall refs track`: the camera in every frame of a clip.

use std::path::PathBuf;

use pitwall_captures::marks::{Marks, MarksFile};
use pitwall_captures::subject_named;
use pitwall_captures::tracking::{self, MOST_REACH_S, REACH_S, Start};
use pitwall_checks::results::Status;
use pitwall_references::media::{self, Video};
use pitwall_vision::Pose;
use pitwall_vision::solve::MARKS_THAT_NEED_NO_HELP;
use serde_json::json;
use soccar_io::{Error, Result, files, paths, text};

use crate::cli::CommonOptions;
use crate::commands::Outcome;
use crate::output::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A clip. Without --marks or --camera, it must be a reference of the suite, or show a kickoff
    video: PathBuf,
    /// The landmarks of one frame (docs/captures.md)
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// The camera of one frame
    #[arg(long, value_name = "X,Y,Z,PITCH,YAW,ROLL,FOV", value_parser = pose, allow_hyphen_values = true, conflicts_with = "marks")]
    camera: Option<Pose>,
    /// The time of that frame [default: the marks' `at`, or else 0]
    #[arg(long, value_name = "TIME", value_parser = media::seconds)]
    at: Option<f64>,
    /// How far to follow it on each side of that frame, up to 60 s
    #[arg(long = "for", value_name = "TIME", value_parser = reach, default_value_t = REACH_S)]
    reach: f64,
    /// The arena that it shows, as arena/ID
    #[arg(long, value_name = "KIND/ID")]
    subject: Option<String>,
    /// Write a session whose camera goes the same way, to watch beside the clip in the console
    #[arg(long, value_name = "FILE")]
    session: Option<PathBuf>,
}

fn pose(typed: &str) -> std::result::Result<Pose, String> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.abs() < 1e6);
    match typed.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, z, pitch, yaw, roll, fov]) if (15.0..=160.0).contains(&fov) => {
            Ok(Pose { position: [x, y, z], rotation: [pitch, yaw, roll], fov })
        }
        _ => Err("write it as seven numbers, with a field of view from 15 to 160".into()),
    }
}

fn reach(typed: &str) -> std::result::Result<f64, String> {
    let reach_s = media::seconds(typed)?;
    if reach_s > 0.0 && reach_s <= MOST_REACH_S {
        Ok(reach_s)
    } else {
        Err(format!("it must be more than 0, and at most {MOST_REACH_S} seconds"))
    }
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    if let Some(path) = arguments.session.as_ref().filter(|path| path.exists()) {
        return Err(Error::in_file(path, "it is there already: choose another --session"));
    }
    let video = Video::open(&arguments.video)?;
    let runner = common.runner_or_none()?;
    let mut marks = arguments
        .marks
        .as_deref()
        .map(MarksFile::read)
        .transpose()?
        .map_or_else(Marks::default, |file| file.marks);
    let is_told = arguments.marks.is_some() || arguments.camera.is_some() || arguments.at.is_some();
    marks.at = arguments.at.or(marks.at);
    marks.camera = arguments.camera.or(marks.camera);
    if let Some(typed) = &arguments.subject {
        let subject = subject_named(runner.environment.assets(), typed)?;
        if subject.kind != soccar::SubjectKind::Arena {
            return Err(Error::Input(
                "a camera is followed through an arena, so --subject must be an arena/ID".into(),
            ));
        }
        marks.subjects = vec![subject];
    }
    let known = Start::from_suite(&runner.suite, &video.file)?;
    let has_an_arena = !marks.subjects.is_empty() || (known.is_some() && !is_told);
    let is_unmarked = marks.landmarks.is_empty() && marks.camera.is_none();
    let start = match known {
        Some(known) if !is_told => known,
        Some(known) if is_unmarked => {
            Start::from_marks(&runner, &video, marks).map_err(|error| {
                let time = media::clock(known.at_s);
                Error::Input(format!(
                    "{error}\nthe suite has it solved at {time}: to start there, leave out --at"
                ))
            })?
        }
        _ => Start::from_marks(&runner, &video, marks)?,
    };

    let bar = output::progress(
        (video.length_s.unwrap_or(f64::MAX).min(2.0 * arguments.reach) * video.rate_hz) as usize,
    );
    let track = tracking::track(&video, &start, arguments.reach, &|| bar.inc(1))?;
    drop(bar);
    if let Some(path) = &arguments.session {
        let clip =
            std::path::absolute(&video.file).map_err(|error| Error::in_file(&video.file, error))?;
        files::write(path, track.session(&video, &start.arena, &clip.to_string_lossy()))?;
        let shown = paths::display(path);
        output.labelled(
            Status::Pass,
            "wrote",
            &format!("{shown}; watch it: pitwall console {}", text::quoted(&shown)),
        );
        if !has_an_arena {
            output.say("the session is in our stadium; --subject arena/ID names another arena");
        }
    }
    output.answer(json!(track), || {
        let every = (video.rate_hz / 2.0).round() as usize;
        let row = |frame: &tracking::TrackedFrame| {
            let numbers = |all: [f64; 3], places: usize| {
                all.map(|number| format!("{number:7.places$}")).join(" ")
            };
            let [position, rotation, fov] =
                frame.pose.map_or(["lost".into(), String::new(), String::new()], |pose| {
                    [
                        numbers(pose.position, 0),
                        numbers(pose.rotation, 2),
                        format!("{:.1}", pose.fov),
                    ]
                });
            [
                format!("{:.2}", frame.time_s),
                position,
                rotation,
                fov,
                frame.error_px.map(|px| format!("{px:.1}")).unwrap_or_default(),
            ]
        };
        output.table(
            ["time", "position", "pitch, yaw and roll", "fov", "error (px)"],
            track.frames.iter().step_by(every).map(row),
        );
    });
    for line in track.in_words() {
        output.say(line);
    }
    if (1..MARKS_THAT_NEED_NO_HELP)
        .contains(&start.landmarks.iter().filter(|mark| mark.at_s.is_none()).count())
    {
        output.say("it starts from a rough camera: six landmarks or more would test that");
    }
    let is_cut_short = |frame: Option<&tracking::TrackedFrame>| {
        frame.is_some_and(|own| {
            (own.time_s - start.at_s).abs() > arguments.reach - 2.0 / video.rate_hz
        })
    };
    if is_cut_short(track.frames.first()) || is_cut_short(track.frames.last()) {
        output.say(format!(
            "it is followed for {} on each side of the solved frame; --for changes that",
            media::clock(arguments.reach)
        ));
    }
    Ok(Outcome::of(track.losses.is_empty() && track.passes_its_tests()))
}
