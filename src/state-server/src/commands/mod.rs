//! The command line.

mod admin;
mod report;
mod serve;

use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use clap::builder::TypedValueParser;
use url::Url;

use crate::error::{Error, Result};
use crate::keyring::{KEY_VARIABLE, Keyring};
use crate::storage::{Database, Location, Storage};

/// A Pulumi state server with GitLab's permissions. Without a command, it serves.
#[derive(Parser)]
#[command(name = "pulumi-state-server", version, after_help = include_str!("examples.txt"))]
struct Arguments {
    #[command(subcommand)]
    command: Option<admin::Command>,
    #[command(flatten)]
    data: DataOptions,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Storage")]
struct DataOptions {
    /// The folder for the SQLite database and its key
    #[arg(long, global = true, env = "PULUMI_STATE_SERVER_DATA", value_name = "DIR", default_value = "pulumi-state")]
    data: PathBuf,
    /// A postgres:// URL, to use in place of SQLite
    #[arg(long, global = true, env = "PULUMI_STATE_SERVER_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,
    /// The master keys, oldest first [default: $PULUMI_STATE_SERVER_KEY, else DIR/key]
    #[arg(long, global = true, env = "PULUMI_STATE_SERVER_KEY_FILE", value_name = "FILE")]
    key_file: Option<PathBuf>,
}

impl DataOptions {
    fn location(&self) -> Result<Location> {
        match &self.database {
            None => Ok(Location::Sqlite(self.data.join("state.db"))),
            Some(url) if url.starts_with("postgres://") || url.starts_with("postgresql://") => {
                Ok(Location::Postgres(url.trim().into()))
            }
            Some(_) => Err(Error::Operator("--database takes a postgres:// URL; for SQLite, use --data DIR".into())),
        }
    }

    fn keyring(&self) -> Result<Keyring> {
        match (&self.key_file, variable(KEY_VARIABLE), &self.database) {
            (Some(_), Some(_), _) => {
                Err(Error::Operator(format!("give either --key-file or {KEY_VARIABLE}, not both")))
            }
            (Some(path), None, _) => Ok(Keyring::File(path.clone())),
            (None, Some(keys), _) => Ok(Keyring::Variable(keys)),
            (None, None, None) => Ok(Keyring::OwnFile(self.data.join("key"))),
            // A key made here would vanish with this replica's disk, and the data with it.
            (None, None, Some(_)) => Err(Error::Operator(format!(
                "with PostgreSQL, every replica needs the same key: make one with `pulumi-state-server key new`, and \
                 give it in --key-file or {KEY_VARIABLE}"
            ))),
        }
    }

    async fn create(&self) -> Result<Storage> {
        let keyring = self.keyring()?;
        Storage::open(Database::open(&self.location()?).await?, keyring).await
    }

    /// Refuses a mistyped folder, where [`Self::create`] would start an empty database.
    async fn open(&self) -> Result<Storage> {
        match self.location()? {
            Location::Sqlite(path) if !path.exists() => {
                Err(Error::file(&path, "there is no database here; check --data"))
            }
            _ => self.create().await,
        }
    }
}

/// An environment variable that is set to something.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// Parses a web address. Unlike clap's own parsers it does not repeat what it refuses, which may hold a token.
#[derive(Clone)]
pub struct WebUrl;

impl TypedValueParser for WebUrl {
    type Value = Url;

    fn parse_ref(&self, command: &clap::Command, flag: Option<&clap::Arg>, text: &OsStr) -> Result<Url, clap::Error> {
        let plain = |url: &Url| url.username().is_empty() && [url.password(), url.query(), url.fragment()] == [None; 3];
        let url = text.to_str().and_then(|text| Url::parse(text).ok());
        url.filter(|url| ["http", "https"].contains(&url.scheme()) && plain(url)).ok_or_else(|| {
            let flag = flag.and_then(clap::Arg::get_long).unwrap_or_default();
            let message = format!("--{flag} takes an address such as https://example.com, with no password or query");
            command.clone().error(clap::error::ErrorKind::InvalidValue, message)
        })
    }
}

/// Writes to standard output. A reader that has seen enough, as `head` has, is no failure.
fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    match std::io::stdout().write_all(bytes.as_ref()).and_then(|()| std::io::stdout().flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::Operator(format!("standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Runs `pulumi-state-server` with the process's arguments.
pub fn main() -> ExitCode {
    let Arguments { command, data, serve } = Arguments::parse();
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(false).with_target(false).init();
    let work = async {
        match command {
            Some(command) => admin::run(command, &data).await,
            None => serve::run(serve, &data).await,
        }
    };
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().max_blocking_threads(8).build();
    match runtime.map_err(|error| Error::Operator(error.to_string())).and_then(|runtime| runtime.block_on(work)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
