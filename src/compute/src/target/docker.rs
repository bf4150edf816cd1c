//! A Docker or Podman container.

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use bollard::container::LogOutput;
use bollard::exec::StartExecResults;
use bollard::models::ExecConfig;
use futures::StreamExt;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, sleep};

use super::{Channel, Exec, Instance, Machine, Presence, Sink};
use crate::docker::Engine;
use crate::error::{Error, Result, causes};

/// Some engines record an exit status a little after they close the stream.
const STATUS_DEADLINE: Duration = Duration::from_secs(30);

pub(super) struct Container {
    pub engine: Engine,
    pub name: String,
}

impl fmt::Display for Container {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_id = self.name.len() == 64 && self.name.bytes().all(|byte| byte.is_ascii_hexdigit());
        write!(f, "container {}", if is_id { &self.name[..12] } else { &self.name })
    }
}

impl Container {
    fn lost(&self, cause: String) -> Error {
        Error::Lost { target: self.to_string(), cause }
    }

    async fn exit_status(&self, exec: &str) -> Result<i32> {
        let deadline = Instant::now() + STATUS_DEADLINE;
        loop {
            let state = self.engine.api.inspect_exec(exec).await.map_err(|error| self.lost(causes(&error)))?;
            // Podman reports status 0 for a process that is still running.
            if let (Some(false), Some(code)) = (state.running, state.exit_code) {
                return Ok(i32::try_from(code).unwrap_or(-1));
            }
            if Instant::now() > deadline {
                return Err(self.lost("the engine closed the stream of a process that has not ended".into()));
            }
            sleep(Duration::from_millis(20)).await;
        }
    }
}

#[async_trait]
impl Machine for Container {
    async fn probe(&self) -> Result<Presence> {
        let Some(container) = self.engine.container(&self.name).await? else { return Ok(Presence::Gone) };
        let id = container.id.unwrap_or_default();
        let instance = Instance { address: id.clone(), id };
        let state = container.state.unwrap_or_default();
        let running = state.running == Some(true) && state.paused != Some(true) && state.restarting != Some(true);
        Ok(if running { Presence::Running(instance) } else { Presence::Stopped(instance) })
    }

    async fn exec(&self, instance: &Instance, exec: Exec<'_>, output: Sink<'_>) -> Result<i32> {
        let failed = |error| self.engine.error(format!("run a command in {self}"), error);
        let config = ExecConfig {
            attach_stdin: Some(true),
            attach_stdout: Some(true),
            attach_stderr: Some(true),
            cmd: Some(vec![exec.shell.into(), "-c".into(), exec.program.into()]),
            user: exec.user.map(Into::into),
            ..Default::default()
        };
        let id = self.engine.api.create_exec(&instance.address, config).await.map_err(failed)?.id;
        let StartExecResults::Attached { output: mut frames, input: mut stdin } =
            self.engine.api.start_exec(&id, None).await.map_err(failed)?
        else {
            return Err(self.lost("the engine detached the process".into()));
        };

        let mut input = exec.input;
        let feed = async {
            while let Some(chunk) = input.next().await {
                stdin.write_all(&chunk).await?;
            }
            stdin.shutdown().await
        };
        tokio::pin!(feed);
        let mut feeding = true;
        loop {
            tokio::select! {
                // A process may end without reading its input: its status says whether that mattered.
                _ = &mut feed, if feeding => feeding = false,
                frame = frames.next() => match frame {
                    Some(Ok(LogOutput::StdOut { message })) => output(Channel::Stdout, &message),
                    Some(Ok(other)) => output(Channel::Stderr, &other.into_bytes()),
                    // Unread input makes the engine reset the connection instead of closing it.
                    Some(Err(_)) | None => break,
                },
            }
        }
        self.exit_status(&id).await
    }

    fn superuser(&self) -> Option<&'static str> {
        Some("0")
    }
}
