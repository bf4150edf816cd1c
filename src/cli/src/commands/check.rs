//! `pulumi-coder check`: Coder's template import, at the author's desk.

use std::path::PathBuf;

use anyhow::Result;
use pulumi_coder_model::BuildContext;
use pulumi_coder_runner::{Host, Import, Job, Mirror, Project, Runner, template};

use crate::{
    terminal::{self, Reporting, Summary},
    variables::Variables,
};

#[derive(clap::Args)]
pub struct Args {
    /// The template's folder
    #[arg(default_value = ".")]
    directory: PathBuf,
    /// Fail if coder.tf is missing or stale, instead of rewriting it
    #[arg(long)]
    frozen: bool,
    /// Only rewrite coder.tf, using no provider but ours and so no credentials
    #[arg(long, conflicts_with_all = ["frozen", "json"])]
    offline: bool,
    /// Print the start plan as Coder's GraphComplete message
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variables: Variables,
    #[command(flatten)]
    reporting: Reporting,
}

pub async fn run(args: Args) -> Result<()> {
    let runner = Runner::new(Host::from_env()?);
    let progress = args.reporting.start()?;
    let mut job = progress.job(&args.directory, BuildContext::default());
    job.variables = args.variables.values_for(&Project::read(&args.directory)?)?;
    if args.offline {
        runner.write_mirror_offline(&job).await?;
        progress.finish();
        return terminal::output("coder.tf is up to date. The plans were not checked.\n");
    }
    let import = check(&runner, &job, if args.frozen { Mirror::Verify } else { Mirror::Write }).await?;
    progress.finish();
    let graph = &import.start.graph;
    if args.json {
        terminal::output_json(graph)
    } else {
        terminal::output(Summary::of_template(graph, &import.start.declarations).to_string())
    }
}

/// Imports the job's template, and looks for what would go wrong only later.
pub async fn check(runner: &Runner, job: &Job, mirror: Mirror) -> Result<Import> {
    let unpacked = pulumi_coder_runner::unpack_sdks(&job.template, Project::read(&job.template)?.language);
    // They are for editors, and a frozen check may well run on a checkout that is read-only.
    if mirror == Mirror::Write {
        unpacked?;
    }
    for file in template::files(&job.template)? {
        if file.iter().count() == 1 && file.extension() == Some("tf".as_ref()) && file != *template::MIRROR {
            terminal::warn(&format!("{} is not run, but Coder's form reads it; remove it", file.display()));
        }
    }
    let import = runner.import(job, mirror).await?;
    runner.probe(job).await?;
    Ok(import)
}
