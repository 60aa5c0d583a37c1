//! Requests, friendships and blocks. Nobody can tell that they have been blocked: their request just waits.

use std::collections::BTreeSet;

use soccar_psynet::ErrorType::*;
use soccar_psynet::limits::MOST_RELATIONS;
use soccar_psynet::pushes::{FriendAcceptedRequest, IncomingFriendRequest, PlayerUnfriended};
use soccar_psynet::records::{Friends, Player, PlayerId};
use sqlx::AnyConnection;

use crate::Backend;
use crate::accounts::Account;
use crate::error::{Result, refuse, require, required};
use crate::store::WriteTxn;

const ASKED: &str = "asked";
const FRIEND: &str = "friend";
const BLOCKED: &str = "blocked";

pub(crate) async fn friends_and_blocked(
    db: &mut AnyConnection,
    id: PlayerId,
) -> Result<[BTreeSet<PlayerId>; 2]> {
    let rows = rows!((i64, String), "SELECT other, kind FROM relations WHERE account = $1", id.0)
        .fetch_all(db)
        .await?;
    Ok([FRIEND, BLOCKED]
        .map(|kind| rows.iter().filter(|row| row.1 == kind).map(|row| PlayerId(row.0)).collect()))
}

/// The relation from one player to another: asked, friend or blocked. It is empty if there is none.
async fn relation(db: &mut AnyConnection, from: PlayerId, to: PlayerId) -> Result<String> {
    let row = rows!(
        (String,),
        "SELECT kind FROM relations WHERE account = $1 AND other = $2",
        from.0,
        to.0
    );
    Ok(row.fetch_optional(db).await?.unwrap_or_default().0)
}

async fn relate(db: &mut AnyConnection, from: PlayerId, to: PlayerId, kind: &str) -> Result<()> {
    let others = rows!(
        (i64,),
        "SELECT COUNT(*) FROM relations WHERE account = $1 AND other <> $2",
        from.0,
        to.0
    );
    if others.fetch_one(&mut *db).await?.0 >= MOST_RELATIONS as i64 {
        return refuse(
            FriendLimitReached,
            format!("You can have {MOST_RELATIONS} friends, requests and blocks in all."),
        );
    }
    sql!("INSERT INTO relations VALUES ($1, $2, $3) ON CONFLICT (account, other) DO UPDATE SET kind = $3", from.0, to.0, kind)
        .execute(db)
        .await?;
    Ok(())
}

impl Backend {
    pub(crate) async fn friends(&self, me: PlayerId) -> Result<Friends> {
        let own = rows!(
            (i64, String, String),
            "SELECT id, name, kind FROM relations JOIN accounts ON id = other WHERE account = $1 ORDER BY id",
            me.0
        );
        let own = own.fetch_all(&self.store.pool).await?;
        let asking = rows!(
            (i64, String),
            "SELECT id, name FROM relations JOIN accounts ON id = account WHERE other = $1 AND kind = 'asked'
                AND id NOT IN (SELECT other FROM relations WHERE account = $1) ORDER BY id LIMIT $2",
            me.0,
            MOST_RELATIONS as i64
        );
        let stranger = |(id, player_name)| Player {
            player_id: PlayerId(id),
            player_name,
            ..Player::default()
        };
        let incoming =
            asking.fetch_all(&self.store.pool).await?.into_iter().map(stranger).collect();
        let lobby = self.lobby();
        let mut lists = Friends { incoming, ..Friends::default() };
        for (id, name, kind) in own {
            match kind.as_str() {
                FRIEND => lists.friends.push(lobby.player(PlayerId(id), name)),
                ASKED => lists.outgoing.push(stranger((id, name))),
                _ => lists.blocked.push(stranger((id, name))),
            }
        }
        Ok(lists)
    }

    /// If they have asked too, it is an acceptance.
    pub(crate) async fn add_friend(&self, me: PlayerId, name: &str) -> Result<Friends> {
        let mut txn = self.store.begin_write().await?;
        let other = required(
            Account::by_name(txn.db(), name).await?,
            AccountNotFound,
            "Nobody has that name.",
        )?
        .id;
        require(other != me, CannotFriendSelf, "That is your own name.")?;
        match (
            relation(txn.db(), me, other).await?.as_str(),
            relation(txn.db(), other, me).await?.as_str(),
        ) {
            (FRIEND, _) => return refuse(AlreadyFriends, "You are friends already."),
            (BLOCKED, _) => {
                return refuse(AccessDenied, "You have blocked that player.");
            }
            (_, ASKED) => self.befriend(txn, me, other).await?,
            (own, theirs) => {
                relate(txn.db(), me, other, ASKED).await?;
                let _write_lock = txn.commit().await?;
                if own != ASKED && theirs != BLOCKED {
                    let mut lobby = self.lobby();
                    let from_player =
                        Player { player_id: me, player_name: lobby.name(me), ..Player::default() };
                    lobby.push(other, IncomingFriendRequest { from_player });
                }
            }
        }
        self.friends(me).await
    }

    pub(crate) async fn accept_friend(&self, me: PlayerId, other: PlayerId) -> Result<Friends> {
        let mut txn = self.store.begin_write().await?;
        let is_asked = relation(txn.db(), other, me).await? == ASKED
            && relation(txn.db(), me, other).await? != BLOCKED;
        require(is_asked, FriendRequestNotFound, "That player has not asked to be your friend.")?;
        self.befriend(txn, me, other).await?;
        self.friends(me).await
    }

    async fn befriend(&self, mut txn: WriteTxn<'_>, me: PlayerId, other: PlayerId) -> Result<()> {
        relate(txn.db(), me, other, FRIEND).await?;
        relate(txn.db(), other, me, FRIEND).await?;
        let _write_lock = txn.commit().await?;
        let mut lobby = self.lobby();
        for (one, another) in [(me, other), (other, me)] {
            lobby.online.entry(one).and_modify(|online| _ = online.friends.insert(another));
        }
        let from_player = lobby.player(me, lobby.name(me));
        lobby.push(other, FriendAcceptedRequest { from_player });
        Ok(())
    }

    /// Ends a friendship, or a request made by either.
    pub(crate) async fn unfriend(
        &self,
        me: PlayerId,
        other: PlayerId,
        blocks: bool,
    ) -> Result<Friends> {
        require(other != me, CannotFriendSelf, "That is you.")?;
        let mut txn = self.store.begin_write().await?;
        Account::by_id(txn.db(), other).await?;
        let removal = sql!(
            "DELETE FROM relations WHERE kind <> 'blocked' AND ((account = $1 AND other = $2) OR (account = $2 AND other = $1))",
            me.0,
            other.0
        );
        let had_any = removal.execute(txn.db()).await?.rows_affected() > 0;
        if blocks {
            relate(txn.db(), me, other, BLOCKED).await?;
        } else {
            require(had_any, FriendRequestNotFound, "That player is not on your list.")?;
        }
        {
            let _write_lock = txn.commit().await?;
            let mut lobby = self.lobby();
            for (one, another) in [(me, other), (other, me)] {
                lobby.online.entry(one).and_modify(|online| _ = online.friends.remove(&another));
            }
            if blocks && let Some(online) = lobby.online.get_mut(&me) {
                online.blocked.insert(other);
            }
            if had_any {
                lobby.push(other, PlayerUnfriended { player_id: me });
            }
        }
        self.friends(me).await
    }

    pub(crate) async fn unblock(&self, me: PlayerId, other: PlayerId) -> Result<Friends> {
        let mut txn = self.store.begin_write().await?;
        let removal = sql!(
            "DELETE FROM relations WHERE account = $1 AND other = $2 AND kind = 'blocked'",
            me.0,
            other.0
        );
        let was_blocked = removal.execute(txn.db()).await?.rows_affected() > 0;
        require(was_blocked, AccountNotFound, "You have not blocked that player.")?;
        let write_lock = txn.commit().await?;
        self.lobby().online.entry(me).and_modify(|online| _ = online.blocked.remove(&other));
        drop(write_lock);
        self.friends(me).await
    }
}
