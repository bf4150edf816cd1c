//! The calling end.

use std::{convert::Infallible, io, path};

use axum::body::Body;
use futures::{StreamExt, TryStreamExt, stream};
use hyper_util::rt::TokioIo;
use serde::de::DeserializeOwned;
use tokio::{io::AsyncBufReadExt, net::UnixStream};
use tokio_util::{io::StreamReader, task::AbortOnDropHandle};

use super::{Call, Line, Operation, PATH};
use crate::{Error, Event, Job, Level, Result};

/// Has the server at `socket` do the work. `None` means that it did not take the job, and nothing has happened.
pub(crate) async fn call<T: DeserializeOwned>(socket: &str, job: &Job, operation: Operation) -> Option<Result<T>> {
    let pass_over = |cause: &str| {
        let text = format!("Building without warm engines: the server at PULUMI_CODER_SOCKET {cause}.");
        job.debug.then(|| job.reporter.report(Event::Log { level: Level::Debug, text }));
        None
    };
    let Ok(connection) = UnixStream::connect(socket).await else { return pass_over("does not answer") };
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(connection)).await.ok()?;
    let _connection = AbortOnDropHandle::new(tokio::spawn(connection));

    let call = Call { job: Job { template: path::absolute(&job.template).ok()?, ..job.clone() }, operation };
    let Ok(first) = serde_json::to_string(&call).map(|json| json + "\n") else {
        return pass_over("takes only paths that are UTF-8");
    };
    let cancel = stream::once(job.cancel.clone().cancelled_owned()).map(|()| "cancel\n".to_owned());
    let body = Body::from_stream(stream::iter([first]).chain(cancel).chain(stream::pending()).map(Ok::<_, Infallible>));
    let request = http::Request::post(PATH).header("host", "runner").body(body).ok()?;
    // The server starts a job only as its reply is read, so one that sent no reply has done nothing.
    let Ok(reply) = sender.send_request(request).await else { return pass_over("does not answer") };
    if !reply.status().is_success() || reply.headers().contains_key("grpc-status") {
        return pass_over("is of another version");
    }

    let mut lines =
        StreamReader::new(Body::new(reply.into_body()).into_data_stream().map_err(io::Error::other)).lines();
    while let Ok(Some(text)) = lines.next_line().await {
        match serde_json::from_str(&text) {
            Ok(Line::Event(event)) => job.reporter.report(event),
            Ok(Line::Done(value)) => {
                return Some(serde_json::from_value(value).map_err(|error| Error::Remote(error.to_string())));
            }
            Ok(Line::Cancelled) => return Some(Err(Error::Cancelled)),
            Ok(Line::MissingVariables(names)) => return Some(Err(Error::MissingVariables(names))),
            Ok(Line::Failed(message)) => return Some(Err(Error::Remote(message))),
            Err(_) => break,
        }
    }
    let message =
        "`pulumi-coder serve` ended in the middle of this job. The state holds all that was done; run it again";
    Some(Err(Error::Remote(message.into())))
}
