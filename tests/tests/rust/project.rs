//! A project under plain `pulumi`: a file backend, our host installed as a plugin, and none of our runner.

use std::{fs, os::unix::fs::symlink, process::Command};

use pulumi_coder_tests::{Cli, Run, RunExt, Sandbox, binary, checkout};

/// The project in the sandbox's folder `project`.
pub struct Project {
    pub sandbox: Sandbox,
}

impl Project {
    pub fn new(cli: Cli) -> Self {
        let project = Self { sandbox: Sandbox::with_cli(cli) };
        for folder in ["project", "backend"] {
            fs::create_dir(project.sandbox.path(folder)).unwrap();
        }
        let host = binary("pulumi-language-rust");
        let version = env!("CARGO_PKG_VERSION");
        project.pulumi(&["plugin", "install", "language", "rust", version, "--file", host.to_str().unwrap()]).ok();
        project
    }

    /// What `pulumi new` makes of our template. Tests share a target folder, so each names its package differently.
    pub fn from_template(cli: Cli, package: &str) -> Self {
        let project = Self::new(cli);
        let template = checkout().join("sdk/rust/template");
        project.write("Cargo.lock", fs::read(checkout().join("Cargo.lock")).unwrap());
        project
            .pulumi(&["new", template.to_str().unwrap(), "--name", "demo", "--stack", "dev", "--yes", "--force"])
            .ok();
        project.write("Cargo.toml", project.read("Cargo.toml").replace("\"program\"", &format!("{package:?}")));
        project
    }

    /// Puts one of our plugins on the `PATH`.
    pub fn provide(&self, plugin: &str) {
        symlink(binary(plugin), self.sandbox.path("bin").join(plugin)).unwrap();
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        self.sandbox.write(format!("project/{path}"), content);
    }

    pub fn read(&self, path: &str) -> String {
        self.sandbox.read(format!("project/{path}"))
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = self.sandbox.command(program);
        command
            .current_dir(self.sandbox.path("project"))
            .envs(crate::cargo_settings())
            .env("PULUMI_BACKEND_URL", format!("file://{}", self.sandbox.path("backend").display()))
            .env("no_proxy", format!("127.0.0.1,{}", std::env::var("no_proxy").unwrap_or_default()))
            .env("PULUMI_DISABLE_REGISTRY_RESOLVE", "true")
            .env("PULUMI_CONFIG_PASSPHRASE", "test")
            .env("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true");
        command
    }

    pub fn pulumi(&self, arguments: &[&str]) -> Run {
        self.command("pulumi").args(arguments).arg("--non-interactive").run()
    }

    pub fn up(&self) -> Run {
        self.pulumi(&["up", "--yes", "--skip-preview"])
    }

    /// The logical names in the state, in order.
    pub fn resources(&self) -> Vec<String> {
        let export = self.pulumi(&["stack", "export"]).ok().json();
        let resources = export["deployment"]["resources"].as_array().into_iter().flatten();
        let mut names: Vec<_> =
            resources.map(|one| one["urn"].as_str().unwrap().rsplit("::").next().unwrap().to_owned()).collect();
        names.sort();
        names
    }
}
