//! What an admin can do. Each deed and its line in the audit log are one transaction.

use soccar_psynet::ErrorType;
use soccar_psynet::limits::{LONGEST_NAME, is_line};
use sqlx::AnyConnection;

use super::{Admin, Fields};
use crate::accounts::FOR_GOOD;
use crate::accounts::tokens::{self, Kind};
use crate::error::{Result, refuse, require};
use crate::games::OWN_HOST;
use crate::secrets::{Secrets, digest};
use crate::{Backend, Clock, Store};

const COMMAND_LINE: &str = "(command line)";

#[derive(Clone)]
pub(super) enum Done {
    /// The page to show next.
    Then(String),
    /// To be shown once.
    Secret {
        about: String,
        secret: String,
    },
    SignedOut,
}

/// Call it once nothing can refuse the deed, since the server's log cannot be taken back.
pub(super) async fn audit(db: &mut AnyConnection, now: i64, admin: &str, deed: &str) -> Result<()> {
    write_down(db, now, admin, deed).await.map(|()| log(admin, deed))
}

pub(super) fn log(admin: &str, deed: &str) {
    tracing::info!(admin, deed, "audit");
}

pub(super) async fn write_down(
    db: &mut AnyConnection,
    now: i64,
    admin: &str,
    deed: &str,
) -> Result<()> {
    let (number,) =
        rows!((i64,), "SELECT COALESCE(MAX(number), 0) + 1 FROM audit").fetch_one(&mut *db).await?;
    sql!("INSERT INTO audit VALUES ($1, $2, $3, $4)", number, now, admin, deed).execute(db).await?;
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
    tokens::add(db, Kind::Host, name, token, FOR_GOOD).await?;
    audit(db, now, admin, &format!("made the host token {name}")).await
}

impl Store {
    /// Makes an admin, or gives one a new password and ends their sessions. Returns the password.
    pub async fn appoint_admin(&self, name: &str) -> Result<String> {
        check_label(name)?;
        let secrets = Secrets::new(None);
        let password = secrets.token();
        let (hash, mut change) = (secrets.hash(&password).await, self.change().await?);
        sql!("INSERT INTO admins VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET password_hash = $2", name, hash).execute(change.db()).await?;
        tokens::keep_newest(change.db(), Kind::Admin, name, 0).await?;
        audit(
            change.db(),
            Clock::system().now(),
            COMMAND_LINE,
            &format!("made a password for the admin {name}"),
        )
        .await?;
        change.commit().await.map(|_| password)
    }

    pub async fn remove_admin(&self, name: &str) -> Result<()> {
        let mut change = self.change().await?;
        let removed = sql!("DELETE FROM admins WHERE name = $1", name)
            .execute(change.db())
            .await?
            .rows_affected();
        require(removed > 0, ErrorType::AccountNotFound, "No admin has that name.")?;
        tokens::keep_newest(change.db(), Kind::Admin, name, 0).await?;
        audit(
            change.db(),
            Clock::system().now(),
            COMMAND_LINE,
            &format!("removed the admin {name}"),
        )
        .await?;
        change.commit().await.map(drop)
    }

    pub async fn new_host_token(&self, name: &str) -> Result<String> {
        let (token, mut change) = (Secrets::new(None).token(), self.change().await?);
        add_host_token(change.db(), name, &token, COMMAND_LINE, Clock::system().now()).await?;
        change.commit().await.map(|_| token)
    }
}

impl Backend {
    pub(super) async fn perform(&self, admin: &Admin, deed: &str, fields: &Fields) -> Result<Done> {
        let (name, now) = (fields.name.trim(), self.now());
        match deed {
            "ban" => return self.ban(&admin.name, fields).await,
            "unban" => return self.unban(&admin.name, fields).await,
            "reset-password" => return self.reset_password(&admin.name, fields).await,
            _ => {}
        }
        let mut change = self.store.change().await?;
        match deed {
            "sign-out" => {
                sql!("DELETE FROM tokens WHERE digest = $1", digest(&admin.session))
                    .execute(change.db())
                    .await?;
                change.commit().await.map(|_| Done::SignedOut)
            }
            "add-host-token" => {
                let secret = self.secrets.token();
                add_host_token(change.db(), name, &secret, &admin.name, now).await?;
                change
                    .commit()
                    .await
                    .map(|_| Done::Secret { about: format!("The host token {name}"), secret })
            }
            "revoke-host-token" => {
                check_label(name)?;
                let removed = tokens::keep_newest(change.db(), Kind::Host, name, 0).await?;
                require(removed > 0, ErrorType::ServerNotFound, "No host token has that name.")?;
                audit(change.db(), now, &admin.name, &format!("revoked the host token {name}"))
                    .await?;
                let _turn = change.commit().await?;
                let mut lobby = self.lobby();
                let keys: Vec<_> = lobby
                    .hosts
                    .keys()
                    .filter(|key| key.split('/').next() == Some(name))
                    .cloned()
                    .collect();
                keys.iter().for_each(|key| lobby.lose_host(key));
                Ok(Done::Then("hosts".into()))
            }
            "cancel-match" => {
                check_label(&fields.game)?;
                let names = self.lobby().matches.get(&fields.game).map(|live| {
                    Vec::from_iter(live.record.players.iter().map(|own| &*own.player_name))
                        .join(", ")
                });
                let words =
                    format!("cancelled the match {} of {}", fields.game, names.unwrap_or_default());
                write_down(change.db(), now, &admin.name, &words).await?;
                self.void(change, &fields.game, "An admin has cancelled the match.").await?;
                log(&admin.name, &words);
                Ok(Done::Then("matches".into()))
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
                audit(change.db(), now, &admin.name, &format!("started season {next}")).await?;
                self.next_season(change).await.map(|()| Done::Then("seasons".into()))
            }
            _ => {
                drop(change);
                self.trade(&admin.name, deed, fields).await
            }
        }
    }
}
