//! The engine's events: an update's log, and the only source of its counts of changes.

use std::collections::BTreeMap;

use bytes::Bytes;
use pulumi_coder_backend::Error as Refusal;
use serde::Deserialize;
use sqlx::{query, query_as};

use super::records::to_json;
use super::{Lease, Stack, Storage, Update};
use crate::error::Result;
use crate::work::crunch;

#[derive(Deserialize)]
struct Batch {
    events: Option<Vec<Event>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Event {
    sequence: u32,
    summary_event: Option<Summary>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Summary {
    resource_changes: Option<BTreeMap<String, i64>>,
}

fn context(update_id: &str, sequence: i64) -> String {
    format!("the events from {sequence} of update {update_id}")
}

impl Storage {
    /// Keeps a batch under its first event's number, so a repeat adds nothing.
    pub async fn add_events(&self, lease: &Lease, batch: Bytes) -> Result<()> {
        lease.check_live()?;
        let (key, id) = (self.current_key(&lease.stack).await?, lease.update.id.clone());
        let (sequence, changes, sealed) = crunch(batch.len(), move || {
            let events =
                serde_json::from_slice::<Batch>(&batch).ok().and_then(|batch| batch.events).unwrap_or_default();
            let first = events.first().ok_or_else(|| Refusal::refused("a batch is a list of numbered `events`"))?;
            let sequence = i64::from(first.sequence);
            let changes = events.into_iter().find_map(|event| event.summary_event?.resource_changes);
            Ok((sequence, changes, key.pack(&context(&id, sequence), &batch)))
        })
        .await?;
        let (id, mut tx) = (&lease.update.id, self.db.begin().await?);
        let fence = query("UPDATE updates SET changes = COALESCE($1, changes) WHERE id = $2 AND status = 'running'");
        if fence.bind(changes.as_ref().map(to_json)).bind(id).execute(&mut *tx).await?.rows_affected() > 0 {
            let insert =
                query("INSERT INTO events (update_id, sequence, sealed) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
            insert.bind(id).bind(sequence).bind(sealed).execute(&mut *tx).await?;
        }
        Ok(tx.commit().await?)
    }

    /// The update's first batch after the one numbered `after`, with its own number.
    pub async fn events_after(&self, stack: &Stack, update: &Update, after: i64) -> Result<Option<(i64, Vec<u8>)>> {
        let next = query_as::<_, (i64, Vec<u8>)>(
            "SELECT sequence, sealed FROM events WHERE update_id = $1 AND sequence > $2 ORDER BY sequence LIMIT 1",
        );
        let Some((sequence, sealed)) = next.bind(&update.id).bind(after).fetch_optional(&self.db.reader).await? else {
            return Ok(None);
        };
        Ok(Some((sequence, self.key_of(stack, &sealed).await?.unpack(&context(&update.id, sequence), &sealed)?)))
    }
}
