//! The operator's commands. They work on the database directly, with or without a running server or GitLab.

use std::io::Write;
use std::path::PathBuf;

use pulumi_coder_backend::StackName;

use super::{DataOptions, print, report};
use crate::access::Role;
use crate::error::{Error, Result};
use crate::files::write_private;
use crate::storage::{Actor, AuditAction, AuditFilter, Database, Storage};
use crate::time::rfc3339;
use crate::{crypto, names, portable};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make, list and revoke the server's own tokens
    #[command(subcommand)]
    Token(Token),
    /// Make and rotate master keys
    #[command(subcommand)]
    Key(Key),
    /// Write a backup, still encrypted, while the server runs
    Backup { file: PathBuf },
    /// Fill an empty database, of either kind, from a backup
    Restore { file: PathBuf },
    /// List all stacks
    Stacks,
    /// Write a stack's state as `pulumi stack export` does
    Export(Export),
    /// Print audit events as JSON lines, newest first
    Audit(AuditFilter),
    /// Turn the output of `pulumi preview --json` into GitLab's merge request report
    Report {
        /// Previews to add up [default: standard input]
        files: Vec<PathBuf>,
    },
}

#[derive(clap::Subcommand)]
pub enum Token {
    /// Print a new token, whose role holds for every stack
    Create {
        name: String,
        #[arg(long, value_enum, default_value = "maintainer")]
        role: Role,
    },
    /// List the tokens' names and roles
    List,
    /// End a token, and the sessions that it started
    Revoke { name: String },
}

#[derive(clap::Subcommand)]
pub enum Key {
    /// Print a new master key
    New,
    /// Move to the last master key (adding one to DIR/key), and give every stack a new key
    Rotate,
}

#[derive(clap::Args)]
pub struct Export {
    #[arg(value_name = "ORG/PROJECT/STACK", value_parser = stack_name)]
    stack: StackName,
    /// An old version, in place of the current state
    #[arg(long)]
    version: Option<u32>,
    /// Write to this file, which only you can read [default: standard output]
    #[arg(long)]
    file: Option<PathBuf>,
    /// Write secrets as plain text
    #[arg(long)]
    show_secrets: bool,
    /// Encrypt secrets with $PULUMI_CONFIG_PASSPHRASE, so that any backend can import the state
    #[arg(long, conflicts_with = "show_secrets")]
    passphrase: bool,
}

fn stack_name(text: &str) -> Result<StackName, String> {
    let [org, project, stack] = text.split('/').collect::<Vec<_>>()[..] else {
        return Err("write all three parts".into());
    };
    let name = StackName { org: org.into(), project: project.into(), stack: stack.into() };
    names::check_stack(&name).map_err(|error| error.message)?;
    Ok(name)
}

/// The space keeps this apart from every token's name.
fn operator() -> Actor {
    Actor { name: "command line".into(), job: None }
}

pub async fn run(command: Command, data: &DataOptions) -> Result<()> {
    let note = async |storage: &Storage, action, detail: String| {
        storage.note(action, &operator(), &StackName::default(), &detail).await
    };
    match command {
        Command::Report { files } => print(report::run(&files)?),
        Command::Key(Key::New) => print(crypto::new_token() + "\n"),
        Command::Key(Key::Rotate) => {
            let storage = data.open().await?;
            let (id, stacks) = storage.rotate_keys().await?;
            note(&storage, AuditAction::Changed, format!("rotated to the master key {id}")).await?;
            print(format!(
                "The master key is now {id}, and {stacks} stacks have new keys. Older backups need the older key.\n"
            ))
        }
        Command::Token(Token::Create { name, role }) => {
            // The CLI takes the name as its default organization.
            if names::check_org(&name).is_err() || name.contains("--") || names::project_id(&name).is_some() {
                return Err(Error::Operator(
                    "a token's name is 1 to 40 letters, digits, `_` and single `-`, and not gl-ID".into(),
                ));
            }
            let storage = data.open().await?;
            let token = storage.create_token(&name, role).await?;
            note(&storage, AuditAction::Changed, format!("made the token {name}, as {}", role.as_str())).await?;
            print(token + "\n")
        }
        Command::Token(Token::List) => {
            let tokens = data.open().await?.tokens().await?;
            print(
                tokens.iter().map(|(name, role, at)| format!("{name}\t{role}\t{}\n", rfc3339(*at))).collect::<String>(),
            )
        }
        Command::Token(Token::Revoke { name }) => {
            let storage = data.open().await?;
            storage.revoke_token(&name).await?;
            note(&storage, AuditAction::Deleted, format!("the token {name}")).await
        }
        Command::Backup { file } => {
            let own = |name: &str| data.data.join(name).canonicalize().ok();
            let key = data.key_file.as_ref().and_then(|path| path.canonicalize().ok());
            if file.exists()
                && [own("state.db"), own("state.db-wal"), own("key"), key].contains(&file.canonicalize().ok())
            {
                return Err(Error::file(&file, "this is the server's own file; name another"));
            }
            let stacks = data.open().await?.database().back_up(&file).await?;
            print(format!(
                "Saved {stacks} stacks in {}. The key is not in it: keep a copy elsewhere.\n",
                file.display()
            ))
        }
        Command::Restore { file } => {
            let (keyring, database) = (data.keyring()?, Database::open(&data.location()?).await?);
            let stacks = database.restore(&file, &keyring).await;
            database.close().await;
            print(format!("Restored {} stacks.\n", stacks?))
        }
        Command::Stacks => {
            let stacks = data.open().await?.list(None, None).await?;
            print(stacks.iter().map(|stack| format!("{}\n", stack.name)).collect::<String>())
        }
        Command::Export(options) => export(&data.open().await?, options).await,
        Command::Audit(mut filter) => {
            let storage = data.open().await?;
            filter.org = storage.aliased_org(&filter.org).await?.unwrap_or(filter.org);
            while let Some(lines) = storage.audit_lines(&mut filter).await? {
                print(lines)?;
            }
            Ok(())
        }
    }
}

async fn export(
    storage: &Storage,
    Export { stack: mut name, version, file, show_secrets, passphrase }: Export,
) -> Result<()> {
    let unset = |_| Error::Operator("--passphrase needs PULUMI_CONFIG_PASSPHRASE".into());
    let passphrase = passphrase.then(|| std::env::var("PULUMI_CONFIG_PASSPHRASE").map_err(unset)).transpose()?;
    name.org = storage.aliased_org(&name.org).await?.unwrap_or(name.org);
    let missing = || Error::Operator(format!("there is no stack {name}; `pulumi-state-server stacks` lists them"));
    let stack = storage.find(&name).await?.ok_or_else(missing)?;
    let update = storage.version(&stack, version.map_or(stack.last.version, i64::from)).await?;
    let (mut state, mut action) = (storage.state(&stack, &update).await?, AuditAction::Read);
    if show_secrets || passphrase.is_some() {
        (state, action) =
            (portable::export(storage, &stack, state, passphrase.as_deref()).await?, AuditAction::Decrypted);
    }
    storage.note(action, &operator(), &name, &format!("the state of version {}", update.version)).await?;
    match file {
        Some(path) => {
            write_private(&path, |file| file.write_all(&state.to_export())).map_err(|error| Error::file(&path, error))
        }
        None => print(state.to_export()),
    }
}
