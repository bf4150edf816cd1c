//! Remembering which Pulumi CLIs send a journal.
//!
//! Such a CLI still serialises the whole state at every step, only to throw it away, unless it was started with
//! checkpoints off. An older CLI that is started so saves nothing until its end. Which kind it is shows only once it
//! runs, so the host keeps an empty file for each binary that was seen to journal.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{Host, cache::Key, files};

/// What the host knows of one `pulumi` binary.
pub(super) struct Journaling {
    mark: PathBuf,
    /// Whether the binary had been seen to journal when this was made.
    pub expected: bool,
}

impl Journaling {
    pub fn of(pulumi: &Path, host: &Host) -> Self {
        let mark = host.home.join("journaling").join(Key::default().with_tool(pulumi).finish());
        Self { expected: mark.exists(), mark }
    }

    /// Notes whether the running CLI offers a journal. False if it was expected to and does not, as when `pulumi` is a
    /// version manager's script that now runs an older one.
    pub fn confirm(&self, offered: bool) -> bool {
        match (self.expected, offered) {
            // Without the mark, builds are only slower.
            (false, true) => drop(files::write(&self.mark, "")),
            (true, false) => drop(fs::remove_file(&self.mark)),
            _ => {}
        }
        offered || !self.expected
    }
}
