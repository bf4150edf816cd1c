//! Gathers what is wrong with a resource's inputs, so that it is all reported at once.

use std::{fmt::Display, ops::Deref};

use serde::Serialize;
use serde_json::Value as Json;

use crate::{Map, Marks, REDACTED, Value};

/// The findings about one set of inputs. It also answers the questions of [`Marks`].
///
/// A finding about an unknown property is dropped, so a rule on one property needs no guard. A rule that compares
/// several asks [`Marks::is_known`] about the others.
#[derive(Debug, Default)]
pub struct Check {
    marks: Marks,
    pub(crate) failures: Vec<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) computed: Map,
}

impl Check {
    /// Starts from what [`decode`](crate::decode) found.
    pub fn new(marks: Marks, faults: Vec<String>) -> Self {
        Self { marks, failures: faults, ..Self::default() }
    }

    /// Fails with "`path` `reason`". The reason must not quote a value: [`Self::reject`] does that safely.
    pub fn fail(&mut self, path: &str, reason: impl Display) {
        if !self.marks.is_placeholder(path) {
            self.failures.push(sentence(path, reason));
        }
    }

    /// Fails with "`path` is `value`; `advice`", hiding the value if it is secret.
    pub fn reject(&mut self, path: &str, value: impl Serialize, advice: impl Display) {
        self.fail(path, format!("is {}; {advice}", self.show(path, value)));
    }

    /// Warns with "`path` `reason`".
    pub fn warn(&mut self, path: &str, reason: impl Display) {
        if !self.marks.is_placeholder(path) {
            self.warnings.push(sentence(path, reason));
        }
    }

    /// `value`, which came from `path`, as a message may quote it.
    pub fn show(&self, path: &str, value: impl Serialize) -> String {
        show(&serde_json::to_value(value).unwrap_or_default(), self.marks.is_secret(path))
    }

    /// Sets the input `name`, which then is diffed and saved like any other. It may be [`Value::Unknown`].
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.computed.insert(name.to_owned(), value.into());
    }

    /// The failures so far.
    pub fn failures(&self) -> &[String] {
        &self.failures
    }

    /// The warnings so far.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Deref for Check {
    type Target = Marks;

    fn deref(&self) -> &Marks {
        &self.marks
    }
}

fn sentence(path: &str, reason: impl Display) -> String {
    if path.is_empty() { reason.to_string() } else { format!("{path} {reason}") }
}

/// A value for a message: never a secret, and never longer than a line.
pub(crate) fn show(value: &Json, secret: bool) -> String {
    const LONGEST: usize = 80;
    if secret {
        return REDACTED.to_owned();
    }
    let text = value.to_string();
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text,
    }
}
