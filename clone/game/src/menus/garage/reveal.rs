//! NEW ITEM: what the player has earned, over the car that is wearing it.

use glam::{Affine2, Vec2};
use soccar_ui::widgets::Widget;
use soccar_ui::widgets::skin::{flat, glowing};
use soccar_ui::{Ease, Fill, Filter, Key, Node, Outline, Rect, Timeline, rgba};

use super::{tiles, wares};
use crate::account::{Account, Wish};
use crate::faults::{Fault, Seeded};
use crate::hud::style::{heading, text};
use crate::items::wares::{Fitting, Ware};
use crate::menus::backend::wishes;
use crate::menus::facts::{EQUIP_BUTTON, RIBBON};
use crate::menus::layout::boxed;
use crate::menus::questions::{Question, confirms};
use crate::menus::{Act, Command, Control, Page, Sight, act};
use crate::{Setup, Slot};

const UNFURL: Timeline = Timeline {
    rate_hz: 30.0,
    keys: &[Key::at(0, Ease::Jump).scaled(0.2, 1.0).faded(0.0), Key::at(8, Ease::Out)],
    loops: false,
};

/// What is next to be shown: the profile's own items, and then a backend's.
pub struct Novelty {
    pub fitting: Option<Fitting>,
    name: String,
    kind: String,
    colour: glam::Vec4,
    /// For what no car can show.
    emblem: Option<Node>,
    /// With its button's label.
    used: (&'static str, Act),
    seen: Act,
}

fn equips(fitting: Fitting, keeps_paint: bool) -> Act {
    act(move |turn| {
        if keeps_paint {
            turn.setup.wear(fitting.slot, Some(fitting.item))
        } else {
            fitting.equip(turn.setup)
        }
        turn.command = (fitting.slot == Slot::Anthem).then_some(Command::PlayAnthem);
        turn.menus.wishes.extend((fitting.slot == Slot::Title).then_some(Wish::WearTitle(None)));
    })
}

/// Puts a backend's item on, or opens it if it is a cup.
pub fn uses(ware: Ware, instance: &str) -> Act {
    match ware.fitting {
        Some(fitting) => equips(fitting, false),
        None if ware.info.is_cup() => confirms(Question::OpenCup(ware.info.product_id)),
        None if ware.is_special_title() => wishes(Wish::WearTitle(Some(instance.into()))),
        None => act(|turn| turn.menus.refuse("That item needs a newer version of the game.")),
    }
}

impl Novelty {
    pub fn next(setup: &Setup, account: &Account) -> Option<Self> {
        if let Some((slot, item)) = setup.profile.first_unseen() {
            let fitting = Fitting { slot, item, paint: None };
            return Some(Self {
                fitting: Some(fitting),
                name: item.name.clone(),
                kind: tiles::kind(slot, item),
                colour: tiles::colour(Some(item)),
                emblem: (slot >= Slot::Banner).then(|| tiles::emblem(slot, Some(item))),
                used: ("EQUIP NOW", equips(fitting, true)),
                seen: act(|turn| _ = turn.setup.profile.unseen.remove(0)),
            });
        }
        let (product, ware) = account
            .holdings()
            .unseen()
            .next()
            .filter(|_| !Seeded::of(setup).is(Fault::DropsUnannounced))?;
        Some(Self {
            fitting: ware.fitting,
            name: ware.name(),
            kind: wares::kind(ware),
            colour: wares::colour(ware),
            emblem: ware
                .fitting
                .is_none_or(|fitting| fitting.slot >= Slot::Banner)
                .then(|| wares::emblem(ware)),
            used: (
                if ware.info.is_cup() { "OPEN NOW" } else { "EQUIP NOW" },
                uses(ware, product.instance()),
            ),
            seen: wishes(Wish::Seen(vec![product.instance().into()])),
        })
    }
}

/// It closes, and then does each of them.
fn closing(acts: Vec<Act>) -> Act {
    act(move |turn| {
        turn.menus.close();
        acts.iter().for_each(|each| (each.run)(turn));
    })
}

pub fn dismiss(setup: &Setup, account: &Account) -> Act {
    closing(Vec::from_iter(Novelty::next(setup, account).map(|novelty| novelty.seen)))
}

pub fn page(sight: Sight) -> Page {
    let (mut page, Some(Novelty { name, kind, colour, emblem, used, seen, .. })) =
        (Page::default(), Novelty::next(sight.setup, sight.account))
    else {
        return Page::default();
    };
    let ribbon = boxed(RIBBON);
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
            .animated(&UNFURL, sight.age_s)
            .moved(ribbon.centre().x, ribbon.centre().y),
    ]);
    page.scenery.extend(emblem.map(|emblem| {
        emblem.transformed(Affine2::from_scale(Vec2::splat(1.4))).moved(640.0, 226.0)
    }));
    let equip = boxed(EQUIP_BUTTON);
    page.add(Control::new(used.0, equip, Widget::Plate, closing(vec![seen.clone(), used.1])));
    page.add(Control::new("OK", equip.moved(190.0, 0.0), Widget::Plate, closing(vec![seen])));
    let waiting: Vec<String> =
        sight.account.holdings().unseen().map(|(product, _)| product.instance().into()).collect();
    if waiting.len() > 1 && sight.setup.profile.unseen.is_empty() {
        let skip = Control::new(
            format!("SKIP ALL {}", waiting.len()),
            equip.moved(380.0, 0.0),
            Widget::Plate,
            closing(vec![wishes(Wish::Seen(waiting))]),
        );
        page.add(skip.with_id("skip-all"));
    }
    page
}
