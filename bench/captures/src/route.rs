//! Finds the start and the steps that bring a subject on screen, or make it heard.

use std::collections::{BTreeSet, VecDeque};
use std::fmt::Write;

use pitwall_checks::runner::Runner;
use pitwall_session::environment::Environment;
use pitwall_session::language::{Script, Step};
use pitwall_session::player::{AudioMode, Player};
use soccar::{Subject, SubjectKind};
use soccar_io::document::Document;
use soccar_io::{Error, Result};
use toml::{Table, Value};

/// The screens and the parts of the HUD that no click in the main menu leads to.
const STARTS: [&str; 8] = [
    "start = { screen = 'main-menu', can_quit = true }\nstep = [{ for = '0.5s' }]",
    "start = { mode = 'soccar' }\nstep = [{ until = 'go' }, { for = '2s' }, { hold = ['scoreboard'], for = '0.5s' }]",
    "start = { mode = 'soccar' }\nstep = [{ until = 'go' }, { keys = ['escape'], for = '1t' }, { for = '0.5s' }]",
    "start = { mode = 'soccar', choose_team = true }\nstep = [{ for = '0.5s' }]",
    "start = { screen = 'title' }\nstep = [{ for = '0.5s' }]",
    "start = { screen = 'private-match' }\nstep = [{ for = '0.5s' }]",
    "start = { screen = 'main-menu', profile = { unseen = ['wheels/cog'], earned = ['wheels/cog'] } }\nstep = [{ for = '0.5s' }]",
    "start = { mode = 'soccar', score_limit = 1 }\nstep = [{ until = 'go' }, { ball = { position = [0, 5000, 300], velocity = [0, 2000, 0] }, until = 'replay' }, \
     { for = '1s' }, { until = 'podium', within = '1min' }, { for = '1s' }, { for = '6.5s' }]",
];
/// The keys of a step that only look on.
const OBSERVING: [&str; 13] = [
    "about",
    "calls",
    "frame",
    "sound",
    "values",
    "ui",
    "fields",
    "every",
    "baseline",
    "frame_rules",
    "sound_limits",
    "values_tolerance",
    "expect",
];
const MOST_CLICKS: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    pub start: Table,
    pub network: Option<Value>,
    pub steps: Vec<Table>,
}

impl Route {
    pub fn to(runner: &Runner, subject: &Subject) -> Result<Self> {
        if subject.kind == SubjectKind::Arena {
            return Ok(Self {
                start: Table::from_iter([("arena".into(), subject.id.as_str().into())]),
                ..Self::default()
            });
        }
        if let Some(route) = through_the_menus(&runner.environment, &subject.id)? {
            return Ok(route);
        }
        let mut scripts: Vec<_> = runner.checkers.iter().map(|checker| &checker.script).collect();
        scripts.retain(|script| {
            script.session.steps().any(|step| step.frame.is_some()) && !script.session.has_nexto()
        });
        scripts.sort_by_key(|script| {
            (!script.document.text.contains(&subject.id), script.session.network.is_none())
        });
        let found = scripts
            .into_iter()
            .filter_map(Self::of)
            .find_map(|route| route.played(&runner.environment, &subject.id).ok()?.ok());
        found.ok_or_else(|| {
            Error::Input(format!("no click in the menus leads to `{}`, and no checker of this suite shows it: write one that does", subject.id))
        })
    }

    /// A checker's session, without what it captures and expects.
    pub fn of(script: &Script) -> Option<Self> {
        script.variant.is_empty().then(|| Self::parse(&script.document.text))?
    }

    fn parse(text: &str) -> Option<Self> {
        let mut table: Table = text.parse().ok()?;
        let mut steps: Vec<Table> = table.remove("step")?.try_into().ok()?;
        for step in &mut steps {
            step.retain(|key, _| !OBSERVING.contains(&key));
        }
        let start =
            table.remove("start").and_then(|start| start.try_into().ok()).unwrap_or_default();
        Some(Self { start, network: table.remove("network"), steps })
    }

    /// The tables of a session's file. More keys of the last step may follow.
    pub fn to_text(&self) -> String {
        let network =
            self.network.as_ref().and_then(Value::as_table).map(|network| ("[network]", network));
        let start = Some(("[start]", &self.start)).filter(|(_, start)| !start.is_empty());
        let mut text = String::new();
        for (title, table) in
            start.into_iter().chain(network).chain(self.steps.iter().map(|step| ("[[step]]", step)))
        {
            let _ = writeln!(text, "\n{title}");
            for (key, value) in table {
                let _ = writeln!(text, "{key} = {value}");
            }
        }
        text
    }

    /// The route up to the first step after which `screen` shows. If none does, the player at its end.
    fn played(
        mut self,
        environment: &Environment,
        screen: &str,
    ) -> Result<std::result::Result<Self, (Self, Player)>> {
        let script = parse_script(self.to_text())?;
        let mut player = Player::new(environment, &script)?;
        player.audio_mode = AudioMode::Off;
        for (index, step) in script.session.steps().enumerate() {
            if !play(&mut player, step) {
                break;
            }
            if shows(&player, screen) {
                self.steps.truncate(index + 1);
                return Ok(Ok(self));
            }
        }
        Ok(Err((self, player)))
    }
}

pub(crate) fn parse_script(text: String) -> Result<Script> {
    Ok(Script::parse(Document { path: "the new checker".into(), text })?.swap_remove(0))
}

pub(crate) fn play(player: &mut Player, step: &Step) -> bool {
    player.set_up(step);
    player.run(step, &mut |_| {})
}

/// Whether the screen or the part of the HUD is there. The HUD itself counts only with no menu over it.
fn shows(player: &Player, screen: &str) -> bool {
    let root = player.game.display_list(1.0, [1280, 720]);
    root.children.iter().any(|part| part.name == screen)
        || (root.name == screen && !player.game.is_in_menu())
}

fn through_the_menus(environment: &Environment, screen: &str) -> Result<Option<Route>> {
    let mut ends = Vec::new();
    for start in STARTS {
        match Route::parse(start).expect("it is TOML").played(environment, screen)? {
            Ok(route) => return Ok(Some(route)),
            Err((route, player)) => ends.push((route, player, 0)),
        }
    }
    let mut seen = BTreeSet::new();
    let mut open = VecDeque::new();
    // All that the main menu leads to is tried before the menus of a match.
    let mut ends = ends.into_iter();
    while let Some((route, player, clicks)) = open.pop_front().or_else(|| ends.next()) {
        if clicks == MOST_CLICKS || !seen.insert(player.game.screen()) {
            continue;
        }
        for control in
            player.game.controls().iter().filter(|control| control.is_enabled && control.is_in_view)
        {
            let click = Table::from_iter([
                ("click".into(), vec![control.id.as_str()].into()),
                ("for".into(), "0.5s".into()),
            ]);
            let mut next = player.clone();
            if !click.clone().try_into().is_ok_and(|step: Step| play(&mut next, &step)) {
                continue;
            }
            let route = Route { steps: [&route.steps[..], &[click]].concat(), ..route.clone() };
            if shows(&next, screen) {
                return Ok(Some(route));
            }
            open.push_back((route, next, clicks + 1));
        }
    }
    Ok(None)
}
