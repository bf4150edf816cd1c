//! The stand-in Coder server of `tests/coder-server`, and a daemon that takes its jobs.
//!
//! Settings, jobs and reports are JSON: see `settings` in `main.go`, and `spec` and `job` in `queue.go`.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    ops::Deref,
    path::{Path, PathBuf},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};
use serde_json::{Value, json};

use crate::{Sandbox, checkout, skip, tools, wait_until};

/// The provisioner key that the server accepts.
pub const KEY: &str = "key-5f0c1d9e7b3a4c62";

fn merged(mut base: Value, extra: Value) -> Value {
    let (Some(fields), Value::Object(extra)) = (base.as_object_mut(), extra) else { panic!("expected two objects") };
    fields.extend(extra);
    base
}

/// A running server. It stops when dropped.
pub struct CoderServer {
    process: Child,
    pipes: Mutex<(ChildStdin, BufReader<ChildStdout>)>,
    /// Its `url`, the `proxy` that leads to it, and its `ca` in PEM.
    pub addresses: Value,
}

impl CoderServer {
    /// Starts a server whose [`KEY`] has no tags, unless `settings` say otherwise. `None` is a reported skip.
    pub fn start(settings: Value) -> Option<Self> {
        let program = tools().join("bin/coder-server");
        if !program.exists() {
            skip("the stand-in Coder server is not built: run tools/setup/daemon.sh");
            return None;
        }
        let mut command = Command::new(program);
        command.arg("--protos").arg(checkout().join("proto/coder/proto")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().expect("the stand-in server starts");
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let pipes = Mutex::new((input, BufReader::new(output)));
        let mut server = Self { process, pipes, addresses: Value::Null };
        server.addresses = server.ask(merged(json!({"key": KEY}), settings));
        Some(server)
    }

    /// Sends one command, and returns its reply.
    pub fn ask(&self, command: Value) -> Value {
        let mut line = String::new();
        let (input, output) = &mut *self.pipes.lock().expect("no command has panicked");
        input.write_all(format!("{command}\n").as_bytes()).expect("the stand-in server is running");
        output.read_line(&mut line).expect("the stand-in server is running");
        let reply: Value = serde_json::from_str(&line).expect("the stand-in server answers");
        assert!(reply["failure"].is_null(), "{command}: {}", reply["failure"]);
        reply
    }

    /// Its access URL.
    pub fn url(&self) -> &str {
        self.addresses["url"].as_str().unwrap_or_default()
    }

    /// The `daemons` that have connected, the `attempts` to, and how many calls are `waiting` for a job.
    pub fn status(&self) -> Value {
        self.ask(json!({"op": "status"}))
    }

    /// `pulumi-coder serve` for this server, with its key, not yet started.
    pub fn serve(&self, sandbox: &Sandbox, arguments: &[&str]) -> Command {
        let mut command = sandbox.cli(&["serve"]);
        command.args(arguments).env("CODER_URL", self.url()).env("CODER_PROVISIONER_DAEMON_KEY", KEY);
        command.env("NO_PROXY", "127.0.0.1");
        command
    }

    /// Starts a daemon, and waits until it has connected.
    pub fn daemon(&self, sandbox: &Sandbox, arguments: &[&str]) -> Daemon {
        self.connect(sandbox, &mut self.serve(sandbox, arguments))
    }

    /// The same for a command that was adjusted.
    pub fn connect(&self, sandbox: &Sandbox, command: &mut Command) -> Daemon {
        let connections = || self.status()["daemons"].as_array().map_or(0, Vec::len);
        let before = connections();
        let mut daemon = Daemon::spawn(sandbox, command);
        wait_until("the daemon connects", || {
            assert!(daemon.status().is_none(), "the daemon exited:\n{}", daemon.log());
            connections() > before
        });
        daemon
    }

    /// Queues a job and returns its id. `kind` is import, dry_run, start, stop, delete, prebuild or claim; `extra`
    /// may hold `workspace`, `owner`, `parameters`, `variables`, `tags`, `cuts` and more.
    pub fn submit(&self, kind: &str, template: &Path, extra: Value) -> String {
        let job = merged(json!({"kind": kind, "template": template}), extra);
        self.ask(json!({"op": "submit", "job": job}))["id"].as_str().unwrap_or_default().into()
    }

    /// A job as it stands.
    pub fn job(&self, id: &str) -> Report {
        Report(self.ask(json!({"op": "job", "id": id})))
    }

    /// Waits for a job's end, and asserts that the daemon kept to the protocol.
    #[track_caller]
    pub fn wait(&self, id: &str) -> Report {
        let report = Report(self.ask(json!({"op": "wait", "id": id, "seconds": 1200})));
        assert!(
            report["status"] != "pending" && report["status"] != "running",
            "the job never ended: {}",
            report.text()
        );
        assert!(report["violations"].is_null(), "{}\n{}", report["violations"], report.text());
        report
    }

    /// Runs one job to its end.
    #[track_caller]
    pub fn run(&self, kind: &str, template: &Path, extra: Value) -> Report {
        self.wait(&self.submit(kind, template, extra))
    }

    /// Runs jobs of these kinds in turn, with a pause before each, and asserts that all succeed.
    #[track_caller]
    pub fn sequence(&self, kinds: &[&str], template: &Path, extra: Value, pause: Duration) -> Vec<Report> {
        let run = |kind: &&str| {
            thread::sleep(pause);
            self.run(kind, template, extra.clone()).ok()
        };
        kinds.iter().map(run).collect()
    }
}

impl Drop for CoderServer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// What the server knows about a job.
#[derive(Debug)]
pub struct Report(Value);

impl Deref for Report {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl Report {
    /// The time from handing the job out to its end.
    pub fn took(&self) -> Duration {
        Duration::from_secs_f64(self["milliseconds"].as_f64().unwrap_or_default() / 1000.0)
    }

    /// The log, and then the error.
    pub fn text(&self) -> String {
        let lines = self["logs"].as_array().into_iter().flatten().map(|line| &line["output"]);
        lines.chain([&self["error"]]).filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
    }

    /// Asserts that the job succeeded.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self["status"], "succeeded", "{}: {}", self["kind"], self.text());
        self
    }

    /// Asserts that the job failed.
    #[track_caller]
    pub fn failed(self) -> Self {
        assert_eq!(self["status"], "failed", "{}: {}", self["kind"], self.text());
        self
    }

    crate::says!(text);
}

/// A running `pulumi-coder serve`. It is interrupted when dropped.
pub struct Daemon {
    process: Child,
    log: PathBuf,
}

impl Daemon {
    /// Starts the command, with its output in a file of the sandbox.
    pub fn spawn(sandbox: &Sandbox, command: &mut Command) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let log = sandbox.write(format!("daemon-{}.log", COUNT.fetch_add(1, Ordering::Relaxed)), "");
        let file = || File::options().append(true).open(&log).expect("the sandbox is writable");
        Self { process: command.stdout(file()).stderr(file()).spawn().expect("the daemon starts"), log }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// All that it has printed.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap_or_default()).into_owned()
    }

    /// Waits until it has printed `words`.
    pub fn wait_for(&mut self, words: &str) {
        wait_until(&format!("the daemon says {words:?}"), || {
            let exited = self.status().is_some();
            let found = self.log().contains(words);
            assert!(found || !exited, "the daemon exited without saying {words:?}:\n{}", self.log());
            found
        });
    }

    /// Sends a signal, unless it has exited.
    pub fn signal(&mut self, signal: Signal) {
        if self.status().is_none() {
            let _ = kill_process(Pid::from_child(&self.process), signal);
        }
    }

    fn status(&mut self) -> Option<std::process::ExitStatus> {
        self.process.try_wait().expect("the daemon is our child")
    }

    /// Waits for it to exit. `None` means by a signal.
    pub fn exit_code(&mut self) -> Option<i32> {
        wait_until("the daemon exits", || self.status().is_some());
        self.status()?.code()
    }

    /// Lets it drain, and asserts a clean exit.
    #[track_caller]
    pub fn stop(&mut self) {
        self.signal(Signal::TERM);
        assert_eq!(self.exit_code(), Some(0), "{}", self.log());
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("The daemon's log:\n{}", self.log());
        }
        self.signal(Signal::INT);
        let deadline = Instant::now() + Duration::from_secs(30);
        while self.status().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
