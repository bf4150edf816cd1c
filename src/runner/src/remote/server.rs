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

use super::{Call, Caller, Line, Operation, PATH, line};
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
        Reporter::new(move |event| drop(events.upgrade().map(|lines| lines.send(line(&Line::Event(event))))));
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
        let _ = lines.send(line(&match result {
            Ok(value) => Line::Done(value),
            Err(Error::Cancelled) => Line::Cancelled,
            Err(error) => Line::Failed(error.to_string()),
        }));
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
