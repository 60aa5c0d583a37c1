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

use crate::model::Model;
use crate::widgets::Fit;

const COLUMNS: usize = 480;
const ROWS: u32 = 160;
const RANGE_HZ: [f32; 2] = [40.0, 16_000.0];
const RANGE_DB: [f32; 2] = [-100.0, -20.0];

pub struct SoundView {
    label: String,
    sound: Arc<Sound>,
    /// The lowest and highest sample of each column.
    envelope: Vec<(f32, f32)>,
    spectrogram: Picture,
}

impl SoundView {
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

pub fn key(key: KeyCode, views: &[SoundView], model: &mut Model) {
    match (key, views) {
        (KeyCode::Char('o'), [view, ..]) | (KeyCode::Char('p' | ' '), [.., view]) => {
            model.speaker.play(view.sound.clone(), &model.workers)
        }
        (KeyCode::Char('s'), _) => model.speaker.stop(),
        _ => {}
    }
}

pub fn draw(frame: &mut Frame, area: Rect, model: &mut Model, views: &[SoundView], key: impl Hash) {
    let [stage, legend] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let peak = f64::from(
        views
            .iter()
            .flat_map(|view| &view.envelope)
            .map(|(low, high)| high.max(-low))
            .fold(1e-4, f32::max),
    );
    for (view, pane) in views.iter().zip(
        Layout::horizontal(vec![Constraint::Fill(1); views.len()]).spacing(2).split(stage).iter(),
    ) {
        // One scale of time, so that a shorter sound looks shorter.
        let longest = views.iter().map(|view| view.sound.frames()).max().unwrap_or(1);
        let pane = &Rect {
            width: (usize::from(pane.width) * view.sound.frames()).div_ceil(longest) as u16,
            ..*pane
        };
        let [label, waveform, spectrogram] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Fill(2)])
                .areas(*pane);
        frame.render_widget(Line::from(view.label.as_str()).dim().centered(), label);
        let columns = view.envelope.len() as f64;
        let playhead = model
            .speaker
            .position_s()
            .map(|at_s| at_s * f64::from(RATE_HZ) / view.sound.frames() as f64 * columns);
        let canvas =
            Canvas::default().x_bounds([0.0, columns]).y_bounds([-peak, peak]).paint(|context| {
                for (x, (low, high)) in (0..).zip(&view.envelope) {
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
        model.viewer.draw(
            frame.buffer_mut(),
            spectrogram,
            Fit::Stretched,
            (&key, &view.label),
            || view.spectrogram.clone(),
        );
    }
    let words = format!(
        "{} Hz to {} kHz upwards.  o plays the reference, p ours, s stops",
        RANGE_HZ[0],
        RANGE_HZ[1] / 1000.0
    );
    frame.render_widget(Line::from(words).dim(), legend);
}
