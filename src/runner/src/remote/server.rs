//! The serving end.

use std::{convert::Infallible, io};

use axum::{Router, body::Body, extract, http::StatusCode, routing::post};
use futures::{FutureExt, StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt},
    sync::mpsc,
};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tokio_util::io::StreamReader;

use super::{Call, Caller, Line, Operation, PATH};
use crate::{Error, Job, Reporter, Result, Runner, State, build::Build};

const MAX_CALL: u64 = 64 << 20;

pub(crate) fn routes(runner: Runner) -> Router {
    Router::new().route(PATH, post(serve)).with_state(runner)
}

async fn serve(extract::State(runner): extract::State<Runner>, body: Body) -> Result<Body, StatusCode> {
    let mut request = StreamReader::new(body.into_data_stream().map_err(io::Error::other)).take(MAX_CALL);
    let mut first = String::new();
    request.read_line(&mut first).await.map_err(|_| StatusCode::BAD_REQUEST)?;
    let Call { mut job, operation } = serde_json::from_str(&first).map_err(|_| StatusCode::BAD_REQUEST)?;
    let running = runner.remote_jobs.clone();
    if running.is_closed() {
        return Err(StatusCode::SERVICE_UNAVAILABLE);
    }

    let (lines, reply) = mpsc::unbounded_channel();
    let events = lines.downgrade();
    job.reporter =
        Reporter::new(move |event| drop(events.upgrade().map(|lines| lines.send(Line::Event(event).to_text()))));
    let work = async move {
        let cancel = async {
            let _ = request.read_u8().await;
            job.cancel.cancel();
            std::future::pending().await
        };
        let result = tokio::select! {
            result = perform(&runner, &job, operation) => result,
            never = cancel => never,
        };
        let last = match result {
            Ok(value) => Line::Done(value),
            Err(Error::Cancelled) => Line::Cancelled,
            Err(Error::MissingVariables(names)) => Line::MissingVariables(names),
            Err(error) => Line::Failed(error.to_string()),
        };
        let _ = lines.send(last.to_text());
    };
    // In a task of its own, so that a caller who goes away cancels the job and does not cut it off.
    let start = stream::once(async move {
        running.spawn(work);
        UnboundedReceiverStream::new(reply)
    });
    Ok(Body::from_stream(start.flatten().map(Ok::<_, Infallible>)))
}

async fn perform(runner: &Runner, job: &Job, operation: Operation) -> Result<Value> {
    Ok(match operation {
        Operation::Prepare => json!(runner.prepare(job).await?),
        Operation::Declare => json!(runner.declare(job).await?),
        Operation::Import(mirror) => json!(runner.import(job, mirror).await?),
        Operation::Plan { state, preview } => {
            let state = State::open(state.unwrap_or_default().as_bytes())?;
            json!(runner.plan_or_preview(job, state.as_ref(), preview).await?)
        }
        Operation::Apply { previewed, state_file, announced } => {
            let caller = if announced { Caller::of(&state_file) } else { Caller::default() };
            json!(Build::apply(runner, job, previewed, &state_file, caller).boxed().await?)
        }
    })
}

#[cfg(test)]
mod tests {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt, path::Path};

    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

    use super::*;
    use crate::{Host, files};

    /// A runner that finds no tool, and a template that needs a variable.
    fn runner_and_job(home: &Path) -> (Runner, Job) {
        let project = "name: t\nruntime: python\nconfig: {key: {type: integer, secret: true}}";
        files::write(&home.join("t/Pulumi.yaml"), project).unwrap();
        let runner = Runner::new(Host { home: home.to_owned(), env: [("PATH".into(), String::new())].into() });
        (runner, Job::new(home.join("t"), Default::default()))
    }

    #[tokio::test]
    async fn a_caller_learns_which_variables_are_missing_and_keeps_a_job_that_it_cannot_send() {
        let home = tempfile::tempdir().unwrap();
        let ((runner, mut job), socket) = (runner_and_job(home.path()), home.path().join("socket"));
        tokio::spawn(axum::serve(tokio::net::UnixListener::bind(&socket).unwrap(), routes(runner)).into_future());
        let call =
            async |job: &Job| crate::remote::call::<Value>(socket.to_str().unwrap(), job, Operation::Declare).await;
        assert!(matches!(call(&job).await, Some(Err(Error::MissingVariables(names))) if names == ["key"]));
        job.template.push(OsStr::from_bytes(b"caf\xe9"));
        assert!(call(&job).await.is_none());
    }

    fn calls() -> impl Strategy<Value = String> {
        let mut job = Job::new("TEMPLATE", Default::default());
        job.variables.insert("key".into(), SECRET.into());
        job.context.owner.session_token = SECRET.into();
        let state = Some(String::from_utf8(State::new(Default::default()).to_bytes()).unwrap());
        let operations = [Operation::Declare, Operation::Plan { state, preview: false }];
        mutate::json_text(operations.map(|operation| json!(Call { job: job.clone(), operation })))
    }

    proptest! {
        #[test]
        fn fuzz_socket_calls(call in calls()) {
            let home = tempfile::tempdir().unwrap();
            let (runner, job) = runner_and_job(home.path());
            let call = call.replace("\"TEMPLATE\"", &json!(job.template).to_string()) + "\n";
            let reply = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                let body = serve(extract::State(runner), call.into()).await.ok()?;
                Some(axum::body::to_bytes(body, 16 << 20).await.unwrap())
            });
            if let Some(reply) = reply.as_deref().map(String::from_utf8_lossy) {
                let last: Line = serde_json::from_str(reply.lines().last().unwrap_or_default()).unwrap();
                prop_assert!(!matches!(last, Line::Event(_)) && !reply.contains(SECRET), "{reply}");
            }
        }
    }
}
