//! One call from the engine: whom it concerns, how to log, and when to give up.

use std::{ops::Deref, time::Duration};

pub use pulumi_rpc_protos::LogSeverity as Severity;
use pulumi_rpc_protos::{LogRequest, engine_client::EngineClient};
use tokio_util::sync::CancellationToken;
use tonic::transport::Channel;

use crate::{Error, Marks, Redactor, Result, Urn};

/// The circumstances of one call. It also answers the questions of [`Marks`] about the call's inputs.
#[derive(Clone, Debug, Default)]
pub struct Call {
    pub(crate) urn: Urn,
    pub(crate) marks: Marks,
    pub(crate) redactor: Redactor,
    pub(crate) cancel: CancellationToken,
    pub(crate) timeout: Option<Duration>,
    pub(crate) seed: Vec<u8>,
    pub(crate) engine: Option<Channel>,
}

impl Call {
    /// A call that no engine made, for tests. Its logs go nowhere.
    pub fn detached(urn: impl Into<Urn>) -> Self {
        Self { urn: urn.into(), ..Self::default() }
    }

    /// The resource's URN. It is empty for a function.
    pub fn urn(&self) -> &Urn {
        &self.urn
    }

    /// Masks the secrets of the resource's inputs and state, and of the provider's config. More can be added.
    pub fn redactor(&self) -> &Redactor {
        &self.redactor
    }

    /// Cancelled when the deployment is, when the engine hangs up, and when the resource's custom timeout passes.
    ///
    /// The method is not dropped then: it should stop its work, and return what exists by [`Error::partial`].
    pub fn cancellation(&self) -> &CancellationToken {
        &self.cancel
    }

    /// Runs `work`, dropping it and failing if the call is cancelled first.
    pub async fn interruptible<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        self.cancel.run_until_cancelled(work).await.ok_or_else(|| Error::new("cancelled"))
    }

    /// The resource's custom timeout for this operation, if the program set one.
    pub fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    /// In `check`, random bytes from the engine for making up a name.
    pub fn random_seed(&self) -> &[u8] {
        &self.seed
    }

    /// Logs a line against the resource, with secrets masked.
    pub async fn log(&self, severity: Severity, message: &str) {
        self.send(severity, message, false).await;
    }

    /// Shows progress that the next such line replaces, with secrets masked.
    pub async fn status(&self, message: &str) {
        self.send(Severity::Info, message, true).await;
    }

    async fn send(&self, severity: Severity, message: &str, ephemeral: bool) {
        let Some(engine) = &self.engine else { return };
        let (urn, message) = (self.urn.to_string(), self.redactor.redact(message));
        let request = LogRequest { severity: severity.into(), message, urn, stream_id: 0, ephemeral };
        // A lost line is no reason to fail the operation, and an engine that is gone cancels it anyway.
        let _ = EngineClient::new(engine.clone()).log(request).await;
    }
}

impl Deref for Call {
    type Target = Marks;

    fn deref(&self) -> &Marks {
        &self.marks
    }
}
