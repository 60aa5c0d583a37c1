//! The list of actions with their buttons, and the wait for a new one.

use soccar_sim::facts::TICKS_PER_S;
use soccar_ui::widgets::skin::{BRIGHT, flat};
use soccar_ui::widgets::{Viewport, Widget, slug};
use soccar_ui::{Node, Rect, rgba};

use super::dialogs::dialog;
use super::layout::{opens, words};
use super::questions::{Question, confirms};
use super::{Act, Control, Page, Screen, Sight, act, settings};
use crate::hud::overlays::label;
use crate::hud::style::{PALE, text};
use crate::{Action, Bindings, Button};

const PATIENCE_S: u32 = 5;

/// `AirRollLeft` is AIR ROLL LEFT.
fn name(action: Action) -> String {
    let spaced = |letter: char| {
        letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_uppercase())
    };
    format!("{action:?}").chars().flat_map(spaced).skip(1).collect()
}

pub(super) fn list(sight: Sight) -> Page {
    let (mut page, columns) =
        (Page::default(), [(false, "KEYBOARD", 540.0), (true, "GAMEPAD", 793.0)]);
    page.viewport = Some(Viewport { rect: Rect::new(240.0, 178.0, 800.0, 404.0), pitch: 34.0 });
    page.scenery.extend(columns.map(|(_, device, x)| {
        Node::text("", text(device, 14.0).coloured(rgba(PALE, 1.0))).moved(x + 123.5, 160.0)
    }));
    // The menus' own buttons stay as they are, so that no change can lock a player out.
    for (row, (action, _)) in
        (0_u8..).zip(Bindings::default().iter().filter(|(action, _)| *action < Action::MenuUp))
    {
        for (on_gamepad, device, x) in columns {
            let (whole, bound) = (
                Rect::new(0.0, 0.0, 247.0, 30.0),
                sight.setup.bindings.on_device(action, on_gamepad).map_or("-".into(), label),
            );
            let mut face = Vec::from_iter(
                (!on_gamepad)
                    .then(|| words(name(action), 15.0, 0xc8dcec, 280.0).moved(-288.0, 15.0)),
            );
            face.extend([
                flat(whole, 3.0, rgba(BRIGHT, 0.14)),
                Node::text("", text(bound, 15.0)).moved(123.5, 15.0),
            ]);
            let (tile, label) = (
                Widget::Tile { face: Node::group("", face), is_chosen: false },
                format!("{} {device}", name(action)),
            );
            let rect = whole.moved(x, 178.0 + 34.0 * f32::from(row));
            page.add(
                Control::new(&label, rect, tile, opens(Screen::Binding { action, on_gamepad }))
                    .with_id(slug(&label))
                    .scrolling(),
            );
        }
    }
    page.first = sight.on_gamepad.then(|| "throttle-gamepad".into());
    settings::window(&mut page, "BINDINGS", confirms(Question::ResetBindings));
    page
}

pub(super) fn prompt(sight: Sight) -> Page {
    let Some(Screen::Binding { action, on_gamepad }) = sight.menus.screen() else {
        return Page::default();
    };
    let what = if on_gamepad {
        "Press a button, or move a stick or a trigger."
    } else {
        "Press a key or a mouse button."
    };
    let body = format!(
        "{what} Delete unbinds it. Escape leaves it as it is, and so does waiting {} s.",
        PATIENCE_S.saturating_sub(sight.age_s as u32)
    );
    dialog(sight, &name(action), &body, Vec::new())
}

/// What `pressed` comes to, once the prompt has been open for `ticks`.
pub(super) fn listen(
    action: Action,
    on_gamepad: bool,
    pressed: Option<Button>,
    ticks: u32,
) -> Option<Act> {
    let finish = act(move |turn| {
        let bindings = &mut turn.setup.bindings;
        turn.menus.close();
        match pressed.map(|button| (button, button.name())) {
            Some((_, "delete")) if action == Action::Pause => {
                turn.menus.refuse("PAUSE must keep a button.")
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
                let (before, displaced) = (bindings.clone(), bindings.rebind(action, button));
                let news = |other: &Action| {
                    format!(
                        "{} had that, and now has {}.",
                        name(*other),
                        bindings.on_device(*other, on_gamepad).map_or("nothing".into(), label)
                    )
                };
                if displaced.contains(&Action::Pause)
                    && bindings.on_device(Action::Pause, on_gamepad).is_none()
                {
                    *bindings = before;
                    turn.menus
                        .refuse("That is the only button for PAUSE. Give PAUSE another first.");
                } else if !displaced.is_empty() {
                    turn.menus.toast(displaced.iter().map(news).collect::<Vec<_>>().join(" "));
                }
            }
            _ => {}
        }
    });
    (pressed.is_some() || ticks >= PATIENCE_S * TICKS_PER_S).then_some(finish)
}
