//! The player's card: their avatar, banner, title and level.

use glam::Affine2;
use soccar_art::catalogue::{Item, Slot};
use soccar_controls::PLAYER;
use soccar_setup::palettes::ACCENTS;
use soccar_ui::widgets::STAGE;
use soccar_ui::widgets::skin::{flat, shaded};
use soccar_view::style::{initial, lettering};

use crate::facts::{AVATAR, BANNER, STRIP_Y};
use crate::prelude::*;

/// Round `rect`. Its corners grow with `weight`, and only its sides stretch.
pub fn border(item: &Item, rect: Rect, weight: f32) -> Node {
    let side = 48.0 * weight;
    let picture = Node::bitmap("", Slot::Border.content_id(item), Rect::new(0.0, 0.0, side, side));
    picture
        .sliced(Rect::new(0.0, 0.0, side, side).inset(side / 3.0))
        .transformed(Affine2::from_scale(rect.size() / side))
        .moved(rect.min.x, rect.min.y)
}

/// The player's avatar and banner, where the stage's task bar has them.
pub fn player_emblems(context: Context) -> Vec<Node> {
    let profile = &context.player.profile;
    let name = context.config.name(PLAYER);
    let avatar = boxed(AVATAR);
    let banner = boxed(BANNER);
    let accent = rgba(ACCENTS[usize::from(context.player.car.loadout.accent)], 1.0);
    let tints = [0.6, 0.9].map(|share| accent.lerp(rgba(0x06204a, 1.0), share));
    let left = |words: String, size: f32| {
        lettering(text(words, size).aligned(soccar_ui::Align::Left).within(banner.size().x - 16.0))
    };
    let mut parts = Vec::from_iter(
        profile
            .emblem(Slot::Banner)
            .map(|item| Node::bitmap("banner", Slot::Banner.content_id(item), banner)),
    );
    let face = [
        shaded(avatar.inset(2.0), 3.0, tints),
        Node::text("", text(initial(&name), 28.0).within(40.0))
            .moved(avatar.centre().x, avatar.centre().y),
    ];
    parts.push(Node::group(
        "avatar",
        face.into_iter().chain(profile.emblem(Slot::Border).map(|item| border(item, avatar, 1.0))),
    ));
    parts.push(left(name.clone(), 17.0).moved(banner.min.x + 8.0, banner.min.y + 14.0));
    let special = context
        .account
        .inventory()
        .special_title()
        .map(|(_, shown)| (&shown.info.label, shown.info.color));
    parts.extend(special.or(profile.emblem(Slot::Title).map(|item| (&item.name, 0))).map(
        |(label, rgb)| {
            let mut title = left(label.to_uppercase(), 11.0);
            title.colour.multiply = rgba(if rgb == 0 { 0xffffff } else { rgb }, 1.0);
            title.faded(0.85).moved(banner.min.x + 8.0, banner.min.y + 32.0)
        },
    ));
    parts
}

/// In the bottom left corner of the `whole` frame.
pub fn player_card(context: Context, whole: Rect) -> Node {
    let (level, share) = context.player.profile.career.level();
    let banner = boxed(BANNER);
    let bar =
        |share: f32| Rect::new(banner.min.x + 2.0, 684.0, (banner.size().x - 2.0) * share, 5.0);
    let mut parts = vec![flat(
        Rect::new(-2.0, 671.0, whole.size().x + 4.0, STRIP_Y - 671.0),
        0.0,
        rgba(0x02060c, 0.6),
    )];
    parts.extend(player_emblems(context));
    parts.extend([
        flat(bar(1.0), 0.0, rgba(0x4a2c10, 1.0)),
        flat(bar(share), 0.0, rgba(0xffb030, 1.0)),
        words(format!("LEVEL {level}"), 14.0, GOLD, 130.0).moved(banner.max.x + 10.0, 684.0),
    ]);
    Node::group("task-bar", parts).moved(whole.min.x, whole.max.y - STAGE.max.y)
}
