//! Hosts' recordings of their matches. Parts come in, in order, and a whole file goes out until it is too old.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use soccar_psynet::ErrorType::{AccessDenied, InvalidParameters, MatchInProgress, ServerNotFound};
use soccar_psynet::limits::{LARGEST_REPLAY, MOST_REPLAYS, REPLAY_PART, REPLAY_S};
use soccar_psynet::services::UploadReplay;
use sqlx::AnyConnection;

use crate::Backend;
use crate::error::{Error, Result, refuse, require, required};

pub(crate) fn replay_path(guid: &str) -> String {
    format!("/stats/replays/{guid}.replay")
}

/// Where it starts in its file, and its length.
fn check_part(call: &UploadReplay) -> Result<(i64, i64)> {
    let size = call.size as usize;
    let start = (call.part as usize).saturating_mul(REPLAY_PART);
    if size > LARGEST_REPLAY {
        return refuse(InvalidParameters, format!("A replay has at most {LARGEST_REPLAY} bytes."));
    }
    match BASE64_STANDARD.decode(&call.data).map(|bytes| bytes.len()) {
        Ok(length) if start < size && length == REPLAY_PART.min(size - start) => {
            Ok((start as i64, length as i64))
        }
        _ => refuse(
            InvalidParameters,
            format!("A part is Base64 of {REPLAY_PART} bytes, or of all that are left."),
        ),
    }
}

/// Deletes recordings that are too old, and then the oldest until there is room for one more.
async fn make_room(db: &mut AnyConnection, now: i64) -> Result<()> {
    let spent = rows!(
        (String,),
        "SELECT guid FROM replays WHERE stored_at <= $1
            OR guid NOT IN (SELECT guid FROM replays ORDER BY stored_at DESC, guid LIMIT $2)",
        now - REPLAY_S,
        MOST_REPLAYS as i64 - 1
    );
    for (guid,) in spent.fetch_all(&mut *db).await? {
        sql!("DELETE FROM replay_parts WHERE guid = $1", &guid).execute(&mut *db).await?;
        sql!("DELETE FROM replays WHERE guid = $1", &guid).execute(&mut *db).await?;
    }
    Ok(())
}

impl Backend {
    /// A host sends a part until it is acknowledged, so one that is stored already is no error, and is left as it is.
    pub(crate) async fn upload_replay(&self, host: &str, call: &UploadReplay) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        let guid = call.match_guid.replace('\0', "");
        let game = rows!((String, i64), "SELECT host, ended FROM matches WHERE guid = $1", &guid);
        let game = game.fetch_optional(txn.db()).await?;
        let (own_host, ended) = required(game, ServerNotFound, "There is no such match.")?;
        require(own_host == host, AccessDenied, "That match is another host's.")?;
        require(ended > 0, MatchInProgress, "Report that match's result first.")?;
        let (start, length) = check_part(call)?;
        let size = i64::from(call.size);
        let stored = rows!((i64, i64), "SELECT size, received FROM replays WHERE guid = $1", &guid);
        let (known_size, received) = stored.fetch_optional(txn.db()).await?.unwrap_or((size, 0));
        require(
            known_size == size && start <= received,
            InvalidParameters,
            "Send a replay's parts in order, each with the same Size.",
        )?;
        if start < received {
            return Ok(());
        }
        if received == 0 {
            make_room(txn.db(), self.now()).await?;
        }
        let noting = sql!(
            "INSERT INTO replays VALUES ($1, $2, $3, $4) ON CONFLICT (guid) DO UPDATE SET received = $3",
            &guid,
            size,
            received + length,
            self.now()
        );
        noting.execute(txn.db()).await?;
        sql!(
            "INSERT INTO replay_parts VALUES ($1, $2, $3)",
            &guid,
            i64::from(call.part),
            &call.data
        )
        .execute(txn.db())
        .await?;
        txn.commit().await.map(drop)
    }

    /// The size of a recording, if it is complete and still kept.
    pub(crate) async fn replay_size(&self, guid: &str) -> Result<Option<i64>> {
        let size = rows!(
            (i64,),
            "SELECT size FROM replays WHERE guid = $1 AND received = size AND stored_at > $2",
            guid,
            self.now() - REPLAY_S
        );
        Ok(size.fetch_optional(&self.store.pool).await?.map(|(size,)| size))
    }

    pub(crate) async fn replay(&self, guid: &str) -> Result<Option<Vec<u8>>> {
        let Some(size) = self.replay_size(guid).await? else { return Ok(None) };
        let parts =
            rows!((String,), "SELECT data FROM replay_parts WHERE guid = $1 ORDER BY part", guid);
        let mut file = Vec::new();
        for (data,) in parts.fetch_all(&self.store.pool).await? {
            BASE64_STANDARD
                .decode_vec(data, &mut file)
                .map_err(|error| Error::Unusable(format!("a stored replay is damaged: {error}")))?;
        }
        // It may have been deleted between the two queries.
        Ok(Some(file).filter(|file| file.len() as i64 == size))
    }
}
