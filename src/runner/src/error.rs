//! Why a build did not succeed.

use std::{io, path::Path};

/// The runner's result.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a build did not succeed. The text is the whole message for people, and holds no secret.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file, socket or process could not be used.
    #[error("{what}: {cause}")]
    Io {
        /// What was being done.
        what: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The host lacks a tool or a setting.
    #[error("{0}")]
    Host(String),
    /// The template's files or its declarations are wrong.
    #[error("{0}")]
    Template(String),
    /// The template's dependencies could not be installed, or it did not compile.
    #[error("{0}")]
    Preparation(String),
    /// A template variable with no default was given no value.
    #[error("required template variables need values: {}", .0.join(", "))]
    MissingVariables(Vec<String>),
    /// A parameter or variable has a value that is not allowed. Nothing was changed.
    #[error("{0}")]
    Values(String),
    /// The state is truncated, foreign or too new. It was left as it is.
    #[error("{0}")]
    State(String),
    /// Another build holds the state file.
    #[error("another build is using {0}; wait for it to end")]
    Locked(String),
    /// The program or the engine failed. The state holds whatever was done until then.
    #[error("{0}")]
    Build(String),
    /// The build was cancelled. The state holds whatever was done until then.
    #[error("the build was cancelled")]
    Cancelled,
    /// A build that ran in `pulumi-coder serve` failed there.
    #[error("{0}")]
    Remote(String),
}

impl Error {
    /// This error, with `edit` applied to whatever text a template, a tool or a value had a part in.
    pub(crate) fn edit(mut self, edit: impl FnOnce(&str) -> String) -> Self {
        match &mut self {
            Self::Io { what: text, .. }
            | Self::Template(text)
            | Self::Preparation(text)
            | Self::Values(text)
            | Self::State(text)
            | Self::Build(text) => *text = edit(text),
            Self::Host(_) | Self::MissingVariables(_) | Self::Locked(_) | Self::Cancelled | Self::Remote(_) => {}
        }
        self
    }

    /// The `error_code` that Coder's clients know this failure by, or an empty text.
    pub fn code(&self) -> &'static str {
        match self {
            Self::MissingVariables(_) => "REQUIRED_TEMPLATE_VARIABLES",
            Self::Values(problems) if problems.contains("it is required and has no value") => {
                "MISSING_TEMPLATE_PARAMETER"
            }
            _ => "",
        }
    }
}

/// Says what an I/O error interrupted.
pub(crate) trait Doing<T> {
    /// `what` reads as "cannot start pulumi".
    fn doing(self, what: &str) -> Result<T>;
    /// `verb` reads as "read" or "write".
    fn on(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T> Doing<T> for io::Result<T> {
    fn doing(self, what: &str) -> Result<T> {
        self.map_err(|cause| Error::Io { what: what.to_owned(), cause })
    }

    fn on(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Io { what: format!("cannot {verb} {}", path.display()), cause })
    }
}
