//! `pulumi-coder serve` against the stand-in Coder server, and `pulumi-coder pool`.

#![allow(clippy::unwrap_used)]

mod connecting;
mod jobs;
mod lifecycle;
mod never_losing_state;
mod pool;
mod secrets;
mod socket;

use std::{
    fs,
    path::{Path, PathBuf},
};

use pulumi_coder_tests::{
    Sandbox, checkout,
    coder_server::{CoderServer, Daemon},
    wait_until,
};
use serde_json::{Value, json};

/// A server with one daemon connected.
struct Rig {
    daemon: Daemon,
    server: CoderServer,
    sandbox: Sandbox,
}

impl Rig {
    fn start(settings: Value, arguments: &[&str]) -> Option<Self> {
        let (server, sandbox) = (CoderServer::start(settings)?, Sandbox::default());
        Some(Self { daemon: server.daemon(&sandbox, arguments), server, sandbox })
    }

    fn plain() -> Option<Self> {
        Self::start(json!({}), &[])
    }

    /// The state that the server has for the default workspace.
    fn state(&self) -> Vec<u8> {
        let path = self.sandbox.path("pulled.state");
        self.server.ask(json!({"op": "pull_state", "workspace": "dev", "path": path}));
        fs::read(path).unwrap()
    }

    fn set_state(&self, state: &[u8]) {
        self.server.ask(json!({"op": "push_state", "workspace": "dev", "path": self.sandbox.write("pushed", state)}));
    }

    /// Drains the daemon, and asserts that it leaves no process, and no file outside the cache.
    #[track_caller]
    fn ends_clean(mut self) {
        self.daemon.stop();
        assert_nothing_left(&self.sandbox);
    }
}

#[track_caller]
fn assert_nothing_left(sandbox: &Sandbox) {
    wait_until("no process is left", || sandbox.processes().is_empty());
    assert_eq!([files_in(&sandbox.path("home/daemon")), files_in(&sandbox.path("tmp"))].concat(), [] as [PathBuf; 0]);
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// Copies one of `templates/` into the sandbox.
fn template(sandbox: &Sandbox, name: &str) -> PathBuf {
    let source = checkout().join("tests/tests/daemon/templates").join(name);
    for file in files_in(&source) {
        sandbox.write(Path::new(name).join(file.strip_prefix(&source).unwrap()), fs::read(&file).unwrap());
    }
    sandbox.path(name)
}

/// A Python template with the usual imports.
fn python(sandbox: &Sandbox, name: &str, body: &str) -> PathBuf {
    let imports = "import os, pulumi\nimport pulumi_coder as coder\nimport pulumi_compute as compute\n";
    sandbox.python(name, &format!("{imports}{body}"))
}

/// Makes one create of the `steps` template wait.
fn hold(sandbox: &Sandbox, step: &str) {
    sandbox.write(format!("{step}.hold"), "");
    let _ = fs::remove_file(sandbox.path(format!("{step}.began")));
}

fn wait_for_step(sandbox: &Sandbox, step: &str) {
    wait_until(&format!("the {step} create begins"), || sandbox.path(format!("{step}.began")).exists());
}

fn release(sandbox: &Sandbox, step: &str) {
    fs::remove_file(sandbox.path(format!("{step}.hold"))).unwrap();
}

/// One field of each item of a list, sorted.
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    let mut values: Vec<_> = list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect();
    values.sort_unstable();
    values
}
