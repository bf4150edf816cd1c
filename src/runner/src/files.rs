//! Writing and locking files so that a kill at any instant does no harm.

use std::{
    fs::{self, DirBuilder, File, OpenOptions, TryLockError},
    io::{self, Write},
    os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, symlink},
    path::{Path, PathBuf},
};

use rustix::fs::{FallocateFlags, fallocate};
use tempfile::NamedTempFile;

use crate::{Error, Result, error::Doing};

/// Replaces `path` in one step with a file that only its owner can read, and waits until the disk has it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, true)
}

/// As [`write_atomically`]. Unless it is `durable`, the file survives a kill but the newest one may not survive a power cut.
pub fn replace(path: &Path, bytes: &[u8], durable: bool) -> Result<()> {
    Replacement::with_room(path, 0)?.finish(bytes, durable)
}

/// A file that is to take another's place. It goes when it is dropped.
pub(crate) struct Replacement {
    file: NamedTempFile,
    path: PathBuf,
    room: u64,
}

impl Replacement {
    /// Sets `room` bytes of the disk aside for it, if the disk has them and the file system can.
    pub fn with_room(path: &Path, room: u64) -> Result<Self> {
        let path = behind_links(path);
        let prefix = sibling(path.file_name().unwrap_or_default().as_ref(), TEMPORARY);
        let file = tempfile::Builder::new().prefix(&prefix).tempfile_in(folder_of(&path)).on("write", &path)?;
        if room > 0 && fallocate(&file, FallocateFlags::empty(), 0, room).is_err() {
            // What a failed call did take is needed for the saves before this one.
            file.as_file().set_len(0).on("write", &path)?;
        }
        Ok(Self { file, path, room })
    }

    /// See [`replace`].
    pub fn finish(self, bytes: &[u8], durable: bool) -> Result<()> {
        let Self { mut file, path, room } = self;
        let write = || {
            file.write_all(bytes)?;
            if room > 0 {
                file.as_file().set_len(bytes.len() as u64)?;
            }
            if durable {
                file.as_file().sync_data()?;
            }
            file.persist(&path)?;
            Ok(())
        };
        write().on("write", &path)
    }
}

/// A link stays a link: it is the file behind it that is replaced or locked.
fn behind_links(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

const TEMPORARY: &str = ".part-";

/// Removes the copies of `path` that killed writers left. The caller holds its lock.
pub(crate) fn remove_partial_copies(path: &Path) {
    let path = behind_links(path);
    let prefix = sibling(path.file_name().unwrap_or_default().as_ref(), TEMPORARY);
    for entry in fs::read_dir(folder_of(&path)).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_os_str().as_encoded_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// `path` with `suffix` added to its name.
pub(crate) fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Makes a folder, and those above it, for its owner alone.
pub fn create_private_folder(path: &Path) -> Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path).on("create", path)
}

/// Copies the content of one folder into another. Links stay links.
pub(crate) fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to).on("create", to)?;
    for entry in fs::read_dir(from).on("read", from)? {
        let entry = entry.on("read", from)?;
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        match entry.file_type().on("read", &source)? {
            kind if kind.is_dir() => copy_folder(&source, &target)?,
            kind if kind.is_symlink() => {
                fs::read_link(&source).and_then(|link| symlink(link, &target)).on("copy", &source)?
            }
            _ => {
                // What is there may be a link to the author's own file.
                let _ = fs::remove_file(&target);
                fs::copy(&source, &target).map(drop).on("copy", &source)?
            }
        }
    }
    Ok(())
}

/// Writes an ordinary file, and the folders above it.
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes)).on("write", path)
}

/// Opens a lock file and tries `lock` on it. `None` means that somebody else holds it.
pub(crate) fn try_lock(path: &Path, lock: fn(&File) -> Result<(), TryLockError>) -> io::Result<Option<File>> {
    loop {
        let file = OpenOptions::new().create(true).append(true).mode(0o600).open(path)?;
        match lock(&file) {
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
            // The last holder may have removed the file between our opening and locking it.
            Ok(()) if fs::metadata(path).ok().map(|now| now.ino()) != Some(file.metadata()?.ino()) => {}
            Ok(()) => return Ok(Some(file)),
        }
    }
}

/// The sole right to change a file. It ends with its holder, even a killed one.
pub struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    /// Locks `path`, which need not exist, through a file beside it. Fails at once if another holds it.
    pub fn take(path: &Path) -> Result<Self> {
        let lock = sibling(&behind_links(path), ".lock");
        let file = try_lock(&lock, File::try_lock).on("lock", path)?;
        Ok(Self { file: file.ok_or_else(|| Error::Locked(path.display().to_string()))?, path: lock })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Closing is not enough while a child that is being started still shares the descriptor.
        let _ = self.file.unlock();
    }
}
