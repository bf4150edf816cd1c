//! What a typed struct cannot say about its fields: which are unknown, secret or written by the program.

use std::collections::BTreeSet;

/// Facts about decoded properties, by path: `env.HOME`, `options[2].value`.
///
/// An unknown property decodes as its default, or else as an empty value of its type. Ask here before relying on one.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub(crate) unknown: Vec<String>,
    pub(crate) secret: Vec<String>,
    pub(crate) written: BTreeSet<String>,
}

impl Marks {
    /// Whether `path` and all inside it are known. The empty path asks about every property.
    pub fn is_known(&self, path: &str) -> bool {
        !self.unknown.iter().any(|marked| overlap(marked, path))
    }

    /// Whether `path` is a secret, lies inside one or holds one. The empty path asks about every property.
    pub fn is_secret(&self, path: &str) -> bool {
        self.secret.iter().any(|marked| overlap(marked, path))
    }

    /// Whether the program wrote the property at `path`, even as its default. An unknown may yet turn out absent.
    pub fn is_given(&self, path: &str) -> bool {
        self.written.contains(path) && !self.is_placeholder(path)
    }

    /// Whether `path` is unknown as a whole, rather than only in some part.
    pub fn is_placeholder(&self, path: &str) -> bool {
        self.unknown.iter().any(|marked| holds(marked, path))
    }
}

fn holds(outer: &str, inner: &str) -> bool {
    outer.is_empty() || inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

fn overlap(one: &str, other: &str) -> bool {
    holds(one, other) || holds(other, one)
}

/// The path of the property `key` of the object at `path`, as the engine parses paths.
pub(crate) fn join(path: &str, key: &str) -> String {
    if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') {
        format!("{path}[\"{}\"]", key.replace('"', "\\\""))
    } else if path.is_empty() {
        key.to_owned()
    } else {
        format!("{path}.{key}")
    }
}
