//! NEW ITEM: what the player has earned, over the car that is wearing it.

use glam::{Affine2, Vec2};
use soccar_ui::widgets::Widget;
use soccar_ui::widgets::skin::{flat, glowing};
use soccar_ui::{Ease, Fill, Filter, Key, Node, Outline, Rect, Timeline, rgba};

use super::tiles;
use crate::Slot;
use crate::hud::style::{heading, text};
use crate::menus::facts::{EQUIP_BUTTON, RIBBON};
use crate::menus::layout::boxed;
use crate::menus::{Act, Command, Control, Page, Sight, act};

const UNFURL: Timeline = Timeline {
    rate_hz: 30.0,
    keys: &[Key::at(0, Ease::Jump).scaled(0.2, 1.0).faded(0.0), Key::at(8, Ease::Out)],
    loops: false,
};

pub fn dismiss(equips: bool) -> Act {
    act(move |turn| {
        if let Some((slot, item)) = turn.setup.profile.first_unseen() {
            turn.setup.profile.unseen.remove(0);
            if equips {
                turn.setup.wear(slot, Some(item));
                turn.command = (slot == Slot::Anthem).then_some(Command::PlayAnthem);
            }
        }
        turn.menus.close();
    })
}

pub fn page(sight: Sight) -> Page {
    let (mut page, Some((slot, item))) = (Page::default(), sight.setup.profile.first_unseen())
    else {
        return Page::default();
    };
    let (colour, ribbon) = (tiles::colour(Some(item)), boxed(RIBBON));
    let (light, half) = (colour.lerp(rgba(0xffffff, 1.0), 0.3), ribbon.size() / 2.0);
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
        Node::text(
            "kind",
            text(tiles::kind(slot, item), 22.0).within(300.0).coloured(rgba(0x0a0e1c, 1.0)),
        ),
    ];
    page.scenery.extend([
        flat(Rect::new(-210.0, -40.0, 420.0, 80.0), 40.0, colour.with_w(0.4))
            .named("haze")
            .filtered(Filter::Blur { sigma: 36.0 })
            .moved(640.0, 92.0),
        Node::text("heading", text("NEW ITEM", 23.0).tracked(9.6).coloured(light))
            .moved(640.0, 59.3),
        glowing(
            Node::text("name", heading(item.name.to_uppercase(), 61.0).within(560.0)),
            6.0,
            colour,
        )
        .moved(640.0, 104.0),
        Node::group("", band)
            .animated(&UNFURL, sight.age_s)
            .moved(ribbon.centre().x, ribbon.centre().y),
    ]);
    page.scenery.extend((slot >= Slot::Banner).then(|| {
        tiles::emblem(slot, Some(item))
            .transformed(Affine2::from_scale(Vec2::splat(1.4)))
            .moved(640.0, 226.0)
    }));
    let equip = boxed(EQUIP_BUTTON);
    page.add(Control::new("EQUIP NOW", equip, Widget::Plate, dismiss(true)));
    page.add(Control::new("OK", equip.moved(190.0, 0.0), Widget::Plate, dismiss(false)));
    page
}
