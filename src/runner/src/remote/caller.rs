//! Knowing, at the instant of a save, whether the process that asked for the build is still there.
//!
//! Coder reads the state file as soon as `terraform` has ended, and never again. The end of the connection is noticed a
//! moment later, in which the engine may have begun or finished a create. A lock ends before its holder's parent is told.

use std::{fs::File, path::Path, sync::Arc};

/// Locks the folder of `state_file` for as long as the result lives, where the file system allows it.
pub(crate) fn announce(state_file: &Path) -> Option<File> {
    File::open(state_file.parent()?).ok().filter(|folder| folder.try_lock_shared().is_ok())
}

/// The process that a build is run for. By default that is this one.
#[derive(Clone, Default)]
pub(crate) struct Caller(Option<Arc<File>>);

impl Caller {
    /// The one that has called [`announce`] for `state_file`.
    pub fn of(state_file: &Path) -> Self {
        Self(state_file.parent().and_then(|folder| File::open(folder).ok()).map(Arc::new))
    }

    pub fn has_gone(&self) -> bool {
        self.0.as_ref().is_some_and(|folder| folder.try_lock().is_ok() && folder.unlock().is_ok())
    }
}
