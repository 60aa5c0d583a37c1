//! Quick chat and text chat: what is being chosen or typed, and what has been said.

use std::collections::VecDeque;

use soccar_net::facts::{LONGEST_MESSAGE, SPAM_LIMIT};
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Event, Play, Stat, Team};
use soccar_ui::widgets::Field;

use crate::game::PLAYER;
use crate::{Action, Bot, Preferences, Setup};

const MOD: &str = "github.com/JulienML/BetterChat, BetterChat.h";
const UNKNOWN: &str = "not recovered";

soccar_facts::ledger! {
    area "chat";
    /// The groups of quick chat and their messages, in the order up, left, right, down. The first is for the team.
    QUICK_CHAT: [(&str, [&str; 4]); 4] = [
        ("INFORMATION", ["I got it!", "Need boost!", "Take the shot!", "Defending."]),
        ("COMPLIMENTS", ["Nice shot!", "Great pass!", "Thanks!", "What a save!"]),
        ("REACTIONS", ["OMG!", "Noooo!", "Wow!", "Close one..."]),
        ("APOLOGIES", ["$#@%!", "No problem.", "Whoops...", "Sorry!"]),
    ], Likely, MOD;
    /// Every group's messages once the match is decided.
    POST_GAME: [&str; 4] = ["gg", "Well played.", "That was fun!", "Rematch!"], Likely, MOD;
    /// A group stays open for this long.
    GROUP_OPEN_S: u32 = 3, StandIn, UNKNOWN;

}

pub(crate) const DIRECTIONS: [Action; 4] =
    [Action::ChatUp, Action::ChatLeft, Action::ChatRight, Action::ChatDown];
/// What a player may put in the groups: the game's defaults, and eight more.
#[rustfmt::skip]
pub(crate) static MESSAGES: std::sync::LazyLock<Vec<&str>> = std::sync::LazyLock::new(|| {
    let more = ["All yours.", "Centring!", "Go for it!", "In position.", "My fault.", "Good block!", "Unlucky!", "Here we go."];
    QUICK_CHAT.into_iter().flat_map(|(_, messages)| messages).chain(more).collect()
});
const KEPT_LINES: usize = 6;

#[derive(Clone)]
pub(crate) struct Line {
    /// `None` for the game's own news.
    pub speaker: Option<String>,
    /// `None` for a spectator.
    pub team: Option<Team>,
    pub is_own: bool,
    pub to_team: bool,
    pub text: String,
    pub tick: u64,
}

impl Line {
    fn of(car: usize, text: String, to_team: bool, play: &Play, setup: &Setup) -> Self {
        let (speaker, team) = (Some(setup.name(car)), Some(play.world().team(car)));
        Self { speaker, team, is_own: car == PLAYER, to_team, text, tick: play.tick() }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Chat {
    /// Online, what the player says waits here for the host, and is shown when that passes it on.
    pub outbox: Option<Vec<(String, bool)>>,
    /// The ticks of the player's last few messages.
    spoke: Vec<u64>,
    pub lines: VecDeque<Line>,
    /// With whether it is for the team.
    pub draft: Option<(Field, bool)>,
    /// With the tick at which it closes.
    group: Option<(usize, u64)>,
}

impl Chat {
    pub fn new(is_online: bool) -> Self {
        Self { outbox: is_online.then(Vec::new), ..Self::default() }
    }

    /// The open group's name and messages.
    pub fn choices<'a>(
        &self,
        play: &Play,
        preferences: &'a Preferences,
    ) -> Option<(&'static str, [&'a str; 4])> {
        self.group.map(|(group, _)| match play.winner() {
            Some(_) => ("POST GAME", POST_GAME),
            None => (
                QUICK_CHAT[group].0,
                [0, 1, 2, 3].map(|way| &*preferences.quick_chat[group * 4 + way]),
            ),
        })
    }

    pub fn close_group(&mut self) {
        self.group = None;
    }

    pub fn type_in(&mut self, character: char) {
        self.draft.iter_mut().for_each(|(field, _)| field.type_in(character));
    }

    /// Returns why a message was not sent.
    pub fn press(&mut self, action: Action, play: &Play, setup: &Setup) -> Option<&'static str> {
        let direction = DIRECTIONS.iter().position(|direction| *direction == action);
        let (text, to_team) = match (&self.draft, action, direction) {
            (Some((field, to_team)), Action::Accept, _) => {
                (field.text().trim().to_owned(), *to_team)
            }
            (Some(_), Action::Back, _) => (String::new(), false),
            (None, Action::Chat | Action::TeamChat, _) => {
                (self.draft, self.group) =
                    (Some((Field::new(LONGEST_MESSAGE), action == Action::TeamChat)), None);
                return None;
            }
            (None, _, Some(direction)) => match self.choices(play, &setup.preferences) {
                Some((group, messages)) => {
                    (messages[direction].to_owned(), group == QUICK_CHAT[0].0)
                }
                None => {
                    self.group =
                        Some((direction, play.tick() + u64::from(GROUP_OPEN_S * TICKS_PER_S)));
                    return None;
                }
            },
            _ => return None,
        };
        self.group = None;
        self.spoke.retain(|tick| tick + u64::from(SPAM_LIMIT[1] * TICKS_PER_S) > play.tick());
        if !text.is_empty() && self.spoke.len() >= SPAM_LIMIT[0] as usize {
            return Some("TOO MANY MESSAGES: WAIT A MOMENT");
        }
        self.draft = None;
        if !text.is_empty() {
            self.spoke.push(play.tick());
            match &mut self.outbox {
                Some(outbox) => outbox.push((text, to_team)),
                None => self.say(Line::of(PLAYER, text, to_team, play, setup)),
            }
        }
        None
    }

    pub fn say(&mut self, line: Line) {
        self.lines.push_back(line);
        self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
    }

    /// The game's own bots have manners.
    pub fn advance(&mut self, play: &Play, setup: &Setup) {
        let is_bot = |car: usize| setup.cars[car].bot.is_some_and(|bot| bot != Bot::Outside);
        self.group.take_if(|(_, closes)| play.tick() >= *closes);
        for event in play.events() {
            let (text, team, hero) = match *event {
                Event::Award { car, stat: Stat::Goal } => {
                    (QUICK_CHAT[1].1[0], play.world().team(car), car)
                }
                Event::Award { car, stat: Stat::EpicSave } => {
                    (QUICK_CHAT[1].1[3], play.world().team(car), car)
                }
                Event::End { winner } => (POST_GAME[0], winner.other(), PLAYER),
                _ => continue,
            };
            if let Some(car) =
                play.ranked(team).into_iter().find(|car| *car != hero && is_bot(*car))
            {
                self.say(Line::of(car, text.into(), false, play, setup));
            }
        }
    }
}
