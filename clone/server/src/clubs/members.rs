//! Coming into a club, and going.

use soccar_psynet::ErrorType::*;
use soccar_psynet::limits::MOST_CLUB_MEMBERS;
use soccar_psynet::pushes::ClubsUpdate;
use soccar_psynet::records::*;
use sqlx::AnyConnection;

use super::{by_id, id_of, of, own, owned};
use crate::accounts::Account;
use crate::error::{Result, refuse, require, required};
use crate::{Backend, search, social};

const INVITE_S: i64 = 7 * 86_400;
const MOST_LISTED: i64 = 50;

pub(super) async fn join(db: &mut AnyConnection, me: PlayerId, club: i64, now: i64) -> Result<()> {
    let joining = sql!(
        "INSERT INTO club_members VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        me.0,
        club,
        now
    );
    require(
        joining.execute(db).await?.rows_affected() > 0,
        PlayerAlreadyInClub,
        "You are in a club already. Leave it first.",
    )
}

/// Takes them out of their club, and returns what is left of that. An owner is followed by the member who came
/// next, and the last to go frees its name.
pub(crate) async fn remove_member(
    db: &mut AnyConnection,
    me: PlayerId,
) -> Result<Option<ClubDetails>> {
    let Some(club) = of(db, me).await? else { return Ok(None) };
    sql!("DELETE FROM club_members WHERE account = $1", me.0).execute(&mut *db).await?;
    let Some(next) = club.members.iter().find(|member| member.player_id != me) else {
        sql!("DELETE FROM club_keys WHERE club = $1", club.club_id).execute(&mut *db).await?;
        sql!("DELETE FROM club_invites WHERE club = $1", club.club_id).execute(&mut *db).await?;
        return search::forget(db, search::CLUB, club.club_id).await.map(|()| None);
    };
    sql!(
        "UPDATE clubs SET owner = $1 WHERE owner = $2 AND id = $3",
        next.player_id.0,
        me.0,
        club.club_id
    )
    .execute(&mut *db)
    .await?;
    by_id(db, club.club_id).await.map(Some)
}

async fn use_invite(db: &mut AnyConnection, me: PlayerId, club: i64, now: i64) -> Result<()> {
    let using = sql!(
        "DELETE FROM club_invites WHERE account = $1 AND club = $2 AND expires_at > $3",
        me.0,
        club,
        now
    );
    require(
        using.execute(db).await?.rows_affected() > 0,
        ClubInviteNotFound,
        "You have no invitation to that club.",
    )
}

fn other_member(club: &ClubDetails, id: PlayerId) -> Result<&str> {
    let member =
        club.members.iter().find(|member| member.player_id == id && id != club.owner_player_id);
    required(
        member.map(|member| &*member.player_name),
        MemberNotFound,
        "That is not another member of your club.",
    )
}

impl Backend {
    /// Any member may invite. An invitee who has blocked the sender gets nothing, and the sender is not told.
    pub(crate) async fn invite_to_club(&self, me: PlayerId, invitee: PlayerId) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        let now = self.now();
        let club = own(txn.db(), me).await?;
        let name = Account::by_id(txn.db(), invitee).await?.name;
        if id_of(txn.db(), invitee).await?.is_some() {
            return refuse(PlayerAlreadyInClub, format!("{name} is in a club already."));
        }
        sql!("DELETE FROM club_invites WHERE club = $1 AND expires_at <= $2", club.club_id, now)
            .execute(txn.db())
            .await?;
        let invited = rows!(
            (i64,),
            "SELECT COUNT(*) FROM club_invites WHERE club = $1 AND account <> $2",
            club.club_id,
            invitee.0
        );
        let has_room = club.members.len() + (invited.fetch_one(txn.db()).await?.0 as usize)
            < MOST_CLUB_MEMBERS;
        require(
            has_room,
            ClubFull,
            &format!("A club has at most {MOST_CLUB_MEMBERS} members and invitations."),
        )?;
        if social::friends_and_blocked(txn.db(), invitee).await?[1].contains(&me) {
            return Ok(());
        }
        let inviting = sql!(
            "INSERT INTO club_invites VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            invitee.0,
            club.club_id,
            me.0,
            now + INVITE_S
        );
        let is_new = inviting.execute(txn.db()).await?.rows_affected() > 0;
        let _write_lock = txn.commit().await?;
        let mut lobby = self.lobby();
        if is_new {
            let message =
                format!("{} has invited you to the club {}.", lobby.name(me), club.club_name);
            lobby.push(invitee, ClubsUpdate { message, ..Default::default() });
        }
        Ok(())
    }

    pub(crate) async fn club_invites(&self, me: PlayerId) -> Result<ClubInvites> {
        let rows = rows!(
            (i64, String, String, i64, String),
            "SELECT club, clubs.name, tag, sender, accounts.name FROM club_invites JOIN clubs ON clubs.id = club
                JOIN accounts ON accounts.id = sender WHERE account = $1 AND expires_at > $2 ORDER BY expires_at DESC, club LIMIT $3",
            me.0, self.now(), MOST_LISTED
        );
        let invite = |(club_id, club_name, club_tag, sender, player_name)| ClubInvite {
            club_id,
            club_name,
            club_tag,
            player_id: PlayerId(sender),
            player_name,
        };
        Ok(ClubInvites {
            club_invites: rows.fetch_all(&self.store.pool).await?.into_iter().map(invite).collect(),
        })
    }

    pub(crate) async fn accept_club(&self, me: PlayerId, club: i64) -> Result<Club> {
        let mut txn = self.store.begin_write().await?;
        use_invite(txn.db(), me, club, self.now()).await?;
        join(txn.db(), me, club, self.now()).await?;
        let message = format!("{} has joined your club.", self.lobby().name(me));
        self.announce_club(txn, club, me, &message).await
    }

    pub(crate) async fn reject_club(&self, me: PlayerId, club: i64) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        use_invite(txn.db(), me, club, self.now()).await?;
        txn.commit().await.map(drop)
    }

    pub(crate) async fn leave_club(&self, me: PlayerId) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        let club = own(txn.db(), me).await?;
        let is_last = club.members.len() == 1;
        require(
            is_last || club.owner_player_id != me,
            ClubOwnerCannotLeaveUnlessEmpty,
            "Make another member the owner first.",
        )?;
        if remove_member(txn.db(), me).await?.is_none() {
            drop(txn.commit().await?);
        } else {
            let message = format!("{} has left your club.", self.lobby().name(me));
            self.announce_club(txn, club.club_id, me, &message).await?;
        }
        self.lobby().push(me, ClubsUpdate::default());
        Ok(())
    }

    pub(crate) async fn remove_from_club(&self, me: PlayerId, member: PlayerId) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        let club = owned(txn.db(), me).await?;
        let message = format!("{} has been removed from your club.", other_member(&club, member)?);
        sql!("DELETE FROM club_members WHERE account = $1", member.0).execute(txn.db()).await?;
        self.announce_club(txn, club.club_id, me, &message).await?;
        let message = format!("You have been removed from the club {}.", club.club_name);
        self.lobby().push(member, ClubsUpdate { message, ..Default::default() });
        Ok(())
    }

    pub(crate) async fn set_club_owner(&self, me: PlayerId, member: PlayerId) -> Result<()> {
        let mut txn = self.store.begin_write().await?;
        let club = owned(txn.db(), me).await?;
        let message = format!("{} now owns your club.", other_member(&club, member)?);
        sql!("UPDATE clubs SET owner = $1 WHERE id = $2", member.0, club.club_id)
            .execute(txn.db())
            .await?;
        self.announce_club(txn, club.club_id, me, &message).await.map(drop)
    }

    pub(crate) async fn club_of(&self, player: PlayerId) -> Result<Club> {
        Ok(Club {
            club_details: of(&mut *self.store.pool.acquire().await?, player)
                .await?
                .unwrap_or_default(),
        })
    }
}
