//! Admin actions on items, codes, the shop and tournaments. An action and its row in the audit log are one transaction.

use soccar_psynet::ErrorType::*;
use soccar_psynet::economy::*;
use soccar_psynet::limits::{LONGEST_MESSAGE, is_line};
use soccar_psynet::records::*;
use sqlx::AnyConnection;

use super::FormFields;
use super::actions::{Outcome, audit, insert_audit_row, log};
use crate::Backend;
use crate::accounts::Account;
use crate::economy::management::{self, MOST_GOODS, ShopTerms};
use crate::economy::{Gift, Good, inventory, products};
use crate::error::{Result, refuse, require, required};
use crate::markup::date;
use crate::tournaments::schedule::official;

const LONGEST_RUN_H: i64 = 24 * 3650;

/// A product's name in a form: `SLOT/ASSET`.
pub(super) fn key(product: &ProductInfo) -> String {
    format!("{}/{}", product.slot, product.asset)
}

/// Describes a gift in words.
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

impl FormFields {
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
                required(product, InvalidParameters, &format!("There is no item {wanted}."))?;
            let paint = match paint {
                Some(index) if product.is_paintable || keys.len() == 1 => index as u8 + 1,
                _ => 0,
            };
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

    /// The account that the form names: by id, or else by name.
    async fn account(&self, db: &mut AnyConnection) -> Result<Account> {
        match self.player {
            0 => required(
                Account::by_name(db, &self.name).await?,
                AccountNotFound,
                "Nobody has that name.",
            ),
            id => Account::by_id(db, PlayerId(id)).await,
        }
    }
}

impl Backend {
    pub(super) async fn perform_economy_action(
        &self,
        admin: &str,
        action: &str,
        fields: &FormFields,
    ) -> Result<Outcome> {
        let mut txn = self.store.begin_write().await?;
        let now = self.now();
        let mut delivery = None;
        let db = txn.db();
        let name = fields.name.trim();
        let all = products::all(db).await?;
        let (message, page) = match action {
            "give" => {
                let account = fields.account(db).await?;
                let gift = fields.gift(&all)?;
                let reason = fields.reason.trim();
                require(
                    reason.is_empty() || is_line(reason, LONGEST_MESSAGE),
                    InvalidParameters,
                    "A reason is one short line.",
                )?;
                delivery = Some(
                    self.give_as_admin(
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
                delivery = Some(management::take_back(db, account.id, &fields.instance).await?);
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
                } else if digits.len() == 6 {
                    u32::from_str_radix(digits, 16).ok()
                } else {
                    None
                };
                management::make_title(
                    db,
                    name,
                    required(colour, InvalidParameters, "A colour is #RRGGBB.")?,
                )
                .await?;
                let tint =
                    if digits.is_empty() { String::new() } else { format!(", in #{digits}") };
                (format!("made the title {name}{tint}"), "items".into())
            }
            "add-code" => {
                let gift = fields.gift(&all)?;
                let typed = if name.is_empty() {
                    self.item_secrets.token()[..12].into()
                } else {
                    name.to_owned()
                };
                let code =
                    management::add_code(db, &typed, &gift, fields.uses, fields.end(now)?, now)
                        .await?;
                let uses = fields.uses;
                let until = date(fields.end(now)?);
                let terms =
                    format!("for {uses} {} until {until}", if uses == 1 { "use" } else { "uses" });
                (
                    format!("made the code {code}, {terms}: {}", contents(&all, &gift)),
                    "codes".into(),
                )
            }
            "withdraw-code" => {
                management::withdraw_code(db, name, now).await?;
                (format!("withdrew the code {name}"), "codes".into())
            }
            "set-shop" => {
                management::set_shop_terms(db, ShopTerms { seed: fields.seed, sale: fields.sale })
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
                let goods = fields.goods(&all)?;
                let end = fields.end(now)?;
                management::add_offer(db, name, &goods, fields.credits, end, now).await?;
                let price = sum_in_words(CREDITS, fields.credits);
                let offered = contents(&all, &Gift { goods, ..Gift::default() });
                (
                    format!("added the offer {name} at {price} until {}: {offered}", date(end)),
                    "shop".into(),
                )
            }
            "end-offer" => {
                let title = management::end_offer(db, fields.id, now).await?;
                (format!("ended the offer {title}"), "shop".into())
            }
            "hold-tournament" => {
                let start_time = now + 60 * i64::from(fields.minutes);
                let asked = Tournament {
                    max_bracket_size: fields.teams,
                    ..official(name.into(), fields.team_size, start_time)
                };
                let title = crate::names::tidy(&name.replace('\0', ""));
                let message = format!(
                    "opened the tournament {title}: {0}v{0}, up to {1} teams, at {2}",
                    fields.team_size,
                    fields.teams,
                    date(start_time)
                );
                insert_audit_row(db, now, admin, &message).await?;
                self.hold_tournament(txn, asked).await?;
                log(admin, &message);
                return Ok(Outcome::GoTo("tournaments".into()));
            }
            "cancel-tournament" => {
                let title = crate::tournaments::load(db, fields.id).await?.tournament.title;
                let message = format!("cancelled the tournament {title}, number {}", fields.id);
                insert_audit_row(db, now, admin, &message).await?;
                self.cancel_tournament(txn, fields.id, None).await?;
                log(admin, &message);
                return Ok(Outcome::GoTo("tournaments".into()));
            }
            _ => return refuse(ServiceNotFound, "There is no such form."),
        };
        audit(db, now, admin, &message).await?;
        let _write_lock = txn.commit().await?;
        self.lobby().deliver(delivery);
        Ok(Outcome::GoTo(page))
    }

    /// Submits a dashboard form with no browser, for a bench. `fields` is JSON.
    pub(crate) async fn submit(&self, action: &str, fields: &str) -> Result<()> {
        let unreadable = |error: serde_json::Error| InvalidParameters.because(error.to_string());
        let given = serde_json::from_str::<serde_json::Map<_, _>>(fields).map_err(unreadable)?;
        let known = serde_json::json!(FormFields::default());
        if let Some(unknown) = given.keys().find(|name| known.get(name).is_none()) {
            return refuse(InvalidParameters, format!("No form has a field {unknown}."));
        }
        let mut fields: FormFields = serde_json::from_value(given.into()).map_err(unreadable)?;
        if action == "ban" {
            fields.player = fields.account(&mut *self.store.pool.acquire().await?).await?.id.0;
            return self.ban("(bench)", &fields).await.map(drop);
        }
        self.perform_economy_action("(bench)", action, &fields).await.map(drop)
    }
}
