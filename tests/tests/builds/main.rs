//! Builds through the command line, on both Pulumi CLIs and in Python and TypeScript.
#![allow(clippy::unwrap_used)]

mod cache;
mod dependencies;
mod early_exits;
mod homes;
mod interruptions;
mod lifecycle;
mod losses;
mod refresh;
mod secrets;
mod state;
mod values;
mod warm;

use std::{fs, os::unix::fs::PermissionsExt};

use pulumi_coder_tests::{Cli, Run, Sandbox, tools};
use serde_json::Value;

const PYTHON_HEADER: &str = r#"
import asyncio, base64, os, pathlib, sys, time
import pulumi, pulumi_coder as coder, pulumi_compute as compute
SANDBOX = os.environ["SANDBOX"]
mode = pathlib.Path(SANDBOX, "mode").read_text() if os.path.exists(SANDBOX + "/mode") else ""
workspace = coder.get_workspace()
def disk(name, zone="a", **options):
    return pulumi.CustomResource("gcp:compute/disk:Disk", name, {"zone": zone}, pulumi.ResourceOptions(**options))
def file(name, content="", **options):
    return compute.File(name, path=f"{SANDBOX}/files/{name}", content=content, opts=pulumi.ResourceOptions(**options))
"#;

const TYPESCRIPT_HEADER: &str = r#"
import * as fs from "node:fs";
import * as pulumi from "@pulumi/pulumi";
import * as coder from "@pulumi-coder/coder";
import * as compute from "@pulumi-coder/compute";
const SANDBOX = process.env.SANDBOX!;
const mode: string = fs.existsSync(SANDBOX + "/mode") ? fs.readFileSync(SANDBOX + "/mode", "utf8") : "";
const workspace = coder.getWorkspace();
const disk = (name: string, zone = "a", options = {}) => new pulumi.CustomResource("gcp:compute/disk:Disk", name, { zone }, options);
const file = (name: string, content: any = "", options = {}) => new compute.File(name, { path: `${SANDBOX}/files/${name}`, content }, options);
"#;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Language {
    Python,
    TypeScript,
}

/// A sandbox with the template `t`, whose programs can read a `mode`, make a `file`, and make a `disk` in a pretend cloud.
struct Desk(Sandbox);

impl std::ops::Deref for Desk {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

impl Desk {
    fn new(sandbox: Sandbox, language: Language, program: &str) -> Self {
        let desk = Self(sandbox);
        desk.program(language, program);
        desk.cloud_provider("bin/pulumi-resource-gcp");
        desk
    }

    fn python(program: &str) -> Self {
        Self::new(Sandbox::default(), Language::Python, program)
    }

    /// One desk for each CLI.
    fn python_on_each_cli(program: &str) -> impl Iterator<Item = Self> {
        Cli::all().into_iter().map(move |cli| Self::new(Sandbox::with_cli(cli), Language::Python, program))
    }

    /// Twins: Python on the oldest CLI, and TypeScript on the current one.
    fn twins(python: &str, typescript: &str) -> [Self; 2] {
        let clis = Cli::all();
        [
            Self::new(Sandbox::with_cli(clis[0]), Language::Python, python),
            Self::new(Sandbox::with_cli(clis[clis.len() - 1]), Language::TypeScript, typescript),
        ]
    }

    fn program(&self, language: Language, program: &str) {
        match language {
            Language::Python => self.0.python("t", &format!("{PYTHON_HEADER}{program}")),
            Language::TypeScript => self.typescript("t", &format!("{TYPESCRIPT_HEADER}{program}")),
        };
    }

    fn cloud_provider(&self, path: &str) {
        let script = format!("#!{}\n{}", tools().join("venv/bin/python").display(), include_str!("cloud.py"));
        fs::set_permissions(self.write(path, script), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Adds to the template's `Pulumi.yaml`.
    fn project(&self, more: &str) {
        self.write("t/Pulumi.yaml", self.read("t/Pulumi.yaml") + more);
    }

    fn mode(&self, mode: &str) -> &Self {
        self.write("mode", mode);
        self
    }

    /// Runs a command on the template, such as `start -p a=b`, with the state in the file `state`.
    fn build(&self, command: &str) -> Run {
        self.run(&[&command.split(' ').collect::<Vec<_>>()[..], &["t", "--state", "state"]].concat())
    }

    fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    fn state(&self) -> Value {
        self.run(&["state", "show", "state", "--json"]).ok().json()
    }

    /// The sorted names of the resources in the state.
    fn names(&self) -> Vec<String> {
        let state = self.state();
        let mut names: Vec<_> =
            state["resources"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect();
        names.sort();
        names
    }
}

/// The first agent in a `--json` result.
fn agent(graph: &Value) -> &Value {
    graph["resources"].as_array().unwrap().iter().find_map(|resource| resource["agents"].get(0)).unwrap()
}
