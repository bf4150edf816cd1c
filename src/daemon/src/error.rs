//! What can go wrong in the daemon, or in one of its jobs.

use std::{
    io,
    path::{Path, PathBuf},
};

/// A failure. Its text is the whole message.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A flag or variable is missing, malformed or at odds with another.
    #[error("{0}")]
    Usage(String),
    /// The first connection to Coder failed in a way that waiting does not mend.
    #[error("{0}")]
    Connect(String),
    /// The metrics address could not be bound.
    #[error("cannot serve metrics on {address}: {cause}. Choose another --prometheus-address")]
    #[allow(missing_docs)]
    Metrics { address: String, cause: io::Error },
    /// A file or folder could not be used.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[allow(missing_docs)]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    /// A signal came while jobs were already being cancelled.
    #[error("stopped with jobs unreported; their checkpoints are kept for the next start")]
    Abandoned,
    /// The template's archive is damaged, too large, or reaches outside its folder.
    #[error("the template's archive cannot be unpacked: {0}")]
    Archive(String),
    /// Coder routed a Terraform template here.
    #[error(
        "this template has no Pulumi.yaml at its top level, and this daemon runs only Pulumi templates. Coder routes \
         jobs by tags alone: give the daemon a tag of its own, such as provisioner=pulumi, and put that tag on Pulumi \
         templates only"
    )]
    NotPulumi,
    /// The job or the session's client asked for something that makes no sense.
    #[error("{0}")]
    Request(String),
    /// A required variable has no value at import.
    #[error("{0}. Give each with `--variable NAME=VALUE` when you push the template")]
    RequiredVariables(String),
    /// The build would exceed its owner's quota.
    #[error(
        "insufficient quota: this build costs {cost} credits a day, which makes {consumed} of a budget of {budget}. \
         Stop or delete another workspace, or ask for a larger budget"
    )]
    #[allow(missing_docs)]
    Quota { cost: i32, consumed: i32, budget: i32 },
    /// Coder refused a call that the job needs, or could not be reached.
    #[error("Coder did not accept {what}: {reason}")]
    #[allow(missing_docs)]
    Call { what: &'static str, reason: String },
    /// The daemon has a bug.
    #[error("pulumi-coder crashed in this job; the daemon's log has the details")]
    Crashed,
    /// The build itself failed.
    #[error(transparent)]
    Build(#[from] pulumi_coder_runner::Error),
}

impl Error {
    pub(crate) fn file(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { action, path: path.into(), cause }
    }

    /// The code by which Coder's clients offer a remedy.
    pub(crate) fn code(&self) -> &'static str {
        match self {
            Self::RequiredVariables(_) => "REQUIRED_TEMPLATE_VARIABLES",
            Self::Quota { .. } => "INSUFFICIENT_QUOTA",
            Self::Build(error) => error.code(),
            _ => "",
        }
    }

    /// The message, cut down to what Coder's database stores.
    pub(crate) fn for_coder(&self) -> String {
        self.to_string().chars().filter(|&c| c != '\0').take(16 * 1024).collect()
    }
}
