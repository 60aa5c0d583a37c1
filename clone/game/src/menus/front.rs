//! The first screens: the title, a new player's two questions, and the main menu.

use glam::Affine2;
use soccar_ui::widgets::skin::{BRIGHT, flat, glowing};
use soccar_ui::widgets::{Value, Widget};
use soccar_ui::{Ease, Key, Node, Rect, Timeline, rgba};

use super::garage::tiles;
use super::layout::*;
use super::questions::{Question, confirms};
use super::{Act, Control, Page, Screen, Sight, act};
use crate::Slot;
use crate::game::PLAYER;
use crate::hud::style::{PALE, text};
use crate::setup::LONGEST_NAME;

pub(crate) const USUAL_NAME: &str = "Player";
const PULSE: Timeline = Timeline {
    rate_hz: 30.0,
    keys: &[Key::at(0, Ease::Jump), Key::at(24, Ease::InOut).faded(0.35), Key::at(48, Ease::InOut)],
    loops: true,
};

/// About its middle.
fn logo(size: f32) -> Node {
    let name = Node::text("", text("SOCCAR", size).tracked(size * 0.06))
        .transformed(Affine2::from_cols_array(&[1.0, 0.0, -0.2, 1.0, 0.0, 0.0]));
    let stripe = |x: f32, rgb| {
        flat(Rect::new(x * size, size * 0.52, size * 1.95, size * 0.06), 0.0, rgba(rgb, 1.0))
    };
    Node::group(
        "logo",
        [
            glowing(name, size / 10.0, rgba(BRIGHT, 0.7)),
            stripe(-2.08, 0x2a8cff),
            stripe(-0.07, 0xff8a2a),
        ],
    )
}

pub(super) fn enter() -> Act {
    act(|turn| match turn.setup.cars[PLAYER].name {
        None => turn.menus.open(Screen::NewPlayer),
        Some(_) => {
            turn.menus.stack.clear();
            turn.menus.open(Screen::Main);
        }
    })
}

pub(super) fn title(sight: Sight) -> Page {
    let mut page = Page::default();
    let prompt =
        Node::text("prompt", text("PRESS ANY BUTTON", 17.0).tracked(3.0).coloured(rgba(PALE, 1.0)));
    page.scenery.extend([
        logo(124.0).moved(640.0, 130.0),
        prompt.animated(&PULSE, sight.age_s).moved(640.0, 650.0),
    ]);
    page.add(Control::new("START", Rect::new(540.0, 588.0, 200.0, 34.0), Widget::Plate, enter()));
    page
}

/// Without what would be invisible or would turn the text round it.
pub(crate) fn tidy_name(typed: &str) -> String {
    let is_direction = |letter: char| matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    typed.replace(is_direction, "").trim().to_owned()
}

pub(super) fn new_player(sight: Sight) -> Page {
    let mut page = sheet("WELCOME");
    page.scenery.extend([
        words("What should we call you?", 24.0, 0xffffff, 620.0).moved(36.0, 190.0),
        words("You can change it in your profile.", 16.0, PALE, 620.0).moved(36.0, 300.0),
    ]);
    let field = Widget::Field {
        text: sight.menus.name.clone(),
        placeholder: USUAL_NAME.into(),
        longest: LONGEST_NAME,
    };
    let typed = act(|turn| match turn.value.clone() {
        Value::Typed(name) => turn.menus.name = name,
        _ => turn.menus.wanted = Some("continue".into()),
    });
    page.add(Control::new("NAME", Rect::new(34.0, 226.0, 620.0, 48.0), field, typed).bare());
    column(
        &mut page,
        Rect::new(34.0, 470.0, 620.0, 48.0),
        [button("CONTINUE", opens(Screen::FirstCar))],
    );
    footer(&mut page, []);
    page
}

pub(super) fn first_car(sight: Sight) -> Page {
    let mut page = sheet("PICK YOUR FIRST CAR");
    for (index, item) in (0_u8..).zip(Slot::Body.items()) {
        let rect = Rect::new(
            34.0 + 210.0 * f32::from(index % 3),
            100.0 + 214.0 * f32::from(index / 3),
            200.0,
            204.0,
        );
        let mut tile = tiles::item(sight, Slot::Body, Some(item), rect)
            .about("All six are yours: the garage changes it");
        tile.message.run = std::rc::Rc::new(|turn| {
            let name = Some(tidy_name(&turn.menus.name)).filter(|name| !name.is_empty());
            turn.setup.cars[PLAYER].name = Some(name.unwrap_or(USUAL_NAME.into()));
            turn.setup.wear(Slot::Body, Some(item));
            turn.setup.earn_an_item(turn.menus.name.bytes().map(u64::from).sum(), |slot| {
                matches!(slot, Slot::Wheels | Slot::Topper | Slot::Decal)
            });
            (enter().run)(turn);
        });
        page.add(tile);
    }
    footer(&mut page, []);
    page
}

pub(super) fn main_menu(sight: Sight) -> Page {
    let mut page = Page::default();
    page.scenery.push(logo(68.0).moved(196.0, 104.0));
    let buttons = [
        button("PLAY", opens(Screen::Play))
            .about("Exhibition, Free Play, training and private matches"),
        super::backend::door(sight),
        button("GARAGE", opens(Screen::Garage)).about("Change your car"),
        button("PROFILE", opens(Screen::Profile))
            .about("Your name, banner, border, title and anthem"),
        button("CAREER", opens(Screen::Career)).about("Your figures and your last matches"),
        button("REPLAYS", opens(Screen::Replays)).about("Watch a real match, and take it over"),
        button("SETTINGS", opens(Screen::Settings(0))).about("Camera, controls, picture and sound"),
    ];
    let quit = sight.setup.can_quit.then(|| button("QUIT", confirms(Question::Quit)));
    column(&mut page, Rect::new(44.0, 270.0, 300.0, 42.0), buttons.into_iter().chain(quit));
    page.controls.extend(super::backend::shop_door(sight));
    page
}
