//! `pulumi-coder new`: writes a starter.

use std::{
    collections::BTreeSet,
    fs,
    path::{self, PathBuf},
};

use anyhow::{Context, Result, bail};
use pulumi_coder_runner::Project;

use crate::{Misuse, terminal, workspaces};

/// A project of one of these names would hand its variables to the provider of that name as settings.
const PROVIDER_NAMES: &str = "aws azure azure-native coder command compute digitalocean docker gcp hcloud incus kubernetes \
    libvirt linode nomad oci openstack pulumi random vsphere";

#[derive(clap::Args)]
pub struct Args {
    /// The starter: local, docker or kubernetes
    starter: String,
    /// The folder to write, which must be new or empty [default: the starter's name]
    directory: Option<PathBuf>,
    /// The program's language
    #[arg(short, long, value_enum, ignore_case = true, default_value = "python")]
    language: Language,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    #[value(alias = "py")]
    Python,
    #[value(aliases = ["ts", "nodejs"])]
    Typescript,
    Rust,
}

pub fn run(args: Args) -> Result<()> {
    let examples = match args.language {
        Language::Python => "examples/python",
        Language::Typescript => "examples/typescript",
        Language::Rust => "examples/rust",
    };
    let paths = pulumi_coder_assets::files(examples).into_iter();
    let starters: BTreeSet<_> = paths.filter_map(|(path, _)| Some(path.split_once('/')?.0)).collect();
    if !starters.contains(args.starter.as_str()) {
        let known = Vec::from_iter(starters).join(", ");
        bail!(Misuse(format!("there is no starter {:?}; use one of {known}", args.starter)));
    }
    let folder = args.directory.unwrap_or_else(|| PathBuf::from(&args.starter));
    let mut present = fs::read_dir(&folder).into_iter().flatten().flatten();
    if present.any(|entry| entry.file_name() != ".git") {
        bail!("{} is not empty; name a new folder", folder.display());
    }

    let cannot_write = || format!("cannot write {}", folder.display());
    pulumi_coder_assets::unpack(&format!("{examples}/{}", args.starter), &folder).with_context(cannot_write)?;
    let name = workspaces::name_after(&path::absolute(&folder)?);
    let name =
        if PROVIDER_NAMES.split(' ').any(|provider| provider == name) { format!("{name}-workspace") } else { name };
    // Quoted only where YAML would read it as something other than text.
    let name = serde_yaml_ng::to_string(&name)?;
    let project = fs::read_to_string(folder.join("Pulumi.yaml"))?;
    let rename = |line: &str| if line.starts_with("name:") { format!("name: {name}") } else { format!("{line}\n") };
    fs::write(folder.join("Pulumi.yaml"), project.lines().map(rename).collect::<String>())
        .with_context(cannot_write)?;
    pulumi_coder_runner::unpack_sdks(&folder, Project::read(&folder)?.language)?;

    let folder = folder.display().to_string();
    let quoted = if folder.contains(|c: char| !c.is_alphanumeric() && !"-_./".contains(c)) {
        format!("'{}'", folder.replace('\'', r"'\''"))
    } else {
        folder.clone()
    };
    terminal::output(format!("Wrote {folder}. Next:\n\n  pulumi-coder check {quoted}\n  pulumi-coder start {quoted}\n"))
}
