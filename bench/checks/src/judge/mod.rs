//! Plays one session from start to end. Its expectations become findings, and its captures go to the caller.

mod expectations;
pub(crate) mod frames;
pub(crate) mod layout;
pub(crate) mod page;
mod real_frames;
mod sounds;

use std::collections::BTreeMap;
use std::sync::Arc;

use expectations::{Ending, Watcher};
use page::Twin;
use pitwall_compare::sound::{Sound, loudest_db};
use pitwall_references::suite::Suite;
use pitwall_session::environment::Studio;
use pitwall_session::interface;
use pitwall_session::language::{CaptureKind, Expectation, Script, Step};
use pitwall_session::mirror::Mirror;
use pitwall_session::network::Exchange;
use pitwall_session::player::{Hearing, Player};
use pitwall_session::render::Frame;
use pitwall_session::trace::StepTrace;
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
    pub content: Content<'a>,
}

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Frame(&'a Frame),
    Sound(&'a Sound),
    Values(&'a str),
    Ui(&'a str),
}

impl Content<'_> {
    pub fn kind(&self) -> CaptureKind {
        match self {
            Self::Frame(_) => CaptureKind::Frame,
            Self::Sound(_) => CaptureKind::Sound,
            Self::Values(_) => CaptureKind::Values,
            Self::Ui(_) => CaptureKind::Ui,
        }
    }
}

type Keep<'a> = &'a mut dyn FnMut(Captured) -> Result<Vec<Finding>>;

pub struct Played {
    pub findings: Vec<Finding>,
    pub player: Player,
    /// The page that played it too, if one did.
    pub mirror: Option<Mirror>,
}

pub struct Performance<'a> {
    studio: &'a Studio,
    /// The suite, for expectations that read the real game's figures.
    suite: Option<&'a Suite>,
    script: &'a Script,
    player: Player,
    twin: Option<Twin>,
    /// How many captures of sound are still to come. After the last, nothing is mixed.
    sounds_left: usize,
    /// The level of each sound captured so far.
    levels_db: BTreeMap<String, f32>,
    findings: Vec<Finding>,
    place_of: Box<dyn Fn(usize) -> String>,
}

impl<'a> Performance<'a> {
    /// If the session or the environment asks for a browser, a page plays too, and the captures are the page's.
    pub fn new(studio: &'a Studio, suite: Option<&'a Suite>, script: &'a Script) -> Result<Self> {
        let mut runner = Self::native(studio, suite, script)?;
        if let Some(graphics) = script.session.browser.or(studio.browser)
            && runner.player.rig.is_none()
        {
            let replay = runner.player.replay.as_deref();
            let mirror = Mirror::open(studio.chromium()?, &script.session, graphics, replay)?;
            runner.twin = Some(Twin::new(mirror));
        }
        Ok(runner)
    }

    pub fn native(
        studio: &'a Studio,
        suite: Option<&'a Suite>,
        script: &'a Script,
    ) -> Result<Self> {
        let player = Player::new(studio, script)?;
        Ok(Self {
            studio,
            suite,
            script,
            player,
            twin: None,
            sounds_left: script.session.steps().filter(|step| step.sound.is_some()).count(),
            levels_db: BTreeMap::new(),
            findings: Vec::new(),
            place_of: Box::new(script.document.places()),
        })
    }

    /// Mixes every tick, for a caller that listens itself.
    pub fn heard_throughout(self) -> Self {
        Self { sounds_left: usize::MAX, ..self }
    }

    /// Plays every step. `watch` is called at the start and after every tick. It stops early if a wait times out or a
    /// control is missed.
    pub fn play(self, keep: Keep, watch: &mut dyn FnMut(&Player)) -> Result<Played> {
        self.play_presenting(usize::MAX, keep, watch)
    }

    /// Like [`Self::play`], but faster: after the last step that looks or listens, only the match is simulated.
    pub fn judge(self, keep: Keep, watch: &mut dyn FnMut(&Play)) -> Result<Vec<Finding>> {
        let steps = &self.script.session.steps;
        let presented = match (&self.twin, &self.player.rig) {
            (None, None) => steps
                .iter()
                .rposition(|step| !step.get_ref().reads_only_the_match())
                .map_or(0, |last| last + 1),
            _ => steps.len(),
        };
        Ok(self.play_presenting(presented, keep, &mut |player| watch(player.game.play()))?.findings)
    }

    fn play_presenting(
        mut self,
        presented_steps: usize,
        keep: Keep,
        watch: &mut dyn FnMut(&Player),
    ) -> Result<Played> {
        watch(&self.player);
        for (index, step) in self.script.session.steps.iter().enumerate() {
            if index >= presented_steps {
                self.player.game.stop_presenting();
            }
            if !self.step(step, keep, watch)? {
                break;
            }
        }
        if let Some(twin) = &mut self.twin {
            self.findings.extend(twin.conclude(&self.player)?);
        }
        self.findings.extend(self.player.attendance().iter().map(attendance));
        Ok(Played {
            findings: self.findings,
            player: self.player,
            mirror: self.twin.map(|twin| twin.mirror),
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
        keep: Keep,
        watch: &mut dyn FnMut(&Player),
    ) -> Result<bool> {
        let step = spanned.get_ref();
        let offset = spanned.span().start;
        let earlier_calls = self.player.traffic().len();
        self.choose_audio_mode(step);
        self.player.place(step);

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
            if let Some(twin) = &mut self.twin {
                twin.see(&player.game);
            }
            watch(player);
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
        let contents = [
            frame.as_ref().map(Content::Frame),
            sound.as_ref().map(Content::Sound),
            trace.as_ref().map(|trace| Content::Values(trace.text())),
            tree.as_deref().map(Content::Ui),
        ];
        for ((_, name), content) in step.captures().zip(contents.into_iter().flatten()) {
            for finding in keep(Captured { name, step, ticks: [first, last], content })? {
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
            self.player.hearing = Hearing::Everything;
            self.sounds_left -= 1;
        } else if self.sounds_left > 0 {
            self.player.hearing = Hearing::LatestTick;
        } else {
            self.player.hearing = Hearing::Nothing;
        }
    }

    /// One for each of the step's expectations.
    fn watchers(&self, step: &Step) -> Result<Vec<Watcher>> {
        let pack = self.studio.assets().pack();
        let watcher = |expectation: &Spanned<Expectation>| {
            Watcher::new(expectation.get_ref(), step, &self.player.game, pack, self.suite)
                .map_err(|error| self.script.document.error(expectation.span(), &error.to_string()))
        };
        step.expect.iter().map(watcher).collect()
    }

    /// The finding of a step that missed a control, or that waited for an event.
    fn judge_arrival(&mut self, step: &Step, arrived: bool, ticks: u64) -> Option<Finding> {
        if let Some((name, why)) = self.player.missed.take() {
            let gist = format!("{why}; the rest of the session was not played");
            return Some(Finding::new(
                format!("control `{name}`"),
                Evidence::Baseline,
                false,
                gist,
            ));
        }
        let event = step.until.as_ref()?;
        let gist = if arrived {
            format!("it came after {ticks} ticks")
        } else {
            format!(
                "it did not come within {}, so the rest of the session was not played",
                step.longest()
            )
        };
        Some(Finding::new(format!("wait for {event}"), Evidence::Baseline, arrived, gist))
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
            Some(_) if step.expect.is_empty() => Some(self.studio.capture(game, session)?),
            Some(_) => Some(self.studio.capture_with_owners(game, session)?),
        };
        let mut sound = step.sound.as_ref().map(|_| Sound::from_stereo(&self.player.audio));
        if let (Some(twin), Some(frame)) = (&mut self.twin, &mut frame) {
            let finding = twin.swap_frame(&self.player, frame)?;
            self.note(offset, finding);
        }
        if let (Some(twin), Some(sound)) = (&mut self.twin, &mut sound) {
            let finding = twin.swap_sound(&self.player, first_tick, sound)?;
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
            let ending = Ending {
                pack: self.studio.assets().pack(),
                game: &self.player.game,
                frame,
                sound: sound.map(|sound| (sound, &step.sound_limits)),
                earlier_levels_db: &self.levels_db,
            };
            let Expectation { known_gap, fitted, .. } = expectation.get_ref();
            let mut finding = watcher.judge(&ending).allowing(known_gap.as_ref());
            finding.mark_fitted(fitted.unwrap_or(self.script.session.fitted));
            self.note(expectation.span().start, finding);
        }
    }
}

/// Fails if an outside bot missed any tick, since the session then does not show that bot's play.
fn attendance(&Attendance { car, ticks, answered, first_missed }: &Attendance) -> Finding {
    let mut gist = format!("it answered {answered} of the {ticks} ticks in which it could drive");
    if answered < ticks {
        gist += "; it left, or took longer than --bot-wait";
    }
    let what = format!("the bot of car {}", car + 1);
    Finding { tick: first_missed, ..Finding::new(what, Evidence::None, answered == ticks, gist) }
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
