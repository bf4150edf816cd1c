//! The command line. Under the name `terraform` it is the stand-in for Terraform.

mod commands;
mod examples;
mod pool;
mod terminal;
mod variables;
mod workspaces;

use std::{path::PathBuf, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser};

/// Pulumi programs as Coder workspace templates.
#[derive(Parser)]
#[command(name = "pulumi-coder", version, after_help = examples::OVERVIEW)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// A command that cannot mean anything as it was typed. It exits with status 2, as clap's own refusals do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Misuse(String);

fn main() -> ExitCode {
    let called_as = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    if called_as.ends_with(pulumi_coder_terraform::NAME) {
        return pulumi_coder_terraform::main();
    }
    let matches = examples::attach(Cli::command()).get_matches();
    let command = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command;
    let result = tokio::runtime::Runtime::new().map_err(anyhow::Error::from).and_then(|runtime| {
        let result = runtime.block_on(command.run());
        runtime.shutdown_background();
        result
    });
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::report_failure(&error);
            ExitCode::from(if error.is::<Misuse>() { 2 } else { 1 })
        }
    }
}
