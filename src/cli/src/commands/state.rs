//! `pulumi-coder state`: inspects and mends a state, whether it is a local workspace's or from `coder state pull`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pulumi_coder_runner::{Deployment, Host, Lock, State, files, state::read_bytes};
use serde_json::json;

use super::export::read_input;
use crate::{Misuse, terminal, workspaces};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the state's resources, with no secret
    Show {
        #[command(flatten)]
        source: Source,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the state as a plain Pulumi export, with its secrets in the clear
    Export {
        #[command(flatten)]
        source: Source,
        /// Print the Terraform state that the workspace was taken over from instead
        #[arg(long)]
        terraform: bool,
    },
    /// Turn a plain Pulumi export into a state
    Import {
        /// The export [default: standard input]
        export: Option<PathBuf>,
        /// The state to replace. With neither option, a new state goes to standard output
        #[command(flatten)]
        target: Place,
    },
    /// Forget one resource, without deleting it
    Rm {
        /// The resource's logical name or URN
        resource: String,
        #[command(flatten)]
        source: Source,
    },
}

#[derive(clap::Args)]
struct Source {
    /// The state file; `-` is standard input [default: that of the workspace named after the current folder]
    #[arg(conflicts_with_all = ["state", "workspace"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Args)]
struct Place {
    /// The state file
    #[arg(long, value_name = "FILE", conflicts_with = "workspace")]
    state: Option<PathBuf>,
    /// The workspace whose state it is
    #[arg(short, long, value_name = "NAME")]
    workspace: Option<String>,
}

impl Place {
    fn path(&self) -> Result<Option<PathBuf>> {
        let stored = |name: &String| workspaces::stored_state(&Host::from_env()?, name);
        Ok(self.state.clone().or(self.workspace.as_ref().map(stored).transpose()?))
    }
}

impl Source {
    /// None is standard input.
    fn path(&self) -> Result<Option<PathBuf>> {
        if let Some(path) = self.file.clone().or(self.place.path()?) {
            return Ok(Some(path).filter(|path| path != Path::new("-")));
        }
        let local = workspaces::stored_state(&Host::from_env()?, &workspaces::name_after(&std::env::current_dir()?))?;
        if !local.exists() && std::io::IsTerminal::is_terminal(&std::io::stdin()) {
            bail!(Misuse("name a state file, or a workspace with --workspace".into()));
        }
        Ok(local.exists().then_some(local))
    }
}

/// The stored bytes, and the state in them.
fn open(path: Option<&Path>) -> Result<(Vec<u8>, State)> {
    let bytes = match path {
        Some(path) => read_bytes(path)?,
        None => read_input(None)?.into_bytes(),
    };
    let name = path.map_or("standard input".into(), |path| path.display().to_string());
    let state = State::open(&bytes).context(name.clone())?.with_context(|| format!("{name} holds no state"))?;
    Ok((bytes, state.ours()?))
}

/// Replaces the state in `path`, keeping the old one beside it. With no path, the new state goes to standard output.
fn save(path: Option<&Path>, old: &[u8], state: State) -> Result<()> {
    let bytes = state.succeeding(old).to_bytes();
    let Some(path) = path else { return terminal::output(bytes) };
    if !old.is_empty() {
        files::write_atomically(&path.with_added_extension("backup"), old)?;
    }
    Ok(files::write_atomically(path, &bytes)?)
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Show { source, json } => show(&open(source.path()?.as_deref())?.1, json),
        Command::Export { source, terraform } => {
            let (_, state) = open(source.path()?.as_deref())?;
            if terraform {
                terminal::output(state.terraform_backup()?)
            } else {
                terminal::output(format!("{:#}\n", state.deployment.to_export()))
            }
        }
        Command::Import { export, target } => {
            let deployment = Deployment::from_export(&read_input(export.as_deref())?)?;
            let path = target.path()?;
            path.iter().filter_map(|path| path.parent()).try_for_each(files::create_private_folder)?;
            let _lock = path.as_deref().map(Lock::take).transpose()?;
            let old = path.as_deref().map(read_bytes).transpose()?.unwrap_or_default();
            let state = match State::open(&old)?.map(State::ours).transpose()? {
                Some(mut state) => {
                    state.deployment = deployment;
                    state
                }
                None => State::adopt(deployment),
            };
            save(path.as_deref(), &old, state)
        }
        Command::Rm { resource, source } => {
            let path = source.path()?;
            let _lock = path.as_deref().map(Lock::take).transpose()?;
            let (old, mut state) = open(path.as_deref())?;
            let urn = state.deployment.forget(&resource)?;
            save(path.as_deref(), &old, state)?;
            terminal::note(&format!("Forgot {urn}. It was not deleted."));
            Ok(())
        }
    }
}

fn show(state: &State, as_json: bool) -> Result<()> {
    let (header, deployment) = (&state.header, &state.deployment);
    let resources = || deployment.resources().filter(|resource| resource.is_real());
    if as_json {
        let resources = resources().map(|it| {
            json!({ "urn": it.urn(), "type": it.type_token(), "name": it.name(), "id": it.id(), "protected": it.is_protected() })
        });
        let interrupted =
            deployment.interrupted().map(|(operation, it)| json!({ "operation": operation, "urn": it.urn() }));
        let workspace = &header.workspace;
        let described = json!({
            "lineage": header.lineage, "serial": header.serial, "grew_from": header.grew_from,
            "workspace": { "id": workspace.id, "name": workspace.name, "owner": workspace.owner, "transition": workspace.transition },
            "resources": resources.collect::<Vec<_>>(), "interrupted": interrupted.collect::<Vec<_>>(),
        });
        return terminal::output(format!("{described:#}\n"));
    }
    let workspace = &header.workspace;
    let mut text = terminal::table(vec![
        ["Workspace".into(), format!("{}/{} ({})", workspace.owner, workspace.name, workspace.id)],
        ["Last build".into(), workspace.transition.to_string()],
        ["Lineage".into(), format!("{}, serial {}", header.lineage, header.serial)],
    ]);
    let protection = |protected| if protected { "protected" } else { "" };
    let rows =
        resources().map(|it| [it.name(), it.type_token(), it.id(), protection(it.is_protected())].map(str::to_owned));
    text += &format!("\n{}", terminal::table(rows.collect()));
    for (operation, resource) in deployment.interrupted() {
        text += &format!("\nInterrupted while {operation} {}\n", resource.urn());
    }
    terminal::output(text)
}
