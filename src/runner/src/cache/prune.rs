//! Listing the cache and keeping it within its size.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::Cache;
use crate::{
    Result,
    error::Doing,
    files::{self, sibling, try_lock},
};

/// Holds an entry's size in bytes, so that pruning need not walk every entry.
const SIZE_FILE: &str = ".size";

/// One entry of the cache.
pub struct Listed {
    /// What it holds, such as `python` or `plugins`.
    pub kind: String,
    /// Where it is.
    pub path: PathBuf,
    /// In bytes.
    pub size: u64,
    /// When a build last used it.
    pub used: SystemTime,
}

pub(super) fn record_size(entry: &Path) -> Result<()> {
    // In an imported entry, the file may be a link.
    let _ = fs::remove_file(entry.join(SIZE_FILE));
    files::write(&entry.join(SIZE_FILE), measure(entry).to_string())
}

fn measure(path: &Path) -> u64 {
    match fs::symlink_metadata(path) {
        Ok(file) if file.is_dir() => folders_and_files(path).map(|child| measure(&child)).sum(),
        Ok(file) => file.len(),
        Err(_) => 0,
    }
}

pub(super) fn folders_and_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

impl Cache {
    /// The size that the cache is kept within, in bytes.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// Every entry, the longest unused first.
    pub fn list(&self) -> Vec<Listed> {
        let mut entries = Vec::new();
        for folder in folders_and_files(&self.root).filter(|folder| !folder.ends_with("scratch")) {
            let kind = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            for path in folders_and_files(&folder).filter(|path| path.is_dir()) {
                let recorded = fs::read_to_string(path.join(SIZE_FILE)).ok().and_then(|size| size.parse().ok());
                let used = fs::metadata(sibling(&path, ".lock")).or_else(|_| fs::metadata(&path));
                entries.push(Listed {
                    kind: kind.clone(),
                    size: recorded.unwrap_or_else(|| measure(&path)),
                    used: used.and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH),
                    path,
                });
            }
        }
        entries.sort_by_key(|entry| entry.used);
        entries
    }

    /// Removes the longest unused entries until the rest fit in `limit` bytes, and returns them. Those in use stay.
    pub fn prune(&self, limit: u64) -> Result<Vec<Listed>> {
        let entries = self.list();
        let mut total: u64 = entries.iter().map(|entry| entry.size).sum();
        let mut removed = Vec::new();
        for entry in entries {
            if total <= limit {
                break;
            }
            let lock = sibling(&entry.path, ".lock");
            if let Some(_unused) = try_lock(&lock, File::try_lock).on("lock", &entry.path)? {
                // Moved away first, so that a kill never leaves half an entry under its name.
                let bin = self.scratch()?;
                if entry.path.exists() {
                    fs::rename(&entry.path, bin.path.join("entry")).on("remove", &entry.path)?;
                }
                let _ = fs::remove_file(lock);
                total -= entry.size;
                removed.push(entry);
            }
        }
        Ok(removed)
    }
}
