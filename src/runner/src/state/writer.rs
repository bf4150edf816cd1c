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
    /// Whether the journal has entries that `latest` lacks.
    is_behind: bool,
    caller: Caller,
}

impl Writer {
    pub const JOURNAL_VERSION: u32 = journal::VERSION;

    pub fn new(path: PathBuf, header: Header, base: Deployment, caller: Caller) -> Self {
        Self { path, header, base, journal: None, latest: None, is_behind: false, caller }
    }

    /// Saves a whole deployment.
    pub fn checkpoint(&mut self, json: &[u8]) -> Result<()> {
        self.save(&gzip(json, Compression::fast()))
    }

    /// Saves the deployment as a batch of journal entries leaves it. What a refresh found waits for the next save: the
    /// engine need not wait for the disk, and after a kill the next refresh finds the same.
    pub fn journal(&mut self, batch: &[u8]) -> Result<()> {
        let journal = self.journal.get_or_insert_with(|| Journal::new(std::mem::take(&mut self.base)));
        self.is_behind = !journal.add(batch).map_err(Error::Build)?;
        if self.is_behind {
            return Ok(());
        }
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
        let unsaved = self.journal.filter(|_| self.is_behind).map(|mut journal| seal(&self.header, &journal.gzipped()));
        State::open(&unsaved.or(self.latest).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_refresh_found_is_saved_with_the_next_change_or_at_the_end() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("state");
        let resource = |id: &str| serde_json::json!({ "urn": "urn:pulumi:s::p::a:b:C::disk", "id": id });
        let base = Deployment { resources: vec![resource("old")], ..Deployment::default() };
        let mut writer = Writer::new(path.clone(), Header::default(), base, Caller::default());
        let mut send = |entry| writer.journal(format!(r#"{{"entries":[{entry}]}}"#).as_bytes()).unwrap();
        let refreshed = |id| format!(r#"{{"kind":3,"operationID":1,"removeOld":0,"state":{}}}"#, resource(id));
        let id = |state: Option<State>| state.unwrap().deployment.resources().next().unwrap().id().to_owned();

        send(refreshed("found"));
        assert!(!path.exists());
        send(r#"{"kind":0,"operationID":2,"operation":{"type":"creating"}}"#.into());
        assert_eq!(id(State::read(&path).unwrap()), "found");
        send(refreshed("last"));
        assert_eq!(id(writer.finish().unwrap()), "last");
    }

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
