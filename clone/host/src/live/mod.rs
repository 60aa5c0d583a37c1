//! A game that a person is playing: paced by a clock, and recorded all the while.

mod calling;
mod files;
mod renewal;
mod requests;

pub use requests::Request;
use soccar::audio::{Command, Conductor, Cues};
use soccar::net::Line;
use soccar::sim::Controls;
use soccar::{Action, Assets, Axis, Button, Game, Input, Playback, Viewing};
use std::collections::VecDeque;
use std::sync::Arc;

use crate::devices::HeldInput;
use crate::pacing::Pacer;
use crate::recording::{Recording, TickEvents};
use crate::{Change, Pad, ProfileKeeper, Start};

const LONGEST_PASTE: usize = 500;

/// Drivers that are not part of the game.
pub trait Outside {
    /// What the game must wait for before its first tick, in words for the player.
    fn awaited(&mut self, game: &Game) -> Option<String>;
    /// Shows them the game, and returns each of their cars with its controls for the next tick.
    fn exchange(&mut self, game: &Game) -> Vec<(usize, Controls)>;
}

pub struct Live {
    game: Game,
    assets: Assets,
    start: Start,
    /// The last that was opened.
    replay: Option<(String, Arc<Playback>)>,
    /// One that was dropped on a match, while the player is being asked.
    dropped: Option<(Viewing, Option<Playback>)>,
    pacer: Pacer,
    /// Not yet played, in the order of their times.
    waiting: VecDeque<(f64, Change)>,
    held: HeldInput,
    /// What the last tick took to be held.
    seen: HeldInput,
    wheel: f64,
    /// What the mouse has moved that is less than a count.
    mouse: [f64; 2],
    pad: Pad,
    recording: Recording,
    /// The session, if it filled up during a match, which plays on unrecorded.
    finished: Option<String>,
    conductor: Conductor,
    pub outside: Option<Box<dyn Outside>>,
    /// Without one, no host can be reached.
    pub line: Option<Box<dyn Line>>,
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
            held: HeldInput::default(),
            seen: HeldInput::default(),
            pad: Pad::default(),
            wheel: 0.0,
            mouse: [0.0; 2],
            finished: None,
            outside: None,
            line: None,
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
        self.assets =
            self.replay.clone().into_iter().fold(assets.clone(), |assets, (name, playback)| {
                assets.with_replay(name, playback)
            });
        self.game.input(Input::Assets(self.assets.clone().into()));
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
            if let Some(button) = button {
                for down in [true, false] {
                    self.change(at_s, Change::Button(button, down));
                }
            }
            self.wheel -= self.wheel.signum();
        }
    }

    /// The mouse has moved by these counts, to the right and downwards. Parts of a count add up.
    pub fn move_mouse(&mut self, at_s: f64, counts: [f64; 2]) {
        // A window is told of the mouse while another has it.
        if !self.has_focus {
            return;
        }
        let moved = [0, 1].map(|axis| self.mouse[axis] + counts[axis]);
        self.mouse = moved.map(f64::fract);
        if moved.iter().any(|counts| counts.abs() >= 1.0) {
            self.change(at_s, Change::Mouse(moved.map(|counts| counts as i16)));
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
        for each in characters.filter(|each| !each.is_control()) {
            self.change(at_s, Change::Text(each));
        }
    }

    pub fn notify(&mut self, text: &str) {
        self.game.input(Input::Notice(text.into()));
    }

    /// Tells a player who starts in play where to find the controls.
    pub fn welcome(&mut self) {
        if self.game.is_in_menu() {
            return;
        }
        let hint = |(action, words)| {
            Some(format!(
                "{} {words}",
                self.game.settings().bindings.buttons(action).first()?.name().to_uppercase()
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
        let is_final = self.game.play().phase().is_over();
        match self.game.play().score() {
            [blue, orange] if is_final => format!("soccar {blue} - {orange}, final"),
            [0, 0] => "soccar".into(),
            [blue, orange] => format!("soccar {blue} - {orange}"),
        }
    }

    /// The tick that `at_s` falls in acts on it.
    pub fn change(&mut self, at_s: f64, change: Change) {
        self.waiting
            .insert(self.waiting.partition_point(|(other_s, _)| *other_s <= at_s), (at_s, change));
    }

    /// Whether the last tick had it down.
    pub fn holds(&self, button: Button) -> bool {
        self.held.keys.contains(&button)
    }

    /// The next tick acts on whatever has moved.
    pub fn set_pad(&mut self, pad: Pad) {
        for change in pad.changes_since(std::mem::replace(&mut self.pad, pad)) {
            self.change(f64::MIN, change);
        }
    }

    /// For when focus is lost, after which no release would be reported.
    pub fn release_keys(&mut self) {
        let is_key =
            |change: &Change| matches!(change, Change::Button(key, _) if !key.is_on_a_gamepad());
        self.waiting.retain(|(_, change)| !is_key(change));
        let releases = self.held.keys.clone().into_iter().map(|key| Change::Button(key, false));
        for change in releases.filter(is_key) {
            self.change(f64::MIN, change);
        }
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
        if self.game.ticks() == 0
            && let Some(outside) = &mut self.outside
        {
            let awaited = outside.awaited(&self.game);
            self.notify(awaited.as_deref().unwrap_or("THE BOTS ARE HERE"));
            if awaited.is_some() {
                self.pause();
                self.waiting.clear();
            }
        }
        self.hear_backend();
        while let Some(ends_s) = self.pacer.take(now_s, self.game.speed()) {
            // What has come by now belongs to the last tick of a frame, and not to the first.
            if self.pacer.blend(now_s, self.game.speed()) < 1.0 {
                self.hear_line();
            }
            self.tick(ends_s);
            watch(&self.game);
            self.renew_if_full();
        }
        self.hear_backend();
        if let Some(keeper) = &mut self.keeper
            && std::mem::take(&mut self.has_changed)
            && let Err(cause) = keeper.keep(&self.game.setup())
        {
            self.notify(&cause);
        }
        self.pacer.blend(now_s, self.game.speed())
    }

    fn opens_chat(&self, keys: &[Button]) -> bool {
        let bindings = self.game.settings().bindings.iter();
        let mut chats =
            bindings.filter(|(action, _)| matches!(action, Action::Chat | Action::TeamChat));
        chats.any(|(_, own)| keys.iter().any(|key| own.contains(key)))
    }

    /// Plays one tick, with the input up to `ends_s`.
    pub fn tick(&mut self, ends_s: f64) {
        let mut tapped = Vec::new();
        let mut events = TickEvents::default();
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
                    events.typed.push(character);
                    Input::Text(character)
                }
                Change::Point(at) if self.game.is_in_menu() => {
                    Input::Point(*events.pointer.insert(at))
                }
                Change::Mouse(counts)
                    if !self.game.is_in_menu() && self.game.settings().uses_mouse() =>
                {
                    let sum = events.mouse.get_or_insert_default();
                    *sum = [0, 1].map(|axis| sum[axis].saturating_add(counts[axis]));
                    continue;
                }
                Change::DropReplay => {
                    events.drops_replay = true;
                    Input::DropReplay
                }
                Change::Text(_) | Change::Point(_) | Change::Mouse(_) => continue,
            });
        }
        if let Some(counts) = events.mouse {
            self.game.input(Input::Mouse(counts));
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
                && self.game.config().cars.get(*car).is_some_and(soccar::Entrant::is_outside)
        });
        let mut held_now = self.held.clone();
        held_now.keys.extend(tapped);
        self.seen = held_now.clone();
        self.is_unrecorded |= !self.game.may_be_recorded();
        if !self.is_unrecorded {
            self.recording.add_tick(held_now, events);
        }
        let revision = self.game.revision();
        let was_loading = self.game.is_loading();
        self.game.tick();
        self.has_changed |= self.game.revision() != revision;
        self.mind_recording();
        if was_loading && !self.game.is_loading() && !std::mem::replace(&mut self.has_played, true)
        {
            self.welcome();
        }
        let silence = Cues::default();
        let is_muted = !self.has_focus && self.game.settings().preferences.mute_unfocused;
        self.commands.extend(self.conductor.conduct(if is_muted {
            &silence
        } else {
            self.game.cues()
        }));
        for request in self.game.take_requests() {
            self.carry_out(request);
        }
    }
}
