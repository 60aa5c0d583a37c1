//! Double clicks. The second click of one was aimed at what the first met, so it must not land on whatever the
//! first has brought up. The same goes for a second press of a key.

use glam::Vec2;
use soccar_ui::widgets::{Edit, Field, Nudge};

use super::{Context, Menus, Page, Screen};
use crate::Button;

/// Two clicks within this time and this distance on the stage are a double click. Windows allows half a second.
const DOUBLE_TICKS: u32 = 60;
const DOUBLE_REACH: f32 = 16.0;

#[derive(Clone)]
pub(crate) struct Click {
    at: Vec2,
    /// The screen, which of its openings that was, and the id of the control.
    met: (Option<Screen>, u32, Option<String>),
}

#[derive(Clone, Default)]
pub(super) struct Clicks {
    /// These two with their age in ticks, while another could make a double of them.
    click: Option<(Click, u32)>,
    press: Option<(Button, u32)>,
    /// The click or the press of this tick is the second of a double.
    is_double: bool,
    pub is_second_press: bool,
    /// A script chose the control for the next click, so where that lands within it means nothing.
    is_scripted: bool,
    /// A drag that began in a field selects its text.
    is_selecting: bool,
}

impl Clicks {
    pub fn advance(&mut self, pressed: Option<Button>) {
        self.click.take_if(|(_, ticks)| is_over(ticks));
        self.press.take_if(|(_, ticks)| is_over(ticks));
        self.is_second_press = pressed.is_some() && self.press.map(|(own, _)| own) == pressed;
        if let Some(button) = pressed.filter(|_| !self.is_second_press) {
            self.press = Some((button, 0));
        }
    }

    pub fn is_idle(&self) -> bool {
        self.click.is_none()
    }
}

fn is_over(ticks: &mut u32) -> bool {
    *ticks += 1;
    *ticks >= DOUBLE_TICKS
}

impl Menus {
    /// What a click would meet now.
    pub fn click(&self, context: Context) -> Click {
        let at = self.pointer[0].unwrap_or(Vec2::MIN);
        let mut targets = self.targets(context).into_iter();
        let target = targets.find(|each| each.is_in_view && each.rect.contains(at));
        Click { at, met: (self.screen(), self.openings, target.map(|target| target.id)) }
    }

    /// False for the second click of a double click, if it has met something else than the first did.
    pub fn admit(&mut self, click: Click) -> bool {
        let clicks = &mut self.clicks;
        let first = clicks.click.as_ref().map(|(first, _)| first);
        let first = first.filter(|first| first.at.distance(click.at) <= DOUBLE_REACH);
        clicks.is_double = first.is_some();
        // Several screens are often left in a row.
        let is_back = |click: &Click| click.met.2.as_deref() == Some("back");
        let is_meant =
            first.is_none_or(|first| first.met == click.met || (is_back(first) && is_back(&click)));
        // A third click that comes as soon is no more meant than the second.
        let first = first.filter(|_| !is_meant).cloned();
        clicks.click = Some((first.unwrap_or(click), 0));
        is_meant
    }

    /// Gives a control the focus, for a script. That is as deliberate as moving the pointer.
    pub fn aim(&mut self, index: usize) {
        (self.clicks.click, self.clicks.is_scripted) = (None, true);
        self.queue(Nudge::Go(index));
    }

    /// What a click or a drag, which the page has just had, does within the field that is open.
    pub(super) fn point_in_field(
        &mut self,
        page: &Page,
        nudge: Nudge,
        context: Context,
    ) -> Option<Nudge> {
        let (focus, skin) = (&self.stack.last()?.focus, self.skin(context));
        match nudge {
            Nudge::Click(at) => {
                let is_scripted = std::mem::take(&mut self.clicks.is_scripted);
                let motion = focus.motion_to(page, at, 0.0, skin).filter(|_| !is_scripted);
                self.clicks.is_selecting = motion.is_some() && !self.clicks.is_double;
                Some(match motion? {
                    _ if self.clicks.is_double => Nudge::Type(Field::SELECT_ALL),
                    motion if context.hands.holds_shift() => Nudge::Edit(Edit::Select(motion)),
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
