//! One module for each command.

mod build;
mod cache;
mod check;
mod completions;
mod doctor;
mod export;
mod install;
mod new;
mod pool;
mod push;
mod serve;
mod state;

use pulumi_coder_model::Transition;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a working template
    New(new::Args),
    /// Do what Coder's template import does, changing no infrastructure, and rewrite coder.tf
    Check(check::Args),
    /// Start a workspace, with no server
    Start(build::Args),
    /// Stop a workspace, keeping its disks
    Stop(build::Args),
    /// Delete a workspace, disks and all
    Delete(build::Args),
    /// Turn a `pulumi stack export --show-secrets` into Coder's provisioner messages
    Export(export::Args),
    /// Inspect or mend a workspace's state
    State(state::Args),
    /// List, fill, prune or carry the cache of prepared templates
    Cache(cache::Args),
    /// Run the provisioner daemon, for a Coder server or on a private socket
    Serve(Box<serve::Args>),
    /// Keep prebuilds for `start --preset` to claim, with no server
    Pool(pool::Args),
    /// Check a template, pack it, and upload it to Coder
    Push(Box<push::Args>),
    /// Register the plugins with Pulumi, or set up the stand-in `terraform` for a Coder server
    Install(install::Args),
    /// Say what this host lacks for builds, and how to get it
    Doctor(doctor::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub async fn run(self) -> anyhow::Result<()> {
        match self {
            Self::New(args) => new::run(args),
            Self::Check(args) => check::run(args).await,
            Self::Start(args) => build::run(args, Transition::Start).await,
            Self::Stop(args) => build::run(args, Transition::Stop).await,
            Self::Delete(args) => build::run(args, Transition::Destroy).await,
            Self::Export(args) => export::run(args),
            Self::State(args) => state::run(args),
            Self::Cache(args) => cache::run(args).await,
            Self::Serve(args) => serve::run(*args).await,
            Self::Pool(args) => pool::run(args).await,
            Self::Push(args) => push::run(*args).await,
            Self::Install(args) => install::run(args).await,
            Self::Doctor(args) => doctor::run(args),
            Self::Completions { shell } => completions::run(shell),
        }
    }
}
