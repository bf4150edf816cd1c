//! What can go wrong with a Rust project.

use std::{io, path::PathBuf};

/// Why a request about a Rust project failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Cargo is not installed.
    #[error(
        "cargo is not on the PATH: install Rust (https://rustup.rs), or name a prebuilt program in the runtime option `binary`"
    )]
    NoCargo,
    /// The program's folder is no Cargo package.
    #[error("{} has no Cargo.toml: add one, or name a prebuilt program in the runtime option `binary`", .0.display())]
    NoManifest(PathBuf),
    /// Cargo failed.
    #[error("`cargo {command}` failed:\n{output}")]
    Cargo {
        /// Its subcommand.
        command: String,
        /// What it and the compiler wrote.
        output: String,
    },
    /// Cargo's answer was not what it documents.
    #[error("cannot read the answer of `cargo metadata`: {0}")]
    Metadata(#[from] serde_json::Error),
    /// The package has no binary.
    #[error("the package builds no program: add src/main.rs")]
    NoProgram,
    /// The package has more than one binary.
    #[error("the package builds several programs ({}): choose one with the runtime option `bin`", .0.join(", "))]
    SeveralPrograms(Vec<String>),
    /// A runtime option is unknown, or not text.
    #[error(
        "the runtime option `{0}` in Pulumi.yaml is not understood: Rust has `binary`, `bin` and `profile`, each of them text"
    )]
    Option(String),
    /// A file or program could not be used.
    #[error("{}: {cause}", path.display())]
    File {
        /// Which.
        path: PathBuf,
        /// Why.
        cause: io::Error,
    },
}

impl Error {
    /// For `map_err`: blames `path`.
    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        let path = path.into();
        |cause| Self::File { path, cause }
    }
}

impl From<Error> for tonic::Status {
    fn from(error: Error) -> Self {
        Self::unknown(error.to_string())
    }
}
