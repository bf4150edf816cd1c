//! Building through a running `pulumi-coder serve --listen`, whose engines are warm.
//!
//! A call is one HTTP request on its Unix socket, answered by lines of JSON: events, and last the result. Both ends see
//! the same files, and the server writes the state file itself, so it is whole whichever of the two dies.

mod caller;
mod client;
mod server;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub(crate) use self::{
    caller::{Caller, announce},
    client::call,
    server::routes,
};
use crate::{Event, Job, Mirror};

/// The format of the lines is private to one release, so the path names it and any other is not found.
const PATH: &str = concat!("/runner/", env!("CARGO_PKG_VERSION"), "/jobs");

/// What is asked.
#[derive(Serialize, Deserialize)]
pub(crate) enum Operation {
    Prepare,
    Declare,
    Import(Mirror),
    Plan {
        state: Option<String>,
        preview: bool,
    },
    Apply {
        previewed: bool,
        state_file: PathBuf,
        #[serde(default)]
        announced: bool,
    },
}

/// The request's first line. Any further byte cancels the job, and so does the end of the connection.
#[derive(Serialize, Deserialize)]
struct Call {
    job: Job,
    operation: Operation,
}

#[derive(Serialize, Deserialize)]
enum Line {
    Event(Event),
    Done(serde_json::Value),
    Cancelled,
    /// Kept apart from other failures, because `push` acts on it.
    MissingVariables(Vec<String>),
    Failed(String),
}

impl Line {
    fn to_text(&self) -> String {
        format!("{}\n", serde_json::json!(self))
    }
}
