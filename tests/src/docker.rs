//! A real Docker engine in a private folder. It has no bridge and leaves the host's networking alone.
//!
//! Containers get loopback only; with `network="host"` they reach a test's server on 127.0.0.1.

mod scratch;
mod terraform;

use std::{
    fs,
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex, PoisonError, Weak},
};

use rustix::process::{Pid, Signal, kill_process};
pub use scratch::{Isolated, Scratch};
pub use terraform::TerraformWorkspace;

use crate::{Run, RunExt, wait_until};

/// The one image that the engines hold: busybox, with the users `root` and `dev` (1000). It sleeps by default.
pub const IMAGE: &str = "localhost/busybox:1";

/// The value in `slot` while any test holds it, or else a new one: a static would never be stopped.
pub fn shared<T>(slot: &Mutex<Weak<T>>, start: impl FnOnce() -> Option<T>) -> Option<Arc<T>> {
    let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
    slot.upgrade().or_else(|| {
        let service = Arc::new(start()?);
        *slot = Arc::downgrade(&service);
        Some(service)
    })
}

/// A running dockerd. Dropping it removes its containers and stops it.
pub struct Docker {
    daemon: Child,
    /// Its folder.
    pub scratch: Scratch,
}

impl Docker {
    /// The engine that this test binary's running tests share, or `None` with a reported skip.
    pub fn shared() -> Option<Arc<Self>> {
        static ENGINE: Mutex<Weak<Docker>> = Mutex::new(Weak::new());
        shared(&ENGINE, Self::start)
    }

    /// An engine of one's own, holding [`IMAGE`], or `None` with a reported skip.
    pub fn start() -> Option<Self> {
        let scratch = Scratch::new(&["dockerd", "docker"])?;
        let path = |name: &str| scratch.path(name).display().to_string();
        let settings = serde_json::json!({"deprecated-key-path": path("key.json")});
        fs::write(path("daemon.json"), settings.to_string()).expect("the folder is writable");
        let log = fs::File::create(path("dockerd.log")).expect("the folder is writable");
        let daemon = Command::new("dockerd")
            .args(["--config-file", &path("daemon.json"), "--data-root", &path("data"), "--exec-root", &path("run")])
            .args(["--pidfile", &path("dockerd.pid"), "-H", &format!("unix://{}", path("docker.sock"))])
            .args(["--bridge=none", "--iptables=false", "--ip6tables=false", "--ip-forward=false"])
            .args(["--ip-masq=false", "--userland-proxy=false"])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(log)
            .spawn()
            .expect("dockerd starts");
        let mut docker = Self { daemon, scratch };
        wait_until("dockerd answers", || {
            let ended = docker.daemon.try_wait().expect("dockerd is our child");
            assert!(ended.is_none(), "dockerd ended:\n{}", docker.scratch.read("dockerd.log"));
            docker.scratch.path("docker.sock").exists() && docker.run(&["version"]).status == Some(0)
        });
        docker.run(&["import", "-c", "ENV PATH=/bin", "-c", r#"CMD ["sleep","86400"]"#, "rootfs.tar", IMAGE]).ok();
        Some(docker)
    }

    /// The value for `DOCKER_HOST`.
    pub fn host(&self) -> String {
        format!("unix://{}", self.scratch.path("docker.sock").display())
    }

    /// Points a command at this engine, and away from the user's own client settings.
    pub fn point<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DOCKER_HOST", self.host()).env("DOCKER_CONFIG", self.scratch.path("cli"));
        command.env_remove("DOCKER_CONTEXT").env_remove("DOCKER_TLS_VERIFY")
    }

    /// Runs the `docker` client on this engine, in its folder.
    pub fn run(&self, arguments: &[&str]) -> Run {
        self.point(&mut Command::new("docker")).current_dir(self.scratch.path("")).args(arguments).run()
    }
}

impl Drop for Docker {
    fn drop(&mut self) {
        // Left to dockerd, each container would get ten seconds to ignore SIGTERM.
        let containers = self.run(&["ps", "--all", "--quiet"]).stdout;
        self.run(&["rm", "--force"].into_iter().chain(containers.lines()).collect::<Vec<_>>());
        if self.daemon.try_wait().is_ok_and(|ended| ended.is_none()) {
            let _ = kill_process(Pid::from_child(&self.daemon), Signal::TERM);
            let _ = self.daemon.wait();
        }
        // A container on the host's network leaves this mount behind.
        let _ = Command::new("umount").arg(self.scratch.path("run/netns/default")).output();
    }
}
