//! What a control does when it is operated.

use std::rc::Rc;
use std::sync::Arc;

use soccar_account::AccountRequest;
use soccar_art::catalogue::Slot;
use soccar_psynet::Service;
use soccar_setup::{Entrant, MatchConfig, Opening, Player};
use soccar_ui::widgets::Value;

use crate::command::{Command, HostRequest};
use crate::question::Question;
use crate::screen::Screen;
use crate::state::MenuState;

pub type Page = soccar_ui::widgets::Page<Handler>;

pub type Control = soccar_ui::widgets::Control<Handler>;

pub type Preview = dyn Fn(&mut Entrant, &mut Option<Slot>);

/// What a control does.
#[derive(Clone)]
pub struct Handler {
    pub run: Rc<dyn Fn(&mut HandlerContext)>,
    /// What it does to the car in the showroom, while the control has the focus.
    pub preview: Option<Rc<Preview>>,
}

pub fn handler(run: impl Fn(&mut HandlerContext) + 'static) -> Handler {
    Handler { run: Rc::new(run), preview: None }
}

impl Handler {
    pub fn previewing(self, preview: impl Fn(&mut Entrant, &mut Option<Slot>) + 'static) -> Self {
        Self { preview: Some(Rc::new(preview)), ..self }
    }
}

/// What a handler can read and change.
pub struct HandlerContext<'a> {
    pub menus: &'a mut MenuState,
    /// Change it through [`Self::player_mut`].
    pub player: &'a mut Arc<Player>,
    /// The match that is being played, or that was played last.
    pub config: &'a MatchConfig,
    /// What the control was set to.
    pub value: Value,
    pub command: Option<Command>,
    pub account_requests: &'a mut Vec<AccountRequest>,
}

impl HandlerContext<'_> {
    /// The game applies the change, and has it saved, at the end of the tick.
    pub fn player_mut(&mut self) -> &mut Player {
        Arc::make_mut(self.player)
    }

    /// The position of a slider, or the index of a drop-down's choice.
    pub fn number(&self) -> f32 {
        if let Value::Number(number) = self.value { number } else { 0.0 }
    }

    /// Leaves the activity for `config`, with a new seed.
    pub fn start(&mut self, screen: Option<Opening>, config: MatchConfig) {
        let seed = self.config.seed % u64::from(u32::MAX) + 1;
        self.command = Some(Command::Start(screen, MatchConfig { seed, ..config }.into()));
    }
}

pub fn opens(screen: Screen) -> Handler {
    handler(move |cx| cx.menus.open(screen))
}

/// Opens `screen` in place of the one that is shown.
pub fn switches_to(screen: Screen) -> Handler {
    handler(move |cx| {
        cx.menus.stack.pop();
        cx.menus.open(screen);
    })
}

pub fn closes() -> Handler {
    handler(|cx| {
        cx.menus.close();
        cx.menus.sounds = vec![soccar_sounds::ids::BACK];
    })
}

/// Asks `question` first.
pub fn confirms(question: Question) -> Handler {
    opens(Screen::Confirm(question))
}

/// Goes to the main menu.
pub fn leaves() -> Handler {
    handler(|cx| cx.start(Some(Opening::MainMenu), cx.config.free_play()))
}

pub fn asks_host(request: HostRequest) -> Handler {
    handler(move |cx| cx.command = Some(Command::Host(request.clone())))
}

pub fn requests(request: AccountRequest) -> Handler {
    handler(move |cx| cx.account_requests.push(request.clone()))
}

/// Calls a service of the backend.
pub fn calls(request: impl Service) -> Handler {
    requests(AccountRequest::call(request))
}

/// Does one, and then the other.
pub fn both(first: Handler, second: Handler) -> Handler {
    handler(move |cx| {
        (first.run)(cx);
        (second.run)(cx);
    })
}
