//! `[crawl]`: from `[start]`, operates every control of every screen with one device alone. Each screen must be
//! reached, must let the player back out, and must be laid out without a flaw.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::Deserialize;
use soccar::sim::facts::TICKS_PER_S;
use soccar::ui::widgets::Target;
use soccar::{Button, Game, Input};

use super::{Bench, Evidence, Finding, layout};
use crate::network::Rig;
use crate::session::Session;
use crate::text::counted;
use crate::{Error, Result};

/// By then a screen has slid into place, and takes input.
const SETTLING_TICKS: u32 = 100;
/// How long a game is left to bring up a menu by itself.
const PATIENCE_TICKS: u32 = 15 * 60 * TICKS_PER_S;
const MOST_LISTED: usize = 20;
/// Where a player has come out to.
const HOMES: [&str; 2] = ["main-menu", "title"];

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Device {
    Gamepad,
    Keyboard,
    Mouse,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrawlCheck {
    device: Device,
    /// It keeps to these, and any other is a way out. Without them: all that need no account.
    screens: Option<BTreeSet<String>>,
}

/// A game, with a host of its own to play on.
#[derive(Clone)]
struct Visit {
    game: Game,
    rig: Rig,
}

impl std::ops::Deref for Visit {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl Visit {
    fn input(&mut self, input: Input) {
        self.game.input(input);
    }

    fn tick(&mut self) {
        self.rig.advance(&mut self.game);
    }

    /// Online, what a control does takes a word from the host.
    fn settled(mut self) -> Self {
        (0..SETTLING_TICKS * u32::from(self.client().is_some() || self.is_with_backend()))
            .for_each(|_| self.tick());
        self
    }
}

fn tap(game: &mut Visit, name: &str) {
    for down in [true, false] {
        Button::named(name)
            .into_iter()
            .for_each(|button| game.input(Input::Button { button, down }));
        game.tick();
    }
}

fn focus_of(game: &Game) -> Option<String> {
    game.controls().into_iter().find(|each| each.has_focus).map(|each| each.id)
}

/// What tells one state from another: the screen, the kind of game under it, and the shape of its controls.
fn state_of(game: &Game) -> String {
    let (setup, controls) = (game.setup(), game.controls());
    let kind = if setup.online.is_some() {
        "online"
    } else if setup.training.is_some() {
        "training"
    } else if game.play().rules().is_some() {
        "match"
    } else {
        "free"
    };
    let tab = controls
        .iter()
        .find(|each| each.value.as_deref() == Some("open"))
        .map_or("", |each| &each.id);
    let has = |id: &str| {
        if controls.iter().any(|each| each.id == id && each.is_enabled) {
            id.to_owned()
        } else {
            String::new()
        }
    };
    let popup = game
        .display_list(1.0, [1280, 720])
        .children
        .iter()
        .any(|screen| screen.children.iter().any(|part| part.name == "popup"));
    let screen = game.screen().unwrap_or("playing".into());
    let over = if ["playing", "loading", "pause", "confirm", "exhibition", "results"]
        .contains(&&*screen)
    {
        kind
    } else {
        ""
    };
    let opened = if popup {
        controls.iter().map(|each| each.id.len()).sum::<usize>().to_string()
    } else {
        String::new()
    };
    let parts = [
        screen.as_str(),
        over,
        tab,
        &has("search"),
        &has("accent-0"),
        &has("delete"),
        &has("match-1"),
        &opened,
        if game.is_typing() { "typing" } else { "" },
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Device {
    /// Its buttons for up, down, left, right, accept, back and pause.
    fn buttons(self) -> [&'static str; 7] {
        match self {
            Self::Gamepad => {
                ["pad-up", "pad-down", "pad-left", "pad-right", "pad-a", "pad-b", "pad-start"]
            }
            Self::Keyboard => ["up", "down", "left", "right", "enter", "escape", "escape"],
            Self::Mouse => ["wheel-up", "wheel-down", "", "", "mouse-left", "", "mouse-back"],
        }
    }

    /// For each control that it can get to, the game with that control ready to be operated.
    fn approaches(self, game: &Visit) -> BTreeMap<String, Visit> {
        let mut found = BTreeMap::new();
        if self == Self::Mouse {
            let (mut game, mut earlier) = (game.clone(), Vec::new());
            loop {
                let seen: Vec<Target> = game
                    .controls()
                    .into_iter()
                    .filter(|each| each.is_in_view && each.is_enabled)
                    .collect();
                let ids: Vec<_> = seen.iter().map(|each| each.id.clone()).collect();
                if std::mem::replace(&mut earlier, ids) == earlier {
                    return found;
                }
                for control in seen {
                    let mut there = game.clone();
                    there.input(Input::Point(control.aim.to_array().map(|at| at as i16)));
                    found.entry(control.id).or_insert(there);
                }
                tap(&mut game, "wheel-down");
            }
        }
        let mut pending = VecDeque::from([game.clone()]);
        while let Some(game) = pending.pop_front() {
            let Some(id) = focus_of(&game).filter(|id| !found.contains_key(id)) else { continue };
            for direction in &self.buttons()[..4] {
                let mut next = game.clone();
                tap(&mut next, direction);
                pending.push_back(next);
            }
            found.insert(id, game);
        }
        found
    }
}

#[derive(Default)]
struct Map {
    /// Where each state leads.
    leads: BTreeMap<String, BTreeSet<String>>,
    screens: BTreeSet<String>,
    exits: BTreeSet<String>,
    operated: usize,
    out_of_reach: Vec<String>,
    flaws: BTreeSet<String>,
}

impl Map {
    /// The states from which no way leads home.
    fn traps(&self) -> Vec<String> {
        let mut free: BTreeSet<_> = self
            .leads
            .keys()
            .filter(|state| HOMES.contains(&state.as_str()) || self.exits.contains(*state))
            .collect();
        while let Some((state, _)) = self.leads.iter().find(|(state, next)| {
            !free.contains(state) && next.iter().any(|each| free.contains(each))
        }) {
            free.insert(state);
        }
        self.leads.keys().filter(|state| !free.contains(state)).cloned().collect()
    }
}

impl CrawlCheck {
    pub(super) fn run(&self, bench: &Bench, session: &Session) -> Result<Vec<Finding>> {
        let assets = bench.studio.assets();
        let mut game = Game::new(assets, bench.studio.seeded(session.start.get_ref().setup()))
            .map_err(|error| Error::Input(error.to_string()))?;
        let map = self.explore(
            Visit {
                rig: Rig::new(&bench.studio, &session.network().unwrap_or_default(), &mut game)?,
                game,
            },
            assets.pack(),
        );
        let finding = |what: &str, wrong: Vec<String>, right: String| {
            let mut finding = Finding::new(
                what,
                Evidence::Baseline,
                wrong.is_empty(),
                if wrong.is_empty() { right } else { counted(wrong.len(), "fault") },
            );
            finding.details.extend(wrong.into_iter().take(MOST_LISTED));
            finding
        };
        let offline = || {
            soccar::screens()
                .filter(|screen| soccar::backend::signed_in_screens().all(|own| own != *screen))
                .collect()
        };
        let missed = self
            .screens
            .clone()
            .unwrap_or_else(offline)
            .into_iter()
            .filter(|screen| !map.screens.contains(screen))
            .map(|screen| format!("`{screen}` was not reached"));
        Ok(vec![
            finding(
                "every screen is reached",
                missed.collect(),
                counted(map.screens.len(), "screen"),
            ),
            finding(
                "every control is reached",
                map.out_of_reach.clone(),
                format!("{} operated", map.operated),
            ),
            finding("every screen leads back out", map.traps(), counted(map.leads.len(), "state")),
            finding(
                "no layout has a flaw",
                map.flaws.into_iter().collect(),
                "at 4:3, 16:10, 16:9 and 21:9".into(),
            ),
        ])
    }

    fn explore(&self, start: Visit, pack: &soccar::content::Pack) -> Map {
        let (mut map, [.., accept, back, pause]) = (Map::default(), self.device.buttons());
        let mut pending = VecDeque::from([(state_of(&start), start)]);
        while let Some((state, mut game)) = pending.pop_front() {
            if map.leads.contains_key(&state) {
                continue;
            }
            (0..SETTLING_TICKS).for_each(|_| game.tick());
            if self
                .screens
                .as_ref()
                .is_some_and(|screens| !screens.contains(&game.screen().unwrap_or_default()))
            {
                map.leads.insert(state.clone(), BTreeSet::new());
                map.exits.insert(state);
                continue;
            }
            let (mut views, mut inspected) = (BTreeSet::new(), 0);
            let mut inspect = |game: &Visit| {
                let view: Vec<_> = game.controls().iter().map(|each| each.is_in_view).collect();
                // A line of help is another layout too, so the first few dozen controls each get a look.
                inspected += 1;
                if views.insert(view) || inspected < 40 {
                    let mut settled = game.clone();
                    (0..SETTLING_TICKS).for_each(|_| settled.tick());
                    map.flaws.extend(
                        layout::flaws(&settled, pack, false)
                            .into_iter()
                            .map(|flaw| format!("{state}: {flaw}")),
                    );
                }
            };
            inspect(&game);
            let (controls, approaches) = (game.controls(), self.device.approaches(&game));
            let mut next = Vec::new();
            for mut there in approaches.values().cloned() {
                inspect(&there);
                tap(&mut there, accept);
                next.push(there);
            }
            // While letters are typed, the arrows stay out of it.
            let is_held = self.device == Device::Keyboard && game.is_typing();
            let missed = controls
                .iter()
                .filter(|each| each.is_enabled && !is_held && !approaches.contains_key(&each.id));
            map.out_of_reach.extend(missed.map(|each| format!("{state}: `{}`", each.id)));
            map.operated += approaches.len();
            map.screens.extend(game.screen());
            if controls.is_empty() {
                let (mut waiting, screen) = (game.clone(), game.screen());
                let ends = game.is_in_menu()
                    || game.play().rules().is_some()
                    || game.setup().training.is_some();
                for _ in 0..PATIENCE_TICKS * u32::from(ends) {
                    waiting.tick();
                    if waiting.screen() != screen {
                        break;
                    }
                }
                next.push(waiting);
            }
            let leave = if game.is_in_menu() { back } else { pause };
            tap(&mut game, leave);
            next.push(game);
            let next: Vec<_> =
                next.into_iter().map(Visit::settled).map(|game| (state_of(&game), game)).collect();
            map.leads.insert(state, next.iter().map(|(state, _)| state.clone()).collect());
            pending.extend(next.into_iter().filter(|(state, _)| !map.leads.contains_key(state)));
        }
        map
    }
}
