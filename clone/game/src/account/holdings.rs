//! What the backend says that the player owns and may buy, and keeping it told of what they wear.

use std::sync::Arc;

use soccar_psynet::economy::{TITLE, sum_in_words, thousands};
use soccar_psynet::limits::MOST_IDS;
use soccar_psynet::pushes::RewardDropReceived;
use soccar_psynet::records::*;
use soccar_psynet::services::*;
use soccar_psynet::{Reply, Service};
use soccar_sim::facts::TICKS_PER_S;

use super::{Account, Tiding, Wish, read};
use crate::items::wares::Ware;
use crate::{Item, Setup, Slot};

#[derive(Clone, Default)]
pub(crate) struct Holdings {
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

impl Holdings {
    /// `None` until the static data has it.
    pub fn ware(&self, product: &Product) -> Option<Ware<'_>> {
        Ware::of(&self.products, product)
    }

    pub fn wares(&self) -> impl DoubleEndedIterator<Item = (&Product, Ware<'_>)> {
        self.items.iter().filter_map(|product| Some((product, self.ware(product)?)))
    }

    pub fn unseen(&self) -> impl Iterator<Item = (&Product, Ware<'_>)> {
        self.items
            .iter()
            .filter(|product| product.is_new)
            .filter_map(|product| Some((product, self.ware(product)?)))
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
    pub fn special_title(&self) -> Option<(&Product, Ware<'_>)> {
        let worn = self.items.iter().filter(|product| product.is_equipped);
        worn.filter_map(|product| Some((product, self.ware(product)?)))
            .find(|(_, ware)| ware.is_special_title())
    }

    /// An instance for each thing that is worn and owned: in its paint, or else in any.
    fn loadout(&self, setup: &Setup) -> Vec<String> {
        let special = self.special_title().map(|(product, _)| product);
        let worn: Vec<_> = self
            .wares()
            .filter(|(_, ware)| ware.fitting.is_some_and(|fitting| fitting.is_fitted_to(setup)))
            .collect();
        let best = |slot: Slot| {
            let in_slot = worn.iter().filter_map(|(product, ware)| {
                Some((*product, ware.fitting.filter(|fitting| fitting.slot == slot)?))
            });
            let best = in_slot
                .min_by_key(|(_, fitting)| !fitting.is_worn_in(setup))
                .map(|(product, _)| product);
            special.filter(|_| slot == Slot::Title).or(best)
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
    pub(crate) fn holdings(&self) -> &Holdings {
        &self.known.holdings
    }

    /// How many items they have, and their balances.
    pub fn wealth(&self) -> (usize, &Wallet) {
        (self.holdings().items.len(), &self.holdings().wallet)
    }

    pub(super) fn fetch_holdings(&mut self) {
        let player_id = self.id();
        self.known.holdings.arriving = None;
        self.call(GetStaticDataUrl {});
        self.fetch_items();
        self.call(GetPlayerWallet { player_id });
        self.call(GetXp { player_id });
        self.call(GetDropTable {});
        self.call(GetTradeInFilters {});
    }

    pub(super) fn fetch_items(&mut self) {
        if self.known.holdings.arriving.get_or_insert_default().is_empty() {
            self.call(GetPlayerProducts { player_id: self.id(), skip: 0 });
        }
    }

    /// What is on offer depends on what is owned, so it is asked for again.
    pub(super) fn fetch_catalogues(&mut self) {
        let shop_ids: Vec<_> = self.holdings().shops.iter().map(|shop| shop.id).collect();
        if !shop_ids.is_empty() {
            self.call(GetShopCatalogue { shop_ids });
        }
    }

    fn gain(&mut self, products: Vec<Product>, lost: &[String]) {
        let holdings = &mut self.known.holdings;
        let is_unknown = products.iter().any(|product| holdings.ware(product).is_none());
        let is_replaced =
            |own: &Product| products.iter().any(|product| product.instance_id == own.instance_id);
        holdings.items.retain(|own| {
            !lost.iter().any(|instance| instance == own.instance()) && !is_replaced(own)
        });
        holdings.items.extend(products);
        if is_unknown {
            self.call(GetStaticDataUrl {});
        }
    }

    pub(super) fn take_drop(&mut self, drop: RewardDropReceived) {
        let (player_id, words) =
            (self.id(), in_words(drop.xp, &drop.currency_drops, drop.product_data.len()));
        if !words.is_empty() {
            self.tidings.push(Tiding::Notice(format!("{}: {words}.", drop.source)));
        }
        self.gain(drop.product_data, &drop.removed);
        self.call(GetPlayerWallet { player_id });
        self.call(GetXp { player_id });
    }

    pub(super) fn take_holdings(&mut self, reply: &Reply, wish: Option<&Wish>) {
        let holdings = &mut self.known.holdings;
        match reply.service {
            GetStaticDataUrl::NAME => {
                let cached = self
                    .login
                    .as_ref()
                    .and_then(|login| serde_json::from_str::<StaticData>(&login.static_data).ok());
                match cached.filter(|cached| cached.hash == read::<StaticDataUrl>(reply).hash) {
                    Some(cached) => holdings.products = cached.into(),
                    None => _ = self.call(GetStaticData {}),
                }
            }
            GetStaticData::NAME => {
                holdings.products = read::<StaticData>(reply).into();
                let text = reply.outcome.as_ref().map(ToString::to_string).unwrap_or_default();
                self.login.iter_mut().for_each(|login| login.static_data.clone_from(&text));
            }
            GetPlayerProducts::NAME => {
                let (Products { product_data, has_more }, mut items) =
                    (read(reply), holdings.arriving.take().unwrap_or_default());
                items.extend(product_data);
                if has_more {
                    let skip = holdings.arriving.insert(items).len() as u32;
                    self.call(GetPlayerProducts { player_id: self.id(), skip });
                } else {
                    let mut worn: Vec<String> = items
                        .iter()
                        .filter(|own| own.is_equipped)
                        .map(|own| own.instance().into())
                        .collect();
                    worn.sort();
                    (holdings.items, holdings.told) = (items, Some(worn));
                }
            }
            GetPlayerWallet::NAME => holdings.wallet = read(reply),
            GetXp::NAME => holdings.xp = read::<Xp>(reply).info,
            GetLedger::NAME => holdings.ledger = read(reply),
            GetDropTable::NAME => holdings.odds = read(reply),
            GetTradeInFilters::NAME => {
                holdings.tradable_qualities = read::<TradeInFilters>(reply)
                    .trade_in_filters
                    .pop()
                    .unwrap_or_default()
                    .trade_in_qualities
            }
            GetStandardShops::NAME => {
                holdings.shops = read::<Shops>(reply).shops;
                self.fetch_catalogues();
            }
            GetShopCatalogue::NAME => holdings.catalogues = read::<Catalogues>(reply).catalogues,
            PurchaseItem::NAME => {
                let Purchase { product_data, currency_data } = read(reply);
                holdings.wallet.currencies = currency_data;
                self.gain(product_data, &[]);
                self.fetch_catalogues();
                self.tidings.push(Tiding::Done);
            }
            RedeemCode::NAME => {
                let Redeemed { drops, currency_drops } = read(reply);
                self.take_drop(RewardDropReceived {
                    product_data: drops,
                    currency_drops,
                    source: "Code redeemed".into(),
                    ..Default::default()
                });
                self.tidings.push(Tiding::Done);
            }
            TradeIn::NAME | UnlockContainer::NAME
                if let Some(Wish::TradeIn(spent) | Wish::Open(spent)) = wish =>
            {
                self.gain(read::<Drops>(reply).drops, spent)
            }
            _ => {}
        }
    }

    pub(super) fn mark_seen(&mut self, instances: &[String]) {
        self.known.holdings.items.iter_mut().for_each(|own| {
            own.is_new &= !instances.iter().any(|instance| instance == own.instance())
        });
        for some in instances.chunks(MOST_IDS) {
            self.call(MarkSeen { instance_ids: some.into() });
        }
    }

    /// Without an instance, the profile's title is worn.
    pub(super) fn wear_title(&mut self, instance: Option<String>) {
        let Holdings { products, items, .. } = &mut self.known.holdings;
        let titles = items
            .iter_mut()
            .filter(|own| products.product(own.product_id).is_some_and(|info| info.slot == TITLE));
        titles.for_each(|own| own.is_equipped = own.instance_id == instance);
    }

    /// The backend did not take the last, so the next look sends it again.
    pub(super) fn doubt_loadout(&mut self) {
        self.known.holdings.told.iter_mut().for_each(|told| *told = vec![String::new()]);
    }

    /// Once a second, which is as often as a backend takes it.
    pub(crate) fn show_loadout(&mut self, setup: &Setup) {
        let is_due = self.ticks.is_multiple_of(TICKS_PER_S.into())
            && !self.holdings().products.hash.is_empty();
        if is_due && self.is_signed_in() && self.holdings().told.is_some() {
            let loadout = self.holdings().loadout(setup);
            if self.known.holdings.told.replace(loadout.clone()).as_ref() != Some(&loadout) {
                self.call(SetLoadout { loadout });
            }
        }
    }
}
