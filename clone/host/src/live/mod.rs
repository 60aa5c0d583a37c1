//! A game that a person is playing: paced by a clock, and recorded all the while.

mod calling;
mod files;

use std::collections::VecDeque;
use std::sync::Arc;

use soccar::audio::{Command, Conductor, Cues};
use soccar::net::{Line, Switchboard};
use soccar::sim::{Controls, Event};
use soccar::{Action, Assets, Axis, Button, Errand, Game, Input, Opening, Reel, Viewing};

use crate::devices::Grip;
use crate::pacing::Pacer;
use crate::recording::{Moment, Recording};
use crate::{Change, Pad, ProfileKeeper, Start};

/// From these shares of a recording's room, a new one begins: with the next game that a menu starts,
/// so that a whole match fits, and at Free Play's next kickoff.
const RENEW_FROM: [f64; 2] = [0.3, 0.75];

const LONGEST_PASTE: usize = 500;

/// Drivers that are not part of the game.
pub trait Outside {
    /// What the game must wait for before its first tick, in words for the player.
    fn awaited(&mut self, game: &Game) -> Option<String>;
    /// Shows them the game, and returns each of their cars with its controls for the next tick.
    fn exchange(&mut self, game: &Game) -> Vec<(usize, Controls)>;
}

/// What a host is asked to do.
#[derive(Debug)]
pub enum Request {
    /// Save this session: the player asked.
    Save(String),
    /// This session has filled up, and another has begun.
    Filled(String),
    /// This session has ended because a menu has loaded a game, which begins another. So a game's recording
    /// replays whatever becomes of the menus that led to it.
    Ended(String),
    FullScreen,
    Quit,
    /// Read this file for [`Live::open_replay`], or let the player pick one.
    OpenReplay(Option<String>),
    Link(Viewing),
    /// Give the player something that leads a friend to this match.
    Invite(soccar::Joining),
    /// Save this session, which starts from a moment of a replay.
    SaveMoment(String),
    /// Save this profile where the player can find it.
    ExportProfile(String),
    /// Let the player pick a file for [`Live::import_profile`].
    PickProfile,
}

pub struct Live {
    game: Game,
    assets: Assets,
    start: Start,
    /// The last that was opened.
    replay: Option<(String, Arc<Reel>)>,
    /// One that was dropped on a match, while the player is being asked.
    dropped: Option<(Viewing, Option<Reel>)>,
    pacer: Pacer,
    /// Not yet played, in the order of their times.
    waiting: VecDeque<(f64, Change)>,
    held: Grip,
    /// What the last tick took to be held.
    seen: Grip,
    wheel: f64,
    pad: Pad,
    recording: Recording,
    /// The session, if it filled up during a match, which plays on unrecorded.
    finished: Option<String>,
    conductor: Conductor,
    pub outside: Option<Box<dyn Outside>>,
    /// Without one, no host can be reached.
    pub line: Option<Box<dyn Line>>,
    switchboard: Switchboard,
    backend: (Box<dyn soccar::backend::Carrier>, Option<crate::LoginKeeper>),
    /// Something that no recording may have has happened, so none is kept until the next can begin.
    is_unrecorded: bool,
    pub keeper: Option<ProfileKeeper>,
    /// The game's setup has changed since the keeper saw it.
    has_changed: bool,
    has_focus: bool,
    has_played: bool,
    /// For the host to take, and to hand to a mixer.
    pub commands: Vec<Command>,
    /// For the host to take.
    pub requests: Vec<Request>,
}

impl Live {
    pub fn new(assets: &Assets, start: &Start) -> Result<Self, soccar::SetupError> {
        Game::new(assets, start.setup()).map(|game| Self::of(game, assets, start))
    }

    /// `game` is new, and was set up from `start`.
    pub fn of(game: Game, assets: &Assets, start: &Start) -> Self {
        Self {
            game,
            assets: assets.clone(),
            start: start.clone(),
            replay: None,
            dropped: None,
            pacer: Pacer::default(),
            waiting: VecDeque::new(),
            held: Grip::default(),
            seen: Grip::default(),
            pad: Pad::default(),
            wheel: 0.0,
            finished: None,
            outside: None,
            line: None,
            switchboard: Switchboard::default(),
            backend: Self::no_backend(),
            is_unrecorded: false,
            keeper: None,
            has_changed: false,
            has_focus: true,
            has_played: false,
            recording: Recording::default(),
            conductor: Conductor::new(assets.pack()),
            commands: Vec::new(),
            requests: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// For assets that have grown.
    pub fn set_assets(&mut self, assets: &Assets) {
        self.assets = self
            .replay
            .clone()
            .into_iter()
            .fold(assets.clone(), |assets, (name, reel)| assets.with_replay(name, reel));
        self.game.set_assets(&self.assets);
    }

    pub fn set_focused(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
        if !has_focus {
            self.release_keys();
        }
    }

    /// The wheel has turned by this many notches, towards the player. Parts of a notch add up.
    pub fn scroll(&mut self, at_s: f64, notches: f64) {
        self.wheel = (self.wheel + notches).clamp(-3.0, 3.0);
        while self.wheel.abs() >= 1.0 {
            let button = soccar::Button::named(crate::WHEEL[usize::from(self.wheel > 0.0)]);
            button.into_iter().for_each(|button| {
                [true, false]
                    .into_iter()
                    .for_each(|down| self.change(at_s, Change::Button(button, down)))
            });
            self.wheel -= self.wheel.signum();
        }
    }

    /// What is selected in the field that is open, for the clipboard. With `cuts`, it is removed.
    pub fn copy(&mut self, at_s: f64, cuts: bool) -> Option<String> {
        let text = self.game.selected_text()?;
        if cuts {
            self.change(at_s, Change::Text(soccar::ui::widgets::Field::ERASE));
        }
        Some(text)
    }

    /// What the clipboard holds, for the field that is open.
    pub fn paste(&mut self, at_s: f64, text: &str) {
        let characters = text
            .trim()
            .chars()
            .take(LONGEST_PASTE)
            .map(|each| if each.is_whitespace() { ' ' } else { each });
        characters
            .filter(|each| !each.is_control())
            .for_each(|each| self.change(at_s, Change::Text(each)));
    }

    pub fn notify(&mut self, text: &str) {
        self.game.notify(text);
    }

    /// Tells a player who starts in play where to find the controls.
    pub fn welcome(&mut self) {
        if self.game.is_in_menu() {
            return;
        }
        let hint = |(action, words)| {
            Some(format!(
                "{} {words}",
                self.game.setup().bindings.buttons(action).first()?.name().to_uppercase()
            ))
        };
        let hints: Vec<_> =
            [(Action::Help, "SHOWS THE CONTROLS"), (Action::Pause, "OPENS THE MENU")]
                .into_iter()
                .filter_map(hint)
                .collect();
        self.notify(&hints.join("     "));
    }

    /// For a window or a tab.
    pub fn title(&self) -> String {
        match self.game.play().score() {
            [blue, orange]
                if matches!(self.game.play().phase(), soccar::sim::Phase::Podium { .. }) =>
            {
                format!("soccar {blue} - {orange}, final")
            }
            [0, 0] => "soccar".into(),
            [blue, orange] => format!("soccar {blue} - {orange}"),
        }
    }

    /// The tick that `at_s` falls in acts on it.
    pub fn change(&mut self, at_s: f64, change: Change) {
        self.waiting
            .insert(self.waiting.partition_point(|(other_s, _)| *other_s <= at_s), (at_s, change));
    }

    /// The next tick acts on whatever has moved.
    pub fn set_pad(&mut self, pad: Pad) {
        pad.changes_since(std::mem::replace(&mut self.pad, pad))
            .for_each(|change| self.change(f64::MIN, change));
    }

    /// For when focus is lost, after which no release would be reported.
    pub fn release_keys(&mut self) {
        let is_key =
            |change: &Change| matches!(change, Change::Button(key, _) if !key.is_on_a_gamepad());
        self.waiting.retain(|(_, change)| !is_key(change));
        let releases = self.held.keys.clone().into_iter().map(|key| Change::Button(key, false));
        releases.filter(is_key).for_each(|change| self.change(f64::MIN, change));
    }

    /// A script's input, which is not recorded.
    pub fn script(&mut self, input: Input) {
        self.game.input(input);
    }

    /// No time passes for the game until the next [`Live::advance`].
    pub fn pause(&mut self) {
        self.pacer = Pacer::default();
    }

    /// Plays the ticks that are due, showing each to `watch`. Returns the blend to draw with.
    pub fn advance(&mut self, now_s: f64, mut watch: impl FnMut(&Game)) -> f32 {
        if self.game.play().tick() == 0
            && let Some(outside) = &mut self.outside
        {
            let awaited = outside.awaited(&self.game);
            self.notify(awaited.as_deref().unwrap_or("THE BOTS ARE HERE"));
            if awaited.is_some() {
                self.pause();
                self.waiting.clear();
            }
        }
        self.call_backend();
        while let Some(ends_s) = self.pacer.take(now_s, self.game.speed()) {
            // What has come by now belongs to the last tick of a frame, and not to the first.
            if let Some(line) = self
                .line
                .as_deref_mut()
                .filter(|_| self.pacer.blend(now_s, self.game.speed()) < 1.0)
            {
                self.switchboard.deliver(line, &mut self.game);
            }
            self.tick(ends_s);
            watch(&self.game);
            self.renew_if_full();
        }
        self.call_backend();
        if let Some(keeper) = self.keeper.as_mut().filter(|_| std::mem::take(&mut self.has_changed))
        {
            keeper.keep(self.game.setup()).unwrap_or_else(|cause| self.game.notify(&cause));
        }
        self.pacer.blend(now_s, self.game.speed())
    }

    fn opens_chat(&self, keys: &[Button]) -> bool {
        let bindings = self.game.setup().bindings.iter();
        let mut chats =
            bindings.filter(|(action, _)| matches!(action, Action::Chat | Action::TeamChat));
        chats.any(|(_, own)| keys.iter().any(|key| own.contains(key)))
    }

    /// Plays one tick, with the input up to `ends_s`.
    pub fn tick(&mut self, ends_s: f64) {
        let (mut tapped, mut moment) = (Vec::new(), Moment::default());
        while let Some(&(_, change)) = self.waiting.front().filter(|(at_s, _)| *at_s <= ends_s) {
            // A click lands where the pointer was, and a letter in the field that the key before it has opened.
            let is_ordered = self.game.takes_text()
                || (self.game.is_in_menu() && matches!(change, Change::Point(_) | Change::Text(_)));
            let waits_for_chat = matches!(change, Change::Text(_)) && self.opens_chat(&tapped);
            if (is_ordered && !tapped.is_empty()) || waits_for_chat {
                break;
            }
            if let Change::Button(key, true) = change {
                if self.held.keys.contains(&key) {
                    // A held key repeats.
                    self.waiting.pop_front();
                    continue;
                }
                // A second press waits until a tick has seen the release, or a double jump would be one.
                if tapped.contains(&key) || self.seen.keys.contains(&key) {
                    break;
                }
                tapped.push(key);
            }
            self.waiting.pop_front();
            self.held.apply(change);
            self.game.input(match change {
                Change::Button(button, down) => Input::Button { button, down },
                Change::Axis(axis, value) => Input::Axis { axis, value },
                Change::Text(character) if self.game.takes_text() => {
                    moment.typed.push(character);
                    Input::Text(character)
                }
                Change::Point(at) if self.game.is_in_menu() => {
                    Input::Point(*moment.pointer.insert(at))
                }
                Change::DropReplay => {
                    moment.drops_replay = true;
                    Input::DropReplay
                }
                Change::Text(_) | Change::Point(_) => continue,
            });
        }
        for (car, asked) in self
            .outside
            .iter_mut()
            .flat_map(|outside| outside.exchange(&self.game))
            .collect::<Vec<_>>()
        {
            let [throttle, steer, pitch, yaw, roll] =
                [asked.throttle, asked.steer, asked.pitch, asked.yaw, asked.roll]
                    .map(|axis| Axis::rounded(axis) + 0.0);
            let controls = Controls { throttle, steer, pitch, yaw, roll, ..asked };
            self.held.drives.insert(car, controls);
            self.game.input(Input::Drive { car, controls });
        }
        self.held.drives.retain(|car, controls| {
            *controls != Controls::default()
                && self.game.setup().cars.get(*car).is_some_and(soccar::Entrant::is_outside)
        });
        let mut grip = self.held.clone();
        grip.keys.extend(tapped);
        self.seen = grip.clone();
        self.is_unrecorded |= !self.game.may_be_recorded();
        if !self.is_unrecorded {
            self.recording.add_tick(grip, moment);
        }
        let (revision, was_loading) =
            (self.game.revision(), self.game.setup().screen == Some(Opening::Loading));
        self.game.tick();
        self.has_changed |= self.game.revision() != revision;
        if let Some(line) = self.line.as_deref_mut() {
            self.switchboard.collect(line, &self.game);
        }
        self.mind_recording();
        if was_loading
            && self.game.setup().screen.is_none()
            && !std::mem::replace(&mut self.has_played, true)
        {
            self.welcome();
        }
        let (silence, is_muted) =
            (Cues::default(), !self.has_focus && self.game.setup().preferences.mute_unfocused);
        self.commands.extend(self.conductor.conduct(if is_muted {
            &silence
        } else {
            self.game.cues()
        }));
        self.requests.extend(self.game.pressed(Action::Quit).then_some(Request::Quit));
        self.requests.extend(match self.game.errand() {
            Some(Errand::OpenReplay(name)) => Some(Request::OpenReplay(name.clone())),
            Some(Errand::Invite(joining)) => Some(Request::Invite(joining.clone())),
            Some(Errand::Link(viewing)) => Some(Request::Link(viewing.clone())),
            Some(Errand::SaveMoment(setup)) => Some(Request::SaveMoment(
                crate::recording::of_moment(&self.start.playing(setup, true)),
            )),
            Some(Errand::ExportProfile) => {
                Some(Request::ExportProfile(crate::profile::export(self.game.setup())))
            }
            Some(Errand::PickProfile) => Some(Request::PickProfile),
            _ => None,
        });
        match self.game.pressed(Action::SaveRecording) {
            true if self.game.client().is_some() => self.notify("ONLINE PLAY IS NOT RECORDED"),
            true if self.is_unrecorded => {
                self.notify("Menus with a password or an account are not recorded. The next offline game will be.")
            }
            true => self.requests.push(Request::Save(self.recording())),
            false => {}
        }
        self.requests.extend(self.game.pressed(Action::FullScreen).then_some(Request::FullScreen));
        match self.game.errand() {
            Some(Errand::OpenDropped) => self.open_dropped(),
            Some(Errand::KeepOldProfile) => self.keep_old_profile(),
            _ => {}
        }
    }

    /// What has been played, as a session.
    pub fn recording(&self) -> String {
        self.finished
            .clone()
            .unwrap_or_else(|| self.recording.session(&self.start, self.game.play().state_hash()))
    }

    fn renew_if_full(&mut self) {
        let (play, fullness) = (self.game.play(), self.recording.fullness());
        let has_just_begun = self.game.began() > 0 && self.game.began() + 1 == play.tick();
        let is_loaded = has_just_begun
            && self.game.setup().screen == Some(Opening::Loading)
            && self.outside.is_none();
        let may_resume =
            self.is_unrecorded && self.game.may_be_recorded() && self.outside.is_none();
        let resumes_at_home = may_resume && self.game.is_at_home();
        let resumes = resumes_at_home || (may_resume && has_just_begun);
        let renews_from = match play.rules() {
            _ if is_loaded || resumes => 0.0,
            _ if self.is_unrecorded => f64::INFINITY,
            _ if has_just_begun => RENEW_FROM[0],
            _ if self.game.is_in_menu() || self.game.setup().training.is_some() => f64::INFINITY,
            Some(_) => f64::INFINITY,
            None if play.events().contains(&Event::Kickoff) => RENEW_FROM[1],
            None => 1.0,
        };
        if fullness < renews_from {
            if fullness >= 1.0 && self.finished.is_none() {
                self.finished = Some(self.recording());
                self.notify("THE RECORDING IS FULL, AND ENDS HERE");
            }
            return;
        }
        if !std::mem::take(&mut self.is_unrecorded) {
            self.requests
                .push(if is_loaded { Request::Ended } else { Request::Filled }(self.recording()));
        }
        let mut setup = self.game.with_choices(self.game.setup().clone());
        if resumes_at_home {
            (setup.screen, setup.notice) = (Some(Opening::MainMenu), None);
        }
        (self.start, self.finished) = (self.start.playing(&setup, self.game.ball_cam()), None);
        self.replace_game(
            Game::new(&self.assets, self.start.setup()).expect("it has started once"),
        );
        (self.recording, self.seen) = Default::default();
        let Grip { mut keys, sticks, .. } = std::mem::take(&mut self.held);
        // The button that started this game must not work its first menu too.
        keys.retain(|_| !has_just_begun && !resumes);
        let keys = keys.into_iter().map(|key| Change::Button(key, true));
        for change in
            keys.chain(sticks.into_iter().map(|(axis, position)| Change::Axis(axis, position)))
        {
            self.waiting.push_front((f64::MIN, change));
        }
        if !is_loaded && !resumes {
            self.notify(if has_just_begun {
                "A NEW RECORDING BEGINS"
            } else {
                "A NEW GAME, AND A NEW RECORDING"
            });
        }
    }

    fn mind_recording(&mut self) {
        if !self.game.may_be_recorded() {
            self.end_recording();
            self.is_unrecorded = true;
        }
    }

    fn end_recording(&mut self) {
        if self.is_recording() && self.game.play().tick() > 0 {
            self.requests.push(Request::Ended(self.recording()));
        }
    }

    /// False from an online match, a backend's screens or a form with a password, until the main menu or the next game.
    pub fn is_recording(&self) -> bool {
        !self.is_unrecorded
    }
}
