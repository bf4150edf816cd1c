//! A workspace's state, kept on disk from the start of an apply until Coder has it.
//!
//! The file is `checkpoints/v1/WORKSPACE/HASH.state`, where the hash is that of the state that Coder sent. So a
//! later job finds it only if Coder still has the state that it grew from, however many builds were killed since.

use std::{
    fs::{self, File},
    io::{self, Write},
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
    time::Duration,
};

use pulumi_coder_protos::provisioner::LogLevel;
use pulumi_coder_runner::State;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::{Error, disk::LockedFolder, log::JobLog};

pub(crate) struct Checkpoint {
    folder: LockedFolder,
    file: PathBuf,
    /// What the build begins with: the job's state, or the one recovered.
    prior: Vec<u8>,
    recovered: bool,
}

impl Checkpoint {
    /// Takes the workspace's folder, and looks in it for state that never reached Coder.
    pub(crate) async fn open(
        root: &Path,
        workspace: Uuid,
        sent: Vec<u8>,
        log: &JobLog,
        cancel: &CancellationToken,
    ) -> Result<Self, Error> {
        let path = root.join("checkpoints/v1").join(workspace.to_string());
        let mut waits = 0_u64;
        let folder = loop {
            if let Some(folder) = LockedFolder::try_take(&path).map_err(Error::file("lock", &path))? {
                break folder;
            }
            // The last build lets go a moment after Coder has its result. One that Coder reaped can take longer.
            waits += 1;
            if waits == 50 {
                log.write(LogLevel::Info, "Waiting for an earlier build of this workspace to end");
            }
            let pause = tokio::time::sleep(Duration::from_millis(waits.min(200)));
            cancel.run_until_cancelled(pause).await.ok_or(pulumi_coder_runner::Error::Cancelled)?;
        };

        let file = path.join(format!("{}.state", State::hash(&sent)));
        let mut recovered = None;
        for entry in fs::read_dir(&path).map_err(Error::file("read", &path))? {
            let found = entry.map_err(Error::file("read", &path))?.path();
            if found.extension().is_none_or(|extension| extension != "state") {
                continue;
            }
            let content = fs::read(&found).map_err(Error::file("read", &found))?;
            let untouched = found.file_stem().is_some_and(|stem| *stem == *State::hash(&content));
            if content == sent || content.is_empty() || untouched {
                fs::remove_file(&found).map_err(Error::file("remove", &found))?;
            } else if found == file && State::open(&content).is_ok() {
                log.write(
                    LogLevel::Warn,
                    "Recovered the state of an earlier build of this workspace, which never reached Coder",
                );
                recovered = Some(content);
            } else {
                let kept = set_aside(root, workspace, &found).map_err(Error::file("move", &found))?;
                let warning = format!(
                    "An earlier build left a checkpoint that does not continue Coder's state, so it is not used. \
                     To see what that build made, run `pulumi-coder state show {}` on the daemon's host",
                    kept.display()
                );
                log.write(LogLevel::Warn, &warning);
            }
        }
        Ok(Self { folder, file, recovered: recovered.is_some(), prior: recovered.unwrap_or(sent) })
    }

    pub(crate) fn prior(&self) -> &[u8] {
        &self.prior
    }

    pub(crate) fn recovered(&self) -> bool {
        self.recovered
    }

    pub(crate) fn path(&self) -> &Path {
        &self.file
    }

    /// Puts the prior state where the runner reads it. Coder still has that, so it need not be synced.
    pub(crate) fn begin(&self) -> Result<(), Error> {
        if self.prior.is_empty() || self.file.exists() {
            return Ok(());
        }
        let file = File::options().write(true).create_new(true).mode(0o600).open(&self.file);
        file.and_then(|mut file| file.write_all(&self.prior)).map_err(|error| {
            // Half a copy must not be taken for the build's state.
            let _ = fs::remove_file(&self.file);
            Error::file("write", &self.file)(error)
        })
    }

    /// The newest state.
    pub(crate) fn read(&self) -> Result<Vec<u8>, Error> {
        match fs::read(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(self.prior.clone()),
            other => other.map_err(Error::file("read", &self.file)),
        }
    }

    /// Forgets the state, now that Coder has it.
    pub(crate) fn delivered(self) {
        let _ = fs::remove_file(&self.file);
    }
}

impl Drop for Checkpoint {
    fn drop(&mut self) {
        let entries = fs::read_dir(&self.folder.path).map(|entries| entries.flatten().map(|entry| entry.path()));
        if entries.is_ok_and(|mut paths| paths.all(|path| path.extension().is_none_or(|end| end != "state"))) {
            let _ = fs::remove_dir_all(&self.folder.path);
        }
    }
}

/// A checkpoint that cannot be used may still be the only record of some resource.
fn set_aside(root: &Path, workspace: Uuid, file: &Path) -> io::Result<PathBuf> {
    let folder = root.join("superseded");
    fs::create_dir_all(&folder)?;
    let kept = folder.join(format!("{workspace}-{}.state", jiff::Timestamp::now().as_microsecond()));
    fs::rename(file, &kept).map(|()| kept)
}
