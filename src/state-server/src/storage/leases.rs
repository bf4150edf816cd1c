//! Running updates: taking the lock, saving checkpoints, and letting go.

use pulumi_coder_backend::{Checkpoint, Error as Refusal, Outcome, Started, Tags, Verbatim};
use sqlx::{query, query_as, query_scalar};

use super::records::{select_stacks, to_json};
use super::states::{self, Part};
use super::{Actor, AuditAction, Stack, Status, Storage, Update, audit};
use crate::crypto::{hash, new_token};
use crate::error::{Error, Result};
use crate::names::is_id;
use crate::time::now;

/// The CLI assumes this whatever the server says, and renews halfway.
const LEASE_SECONDS: i64 = 300;

/// Every so many saves the state is written whole, which bounds the work of reading it.
const MOST_DELTAS: i64 = 50;

/// Proof of an update's token. The lease may have ended.
pub struct Lease {
    pub(super) stack: Stack,
    pub(super) update: Update,
}

impl Lease {
    pub(super) fn check_live(&self) -> Result<()> {
        let end = match self.update.status {
            Status::Running => return Ok(()),
            Status::Cancelled => "was cancelled",
            Status::Expired => "lost its lock, because its lease expired",
            _ => "has ended",
        };
        Err(Refusal::forbidden(format!(
            "this {} of {} {end}, so it can save nothing more. Its last checkpoint is kept; `pulumi refresh` compares \
             that with what exists",
            self.update.kind, self.stack.name
        ))
        .into())
    }
}

impl Storage {
    /// Gives an update its lease. Unless it is a preview, it takes the stack's lock and the next version.
    pub async fn start(
        &self,
        stack: &Stack,
        update: &Update,
        token_hash: &str,
        tags: Option<&Tags>,
    ) -> Result<Started> {
        if update.token_hash != token_hash {
            return Err(Refusal::forbidden("only the token that created an update can start it").into());
        }
        let (mut tx, stack) = match update.dry_run {
            true => (self.db.begin().await?, stack.clone()),
            false => self.hold_unlocked(stack).await?,
        };
        let (token, version) = (new_token(), stack.last.version + i64::from(!update.dry_run));
        let started = query(
            "UPDATE updates SET status = 'running', version = $1, started_at = $2, lease_expires_at = $3, \
             lease_hash = $4, state_id = $5, resource_count = $6 WHERE id = $7 AND status = 'pending'",
        )
        .bind(if update.dry_run { -1 } else { version })
        .bind(now())
        .bind(now() + LEASE_SECONDS)
        .bind(hash(&token))
        .bind(&stack.last.state_id)
        .bind(stack.last.resource_count)
        .bind(&update.id);
        if started.execute(&mut *tx).await?.rows_affected() == 0 {
            return Err(Refusal::refused("this update has already started").into());
        }
        if !update.dry_run {
            let take = query("UPDATE stacks SET last_update = $1, tags = $2 WHERE id = $3");
            take.bind(&update.id).bind(to_json(tags.unwrap_or(&stack.tags))).bind(&stack.id).execute(&mut *tx).await?;
            let detail = format!("{} started, as version {version}", update.kind);
            audit::write(&mut *tx, AuditAction::Changed, &update.actor, &stack.name, &detail).await?;
        }
        tx.commit().await?;
        Ok(Started { version, token, journal_version: 0 })
    }

    pub async fn lease(&self, id: &str, token: &str) -> Result<Lease> {
        let find = query_as::<_, Stack>(select_stacks!(
            "WHERE s.id = (SELECT stack_id FROM updates WHERE id = $1 AND lease_hash = $2)"
        ));
        let stack =
            find.bind(if is_id(id) { id } else { "" }).bind(hash(token)).fetch_optional(&self.db.reader).await?;
        let stack =
            stack.ok_or_else(|| Refusal::forbidden("this is not the update's token, or its stack was deleted"))?;
        let update = if stack.last.id == id { stack.last.clone() } else { self.update(&stack, id).await? };
        Ok(Lease { stack, update })
    }

    /// The stacks that updates started with this access token now hold.
    pub async fn held_by(&self, token_hash: &str) -> Result<Vec<Stack>> {
        let find =
            query_as(select_stacks!("WHERE u.status = 'running' AND u.token_hash = $1 AND u.lease_expires_at > $2"));
        Ok(find.bind(token_hash).bind(now()).fetch_all(&self.db.reader).await?)
    }

    /// Explains why a write that was conditional on the lease changed nothing.
    async fn overtaken(&self, lease: &Lease) -> Error {
        let current = self.update(&lease.stack, &lease.update.id).await;
        let live = current.and_then(|update| Lease { stack: lease.stack.clone(), update }.check_live());
        live.err().unwrap_or_else(|| Refusal::unavailable("another checkpoint of this update was being saved").into())
    }

    pub async fn renew(&self, lease: &Lease) -> Result<()> {
        let renew = query(
            "UPDATE updates SET lease_expires_at = $1 WHERE id = $2 AND status = 'running' AND lease_expires_at > $3",
        );
        let renewed =
            renew.bind(now() + LEASE_SECONDS).bind(&lease.update.id).bind(now()).execute(&self.db.writer).await?;
        if renewed.rows_affected() == 0 { Err(self.overtaken(lease).await) } else { Ok(()) }
    }

    pub async fn checkpoint(&self, lease: &Lease, checkpoint: Checkpoint) -> Result<()> {
        let (Lease { stack, update }, Checkpoint { deployment, verbatim, delta }) = (lease, checkpoint);
        lease.check_live()?;
        if update.dry_run {
            return Err(Refusal::forbidden("a preview cannot save state").into());
        }
        let sequence = verbatim.as_ref().map_or(0, |verbatim| verbatim.sequence as i64);
        if verbatim.is_some() && sequence < update.sequence {
            // A late copy of a request that was since repeated.
            return Ok(());
        }
        let (key, save) = (self.current_key(stack).await?, update.saves + 1);
        let part = match delta.filter(|_| save % MOST_DELTAS != 0) {
            Some(edits) => Part::delta(key, &update.id, save, deployment, edits).await?,
            None => Part::whole(key, &update.id, save, deployment, verbatim.as_ref().map(|v| v.text.clone())).await?,
        };
        let mut tx = self.db.begin().await?;
        let fence = query(
            "UPDATE updates SET saves = saves + 1, sequence = $1, resource_count = $2, state_id = id \
             WHERE id = $3 AND saves = $4 AND status = 'running' AND lease_expires_at > $5",
        )
        .bind(sequence)
        .bind(part.resource_count)
        .bind(&update.id)
        .bind(update.saves)
        .bind(now());
        if fence.execute(&mut *tx).await?.rows_affected() == 0 {
            drop(tx);
            return Err(self.overtaken(lease).await);
        }
        states::write(&mut tx, &stack.name, part).await?;
        tx.commit().await?;
        if let Some(verbatim) = verbatim {
            let size = verbatim.text.len();
            self.bases.insert_weighing(update.id.clone(), (save, verbatim), size);
        }
        Ok(())
    }

    /// The text that the next delta edits. Another replica, or an earlier process, may have saved it.
    pub async fn last_verbatim(&self, lease: &Lease) -> Result<Option<Verbatim>> {
        let Lease { stack, update } = lease;
        lease.check_live()?;
        if let Some((_, verbatim)) = self.bases.get(&update.id).filter(|(save, _)| *save == update.saves) {
            return Ok(Some(verbatim));
        }
        let text =
            self.text(stack, &update.id).await?.filter(|text| text.last_part == update.saves && update.sequence > 0);
        Ok(text.map(|text| Verbatim { sequence: update.sequence as u64, text: text.bytes }))
    }

    pub async fn complete(&self, lease: &Lease, outcome: Outcome) -> Result<()> {
        let Lease { stack, update } = lease;
        let status = if outcome == Outcome::Succeeded { Status::Succeeded } else { Status::Failed };
        self.bases.remove(&update.id);
        let mut tx = self.db.begin().await?;
        let end = query(
            "UPDATE updates SET status = $1, ended_at = $2 WHERE id = $3 AND status = 'running' AND lease_expires_at > $2",
        );
        if end.bind(status.as_str()).bind(now()).bind(&update.id).execute(&mut *tx).await?.rows_affected() == 0 {
            drop(tx);
            // A repeat is fine, and so is a failure that follows the loss of the lease.
            let agrees = outcome == Outcome::Failed || self.update(stack, &update.id).await?.status == status;
            return if agrees { Ok(()) } else { Err(self.overtaken(lease).await) };
        }
        if !update.dry_run {
            let detail = format!("{} {}, as version {}", update.kind, status.as_str(), update.version);
            audit::write(&mut *tx, AuditAction::Changed, &update.actor, &stack.name, &detail).await?;
        }
        Ok(tx.commit().await?)
    }

    /// Ends an update's lease. Its CLI learns of that at its next checkpoint.
    pub async fn cancel(&self, actor: &Actor, stack: &Stack, update: &Update) -> Result<()> {
        let (mut tx, stack) = self.hold(stack).await?;
        let end = query("UPDATE updates SET status = 'cancelled', ended_at = $1 WHERE id = $2 AND status = 'running'");
        if end.bind(now()).bind(&update.id).execute(&mut *tx).await?.rows_affected() > 0 {
            let detail = format!("cancelled the {} of {}", update.kind, update.actor);
            audit::write(&mut *tx, AuditAction::Unlocked, actor, &stack.name, &detail).await?;
        } else {
            let status = query_scalar::<_, String>("SELECT status FROM updates WHERE id = $1");
            let status = status.bind(&update.id).fetch_one(&mut *tx).await?;
            if stack.manual_lock.is_some() || !["cancelled", "expired"].contains(&status.as_str()) {
                let holder = stack.lock_holder().unwrap_or_else(|| format!("{} is not locked.", stack.name));
                return Err(Refusal::conflict(format!("That update is not running. {holder}")).into());
            }
        }
        self.bases.remove(&update.id);
        Ok(tx.commit().await?)
    }
}
