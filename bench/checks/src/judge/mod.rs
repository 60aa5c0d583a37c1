//! Plays one session from start to end. Its expectations become findings, and its captures go to the caller.

mod expectations;
pub mod frames;
pub(crate) mod layout;
pub(crate) mod page;
mod real_frames;
mod sounds;

use std::collections::BTreeMap;
use std::sync::Arc;

use expectations::{StepEnd, Watcher};
use page::PageComparison;
use pitwall_compare::sound::{Sound, loudest_db};
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::interface;
use pitwall_session::language::{CaptureKind, Expectation, Script, Step, Test};
use pitwall_session::mirror::PageMirror;
use pitwall_session::network::Exchange;
use pitwall_session::player::{AudioMode, Player};
use pitwall_session::render::Frame;
use pitwall_session::trace::StepTrace;
use soccar::Presentation;
use soccar::sim::Play;
use soccar_io::Result;
use soccar_rlbot::Attendance;
use toml::Spanned;

use crate::results::{Evidence, Finding};

/// Something that a step captured.
#[derive(Clone, Copy)]
pub struct Captured<'a> {
    pub name: &'a str,
    pub step: &'a Step,
    /// The ticks played before the step, and after it.
    pub ticks: [u64; 2],
    pub data: CaptureData<'a>,
}

#[derive(Clone, Copy)]
pub enum CaptureData<'a> {
    Frame(&'a Frame),
    Sound(&'a Sound),
    Values(&'a str),
    Ui(&'a str),
}

impl CaptureData<'_> {
    pub fn kind(&self) -> CaptureKind {
        match self {
            Self::Frame(_) => CaptureKind::Frame,
            Self::Sound(_) => CaptureKind::Sound,
            Self::Values(_) => CaptureKind::Values,
            Self::Ui(_) => CaptureKind::Ui,
        }
    }
}

type OnCapture<'a> = &'a mut dyn FnMut(Captured) -> Result<Vec<Finding>>;

pub struct PlayedSession {
    pub findings: Vec<Finding>,
    /// Each hash that was expected, with the one that was found.
    pub hashes: Vec<[String; 2]>,
    pub player: Player,
    /// The page that played it too, if one did.
    pub mirror: Option<PageMirror>,
}

pub struct SessionJudge<'a> {
    environment: &'a Environment,
    /// The suite, for expectations that read the real game's figures.
    suite: Option<&'a Suite>,
    script: &'a Script,
    player: Player,
    page: Option<PageComparison>,
    /// How many captures of sound are still to come. After the last, nothing is mixed.
    sounds_left: usize,
    /// The level of each sound captured so far.
    levels_db: BTreeMap<String, f32>,
    findings: Vec<Finding>,
    hashes: Vec<[String; 2]>,
    place_of: Box<dyn Fn(usize) -> String>,
}

impl<'a> SessionJudge<'a> {
    /// If the session or the environment asks for a browser, a page plays too, and the captures are the page's.
    pub fn new(
        environment: &'a Environment,
        suite: Option<&'a Suite>,
        script: &'a Script,
    ) -> Result<Self> {
        let mut judge = Self::native(environment, suite, script)?;
        if let Some(graphics) = script.session.browser.or(environment.browser)
            && judge.player.cluster.is_none()
        {
            let replay = judge.player.replay.as_deref();
            let mirror =
                PageMirror::open(environment.chromium()?, &script.session, graphics, replay)?;
            judge.page = Some(PageComparison::new(mirror));
        }
        Ok(judge)
    }

    pub fn native(
        environment: &'a Environment,
        suite: Option<&'a Suite>,
        script: &'a Script,
    ) -> Result<Self> {
        let player = Player::new(environment, script)?;
        Ok(Self {
            environment,
            suite,
            script,
            player,
            page: None,
            sounds_left: script.session.steps().filter(|step| step.sound.is_some()).count(),
            levels_db: BTreeMap::new(),
            findings: Vec::new(),
            hashes: Vec::new(),
            place_of: Box::new(script.document.places()),
        })
    }

    /// Mixes every tick, for a caller that listens itself.
    pub fn mixing_every_tick(self) -> Self {
        Self { sounds_left: usize::MAX, ..self }
    }

    /// Plays every step. `on_tick` is called at the start and after every tick. It stops early if a wait times out or a
    /// control is missed.
    pub fn play(
        self,
        on_capture: OnCapture,
        on_tick: &mut dyn FnMut(&Player),
    ) -> Result<PlayedSession> {
        self.play_presenting(&[], on_capture, on_tick)
    }

    /// Like [`Self::play`], but faster: each step presents only what it or a later step reads.
    pub fn judge(
        self,
        on_capture: OnCapture,
        on_tick: &mut dyn FnMut(&Play),
    ) -> Result<Vec<Finding>> {
        let mut limits = Vec::new();
        if self.page.is_none() && self.player.cluster.is_none() {
            let mut needed = Presentation::Nothing;
            for step in self.script.session.steps.iter().rev() {
                needed = needed.max(step.get_ref().presentation());
                limits.push(needed);
            }
            limits.reverse();
        }
        Ok(self
            .play_presenting(&limits, on_capture, &mut |player| on_tick(player.game.play()))?
            .findings)
    }

    /// `limits` has the most that each step presents. With none, every step presents everything.
    fn play_presenting(
        mut self,
        limits: &[Presentation],
        on_capture: OnCapture,
        on_tick: &mut dyn FnMut(&Player),
    ) -> Result<PlayedSession> {
        on_tick(&self.player);
        for (index, step) in self.script.session.steps.iter().enumerate() {
            if let Some(limit) = limits.get(index) {
                self.player.game.present_at_most(*limit);
            }
            if !self.step(step, on_capture, on_tick)? {
                break;
            }
        }
        if let Some(page) = &mut self.page {
            self.findings.extend(page.finish(&self.player)?);
        }
        self.findings.extend(self.player.attendance().iter().map(attendance));
        Ok(PlayedSession {
            findings: self.findings,
            hashes: self.hashes,
            player: self.player,
            mirror: self.page.map(|page| page.mirror),
        })
    }

    /// Plays only the script's last step, on a player that has played the rest.
    pub fn play_last(mut self, player: Player) -> Result<(Vec<Finding>, Player)> {
        self.player = player;
        self.sounds_left = usize::MAX;
        if let Some(step) = self.script.session.steps.last() {
            self.step(step, &mut |_| Ok(Vec::new()), &mut |_| {})?;
        }
        Ok((self.findings, self.player))
    }

    fn note(&mut self, offset: usize, finding: Finding) {
        self.findings.push(Finding { place: Some((self.place_of)(offset)), ..finding });
    }

    /// Returns whether the session can go on.
    fn step(
        &mut self,
        spanned: &Spanned<Step>,
        on_capture: OnCapture,
        on_tick: &mut dyn FnMut(&Player),
    ) -> Result<bool> {
        let step = spanned.get_ref();
        let offset = spanned.span().start;
        let earlier_calls = self.player.traffic().len();
        self.choose_audio_mode(step);
        self.player.set_up(step);

        let first = self.player.tick();
        let mut watchers = self.watchers(step)?;
        let mut trace = step.values.as_ref().map(|_| StepTrace::begin(step, &self.player));
        let arrived = self.player.run(step, &mut |player| {
            for watcher in &mut watchers {
                watcher.see(&player.game);
            }
            if let Some(trace) = &mut trace {
                trace.see(player);
            }
            if let Some(page) = &mut self.page {
                page.see(&player.game);
            }
            on_tick(player);
        });
        let last = self.player.tick();
        if let Some(finding) = self.judge_arrival(step, arrived, last - first) {
            self.note(offset, finding.at(last));
        }
        if !arrived {
            return Ok(false);
        }
        for wanted in &step.calls {
            let finding = judge_call(wanted, &self.player.traffic()[earlier_calls..]);
            self.note(offset, finding.at(last));
        }

        let (frame, sound) = self.capture(step, offset, first)?;
        let tree = step
            .ui
            .as_ref()
            .map(|_| interface::tree(&self.player.game, self.script.session.size()));
        let captured = [
            frame.as_ref().map(CaptureData::Frame),
            sound.as_ref().map(CaptureData::Sound),
            trace.as_ref().map(|trace| CaptureData::Values(trace.text())),
            tree.as_deref().map(CaptureData::Ui),
        ];
        for ((_, name), data) in step.captures().zip(captured.into_iter().flatten()) {
            for finding in on_capture(Captured { name, step, ticks: [first, last], data })? {
                self.note(offset, finding);
            }
        }
        self.judge_expectations(step, &watchers, frame.as_ref(), sound.as_ref());
        if let (Some(name), Some(sound)) = (&step.sound, &sound) {
            self.levels_db.insert(name.to_lowercase(), loudest_db(sound));
        }
        Ok(true)
    }

    /// Sound is mixed only while this step or a later one captures it.
    fn choose_audio_mode(&mut self, step: &Step) {
        self.player.audio.clear();
        if step.sound.is_some() {
            self.player.audio_mode = AudioMode::KeepAll;
            self.sounds_left -= 1;
        } else if self.sounds_left > 0 {
            self.player.audio_mode = AudioMode::KeepLatestTick;
        } else {
            self.player.audio_mode = AudioMode::Off;
        }
    }

    /// One for each of the step's expectations.
    fn watchers(&self, step: &Step) -> Result<Vec<Watcher>> {
        let pack = self.environment.assets().pack();
        let watcher = |expectation: &Spanned<Expectation>| {
            Watcher::new(expectation.get_ref(), step, &self.player.game, pack, self.suite)
                .map_err(|error| self.script.document.error(expectation.span(), &error.to_string()))
        };
        step.expect.iter().map(watcher).collect()
    }

    /// The finding of a step that missed a control, or that waited for an event.
    fn judge_arrival(&mut self, step: &Step, arrived: bool, ticks: u64) -> Option<Finding> {
        if let Some((name, why)) = self.player.missed.take() {
            let summary = format!("{why}; the rest of the session was not played");
            return Some(Finding::new(
                format!("control `{name}`"),
                Evidence::Baseline,
                false,
                summary,
            ));
        }
        let event = step.until.as_ref()?;
        let summary = if arrived {
            format!("it came after {ticks} ticks")
        } else {
            format!(
                "it did not come within {}, so the rest of the session was not played",
                step.longest()
            )
        };
        Some(Finding::new(format!("wait for {event}"), Evidence::Baseline, arrived, summary))
    }

    /// The frame and the sound that the step asks for. If a page is playing too, they are the page's.
    fn capture(
        &mut self,
        step: &Step,
        offset: usize,
        first_tick: u64,
    ) -> Result<(Option<Frame>, Option<Sound>)> {
        let game = &self.player.game;
        let session = &self.script.session;
        let mut frame = match step.frame {
            None => None,
            Some(_) if step.expect.is_empty() => Some(self.environment.capture(game, session)?),
            Some(_) => Some(self.environment.capture_with_owners(game, session)?),
        };
        let mut sound = step.sound.as_ref().map(|_| Sound::from_stereo(&self.player.audio));
        if let (Some(page), Some(frame)) = (&mut self.page, &mut frame) {
            let finding = page.swap_frame(&self.player, frame)?;
            self.note(offset, finding);
        }
        if let (Some(page), Some(sound)) = (&mut self.page, &mut sound) {
            let finding = page.swap_sound(&self.player, first_tick, sound)?;
            self.note(offset, finding);
        }
        Ok((frame, sound))
    }

    fn judge_expectations(
        &mut self,
        step: &Step,
        watchers: &[Watcher],
        frame: Option<&Frame>,
        sound: Option<&Sound>,
    ) {
        for (watcher, expectation) in watchers.iter().zip(&step.expect) {
            let end = StepEnd {
                script: self.script,
                pack: self.environment.assets().pack(),
                game: &self.player.game,
                frame,
                sound: sound.map(|sound| (sound, &step.sound_limits)),
                earlier_levels_db: &self.levels_db,
            };
            let Expectation { test, known_gap, fitted, .. } = expectation.get_ref();
            if let Test::Hash(wanted) = test {
                self.hashes.push([wanted.clone(), end.game.play().state_hash().to_string()]);
            }
            let mut finding = watcher.judge(&end).with_known_gap(known_gap.as_ref());
            finding.mark_fitted(fitted.unwrap_or(self.script.session.fitted));
            self.note(expectation.span().start, finding);
        }
    }
}

/// Fails if an outside bot missed any tick, since the session then does not show that bot's play.
fn attendance(&Attendance { car, ticks, answered, first_missed }: &Attendance) -> Finding {
    let mut summary =
        format!("it answered {answered} of the {ticks} ticks in which it could drive");
    if answered < ticks {
        summary += "; it left, or took longer than --bot-wait";
    }
    let what = format!("the bot of car {}", car + 1);
    Finding { tick: first_missed, ..Finding::new(what, Evidence::None, answered == ticks, summary) }
}

/// Whether the call or push `wanted` is in a step's `traffic`.
fn judge_call(wanted: &str, traffic: &[Arc<Exchange>]) -> Finding {
    const MOST_LISTED: usize = 20;
    if traffic.iter().any(|exchange| exchange.is(wanted)) {
        return Finding::new(wanted, Evidence::Baseline, true, "it came");
    }
    let mut finding = Finding::new(wanted, Evidence::Baseline, false, "it did not come");
    for exchange in traffic.iter().take(MOST_LISTED) {
        let refusal = exchange.refusal.as_deref().unwrap_or("");
        finding.details.push(format!("came instead: {} {refusal}", exchange.name));
    }
    finding
}
