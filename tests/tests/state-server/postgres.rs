//! A private PostgreSQL on loopback.

use std::os::unix::{fs::chown, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use pulumi_coder_tests::{RunExt, skip, wait_until};
use rustix::process::{Pid, Signal, geteuid, kill_process};

use crate::site::free_port;

pub struct Postgres {
    pub url: String,
    server: Child,
    folder: tempfile::TempDir,
}

fn programs() -> Option<PathBuf> {
    let debian =
        std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten().map(|v| v.path().join("bin/initdb"));
    Some(debian.filter(|path| path.exists()).max().or(which::which("initdb").ok())?.parent()?.to_owned())
}

impl Postgres {
    pub fn start() -> Option<Self> {
        let Some(programs) = programs() else {
            skip("PostgreSQL is not installed");
            return None;
        };
        let (folder, port) = (tempfile::tempdir().unwrap(), free_port().to_string());
        // It refuses to run as root.
        let nobody = geteuid().is_root().then_some(65534);
        chown(folder.path(), nobody, nobody).unwrap();
        let command = |name: &str| {
            let mut command = Command::new(programs.join(name));
            command.current_dir(folder.path()).env("PGDATA", "data");
            nobody.map(|id| command.uid(id).gid(id));
            command
        };
        command("initdb")
            .args(["--no-sync", "--auth=trust", "--username=test", "--encoding=UTF8", "--no-locale"])
            .run()
            .ok();
        let mut server = command("postgres");
        server.args(["-h", "127.0.0.1", "-p", &port, "-k", "", "-F", "-c", "shared_buffers=16MB"]);
        let server = server.stderr(Stdio::null()).spawn().unwrap();
        let mut ready = command("pg_isready");
        let postgres = Self { url: format!("postgres://test@127.0.0.1:{port}/postgres"), server, folder };
        wait_until("PostgreSQL is ready", || ready.args(["-h", "127.0.0.1", "-p", &port]).run().status == Some(0));
        Some(postgres)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.server), Signal::QUIT);
        let _ = self.server.wait();
    }
}
