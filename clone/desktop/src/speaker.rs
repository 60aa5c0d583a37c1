//! The default sound device. A thread of its own opens it, and opens it again whenever it goes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};
use rtrb::{Consumer, Producer, RingBuffer};
use soccar::audio::facts::BUFFER_FRAMES;
use soccar::audio::{Bank, Command, Mixer, Stream};

/// Half a second of eight cars.
const QUEUED_COMMANDS: usize = 4096;
const LOOK_EVERY: Duration = Duration::from_millis(500);

/// A queue to a device that has just opened, or why there is none.
type News = Result<Producer<Command>, String>;

pub struct Speaker {
    news: mpsc::Receiver<News>,
    queue: Option<Producer<Command>>,
    /// Dropping it ends the thread.
    _stop: mpsc::Sender<()>,
}

impl Speaker {
    pub fn new(bank: Bank) -> Self {
        Self::on(move |broken| open(&bank, broken))
    }

    /// `open` returns a stream, which plays while it is kept, and sets its flag when the device goes.
    fn on<S>(
        mut open: impl FnMut(Arc<AtomicBool>) -> Result<(S, Producer<Command>), String> + Send + 'static,
    ) -> Self {
        let (tell, news) = mpsc::channel();
        let (stop, stopped) = mpsc::channel();
        std::thread::spawn(move || {
            let wait = || stopped.recv_timeout(LOOK_EVERY) == Err(mpsc::RecvTimeoutError::Timeout);
            let mut was_missing = false;
            loop {
                let broken = Arc::new(AtomicBool::new(false));
                match open(broken.clone()) {
                    Ok((_stream, queue)) => {
                        was_missing = tell.send(Ok(queue)).is_err();
                        while !broken.load(Ordering::Relaxed) && wait() {}
                    }
                    Err(cause) if !std::mem::replace(&mut was_missing, true) => {
                        _ = tell.send(Err(cause))
                    }
                    Err(_) => {}
                }
                if !wait() {
                    return;
                }
            }
        });
        Self { news, queue: None, _stop: stop }
    }

    /// Returns why there is no sound, once each time that it goes.
    pub fn play(&mut self, commands: impl Iterator<Item = Command>) -> Option<String> {
        let mut complaint = None;
        for news in self.news.try_iter() {
            self.queue = news.map_err(|cause| complaint = Some(cause)).ok();
        }
        if let Some(queue) = &mut self.queue {
            // A device that has stalled misses them.
            for command in commands {
                _ = queue.push(command);
            }
        }
        complaint
    }
}

fn open(bank: &Bank, broken: Arc<AtomicBool>) -> Result<(cpal::Stream, Producer<Command>), String> {
    // ALSA would print its complaints to the terminal at every try. This gives them a buffer of their own.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let device = cpal::default_host().default_output_device().ok_or("there is no output device")?;
    let offered = device.default_output_config().map_err(|error| error.to_string())?;
    let mut config = offered.config();
    if let cpal::SupportedBufferSize::Range { min, max } = *offered.buffer_size() {
        config.buffer_size = cpal::BufferSize::Fixed((BUFFER_FRAMES as u32).max(min).min(max));
    }
    let (queue, commands) = RingBuffer::new(QUEUED_COMMANDS);
    let feed = Feed {
        stream: Stream::new(Mixer::new(bank.clone()), config.sample_rate),
        commands,
        channels: config.channels.into(),
    };
    let stream = match offered.sample_format() {
        SampleFormat::I16 => feed.start::<i16>(&device, config, broken),
        SampleFormat::I32 => feed.start::<i32>(&device, config, broken),
        _ => feed.start::<f32>(&device, config, broken),
    };
    stream.map(|stream| (stream, queue)).map_err(|error| error.to_string())
}

/// All that the audio callback touches.
struct Feed {
    stream: Stream,
    commands: Consumer<Command>,
    channels: usize,
}

impl Feed {
    fn start<S: SizedSample + FromSample<f32>>(
        mut self,
        device: &cpal::Device,
        config: cpal::StreamConfig,
        broken: Arc<AtomicBool>,
    ) -> Result<cpal::Stream, cpal::Error> {
        let fail = move |error: cpal::Error| {
            let is_passing = matches!(
                error.kind(),
                ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged
            );
            broken.fetch_or(!is_passing, Ordering::Relaxed);
        };
        let stream = device.build_output_stream(
            config,
            move |out: &mut [S], _: &_| self.fill(out),
            fail,
            None,
        )?;
        stream.play().map(|()| stream)
    }

    fn fill<S: SizedSample + FromSample<f32>>(&mut self, out: &mut [S]) {
        while let Ok(command) = self.commands.pop() {
            self.stream.apply(command);
        }
        for frame in out.chunks_mut(self.channels.max(1)) {
            let [left, right] = self.stream.next_frame();
            let front = if frame.len() == 1 { [left.midpoint(right); 2] } else { [left, right] };
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = S::from_sample(front.get(channel).copied().unwrap_or(0.0));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use assert_no_alloc::{AllocDisabler, assert_no_alloc, violation_count};
    use soccar::audio::{Conductor, Cue, Cues};
    use soccar::content::{Pack, Sound};

    use super::*;

    #[global_allocator]
    static ALLOCATOR: AllocDisabler = AllocDisabler;

    #[test]
    fn the_callback_allocates_nothing_even_with_every_voice_taken() {
        let mut pack = Pack::default();
        let mut cues = Cues::default();
        let mut sound =
            Sound::new(48_000, (0..9000).map(|index| (index % 90) as f32 / 90.0 - 0.5).collect());
        sound.grains = vec![0, 3000, 5000, 6000];
        pack.sounds.insert("saw".into(), sound.into());
        cues.shots = vec![Cue::new("saw", 0.0); 20];
        cues.loops = (0..20).map(|key| (key, Cue::new("saw", 0.0))).collect();
        let (mut queue, commands) = RingBuffer::new(QUEUED_COMMANDS);
        let mut feed = Feed {
            stream: Stream::new(Mixer::new(Bank::new(&pack)), 44_100),
            commands,
            channels: 6,
        };
        let mut out = [0.0_f32; 6 * 441];
        for _ in 0..30 {
            for command in Conductor::new(&pack).conduct(&cues) {
                queue.push(command).unwrap();
            }
            assert_no_alloc(|| feed.fill(&mut out));
        }
        assert_eq!(violation_count(), 0);
        assert!(
            out.chunks(6).any(|frame| frame[0].abs() > 0.1)
                && out.chunks(6).all(|frame| frame[2..] == [0.0; 4])
        );
        assert_no_alloc(|| drop(std::hint::black_box(vec![0])));
        assert!(violation_count() > 0, "an allocation would have been seen");
    }

    #[test]
    fn a_device_that_is_missing_and_later_unplugged_is_opened_when_it_is_back() {
        let (plug, socket) = mpsc::channel();
        let mut tries = 0;
        let mut speaker = Speaker::on(move |broken| {
            tries += 1;
            let (queue, commands) = RingBuffer::new(8);
            if tries <= 2 { Err("none".into()) } else { Ok((plug.send((broken, commands)), queue)) }
        });
        let mut complaints = Vec::new();
        for _ in 0..2 {
            let (broken, mut commands) = socket.recv().unwrap();
            while commands.pop().is_err() {
                complaints.extend(speaker.play([Command::default()].into_iter()));
            }
            broken.store(true, Ordering::Relaxed);
        }
        assert_eq!(complaints, ["none"]);
    }
}
