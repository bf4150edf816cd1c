//! The work that a program has started. The program has ended only when all of it has.

use std::{
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{self, Poll, ready},
};

use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared},
};
use tokio::{runtime::Handle, sync::oneshot, task::JoinSet};

use crate::{Error, Result};

/// A result that any number of tasks can wait for.
pub(crate) type Promise<T> = Shared<BoxFuture<'static, Result<T>>>;

/// Locks data that no panic can leave half written.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone)]
pub(crate) struct Tasks {
    runtime: Handle,
    running: Arc<Mutex<JoinSet<Result<()>>>>,
}

impl Tasks {
    pub fn new(runtime: Handle) -> Self {
        Self { runtime, running: Arc::default() }
    }

    /// Runs `work` whether or not anything waits for it. Its failure fails the program.
    pub fn start<T: Clone + Send + Sync + 'static>(&self, work: BoxFuture<'static, Result<T>>) -> Promise<T> {
        // Waiting on a channel, not on the work itself, keeps a long chain of outputs off the stack.
        let (sender, receiver) = oneshot::channel();
        self.spawn(Box::pin(async move {
            let result = catch_panic(work).await;
            let outcome = result.as_ref().map(drop).map_err(Clone::clone);
            sender.send(result).ok();
            outcome
        }));
        receiver.map(|sent| sent.unwrap_or_else(|_| Err(Error::new("the program has ended")))).boxed().shared()
    }

    fn spawn(&self, task: BoxFuture<'static, Result<()>>) {
        lock(&self.running).spawn_on(task, &self.runtime);
    }

    /// Ready at the first failure, or when nothing is left.
    pub fn poll_done(&self, waker: &mut task::Context<'_>) -> Poll<Result<()>> {
        let mut running = lock(&self.running);
        while let Some(outcome) = ready!(running.poll_join_next(waker)) {
            outcome??;
        }
        Poll::Ready(Ok(()))
    }
}

pub(crate) async fn catch_panic<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|payload| Err(Error::from_panic(payload)))
}
