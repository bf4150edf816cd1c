//! What is prepared once for each host: folders named after a hash of all that went into them.
//!
//! An entry is built aside and renamed into place, so one that exists is whole, whatever was killed. Each has a lock file,
//! held exclusively to build or remove it and shared by every build that uses it. That file's time is the last use.

mod archive;
mod prune;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use sha2::{Digest, Sha256};
use tokio_util::sync::CancellationToken;

pub use self::prune::Listed;
use crate::{
    Error, Host, Result,
    error::Doing,
    files::{create_private_folder, sibling, try_lock},
};

/// The cache of one host.
#[derive(Clone)]
pub struct Cache {
    root: PathBuf,
    limit: u64,
}

/// A cache entry in use, which nothing removes until this is dropped.
pub(crate) struct Entry {
    pub path: PathBuf,
    _shared: File,
}

/// The name of an entry: a hash over parts that cannot run into one another.
#[derive(Clone, Default)]
pub(crate) struct Key(Sha256);

impl Key {
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// Adds a tool's identity, so that upgrading it prepares anew.
    pub fn with_tool(self, path: &Path) -> Self {
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let size = fs::metadata(&real).map_or(0, |file| file.len());
        self.with(real.as_os_str().as_encoded_bytes()).with(size.to_le_bytes())
    }

    /// Adds the embedded files below `folder`.
    pub fn with_assets(self, folder: &str) -> Self {
        pulumi_coder_assets::files(folder).into_iter().fold(self, |key, (name, bytes)| key.with(name).with(bytes))
    }

    pub fn finish(self) -> String {
        hex::encode(&self.0.finalize()[..16])
    }
}

impl Cache {
    /// The cache in the host's home, limited to `PULUMI_CODER_CACHE_MIB`.
    pub fn new(host: &Host) -> Result<Self> {
        let limit = host.mebibytes("PULUMI_CODER_CACHE_MIB", 10 * 1024)?;
        Ok(Self { root: host.home.join("cache/v1"), limit })
    }

    /// The folder of one kind of entry.
    pub(crate) fn folder(&self, kind: &str) -> Result<PathBuf> {
        let folder = self.root.join(kind);
        if !folder.is_dir() {
            create_private_folder(&folder)?;
        }
        Ok(folder)
    }

    /// Makes a Pulumi CLI whose home is `home` find and keep its plugins in the cache.
    pub(crate) fn link_plugins_into(&self, home: &Path) -> Result<()> {
        for kind in ["plugins", "dynamic_tf_plugins"] {
            std::os::unix::fs::symlink(self.folder(kind)?, home.join(kind)).on("link", home)?;
        }
        Ok(())
    }

    /// The entry, if it is there.
    pub(crate) fn get(&self, kind: &str, name: &str) -> Result<Option<Entry>> {
        let path = self.folder(kind)?.join(name);
        if !path.is_dir() {
            return Ok(None);
        }
        let shared = try_lock(&sibling(&path, ".lock"), File::try_lock_shared).on("lock", &path)?;
        Ok(shared.filter(|_| path.is_dir()).map(|shared| {
            let _ = shared.set_modified(SystemTime::now());
            Entry { path, _shared: shared }
        }))
    }

    /// The entry, which `build` fills if it is not there. Of several builds that need it, one builds and the rest wait.
    pub(crate) async fn get_or_build<F: Future<Output = Result<()>>>(
        &self,
        kind: &str,
        name: &str,
        cancel: &CancellationToken,
        build: impl FnOnce(PathBuf) -> F,
    ) -> Result<Entry> {
        let path = self.folder(kind)?.join(name);
        let lock = loop {
            if let Some(entry) = self.get(kind, name)? {
                return Ok(entry);
            }
            match try_lock(&sibling(&path, ".lock"), File::try_lock).on("lock", &path)? {
                Some(lock) => break lock,
                None => {
                    let pause = tokio::time::sleep(Duration::from_millis(20));
                    cancel.run_until_cancelled(pause).await.ok_or(Error::Cancelled)?;
                }
            }
        };
        if !path.is_dir() {
            if cancel.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let scratch = self.scratch()?;
            let built = scratch.path.join("entry");
            fs::create_dir(&built).on("create", &built)?;
            build(built.clone()).await?;
            prune::record_size(&built)?;
            fs::rename(&built, &path).on("create", &path)?;
            self.prune(self.limit)?;
        }
        lock.lock_shared().and_then(|()| lock.set_modified(SystemTime::now())).on("lock", &path)?;
        Ok(Entry { path, _shared: lock })
    }

    /// Notes the size of an entry that has grown since it was built.
    pub(crate) fn remeasure(&self, entry: &Entry) -> Result<()> {
        prune::record_size(&entry.path)
    }

    /// A new folder on the cache's file system.
    pub(crate) fn scratch(&self) -> Result<Scratch> {
        Scratch::new(&self.folder("scratch")?)
    }
}

/// A private folder that goes when it is dropped or, after a kill, when the next one is made beside it.
pub(crate) struct Scratch {
    pub path: PathBuf,
    _lock: crate::Lock,
}

impl Scratch {
    pub fn new(parent: &Path) -> Result<Self> {
        create_private_folder(parent)?;
        let parent = fs::canonicalize(parent).on("read", parent)?;
        for entry in fs::read_dir(&parent).on("read", &parent)?.flatten() {
            let folder = entry.path().with_extension("");
            if let Ok(_abandoned) = crate::Lock::take(&folder) {
                crate::process::kill_leftovers(&folder);
                let _ = fs::remove_dir_all(folder);
            }
        }
        loop {
            let path = parent.join(uuid::Uuid::new_v4().simple().to_string());
            match crate::Lock::take(&path) {
                // Another process took the new lock file for an abandoned one.
                Err(Error::Locked(_)) => {}
                lock => {
                    let scratch = Self { _lock: lock?, path };
                    create_private_folder(&scratch.path)?;
                    return Ok(scratch);
                }
            }
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}
