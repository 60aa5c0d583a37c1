//! Plays a session once and keeps snapshots, so that the console can seek to any tick, and edits the session's input.

mod network;

use std::collections::BTreeMap;
use std::ops::Range;

pub use network::{NetworkTimeline, SERIES};
use soccar::sim::StateHash;
use soccar::{Action, Game, Input};
use soccar_io::Result;
use soccar_io::document::Document;
use soccar_io::text::name_of;

use crate::environment::Environment;
use crate::language::{Script, Ticks};
use crate::player::Player;

/// The most ticks that a seek simulates.
pub const SNAPSHOT_EVERY: u64 = 240;

/// The actions that the input grid has a row for.
pub const ACTIONS: [Action; 14] = [
    Action::Throttle,
    Action::Boost,
    Action::Jump,
    Action::Left,
    Action::Right,
    Action::Reverse,
    Action::Powerslide,
    Action::PitchUp,
    Action::PitchDown,
    Action::AirRoll,
    Action::AirRollLeft,
    Action::AirRollRight,
    Action::BallCam,
    Action::RearView,
];

/// What is kept of every tick.
#[derive(Clone, Copy)]
pub struct TickRecord {
    pub hash: StateHash,
    /// How far each of [`ACTIONS`] was held during it.
    pub actions: [f32; ACTIONS.len()],
}

pub struct Timeline {
    pub script: Script,
    /// The environment that it was played in, which must also draw it.
    pub environment: Environment,
    /// One for each tick, from tick 0.
    pub records: Vec<TickRecord>,
    pub events: Vec<(u64, &'static str)>,
    /// The ticks played before and after each step.
    pub steps: Vec<Range<u64>>,
    pub audio: Vec<[i16; 2]>,
    pub network: Option<NetworkTimeline>,
    /// In a replay: what each car's driver held, at each tick.
    replay_controls: Vec<Vec<soccar::sim::Controls>>,
    journal: Vec<(u64, Input)>,
    /// The game after every [`SNAPSHOT_EVERY`]th tick, before that tick's inputs.
    snapshots: Vec<Game>,
    /// For each tick whose frame was captured after something was placed: the length of the journal at the capture.
    journal_at_capture: BTreeMap<u64, usize>,
}

impl Timeline {
    pub fn play(environment: &Environment, mut script: Script) -> Result<Self> {
        // Seeking backwards needs virtual time.
        if let Some(network) = &mut script.session.network {
            network.get_mut().real = false;
        }
        let mut network = None::<NetworkTimeline>;
        let mut player = Player::new(environment, &script)?;
        let mut records = Vec::new();
        let mut events = Vec::new();
        let mut snapshots = Vec::new();
        let mut replay_controls = Vec::new();
        let mut record = |player: &Player| {
            let game = &player.game;
            let tick = player.tick();
            records.push(TickRecord {
                hash: game.play().state_hash(),
                actions: ACTIONS.map(|action| game.action(action)),
            });
            replay_controls.extend(
                game.playback().map(|_| game.shown().cars.iter().map(|car| car.controls).collect()),
            );
            events.extend(game.events().iter().map(|event| (tick, event.name())));
            let calls =
                &player.traffic()[network.as_ref().map_or(0, |network| network.traffic.len())..];
            if calls.iter().any(|exchange| !exchange.is_routine()) {
                events.push((tick, "call"));
            }
            match &player.cluster {
                Some(cluster) => network.get_or_insert_default().record(player, cluster),
                None if tick.is_multiple_of(SNAPSHOT_EVERY) => snapshots.push(game.clone()),
                None => {}
            }
        };
        record(&player);
        let mut steps = Vec::new();
        let mut journal_at_capture = BTreeMap::new();
        for step in script.session.steps() {
            let first = player.tick();
            player.set_up(step);
            if first == 0 {
                journal_at_capture.insert(0, player.journal.len());
            }
            let arrived = player.run(step, &mut record);
            steps.push(first..player.tick());
            if step.frame.is_some() {
                journal_at_capture.insert(player.tick(), player.journal.len());
            }
            if !arrived {
                break;
            }
        }
        if let Some(network) = &mut network {
            network.commands = std::mem::take(&mut player.commands);
        }
        Ok(Self {
            environment: environment.clone(),
            network,
            script,
            records,
            events,
            steps,
            audio: player.audio,
            replay_controls,
            journal: player.journal,
            snapshots,
            journal_at_capture,
        })
    }

    /// The ticks of its events. A replay has thousands, so there they are only the goals, demolitions and kickoffs.
    pub fn event_ticks(&self) -> impl DoubleEndedIterator<Item = u64> {
        let is_shown = |name: &&str| {
            self.replay_controls.is_empty() || ["goal", "demolition", "kickoff"].contains(name)
        };
        self.events.iter().filter(move |(_, name)| is_shown(name)).map(|(tick, _)| *tick)
    }

    /// How many cars the replay that it watches has. It is zero for any other session.
    pub fn replay_cars(&self) -> usize {
        self.replay_controls.first().map_or(0, Vec::len)
    }

    /// How far one of [`ACTIONS`] was held during a tick: by the player, or in a replay by the driver of `car`.
    pub fn held(&self, tick: u64, row: usize, car: usize) -> f32 {
        let Some(controls) = self.replay_controls.get(tick as usize).and_then(|cars| cars.get(car))
        else {
            return self.records.get(tick as usize).map_or(0.0, |record| record.actions[row]);
        };
        let amount = match ACTIONS[row] {
            Action::Throttle => controls.throttle,
            Action::Reverse => -controls.throttle,
            Action::Left => -controls.steer,
            Action::Right => controls.steer,
            Action::Boost => controls.boost.into(),
            Action::Jump => controls.jump.into(),
            Action::Powerslide => controls.powerslide.into(),
            _ => 0.0,
        };
        amount.max(0.0)
    }

    pub fn last_tick(&self) -> u64 {
        self.records.len() as u64 - 1
    }

    /// The game after `tick`, and how many ticks were simulated to get there.
    pub fn seek(&self, tick: u64) -> (Game, u64) {
        let tick = tick.min(self.last_tick());
        if let Some(network) = &self.network {
            return (network.seek(tick).0, tick % SNAPSHOT_EVERY);
        }
        let mut game = self.snapshots[(tick / SNAPSHOT_EVERY) as usize].clone();
        let from = game.ticks();
        let mut simulated = 0;
        let mut run_to = |game: &mut Game, tick| {
            while game.ticks() < tick {
                game.tick();
                simulated += 1;
            }
        };
        let before = |tick: u64| self.journal.partition_point(|(at, _)| *at < tick);
        for (at, input) in &self.journal[before(from)
            ..self.journal_at_capture.get(&tick).copied().unwrap_or_else(|| before(tick))]
        {
            run_to(&mut game, *at);
            game.input(input.clone());
        }
        run_to(&mut game, tick);
        (game, simulated)
    }

    /// The first tick after which the two simulations differ.
    pub fn first_divergence(&self, other: &Self) -> Option<u64> {
        self.records
            .iter()
            .zip(&other.records)
            .position(|(a, b)| a.hash != b.hash)
            .map(|tick| tick as u64)
    }
}

/// `script` with `action` pinned to `value` during `ticks`. Text is only added, so every comment stays.
pub fn with_override(
    script: &Script,
    action: Action,
    value: f32,
    ticks: Range<u64>,
) -> Result<Script> {
    let at = Ticks(ticks.start.saturating_sub(1));
    let length = Ticks(ticks.end - ticks.start);
    appended(
        script,
        &format!(
            "[[override]]\nat = \"{at}\"\nfor = \"{length}\"\nset = {{ {} = {value} }}\n",
            name_of(action)
        ),
    )
}

/// `script` with `length` more at its end.
pub fn lengthened(script: &Script, length: Ticks) -> Result<Script> {
    appended(script, &format!("[[step]]\nfor = \"{length}\"\n"))
}

fn appended(script: &Script, table: &str) -> Result<Script> {
    let text = format!("{}\n\n{table}", script.document.text.trim_end());
    let mut variants = Script::parse(Document { path: script.document.path.clone(), text })?;
    let same = variants.iter().position(|variant| variant.variant == script.variant);
    Ok(variants.swap_remove(same.unwrap_or(0)))
}
