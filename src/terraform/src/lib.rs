//! The stand-in `terraform`: answers the commands of Coder's built-in provisioner for a Pulumi template, and hands
//! every other call to the real Terraform.
//!
//! Each command is a process of its own. `plan` and `apply` call the runner and save what `show` and `graph` will be
//! asked for, so that those two only copy a file.

mod apply;
mod command;
mod entries;
mod environment;
mod error;
mod job_folder;
mod log;
mod plan;
mod plan_file;
pub mod real;
mod session;
mod show;
mod size;
mod values;

use std::{env, process::ExitCode};

use pulumi_coder_runner::Project;

use crate::{command::Command, error::Result, job_folder::JobFolder, log::Log};

/// The name under which the binary acts as the stand-in.
pub const NAME: &str = "terraform";

/// Runs the command in this process's arguments.
pub fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let folder = env::current_dir().ok().filter(|folder| Project::is_in(folder)).map(JobFolder::new);
    match (Command::parse(&arguments), folder) {
        (Some(Command::Version), _) => finish(real::print_version()),
        (Some(Command::Init { json }), Some(folder)) => {
            // Preparing is left to `plan`: a failing init would make a workspace impossible to delete.
            folder.reset();
            log::print_init(json);
            ExitCode::SUCCESS
        }
        (Some(Command::Plan(request)), Some(folder)) => logged(|log| plan::run(&folder, request, log)),
        (Some(Command::Apply { plan }), Some(folder)) => logged(|log| apply::run(&folder, plan.as_deref(), log)),
        (Some(Command::Show { json, plan: Some(plan) }), Some(_)) => finish(show::plan(&plan, json)),
        (Some(Command::Show { json: true, plan: None }), Some(folder)) => finish(show::state(&folder)),
        (Some(Command::Graph), Some(folder)) => finish(show::graph(&folder)),
        _ => finish(Err(real::exec(&arguments))),
    }
}

/// Runs a command whose output is Coder's log, where its error belongs too.
fn logged(command: impl FnOnce(&Log) -> Result<()>) -> ExitCode {
    let (log, writer) = Log::open();
    let outcome = command(&log);
    if let Err(error) = &outcome {
        log.error(&error.to_string());
    }
    writer.finish();
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn finish(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}
