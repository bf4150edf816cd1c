//! Saving the state file at every checkpoint of one run of the engine.

use std::path::PathBuf;

use flate2::Compression;

use super::{Deployment, Header, State, gzip, journal, journal::Journal, seal};
use crate::{Error, Result, files, remote::Caller};

/// Keeps a state file up to date.
pub(crate) struct Writer {
    path: PathBuf,
    header: Header,
    /// What the engine was given. The first journal entry takes it.
    base: Deployment,
    journal: Option<Journal>,
    /// The stored form of the latest checkpoint, even if the disk refused it.
    latest: Option<Vec<u8>>,
    caller: Caller,
}

impl Writer {
    pub const JOURNAL_VERSION: u32 = journal::VERSION;

    pub fn new(path: PathBuf, header: Header, base: Deployment, caller: Caller) -> Self {
        Self { path, header, base, journal: None, latest: None, caller }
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
        files::replace(&self.path, self.latest.insert(seal(&self.header, gzipped)), false)?;
        // The file may have been read for the last time, so the engine must not act on this save.
        if self.caller.has_gone() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// The state as of the latest checkpoint, if there was one.
    pub fn finish(self) -> Result<Option<State>> {
        drop(self.journal);
        State::open(&self.latest.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_saved_but_not_confirmed_once_the_caller_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("state");
        let announcement = crate::remote::announce(&path).unwrap();
        let mut writer = Writer::new(path.clone(), Header::default(), Deployment::default(), Caller::of(&path));
        writer.checkpoint(b"{}").unwrap();

        announcement.unlock().unwrap();
        let refused = writer.checkpoint(br#"{"resources":[{"urn":"urn:pulumi:s::p::a:b:C::late"}]}"#);
        assert!(matches!(refused, Err(Error::Cancelled)));
        assert!(!State::read(&path).unwrap().unwrap().is_empty());
    }
}
