//! Plays a session: turns its steps into the game's input, ticks the game, and keeps the journal of input and the mixed
//! sound.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use soccar::audio::{Bank, Conductor, Mixer};
use soccar::sim::CarPlacement;
use soccar::{Action, Game, Input, SetupError};
use soccar_host::Outside;
use soccar_io::{Error, Result, text};
use soccar_rlbot::Server;
use soccar_storage::replays;

use crate::environment::Environment;
use crate::language::{Override, Script, Step};
use crate::network::{Cluster, Command, Exchange};
use crate::{interface, watching};

/// Stereo frames of sound in a tick.
pub const FRAMES_PER_TICK: usize = soccar::audio::TICK_FRAMES;

/// How long a session waits for its outside bots to join.
const BOT_JOIN_TIMEOUT: Duration = Duration::from_secs(60);

/// How much of the sound is mixed and kept. Mixing a tick costs several times as much as playing it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AudioMode {
    KeepAll,
    KeepLatestTick,
    /// Nothing is mixed. A mix depends on all earlier ticks, so it cannot be turned on again.
    Off,
}

#[derive(Clone)]
pub struct Player {
    pub game: Game,
    conductor: Conductor,
    mixer: Mixer,
    pub audio_mode: AudioMode,
    /// The mixed sound, as far as the audio mode keeps it.
    pub audio: Vec<[i16; 2]>,
    /// Every input so far, with the number of ticks played before it.
    pub journal: Vec<(u64, Input)>,
    /// The host and the other clients, in a session that has a network. `game` is then the client that the last step
    /// named, and `commands` takes the place of the journal.
    pub cluster: Option<Box<Cluster>>,
    pub commands: Vec<(u64, Command)>,
    ticks: u64,
    /// The amounts that `press` has left held, by client, car and action.
    pressed: BTreeMap<(usize, usize, Action), f32>,
    overrides: Vec<Override>,
    pinned: BTreeMap<Action, f32>,
    bot_server: Option<Arc<Mutex<Server>>>,
    /// The file of the replay that it watches.
    pub replay: Option<std::path::PathBuf>,
    /// The control or admin form that the last step could not operate, and why.
    pub missed: Option<(String, String)>,
}

impl Player {
    pub fn new(environment: &Environment, script: &Script) -> Result<Self> {
        let start = &script.session.start;
        let replay = watching::locate(script)?
            .map_err(|absent| script.document.error(start.span(), &absent.advice))?;
        let mut assets = environment.assets().clone();
        if let Some((viewing, path)) = start.get_ref().replay.as_ref().zip(replay.as_ref()) {
            assets = assets.with_replay(&viewing.file, replays::open(path)?);
        }
        let mut game = Game::new(&assets, environment.with_seeded_fault(start.get_ref().setup()))
            .map_err(|error| setup_error(script, &error))?;
        if let Some(server) = &environment.bot_server {
            let joined = server
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .gather(&game, BOT_JOIN_TIMEOUT);
            joined.map_err(|cause| script.document.error(start.span(), &cause))?;
        }
        let pack = environment.assets().pack();
        let overrides =
            script.session.overrides.iter().map(|each| each.get_ref().clone()).collect();
        let cluster = match script.session.network() {
            Some(network) => Some(Box::new(Cluster::new(environment, &network, &mut game)?)),
            None => None,
        };
        Ok(Self {
            cluster,
            commands: Vec::new(),
            ticks: 0,
            game,
            conductor: Conductor::new(pack),
            mixer: Mixer::new(Bank::new(pack)),
            audio_mode: AudioMode::KeepAll,
            audio: Vec::new(),
            journal: Vec::new(),
            pressed: BTreeMap::new(),
            overrides,
            pinned: BTreeMap::new(),
            bot_server: environment.bot_server.clone(),
            missed: None,
            replay,
        })
    }

    pub fn tick(&self) -> u64 {
        if self.cluster.is_some() { self.ticks } else { self.game.ticks() }
    }

    /// The sound of the last tick. It is empty before the first.
    pub(crate) fn latest_sound(&self) -> &[[i16; 2]] {
        &self.audio[self.audio.len().saturating_sub(FRAMES_PER_TICK)..]
    }

    /// A backend's calls and pushes so far.
    pub fn traffic(&self) -> &[Arc<Exchange>] {
        self.cluster.as_ref().map_or(&[], |cluster| cluster.traffic())
    }

    /// How many ticks each outside bot has answered.
    pub fn attendance(&self) -> Vec<soccar_rlbot::Attendance> {
        let server =
            self.bot_server.as_ref().map(|own| own.lock().unwrap_or_else(PoisonError::into_inner));
        server.map(|server| server.attendance().to_vec()).unwrap_or_default()
    }

    fn send_command(&mut self, command: Command) {
        if let Some(cluster) = &mut self.cluster {
            self.commands.push((self.ticks, command.clone()));
            let refusal = cluster.apply(&mut self.game, command);
            self.missed = self.missed.take().or(refusal.map(|why| ("admin".into(), why)));
        }
    }

    fn input(&mut self, input: Input) {
        if self.cluster.is_some() {
            return self.send_command(Command::Input(input));
        }
        self.journal.push((self.tick(), input.clone()));
        self.game.input(input);
    }

    /// Applies the part of a step that takes no time.
    pub fn set_up(&mut self, step: &Step) {
        // No `..` here, so that a new key cannot be forgotten.
        let Step {
            link,
            blackout,
            cut,
            skip_s,
            kill_host,
            admin,
            typed,
            point,
            mouse,
            drop_replay,
            watch,
            ball,
            car,
            boost,
            camera,
            release,
            press,
            // These say which game and which car the rest apply to.
            client: _,
            driver: _,
            // `run` plays these.
            click: _,
            focus: _,
            hold: _,
            tap: _,
            keys: _,
            sticks: _,
            drive: _,
            length: _,
            until: _,
            within: _,
            // These only observe, which is the caller's job.
            about: _,
            calls: _,
            frame: _,
            sound: _,
            values: _,
            ui: _,
            fields: _,
            every: _,
            baseline: _,
            frame_rules: _,
            sound_limits: _,
            values_tolerance: _,
            expect: _,
        } = step;
        self.missed = None;

        self.send_command(Command::Select(step.client()));
        if let Some(link) = link {
            self.send_command(Command::Link(*link));
        }
        if let Some(length) = blackout {
            self.send_command(Command::BlackOut(*length));
        }
        if *cut {
            self.send_command(Command::Cut);
        }
        if let Some(seconds) = skip_s {
            self.send_command(Command::Skip(*seconds));
        }
        if *kill_host {
            self.send_command(Command::KillHost);
        }
        for form in admin {
            self.send_command(Command::Admin(form.clone().into()));
        }

        for character in typed.chars() {
            self.input(Input::Text(character));
        }
        if let Some(at) = point {
            self.input(Input::Point(*at));
        }
        if let Some(counts) = mouse {
            self.input(Input::Mouse(*counts));
        }
        if *drop_replay {
            self.input(Input::DropReplay);
        }
        if let Some(watch) = watch {
            self.input(Input::Watch(*watch));
        }

        let driver = step.driver();
        if let Some(ball) = ball {
            self.input(Input::PlaceBall(ball.over(self.game.tableau().ball)));
        }
        if let Some(given) = car
            && driver < self.game.tableau().cars.len()
        {
            let now = self.game.tableau().cars[driver];
            let mut placement = CarPlacement::new(given.over(now.body), now.boost);
            placement.flip_used = given.flip_used;
            self.input(Input::PlaceCar { car: driver, placement });
        }
        if let Some(boost) = boost {
            self.input(Input::SetBoost { car: driver, boost: *boost });
        }
        if let Some(camera) = camera {
            self.input(Input::PlaceCamera(camera.0));
        }
        for (action, value) in release.iter().map(|action| (*action, 0.0)).chain(press.0.clone()) {
            self.pressed.insert((step.client(), driver, action), value);
            self.input(Input::Action { car: driver, action, value });
        }
    }

    /// Scrolls to a control and gives it the focus. To click, it then moves the pointer there.
    fn operate(
        &mut self,
        name: &str,
        clicks: bool,
        on_tick: &mut dyn FnMut(&Self),
    ) -> std::result::Result<(), String> {
        let mut give = |player: &mut Self, inputs: &[Input]| {
            for input in inputs {
                player.input(input.clone());
            }
            player.advance();
            on_tick(player);
        };
        let (index, _) = interface::find(&self.game, name)?;
        give(self, &[Input::Focus(index)]);
        if clicks && let Some(button) = soccar::Button::named("mouse-left") {
            let aim = interface::find(&self.game, name)?.1.aim.to_array().map(|at| at as i16);
            give(self, &[Input::Point(aim), Input::Button { button, down: true }]);
            give(self, &[Input::Button { button, down: false }]);
        }
        Ok(())
    }

    /// Plays the step's ticks, calling `on_tick` after each. Returns false if it waited in vain, or missed a control.
    pub fn run(&mut self, step: &Step, on_tick: &mut dyn FnMut(&Self)) -> bool {
        if self.missed.is_some() {
            return false;
        }
        let earlier = self.traffic().len();
        for (name, clicks) in step
            .click
            .iter()
            .map(|name| (name, true))
            .chain(step.focus.iter().map(|name| (name, false)))
        {
            if let Err(why) = self.operate(name, clicks, on_tick) {
                self.missed = Some((name.clone(), why));
                return false;
            }
        }
        self.hold(step, true);
        let mut arrived = step.until.is_none();
        for tick in 0..step.longest().0 {
            self.advance();
            on_tick(self);
            if tick == 0 {
                for action in step.tap.iter().filter(|action| !step.hold.0.contains_key(action)) {
                    self.release_action(step, *action);
                }
            }
            let has_come = |name: &str| {
                self.game.events().iter().any(|event| event.name() == name)
                    || self.traffic()[earlier..].iter().any(|exchange| exchange.is(name))
            };
            if step.until.as_deref().is_some_and(has_come) {
                arrived = true;
                break;
            }
        }
        self.hold(step, false);
        arrived
    }

    fn hold(&mut self, step: &Step, down: bool) {
        if down {
            for (action, value) in
                step.tap.iter().map(|action| (*action, 1.0)).chain(step.hold.0.clone())
            {
                self.input(Input::Action { car: step.driver(), action, value });
            }
        } else {
            for action in step.hold.0.keys() {
                self.release_action(step, *action);
            }
        }
        for (car, controls) in step.drives().flatten() {
            self.input(Input::Drive {
                car,
                controls: if down { controls } else { Default::default() },
            });
        }
        for &button in &step.keys {
            self.input(Input::Button { button, down });
        }
        for (&axis, &position) in &step.sticks {
            self.input(Input::Axis { axis, value: if down { position } else { 0.0 } });
        }
    }

    /// Ends a hold or a tap: the action goes back to the amount that `press` left it at.
    fn release_action(&mut self, step: &Step, action: Action) {
        let car = step.driver();
        self.input(Input::Action {
            car,
            action,
            value: self.pressed.get(&(step.client(), car, action)).copied().unwrap_or(0.0),
        });
    }

    fn pin_overrides(&mut self) {
        if self.overrides.is_empty() {
            return;
        }
        let active = self
            .overrides
            .iter()
            .filter(|each| (each.at.0..each.at.0 + each.length.0).contains(&self.tick()));
        let wanted: BTreeMap<_, _> = active.flat_map(|each| each.set.0.clone()).collect();
        let was = std::mem::replace(&mut self.pinned, wanted.clone());
        for &action in
            was.keys().chain(wanted.keys()).filter(|action| was.get(action) != wanted.get(action))
        {
            self.input(Input::Override { action, value: wanted.get(&action).copied() });
        }
    }

    fn advance(&mut self) {
        self.pin_overrides();
        if let Some(server) = self.bot_server.clone() {
            let asked = server.lock().unwrap_or_else(PoisonError::into_inner).exchange(&self.game);
            for (car, controls) in asked {
                self.input(Input::Drive { car, controls });
            }
        }
        self.ticks += 1;
        match &mut self.cluster {
            Some(cluster) => cluster.advance(&mut self.game),
            None => {
                let requests = self.game.take_requests();
                crate::network::exchange(
                    &mut self.game,
                    &requests,
                    &mut soccar::backend::Nowhere::default(),
                );
                self.game.tick()
            }
        }
        match self.audio_mode {
            AudioMode::Off => return,
            AudioMode::KeepLatestTick => self.audio.clear(),
            AudioMode::KeepAll => {}
        }
        let block = self.mixer.play_tick(&mut self.conductor.conduct(self.game.cues()));
        self.audio
            .extend(block.map(|frame| frame.map(|sample| (sample * 32_767.0).round() as i16)));
    }
}

/// Points at an arena's or a sound's name if that is what is wrong, and otherwise at `[start]`.
fn setup_error(script: &Script, error: &SetupError) -> Error {
    let start = script.session.start.span();
    let (kind, asked, known) = match error {
        SetupError::UnknownArena { asked, known } => ("arena", asked, known),
        SetupError::UnknownSound { asked, known } => ("sound", asked, known),
        _ => return script.document.error(start, &error.to_string()),
    };
    let find =
        |quote: char| script.document.text[start.start..].find(&format!("{quote}{asked}{quote}"));
    let span = match find('"').or_else(|| find('\'')) {
        Some(offset) => start.start + offset..start.start + offset + asked.len() + 2,
        None => start,
    };
    script.document.error(span, &text::unknown(kind, asked, known))
}
