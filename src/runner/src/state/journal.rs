//! Rebuilding the deployment from the journal that current CLIs send in place of whole checkpoints.
//!
//! The deployment is the resources that this update finished, in order, and then the earlier ones that it has not yet
//! touched. Both lists are gzipped in runs, and only a changed run is packed again, so the cost of saving a step hardly
//! grows with the state.

use std::collections::{BTreeMap, HashMap};

use flate2::Compression;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Deployment, Resource, gzip};

/// The version of the journal that is understood here.
pub(crate) const VERSION: u32 = 1;
const RUN: usize = 16;

// The kinds of entry.
const BEGIN: u32 = 0;
const SUCCESS: u32 = 1;
const FAILURE: u32 = 2;
const REFRESHED: u32 = 3;
const OUTPUTS: u32 = 4;
const NEW_BASE: u32 = 5;
const SECRETS_MANAGER: u32 = 6;
const REBUILT_BASE: u32 = 7;
const EXTENSION: u32 = 8;
const SNIPPETS: u32 = 9;

#[derive(Deserialize)]
struct Batch {
    #[serde(default)]
    entries: Vec<Entry>,
}

/// Fields that end in `old` are positions in the earlier list. Those in `new` are operations of this update.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    kind: u32,
    #[serde(rename = "operationID")]
    operation_id: i64,
    remove_old: Option<usize>,
    remove_new: Option<i64>,
    delete_old: Option<usize>,
    delete_new: Option<i64>,
    pending_replacement_old: Option<usize>,
    pending_replacement_new: Option<i64>,
    state: Option<Value>,
    operation: Option<Value>,
    new_snapshot: Option<Value>,
    snippets: Option<Value>,
    extension_ref: Option<String>,
    extension: Option<Value>,
}

/// Resources that keep their positions when others are removed.
#[derive(Default)]
struct List {
    slots: Vec<Option<Value>>,
    /// The gzipped text of each run of slots that has not changed since it was packed. Empty for a run with no resource.
    packed: HashMap<usize, Vec<u8>>,
}

impl List {
    fn slot(&mut self, position: usize) -> Result<&mut Option<Value>, String> {
        self.packed.remove(&(position / RUN));
        self.slots.get_mut(position).ok_or_else(|| format!("it names resource {position}, which does not exist"))
    }

    fn pack(&mut self) -> impl Iterator<Item = &[u8]> {
        for (run, slots) in self.slots.chunks(RUN).enumerate() {
            self.packed.entry(run).or_insert_with(|| {
                let texts: Vec<String> = slots.iter().flatten().map(Value::to_string).collect();
                if texts.is_empty() { Vec::new() } else { gzip(texts.join(",").as_bytes(), Compression::fast()) }
            });
        }
        (0..self.packed.len()).map(|run| self.packed[&run].as_slice()).filter(|bytes| !bytes.is_empty())
    }
}

/// An update's progress.
pub(crate) struct Journal {
    new: List,
    old: List,
    /// Where in `new` each finished operation put its resource.
    positions: HashMap<i64, usize>,
    unfinished: BTreeMap<i64, Value>,
    rest: Map<String, Value>,
    /// The gzipped text before the first run, and between two.
    opening: Vec<u8>,
    comma: Vec<u8>,
}

impl Journal {
    /// Starts from the deployment that the engine was given.
    pub fn new(base: Deployment) -> Self {
        Self {
            new: List::default(),
            old: List { slots: base.resources.into_iter().map(Some).collect(), ..List::default() },
            positions: HashMap::new(),
            unfinished: BTreeMap::new(),
            rest: base.rest,
            opening: gzip(br#"{"resources":["#, Compression::fast()),
            comma: gzip(b",", Compression::fast()),
        }
    }

    /// Applies a batch of entries. False if none of them tells of a change outside the state, made or about to be made.
    pub fn add(&mut self, batch: &[u8]) -> Result<bool, String> {
        let batch: Batch = serde_json::from_slice(batch).map_err(|_| "the journal's entries cannot be read")?;
        let only_looks = |entry: &Entry| match entry.kind {
            BEGIN => entry.operation.is_none(),
            kind => [REFRESHED, SECRETS_MANAGER, REBUILT_BASE].contains(&kind),
        };
        let acts = !batch.entries.iter().all(only_looks);
        for entry in batch.entries {
            self.apply(entry).map_err(|cause| format!("the journal is wrong: {cause}"))?;
        }
        Ok(acts)
    }

    fn apply(&mut self, entry: Entry) -> Result<(), String> {
        // Saved, it would make the whole state unreadable.
        if entry.state.as_ref().is_some_and(|state| !Resource(state).has_valid_urn()) {
            return Err("a resource has no valid URN".into());
        }
        if [SUCCESS, FAILURE, REFRESHED].contains(&entry.kind) {
            self.unfinished.remove(&entry.operation_id);
        }
        match entry.kind {
            BEGIN => self.unfinished.extend(entry.operation.map(|operation| (entry.operation_id, operation))),
            SUCCESS => {
                if let Some(state) = entry.state {
                    let position = self.new.slots.len();
                    self.positions.insert(entry.operation_id, position);
                    self.new.slots.push(None);
                    *self.new.slot(position)? = Some(state);
                }
                let flag = |name| {
                    move |slot: &mut Option<Value>| {
                        slot.iter_mut()
                            .filter_map(Value::as_object_mut)
                            .for_each(|state| drop(state.insert(String::from(name), true.into())));
                    }
                };
                self.edit(entry.delete_old, entry.delete_new, flag("delete"))?;
                self.edit(entry.pending_replacement_old, entry.pending_replacement_new, flag("pendingReplacement"))?;
                self.edit(entry.remove_old, entry.remove_new, |slot| *slot = None)?;
            }
            OUTPUTS if entry.state.is_none() => {}
            REFRESHED | OUTPUTS => self.edit(entry.remove_old, entry.remove_new, |slot| {
                if slot.is_some() {
                    slot.clone_from(&entry.state);
                }
            })?,
            NEW_BASE => {
                let base = Deployment::from_value(entry.new_snapshot.unwrap_or_default())?;
                self.old = Self::new(base).old;
            }
            REBUILT_BASE => *self = Self::new(self.deployment()),
            EXTENSION => {
                let extensions = self.rest.entry("extensions").or_insert_with(|| json!({}));
                let extension = entry.extension_ref.zip(entry.extension);
                extensions.as_object_mut().ok_or("`extensions` is not an object")?.extend(extension);
            }
            SNIPPETS => drop(self.rest.insert("snippets".into(), entry.snippets.unwrap_or_default())),
            // Every build sets its own secrets manager.
            FAILURE | SECRETS_MANAGER => {}
            kind => return Err(format!("its entries of kind {kind} are unknown; upgrade pulumi-coder")),
        }
        Ok(())
    }

    fn edit(
        &mut self,
        old: Option<usize>,
        new: Option<i64>,
        change: impl Fn(&mut Option<Value>),
    ) -> Result<(), String> {
        if let Some(position) = old {
            change(self.old.slot(position)?);
        }
        if let Some(operation) = new {
            let position = self.positions.get(&operation).ok_or(format!("operation {operation} never finished"))?;
            change(self.new.slot(*position)?);
        }
        Ok(())
    }

    fn rest(&self) -> Map<String, Value> {
        let mut rest = self.rest.clone();
        rest.insert("pending_operations".into(), self.unfinished.values().cloned().collect());
        rest
    }

    fn deployment(&self) -> Deployment {
        let resources = self.new.slots.iter().chain(&self.old.slots).flatten().cloned().collect();
        Deployment { resources, rest: self.rest() }
    }

    /// The deployment's JSON, as a gzip stream of several members.
    pub fn gzipped(&mut self) -> Vec<u8> {
        let closing = format!("],{}", &Value::Object(self.rest()).to_string()[1..]);
        let runs: Vec<&[u8]> = self.new.pack().chain(self.old.pack()).collect();
        [&self.opening[..], &runs.join(&self.comma[..]), &gzip(closing.as_bytes(), Compression::fast())].concat()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;

    use super::*;

    fn resource(name: &str) -> Value {
        json!({ "urn": format!("urn:pulumi:s::p::a:b:C::{name}") })
    }

    fn journal(old: usize) -> Journal {
        Journal::new(Deployment {
            resources: (0..old).map(|n| resource(&format!("old{n}"))).collect(),
            rest: Map::new(),
        })
    }

    fn add(journal: &mut Journal, entry: Value) -> Result<bool, String> {
        journal.add(json!({ "entries": [entry] }).to_string().as_bytes())
    }

    fn saved(journal: &mut Journal) -> Value {
        let mut text = String::new();
        flate2::read::MultiGzDecoder::new(&journal.gzipped()[..]).read_to_string(&mut text).unwrap();
        serde_json::from_str(&text).unwrap()
    }

    #[test]
    fn a_create_is_pending_until_it_succeeds_and_its_predecessor_stays_until_deleted() {
        let mut journal = journal(1);
        let operation = json!({ "type": "creating", "resource": resource("new") });
        add(&mut journal, json!({ "kind": 0, "operationID": 1, "operation": operation })).unwrap();
        assert_eq!(saved(&mut journal), json!({ "resources": [resource("old0")], "pending_operations": [operation] }));

        add(&mut journal, json!({ "kind": 1, "operationID": 1, "state": resource("new"), "deleteOld": 0 })).unwrap();
        let both = saved(&mut journal);
        assert_eq!((&both["resources"][0], &both["resources"][1]["delete"]), (&resource("new"), &json!(true)));

        add(&mut journal, json!({ "kind": 1, "operationID": 2, "removeOld": 0 })).unwrap();
        assert_eq!(saved(&mut journal), json!({ "resources": [resource("new")], "pending_operations": [] }));
    }

    #[test]
    fn a_state_that_is_no_resource_is_refused() {
        let refusal = add(&mut journal(0), json!({ "kind": 1, "operationID": 1, "state": 5 })).unwrap_err();
        assert!(refusal.contains("no valid URN"));
    }

    #[test]
    fn an_unknown_kind_is_refused() {
        assert!(add(&mut journal(0), json!({ "kind": 10, "operationID": 1 })).unwrap_err().contains("kind 10"));
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(32))]
        #[test]
        fn what_is_saved_in_runs_is_always_the_whole_deployment(
            entries in prop::collection::vec((0..8u32, 0..20i64, any::<bool>(), prop::option::of(0..45usize)), 0..60),
        ) {
            let mut journal = journal(40);
            for (kind, id, has_state, old) in entries {
                let state = has_state.then(|| resource(&format!("new{id}")));
                let _ = add(&mut journal, json!({ "kind": kind, "operationID": id, "state": state, "removeOld": old }));
                prop_assert_eq!(&saved(&mut journal)["resources"], &json!(journal.deployment().resources));
            }
        }
    }
}
