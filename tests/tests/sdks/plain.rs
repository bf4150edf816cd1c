//! The provider and the SDKs under plain `pulumi up`: a file backend, a language host, and none of our runner.

use std::{
    fs,
    net::{SocketAddr, TcpListener},
    os::unix::fs::symlink,
    path::PathBuf,
    process::Command,
    sync::mpsc::{self, Receiver},
    thread,
};

use pulumi_coder_tests::{Cli, Run, RunExt, Sandbox, binary, skip, tools};
use serde_json::Value;

use crate::{comparable, copy, install_node_packages};

const STACK: &str = r#"
config:
  coder:url: https://coder.example.com
  coder:parameters: {cpus: 4}
  coder:workspace: {name: dev}
  coder:owner: {name: owner}
"#;

/// The host asks for the plugin of every provider SDK that is installed, and this Python has none but ours.
fn python() -> PathBuf {
    tools().join("python-oldest/bin/python")
}

/// A project in the folder `template`, with its SDK and a stack.
struct Project {
    sandbox: Sandbox,
    /// The only way out for a download. It hangs up, and notes the attempt.
    proxy: SocketAddr,
    downloads: Receiver<()>,
}

impl Project {
    fn new(cli: Cli, language: &str) -> Option<Self> {
        let (listener, (attempts, downloads)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
        let project = Self { sandbox: Sandbox::with_cli(cli), proxy: listener.local_addr().unwrap(), downloads };
        thread::spawn(move || listener.incoming().try_for_each(|_| attempts.send(())));
        let sandbox = &project.sandbox;
        copy(sandbox, format!("tests/tests/sdks/plain/{language}"), "template");
        if language == "python" {
            let host = Cli::Oldest.path().with_file_name("pulumi-language-python");
            if !host.exists() || !python().exists() {
                skip("the stock Python host or the oldest Python is not installed");
                return None;
            }
            symlink(host, sandbox.path("bin/pulumi-language-python")).unwrap();
            copy(sandbox, "sdk/python", "sdk");
            let offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile"];
            sandbox.command("python").args(["-m", "pip", "install", "./sdk", "--target=site"]).args(offline).run().ok();
        } else {
            install_node_packages(sandbox);
            copy(sandbox, "tests/tests/sdks/plain/pulumi-language-nodejs.cjs", "bin/pulumi-language-nodejs");
        }
        fs::create_dir(sandbox.path("backend")).unwrap();
        project.pulumi(&["stack", "init", "dev"]).ok();
        sandbox.write("template/Pulumi.dev.yaml", sandbox.read("template/Pulumi.dev.yaml") + STACK);
        Some(project)
    }

    fn command(&self) -> Command {
        let proxy = format!("http://{}", self.proxy);
        let mut command = self.sandbox.command("pulumi");
        command
            .current_dir(self.sandbox.path("template"))
            .env("PULUMI_BACKEND_URL", format!("file://{}", self.sandbox.path("backend").display()))
            .env("PULUMI_CONFIG_PASSPHRASE", "test")
            .env("PULUMI_PYTHON_CMD", python())
            .env("PYTHONPATH", self.sandbox.path("site"))
            .envs(["HTTPS_PROXY", "https_proxy"].map(|name| (name, &proxy)))
            .envs(["NO_PROXY", "no_proxy"].map(|name| (name, "127.0.0.1")));
        command
    }

    fn pulumi(&self, arguments: &[&str]) -> Run {
        self.command().args(arguments).arg("--non-interactive").run()
    }

    fn install_plugin(&self, version: &str) {
        let archive = self.sandbox.path("plugin.tar.gz");
        if !archive.exists() {
            let plugin = binary("pulumi-resource-coder");
            let script = r#"tar -cf - -C "$0" pulumi-resource-coder | gzip -1 >plugin.tar.gz"#;
            self.sandbox.command("sh").args(["-c", script]).arg(plugin.parent().unwrap()).run().ok();
        }
        self.pulumi(&["plugin", "install", "resource", "coder", version, "--file", archive.to_str().unwrap()]).ok();
    }

    fn up(&self) -> Run {
        self.pulumi(&["up", "--yes", "--skip-preview"])
    }

    fn export(&self) -> Run {
        self.pulumi(&["stack", "export", "--show-secrets"]).ok()
    }
}

/// Each resource's URN, id and inputs.
fn resources(export: &Run) -> Vec<[Value; 3]> {
    let export = export.json();
    let resources = export["deployment"]["resources"].as_array().unwrap().iter();
    let mut resources: Vec<_> = resources.map(|one| ["urn", "id", "inputs"].map(|key| one[key].clone())).collect();
    resources.sort_by_key(|[urn, ..]| urn.to_string());
    resources
}

/// Deploys before the plugin is installed, after, and after its upgrade. Gives the stack's export.
fn deploy(project: Project) -> String {
    project.up().says("unknown plugin source scheme");
    project.install_plugin(env!("CARGO_PKG_VERSION"));
    project.up().ok();
    let before = project.export();

    fs::remove_dir_all(project.sandbox.path("pulumi-home/plugins")).unwrap();
    project.install_plugin("99.0.0");
    project.pulumi(&["up", "--yes", "--skip-preview", "--expect-no-changes"]).ok();
    assert_eq!(resources(&project.export()), resources(&before));
    assert_eq!(project.downloads.try_iter().count(), 0);
    before.stdout
}

fn plain_up_agrees_with_our_runner(language: &str) {
    let exports: Vec<_> = Cli::all().into_iter().filter_map(|cli| Project::new(cli, language)).map(deploy).collect();

    let sandbox = Sandbox::default();
    copy(&sandbox, format!("tests/tests/sdks/plain/{language}"), "template");
    sandbox.write("context.json", r#"{"url": "https://coder.example.com"}"#);
    let flags = ["--json", "-p", "cpus=4", "--workspace", "dev", "--owner", "owner", "--context", "context.json"];
    let ours = comparable(sandbox.cli(&["start", "template"]).args(flags).run().ok().json());
    assert_eq!(ours["presets"][0]["prebuild"]["expiration_policy"]["ttl"], 86400);
    assert!(ours.to_string().contains(r#""plainCpus":"8""#), "{ours:#}");

    for export in exports {
        let export = fs::File::open(sandbox.write("export.json", export)).unwrap();
        assert_eq!(comparable(sandbox.cli(&["export"]).stdin(export).run().ok().json()), ours);
    }
}

#[test]
fn python_on_its_stock_host_agrees_with_our_runner_and_survives_an_upgrade() {
    plain_up_agrees_with_our_runner("python");
}

#[test]
fn typescript_on_the_stock_runner_agrees_with_our_runner_and_survives_an_upgrade() {
    plain_up_agrees_with_our_runner("typescript");
}
