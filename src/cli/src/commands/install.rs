//! `install`: registers our plugins with Pulumi, or sets up the stand-in `terraform`.

use std::{
    env, fs,
    os::unix::fs::symlink,
    path::{self, Path, PathBuf},
    process::Stdio,
};

use anyhow::{Context, Result, ensure};
use pulumi_coder_runner::Host;
use pulumi_coder_terraform::{NAME, real};
use tokio::process::Command;

use crate::terminal::note;

const PLUGINS: [[&str; 2]; 3] = [["resource", "coder"], ["resource", "compute"], ["language", "rust"]];

#[derive(clap::Args)]
pub struct Args {
    /// Put the stand-in `terraform` in this folder, which must come first on the Coder server's PATH. Without this,
    /// the plugins are registered for plain `pulumi up`
    #[arg(long, value_name = "DIR")]
    terraform: Option<PathBuf>,
}

pub async fn run(args: Args) -> Result<()> {
    let own = env::current_exe().and_then(fs::canonicalize).context("cannot find this program's own file")?;
    match args.terraform {
        Some(folder) => stand_in(&own, &path::absolute(folder)?),
        None => plugins(&own).await,
    }
}

/// A link and not a copy, so that upgrading `pulumi-coder` upgrades the stand-in.
fn stand_in(own: &Path, folder: &Path) -> Result<()> {
    let link = folder.join(NAME);
    ensure!(
        !link.exists() || real::is_stand_in(&link),
        "{} is another program, which Terraform templates may need; give a folder of its own, such as \
         /usr/local/lib/pulumi-coder, and put that first on PATH",
        link.display()
    );
    // Renamed into place, so that a running Coder never finds it missing.
    let fresh = folder.join(format!(".{NAME}.{}", std::process::id()));
    fs::create_dir_all(folder)
        .and_then(|()| symlink(own, &fresh))
        .and_then(|()| fs::rename(&fresh, &link))
        .with_context(|| format!("cannot create {}", link.display()))?;

    note(&format!("Linked {} to {}.", link.display(), own.display()));
    match real::find() {
        Some(real) => note(&format!("Terraform templates will go on to {}.", real.display())),
        None => note("No real Terraform is on PATH. Terraform templates need one there, or in PULUMI_CODER_TERRAFORM."),
    }
    note(&format!("Put {} first on the Coder server's PATH and restart it.", folder.display()));
    note("Then run `pulumi-coder doctor` as its user.");
    Ok(())
}

async fn plugins(own: &Path) -> Result<()> {
    let (pulumi, version) = (Host::from_env()?.pulumi()?, env!("CARGO_PKG_VERSION"));
    let files = PLUGINS.map(|[kind, name]| own.with_file_name(format!("pulumi-{kind}-{name}")));
    for file in &files {
        ensure!(file.is_file(), "{} is missing; install all of pulumi-coder's binaries in one folder", file.display());
    }
    for ([kind, name], file) in PLUGINS.iter().zip(&files) {
        let mut install = Command::new(&pulumi);
        install.args(["plugin", "install", kind, name, version, "--reinstall", "--file"]).arg(file);
        let output = install.env("PULUMI_SKIP_UPDATE_CHECK", "true").stdin(Stdio::null()).output().await;
        let output = output.with_context(|| format!("cannot run {}", pulumi.display()))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "Pulumi refused the {kind} plugin {name}: {}", complaint.trim());
        note(&format!("Registered the {kind} plugin {name} {version}."));
    }
    Ok(())
}
