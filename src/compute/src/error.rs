//! What can go wrong between the provider and the machines it manages.

use std::error::Error as StdError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The engine or cluster did not answer, so nothing is known about what it holds.
    #[error("cannot reach {engine}: {cause}; check that it is running, or set {setting}")]
    Unreachable { engine: String, cause: String, setting: &'static str },
    /// The engine or the operating system answered, and the answer was no.
    #[error("cannot {action}: {cause}")]
    Refused { action: String, cause: String },
    /// A script of a `Command` or `File` ran, and ended with another status than 0.
    #[error("{0}")]
    Script(String),
    /// The target has no shell, or the shell could not be started as asked.
    #[error(
        "cannot start {shell} in {target}: {cause}. Commands and files need a POSIX shell there, so an image with \
         no shell cannot be a target; check the image, `shell` and `user`"
    )]
    NoShell { shell: String, target: String, cause: String },
    /// The connection ended before an exit status arrived.
    #[error("lost contact with {target} before it gave an exit status ({cause}); the outcome is unknown")]
    Lost { target: String, cause: String },
    /// Time ran out or the build was cancelled. `ending` says what became of the process.
    #[error("{reason}; {ending}")]
    Interrupted { reason: String, ending: String },
    /// The inputs ask for something that cannot be done. The text names the way out.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    pub(crate) fn refused(action: impl Into<String>, cause: &dyn StdError) -> Self {
        Self::Refused { action: action.into(), cause: causes(cause) }
    }
}

/// An error and its sources on one line: HTTP clients keep the useful part at the bottom.
pub(crate) fn causes(error: &dyn StdError) -> String {
    pulumi_coder_plugin::Error::from(error).to_string()
}
