//! A backend's item as a picture and in words.

use glam::{Affine2, Vec2, Vec4};
use soccar_ui::widgets::skin::{flat, frame, glowing};
use soccar_ui::{Node, Rect, rgba};

use super::{icons, tiles};
use crate::Slot;
use crate::hud::style::text;
use crate::items::palettes::{PAINTS, QUALITY_COLOURS};
use crate::items::wares::{Fitting, Ware};
use crate::menus::{Act, Sight};

pub fn colour(ware: Ware) -> Vec4 {
    rgba(QUALITY_COLOURS[usize::from(ware.info.quality).min(QUALITY_COLOURS.len() - 1)], 1.0)
}

/// Its quality and its slot.
pub fn kind(ware: Ware) -> String {
    let slot = ware
        .fitting
        .map_or(ware.info.slot.to_uppercase(), |fitting| tiles::slot_name(fitting.slot).into());
    format!("{} {slot}", tiles::QUALITIES.get(usize::from(ware.info.quality)).unwrap_or(&""))
}

/// About the origin, and within 280 by 60, for what has no scene.
pub fn emblem(ware: Ware) -> Node {
    match ware.fitting {
        Some(Fitting { slot, item, .. }) => tiles::emblem(slot, Some(item)),
        None if ware.is_special_title() => {
            let ink = rgba(if ware.info.color == 0 { 0xffffff } else { ware.info.color }, 1.0);
            Node::text("", text(ware.info.label.to_uppercase(), 24.0).within(280.0).coloured(ink))
        }
        None => glowing(
            icons::cup().transformed(Affine2::from_scale(Vec2::splat(2.4))),
            5.0,
            colour(ware),
        ),
    }
}

/// From its top left corner, over `caption`.
pub fn face(sight: Sight, ware: Ware, caption: &str, size: Vec2) -> Node {
    let picture = match ware.fitting {
        Some(fitting) if fitting.slot < Slot::Engine => tiles::photograph(
            sight.thumbnails().fitting(fitting, &sight.menus.garage.car(sight.setup)),
            size,
            colour(ware),
        ),
        fitting => {
            let is_wide = ware.is_special_title()
                || fitting
                    .is_some_and(|fitting| matches!(fitting.slot, Slot::Banner | Slot::Title));
            let scale = if is_wide { size.x / 300.0 } else { (size.y / 110.0).min(1.6) };
            emblem(ware)
                .transformed(Affine2::from_scale(Vec2::splat(scale)))
                .moved(size.x / 2.0, size.y / 2.0 - 10.0)
        }
    };
    let mut face = tiles::face(picture, caption, size, colour(ware));
    if let Some((_, rgb)) =
        PAINTS.iter().find(|(name, _)| ware.fitting.and_then(|fitting| fitting.paint) == Some(name))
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
pub fn previewing<'a>(act: Act, wares: impl IntoIterator<Item = Ware<'a>>) -> Act {
    let fittings: Vec<_> = wares.into_iter().filter_map(|ware| ware.fitting).collect();
    act.previewing(move |car, shown| {
        fittings.iter().for_each(|fitting| fitting.dress(car));
        *shown = fittings
            .first()
            .map(|first| first.slot)
            .filter(|slot| fittings.len() == 1 && *slot < Slot::Banner);
    })
}
