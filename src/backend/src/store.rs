//! What the API needs from whoever keeps the state.

use async_trait::async_trait;
use bytes::Bytes;

use crate::{
    Checkpoint, Deployment, Error, HistoryPage, NewUpdate, Outcome, Payload, Result, Stack, StackFilter, StackName,
    StackPage, StartUpdate, Started, Tags, UpdateRecord, User, Verbatim,
};

/// What a store offers to the CLI, and how much it accepts.
#[derive(Debug, Clone, Copy)]
pub struct Capabilities {
    /// Encrypt a state's secrets in one call.
    pub batch_encrypt: bool,
    /// Send checkpoints of at least this many bytes as deltas. Needs [`Store::last_verbatim`].
    ///
    /// Once this is offered the CLI (3.125 to 3.277) leaves `pending_operations`, `snippets` and `extensions` out of
    /// every checkpoint, whatever its size.
    pub deltas_from: Option<usize>,
    /// Deployment schema version 4. The store must give back `version` and `features` as it got them.
    pub schema_v4: bool,
    /// The most bytes in a request or a checkpoint, after decompression.
    pub max_body: usize,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self { batch_encrypt: true, deltas_from: None, schema_v4: false, max_body: 256 << 20 }
    }
}

/// Keeps stacks, and decides who may do what to them.
///
/// The required methods are enough for `pulumi up`, `preview`, `refresh` and `destroy` on a stack that exists. A request
/// is authenticated before its body is read. The CLI repeats every call on a lease, and `cancel`, when it misses a reply.
#[async_trait]
#[allow(unused_variables, reason = "the defaults name their arguments for the documentation")]
pub trait Store: Send + Sync + 'static {
    /// Whoever holds an access token.
    type Caller: Send + Sync;
    /// Whoever holds a started update's token.
    type Lease: Send + Sync;

    /// What to offer to the CLI.
    fn capabilities(&self) -> Capabilities {
        Capabilities::default()
    }

    /// Checks an access token.
    async fn authenticate(&self, token: &str) -> Result<Self::Caller>;

    /// Checks the token that [`Store::start_update`] gave out for the update `id`.
    async fn authenticate_lease(&self, id: &str, token: &str) -> Result<Self::Lease>;

    /// Describes the caller.
    async fn user(&self, caller: &Self::Caller) -> Result<User>;

    /// Describes a stack. The CLI waits for the reply without a time limit.
    async fn stack(&self, caller: &Self::Caller, name: &StackName) -> Result<Stack>;

    /// Gives the current state, or the state that the update numbered `version` left.
    async fn export(&self, caller: &Self::Caller, name: &StackName, version: Option<i64>) -> Result<Deployment>;

    /// Encrypts secrets, keeping their order.
    async fn encrypt(&self, caller: &Self::Caller, name: &StackName, plaintexts: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>>;

    /// Decrypts secrets, keeping their order. The list may be empty.
    async fn decrypt(&self, caller: &Self::Caller, name: &StackName, ciphertexts: Vec<Vec<u8>>)
    -> Result<Vec<Vec<u8>>>;

    /// Records an update that has not started, and gives its id.
    async fn create_update(&self, caller: &Self::Caller, name: &StackName, update: NewUpdate) -> Result<String>;

    /// Starts an update, and gives its lease.
    async fn start_update(
        &self,
        caller: &Self::Caller,
        name: &StackName,
        id: &str,
        request: StartUpdate,
    ) -> Result<Started>;

    /// Saves a checkpoint. [`Error::refused`] fails the update at once, with its message.
    async fn checkpoint(&self, lease: &Self::Lease, checkpoint: Checkpoint) -> Result<()>;

    /// Ends an update.
    async fn complete(&self, lease: &Self::Lease, outcome: Outcome) -> Result<()> {
        Ok(())
    }

    /// Extends a lease by the 300 seconds that the CLI assumes. Its token stays the same.
    async fn renew_lease(&self, lease: &Self::Lease) -> Result<()> {
        Ok(())
    }

    /// Takes a batch of engine events, `{"events": [...]}`. Batches arrive in any order.
    async fn events(&self, lease: &Self::Lease, batch: Payload) -> Result<()> {
        Ok(())
    }

    /// Takes `{"entries": [...]}`, from an update whose start was answered with a journal version.
    async fn journal(&self, lease: &Self::Lease, entries: Bytes) -> Result<()> {
        Err(Error::unsupported("journals"))
    }

    /// The update's last [`Checkpoint::verbatim`]. Without one a delta is refused, and the CLI sends the whole state.
    async fn last_verbatim(&self, lease: &Self::Lease) -> Result<Option<Verbatim>> {
        Ok(None)
    }

    /// The organization of a stack that is named without one.
    async fn default_organization(&self, caller: &Self::Caller) -> Result<Option<String>> {
        Ok(None)
    }

    /// Notes that the CLI showed secrets that another provider decrypted. `what` is a config key or a command.
    async fn secrets_shown(&self, caller: &Self::Caller, name: &StackName, what: &str) -> Result<()> {
        Ok(())
    }

    /// Lists the stacks that the caller may read.
    async fn list_stacks(&self, caller: &Self::Caller, filter: StackFilter) -> Result<StackPage> {
        Err(Error::unsupported("listing stacks"))
    }

    /// Whether the project has a stack.
    async fn project_exists(&self, caller: &Self::Caller, org: &str, project: &str) -> Result<bool> {
        Err(Error::unsupported("looking up projects"))
    }

    /// Creates a stack. If the name is taken, the conflict's message must contain `already exists`.
    async fn create_stack(
        &self,
        caller: &Self::Caller,
        name: &StackName,
        tags: Tags,
        state: Option<Deployment>,
    ) -> Result<()> {
        Err(Error::unsupported("creating stacks"))
    }

    /// Deletes a stack; with `force`, even one that has resources.
    async fn delete_stack(&self, caller: &Self::Caller, name: &StackName, force: bool) -> Result<()> {
        Err(Error::unsupported("deleting stacks"))
    }

    /// Renames a stack within its organization. The store rewrites the names in its state.
    async fn rename_stack(&self, caller: &Self::Caller, name: &StackName, to: &StackName) -> Result<()> {
        Err(Error::unsupported("renaming stacks"))
    }

    /// Replaces all of a stack's tags.
    async fn set_tags(&self, caller: &Self::Caller, name: &StackName, tags: Tags) -> Result<()> {
        Err(Error::unsupported("tags"))
    }

    /// Lists a stack's updates, newest first.
    async fn history(&self, caller: &Self::Caller, name: &StackName, page: HistoryPage) -> Result<Vec<UpdateRecord>> {
        Err(Error::unsupported("history"))
    }

    /// The last update that ran the program, whose configuration `pulumi config refresh` takes.
    async fn latest_update(&self, caller: &Self::Caller, name: &StackName) -> Result<Option<UpdateRecord>> {
        Ok(None)
    }

    /// Replaces a stack's state, and gives the id of the finished update that did so.
    async fn import(&self, caller: &Self::Caller, name: &StackName, state: Deployment) -> Result<String> {
        Err(Error::unsupported("importing state"))
    }

    /// An update's status: `not started`, `running`, `succeeded`, `failed` or `cancelled`.
    async fn update_status(&self, caller: &Self::Caller, name: &StackName, id: &str) -> Result<&'static str> {
        Err(Error::unsupported("looking up updates"))
    }

    /// Ends an update's lease.
    async fn cancel(&self, caller: &Self::Caller, name: &StackName, id: &str) -> Result<()> {
        Err(Error::unsupported("cancelling updates"))
    }
}
