//! Plays one session from start to end: its captures go to the caller, and its expectations are judged.

mod expectations;
pub(crate) mod frames;
pub(crate) mod layout;
pub(crate) mod page;
mod real_frames;
mod sounds;

use std::collections::BTreeMap;

use expectations::{Ending, Watcher};
use page::Twin;
use pitwall_compare::sound::{Sound, loudest_db};
use pitwall_references::suite::Suite;
use pitwall_session::environment::Studio;
use pitwall_session::interface;
use pitwall_session::language::{self, CaptureKind, Expectation, Probe, Script, Step};
use pitwall_session::mirror::Mirror;
use pitwall_session::network::Exchange;
use pitwall_session::player::{Hearing, Player};
use pitwall_session::render::Frame;
use pitwall_session::trace::trace_line;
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
    /// Where the real game's figures are.
    suite: Option<&'a Suite>,
    script: &'a Script,
    player: Player,
    twin: Option<Twin>,
    /// The captures of sound to come. After the last, nothing is mixed.
    sounds_left: usize,
    /// The level of each sound captured so far.
    levels_db: BTreeMap<String, f32>,
    findings: Vec<Finding>,
    place_of: Box<dyn Fn(usize) -> String>,
}

impl<'a> Performance<'a> {
    /// Where the session or the studio asks for a browser, the captures are a page's.
    pub fn new(studio: &'a Studio, suite: Option<&'a Suite>, script: &'a Script) -> Result<Self> {
        let native = Self::native(studio, suite, script)?;
        let open = |graphics| {
            Mirror::open(
                studio.chromium()?,
                &script.session,
                graphics,
                native.player.replay.as_deref(),
            )
            .map(Twin::new)
        };
        let twin = script
            .session
            .browser
            .or(studio.browser)
            .filter(|_| native.player.rig.is_none())
            .map(open)
            .transpose()?;
        Ok(Self { twin, ..native })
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

    /// `watch` is called at the start and after every tick. It stops early if a wait is in vain.
    pub fn play(self, keep: Keep, watch: &mut dyn FnMut(&Player)) -> Result<Played> {
        self.play_presenting(usize::MAX, keep, watch)
    }

    /// The findings of [`Self::play`], sooner: after the last step that looks or listens, only the match is played.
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
        (self.player, self.sounds_left) = (player, usize::MAX);
        if let Some(step) = self.script.session.steps.last() {
            self.step(step, &mut |_| Ok(Vec::new()), &mut |_| {})?;
        }
        Ok((self.findings, self.player))
    }

    fn note(&mut self, offset: usize, finding: Finding) {
        self.findings.push(Finding { place: Some((self.place_of)(offset)), ..finding });
    }

    fn step(
        &mut self,
        spanned: &Spanned<Step>,
        keep: Keep,
        watch: &mut dyn FnMut(&Player),
    ) -> Result<bool> {
        let (step, earlier) = (spanned.get_ref(), self.player.traffic().len());
        self.player.audio.clear();
        self.player.hearing = match (&step.sound, self.sounds_left) {
            (Some(_), _) => Hearing::Everything,
            (None, 0) => Hearing::Nothing,
            (None, _) => Hearing::LatestTick,
        };
        self.sounds_left -= usize::from(step.sound.is_some());
        self.player.place(step);
        let (game, first) = (&self.player.game, self.player.tick());
        let watcher = |each: &'_ Spanned<_>| {
            Watcher::new(
                Spanned::get_ref(each),
                step,
                game,
                self.studio.assets().pack(),
                self.suite,
            )
            .map_err(|error| self.script.document.error(each.span(), &error.to_string()))
        };
        let mut watchers = step.expect.iter().map(watcher).collect::<Result<Vec<_>>>()?;
        let whole = step.fields.is_empty();
        let fields = if whole && step.values.is_some() {
            Probe::traced(language::subject(game).world().car_count())
        } else {
            step.fields.clone()
        };
        let mut values =
            step.values.as_ref().map(|_| trace_line(game, &fields, whole)).unwrap_or_default();

        let arrived = self.player.run(step, &mut |player| {
            watchers.iter_mut().for_each(|watcher| watcher.see(&player.game));
            if step.values.is_some()
                && (player.tick() - first).is_multiple_of(step.every.map_or(1, |every| every.0))
            {
                values += &trace_line(&player.game, &fields, whole);
            }
            self.twin.iter_mut().for_each(|twin| twin.see(&player.game));
            watch(player);
        });
        let last = self.player.tick();
        if let Some((name, why)) = self.player.missed.take() {
            let gist = format!("{why}; the rest of the session was not played");
            self.note(
                spanned.span().start,
                Finding::new(format!("control `{name}`"), Evidence::Baseline, false, gist).at(last),
            );
        } else if let Some(event) = &step.until {
            let gist = match arrived {
                true => format!("it came after {} ticks", last - first),
                false => format!(
                    "it did not come within {}, so the rest of the session was not played",
                    step.longest()
                ),
            };
            self.note(
                spanned.span().start,
                Finding::new(format!("wait for {event}"), Evidence::Baseline, arrived, gist)
                    .at(last),
            );
        }
        if !arrived {
            return Ok(false);
        }

        for wanted in &step.calls {
            let traffic = &self.player.traffic()[earlier..];
            let has_come = traffic.iter().any(|exchange| exchange.is(wanted));
            let mut finding = Finding::new(
                wanted,
                Evidence::Baseline,
                has_come,
                if has_come { "it came" } else { "it did not come" },
            );
            let line = |exchange: &std::sync::Arc<Exchange>| {
                format!(
                    "came instead: {} {}",
                    exchange.name,
                    exchange.refusal.as_deref().unwrap_or("")
                )
            };
            finding.details.extend(traffic.iter().filter(|_| !has_come).take(20).map(line));
            self.note(spanned.span().start, finding.at(last));
        }

        let capture =
            if step.expect.is_empty() { Studio::capture } else { Studio::capture_with_owners };
        let mut frame = step
            .frame
            .as_ref()
            .map(|_| capture(self.studio, &self.player.game, &self.script.session))
            .transpose()?;
        let mut sound = step.sound.as_ref().map(|_| Sound::from_stereo(&self.player.audio));
        if let Some(twin) = &mut self.twin {
            let seen =
                frame.as_mut().map(|frame| twin.swap_frame(&self.player, frame)).transpose()?;
            let heard = sound
                .as_mut()
                .map(|sound| twin.swap_sound(&self.player, first, sound))
                .transpose()?;
            seen.into_iter()
                .chain(heard)
                .for_each(|finding| self.note(spanned.span().start, finding));
        }
        let tree = step
            .ui
            .as_ref()
            .map(|_| interface::tree(&self.player.game, self.script.session.size()));
        let contents = [
            frame.as_ref().map(Content::Frame),
            sound.as_ref().map(Content::Sound),
            step.values.as_ref().map(|_| Content::Values(&values)),
            tree.as_deref().map(Content::Ui),
        ];
        for ((_, name), content) in step.captures().zip(contents.into_iter().flatten()) {
            for finding in keep(Captured { name, step, ticks: [first, last], content })? {
                self.note(spanned.span().start, finding);
            }
        }

        let level_db = sound.as_ref().map(loudest_db);
        for (watcher, expectation) in watchers.into_iter().zip(&step.expect) {
            let ending = Ending {
                pack: self.studio.assets().pack(),
                game: &self.player.game,
                frame: frame.as_ref(),
                sound: sound.as_ref().map(|sound| (sound, &step.sound_limits)),
                earlier_levels_db: &self.levels_db,
            };
            let Expectation { known_gap, fitted, .. } = expectation.get_ref();
            let mut finding = watcher.judge(&ending).allowing(known_gap.as_ref());
            finding.mark_fitted(fitted.unwrap_or(self.script.session.fitted));
            self.note(expectation.span().start, finding);
        }
        self.levels_db.extend(step.sound.as_ref().map(|name| name.to_lowercase()).zip(level_db));
        Ok(true)
    }
}

/// A session in which an outside bot missed ticks is not that bot's play.
fn attendance(&Attendance { car, ticks, answered, first_missed }: &Attendance) -> Finding {
    let mut gist = format!("it answered {answered} of the {ticks} ticks in which it could drive");
    if answered < ticks {
        gist += "; it left, or took longer than --bot-wait";
    }
    let what = format!("the bot of car {}", car + 1);
    Finding { tick: first_missed, ..Finding::new(what, Evidence::None, answered == ticks, gist) }
}
