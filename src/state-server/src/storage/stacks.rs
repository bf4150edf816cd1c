//! Finding, making, changing and deleting stacks.

use pulumi_coder_backend::{Deployment, Error as Refusal, StackName, Tags};
use sqlx::{query, query_as, query_scalar};

use super::records::{ManualLock, select_stacks, to_json};
use super::updates::Instant;
use super::{Actor, AuditAction, Stack, Storage, Tx, audit};
use crate::access::Protection;
use crate::crypto::new_id;
use crate::error::{Error, Result};
use crate::time::now;

/// The Automation API knows a conflict only by these opening words.
const CONFLICT: &str = "Conflict: Another update is currently in progress.";

fn name_taken(name: &StackName) -> impl FnOnce(sqlx::Error) -> Error {
    move |error| match error.as_database_error() {
        Some(cause) if cause.is_unique_violation() => {
            Refusal::conflict(format!("the stack {name} already exists")).into()
        }
        _ => error.into(),
    }
}

impl Storage {
    pub async fn find(&self, name: &StackName) -> Result<Option<Stack>> {
        let find = query_as(select_stacks!("WHERE s.org = $1 AND s.project = $2 AND s.name = $3"));
        Ok(find.bind(&name.org).bind(&name.project).bind(&name.stack).fetch_optional(&self.db.reader).await?)
    }

    /// All stacks in order of name, or those of one organization, or of projects with one name.
    pub async fn list(&self, org: Option<&str>, project: Option<&str>) -> Result<Vec<Stack>> {
        let list = query_as(select_stacks!(
            "WHERE ($1 = '' OR s.org = $1) AND ($2 = '' OR s.project = $2) ORDER BY s.org, s.project, s.name"
        ));
        Ok(list.bind(org.unwrap_or_default()).bind(project.unwrap_or_default()).fetch_all(&self.db.reader).await?)
    }

    /// How many stacks there are, and how many of them an update holds.
    pub async fn counts(&self) -> Result<(i64, i64)> {
        let count = query_as(
            "SELECT (SELECT COUNT(*) FROM stacks), \
             (SELECT COUNT(*) FROM updates WHERE status = 'running' AND dry_run = 0 AND lease_expires_at > $1)",
        );
        Ok(count.bind(now()).fetch_one(&self.db.reader).await?)
    }

    /// Begins a transaction that has the stack's row to itself, and gives the stack as it now is.
    pub(super) async fn hold(&self, stack: &Stack) -> Result<(Tx, Stack)> {
        let mut tx = self.db.begin().await?;
        let hold = query_scalar::<_, String>(
            "UPDATE stacks SET last_update = last_update WHERE id = $1 RETURNING last_update",
        );
        let last = hold.bind(&stack.id).fetch_optional(&mut *tx).await?;
        let last = last.ok_or_else(|| Refusal::not_found(format!("{} was deleted", stack.name)))?;
        // Also waits for a checkpoint that is being written, so that the stack below includes it.
        let hold = query("UPDATE updates SET saves = saves WHERE id = $1 AND status = 'running'");
        let was_running = hold.bind(&last).execute(&mut *tx).await?.rows_affected() > 0;
        let stack: Stack = query_as(select_stacks!("WHERE s.id = $1")).bind(&stack.id).fetch_one(&mut *tx).await?;
        if was_running && stack.running().is_none() {
            query("UPDATE updates SET status = 'expired' WHERE id = $1").bind(&last).execute(&mut *tx).await?;
        }
        Ok((tx, stack))
    }

    /// As [`Self::hold`], for a stack that nobody has locked.
    pub(super) async fn hold_unlocked(&self, stack: &Stack) -> Result<(Tx, Stack)> {
        let (tx, stack) = self.hold(stack).await?;
        match stack.lock_holder() {
            Some(holder) => Err(Refusal::conflict(format!("{CONFLICT} {holder}")).into()),
            None => Ok((tx, stack)),
        }
    }

    pub async fn create(
        &self,
        actor: &Actor,
        name: &StackName,
        gitlab_path: &str,
        tags: &Tags,
        state: Option<Deployment>,
    ) -> Result<()> {
        let (id, mut tx) = (new_id(), self.db.begin().await?);
        query(
            "INSERT INTO stacks (id, org, project, name, gitlab_path, tags, protection, manual_lock, key_generation, \
             last_update) VALUES ($1, $2, $3, $4, $5, $6, $7, 'null', 1, '')",
        )
        .bind(&id)
        .bind(&name.org)
        .bind(&name.project)
        .bind(&name.stack)
        .bind(gitlab_path)
        .bind(to_json(tags))
        .bind(to_json(&Protection::default()))
        .execute(&mut *tx)
        .await
        .map_err(name_taken(name))?;
        let key = self.first_key(&mut tx, &id).await?;
        let change = Instant { stack_id: &id, name, after: None, kind: "create", message: "created", state };
        change.write(&mut tx, &key, actor).await?;
        Ok(tx.commit().await?)
    }

    /// Deletes the stack with its history and its keys.
    pub async fn delete(&self, actor: &Actor, stack: &Stack, force: bool) -> Result<()> {
        let (mut tx, stack) = self.hold_unlocked(stack).await?;
        let count = stack.last.resource_count;
        if count > 0 && !force {
            // The CLI explains `--force` only after exactly these words.
            return Err(Refusal::refused("Bad Request: Stack still contains resources.").into());
        }
        query("DELETE FROM stacks WHERE id = $1").bind(&stack.id).execute(&mut *tx).await?;
        audit::write(&mut *tx, AuditAction::Deleted, actor, &stack.name, &format!("the stack, with {count} resources"))
            .await?;
        Ok(tx.commit().await?)
    }

    /// States keep the names they were written under, and are rewritten as they are read.
    pub async fn rename(&self, actor: &Actor, stack: &Stack, to: &StackName) -> Result<()> {
        let (mut tx, stack) = self.hold_unlocked(stack).await?;
        let renamed = Stack { name: StackName { org: stack.name.org.clone(), ..to.clone() }, ..stack.clone() };
        // A state that cannot be rewritten must stop the rename, not every later read.
        self.state(&renamed, &stack.last).await?;
        let rename = query("UPDATE stacks SET project = $1, name = $2 WHERE id = $3");
        rename.bind(&to.project).bind(&to.stack).bind(&stack.id).execute(&mut *tx).await.map_err(name_taken(to))?;
        audit::write(&mut *tx, AuditAction::Changed, actor, &stack.name, &format!("renamed to {}", renamed.name))
            .await?;
        self.record(tx, actor, &renamed, "rename", &format!("renamed from {}", stack.name), None).await.map(drop)
    }

    pub async fn set_tags(&self, actor: &Actor, stack: &Stack, tags: &Tags) -> Result<()> {
        let change = "UPDATE stacks SET tags = $1 WHERE id = $2";
        Self::set(self.hold(stack).await?, change, to_json(tags), actor, AuditAction::Changed, "tags").await
    }

    pub async fn protect(&self, actor: &Actor, stack: &Stack, protection: &Protection) -> Result<()> {
        let (change, rules) = ("UPDATE stacks SET protection = $1 WHERE id = $2", to_json(protection));
        let detail = format!("protection {rules}");
        Self::set(self.hold(stack).await?, change, rules, actor, AuditAction::Changed, &detail).await
    }

    pub async fn lock(&self, actor: &Actor, stack: &Stack, reason: &str) -> Result<()> {
        let lock = ManualLock { actor: actor.clone(), reason: crate::names::one_line(reason), at: now() };
        let change = "UPDATE stacks SET manual_lock = $1 WHERE id = $2";
        Self::set(self.hold_unlocked(stack).await?, change, to_json(&lock), actor, AuditAction::Locked, reason).await
    }

    /// Lifts a manual lock. An update's lock ends with [`Self::cancel`].
    pub async fn unlock(&self, actor: &Actor, stack: &Stack) -> Result<()> {
        let held = self.hold(stack).await?;
        let Some(lock) = &held.1.manual_lock else {
            return held.1.lock_holder().map_or(Ok(()), |holder| Err(Refusal::conflict(holder).into()));
        };
        let (change, detail) =
            ("UPDATE stacks SET manual_lock = $1 WHERE id = $2", format!("the lock of {}", lock.actor));
        Self::set(held, change, "null".into(), actor, AuditAction::Unlocked, &detail).await
    }

    async fn set(
        (mut tx, stack): (Tx, Stack),
        change: &'static str,
        value: String,
        actor: &Actor,
        action: AuditAction,
        detail: &str,
    ) -> Result<()> {
        query(change).bind(value).bind(&stack.id).execute(&mut *tx).await?;
        audit::write(&mut *tx, action, actor, &stack.name, detail).await?;
        Ok(tx.commit().await?)
    }
}
