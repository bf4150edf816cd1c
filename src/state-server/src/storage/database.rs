//! Connections to SQLite or PostgreSQL, and the schema's migrations.

use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyPool, AssertSqlSafe, Executor, SqlSafeStr};

use super::Tx;
use crate::error::{Error, Result};
use crate::files::touch_private;

const MIGRATIONS: [(&str, &str); 1] = [("stacks", include_str!("../../migrations/0001_stacks.sql"))];

/// A commit reaches the disk before it is acknowledged.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; \
                               PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 67108864";

/// A replica that vanishes in the middle of a transaction must not keep a stack's row locked.
const POSTGRES_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '60s'; SET client_min_messages = warning";

pub enum Location {
    Sqlite(PathBuf),
    /// A URL, which may hold a password.
    Postgres(String),
}

/// Two pools, so that a transaction can always read through the other one, however many wait for its locks.
pub struct Database {
    pub(super) reader: AnyPool,
    pub(super) writer: AnyPool,
    sqlite: bool,
}

impl Database {
    /// Connects, and brings the schema up to date.
    pub async fn open(location: &Location) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let (url, sqlite) = match location {
            Location::Postgres(url) => (url.clone(), false),
            Location::Sqlite(path) => {
                let folder = path.parent().unwrap_or(path);
                let made = std::fs::DirBuilder::new().recursive(true).mode(0o700).create(folder);
                made.and_then(|()| touch_private(path)).map_err(|error| Error::file(path, error))?;
                (format!("sqlite:{}", percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC)), true)
            }
        };
        let settings = if sqlite { SQLITE_SETTINGS } else { POSTGRES_SETTINGS };
        let pool = |connections| {
            AnyPoolOptions::new().max_connections(connections).test_before_acquire(!sqlite).after_connect(
                move |connection, _| Box::pin(async move { connection.execute(settings).await.map(drop) }),
            )
        };
        // A pool retries for half a minute and then hides the cause; one connection reports it at once.
        sqlx::Connection::close(<sqlx::AnyConnection as sqlx::Connection>::connect(&url).await?).await?;
        let writer = pool(if sqlite { 1 } else { 8 }).connect(&url).await?;
        let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
            let sql = AssertSqlSafe(if sqlite { sql.to_owned() } else { sql.replace(" BLOB ", " BYTEA ") });
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        Migrator::with_migrations(migrations.collect()).run(&writer).await.map_err(|error| match error {
            MigrateError::VersionMissing(version) => Error::Operator(format!(
                "the database has schema version {version}, from a newer pulumi-state-server; upgrade this one"
            )),
            error => Error::Operator(format!("the database's schema cannot be brought up to date: {error}")),
        })?;
        Ok(Self { reader: pool(if sqlite { 4 } else { 8 }).connect_lazy(&url)?, writer, sqlite })
    }

    pub(super) async fn begin(&self) -> Result<Tx> {
        let begin = if self.sqlite { "BEGIN IMMEDIATE" } else { "BEGIN ISOLATION LEVEL READ COMMITTED" };
        Ok(self.writer.begin_with(begin).await?)
    }

    /// A transaction that reads the database as it is at one moment.
    pub(super) async fn snapshot(&self) -> Result<Tx> {
        let begin = if self.sqlite { "BEGIN" } else { "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" };
        Ok(self.reader.begin_with(begin).await?)
    }

    pub async fn ping(&self) -> Result<()> {
        Ok(self.reader.execute("SELECT 1").await.map(drop)?)
    }

    /// Lets SQLite fold its log into the database's file.
    pub async fn close(&self) {
        self.reader.close().await;
        self.writer.close().await;
    }
}
