//! Child processes that cannot outlive their build.

use std::{
    collections::VecDeque, io, path::Path, pin::pin, process::ExitStatus, process::Stdio, sync::Mutex, time::Duration,
};

use futures::{FutureExt, future::FusedFuture};
use process_wrap::tokio::{ChildWrapper, CommandWrap, ProcessSession};
use rustix::process::{Pid, Signal, getsid, kill_process, kill_process_group};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use tokio_util::sync::CancellationToken;

use crate::{Error, Level, Result, error::Doing, log::Log};

/// How long output is still read after a process has ended. Only a child that it left behind makes this run out.
const DRAIN: Duration = Duration::from_millis(500);
const SESSIONS: &str = "sessions";

/// A child in a session of its own: Ctrl-C at a terminal does not reach it, and all that it starts can be found.
/// Dropping it while it runs kills the whole session.
pub(crate) struct Process {
    child: Box<dyn ChildWrapper>,
    signals: Signals,
    ended: bool,
}

/// Signals a [`Process`] while something else waits for it.
#[derive(Clone, Copy)]
pub(crate) struct Signals(Pid);

impl Signals {
    /// Does what Ctrl-C would, to the process alone.
    pub fn interrupt(self) {
        let _ = kill_process(self.0, Signal::INT);
    }

    /// Kills the process and all that it started. Pulumi puts each plugin in a group of its own, so a group will not do.
    pub fn kill_session(self) {
        let _ = kill_process_group(self.0, Signal::KILL);
        for member in all_processes().filter(|&process| getsid(Some(process)) == Ok(self.0)) {
            let _ = kill_process(member, Signal::KILL);
        }
    }
}

/// The pipes of a [`Process`].
pub(crate) struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Process {
    pub fn spawn(mut command: Command) -> Result<(Self, Pipes)> {
        let what = format!("cannot start {}", command.as_std().get_program().display());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = CommandWrap::from(command).wrap(ProcessSession).spawn().doing(&what)?;
        let id = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        match (id, child.stdin().take(), child.stdout().take(), child.stderr().take()) {
            (Some(id), Some(stdin), Some(stdout), Some(stderr)) => {
                Ok((Self { child, signals: Signals(id), ended: false }, Pipes { stdin, stdout, stderr }))
            }
            _ => Err(io::Error::other("it has no pipes")).doing(&what),
        }
    }

    /// Waits for the process while `output` reads its pipes.
    pub async fn wait_with(&mut self, output: impl Future) -> Result<ExitStatus> {
        let mut output = pin!(output.fuse());
        let status = loop {
            tokio::select! {
                status = self.child.inner_mut().wait() => break status.doing("cannot wait for a child process")?,
                _ = &mut output, if !output.is_terminated() => {}
            }
        };
        self.ended = true;
        if status.code().is_none() {
            self.signals.kill_session();
        }
        if !output.is_terminated() {
            let _ = tokio::time::timeout(DRAIN, output).await;
        }
        Ok(status)
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.child.inner_mut().try_wait(), Ok(None))
    }

    /// Notes this process in the folder that it works in, for [`kill_leftovers`].
    pub fn note_in(&self, folder: &Path) -> Result<()> {
        crate::files::write(&folder.join(SESSIONS).join(self.signals.0.as_raw_nonzero().to_string()), "")
    }

    /// Kills the process, and nothing that it started.
    pub fn kill_alone(mut self) {
        // Once it was waited for, its id may be another's.
        if !std::mem::replace(&mut self.ended, true) && self.is_running() {
            let _ = kill_process(self.signals.0, Signal::KILL);
        }
    }

    pub fn signals(&self) -> Signals {
        self.signals
    }

    /// The memory that the process alone holds, in bytes, where the system tells.
    pub fn memory(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.signals.0.as_raw_nonzero())).ok()?;
        let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix(" kB")?;
        kibibytes.parse::<u64>().ok().map(|count| count << 10)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.ended {
            self.signals.kill_session();
        }
    }
}

/// Kills what a killed runner left working in `folder`: its engine and plugins.
/// Where there is no `/proc`, those are left to notice by themselves.
pub(crate) fn kill_leftovers(folder: &Path) {
    let noted = std::fs::read_dir(folder.join(SESSIONS)).into_iter().flatten().flatten();
    let sessions: Vec<_> = noted.filter_map(|note| Pid::from_raw(note.file_name().to_str()?.parse().ok()?)).collect();
    // An id may be another session's by now, but no other works in this folder.
    let works_here = |process: &Pid| {
        std::fs::read_link(format!("/proc/{}/cwd", process.as_raw_nonzero())).is_ok_and(|cwd| cwd.starts_with(folder))
    };
    for leftover in all_processes()
        .filter(works_here)
        .filter(|&process| getsid(Some(process)).is_ok_and(|id| sessions.contains(&id)))
    {
        let _ = kill_process(leftover, Signal::KILL);
    }
}

fn all_processes() -> impl Iterator<Item = Pid> {
    let names: Vec<String> = match std::fs::read_dir("/proc") {
        Ok(entries) => entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect(),
        // macOS has no /proc.
        Err(_) => {
            let listing = std::process::Command::new("/bin/ps").args(["-axo", "pid="]).output();
            let text = listing.map(|listing| String::from_utf8_lossy(&listing.stdout).into_owned()).unwrap_or_default();
            text.split_whitespace().map(str::to_owned).collect()
        }
    };
    // Kernel threads are in session 0, which `getsid` cannot return.
    let has_session = |name: &String| {
        let stat = std::fs::read_to_string(format!("/proc/{name}/stat")).unwrap_or_default();
        stat.rsplit(") ").next().and_then(|fields| fields.split(' ').nth(3)) != Some("0")
    };
    names.into_iter().filter(has_session).filter_map(|name| Pid::from_raw(name.parse().ok()?))
}

/// Runs an installer or a compiler. Its output goes to the debug log, and its last lines into the error if it fails.
pub(crate) async fn run_tool(what: &str, command: Command, log: &Log, cancel: &CancellationToken) -> Result<()> {
    const KEPT_LINES: usize = 60;
    let (mut process, Pipes { stdin, stdout, stderr }) = Process::spawn(command)?;
    drop(stdin);
    let last_lines = Mutex::new(VecDeque::new());
    let keep = |line: &str| {
        let line = without_passwords(line);
        log.write(Level::Debug, &line);
        let mut lines = crate::lock(&last_lines);
        lines.push_back(line);
        if lines.len() > KEPT_LINES {
            lines.pop_front();
        }
    };
    let output = async { tokio::join!(log.lines(stdout, keep), log.lines(stderr, keep)) };
    let status = cancel.run_until_cancelled(process.wait_with(output)).await.ok_or(Error::Cancelled)??;
    if status.success() {
        return Ok(());
    }
    let output = Vec::from(std::mem::take(&mut *crate::lock(&last_lines))).join("\n");
    Err(Error::Preparation(format!("{what} failed ({status}):\n{output}")))
}

/// Masks the credentials in URLs, which is where registry and proxy settings keep them.
pub(crate) fn without_passwords(line: &str) -> String {
    let mask = |rest: &str| match rest.split(['/', ' ']).next().and_then(|authority| authority.rfind('@')) {
        Some(at) => format!("[secret]{}", &rest[at..]),
        None => rest.to_owned(),
    };
    let mut parts = line.split("://");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, rest| format!("{text}://{}", mask(rest)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_registry_password_is_masked_in_tool_output() {
        let line = "no match at https://bot:hunter2@mirror.example/simple or https://mirror.example/@scope/x";
        let expected = "no match at https://[secret]@mirror.example/simple or https://mirror.example/@scope/x";
        assert_eq!(super::without_passwords(line), expected);
    }
}
