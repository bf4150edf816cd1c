//! The folder that Coder makes for one job, and what the commands of that job leave in it for each other.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
    process, thread,
    time::{Duration, Instant},
};

use pulumi_coder_runner::files;

use crate::error::{Result, on};

/// How long `graph` waits for a `plan` that Coder started at the same moment to show itself.
const SIBLING_WAIT: Duration = Duration::from_secs(5);

/// An answer that is saved before it is asked for.
#[derive(Clone, Copy)]
pub(crate) enum Saved {
    /// What `graph` prints.
    Graph,
    /// What `show -json` prints after an apply.
    State,
    /// The plan file for an import's second plan.
    StopPlan,
}

pub(crate) struct JobFolder {
    root: PathBuf,
    own: PathBuf,
}

impl JobFolder {
    pub fn new(root: PathBuf) -> Self {
        Self { own: root.join(".terraform/pulumi-coder"), root }
    }

    pub fn template(&self) -> &Path {
        &self.root
    }

    pub fn state_file(&self) -> PathBuf {
        self.root.join("terraform.tfstate")
    }

    pub fn path(&self, saved: Saved) -> PathBuf {
        self.own.join(match saved {
            Saved::Graph => "graph.dot",
            Saved::State => "state.json",
            Saved::StopPlan => "stop.tfplan",
        })
    }

    /// Forgets whatever an earlier job, or the archive, left here.
    pub fn reset(&self) {
        let _ = fs::remove_dir_all(&self.own);
    }

    pub fn save(&self, saved: Saved, content: &[u8]) -> Result<()> {
        fs::create_dir_all(&self.own).map_err(on("create", &self.own))?;
        // It does not wait for the disk: these files end with the job.
        Ok(files::replace(&self.path(saved), content, false)?)
    }

    pub fn read(&self, saved: Saved) -> Result<Option<Vec<u8>>> {
        let path = self.path(saved);
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            other => other.map(Some).map_err(on("read", &path)),
        }
    }

    /// Makes `graph` wait until the returned file is dropped.
    pub fn announce_plan(&self) -> Result<File> {
        // Locked before it gets its name, so that `graph` can never take the lock first.
        let (unnamed, lock) = (self.own.join(format!("plan.{}", process::id())), self.own.join("plan.lock"));
        let announce = || {
            fs::create_dir_all(&self.own)?;
            let file = File::create(&unnamed)?;
            file.lock()?;
            fs::rename(&unnamed, &lock).map(|()| file)
        };
        announce().map_err(on("lock", &lock))
    }

    /// Waits for a `plan` that is running, or about to: newer releases of Coder start `graph` beside it.
    pub fn wait_for_plan(&self) -> Result<()> {
        let (lock, deadline) = (self.own.join("plan.lock"), Instant::now() + SIBLING_WAIT);
        loop {
            if let Ok(file) = File::open(&lock) {
                return file.lock_shared().map_err(on("lock", &lock));
            }
            if self.path(Saved::Graph).exists() || Instant::now() > deadline {
                return Ok(());
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
}
