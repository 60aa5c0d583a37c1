//! What the backend says that the player owns and may buy, and keeping it told of what they wear.

use std::sync::Arc;

use soccar_art::catalogue::{Item, Slot};
use soccar_psynet::economy::{TITLE, sum_in_words, thousands};
use soccar_psynet::limits::MOST_IDS;
use soccar_psynet::pushes::RewardDropReceived;
use soccar_psynet::records::*;
use soccar_psynet::services::*;
use soccar_psynet::{Reply, Service};
use soccar_setup::Player;
use soccar_sim::facts::TICKS_PER_S;

use super::{Account, read};
use crate::messages::{AccountEvent, AccountRequest};
use crate::products::ShownProduct;

#[derive(Clone, Default)]
pub struct Inventory {
    pub products: Arc<StaticData>,
    /// The oldest first.
    pub items: Vec<Product>,
    /// The pages that have come, until the last has.
    arriving: Option<Vec<Product>>,
    pub wallet: Wallet,
    pub xp: XpInfo,
    pub ledger: Ledger,
    pub shops: Vec<Shop>,
    pub catalogues: Vec<Catalogue>,
    pub odds: DropTable,
    pub tradable_qualities: Vec<u8>,
    /// The loadout that the backend has. `None` until the items have come.
    told: Option<Vec<String>>,
}

impl Inventory {
    /// `None` until the static data has it.
    pub fn shown(&self, product: &Product) -> Option<ShownProduct<'_>> {
        ShownProduct::of(&self.products, product)
    }

    pub fn products(&self) -> impl DoubleEndedIterator<Item = (&Product, ShownProduct<'_>)> {
        self.items.iter().filter_map(|product| Some((product, self.shown(product)?)))
    }

    pub fn unseen(&self) -> impl Iterator<Item = (&Product, ShownProduct<'_>)> {
        self.items
            .iter()
            .filter(|product| product.is_new)
            .filter_map(|product| Some((product, self.shown(product)?)))
    }

    /// In any paint.
    pub fn has(&self, slot: Slot, item: &Item) -> bool {
        let info = self
            .products
            .products
            .iter()
            .find(|info| info.asset == item.id && info.slot == slot.name());
        info.is_some_and(|info| {
            info.is_free(0)
                || self.items.iter().any(|product| product.product_id == info.product_id)
        })
    }

    /// A title that is the backend's own, if one is worn. No profile can hold it.
    pub fn special_title(&self) -> Option<(&Product, ShownProduct<'_>)> {
        let worn = self.items.iter().filter(|product| product.is_equipped);
        worn.filter_map(|product| Some((product, self.shown(product)?)))
            .find(|(_, shown)| shown.is_special_title())
    }

    /// An instance for each thing that is worn and owned: in its paint, or else in any.
    fn loadout(&self, player: &Player) -> Vec<String> {
        let special = self.special_title().map(|(product, _)| product);
        let worn: Vec<_> = self
            .products()
            .filter(|(_, shown)| shown.painted.is_some_and(|painted| painted.is_fitted_to(player)))
            .collect();
        let best = |slot: Slot| {
            let in_slot = worn.iter().filter_map(|(product, shown)| {
                Some((*product, shown.painted.filter(|painted| painted.slot == slot)?))
            });
            let best = in_slot
                .min_by_key(|(_, painted)| !painted.is_worn_in(player))
                .map(|(product, _)| product);
            if slot == Slot::Title { special.or(best) } else { best }
        };
        let mut instances: Vec<String> = Slot::ALL
            .into_iter()
            .filter_map(best)
            .map(|product| product.instance().into())
            .collect();
        instances.sort();
        instances
    }
}

/// Such as `420 XP, 50 Credits and a new item`.
fn in_words(xp: i64, currencies: &[Currency], items: usize) -> String {
    let mut parts = Vec::from_iter((xp > 0).then(|| format!("{} XP", thousands(xp))));
    parts.extend(currencies.iter().map(|each| sum_in_words(each.id, each.amount)));
    parts.extend(
        (items > 0)
            .then(|| if items == 1 { "a new item".into() } else { format!("{items} new items") }),
    );
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}

impl Account {
    pub fn inventory(&self) -> &Inventory {
        &self.known.inventory
    }

    /// How many items they have, and their balances.
    pub fn wealth(&self) -> (usize, &Wallet) {
        (self.inventory().items.len(), &self.inventory().wallet)
    }

    pub(super) fn fetch_inventory(&mut self) {
        let player_id = self.id();
        self.known.inventory.arriving = None;
        self.call(GetStaticDataUrl {});
        self.fetch_items();
        self.call(GetPlayerWallet { player_id });
        self.call(GetXp { player_id });
        self.call(GetDropTable {});
        self.call(GetTradeInFilters {});
    }

    pub(super) fn fetch_items(&mut self) {
        if self.known.inventory.arriving.get_or_insert_default().is_empty() {
            self.call(GetPlayerProducts { player_id: self.id(), skip: 0 });
        }
    }

    /// What is on offer depends on what is owned, so it is asked for again.
    pub(super) fn fetch_catalogues(&mut self) {
        let shop_ids: Vec<_> = self.inventory().shops.iter().map(|shop| shop.id).collect();
        if !shop_ids.is_empty() {
            self.call(GetShopCatalogue { shop_ids });
        }
    }

    fn gain(&mut self, products: Vec<Product>, lost: &[String]) {
        let inventory = &mut self.known.inventory;
        let is_unknown = products.iter().any(|product| inventory.shown(product).is_none());
        let is_replaced =
            |own: &Product| products.iter().any(|product| product.instance_id == own.instance_id);
        inventory.items.retain(|own| {
            !lost.iter().any(|instance| instance == own.instance()) && !is_replaced(own)
        });
        inventory.items.extend(products);
        if is_unknown {
            self.call(GetStaticDataUrl {});
        }
    }

    pub(super) fn take_drop(&mut self, drop: RewardDropReceived) {
        let player_id = self.id();
        let words = in_words(drop.xp, &drop.currency_drops, drop.product_data.len());
        if !words.is_empty() {
            self.events.push(AccountEvent::Notice(format!("{}: {words}.", drop.source)));
        }
        self.gain(drop.product_data, &drop.removed);
        self.call(GetPlayerWallet { player_id });
        self.call(GetXp { player_id });
    }

    pub(super) fn take_inventory(&mut self, reply: &Reply, request: Option<&AccountRequest>) {
        let inventory = &mut self.known.inventory;
        match reply.service {
            GetStaticDataUrl::NAME => {
                let cached = self
                    .login
                    .as_ref()
                    .and_then(|login| serde_json::from_str::<StaticData>(&login.static_data).ok());
                match cached.filter(|cached| cached.hash == read::<StaticDataUrl>(reply).hash) {
                    Some(cached) => inventory.products = cached.into(),
                    None => _ = self.call(GetStaticData {}),
                }
            }
            GetStaticData::NAME => {
                inventory.products = read::<StaticData>(reply).into();
                let text = reply.outcome.as_ref().map(ToString::to_string).unwrap_or_default();
                if let Some(login) = &mut self.login {
                    login.static_data.clone_from(&text);
                }
            }
            GetPlayerProducts::NAME => {
                let Products { product_data, has_more } = read(reply);
                let mut items = inventory.arriving.take().unwrap_or_default();
                items.extend(product_data);
                if has_more {
                    let skip = inventory.arriving.insert(items).len() as u32;
                    self.call(GetPlayerProducts { player_id: self.id(), skip });
                } else {
                    let mut worn: Vec<String> = items
                        .iter()
                        .filter(|own| own.is_equipped)
                        .map(|own| own.instance().into())
                        .collect();
                    worn.sort();
                    inventory.items = items;
                    inventory.told = Some(worn);
                }
            }
            GetPlayerWallet::NAME => inventory.wallet = read(reply),
            GetXp::NAME => inventory.xp = read::<Xp>(reply).info,
            GetLedger::NAME => inventory.ledger = read(reply),
            GetDropTable::NAME => inventory.odds = read(reply),
            GetTradeInFilters::NAME => {
                inventory.tradable_qualities = read::<TradeInFilters>(reply)
                    .trade_in_filters
                    .pop()
                    .unwrap_or_default()
                    .trade_in_qualities
            }
            GetStandardShops::NAME => {
                inventory.shops = read::<Shops>(reply).shops;
                self.fetch_catalogues();
            }
            GetShopCatalogue::NAME => inventory.catalogues = read::<Catalogues>(reply).catalogues,
            PurchaseItem::NAME => {
                let Purchase { product_data, currency_data } = read(reply);
                inventory.wallet.currencies = currency_data;
                self.gain(product_data, &[]);
                self.fetch_catalogues();
                self.events.push(AccountEvent::FormDone);
            }
            RedeemCode::NAME => {
                let Redeemed { drops, currency_drops } = read(reply);
                self.take_drop(RewardDropReceived {
                    product_data: drops,
                    currency_drops,
                    source: "Code redeemed".into(),
                    ..Default::default()
                });
                self.events.push(AccountEvent::FormDone);
            }
            TradeIn::NAME | UnlockContainer::NAME
                if let Some(AccountRequest::TradeIn(spent) | AccountRequest::Open(spent)) =
                    request =>
            {
                self.gain(read::<Drops>(reply).drops, spent)
            }
            _ => {}
        }
    }

    pub(super) fn mark_seen(&mut self, instances: &[String]) {
        for own in &mut self.known.inventory.items {
            own.is_new &= !instances.iter().any(|instance| instance == own.instance())
        }
        for some in instances.chunks(MOST_IDS) {
            self.call(MarkSeen { instance_ids: some.into() });
        }
    }

    /// Without an instance, the profile's title is worn.
    pub(super) fn wear_title(&mut self, instance: Option<String>) {
        let Inventory { products, items, .. } = &mut self.known.inventory;
        let titles = items
            .iter_mut()
            .filter(|own| products.product(own.product_id).is_some_and(|info| info.slot == TITLE));
        for own in titles {
            own.is_equipped = own.instance_id == instance;
        }
    }

    /// The backend did not take the last, so the next look sends it again.
    pub(super) fn resend_loadout(&mut self) {
        if let Some(told) = &mut self.known.inventory.told {
            *told = vec![String::new()];
        }
    }

    /// Once a second, which is as often as a backend takes it.
    pub fn send_loadout(&mut self, player: &Player) {
        let is_due = self.ticks.is_multiple_of(TICKS_PER_S.into())
            && !self.inventory().products.hash.is_empty();
        if is_due && self.is_signed_in() && self.inventory().told.is_some() {
            let loadout = self.inventory().loadout(player);
            if self.known.inventory.told.replace(loadout.clone()).as_ref() != Some(&loadout) {
                self.call(SetLoadout { loadout });
            }
        }
    }
}
