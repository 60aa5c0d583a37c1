//! An item that the player has just earned, over the car that is wearing it.

use glam::{Affine2, Vec2};
use soccar_account::AccountRequest;
use soccar_art::catalogue::Slot;
use soccar_ui::widgets::skin::{flat, glowing};
use soccar_ui::{Ease, Fill, Filter, Key, Outline, Timeline};
use soccar_view::Display;

use crate::facts::{EQUIP_BUTTON, RIBBON};
use crate::parts::new_item::NewItem;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    back: Back::Does(dismiss),
    on_tick,
    framing: [0.0, 320.0],
    card: Card::Never,
    drag_turns_car: |_| true,
    put_on_show,
    shows_products: true,
    ..Definition::new("new-item", page)
};
const UNFURL: Timeline = Timeline {
    rate_hz: 30.0,
    keys: &[Key::at(0, Ease::Jump).scaled(0.2, 1.0).faded(0.0), Key::at(8, Ease::Out)],
    loops: false,
};

fn page(context: Context) -> Page {
    let mut page = Page::default();
    let Some(NewItem { name, kind, colour, emblem, used, seen, .. }) = NewItem::next(context)
    else {
        return Page::default();
    };
    let ribbon = boxed(RIBBON);
    let light = colour.lerp(rgba(0xffffff, 1.0), 0.3);
    let half = ribbon.size() / 2.0;
    let tail = |side: f32| {
        let corners = [
            (-2.0, 16.0),
            (3.0, 16.0),
            (3.0, -5.0),
            (39.0, -5.0),
            (29.0, 8.5),
            (39.0, 22.5),
            (-2.0, 22.5),
        ];
        Node::shape(
            "tails",
            Outline::polygon(corners.map(|(x, y)| ((half.x + x) * side, y))),
            Fill::Solid(colour * glam::Vec4::new(0.8, 0.8, 0.8, 1.0)),
        )
    };
    let band = [
        tail(-1.0),
        tail(1.0),
        flat(Rect { min: -half, max: half }, 0.0, light).named("ribbon"),
        Node::text("kind", text(kind, 22.0).within(300.0).coloured(rgba(0x0a0e1c, 1.0))),
    ];
    page.scenery.extend([
        flat(Rect::new(-210.0, -40.0, 420.0, 80.0), 40.0, colour.with_w(0.4))
            .named("haze")
            .filtered(Filter::Blur { sigma: 36.0 })
            .moved(640.0, 92.0),
        Node::text("heading", text("NEW ITEM", 23.0).tracked(9.6).coloured(light))
            .moved(640.0, 59.3),
        glowing(Node::text("name", heading(name.to_uppercase(), 61.0).within(560.0)), 6.0, colour)
            .moved(640.0, 104.0),
        Node::group("", band)
            .animated(&UNFURL, context.age_s)
            .moved(ribbon.centre().x, ribbon.centre().y),
    ]);
    page.scenery.extend(emblem.map(|emblem| {
        emblem.transformed(Affine2::from_scale(Vec2::splat(1.4))).moved(640.0, 226.0)
    }));
    let equip = boxed(EQUIP_BUTTON);
    page.add(Control::new(used.0, equip, Widget::Plate, closing(vec![seen.clone(), used.1])));
    page.add(Control::new("OK", equip.moved(190.0, 0.0), Widget::Plate, closing(vec![seen])));
    let waiting: Vec<String> = context
        .account
        .inventory()
        .unseen()
        .map(|(product, _)| product.instance().into())
        .collect();
    if waiting.len() > 1 && context.player.profile.unseen.is_empty() {
        let skip = Control::new(
            format!("SKIP ALL {}", waiting.len()),
            equip.moved(380.0, 0.0),
            Widget::Plate,
            closing(vec![requests(AccountRequest::Seen(waiting))]),
        );
        page.add(skip.with_id("skip-all"));
    }
    page
}

fn dismiss(context: Context) -> Handler {
    closing(Vec::from_iter(NewItem::next(context).map(|item| item.seen)))
}

/// Its item may have been taken back, or the player signed out.
fn on_tick(context: Context, _: Tick) -> Option<Handler> {
    NewItem::next(context).is_none().then(|| handler(|cx| cx.menus.close()))
}

fn put_on_show(context: Context, display: &mut Display) {
    let painted = NewItem::next(context).and_then(|item| item.painted);
    if let Some(painted) = painted.filter(|painted| painted.slot < Slot::Banner) {
        painted.dress(&mut display.car);
        display.slot = Some(painted.slot);
    }
}

/// It closes, and then does each of them.
fn closing(handlers: Vec<Handler>) -> Handler {
    handler(move |cx| {
        cx.menus.close();
        for each in handlers.iter() {
            (each.run)(cx);
        }
    })
}
