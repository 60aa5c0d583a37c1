//! Writes a whole session's `trace.jsonl` and `audio.wav` tick by tick, so that a long session needs no more memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use pitwall_compare::sound::{self, Sound};
use soccar_io::{Result, files};

use crate::language::Probe;
use crate::mirror::PageMirror;
use crate::player::Player;
use crate::trace::trace_line;

const NAMES: [&str; 2] = ["audio.wav", "trace.jsonl"];

pub struct SessionLog {
    folder: PathBuf,
    probes: Vec<Probe>,
    /// Unnamed temporary files, so that an interruption leaves nothing behind.
    temporaries: [File; 2],
    audio: hound::WavWriter<BufWriter<File>>,
    trace: BufWriter<File>,
    is_new: bool,
    outcome: io::Result<()>,
}

impl SessionLog {
    pub fn open(folder: &Path, cars: usize) -> Result<Self> {
        let attempt = || {
            std::fs::create_dir_all(folder)?;
            let temporaries = [tempfile::tempfile_in(folder)?, tempfile::tempfile_in(folder)?];
            let writer = |index: usize| {
                temporaries[index].try_clone().map(|file| BufWriter::with_capacity(1 << 18, file))
            };
            let audio =
                hound::WavWriter::new(writer(0)?, sound::wav_spec(2)).map_err(io::Error::other)?;
            let trace = writer(1)?;
            let probes = Probe::traced(cars);
            Ok(Self {
                folder: folder.into(),
                probes,
                temporaries,
                audio,
                trace,
                is_new: true,
                outcome: Ok(()),
            })
        };
        attempt().map_err(|error| files::cannot_write(folder, error))
    }

    /// Call it at the start and after every tick. A failure is kept for [`Self::close`].
    pub fn record(&mut self, player: &Player) {
        if self.outcome.is_ok() {
            let samples = player.latest_sound().as_flattened();
            let mut block = self.audio.get_i16_writer(samples.len() as u32);
            for sample in samples {
                block.write_sample(*sample);
            }
            let line =
                trace_line(&player.game, &self.probes, true, std::mem::take(&mut self.is_new));
            self.outcome =
                block.flush().map_err(io::Error::other).and(self.trace.write_all(line.as_bytes()));
        }
    }

    /// Writes the two files to the folder. If a page played the session too, they have the page's hashes and sound.
    pub fn close(mut self, mirror: Option<&PageMirror>) -> Result<[PathBuf; 2]> {
        let paths = NAMES.map(|name| self.folder.join(name));
        let [mut audio, mut trace] = self.temporaries;
        self.outcome
            .and(self.audio.finalize().map_err(io::Error::other))
            .and(self.trace.flush())
            .and_then(|()| sound::mark_wav(&mut audio).and(audio.rewind()).and(trace.rewind()))
            .map_err(|error| files::cannot_write(&self.folder, error))?;
        let copy = |path, mut temporary: File| {
            files::write_with(path, |file| io::copy(&mut temporary, file).map(drop))
        };
        match mirror {
            None => copy(&paths[0], audio).and_then(|()| copy(&paths[1], trace))?,
            Some(mirror) => {
                files::write(&paths[0], Sound::from_stereo(&mirror.sound(0)?).to_wav())?;
                files::write_with(&paths[1], |file| with_hashes(trace, &mirror.hashes, file))?;
            }
        }
        Ok(paths)
    }
}

/// Copies a native trace, with the page's hashes in place of its own. The page's start at tick 1.
fn with_hashes(trace: File, hashes: &[String], into: &mut File) -> io::Result<()> {
    let mut lines = BufReader::new(trace).lines();
    let mut into = BufWriter::new(into);
    writeln!(into, "{}", lines.next().transpose()?.unwrap_or_default())?;
    for (line, hash) in lines.zip(hashes) {
        let line = line?;
        let (before, rest) = line.split_once("\"hash\":\"").unwrap_or_default();
        writeln!(into, "{before}\"hash\":\"{hash}{}", &rest[rest.find('"').unwrap_or_default()..])?;
    }
    into.flush()
}
