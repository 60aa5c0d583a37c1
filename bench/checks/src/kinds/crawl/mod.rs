//! `[crawl]`: starting from `[start]`, operates every control of every screen with one device. Each screen must be
//! reached, must let the player back out, and must have no layout flaw. No accidental press may cost the player
//! anything, and no password may be kept or shown.

mod costly_presses;
mod device;
mod passwords;
mod state;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use costly_presses::CostlyPresses;
use device::Device;
use passwords::Leaks;
use pitwall_session::network::Cluster;
use serde::Deserialize;
use soccar::Assets;
use soccar::sim::facts::TICKS_PER_S;
use soccar_io::Result;
use soccar_io::text::counted;
use state::{CrawledGame, SETTLING_TICKS, state_of};

use super::{Check, Context};
use crate::judge::layout;
use crate::results::{Evidence, Finding};

/// How long a game is left to bring up a menu by itself.
const LONGEST_WAIT_TICKS: u32 = 15 * 60 * TICKS_PER_S;
const MOST_LISTED: usize = 20;
/// The screens that count as having backed all the way out.
const HOMES: [&str; 2] = ["main-menu", "title"];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrawlCheck {
    device: Device,
    /// The screens to crawl. Any other screen counts as a way out. The default is all that need no account.
    screens: Option<BTreeSet<String>>,
}

#[derive(Default)]
struct ScreenGraph {
    /// For each state, the states that it leads to.
    leads: BTreeMap<String, BTreeSet<String>>,
    screens: BTreeSet<String>,
    exits: BTreeSet<String>,
    operated: usize,
    out_of_reach: Vec<String>,
    flaws: BTreeSet<String>,
    costly_presses: CostlyPresses,
    passwords: usize,
}

impl ScreenGraph {
    /// The states from which no path leads home.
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

impl Check for CrawlCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Baseline
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let session = &context.script.session;
        let assets = context.environment.assets();
        let mut game = context.environment.new_game(session.start.get_ref().setup())?;
        let cluster =
            Cluster::new(context.environment, &session.network().unwrap_or_default(), &mut game)?;
        let leaks = Leaks::default();
        let graph = self.explore(CrawledGame { game, cluster, leaks: leaks.clone() }, assets);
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
            .filter(|screen| !graph.screens.contains(screen))
            .map(|screen| format!("`{screen}` was not reached"));
        let mut findings = vec![
            finding(
                "every screen is reached",
                missed.collect(),
                counted(graph.screens.len(), "screen"),
            ),
            finding(
                "every control is reached",
                graph.out_of_reach.clone(),
                format!("{} operated", graph.operated),
            ),
            finding(
                "every screen leads back out",
                graph.traps(),
                counted(graph.leads.len(), "state"),
            ),
            finding(
                "no layout has a flaw",
                graph.flaws.into_iter().collect(),
                "at 4:3, 16:10, 16:9 and 21:9".into(),
            ),
            finding(
                "no press is costly unasked, and no double press more than one",
                graph.costly_presses.found.into_iter().collect(),
                format!("{} doubled", graph.costly_presses.doubled),
            ),
        ];
        if graph.passwords > 0 {
            let typed = counted(graph.passwords, "masked field");
            findings.push(finding("no password is kept or shown", leaks.found(), typed));
        }
        Ok(findings)
    }
}

impl CrawlCheck {
    fn explore(&self, start: CrawledGame, assets: &Assets) -> ScreenGraph {
        let mut graph = ScreenGraph::default();
        let [.., accept, back, pause] = self.device.buttons();
        let mut pending = VecDeque::from([(state_of(&start), start)]);
        while let Some((state, mut game)) = pending.pop_front() {
            if graph.leads.contains_key(&state) {
                continue;
            }
            game.wait(SETTLING_TICKS);
            game.leaks.inspect(&game);
            if self
                .screens
                .as_ref()
                .is_some_and(|screens| !screens.contains(&game.screen().unwrap_or_default()))
            {
                graph.leads.insert(state.clone(), BTreeSet::new());
                graph.exits.insert(state);
                continue;
            }
            let mut views = BTreeSet::new();
            let mut inspected = 0;
            let mut inspect = |game: &CrawledGame| {
                let view: Vec<_> = game.controls().iter().map(|each| each.is_in_view).collect();
                // The line of help changes with the focus, so the layout is inspected for each of the first few dozen
                // controls.
                inspected += 1;
                if views.insert(view) || inspected < 40 {
                    let mut settled = game.clone();
                    settled.wait(SETTLING_TICKS);
                    graph.flaws.extend(
                        layout::flaws(&settled, assets.pack(), false)
                            .into_iter()
                            .map(|flaw| format!("{state}: {flaw}")),
                    );
                }
            };
            inspect(&game);
            graph.passwords += passwords::fill_in(&mut game, assets);
            let controls = game.controls();
            let approaches = self.device.approaches(&game);
            let mut next = Vec::new();
            for control in &controls {
                let Some(ready) = approaches.get(&control.id) else { continue };
                inspect(ready);
                let mut there = ready.clone();
                there.tap(accept);
                let there = there.settled();
                there.leaks.inspect(&there);
                graph.costly_presses.try_control(self.device, ready, control, &there);
                next.push(there);
            }
            // While a field takes typing, the arrow keys do not move the focus.
            let is_held = self.device == Device::Keyboard && game.is_typing();
            let missed = controls
                .iter()
                .filter(|each| each.is_enabled && !is_held && !approaches.contains_key(&each.id));
            graph.out_of_reach.extend(missed.map(|each| format!("{state}: `{}`", each.id)));
            graph.operated += approaches.len();
            graph.screens.extend(game.screen());
            if controls.is_empty() {
                let mut waiting = game.clone();
                let screen = game.screen();
                let ends = game.is_in_menu()
                    || game.play().rules().is_some()
                    || game.config().training.is_some();
                for _ in 0..LONGEST_WAIT_TICKS * u32::from(ends) {
                    // A shot of a training pack waits for its player.
                    if game.config().training.is_some() {
                        waiting.tap("a");
                    } else {
                        waiting.tick();
                    }
                    if waiting.screen() != screen {
                        break;
                    }
                }
                next.push(waiting.settled());
            }
            let leave = if game.is_in_menu() { back } else { pause };
            game.tap(leave);
            next.push(game.settled());
            let next: Vec<_> = next.into_iter().map(|game| (state_of(&game), game)).collect();
            graph.leads.insert(state, next.iter().map(|(state, _)| state.clone()).collect());
            pending.extend(next.into_iter().filter(|(state, _)| !graph.leads.contains_key(state)));
        }
        graph
    }
}
