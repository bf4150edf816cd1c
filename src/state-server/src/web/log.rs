//! Reads what an update changed and said out of its engine events.

use serde::Deserialize;

use crate::error::Result;
use crate::storage::{Stack, Storage, Update};

const MOST_LINES: usize = 2000;
const LONGEST_MESSAGE: usize = 4000;

#[derive(Default)]
pub struct Log {
    pub steps: Vec<Step>,
    pub messages: Vec<Message>,
    pub cut_short: bool,
}

#[derive(Deserialize)]
pub struct Step {
    pub op: String,
    pub urn: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// The names of the properties that changed. Their values are never shown.
    pub diffs: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub struct Message {
    pub severity: String,
    pub message: String,
    #[serde(default)]
    ephemeral: bool,
}

#[derive(Default, Deserialize)]
struct Batch {
    events: Vec<Event>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Event {
    resource_pre_event: Option<Begun>,
    diagnostic_event: Option<Message>,
}

#[derive(Deserialize)]
struct Begun {
    metadata: Step,
}

pub async fn read(storage: &Storage, stack: &Stack, update: &Update) -> Result<Log> {
    let (mut log, mut after) = (Log::default(), -1);
    while !log.cut_short
        && let Some((sequence, batch)) = storage.events_after(stack, update, after).await?
    {
        after = sequence;
        for event in serde_json::from_slice::<Batch>(&batch).unwrap_or_default().events {
            // A replacement is three steps, of which `replace` stands for all.
            let shown = |step: &Step| {
                !["same", "read", "refresh", "create-replacement", "delete-replaced"].contains(&step.op.as_str())
            };
            log.steps.extend(event.resource_pre_event.map(|event| event.metadata).filter(shown));
            let said = event.diagnostic_event.filter(|said| !said.ephemeral && said.severity != "debug");
            log.messages.extend(said.map(|said| Message { message: without_colours(&said.message), ..said }));
        }
        log.cut_short = log.steps.len() + log.messages.len() > MOST_LINES;
    }
    Ok(log)
}

/// The engine marks colours as `<{%reset%}>`.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("<{%");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once("%}>").map_or(piece, |(_, text)| text));
    [first].into_iter().chain(rest).flat_map(str::chars).take(LONGEST_MESSAGE).collect()
}
