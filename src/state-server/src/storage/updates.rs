//! A stack's history, and the changes to it that need no lease.

use pulumi_coder_backend::{Deployment, Error as Refusal, NewUpdate, StackName, UpdateDetails};
use sqlx::{query, query_as, query_scalar};

use super::keys::StackKey;
use super::records::{select_updates, to_json};
use super::states::{self, Part};
use super::{Actor, AuditAction, Stack, Storage, Tx, Update, audit};
use crate::crypto::new_id;
use crate::error::{Error, Result};
use crate::names::is_id;
use crate::time::now;

const MAX_DETAILS: usize = 4 << 20;

fn details_context(id: &str) -> String {
    format!("the details of update {id}")
}

/// Inserts an update that has not started.
async fn insert(
    tx: &mut Tx,
    key: &StackKey,
    (stack_id, kind, dry_run): (&str, &str, bool),
    (actor, token_hash): (&Actor, &str),
    details: &UpdateDetails,
) -> Result<String> {
    let (id, details) = (new_id(), to_json(details));
    if details.len() > MAX_DETAILS {
        return Err(Refusal::refused("an update's configuration and message may take 4 MiB at most").into());
    }
    query(
        "INSERT INTO updates (id, stack_id, version, kind, dry_run, status, actor, details, changes, started_at, \
         ended_at, token_hash, lease_hash, lease_expires_at, state_id, resource_count, saves, sequence) \
         VALUES ($1, $2, -1, $3, $4, 'pending', $5, $6, '{}', $7, 0, $8, '', 0, '', 0, 0, 0)",
    )
    .bind(&id)
    .bind(stack_id)
    .bind(kind)
    .bind(i64::from(dry_run))
    .bind(to_json(actor))
    .bind(key.pack(&details_context(&id), details.as_bytes()))
    .bind(now())
    .bind(token_hash)
    .execute(&mut **tx)
    .await?;
    Ok(id)
}

/// A change that starts and ends in one transaction.
pub(super) struct Instant<'a> {
    pub stack_id: &'a str,
    pub name: &'a StackName,
    pub after: Option<&'a Update>,
    pub kind: &'a str,
    pub message: &'a str,
    /// `None` keeps the state that `after` left.
    pub state: Option<Deployment>,
}

impl Instant<'_> {
    pub async fn write(self, tx: &mut Tx, key: &StackKey, actor: &Actor) -> Result<String> {
        let details = UpdateDetails { message: self.message.into(), ..Default::default() };
        let id = insert(tx, key, (self.stack_id, self.kind, false), (actor, ""), &details).await?;
        let (version, mut state_id, mut count) =
            self.after.map_or((0, "", 0), |last| (last.version + 1, last.state_id.as_str(), last.resource_count));
        if let Some(state) = self.state {
            let part = Part::whole(key.clone(), &id, 0, state, None).await?;
            (state_id, count) = (&id, part.resource_count);
            states::write(tx, self.name, part).await?;
        }
        query(
            "UPDATE updates SET version = $1, status = 'succeeded', ended_at = started_at, state_id = $2, \
             resource_count = $3 WHERE id = $4",
        )
        .bind(version)
        .bind(state_id)
        .bind(count)
        .bind(&id)
        .execute(&mut **tx)
        .await?;
        query("UPDATE stacks SET last_update = $1 WHERE id = $2")
            .bind(&id)
            .bind(self.stack_id)
            .execute(&mut **tx)
            .await?;
        audit::write(&mut **tx, AuditAction::Changed, actor, self.name, self.message).await?;
        Ok(id)
    }
}

impl Storage {
    /// Commits `tx`, which holds `stack`, with a new entry in the stack's history.
    pub(super) async fn record(
        &self,
        mut tx: Tx,
        actor: &Actor,
        stack: &Stack,
        kind: &str,
        message: &str,
        state: Option<Deployment>,
    ) -> Result<String> {
        let change = Instant { stack_id: &stack.id, name: &stack.name, after: Some(&stack.last), kind, message, state };
        let id = change.write(&mut tx, &self.current_key(stack).await?, actor).await?;
        tx.commit().await?;
        Ok(id)
    }

    pub async fn import(&self, actor: &Actor, stack: &Stack, state: Deployment) -> Result<String> {
        let (tx, stack) = self.hold_unlocked(stack).await?;
        self.record(tx, actor, &stack, "import", "imported a state", Some(state)).await
    }

    /// Makes an old version's state the current one, as a new version.
    pub async fn restore(&self, actor: &Actor, stack: &Stack, version: i64) -> Result<()> {
        let (tx, stack) = self.hold_unlocked(stack).await?;
        let state = self.state(&stack, &self.version(&stack, version).await?).await?;
        self.record(tx, actor, &stack, "restore", &format!("restored version {version}"), Some(state)).await.map(drop)
    }

    /// Erases an old version's state and log. Its line in the history stays.
    pub async fn erase(&self, actor: &Actor, stack: &Stack, version: i64) -> Result<()> {
        let (mut tx, stack) = self.hold_unlocked(stack).await?;
        let update = self.version(&stack, version).await?;
        if update.state_id == stack.last.state_id {
            return Err(
                Refusal::refused(format!("version {version} has the current state, so it cannot be removed")).into()
            );
        }
        query("DELETE FROM states WHERE update_id = $1").bind(&update.state_id).execute(&mut *tx).await?;
        query("DELETE FROM events WHERE update_id = $1").bind(&update.id).execute(&mut *tx).await?;
        audit::write(&mut *tx, AuditAction::Deleted, actor, &stack.name, &format!("the state of version {version}"))
            .await?;
        Ok(tx.commit().await?)
    }

    /// Records an update that only the same token may start.
    pub async fn create_update(
        &self,
        actor: &Actor,
        token_hash: &str,
        stack: &Stack,
        new: &NewUpdate,
    ) -> Result<String> {
        let (key, mut tx) = (self.current_key(stack).await?, self.db.begin().await?);
        let id = insert(&mut tx, &key, (&stack.id, new.kind.as_str(), new.dry_run), (actor, token_hash), &new.details)
            .await?;
        tx.commit().await?;
        Ok(id)
    }

    pub async fn update(&self, stack: &Stack, id: &str) -> Result<Update> {
        let find = query_as(select_updates!(" FROM updates u WHERE u.stack_id = $1 AND u.id = $2"));
        let update = find.bind(&stack.id).bind(if is_id(id) { id } else { "" }).fetch_optional(&self.db.reader).await?;
        Ok(update.ok_or_else(|| Refusal::not_found(format!("{} has no such update", stack.name)))?)
    }

    pub async fn version(&self, stack: &Stack, version: i64) -> Result<Update> {
        let find =
            query_as(select_updates!(" FROM updates u WHERE u.stack_id = $1 AND u.version = $2 AND u.version >= 0"));
        let update = find.bind(&stack.id).bind(version).fetch_optional(&self.db.reader).await?;
        Ok(update.ok_or_else(|| Refusal::not_found(format!("{} has no version {version}", stack.name)))?)
    }

    /// Newest first.
    pub async fn history(&self, stack: &Stack, skip: i64, take: i64) -> Result<Vec<Update>> {
        let list = query_as(select_updates!(
            " FROM updates u WHERE u.stack_id = $1 AND u.version > 0 ORDER BY u.version DESC LIMIT $2 OFFSET $3"
        ));
        Ok(list.bind(&stack.id).bind(take).bind(skip).fetch_all(&self.db.reader).await?)
    }

    /// The last update that the CLI ran, and so the last that has a configuration.
    pub async fn last_run(&self, stack: &Stack) -> Result<Option<Update>> {
        let find = query_as(select_updates!(
            " FROM updates u WHERE u.stack_id = $1 AND u.version > 0 AND u.token_hash <> '' ORDER BY u.version DESC LIMIT 1"
        ));
        Ok(find.bind(&stack.id).fetch_optional(&self.db.reader).await?)
    }

    pub async fn details(&self, stack: &Stack, update: &Update) -> Result<UpdateDetails> {
        let find = query_scalar::<_, Vec<u8>>("SELECT details FROM updates WHERE id = $1");
        let (sealed, context) = (find.bind(&update.id).fetch_one(&self.db.reader).await?, details_context(&update.id));
        let text = self.key_of(stack, &sealed).await?.unpack(&context, &sealed)?;
        serde_json::from_slice(&text).map_err(|_| Error::damaged(&context))
    }

    /// Forgets ended sessions, and previews and unstarted updates that are over a week old.
    pub async fn sweep(&self) -> Result<()> {
        let old = query("DELETE FROM updates WHERE version < 0 AND started_at < $1 AND lease_expires_at < $1");
        old.bind(now() - 7 * 86400).execute(&self.db.writer).await?;
        query("DELETE FROM sessions WHERE expires_at < $1").bind(now()).execute(&self.db.writer).await?;
        Ok(())
    }
}
