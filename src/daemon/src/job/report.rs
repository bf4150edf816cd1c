//! A job's last word. Its state either reaches Coder or stays on disk.

use std::time::{Duration, Instant};

use prost::Message;
use pulumi_coder_protos::{
    MAX_MESSAGE_SIZE,
    provisionerd::{CompletedJob, Empty, FailedJob, completed_job, failed_job},
};
use tracing::{error, warn};

use super::{Kind, Ticket};
use crate::{Error, session::Session};

/// Coder fails a job after five silent minutes and does not say so. It still accepts the result, but a newer build
/// may by then carry the older state, and will want the checkpoint.
const MAYBE_REAPED: Duration = Duration::from_secs(280);

/// Reports the result, and returns the outcome's name.
pub(super) async fn send(
    ticket: &Ticket,
    session: &mut Session,
    result: Result<completed_job::Type, Error>,
    longest_silence: Duration,
) -> &'static str {
    let began = Instant::now();
    let problem = match result {
        Ok(result) => {
            let request = CompletedJob { job_id: ticket.id.clone(), r#type: Some(result) };
            match ticket.link.call::<Empty>("CompleteJob", &request).await {
                Ok(_) => {
                    if longest_silence.max(began.elapsed()) < MAYBE_REAPED {
                        session.delivered();
                    }
                    return "succeeded";
                }
                // A refusal rolls back the state too, so the failure must carry it.
                Err(error) => Error::Call { what: "the job's result", reason: error.to_string() },
            }
        }
        Err(error) => error,
    };
    warn!(job = ticket.id, error = problem.for_coder(), "a job failed");

    let (request, carries_state) = failure(ticket, session, &problem);
    match ticket.link.call::<Empty>("FailJob", &request).await {
        Ok(_) if carries_state => session.delivered(),
        Ok(_) => {}
        Err(error) => {
            let kept = session.state_file().map(|file| file.display().to_string());
            error!(job = ticket.id, %error, checkpoint = kept, "Coder did not take the job's end; it may already have one");
            return "unreported";
        }
    }
    if ticket.cancel.is_cancelled() { "canceled" } else { "failed" }
}

/// The error is never empty: Coder would count that as a success.
fn failure(ticket: &Ticket, session: &Session, problem: &Error) -> (FailedJob, bool) {
    let of_type = |kind| FailedJob {
        job_id: ticket.id.clone(),
        error: format!("{} failed: {}", ticket.kind.name().replace('_', " "), problem.for_coder()),
        error_code: problem.code().into(),
        r#type: kind,
    };
    let of_build = |state| {
        of_type(Some(failed_job::Type::WorkspaceBuild(failed_job::WorkspaceBuild { state, timings: Vec::new() })))
    };
    let request = match ticket.kind {
        Kind::Unknown => of_type(None),
        Kind::Import => of_type(Some(failed_job::Type::TemplateImport(Default::default()))),
        Kind::DryRun => of_type(Some(failed_job::Type::TemplateDryRun(Default::default()))),
        // Empty state leaves Coder's as it is.
        Kind::Build if !session.has_new_state() => of_build(Vec::new()),
        Kind::Build => {
            let obstacle = match session.new_state().map(of_build) {
                Ok(request) if request.encoded_len() <= MAX_MESSAGE_SIZE => return (request, true),
                Ok(_) => "it is over Coder's limit of 4 MiB; keep large values out of resources".into(),
                Err(error) => error.for_coder(),
            };
            let mut request = of_build(Vec::new());
            request.error += &format!(
                "\nThe workspace's new state cannot be sent: {obstacle}. It is kept on the daemon's host as {}, and \
                 the workspace's next build there continues from it.",
                session.state_file().map(|file| file.display().to_string()).unwrap_or_default()
            );
            request
        }
    };
    (request, false)
}
