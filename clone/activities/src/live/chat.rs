//! Quick chat and text chat: what is being chosen or typed, and what has been said.

use std::collections::VecDeque;

use soccar_bots::Bot;
use soccar_controls::{Action, PLAYER};
use soccar_net::SpamLevel;
use soccar_net::facts::LONGEST_MESSAGE;
use soccar_setup::{CHAT_DIRECTIONS, Preferences, QUICK_CHAT};
use soccar_sim::facts::ticks_in;
use soccar_sim::{Event, Stat, Tableau};
use soccar_ui::widgets::Field;
use soccar_view::{ChatLine, ChatView, Roster};

const MOD: &str = "github.com/JulienML/BetterChat, BetterChat.h";

soccar_facts::ledger! {
    area "chat";
    /// Every group's messages once the match is decided.
    POST_GAME: [&str; 4] = ["gg", "Well played.", "That was fun!", "Rematch!"], Likely, MOD;
    /// A group stays open for this long.
    GROUP_OPEN_S: f32 = 1.75, Likely, "github.com/auoie/carball, notes/quick-chat.md";
}

const KEPT_LINES: usize = 6;
pub const TOO_MANY_MESSAGES: &str = "TOO MANY MESSAGES: WAIT A MOMENT";

/// What came of a key.
pub enum ChatOutcome {
    Nothing,
    Said { text: String, to_team: bool },
    TooManyMessages,
}

#[derive(Clone, Default)]
pub struct Chat {
    lines: VecDeque<ChatLine>,
    /// What is being typed, and whether it is for the team.
    pub draft: Option<(Field, bool)>,
    /// The open group of quick chat, and the tick at which it closes.
    group: Option<(usize, u64)>,
    spoke: SpamLevel,
}

impl Chat {
    pub(crate) fn view<'a>(
        &'a self,
        tableau: &Tableau,
        preferences: &'a Preferences,
    ) -> ChatView<'a> {
        let choices = self.choices(tableau, preferences);
        ChatView { lines: &self.lines, draft: self.draft.as_ref(), choices }
    }

    /// The open group's name and messages.
    fn choices<'a>(
        &self,
        tableau: &Tableau,
        preferences: &'a Preferences,
    ) -> Option<(&'static str, [&'a str; 4])> {
        let (group, _) = self.group?;
        if tableau.winner.is_some() {
            return Some(("POST GAME", POST_GAME));
        }
        let messages = [0, 1, 2, 3].map(|way| &*preferences.quick_chat[group * 4 + way]);
        Some((QUICK_CHAT[group].0, messages))
    }

    pub fn close_group(&mut self) {
        self.group = None;
    }

    pub(crate) fn close_group_if_due(&mut self, tick: u64) {
        self.group.take_if(|(_, closes)| tick >= *closes);
    }

    pub(crate) fn press(
        &mut self,
        action: Action,
        tableau: &Tableau,
        preferences: &Preferences,
    ) -> ChatOutcome {
        let direction = CHAT_DIRECTIONS.iter().position(|direction| *direction == action);
        let (text, to_team) = match (&self.draft, action, direction) {
            (Some((field, to_team)), Action::Accept, _) => {
                (field.text().trim().to_owned(), *to_team)
            }
            (Some(_), Action::Back, _) => (String::new(), false),
            (None, Action::Chat | Action::TeamChat, _) => {
                self.draft = Some((Field::new(LONGEST_MESSAGE), action == Action::TeamChat));
                self.group = None;
                return ChatOutcome::Nothing;
            }
            (None, _, Some(direction)) => {
                let Some((group, messages)) = self.choices(tableau, preferences) else {
                    let closes = tableau.tick + u64::from(ticks_in(GROUP_OPEN_S));
                    self.group = Some((direction, closes));
                    return ChatOutcome::Nothing;
                };
                (messages[direction].to_owned(), group == QUICK_CHAT[0].0)
            }
            _ => return ChatOutcome::Nothing,
        };
        self.group = None;
        if !text.is_empty() && !self.spoke.admits(tableau.tick, 0.0) {
            return ChatOutcome::TooManyMessages;
        }
        self.draft = None;
        if text.is_empty() {
            return ChatOutcome::Nothing;
        }
        ChatOutcome::Said { text, to_team }
    }

    pub(crate) fn add(&mut self, line: ChatLine) {
        self.lines.push_back(line);
        self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
    }

    /// Adds a line that the game says, and no player.
    pub fn announce(&mut self, text: String, tick: u64) {
        self.add(ChatLine { speaker: None, team: None, is_own: false, to_team: false, text, tick });
    }

    pub(crate) fn add_from_car(
        &mut self,
        car: usize,
        text: String,
        to_team: bool,
        tableau: &Tableau,
        roster: &Roster,
    ) {
        self.add(ChatLine {
            speaker: Some(roster.name(car)),
            team: Some(tableau.cars[car].team),
            is_own: car == PLAYER,
            to_team,
            text,
            tick: tableau.tick,
        });
    }

    /// The game's own bots praise a team-mate's goal or epic save, and say "gg" when they lose.
    pub(crate) fn add_bots_remarks(&mut self, tableau: &Tableau, roster: &Roster) {
        let is_bot = |car: usize| roster.cars[car].bot.is_some_and(|bot| bot != Bot::Outside);
        for event in &tableau.events {
            let (text, team, praised) = match *event {
                Event::Award { car, stat: Stat::Goal } => {
                    (QUICK_CHAT[1].1[0], tableau.cars[car].team, car)
                }
                Event::Award { car, stat: Stat::EpicSave } => {
                    (QUICK_CHAT[1].1[3], tableau.cars[car].team, car)
                }
                Event::End { winner } => (POST_GAME[0], winner.other(), PLAYER),
                _ => continue,
            };
            let mut team = tableau.ranked(team).into_iter();
            if let Some(car) = team.find(|car| *car != praised && is_bot(*car)) {
                self.add_from_car(car, text.into(), false, tableau, roster);
            }
        }
    }
}
