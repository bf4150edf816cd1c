//! `Command`: shell commands that run when a resource is created, changed and deleted.

mod output;

use std::collections::BTreeMap;
use std::time::Duration;

use bytes::Bytes;
use futures::{StreamExt, stream};
use pulumi_coder_plugin::{Call, Check, Created, Diff, Replace, Resource, Result, Severity, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use self::output::{Captured, Transcript};
use crate::error::Error;
use crate::provider::Compute;
use crate::shell::{Script, Session};
use crate::target::{Channel, Place, Presence, Target};

const STDOUT_VARIABLE: &str = "PULUMI_COMMAND_STDOUT";
/// The inputs that decide what `create` does.
const RECIPE: [&str; 6] = ["create", "env", "stdin", "user", "directory", "shell"];
/// With more in one variable, Linux could start no program.
const LARGEST_VARIABLE: usize = 127 * 1024;
const LARGEST_SCRIPT: usize = 1 << 20;
const LARGEST_STDIN: usize = 4 << 20;

/// Shell commands that run on the local machine, or inside a container, pod or instance, when this resource is created,
/// changed and deleted. A new instance of the target runs `create` again.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Command {
    /// The script that runs on creation. If it fails, nothing is recorded and the next build runs it again.
    create: Option<String>,
    /// The script that runs when it or `create`, `env`, `stdin`, `user`, `directory` or `shell` changes. Without it,
    /// such a change runs the old `delete` and then the new `create`.
    update: Option<String>,
    /// The script that runs on deletion, unless the target is gone or stopped. Like `update`, it finds the standard
    /// output of `create` in `PULUMI_COMMAND_STDOUT`.
    delete: Option<String>,
    /// Values of any type. When one changes, `delete` runs and then `create`.
    #[serde(default)]
    triggers: Vec<serde_json::Value>,
    /// Environment variables, added to the target's. This is the place for secrets.
    #[serde(default)]
    env: BTreeMap<String, String>,
    /// The standard input of each script, up to 4 MiB.
    stdin: Option<String>,
    /// The user to run as, by name or number. Defaults to the target's own.
    user: Option<String>,
    /// The working directory. Defaults to the target's own, and on the local machine to the template's folder.
    directory: Option<String>,
    /// A POSIX shell, such as `bash`. Defaults to `/bin/sh`.
    shell: Option<String>,
    /// Seconds after which a script and the processes it started are ended. There is no limit by default.
    timeout: Option<f64>,
    /// Where to run. Defaults to the local machine.
    target: Option<Target>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CommandOutputs {
    /// The last 64 KiB of the standard output of the latest `create` or `update`, without its final line breaks. It is
    /// secret if any input is.
    stdout: String,
    /// The same of its standard error.
    stderr: String,
    /// Its exit status. Any but 0 fails the build.
    exit_code: i32,
    /// What `stdout` was after `create`.
    create_stdout: String,
    /// The identity of the container, pod or instance that it ran in.
    instance: String,
}

impl Command {
    /// Runs the script of the input `name`. Anything but exit status 0 is an error.
    async fn run(
        &self,
        provider: &Compute,
        call: &Call,
        session: &Session<'_>,
        (name, text): (&str, &str),
        create_stdout: Option<&str>,
    ) -> Result<Captured, Error> {
        // To a shell, a file saved on Windows has a stray character at the start and on every line.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let env = self.env.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let script = Script {
            text: &text,
            env: env.chain(create_stdout.map(|stdout| (STDOUT_VARIABLE, stdout))).collect(),
            stdin: self.stdin.clone().map(|text| stream::iter([Bytes::from(text)]).boxed()),
            shell: self.shell.as_deref(),
            user: self.user.as_deref(),
            directory: self.directory.as_deref(),
            // Inside a workspace, its user can remove any folder.
            directory_may_be_gone: name == "delete" && self.target.is_some(),
            timeout: self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
        };
        // Which part of a secret script is the secret is unknown, so nothing it prints can be masked.
        let withheld = call.is_secret(name);

        let (log, mut lines) = mpsc::unbounded_channel::<String>();
        let run = async {
            let redactor = provider.settings().redactor;
            redactor.add_all(call.redactor());
            let mut transcript = Transcript::new(&redactor, log);
            let mut sink = |channel: Channel, data: &[u8]| transcript.push(channel, data);
            let status = session.run(script, call.cancellation(), &mut sink).await;
            (status, transcript.finish())
        };
        let show = async {
            while let Some(text) = lines.recv().await {
                if !withheld {
                    call.log(Severity::Info, &text).await;
                }
            }
        };
        let ((status, captured), ()) = tokio::join!(run, show);

        let what = format!("the `{name}` command of {:?}", call.urn().name());
        let status = status.map_err(|error| match error {
            Error::Interrupted { reason, ending } => Error::Interrupted { reason: format!("{what}: {reason}"), ending },
            other => other,
        })?;
        let ending = match captured.ending.trim() {
            _ if status == 0 => return Ok(captured),
            "" => String::new(),
            _ if withheld => "; its output is withheld because the script is secret: pass secrets in `env`".into(),
            ending => format!(":\n{ending}"),
        };
        Err(Error::Script(format!("{what} exited with status {status} on {}{ending}", session.machine)))
    }
}

fn is_variable_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

impl Resource for Command {
    type Provider = Compute;
    type Inputs = Self;
    type Outputs = CommandOutputs;
    const NAME: &'static str = "Command";
    const REPLACE: Replace = Replace::On(&["target", "triggers"]);
    const STABLE: &'static [&'static str] = &["instance", "createStdout"];

    async fn check(_: &Compute, _: &Call, inputs: &Self, _: Option<&Self>, check: &mut Check) -> Result<()> {
        let scripts = [("create", &inputs.create), ("update", &inputs.update), ("delete", &inputs.delete)];
        if scripts.iter().all(|(_, script)| script.is_none()) {
            check.fail("create", "is missing; give create, update or delete");
        }
        let words = [("user", &inputs.user), ("directory", &inputs.directory), ("shell", &inputs.shell)];
        for (name, text) in scripts.iter().chain(&words).filter_map(|(name, text)| Some((name, text.as_ref()?))) {
            if text.contains('\0') {
                check.fail(name, "holds a NUL character; if it comes from a file, read that in its own encoding");
            } else if text.len() > LARGEST_SCRIPT {
                check.fail(name, "is over 1 MiB; put it on the target with a File, and run that");
            }
        }
        for (name, word) in words.iter().filter_map(|(name, word)| Some((name, word.as_ref()?))) {
            if word.is_empty() || word.starts_with('-') {
                check.reject(name, word, "give a name, or leave it out");
            }
        }
        for (name, value) in &inputs.env {
            let shown = check.show("env", name);
            if !is_variable_name(name) {
                check.fail("env", format!("has the name {shown}; use letters, digits and _, and no digit first"));
            } else if value.contains('\0') || value.len() > LARGEST_VARIABLE {
                check.fail("env", format!("{shown} is over 127 KiB or holds a NUL character; send it by stdin"));
            }
        }
        if inputs.stdin.as_ref().is_some_and(|stdin| stdin.len() > LARGEST_STDIN) {
            check.fail("stdin", "is over 4 MiB; put the data on the target with a File");
        }
        if let Some(seconds) = inputs.timeout.filter(|seconds| *seconds <= 0.0) {
            check.reject("timeout", seconds, "give a number of seconds above 0, or leave it out");
        }
        inputs.target.iter().for_each(|target| target.check(check));
        Ok(())
    }

    async fn diff(provider: &Compute, _: &Call, old: &State<Self>, inputs: &Self, diff: &mut Diff) -> Result<()> {
        // With no `create` there is nothing to make again, and a replacement would only run `delete` too soon.
        if inputs.update.is_none() && (inputs.create.is_some() || old.inputs.create.is_some()) {
            let changed: Vec<_> = RECIPE.into_iter().filter(|name| diff.changed(name)).collect();
            changed.into_iter().for_each(|name| diff.replace(name));
        }
        Ok(Place::diff(provider, inputs.target.as_ref(), &old.outputs.instance, diff).await?)
    }

    fn secret_outputs(call: &Call, _: &Self) -> &'static [&'static str] {
        if call.is_secret("") { &["stdout", "stderr", "createStdout"] } else { &[] }
    }

    async fn create(provider: &Compute, call: &Call, inputs: &Self) -> Result<Created<CommandOutputs>> {
        let place = Place::open(provider, inputs.target.as_ref()).await?;
        let session = place.ready(call).await?;
        let Captured { stdout, stderr, .. } = match &inputs.create {
            Some(text) => inputs.run(provider, call, &session, ("create", text), None).await?,
            None => Captured::default(),
        };
        let instance = session.instance.id;
        let outputs = CommandOutputs { create_stdout: stdout.clone(), stdout, stderr, exit_code: 0, instance };
        Ok(Created::new(uuid::Uuid::new_v4(), outputs))
    }

    async fn update(
        provider: &Compute,
        call: &Call,
        old: State<Self>,
        inputs: &Self,
        diff: &Diff,
    ) -> Result<CommandOutputs> {
        let is_due = diff.changed("update") || RECIPE.iter().any(|name| diff.changed(name));
        let Some(text) = inputs.update.as_ref().filter(|_| is_due) else { return Ok(old.outputs) };
        let place = Place::open(provider, inputs.target.as_ref()).await?;
        let session = place.ready(call).await?;
        let captured = inputs.run(provider, call, &session, ("update", text), Some(&old.outputs.create_stdout)).await?;
        Ok(CommandOutputs { stdout: captured.stdout, stderr: captured.stderr, ..old.outputs })
    }

    async fn read(provider: &Compute, _: &Call, old: State<Self>) -> Result<Option<State<Self>>> {
        let presence = Place::open(provider, old.inputs.target.as_ref()).await?.find(&old.outputs.instance).await?;
        Ok((!matches!(presence, Presence::Gone)).then_some(old))
    }

    async fn delete(provider: &Compute, call: &Call, old: State<Self>) -> Result<()> {
        let Some(text) = &old.inputs.delete else { return Ok(()) };
        let place = Place::open(provider, old.inputs.target.as_ref()).await?;
        let (inputs, stdout) = (&old.inputs, Some(old.outputs.create_stdout.as_str()));
        let run =
            |session| async move { inputs.run(provider, call, &session, ("delete", text), stdout).await.map(drop) };
        Ok(place.clean_up(call, &old.outputs.instance, "the `delete` command was not run", run).await?)
    }
}
