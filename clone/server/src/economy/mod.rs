//! Items and currencies. Whatever is given or taken is one transaction with its cause.

pub(crate) mod codes;
pub(crate) mod drops;
mod earnings;
pub(crate) mod inventory;
pub(crate) mod management;
pub(crate) mod offers;
pub(crate) mod products;
mod shop;
pub(crate) mod wallet;

pub(crate) use earnings::experience;
use serde::{Deserialize, Serialize};
use soccar_psynet::PlayerId;
use soccar_psynet::pushes::RewardDropReceived;
use soccar_psynet::records::Currency;
use sqlx::AnyConnection;

use crate::lobby::Lobby;
use crate::{Backend, Result};

/// A product in a paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Good {
    pub product: u32,
    pub paint: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gift {
    pub goods: Vec<Good>,
    pub currencies: Vec<Currency>,
}

/// A push to send to a player once the transaction has been committed.
pub(crate) type Delivery = (PlayerId, RewardDropReceived);

impl Good {
    pub fn plain(product: u32) -> Self {
        Self { product, paint: 0 }
    }
}

impl Backend {
    /// `cause` goes in the ledger.
    pub(crate) async fn give(
        &self,
        db: &mut AnyConnection,
        to: PlayerId,
        gift: &Gift,
        cause: &str,
    ) -> Result<Delivery> {
        let mut push = RewardDropReceived { source: cause.into(), ..Default::default() };
        for good in &gift.goods {
            push.product_data
                .push(inventory::add(db, to, *good, self.item_secrets.token(), self.now()).await?);
        }
        for currency in gift.currencies.iter().filter(|currency| currency.amount != 0) {
            let amount = wallet::post(db, to, currency, cause, self.now()).await?;
            push.currency_drops.push(Currency { id: currency.id, amount });
        }
        Ok((to, push))
    }
}

impl Lobby {
    pub fn deliver(&mut self, deliveries: impl IntoIterator<Item = Delivery>) {
        for (to, push) in deliveries {
            self.push(to, push);
        }
    }
}
