//! The screens that take the controls: pause, a new match, the choice of team, and the results.

mod options;

use glam::Vec2;
use options::{Draft, SETTINGS};
use soccar_art::ids::FONT;
use soccar_bots::Bot;
use soccar_sim::facts::FORFEIT_AFTER_S;
use soccar_sim::{Play, Team, Vote};
use soccar_ui::widgets::{Item, List, Nudge};
use soccar_ui::{Align, Node, Text};

use crate::game::PLAYER;
use crate::{Action, Mode, Setup};

/// Menus are laid out on this, which is fitted into the middle of the frame.
pub(crate) const STAGE: Vec2 = Vec2::new(1280.0, 720.0);
const LEFT: f32 = 70.0;

/// Where a pixel of a frame of `size` is, for [`crate::Input::Point`].
pub fn point_at(pixel: [f32; 2], size: [f32; 2]) -> [i16; 2] {
    let size = Vec2::from(size);
    let on_stage = (Vec2::from(pixel) - size / 2.0) / (size / STAGE).min_element() + STAGE / 2.0;
    on_stage.to_array().map(|coordinate| coordinate as i16)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Screen {
    Pause,
    NewMatch,
    ChooseTeam,
    Results,
}

impl Screen {
    pub const NAMES: [&str; 4] = ["pause", "new-match", "choose-team", "results"];
}

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Controls,
    Forfeit,
    Rematch,
    FreePlay,
    NewMatch,
    ChooseTeam,
    Start,
    Setting(usize),
    Join(Team),
    Spectate,
}

/// What a menu asks of the game.
pub(crate) enum Command {
    Close,
    ShowControls,
    Forfeit,
    Start(Box<Setup>),
}

/// What a menu is about.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub play: &'a Play,
    pub setup: &'a Setup,
    pub has_nexto: bool,
}

#[derive(Clone)]
pub(crate) struct Menu {
    pub screen: Screen,
    /// The screen that going back leads to.
    before: Option<Screen>,
    list: List,
    draft: Draft,
}

impl Menu {
    pub fn new(screen: Screen, setup: &Setup) -> Self {
        let (top, row) = if screen == Screen::NewMatch {
            (118.0, Vec2::new(480.0, 33.0))
        } else {
            (290.0, Vec2::new(300.0, 48.0))
        };
        Self {
            screen,
            before: None,
            list: List::new(Vec2::new(LEFT, top), row),
            draft: Draft::of(setup),
        }
    }

    /// The podium carries on behind the results.
    pub fn pauses(&self) -> bool {
        self.before.unwrap_or(self.screen) != Screen::Results
    }

    fn items(&self, Context { play, setup, .. }: Context) -> Vec<Item<Choice>> {
        let button = |choice, label: &str| Item::button(choice, label);
        let (resume, controls) =
            (button(Choice::Resume, "RESUME GAME"), button(Choice::Controls, "CONTROLS"));
        let (new_match, leave) =
            (button(Choice::NewMatch, "NEW MATCH"), button(Choice::FreePlay, "LEAVE MATCH"));
        match self.screen {
            Screen::Pause if setup.mode == Mode::FreePlay => {
                vec![resume, button(Choice::NewMatch, "PLAY A MATCH"), controls]
            }
            Screen::Pause => {
                let may_vote =
                    play.is_open(Vote::Forfeit) && !play.has_voted(PLAYER, Vote::Forfeit);
                vec![
                    resume,
                    controls,
                    match play.clock().played_s() {
                        _ if setup.cars[PLAYER].is_bot() => {
                            button(Choice::ChooseTeam, "CHOOSE TEAM")
                                .enabled(!setup.cars[PLAYER].is_outside())
                        }
                        played_s @ ..FORFEIT_AFTER_S => button(
                            Choice::Forfeit,
                            &format!("FORFEIT IN {} S", FORFEIT_AFTER_S - played_s),
                        )
                        .enabled(false),
                        _ => button(Choice::Forfeit, "VOTE TO FORFEIT").enabled(may_vote),
                    },
                    button(Choice::Rematch, "RESTART MATCH"),
                    new_match,
                    leave,
                ]
            }
            Screen::NewMatch => {
                let settings = SETTINGS.iter().enumerate().map(|(index, setting)| {
                    Item::chooser(Choice::Setting(index), setting.label, setting.value(self.draft))
                });
                [button(Choice::Start, "START MATCH")].into_iter().chain(settings).collect()
            }
            Screen::ChooseTeam => vec![
                button(Choice::Join(Team::Blue), "JOIN BLUE"),
                button(Choice::Join(Team::BOTH[(setup.seed % 2) as usize]), "AUTO"),
                button(Choice::Join(Team::Orange), "JOIN ORANGE"),
                button(Choice::Spectate, "SPECTATE"),
                leave,
            ],
            Screen::Results => vec![button(Choice::Rematch, "REMATCH"), new_match, leave],
        }
    }

    /// `pointer` is where a click would land.
    pub fn press(
        &mut self,
        action: Action,
        pointer: Option<Vec2>,
        context: Context,
    ) -> Option<Command> {
        let nudge = match action {
            Action::MenuUp => Nudge::Up,
            Action::MenuDown => Nudge::Down,
            Action::MenuLeft => Nudge::Left,
            Action::MenuRight => Nudge::Right,
            Action::Accept => Nudge::Accept,
            Action::Click => Nudge::Click(pointer?),
            Action::Back | Action::Pause => {
                if let Some(before) = self.before {
                    *self = Self::new(before, context.setup);
                }
                return None;
            }
            _ => return None,
        };
        self.nudge(nudge, context)
    }

    pub fn nudge(&mut self, nudge: Nudge, context: Context) -> Option<Command> {
        let ((choice, way), setup) = (self.list.nudge(&self.items(context), nudge)?, context.setup);
        let next_seed = setup.seed % u64::from(u32::MAX) + 1;
        let next = match choice {
            Choice::Resume => return Some(Command::Close),
            Choice::Controls => return Some(Command::ShowControls),
            Choice::Forfeit => return Some(Command::Forfeit),
            Choice::NewMatch => {
                *self = Self { before: Some(self.screen), ..Self::new(Screen::NewMatch, setup) };
                return None;
            }
            Choice::Setting(index) => {
                SETTINGS[index].turn(&mut self.draft, way);
                while (self.draft.bots == Bot::Nexto && !context.has_nexto)
                    || (self.draft.bots == Bot::Outside && !setup.has_outside_bots())
                {
                    SETTINGS[index].turn(&mut self.draft, way);
                }
                return None;
            }
            Choice::Rematch => Setup { seed: next_seed, ..setup.clone() },
            Choice::FreePlay => setup.alone(),
            Choice::ChooseTeam => Setup { choose_team: true, ..setup.clone() },
            Choice::Start => {
                // An outside bot has been told its team.
                Setup {
                    seed: next_seed,
                    choose_team: self.draft.bots != Bot::Outside,
                    ..self.draft.applied_to(setup)
                }
            }
            Choice::Join(team) => setup.joined(team),
            Choice::Spectate => setup.watched(),
        };
        Some(Command::Start(next.into()))
    }

    pub fn node(&self, context: Context) -> Node {
        let (title, y) = match self.screen {
            Screen::Pause => ("PAUSED", 245.0),
            Screen::NewMatch => ("NEW MATCH", 76.0),
            Screen::ChooseTeam => ("CHOOSE TEAM", 245.0),
            Screen::Results if context.setup.cars[PLAYER].is_bot() => ("RESULTS", 245.0),
            Screen::Results if context.play.winner() == Some(context.play.world().team(PLAYER)) => {
                ("VICTORY", 245.0)
            }
            Screen::Results => ("DEFEAT", 245.0),
        };
        let title =
            Node::text("title", Text::new(title, FONT, 46.0).aligned(Align::Left)).moved(LEFT, y);
        Node::group(
            Screen::NAMES[self.screen as usize],
            [title, self.list.node(&self.items(context), FONT)],
        )
    }
}
