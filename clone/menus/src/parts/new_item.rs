//! The next item to announce, and putting an item on.

use soccar_account::{AccountRequest, ShownProduct};
use soccar_art::catalogue::Slot;
use soccar_faults::Fault;
use soccar_setup::PaintedItem;

use super::{products, tiles};
use crate::command::Command;
use crate::prelude::*;

/// What is next to be shown: the profile's own items, and then a backend's.
pub struct NewItem {
    pub painted: Option<PaintedItem>,
    pub name: String,
    pub kind: String,
    pub colour: glam::Vec4,
    /// For what no car can show.
    pub emblem: Option<Node>,
    /// With its button's label.
    pub used: (&'static str, Handler),
    pub seen: Handler,
}

fn equips(painted: PaintedItem, keeps_paint: bool) -> Handler {
    handler(move |cx| {
        if keeps_paint {
            cx.player_mut().wear(painted.slot, Some(painted.item))
        } else {
            painted.equip(cx.player_mut())
        }
        cx.command = (painted.slot == Slot::Anthem).then_some(Command::PlayAnthem);
        cx.account_requests
            .extend((painted.slot == Slot::Title).then_some(AccountRequest::WearTitle(None)));
    })
}

/// Puts a backend's item on, or opens it if it is a cup.
pub fn uses(shown: ShownProduct, instance: &str) -> Handler {
    match shown.painted {
        Some(painted) => equips(painted, false),
        None if shown.info.is_cup() => confirms(Question::OpenCup(shown.info.product_id)),
        None if shown.is_special_title() => {
            requests(AccountRequest::WearTitle(Some(instance.into())))
        }
        None => handler(|cx| cx.menus.refuse("That item needs a newer version of the game.")),
    }
}

impl NewItem {
    pub fn next(context @ Context { player, account, .. }: Context) -> Option<Self> {
        if let Some((slot, item)) = player.profile.first_unseen() {
            let painted = PaintedItem { slot, item, paint: None };
            return Some(Self {
                painted: Some(painted),
                name: item.name.clone(),
                kind: tiles::kind(slot, item),
                colour: tiles::colour(Some(item)),
                emblem: (slot >= Slot::Banner).then(|| tiles::emblem(slot, Some(item))),
                used: ("EQUIP NOW", equips(painted, true)),
                seen: handler(|cx| _ = cx.player_mut().profile.unseen.remove(0)),
            });
        }
        if context.fault.is(Fault::DropsUnannounced) {
            return None;
        }
        let (product, shown) = account.inventory().unseen().next()?;
        Some(Self {
            painted: shown.painted,
            name: shown.name(),
            kind: products::kind(shown),
            colour: products::colour(shown),
            emblem: shown
                .painted
                .is_none_or(|painted| painted.slot >= Slot::Banner)
                .then(|| products::emblem(shown)),
            used: (
                if shown.info.is_cup() { "OPEN NOW" } else { "EQUIP NOW" },
                uses(shown, product.instance()),
            ),
            seen: requests(AccountRequest::Seen(vec![product.instance().into()])),
        })
    }
}

/// For a screen's `on_tick`: opens NEW ITEM over it whenever there is an item to show.
pub fn announce_new_item(context: Context, _: Tick) -> Option<Handler> {
    NewItem::next(context)?;
    Some(handler(|cx| {
        cx.menus.open(Screen::NewItem);
        cx.menus.sounds = vec![soccar_sounds::ids::REVEAL];
    }))
}
