//! What a player's game keeps in the cloud. The backend does not read it.

use soccar_psynet::limits::{LARGEST_STORED, LONGEST_NAME, MOST_CATEGORIES, is_line};
use soccar_psynet::records::{Storage, Stored};
use soccar_psynet::{ErrorType, PlayerId};
use sqlx::AnyConnection;

use crate::Backend;
use crate::error::{Result, refuse, require};

const LONGEST_CHECKSUM: usize = 128;

async fn all(db: &mut AnyConnection, id: PlayerId) -> Result<Vec<Stored>> {
    let rows = rows!(
        (String, i64, String, String),
        "SELECT category, tick, checksum, data FROM saves WHERE account = $1 ORDER BY 1",
        id.0
    );
    let stored = |(category, tick, checksum, data)| Stored {
        category,
        tick,
        checksum,
        data,
        checksum_match: false,
    };
    Ok(rows.fetch_all(db).await?.into_iter().map(stored).collect())
}

impl Backend {
    /// Those that are asked for, or all. Data that the caller has already is left out.
    pub(crate) async fn load_saves(&self, me: PlayerId, asked: &[Stored]) -> Result<Storage> {
        let mut items = all(&mut *self.store.pool.acquire().await?, me).await?;
        items.retain_mut(|item| {
            let theirs = asked.iter().find(|theirs| theirs.category == item.category);
            if theirs.is_some_and(|theirs| {
                !theirs.checksum.is_empty() && theirs.checksum == item.checksum
            }) {
                (item.checksum_match, item.data) = (true, String::new());
            }
            theirs.is_some() || asked.is_empty()
        });
        Ok(Storage { items })
    }

    /// A version replaces only an earlier one, so that one machine cannot undo what another has saved.
    pub(crate) async fn save(&self, me: PlayerId, items: &[Stored]) -> Result<()> {
        let is_valid = |item: &Stored| {
            is_line(&item.category, LONGEST_NAME)
                && item.checksum.len() <= LONGEST_CHECKSUM
                && item.data.len() <= LARGEST_STORED
                && !(item.data.contains('\0') || item.checksum.contains('\0'))
        };
        if items.len() > MOST_CATEGORIES || !items.iter().all(is_valid) {
            let limits = format!(
                "An item has a category of up to {LONGEST_NAME} characters and up to {LARGEST_STORED} bytes of text."
            );
            return refuse(ErrorType::InvalidParameters, limits);
        }
        let mut change = self.store.change().await?;
        for item in items {
            let kept = all(change.db(), me).await?;
            match kept.iter().find(|kept| kept.category == item.category) {
                Some(kept) => {
                    let follows =
                        item.tick > kept.tick || (item.tick == kept.tick && item.data == kept.data);
                    require(
                        follows,
                        ErrorType::StorageOutOfDate,
                        "A newer version has been saved from elsewhere.",
                    )?
                }
                None if kept.len() >= MOST_CATEGORIES => {
                    return refuse(
                        ErrorType::InvalidParameters,
                        format!("A player has at most {MOST_CATEGORIES} categories."),
                    );
                }
                None => {}
            }
            sql!(
                "INSERT INTO saves VALUES ($1, $2, $3, $4, $5)
                    ON CONFLICT (account, category) DO UPDATE SET tick = $3, checksum = $4, data = $5",
                me.0, &item.category, item.tick, &item.checksum, &item.data
            )
            .execute(change.db())
            .await?;
        }
        change.commit().await.map(drop)
    }
}
