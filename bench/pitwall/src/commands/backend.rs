//! `pitwall backend`: manages a backend's admins, host tokens and backups.

use std::io::{BufReader, BufWriter};
use std::path::{Path, PathBuf};

use serde_json::json;
use soccar_io::{Error, Result, paths};
use soccar_server::{Database, Store};

use super::Outcome;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Storage {
    /// An SQLite file, or postgres://USER@HOST/NAME [default: soccar/backend.sqlite in your data folder]
    #[arg(
        long,
        global = true,
        env = "PITWALL_DATABASE",
        hide_env_values = true,
        value_name = "FILE|URL"
    )]
    pub database: Option<String>,
}

impl Storage {
    pub fn database(&self) -> Result<Database> {
        let usual = || Ok(Database::Sqlite(super::tls::data_folder().join("backend.sqlite")));
        self.database
            .as_deref()
            .map_or_else(usual, str::parse)
            .map_err(|cause| Error::Input(format!("--database: {cause}")))
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    storage: Storage,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make an admin of the dashboard, or give one a new password, and print that
    Admin {
        name: String,
        /// Remove them instead
        #[arg(long)]
        remove: bool,
    },
    /// Make a token for `pitwall host --backend`, and print it
    Token { name: String },
    /// Write the whole database to a new file, even while it is being served
    Backup { file: PathBuf },
    /// Fill a new database, of either kind, from a backup
    Restore { file: PathBuf },
}

pub fn failure(database: &Database, error: soccar_server::Error) -> Error {
    match error {
        soccar_server::Error::Refused(failure) => Error::Input(failure.message),
        soccar_server::Error::InUse => Error::Machine {
            lack: format!("{database}: {error}"),
            fix: "stop that one, or name another with --database".into(),
        },
        soccar_server::Error::Database(_) if matches!(database, Database::Postgres(_)) => {
            Error::Machine {
                lack: format!("{database}: {error}"),
                fix: "see that PostgreSQL is running there, with that user and database".into(),
            }
        }
        _ => Error::Input(format!("{database}: {error}")),
    }
}

/// Writes a backup atomically, in a file that only its owner can read.
async fn back_up(store: &Store, path: &Path) -> soccar_server::Result<u64> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let partial = std::fs::create_dir_all(folder)
        .and_then(|()| tempfile::Builder::new().prefix(".partial-").tempfile_in(folder))?;
    let rows = store.back_up(BufWriter::new(partial.as_file())).await?;
    partial.as_file().sync_all()?;
    partial.persist_noclobber(path).map_err(|failure| failure.error)?;
    Ok(rows)
}

async fn perform(command: Command, database: &Database, output: &Output) -> Result<()> {
    let failed = |error| failure(database, error);
    let store = match (&command, database) {
        (Command::Restore { file }, _) => {
            let reader = std::fs::File::open(file)
                .map(BufReader::new)
                .map_err(|error| Error::in_file(file, error))?;
            let rows = Store::restore(database, reader).await.map_err(|error| match error {
                soccar_server::Error::Unusable(_) | soccar_server::Error::Io(_) => {
                    Error::in_file(file, error)
                }
                error => failed(error),
            })?;
            output.answer(json!({ "rows": rows }), || {
                output.say(format!("restored {rows} rows to {database}"))
            });
            return Ok(());
        }
        (Command::Backup { file }, _) if file.exists() => {
            return Err(Error::in_file(file, "it exists already, and a backup replaces nothing"));
        }
        (_, Database::Sqlite(path)) if !path.exists() => {
            return Err(Error::in_file(
                path,
                "there is no such database: `pitwall serve` makes one, and --database names another",
            ));
        }
        (Command::Backup { .. }, _) => Store::connect(database).await.map_err(failed)?,
        _ => Store::open(database).await.map_err(failed)?,
    };
    let answer = match command {
        Command::Admin { name, remove: true } => store
            .remove_admin(&name)
            .await
            .map(|()| (json!({ "name": name }), format!("{name} is no longer an admin"))),
        Command::Admin { name, .. } => store.appoint_admin(&name).await.map(|password| {
            let words = format!(
                "{name} signs in at /admin of {database} with this password, \
                 which is not shown again:\n{password}"
            );
            (json!({ "name": name, "password": password }), words)
        }),
        Command::Token { name } => store.new_host_token(&name).await.map(|token| {
            let words = format!(
                "give this to `pitwall host --backend URL` in PITWALL_HOST_TOKEN; \
                 it is not shown again:\n{token}"
            );
            (json!({ "name": name, "token": token }), words)
        }),
        Command::Backup { file } | Command::Restore { file } => {
            match back_up(&store, &file).await {
                Err(soccar_server::Error::Io(error)) => {
                    return Err(Error::in_file(&file, format!("cannot write: {error}")));
                }
                rows => rows.map(|rows| {
                    (
                        json!({ "rows": rows }),
                        format!("wrote {rows} rows to {}", paths::display(&file)),
                    )
                }),
            }
        }
    };
    store.close().await;
    let (document, words) = answer.map_err(failed)?;
    output.answer(document, || {
        for line in words.lines() {
            output.say(line);
        }
    });
    Ok(())
}

pub fn run(Arguments { command, storage }: Arguments, output: &Output) -> Result<Outcome> {
    let database = storage.database()?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(|error| failure(&database, error.into()))?;
    runtime.block_on(perform(command, &database, output)).map(|()| Outcome::Clean)
}
