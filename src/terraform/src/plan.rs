//! `plan`: checks a build, previews it if Coder needs the answer, and saves what the later commands need.

use std::{fmt::Write, fs, path::Path};

use pulumi_coder_model::{PrebuildStage, Transition};
use pulumi_coder_protos::provisioner::ResourceReplacement;
use pulumi_coder_runner::{Job, Mirror, Preview, State};
use serde_json::{Value, json};

use crate::{
    command::PlanRequest,
    entries::{Entries, Moment, dot},
    environment::{Environment, Kind},
    error::{Error, Result, on},
    job_folder::{JobFolder, Saved},
    log::Log,
    plan_file::{Build, PlanFile},
    session, size,
};

pub(crate) fn run(folder: &JobFolder, request: PlanRequest, log: &Log) -> Result<()> {
    let out = folder.template().join(request.out.ok_or(Error::NotCoder)?);
    if let Some(flag) = request.unsupported {
        return Err(Error::Flag(flag));
    }
    let _announced = folder.announce_plan()?;
    let environment = Environment::of_process();
    let mut job = Job::new(folder.template().to_owned(), environment.context(request.destroy, folder.template())?);
    job.variables = request.variables;

    let kind = environment.kind();
    if kind == Kind::Import {
        return import(folder, job, &out, log);
    }
    let state = State::read(&folder.state_file())?;
    let (context, variables) = (job.context.clone(), job.variables.clone());
    let preview = session::run(job, log, async |runner, job| {
        // Coder hears of a claim's replacements only from the plan.
        if job.context.prebuild == PrebuildStage::Claim {
            return Ok(Some(runner.preview(job, state.as_ref()).await?));
        }
        Ok(runner.plan(job, state.as_ref()).await?.preview)
    })?;
    let build = (kind == Kind::Build).then_some(Build { context, variables, previewed: preview.is_some() });
    let (plan, entries) = describe(preview, "planned", build);
    folder.save(Saved::Graph, dot(&[&entries], Moment::Planned).as_bytes())?;
    plan.write(&out)
}

/// Coder plans an import twice, for start and then for stop. The runner checks the two together, so the first call
/// does all the work, and one graph serves both.
fn import(folder: &JobFolder, job: Job, out: &Path, log: &Log) -> Result<()> {
    let is_stop = job.context.transition == Transition::Stop;
    let stop_file = folder.path(Saved::StopPlan);
    if !is_stop || !stop_file.exists() {
        size::warn_if_near_limit(folder, log);
        let import = session::run(job, log, async |runner, job| Ok(runner.import(job, Mirror::Verify).await?))?;
        let (start, start_entries) = describe(Some(import.start), "start", None);
        let (stop, stop_entries) = describe(Some(import.stop), "stop", None);
        folder.save(Saved::Graph, dot(&[&start_entries, &stop_entries], Moment::Planned).as_bytes())?;
        stop.write(&stop_file)?;
        start.write(out)?;
    }
    if is_stop {
        fs::copy(&stop_file, out).map_err(on("write", out))?;
    }
    Ok(())
}

/// A preview holds no secret, which matters because Coder stores an import's plan.
fn describe(preview: Option<Preview>, prefix: &'static str, build: Option<Build>) -> (PlanFile, Entries) {
    let (graph, cost, replacements) =
        preview.map(|preview| (preview.graph, preview.daily_cost, preview.replacements)).unwrap_or_default();
    let mut entries = Entries::new(&graph, prefix);
    entries.bring_cost_to(cost);
    let document = json!({
        "format_version": "1.2",
        "planned_values": { "root_module": { "resources": entries.managed } },
        "prior_state": { "format_version": "1.0", "values": { "root_module": { "resources": entries.data } } },
        "resource_changes": replacements.iter().map(change).collect::<Vec<_>>(),
    });
    (PlanFile::new(build, document, text(&replacements)), entries)
}

/// Coder passes over a replacement that names no property.
fn paths(replacement: &ResourceReplacement) -> Vec<&str> {
    let paths: Vec<_> = replacement.paths.iter().map(String::as_str).collect();
    if paths.is_empty() { vec!["(unknown)"] } else { paths }
}

fn change(replacement: &ResourceReplacement) -> Value {
    let paths: Vec<_> = paths(replacement).into_iter().map(|path| [path]).collect();
    json!({
        "address": replacement.resource,
        "mode": "managed",
        "type": "pulumi_resource",
        "name": replacement.resource,
        "change": { "actions": ["delete", "create"], "replace_paths": paths },
    })
}

/// Coder raises the lines that say `# forces replacement` to warnings.
fn text(replacements: &[ResourceReplacement]) -> String {
    let mut text = String::new();
    for replacement in replacements {
        let _ = writeln!(text, "{} must be replaced", replacement.resource);
        for path in paths(replacement) {
            let _ = writeln!(text, "  ~ {path} # forces replacement");
        }
    }
    if text.is_empty() { "No replacement is known.\n".to_owned() } else { text }
}
