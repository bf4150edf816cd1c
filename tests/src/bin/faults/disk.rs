//! Small disks in memory. They are mounted in a namespace of the campaign's own, and so end with it.

use std::{
    env,
    fs::{self, File},
    io::Write,
    os::unix::process::CommandExt,
    path::PathBuf,
    process::Command,
};

use pulumi_coder_tests::RunExt;

const INSIDE: &str = "FAULTS_OWN_MOUNTS";
const SIZE: usize = 4 << 20;

/// Starts this program anew in a mount namespace, unless it is in one. False where the system allows none.
pub fn enter_namespace() -> bool {
    if env::var_os(INSIDE).is_some() {
        return true;
    }
    for flags in [&["--mount"][..], &["--mount", "--map-root-user"]] {
        let trial = Command::new("unshare").args(flags).args(["mount", "-t", "tmpfs", "tmpfs", "/tmp"]).output();
        if trial.is_ok_and(|trial| trial.status.success()) {
            let own = env::current_exe().expect("the running program has a path");
            let error =
                Command::new("unshare").args(flags).arg(own).args(env::args_os().skip(1)).env(INSIDE, "").exec();
            panic!("unshare did not start: {error}");
        }
    }
    false
}

pub struct Disk(PathBuf);

impl Disk {
    pub fn mount(folder: PathBuf) -> Self {
        fs::create_dir_all(&folder).expect("the sandbox is writable");
        Command::new("mount").args(["-t", "tmpfs", "-o", &format!("size={SIZE}"), "tmpfs"]).arg(&folder).run().ok();
        Self(folder)
    }

    /// Takes all the room that there is now.
    pub fn fill(&self) {
        static ZEROS: [u8; SIZE] = [0; SIZE];
        let filler = File::options().create(true).append(true).open(self.0.join("filler"));
        let _ = filler.expect("an empty file needs no room").write_all(&ZEROS);
    }

    pub fn make_room(&self) {
        let _ = fs::remove_file(self.0.join("filler"));
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg("--lazy").arg(&self.0).output();
    }
}
