//! `push`: checks a template, packs it, and uploads it to Coder.

mod client;
mod exclusions;
mod follow;
mod login;
mod manifests;
mod pack;
mod upload;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pulumi_coder_mirror::FILE_NAME;
use pulumi_coder_model::BuildContext;
use pulumi_coder_runner::{Error, Host, Job, Mirror, Project, Runner};

use self::{pack::Archive, upload::Destination};
use super::check::check;
use crate::{
    terminal::{Reporting, note, warn},
    variables::Variables,
};

#[derive(clap::Args)]
pub struct Args {
    /// The template's name in Coder, or its folder [default: the folder's name]
    template: Option<String>,
    /// The template's folder
    #[arg(long, short, value_name = "DIR")]
    directory: Option<PathBuf>,
    #[command(flatten)]
    variables: Variables,
    /// Do not run the template here first
    #[arg(long)]
    no_check: bool,
    /// Do not warn about dependencies that are not locked
    #[arg(long)]
    ignore_lockfile: bool,
    /// Only pack, into this tar file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Accepted for scripts written for `coder templates push`: nothing is ever asked
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    version: upload::Flags,
    #[command(flatten)]
    login: login::Flags,
}

pub async fn run(args: Args) -> Result<()> {
    let (folder, name) = args.folder_and_name()?;
    let project = Project::read(&folder)?;
    let variables = args.variables.values_for(&project)?;
    // Before the check, which can take minutes.
    let destination = match args.output {
        None => Some(Destination::find(&args.login.resolve()?, name).await?),
        Some(_) => None,
    };
    let progress = args.reporting.start()?;
    let job = Job { variables, ..progress.job(&folder, BuildContext::default()) };
    if !args.no_check {
        check_here(&job, destination.as_ref().is_some_and(Destination::is_new)).await?;
    }
    progress.finish();
    let archive = args.pack(&folder)?;
    if let Some(destination) = destination {
        destination.upload(&args.version, &job, archive.tar).await?;
    } else if let Some(output) = &args.output {
        fs::write(output, &archive.tar).with_context(|| format!("cannot write {}", output.display()))?;
    }
    Ok(())
}

async fn check_here(job: &Job, is_new: bool) -> Result<()> {
    let runner = Runner::new(Host::from_env()?);
    let Err(error) = check(&runner, job, Mirror::Write).await else { return Ok(()) };
    let names = match error.downcast_ref() {
        // Coder keeps values from one version to the next, and never gives the secret ones back.
        Some(Error::MissingVariables(names)) if !is_new => names.join(", "),
        _ => return Err(error),
    };
    runner.write_mirror_offline(job).await?;
    note(&format!("Without {names}, only {FILE_NAME} was checked here. Coder's import checks the plans."));
    Ok(())
}

impl Args {
    /// Coder's command takes a name, and our others take a folder. Either will do.
    fn folder_and_name(&self) -> Result<(PathBuf, String)> {
        let is_folder = |text: &&String| {
            self.directory.is_none()
                && (text.contains(['/', '.']) || (Project::is_in(text.as_ref()) && !Project::is_in(".".as_ref())))
        };
        let (folder, name) = match self.template.as_ref().filter(is_folder) {
            Some(folder) => (PathBuf::from(folder), None),
            None => (self.directory.clone().unwrap_or(".".into()), self.template.clone()),
        };
        ensure!(folder != Path::new("-"), "push packs a folder itself; give a tar to `coder templates push -d -`");
        let folder = fs::canonicalize(&folder).with_context(|| format!("cannot open {}", folder.display()))?;
        let name = name.unwrap_or_else(|| exclusions::name_of(&folder));
        Ok((folder, name))
    }

    fn pack(&self, folder: &Path) -> Result<Archive> {
        ensure!(
            folder.join(FILE_NAME).exists(),
            "{} has no {FILE_NAME}, so Coder's form would be empty; run `pulumi-coder check`",
            folder.display()
        );
        let own_files: Vec<_> = self.output.iter().chain(&self.variables.files).map(PathBuf::as_path).collect();
        let archive = pack::pack(folder, &own_files)?;
        for (path, reason) in &archive.withheld {
            note(&format!("Left out {}: {reason}.", path.display()));
        }
        for advice in archive.unlocked.iter().filter(|_| !self.ignore_lockfile) {
            warn(&format!("dependencies are not locked, so two hosts may install different ones: {advice}"));
        }
        note(&format!("Packed {} files in {} KiB.", archive.files, archive.tar.len().div_ceil(1024)));
        Ok(archive)
    }
}
