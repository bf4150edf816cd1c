//! All that one run needs besides the engine: a copy of the template, our providers, our servers and the program.

use std::{
    collections::BTreeMap,
    fs,
    os::unix::fs::symlink,
    path::PathBuf,
    sync::{Arc, Mutex, OnceLock},
};

use axum::Router;
use bytes::Bytes;
use pulumi_coder_compute::Settings;
use pulumi_coder_model::BuildContext;
use pulumi_coder_plugin::Attached;
use pulumi_rpc_protos as rpc;
use serde_json::json;
use tokio::{
    io::AsyncWriteExt,
    sync::{SetOnce, mpsc, oneshot, watch},
};
use tonic::Status;

use super::{
    ORGANIZATION, PARALLEL, Run,
    grpc::{self, Handler, Server, decode, encode},
    monitor::{Monitor, Refusal, Seen, Upstream, level_of},
    practice,
};
use crate::{
    Error, Host, Result,
    cache::Scratch,
    error::Doing,
    files, lock,
    log::Log,
    prepared::Prepared,
    process::{Pipes, Process},
};

/// The engine's call to run the program, and the way to answer it.
pub(super) type RunCall = (rpc::RunRequest, oneshot::Sender<rpc::RunResponse>);

/// The engine's language host, and the program's resource monitor.
struct Services {
    run_calls: mpsc::Sender<RunCall>,
    monitor: OnceLock<Arc<Monitor>>,
    log: Arc<SetOnce<Log>>,
}

impl Handler for Services {
    async fn handle(&self, path: &str, message: Bytes) -> Result<Bytes, Status> {
        match (path.strip_prefix("/pulumirpc.LanguageRuntime/"), self.monitor.get()) {
            (Some("Run"), _) => {
                let (answer, answered) = oneshot::channel();
                let _ = self.run_calls.send((decode(&message)?, answer)).await;
                answered.await.map(encode).map_err(|_| Status::aborted("the build ended"))
            }
            // The runner fetches plugins itself, so the engine is told of none.
            (Some("GetRequiredPlugins" | "GetRequiredPackages" | "GetPluginInfo" | "About" | "Cancel"), _) => {
                Ok(Bytes::new())
            }
            (None, Some(monitor)) => monitor.handle(path, message).await,
            // From a plugin that was started ahead, and so knows no engine but us, during the refresh.
            (None, None) if path.ends_with("/Log") => {
                let request: rpc::LogRequest = decode(&message)?;
                self.log.get().inspect(|log| log.write(level_of(&request), &request.message));
                Ok(Bytes::new())
            }
            _ => Err(Status::unimplemented(path)),
        }
    }
}

/// How a program's run went.
pub(super) struct Performance {
    pub result: Result<(), Refusal>,
    pub seen: Seen,
    /// The libraries that are worth loading ahead of the next run. Only a preview lists them.
    pub libraries: Vec<String>,
}

/// Used for one run, and then thrown away.
pub(super) struct Stage {
    program: Option<(Process, Pipes)>,
    pub coder: Attached,
    pub compute: Attached,
    /// Where the language host, the monitor and the backend listen.
    pub address: String,
    pub prepared: Arc<Prepared>,
    /// The log of the build, once there is one.
    pub log: Arc<SetOnce<Log>>,
    services: Arc<Services>,
    _server: Server,
    practice: Option<Server>,
    context: watch::Sender<BuildContext>,
    settings: watch::Sender<Settings>,
    host: Arc<Host>,
    /// Last, so that it goes after the processes that work in it.
    pub folder: Scratch,
}

impl Stage {
    /// Sets the stage, serving `routes` beside its own.
    pub async fn new(
        host: Arc<Host>,
        prepared: Arc<Prepared>,
        routes: Router,
    ) -> Result<(Self, mpsc::Receiver<RunCall>)> {
        let folder = Scratch::new(&host.home.join("builds"))?;
        let copy = folder.path.join("template");
        files::create_private_folder(&copy)?;
        if let Some(template) = &prepared.template {
            template.snapshot.write_to(&copy)?;
        }
        if let Some(program) = &prepared.program {
            program.overlay.iter().try_for_each(|overlay| files::copy_folder(overlay, &copy))?;
            for (name, target) in &program.links {
                symlink(target, copy.join(name)).on("link", target)?;
            }
        }

        let (run_calls, calls) = mpsc::channel(1);
        let services = Arc::new(Services { run_calls, monitor: OnceLock::new(), log: Arc::default() });
        let server = Server::start(routes.merge(grpc::router(services.clone()))).await?;
        let (context, settings) = (watch::Sender::default(), watch::Sender::default());
        let stage = Self {
            program: None,
            coder: pulumi_coder_provider::attach(context.subscribe()).doing("cannot serve the coder provider")?,
            compute: pulumi_coder_compute::attach(settings.subscribe()).doing("cannot serve the compute provider")?,
            address: server.address.clone(),
            _server: server,
            practice: None,
            prepared,
            log: services.log.clone(),
            services,
            context,
            settings,
            host,
            folder,
        };
        stage.coder.set_monitor(Some(stage.address.clone()));
        Ok((stage, calls))
    }

    /// The build's copy of the template.
    pub fn template_folder(&self) -> PathBuf {
        self.folder.path.join("template")
    }

    pub fn program_folder(&self) -> PathBuf {
        let inside = self.prepared.template.iter().flat_map(|template| template.program_folder());
        inside.fold(self.template_folder(), |folder, part| folder.join(part))
    }

    /// Starts the interpreter, if it is one that waits, so that it loads while the engine does.
    pub async fn start_ahead(&mut self, libraries: &[String], practise: bool) -> Result<()> {
        if self.prepared.program.as_ref().is_some_and(|program| program.waits) {
            if practise {
                self.practice = Some(practice::serve().await?);
            }
            self.program = Some(self.start_program(libraries, self.practice.as_ref())?);
        }
        Ok(())
    }

    fn start_program(&self, libraries: &[String], practice: Option<&Server>) -> Result<(Process, Pipes)> {
        let program = self.prepared.program.as_ref().ok_or(Error::Build("the program was not prepared".into()))?;
        let mut command = self.host.command(&program.executable);
        command.args(&program.arguments).args(libraries).current_dir(self.program_folder());
        command.env(practice::VARIABLE, practice.map_or("", |server| &server.address));
        Process::spawn(command)
    }

    /// The memory that the waiting interpreter holds.
    pub fn memory(&self) -> Option<u64> {
        self.program.as_ref().map_or(Some(0), |(process, _)| process.memory())
    }

    /// Tells our providers which build they serve.
    pub fn assign(&self, run: &Run) {
        let _ = self.log.set(run.log.clone());
        self.context.send_replace(run.context.clone());
        self.settings.send_replace(Settings {
            env: self.host.public_env().into_iter().map(|(name, value)| (name.into(), value.into())).collect(),
            directory: self.program_folder(),
            redactor: run.log.redactor.clone(),
        });
    }

    /// Runs the program. `config` is what the engine knows: the providers' settings.
    pub async fn perform(&mut self, run: &Run, upstream: Upstream, config: BTreeMap<String, String>) -> Performance {
        let dry_run = run.state_file.is_none();
        let monitor = Arc::new(Monitor {
            upstream,
            rules: run.rules.clone(),
            log: run.log.clone(),
            plugins: run.plugins.clone(),
            urn_prefix: format!("urn:pulumi:{}::{}", run.stack, run.project),
            finished_file: self.folder.path.join("finished"),
            seen: Mutex::default(),
            not_yet_declared: watch::Sender::new(run.rules.unconfirmed.clone()),
            refused: SetOnce::new(),
            refusal: Mutex::default(),
        });
        let _ = self.services.monitor.set(monitor.clone());

        let (config, secret_keys) = self.config(run, config);
        let interpreted = self.prepared.program.as_ref().is_some_and(|program| program.waits);
        let features = if interpreted { monitor.features().await } else { BTreeMap::new() };
        // On standard input, so that no secret is in the environment or on a command line.
        let line = json!({
            "monitor": self.address, "engine": self.address, "organization": ORGANIZATION, "project": run.project,
            "stack": run.stack, "dryRun": dry_run, "debug": run.log.debug, "parallel": PARALLEL, "config": config,
            "secretKeys": secret_keys, "directory": self.program_folder(), "rootDirectory": self.template_folder(),
            "finishedFile": monitor.finished_file, "features": features,
        });
        let result = tokio::select! {
            biased;
            () = run.cancel.cancelled() => Err(Error::Cancelled),
            _ = monitor.refused.wait() => Ok(()),
            result = self.run_program(run, format!("{line}\n")) => result,
        };
        let result = result.and_then(|()| monitor.check_end());
        let libraries = fs::read(&monitor.finished_file).ok().and_then(|list| serde_json::from_slice(&list).ok());
        let mut seen = std::mem::take(&mut *lock(&monitor.seen));
        seen.stack.preview = dry_run;
        let result = lock(&monitor.refusal).take().map_or(result.map_err(Refusal::Other), Err);
        Performance { result, seen, libraries: libraries.unwrap_or_default() }
    }

    /// Adds the variables and the build context to `config`, and names its secret keys.
    fn config(&self, run: &Run, mut config: BTreeMap<String, String>) -> (BTreeMap<String, String>, Vec<String>) {
        let context = run.context.to_config();
        let mut secret_keys = context.secret_keys;
        config.extend(context.values);
        // A workspace keeps the project name that it began with, and its program may use that or the present one.
        let present = self.prepared.template.as_ref().map(|template| &template.project.name);
        for project in [Some(&run.project), present].into_iter().flatten() {
            config.extend(run.values.all.iter().map(|(name, value)| (format!("{project}:{name}"), value.clone())));
            secret_keys.extend(run.values.secret.iter().map(|name| format!("{project}:{name}")));
        }
        (config, secret_keys)
    }

    async fn run_program(&mut self, run: &Run, line: String) -> Result<()> {
        // One that died while it waited is replaced, since none of the template has run in it.
        let waiting =
            self.program.take().and_then(|(mut process, pipes)| process.is_running().then_some((process, pipes)));
        let (mut process, Pipes { mut stdin, stdout, stderr }) =
            waiting.map_or_else(|| self.start_program(&[], None), Ok)?;
        let mut cause = String::new();
        let complain = |line: &str| {
            // The SDKs say this when the engine has given up, and the engine says why.
            if line.contains("Resource monitor has terminated") || line.contains("Resource monitor is terminating") {
                return;
            }
            run.log.warn(line);
            // In a traceback of any of the three languages, the message is the last line that is not indented.
            if line.starts_with(|first: char| !first.is_whitespace()) && !line.starts_with("note: ") {
                cause = format!(": {}", &line[..line.floor_char_boundary(1000)]);
            }
        };
        let feed = async move { drop(stdin.write_all(line.as_bytes()).await) };
        let output = async {
            tokio::join!(feed, run.log.lines(stdout, |line| run.log.info(line)), run.log.lines(stderr, complain))
        };
        let status = process.wait_with(output).await?;
        match status.code() {
            Some(0) => Ok(()),
            Some(_) if !cause.is_empty() => Err(Error::Build(format!("the program failed{cause}"))),
            _ => Err(Error::Build(format!("the program failed ({status})"))),
        }
    }
}
