//! Double clicks. The second click of one was aimed at what the first met, so it must not land on whatever the
//! first has brought up. The same goes for a second press of a key.

use glam::Vec2;
use soccar_controls::Action;
use soccar_faults::Fault;
use soccar_ui::widgets::{Edit, Field, Nudge};

use super::Menus;
use super::last_click::Click;
use crate::context::GameState;
use crate::handler::Page;

/// The two clicks of a double click are within this distance on the stage.
const DOUBLE_REACH: f32 = 16.0;

impl Menus {
    /// This tick's presses, without those that are not meant as they are bound: a letter on a form, and the second
    /// click of a double click that has come down on something new.
    pub fn meant_presses(&mut self, game: GameState) -> Vec<Action> {
        let mut pressed = game.input.pressed.clone();
        if self.takes_text() && game.input.holds_a_character() {
            pressed
                .retain(|action| matches!(action, Action::Accept | Action::Back | Action::Click));
        }
        if pressed.contains(&Action::Click) && self.state.screen().is_some() {
            let click = self.click(game);
            if !self.admit(click) && !game.fault.is(Fault::DoubleClickLands) {
                pressed.retain(|action| *action != Action::Click);
            }
        }
        pressed
    }

    /// What a click would meet now.
    fn click(&self, game: GameState) -> Click {
        let at = self.pointer[0].unwrap_or(Vec2::MIN);
        let mut targets = self.targets(game).into_iter();
        let target = targets.find(|each| each.is_in_view && each.rect.contains(at));
        Click {
            at,
            met: (self.state.screen(), self.state.openings, target.map(|target| target.id)),
        }
    }

    /// False for the second click of a double click, if it has met something else than the first did.
    fn admit(&mut self, click: Click) -> bool {
        let clicks = &mut self.clicks;
        let first = clicks.click.as_ref().map(|(first, _)| first);
        let first = first.filter(|first| first.at.distance(click.at) <= DOUBLE_REACH);
        clicks.is_double = first.is_some();
        // Several screens are often left in a row.
        let is_back = |click: &Click| click.met.2.as_deref() == Some("back");
        let is_meant =
            first.is_none_or(|first| first.met == click.met || (is_back(first) && is_back(&click)));
        // A third click that comes as soon is no more meant than the second.
        let first = if is_meant { None } else { first.cloned() };
        clicks.click = Some((first.unwrap_or(click), 0));
        is_meant
    }

    /// Gives a control the focus, for a script. That is as deliberate as moving the pointer.
    pub fn aim(&mut self, index: usize) {
        self.clicks.click = None;
        self.clicks.is_scripted = true;
        self.state.queue(Nudge::Go(index));
    }

    /// What a click or a drag, which the page has just had, does within the field that is open.
    pub(super) fn point_in_field(
        &mut self,
        page: &Page,
        nudge: Nudge,
        game: GameState,
    ) -> Option<Nudge> {
        let focus = &self.state.stack.last()?.focus;
        let skin = self.skin(game);
        match nudge {
            Nudge::Click(at) => {
                let is_scripted = std::mem::take(&mut self.clicks.is_scripted);
                let motion = if is_scripted { None } else { focus.motion_to(page, at, 0.0, skin) };
                self.clicks.is_selecting = motion.is_some() && !self.clicks.is_double;
                Some(match motion? {
                    _ if self.clicks.is_double => Nudge::Type(Field::SELECT_ALL),
                    motion if game.input.holds_shift() => Nudge::Edit(Edit::Select(motion)),
                    motion => Nudge::Edit(Edit::Move(motion)),
                })
            }
            Nudge::Drag(at) if self.clicks.is_selecting => {
                Some(Nudge::Edit(Edit::Select(focus.motion_to(page, at, f32::MAX, skin)?)))
            }
            _ => None,
        }
    }
}
