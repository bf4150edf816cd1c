//! A program's life, from the host's greeting to the mark that it ran to its end.
//!
//! When a program succeeds, the engine deletes whatever it did not declare. So the host counts a run as a success only
//! if the mark is there, which an early `process::exit(0)` never leaves.

use std::{
    future::poll_fn,
    io::{self, IsTerminal},
    pin::{Pin, pin},
    process::ExitCode,
    sync::atomic::Ordering,
    task::Poll,
    time::Duration,
};

use serde_json::Value as Json;
use tokio::runtime::{Builder, Runtime};

use crate::{
    Context, Error, Result, Severity,
    context::Settings,
    rpc::{Engine, messages},
    tasks::{Tasks, catch_panic, lock},
};

/// Tells the host that the engine already has the reason for the failure.
const ALREADY_REPORTED: u8 = 32;

pub(crate) type Body<'a> = Box<dyn FnOnce(Context) -> Pin<Box<dyn Future<Output = Result<()>> + 'a>> + 'a>;

/// Runs a program: `fn main() -> ExitCode { pulumi_sdk::run(program) }`.
///
/// Nothing reaches the engine until `program` has returned `Ok`. An error or a panic, there or in any callback, fails
/// the update with its message and deletes nothing.
pub fn run(program: impl FnOnce(&Context) -> Result<()>) -> ExitCode {
    run_async(async |ctx| program(ctx))
}

/// Like [`run`], for a program that awaits things. Its resources are registered meanwhile.
pub fn run_async(program: impl AsyncFnOnce(&Context) -> Result<()>) -> ExitCode {
    launch(Box::new(|ctx| Box::pin(async move { program(&ctx).await }))).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn launch(body: Body<'_>) -> Result<ExitCode> {
    let greeting = greeting()?;
    let text = |key: &str| greeting[key].as_str().unwrap_or_default().to_owned();
    let config = greeting["config"].as_object().into_iter().flatten();
    let secret_keys = greeting["secretKeys"].as_array().into_iter().flatten();
    let settings = Settings {
        organization: text("organization"),
        project: text("project"),
        stack: text("stack"),
        preview: greeting["dryRun"] == true,
        config: config.filter_map(|(key, value)| Some((key.clone(), value.as_str()?.to_owned()))).collect(),
        secret_keys: secret_keys.filter_map(|key| key.as_str().map(str::to_owned)).collect(),
        root_directory: greeting["rootDirectory"].as_str().map_or_else(|| text("directory"), str::to_owned).into(),
    };
    if let Some(directory) = greeting["directory"].as_str().filter(|directory| !directory.is_empty()) {
        std::env::set_current_dir(directory).map_err(|error| Error::from(error).context(directory))?;
    }
    let engine = Engine::remote(text("monitor"), text("engine"));
    let runtime = runtime()?;
    let outcome = execute(&runtime, settings, engine, body);
    // Dropping the runtime would wait for blocking work, which may never end.
    runtime.shutdown_background();
    match outcome {
        Ok(Outcome::Complete) => {
            let mark = text("finishedFile");
            std::fs::write(&mark, "").map_err(|error| Error::from(error).context(mark))?;
            Ok(ExitCode::SUCCESS)
        }
        Ok(Outcome::ResourceFailed) => Ok(ALREADY_REPORTED.into()),
        // The engine stops answering when it has failed or was cancelled, and has then said why.
        Err(error) if error.to_string().contains("resource monitor shut down") => Ok(ALREADY_REPORTED.into()),
        Err(error) => report(text("engine"), error),
    }
}

fn greeting() -> Result<Json> {
    let mut line = String::new();
    if !io::stdin().is_terminal() {
        io::stdin().read_line(&mut line)?;
    }
    let greeting = serde_json::from_str::<Json>(&line).ok().filter(|greeting| greeting["monitor"].is_string());
    greeting.ok_or_else(|| Error::new("this is a Pulumi program: run it with `pulumi up` or `pulumi-coder start`"))
}

/// Logs the failure. The program's own runtime is gone by now, so that nothing more is registered.
fn report(address: String, error: Error) -> Result<ExitCode> {
    let log = messages::Log { severity: Severity::Error as i32, message: error.to_string(), urn: String::new() };
    let engine = Engine::remote(String::new(), address);
    let sent = runtime()?.block_on(async { tokio::time::timeout(Duration::from_secs(30), engine.send(log)).await });
    if matches!(sent, Ok(Ok(()))) { Ok(ALREADY_REPORTED.into()) } else { Err(error) }
}

pub(crate) fn runtime() -> Result<Runtime> {
    Ok(Builder::new_current_thread().enable_all().build()?)
}

pub(crate) enum Outcome {
    Complete,
    /// With `--continue-on-error`. Callbacks on the failed resource did not run, so their resources must not be deleted.
    ResourceFailed,
}

pub(crate) fn execute(runtime: &Runtime, settings: Settings, engine: Engine, body: Body<'_>) -> Result<Outcome> {
    let ctx = Context::new(settings, engine, Tasks::new(runtime.handle().clone()));
    let outcome = runtime.block_on(async {
        settle(&ctx, catch_panic(body(ctx.clone()))).await?;
        let exports = std::mem::take(&mut *lock(&ctx.program.exports));
        settle(&ctx, ctx.send_outputs(ctx.program.root.clone().await?, exports)).await?;
        Ok(if ctx.program.failed.load(Ordering::Relaxed) { Outcome::ResourceFailed } else { Outcome::Complete })
    });
    ctx.program.release();
    outcome
}

/// Waits for `work` and for every task, or for the first failure among them.
async fn settle(ctx: &Context, work: impl Future<Output = Result<()>>) -> Result<()> {
    let mut work = pin!(work);
    let mut done = false;
    poll_fn(|waker| {
        done = done || work.as_mut().poll(waker)?.is_ready();
        let idle = ctx.tasks().poll_done(waker)?.is_ready();
        if done && idle { Poll::Ready(Ok(())) } else { Poll::Pending }
    })
    .await
}
