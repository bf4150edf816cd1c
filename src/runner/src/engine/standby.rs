//! Provider plugins that are started ahead of their build.
//!
//! The engine starts one process for each instance of a provider. It is pointed at a script in the plugin's place: the
//! first time, that names the port of the process that is already waiting, and after that it runs the real plugin.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use serde_json::{Map, Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio_util::task::AbortOnDropHandle;

use super::{Launch, stage::Stage};
use crate::{
    Result,
    error::Doing,
    files,
    plugins::Installed,
    process::{Pipes, Process},
};

const SCRIPT: &str = r#"#!/bin/sh
here=${0%/*}
if [ -s "$here/port" ] && mkdir "$here/taken" 2>/dev/null; then
  cat "$here/port"
  exec sleep 2147483647
fi
exec "$here/real/${0##*/}" "$@"
"#;

/// A waiting plugin, which ends when this is dropped.
pub(super) struct Standby {
    process: Process,
    folder: PathBuf,
    installed: Installed,
    _output: AbortOnDropHandle<()>,
}

impl Standby {
    /// Starts `installed` as the engine would. None if it is not a plain executable.
    pub fn start(installed: &Installed, launch: &Launch, stage: &Stage, home: &Path) -> Result<Option<Self>> {
        let name = format!("pulumi-resource-{}", installed.name);
        let real = installed.entry.path.join(&name);
        if !real.is_file() {
            return Ok(None);
        }
        let folder = stage.folder.path.join("standby").join(format!("{}-{}", installed.name, installed.version));
        files::write(&folder.join(&name), SCRIPT)?;
        fs::set_permissions(folder.join(&name), fs::Permissions::from_mode(0o755)).on("write", &folder)?;
        std::os::unix::fs::symlink(&installed.entry.path, folder.join("real")).on("link", &folder)?;

        let settings = launch.prepared.template.iter().flat_map(|template| &template.project.provider_config);
        let own =
            settings.filter_map(|(key, value)| Some((key.strip_prefix(&installed.name)?.strip_prefix(':')?, value)));
        let config: Map<_, _> = own.map(|(key, value)| (key.to_owned(), value.clone())).collect();
        let mut command = launch.host.command(real);
        command.arg(&stage.address).current_dir(stage.program_folder());
        command.env("PULUMI_HOME", home).env("PULUMI_CONFIG", Value::Object(config).to_string());
        let (process, Pipes { stdout, stderr, .. }) = Process::spawn(command)?;
        process.note_in(&stage.folder.path)?;

        let (port_file, log) = (folder.join("port"), stage.log.clone());
        let output = tokio::spawn(async move {
            let (mut stdout, mut port) = (BufReader::new(stdout), String::new());
            if stdout.read_line(&mut port).await.is_ok() && port.trim().parse::<u16>().is_ok() {
                let _ = files::replace(&port_file, port.as_bytes(), false);
            }
            // What it prints waits in its pipes until there is a build to report it to.
            let log = log.wait().await;
            tokio::join!(log.lines(stdout, |line| log.info(line)), log.lines(stderr, |line| log.info(line)));
        });
        Ok(Some(Self { process, folder, installed: installed.clone(), _output: AbortOnDropHandle::new(output) }))
    }

    /// Its entry under `plugins.providers`, which the engine takes for this version alone.
    pub fn project_entry(&self) -> Value {
        json!({ "name": self.installed.name, "version": self.installed.version, "path": self.folder })
    }

    pub fn is_running(&mut self) -> bool {
        self.process.is_running()
    }

    pub fn memory(&self) -> Option<u64> {
        self.process.memory()
    }

    /// Ends the plugin after a build that went well. What it left running in the background was meant to stay.
    pub fn dismiss(self) {
        self.process.kill_alone();
    }
}
