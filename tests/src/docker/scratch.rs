//! What every test engine starts from: a folder with a root file system, and namespaces to keep it off the host.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use crate::{RunExt, skip, tools, wait_until};

const ROOT_FILE_SYSTEM: &str = r#"set -e; umask 022
mkdir -p rootfs/bin rootfs/sbin rootfs/etc rootfs/tmp rootfs/proc rootfs/sys rootfs/dev rootfs/root rootfs/home/coder
cp "$0" rootfs/bin/; chmod 1777 rootfs/tmp
(cd rootfs/bin && for name in $(./busybox --list); do [ $name = busybox ] || ln -s busybox $name; done)
printf 'root:x:0:0::/root:/bin/sh\ndev:x:1000:1000::/tmp:/bin/sh\n' >rootfs/etc/passwd
printf 'root:x:0:\ndev:x:1000:\n' >rootfs/etc/group
printf '#!/bin/sh\nexec sleep 86400\n' >rootfs/sbin/init; chmod +x rootfs/sbin/init
tar -C rootfs -cf rootfs.tar ."#;

/// A temporary folder holding busybox as `rootfs/` and `rootfs.tar`. Its path is short enough for sockets.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    /// `None`, with a reported skip, unless this is root on Linux and `programs` are installed.
    pub fn new(programs: &[&str]) -> Option<Self> {
        if !cfg!(target_os = "linux") || !rustix::process::geteuid().is_root() {
            skip("starting a container engine needs root on Linux");
            return None;
        }
        let busybox = tools().join("busybox/bin/busybox").display().to_string();
        if let Some(missing) = programs.iter().chain(&[busybox.as_str()]).find(|program| which::which(program).is_err())
        {
            skip(&format!("{missing} is not installed: run tools/setup/compute.sh"));
            return None;
        }
        let folder = tempfile::Builder::new().prefix("pce").tempdir_in("/tmp").expect("a temporary folder");
        // An unprivileged container's root must be able to pass through.
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o711)).expect("the folder is ours");
        Command::new("sh").args(["-c", ROOT_FILE_SYSTEM, &busybox]).current_dir(&folder).run().ok();
        Some(Self(folder))
    }

    /// A path inside the folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A text file of the folder, or nothing if it is missing.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }
}

/// A service in private network, mount and process namespaces. Dropping it ends everything in them.
pub struct Isolated {
    unshare: Child,
    /// Its folder.
    pub scratch: Scratch,
}

impl Isolated {
    /// Runs a bash script in the folder, which `DIR` and `HOME` name, and waits until the script has ended. What it
    /// started in the background stays.
    pub fn start(scratch: Scratch, script: &str) -> Self {
        let script = format!(
            "set -e; ip link set lo up; mount --make-rshared /\n\
             for folder in /run /var/log /var/lib /var/cache /dev/shm; do mount -t tmpfs none $folder; done\n\
             {script}\ntouch ready; wait"
        );
        let log = fs::File::create(scratch.path("up.log")).expect("the folder is writable");
        let unshare = Command::new("unshare")
            .args(["--net", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child", "bash", "-c", &script])
            .current_dir(scratch.path(""))
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .envs([("DIR", scratch.0.path()), ("HOME", scratch.0.path())])
            .stdin(Stdio::null())
            .stdout(log.try_clone().expect("a file can be shared"))
            .stderr(log)
            .spawn()
            .expect("unshare starts");
        let mut service = Self { unshare, scratch };
        wait_until("the service is ready", || {
            let ended = service.unshare.try_wait().expect("unshare is our child");
            assert!(ended.is_none(), "the service ended:\n{}", service.scratch.read("up.log"));
            service.scratch.path("ready").exists()
        });
        service
    }

    /// The file that names its network namespace.
    pub fn network(&self) -> String {
        format!("/proc/{}/ns/net", self.unshare.id())
    }
}

impl Drop for Isolated {
    fn drop(&mut self) {
        // When the namespace's first process dies, the kernel ends the rest before unshare can return.
        let id = self.unshare.id();
        let first = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap_or_default();
        match first.trim().parse().ok().and_then(rustix::process::Pid::from_raw) {
            Some(first) => drop(rustix::process::kill_process(first, rustix::process::Signal::KILL)),
            None => drop(self.unshare.kill()),
        }
        let _ = self.unshare.wait();
    }
}
