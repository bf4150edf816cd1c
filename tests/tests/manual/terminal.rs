//! A reader's shell: our commands on the `PATH`, an empty home, and a folder that `cd` changes from block to block.

use std::{
    collections::BTreeMap, env, ffi::OsString, fs, net::TcpListener, ops::Deref, os::unix::fs::symlink, path::PathBuf,
    process::Command, sync::Arc,
};

use pulumi_coder_tests::{
    Cli, Run, RunExt, Sandbox, binary, checkout,
    docker::{Docker, IMAGE},
    skip, tools,
};
use rustix::process::{Pid, Signal, kill_process};

/// The images that the manual names.
const IMAGES: [&str; 2] = ["codercom/enterprise-base:ubuntu", "ubuntu:24.04"];

pub struct Terminal {
    sandbox: Sandbox,
    variables: BTreeMap<&'static str, OsString>,
    /// Never answers. Agents wait here for their download.
    silent: TcpListener,
}

impl Deref for Terminal {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Terminal {
    pub fn new() -> Self {
        Self::with_cli(Cli::any())
    }

    fn with_cli(cli: Cli) -> Self {
        let silent = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut terminal = Self { sandbox: Sandbox::with_cli(cli), variables: BTreeMap::new(), silent };
        for name in ["pulumi-coder", "pulumi-state-server"] {
            symlink(binary(name), terminal.path("bin").join(name)).unwrap();
        }
        terminal.write("folder", ".");
        terminal.make_home();
        terminal.write("reader/.curlrc", format!("proxy = {}\n", terminal.silent_url()));
        terminal.set("CURL_HOME", terminal.path("reader"));
        terminal.set("CHECKOUT", checkout());
        terminal.set("DOCKER_HOST", format!("unix://{}", terminal.path("no-engine.sock").display()));
        terminal.set("NO_PROXY", format!("127.0.0.1,{}", env::var("NO_PROXY").unwrap_or_default()));
        terminal.set("PULUMI_BACKEND_URL", format!("file://{}", terminal.path("reader").display()));
        terminal.set("PULUMI_CONFIG_PASSPHRASE", "test");
        terminal.set("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true");
        terminal
    }

    /// A home with nothing in it but the package managers' settings and downloads.
    fn make_home(&mut self) {
        let real = PathBuf::from(env::var_os("HOME").unwrap());
        for name in [".npmrc", ".npm", ".pip", ".config/pip", ".cache/pip"] {
            let link = self.path("reader").join(name);
            fs::create_dir_all(link.parent().unwrap()).unwrap();
            if real.join(name).exists() {
                symlink(real.join(name), link).unwrap();
            }
        }
        for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            self.set(name, env::var_os(name).unwrap_or(real.join(folder).into()));
        }
        self.set("HOME", self.path("reader"));
    }

    /// One whose `pulumi` has the stock Python host, and our SDKs for it.
    pub fn with_python_host() -> Option<Self> {
        let host = Cli::Oldest.path().with_file_name("pulumi-language-python");
        let python = tools().join("python-oldest/bin/python");
        if !host.exists() || !python.exists() {
            skip("the stock Python host or the oldest Python is not installed");
            return None;
        }
        let mut terminal = Self::with_cli(Cli::Oldest);
        symlink(host, terminal.path("bin/pulumi-language-python")).unwrap();
        terminal.set("PULUMI_PYTHON_CMD", python);
        terminal.use_python_sdk();
        Some(terminal)
    }

    pub fn use_python_sdk(&mut self) {
        self.set("PYTHONPATH", checkout().join("sdk/python"));
        self.set("PYTHONDONTWRITEBYTECODE", "1");
    }

    /// Points it at a real engine, in which BusyBox stands for the manual's images.
    pub fn use_docker(&mut self) -> Option<Arc<Docker>> {
        let docker = Docker::shared()?;
        IMAGES.iter().for_each(|name| drop(docker.run(&["tag", IMAGE, name]).ok()));
        self.set("DOCKER_HOST", docker.host());
        Some(docker)
    }

    /// An address of our own, for a server that an example names and never needs an answer from.
    pub fn silent_url(&self) -> String {
        format!("http://{}", self.silent.local_addr().unwrap())
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.variables.insert(name, value.into());
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    /// A script that ends at its first failure, not yet started.
    pub fn shell(&self, script: &str) -> Command {
        let script = format!("cd \"$(cat folder)\"; trap 'pwd >\"$SANDBOX/folder\"' EXIT\n{script}");
        let mut command = self.command("bash");
        command.args(["-euo", "pipefail", "-c", &script]).envs(&self.variables);
        command
    }

    /// Runs a script that must succeed.
    #[track_caller]
    pub fn sh(&self, script: &str) -> Run {
        self.shell(script).run().ok()
    }

    /// Runs a `console` block's command, which must print what the block shows.
    #[track_caller]
    pub fn console(&self, block: &str) {
        let (command, shown) = prompt(block);
        assert_shows(&self.sh(command).stdout, shown);
    }
}

/// A failed test may have left a local workspace's agent running.
impl Drop for Terminal {
    fn drop(&mut self) {
        for id in self.processes().into_iter().filter_map(|(id, _)| Pid::from_raw(id)) {
            let _ = kill_process(id, Signal::KILL);
        }
    }
}

/// A `console` block's command and output.
pub fn prompt(block: &str) -> (&str, &str) {
    block.strip_prefix("$ ").and_then(|rest| rest.split_once('\n')).expect("a console block starts with `$ `")
}

/// Compares line by line. `...` stands for the rest of a line.
#[track_caller]
pub fn assert_shows(printed: &str, shown: &str) {
    let agree = |(printed, shown): (&str, &str)| match shown.strip_suffix("...") {
        Some(start) => printed.starts_with(start),
        None => printed == shown,
    };
    let same = printed.lines().count() == shown.lines().count() && printed.lines().zip(shown.lines()).all(agree);
    assert!(same, "the manual shows:\n{shown}\nbut this was printed:\n{printed}");
}
