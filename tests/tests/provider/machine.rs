//! A workspace's machine with few tools and a home of its own, and a loopback server for it to download from.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    os::unix::fs::{PermissionsExt, symlink},
    path::PathBuf,
    process::Command,
    sync::{Arc, Mutex},
    thread,
};

use pulumi_coder_tests::{Sandbox, skip};

/// A folder name that breaks any script that does not quote it.
pub const AWKWARD: &str = "it's \"a\" $(touch oops) `touch oops` \\n é*";

const BASICS: &str = "cat chmod grep gzip id ls mkdir mktemp mv nohup rm sh sleep tail tar touch uname";

pub struct Machine {
    pub sandbox: Sandbox,
    pub home: PathBuf,
}

impl Machine {
    /// A machine that has `tools` besides the basic ones, or `None` (with a skip) if one is not installed here.
    pub fn with(tools: &[&str]) -> Option<Self> {
        let sandbox = Sandbox::default();
        let home = sandbox.path("the user's home");
        fs::create_dir(&home).unwrap();
        fs::create_dir(sandbox.path("tools")).unwrap();
        for tool in BASICS.split(' ').chain(tools.iter().copied()) {
            let Ok(path) = which::which_in(tool, Some("/usr/bin:/bin:/usr/local/bin:/opt/homebrew/bin"), "/") else {
                skip(&format!("{tool} is not installed"));
                return None;
            };
            symlink(path, sandbox.path("tools").join(tool)).unwrap();
        }
        Some(Self { sandbox, home })
    }

    /// Writes an executable file. It is copied into place by another process, since a file that one of this
    /// process's threads holds open for writing while another forks cannot be executed.
    pub fn install(&self, path: &str, script: &str) {
        let source = self.sandbox.write(format!("{path}.source"), script);
        fs::set_permissions(&source, fs::Permissions::from_mode(0o755)).unwrap();
        assert!(Command::new("cp").arg(&source).arg(self.sandbox.path(path)).status().unwrap().success());
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = self.sandbox.command(program);
        command.env_clear().current_dir(&self.home).env("HOME", &self.home).env("SANDBOX", self.home.parent().unwrap());
        command.env("PATH", self.sandbox.path("tools")).env("TMPDIR", self.sandbox.path("tmp"));
        command
    }

    pub fn sh(&self, script: &str) -> Command {
        let mut command = self.command("/bin/sh");
        command.args(["-c", script]);
        command
    }
}

pub struct Server {
    pub url: String,
    paths: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Answers the n-th request with the n-th of `replies` (a status with any headers, and a body), then with the last.
    pub fn start(replies: Vec<(&'static str, Vec<u8>)>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), paths: Arc::default() };
        let paths = Arc::clone(&server.paths);
        thread::spawn(move || {
            for (index, mut stream) in listener.incoming().flatten().enumerate() {
                let head: Vec<_> =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
                paths.lock().unwrap().extend(head.first().and_then(|line| line.split(' ').nth(1)).map(str::to_owned));
                let (status, body) = &replies[index.min(replies.len() - 1)];
                let head = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
                let _ = stream.write_all(&[head.as_bytes(), body].concat());
            }
        });
        server
    }

    /// The paths that were requested so far.
    pub fn paths(&self) -> Vec<String> {
        self.paths.lock().unwrap().clone()
    }
}
