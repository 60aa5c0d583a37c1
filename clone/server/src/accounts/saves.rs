//! What a player's game keeps in the cloud. The backend does not read it.

use soccar_psynet::limits::{
    EARLIER_COPIES, LARGEST_STORED, LONGEST_NAME, MOST_CATEGORIES, is_line,
};
use soccar_psynet::records::{EarlierCopy, Storage, Stored};
use soccar_psynet::services::{GetEarlierCopy, SetStorage};
use soccar_psynet::{ErrorType, PlayerId};
use sqlx::AnyConnection;

use crate::Backend;
use crate::economy::offers::DAY_S;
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
    /// Keeps what is about to be replaced. A game saves every few seconds, so the latest copies alone would not
    /// reach back past a mistake. Each day's first is therefore a milestone, as is any that `is_turning_point`.
    async fn keep_earlier(
        &self,
        db: &mut AnyConnection,
        me: PlayerId,
        Stored { category, tick, data, .. }: &Stored,
        is_turning_point: bool,
    ) -> Result<()> {
        let recent = rows!(
            (i64,),
            "SELECT COUNT(*) FROM earlier_saves WHERE account = $1 AND category = $2 AND is_milestone = 1 AND replaced_at > $3",
            me.0,
            category,
            self.now() - DAY_S
        );
        let is_milestone = is_turning_point || recent.fetch_one(&mut *db).await?.0 == 0;
        let kind = i64::from(is_milestone);
        sql!(
            "INSERT INTO earlier_saves VALUES ($1, $2, $3, $4, $5, $6)",
            me.0,
            category,
            tick,
            self.now(),
            kind,
            data
        )
        .execute(&mut *db)
        .await?;
        let thinning = sql!(
            "DELETE FROM earlier_saves WHERE account = $1 AND category = $2 AND is_milestone = $3 AND tick NOT IN
                (SELECT tick FROM earlier_saves WHERE account = $1 AND category = $2 AND is_milestone = $3 ORDER BY tick DESC LIMIT $4)",
            me.0, category, kind, EARLIER_COPIES[usize::from(is_milestone)]
        );
        Ok(thinning.execute(db).await.map(drop)?)
    }

    /// The latest replaced copy that is older than the requested tick.
    pub(crate) async fn earlier_copy(
        &self,
        me: PlayerId,
        call: &GetEarlierCopy,
    ) -> Result<EarlierCopy> {
        let copy = rows!(
            (i64, i64, String),
            "SELECT tick, replaced_at, data FROM earlier_saves WHERE account = $1 AND category = $2 AND tick < $3 ORDER BY tick DESC LIMIT 1",
            me.0,
            call.category.replace('\0', ""),
            call.before_tick
        );
        let (tick, replaced_at, data) =
            copy.fetch_optional(&self.store.pool).await?.unwrap_or_default();
        Ok(EarlierCopy { tick, replaced_at, data })
    }

    /// Loads the requested categories, or all if none is named. Data that the caller already has is left out.
    pub(crate) async fn load_saves(&self, me: PlayerId, asked: &[Stored]) -> Result<Storage> {
        let mut items = all(&mut *self.store.pool.acquire().await?, me).await?;
        items.retain_mut(|item| {
            let theirs = asked.iter().find(|theirs| theirs.category == item.category);
            if theirs.is_some_and(|theirs| {
                !theirs.checksum.is_empty() && theirs.checksum == item.checksum
            }) {
                item.checksum_match = true;
                item.data = String::new();
            }
            theirs.is_some() || asked.is_empty()
        });
        Ok(Storage { items })
    }

    /// A version replaces only an earlier one, so that one machine cannot undo what another has saved.
    pub(crate) async fn save(&self, me: PlayerId, call: &SetStorage) -> Result<()> {
        let items = &call.items;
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
        let mut txn = self.store.begin_write().await?;
        for item in items {
            let kept = all(txn.db(), me).await?;
            match kept.iter().find(|kept| kept.category == item.category) {
                Some(kept) => {
                    let follows =
                        item.tick > kept.tick || (item.tick == kept.tick && item.data == kept.data);
                    require(
                        follows,
                        ErrorType::StorageOutOfDate,
                        "A newer version has been saved from elsewhere.",
                    )?;
                    // An older game does not say when it throws much away.
                    let has_shrunk = item.data.len() < kept.data.len() / 10 * 9;
                    if item.data != kept.data {
                        self.keep_earlier(txn.db(), me, kept, call.keeps_earlier || has_shrunk)
                            .await?;
                    }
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
            .execute(txn.db())
            .await?;
        }
        txn.commit().await.map(drop)
    }
}
