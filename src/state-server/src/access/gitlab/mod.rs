//! Asks GitLab about credentials. Whatever it does not clearly allow is refused.

mod accounts;
mod id_tokens;
mod jobs;
mod oauth;

use std::sync::Arc;
use std::time::Duration;

use pulumi_coder_backend::{Error, Result};
use reqwest::{RequestBuilder, StatusCode};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use url::Url;

use super::{Caller, Identity, Role};
use crate::cache::Cache;

/// How to reach GitLab. Secrets come from the environment only, since other users can read a command line.
#[derive(clap::Args)]
#[command(next_help_heading = "GitLab")]
pub struct GitLabOptions {
    /// The GitLab instance whose members may use the server
    #[arg(long, env = "PULUMI_STATE_SERVER_GITLAB_URL", value_name = "URL", value_parser = crate::commands::WebUrl)]
    gitlab_url: Option<Url>,
    /// Let only projects under these groups create stacks
    #[arg(long, env = "PULUMI_STATE_SERVER_GITLAB_GROUPS", value_name = "PATH", value_delimiter = ',')]
    #[arg(requires = "gitlab_url")]
    gitlab_groups: Vec<String>,
    /// The application that signs people in to the pages. Its secret is $PULUMI_STATE_SERVER_GITLAB_CLIENT_SECRET
    #[arg(long, env = "PULUMI_STATE_SERVER_GITLAB_CLIENT_ID", value_name = "ID", requires_all = ["gitlab_url", "url"])]
    gitlab_client_id: Option<String>,
    /// The `aud` of CI ID tokens [default: --url]
    #[arg(long, env = "PULUMI_STATE_SERVER_GITLAB_AUDIENCE", value_name = "AUD")]
    gitlab_audience: Option<String>,
    /// How long an answer from GitLab is trusted
    #[arg(long, env = "PULUMI_STATE_SERVER_GITLAB_CACHE_SECONDS", value_name = "N", default_value_t = 60)]
    gitlab_cache_seconds: u64,
    /// How CI job tokens begin
    #[arg(long, env = "PULUMI_STATE_SERVER_GITLAB_JOB_TOKEN_PREFIX", value_name = "TEXT", default_value = "glcbt-")]
    gitlab_job_token_prefix: String,
}

pub struct GitLab {
    /// Without a final slash, as in an ID token's `iss`.
    pub url: String,
    options: GitLabOptions,
    client: reqwest::Client,
    client_secret: Option<SecretString>,
    /// Looks up a job's user when the job's own token does not tell the role.
    lookup_token: Option<SecretString>,
    /// By the token's hash, and whether it came from signing in.
    identities: Cache<(String, bool), Arc<Identity>>,
    /// By the asking token's hash, the project and the user.
    roles: Cache<(String, u64, u64), Option<Role>>,
    signing_keys: id_tokens::SigningKeys,
}

impl GitLab {
    /// `None` if no GitLab is configured. `own_url` is this server's address.
    pub fn new(mut options: GitLabOptions, own_url: Option<&str>) -> crate::error::Result<Option<Self>> {
        let Some(url) = options.gitlab_url.take() else { return Ok(None) };
        options.gitlab_audience = options.gitlab_audience.or(own_url.map(str::to_owned));
        let secret = |name| crate::commands::variable(name).map(SecretString::from);
        let lifetime = Duration::from_secs(options.gitlab_cache_seconds);
        // A redirect would carry the token to wherever it points.
        let client = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .timeout(Duration::from_secs(15))
            .user_agent(concat!("pulumi-state-server/", env!("CARGO_PKG_VERSION")));
        Ok(Some(Self {
            url: url.as_str().trim_end_matches('/').to_owned(),
            options,
            client: client
                .build()
                .map_err(|error| crate::error::Error::Operator(format!("no HTTP client: {error}")))?,
            client_secret: secret("PULUMI_STATE_SERVER_GITLAB_CLIENT_SECRET"),
            lookup_token: secret("PULUMI_STATE_SERVER_GITLAB_TOKEN"),
            identities: Cache::new(lifetime, 8192),
            roles: Cache::new(lifetime, 65536),
            signing_keys: Default::default(),
        }))
    }

    /// Whether the project at `path` may create stacks.
    pub(super) fn serves(&self, path: &str) -> bool {
        let under = |group: &String| {
            path.to_lowercase().starts_with(&format!("{}/", group.trim_matches(['/', ' ']).to_lowercase()))
        };
        self.options.gitlab_groups.is_empty() || self.options.gitlab_groups.iter().any(under)
    }

    pub(super) async fn identify(&self, caller: &Caller) -> Result<Arc<Identity>> {
        let (token, key) = (caller.token.expose_secret(), (caller.token_hash.clone(), caller.signed_in));
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(rejected());
        }
        if !caller.signed_in && token.starts_with("eyJ") {
            // Never cached, so that it expires on time.
            return self.identify_id_token(token).await.map(Arc::new);
        }
        if let Some(identity) = self.identities.get(&key) {
            return Ok(identity);
        }
        let identity = Arc::new(match token.starts_with(&self.options.gitlab_job_token_prefix) {
            true => self.identify_job(token).await?,
            false => self.identify_account(caller).await?,
        });
        self.identities.insert(key, identity.clone());
        Ok(identity)
    }

    fn api(&self, path: &str) -> RequestBuilder {
        self.client.get(format!("{}/api/v4/{path}", self.url))
    }
}

fn rejected() -> Error {
    Error::unauthorized("GitLab does not accept this token: it is mistyped, expired or revoked, or its job has ended")
}

/// Gives GitLab's answer, or the status with which it said no. An outage is a 503, the one thing every CLI retries.
async fn ask<T: DeserializeOwned>(request: RequestBuilder) -> Result<Result<T, StatusCode>> {
    let outage = |cause: &dyn std::fmt::Debug| {
        tracing::warn!("GitLab gave no answer: {cause:?}");
        Error::unavailable("GitLab is not answering, so permissions cannot be checked; running updates go on saving")
    };
    let reply = request.send().await.map_err(|error| outage(&error))?;
    match reply.status() {
        StatusCode::OK => reply.json().await.map(Ok).map_err(|_| outage(&"its reply lacks the documented fields")),
        status if [400, 401, 403, 404].contains(&status.as_u16()) => Ok(Err(status)),
        status => Err(outage(&status)),
    }
}
