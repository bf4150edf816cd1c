//! One job: its template prepared, its values checked, and the runs of the engine that it takes.

mod apply;
mod delete;
mod import;
mod probe;

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Instant,
};

use futures::FutureExt;
use pulumi_coder_bridge::{Converted, Stack};
use pulumi_coder_model::{BuildContext, Transition};
use tokio_util::sync::CancellationToken;

use crate::{
    Deployment, Error, Job, Plan, Preview, Reporter, Result, Runner, State,
    engine::{Engine, Launch, Outcome, Refusal, Rules, Run, can_survey},
    languages::Preparation,
    lock,
    log::Log,
    plugins::{Plugin, Plugins},
    prepared::{Prepared, Record},
    remote::Caller,
    takeover,
    template::{Template, Values},
};

/// A job that is under way.
#[derive(Clone)]
pub(crate) struct Build {
    runner: Runner,
    folder: PathBuf,
    prepared: Arc<Prepared>,
    values: Values,
    context: BuildContext,
    record: Option<Record>,
    plugins: Plugins,
    log: Log,
    cancel: CancellationToken,
    caller: Caller,
}

impl Build {
    /// Prepares `job`, fetches the plugins that its libraries name, and does `work` on it.
    pub async fn perform<T, F>(runner: &Runner, job: &Job, work: impl FnOnce(Self) -> F + Send) -> Result<T>
    where
        F: Future<Output = Result<T>> + Send,
    {
        Self::perform_without_plugins(runner, job, |build| async move {
            // A delete needs only those that its state names.
            if build.context.transition != Transition::Destroy {
                let mut since = Instant::now();
                for plugin in build.prepared.program.as_ref().map_or(&[][..], |program| &program.plugins) {
                    build.plugins.ensure(plugin).await?;
                }
                build.log.phase("fetch plugins", &mut since);
            }
            work(build).await
        })
        .await
    }

    /// Every job ends here, so no error leaves with a secret in it.
    pub async fn perform_without_plugins<T, F>(runner: &Runner, job: &Job, work: impl FnOnce(Self) -> F) -> Result<T>
    where
        F: Future<Output = Result<T>> + Send,
    {
        let log = Log { reporter: job.reporter.clone(), debug: job.debug, ..Log::default() };
        // Boxed, because these futures are too large for a thread's stack.
        let result = match Self::new(runner, job, log.clone()).boxed().await {
            Ok(build) => work(build).boxed().await,
            Err(error) => Err(error),
        };
        result.map_err(|error| error.edit(|text| log.mask(text)))
    }

    /// Reads and prepares the job's template. For a delete that never fails, and installs nothing.
    async fn new(runner: &Runner, job: &Job, log: Log) -> Result<Self> {
        let mut since = Instant::now();
        job.context.secrets().into_iter().for_each(|secret| log.redactor.add(secret));
        let deleting = job.context.transition == Transition::Destroy;
        let template = match Template::read(&job.template) {
            Err(_) if deleting => None,
            template => Some(template?),
        };
        let variables = template.as_ref().map_or(&[][..], |template| &template.project.variables);
        let values = match Values::resolve(variables, &job.variables) {
            // Nothing says which are secret, so all are.
            _ if template.is_none() => {
                Values { all: job.variables.clone(), secret: job.variables.keys().cloned().collect() }
            }
            Err(_) if deleting => Values::lenient(variables, &job.variables),
            values => values?,
        };
        values.add_secrets_to(&log.redactor, variables);

        let local = template.iter().flat_map(Template::local_providers).map(|(name, _)| name.to_owned()).collect();
        let plugins = Plugins::new(runner.host.clone(), runner.cache()?, local, log.clone(), job.cancel.clone());
        let mut build = Self {
            runner: runner.clone(),
            folder: job.template.clone(),
            prepared: Arc::default(),
            context: job.context.clone().with_defaults(),
            record: None,
            cancel: job.cancel.clone(),
            caller: Caller::default(),
            values,
            plugins,
            log,
        };
        if let Some(template) = template {
            build.prepare(template, deleting).await?;
        }
        build.log.phase("prepare", &mut since);
        Ok(build)
    }

    /// With `only_if_cached`, a program that the cache lacks is left out.
    async fn prepare(&mut self, mut template: Template, only_if_cached: bool) -> Result<()> {
        // The cache builds nothing for a job that is already cancelled.
        let cancel = self.cancel.child_token();
        if only_if_cached {
            cancel.cancel();
        }
        let cache = self.runner.cache()?;
        let program = async {
            let (host, log, cancel) = (&*self.runner.host, &self.log, &cancel);
            template.generated =
                crate::packages::generate(Preparation { template: &template, host, cache: &cache, log, cancel })
                    .await?;
            Preparation { template: &template, host, cache: &cache, log, cancel }.program().await
        };
        let program = if only_if_cached { program.await.ok() } else { Some(program.await?) };
        self.prepared = Arc::new(Prepared::new(template, program));
        self.adopt(Record::load(&cache, &self.prepared, &self.values)?);
        Ok(())
    }

    fn adopt(&mut self, record: Option<Record>) {
        if let Some(record) = &record {
            record.declarations.secrets(&self.context).into_iter().for_each(|secret| self.log.redactor.add(secret));
        }
        self.record = record;
    }

    /// Checks the state and the values, before anything changes. Gives the state to work on.
    async fn admit(&mut self, state: Option<State>) -> Result<State> {
        let state = state.unwrap_or_else(|| State::new(Deployment::default()));
        let project = self.prepared.template.as_ref().map(|template| &template.project);
        let mut state = takeover::begin(state, project, self.context.transition)?;
        state.deployment.add_secrets_to(&self.log.redactor);
        if self.context.transition == Transition::Start {
            let declarations = self.declare().await?;
            declarations.check_values(&self.context).map_err(|problems| Error::Values(problems.to_string()))?;
        }
        if let Some(record) = &self.record {
            record.declarations.drop_hidden_values(&mut self.context);
        }
        state.header.has_cost |= self.record.as_ref().is_some_and(|record| record.has_cost);
        Ok(state)
    }

    /// Checks the state and the values, and previews if that is `wanted` or needed.
    pub async fn plan(mut self, state: Option<State>, wanted: bool) -> Result<Plan> {
        let state = self.admit(state).await?;
        if self.context.importing && self.context.transition != Transition::Destroy {
            return Ok(Plan { preview: Some(self.plan_import(&state).await?) });
        }
        let preview = match self.context.transition {
            Transition::Destroy if wanted => Some(self.preview_delete(state).await?),
            Transition::Destroy => None,
            _ if wanted || state.header.has_cost => Some(self.preview(&state, self.rules()).await?.0),
            _ => None,
        };
        Ok(Plan { preview })
    }

    /// A stop is not held to the declarations, because no workspace may be stuck running.
    fn rules(&self) -> Rules {
        let record = self.record.as_ref().filter(|_| self.context.transition == Transition::Start);
        Rules { declarations: record.map(|record| record.declarations.clone()), ..Rules::default() }
    }

    /// Previews the program on `state`. Also gives the libraries that it loaded.
    async fn preview(&self, state: &State, rules: Rules) -> Result<(Preview, Vec<String>)> {
        let outcome = self.run_refreshing(&mut state.clone(), None, rules).await?;
        outcome.result.map_err(Refusal::into_error)?;
        state.header.pending_imports.check(&outcome.seen.stack)?;
        let Converted { graph, declarations, daily_cost, .. } = self.convert(&outcome.seen.stack)?;
        Ok((Preview { graph, declarations, daily_cost, replacements: outcome.replacements }, outcome.libraries))
    }

    fn convert(&self, stack: &Stack) -> Result<Converted> {
        let converted = pulumi_coder_bridge::convert(stack, self.context.transition);
        let converted = converted.map_err(|error| Error::Template(error.to_string()))?;
        converted.warnings.iter().for_each(|warning| self.log.warn(warning));
        Ok(converted)
    }

    /// Runs the program after a refresh. The refresh uses the providers' settings of the last build, so when a
    /// credential among them has been rotated since, the run is repeated without one.
    async fn run_refreshing(&self, state: &mut State, state_file: Option<PathBuf>, rules: Rules) -> Result<Outcome> {
        let refresh = self.refreshes();
        let outcome = self.run(state, state_file.clone(), rules.clone(), refresh, true).await?;
        let refresh_failed =
            refresh && outcome.result.is_err() && !outcome.reached_program && !self.cancel.is_cancelled();
        if !refresh_failed || !state.deployment.has_provider_settings() {
            return Ok(outcome);
        }
        self.log.warn("The refresh failed with the providers' earlier settings. Going on without one, with their present settings.");
        self.run(state, state_file, rules, false, true).await
    }

    fn refreshes(&self) -> bool {
        self.prepared.template.as_ref().is_none_or(|template| template.project.refresh)
    }

    /// One run of the engine. `state` is left as its last checkpoint.
    async fn run(
        &self,
        state: &mut State,
        state_file: Option<PathBuf>,
        rules: Rules,
        refresh: bool,
        with_program: bool,
    ) -> Result<Outcome> {
        for plugin in Plugin::named_by_state(&state.deployment) {
            self.plugins.ensure(&plugin).await?;
        }
        if self.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        state.deployment.forget_interrupted();
        state.deployment.detach_half_replaced();
        let run = self.describe_run(state, state_file, rules);
        let launch = self.launch(&run.project, run.state_file.is_none(), refresh)?;
        let launch = Launch { libraries: launch.libraries.clone().filter(|_| with_program), ..launch };
        let engine = self.engine(launch, &run, &state.deployment).await?;
        let mut outcome = engine.run(&run, state, with_program).await;
        if let Some(saved) = std::mem::replace(&mut outcome.state, Ok(None))? {
            state.deployment = saved.deployment;
            self.name_interrupted(state);
        }
        Ok(outcome)
    }

    /// An engine for `launch`, or one without its refresh where that would find nothing.
    async fn engine(&self, launch: Launch, run: &Run, deployment: &Deployment) -> Result<Engine> {
        let pool = self.runner.pool.get().filter(|_| !launch.preview);
        let parked = |launch: &Launch| pool.and_then(|pool| pool.take(launch));
        let first_choice = Launch { refresh: launch.refresh && !can_survey(deployment), ..launch.clone() };
        let engine = match parked(&first_choice).or_else(|| parked(&launch)) {
            Some(engine) => engine,
            None => first_choice.start().await?,
        };
        if engine.refreshes == launch.refresh {
            return Ok(engine);
        }
        let mut since = Instant::now();
        let unchanged = engine.finds_unchanged(run, deployment).await;
        self.log.phase("look for drift", &mut since);
        if self.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        if unchanged {
            return Ok(engine);
        }
        drop(engine);
        launch.start().await
    }

    fn describe_run(&self, state: &State, state_file: Option<PathBuf>, rules: Rules) -> Run {
        let (project, stack) =
            state.deployment.identity().unwrap_or_else(|| (self.project_name(), self.context.workspace.id.clone()));
        let Self { context, values, plugins, log, cancel, caller, .. } = self.clone();
        let rules = Rules { imports: state.header.pending_imports.clone(), ..rules };
        Run { project, stack, context, values, state_file, rules, plugins, log, cancel, caller }
    }

    fn project_name(&self) -> String {
        self.prepared.template.as_ref().map_or_else(String::new, |template| template.project.name.clone())
    }

    fn launch(&self, project: &str, preview: bool, refresh: bool) -> Result<Launch> {
        Ok(Launch {
            host: self.runner.host.clone(),
            cache: self.runner.cache()?,
            prepared: self.prepared.clone(),
            project: project.to_owned(),
            libraries: Some(self.record.as_ref().map(|record| record.libraries.clone()).unwrap_or_default()),
            plugins: Vec::new(),
            parked: false,
            debug: self.log.debug,
            preview,
            refresh,
        })
    }

    /// Has an engine started for the next build of this template, if this runner keeps any warm.
    async fn warm_up(&self, project: &str) -> Result<()> {
        if let Some(pool) = self.runner.pool.get().filter(|_| self.prepared.program.is_some()) {
            let refresh = self.refreshes() && self.plugins.any_of_others();
            pool.refill(Launch {
                debug: false,
                parked: true,
                plugins: self.plugins.installed().await,
                ..self.launch(project, false, refresh)?
            });
        }
        Ok(())
    }

    fn name_interrupted(&self, state: &State) {
        for (operation, resource) in state.deployment.interrupted() {
            let (name, type_token) = (resource.name(), resource.type_token());
            let advice =
                if operation == "creating" { " It may exist without being in the state; look for it." } else { "" };
            self.log.warn(&format!("A build was interrupted while {operation} {name:?} ({type_token}).{advice}"));
        }
    }

    /// A copy of this build whose events are held back, and a function that reports them after all.
    fn muted(&self) -> (Self, impl FnOnce() + use<>) {
        let events = Arc::new(Mutex::new(Vec::new()));
        let (held, reporter) = (events.clone(), self.log.reporter.clone());
        let log = Log { reporter: Reporter::new(move |event| lock(&held).push(event)), ..self.log.clone() };
        (Self { log, ..self.clone() }, move || lock(&events).drain(..).for_each(|event| reporter.report(event)))
    }
}
