//! Extracts one frame of a video, with the timing and colours that a video player would show.

use std::path::Path;

use pitwall_compare::picture::{self, Picture};
use soccar_io::{Error, Result};

use super::{Contents, Track, output, reading};

/// Some containers cannot seek to a key frame, so decoding starts this much early.
const LEAD_S: f64 = 10.0;
const HDR_CURVES: [(&str, &str); 2] = [("smpte2084", "PQ"), ("arib-std-b67", "HLG")];
/// The colour primaries that are wider than sRGB's, with their code points in ITU-T H.273.
const WIDE_PRIMARIES: [(&str, u8); 3] = [("bt2020", 9), ("smpte431", 11), ("smpte432", 12)];

/// The frame that is on show at `time_s`, in sRGB. `None` if the video has ended by then.
pub fn frame_at(file: &Path, time_s: f64) -> Result<Option<Picture>> {
    let contents = Contents::of(file)?;
    let track = contents.video().ok_or_else(|| Error::in_file(file, "it has no video track"))?;
    if let Some((_, name)) = HDR_CURVES.iter().find(|(tag, _)| *tag == track.color_transfer) {
        let cause = format!("it is an HDR video ({name}), which has no one look in sRGB");
        return Err(Error::in_file(file, format!("{cause}: record it with HDR off")));
    }
    let time_s = time_s + delay_s(&contents, track, file)?;
    let from_s = (time_s - LEAD_S).max(0.0);
    // A frame stays until the next is due, however long that is. The added half rounds a typed time up.
    // A file may count its time in whole frames, so it is first given a finer unit.
    let filters = format!(
        "settb=AVTB,setpts=PTS-{:.4}/TB,fps=1000:start_time=0:round=up,scale=in_color_matrix={}:flags=accurate_rnd+full_chroma_int,format=bgr24",
        time_s - from_s + 0.0005,
        matrix(track),
    );
    let seek = ["-noaccurate_seek", "-ss", &from_s.to_string()];
    let mut ffmpeg = reading("ffmpeg", if from_s > 0.0 { &seek } else { &[] }, file)?;
    ffmpeg.args(["-map", &format!("0:{}", track.index), "-vf", &filters, "-frames:v", "1"]);
    let still = output(ffmpeg.args(["-c:v", "bmp", "-f", "image2pipe", "-"]), file)?;
    if still.is_empty() {
        return Ok(None);
    }
    let primaries = WIDE_PRIMARIES.iter().find(|(tag, _)| *tag == track.color_primaries);
    let frame = picture::decode(&still).and_then(|frame| match primaries {
        Some((_, code)) => picture::from_primaries(frame, *code),
        None => Ok(frame),
    });
    frame.map(Some).map_err(|refusal| Error::in_file(file, refusal))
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
