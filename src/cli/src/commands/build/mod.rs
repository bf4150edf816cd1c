//! `pulumi-coder start`, `stop` and `delete`: one build, with this program in the server's place.

mod context;

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, bail};
use pulumi_coder_model::{BuildContext, Transition};
use pulumi_coder_runner::{Host, Project, Remembered, Runner, State};
use uuid::Uuid;

use crate::{
    pool,
    terminal::{self, Reporting, Summary},
    variables::{Assignment, Variables},
    workspaces::{self, Workspace},
};

#[derive(clap::Args)]
pub struct Args {
    /// The template's folder
    #[arg(default_value = ".")]
    directory: PathBuf,
    /// A parameter's value. The workspace keeps it for later builds
    #[arg(short = 'p', long = "parameter", value_name = "NAME=VALUE", value_parser = Assignment)]
    parameters: Vec<(String, String)>,
    /// Take the values of a preset. A new workspace takes the default preset unless this is "none"
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    #[command(flatten)]
    variables: Variables,
    /// The workspace's name [default: after the template's folder]
    #[arg(short, long, value_name = "NAME")]
    workspace: Option<String>,
    /// The owner's username
    #[arg(long, value_name = "NAME")]
    owner: Option<String>,
    /// A JSON file with the rest of the build context
    #[arg(long, value_name = "FILE")]
    context: Option<PathBuf>,
    /// Keep the workspace's state in this file, not under PULUMI_CODER_HOME
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Show what the build would do, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the result as Coder's GraphComplete message, agent tokens included
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reporting: Reporting,
}

pub async fn run(args: Args, transition: Transition) -> Result<()> {
    let host = Host::from_env()?;
    let runner = Runner::new(host.clone());
    let given = args.context.as_deref().map(context::read).transpose()?.unwrap_or_default();
    let named = args.workspace.clone().or(Some(given.workspace.name.clone()).filter(|name| name != "default"));
    let workspace = Workspace::open(&host, &args.directory, named.as_deref(), args.state.as_deref())?;
    let mut state = State::read(&workspace.state_file)?;
    // Once a workspace is deleted, its name and its state file are free for a new one.
    let existing = state.as_ref().filter(|state| !state.is_empty());
    if existing.is_none() && transition == Transition::Stop && !args.dry_run {
        bail!("there is no workspace {:?} to stop; `pulumi-coder start` makes one", workspace.name);
    }

    if existing.is_none() && transition == Transition::Destroy {
        terminal::warn(&format!("there is no workspace {:?}, so there is nothing to delete", workspace.name));
    }

    let remembered = existing.map(|state| state.header.workspace.clone()).unwrap_or_default();
    // A prebuild has an id of its own.
    let may_claim = existing.is_none() && !args.dry_run && given.workspace.id == BuildContext::default().workspace.id;
    let mut claim = None;
    let mut context = BuildContext { transition, ..given };
    identify(&mut context, &remembered, named, &workspace, &args)?;
    let progress = args.reporting.start()?;
    let mut job = progress.job(&args.directory, context);
    job.variables = remembered.variables.clone();
    job.variables.extend(match Project::read(&args.directory) {
        Err(_) if transition == Transition::Destroy => args.variables.values()?,
        project => args.variables.values_for(&project?)?,
    });

    let mut asked: BTreeMap<_, _> = job.context.parameters.clone();
    asked.extend(args.parameters.iter().cloned());
    job.context.parameters = if transition == Transition::Start {
        let declarations = runner.declare(&job).await?;
        let stored = existing.map(|_| &remembered.parameters);
        let values = |asked| workspaces::parameter_values(&declarations, stored, args.preset.as_deref(), asked);
        let chosen = values(asked)?;
        if may_claim && chosen == values(BTreeMap::new())? {
            claim = args.preset.as_deref();
        }
        chosen
    } else {
        remembered.parameters.clone().into_iter().chain(asked).collect()
    };
    if existing.is_some() {
        job.context.previous_parameters = remembered.parameters;
    }
    if let Some(preset) = claim
        && let Some(claimed) = pool::claim(&host.home, &mut job, preset, &workspace.state_file)?
    {
        terminal::note(&format!("Claimed a prebuild of {preset:?}"));
        state = Some(claimed);
    }

    let (graph, declarations) = if args.dry_run {
        let preview = runner.preview(&job, state.as_ref()).await?;
        (preview.graph, preview.declarations)
    } else {
        let plan = runner.plan(&job, state.as_ref()).await?;
        drop(state);
        workspace.note_template()?;
        let applied = runner.apply(&job, plan.preview.is_some(), &workspace.state_file).await?;
        (applied.graph, applied.declarations)
    };
    let took = progress.finish();
    if transition == Transition::Destroy && !args.dry_run {
        workspace.remove()?;
    }
    if args.json {
        terminal::output_json(&graph)
    } else {
        terminal::output(
            Summary::of_build(&graph, &declarations, &job.context, (!args.dry_run).then_some(took)).to_string(),
        )
    }
}

/// Fills in who and what the build is for: what was given, else what the workspace had, else something new.
fn identify(
    context: &mut BuildContext,
    remembered: &Remembered,
    name: Option<String>,
    workspace: &Workspace,
    args: &Args,
) -> Result<()> {
    let unset = BuildContext::default();
    let first = |choices: [Option<&String>; 3]| choices.into_iter().flatten().find(|text| !text.is_empty()).cloned();
    let fresh = || Uuid::new_v4().to_string();
    let given_id = Some(&context.workspace.id).filter(|&id| *id != unset.workspace.id);
    if given_id.is_some_and(|id| !remembered.id.is_empty() && *id != remembered.id) {
        bail!("the context is for another workspace than {:?}, whose id is {}", workspace.name, remembered.id);
    }
    context.workspace.id = first([given_id, Some(&remembered.id), None]).unwrap_or_else(fresh);
    context.workspace.name = first([name.as_ref(), Some(&remembered.name), Some(&workspace.name)]).unwrap_or_default();
    let given_owner = Some(&context.owner.name).filter(|&name| *name != unset.owner.name);
    context.owner.name = first([args.owner.as_ref(), given_owner, Some(&remembered.owner)]).unwrap_or(unset.owner.name);
    let given_owner_id = Some(&context.owner.id).filter(|&id| *id != unset.owner.id);
    context.owner.id = first([given_owner_id, Some(&remembered.owner_id), None]).unwrap_or_else(fresh);
    if context.workspace.build_id.is_empty() {
        context.workspace.build_id = fresh();
    }
    if context.workspace.template_name.is_empty() {
        context.workspace.template_name =
            Project::read(&args.directory).map(|project| project.name).unwrap_or_default();
    }
    if context.owner.groups.is_empty() {
        context.owner.groups.push("Everyone".to_owned());
    }
    Ok(())
}
