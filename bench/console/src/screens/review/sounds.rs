//! Sounds side by side, each as a waveform over a spectrogram, on the same scales.

use std::hash::Hash;
use std::sync::Arc;

use crossterm::event::KeyCode;
use pitwall_checks::sound_pair::Side;
use pitwall_compare::sound::{self, RATE_HZ, SKETCH_HZ, Sketch, Sound};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::canvas::{self, Canvas};

use crate::model::Model;
use crate::widgets::Fit;

pub struct SoundView {
    label: String,
    /// `None` if only its figures are here.
    sound: Option<Arc<Sound>>,
    frames: usize,
    sketch: Sketch,
}

impl SoundView {
    pub fn new(name: &str, sound: Sound) -> Self {
        let level = sound::loudness_lufs(&sound).map_or_else(
            || format!("{:.1} dB", sound::loudest_db(&sound)),
            |lufs| format!("{lufs:.1} LUFS"),
        );
        let frames = sound.frames();
        let label = format!("{name}: {:.2} s, {level}", frames as f64 / f64::from(RATE_HZ));
        Self { label, frames, sketch: Sketch::of(&sound), sound: Some(sound.into()) }
    }

    pub fn of_side(Side { label, sound, sketch, frames }: Side) -> Self {
        let label = format!("{label}: {:.2} s", frames as f64 / f64::from(RATE_HZ));
        Self { label, frames, sketch, sound: sound.map(Arc::new) }
    }
}

pub fn key(key: KeyCode, views: &[SoundView], model: &mut Model) {
    match (key, views) {
        (KeyCode::Char('o'), [view, ..]) | (KeyCode::Char('p' | ' '), [.., view]) => {
            match &view.sound {
                Some(sound) => model.speaker.play(sound.clone(), &model.workers),
                None => model.show_error(
                    "the game's sound is not on this machine: `pitwall refs fetch` gets it",
                ),
            }
        }
        (KeyCode::Char('s'), _) => model.speaker.stop(),
        _ => {}
    }
}

pub fn draw(frame: &mut Frame, area: Rect, model: &mut Model, views: &[SoundView], key: impl Hash) {
    let [stage, legend] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let peak = f64::from(views.iter().map(|view| view.sketch.peak()).fold(0.0, f32::max));
    for (view, pane) in views.iter().zip(
        Layout::horizontal(vec![Constraint::Fill(1); views.len()]).spacing(2).split(stage).iter(),
    ) {
        // One scale of time, so that a shorter sound looks shorter.
        let longest = views.iter().map(|view| view.frames).max().unwrap_or(1);
        let pane = &Rect {
            width: (usize::from(pane.width) * view.frames).div_ceil(longest) as u16,
            ..*pane
        };
        let [label, waveform, spectrogram] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Fill(2)])
                .areas(*pane);
        frame.render_widget(Line::from(view.label.as_str()).dim().centered(), label);
        let columns = view.sketch.waveform.len() as f64;
        let playhead = model
            .speaker
            .position_s()
            .map(|at_s| at_s * f64::from(RATE_HZ) / view.frames as f64 * columns);
        let canvas =
            Canvas::default().x_bounds([0.0, columns]).y_bounds([-peak, peak]).paint(|context| {
                for (x, (low, high)) in (0..).zip(&view.sketch.waveform) {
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
            || view.sketch.spectrogram.clone(),
        );
    }
    let words = format!(
        "{} Hz to {} kHz upwards.  o plays the reference, p ours, s stops",
        SKETCH_HZ[0],
        SKETCH_HZ[1] / 1000.0
    );
    frame.render_widget(Line::from(words).dim(), legend);
}
