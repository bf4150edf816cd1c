//! Refusals, in the form that the Pulumi CLI understands.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

/// The result of a call to a store.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal. The CLI prints the message. It retries after a 5xx status and never after a 4xx one.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The HTTP status.
    pub status: StatusCode,
    /// What went wrong, for the person at the CLI.
    pub message: String,
}

impl Error {
    /// A refusal with any status.
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    /// The request is refused as it stands (400).
    pub fn refused(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// The token is missing or unknown (401). Recent CLIs replace the message with their own.
    pub fn unauthorized(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, message)
    }

    /// The caller is known, and may not do this (403).
    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    /// There is no such stack, version or update (404).
    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    /// The name or the lock is taken (409).
    pub fn conflict(message: impl Into<String>) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    /// The same request may succeed later (503).
    pub fn unavailable(message: impl Into<String>) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }

    /// A fault of the server's own (500).
    pub fn internal(message: impl Into<String>) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }

    /// The store lacks a feature. Not 501, which the CLI would retry for seven seconds.
    pub fn unsupported(feature: &str) -> Self {
        Self::refused(format!("this backend does not support {feature}"))
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        // The CLI branches on the code in the body, not on the status line.
        (self.status, Json(json!({ "code": self.status.as_u16(), "message": self.message }))).into_response()
    }
}
