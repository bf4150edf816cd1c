//! Why a command failed.

use std::{
    io,
    path::{Path, PathBuf},
};

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The build itself failed.
    #[error(transparent)]
    Build(#[from] pulumi_coder_runner::Error),
    /// A file could not be read, written or run.
    #[error("cannot {action} {}: {source}", path.display())]
    File { action: &'static str, path: PathBuf, source: io::Error },
    /// The process could not get threads, signal handlers or its standard output.
    #[error("the stand-in terraform cannot run: {0}")]
    System(#[source] io::Error),
    /// The call is not for a Pulumi template, and there is nothing to pass it to.
    #[error(
        "this terraform is pulumi-coder's stand-in, which builds only folders with a Pulumi.yaml, and it found no real \
         Terraform for anything else; put one later on PATH, or name it in PULUMI_CODER_TERRAFORM"
    )]
    NoTerraform,
    /// What was taken for the real Terraform is a wrapper that calls the stand-in again.
    #[error(
        "{} leads back to pulumi-coder's stand-in; name the real Terraform binary in PULUMI_CODER_TERRAFORM",
        .0.display()
    )]
    Loop(PathBuf),
    /// A variable that Coder sets holds something that Coder never sends.
    #[error("the environment variable {name} must be {expected}")]
    Environment { name: String, expected: &'static str },
    /// `plan` or `apply` was called by hand, with none of Coder's arguments.
    #[error(
        "this terraform is pulumi-coder's stand-in, and answers only Coder's own plan and apply; to build this \
         template by hand, use `pulumi-coder start`"
    )]
    NotCoder,
    /// `plan` was given a flag that would change its meaning, such as `-target`.
    #[error("the stand-in terraform does not know the flag {0} of plan; if Coder sent it, upgrade pulumi-coder")]
    Flag(String),
    /// The plan file is damaged, or another program or release wrote it.
    #[error("{} is not a plan of this release of pulumi-coder; run the build again", .0.display())]
    ForeignPlan(PathBuf),
    /// `apply` was given the plan of an import or a dry run.
    #[error("this plan is from a template import or a dry run, and cannot be applied")]
    NotABuild,
}

/// Adds the file and the action to an I/O error.
pub(crate) fn on(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    let path = path.to_owned();
    move |source| Error::File { action, path, source }
}
