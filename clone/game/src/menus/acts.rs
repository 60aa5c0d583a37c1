//! What a control does, and what it can change.

use std::rc::Rc;

use soccar_ui::widgets::Value;

use super::{Command, Menus};
use crate::{Entrant, Opening, Setup, Slot};

/// What a control that is operated can change.
pub(super) struct Turn<'a> {
    pub menus: &'a mut Menus,
    pub setup: &'a mut Setup,
    pub value: Value,
    pub command: Option<Command>,
}

impl Turn<'_> {
    pub fn number(&self) -> f32 {
        if let Value::Number(number) = self.value { number } else { 0.0 }
    }

    /// A new seed comes with it.
    pub fn start(&mut self, screen: Option<Opening>, setup: Setup) {
        let seed = self.setup.seed % u64::from(u32::MAX) + 1;
        self.command = Some(Command::Start(Setup { screen, seed, ..setup }.into()));
    }
}

/// What a control does.
#[derive(Clone)]
pub(super) struct Act {
    pub run: Rc<dyn Fn(&mut Turn)>,
    /// What it does to the car on show, while it has the focus.
    pub preview: Option<Rc<Preview>>,
}

pub(super) type Preview = dyn Fn(&mut Entrant, &mut Option<Slot>);
pub(super) type Page = soccar_ui::widgets::Page<Act>;
pub(super) type Control = soccar_ui::widgets::Control<Act>;

pub(super) fn act(run: impl Fn(&mut Turn) + 'static) -> Act {
    Act { run: Rc::new(run), preview: None }
}

impl Act {
    pub fn previewing(self, preview: impl Fn(&mut Entrant, &mut Option<Slot>) + 'static) -> Self {
        Self { preview: Some(Rc::new(preview)), ..self }
    }
}
