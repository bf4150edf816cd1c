//! The state backend of one run of the engine: one stack, one token, and every checkpoint straight to the state file.

use std::sync::Mutex;

use async_trait::async_trait;
use bytes::Bytes;
use pulumi_coder_backend::{
    Checkpoint, Deployment, Error, NewUpdate, Outcome, Result, Stack, StackName, StartUpdate, Started, Store, User,
};
use tokio::sync::SetOnce;

use super::journaling::Journaling;
use crate::{lock, state::Writer};

/// Holds the engine at its first request until [`Backend::release`].
pub(super) struct Backend {
    token: String,
    journaling: Journaling,
    released: SetOnce<(String, Deployment)>,
    /// Set once the engine has said that every step succeeded, which is after its last checkpoint.
    pub succeeded: SetOnce<()>,
    /// Why the first save that failed did.
    pub unsaved: SetOnce<String>,
    /// None for a preview.
    writer: Mutex<Option<Writer>>,
}

impl Backend {
    pub fn new(journaling: Journaling) -> Self {
        let token = uuid::Uuid::new_v4().simple().to_string();
        let (released, succeeded, unsaved) = (SetOnce::new(), SetOnce::new(), SetOnce::new());
        Self { token, journaling, released, succeeded, unsaved, writer: Mutex::default() }
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    /// Lets the engine go on, with this stack's name and deployment.
    pub fn release(&self, stack: &str, deployment: Vec<u8>, writer: Option<Writer>) {
        *lock(&self.writer) = writer;
        let _ = self.released.set((stack.to_owned(), Deployment { json: deployment.into(), ..Deployment::empty() }));
    }

    /// Refuses all further checkpoints.
    pub fn close(&self) -> Option<Writer> {
        lock(&self.writer).take()
    }

    fn save(&self, write: impl FnOnce(&mut Writer) -> crate::Result<()>) -> Result<()> {
        let mut writer = lock(&self.writer);
        let writer = writer.as_mut().ok_or_else(|| Error::refused("this run may not change the state"))?;
        write(writer).map_err(|error| {
            let _ = self.unsaved.set(error.to_string());
            Error::refused(error.to_string())
        })
    }
}

#[async_trait]
impl Store for Backend {
    type Caller = ();
    type Lease = ();

    async fn authenticate(&self, token: &str) -> Result<()> {
        let differences = token.bytes().zip(self.token.bytes()).fold(0, |all, (given, ours)| all | (given ^ ours));
        if token.len() == self.token.len() && differences == 0 {
            Ok(())
        } else {
            Err(Error::unauthorized("wrong token"))
        }
    }

    async fn authenticate_lease(&self, _: &str, token: &str) -> Result<()> {
        self.authenticate(token).await
    }

    async fn user(&self, (): &()) -> Result<User> {
        Ok(User { login: super::ORGANIZATION.into(), organizations: Vec::new() })
    }

    /// The engine adopts the name in this reply, so it can be started before the workspace is known.
    async fn stack(&self, (): &(), name: &StackName) -> Result<Stack> {
        let (stack, _) = self.released.wait().await;
        Ok(Stack { name: StackName { stack: stack.clone(), ..name.clone() }, ..Stack::default() })
    }

    async fn export(&self, (): &(), name: &StackName, _: Option<i64>) -> Result<Deployment> {
        let (stack, deployment) = self.released.wait().await;
        if name.stack != *stack {
            return Err(Error::not_found("a workspace's build knows no other stack, so StackReference cannot be used"));
        }
        Ok(deployment.clone())
    }

    // The state is not encrypted, as Terraform's is not. What guards it is the file's mode and Coder's permissions.
    async fn encrypt(&self, (): &(), _: &StackName, plaintexts: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        Ok(plaintexts)
    }

    async fn decrypt(&self, (): &(), _: &StackName, ciphertexts: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        Ok(ciphertexts)
    }

    async fn create_update(&self, (): &(), _: &StackName, _: NewUpdate) -> Result<String> {
        Ok("build".into())
    }

    async fn start_update(&self, (): &(), _: &StackName, _: &str, request: StartUpdate) -> Result<Started> {
        let journal_version = request.journal_version.min(Writer::JOURNAL_VERSION);
        if !self.journaling.confirm(journal_version > 0) && lock(&self.writer).is_some() {
            return Err(Error::refused("`pulumi` is now an older version. Nothing was changed; run the build again"));
        }
        Ok(Started { version: 1, token: self.token.clone(), journal_version })
    }

    async fn checkpoint(&self, (): &(), checkpoint: Checkpoint) -> Result<()> {
        self.save(|writer| writer.checkpoint(&checkpoint.deployment.json))
    }

    async fn complete(&self, (): &(), outcome: Outcome) -> Result<()> {
        if matches!(outcome, Outcome::Succeeded) {
            let _ = self.succeeded.set(());
        }
        Ok(())
    }

    async fn journal(&self, (): &(), entries: Bytes) -> Result<()> {
        self.save(|writer| writer.journal(&entries))
    }
}
