//! What an admin can do to items, codes, the shop and tournaments. Each deed and its line in the audit log are one transaction.

use soccar_psynet::ErrorType::*;
use soccar_psynet::economy::*;
use soccar_psynet::limits::{LONGEST_MESSAGE, is_line};
use soccar_psynet::records::*;
use sqlx::AnyConnection;

use super::Fields;
use super::deeds::{Done, audit, log, write_down};
use crate::Backend;
use crate::accounts::Account;
use crate::economy::office::{self, MOST_GOODS, ShopTerms};
use crate::economy::{Gift, Good, inventory, products};
use crate::error::{Result, found, refuse, require};
use crate::markup::date;
use crate::tournaments::schedule::official;

const LONGEST_RUN_H: i64 = 24 * 3650;

/// As a form names it.
pub(super) fn key(product: &ProductInfo) -> String {
    format!("{}/{}", product.slot, product.asset)
}

/// In words.
pub(super) fn contents(all: &[ProductInfo], gift: &Gift) -> String {
    let label = |good: &Good| {
        Some(products::label(all.iter().find(|each| each.product_id == good.product)?, good.paint))
    };
    let amounts = gift
        .currencies
        .iter()
        .filter(|each| each.amount != 0)
        .map(|each| sum_in_words(each.id, each.amount));
    gift.goods.iter().filter_map(label).chain(amounts).collect::<Vec<_>>().join(", ")
}

impl Fields {
    /// The paint goes on those of several items that take one.
    fn goods(&self, all: &[ProductInfo]) -> Result<Vec<Good>> {
        let paint = PAINT_NAMES
            .iter()
            .position(|name| name.eq_ignore_ascii_case(&self.paint.replace('-', " ")));
        require(
            paint.is_some() || self.paint.is_empty(),
            InvalidParameters,
            "There is no such paint.",
        )?;
        require(
            self.count <= MOST_GOODS,
            InvalidParameters,
            &format!("Choose at most {MOST_GOODS} items."),
        )?;
        let keys: Vec<_> = [&self.item, &self.item2, &self.item3, &self.item4]
            .into_iter()
            .filter(|key| !key.is_empty())
            .collect();
        let good = |wanted: &&String| {
            let product = all
                .iter()
                .find(|each| key(each).eq_ignore_ascii_case(wanted))
                .or(all.iter().find(|each| each.slot == TITLE && each.label == **wanted));
            let product =
                found(product, InvalidParameters, &format!("There is no item {wanted}."))?;
            let paint = paint
                .filter(|_| product.is_paintable || keys.len() == 1)
                .map_or(0, |index| index as u8 + 1);
            Ok(Good { product: product.product_id, paint })
        };
        Ok(keys.iter().map(good).collect::<Result<Vec<_>>>()?.repeat(self.count.max(1)))
    }

    fn gift(&self, all: &[ProductInfo]) -> Result<Gift> {
        let amounts = [(CREDITS, self.credits), (TOURNAMENT_CREDITS, self.tournament_credits)];
        Ok(Gift {
            goods: self.goods(all)?,
            currencies: amounts.map(|(id, amount)| Currency { id, amount }).into(),
        })
    }

    fn end(&self, now: i64) -> Result<i64> {
        require(
            (1..=LONGEST_RUN_H).contains(&self.hours),
            InvalidParameters,
            &format!("It runs for 1 to {LONGEST_RUN_H} hours."),
        )?;
        Ok(now + 3600 * self.hours)
    }

    /// By id, or without one by name.
    async fn account(&self, db: &mut AnyConnection) -> Result<Account> {
        match self.player {
            0 => found(
                Account::named(db, &self.name).await?,
                AccountNotFound,
                "Nobody has that name.",
            ),
            id => Account::numbered(db, PlayerId(id)).await,
        }
    }
}

impl Backend {
    pub(super) async fn trade(&self, admin: &str, deed: &str, fields: &Fields) -> Result<Done> {
        let (mut change, now, mut delivery) = (self.store.change().await?, self.now(), None);
        let (db, name) = (change.db(), fields.name.trim());
        let all = products::all(db).await?;
        let (words, page) = match deed {
            "give" => {
                let (account, gift, reason) =
                    (fields.account(db).await?, fields.gift(&all)?, fields.reason.trim());
                require(
                    reason.is_empty() || is_line(reason, LONGEST_MESSAGE),
                    InvalidParameters,
                    "A reason is one short line.",
                )?;
                delivery = Some(
                    self.bestow(
                        db,
                        account.id,
                        &gift,
                        if reason.is_empty() { "From an admin" } else { reason },
                    )
                    .await?,
                );
                let why = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
                (
                    format!("gave {}: {}{why}", account.name, contents(&all, &gift)),
                    format!("player?player={}#inventory", account.id.0),
                )
            }
            "take-item" => {
                let account = fields.account(db).await?;
                let item = inventory::named(db, account.id, std::slice::from_ref(&fields.instance))
                    .await?
                    .remove(0)
                    .item;
                delivery = Some(office::take_back(db, account.id, &fields.instance).await?);
                let taken = Gift {
                    goods: vec![Good { product: item.product_id, paint: item.paint() }],
                    ..Gift::default()
                };
                (
                    format!("took from {}: {}", account.name, contents(&all, &taken)),
                    format!("player?player={}#inventory", account.id.0),
                )
            }
            "make-title" => {
                let digits = fields.colour.trim_start_matches('#');
                let colour = if digits.is_empty() {
                    Some(0)
                } else {
                    u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6)
                };
                office::make_title(
                    db,
                    name,
                    found(colour, InvalidParameters, "A colour is #RRGGBB.")?,
                )
                .await?;
                let tint =
                    if digits.is_empty() { String::new() } else { format!(", in #{digits}") };
                (format!("made the title {name}{tint}"), "items".into())
            }
            "add-code" => {
                let (gift, typed) = (
                    fields.gift(&all)?,
                    if name.is_empty() { self.luck.token()[..12].into() } else { name.to_owned() },
                );
                let code =
                    office::add_code(db, &typed, &gift, fields.uses, fields.end(now)?, now).await?;
                let (uses, until) = (fields.uses, date(fields.end(now)?));
                let terms =
                    format!("for {uses} {} until {until}", if uses == 1 { "use" } else { "uses" });
                (
                    format!("made the code {code}, {terms}: {}", contents(&all, &gift)),
                    "codes".into(),
                )
            }
            "withdraw-code" => {
                office::withdraw_code(db, name, now).await?;
                (format!("withdrew the code {name}"), "codes".into())
            }
            "set-shop" => {
                office::set_shop_terms(db, ShopTerms { seed: fields.seed, sale: fields.sale })
                    .await?;
                (
                    format!(
                        "set the shop's seed to {} and its sale to {}%",
                        fields.seed, fields.sale
                    ),
                    "shop".into(),
                )
            }
            "add-offer" => {
                let (goods, end) = (fields.goods(&all)?, fields.end(now)?);
                office::add_offer(db, name, &goods, fields.credits, end, now).await?;
                let price = sum_in_words(CREDITS, fields.credits);
                let offered = contents(&all, &Gift { goods, ..Gift::default() });
                (
                    format!("added the offer {name} at {price} until {}: {offered}", date(end)),
                    "shop".into(),
                )
            }
            "end-offer" => {
                let title = office::end_offer(db, fields.id, now).await?;
                (format!("ended the offer {title}"), "shop".into())
            }
            "hold-tournament" => {
                let start_time = now + 60 * i64::from(fields.minutes);
                let asked = Tournament {
                    max_bracket_size: fields.teams,
                    ..official(name.into(), fields.team_size, start_time)
                };
                let title = crate::names::tidy(&name.replace('\0', ""));
                let words = format!(
                    "opened the tournament {title}: {0}v{0}, up to {1} teams, at {2}",
                    fields.team_size,
                    fields.teams,
                    date(start_time)
                );
                write_down(db, now, admin, &words).await?;
                self.hold_tournament(change, asked).await?;
                log(admin, &words);
                return Ok(Done::Then("tournaments".into()));
            }
            "cancel-tournament" => {
                let title = crate::tournaments::load(db, fields.id).await?.tournament.title;
                let words = format!("cancelled the tournament {title}, number {}", fields.id);
                write_down(db, now, admin, &words).await?;
                self.cancel_tournament(change, fields.id, None).await?;
                log(admin, &words);
                return Ok(Done::Then("tournaments".into()));
            }
            _ => return refuse(ServiceNotFound, "There is no such form."),
        };
        audit(db, now, admin, &words).await?;
        let _turn = change.commit().await?;
        self.lobby().deliver(delivery);
        Ok(Done::Then(page))
    }

    /// One of those forms with no browser, for a bench. Its fields are JSON.
    pub(crate) async fn submit(&self, deed: &str, fields: &str) -> Result<()> {
        let unreadable = |error: serde_json::Error| InvalidParameters.because(error.to_string());
        let (given, known) = (
            serde_json::from_str::<serde_json::Map<_, _>>(fields).map_err(unreadable)?,
            serde_json::json!(Fields::default()),
        );
        if let Some(unknown) = given.keys().find(|name| known.get(name).is_none()) {
            return refuse(InvalidParameters, format!("No form has a field {unknown}."));
        }
        let mut fields: Fields = serde_json::from_value(given.into()).map_err(unreadable)?;
        if deed == "ban" {
            fields.player = fields.account(&mut *self.store.pool.acquire().await?).await?.id.0;
            return self.ban("(bench)", &fields).await.map(drop);
        }
        self.trade("(bench)", deed, &fields).await.map(drop)
    }
}
