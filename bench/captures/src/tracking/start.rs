//! Finds the frame that a clip is followed from: in marks, in a kickoff, or in the suite's reference for that clip.

use std::path::Path;

use pitwall_checks::runner::Runner;
use pitwall_references::figures::{self, Landmark, RealFrame};
use pitwall_references::media::{self, Video};
use pitwall_references::sources::Sources;
use pitwall_references::suite::Suite;
use pitwall_vision::Pose;
use soccar::SubjectKind;
use soccar_io::{Error, Result, hash};

use crate::draft::Draft;
use crate::marks::Marks;

/// The solved frame, and the landmarks of a clip.
#[derive(Clone)]
pub struct Start {
    pub at_s: f64,
    pub pose: Pose,
    pub arena: String,
    pub landmarks: Vec<Landmark>,
}

impl Start {
    /// `pose` is the camera of the figures' own frame.
    pub fn of(real: &RealFrame, pose: Pose) -> Self {
        let arena = real.subjects.iter().find(|subject| subject.kind == SubjectKind::Arena);
        Self {
            at_s: real.at_s.unwrap_or(0.0),
            pose,
            arena: arena.map_or("stadium".into(), |own| own.id.clone()),
            landmarks: real.landmarks.clone(),
        }
    }

    /// From the marks of one of the clip's frames, or else from a kickoff in it.
    pub fn from_marks(runner: &Runner, video: &Video, mut marks: Marks) -> Result<Self> {
        let is_unmarked = marks.landmarks.is_empty() && marks.camera.is_none();
        if is_unmarked && marks.at.is_none() {
            marks.at = find_a_kickoff(runner, video, &marks)?;
        }
        let at_s = marks.at.unwrap_or(0.0);
        let mut draft =
            Draft::new(runner, media::picture_at(&video.file, Some(at_s))?.into(), marks)?;
        if is_unmarked {
            draft.recognise_a_kickoff(&runner.environment);
        }
        let pose =
            draft.solution(&runner.environment)?.map(|found| found.pose).or(draft.marks.camera);
        let advice = "no frame of it is solved, and it shows no kickoff: mark one in the console, or give --marks FILE or --camera";
        let pose = pose.ok_or_else(|| Error::in_file(&video.file, advice))?;
        let real = RealFrame {
            at_s: Some(at_s),
            landmarks: draft.landmarks(&runner.environment)?,
            subjects: draft.marks.subjects,
            ..RealFrame::default()
        };
        Ok(Self::of(&real, pose))
    }

    /// From the suite's reference for this very file, if it has one whose camera is solved.
    pub fn from_suite(suite: &Suite, file: &Path) -> Result<Option<Self>> {
        let known = references_of(suite, file)?.into_iter().find_map(|real| {
            let marks: Vec<_> =
                real.own_landmarks().filter(|mark| !mark.held_out).map(Landmark::mark).collect();
            real.at_s?;
            Some(Self::of(&real, pitwall_vision::solve::camera(&marks, real.size)?.pose()))
        });
        Ok(known)
    }
}

/// The suite's figures that were measured from this very file.
pub fn references_of(suite: &Suite, file: &Path) -> Result<Vec<RealFrame>> {
    let sha256 = hash::sha256_of_file(file).map_err(|error| Error::in_file(file, error))?;
    let sources = Sources::open(suite)?;
    let Some(entry) = sources.entries.iter().find(|entry| entry.sha256 == sha256) else {
        return Ok(Vec::new());
    };
    let frames = figures::real_frames(suite)?.into_iter().map(|(_, real)| real);
    Ok(frames.filter(|real| real.source == entry.path).collect())
}

/// The time of a kickoff, if one of the first twelve seconds starts with one.
pub(crate) fn find_a_kickoff(runner: &Runner, video: &Video, marks: &Marks) -> Result<Option<f64>> {
    const TRIED_S: usize = 12;
    let every = video.rate_hz.round() as usize;
    for (index, frame) in video.frames(0, 1080)?.enumerate().step_by(every).take(TRIED_S) {
        if Draft::new(runner, frame?.into(), marks.clone())?
            .recognise_a_kickoff(&runner.environment)
        {
            return Ok(Some(video.time_of(index)));
        }
    }
    Ok(None)
}
