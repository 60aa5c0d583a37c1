//! The wait for a new button for one action.

use std::sync::Arc;

use soccar_controls::{Action, Button};
use soccar_faults::Fault;
use soccar_sim::facts::TICKS_PER_S;

use crate::parts::bindings::action_name;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    backdrop: Backdrop::Dark,
    card: Card::Never,
    has_hints: |_| false,
    on_tick,
    ..Definition::new("binding", page)
};
const PATIENCE_S: u32 = 5;

fn page(context: Context) -> Page {
    let Some(Screen::Binding { action, on_gamepad }) = context.menus.screen() else {
        return Page::default();
    };
    let what = if on_gamepad {
        "Press a button, or move a stick or a trigger."
    } else {
        "Press a key or a mouse button."
    };
    let body = format!(
        "{what} Delete unbinds it. Escape leaves it as it is, and so does waiting {} s.",
        PATIENCE_S.saturating_sub(context.age_s as u32)
    );
    dialog(context, &action_name(action), &body, Vec::new())
}

fn on_tick(context: Context, tick: Tick) -> Option<Handler> {
    let Screen::Binding { action, on_gamepad } = context.menus.screen()? else { return None };
    let is_meant = !tick.is_second_press || context.fault.is(Fault::DoubleClickLands);
    listen(action, on_gamepad, if is_meant { context.input.newly_down } else { None }, tick.age)
}

/// What `pressed` comes to, once the prompt has been open for `ticks`.
fn listen(
    action: Action,
    on_gamepad: bool,
    pressed: Option<Button>,
    ticks: u32,
) -> Option<Handler> {
    let finish = handler(move |cx| {
        cx.menus.close();
        let bindings = &mut Arc::make_mut(cx.player).settings.bindings;
        match pressed.map(|button| (button, button.name())) {
            Some((_, "delete")) if action == Action::Pause => {
                cx.menus.refuse("PAUSE must keep a button.")
            }
            Some((_, "delete")) => bindings.bind(
                action,
                bindings
                    .buttons(action)
                    .iter()
                    .copied()
                    .filter(|own| own.is_on_a_gamepad() != on_gamepad)
                    .collect(),
            ),
            Some((button, key))
                if (key != "escape" || action == Action::Pause)
                    && button.is_on_a_gamepad() == on_gamepad =>
            {
                let before = bindings.clone();
                let displaced = bindings.rebind(action, button);
                let news = |other: &Action| {
                    format!(
                        "{} had that, and now has {}.",
                        action_name(*other),
                        bindings
                            .on_device(*other, on_gamepad)
                            .map_or("nothing".into(), Button::label)
                    )
                };
                if displaced.contains(&Action::Pause)
                    && bindings.on_device(Action::Pause, on_gamepad).is_none()
                {
                    *bindings = before;
                    cx.menus.refuse("That is the only button for PAUSE. Give PAUSE another first.");
                } else if !displaced.is_empty() {
                    cx.menus.toast(displaced.iter().map(news).collect::<Vec<_>>().join(" "));
                }
            }
            _ => {}
        }
    });
    (pressed.is_some() || ticks >= PATIENCE_S * TICKS_PER_S).then_some(finish)
}
