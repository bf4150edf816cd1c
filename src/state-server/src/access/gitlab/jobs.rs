//! CI job tokens, which are valid only while their job runs.

use pulumi_coder_backend::{Error, Result};
use serde::Deserialize;

use super::{GitLab, ask, rejected};
use crate::access::rules::Pipeline;
use crate::access::{Identity, Kind, Role};
use crate::names::org_of;
use crate::storage::{Actor, Job};

#[derive(Deserialize)]
struct JobReply {
    id: u64,
    status: String,
    web_url: String,
    user: User,
    pipeline: PipelineReply,
}

#[derive(Deserialize)]
struct User {
    id: u64,
    username: String,
}

#[derive(Deserialize)]
struct PipelineReply {
    id: u64,
    project_id: u64,
}

#[derive(Deserialize)]
struct Agents {
    user: Roles,
}

#[derive(Deserialize)]
struct Roles {
    roles_in_project: Vec<String>,
}

/// What either kind of CI credential proves.
pub(super) struct Proof {
    pub username: String,
    pub project_id: u64,
    pub project_path: String,
    pub pipeline_id: u64,
    pub job_id: u64,
    pub role: Option<Role>,
    pub protected_branch: bool,
}

impl GitLab {
    pub(super) fn job_identity(&self, proof: Proof) -> Identity {
        let project = format!("{}/{}/-", self.url, proof.project_path);
        let job = Job {
            id: proof.job_id,
            url: format!("{project}/jobs/{}", proof.job_id),
            pipeline_id: proof.pipeline_id,
            pipeline_url: format!("{project}/pipelines/{}", proof.pipeline_id),
        };
        let pipeline =
            Pipeline { org: org_of(proof.project_id), role: proof.role, protected_branch: proof.protected_branch };
        Identity {
            actor: Actor { name: format!("@{}", proof.username), job: Some(job) },
            kind: Kind::Job(pipeline, proof.project_path),
        }
    }

    pub(super) async fn identify_job(&self, token: &str) -> Result<Identity> {
        let job = ask::<JobReply>(self.api("job").header("JOB-TOKEN", token)).await?;
        let job = job.ok().filter(|job| job.status == "running").ok_or_else(rejected)?;
        // This is the only call open to a job token that tells a role, and not every GitLab answers it.
        let role = match ask::<Agents>(self.api("job/allowed_agents").header("JOB-TOKEN", token)).await? {
            Ok(agents) => agents.user.roles_in_project.iter().filter_map(|name| Role::named(name)).max(),
            Err(_) => self.look_up_role(job.pipeline.project_id, job.user.id).await?.ok_or_else(|| {
                Error::forbidden(
                    "GitLab does not tell this job token's role: use an ID token, or give the server a \
                     PULUMI_STATE_SERVER_GITLAB_TOKEN",
                )
            })?,
        };
        let path = job.web_url.strip_prefix(&self.url).and_then(|rest| rest.split_once("/-/"));
        let (path, _) =
            path.ok_or_else(|| Error::forbidden("the job's address is not under the server's --gitlab-url"))?;
        Ok(self.job_identity(Proof {
            username: job.user.username,
            project_id: job.pipeline.project_id,
            project_path: path.trim_start_matches('/').to_owned(),
            pipeline_id: job.pipeline.id,
            job_id: job.id,
            role,
            // Only an ID token says whether its branch is protected.
            protected_branch: false,
        }))
    }
}
