//! One wallet under many hands at once, and a backend that is killed while it pays.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::json;
use soccar_psynet::economy::*;
use soccar_transport::Courier;

use super::browser::Browser;
use super::economy::{buying, give};
use super::killing::Victim;
use super::*;
use crate::economy::offers::CUP_SHOP;
use crate::{Backend, Settings};

on_both!(
    a_hundred_at_once_never_overspend_or_duplicate,
    the_ledger_sums_to_every_balance_after_each_kill
);

const CUP_PRICE: i64 = CUPS[0].1;

/// Each balance is the sum of its ledger, and each line's balance the sum up to it.
async fn audit(backend: &Backend) {
    let wrong = rows!(
        (i64, i64, i64),
        "SELECT (SELECT COUNT(*) FROM wallets w WHERE amount <> (SELECT COALESCE(SUM(amount), 0) FROM ledger WHERE account = w.account AND currency = w.currency)),
            (SELECT COUNT(*) FROM ledger l WHERE NOT EXISTS (SELECT 1 FROM wallets WHERE account = l.account AND currency = l.currency)),
            (SELECT COUNT(*) FROM (SELECT balance, SUM(amount) OVER (PARTITION BY account, currency ORDER BY number) AS total FROM ledger) AS sums
                WHERE balance <> total OR balance < 0)"
    );
    assert_eq!(wrong.fetch_one(&backend.store.pool).await.unwrap(), (0, 0, 0));
}

/// An account has one socket, which is answered in order. So these go in behind it, as tasks on several threads.
fn a_hundred_at_once_never_overspend_or_duplicate(site: &Site) {
    let local = site.start();
    let [mut ada] = players(&local);
    for _ in 0..4 {
        give(&local, json!({ "name": "Ada", "item": "wheels/star", "count": 5 }));
    }
    give(
        &local,
        json!({ "name": "Ada", "credits": 100_000, "tournament_credits": 7 * CUP_PRICE + 500 }),
    );
    for name in ["CODE0", "CODE1"] {
        local
            .administer(
                "add-code",
                &json!({ "name": name, "tournament_credits": 100, "uses": 50, "hours": 1 })
                    .to_string(),
            )
            .unwrap();
    }
    let me = ada.id();
    let ticket = ada.ticket.clone();
    let stars = Arc::new(ada.instances());
    let [cup, kit] = [CUP_SHOP, 100].map(|shop| buying(me, shop, &ada.catalogue(shop).unwrap()[0]));
    drop(ada);
    let browser = Browser::after(local);
    let gate = Arc::new(tokio::sync::Barrier::new(100));
    let attempt = |index: usize| {
        let backend = browser.serving.backend.clone();
        let gate = gate.clone();
        let stars = stars.clone();
        let cup = cup.clone();
        let kit = kit.clone();
        // The sets of a trade-in overlap.
        let traded: Vec<_> = stars.iter().cycle().skip(index / 4).take(5).cloned().collect();
        tokio::spawn(async move {
            gate.wait().await;
            let outcome = match index % 4 {
                0 => backend.purchase(me, &cup).await.map(drop),
                1 => backend.purchase(me, &kit).await.map(drop),
                2 => backend.redeem(me, &format!("CODE{}", index / 4 % 2)).await.map(drop),
                _ => backend.trade_in(me, &traded).await.map(drop),
            };
            outcome.map(|()| traded).map_err(|error| error.into_failure().kind)
        })
    };
    let outcomes = browser
        .serving
        .wait(async { futures_util::future::try_join_all((0..100).map(attempt)).await.unwrap() });
    let of_kind = |kind: usize| outcomes.iter().skip(kind).step_by(4);
    use ErrorType::*;
    for (kind, refusal) in
        [InsufficientFunds, ShopItemPlayerPurchaseMax, CodeHasBeenRedeemed, InventoryOutOfSync]
            .into_iter()
            .enumerate()
    {
        assert!(
            of_kind(kind).all(|outcome| outcome.as_ref().err().is_none_or(|own| *own == refusal)),
            "{outcomes:?}"
        );
    }
    let [cups, kits, codes, trades] = [0, 1, 2, 3].map(|kind| of_kind(kind).flatten().count());
    let spent: BTreeSet<_> = of_kind(3).flatten().flatten().collect();
    assert!(
        (cups, kits, codes) == (7, 1, 2) && trades > 0 && spent.len() == 5 * trades,
        "{cups} {kits} {codes} {trades}"
    );

    let mut ada = browser.peer();
    ada.resume(&ticket).unwrap();
    let owned = ada.instances();
    assert_eq!(owned.len(), 20 + 7 + 5 - 4 * trades);
    assert!(owned.iter().all(|instance| !spent.contains(instance)));
    assert_eq!(
        [CREDITS, TOURNAMENT_CREDITS].map(|id| ada.balance(id)),
        [100_000 - kit.expected_price[0].amount, 700]
    );
    browser.serving.wait(audit(&browser.serving.backend));
}

/// What was acknowledged: cups bought, codes redeemed and trade-ins.
type CompletedForms = [i64; 3];

/// Until its connection is lost. `next_code` counts the codes that have been tried.
fn spend(
    mut peer: Peer<Courier>,
    ticket: &Ticket,
    (completed_forms, next_code): &mut (CompletedForms, usize),
) -> Result<(), Failure> {
    peer.resume(ticket)?;
    let player_id = peer.id();
    let cup = peer.catalogue(CUP_SHOP)?.remove(0);
    let mut rares = Vec::new();
    loop {
        let instance_ids =
            vec![peer.ask(buying(player_id, CUP_SHOP, &cup))?.product_data[0].instance().into()];
        completed_forms[0] += 1;
        let drop = peer.ask(UnlockContainer { player_id, instance_ids })?.drops.remove(0);
        rares.extend((drop.quality() == 2).then(|| drop.instance().to_owned()));
        if rares.len() == TRADE_IN_COUNT {
            peer.ask(TradeIn { player_id, product_instances: std::mem::take(&mut rares) })?;
            completed_forms[2] += 1;
        }
        if *next_code < CODES && completed_forms[0] % 4 == 0 {
            *next_code += 1;
            peer.ask(RedeemCode { player_id, code: format!("CODE{next_code}") })?;
            completed_forms[1] += 1;
        }
    }
}

const CODES: usize = 100;
const FUNDS: i64 = 900_000_000;
const KILLS: i64 = 25;

fn the_ledger_sums_to_every_balance_after_each_kill(site: &Site) {
    let start = |seed| {
        Local::start(Settings {
            seed: Some(seed),
            limits_rates: false,
            ..Settings::new(site.database.clone())
        })
        .unwrap()
    };
    let local = start(0);
    let tickets = players::<4>(&local).map(|peer| peer.ticket);
    for ticket in &tickets {
        give(&local, json!({ "name": ticket.player_name, "tournament_credits": FUNDS }));
    }
    for number in 1..=CODES {
        local
            .administer(
                "add-code",
                &json!({ "name": format!("CODE{number}"), "credits": 7, "uses": 4, "hours": 24 })
                    .to_string(),
            )
            .unwrap();
    }
    drop(local);
    let mut spenders = [([0; 3], 0); 4];
    let mut rng = fastrand::Rng::with_seed(6);
    for round in 1..=KILLS as u64 {
        let victim = Victim::start(site, round);
        std::thread::scope(|threads| {
            for (ticket, spender) in tickets.iter().zip(&mut spenders) {
                let peer = victim.peer();
                threads.spawn(move || spend(peer, ticket, spender));
            }
            victim.kill_after(rng.u64(50..500));
        });
        let local = start(round << 40);
        local.wait(audit(local.backend()));
    }
    let local = start(1 << 60);
    for (ticket, ([cups, codes, trades], _)) in tickets.iter().zip(spenders) {
        let mut peer = stranger(&local);
        peer.resume(ticket).unwrap();
        // Each kill may have cut off one answer to something that was done.
        let is_accounted =
            |done: i64, acknowledged: i64| (acknowledged..=acknowledged + KILLS).contains(&done);
        let paid = FUNDS - peer.balance(TOURNAMENT_CREDITS);
        let redeemed =
            rows!((i64,), "SELECT COUNT(*) FROM redemptions WHERE account = $1", peer.id().0);
        let (redeemed,) = local.wait(redeemed.fetch_one(&local.backend().store.pool)).unwrap();
        // A cup becomes one item, and a trade-in takes four away.
        let missing = paid / CUP_PRICE - peer.items().len() as i64;
        assert!(paid % CUP_PRICE == 0 && is_accounted(paid / CUP_PRICE, cups), "{paid} for {cups}");
        assert!(missing % 4 == 0 && is_accounted(missing / 4, trades), "{missing} for {trades}");
        assert!(
            peer.balance(CREDITS) == 7 * redeemed && is_accounted(redeemed, codes),
            "{redeemed} for {codes}"
        );
    }
    let totals: CompletedForms = [0, 1, 2]
        .map(|kind| spenders.iter().map(|(completed_forms, _)| completed_forms[kind]).sum());
    println!("{KILLS} kills: {totals:?} purchases, redemptions and trade-ins");
    assert!(totals.iter().all(|total| *total > 0), "there was too little load to tell");
}
