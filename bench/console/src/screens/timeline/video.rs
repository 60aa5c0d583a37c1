//! A recording of the real game in the timeline: its frames beside ours, its sound, and the offset between the two.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crossterm::event::{KeyCode, MouseEvent};
use pitwall_captures::recording::{self, Alignment};
use pitwall_compare::picture::Picture;
use pitwall_compare::sound::{RATE_HZ, Sound, Source};
use pitwall_references::media::{self, Frames, SoundFile, Video};
use pitwall_session::language::{Ticks, VideoConfig};
use pitwall_session::timeline::Timeline;
use pitwall_session::watching;
use pitwall_vision::size_at_height;
use ratatui::Frame;
use ratatui::layout::Rect;
use soccar::{Input, Watch};
use soccar_io::{Error, Result};

use crate::model::Model;
use crate::widgets::{self, PictureView, Pictures};
use crate::workers::LatestJob;

/// The frames that are kept, so that stepping back does not seek.
const FRAMES_KEPT: usize = 40;
/// The sound is read this much at a time.
const SOUND_AT_ONCE_S: usize = 60;
/// The sound is started again if it is further than this from the picture.
const DRIFT_S: f64 = 0.15;

/// The timeline's revision, the tick, the video's frame, the height, and a replay's camera and player.
type FrameKey = (u64, u64, Option<usize>, u32, Option<(usize, usize)>);

#[derive(Default)]
pub(super) struct VideoView {
    config: Option<VideoConfig>,
    /// Changes with the config, and when the offset is to be found again.
    revision: u64,
    opened: LatestJob<u64, Opened>,
    /// The alignment, once it has been set by hand.
    by_hand: Option<Alignment>,
    /// The offset to keep if the sound gives none.
    earlier_s: f64,
    frames: LatestJob<FrameKey, Pictures>,
    view: PictureView,
    /// A stretch of the sound, by its number.
    sound: LatestJob<(u64, usize), Arc<Sound>>,
    /// The stretch that the speaker was last given.
    sounding: Option<usize>,
}

struct Opened {
    video: Video,
    alignment: Alignment,
    /// How the offset was come by.
    how: &'static str,
    reader: Arc<Mutex<Reader>>,
}

/// Decodes onwards for as long as the frames are asked for in order.
#[derive(Default)]
struct Reader {
    /// The frames' height, the number of the next, and the decoder.
    open: Option<(u32, usize, Frames)>,
    kept: VecDeque<((u32, usize), Picture)>,
}

impl Reader {
    fn frame(&mut self, video: &Video, number: usize, height: u32) -> Result<Option<Picture>> {
        let is_ahead = |(own, next, _): &(u32, usize, Frames)| {
            *own == height && (*next..next + 3 * FRAMES_KEPT).contains(&number)
        };
        loop {
            if let Some((_, frame)) = self.kept.iter().find(|(key, _)| *key == (height, number)) {
                return Ok(Some(frame.clone()));
            }
            let (_, next, frames) = match self.open.take().filter(is_ahead) {
                Some(open) => self.open.insert(open),
                None => {
                    let first = number.saturating_sub(FRAMES_KEPT / 2);
                    self.open.insert((height, first, video.frames(first, height)?))
                }
            };
            let Some(frame) = frames.next().transpose()? else { return Ok(None) };
            self.kept.push_back(((height, *next), frame));
            *next += 1;
            self.kept.drain(..self.kept.len().saturating_sub(FRAMES_KEPT));
        }
    }
}

fn open(config: &VideoConfig, earlier_s: f64, timeline: &Timeline) -> Result<Opened> {
    let file: PathBuf = watching::named_file(&timeline.script, &config.file)?
        .map_err(|absent| Error::Input(absent.advice))?;
    let video = Video::open(&file)?;
    let (alignment, how) = match config.offset_s {
        Some(offset_s) => (Alignment::fixed(offset_s), "as given"),
        None => match recording::rhythm_of(&file)
            .ok()
            .and_then(|rhythm| Alignment::find(&rhythm, timeline))
        {
            Some(found) => (found, "from the sound"),
            None => (Alignment::fixed(earlier_s), "not found in the sound"),
        },
    };
    Ok(Opened { video, alignment, how, reader: Arc::default() })
}

impl VideoView {
    pub fn open(&mut self, config: Option<VideoConfig>) {
        self.config = config;
        self.by_hand = None;
        self.earlier_s = 0.0;
        self.revision += 1;
    }

    pub fn is_on(&self) -> bool {
        self.config.is_some()
    }

    fn opened(&self) -> Option<&Opened> {
        self.opened.get(&self.revision).filter(|_| self.is_on())?.as_ref().ok()
    }

    fn offset_s(&self, tick: u64) -> Option<f64> {
        Some(
            self.by_hand
                .as_ref()
                .unwrap_or(&self.opened()?.alignment)
                .offset_s(Ticks(tick).seconds()),
        )
    }

    pub fn set_offset(&mut self, tick: u64, offset_s: f64) {
        self.by_hand = self.by_hand.take().or_else(|| Some(self.opened()?.alignment.clone()));
        if let Some(alignment) = &mut self.by_hand {
            alignment.set(Ticks(tick).seconds(), offset_s);
        }
    }

    pub fn status(&self, tick: u64) -> Option<String> {
        let offset_s = self.offset_s(tick)?;
        let how = if self.by_hand.is_some() { "by hand" } else { self.opened()?.how };
        Some(format!("  offset {offset_s:.3} s, {how}"))
    }

    /// Returns whether it took the key.
    pub fn key(&mut self, key: KeyCode, tick: u64) -> bool {
        let Some((offset_s, rate_hz)) =
            self.offset_s(tick).zip(self.opened().map(|own| own.video.rate_hz))
        else {
            return false;
        };
        match (key, self.frames.newest()) {
            (KeyCode::Char('<'), _) => self.set_offset(tick, offset_s - 1.0 / rate_hz),
            (KeyCode::Char('>'), _) => self.set_offset(tick, offset_s + 1.0 / rate_hz),
            (KeyCode::Char('o'), _) => {
                self.open(
                    self.config.clone().map(|config| VideoConfig { offset_s: None, ..config }),
                );
                self.earlier_s = offset_s;
            }
            (KeyCode::Char('m' | 'z'), Some((_, Ok(pictures)))) => self.view.key(key, pictures),
            (KeyCode::Char('f'), Some((_, Ok(pictures)))) => {
                self.view.key(KeyCode::Char(' '), pictures)
            }
            _ => return false,
        }
        true
    }

    pub fn mouse(&mut self, mouse: MouseEvent) {
        if !matches!(
            mouse.kind,
            crossterm::event::MouseEventKind::ScrollUp
                | crossterm::event::MouseEventKind::ScrollDown
        ) {
            self.view.mouse(mouse);
        }
    }

    /// `aim` is a replay's camera and player, as numbers and as the input that chooses them.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        model: &mut Model,
        (revision, timeline): (u64, &Arc<Timeline>),
        tick: u64,
        (aim, watch): (Option<(usize, usize)>, Watch),
    ) {
        let Some(config) = self.config.clone() else { return };
        let earlier_s = self.earlier_s;
        self.opened.request(
            self.revision,
            &model.workers,
            |app| &mut app.timeline.video.opened,
            || {
                let timeline = timeline.clone();
                move || open(&config, earlier_s, &timeline)
            },
        );
        if let Some(Err(error)) = self.opened.get(&self.revision) {
            return widgets::note(
                frame,
                area,
                &format!("{error}\n\nV opens another video, or none."),
            );
        }
        let Some((opened, offset_s)) = self.opened().zip(self.offset_s(tick)) else {
            return widgets::note(frame, area, "Putting the video in step…");
        };
        let video = opened.video.clone();
        let reader = opened.reader.clone();
        let time_s = Ticks(tick).seconds() + offset_s;
        let number = (time_s > -0.0005).then(|| video.frame_number(time_s));
        let height = model.viewer.render_size(area, size_at_height(video.size, 720))[1].max(16);
        let size = size_at_height(video.size, height);
        let key = (revision + (self.revision << 32), tick, number, height, aim);
        self.frames.request(
            key,
            &model.workers,
            |app| &mut app.timeline.video.frames,
            || {
                let timeline = timeline.clone();
                move || {
                    let mut game = timeline.seek(tick).0;
                    game.input(Input::Watch(watch));
                    let mut reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
                    let real = number
                        .map(|number| reader.frame(&video, number, height))
                        .transpose()?
                        .flatten();
                    let blank = || Picture::from_pixel(size[0], size[1], [0, 0, 0, u8::MAX].into());
                    let actual = timeline
                        .environment
                        .capture_at(&game, &timeline.script.session, size)?
                        .picture;
                    Ok(Pictures {
                        actual,
                        reference: Some(("the game", real.unwrap_or_else(blank))),
                        heat_map: None,
                        worst: None,
                    })
                }
            },
        );
        match self.frames.newest() {
            Some((key, Ok(pictures))) => {
                self.view.draw(frame, area, &mut model.viewer, pictures, key)
            }
            Some((_, Err(error))) => widgets::note(frame, area, &error.to_string()),
            None => widgets::note(frame, area, "Drawing…"),
        }
    }

    /// Keeps the video's sound with the picture. `tick` is `None` unless the timeline plays at its own speed.
    pub fn sound(&mut self, tick: Option<u64>, model: &mut Model) {
        let time_s = tick
            .and_then(|tick| Some(Ticks(tick).seconds() + self.offset_s(tick)?))
            .filter(|time_s| *time_s >= 0.0);
        let Some((time_s, file)) = time_s.zip(self.opened().map(|own| own.video.file.clone()))
        else {
            if self.sounding.take().is_some() {
                model.speaker.stop();
            }
            return;
        };
        let stretch = time_s as usize / SOUND_AT_ONCE_S;
        let key = (self.revision, stretch);
        self.sound.request(
            key,
            &model.workers,
            |app| &mut app.timeline.video.sound,
            || move || read_sound(&file, stretch),
        );
        let from_s = time_s - (stretch * SOUND_AT_ONCE_S) as f64;
        let has_drifted =
            model.speaker.position_s().is_some_and(|at_s| (at_s - from_s).abs() > DRIFT_S);
        // A video may have no sound, which is no fault.
        if let Some(Ok(sound)) = self.sound.get(&key)
            && (self.sounding != Some(stretch) || has_drifted)
        {
            self.sounding = Some(stretch);
            model.speaker.play_from(sound.clone(), from_s, &model.workers);
        }
    }
}

fn read_sound(file: &std::path::Path, stretch: usize) -> Result<Arc<Sound>> {
    let sound = SoundFile::new(file)?;
    let read = || {
        let mut stream = sound.open()?;
        for _ in 0..stretch {
            stream.take(SOUND_AT_ONCE_S * RATE_HZ as usize)?;
        }
        stream.take(SOUND_AT_ONCE_S * RATE_HZ as usize)
    };
    read().map(Arc::new).map_err(|refusal| Error::in_file(file, refusal))
}

/// An offset as it is typed, which may be negative.
pub(super) fn offset_of(typed: &str) -> Result<f64> {
    media::signed_seconds(typed).map_err(|cause| Error::Input(format!("an offset {cause}")))
}
