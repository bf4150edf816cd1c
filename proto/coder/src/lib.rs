//! Coder's provisioner messages.

mod json;

pub use json::to_json;

/// What a provisioner reports, and the `Provisioner.Session` service.
#[allow(missing_docs, clippy::all)]
pub mod provisioner {
    include!(concat!(env!("OUT_DIR"), "/provisioner.rs"));
}

/// The jobs that a daemon takes from Coder, and its answers.
#[allow(missing_docs, clippy::all)]
pub mod provisionerd {
    include!(concat!(env!("OUT_DIR"), "/provisionerd.rs"));
}

/// Coder's limit on one message. A job's archive and state travel in the same one.
pub const MAX_MESSAGE_SIZE: usize = 4 * 1024 * 1024;
