//! Items, codes and the shop.

use std::collections::BTreeMap;

use serde_json::json;
use soccar_psynet::ErrorType::*;
use soccar_psynet::economy::*;

use super::*;
use crate::economy::offers::{CUP_SHOP, DAY_S, FEATURED, TEAMS};

on_both!(
    a_purchase_is_at_the_price_shown_and_a_bundle_discounts_what_is_owned,
    a_purchase_that_is_sent_again_counts_once,
    a_code_works_once_each_and_guessing_is_slowed,
    a_trade_in_takes_five_of_ones_own_and_gives_one_better,
    a_match_pays_once_and_shows_what_is_worn,
    a_season_turns_tournament_credits_into_cups,
);

pub fn give(local: &Local, fields: serde_json::Value) {
    local.administer("give", &fields.to_string()).unwrap();
}

impl<C: Carrier> Peer<C> {
    pub fn items(&mut self) -> Vec<Product> {
        let mut items = Vec::new();
        loop {
            let page = self
                .ask(GetPlayerProducts { player_id: self.id(), skip: items.len() as u32 })
                .unwrap();
            items.extend(page.product_data);
            if !page.has_more {
                return items;
            }
        }
    }

    pub fn instances(&mut self) -> Vec<String> {
        self.items().iter().map(|item| item.instance().into()).collect()
    }

    pub fn balance(&mut self, currency: u32) -> i64 {
        self.ask(GetPlayerWallet { player_id: self.id() }).unwrap().amount(currency)
    }

    pub fn catalogue(&mut self, shop: u32) -> Result<Vec<ShopItem>, Failure> {
        Ok(self.ask(GetShopCatalogue { shop_ids: vec![shop] })?.catalogues.remove(0).shop_items)
    }

    fn holdings(&mut self) -> (Vec<Product>, Ledger, i64) {
        (self.items(), self.ask(GetLedger { player_id: self.id() }).unwrap(), self.balance(CREDITS))
    }

    /// And nothing has changed.
    #[track_caller]
    fn is_refused(&mut self, request: impl Service, kind: ErrorType) {
        let before = self.holdings();
        assert_eq!((self.refused(request), self.holdings()), (kind, before));
    }
}

pub fn buying(player_id: PlayerId, shop_id: u32, item: &ShopItem) -> PurchaseItem {
    PurchaseItem {
        player_id,
        shop_id,
        shop_item_cost_id: item.costs[0].shop_item_cost_id,
        expected_price: item.costs[0].price.clone(),
        ..Default::default()
    }
}

fn price(item: &ShopItem) -> i64 {
    item.costs[0].price[0].amount
}

fn a_purchase_is_at_the_price_shown_and_a_bundle_discounts_what_is_owned(site: &Site) {
    let local = site.start();
    let [mut ada] = players(&local);
    let team = 100;
    let id = ada.id();
    let shown = ada.catalogue(team).unwrap();
    let kit = &shown[0];
    let parts = &shown[1..];
    assert_eq!(price(kit), parts.iter().map(price).sum::<i64>() * 3 / 4);
    ada.is_refused(buying(id, team, &parts[0]), InsufficientFunds);
    give(&local, json!({ "name": "Ada", "credits": 5000 }));
    ada.ask(buying(id, team, &parts[0])).unwrap();
    ada.is_refused(buying(id, team, &parts[0]), ShopItemPlayerPurchaseMax);
    ada.is_refused(buying(id, team, kit), PriceChanged);
    let rest = ada.catalogue(team).unwrap().remove(0);
    assert!((price(&rest) - parts[1..].iter().map(price).sum::<i64>() * 3 / 4).abs() <= 1);

    local.administer("set-shop", r#"{ "sale": 50, "seed": 7 }"#).unwrap();
    ada.is_refused(buying(id, team, &rest), PriceChanged);
    let halved = ada.catalogue(team).unwrap().remove(0);
    assert_eq!(ada.ask(buying(id, team, &halved)).unwrap().product_data.len(), parts.len() - 1);
    assert_eq!(
        (ada.items().len(), ada.balance(CREDITS)),
        (parts.len(), 5000 - price(&parts[0]) - price(&rest) / 2)
    );

    let today = ada.catalogue(FEATURED).unwrap();
    local.advance(1000 * DAY_S);
    assert_ne!(ada.catalogue(FEATURED).unwrap(), today);
    ada.is_refused(buying(id, FEATURED, &today[0]), ShopItemNotFound);
    give(&local, json!({ "name": "Ada", "tournament_credits": 50_000 }));
    let cups = ada.catalogue(CUP_SHOP).unwrap();
    ada.is_refused(buying(id, CUP_SHOP, &cups[3]), NotEligible);
}

#[test]
fn a_days_offers_follow_from_the_seed_and_every_teams_kit_is_whole() {
    let local = in_memory();
    let stock = local.backend().stock();
    assert_eq!(stock.featured(1, 20), stock.featured(1, 20));
    let pages = [(1, 20), (1, 21), (2, 20)].map(|(seed, day)| stock.featured(seed, day));
    assert!(pages[0] != pages[1] && pages[0] != pages[2]);
    for offers in (0..400).map(|day| stock.featured(9, day)) {
        assert!(
            offers.len() == 7
                && offers
                    .iter()
                    .flat_map(|offer| &offer.goods)
                    .all(|(product, paint)| !product.is_free(*paint))
        );
    }
    let [mut ada] = players(&local);
    for (shop, team) in (100..).zip(&TEAMS) {
        assert_eq!(ada.catalogue(shop).unwrap().len(), 6, "{}", team.name);
    }
}

fn a_code_works_once_each_and_guessing_is_slowed(site: &Site) {
    let local = site.start();
    let [mut ada, mut bea, mut cyd] = players(&local);
    let code = json!({ "name": "Kick-Off 26", "credits": 300, "item": "wheels/star", "paint": "lime", "uses": 2, "hours": 1 });
    local.administer("add-code", &code.to_string()).unwrap();
    let redeeming =
        |peer: &Peer, code: &str| RedeemCode { player_id: peer.id(), code: code.into() };
    let gift = ada.ask(redeeming(&ada, "\u{feff} kick\u{2013}off\u{a0}２６\r\n")).unwrap();
    assert_eq!((gift.drops[0].paint(), gift.drops[0].is_new, ada.balance(CREDITS)), (2, true, 300));
    ada.is_refused(redeeming(&ada, "KICKOFF26"), CodeHasBeenRedeemed);
    for guess in ["KICKOFF27", "", "' OR 1=1 --", "%", "\0"] {
        cyd.is_refused(redeeming(&cyd, guess), CodeIsNotValid);
    }
    cyd.is_refused(redeeming(&cyd, "KICKOFF26"), CodeMaxIncorrectAttempts);
    bea.ask(redeeming(&bea, "KICKOFF26")).unwrap();
    local.advance(60_000);
    cyd.is_refused(redeeming(&cyd, "KICKOFF26"), CodeHasBeenRedeemed);
    local.advance(3_600_000);
    cyd.is_refused(redeeming(&cyd, "KICKOFF26"), CodeIsNotValid);
}

fn a_trade_in_takes_five_of_ones_own_and_gives_one_better(site: &Site) {
    let local = site.start();
    let [mut ada, mut bea] = players(&local);
    let of_quality = |quality| {
        local.backend().stock().0.iter().find(|each| each.drops && each.quality == quality).unwrap()
    };
    for (name, quality, count) in [("Ada", 2, 5), ("Ada", 3, 1), ("Ada", 6, 5), ("Bea", 2, 1)] {
        give(
            &local,
            json!({ "name": name, "item": format!("{}/{}", of_quality(quality).slot, of_quality(quality).asset), "count": count }),
        );
    }
    let own = ada.instances();
    let theirs = bea.instances();
    let player_id = ada.id();
    let trading =
        |instances: &[&[String]]| TradeIn { player_id, product_instances: instances.concat() };
    ada.is_refused(trading(&[&own[..4], &theirs]), InventoryOutOfSync);
    for wrong in [&[&own[..4]][..], &[&own[..4], &own[..1]], &[&own[1..6]], &[&own[6..]]] {
        ada.is_refused(trading(wrong), InvalidParameters);
    }
    ada.is_refused(SetLoadout { loadout: theirs.clone() }, InventoryOutOfSync);
    ada.is_refused(UnlockContainer { player_id, instance_ids: own[..1].into() }, InvalidParameters);
    let [better] = ada.ask(trading(&[&own[..5]])).unwrap().drops.try_into().unwrap();
    assert_eq!((better.quality(), ada.items().len(), bea.instances()), (3, 7, theirs));
    ada.is_refused(trading(&[&own[..5]]), InventoryOutOfSync);
}

fn a_match_pays_once_and_shows_what_is_worn(site: &Site) {
    let local = site.start();
    let mut host = host(&local, "one");
    let mut duellists = players::<2>(&local);
    give(
        &local,
        json!({ "name": "Ada", "item": "wheels/star", "paint": "pink", "item2": "boost/ion" }),
    );
    let winner = duellists[0].id();
    let loadout = duellists[0].instances()[..1].to_vec();
    duellists[0].ask(SetLoadout { loadout }).unwrap();
    let game = book(&local, &mut host, &mut duellists, 10);
    let told = duellists[1].heard().into_iter().find_map(|push| {
        if let Push::Reserved(told) = push { Some(told.reservation) } else { None }
    });
    let [worn] = told
        .unwrap()
        .players
        .into_iter()
        .flat_map(|place| place.loadout)
        .collect::<Vec<_>>()
        .try_into()
        .unwrap();
    assert_eq!(
        (worn.product_id, worn.paint(), worn.instance()),
        (duellists[0].items()[0].product_id, 9, "")
    );

    let mut result = won_by(&game, winner);
    result.record.players =
        vec![MatchPlayer { player_id: winner, score: 800, ..Default::default() }];
    _ = [(); 2].map(|()| host.ask(result.clone()).unwrap());
    let earned = |peer: &mut Peer| {
        let xp = peer.ask(GetXp { player_id: peer.id() }).unwrap().info;
        (xp.total_xp, xp.level, peer.balance(CREDITS), peer.items().len())
    };
    assert_eq!(duellists.each_mut().map(earned), [(1100, 2, 50, 3), (200, 1, 25, 1)]);

    let mut thrown = won_by(&book(&local, &mut host, &mut duellists, 10), winner);
    thrown.record.forfeit = true;
    host.ask(thrown).unwrap();
    assert_eq!(earned(&mut duellists[0]), (1100, 2, 50, 3));
}

fn a_season_turns_tournament_credits_into_cups(site: &Site) {
    let local = site.start();
    let [mut ada] = players(&local);
    let backend = local.backend();
    give(&local, json!({ "name": "Ada", "tournament_credits": 12_001 }));
    local.wait(async { backend.next_season(backend.store.begin_write().await?).await }).unwrap();
    let instance_ids = ada.instances();
    assert_eq!((instance_ids.len(), ada.balance(TOURNAMENT_CREDITS)), (2, 0));
    let drops = ada.ask(UnlockContainer { player_id: ada.id(), instance_ids }).unwrap().drops;
    assert!(drops.iter().all(|drop| drop.quality() >= 4) && ada.items() == drops);
}

/// Pearson's statistic, against shares that sum to 1.
fn misfit(counts: &[u32], shares: &[f64]) -> f64 {
    let total = f64::from(counts.iter().sum::<u32>());
    counts
        .iter()
        .zip(shares)
        .map(|(count, share)| (f64::from(*count) - total * share).powi(2) / (total * share))
        .sum()
}

/// Each limit is the 99.9th percentile of chi-squared for its degrees of freedom.
#[test]
fn a_hundred_thousand_drops_fit_the_stated_odds() {
    let local = in_memory();
    let backend = local.backend();
    let mut qualities = [0; 7];
    let mut paints = [0; 14];
    let mut rares = BTreeMap::new();
    for good in (0..100_000).map(|_| backend.stock().draw(0, &mut backend.rng())) {
        let product =
            backend.stock().0.iter().find(|product| product.product_id == good.product).unwrap();
        qualities[usize::from(product.quality)] += 1;
        paints[usize::from(good.paint)] += u32::from(product.is_paintable);
        assert!(product.is_paintable || good.paint == 0);
        if product.quality == 2 {
            *rares.entry(good.product).or_insert(0) += 1;
        }
    }
    let rares: Vec<_> = rares.into_values().collect();
    let misfits = [
        misfit(&qualities[2..], &[0.55, 0.28, 0.12, 0.04, 0.01]),
        misfit(&[paints[0], paints[1..].iter().sum()], &[0.75, 0.25]),
        misfit(&paints[1..], &[1.0 / 13.0; 13]),
        misfit(&rares, &[1.0 / 14.0; 14]),
    ];
    println!("{qualities:?} {paints:?} {misfits:.1?}");
    assert_eq!((&qualities[..2], rares.len()), (&[0, 0][..], 14));
    assert!(
        misfits.iter().zip([18.47, 10.83, 32.91, 34.53]).all(|(misfit, limit)| *misfit < limit)
    );
    assert!(
        misfit(&qualities[2..], &[0.56, 0.27, 0.12, 0.04, 0.01]) > 18.47,
        "a point's difference would be noticed"
    );
}

fn a_purchase_that_is_sent_again_counts_once(site: &Site) {
    let local = site.start();
    let mut ada = player(&local, "Ada");
    give(&local, json!({ "name": "Ada", "tournament_credits": 50_000 }));
    let cup = ada.catalogue(CUP_SHOP).unwrap().remove(0);
    let player_id = ada.id();
    let purchase =
        |id: &str| PurchaseItem { purchase_id: id.into(), ..buying(player_id, CUP_SHOP, &cup) };
    let [first, again, other] =
        ["one", "one", "two"].map(|id| ada.ask(purchase(id)).unwrap().product_data);
    assert!(first == again && first != other);
    let price = &cup.costs[0].price[0];
    assert_eq!((ada.items().len(), ada.balance(price.id)), (2, 50_000 - 2 * price.amount));
}
