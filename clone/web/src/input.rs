//! The page's keyboard, mouse and gamepads.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use soccar::Button;
use soccar::ui::widgets::Field;
use soccar_host::{Change, Live, MOUSE_BUTTONS, Pad};
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, Gamepad, GamepadButton, KeyboardEvent, MouseEvent};

use crate::{document, window};

/// They work a field whatever the bindings, and with Ctrl too.
const EDITING_KEYS: [&str; 7] =
    ["left", "right", "home", "end", "delete", "left-ctrl", "right-ctrl"];

/// For as long as the page lasts.
pub fn listen<E: JsCast>(target: &EventTarget, kind: &str, mut handle: impl FnMut(E) + 'static) {
    let handler =
        Closure::<dyn FnMut(Event)>::new(move |event: Event| handle(event.unchecked_into()));
    target
        .add_event_listener_with_callback(kind, handler.into_js_value().unchecked_ref())
        .expect("any target takes listeners");
}

/// Sends keys and clicks to `live`. While `paused`, they are the page's.
pub fn connect(live: &Rc<RefCell<Live>>, paused: &Rc<Cell<bool>>) {
    connect_menus(live, paused);
    let target = live.clone();
    let is_paused = paused.clone();
    let report = Rc::new(move |event: &Event, button: Option<Button>, down: bool| {
        let Some(button) = button.filter(|_| !is_paused.get()) else { return };
        let mut live = target.borrow_mut();
        // Unbound keys stay the browser's too.
        let is_editing = live.game().takes_text()
            && (button.name() == "tab" || EDITING_KEYS.contains(&button.name()));
        if is_bound(&live, button) || is_editing || live.game().is_listening() {
            event.prevent_default();
        }
        live.change(event.time_stamp() / 1000.0, Change::Button(button, down));
    });
    let is_on_canvas = |event: &Event| {
        event.target().is_some_and(|target| target.is_instance_of::<web_sys::HtmlCanvasElement>())
    };
    for (keys, clicks, down) in [("keydown", "mousedown", true), ("keyup", "mouseup", false)] {
        let [on_key, on_click] = [report.clone(), report.clone()];
        let live = live.clone();
        listen(&window(), keys, move |event: KeyboardEvent| {
            let key = soccar_host::key(&event.code());
            let uses_ctrl = |live: &Live| {
                let mut keys = ["left-ctrl", "right-ctrl"].into_iter().filter_map(Button::named);
                if live.game().takes_text() {
                    key.is_some_and(|key| EDITING_KEYS.contains(&key.name()))
                } else {
                    live.game().is_listening() || keys.any(|key| is_bound(live, key))
                }
            };
            let is_shortcut = event.meta_key() || (event.ctrl_key() && !uses_ctrl(&live.borrow()));
            if !(down && is_shortcut) {
                on_key(&event, key, down);
            }
        });
        listen(&window(), clicks, move |event: MouseEvent| {
            if !down || is_on_canvas(&event) {
                on_click(
                    &event,
                    MOUSE_BUTTONS.get(event.button() as usize).and_then(|name| Button::named(name)),
                    down,
                );
            }
        });
    }
    let player = live.clone();
    // A page cannot keep Ctrl and W from closing it, and they are the modern layout's rear view and throttle.
    listen(&window(), "beforeunload", move |event: Event| {
        let is_in_use = |live: &Live, key| is_bound(live, key) && live.holds(key);
        if let Ok(live) = player.try_borrow()
            && ["left-ctrl", "right-ctrl"]
                .into_iter()
                .filter_map(Button::named)
                .any(|key| is_in_use(&live, key))
        {
            event.prevent_default();
        }
    });
    listen(&window(), "contextmenu", move |event: Event| {
        if is_on_canvas(&event) {
            event.prevent_default();
        }
    });
    let scroller = live.clone();
    let paused = paused.clone();
    listen(&window(), "wheel", move |event: web_sys::WheelEvent| {
        let notches = if event.delta_mode() == 0 {
            event.delta_y() / 100.0
        } else {
            event.delta_y().signum()
        };
        scroller
            .borrow_mut()
            .scroll(event.time_stamp() / 1000.0, notches * f64::from(!paused.get()));
    });
    for (target, kind) in
        [(&*window(), "blur"), (&*window(), "focus"), (&**document(), "visibilitychange")]
    {
        let live = live.clone();
        listen(target, kind, move |_: Event| {
            // Going full screen or opening a file can send these while the game is in the middle of a frame.
            let Ok(mut live) = live.try_borrow_mut() else { return };
            live.set_focused(kind != "blur" && !document().hidden());
            if kind == "visibilitychange" {
                live.pause();
            }
        });
    }
}

fn is_bound(live: &Live, button: Button) -> bool {
    live.game().settings().bindings.iter().any(|(_, buttons)| buttons.contains(&button))
}

/// Text for a field, and the pointer for a menu.
fn connect_menus(live: &Rc<RefCell<Live>>, paused: &Rc<Cell<bool>>) {
    let typist = live.clone();
    let paused = paused.clone();
    listen(&window(), "keydown", move |event: KeyboardEvent| {
        let key = event.key().replace("Backspace", "\u{8}");
        // AltGr is reported as Ctrl and Alt together.
        let is_shortcut = event.meta_key() || (event.ctrl_key() && !event.alt_key());
        let typed = if is_shortcut {
            key.eq_ignore_ascii_case("a").then_some(Field::SELECT_ALL)
        } else {
            key.parse().ok()
        };
        if let Some(character) = typed
            && !paused.get()
        {
            let mut live = typist.borrow_mut();
            if live.game().takes_text() {
                event.prevent_default();
            }
            live.change(event.time_stamp() / 1000.0, Change::Text(character));
        }
    });
    for kind in ["mousemove", "mousedown"] {
        let live = live.clone();
        listen(&window(), kind, move |event: MouseEvent| {
            let Some(canvas) = event
                .target()
                .and_then(|target| target.dyn_into::<web_sys::HtmlCanvasElement>().ok())
            else {
                return;
            };
            let mut live = live.borrow_mut();
            if live.game().is_in_menu() {
                let [pixel, size] = [
                    [event.offset_x(), event.offset_y()],
                    [canvas.client_width(), canvas.client_height()],
                ];
                live.change(
                    event.time_stamp() / 1000.0,
                    Change::Point(soccar::point_at(
                        pixel.map(|at| at as f32),
                        size.map(|side| side as f32),
                    )),
                );
            } else if document().pointer_lock_element().is_some() {
                let counts = [event.movement_x(), event.movement_y()].map(f64::from);
                live.move_mouse(event.time_stamp() / 1000.0, counts);
            }
        });
    }
}

/// Those plugged in now. A page that may not use gamepads has none.
pub fn gamepads() -> Vec<Gamepad> {
    let slots = window().navigator().get_gamepads().unwrap_or_default();
    slots.iter().filter(JsValue::is_object).map(JsCast::unchecked_into).collect()
}

/// A device with no standard layout is left out: its axes may rest anywhere.
pub fn read(gamepads: &[Gamepad]) -> Pad {
    let read = |gamepad: &Gamepad| {
        let buttons = gamepad.buttons();
        let axes = gamepad.axes();
        let button = |index| {
            Some(buttons.get(index as u32))
                .filter(JsValue::is_object)
                .map_or(0.0, |button| button.unchecked_into::<GamepadButton>().value() as f32)
        };
        Pad {
            buttons: std::array::from_fn(button),
            axes: std::array::from_fn(|index| {
                axes.get(index as u32).as_f64().unwrap_or(0.0) as f32
            }),
        }
    };
    gamepads
        .iter()
        .filter(|gamepad| gamepad.mapping() == web_sys::GamepadMappingType::Standard)
        .map(read)
        .fold(Pad::default(), Pad::merged)
}
