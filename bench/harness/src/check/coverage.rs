//! Every subject that the game registers, against the checks that capture it. Sessions are played,
//! though not drawn, so a subject counts only if it really is in a capture.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use soccar::{Subject, SubjectKind};

use super::{Bench, Evidence, Finding};
use crate::Result;
use crate::figures::{self, RealFrame};
use crate::player::Player;
use crate::session::{Backdrop, CaptureKind, Reading, Test};
use crate::suite::Checker;

#[derive(Clone, Debug, Serialize)]
pub struct Covered {
    pub id: String,
    pub kind: SubjectKind,
    /// The best that any check has.
    pub evidence: Evidence,
    pub checks: Vec<String>,
}

impl Covered {
    pub fn kind_name(&self) -> String {
        crate::text::name_of(self.kind)
    }
}

pub fn survey(bench: &Bench) -> Result<Vec<Covered>> {
    let seen = bench
        .checkers
        .par_iter()
        .map(|checker| subjects_in(bench, checker))
        .collect::<Result<Vec<_>>>()?;
    let cover = |subject: Subject| {
        let checks = || {
            bench
                .checkers
                .iter()
                .zip(&seen)
                .filter_map(|(checker, seen)| Some((&checker.id, *seen.get(&subject)?)))
        };
        let evidence = checks().map(|(_, evidence)| evidence).max().unwrap_or(Evidence::None);
        Covered {
            evidence,
            checks: checks().map(|(id, _)| id.clone()).collect(),
            id: subject.id.clone(),
            kind: subject.kind,
        }
    };
    Ok(bench.studio.assets().subjects().into_iter().map(cover).collect())
}

pub(super) fn findings(bench: &Bench) -> Result<Vec<Finding>> {
    let finding = |covered: Covered| {
        let gist = if covered.checks.is_empty() {
            "no check captures it".into()
        } else {
            format!("captured by {}", covered.checks.join(", "))
        };
        Finding::new(
            format!("{} `{}`", covered.kind_name(), covered.id),
            Evidence::Baseline,
            !covered.checks.is_empty(),
            gist,
        )
    };
    Ok(survey(bench)?.into_iter().map(finding).collect())
}

fn subjects_in(bench: &Bench, checker: &Checker) -> Result<BTreeMap<Subject, Evidence>> {
    let session = &checker.script.session;
    let mut seen = BTreeMap::new();
    // A path counts where a check would fail without it.
    for expectation in session.expectations() {
        if let Test::Value { probe, bounds, .. } = &expectation.test
            && bounds.excess(Reading::Number(0.0)) > 0.0
        {
            seen.extend(probe.path().map(|path| {
                (Subject { kind: SubjectKind::Net, id: path.into() }, Evidence::Baseline)
            }));
        }
    }
    // A refusal does not show that a service works, so only a bare name counts.
    let named: Vec<_> =
        session.steps().flat_map(|step| step.calls.iter().chain(&step.until)).collect();
    let is_called = |subject: &Subject| {
        matches!(subject.kind, SubjectKind::Service | SubjectKind::Push)
            && named.iter().any(|name| name.eq_ignore_ascii_case(&subject.id))
    };
    seen.extend(
        bench
            .studio
            .assets()
            .subjects()
            .into_iter()
            .filter(is_called)
            .map(|subject| (subject, Evidence::Baseline)),
    );
    // What needs Nexto's weights or a real replay cannot be counted on.
    if session.has_nexto()
        || session
            .start
            .get_ref()
            .replay
            .as_ref()
            .is_some_and(|viewing| viewing.file != soccar::Reel::SAMPLE)
        || session.steps().all(|step| step.frame.is_none() && step.sound.is_none())
    {
        return Ok(seen);
    }
    let mut note = |kind, id: &str, evidence: Evidence| {
        let best = seen.entry(Subject { kind, id: id.to_lowercase() }).or_insert(evidence);
        *best = evidence.max(*best);
    };
    let mut player = Player::new(&bench.studio, &checker.script)?;
    player.hearing = crate::player::Hearing::Nothing;
    for step in session.steps() {
        let is_held = |kind, name: &Option<String>| {
            step.has_baselines()
                && name.as_ref().is_some_and(|name| {
                    bench.suite.baselines().join(checker.baseline(kind, name)).exists()
                })
        };
        let (listens, mut heard) =
            (is_held(CaptureKind::Sound, &step.sound), std::collections::BTreeSet::new());
        player.place(step);
        if !player.run(step, &mut |player| {
            heard.extend(player.game.cues().sounds().filter(|_| listens).map(String::from))
        }) {
            break;
        }
        heard.iter().for_each(|sound| note(SubjectKind::Sound, sound, Evidence::Baseline));
        if is_held(CaptureKind::Frame, &step.frame) {
            if session.backdrop == Backdrop::Arena {
                note(
                    SubjectKind::Arena,
                    &session.start.get_ref().setup().arena,
                    Evidence::Baseline,
                );
            }
            if session.hud {
                let root = player.game.display_list(1.0, session.size());
                [&root]
                    .into_iter()
                    .chain(&root.children)
                    .for_each(|screen| note(SubjectKind::Menu, &screen.name, Evidence::Baseline));
            }
        }
        // A real frame is evidence only for what it is a picture of, whatever we draw beside it.
        for expectation in &step.expect {
            if let Test::RealFrame { reference, .. } = &expectation.get_ref().test {
                let real: RealFrame = figures::read(&bench.suite.figures(reference))?;
                real.subjects
                    .iter()
                    .for_each(|subject| note(subject.kind, &subject.id, Evidence::Game));
            }
        }
    }
    Ok(seen)
}
