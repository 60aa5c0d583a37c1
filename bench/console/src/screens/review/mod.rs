//! The Review screen: shows what one finding compared, side by side, and accepts its capture.

mod compared;
mod sounds;

use std::path::PathBuf;
use std::time::Duration;

use compared::Compared;
use crossterm::event::{KeyCode, MouseEvent};
use pitwall_checks::results::{Evidence, Status};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::Paragraph;

use super::{Keys, Request, Screen, Tab};
use crate::model::Model;
use crate::widgets::{self, PictureView};
use crate::workers::LatestJob;

/// The run, the check, the finding, and its status, which accepting changes.
type Key = (PathBuf, String, usize, Status);

#[derive(Default)]
pub struct Review {
    /// The check on show, and which of its findings.
    at: Option<(String, usize)>,
    compared: LatestJob<Key, Compared>,
    picture_view: PictureView,
    /// The details fill the screen.
    shows_all_details: bool,
    /// The finding on show has nothing to accept, and no picture.
    is_against_a_real_sound: bool,
    was_playing: bool,
    /// The check and the finding that Fidelity opened, which Esc goes back from.
    opened: Option<(String, String)>,
}

impl Review {
    /// Shows this finding of the selected check, once that has run.
    pub fn open(&mut self, check: String, what: String) {
        self.at = None;
        self.opened = Some((check, what));
    }

    /// A newly selected check opens on its worst finding.
    fn key_for(&mut self, model: &Model) -> Option<Key> {
        let outcome = model
            .outcome()
            .filter(|own| !model.is_about_to_change(&own.result.id) || self.at.is_some())?;
        let id = &outcome.result.id;
        let findings = &outcome.result.findings;
        let index = match &self.at {
            Some((own, index)) if own == id && *index < findings.len() => *index,
            _ => {
                self.picture_view.reset();
                let has_picture = |index: usize| {
                    findings[index].capture.is_some() || findings[index].plot.is_some()
                };
                (0..findings.len()).rev().max_by_key(|index| {
                    (
                        self.opened.as_ref().is_some_and(|(check, what)| {
                            check == id && *what == findings[*index].what
                        }),
                        findings[*index].status,
                        findings[*index].source.is_some() || findings[*index].like.is_some(),
                        has_picture(*index),
                    )
                })?
            }
        };
        self.at = Some((id.clone(), index));
        Some((outcome.folder.clone(), id.clone(), index, findings[index].status))
    }

    fn next_failure(&mut self, model: &mut Model) {
        let failures = model.outcomes.iter().flat_map(|(id, outcome)| {
            let findings = outcome.result.findings.iter().enumerate();
            findings
                .filter(|(_, finding)| finding.status.is_failure())
                .map(|(index, _)| (id.clone(), index))
        });
        let failures: Vec<_> = failures.collect();
        match failures.iter().find(|failure| Some(*failure) > self.at.as_ref()).or(failures.first())
        {
            Some(next) => (model.selected, self.at) = (Some(next.0.clone()), Some(next.clone())),
            None => model.show_message("nothing has failed"),
        }
        self.picture_view.reset();
    }
}

impl Screen for Review {
    fn keys(&self) -> Keys {
        if self.is_against_a_real_sound {
            return &[
                ("o", "the game's: plays it, from the same moment"),
                ("p", "ours: plays it, from the same moment"),
                ("s", "stop"),
                ("j k", "next and previous finding"),
                ("i", "details, in full"),
                ("t", "timeline, at this finding's tick"),
                ("n", "next failure"),
                ("esc", "back"),
            ];
        }
        &[
            ("a", "accept: exactly the bytes shown become the baseline"),
            ("u", "undo"),
            ("m", "mode: side by side, flip, wipe, heat map"),
            ("z", "zoom: to the worst region, and back"),
            ("t", "timeline, at this finding's tick"),
            ("n", "next failure"),
            ("j k", "next and previous finding"),
            ("i", "details, in full"),
            ("space", "flip between reference and actual"),
            ("arrows", "move the cursor, which the wipe and the zoom follow; so does the mouse"),
            ("+ -", "zoom in and out"),
            ("o p s", "play the reference, play ours from the same moment, stop"),
            ("esc", "back"),
        ]
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        let Some((key, outcome)) = self.key_for(model).zip(model.outcome().cloned()) else {
            let inside = widgets::framed(frame, area, "review");
            let is_running = model.selected.as_ref().is_some_and(|id| model.is_about_to_change(id));
            let words = if is_running {
                "Running the check…"
            } else {
                "Select a check that has run. In Checks, r runs one."
            };
            return widgets::note(frame, inside, words);
        };
        let findings = &outcome.result.findings;
        let finding = &outcome.result.findings[key.2];
        self.is_against_a_real_sound = finding.like.is_some();
        let inside = widgets::framed(
            frame,
            area,
            &format!(
                "{}: finding {} of {}, evidence {}",
                key.1,
                key.2 + 1,
                findings.len(),
                finding.grade()
            ),
        );
        let mut lines = widgets::finding_lines(finding, inside.width);
        let has_more_than_text = finding.capture.is_some()
            || finding.plot.is_some()
            || finding.source.is_some()
            || finding.like.is_some();
        let rows = if has_more_than_text && !self.shows_all_details {
            (lines.len() as u16).min(inside.height * 2 / 5)
        } else {
            inside.height
        };
        if lines.len() > rows.into() && !self.shows_all_details {
            lines[usize::from(rows) - 1] =
                format!("  … {} more lines: i shows them", lines.len() + 1 - usize::from(rows))
                    .dim()
                    .into();
        }
        let [words, stage] =
            Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).areas(inside);
        frame.render_widget(Paragraph::new(lines), words);

        if self.compared.newest().is_some_and(|(shown, _)| shown.0 != key.0) {
            self.picture_view.reset();
        }
        self.compared.request(
            key.clone(),
            &model.workers,
            |app| &mut app.review.compared,
            || {
                let outcome = outcome.clone();
                let runner = model.runner.clone();
                let index = key.2;
                move || Compared::load(&runner, &outcome, index)
            },
        );
        let held_to = match (finding.evidence, &finding.capture) {
            (Evidence::Game, _) => "the game",
            (_, Some(_)) => "baseline",
            _ => "limits",
        };
        match (self.compared.get(&key), &finding.plot) {
            _ if self.shows_all_details => {}
            (_, Some(plot)) => widgets::draw_plot(frame, stage, plot, held_to),
            (Some(Ok(Compared::Pictures(pictures))), _) => {
                self.picture_view.draw(frame, stage, &mut model.viewer, pictures, &key)
            }
            (Some(Ok(Compared::Sounds(views))), _) => {
                sounds::draw(frame, stage, model, views, &key)
            }
            (Some(Ok(Compared::Text(text))), _) => {
                frame.render_widget(Paragraph::new(text.as_str()), stage)
            }
            (Some(Err(error)), _) => widgets::note(frame, stage, &error.to_string()),
            (None, _) => {}
        }
    }

    fn key(&mut self, key: KeyCode, model: &mut Model) -> Option<Request> {
        let shown = self.key_for(model);
        match key {
            KeyCode::Esc
                if self.opened.take().is_some_and(|(check, _)| Some(check) == model.selected) =>
            {
                return Some(Request::Show(Tab::Fidelity));
            }
            KeyCode::Esc => {
                return Some(
                    model.selected.clone().map_or(Request::Show(Tab::Checks), Request::Select),
                );
            }
            KeyCode::Char('n') => self.next_failure(model),
            KeyCode::Char('i') => self.shows_all_details = !self.shows_all_details,
            KeyCode::Char('u') => {
                let message = model.undo();
                model.show_outcome(message);
            }
            _ => {}
        }
        let shown = shown?;
        let index = shown.2;
        let count = model.outcome()?.result.findings.len();
        match (key, self.compared.get(&shown)) {
            (KeyCode::Char(step @ ('j' | 'k')), _) => {
                self.at =
                    Some((shown.1, (index + if step == 'j' { 1 } else { count - 1 }) % count));
                self.picture_view.reset();
                model.speaker.stop();
            }
            (KeyCode::Char('t'), _) => {
                return Some(Request::Scrub(model.outcome()?.result.findings[index].tick));
            }
            (KeyCode::Char('a'), Some(Ok(_))) => {
                let message = model.accept(index);
                model.show_outcome(message);
            }
            (KeyCode::Char('a'), _) => {
                model.show_error("it is not on show yet, so it cannot be accepted")
            }
            (_, Some(Ok(Compared::Pictures(pictures)))) => self.picture_view.key(key, pictures),
            (_, Some(Ok(Compared::Sounds(views)))) => sounds::key(key, views, model),
            _ => {}
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Model) -> Option<Request> {
        self.picture_view.mouse(mouse);
        None
    }

    fn advance(&mut self, _: Duration, model: &mut Model) -> bool {
        let playing = model.speaker.position_s().is_some();
        std::mem::replace(&mut self.was_playing, playing) || playing
    }
}
