//! Keeping long computations off the threads that serve requests.

use crate::error::{Error, Result};

/// Runs work on a state of `bytes` bytes without holding up other requests for long.
pub async fn crunch<T: Send + 'static>(bytes: usize, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    if bytes < 256 << 10 {
        return work();
    }
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::Operator(error.to_string()))?
}
