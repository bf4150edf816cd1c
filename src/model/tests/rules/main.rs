//! Coder's rules, as tables.

#![allow(clippy::unwrap_used)]

mod context;
mod declarations;
mod fuzz;
mod parameters;
mod resources;
mod schedules;

use pulumi_coder_model::Rules;
use pulumi_coder_plugin::{Check, decode, from_deployment};
use serde_json::Value as Json;

/// `base` with the properties of `changes`.
fn with(base: &Json, changes: Json) -> Json {
    let mut merged = base.clone();
    merged.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    merged
}

fn checked<T: Rules>(inputs: &Json) -> Check {
    let decoded = decode::<T>(&from_deployment(inputs).unwrap()).unwrap();
    let mut check = Check::new(decoded.marks, decoded.faults);
    decoded.value.check(&mut check);
    check
}

/// Each case changes `base`, and gives the start of the one failure or warning that follows, or "" for none.
#[track_caller]
fn table<T: Rules>(base: Json, cases: impl IntoIterator<Item = (Json, &'static str)>) {
    for (changes, expected) in cases {
        let check = checked::<T>(&with(&base, changes.clone()));
        let warnings = check.warnings().iter().map(|warning| format!("warning: {warning}"));
        let found: Vec<_> = check.failures().iter().cloned().chain(warnings).collect();
        let matches =
            if expected.is_empty() { found.is_empty() } else { found.len() == 1 && found[0].starts_with(expected) };
        assert!(matches, "{changes} gave {found:?}, not {expected:?}");
    }
}
