//! Deleting an account. Its row stays, with no name or password, so that its id is never given again and other
//! players' matches and brackets stay whole.

use soccar_psynet::CloseReason;
use soccar_psynet::ErrorType::{AlreadyRegistered, MatchInProgress};
use soccar_psynet::pushes::{ClubsUpdate, PlayerUnfriended};
use soccar_psynet::records::{Bracket, PlayerId};
use sqlx::{AnyConnection, AssertSqlSafe};

use super::tokens::{self, Kind};
use crate::error::{Result, refuse, require};
use crate::games::read_match;
use crate::lobby::Lobby;
use crate::markup::containing;
use crate::store::from_json;
use crate::{Backend, clubs, search};

/// No account can have it, since names are normalised and this has a no-break space.
const DELETED: &str = "Deleted\u{a0}player";
const OWN_TABLES: [&str; 12] = [
    "name_keys",
    "saves",
    "earlier_saves",
    "skills",
    "rewards",
    "items",
    "experience",
    "wallets",
    "ledger",
    "purchases",
    "tournament_bans",
    "club_invites",
];

impl Lobby {
    /// Refuses during a match or a tournament, which holds the player's name in memory and would write to the account.
    fn require_not_playing(&self, me: PlayerId) -> Result<()> {
        let mut players = self.matches.values().flat_map(|live| &live.record.players);
        let is_free = players.all(|player| player.player_id != me);
        require(is_free, MatchInProgress, "Wait until your last match has ended.")?;
        for tour in self.tournaments.values() {
            if tour.about().creator_player_id == me || tour.bracket.team_of(me).is_some() {
                let title = &tour.about().title;
                let advice =
                    format!("Withdraw from {title}, call it off, or wait until it has ended.");
                return refuse(AlreadyRegistered, advice);
            }
        }
        Ok(())
    }
}

async fn anonymise_matches(db: &mut AnyConnection, me: PlayerId) -> Result<()> {
    let played = rows!(
        (String, String),
        "SELECT guid, record FROM appearances JOIN matches USING (guid) WHERE account = $1",
        me.0
    );
    for (guid, record) in played.fetch_all(&mut *db).await? {
        let mut record = read_match(&record)?;
        for player in record.players.iter_mut().filter(|player| player.player_id == me) {
            player.player_name = DELETED.into();
        }
        let record = serde_json::json!(record).to_string();
        sql!("UPDATE matches SET record = $1 WHERE guid = $2", record, guid)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

async fn anonymise_brackets(db: &mut AnyConnection, me: PlayerId) -> Result<()> {
    let entered = rows!(
        (i64, String),
        "SELECT id, bracket FROM tournaments WHERE bracket LIKE $1 ESCAPE '!'",
        containing(&String::from(me))
    );
    for (id, bracket) in entered.fetch_all(&mut *db).await? {
        let mut bracket: Bracket = from_json(&bracket)?;
        if bracket.tournament.creator_player_id == me {
            bracket.tournament.creator_name = DELETED.into();
        }
        for team in &mut bracket.teams {
            for player in team.players.iter_mut().filter(|player| player.player_id == me) {
                // A team that was given no name has its leader's.
                if team.settings.name == player.player_name {
                    team.settings.name = DELETED.into();
                }
                player.player_name = DELETED.into();
            }
        }
        let bracket = serde_json::json!(bracket).to_string();
        sql!("UPDATE tournaments SET bracket = $1 WHERE id = $2", bracket, id)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

impl Backend {
    pub(crate) async fn delete_account(&self, me: PlayerId, password: &str) -> Result<()> {
        let mut txn = self.begin_write_as_owner(me, password).await?;
        self.lobby().require_not_playing(me)?;
        let db = txn.db();
        let club = clubs::remove_member(db, me).await?;
        let related = rows!(
            (i64, i64),
            "DELETE FROM relations WHERE account = $1 OR other = $1 RETURNING account, other",
            me.0
        );
        let related = related.fetch_all(&mut *db).await?;
        for table in OWN_TABLES {
            let removal = AssertSqlSafe(format!("DELETE FROM {table} WHERE account = $1"));
            sql!(removal, me.0).execute(&mut *db).await?;
        }
        sql!("DELETE FROM club_invites WHERE sender = $1", me.0).execute(&mut *db).await?;
        tokens::keep_newest(db, Kind::Ticket, &me.0.to_string(), 0).await?;
        search::forget(db, search::PLAYER, me.0).await?;
        anonymise_matches(db, me).await?;
        anonymise_brackets(db, me).await?;
        let emptying = sql!(
            "UPDATE accounts SET name = $1, password_hash = '', ban_reason = '', leaver_until = 0 WHERE id = $2",
            DELETED,
            me.0
        );
        emptying.execute(db).await?;
        let _write_lock = txn.commit().await?;
        tracing::info!(player = me.0, "deleted their account");
        let mut lobby = self.lobby();
        lobby.disconnect(me, CloseReason::AccountDeleted, self.now());
        for (account, other) in related {
            let other = PlayerId(if account == me.0 { other } else { account });
            lobby.online.entry(other).and_modify(|online| _ = online.friends.remove(&me));
            lobby.push(other, PlayerUnfriended { player_id: me });
        }
        if let Some(club_details) = &club {
            for member in &club_details.members {
                let update =
                    ClubsUpdate { club_details: club_details.clone(), ..Default::default() };
                lobby.push(member.player_id, update);
            }
        }
        Ok(())
    }
}
