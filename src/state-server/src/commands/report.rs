//! A preview's counts, as GitLab's `artifacts:reports:terraform` wants them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pulumi_coder_text as text;
use serde::{Deserialize, de::IgnoredAny};

use crate::error::{Error, Result};

/// GitLab's cap on each count.
const MOST: u64 = 999_999;
const MAX_MIB: u64 = 256;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Preview {
    change_summary: Option<BTreeMap<String, u32>>,
    duration: Option<IgnoredAny>,
    #[serde(default)]
    diagnostics: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    severity: Option<String>,
}

pub fn run(files: &[PathBuf]) -> Result<String> {
    let mut previews = Vec::new();
    for path in files {
        previews.push(changes(path, text::read_lossy(path, MAX_MIB))?);
    }
    if files.is_empty() {
        previews.push(changes("standard input".as_ref(), text::read_from(std::io::stdin(), MAX_MIB))?);
    }
    let total = |steps: &[&str]| {
        let counts = previews.iter().flat_map(|changes| steps.iter().filter_map(|step| changes.get(*step)));
        counts.map(|count| u64::from(*count)).sum::<u64>().min(MOST)
    };
    let (create, update, delete) = (total(&["create", "replace"]), total(&["update"]), total(&["delete", "replace"]));
    Ok(format!("{}\n", serde_json::json!({ "create": create, "update": update, "delete": delete })))
}

fn changes(path: &Path, text: std::io::Result<String>) -> Result<BTreeMap<String, u32>> {
    let preview = serde_json::from_str::<Preview>(&text.map_err(|error| Error::file(path, error))?);
    let preview = preview.ok().filter(|preview| preview.change_summary.is_some() || preview.duration.is_some());
    let preview = preview.ok_or_else(|| Error::file(path, "this is not the output of `pulumi preview --json`"))?;
    // A failed preview stops early, and its counts would tell reviewers that little changes.
    if preview.diagnostics.iter().any(|diagnostic| diagnostic.severity.as_deref() == Some("error")) {
        return Err(Error::file(path, "the preview failed, so its counts are incomplete; see its `diagnostics`"));
    }
    Ok(preview.change_summary.unwrap_or_default())
}
