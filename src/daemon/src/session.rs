//! The steps of one job, shared by the jobs taken from Coder and by the `Session` service.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Arc, Mutex},
    time::SystemTime,
};

use pulumi_coder_model::BuildContext;
use pulumi_coder_protos::provisioner::{
    GraphComplete, LogLevel, ParseComplete, PlanRequest, ResourceReplacement, RichParameterValue, Timing, TimingState,
    WorkspaceTransition,
};
use pulumi_coder_runner::{Applied, Event, Job, Level, Preview, Project, Reporter, State};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::{Daemon, Error, archive, checkpoint::Checkpoint, log::JobLog, template};

/// More would crowd the state out of the job's last message.
const MAX_TIMINGS: usize = 1000;

pub(crate) struct Session {
    daemon: Arc<Daemon>,
    log: JobLog,
    cancel: CancellationToken,
    debug: bool,
    timings: Arc<Mutex<Vec<Timing>>>,
    template: Option<tempfile::TempDir>,
    planned: Option<Planned>,
    /// Held from a build's plan until its state is delivered.
    checkpoint: Option<Checkpoint>,
    applying: bool,
}

struct Planned {
    job: Job,
    prior: Option<State>,
    preview: Option<Preview>,
    /// A delete with no state, which must succeed whatever the template is.
    idle: bool,
}

fn out_of_order(step: &str, earlier: &str) -> Error {
    Error::Request(format!("{step} needs a successful {earlier} before it"))
}

impl Session {
    pub(crate) fn new(daemon: Arc<Daemon>, log: JobLog, cancel: CancellationToken, log_level: &str) -> Self {
        let debug = matches!(log_level.to_ascii_lowercase().as_str(), "debug" | "trace");
        let timings = Arc::default();
        Self { daemon, log, cancel, debug, timings, template: None, planned: None, checkpoint: None, applying: false }
    }

    /// Unpacks the template. Installing and compiling wait for the plan, which a delete may never need.
    pub(crate) async fn init(&mut self, archive: Vec<u8>) -> Result<(), Error> {
        let began = SystemTime::now();
        let folder = self.daemon.scratch.folder()?;
        let path = folder.path().to_owned();
        let unpacked = tokio::task::spawn_blocking(move || archive::unpack(&archive, &path)).await;
        for name in unpacked.map_err(|_| Error::Crashed)?.map_err(|error| Error::Archive(error.to_string()))? {
            self.log.write(LogLevel::Warn, &format!("Left out {name:?}: only files and folders are unpacked"));
        }
        (self.template, self.planned) = (Some(folder), None);
        self.time("init", began, true);
        Ok(())
    }

    fn folder(&self, step: &str) -> Result<&Path, Error> {
        self.template.as_ref().map(tempfile::TempDir::path).ok_or_else(|| out_of_order(step, "init"))
    }

    /// What can be known without running the program.
    pub(crate) fn parse(&self) -> Result<ParseComplete, Error> {
        template::describe(self.folder("parse")?)
    }

    /// Checks the values and the state, and gives the daily cost. A `rehearsal` is an import or a dry run.
    pub(crate) async fn plan(&mut self, request: PlanRequest, rehearsal: bool) -> Result<i32, Error> {
        let began = SystemTime::now();
        (self.planned, self.checkpoint, self.applying) = (None, None, false);
        let job = self.job(&request, rehearsal)?;
        let metadata = request.metadata.unwrap_or_default();
        let prior = if rehearsal {
            State::open(&request.state)?
        } else {
            let workspace = Uuid::try_parse(&metadata.workspace_id)
                .map_err(|_| Error::Request("a build needs a workspace_id that is a UUID".into()))?;
            let checkpoint = Checkpoint::open(&self.daemon.root, workspace, request.state, &self.log, &self.cancel);
            let checkpoint = self.checkpoint.insert(checkpoint.await?);
            if checkpoint.recovered() {
                self.daemon.metrics.recoveries.inc();
            }
            State::open(checkpoint.prior())?
        };

        let idle = prior.is_none() && metadata.workspace_transition() == WorkspaceTransition::Destroy;
        let preview = if idle {
            self.log.write(LogLevel::Info, "The workspace has no state, so there is nothing to delete");
            None
        } else if Project::is_in(&job.template) {
            self.daemon.runner.plan(&job, prior.as_ref()).await?.preview
        } else {
            return Err(Error::NotPulumi);
        };
        let cost = preview.as_ref().map_or(0, |preview| preview.daily_cost);
        self.planned = Some(Planned { job, prior, preview, idle });
        self.time("plan", began, true);
        Ok(cost)
    }

    /// What the planned job would do. It runs the program, unless the plan had to.
    pub(crate) async fn preview(&self) -> Result<(GraphComplete, Vec<ResourceReplacement>), Error> {
        let planned = self.planned.as_ref().ok_or_else(|| out_of_order("graph", "plan"))?;
        Ok(match &planned.preview {
            Some(preview) => (preview.graph.clone(), preview.replacements.clone()),
            None if planned.idle => Default::default(),
            None => {
                let preview = self.daemon.runner.preview(&planned.job, planned.prior.as_ref()).await?;
                (preview.graph, preview.replacements)
            }
        })
    }

    /// Carries out the plan. Whatever comes of it, [`Self::new_state`] must then be delivered.
    pub(crate) async fn apply(&mut self) -> Result<Applied, Error> {
        let planned = self.planned.take().ok_or_else(|| out_of_order("apply", "plan"))?;
        let Some(checkpoint) = &self.checkpoint else {
            return Err(Error::Request(
                "a plan with no workspace_build_id is a rehearsal, and cannot be applied".into(),
            ));
        };
        if planned.idle {
            return Ok(Applied::default());
        }
        if self.cancel.is_cancelled() {
            return Err(pulumi_coder_runner::Error::Cancelled.into());
        }
        let began = SystemTime::now();
        checkpoint.begin()?;
        self.applying = true;
        let applied = self.daemon.runner.apply(&planned.job, planned.preview.is_some(), checkpoint.path()).await;
        self.time("apply", began, applied.is_ok());
        Ok(applied?)
    }

    /// Whether the state may differ from the one that came with the plan.
    pub(crate) fn has_new_state(&self) -> bool {
        self.applying || self.checkpoint.as_ref().is_some_and(Checkpoint::recovered)
    }

    /// The newest state of the planned build.
    pub(crate) fn new_state(&self) -> Result<Vec<u8>, Error> {
        self.checkpoint.as_ref().map_or(Ok(Vec::new()), Checkpoint::read)
    }

    /// Where state that is not delivered stays.
    pub(crate) fn state_file(&self) -> Option<&Path> {
        self.checkpoint.as_ref().map(Checkpoint::path).filter(|path| path.exists())
    }

    /// Drops our copy of the state. Without this it stays on disk for the workspace's next build.
    pub(crate) fn delivered(&mut self) {
        if let Some(checkpoint) = self.checkpoint.take() {
            checkpoint.delivered();
        }
    }

    /// The timings gathered since the last call.
    pub(crate) fn take_timings(&self) -> Vec<Timing> {
        self.timings.lock().map(|mut timings| std::mem::take(&mut *timings)).unwrap_or_default()
    }

    fn time(&self, stage: &str, began: SystemTime, succeeded: bool) {
        if let Ok(mut timings) = self.timings.lock() {
            timings.push(Timing {
                start: Some(began.into()),
                end: Some(SystemTime::now().into()),
                action: stage.into(),
                source: "pulumi-coder".into(),
                resource: format!("coder_stage_{stage}"),
                stage: stage.into(),
                state: if succeeded { TimingState::Completed } else { TimingState::Failed }.into(),
            });
        }
    }

    fn job(&self, request: &PlanRequest, rehearsal: bool) -> Result<Job, Error> {
        let metadata = request.metadata.as_ref().ok_or_else(|| Error::Request("the job has no metadata".into()))?;
        // An unknown number would otherwise read as a start.
        if WorkspaceTransition::try_from(metadata.workspace_transition).is_err() {
            return Err(Error::Request("the job's transition is unknown to this version of pulumi-coder".into()));
        }
        let by_name = |values: &[RichParameterValue]| -> BTreeMap<_, _> {
            values.iter().map(|value| (value.name.clone(), value.value.clone())).collect()
        };
        let mut context = BuildContext::from_metadata(metadata);
        context.importing = rehearsal;
        context.parameters = by_name(&request.rich_parameter_values);
        context.previous_parameters = by_name(&request.previous_parameter_values);
        let providers = request.external_auth_providers.iter();
        context.external_auth_tokens =
            providers.map(|auth| (auth.id.clone(), auth.access_token.clone().into())).collect();

        let mut job = Job::new(self.folder("plan")?.to_owned(), context);
        job.variables = request.variable_values.iter().map(|value| (value.name.clone(), value.value.clone())).collect();
        (job.debug, job.cancel, job.reporter) = (self.debug, self.cancel.clone(), self.reporter());
        Ok(job)
    }

    fn reporter(&self) -> Reporter {
        let (log, timings, debug) = (self.log.clone(), self.timings.clone(), self.debug);
        Reporter::new(move |event| match event {
            Event::Log { level: Level::Debug, .. } | Event::Phase { .. } if !debug => {}
            Event::Log { level, text } => {
                let level = match level {
                    Level::Debug => LogLevel::Debug,
                    Level::Info => LogLevel::Info,
                    Level::Warn => LogLevel::Warn,
                    Level::Error => LogLevel::Error,
                };
                log.write(level, &text);
            }
            Event::Phase { name, took } => log.write(LogLevel::Debug, &format!("{name} took {took:.1?}")),
            Event::Step(step) => {
                log.write(LogLevel::Info, &step.to_string());
                if let Ok(mut timings) = timings.lock()
                    && timings.len() < MAX_TIMINGS
                {
                    timings.extend(step.timing());
                }
            }
        })
    }
}
