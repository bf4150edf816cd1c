//! `pulumi-coder pool`: prebuilds with no server, so that an author can rehearse them.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, bail};
use jiff::{SignedDuration, Timestamp};
use pulumi_coder_model::{BuildContext, Declarations, PrebuildStage, Transition};
use pulumi_coder_runner::{Error, Host, Job, PREBUILDS_OWNER, Project, Runner, State, template};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    pool::{Member, Pool, Reason, decide},
    terminal::{self, Reporting},
    variables::Variables,
    workspaces,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Bring each preset to its count: delete expired and surplus prebuilds, and create the shortfall
    Reconcile {
        #[command(flatten)]
        common: Common,
        /// Act as if it were this time, such as 2030-01-07T09:00+01:00
        #[arg(long, value_name = "TIME")]
        at: Option<Timestamp>,
        /// Say what would be done, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Show the prebuilds, with their ages and expiry
    List {
        /// The template's folder
        #[arg(default_value = ".")]
        directory: PathBuf,
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Delete every unclaimed prebuild
    Clear(Common),
}

#[derive(clap::Args)]
struct Common {
    /// The template's folder
    #[arg(default_value = ".")]
    directory: PathBuf,
    #[command(flatten)]
    variables: Variables,
    #[command(flatten)]
    reporting: Reporting,
}

pub async fn run(args: Args) -> Result<()> {
    let host = Host::from_env()?;
    match args.command {
        Command::Reconcile { common, at, dry_run } => reconcile(host, common, at, dry_run).await,
        Command::Clear(common) => clear(host, common).await,
        Command::List { directory, json } => {
            let members = Pool::of(&host.home, &directory)?.members()?;
            let version = if members.is_empty() { String::new() } else { template::version(&directory)? };
            terminal::output(list(&members, &version, json))
        }
    }
}

fn list(members: &[Member], version: &str, json: bool) -> String {
    let now = Timestamp::now();
    let status = |member: &Member| member.flaw(version, now).map_or("ready", Reason::as_str);
    if json {
        let one = |member: &Member| {
            let Member { id, preset, created, .. } = member;
            json!({"id": id, "preset": preset, "status": status(member), "created": created, "expires": member.expires()})
        };
        return format!("{:#}\n", members.iter().map(one).collect::<Value>());
    }
    if members.is_empty() {
        return "There are no prebuilds. `pulumi-coder pool reconcile` makes those that the presets ask for.\n".into();
    }
    let span = |duration: SignedDuration| format!("{:#}", SignedDuration::from_secs(duration.as_secs()));
    let row = |member: &Member| {
        let expires = match member.expires().map(|expires| expires.duration_since(now)) {
            None => "never".into(),
            Some(left) if left.is_negative() => span(left),
            Some(left) => format!("in {}", span(left)),
        };
        let age = span(now.duration_since(member.created).max(SignedDuration::ZERO));
        [name(member), member.preset.clone(), status(member).into(), age, expires]
    };
    let heading = ["NAME", "PRESET", "STATUS", "AGE", "EXPIRES"].map(String::from);
    terminal::table([heading].into_iter().chain(members.iter().map(row)).collect())
}

fn name(member: &Member) -> String {
    format!("prebuild-{}", &member.id.to_string()[..8])
}

async fn reconcile(host: Host, common: Common, at: Option<Timestamp>, dry_run: bool) -> Result<()> {
    let progress = common.reporting.start()?;
    let mut job = progress.job(&common.directory, BuildContext::default());
    let project = Project::read(&common.directory)?;
    (job.variables, job.context.workspace.template_name) = (common.variables.values_for(&project)?, project.name);
    let mut cycle = Cycle::new(host, job)?;
    let _lock = cycle.pool.lock()?;
    let declarations = cycle.runner.declare(&cycle.job).await?;
    let (version, members) = (template::version(&common.directory)?, cycle.pool.members()?);
    let clock = || at.unwrap_or_else(Timestamp::now);

    let pools = declarations.presets.iter().filter_map(|preset| Some((&preset.name, preset.prebuilds.as_ref()?)));
    let pools: BTreeMap<_, _> = pools.collect();
    let counts = pools.iter().map(|(&name, pool)| (name.clone(), pool.instances_at(clock()).try_into().unwrap_or(0)));
    let wanted = counts.collect();
    let decision = decide(&members, &wanted, &version, clock());
    if decision.delete.is_empty() && decision.create.is_empty() {
        return terminal::output(if pools.is_empty() {
            "No preset asks for prebuilds.\n"
        } else {
            "The pool is as it should be.\n"
        });
    }

    for (reason, member) in decision.delete {
        if dry_run {
            terminal::output(format!("Would delete {} of {:?}: {}\n", name(member), member.preset, reason.as_str()))?;
        } else {
            cycle.delete(member, reason.as_str()).await?;
        }
    }
    for (preset, count) in decision.create {
        if dry_run {
            terminal::output(format!("Would create {count} of {preset:?}\n"))?;
            continue;
        }
        let policy = pools.get(&preset.to_owned()).and_then(|pool| pool.expiration_policy.as_ref());
        for _ in 0..count {
            let member = Member {
                id: Uuid::new_v4(),
                preset: preset.into(),
                template_version: version.clone(),
                created: clock(),
                ttl_seconds: policy.and_then(|policy| policy.ttl.try_into().ok()).unwrap_or(0),
                ready: false,
            };
            // The next one would most likely fail as well, and leave as much behind.
            if !cycle.create(member, &declarations).await? {
                break;
            }
        }
    }
    cycle.finish()
}

/// Needs only the states, so it works when the template is broken.
async fn clear(host: Host, common: Common) -> Result<()> {
    let progress = common.reporting.start()?;
    let job = Job { variables: common.variables.values()?, ..progress.job(&common.directory, BuildContext::default()) };
    let mut cycle = Cycle::new(host, job)?;
    let _lock = cycle.pool.lock()?;
    for member in cycle.pool.members()? {
        cycle.delete(&member, "cleared").await?;
    }
    cycle.finish()
}

/// A series of builds, which goes on when one fails.
struct Cycle {
    pool: Pool,
    runner: Runner,
    /// What every build has in common.
    job: Job,
    failures: usize,
}

impl Cycle {
    fn new(host: Host, job: Job) -> Result<Self> {
        Ok(Self { pool: Pool::of(&host.home, &job.template)?, runner: Runner::new(host), job, failures: 0 })
    }

    async fn create(&mut self, member: Member, declarations: &Declarations) -> Result<bool> {
        let parameters = workspaces::parameter_values(declarations, None, Some(&member.preset), BTreeMap::new())?;
        // Recorded first, so that a later cycle deletes whatever a killed build made.
        self.pool.save(&member)?;
        let built = self.build(&member, Transition::Start, parameters).await?;
        if built {
            terminal::output(format!("Created {} of {:?}\n", name(&member), member.preset))?;
            self.pool.save(&Member { ready: true, ..member })?;
        }
        Ok(built)
    }

    async fn delete(&mut self, member: &Member, reason: &str) -> Result<()> {
        // A start may have claimed it since the decision was made.
        let Some((_lock, member)) = self.pool.take(member.id)? else { return Ok(()) };
        self.pool.save(&Member { ready: false, ..member.clone() })?;
        let state = State::read(&self.pool.state_file(member.id)).ok().flatten();
        let parameters = state.map(|state| state.header.workspace.parameters).unwrap_or_default();
        if self.build(&member, Transition::Destroy, parameters).await? {
            self.pool.forget(member.id)?;
            terminal::output(format!("Deleted {} of {:?}: {reason}\n", name(&member), member.preset))?;
        }
        Ok(())
    }

    /// Whether the build succeeded. Only a cancellation is an error.
    async fn build(
        &mut self,
        member: &Member,
        transition: Transition,
        parameters: BTreeMap<String, String>,
    ) -> Result<bool> {
        let mut job = self.job.clone();
        let context = &mut job.context;
        (context.transition, context.prebuild, context.parameters) = (transition, PrebuildStage::Create, parameters);
        (context.workspace.id, context.workspace.name) = (member.id.to_string(), name(member));
        context.workspace.build_id = Uuid::new_v4().to_string();
        (context.owner.id, context.owner.name) = (PREBUILDS_OWNER.0.into(), PREBUILDS_OWNER.1.into());
        context.owner.groups = vec!["Everyone".into()];
        // There is no quota here, so a cost needs no preview.
        match self.runner.apply(&job, true, &self.pool.state_file(member.id)).await {
            Ok(_) => Ok(true),
            Err(_) if job.cancel.is_cancelled() => Err(Error::Cancelled.into()),
            Err(error) => {
                terminal::report_failure(&anyhow::Error::from(error).context(name(member)));
                self.failures += 1;
                Ok(false)
            }
        }
    }

    fn finish(self) -> Result<()> {
        if self.failures > 0 {
            bail!("{} of the pool's builds failed; the next cycle deletes what they left", self.failures);
        }
        Ok(())
    }
}
