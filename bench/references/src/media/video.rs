//! Reads the frames of a video, with the timing and colours that a video player would show.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use pitwall_compare::Kind;
use pitwall_compare::picture::{self, Picture};
use pitwall_vision::size_at_height;
use soccar_io::{Error, Result, files};

use super::{Contents, Track, output, reading};

/// Frames are read at the video's own rate, within these bounds.
const RATES_HZ: [f64; 2] = [10.0, 60.0];
/// Some containers cannot seek to a key frame, so decoding starts this much early.
const LEAD_S: f64 = 10.0;
const HDR_CURVES: [(&str, &str); 2] = [("smpte2084", "PQ"), ("arib-std-b67", "HLG")];
/// The colour primaries that are wider than sRGB's, with their code points in ITU-T H.273.
const WIDE_PRIMARIES: [(&str, u8); 3] = [("bt2020", 9), ("smpte431", 11), ("smpte432", 12)];

/// A picture, or with `at_s` the frame of a video.
pub fn picture_at(file: &Path, at_s: Option<f64>) -> Result<Picture> {
    let Some(at_s) = at_s else {
        return picture::decode(&files::read(file)?)
            .map_err(|refusal| Error::in_file(file, refusal));
    };
    let frame = Video::open(file)?.frame_at(at_s)?;
    frame.ok_or_else(|| {
        Error::in_file(file, format!("the video ends before {}", super::clock(at_s)))
    })
}

#[derive(Clone, Debug)]
pub struct Video {
    pub file: PathBuf,
    /// As it is shown: upright, with square pixels.
    pub size: [u32; 2],
    pub rate_hz: f64,
    /// A file need not state it.
    pub length_s: Option<f64>,
    track: usize,
    matrix: &'static str,
    wide_primaries: Option<u8>,
    delay_s: f64,
    lead_s: f64,
}

impl Video {
    pub fn open(file: &Path) -> Result<Self> {
        if super::format_of(file).is_ok_and(|format| format.kind() == Kind::Picture) {
            return Err(Error::in_file(file, "it is a picture, and not a video"));
        }
        let contents = Contents::of(file)?;
        let track = contents.video().filter(|track| track.width > 0 && track.height > 0);
        let track = track.ok_or_else(|| Error::in_file(file, "it has no video track"))?;
        if let Some((_, name)) = HDR_CURVES.iter().find(|(tag, _)| *tag == track.color_transfer) {
            let cause = format!("it is an HDR video ({name}), which has no one look in sRGB");
            return Err(Error::in_file(file, format!("{cause}: record it with HDR off")));
        }
        let rate_hz =
            ratio(&track.avg_frame_rate).or(ratio(&track.r_frame_rate)).unwrap_or(RATES_HZ[1]);
        let has_an_index =
            ["matroska", "mov"].iter().any(|name| contents.format.format_name.starts_with(name));
        Ok(Self {
            file: file.into(),
            size: shown_size(track),
            rate_hz: rate_hz.clamp(RATES_HZ[0], RATES_HZ[1]),
            length_s: contents.format.duration.parse().ok().filter(|length_s| *length_s > 0.0),
            track: track.index,
            matrix: matrix(track),
            wide_primaries: WIDE_PRIMARIES
                .iter()
                .find(|(tag, _)| *tag == track.color_primaries)
                .map(|(_, code)| *code),
            delay_s: delay_s(&contents, track, file)?,
            lead_s: if has_an_index { 0.0 } else { LEAD_S },
        })
    }

    /// The number of the frame that is on show at a time. The added half millisecond rounds a typed time up.
    pub fn frame_number(&self, time_s: f64) -> usize {
        ((time_s + 0.0005) * self.rate_hz) as usize
    }

    pub fn time_of(&self, frame: usize) -> f64 {
        frame as f64 / self.rate_hz
    }

    /// The frame that is on show at `time_s`, in sRGB. `None` if the video has ended by then.
    pub fn frame_at(&self, time_s: f64) -> Result<Option<Picture>> {
        let mut ffmpeg = self.decoding(time_s + 0.0005, 1000.0, self.size, "bgr24")?;
        let still = output(
            ffmpeg.args(["-frames:v", "1", "-c:v", "bmp", "-f", "image2pipe", "-"]),
            &self.file,
        )?;
        if still.is_empty() {
            return Ok(None);
        }
        let frame =
            picture::decode(&still).map_err(|refusal| Error::in_file(&self.file, refusal))?;
        self.in_srgb(frame).map(Some)
    }

    /// The frames from the one numbered `first` on, scaled to `height`. They are decoded as they are asked for.
    pub fn frames(&self, first: usize, height: u32) -> Result<Frames> {
        let size = size_at_height(self.size, height);
        // Timestamps are often rounded to a millisecond, so each frame is taken a little after it is due.
        let time_s = (first as f64 + 0.25) / self.rate_hz;
        let mut ffmpeg = self.decoding(time_s, self.rate_hz, size, "rgba")?;
        ffmpeg.args(["-f", "rawvideo", "-"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let child = ffmpeg
            .spawn()
            .map_err(|error| Error::in_file(&self.file, format!("cannot run ffmpeg: {error}")))?;
        Ok(Frames { video: self.clone(), child, size })
    }

    /// A frame stays until the next is due, however long that is.
    fn decoding(
        &self,
        time_s: f64,
        rate_hz: f64,
        [width, height]: [u32; 2],
        format: &str,
    ) -> Result<Command> {
        let time_s = time_s + self.delay_s;
        let from_s = (time_s - self.lead_s - 0.1).max(0.0);
        // A file may count its time in whole frames, so it is first given a finer unit.
        let filters = format!(
            "settb=AVTB,setpts=PTS-{:.4}/TB,fps={rate_hz}:start_time=0:round=up,scale={width}:{height}:in_color_matrix={}:flags=area+accurate_rnd+full_chroma_int,format={format}",
            time_s - from_s,
            self.matrix,
        );
        let seek = ["-noaccurate_seek", "-ss", &from_s.to_string()];
        let mut ffmpeg = reading("ffmpeg", if from_s > 0.0 { &seek } else { &[] }, &self.file)?;
        ffmpeg.args(["-map", &format!("0:{}", self.track), "-vf", &filters]);
        Ok(ffmpeg)
    }

    fn in_srgb(&self, frame: Picture) -> Result<Picture> {
        let Some(code) = self.wide_primaries else { return Ok(frame) };
        picture::from_primaries(frame, code).map_err(|refusal| Error::in_file(&self.file, refusal))
    }
}

pub struct Frames {
    video: Video,
    child: Child,
    size: [u32; 2],
}

impl Iterator for Frames {
    type Item = Result<Picture>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut frame = Picture::new(self.size[0], self.size[1]);
        match self.child.stdout.as_mut().expect("it was piped").read_exact(&mut frame) {
            Ok(()) => Some(self.video.in_srgb(frame)),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                let has_failed = self.child.wait().is_ok_and(|status| !status.success());
                has_failed.then(|| Err(Error::in_file(&self.video.file, "ffmpeg cannot decode it")))
            }
            Err(error) => Some(Err(Error::in_file(&self.video.file, error))),
        }
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        let _has_ended = (self.child.kill(), self.child.wait());
    }
}

/// ffprobe writes a rate as `30000/1001`, and an aspect as `4:3`.
fn ratio(text: &str) -> Option<f64> {
    let (over, under) = text.split_once(['/', ':'])?;
    Some(over.parse::<f64>().ok()? / under.parse::<f64>().ok()?).filter(|own| own.is_normal())
}

fn shown_size(track: &Track) -> [u32; 2] {
    let stretch = ratio(&track.sample_aspect_ratio).unwrap_or(1.0).clamp(0.25, 4.0);
    let width = ((f64::from(track.width) * stretch).round() as u32).max(1);
    let is_on_its_side = track.side_data_list.iter().any(|own| own.rotation.abs() % 180.0 == 90.0);
    if is_on_its_side { [track.height, width] } else { [width, track.height] }
}

/// How late ffmpeg's timestamps start. An AVI stores no presentation times, so they start late if it has B-frames.
fn delay_s(contents: &Contents, track: &Track, file: &Path) -> Result<f64> {
    if contents.format.format_name != "avi" || track.has_b_frames == 0 {
        return Ok(0.0);
    }
    let mut ffprobe = reading("ffprobe", &[], file)?;
    ffprobe.args(["-select_streams", &track.index.to_string(), "-read_intervals", "%+#20"]);
    ffprobe.args(["-show_entries", "frame=best_effort_timestamp_time", "-of", "default=nw=1:nk=1"]);
    let times = output(&mut ffprobe, file)?;
    Ok(String::from_utf8_lossy(&times)
        .lines()
        .next()
        .and_then(|first| first.parse().ok())
        .unwrap_or(0.0))
}

/// The colour matrix to decode with. ffmpeg assumes that an untagged video is standard definition, where players go by
/// its size.
fn matrix(track: &Track) -> &'static str {
    let is_untagged = matches!(track.color_space.as_str(), "" | "unknown" | "reserved");
    let is_high_definition = track.width >= 1280 || track.height > 576;
    if is_untagged && is_high_definition { "bt709" } else { "auto" }
}
