//! The main menu.

use crate::parts::front::logo;
use crate::parts::new_item::announce_new_item;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    back: Back::Never,
    on_tick: announce_new_item,
    framing: [0.3, 330.0],
    drag_turns_car: |_| true,
    ..Definition::new("main-menu", page)
};

fn page(context: Context) -> Page {
    let mut page = Page::default();
    page.scenery.push(logo(68.0).moved(196.0, 104.0));
    let buttons = [
        button("PLAY", opens(Screen::Play))
            .about("Exhibition, Free Play, training and private matches"),
        online_button(context),
        button("GARAGE", opens(Screen::Garage)).about("Change your car"),
        button("PROFILE", opens(Screen::Profile))
            .about("Your name, banner, border, title and anthem"),
        button("CAREER", opens(Screen::Career)).about("Your figures and your last matches"),
        button("REPLAYS", opens(Screen::Replays)).about("Watch a real match, and take it over"),
        button("SETTINGS", opens(Screen::Settings(0))).about("Camera, controls, picture and sound"),
    ];
    let quit = context.launch.can_quit.then(|| button("QUIT", confirms(Question::Quit)));
    column(&mut page, Rect::new(44.0, 270.0, 300.0, 42.0), buttons.into_iter().chain(quit));
    page.controls.extend(shop_button(context));
    page
}

fn online_button(context: Context) -> Control {
    let place = if context.account.is_signed_in() { Screen::Playlists } else { Screen::SignIn };
    button("PLAY ONLINE", opens(place)).about("Casual and ranked matches, friends and parties")
}

/// It is there once the player has signed in.
fn shop_button(context: Context) -> Option<Control> {
    let door = Control::new(
        "ITEM SHOP",
        Rect::new(1046.0, 600.0, 190.0, 42.0),
        Widget::Plate,
        opens(Screen::Shop),
    );
    context.account.is_signed_in().then(|| door.about("Spend the Credits that online matches earn"))
}
