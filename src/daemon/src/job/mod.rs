//! One job from Coder's queue: its stages, its log and heartbeat, and its result.

mod report;
mod stages;

use std::{
    panic::AssertUnwindSafe,
    sync::Arc,
    time::{Duration, Instant},
};

use futures::FutureExt;
use pulumi_coder_protos::provisionerd::{AcquiredJob, UpdateJobRequest, UpdateJobResponse, acquired_job::Type};
use tokio_util::sync::CancellationToken;
use tracing::{info, warn};

use crate::{
    Daemon, Error,
    log::JobLog,
    session::Session,
    transport::{CallError, Link},
};

/// A cancellation arrives only in the reply to an update, so this is also how long one can go unnoticed.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// How long a line waits for others to travel with. Each update is a write to Coder's database. The last waits for none.
const GATHER: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Import,
    DryRun,
    Build,
    Unknown,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Import => "import",
            Self::DryRun => "dry_run",
            Self::Build => "build",
            Self::Unknown => "unknown",
        }
    }
}

/// What every part of a job needs in order to talk to Coder about it.
struct Ticket {
    id: String,
    kind: Kind,
    link: Link,
    log: JobLog,
    cancel: CancellationToken,
}

/// Runs a job and reports it.
pub(crate) async fn run(daemon: Arc<Daemon>, link: Link, job: AcquiredJob) {
    let began = Instant::now();
    let (kind, log_level, workspace) = match &job.r#type {
        Some(Type::TemplateImport(_)) => (Kind::Import, "", ""),
        Some(Type::TemplateDryRun(_)) => (Kind::DryRun, "", ""),
        Some(Type::WorkspaceBuild(build)) => (Kind::Build, build.log_level.as_str(), build.workspace_name.as_str()),
        None => (Kind::Unknown, "", ""),
    };
    let ticket =
        Ticket { id: job.job_id.clone(), kind, link, log: JobLog::default(), cancel: daemon.cancel.child_token() };
    info!(job = ticket.id, kind = kind.name(), workspace, "took a job");
    daemon.metrics.running.inc();

    let mut session = Session::new(daemon.clone(), ticket.log.clone(), ticket.cancel.clone(), log_level);
    let finished = CancellationToken::new();
    let work = async {
        let result = AssertUnwindSafe(stages::run(&ticket, &mut session, job)).catch_unwind().await;
        ticket.log.stage("Cleaning Up");
        finished.cancel();
        result.unwrap_or(Err(Error::Crashed))
    };
    let (result, longest_silence) = tokio::join!(work, ticket.keep_in_touch(&finished));
    let outcome = report::send(&ticket, &mut session, result, longest_silence).await;
    drop(session);

    daemon.metrics.job_ended(kind.name(), outcome, began.elapsed());
    daemon.metrics.running.dec();
    info!(job = ticket.id, outcome, milliseconds = began.elapsed().as_millis(), "ended a job");
}

impl Ticket {
    async fn update(&self, request: UpdateJobRequest) -> Result<UpdateJobResponse, CallError> {
        let request = UpdateJobRequest { job_id: self.id.clone(), ..request };
        let reply: UpdateJobResponse = self.link.call("UpdateJob", &request).await?;
        if reply.canceled && !self.cancel.is_cancelled() {
            info!(job = self.id, "Coder cancelled a job");
            self.cancel.cancel();
        }
        Ok(reply)
    }

    /// Sends lines as they come, and a heartbeat when none do, until the last is sent. It keeps beating after a
    /// cancellation, or Coder would reap a slow one. Returns the longest time that Coder heard nothing.
    async fn keep_in_touch(&self, finished: &CancellationToken) -> Duration {
        let (mut heard, mut longest_silence, mut warned) = (Instant::now(), Duration::ZERO, false);
        loop {
            let _ = tokio::time::timeout(HEARTBEAT, self.log.written()).await;
            let _ = tokio::time::timeout(GATHER, finished.cancelled()).await;
            let last = finished.is_cancelled();
            let sent = self.update(UpdateJobRequest { logs: self.log.take(), ..Default::default() }).await;
            longest_silence = longest_silence.max(heard.elapsed());
            match sent {
                Ok(_) => heard = Instant::now(),
                // Stopping halfway would help nobody: the build goes on, and its state is kept.
                Err(error) if !std::mem::replace(&mut warned, true) => warn!(job = self.id, %error, "an update failed"),
                Err(_) => {}
            }
            if last {
                return longest_silence;
            }
        }
    }
}
