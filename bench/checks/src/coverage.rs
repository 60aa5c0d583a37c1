//! Works out which checks capture each subject that the game registers, such as an arena, a menu or a sound. Sessions
//! are played, though not drawn, so a subject counts only if it really appears in a capture.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use pitwall_references::figures::{self, RealFrame};
use pitwall_references::sounds::RealSounds;
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::{CaptureKind, Reading, Script, Test};
use pitwall_session::player::{AudioMode, Player};
use rayon::prelude::*;
use serde::Serialize;
use soccar::{Subject, SubjectKind};
use soccar_host::Backdrop;
use soccar_io::{Result, text};

use crate::baselines;
use crate::results::{Evidence, Status};
use crate::schedule::Times;

#[derive(Clone, Debug, Serialize)]
pub struct SubjectCoverage {
    pub id: String,
    pub kind: SubjectKind,
    /// The best evidence of any check that captures it and has passed.
    pub evidence: Evidence,
    /// For `game` evidence: whether the clone was tuned to every capture behind it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitted: Option<bool>,
    /// The checks that capture it, apart from those in `failing`.
    pub checks: Vec<String>,
    /// The checks that capture it, and that ran without passing.
    pub failing: Vec<String>,
}

impl SubjectCoverage {
    pub fn kind_name(&self) -> String {
        text::name_of(self.kind)
    }
}

/// The evidence that a check gives for a subject if it passes. A better claim compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    evidence: Evidence,
    is_held_out: bool,
}

impl Claim {
    const BASELINE: Self = Self { evidence: Evidence::Baseline, is_held_out: false };
}

/// Each subject, with the id and the claim of each check that captures it.
pub struct CoverageIndex(Vec<(Subject, Vec<(String, Claim)>)>);

/// The status of each check, by its id.
pub type Statuses = BTreeMap<String, Status>;

impl CoverageIndex {
    /// `scripts` has each check's id and script.
    pub(crate) fn of(
        suite: &Suite,
        environment: &Environment,
        scripts: &[(&str, &Script)],
    ) -> Result<Self> {
        let seen = scripts
            .par_iter()
            .map(|(id, script)| subjects_in(suite, environment, id, script))
            .collect::<Result<Vec<_>>>()?;
        let with_claims = |subject: Subject| {
            let checks = scripts.iter().zip(&seen);
            let claims = checks
                .filter_map(|((id, _), seen)| Some(((*id).to_owned(), *seen.get(&subject)?)))
                .collect();
            (subject, claims)
        };
        Ok(Self(soccar::subjects(environment.assets()).into_iter().map(with_claims).collect()))
    }

    pub fn graded(&self, statuses: &Statuses) -> Vec<SubjectCoverage> {
        let grade = |(subject, claims): &(Subject, Vec<(String, Claim)>)| {
            let best = best_passing(claims, statuses);
            let (failing, checks) = claims.iter().map(|(id, _)| id.clone()).partition(|id| {
                statuses.get(id).is_some_and(|own| ![Status::Pass, Status::NotRun].contains(own))
            });
            SubjectCoverage {
                id: subject.id.clone(),
                kind: subject.kind,
                evidence: best.map_or(Evidence::None, |claim| claim.evidence),
                fitted: best
                    .filter(|own| own.evidence == Evidence::Game)
                    .map(|own| !own.is_held_out),
                checks,
                failing,
            }
        };
        self.0.iter().map(grade).collect()
    }

    /// The checks that have not run, and that could improve some subject's grade. For each subject it picks the fastest
    /// of its best checks.
    pub fn worth_running(&self, statuses: &Statuses, times: &Times) -> BTreeSet<&str> {
        let mut chosen = BTreeSet::new();
        for (_, claims) in &self.0 {
            let proved = best_passing(claims, statuses);
            let untried = claims
                .iter()
                .filter(|(id, claim)| !statuses.contains_key(id) && Some(*claim) > proved);
            let best = untried.max_by_key(|(id, claim)| {
                (*claim, chosen.contains(id.as_str()), Reverse(times.of(id)))
            });
            chosen.extend(best.map(|(id, _)| id.as_str()));
        }
        chosen
    }
}

fn best_passing(claims: &[(String, Claim)], statuses: &Statuses) -> Option<Claim> {
    let passing = claims.iter().filter(|(id, _)| statuses.get(id) == Some(&Status::Pass));
    passing.map(|(_, claim)| *claim).max()
}

fn subjects_in(
    suite: &Suite,
    environment: &Environment,
    check_id: &str,
    script: &Script,
) -> Result<BTreeMap<Subject, Claim>> {
    let session = &script.session;
    let mut seen = BTreeMap::new();
    // A network path counts only if the expectation would fail when that path was never taken.
    for expectation in session.expectations() {
        if let Test::Value { probe, bounds, .. } = &expectation.test
            && bounds.excess(Reading::Number(0.0)) > 0.0
        {
            seen.extend(probe.path().map(|path| {
                (Subject { kind: SubjectKind::Net, id: path.into() }, Claim::BASELINE)
            }));
        }
    }
    // An error does not show that a service works, so only a call that is expected to succeed counts.
    let named: Vec<_> =
        session.steps().flat_map(|step| step.calls.iter().chain(&step.until)).collect();
    let is_called = |subject: &Subject| {
        matches!(subject.kind, SubjectKind::Service | SubjectKind::Push)
            && named.iter().any(|name| name.eq_ignore_ascii_case(&subject.id))
    };
    seen.extend(
        soccar::subjects(environment.assets())
            .into_iter()
            .filter(is_called)
            .map(|subject| (subject, Claim::BASELINE)),
    );
    // A session that needs Nexto's weights or a real replay may not be able to run, so it covers nothing more.
    let replay = session.start.get_ref().replay.as_ref();
    if session.has_nexto()
        || replay.is_some_and(|viewing| viewing.file != soccar::Viewing::SAMPLE)
        || session.steps().all(|step| step.frame.is_none() && step.sound.is_none())
    {
        return Ok(seen);
    }
    let mut note = |kind, id: &str, claim: Claim| {
        let best = seen.entry(Subject { kind, id: id.to_lowercase() }).or_insert(claim);
        *best = claim.max(*best);
    };
    let mut player = Player::new(environment, script)?;
    player.audio_mode = AudioMode::Off;
    for step in session.steps() {
        let has_baseline = |kind, name: &Option<String>| {
            step.has_baselines()
                && name.as_ref().is_some_and(|name| {
                    suite.baselines().join(baselines::name(check_id, kind, name)).exists()
                })
        };
        let listens = has_baseline(CaptureKind::Sound, &step.sound);
        let mut heard = BTreeSet::new();
        player.set_up(step);
        let mut listen = |player: &Player| {
            if step.sound.is_some() {
                heard.extend(player.game.cues().sounds().map(String::from));
            }
        };
        if !player.run(step, &mut listen) {
            break;
        }
        if listens {
            for sound in &heard {
                note(SubjectKind::Sound, sound, Claim::BASELINE);
            }
        }
        // A real take is evidence for a sound only if nothing else is heard with it.
        for expectation in step.expect.iter().map(|each| each.get_ref()) {
            if let (Test::Like { reference, .. }, Some(sound), 1) =
                (&expectation.test, heard.first(), heard.len())
                && let Ok(real) = RealSounds::open(suite)?.measured(reference)?
            {
                let is_held_out =
                    !real.is_fitted() && !expectation.fitted.unwrap_or(session.fitted);
                note(SubjectKind::Sound, sound, Claim { evidence: Evidence::Game, is_held_out });
            }
        }
        if has_baseline(CaptureKind::Frame, &step.frame) {
            if session.backdrop == Backdrop::Arena {
                note(
                    SubjectKind::Arena,
                    &session.start.get_ref().setup().config.arena,
                    Claim::BASELINE,
                );
            }
            if session.hud {
                let root = player.game.display_list(1.0, session.size());
                for screen in [&root].into_iter().chain(&root.children) {
                    note(SubjectKind::Menu, &screen.name, Claim::BASELINE);
                }
            }
        }
        // A real frame is evidence only for what it is a picture of, whatever we draw beside it.
        for expectation in &step.expect {
            if let Test::RealFrame { reference, .. } = &expectation.get_ref().test {
                let real: RealFrame = figures::read(&suite.figures(reference))?;
                let is_held_out = !expectation.get_ref().fitted.unwrap_or(session.fitted);
                let claim = Claim { evidence: Evidence::Game, is_held_out };
                for subject in &real.subjects {
                    note(subject.kind, &subject.id, claim);
                }
            }
        }
    }
    Ok(seen)
}
