//! Everything that the server keeps. Callers have already checked permissions.
//!
//! Two rules make locks hold across replicas. Whatever changes a stack first locks its row ([`Storage::hold`]).
//! Whatever a lease writes is conditional on its update's row, which must leave `running` before anyone takes over.

mod aliases;
mod audit;
mod backup;
mod database;
mod events;
mod keys;
mod leases;
mod records;
mod stacks;
mod states;
mod tokens;
mod updates;

use std::sync::Arc;
use std::time::Duration;

pub use audit::{AuditAction, AuditFilter};
pub use database::{Database, Location};
pub use leases::Lease;
use pulumi_coder_backend::Verbatim;
pub use records::{Actor, Job, Stack, Status, Update};
pub use tokens::TOKEN_PREFIX;

use crate::cache::Cache;
use crate::crypto::Key;
use crate::error::Result;
use crate::keyring::Keyring;

type Tx = sqlx::Transaction<'static, sqlx::Any>;

pub struct Storage {
    db: Database,
    keyring: Keyring,
    /// By stack id and generation.
    keys: Cache<(String, i64), Arc<Key>>,
    /// The text that each running update's next delta edits, by update id, with the number of its save.
    bases: Cache<String, (i64, Verbatim)>,
    /// The audit events that are not recorded again for now.
    recent: Cache<String, ()>,
}

impl Storage {
    /// Fails unless the keyring can decrypt the database.
    pub async fn open(db: Database, keyring: Keyring) -> Result<Self> {
        let hour = Duration::from_secs(3600);
        let storage = Self {
            db,
            keyring,
            keys: Cache::new(hour, 4096),
            bases: Cache::new(hour, 48 << 20),
            recent: Cache::new(Duration::from_secs(60), 16384),
        };
        storage.check_keys().await?;
        Ok(storage)
    }

    pub fn database(&self) -> &Database {
        &self.db
    }
}
