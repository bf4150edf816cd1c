//! What can go wrong, and how much of it a client is told.

use pulumi_coder_backend::Error as Refusal;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request is refused, and the client is told why.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The database failed or cannot be reached.
    #[error("the database failed: {0}")]
    Database(#[from] sqlx::Error),
    /// Something that only the operator can mend: a setting, a key, a file or damaged data.
    #[error("{0}")]
    Operator(String),
}

impl Error {
    pub fn file(path: &std::path::Path, cause: impl std::fmt::Display) -> Self {
        Self::Operator(format!("{}: {cause}", path.display()))
    }

    pub fn damaged(what: &str) -> Self {
        Self::Operator(format!("{what} in the database is damaged; restore a backup"))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(refusal) => refusal,
            Error::Database(_) => {
                tracing::error!("{error}");
                Refusal::unavailable("the state server's database failed; its log has the cause")
            }
            Error::Operator(_) => {
                tracing::error!("{error}");
                Refusal::internal("the state server failed; its log has the cause")
            }
        }
    }
}
