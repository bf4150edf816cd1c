//! The machine that runs the build.

use std::fmt;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;

use async_trait::async_trait;
use futures::StreamExt;
use process_wrap::tokio::{CommandWrap, ProcessSession};
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::{Channel, Exec, Instance, Machine, Presence, Sink};
use crate::Settings;
use crate::error::{Error, Result};

/// Linux lets a pipe hold this much at most, so anything beyond it was written after the command ended.
const PIPE_CAPACITY: usize = 1 << 20;

/// Every host counts as the same instance: a provisioner's host name changes with each of its containers, and that must
/// neither repeat a create nor skip a delete.
pub(super) const ID: &str = "local";

pub(super) struct Local(pub Settings);

impl fmt::Display for Local {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the local machine")
    }
}

impl Local {
    /// A process in a session of its own, so that neither a terminal's Ctrl-C nor the end of the build reaches
    /// what it leaves running.
    fn command(&self, program: &str) -> CommandWrap {
        let mut command = CommandWrap::with_new(program, |command| {
            command.env_clear().envs(&self.0.env).current_dir("/");
        });
        command.wrap(ProcessSession);
        command
    }

    /// Passes on what an ended command left in a pipe. If a background process still holds the other end, a `cat`
    /// takes ours and lives as long as it does: closing the pipe would kill that process at its next write.
    fn finish(&self, pipe: OwnedFd, channel: Channel, output: Sink<'_>) -> std::io::Result<()> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        let mut buffer = [0; 8192];
        let mut total = 0;
        while total < PIPE_CAPACITY {
            match rustix::io::read(&pipe, &mut buffer) {
                Ok(0) => return Ok(()),
                Ok(count) => {
                    output(channel, &buffer[..count]);
                    total += count;
                }
                Err(rustix::io::Errno::INTR) => {}
                Err(_) => break,
            }
        }
        rustix::io::ioctl_fionbio(&pipe, false)?;
        let mut reader = self.command("cat");
        reader.command_mut().stdin(pipe).stdout(Stdio::null()).stderr(Stdio::null());
        reader.spawn().map(drop)
    }
}

/// Kills a process group whose command is abandoned half way, as when the engine drops the call.
struct Abandoned(Option<Pid>);

impl Drop for Abandoned {
    fn drop(&mut self) {
        if let Some(group) = self.0 {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

#[async_trait]
impl Machine for Local {
    async fn probe(&self) -> Result<Presence> {
        Ok(Presence::Running(Instance { id: ID.into(), address: String::new() }))
    }

    async fn exec(&self, _: &Instance, exec: Exec<'_>, output: Sink<'_>) -> Result<i32> {
        let failed = |error: std::io::Error| Error::refused("run a command on the local machine", &error);
        let arguments = exec.arguments_as_user();
        let directory = Some(self.0.directory.as_path()).filter(|path| path.is_dir()).unwrap_or(Path::new("/"));
        let mut command = self.command(arguments[0]);
        command.command_mut().args(&arguments[1..]).current_dir(directory);
        command.command_mut().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| Error::NoShell {
            shell: exec.shell.into(),
            target: self.to_string(),
            cause: error.to_string(),
        })?;
        let mut abandoned = Abandoned(child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)));
        let (Some(mut stdin), Some(mut stdout), Some(mut stderr)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        else {
            unreachable!("all three streams were piped");
        };

        let mut input = exec.input;
        let feed = async move {
            while let Some(chunk) = input.next().await {
                if stdin.write_all(&chunk).await.is_err() {
                    break;
                }
            }
        };
        tokio::pin!(feed);
        let (mut out, mut err) = (vec![0; 8192], vec![0; 8192]);
        let (mut feeding, mut out_open, mut err_open) = (true, true, true);
        // The inner child is the shell alone: the wrapper would wait for its whole group.
        let mut exit = child.inner_mut().wait();
        let status = loop {
            tokio::select! {
                () = &mut feed, if feeding => feeding = false,
                count = stdout.read(&mut out), if out_open => match count.map_err(failed)? {
                    0 => out_open = false,
                    count => output(Channel::Stdout, &out[..count]),
                },
                count = stderr.read(&mut err), if err_open => match count.map_err(failed)? {
                    0 => err_open = false,
                    count => output(Channel::Stderr, &err[..count]),
                },
                status = &mut exit => break status.map_err(failed)?,
            }
        };
        abandoned.0 = None;
        self.finish(stdout.into_owned_fd().map_err(failed)?, Channel::Stdout, output).map_err(failed)?;
        self.finish(stderr.into_owned_fd().map_err(failed)?, Channel::Stderr, output).map_err(failed)?;
        let code = status.code().or(status.signal().map(|signal| 128 + signal));
        code.ok_or_else(|| Error::Lost { target: self.to_string(), cause: status.to_string() })
    }
}
