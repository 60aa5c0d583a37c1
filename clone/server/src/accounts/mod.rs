//! Signing up, in and out.

mod deletion;
mod passwords;
mod saves;
pub(crate) mod tokens;

use soccar_psynet::CloseReason;
use soccar_psynet::ErrorType;
use soccar_psynet::limits::{MOST_TICKETS, SIGN_UPS, TICKET_S};
use soccar_psynet::pushes::MatchInProgress;
use soccar_psynet::records::*;
use soccar_psynet::services::{AuthPlayer, SignIn, SignUp};
use sqlx::AnyConnection;
use tokens::Kind;

use crate::connection::{Caller, Endpoint, PendingLogin};
use crate::error::{Result, duration_text, refuse, require, required};
use crate::lobby::{OnlinePlayer, Outbox};
use crate::secrets::digest;
use crate::{Backend, RemoteClient, names, ranks, search, social};

/// The end of a ban that has none.
pub(crate) const PERMANENT: i64 = 1 << 52;

pub(crate) struct Account {
    pub id: PlayerId,
    pub name: String,
    password_hash: String,
    pub banned_until: i64,
    pub ban_reason: String,
    pub leaver_level: i64,
    pub leaver_until: i64,
}

impl Account {
    /// A deleted account has no password, and is not found.
    pub async fn by_id(db: &mut AnyConnection, id: PlayerId) -> Result<Self> {
        let row = rows!(
            (String, String, i64, String, i64, i64),
            "SELECT name, password_hash, banned_until, ban_reason, leaver_level, leaver_until FROM accounts
                WHERE id = $1 AND password_hash <> ''",
            id.0
        );
        let (name, password_hash, banned_until, ban_reason, leaver_level, leaver_until) = required(
            row.fetch_optional(db).await?,
            ErrorType::AccountNotFound,
            "There is no such player.",
        )?;
        Ok(Self { id, name, password_hash, banned_until, ban_reason, leaver_level, leaver_until })
    }

    /// Looks up an account by name, ignoring case.
    pub async fn by_name(db: &mut AnyConnection, typed: &str) -> Result<Option<Self>> {
        let Ok(name) = names::accept(typed) else { return Ok(None) };
        let [key, _] = names::keys(&name);
        match rows!((i64,), "SELECT account FROM name_keys WHERE name_key = $1", key)
            .fetch_optional(&mut *db)
            .await?
        {
            Some((id,)) => Self::by_id(db, PlayerId(id)).await.map(Some),
            None => Ok(None),
        }
    }

    /// Changes with the password, so that a form that resets the password works only once.
    pub fn password_mark(&self) -> String {
        digest(&self.password_hash)
    }

    fn refuse_if_banned(&self, now: i64) -> Result<()> {
        let length = match self.banned_until {
            until if until <= now => return Ok(()),
            PERMANENT => "for good".into(),
            until => format!("for {}", duration_text(until - now)),
        };
        refuse(
            ErrorType::UserAuthBanned,
            format!("This account is banned {length}: {}", self.ban_reason),
        )
    }
}

impl Backend {
    pub(crate) async fn sign_up(&self, call: SignUp, remote: &RemoteClient) -> Result<Ticket> {
        let name =
            names::accept(&call.player_name).map_err(|why| ErrorType::NameInvalid.because(why))?;
        passwords::check_length(&call.password)?;
        let hash = self.secrets.hash(&call.password).await;
        let keys = names::keys(&name);
        let mut txn = self.store.begin_write().await?;
        let alike = rows!(
            (i64,),
            "SELECT account FROM name_keys WHERE name_key IN ($1, $2)",
            &keys[0],
            &keys[1]
        );
        let is_free = alike.fetch_optional(txn.db()).await?.is_none();
        require(is_free, ErrorType::NameTaken, "That name, or one that looks like it, is taken.")?;
        self.spend("sign-ups", &remote.network(), SIGN_UPS)?;
        let (id,) = rows!((i64,), "SELECT COALESCE(MAX(id), 0) + 1 FROM accounts")
            .fetch_one(txn.db())
            .await?;
        sql!(
            "INSERT INTO accounts (id, name, password_hash, created_at) VALUES ($1, $2, $3, $4)",
            id,
            &name,
            hash,
            self.now()
        )
        .execute(txn.db())
        .await?;
        for key in keys {
            sql!("INSERT INTO name_keys VALUES ($1, $2) ON CONFLICT DO NOTHING", key, id)
                .execute(txn.db())
                .await?;
        }
        search::index(txn.db(), search::PLAYER, id, &name).await?;
        let ticket = self.issue_ticket(txn.db(), PlayerId(id), name).await?;
        drop(txn.commit().await?);
        tracing::info!(player = id, name = ticket.player_name, "signed up");
        Ok(ticket)
    }

    async fn issue_ticket(
        &self,
        db: &mut AnyConnection,
        player_id: PlayerId,
        player_name: String,
    ) -> Result<Ticket> {
        let auth_ticket = self.secrets.token();
        let owner = player_id.0.to_string();
        tokens::keep_newest(db, Kind::Ticket, &owner, MOST_TICKETS - 1).await?;
        tokens::add(db, Kind::Ticket, &owner, &auth_ticket, self.now() + TICKET_S).await?;
        Ok(Ticket { player_id, player_name, auth_ticket })
    }

    pub(crate) async fn sign_in(&self, call: SignIn, remote: &RemoteClient) -> Result<Ticket> {
        let account =
            Account::by_name(&mut *self.store.pool.acquire().await?, &call.player_name).await?;
        let (id, hash) = account
            .map_or((PlayerId(0), None), |account| (account.id, Some(account.password_hash)));
        self.check_password(
            &format!("player {}", id.0),
            &call.password,
            hash.as_deref(),
            &remote.network(),
        )
        .await?;
        let mut txn = self.store.begin_write().await?;
        let account = Account::by_id(txn.db(), id).await?;
        require(
            Some(&account.password_hash) == hash.as_ref(),
            ErrorType::AuthenticationFailed,
            "The password has changed.",
        )?;
        account.refuse_if_banned(self.now())?;
        let ticket = self.issue_ticket(txn.db(), id, account.name).await?;
        drop(txn.commit().await?);
        Ok(ticket)
    }

    /// The account, if the ticket with this digest belongs to it and it is not banned.
    async fn ticket_holder(
        &self,
        db: &mut AnyConnection,
        ticket: &str,
        id: PlayerId,
    ) -> Result<Account> {
        let is_theirs =
            tokens::owner(db, Kind::Ticket, ticket, self.now()).await? == Some(id.0.to_string());
        require(
            is_theirs,
            ErrorType::AuthenticationFailed,
            "Your sign-in has run out. Sign in again.",
        )?;
        let account = Account::by_id(db, id).await?;
        account.refuse_if_banned(self.now()).map(|()| account)
    }

    pub(crate) async fn authenticate(
        &self,
        call: AuthPlayer,
        remote: &RemoteClient,
    ) -> Result<Grant> {
        // The game sends the bare number here, and the whole id everywhere else.
        let id = call
            .player_id
            .parse()
            .map(PlayerId)
            .or_else(|_| call.player_id.try_into())
            .unwrap_or_default();
        let ticket = digest(&call.auth_ticket);
        let mut txn = self.store.begin_write().await?;
        let account = self.ticket_holder(txn.db(), &ticket, id).await?;
        tokens::prolong(txn.db(), &ticket, self.now() + TICKET_S).await?;
        drop(txn.commit().await?);
        let endpoint = Endpoint { place: remote.machine().into(), pinned: None };
        let grant = self.grant(Caller::Player(id), ticket, endpoint, remote);
        Ok(Grant { verified_player_name: account.name, ..grant })
    }

    pub(crate) async fn admit_player(
        &self,
        id: PlayerId,
        login: &PendingLogin,
        mut outbox: Outbox,
    ) -> Result<()> {
        // Under the write lock, so that no ban, friend or result falls between the reading and the lobby.
        let mut txn = self.store.begin_write().await?;
        let Account { name, leaver_until, .. } =
            self.ticket_holder(txn.db(), &login.credential, id).await?;
        let season = self.lobby().season;
        let skills = ranks::load(txn.db(), season, id).await?;
        let [friends, blocked] = social::friends_and_blocked(txn.db(), id).await?;
        let mut lobby = self.lobby();
        lobby.disconnect(id, CloseReason::DuplicateLogin, self.now());
        if let Some(live) = lobby.playing.get(&id).and_then(|guid| lobby.matches.get(guid)) {
            outbox.push(MatchInProgress { playlist: live.record.playlist });
        }
        let backend_name = login.endpoint.place.clone();
        let ticket = login.credential.clone();

        let online = OnlinePlayer {
            outbox,
            name: name.clone(),
            presence: String::new(),
            backend_name,
            origin: login.origin.clone(),
            network: login.network.clone(),
            ticket,
            friends: friends.clone(),
            blocked,
            skills,
            leaver_until,
            party: None,
        };
        lobby.online.insert(id, online);
        lobby.tell_friends(id, name, &friends);
        tracing::debug!(player = id.0, "connected");
        Ok(())
    }

    /// Revokes a ticket. An empty `ticket` means the one that opened the caller's socket.
    pub(crate) async fn sign_out(&self, me: PlayerId, ticket: &str) -> Result<()> {
        let own = self.lobby().online_mut(me)?.ticket.clone();
        let ticket = if ticket.is_empty() { own.clone() } else { digest(ticket) };
        let mut txn = self.store.begin_write().await?;
        let removal = sql!(
            "DELETE FROM tokens WHERE digest = $1 AND kind = 'ticket' AND owner = $2",
            &ticket,
            me.0.to_string()
        );
        let removed = removal.execute(txn.db()).await?.rows_affected();
        require(
            removed > 0 || ticket == own,
            ErrorType::AccessDenied,
            "That ticket is not yours.",
        )?;
        let _write_lock = txn.commit().await?;
        if ticket == own {
            self.lobby().disconnect(me, CloseReason::SignedOut, self.now());
        }
        Ok(())
    }

    /// Presence is shown to friends alone.
    pub(crate) async fn profiles(&self, me: PlayerId, ids: &[PlayerId]) -> Result<Profiles> {
        let mut db = self.store.pool.acquire().await?;
        let mut player_data = Vec::new();
        for &player_id in ids {
            let player_name = Account::by_id(&mut db, player_id).await?.name;
            let mut lobby = self.lobby();
            player_data.push(
                if player_id == me || lobby.online_mut(me)?.friends.contains(&player_id) {
                    lobby.player(player_id, player_name)
                } else {
                    Player { player_id, player_name, ..Player::default() }
                },
            );
        }
        Ok(Profiles { player_data })
    }

    /// Only a ban from matchmaking can be here: any other keeps its player from signing in.
    pub(crate) fn ban_status(&self, player_id: PlayerId) -> Result<Bans> {
        let banned_until = self.lobby().online_mut(player_id)?.leaver_until;
        let ban = BanMessage {
            player_id,
            banned_until,
            message: "You left a ranked match or a tournament.".into(),
        };
        Ok(Bans { ban_messages: Vec::from_iter((banned_until > self.now()).then_some(ban)) })
    }
}
