//! Sounds side by side, each as a waveform over a spectrogram, on the same scales.

use std::hash::Hash;
use std::sync::Arc;

use crossterm::event::KeyCode;
use image::Rgba;
use pitwall_compare::picture::Picture;
use pitwall_compare::sound::{self, RATE_HZ, Sound, Spectrogram};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::canvas::{self, Canvas};

use crate::desk::Desk;
use crate::widgets::Fit;

const COLUMNS: usize = 480;
const ROWS: u32 = 160;
const RANGE_HZ: [f32; 2] = [40.0, 16_000.0];
const RANGE_DB: [f32; 2] = [-100.0, -20.0];

pub struct Take {
    label: String,
    sound: Arc<Sound>,
    /// The lowest and highest sample of each column.
    envelope: Vec<(f32, f32)>,
    spectrogram: Picture,
}

impl Take {
    pub fn new(name: &str, sound: Sound) -> Self {
        let mono = sound.mono();
        let hop = sound.frames().div_ceil(COLUMNS);
        let extremes = |part: &[f32]| {
            part.iter().fold((0.0_f32, 0.0_f32), |(low, high), sample| {
                (low.min(*sample), high.max(*sample))
            })
        };
        let Spectrogram { columns, bin_hz } = Spectrogram::new(&mono, 2048, hop);
        let bin = |row: u32| {
            (RANGE_HZ[0] * (RANGE_HZ[1] / RANGE_HZ[0]).powf(row as f32 / ROWS as f32) / bin_hz)
                .round() as usize
        };
        let spectrogram = Picture::from_fn(columns.len() as u32, ROWS, |x, y| {
            let power = columns[x as usize][bin(ROWS - 1 - y)..=bin(ROWS - y)]
                .iter()
                .copied()
                .fold(1e-12, f32::max);
            let heat = (10.0 * power.log10() - RANGE_DB[0]) / (RANGE_DB[1] - RANGE_DB[0]);
            let [red, green, blue] =
                [heat * 1.8 - 0.3, heat * 2.0 - 1.0, 0.6 - (heat - 0.3).abs() * 2.0]
                    .map(|share| (share * 255.0) as u8);
            Rgba([red, green, blue, u8::MAX])
        });
        let level = sound::loudness_lufs(&sound).map_or_else(
            || format!("{:.1} dB", sound::loudest_db(&sound)),
            |lufs| format!("{lufs:.1} LUFS"),
        );
        let label = format!("{name}: {:.2} s, {level}", sound.frames() as f64 / f64::from(RATE_HZ));
        Self {
            label,
            envelope: mono.chunks(hop).map(extremes).collect(),
            spectrogram,
            sound: Arc::new(sound),
        }
    }
}

pub fn key(key: KeyCode, takes: &[Take], desk: &mut Desk) {
    match (key, takes) {
        (KeyCode::Char('o'), [take, ..]) | (KeyCode::Char('p' | ' '), [.., take]) => {
            desk.speaker.play(take.sound.clone(), &desk.work)
        }
        (KeyCode::Char('s'), _) => desk.speaker.stop(),
        _ => {}
    }
}

pub fn draw(frame: &mut Frame, area: Rect, desk: &mut Desk, takes: &[Take], key: impl Hash) {
    let [stage, legend] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let peak = f64::from(
        takes
            .iter()
            .flat_map(|take| &take.envelope)
            .map(|(low, high)| high.max(-low))
            .fold(1e-4, f32::max),
    );
    for (take, pane) in takes.iter().zip(
        Layout::horizontal(vec![Constraint::Fill(1); takes.len()]).spacing(2).split(stage).iter(),
    ) {
        // One scale of time, so that a shorter sound looks shorter.
        let longest = takes.iter().map(|take| take.sound.frames()).max().unwrap_or(1);
        let pane = &Rect {
            width: (usize::from(pane.width) * take.sound.frames()).div_ceil(longest) as u16,
            ..*pane
        };
        let [label, waveform, spectrogram] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Fill(2)])
                .areas(*pane);
        frame.render_widget(Line::from(take.label.as_str()).dim().centered(), label);
        let columns = take.envelope.len() as f64;
        let playhead = desk
            .speaker
            .position_s()
            .map(|at_s| at_s * f64::from(RATE_HZ) / take.sound.frames() as f64 * columns);
        let canvas =
            Canvas::default().x_bounds([0.0, columns]).y_bounds([-peak, peak]).paint(|context| {
                for (x, (low, high)) in (0..).zip(&take.envelope) {
                    context.draw(&canvas::Line::new(
                        x.into(),
                        (*low).into(),
                        x.into(),
                        (*high).into(),
                        Color::Cyan,
                    ));
                }
                if let Some(x) = &playhead {
                    context.draw(&canvas::Line::new(*x, -peak, *x, peak, Color::Magenta));
                }
            });
        frame.render_widget(canvas, waveform);
        desk.viewer.draw(
            frame.buffer_mut(),
            spectrogram,
            Fit::Stretched,
            (&key, &take.label),
            || take.spectrogram.clone(),
        );
    }
    let words = format!(
        "{} Hz to {} kHz upwards.  o plays the reference, p ours, s stops",
        RANGE_HZ[0],
        RANGE_HZ[1] / 1000.0
    );
    frame.render_widget(Line::from(words).dim(), legend);
}
