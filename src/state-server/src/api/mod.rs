//! What programs call: Pulumi's API, this server's additions to it, and metrics.

pub mod manage;
mod metrics;
mod pulumi;

pub use metrics::{Metrics, count, metrics};
