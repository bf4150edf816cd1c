//! Writing private files.

use std::fs;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

/// Replaces `path` atomically and durably with a file that only its owner can read.
pub fn write_private(path: &Path, write: impl FnOnce(&mut fs::File) -> std::io::Result<()>) -> std::io::Result<()> {
    let mut draft = Draft::new(path)?;
    write(draft.file.as_file_mut())?;
    draft.keep()
}

/// A private file that takes its name only once it is whole.
pub struct Draft {
    pub file: tempfile::NamedTempFile,
    path: PathBuf,
    folder: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> std::io::Result<Self> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path).to_owned();
        Ok(Self { file: tempfile::NamedTempFile::new_in(&folder)?, path, folder })
    }

    pub fn keep(self) -> std::io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(self.path)?;
        fs::File::open(self.folder)?.sync_all()
    }
}

/// Creates an empty file that only its owner can read, unless there is one.
pub fn touch_private(path: &Path) -> std::io::Result<()> {
    fs::OpenOptions::new().append(true).create(true).mode(0o600).open(path).map(drop)
}
