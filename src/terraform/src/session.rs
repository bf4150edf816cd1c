//! The async runtime and the signals around a call to the runner.

use pulumi_coder_runner::{Host, Job, Runner};
use tokio::signal::unix::{SignalKind, signal};

use crate::{
    error::{Error, Result},
    log::Log,
};

/// Runs `work`. SIGINT and SIGTERM cancel the job, and `work` is still awaited, since it is what saves the state.
pub(crate) fn run<T>(mut job: Job, log: &Log, work: impl AsyncFnOnce(&Runner, &Job) -> Result<T>) -> Result<T> {
    job.debug = std::env::var_os("TF_LOG").is_some_and(|level| !level.is_empty() && !level.eq_ignore_ascii_case("off"));
    job.reporter = log.reporter(job.debug);
    let runner = Runner::new(Host::from_env()?);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    runtime.map_err(Error::System)?.block_on(async {
        for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
            let (mut signals, cancel) = (signal(kind).map_err(Error::System)?, job.cancel.clone());
            tokio::spawn(async move {
                signals.recv().await;
                cancel.cancel();
            });
        }
        work(&runner, &job).await
    })
}
