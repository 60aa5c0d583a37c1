//! The Review screen: shows what one finding compared, side by side, and accepts its capture.

mod exhibit;
mod pictures;
mod sounds;

use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::{KeyCode, MouseEvent};
use exhibit::Exhibit;
use pictures::Loupe;
use pitwall_checks::results::{Evidence, Status};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::Paragraph;

use super::{Keys, Request, Screen, Tab};
use crate::desk::Desk;
use crate::widgets;
use crate::work::Latest;

/// The run, the check, the finding, and its status, which accepting changes.
type Key = (PathBuf, String, usize, Status);

#[derive(Default)]
pub struct Review {
    /// The check on show, and which of its findings.
    at: Option<(String, usize)>,
    exhibit: Latest<Key, Exhibit>,
    loupe: Loupe,
    /// The details fill the screen.
    all_words: bool,
    was_playing: bool,
}

impl Review {
    /// A newly selected check opens on its worst finding.
    fn key_for(&mut self, desk: &Desk) -> Option<Key> {
        let outcome = desk.outcome()?;
        let id = &outcome.result.id;
        let findings = &outcome.result.findings;
        let index = match &self.at {
            Some((own, index)) if own == id && *index < findings.len() => *index,
            _ => {
                self.loupe.reset();
                let has_picture = |index: usize| {
                    findings[index].capture.is_some() || findings[index].plot.is_some()
                };
                (0..findings.len()).rev().max_by_key(|index| {
                    (
                        findings[*index].status,
                        findings[*index].source.is_some(),
                        has_picture(*index),
                    )
                })?
            }
        };
        self.at = Some((id.clone(), index));
        Some((outcome.folder.clone(), id.clone(), index, findings[index].status))
    }

    fn next_failure(&mut self, desk: &mut Desk) {
        let failures = desk.outcomes.iter().flat_map(|(id, outcome)| {
            let findings = outcome.result.findings.iter().enumerate();
            findings
                .filter(|(_, finding)| finding.status.is_failure())
                .map(|(index, _)| (id.clone(), index))
        });
        let failures: Vec<_> = failures.collect();
        match failures.iter().find(|failure| Some(*failure) > self.at.as_ref()).or(failures.first())
        {
            Some(next) => (desk.selected, self.at) = (Some(next.0.clone()), Some(next.clone())),
            None => desk.tell("nothing has failed"),
        }
        self.loupe.reset();
    }
}

impl Screen for Review {
    fn keys(&self) -> Keys {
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
            ("esc", "back to the checks"),
        ]
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, desk: &mut Desk) {
        let Some((key, outcome)) = self.key_for(desk).zip(desk.outcome().cloned()) else {
            let inside = widgets::framed(frame, area, "review");
            return widgets::note(
                frame,
                inside,
                "Select a check that has run. On the first screen, r runs one.",
            );
        };
        let findings = &outcome.result.findings;
        let finding = &outcome.result.findings[key.2];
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
        let has_exhibit =
            finding.capture.is_some() || finding.plot.is_some() || finding.source.is_some();
        let rows = if has_exhibit && !self.all_words {
            (lines.len() as u16).min(inside.height * 2 / 5)
        } else {
            inside.height
        };
        if lines.len() > rows.into() && !self.all_words {
            lines[usize::from(rows) - 1] =
                format!("  … {} more lines: i shows them", lines.len() + 1 - usize::from(rows))
                    .dim()
                    .into();
        }
        let [words, stage] =
            Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).areas(inside);
        frame.render_widget(Paragraph::new(lines), words);

        if self.exhibit.newest().is_some_and(|(shown, _)| shown.0 != key.0) {
            self.loupe.reset();
        }
        self.exhibit.want(
            key.clone(),
            &desk.work,
            |app| &mut app.review.exhibit,
            || {
                let outcome = outcome.clone();
                let bench = desk.bench.clone();
                let index = key.2;
                move || Exhibit::load(&bench, &outcome, index)
            },
        );
        let held_to = match (finding.evidence, &finding.capture) {
            (Evidence::Game, _) => "the game",
            (_, Some(_)) => "baseline",
            _ => "limits",
        };
        match (self.exhibit.get(&key), &finding.plot) {
            _ if self.all_words => {}
            (_, Some(plot)) => widgets::draw_plot(frame, stage, plot, held_to),
            (Some(Ok(Exhibit::Pictures(pictures))), _) => {
                self.loupe.draw(frame, stage, &mut desk.viewer, pictures, &key)
            }
            (Some(Ok(Exhibit::Sounds(takes))), _) => sounds::draw(frame, stage, desk, takes, &key),
            (Some(Ok(Exhibit::Text(text))), _) => {
                frame.render_widget(Paragraph::new(text.as_str()), stage)
            }
            (Some(Err(error)), _) => widgets::note(frame, stage, &error.to_string()),
            (None, _) => {}
        }
    }

    fn key(&mut self, key: KeyCode, desk: &mut Desk) -> Option<Request> {
        let shown = self.key_for(desk);
        match key {
            KeyCode::Esc => {
                return Some(
                    desk.selected.clone().map_or(Request::Show(Tab::Checks), Request::Select),
                );
            }
            KeyCode::Char('n') => self.next_failure(desk),
            KeyCode::Char('i') => self.all_words = !self.all_words,
            KeyCode::Char('u') => {
                let news = desk.undo();
                desk.report(news);
            }
            _ => {}
        }
        let shown = shown?;
        let index = shown.2;
        let count = desk.outcome()?.result.findings.len();
        match (key, self.exhibit.get(&shown)) {
            (KeyCode::Char(step @ ('j' | 'k')), _) => {
                self.at =
                    Some((shown.1, (index + if step == 'j' { 1 } else { count - 1 }) % count));
                self.loupe.reset();
                desk.speaker.stop();
            }
            (KeyCode::Char('t'), _) => {
                return Some(Request::Scrub(desk.outcome()?.result.findings[index].tick));
            }
            (KeyCode::Char('a'), Some(Ok(_))) => {
                let news = desk.accept(index);
                desk.report(news);
            }
            (KeyCode::Char('a'), _) => {
                desk.complain("it is not on show yet, so it cannot be accepted")
            }
            (_, Some(Ok(Exhibit::Pictures(pictures)))) => self.loupe.key(key, pictures),
            (_, Some(Ok(Exhibit::Sounds(takes)))) => sounds::key(key, takes, desk),
            _ => {}
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Desk) -> Option<Request> {
        self.loupe.mouse(mouse);
        None
    }

    fn advance(&mut self, _: Duration, desk: &mut Desk) -> bool {
        let playing = desk.speaker.position_s().is_some();
        std::mem::replace(&mut self.was_playing, playing) || playing
    }
}
