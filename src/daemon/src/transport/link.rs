//! A connection that comes back by itself, and the calls made over it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bytes::Bytes;
use futures::{SinkExt, StreamExt};
use prost::Message;
use pulumi_coder_protos::{MAX_MESSAGE_SIZE, provisionerd::AcquiredJob};
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout},
};
use tokio_util::{
    codec::Framed,
    compat::{Compat, FuturesAsyncReadCompatExt},
    sync::CancellationToken,
};
use tracing::{debug, info, warn};

use super::{
    dial::Dialer,
    drpc::{Codec, Packet},
    mux::Mux,
};
use crate::{Error, metrics::Metrics};

/// How long one attempt at a call may take.
const ATTEMPT: Duration = Duration::from_secs(60);
/// How long a call outlasts an outage, and how long once the daemon is told to cancel its jobs.
const PATIENCE: Duration = Duration::from_secs(600);
const HASTE: Duration = Duration::from_secs(10);

/// Why a call gave no reply.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CallError {
    /// The server answered with an error.
    #[error("{text}")]
    Refused {
        text: String,
        /// An earlier attempt got no answer, so the server may be refusing a duplicate.
        repeated: bool,
    },
    /// The request was not sent, since the server would drop it without a word.
    #[error("it is {0} bytes, and Coder accepts at most {MAX_MESSAGE_SIZE} in one message")]
    TooLarge(usize),
    /// No attempt was answered.
    #[error("Coder could not be reached")]
    Unreachable,
}

/// Waits that double from 50 ms to 10 s, with jitter so that a fleet does not return in step.
#[derive(Default)]
struct Backoff(u32);

impl Backoff {
    async fn wait(&mut self) {
        let ceiling = (Duration::from_millis(50) * (1 << self.0)).min(Duration::from_secs(10));
        self.0 = (self.0 + 1).min(8);
        sleep(ceiling.mul_f64(1.0 - f64::from(uuid::Uuid::new_v4().as_bytes()[0]) / 1024.0)).await;
    }
}

type Call = Framed<Compat<yamux::Stream>, Codec>;

#[derive(Clone)]
pub(crate) struct Link {
    current: watch::Sender<Option<Mux>>,
    /// A call has been answered on this connection, so it was a working one.
    answered: Arc<AtomicBool>,
    hurry: CancellationToken,
}

impl Link {
    /// Once `hurry` is cancelled, calls stop waiting long for a server that is away.
    pub(crate) fn new(hurry: CancellationToken) -> Self {
        Self { current: watch::Sender::new(None), answered: Arc::default(), hurry }
    }

    /// Keeps the link connected. It returns only if the first connection shows a setting to be wrong: after that,
    /// jobs may be running whose state must still get through.
    pub(crate) async fn maintain(&self, dialer: &Dialer, metrics: &Metrics) -> Error {
        let (mut backoff, mut first, mut last_problem) = (Backoff::default(), true, String::new());
        loop {
            match dialer.dial().await {
                Ok(socket) => {
                    info!(server = dialer.origin(), "connected");
                    let (mux, driver) = Mux::over(socket);
                    let began = Instant::now();
                    self.current.send_replace(Some(mux));
                    metrics.connected.set(1);
                    let greeting = async {
                        if first {
                            report_tags(dialer).await;
                        }
                        std::future::pending().await
                    };
                    let reason = tokio::select! { reason = driver => reason, reason = greeting => reason };
                    self.current.send_replace(None);
                    metrics.connected.set(0);
                    metrics.disconnects.inc();
                    warn!(reason, "lost the connection; reconnecting");
                    if self.answered.swap(false, Ordering::Relaxed) || began.elapsed() > Duration::from_secs(1) {
                        backoff = Backoff::default();
                    }
                    (first, last_problem) = (false, String::new());
                }
                Err(error) if error.permanent && first => return Error::Connect(error.message),
                Err(error) if error.message == last_problem => debug!("{}", error.message),
                Err(error) => {
                    warn!("will keep trying: {}", error.message);
                    last_problem = error.message;
                }
            }
            backoff.wait().await;
        }
    }

    /// Opens a call, waiting for a connection if there is none.
    async fn invoke(&self, method: &str) -> Call {
        let mut current = self.current.subscribe();
        loop {
            let mux = current.borrow_and_update().clone();
            if let Some(mux) = mux
                && let Some(stream) = mux.open().await
            {
                let mut call = Framed::new(stream.compat(), Codec::default());
                // This only fills the buffer.
                let _ = call.feed(Packet::Invoke(format!("/provisionerd.ProvisionerDaemon/{method}"))).await;
                return call;
            }
            let _ = current.changed().await;
        }
    }

    /// Makes a unary call. It is repeated after a lost connection, and never after a refusal.
    pub(crate) async fn call<R: Message + Default>(
        &self,
        method: &str,
        request: &impl Message,
    ) -> Result<R, CallError> {
        if request.encoded_len() > MAX_MESSAGE_SIZE {
            return Err(CallError::TooLarge(request.encoded_len()));
        }
        let request = Bytes::from(request.encode_to_vec());
        let attempts = async {
            let (mut backoff, mut repeated) = (Backoff::default(), false);
            loop {
                let call = self.invoke(method).await;
                match timeout(ATTEMPT, exchange(call, request.clone())).await {
                    Ok(Some(Packet::Message(reply))) => {
                        self.answered.store(true, Ordering::Relaxed);
                        return R::decode(reply)
                            .map_err(|error| CallError::Refused { text: error.to_string(), repeated });
                    }
                    Ok(Some(Packet::Error(text))) => return Err(CallError::Refused { text, repeated }),
                    _ => debug!(method, "a call got no answer; repeating it"),
                }
                repeated = true;
                backoff.wait().await;
            }
        };
        tokio::select! {
            result = timeout(PATIENCE, attempts) => result.unwrap_or(Err(CallError::Unreachable)),
            () = async { self.hurry.cancelled().await; sleep(HASTE).await } => Err(CallError::Unreachable),
        }
    }

    /// Waits for a job, until `stop` is cancelled. A job that was locked at that moment is still returned.
    pub(crate) async fn acquire(&self, stop: &CancellationToken) -> Option<AcquiredJob> {
        let mut backoff = Backoff::default();
        while !stop.is_cancelled() {
            let mut call = stop.run_until_cancelled(self.invoke("AcquireJobWithCancel")).await?;
            let began = Instant::now();
            // No close-send here: the server would take it for the end of the wait.
            let _ = call.flush().await;
            let answer = match stop.run_until_cancelled(call.next()).await {
                Some(answer) => answer,
                None => {
                    let _ = call.send(Packet::Message(Bytes::new())).await;
                    timeout(HASTE, call.next()).await.ok()?
                }
            };
            hang_up(call, matches!(answer, Some(Ok(Packet::Message(_)))));
            match answer {
                Some(Ok(Packet::Message(job))) => match AcquiredJob::decode(job) {
                    Ok(job) if job.job_id.is_empty() => {}
                    Ok(job) => return Some(job),
                    Err(error) => warn!(%error, "Coder sent a job that cannot be read"),
                },
                Some(Ok(Packet::Error(text))) => warn!(error = text, "Coder would not hand out a job"),
                _ => debug!("the wait for a job ended without one"),
            }
            if began.elapsed() > Duration::from_secs(1) {
                backoff = Backoff::default();
            }
            stop.run_until_cancelled(backoff.wait()).await;
        }
        None
    }
}

async fn exchange(mut call: Call, request: Bytes) -> Option<Packet> {
    call.feed(Packet::Message(request)).await.ok()?;
    call.send(Packet::CloseSend).await.ok()?;
    let answer = call.next().await?.ok()?;
    hang_up(call, matches!(answer, Packet::Message(_)));
    Some(answer)
}

/// Closes a call in the background, once the server has ended it. To close on the heels of its message can make the
/// server's send report an error, and it fails a job that it could not hand out.
fn hang_up(mut call: Call, still_open: bool) {
    tokio::spawn(timeout(HASTE, async move {
        if still_open {
            call.next().await;
        }
        call.close().await
    }));
}

async fn report_tags(dialer: &Dialer) {
    let Some(mut tags) = dialer.tags().await else { return };
    tags.retain(|name, value| name != "owner" && (name != "scope" || value != "organization"));
    if tags.is_empty() {
        warn!(
            "this daemon has no tags, so Coder will also hand it Terraform templates, which it fails. Give it one, \
             such as provisioner=pulumi, with --tag or in its key"
        );
    } else {
        info!(?tags, "taking jobs");
    }
}
