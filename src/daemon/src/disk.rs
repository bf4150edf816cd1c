//! The daemon's folders: scratch space that a later start sweeps, and locks that die with their process.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io,
    os::unix::fs::{DirBuilderExt, MetadataExt},
    path::{Path, PathBuf},
};

use crate::Error;

/// A private folder that no other job or daemon is using.
pub(crate) struct LockedFolder {
    pub(crate) path: PathBuf,
    _lock: File,
}

impl LockedFolder {
    /// Makes the folder if need be. `None` means that someone else has it, or has just removed it.
    pub(crate) fn try_take(path: &Path) -> io::Result<Option<Self>> {
        DirBuilder::new().recursive(true).mode(0o700).create(path)?;
        let lock = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other?,
        };
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        let locked = lock.metadata()?.ino();
        let still_there = fs::metadata(path).is_ok_and(|now| now.ino() == locked);
        Ok(still_there.then(|| Self { path: path.into(), _lock: lock }))
    }
}

/// Where this process unpacks templates. Several daemons may share a home, so each has its own.
pub(crate) struct Scratch(LockedFolder);

impl Scratch {
    /// Also removes what killed daemons left.
    pub(crate) fn new(root: &Path) -> Result<Self, Error> {
        let parent = root.join("work");
        for entry in fs::read_dir(&parent).into_iter().flatten().flatten() {
            if let Ok(Some(abandoned)) = LockedFolder::try_take(&entry.path()) {
                let _ = fs::remove_dir_all(&abandoned.path);
            }
        }
        loop {
            let path = parent.join(uuid::Uuid::new_v4().simple().to_string());
            if let Some(folder) = LockedFolder::try_take(&path).map_err(Error::file("create", &path))? {
                return Ok(Self(folder));
            }
        }
    }

    /// A folder for one job, removed when it is dropped.
    pub(crate) fn folder(&self) -> Result<tempfile::TempDir, Error> {
        let path = &self.0.path;
        tempfile::Builder::new().prefix("job").tempdir_in(path).map_err(Error::file("write in", path))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0.path);
    }
}
