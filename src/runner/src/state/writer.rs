//! Saving the state file at every checkpoint of one run of the engine.

use std::path::PathBuf;

use flate2::Compression;

use super::{Deployment, Header, State, gzip, journal, journal::Journal, seal};
use crate::{Error, Result, files};

/// Keeps a state file up to date.
pub(crate) struct Writer {
    path: PathBuf,
    header: Header,
    /// What the engine was given. The first journal entry takes it.
    base: Deployment,
    journal: Option<Journal>,
    /// The stored form of the latest checkpoint, even if the disk refused it.
    latest: Option<Vec<u8>>,
}

impl Writer {
    pub const JOURNAL_VERSION: u32 = journal::VERSION;

    pub fn new(path: PathBuf, header: Header, base: Deployment) -> Self {
        Self { path, header, base, journal: None, latest: None }
    }

    /// Saves a whole deployment.
    pub fn checkpoint(&mut self, json: &[u8]) -> Result<()> {
        self.save(&gzip(json, Compression::fast()))
    }

    /// Saves the deployment as a batch of journal entries leaves it.
    pub fn journal(&mut self, batch: &[u8]) -> Result<()> {
        let journal = self.journal.get_or_insert_with(|| Journal::new(std::mem::take(&mut self.base)));
        journal.add(batch).map_err(Error::Build)?;
        let gzipped = journal.gzipped();
        self.save(&gzipped)
    }

    fn save(&mut self, gzipped: &[u8]) -> Result<()> {
        files::replace(&self.path, self.latest.insert(seal(&self.header, gzipped)), false)
    }

    /// The state as of the latest checkpoint, if there was one.
    pub fn finish(self) -> Result<Option<State>> {
        drop(self.journal);
        State::open(&self.latest.unwrap_or_default())
    }
}
