//! Renders a stretch of a replay, with its sound, to a folder of frames or through ffmpeg to a video.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use pitwall_compare::picture::{self, Picture};
use pitwall_compare::sound::Sound;
use soccar::sim::facts::TICKS_PER_S;
use soccar::{Game, Viewing};
use soccar_host::Framing;
use soccar_io::{Error, Result, files};
use soccar_render::{Gpu, Quality, Renderer};

use crate::environment::Environment;
use crate::language::{Script, Step, Ticks};
use crate::player::Player;
use crate::render::machine_error;
use crate::watching;

pub const VIDEO_ENDINGS: [&str; 4] = ["mp4", "mkv", "mov", "webm"];

pub struct Film<'a> {
    environment: &'a Environment,
    script: Script,
    rate_hz: u32,
    framing: Framing,
    pub frames: u64,
    sound: Sound,
}

impl<'a> Film<'a> {
    /// It runs from where `viewing` is to `to_s`, or to the replay's end.
    pub fn new(
        environment: &'a Environment,
        viewing: &Viewing,
        to_s: Option<f32>,
        size: [u32; 2],
        rate_hz: u32,
        framing: Framing,
    ) -> Result<Self> {
        let script = watching::session(viewing, size)?;
        let mut player = Player::new(environment, &script)?;
        let refused = |cause: String| Error::in_file(Path::new(&viewing.file), cause);
        let is_running = |game: &Game| {
            game.viewing().is_some_and(|now| {
                now.playing && to_s.is_none_or(|to_s| (to_s - now.at) * now.speed.signum() > 1e-4)
            })
        };
        let length_s = player.game.playback().map_or(0.0, |playback| playback.length_s());
        if !is_running(&player.game) || (viewing.speed > 0.0 && viewing.at >= length_s) {
            let notice = if length_s == 0.0 {
                player.game.playback().and_then(|playback| playback.notice())
            } else {
                None
            };
            return Err(refused(notice.unwrap_or(format!(
                "there is nothing to film between those times: it is {length_s:.1} s long"
            ))));
        }
        while is_running(&player.game) {
            player.run(&Step::holding([], Ticks(1)), &mut |_| {});
            if player.tick() > Ticks::MAX.0 {
                return Err(refused(format!(
                    "a film is at most {} long: choose a stretch with --at and --to",
                    Ticks::MAX
                )));
            }
        }
        let frames = (player.tick() * u64::from(rate_hz)).div_ceil(TICKS_PER_S.into());
        Ok(Self {
            environment,
            script,
            rate_hz,
            framing,
            frames,
            sound: Sound::from_stereo(&player.audio),
        })
    }

    /// Renders each frame. Films are not compared with baselines, so this uses the fastest adapter.
    fn draw(&self, mut keep: impl FnMut(u64, Picture) -> Result<()>) -> Result<()> {
        let mut game = Player::new(self.environment, &self.script)?.game;
        let gpu = Gpu::fastest().map_err(machine_error)?;
        let mut renderer =
            Renderer::new(&gpu, self.environment.assets().pack(), Quality::default())
                .map_err(machine_error)?;
        let size @ [width, height] = self.script.session.size();
        for frame in 0..self.frames {
            let ticks = (frame * u64::from(TICKS_PER_S)) as f64 / f64::from(self.rate_hz);
            for _ in game.ticks()..ticks.ceil() as u64 {
                game.tick();
            }
            let (scene, interface) =
                self.framing.frame(&game, (1.0 + ticks - ticks.ceil()) as f32, size);
            let rgba = renderer.capture_pixels(&scene, &interface, size).map_err(machine_error)?;
            keep(
                frame,
                Picture::from_raw(width, height, rgba).expect("a capture has all its pixels"),
            )?;
        }
        Ok(())
    }

    /// Writes `frame-000000.png` and on, and `audio.wav`.
    pub fn to_folder(&self, folder: &Path, done: impl Fn()) -> Result<()> {
        files::write(&folder.join("audio.wav"), self.sound.to_wav())?;
        self.draw(|frame, picture| {
            files::write(
                &folder.join(format!("frame-{frame:06}.png")),
                picture::encode(&picture, None, false),
            )
            .inspect(|()| done())
        })
    }

    /// Encodes a video. It replaces `path` only once it is complete.
    pub fn to_video(&self, path: &Path, done: impl Fn()) -> Result<()> {
        let blame = |error| Error::in_file(path, error);
        let path = std::path::absolute(path).map_err(blame)?;
        let folder = path.parent().unwrap_or(&path);
        let work = std::fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".partial-").tempdir_in(folder))
            .map_err(blame)?;
        let partial = Path::new("film").with_extension(path.extension().unwrap_or_default());
        let [width, height] = self.script.session.size();
        files::write(&work.path().join("audio.wav"), self.sound.to_wav())?;
        let mut ffmpeg = Command::new("ffmpeg")
            .current_dir(work.path())
            .args([
                "-v",
                "error",
                "-f",
                "rawvideo",
                "-pix_fmt",
                "rgba",
                "-s",
                &format!("{width}x{height}"),
                "-r",
                &self.rate_hz.to_string(),
            ])
            // Players expect 4:2:0, which needs even sides, and the colours of HD.
            .args([
                "-i",
                "-",
                "-i",
                "audio.wav",
                "-vf",
                "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
            ])
            .args(["-pix_fmt", "yuv420p", "-colorspace", "bt709"])
            .arg(&partial)
            .stdin(Stdio::piped())
            .stderr(std::fs::File::create(work.path().join("errors")).map_err(blame)?)
            .spawn()
            .map_err(|error| Error::Machine {
                lack: format!("cannot run ffmpeg: {error}"),
                fix: "install it, or give --out a folder for frames and sound".into(),
            })?;
        let mut pipe = ffmpeg.stdin.take().expect("it was piped");
        let drawn = self
            .draw(|_, picture| pipe.write_all(picture.as_raw()).map(|()| done()).map_err(blame));
        drop(pipe);
        if !ffmpeg.wait().map_err(blame)?.success() {
            let said = files::read_text(&work.path().join("errors")).unwrap_or_default();
            return Err(Error::Machine {
                lack: format!("ffmpeg failed: {}", said.trim()),
                fix: "try another ending, or a folder".into(),
            });
        }
        drawn.and_then(|()| std::fs::rename(work.path().join(partial), &path).map_err(blame))
    }
}
