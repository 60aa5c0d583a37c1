//! `pitwall refs track`: follows the camera through a clip, and writes a session that takes our camera the same way.

mod start;

use std::fmt::Write;

use pitwall_references::figures::{Landmark, PathPoint};
use pitwall_references::landmarks;
use pitwall_references::media::{self, Video};
use pitwall_session::language::Ticks;
use pitwall_vision::track::{FRAME_HEIGHT, Loss, MOST_LOST, Tracker};
use pitwall_vision::{Pose, inside_the_bars, size_at_height};
use serde::Serialize;
use soccar_io::text::{counted, figure};
use soccar_io::{Error, Result};
pub(crate) use start::find_a_kickoff;
pub use start::{Start, references_of};
use toml::Value;

use crate::draft::MISS_LIMIT_PX;

/// By default the camera is followed for this long on each side of the solved frame, and at most for the second.
pub const REACH_S: f64 = 15.0;
pub const MOST_REACH_S: f64 = 60.0;
/// The game's camera stays above the floor. This leaves room for the tracker's error.
const LOWEST_UU: f64 = -50.0;
/// Going backwards, this many frames are held at once.
const FRAMES_AT_ONCE: usize = 60;

#[derive(Serialize)]
pub struct Track {
    pub frames: Vec<TrackedFrame>,
    pub losses: Vec<Lost>,
    /// The landmarks of other frames, which the tracker was not given.
    pub tests: Vec<Tested>,
    /// Boost pads were found where the path puts them.
    pub is_confirmed: bool,
    /// The part of a frame's height that is not black bars. The fields of view in `frames` are of that part.
    #[serde(skip)]
    lit_share: f64,
}

#[derive(Clone, Copy, Serialize)]
pub struct TrackedFrame {
    pub time_s: f64,
    #[serde(flatten)]
    pub pose: Option<Pose>,
    /// How far the points that were followed are from where this camera puts them, at 1080p.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_px: Option<f64>,
}

#[derive(Serialize)]
pub struct Lost {
    pub from_s: f64,
    pub to_s: f64,
    pub why: &'static str,
}

#[derive(Serialize)]
pub struct Tested {
    pub name: String,
    pub time_s: f64,
    /// At 1080p. It has none if its frame was lost.
    pub miss_px: Option<f64>,
}

/// Follows the camera for `reach_s` on each side of the start. `done` is told of each frame.
pub fn track(video: &Video, start: &Start, reach_s: f64, done: &dyn Fn()) -> Result<Track> {
    let first = video.frame_number(start.at_s);
    let reach = (reach_s * video.rate_hz) as usize;
    let (given, others): (Vec<_>, Vec<_>) =
        start.landmarks.iter().partition(|mark| mark.at_s.is_none());
    // A pad that tests the path must not also guide it.
    let is_a_test = |mark: &&Landmark| given.iter().all(|own| own.owner != mark.owner);
    let is_in_reach =
        |mark: &&Landmark| mark.at_s.is_some_and(|at_s| (at_s - start.at_s).abs() <= reach_s);
    let tests: Vec<_> = others.into_iter().filter(is_a_test).filter(is_in_reach).collect();
    let court = landmarks::court_of(&start.arena);
    let pads = landmarks::points(court)
        .into_iter()
        .filter(|point| tests.iter().all(|mark| mark.owner != point.name));
    let marks: Vec<_> = given.iter().map(|mark| mark.mark()).collect();

    let mut frames = video.frames(first, FRAME_HEIGHT)?;
    let frame = frames.next().ok_or_else(|| {
        Error::in_file(&video.file, format!("the video ends before {}", media::clock(start.at_s)))
    })??;
    let lit_share = f64::from(inside_the_bars(&frame).height) / f64::from(FRAME_HEIGHT);
    let is_typed = start.landmarks.is_empty();
    let pose = if is_typed { start.pose.with_height(lit_share.recip()) } else { start.pose };
    let camera = pose.camera(video.size);
    let mut tracker = Tracker::new(
        landmarks::outline(court),
        pads.filter_map(|point| point.glow).collect(),
        first,
        &frame,
        &camera,
        &marks,
    );
    let mut losses = Vec::new();
    let forwards =
        (first + 1..=first + reach).zip(frames).map(|(number, frame)| Ok((number, frame?)));
    let (followed_to, has_given_up) = follow(&mut tracker, forwards, &mut losses, done)?;
    let stated_last = video
        .length_s
        .map(|length_s| ((length_s * video.rate_hz).round() as usize).saturating_sub(1));
    let last = match stated_last {
        Some(stated) if has_given_up => stated.min(first + reach).max(followed_to.unwrap_or(first)),
        _ => followed_to.unwrap_or(first),
    };

    tracker.return_to_start();
    let earliest = first.saturating_sub(reach);
    let stretch = |from: usize| -> Vec<Result<_>> {
        let count = FRAMES_AT_ONCE.min(first - from);
        match video.frames(from, FRAME_HEIGHT) {
            Ok(frames) => (from..from + count)
                .zip(frames)
                .map(|(number, frame)| Ok((number, frame?)))
                .collect(),
            Err(error) => vec![Err(error)],
        }
    };
    let backwards = (earliest..first)
        .step_by(FRAMES_AT_ONCE)
        .rev()
        .flat_map(|from| stretch(from).into_iter().rev());
    follow(&mut tracker, backwards, &mut losses, done)?;

    let found = tracker.finish();
    if let Some((number, _)) = found.iter().find(|(_, own)| own.camera.position.z < LOWEST_UU) {
        let time = media::clock(video.time_of(*number));
        let cause = format!(
            "the path is under the floor at {time}, so the marks or the camera that it starts from are wrong"
        );
        return Err(Error::in_file(&video.file, cause));
    }
    let at_1080p = 1080.0 / f64::from(FRAME_HEIGHT);
    let tracked = |number: usize| TrackedFrame {
        time_s: (video.time_of(number) * 1e4).round() / 1e4,
        pose: found.get(&number).map(|own| own.camera.pose().with_height(lit_share)),
        error_px: found.get(&number).map(|own| (own.error_px * at_1080p * 100.0).round() / 100.0),
    };
    let lost: Vec<_> = (earliest..=last).filter(|number| !found.contains_key(number)).collect();
    let stretch_lost = |numbers: &[usize]| {
        let nearest = numbers.iter().min_by_key(|number| number.abs_diff(first));
        let why = match losses.iter().find(|(number, _)| Some(number) == nearest) {
            Some((_, Loss::Cut)) => {
                "the picture changes all at once, as at a cut or in a very fast turn"
            }
            _ => "too little of the scenery can be followed",
        };
        Lost {
            from_s: tracked(numbers[0]).time_s,
            to_s: tracked(numbers[numbers.len() - 1]).time_s,
            why,
        }
    };
    let test = |mark: &&Landmark| {
        let time_s = mark.at_s.unwrap_or_default();
        let camera =
            found.get(&video.frame_number(time_s)).map(|own| own.camera.resized(video.size));
        let miss_px =
            camera.map(|camera| mark.mark().miss_px(&camera) * 1080.0 / f64::from(video.size[1]));
        Tested {
            name: mark.owner.clone(),
            time_s,
            miss_px: miss_px.map(|px| (px * 10.0).round() / 10.0),
        }
    };
    Ok(Track {
        frames: (earliest..=last).map(tracked).collect(),
        losses: lost.chunk_by(|a, b| b - a == 1).map(stretch_lost).collect(),
        tests: tests.iter().map(test).collect(),
        is_confirmed: found.values().all(|own| own.is_confirmed),
        lit_share,
    })
}

/// Returns the last frame that it read, and whether it stopped because the camera stayed lost.
fn follow(
    tracker: &mut Tracker,
    frames: impl Iterator<Item = Result<(usize, pitwall_compare::picture::Picture)>>,
    losses: &mut Vec<(usize, Loss)>,
    done: &dyn Fn(),
) -> Result<(Option<usize>, bool)> {
    let mut last = None;
    let mut lost_in_a_row = 0;
    for frame in frames {
        let (number, picture) = frame?;
        last = Some(number);
        done();
        match tracker.follow(number, &picture) {
            Ok(()) => lost_in_a_row = 0,
            Err(loss) => {
                losses.push((number, loss));
                lost_in_a_row += 1;
            }
        }
        if lost_in_a_row > MOST_LOST {
            return Ok((last, true));
        }
    }
    Ok((last, false))
}

impl Track {
    /// Its fields of view are of the whole frame, bars and all.
    pub fn path(&self) -> Vec<PathPoint> {
        self.frames
            .iter()
            .filter_map(|frame| {
                Some(PathPoint {
                    time_s: frame.time_s,
                    pose: frame.pose?.with_height(self.lit_share.recip()),
                })
            })
            .collect()
    }

    /// Whether every landmark that it was not given is where the path puts it.
    pub fn passes_its_tests(&self) -> bool {
        self.tests.iter().all(|test| test.miss_px.is_some_and(|px| px <= MISS_LIMIT_PX))
    }

    pub fn in_words(&self) -> Vec<String> {
        let path = self.path();
        let [from, to] = [path.first(), path.last()]
            .map(|point| media::clock(point.map_or(0.0, |own| own.time_s)));
        let mut lines = vec![format!(
            "the camera is followed in {} of {}, from {from} to {to}",
            path.len(),
            counted(self.frames.len(), "frame")
        )];
        lines.extend(self.losses.iter().map(|lost| {
            let [from, to] = [lost.from_s, lost.to_s].map(media::clock);
            let when =
                if from == to { format!("at {from}") } else { format!("from {from} to {to}") };
            format!("it is lost {when}: {}", lost.why)
        }));
        if !self.is_confirmed && self.tests.is_empty() {
            lines.push("no boost pads confirm the path, so it is only as right as the frame that it starts from".into());
        }
        let worst = self
            .tests
            .iter()
            .max_by(|a, b| a.miss_px.unwrap_or(f64::MAX).total_cmp(&b.miss_px.unwrap_or(f64::MAX)));
        lines.extend(worst.map(|test| {
            let miss = test.miss_px.map_or("in a lost frame".into(), |px| format!("{px} px off at 1080p"));
            let count = counted(self.tests.len(), "landmark");
            format!("of {count} that it was not given, the worst is {miss} (limit {MISS_LIMIT_PX}): {} at {}", test.name, media::clock(test.time_s))
        }));
        lines
    }

    /// A session whose camera goes the same way, beside the clip. `file` is the clip, as the session names it.
    pub fn session(&self, video: &Video, arena: &str, file: &str) -> String {
        let path = self.path();
        let first_s = path.first().map_or(0.0, |point| point.time_s);
        let [width, height] = size_at_height(video.size, 720);
        // A frame's camera is placed as its step begins, and is seen from that step's first tick.
        let offset_s = ((first_s - Ticks(1).seconds()) * 1e4).round() / 1e4;
        let mut text = format!(
            "about = \"Our camera along a real clip's path\"\nsize = [{width}, {height}]\nhud = false\nvideo = {{ file = {}, offset_s = {} }}\n\n[start]\narena = {}\n",
            Value::from(file),
            Value::from(offset_s),
            Value::from(arena),
        );
        let tick = |time_s: f64| ((time_s - first_s) * Ticks::SECOND.0 as f64).round() as u64;
        for (index, PathPoint { time_s, pose }) in path.iter().enumerate() {
            let until_s =
                path.get(index + 1).map_or(time_s + 1.0 / video.rate_hz, |next| next.time_s);
            let [position, rotation] =
                [pose.position, pose.rotation].map(|numbers| numbers.map(figure).join(", "));
            let ticks = tick(until_s) - tick(*time_s);
            let _ = write!(
                text,
                "\n[[step]]\ncamera = {{ position = [{position}], rotation = [{rotation}], fov = {} }}\nfor = \"{ticks}t\"\n",
                figure(pose.fov)
            );
        }
        text
    }
}
