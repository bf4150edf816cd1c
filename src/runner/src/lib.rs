//! One build: a template, a build context and prior state in; logs, timings, new state and provisioner messages out.
//!
//! Pulumi's own engine does the deploying. The [`Runner`] is everything around it: its language host, its state backend,
//! and the rules that the command line, the stand-in `terraform` and the daemon share.

mod build;
mod cache;
mod drift;
mod engine;
mod error;
mod event;
pub mod files;
#[cfg(test)]
mod fuzz;
mod host;
mod job;
mod languages;
mod log;
mod packages;
mod plugins;
mod prepared;
mod process;
mod remote;
mod runner;
pub mod state;
mod takeover;
pub mod template;
pub mod text;
pub mod yaml;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use cache::{Cache, Listed};
pub use error::{Error, Result};
pub use event::{Action, Event, Level, Reporter, Status, Step};
pub use files::Lock;
pub use host::Host;
pub use job::{Applied, Import, Job, Mirror, Plan, Preview};
pub use languages::unpack_sdks;
pub use runner::Runner;
pub use state::{Deployment, Header, Remembered, State};
pub use template::{Language, Project};

/// The id and the name of the user who owns Coder's unclaimed prebuilds.
pub const PREBUILDS_OWNER: (&str, &str) = ("c42fdf75-3097-471c-8c33-fb52454d81c0", "prebuilds");

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Locks a mutex even if a holder panicked: a build's state must still be saved after that.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
