//! Runs a script on any target, with its environment, input, time limit and cancellation.
//!
//! The only arguments are a fixed launcher. It announces its process id, which no engine's exec call gives, and then
//! reads everything else as one line of standard input. So no secret is ever an argument, an engine's complaint
//! cannot pass for the script's output, and a second exec can end the first.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use bytes::Bytes;
use futures::stream::{self, BoxStream, StreamExt};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::error::{Error, Result};
use crate::target::{Channel, Exec, Instance, Machine, Sink};

pub(crate) const DEFAULT_SHELL: &str = "/bin/sh";

/// It first gets a session of its own where the engine gave it none, as LXD does not. `read` takes one byte at a time,
/// so the rest of the input is left for the script.
const LAUNCHER: &str = r#"_line='_nl="
"; echo "pulumi-coder-started $$"; IFS= read -r _line && eval "$_line"'
if ! kill -0 -$$ 2>/dev/null && command -v setsid >/dev/null; then exec setsid "$0" -c "$_line"; fi
eval "$_line""#;
const ANNOUNCEMENT: &[u8] = b"pulumi-coder-started ";

/// Ends the process `$p` and what it started: its group, and on Linux the rest of its session. They get three seconds
/// to clean up. A zombie counts as ended, since a container may have nothing that reaps it.
const STOP: &str = r#"members() {
  if [ ! -r /proc/self/stat ]; then kill -0 "-$p" && echo "-$p"; return; fi
  for f in /proc/[0-9]*/stat; do
    read -r s <"$f" || continue
    set -- ${s##*) }
    if [ "$1" != Z ] && { [ "$3" = "$p" ] || [ "$4" = "$p" ] || [ "${s%% *}" = "$p" ]; }; then echo "${s%% *}"; fi
  done
}
exec 2>/dev/null
for signal in TERM KILL; do
  kill "-$signal" "-$p" $(members)
  for pause in 0.1 0.2 0.7 1 1; do [ -z "$(members)" ] && exit 0; sleep $pause || sleep 1; done
done
exit 1"#;
const STOP_DEADLINE: Duration = Duration::from_secs(60);

/// Text as one word of a shell script, on one line. It relies on the launcher's `_nl`.
pub(crate) fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''").replace('\n', "'\"$_nl\"'"))
}

#[derive(Default)]
pub(crate) struct Script<'a> {
    pub text: &'a str,
    pub env: BTreeMap<&'a str, &'a str>,
    pub stdin: Option<BoxStream<'static, Bytes>>,
    pub shell: Option<&'a str>,
    pub user: Option<&'a str>,
    pub directory: Option<&'a str>,
    /// Whether a missing `directory` skips the script instead of failing it.
    pub directory_may_be_gone: bool,
    pub timeout: Option<Duration>,
}

impl Script<'_> {
    /// What the launcher reads.
    fn line(&self) -> String {
        let mut line = String::from("unset _line; ");
        // Podman drops the output of a process that ends with input unread.
        line.push_str(if self.stdin.is_some() { "trap 'cat >/dev/null' EXIT; " } else { "exec </dev/null; " });
        if let Some(directory) = self.directory {
            let otherwise =
                if self.directory_may_be_gone { "echo 'The script was skipped.' >&2; exit 0" } else { "exit 126" };
            let _ = write!(line, "CDPATH= cd -- {} || {{ {otherwise}; }}; ", quote(directory));
        }
        for (name, value) in &self.env {
            let _ = write!(line, "export {}; ", quote(&format!("{name}={value}")));
        }
        let _ = writeln!(line, "eval {}", quote(self.text));
        line
    }
}

/// A running instance of a target.
pub(crate) struct Session<'a> {
    pub machine: &'a dyn Machine,
    pub instance: Instance,
}

impl Session<'_> {
    /// Runs the script and gives its exit status.
    pub(crate) async fn run(&self, script: Script<'_>, cancel: &CancellationToken, output: Sink<'_>) -> Result<i32> {
        let (limit, shell, user) = (script.timeout, script.shell, script.user);
        let (announce, pid) = watch::channel(None);
        // Boxed, so that it outlives the stop below: some engines kill only the shell when its connection drops.
        let mut running = Box::pin(self.launch(script, announce, output));
        let reason = tokio::select! {
            biased;
            () = cancel.cancelled() => "the build was cancelled".to_owned(),
            ended = &mut running => return ended,
            () = sleep(limit.unwrap_or_default()), if limit.is_some() => {
                format!("it ran past its `timeout` of {} s", limit.unwrap_or_default().as_secs_f64())
            }
        };
        let Some(pid) = *pid.borrow() else {
            return Err(Error::Interrupted { reason, ending: "it had not started".into() });
        };

        let text = format!("p={pid}\n{STOP}");
        let script = Script { text: &text, shell, user, ..Default::default() };
        let mut ignore = |_: Channel, _: &[u8]| {};
        let stop = timeout(STOP_DEADLINE, self.launch(script, watch::channel(None).0, &mut ignore));
        tokio::pin!(stop);
        // The dying process must have its output read, or it could not end.
        let stopped = tokio::select! {
            stopped = &mut stop => stopped,
            _ = &mut running => stop.await,
        };
        let cause = match stopped {
            Ok(Ok(0)) => return Err(Error::Interrupted { reason, ending: "its processes were ended".into() }),
            Ok(Ok(_)) => "it survived SIGKILL".to_owned(),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "the request to end it got no answer".to_owned(),
        };
        Err(Error::Interrupted { reason, ending: format!("process {pid} may still run in {}: {cause}", self.machine) })
    }

    async fn launch(&self, script: Script<'_>, announce: watch::Sender<Option<u32>>, output: Sink<'_>) -> Result<i32> {
        let line = Bytes::from(script.line());
        let mut announced = announce.subscribe();
        // The script is held back until its process id is known, so nothing ever runs that could not be ended.
        let line = stream::once(async move {
            let _ = announced.wait_for(Option::is_some).await;
            line
        });
        let shell = script.shell.unwrap_or(DEFAULT_SHELL);
        let exec = Exec {
            shell,
            program: LAUNCHER,
            user: script.user,
            needs_eof: script.stdin.is_some(),
            input: line.chain(stream::iter(script.stdin).flatten()).boxed(),
        };

        let mut prologue = Prologue::default();
        let mut sink = |channel: Channel, data: &[u8]| {
            if announce.borrow().is_some() {
                output(channel, data);
            } else if let Some(pid) = prologue.push(channel, data) {
                announce.send_replace(Some(pid));
            }
        };
        let ended = self.machine.exec(&self.instance, exec, &mut sink).await;
        if announce.borrow().is_some() {
            return ended;
        }
        let cause = match ended {
            Ok(status) => prologue.text().unwrap_or_else(|| format!("exit status {status}")),
            Err(error) => match error {
                // This is how Kubernetes, LXD and Podman report a program that is not there.
                Error::Lost { cause, .. } => prologue.text().unwrap_or(cause),
                other => return Err(other),
            },
        };
        Err(Error::NoShell { shell: shell.into(), target: self.machine.to_string(), cause })
    }
}

/// What a target prints up to the announcement: nothing, a profile's greeting, or why the shell did not start.
#[derive(Default)]
struct Prologue {
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Prologue {
    const LIMIT: usize = 4096;

    /// Gives the process id once it is whole. Nothing can follow it, since the launcher then waits for its line.
    fn push(&mut self, channel: Channel, data: &[u8]) -> Option<u32> {
        let buffer = if channel == Channel::Stdout { &mut self.stdout } else { &mut self.stderr };
        buffer.extend_from_slice(data);
        buffer.drain(..buffer.len().saturating_sub(Self::LIMIT));
        let start = self.stdout.windows(ANNOUNCEMENT.len()).rposition(|window| window == ANNOUNCEMENT)?;
        let rest = String::from_utf8_lossy(&self.stdout[start + ANNOUNCEMENT.len()..]);
        // As a group, 0 and 1 would mean "mine" and "everyone".
        rest.split_once('\n')?.0.parse().ok().filter(|pid| *pid > 1)
    }

    fn text(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&[&self.stdout[..], &self.stderr[..]].concat()).trim().to_owned();
        (!text.is_empty()).then_some(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_announcement_is_found_after_a_greeting_and_across_frames() {
        let mut prologue = Prologue::default();
        assert_eq!(prologue.push(Channel::Stdout, b"Welcome\npulumi-coder-sta"), None);
        assert_eq!(prologue.push(Channel::Stderr, b"pulumi-coder-started 7\n"), None);
        assert_eq!(prologue.push(Channel::Stdout, b"rted 4"), None);
        assert_eq!(prologue.push(Channel::Stdout, b"2\n"), Some(42));
    }
}
