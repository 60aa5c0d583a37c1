//! The last click and the last press, for as long as another could make a double of them.

use glam::Vec2;
use soccar_controls::Button;

use crate::screen::Screen;

/// Two clicks within this time are a double click. Windows allows half a second.
const DOUBLE_TICKS: u32 = 60;

#[derive(Clone)]
pub struct Click {
    pub at: Vec2,
    /// The screen, which of its openings that was, and the id of the control.
    pub met: (Option<Screen>, u32, Option<String>),
}

#[derive(Clone, Default)]
pub struct Clicks {
    /// These two with their age in ticks, while another could make a double of them.
    pub click: Option<(Click, u32)>,
    pub press: Option<(Button, u32)>,
    /// The click or the press of this tick is the second of a double.
    pub is_double: bool,
    pub is_second_press: bool,
    /// A script chose the control for the next click, so where that lands within it means nothing.
    pub is_scripted: bool,
    /// A drag that began in a field selects its text.
    pub is_selecting: bool,
}

impl Clicks {
    pub fn advance(&mut self, pressed: Option<Button>) {
        self.click.take_if(|(_, ticks)| is_over(ticks));
        self.press.take_if(|(_, ticks)| is_over(ticks));
        self.is_second_press = pressed.is_some() && self.press.map(|(own, _)| own) == pressed;
        if let Some(button) = pressed
            && !self.is_second_press
        {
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
