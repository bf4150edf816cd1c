//! `show` and `graph`, which print what `plan` and `apply` saved.

use std::{
    io::{self, Write},
    path::Path,
};

use pulumi_coder_protos::provisioner::GraphComplete;
use pulumi_coder_runner::State;
use serde_json::json;

use crate::{
    entries::{Entries, Moment, dot},
    error::{Error, Result},
    job_folder::{JobFolder, Saved},
    plan_file::PlanFile,
};

pub(crate) fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(Error::System)
}

pub(crate) fn plan(path: &Path, json: bool) -> Result<()> {
    let plan = PlanFile::read(path)?;
    print(if json { format!("{}\n", plan.document) } else { plan.text }.as_bytes())
}

pub(crate) fn state(folder: &JobFolder) -> Result<()> {
    if let Some(document) = folder.read(Saved::State)? {
        return print(&document);
    }
    // No apply came first: Coder is deleting a workspace that has no state.
    let graph = State::read(&folder.state_file())?.map(|state| state.graph()).transpose()?;
    print(save_state(folder, &graph.unwrap_or_default())?.as_bytes())
}

/// Saves the answers to `show -json` and `graph` for a finished build, and returns the first.
pub(crate) fn save_state(folder: &JobFolder, graph: &GraphComplete) -> Result<String> {
    let entries = Entries::new(graph, "built");
    let mut document = json!({ "format_version": "1.0" });
    if !entries.is_empty() {
        document["values"] = json!({ "root_module": { "resources": entries.all() } });
    }
    let document = format!("{document}\n");
    folder.save(Saved::Graph, dot(&[&entries], Moment::Applied).as_bytes())?;
    folder.save(Saved::State, document.as_bytes())?;
    Ok(document)
}

pub(crate) fn graph(folder: &JobFolder) -> Result<()> {
    folder.wait_for_plan()?;
    print(&folder.read(Saved::Graph)?.unwrap_or_else(|| dot(&[], Moment::Planned).into_bytes()))
}
