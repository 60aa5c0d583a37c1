//! Admin actions on accounts, hosts, matches and seasons. An action and its row in the audit log are one transaction.

use soccar_psynet::ErrorType;
use soccar_psynet::limits::{LONGEST_NAME, is_line};
use sqlx::AnyConnection;

use super::{Admin, FormFields};
use crate::accounts::PERMANENT;
use crate::accounts::tokens::{self, Kind};
use crate::error::{Result, refuse, require};
use crate::games::OWN_HOST;
use crate::secrets::{Secrets, digest};
use crate::{Backend, Clock, Store};

const COMMAND_LINE: &str = "(command line)";

#[derive(Clone)]
pub(super) enum Outcome {
    /// The page to show next.
    GoTo(String),
    /// To be shown once.
    Secret {
        about: String,
        secret: String,
    },
    SignedOut,
}

/// Call it once nothing can refuse the action, since the server's log cannot be taken back.
pub(super) async fn audit(
    db: &mut AnyConnection,
    now: i64,
    admin: &str,
    action: &str,
) -> Result<()> {
    insert_audit_row(db, now, admin, action).await.map(|()| log(admin, action))
}

pub(super) fn log(admin: &str, action: &str) {
    tracing::info!(admin, action, "audit");
}

pub(super) async fn insert_audit_row(
    db: &mut AnyConnection,
    now: i64,
    admin: &str,
    action: &str,
) -> Result<()> {
    let (number,) =
        rows!((i64,), "SELECT COALESCE(MAX(number), 0) + 1 FROM audit").fetch_one(&mut *db).await?;
    sql!("INSERT INTO audit VALUES ($1, $2, $3, $4)", number, now, admin, action)
        .execute(db)
        .await?;
    Ok(())
}

fn check_label(name: &str) -> Result<()> {
    let is_plain = name.chars().all(|each| each.is_alphanumeric() || "-_.".contains(each));
    if is_plain && is_line(name, LONGEST_NAME) {
        return Ok(());
    }
    refuse(
        ErrorType::NameInvalid,
        format!(
            "A name here is 1 to {LONGEST_NAME} letters, digits, dots, dashes and underscores."
        ),
    )
}

async fn add_host_token(
    db: &mut AnyConnection,
    name: &str,
    token: &str,
    admin: &str,
    now: i64,
) -> Result<()> {
    check_label(name)?;
    let namesake =
        rows!((String,), "SELECT owner FROM tokens WHERE kind = 'host' AND owner = $1", name);
    let is_free = name != OWN_HOST && namesake.fetch_optional(&mut *db).await?.is_none();
    require(is_free, ErrorType::NameTaken, "A host token has that name already.")?;
    tokens::add(db, Kind::Host, name, token, PERMANENT).await?;
    audit(db, now, admin, &format!("made the host token {name}")).await
}

impl Store {
    /// Makes an admin, or gives one a new password and ends their sessions. Returns the password.
    pub async fn appoint_admin(&self, name: &str) -> Result<String> {
        check_label(name)?;
        let secrets = Secrets::new(None);
        let password = secrets.token();
        let hash = secrets.hash(&password).await;
        let mut txn = self.begin_write().await?;
        sql!("INSERT INTO admins VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET password_hash = $2", name, hash).execute(txn.db()).await?;
        tokens::keep_newest(txn.db(), Kind::Admin, name, 0).await?;
        audit(
            txn.db(),
            Clock::system().now(),
            COMMAND_LINE,
            &format!("made a password for the admin {name}"),
        )
        .await?;
        txn.commit().await.map(|_| password)
    }

    pub async fn remove_admin(&self, name: &str) -> Result<()> {
        let mut txn = self.begin_write().await?;
        let removed = sql!("DELETE FROM admins WHERE name = $1", name)
            .execute(txn.db())
            .await?
            .rows_affected();
        require(removed > 0, ErrorType::AccountNotFound, "No admin has that name.")?;
        tokens::keep_newest(txn.db(), Kind::Admin, name, 0).await?;
        audit(txn.db(), Clock::system().now(), COMMAND_LINE, &format!("removed the admin {name}"))
            .await?;
        txn.commit().await.map(drop)
    }

    pub async fn new_host_token(&self, name: &str) -> Result<String> {
        let token = Secrets::new(None).token();
        let mut txn = self.begin_write().await?;
        add_host_token(txn.db(), name, &token, COMMAND_LINE, Clock::system().now()).await?;
        txn.commit().await.map(|_| token)
    }
}

impl Backend {
    pub(super) async fn perform(
        &self,
        admin: &Admin,
        action: &str,
        fields: &FormFields,
    ) -> Result<Outcome> {
        let name = fields.name.trim();
        let now = self.now();
        match action {
            "ban" => return self.ban(&admin.name, fields).await,
            "unban" => return self.unban(&admin.name, fields).await,
            "reset-password" => return self.reset_password(&admin.name, fields).await,
            _ => {}
        }
        let mut txn = self.store.begin_write().await?;
        match action {
            "sign-out" => {
                sql!("DELETE FROM tokens WHERE digest = $1", digest(&admin.session))
                    .execute(txn.db())
                    .await?;
                txn.commit().await.map(|_| Outcome::SignedOut)
            }
            "add-host-token" => {
                let secret = self.secrets.token();
                add_host_token(txn.db(), name, &secret, &admin.name, now).await?;
                txn.commit()
                    .await
                    .map(|_| Outcome::Secret { about: format!("The host token {name}"), secret })
            }
            "revoke-host-token" => {
                check_label(name)?;
                let removed = tokens::keep_newest(txn.db(), Kind::Host, name, 0).await?;
                require(removed > 0, ErrorType::ServerNotFound, "No host token has that name.")?;
                audit(txn.db(), now, &admin.name, &format!("revoked the host token {name}"))
                    .await?;
                let _write_lock = txn.commit().await?;
                let mut lobby = self.lobby();
                let keys: Vec<_> = lobby
                    .hosts
                    .keys()
                    .filter(|key| key.split('/').next() == Some(name))
                    .cloned()
                    .collect();
                for key in &keys {
                    lobby.lose_host(key);
                }
                Ok(Outcome::GoTo("hosts".into()))
            }
            "cancel-match" => {
                check_label(&fields.game)?;
                let names = self.lobby().matches.get(&fields.game).map(|live| {
                    Vec::from_iter(live.record.players.iter().map(|own| &*own.player_name))
                        .join(", ")
                });
                let message =
                    format!("cancelled the match {} of {}", fields.game, names.unwrap_or_default());
                insert_audit_row(txn.db(), now, &admin.name, &message).await?;
                self.cancel_match(txn, &fields.game, "An admin has cancelled the match.").await?;
                log(&admin.name, &message);
                Ok(Outcome::GoTo("matches".into()))
            }
            "start-season" => {
                // A form that is sent twice must not start two.
                let next = self.lobby().season + 1;
                if fields.season != next {
                    return refuse(
                        ErrorType::InvalidParameters,
                        format!("The next season is {next}. Type that number to start it."),
                    );
                }
                audit(txn.db(), now, &admin.name, &format!("started season {next}")).await?;
                self.next_season(txn).await.map(|()| Outcome::GoTo("seasons".into()))
            }
            _ => {
                drop(txn);
                self.perform_economy_action(&admin.name, action, fields).await
            }
        }
    }
}
