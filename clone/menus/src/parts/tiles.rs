//! An item as a tile: its picture, its name in its quality's colour, and a padlock until it is earned.

use glam::{Affine2, Vec2, Vec4};
use soccar_account::AccountRequest;
use soccar_art::catalogue::{Item, Slot};
use soccar_setup::PaintedItem;
use soccar_setup::palettes::QUALITY_COLOURS;
use soccar_ui::widgets::skin::{flat, frame, shaded};
use soccar_ui::{Mask, Portrait};

use super::card::border;
use super::icons;
use crate::command::Command;
use crate::prelude::*;

pub const QUALITIES: [&str; 7] =
    ["COMMON", "UNCOMMON", "RARE", "VERY RARE", "IMPORT", "EXOTIC", "BLACK MARKET"];

pub fn slot_name(slot: Slot) -> &'static str {
    #[rustfmt::skip]
    const NAMES: [&str; Slot::ALL.len()] = [
        "BODY", "DECAL", "PAINT FINISH", "WHEELS", "BOOST", "TOPPER", "ANTENNA", "GOAL EXPLOSION", "TRAIL", "ENGINE",
        "BANNER", "BORDER", "TITLE", "ANTHEM",
    ];
    NAMES[slot as usize]
}

pub fn kind(slot: Slot, item: &Item) -> String {
    format!("{} {}", QUALITIES[item.quality as usize], slot_name(slot))
}

pub fn colour(item: Option<&Item>) -> Vec4 {
    rgba(QUALITY_COLOURS[item.map_or(0, |item| item.quality as usize)], 1.0)
}

/// Its items, after `None` if it can be empty.
pub fn choices(slot: Slot) -> impl Iterator<Item = Option<&'static Item>> {
    slot.default_item().is_none().then_some(None).into_iter().chain(slot.items().iter().map(Some))
}

pub fn id(slot: Slot, item: Option<&Item>) -> String {
    format!("{}-{}", slot.name(), item.map_or("none", |item| &item.id))
}

/// A scene's dark backdrop takes on `colour`.
pub fn photograph(portrait: Portrait, size: Vec2, colour: Vec4) -> Node {
    let whole = Rect { min: Vec2::ZERO, max: size };
    let mut picture = Node::portrait("", portrait, whole).masked(Mask::Rect(whole.inset(1.0)));
    picture.colour.add = (colour * 0.13).with_w(0.0);
    picture
}

/// `picture`, over a caption.
pub fn face(picture: Node, name: &str, size: Vec2, colour: Vec4) -> Node {
    let whole = Rect { min: Vec2::ZERO, max: size };
    let dark = rgba(0x03060c, 1.0);
    let caption = text(name, (size.x / 7.0).min(17.0))
        .within(size.x - 6.0)
        .coloured(colour.lerp(Vec4::ONE, 0.35));
    let parts = [
        shaded(whole, 4.0, [dark.lerp(colour, 0.12), dark.lerp(colour, 0.22)]),
        picture,
        shaded(
            Rect::new(1.0, size.y - 30.0, size.x - 2.0, 29.0),
            3.0,
            [dark.with_w(0.0), dark.with_w(0.75)],
        ),
        frame(whole, 4.0, 1.2, colour.with_w(0.45)),
        Node::text("", caption).moved(size.x / 2.0, size.y - 13.0),
    ];
    Node::group("", parts)
}

/// About the origin, for what has no scene.
pub fn emblem(slot: Slot, item: Option<&Item>) -> Node {
    let large = |icon: Node| icon.transformed(Affine2::from_scale(Vec2::splat(2.0)));
    match (slot, item) {
        (_, None) => large(icons::nothing()).faded(0.5),
        (Slot::Banner, Some(item)) => {
            Node::bitmap("", slot.content_id(item), Rect::new(-135.0, -27.0, 270.0, 54.0))
        }
        (Slot::Border, Some(item)) => border(item, Rect::new(-28.0, -28.0, 56.0, 56.0), 1.0),
        (Slot::Title, Some(item)) => {
            Node::text("", text(item.name.to_uppercase(), 24.0).within(280.0))
        }
        (Slot::Engine, Some(item)) => icons::waveform(3.0 + 2.0 * item.quality as u8 as f32),
        _ => large(icons::of(slot)),
    }
}

/// It puts the item on, if the player owns it. `rect` gives its size.
pub fn item(context: Context, slot: Slot, item: Option<&'static Item>, rect: Rect) -> Control {
    let size = rect.size();
    let colour = colour(item);
    let name = item.map_or("None", |item| &item.name);
    let picture = match item {
        Some(item) if slot < Slot::Engine => photograph(
            context.thumbnails().painted(
                PaintedItem { slot, item, paint: None },
                &context.menus.garage.car(context.player),
            ),
            size,
            colour,
        ),
        _ => emblem(slot, item).moved(size.x / 2.0, size.y / 2.0 - 10.0),
    };
    let mut face = face(picture, name, size, colour);
    let is_owned = item.is_none_or(|item| context.owns(slot, item));
    if !is_owned {
        face.children
            .insert(2, flat(Rect { min: Vec2::ZERO, max: size }, 4.0, rgba(0x03060c, 0.35)));
        face.children.push(icons::padlock().named("lock").moved(size.x - 12.0, 14.0));
    }
    let wear = handler(move |cx| {
        if is_owned {
            cx.player_mut().wear(slot, item);
            cx.account_requests
                .extend((slot == Slot::Title).then_some(AccountRequest::WearTitle(None)));
            cx.command = (slot == Slot::Anthem).then_some(Command::PlayAnthem);
        } else {
            cx.menus.refuse(format!("{name} is locked. Each match that you finish earns an item, or SETTINGS, EXTRAS unlocks them all."))
        }
    });
    let wear = wear.previewing(move |car, shown| {
        if slot < Slot::Banner {
            car.wear(slot, item);
            *shown = Some(slot);
        }
    });
    let about = item.map(|item| {
        let is_offline_only = slot > Slot::Body
            && slot < Slot::Banner
            && context.account.is_signed_in()
            && !context.account.inventory().has(slot, item);
        let note = if !is_owned {
            ", locked"
        } else if is_offline_only {
            ". It is not in your online inventory, so online matches do not show it"
        } else {
            ""
        };
        format!("{name}: {}{note}", kind(slot, item).to_lowercase())
    });
    let is_chosen = id(slot, item) == id(slot, context.player.worn(slot));
    Control::new(name, rect, Widget::Tile { face, is_chosen }, wear)
        .with_id(id(slot, item))
        .about(about.unwrap_or_default())
}
