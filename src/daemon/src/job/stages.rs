//! Imports, dry runs and builds, under the headings that Coder's dashboard expects.

use pulumi_coder_protos::{
    MAX_MESSAGE_SIZE,
    provisioner::{
        GraphComplete, LogLevel, Metadata, PlanRequest, TemplateVariable, VariableValue, WorkspaceTransition,
    },
    provisionerd::{
        AcquiredJob, CommitQuotaRequest, CommitQuotaResponse, UpdateJobRequest, acquired_job as acquired,
        completed_job as completed,
    },
};
use uuid::Uuid;

use super::Ticket;
use crate::{Error, session::Session, template::EMPTY_PLAN, transport::CallError};

/// A generous size for all of a job but its archive and state.
const JOB_OVERHEAD: usize = 64 * 1024;

pub(super) async fn run(ticket: &Ticket, session: &mut Session, job: AcquiredJob) -> Result<completed::Type, Error> {
    ticket.log.stage("Setting up");
    let Some(kind) = job.r#type else {
        return Err(Error::Request("this kind of job is unknown to this version of pulumi-coder".into()));
    };
    let archive_size = job.template_source_archive.len();
    session.init(job.template_source_archive).await?;
    Ok(match kind {
        acquired::Type::TemplateImport(job) => completed::Type::TemplateImport(import(ticket, session, job).await?),
        acquired::Type::TemplateDryRun(dry) => {
            completed::Type::TemplateDryRun(dry_run(ticket, session, dry, job.user_name).await?)
        }
        acquired::Type::WorkspaceBuild(job) => {
            let built = build(ticket, session, job).await?;
            if archive_size + built.state.len() + JOB_OVERHEAD > MAX_MESSAGE_SIZE {
                let warning = "The template and this workspace's state together are at Coder's limit of 4 MiB for \
                    a job, so its next build may not start. Keep large values out of resources.";
                ticket.log.write(LogLevel::Warn, warning);
            }
            completed::Type::WorkspaceBuild(built)
        }
    })
}

async fn rehearse(session: &mut Session, request: PlanRequest) -> Result<GraphComplete, Error> {
    session.plan(request, true).await?;
    Ok(session.preview().await?.0)
}

async fn import(
    ticket: &Ticket,
    session: &mut Session,
    job: acquired::TemplateImport,
) -> Result<completed::TemplateImport, Error> {
    ticket.log.stage("Parsing template parameters");
    let parsed = session.parse()?;
    let request = UpdateJobRequest {
        template_variables: parsed.template_variables.clone(),
        // The server merges only the values that this request holds.
        user_variable_values: job.user_variable_values.clone(),
        readme: parsed.readme,
        workspace_tags: parsed.workspace_tags,
        ..Default::default()
    };
    let variable_values = match ticket.update(request).await {
        Ok(reply) => reply.variable_values,
        Err(CallError::Refused { text, .. }) if text.contains("required template variables") => {
            return Err(Error::RequiredVariables(text));
        }
        // The first attempt was stored and only its reply was lost, so work out what that said.
        Err(CallError::Refused { repeated: true, text }) if text.contains("duplicate key") => {
            merge(&parsed.template_variables, &job.user_variable_values)
        }
        Err(error) => return Err(Error::Call { what: "the template's variables", reason: error.to_string() }),
    };

    let request = |transition: WorkspaceTransition| PlanRequest {
        metadata: Some(Metadata {
            workspace_transition: transition.into(),
            ..job.metadata.clone().unwrap_or_default()
        }),
        variable_values: variable_values.clone(),
        ..Default::default()
    };
    ticket.log.stage("Detecting persistent resources");
    let start = rehearse(session, request(WorkspaceTransition::Start)).await?;
    ticket.log.stage("Detecting ephemeral resources");
    let stop = rehearse(session, request(WorkspaceTransition::Stop)).await?;
    Ok(completed::TemplateImport {
        start_resources: start.resources,
        stop_resources: stop.resources,
        rich_parameters: start.parameters,
        external_auth_providers_names: start.external_auth_providers.iter().map(|auth| auth.id.clone()).collect(),
        external_auth_providers: start.external_auth_providers,
        presets: start.presets,
        plan: EMPTY_PLAN.into(),
        has_external_agents: start.has_external_agents,
        ..Default::default()
    })
}

fn merge(declared: &[TemplateVariable], given: &[VariableValue]) -> Vec<VariableValue> {
    let merged = declared.iter().map(|variable| {
        let given = given.iter().find(|value| value.name == variable.name);
        let value = given.map_or(&variable.default_value, |given| &given.value).clone();
        VariableValue { name: variable.name.clone(), value, sensitive: variable.sensitive }
    });
    merged.collect()
}

async fn dry_run(
    ticket: &Ticket,
    session: &mut Session,
    job: acquired::TemplateDryRun,
    user_name: String,
) -> Result<completed::TemplateDryRun, Error> {
    let mut metadata = job.metadata.unwrap_or_default();
    metadata.set_workspace_transition(WorkspaceTransition::Start);
    for (field, fallback) in [
        (&mut metadata.workspace_name, "dryrun".into()),
        (&mut metadata.workspace_owner, user_name),
        (&mut metadata.workspace_id, Uuid::new_v4().to_string()),
        (&mut metadata.workspace_owner_id, Uuid::new_v4().to_string()),
    ] {
        if field.is_empty() {
            *field = fallback;
        }
    }
    ticket.log.stage("Detecting persistent resources");
    let request = PlanRequest {
        metadata: Some(metadata),
        rich_parameter_values: job.rich_parameter_values,
        variable_values: job.variable_values,
        ..Default::default()
    };
    Ok(completed::TemplateDryRun { resources: rehearse(session, request).await?.resources, modules: Vec::new() })
}

async fn build(
    ticket: &Ticket,
    session: &mut Session,
    job: acquired::WorkspaceBuild,
) -> Result<completed::WorkspaceBuild, Error> {
    let transition = job.metadata.as_ref().map(Metadata::workspace_transition).unwrap_or_default();
    ticket.log.stage("Planning Infrastructure");
    let request = PlanRequest {
        metadata: job.metadata,
        rich_parameter_values: job.rich_parameter_values,
        variable_values: job.variable_values,
        external_auth_providers: job.external_auth_providers,
        previous_parameter_values: job.previous_parameter_values,
        state: job.state,
    };
    let cost = session.plan(request, false).await?;
    if cost != 0 && transition != WorkspaceTransition::Destroy {
        commit_quota(ticket, cost).await?;
    }
    ticket.log.stage(match transition {
        WorkspaceTransition::Start => "Starting workspace",
        WorkspaceTransition::Stop => "Stopping workspace",
        WorkspaceTransition::Destroy => "Destroying workspace",
    });
    let applied = session.apply().await?;
    Ok(completed::WorkspaceBuild {
        state: session.new_state()?,
        resources: applied.graph.resources,
        timings: session.take_timings(),
        modules: Vec::new(),
        resource_replacements: applied.replacements,
    })
}

async fn commit_quota(ticket: &Ticket, cost: i32) -> Result<(), Error> {
    ticket.log.stage("Commit quota");
    let request = CommitQuotaRequest { job_id: ticket.id.clone(), daily_cost: cost };
    let reply = ticket.link.call("CommitQuota", &request).await;
    let CommitQuotaResponse { ok, credits_consumed: consumed, budget } =
        reply.map_err(|error| Error::Call { what: "the build's cost", reason: error.to_string() })?;
    if !ok {
        return Err(Error::Quota { cost, consumed, budget });
    }
    // The budget is negative where quotas are not licensed.
    let share = if budget < 0 { String::new() } else { format!(", which makes {consumed} of a budget of {budget}") };
    ticket.log.write(LogLevel::Info, &format!("This build costs {cost} credits a day{share}"));
    Ok(())
}
