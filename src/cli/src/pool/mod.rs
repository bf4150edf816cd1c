//! Prebuilds for workspaces that are run from the command line.
//!
//! A pool is a folder with `ID.json` and `ID.state` for each member. Whoever changes a member holds its lock.

mod decide;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
pub use decide::{Member, Reason, decide};
use jiff::Timestamp;
use pulumi_coder_model::PrebuildStage;
use pulumi_coder_runner::{Error, Job, Lock, State, files, template};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

const FORMAT_VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Record<M> {
    format_version: u64,
    #[serde(flatten)]
    member: M,
}

/// The prebuilds of one template folder.
pub struct Pool {
    folder: PathBuf,
}

impl Pool {
    pub fn of(home: &Path, template: &Path) -> Result<Self> {
        let template = fs::canonicalize(template).with_context(|| format!("cannot read {}", template.display()))?;
        Ok(Self { folder: home.join("pools").join(&State::hash(template.as_os_str().as_encoded_bytes())[..16]) })
    }

    /// The sole right to create and delete members. Claims go on meanwhile.
    pub fn lock(&self) -> Result<Lock> {
        files::create_private_folder(&self.folder)?;
        match Lock::take(&self.folder.join("cycle")) {
            Err(Error::Locked(_)) => {
                bail!("another `pool` command is changing this template's pool; wait for it to end")
            }
            lock => Ok(lock?),
        }
    }

    pub fn state_file(&self, id: Uuid) -> PathBuf {
        self.folder.join(format!("{id}.state"))
    }

    fn record_file(&self, id: Uuid) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    /// All members, oldest first.
    pub fn members(&self) -> Result<Vec<Member>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot read {}", self.folder.display()))?,
        };
        let ids = entries.flatten().filter_map(|entry| entry.file_name().to_str()?.strip_suffix(".json")?.parse().ok());
        let mut members = ids.filter_map(|id| self.read(id).transpose()).collect::<Result<Vec<_>>>()?;
        members.sort_by_key(|member| (member.created, member.id));
        Ok(members)
    }

    fn read(&self, id: Uuid) -> Result<Option<Member>> {
        let path = self.record_file(id);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let mut member = parse(&bytes).with_context(|| {
            format!(
                "cannot use {}. To be rid of that prebuild, run `pulumi-coder delete --state {}` and remove the file",
                path.display(),
                self.state_file(id).display()
            )
        })?;
        // A claim that was killed halfway has taken the state and left the record.
        member.ready &= self.state_file(id).exists();
        Ok(Some(member))
    }

    pub fn save(&self, member: &Member) -> Result<()> {
        let record = serde_json::to_vec_pretty(&Record { format_version: FORMAT_VERSION, member })?;
        Ok(files::write_atomically(&self.record_file(member.id), &record)?)
    }

    /// Locks a member and reads it afresh. `None` means that someone else got there first.
    pub fn take(&self, id: Uuid) -> Result<Option<(Lock, Member)>> {
        match Lock::take(&self.record_file(id)) {
            Err(Error::Locked(_)) => Ok(None),
            lock => {
                let lock = lock?;
                Ok(self.read(id)?.map(|member| (lock, member)))
            }
        }
    }

    /// Removes a member whose resources are deleted, or now someone else's.
    pub fn forget(&self, id: Uuid) -> Result<()> {
        for path in [self.state_file(id), self.record_file(id)] {
            match fs::remove_file(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                removed => removed.with_context(|| format!("cannot remove {}", path.display()))?,
            }
        }
        Ok(())
    }

    /// At no instant do the pool and the workspace both have the state, or a cycle could delete someone's home.
    fn hand_over(&self, id: Uuid, destination: &Path) -> Result<()> {
        let source = self.state_file(id);
        let failed = || format!("cannot move a prebuild's state to {}", destination.display());
        match fs::rename(&source, destination) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
                let leaving = source.with_extension("claimed");
                let bytes = fs::read(&source).and_then(|bytes| fs::rename(&source, &leaving).map(|()| bytes));
                if let Err(error) = files::write_atomically(destination, &bytes.with_context(failed)?) {
                    fs::rename(&leaving, &source).with_context(failed)?;
                    return Err(error.into());
                }
                fs::remove_file(&leaving).with_context(failed)?;
            }
            moved => moved.with_context(failed)?,
        }
        self.forget(id)
    }
}

fn parse(bytes: &[u8]) -> Result<Member> {
    let version = serde_json::from_slice::<Record<serde_json::Value>>(bytes)?.format_version;
    if version != FORMAT_VERSION {
        bail!("it has format {version}, and this release reads format {FORMAT_VERSION}");
    }
    Ok(serde_json::from_slice::<Record<Member>>(bytes)?.member)
}

/// Turns the start of a new workspace into a claim, if a prebuild of `preset` is ready. Its state moves to `state_file`,
/// which the caller has locked and found to hold no workspace.
pub fn claim(home: &Path, job: &mut Job, preset: &str, state_file: &Path) -> Result<Option<State>> {
    let pool = Pool::of(home, &job.template)?;
    let members = pool.members()?;
    if members.is_empty() {
        return Ok(None);
    }
    for candidate in decide::claimable(&members, preset, &template::version(&job.template)?, Timestamp::now()) {
        let Some((_lock, Member { id, ready: true, .. })) = pool.take(candidate.id)? else { continue };
        let Some(mut state) = State::read(&pool.state_file(id))? else { continue };
        pool.hand_over(id, state_file)?;

        let (context, remembered) = (&mut job.context, &mut state.header.workspace);
        (context.workspace.id, context.prebuild) = (id.to_string(), PrebuildStage::Claim);
        context.previous_parameters = remembered.parameters.clone();
        // The workspace is its new owner's from here on, even if this build fails.
        remembered.name = context.workspace.name.clone();
        (remembered.owner, remembered.owner_id) = (context.owner.name.clone(), context.owner.id.clone());
        files::write_atomically(state_file, &state.to_bytes())?;
        return Ok(Some(state));
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("record-v1.json");

    #[test]
    fn the_first_format_opens_and_a_later_one_is_refused() {
        let member = parse(SAMPLE.as_bytes()).unwrap();
        assert_eq!(member.preset, "large");
        assert_eq!(member.expires().unwrap().to_string(), "2026-01-02T09:00:00Z");
        let later = SAMPLE.replace("\"format_version\": 1", "\"format_version\": 2");
        assert!(parse(later.as_bytes()).unwrap_err().to_string().contains("format 2"));
    }
}
