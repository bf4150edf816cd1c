//! Edits to a JSON document.

use serde_json::{Value, json};

use crate::{Edit, SECRET, flat};

pub(crate) fn apply(root: &mut Value, [kind, first, second, choice]: Edit) {
    let mut nodes = Vec::new();
    walk(root, String::new(), &mut nodes);
    let (path, target) = nodes[first % nodes.len()].clone();
    // A node under the same name elsewhere fits the format, and any other text can close a cycle.
    let name = |path: &str| path.rsplit('/').next().map(str::to_owned);
    let fits = |(other_path, other): &&(String, &Value)| match kind % 10 {
        0 | 1 => name(other_path) == name(&path),
        2 | 3 => other.is_string() == target.is_string(),
        _ => true,
    };
    let donors: Vec<_> = nodes.iter().filter(fits).collect();
    let donor = Some(donors[second % donors.len()].1).filter(|donor| !donor.to_string().contains(SECRET));
    let donor = donor.cloned().unwrap_or_default();

    let Some(node) = root.pointer_mut(&path) else { return };
    let damaged = |text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        flat::apply(&mut bytes, [choice, second, first, choice / 12]);
        String::from_utf8_lossy(&bytes).into_owned()
    };
    match (kind % 10, node) {
        (0..=4, node) => *node = donor,
        (5, node) => {
            // serde_json reads 128 levels.
            for _ in 0..1 << (second % 8) {
                *node = Value::Array(vec![node.take()]);
            }
        }
        (6 | 7, Value::String(text)) => *text = damaged(text),
        (6, Value::Array(items)) if !items.is_empty() => drop(items.remove(second % items.len())),
        (7, Value::Array(items)) if !items.is_empty() => {
            let item = items[second % items.len()].clone();
            items.extend(std::iter::repeat_n(item, 1 << (choice % 5)));
        }
        (6 | 7, Value::Object(members)) if !members.is_empty() => {
            let key = members.keys().nth(second % members.len()).cloned().unwrap_or_default();
            let member = members.shift_remove(&key).unwrap_or_default();
            if kind % 10 == 7 && !member.to_string().contains(SECRET) {
                members.insert(damaged(&key), member);
            }
        }
        (_, node) => {
            let others = json!([null, true, "", "é", [], [null], {}, {"": {}}, 0, -1, 0.5, 1e308, i64::MIN, u64::MAX]);
            *node = others[choice % others.as_array().map_or(1, Vec::len)].clone();
        }
    }
}

/// Lists every node with its JSON pointer.
fn walk<'a>(node: &'a Value, path: String, nodes: &mut Vec<(String, &'a Value)>) {
    match node {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, item)| walk(item, format!("{path}/{index}"), nodes));
        }
        Value::Object(members) => {
            for (key, member) in members {
                walk(member, format!("{path}/{}", key.replace('~', "~0").replace('/', "~1")), nodes);
            }
        }
        _ => {}
    }
    nodes.push((path, node));
}
