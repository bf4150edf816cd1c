//! A temporary folder in which the product runs with homes of its own.

use std::{
    env,
    ffi::OsStr,
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

use crate::{Cli, binary, tools};

/// A temporary folder with its own `PULUMI_CODER_HOME` and `PULUMI_HOME`.
pub struct Sandbox {
    folder: tempfile::TempDir,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::with_cli(Cli::any())
    }
}

impl Sandbox {
    /// A sandbox whose `pulumi` is `cli`. It shares one cache with all others, so that dependencies install once.
    pub fn with_cli(cli: Cli) -> Self {
        let sandbox = Self::with_empty_cache(cli);
        let cache = tools().join("test-cache");
        fs::create_dir_all(&cache).expect("the shared cache can be made");
        symlink(cache, sandbox.path("home/cache")).expect("the shared cache can be linked");
        sandbox
    }

    /// A sandbox like a host that has never prepared a template.
    pub fn with_empty_cache(cli: Cli) -> Self {
        let sandbox = Self { folder: tempfile::Builder::new().prefix("pc").tempdir().expect("a temporary folder") };
        for folder in ["home", "bin", "tmp"] {
            fs::create_dir(sandbox.path(folder)).expect("the sandbox is writable");
        }
        symlink(cli.path(), sandbox.path("bin/pulumi")).expect("the sandbox is writable");
        sandbox
    }

    /// A path inside the sandbox. Its `bin` comes first on the `PATH` of commands.
    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(path)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(path);
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("the sandbox is writable");
        fs::write(&path, content).expect("the sandbox is writable");
        path
    }

    /// Reads a text file.
    pub fn read(&self, path: impl AsRef<Path>) -> String {
        let path = self.path(path);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    /// Writes a Python template into `folder`, which also names the project.
    pub fn python(&self, folder: &str, program: &str) -> PathBuf {
        self.template(folder, "python", "__main__.py", program)
    }

    /// Writes a TypeScript template into `folder`, which also names the project.
    pub fn typescript(&self, folder: &str, program: &str) -> PathBuf {
        self.template(folder, "nodejs", "index.ts", program)
    }

    fn template(&self, folder: &str, runtime: &str, file: &str, program: &str) -> PathBuf {
        self.write(format!("{folder}/Pulumi.yaml"), format!("name: {folder}\nruntime: {runtime}\n"));
        self.write(format!("{folder}/{file}"), program);
        self.path(folder)
    }

    /// A command that runs in the sandbox, with none of the caller's Pulumi, Coder or container settings.
    /// `SANDBOX` names the sandbox's folder, for programs that leave files there.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        for (name, _) in env::vars_os() {
            if ["PULUMI_", "CODER_", "DOCKER_", "KUBE", "TF_"]
                .iter()
                .any(|ours| name.to_string_lossy().starts_with(ours))
            {
                command.env_remove(name);
            }
        }
        let inherited = env::var_os("PATH").unwrap_or_default();
        // The tools' Python comes before any version manager's shim, which would add its own start-up time.
        let folders = [self.path("bin"), tools().join("venv/bin")].into_iter().chain(env::split_paths(&inherited));
        command
            .current_dir(self.folder.path())
            .stdin(Stdio::null())
            .env("PATH", env::join_paths(folders).expect("no folder holds a colon"))
            .env("SANDBOX", self.folder.path())
            .env("TMPDIR", self.path("tmp"))
            .env("PULUMI_CODER_HOME", self.path("home"))
            .env("PULUMI_HOME", self.path("pulumi-home"))
            .env("PULUMI_SKIP_UPDATE_CHECK", "true");
        command
    }

    /// `pulumi-coder` with these arguments, not yet started.
    pub fn cli(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(binary("pulumi-coder"));
        command.args(arguments);
        command
    }

    /// Runs `pulumi-coder` to its end.
    pub fn run(&self, arguments: &[&str]) -> Run {
        self.cli(arguments).run()
    }

    /// The command lines of living processes that were started from this sandbox, by process id. Linux only.
    pub fn processes(&self) -> Vec<(i32, String)> {
        let mark = format!("SANDBOX={}\0", self.folder.path().display());
        let text = |path: PathBuf| String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries
            .filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path())))
            .filter(|(_, path)| text(path.join("environ")).contains(&mark))
            .map(|(id, path)| (id, text(path.join("cmdline")).replace('\0', " ")))
            .collect()
    }
}

/// Adds [`RunExt::run`] to commands.
pub trait RunExt {
    /// Runs the command to its end.
    fn run(&mut self) -> Run;
}

impl RunExt for Command {
    fn run(&mut self) -> Run {
        self.output().unwrap_or_else(|error| panic!("{:?} did not start: {error}", self.get_program())).into()
    }
}

/// What a finished command left.
#[derive(Debug)]
pub struct Run {
    /// The exit status, unless a signal ended it.
    pub status: Option<i32>,
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    /// Both streams together.
    pub fn text(&self) -> String {
        format!("{}\n{}", self.stdout, self.stderr)
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.text());
        self
    }

    /// Asserts exit status 0.
    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0)
    }

    /// Asserts exit status 1.
    #[track_caller]
    pub fn failed(self) -> Self {
        self.exits(1)
    }

    crate::says!(text);

    /// Standard output as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in:\n{}", self.text()))
    }
}
