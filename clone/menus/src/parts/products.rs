//! A backend's item as a picture and in words.

use glam::{Affine2, Vec2, Vec4};
use soccar_account::ShownProduct;
use soccar_art::catalogue::Slot;
use soccar_setup::PaintedItem;
use soccar_setup::palettes::{PAINTS, QUALITY_COLOURS};
use soccar_ui::widgets::skin::{flat, frame, glowing};

use super::{icons, tiles};
use crate::prelude::*;

pub fn colour(shown: ShownProduct) -> Vec4 {
    rgba(QUALITY_COLOURS[usize::from(shown.info.quality).min(QUALITY_COLOURS.len() - 1)], 1.0)
}

/// Its quality and its slot.
pub fn kind(shown: ShownProduct) -> String {
    let slot = shown
        .painted
        .map_or(shown.info.slot.to_uppercase(), |painted| tiles::slot_name(painted.slot).into());
    format!("{} {slot}", tiles::QUALITIES.get(usize::from(shown.info.quality)).unwrap_or(&""))
}

/// About the origin, and within 280 by 60, for what has no scene.
pub fn emblem(shown: ShownProduct) -> Node {
    match shown.painted {
        Some(PaintedItem { slot, item, .. }) => tiles::emblem(slot, Some(item)),
        None if shown.is_special_title() => {
            let ink = rgba(if shown.info.color == 0 { 0xffffff } else { shown.info.color }, 1.0);
            Node::text("", text(shown.info.label.to_uppercase(), 24.0).within(280.0).coloured(ink))
        }
        None => glowing(
            icons::cup().transformed(Affine2::from_scale(Vec2::splat(2.4))),
            5.0,
            colour(shown),
        ),
    }
}

/// From its top left corner, over `caption`.
pub fn face(context: Context, shown: ShownProduct, caption: &str, size: Vec2) -> Node {
    let picture = match shown.painted {
        Some(painted) if painted.slot < Slot::Engine => tiles::photograph(
            context.thumbnails().painted(painted, &context.menus.garage.car(context.player)),
            size,
            colour(shown),
        ),
        painted => {
            let is_wide = shown.is_special_title()
                || painted
                    .is_some_and(|painted| matches!(painted.slot, Slot::Banner | Slot::Title));
            let scale = if is_wide { size.x / 300.0 } else { (size.y / 110.0).min(1.6) };
            emblem(shown)
                .transformed(Affine2::from_scale(Vec2::splat(scale)))
                .moved(size.x / 2.0, size.y / 2.0 - 10.0)
        }
    };
    let mut face = tiles::face(picture, caption, size, colour(shown));
    if let Some((_, rgb)) = PAINTS
        .iter()
        .find(|(name, _)| shown.painted.and_then(|painted| painted.paint) == Some(name))
    {
        let dab = Rect::new(5.0, 5.0, 12.0, 12.0);
        face.children.extend([
            flat(dab, 6.0, rgba(*rgb, 1.0)).named("paint"),
            frame(dab, 6.0, 1.0, rgba(0xffffff, 0.8)),
        ]);
    }
    face
}

/// While its control has the focus, the car on show wears them. One alone is shown off.
pub fn previewing<'a>(
    handler: Handler,
    products: impl IntoIterator<Item = ShownProduct<'a>>,
) -> Handler {
    let items: Vec<_> = products.into_iter().filter_map(|shown| shown.painted).collect();
    handler.previewing(move |car, shown| {
        for painted in items.iter() {
            painted.dress(car);
        }
        *shown = items
            .first()
            .map(|first| first.slot)
            .filter(|slot| items.len() == 1 && *slot < Slot::Banner);
    })
}
