//! One run of a program.

use std::{process::Stdio, sync::Mutex};

use pulumi_rpc_protos::{RunRequest, RunResponse};
use serde_json::json;
use tokio::{io::AsyncWriteExt, process::Command};

use crate::{Error, project::Project};

/// The exit status by which the SDK says that it has logged the reason itself.
const ALREADY_REPORTED: i32 = 32;

pub async fn run(request: RunRequest, engine: String) -> RunResponse {
    start(request, engine).await.unwrap_or_else(|error| failure(error.to_string()))
}

fn failure(error: String) -> RunResponse {
    RunResponse { error, bail: false }
}

async fn start(request: RunRequest, engine: String) -> Result<RunResponse, Error> {
    let project = Project::new(request.info)?;
    // Errors come back in the failure, so only the warnings of a build that succeeds are printed.
    let warnings = Mutex::new(String::new());
    let executable = project.executable(&|line| warnings.lock().iter_mut().for_each(|all| **all += line)).await?;
    eprint!("{}", warnings.into_inner().unwrap_or_default());

    let scratch = tempfile::tempdir().map_err(Error::at(std::env::temp_dir()))?;
    let finished = scratch.path().join("finished");
    // Settings go by standard input, which keeps secrets out of the environment of whatever the program starts.
    let greeting = json!({
        "monitor": request.monitor_address,
        "engine": engine,
        "organization": request.organization,
        "project": request.project,
        "stack": request.stack,
        "dryRun": request.dry_run,
        "parallel": request.parallel,
        "config": request.config,
        "secretKeys": request.config_secret_keys,
        "directory": project.directory.to_string_lossy(),
        "rootDirectory": project.root.to_string_lossy(),
        "finishedFile": finished.to_string_lossy(),
    });
    let mut command = Command::new(&executable);
    command.current_dir(&project.directory).stdin(Stdio::piped()).kill_on_drop(true);
    let mut child = command.spawn().map_err(Error::at(&executable))?;
    if let Some(mut stdin) = child.stdin.take() {
        // A program that ends before it has read this is judged by how it ends.
        stdin.write_all(format!("{greeting}\n").as_bytes()).await.ok();
    }
    let status = child.wait().await.map_err(Error::at(&executable))?;
    Ok(match status.code() {
        Some(0) if finished.exists() => RunResponse::default(),
        Some(0) => failure(
            "the program exited before it had declared everything, so nothing was deleted; \
             `main` must return the result of `pulumi_sdk::run`, and nothing may call `process::exit`"
                .into(),
        ),
        Some(ALREADY_REPORTED) => RunResponse { error: String::new(), bail: true },
        _ => failure(format!("the program failed ({status})")),
    })
}
