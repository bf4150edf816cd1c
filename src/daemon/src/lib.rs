//! The provisioner daemon: runs jobs from Coder's queue, and builds asked for on a private socket.

mod archive;
mod checkpoint;
mod disk;
mod error;
mod job;
mod log;
mod logging;
mod metrics;
mod options;
mod service;
mod session;
mod socket;
mod template;
mod transport;

use std::{path::PathBuf, sync::Arc};

pub use error::Error;
use futures::FutureExt;
pub use options::Options;
use pulumi_coder_runner::{Host, Runner};
use tokio::{
    signal::unix::{Signal, SignalKind, signal},
    sync::Semaphore,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tracing::info;

use crate::{
    disk::Scratch,
    metrics::Metrics,
    socket::Socket,
    transport::{Dialer, Link},
};

/// What all jobs of one process share.
struct Daemon {
    runner: Runner,
    /// Holds checkpoints and scratch space.
    root: PathBuf,
    scratch: Scratch,
    metrics: Metrics,
    tasks: TaskTracker,
    /// Take no more jobs.
    drain: CancellationToken,
    /// Stop the running ones too.
    cancel: CancellationToken,
}

/// Serves until SIGTERM, which lets running jobs finish, or SIGINT, which cancels them.
pub async fn serve(options: Options) -> Result<(), Error> {
    let dialer = options.server()?.map(Dialer::new).transpose()?;
    options.logging.start()?;
    if dialer.is_some() {
        hide_environment();
    }
    let signals = Signals::listen()?;
    let mut host = Host::from_env()?;
    if let Some(folder) = &options.cache_dir {
        host.home = std::path::absolute(folder.join("pulumi-coder")).map_err(Error::file("use", folder))?;
    }
    // Better to say so now than to take jobs and fail each one.
    host.pulumi()?;
    let socket = match &options.listen {
        Some(path) => Some(Socket::bind(path).await?),
        None => None,
    };

    let root = host.home.join("daemon");
    let cancel = CancellationToken::new();
    let daemon = Arc::new(Daemon {
        scratch: Scratch::new(&root)?,
        root,
        runner: Runner::new(host),
        metrics: Metrics::new(),
        tasks: TaskTracker::new(),
        drain: cancel.child_token(),
        cancel,
    });
    if dialer.is_some() {
        daemon.metrics.slots.set(options.concurrency.into());
    }
    if options.prometheus_enable {
        daemon.metrics.serve(&options.prometheus_address, daemon.drain.clone()).await?;
    }
    daemon.runner.keep_warm()?;
    if let (Some(socket), Some(path)) = (socket, &options.listen) {
        info!(socket = %path.display(), "listening");
        let server = axum::serve(socket, socket::routes(&daemon));
        daemon.tasks.spawn(server.with_graceful_shutdown(daemon.drain.clone().cancelled_owned()).into_future());
    }

    let link = Link::new(daemon.cancel.clone());
    let connection = async {
        match &dialer {
            Some(dialer) => link.maintain(dialer, &daemon.metrics).await,
            None => std::future::pending().await,
        }
    };
    let result = tokio::select! {
        () = take_jobs(&daemon, &link, options.concurrency) => Ok(()),
        error = connection => Err(error),
        () = signals.obey(&daemon) => Err(Error::Abandoned),
    };
    daemon.cancel.cancel();
    daemon.tasks.close();
    let ended = async { tokio::join!(daemon.runner.shut_down(), daemon.tasks.wait()) };
    if matches!(result, Err(Error::Abandoned)) {
        // One poll ends the parked engines, and the rest is not waited for.
        ended.now_or_never();
    } else {
        ended.await;
    }
    result
}

/// Returns once the daemon has drained. With no server, the link never yields a job.
async fn take_jobs(daemon: &Arc<Daemon>, link: &Link, concurrency: u16) {
    let slots = Arc::new(Semaphore::new(concurrency.into()));
    while let Some(Ok(slot)) = daemon.drain.run_until_cancelled(slots.clone().acquire_owned()).await
        && let Some(job) = link.acquire(&daemon.drain).await
    {
        let job = job::run(daemon.clone(), link.clone(), job);
        daemon.tasks.spawn(async move {
            job.await;
            drop(slot);
        });
    }
    daemon.tasks.close();
    daemon.tasks.wait().await;
}

/// Templates run as our user, who could otherwise read the key in this process's `/proc` entry.
fn hide_environment() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable);
}

struct Signals {
    terminate: Signal,
    interrupt: Signal,
}

impl Signals {
    fn listen() -> Result<Self, Error> {
        let listen = |kind| signal(kind).map_err(|error| Error::Request(format!("cannot listen for signals: {error}")));
        Ok(Self { terminate: listen(SignalKind::terminate())?, interrupt: listen(SignalKind::interrupt())? })
    }

    /// Each signal goes one step further: drain, cancel, return.
    async fn obey(mut self, daemon: &Daemon) {
        loop {
            let gentle = tokio::select! { _ = self.terminate.recv() => true, _ = self.interrupt.recv() => false };
            if daemon.cancel.is_cancelled() {
                return;
            } else if gentle && !daemon.drain.is_cancelled() {
                daemon.drain.cancel();
                info!("draining: running jobs will finish, and another signal cancels them");
            } else {
                daemon.cancel.cancel();
                info!("cancelling running jobs; another signal exits without reporting them");
            }
        }
    }
}
