//! A host with the stand-in installed, and the driver that runs Coder's jobs on it.

use std::{env, fs, os::unix::fs::PermissionsExt, path::PathBuf, process::Command};

use pulumi_coder_tests::{RunExt, Sandbox, skip, tools};
use serde_json::Value;

pub fn driver() -> Option<PathBuf> {
    installed(tools().join("bin/terraform-driver"))
}

pub fn real_terraform() -> Option<PathBuf> {
    installed(tools().join("terraform/bin/terraform"))
}

fn installed(path: PathBuf) -> Option<PathBuf> {
    if !path.exists() {
        skip(&format!("{} is missing: run tools/setup/terraform.sh", path.display()));
    }
    path.exists().then_some(path)
}

/// Writes an executable shell script.
pub fn script(sandbox: &Sandbox, path: &str, body: &str) -> PathBuf {
    let path = sandbox.write(path, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// Its jobs build the template in the folder `box`, and keep the workspace's state in the file `state`.
pub struct Coder {
    pub sandbox: Sandbox,
    driver: PathBuf,
    /// What Coder finds on its PATH.
    pub terraform: PathBuf,
    pub env: Vec<(&'static str, PathBuf)>,
}

impl Coder {
    pub fn new() -> Option<Self> {
        let (driver, real, sandbox) = (driver()?, real_terraform()?, Sandbox::default());
        sandbox.run(&["install", "--terraform", "bin"]).ok();
        let folders = [sandbox.path("bin"), real.parent()?.to_owned(), tools().join("venv/bin")];
        let path = env::join_paths(folders.into_iter().chain(env::split_paths(&env::var_os("PATH")?))).unwrap();
        let env = vec![("PATH", path.into()), ("CHECKPOINT_DISABLE", "1".into())];
        Some(Self { terraform: sandbox.path("bin/terraform"), sandbox, driver, env })
    }

    /// A host with a Python template that has been checked.
    pub fn with_python(program: &str) -> Option<Self> {
        let coder = Self::new()?;
        coder.sandbox.python("box", program);
        coder.check();
        Some(coder)
    }

    pub fn check(&self) {
        self.sandbox.run(&["check", "box"]).ok();
    }

    /// A command in the server's environment.
    pub fn command(&self, program: &PathBuf) -> Command {
        let mut command = self.sandbox.command(program);
        command.envs(self.env.clone()).env("CODER_PG_CONNECTION_URL", "postgres://server-secret");
        command
    }

    /// Runs a job: `import`, `dry-run` or `build`, and the driver's flags.
    pub fn job(&self, arguments: &[&str]) -> Job {
        let mut command = self.command(&self.driver);
        command.args([arguments[0], "-template", "box", "-state", "state", "-terraform"]).arg(&self.terraform);
        Job(command.args(&arguments[1..]).run().json())
    }

    pub fn state(&self) -> String {
        self.sandbox.read("state")
    }

    /// The bridge's own messages for the stored state.
    pub fn bridged(&self) -> Value {
        self.sandbox.write("export.json", self.sandbox.run(&["state", "export", "--state", "state"]).ok().stdout);
        self.sandbox.run(&["export", "export.json", "--format", "json"]).ok().json()
    }
}

/// What Coder would know at the end of a job.
pub struct Job(pub Value);

impl Job {
    /// One line for each of the log's: its stage, its level and its text.
    pub fn log(&self) -> String {
        let text = |line: &Value, key: &str| line[key].as_str().unwrap().to_owned();
        let line = |line| format!("{} {}: {}\n", text(line, "stage"), text(line, "level"), text(line, "output"));
        self.0["logs"].as_array().unwrap().iter().map(line).collect()
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert!(self.0["error"].is_null() && !self.log().contains(" error: "), "{}\n{}", self.0["error"], self.log());
        self
    }

    /// Asserts that the job failed, and in which command.
    #[track_caller]
    pub fn failed_in(self, command: &str) -> Self {
        assert_eq!(self.0["error"], format!("{command}: exit status 1"), "{}", self.log());
        self
    }

    pulumi_coder_tests::says!(log);

    pub fn graph(&self) -> &Value {
        &self.0["graph"]
    }

    pub fn commands(&self) -> Vec<&str> {
        field(&self.0["commands"], "name")
    }

    pub fn resources(&self) -> Vec<&str> {
        field(&self.graph()["resources"], "name")
    }

    pub fn agents(&self) -> Vec<&Value> {
        items(&self.graph()["resources"]).iter().flat_map(|resource| items(&resource["agents"])).collect()
    }
}

/// A repeated field, which protobuf's JSON leaves out when it is empty.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn field<'a>(list: &'a Value, name: &str) -> Vec<&'a str> {
    items(list).iter().map(|item| item[name].as_str().unwrap()).collect()
}
