//! Stacks and updates, as rows give them.

use std::collections::BTreeMap;

use pulumi_coder_backend::{StackName, Tags};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sqlx::{FromRow, Row, any::AnyRow};

use crate::access::Protection;
use crate::time::{now, rfc3339};

/// A query for [`Update`]s, from the table `u`.
macro_rules! select_updates {
    ($($rest:expr),*) => {
        concat!(
            "SELECT u.id, u.stack_id, u.version, u.kind, u.dry_run, u.status, u.actor, u.changes, u.started_at, ",
            "u.ended_at, u.token_hash, u.lease_expires_at, u.state_id, u.resource_count, u.saves, u.sequence",
            $($rest),*
        )
    };
}

/// A query for [`Stack`]s, from the table `s` and its last update `u`.
macro_rules! select_stacks {
    ($rest:expr) => {
        $crate::storage::records::select_updates!(
            ", s.org, s.project, s.name, s.gitlab_path, s.tags, s.protection, s.manual_lock, s.key_generation ",
            "FROM stacks s JOIN updates u ON u.id = s.last_update ",
            $rest
        )
    };
}

pub(super) use {select_stacks, select_updates};

/// Who did something, as their token proved it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Actor {
    /// `@username` for a GitLab account, or the name of one of the server's own tokens.
    pub name: String,
    pub job: Option<Job>,
}

/// A GitLab CI job.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    pub id: u64,
    pub url: String,
    pub pipeline_id: u64,
    pub pipeline_url: String,
}

impl std::fmt::Display for Actor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.job {
            Some(job) => write!(f, "{} in job {}", self.name, job.url),
            None => f.write_str(&self.name),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ManualLock {
    pub actor: Actor,
    pub reason: String,
    pub at: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Pending,
    Running,
    Succeeded,
    Failed,
    Cancelled,
    /// Its lease ran out.
    Expired,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Running => "running",
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
            Self::Expired => "expired",
        }
    }
}

/// A preview, or anything in a stack's history.
#[derive(Debug, Clone)]
pub struct Update {
    pub id: String,
    pub version: i64,
    /// The CLI's kinds, and `create`, `import`, `restore` and `rename`.
    pub kind: String,
    pub dry_run: bool,
    pub status: Status,
    pub actor: Actor,
    pub changes: BTreeMap<String, i64>,
    pub started_at: i64,
    pub ended_at: i64,
    pub resource_count: i64,
    pub state_id: String,
    pub(super) token_hash: String,
    pub(super) saves: i64,
    pub(super) sequence: i64,
}

#[derive(Debug, Clone)]
pub struct Stack {
    pub id: String,
    pub name: StackName,
    /// The GitLab project's path when the stack was made, if it is known.
    pub gitlab_path: String,
    pub tags: Tags,
    pub protection: Protection,
    pub manual_lock: Option<ManualLock>,
    /// While this is running, it holds the stack's lock.
    pub last: Update,
    pub(super) key_generation: i64,
}

impl Stack {
    pub fn running(&self) -> Option<&Update> {
        (self.last.status == Status::Running).then_some(&self.last)
    }

    /// Who holds the lock, and how to get it back.
    pub fn lock_holder(&self) -> Option<String> {
        if let Some(ManualLock { actor, reason, at }) = &self.manual_lock {
            let reason = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
            return Some(format!("{actor} locked {} at {}{reason}. Unlock it on its page.", self.name, rfc3339(*at)));
        }
        let Update { actor, kind, started_at, .. } = self.running()?;
        Some(format!(
            "The {kind} of {} was started at {} by {actor}. If it has died, its lock expires within five minutes, or \
             `pulumi cancel` ends it now.",
            self.name,
            rfc3339(*started_at)
        ))
    }
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every stored type has text keys")
}

fn json<T: DeserializeOwned>(row: &AnyRow, column: &str) -> sqlx::Result<T> {
    serde_json::from_str(row.try_get(column)?).map_err(sqlx::Error::decode)
}

impl FromRow<'_, AnyRow> for Update {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let expires_at: i64 = row.try_get("lease_expires_at")?;
        let status = match row.try_get("status")? {
            "pending" => Status::Pending,
            "running" if expires_at > now() => Status::Running,
            "running" | "expired" => Status::Expired,
            "succeeded" => Status::Succeeded,
            "cancelled" => Status::Cancelled,
            _ => Status::Failed,
        };
        Ok(Self {
            id: row.try_get("id")?,
            version: row.try_get("version")?,
            kind: row.try_get("kind")?,
            dry_run: row.try_get::<i64, _>("dry_run")? != 0,
            status,
            actor: json(row, "actor")?,
            changes: json(row, "changes")?,
            started_at: row.try_get("started_at")?,
            ended_at: if status == Status::Expired { expires_at } else { row.try_get("ended_at")? },
            resource_count: row.try_get("resource_count")?,
            state_id: row.try_get("state_id")?,
            token_hash: row.try_get("token_hash")?,
            saves: row.try_get("saves")?,
            sequence: row.try_get("sequence")?,
        })
    }
}

impl FromRow<'_, AnyRow> for Stack {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("stack_id")?,
            name: StackName { org: row.try_get("org")?, project: row.try_get("project")?, stack: row.try_get("name")? },
            gitlab_path: row.try_get("gitlab_path")?,
            tags: json(row, "tags")?,
            protection: json(row, "protection")?,
            manual_lock: json(row, "manual_lock")?,
            last: Update::from_row(row)?,
            key_generation: row.try_get("key_generation")?,
        })
    }
}
