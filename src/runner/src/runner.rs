//! The calls that the three doors make.

use std::{
    path::{self, Path},
    sync::{Arc, OnceLock},
};

use futures::FutureExt;
use pulumi_coder_model::{Declarations, VariableType};
use serde::de::DeserializeOwned;
use tokio_util::task::TaskTracker;

use crate::{
    Applied, Cache, Host, Import, Job, Mirror, Plan, Preview, Project, Result, State,
    build::Build,
    engine::Pool,
    error::Doing,
    remote::{self, Caller, Operation},
};

/// Runs jobs on one host, any number at once.
///
/// When `PULUMI_CODER_SOCKET` names a running server of this version, that does the work, with its own environment.
#[derive(Clone)]
pub struct Runner {
    pub(crate) host: Arc<Host>,
    pub(crate) pool: Arc<OnceLock<Arc<Pool>>>,
    pub(crate) remote_jobs: TaskTracker,
}

impl Runner {
    /// A runner that starts each build's processes when the build arrives.
    pub fn new(host: Host) -> Self {
        Self { host: Arc::new(host), pool: Arc::default(), remote_jobs: TaskTracker::new() }
    }

    /// Makes this a server's runner: it keeps an engine ready for each template that it has run, and does all work itself.
    pub fn keep_warm(&self) -> Result<()> {
        let _ = self.pool.set(Arc::new(Pool::new(&self.host)?));
        Ok(())
    }

    /// Lets the jobs that came through [`Runner::routes`] end, takes no more, and ends the waiting processes.
    pub async fn shut_down(&self) {
        self.pool.get().inspect(|pool| pool.close());
        self.remote_jobs.close();
        self.remote_jobs.wait().await;
    }

    /// The routes through which other processes' runners build here. Serve them on a private socket only.
    pub fn routes(&self) -> axum::Router {
        remote::routes(self.clone())
    }

    /// The host's cache.
    pub fn cache(&self) -> Result<Cache> {
        Cache::new(&self.host)
    }

    async fn remotely<T: DeserializeOwned>(
        &self,
        job: &Job,
        operation: impl FnOnce() -> Operation,
    ) -> Option<Result<T>> {
        let socket = self.host.setting("PULUMI_CODER_SOCKET").filter(|_| self.pool.get().is_none())?;
        remote::call(socket, job, operation()).await
    }

    /// Installs and compiles what the template needs. Every other call does so too, where it must.
    pub async fn prepare(&self, job: &Job) -> Result<()> {
        match self.remotely(job, || Operation::Prepare).await {
            Some(result) => result,
            None => Build::perform(self, job, |_| async { Ok(()) }).await,
        }
    }

    /// What the template declares. Unless this host has recorded that, the program is previewed once.
    pub async fn declare(&self, job: &Job) -> Result<Declarations> {
        match self.remotely(job, || Operation::Declare).await {
            Some(result) => result,
            None => Build::perform(self, &starting(job), |mut build| async move { build.declare().await }).await,
        }
    }

    /// Does what Coder's template import does, changing no infrastructure. Of the job's context, only the URL counts.
    pub async fn import(&self, job: &Job, mirror: Mirror) -> Result<Import> {
        match self.remotely(job, || Operation::Import(mirror)).await {
            Some(result) => result,
            None => Build::perform(self, &starting(job), |build| build.import(mirror)).await,
        }
    }

    /// Writes the mirror with no engine and no provider but our own, and so with no credentials. A required variable that
    /// has no value gets a placeholder, since declarations may not depend on it.
    pub async fn write_mirror_offline(&self, job: &Job) -> Result<Declarations> {
        let mut job = starting(job);
        for variable in Project::read(&job.template)?.variables.into_iter().filter(|one| one.default.is_none()) {
            let placeholder = match variable.r#type {
                VariableType::String => "placeholder",
                VariableType::Integer => "0",
                VariableType::Boolean => "false",
                VariableType::Array => "[]",
                VariableType::Object => "{}",
            };
            job.variables.entry(variable.name).or_insert_with(|| placeholder.to_owned());
        }
        Build::perform_without_plugins(self, &job, |build| async move { build.write_mirror_offline().await }).await
    }

    /// Rehearses the template for another owner and other values. Fails if its declarations change with those, and warns
    /// of each resource that claiming a prebuild would replace.
    pub async fn probe(&self, job: &Job) -> Result<()> {
        Build::perform(self, &starting(job), Build::probe).await
    }

    /// Checks a build's state and values. Previews only for an import, a dry run or a daily cost, and never for a delete.
    pub async fn plan(&self, job: &Job, state: Option<&State>) -> Result<Plan> {
        self.plan_or_preview(job, state, false).await
    }

    /// As [`Runner::plan`], but it always previews.
    pub async fn preview(&self, job: &Job, state: Option<&State>) -> Result<Preview> {
        Ok(self.plan_or_preview(job, state, true).await?.preview.unwrap_or_default())
    }

    pub(crate) async fn plan_or_preview(&self, job: &Job, state: Option<&State>, preview: bool) -> Result<Plan> {
        let text = |state: &State| {
            state.terraform.clone().unwrap_or_else(|| String::from_utf8_lossy(&state.to_bytes()).into())
        };
        match self.remotely(job, || Operation::Plan { state: state.map(text), preview }).await {
            Some(result) => result,
            None => Build::perform(self, job, |build| build.plan(state.cloned(), preview)).await,
        }
    }

    /// Builds, on the state in `state_file` (none if it is absent or empty), which is saved there at every checkpoint.
    ///
    /// `previewed` says whether the plan had a preview, and so whether the quota has seen the build's cost.
    pub async fn apply(&self, job: &Job, previewed: bool, state_file: &Path) -> Result<Applied> {
        let state_file = path::absolute(state_file).on("use", state_file)?;
        let mut announcement = None;
        let operation = || {
            announcement = remote::announce(&state_file);
            Operation::Apply { previewed, state_file: state_file.clone(), announced: announcement.is_some() }
        };
        match self.remotely(job, operation).await {
            Some(result) => result,
            None => Build::apply(self, job, previewed, &state_file, Caller::default()).boxed().await,
        }
    }
}

/// `job` as a start, for work that needs the program whatever the job's own transition is.
fn starting(job: &Job) -> Job {
    let mut job = job.clone();
    job.context.transition = pulumi_coder_model::Transition::Start;
    job
}
