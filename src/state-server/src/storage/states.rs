//! States at rest: compressed and sealed, as a whole text followed by deltas.

use bytes::Bytes;
use pulumi_coder_backend::{Deployment, Error as Refusal, StackName, apply_delta};
use serde::{Deserialize, de::IgnoredAny};
use sqlx::{query, query_as};

use super::keys::StackKey;
use super::{Stack, Storage, Tx, Update};
use crate::error::Result;
use crate::rewrite::{Rename, edit};
use crate::work::crunch;

fn context(update_id: &str, part: i64) -> String {
    format!("part {part} of the state of update {update_id}")
}

/// One row of a state, ready to be written.
pub(super) struct Part {
    update_id: String,
    number: i64,
    whole: bool,
    sealed: Vec<u8>,
    pub resource_count: i64,
}

impl Part {
    /// A whole state. Deltas can follow only if `text` is given, since they edit the CLI's exact bytes.
    pub async fn whole(
        key: StackKey,
        update_id: &str,
        number: i64,
        state: Deployment,
        text: Option<Bytes>,
    ) -> Result<Self> {
        let text = text.unwrap_or_else(|| state.to_export().into());
        Self::new(key, update_id, number, state, text, true).await
    }

    /// The edits that lead to `state`.
    pub async fn delta(key: StackKey, update_id: &str, number: i64, state: Deployment, edits: Bytes) -> Result<Self> {
        Self::new(key, update_id, number, state, edits, false).await
    }

    async fn new(
        key: StackKey,
        update_id: &str,
        number: i64,
        state: Deployment,
        text: Bytes,
        whole: bool,
    ) -> Result<Self> {
        let update_id = update_id.to_owned();
        crunch(state.json.len(), move || {
            let (resource_count, sealed) = (count_resources(&state)?, key.pack(&context(&update_id, number), &text));
            Ok(Self { update_id, number, whole, sealed, resource_count })
        })
        .await
    }
}

fn count_resources(state: &Deployment) -> Result<i64> {
    #[derive(Default, Deserialize)]
    struct Outline {
        resources: Option<Vec<IgnoredAny>>,
    }
    if !(1..=4).contains(&state.version) {
        return Err(
            Refusal::refused(format!("the state has version {}; this server keeps 1 to 4", state.version)).into()
        );
    }
    let outline = serde_json::from_slice::<Option<Outline>>(&state.json);
    let outline = outline.map_err(|_| Refusal::refused("the state's `resources` must be a list"))?.unwrap_or_default();
    Ok(outline.resources.map_or(0, |resources| resources.len() as i64))
}

pub(super) async fn write(tx: &mut Tx, name: &StackName, part: Part) -> Result<()> {
    if part.whole {
        query("DELETE FROM states WHERE update_id = $1").bind(&part.update_id).execute(&mut **tx).await?;
    }
    query("INSERT INTO states (update_id, part, project, name, sealed) VALUES ($1, $2, $3, $4, $5)")
        .bind(part.update_id)
        .bind(part.number)
        .bind(&name.project)
        .bind(&name.stack)
        .bind(part.sealed)
        .execute(&mut **tx)
        .await?;
    Ok(())
}

/// A state's text as it was written.
pub(super) struct Text {
    pub bytes: Bytes,
    pub last_part: i64,
    name: StackName,
}

impl Storage {
    pub(super) async fn text(&self, stack: &Stack, update_id: &str) -> Result<Option<Text>> {
        // One statement, so that a checkpoint written meanwhile is seen whole or not at all.
        let rows = query_as("SELECT part, project, name, sealed FROM states WHERE update_id = $1 ORDER BY part");
        let rows: Vec<(i64, String, String, Vec<u8>)> = rows.bind(update_id).fetch_all(&self.db.reader).await?;
        let Some((last_part, project, name, _)) = rows.last() else { return Ok(None) };
        let name = StackName { org: stack.name.org.clone(), project: project.clone(), stack: name.clone() };
        let (last_part, mut parts, mut size) = (*last_part, Vec::new(), 0);
        for (part, _, _, sealed) in rows {
            size += sealed.len();
            parts.push((self.key_of(stack, &sealed).await?, context(update_id, part), sealed));
        }
        let bytes = crunch(size * 10, move || {
            let mut texts = parts.iter().map(|(key, context, sealed)| key.unpack(context, sealed));
            let whole = texts.next().transpose()?.unwrap_or_default();
            texts.try_fold(whole, |text, delta| Ok(apply_delta(&text, &delta?)?))
        });
        Ok(Some(Text { bytes: bytes.await?.into(), last_part, name }))
    }

    /// The state that `update` left, under the stack's present name.
    pub async fn state(&self, stack: &Stack, update: &Update) -> Result<Deployment> {
        if update.state_id.is_empty() {
            return Ok(Deployment::empty());
        }
        let removed = || Refusal::not_found(format!("the state of version {} was removed", update.version));
        let Text { bytes, name, .. } = self.text(stack, &update.state_id).await?.ok_or_else(removed)?;
        let rename = match name == stack.name {
            true => None,
            false => Some(Rename { aliases: self.aliases(&name.org).await?, from: name, to: stack.name.clone() }),
        };
        crunch(bytes.len(), move || {
            let state = Deployment::from_export(&bytes)?;
            let Some(rename) = rename else { return Ok(state) };
            Ok(edit(state, |tree| {
                rename.apply(tree);
                Ok(())
            })?)
        })
        .await
    }
}
