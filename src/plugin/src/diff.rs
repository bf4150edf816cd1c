//! What changed between a resource's old and new inputs, and whether that replaces it.

use std::collections::{BTreeMap, BTreeSet};

use pulumi_rpc_protos::{DiffResponse, PropertyDiff, diff_response::DiffChanges, property_diff::Kind};

use crate::{Map, Replace, Value, asset::is_asset, marks::join};

/// The changed properties of one resource, by top-level name. An unknown counts as changed.
#[derive(Debug, Default)]
pub struct Diff {
    changes: BTreeMap<String, Change>,
    delete_first: bool,
}

#[derive(Debug, Default)]
struct Change {
    replace: bool,
    /// The changed inputs at or under the property. There are none when a resource reported the change itself.
    paths: Vec<(String, Kind)>,
}

impl Diff {
    pub(crate) fn between(old: &Map, new: &Map, replace: Replace) -> Self {
        let mut changes = BTreeMap::new();
        for name in keys(old, new) {
            let mut paths = Vec::new();
            compare(old.get(name), new.get(name), join("", name), &mut paths);
            if !paths.is_empty() {
                changes.insert(name.clone(), Change { replace: replace.applies_to(name), paths });
            }
        }
        Self { changes, delete_first: false }
    }

    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Whether the property `name` changed.
    pub fn changed(&self, name: &str) -> bool {
        self.changes.contains_key(name)
    }

    /// The names of the changed properties.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.changes.keys().map(String::as_str)
    }

    /// Whether any change replaces the resource.
    pub fn replaces(&self) -> bool {
        self.changes.values().any(|change| change.replace)
    }

    /// Reports the input or output `name` as changing in place.
    pub fn update(&mut self, name: &str) {
        self.changes.entry(name.to_owned()).or_default().replace = false;
    }

    /// Reports the input or output `name` as replacing the resource.
    pub fn replace(&mut self, name: &str) {
        self.changes.entry(name.to_owned()).or_default().replace = true;
    }

    /// Reports `name` as unchanged.
    pub fn ignore(&mut self, name: &str) {
        self.changes.remove(name);
    }

    /// Has a replacement delete the old resource before it creates the new one.
    pub fn delete_before_replace(&mut self) {
        self.delete_first = true;
    }

    pub(crate) fn into_response(self) -> DiffResponse {
        let changes = if self.is_empty() { DiffChanges::DiffNone } else { DiffChanges::DiffSome };
        let mut response = DiffResponse {
            changes: changes.into(),
            delete_before_replace: self.delete_first && self.replaces(),
            has_detailed_diff: true,
            ..DiffResponse::default()
        };
        for (name, Change { replace, mut paths }) in self.changes {
            let input_diff = !paths.is_empty();
            if !input_diff {
                paths.push((join("", &name), Kind::Update));
            }
            for (path, kind) in paths {
                let kind = match kind {
                    Kind::Add if replace => Kind::AddReplace,
                    Kind::Delete if replace => Kind::DeleteReplace,
                    Kind::Update if replace => Kind::UpdateReplace,
                    kind => kind,
                };
                response.detailed_diff.insert(path, PropertyDiff { kind: kind.into(), input_diff });
            }
            if replace {
                response.replaces.push(name.clone());
            }
            response.diffs.push(name);
        }
        response
    }
}

fn keys<'a>(old: &'a Map, new: &'a Map) -> BTreeSet<&'a String> {
    old.keys().chain(new.keys()).collect()
}

fn compare(old: Option<&Value>, new: Option<&Value>, path: String, changed: &mut Vec<(String, Kind)>) {
    let (old, new) = match (old, new) {
        (None, None) => return,
        (None, Some(_)) => return changed.push((path, Kind::Add)),
        (Some(_), None) => return changed.push((path, Kind::Delete)),
        (Some(old), Some(new)) => (old, new),
    };
    let same = match (old, new) {
        (_, Value::Unknown) => false,
        // The keys inside a secret are secret too, so it changes as a whole.
        (Value::Secret(_), _) | (_, Value::Secret(_)) => {
            let mut inside = Vec::new();
            compare(Some(old.exposed()), Some(new.exposed()), String::new(), &mut inside);
            inside.is_empty()
        }
        _ if is_asset(old) && is_asset(new) => match (old.get("hash"), new.get("hash")) {
            (Some(old), Some(new)) => old == new,
            _ => old == new,
        },
        (Value::Object(old), Value::Object(new)) => {
            keys(old, new).into_iter().for_each(|key| compare(old.get(key), new.get(key), join(&path, key), changed));
            true
        }
        (Value::Array(old), Value::Array(new)) => {
            let length = old.len().max(new.len());
            (0..length).for_each(|at| compare(old.get(at), new.get(at), format!("{path}[{at}]"), changed));
            true
        }
        _ => old == new,
    };
    if !same {
        changed.push((path, Kind::Update));
    }
}
