//! One run of Pulumi's engine: a `pulumi` process with the runner as its backend and language host.
//!
//! An engine is launched before its workspace is known, and waits at its first request to the backend. So it can start
//! beside the interpreter, or long ahead of the build.

mod backend;
mod events;
mod grpc;
mod journaling;
mod launch;
mod monitor;
mod pool;
mod practice;
mod rehearsal;
mod stage;
mod standby;
mod survey;

use std::{
    future::pending,
    path::PathBuf,
    process::ExitStatus,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use pulumi_coder_model::BuildContext;
use pulumi_coder_protos::provisioner::ResourceReplacement;
use pulumi_rpc_protos::RunResponse;
use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    sync::{SetOnce, mpsc},
    time::sleep,
};
use tokio_util::sync::CancellationToken;

use self::{
    backend::Backend,
    events::Events,
    grpc::Client,
    monitor::Upstream,
    stage::{Performance, RunCall, Stage},
    standby::Standby,
};
pub(crate) use self::{
    launch::Launch,
    monitor::{Refusal, Rules, Seen},
    pool::Pool,
    rehearsal::Rehearser,
    survey::can_survey,
};
use crate::{
    Error, Result, State, lock,
    log::Log,
    plugins::Plugins,
    process::{Pipes, Process},
    remote::Caller,
    state::{Writer, is_disk},
    template::Values,
};

const ORGANIZATION: &str = "coder";
/// How many resources the engine works on at once.
const PARALLEL: u32 = 32;
/// How long a cancelled engine may wait for its providers before it is told to give their operations up.
const CANCEL_GRACE: Duration = Duration::from_secs(30);
const TERMINATE_GRACE: Duration = Duration::from_secs(5);

/// What one run is about.
#[derive(Clone)]
pub(crate) struct Run {
    pub project: String,
    pub stack: String,
    pub context: BuildContext,
    pub values: Values,
    /// Where checkpoints go. A preview has none.
    pub state_file: Option<PathBuf>,
    pub rules: Rules,
    pub plugins: Plugins,
    pub log: Log,
    pub cancel: CancellationToken,
    pub caller: Caller,
}

/// How a run went.
pub(crate) struct Outcome {
    pub result: Result<(), Refusal>,
    /// The state as of the last checkpoint, if there was one.
    pub state: Result<Option<State>>,
    /// Whether the engine got as far as the program. Before that it loads the providers and refreshes.
    pub reached_program: bool,
    pub seen: Seen,
    pub libraries: Vec<String>,
    pub replacements: Vec<ResourceReplacement>,
}

/// A launched engine, good for one run.
pub(crate) struct Engine {
    /// Whether it begins with a refresh.
    pub refreshes: bool,
    process: Process,
    pipes: Pipes,
    backend: Arc<Backend>,
    run_calls: mpsc::Receiver<RunCall>,
    standbys: Vec<Standby>,
    stage: Stage,
}

impl Engine {
    /// Releases the engine on `state`. Without `with_program` nothing is declared, so everything is deleted.
    pub async fn run(self, run: &Run, state: &State, with_program: bool) -> Outcome {
        let Self { mut process, pipes, backend, mut run_calls, standbys, mut stage, .. } = self;
        let mut since = Instant::now();
        stage.assign(run);
        let mut deployment = state.deployment.clone();
        let url = format!("http://{}", stage.address);
        deployment.set_secrets_provider(
            json!({ "url": url, "owner": ORGANIZATION, "project": run.project, "stack": run.stack }),
        );
        let json = if state.is_empty() { b"null".to_vec() } else { deployment.to_json() };
        let writer =
            run.state_file.clone().map(|path| Writer::new(path, state.header.clone(), deployment, run.caller.clone()));
        backend.release(&run.stack, json, writer);

        let precious =
            state.deployment.resources().filter(|it| it.is_real() && (it.is_protected() || is_disk(it.type_token())));
        let precious = precious.filter(|_| with_program).map(|resource| resource.urn().to_owned()).collect();
        let events = Mutex::new(Events::new(run.log.clone(), run.state_file.is_none(), precious));
        let last_event = SetOnce::new();
        let output = async {
            let json_lines = async {
                let mut lines = BufReader::new(pipes.stdout).split(b'\n');
                while let Ok(Some(line)) = lines.next_segment().await {
                    let mut events = lock(&events);
                    events.take(&String::from_utf8_lossy(&line));
                    if events.ended {
                        let _ = last_event.set(());
                    }
                }
            };
            tokio::join!(json_lines, run.log.lines(pipes.stderr, |line| lock(&events).take_error(line)))
        };

        let (mut reached_program, mut performance, mut engine_failed_first) = (false, None, true);
        let host = async {
            if let Some((request, answer)) = run_calls.recv().await {
                reached_program = true;
                run.log.phase("engine start and refresh", &mut since);
                let mut response = RunResponse::default();
                if with_program {
                    let clients = Client::new(&request.monitor_address)
                        .ok()
                        .zip(request.args.first().and_then(|at| Client::new(at).ok()));
                    if let Some((monitor, engine)) = clients {
                        performance =
                            Some(stage.perform(run, Upstream::Engine { monitor, engine }, request.config).await);
                    }
                    // Bailing fails the update with no further message, and nothing is deleted.
                    response.bail = performance.as_ref().is_none_or(|performance| performance.result.is_err());
                    engine_failed_first = !lock(&events).errors.is_empty();
                    run.log.phase("program and resources", &mut since);
                }
                let _ = answer.send(response);
            }
            pending().await
        };
        let signals = process.signals();
        let cancel = async {
            run.cancel.cancelled().await;
            for grace in [CANCEL_GRACE, TERMINATE_GRACE] {
                signals.interrupt();
                sleep(grace).await;
            }
            signals.kill_session();
            pending().await
        };
        let status = tokio::select! {
            status = process.wait_with(output) => status,
            // Its plugins have ended by now. Waiting for its own exit would add a tenth to a warm build.
            _ = async { tokio::join!(backend.succeeded.wait(), last_event.wait()) } => Ok(ExitStatus::default()),
            never = host => never,
            never = cancel => never,
        };
        if status.as_ref().is_ok_and(ExitStatus::success) {
            process.kill_alone();
            standbys.into_iter().for_each(Standby::dismiss);
        } else {
            drop(standbys);
            // An engine that gave up or was killed leaves its plugins, and our providers' commands, running.
            signals.kill_session();
            stage.compute.cancel().await;
        }
        let mut state = backend.close().map_or(Ok(None), Writer::finish);
        run.log.phase("deletes and engine exit", &mut since);

        let Events { mut errors, replacements, unanswered, .. } = std::mem::take(&mut *lock(&events));
        // Current CLIs exit without a word when their first save is refused.
        if errors.is_empty() {
            errors.extend(backend.unsaved.get().cloned());
        }
        if let Ok(Some(state)) = &mut state {
            unanswered.iter().for_each(|urn| state.deployment.note_interrupted_create(urn));
        }
        let (program, seen, libraries) = match performance {
            Some(Performance { result, seen, libraries }) => (Some(result), seen, libraries),
            None => (None, Seen::default(), Vec::new()),
        };
        let failed = |message: &str| Err(Refusal::Other(Error::Build(run.log.redactor.redact(message))));
        let result = match (status, program) {
            (Ok(status), Some(Ok(()))) if status.success() => Ok(()),
            (Ok(status), None) if status.success() && reached_program && !with_program => Ok(()),
            _ if run.cancel.is_cancelled() => Err(Refusal::Other(Error::Cancelled)),
            // A program whose resource was refused fails too, but the engine's message is the one that says why.
            (_, Some(Err(Refusal::Other(Error::Build(_))))) if engine_failed_first && !errors.is_empty() => {
                failed(&errors.join("\n"))
            }
            (_, Some(Err(refusal))) if !matches!(refusal, Refusal::Other(Error::Build(_))) || errors.is_empty() => {
                Err(refusal)
            }
            (_, Some(Err(Refusal::Other(error)))) => failed(&format!("{}\n{error}", errors.join("\n"))),
            (Err(error), _) => Err(Refusal::Other(error)),
            (Ok(status), _) if errors.is_empty() => failed(&format!("pulumi ended unexpectedly ({status})")),
            (Ok(_), _) => failed(&errors.join("\n")),
        };
        Outcome { result, state, reached_program, seen, libraries, replacements }
    }

    fn is_running(&mut self) -> bool {
        self.process.is_running() && self.standbys.iter_mut().all(Standby::is_running)
    }

    /// The memory that the engine, the interpreter and the plugins hold, where the system tells.
    fn memory(&self) -> Option<u64> {
        self.standbys.iter().map(Standby::memory).chain([self.process.memory(), self.stage.memory()]).sum()
    }
}
