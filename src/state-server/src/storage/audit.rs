//! The audit log. An event is written before its request is answered, and with the change that it records.

use pulumi_coder_backend::{Error as Refusal, StackName};
use serde::{Deserialize, Serialize};
use sqlx::{Any, Executor, FromRow, Row, any::AnyRow, query, query_as};

use super::records::to_json;
use super::{Actor, Storage};
use crate::crypto::random;
use crate::error::Result;
use crate::names::one_line;
use crate::time::rfc3339;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AuditAction {
    Read,
    Changed,
    Deleted,
    Locked,
    Unlocked,
    Decrypted,
    Denied,
}

impl AuditAction {
    /// The actions' names, in the order above.
    pub const NAMES: [&str; 7] = ["read", "changed", "deleted", "locked", "unlocked", "decrypted", "denied"];
}

#[derive(Serialize)]
pub struct AuditEvent {
    pub id: String,
    pub time: String,
    pub action: String,
    pub actor: String,
    /// The CI job's URL, or empty.
    pub job: String,
    pub org: String,
    pub project: String,
    pub stack: String,
    pub detail: String,
}

impl FromRow<'_, AnyRow> for AuditEvent {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            time: rfc3339(row.try_get("at")?),
            action: row.try_get("action")?,
            actor: row.try_get("actor")?,
            job: row.try_get("job")?,
            org: row.try_get("org")?,
            project: row.try_get("project")?,
            stack: row.try_get("stack")?,
            detail: row.try_get("detail")?,
        })
    }
}

/// Which events to give. An empty field matches all.
#[derive(Debug, Clone, Default, Deserialize, clap::Args)]
#[serde(default)]
pub struct AuditFilter {
    /// Only this organization
    #[arg(long, default_value = "", hide_default_value = true)]
    pub org: String,
    /// Only this project
    #[arg(long, default_value = "", hide_default_value = true)]
    pub project: String,
    /// Only this stack
    #[arg(long, default_value = "", hide_default_value = true)]
    pub stack: String,
    /// Only this actor: @username, or a token's name
    #[arg(long, default_value = "", hide_default_value = true)]
    pub actor: String,
    /// Only read, changed, deleted, locked, unlocked, decrypted or denied
    #[arg(long, default_value = "", hide_default_value = true)]
    pub action: String,
    /// Only from this time on, as in 2026-01-31T00:00:00Z
    #[arg(long)]
    pub since: Option<jiff::Timestamp>,
    /// Only events before the one with this id
    #[arg(skip)]
    pub before: String,
}

pub(super) async fn write(
    to: impl Executor<'_, Database = Any>,
    action: AuditAction,
    actor: &Actor,
    name: &StackName,
    detail: &str,
) -> Result<()> {
    let time = jiff::Timestamp::now();
    query("INSERT INTO audit (id, at, action, actor, job, org, project, stack, detail) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)")
        .bind(format!("{:014x}{}", time.as_microsecond(), hex::encode(random::<5>())))
        .bind(time.as_second())
        .bind(AuditAction::NAMES[action as usize])
        .bind(one_line(&actor.name))
        .bind(actor.job.as_ref().map_or(String::new(), |job| one_line(&job.url)))
        .bind(&name.org)
        .bind(&name.project)
        .bind(&name.stack)
        .bind(one_line(detail))
        .execute(to)
        .await?;
    Ok(())
}

impl Storage {
    /// Records something that changed nothing. One run of the CLI repeats these, so repeats within a minute are dropped.
    pub async fn note(&self, action: AuditAction, actor: &Actor, name: &StackName, detail: &str) -> Result<()> {
        let key = format!("{action:?} {actor} {name} {}", one_line(detail));
        if self.recent.get(&key).is_none() {
            write(&self.db.writer, action, actor, name, detail).await?;
            self.recent.insert(key, ());
        }
        Ok(())
    }

    /// The next events as JSON lines, moving `filter` past them. `None` after the last.
    pub async fn audit_lines(&self, filter: &mut AuditFilter) -> Result<Option<String>> {
        let events = self.audit(filter, 1000).await?;
        let Some(last) = events.last() else { return Ok(None) };
        filter.before.clone_from(&last.id);
        Ok(Some(events.iter().map(|event| to_json(event) + "\n").collect()))
    }

    /// Newest first.
    pub async fn audit(&self, filter: &AuditFilter, limit: i64) -> Result<Vec<AuditEvent>> {
        if !filter.action.is_empty() && !AuditAction::NAMES.contains(&filter.action.as_str()) {
            return Err(Refusal::refused(format!("an action is one of {}", AuditAction::NAMES.join(", "))).into());
        }
        let mut find = query_as(
            "SELECT id, at, action, actor, job, org, project, stack, detail FROM audit \
             WHERE ($1 = '' OR org = $1) AND ($2 = '' OR project = $2) AND ($3 = '' OR stack = $3) \
             AND ($4 = '' OR actor = $4) AND ($5 = '' OR action = $5) AND id < $6 AND at >= $7 ORDER BY id DESC LIMIT $8",
        );
        let before = if filter.before.is_empty() { "g" } else { &filter.before };
        for text in [&filter.org, &filter.project, &filter.stack, &filter.actor, &filter.action, before] {
            find = find.bind(one_line(text));
        }
        Ok(find.bind(filter.since.map_or(0, |time| time.as_second())).bind(limit).fetch_all(&self.db.reader).await?)
    }
}
