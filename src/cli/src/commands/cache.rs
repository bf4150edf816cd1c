//! `pulumi-coder cache`: the dependencies, compiled programs and plugins that this host has prepared.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::{HumanBytes, HumanDuration};
use pulumi_coder_model::BuildContext;
use pulumi_coder_runner::{Host, Listed, Project, Runner};

use crate::{
    terminal::{self, Reporting},
    variables::Variables,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the entries, the longest unused first
    List,
    /// Prepare a template, so that its builds download and compile nothing
    Warm {
        /// The template's folder
        #[arg(default_value = ".")]
        directory: PathBuf,
        #[command(flatten)]
        variables: Variables,
        #[command(flatten)]
        reporting: Reporting,
    },
    /// Remove the longest unused entries. Those in use stay
    Prune {
        /// How much to keep [default: PULUMI_CODER_CACHE_MIB]
        #[arg(long, value_name = "MIB")]
        keep: Option<u64>,
        /// Keep nothing
        #[arg(long, conflicts_with = "keep")]
        all: bool,
    },
    /// Write the whole cache to an archive, for a host on a closed network
    Export {
        /// The archive to write
        file: PathBuf,
    },
    /// Add an archive's entries. Its host must have had the same system and interpreters
    Import {
        /// The archive to read
        file: PathBuf,
    },
}

pub async fn run(args: Args) -> Result<()> {
    let runner = Runner::new(Host::from_env()?);
    let cache = runner.cache()?;
    let size = |entries: &[Listed]| HumanBytes(entries.iter().map(|entry| entry.size).sum());
    terminal::output(match args.command {
        Command::List => {
            let entries = cache.list();
            let rows = entries.iter().map(|entry| {
                let name = entry.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let used = format!("used {} ago", HumanDuration(entry.used.elapsed().unwrap_or_default()));
                [entry.kind.clone(), name, HumanBytes(entry.size).to_string(), used]
            });
            let total =
                format!("{} entries, {} of at most {}", entries.len(), size(&entries), HumanBytes(cache.limit()));
            format!("{}{total}\n", terminal::table(rows.collect()))
        }
        Command::Warm { directory, variables, reporting } => {
            let progress = reporting.start()?;
            let mut job = progress.job(&directory, BuildContext::default());
            job.variables = variables.values_for(&Project::read(&directory)?)?;
            runner.declare(&job).await?;
            progress.finish();
            format!("{} is prepared.\n", directory.display())
        }
        Command::Prune { keep, all } => {
            let limit = if all { 0 } else { keep.map_or(cache.limit(), |keep| keep.saturating_mul(1 << 20)) };
            let removed = cache.prune(limit)?;
            format!("Removed {} entries, {}.\n", removed.len(), size(&removed))
        }
        Command::Export { file } => format!("Wrote {} entries to {}.\n", cache.export(&file)?, file.display()),
        Command::Import { file } => format!("Added {} entries.\n", cache.import(&file)?),
    })
}
