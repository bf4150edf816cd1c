//! Pulumi's HTTP state API, as an axum [`router`] over a [`Store`].
//!
//! This crate knows the wire: paths, credentials' headers, gzip, delta checkpoints and error bodies. A store decides
//! who may do what and where things are kept. Deployments pass through as JSON text and are never parsed into a tree.

mod delta;
mod deployment;
mod error;
mod extract;
mod routes;
mod store;
mod types;

pub use delta::apply_delta;
pub use deployment::{Checkpoint, Deployment, Verbatim};
pub use error::{Error, Result};
pub use extract::Payload;
pub use routes::router;
pub use store::{Capabilities, Store};
pub use types::*;
