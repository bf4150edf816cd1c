//! Personal, project and group access tokens, and the memberships of their accounts.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pulumi_coder_backend::{Error, Result};
use reqwest::StatusCode;
use secrecy::ExposeSecret;
use serde::Deserialize;

use super::{GitLab, ask, rejected};
use crate::access::{Caller, Identity, Kind, Role};
use crate::crypto::hash;
use crate::storage::Actor;

#[derive(Deserialize)]
struct User {
    id: u64,
    username: String,
    state: String,
}

#[derive(Deserialize)]
struct Token {
    active: bool,
    scopes: Vec<String>,
}

#[derive(Deserialize)]
struct Member {
    access_level: u64,
    state: String,
    /// `awaiting` until an owner approves a member who is over the group's cap.
    membership_state: Option<String>,
    /// A date, from which on there is no access.
    expires_at: Option<String>,
}

#[derive(Deserialize)]
struct Project {
    id: u64,
    path_with_namespace: String,
}

impl GitLab {
    pub(super) async fn identify_account(&self, caller: &Caller) -> Result<Identity> {
        let token = caller.token.expose_secret();
        // Signing in asks for `read_api` only, as this server never writes to GitLab; the person's role still decides.
        let mut read_only = false;
        if !caller.signed_in {
            let about = ask::<Token>(self.api("personal_access_tokens/self").bearer_auth(token)).await?;
            let scopes = about.ok().filter(|about| about.active).ok_or_else(rejected)?.scopes;
            read_only = !scopes.iter().any(|scope| scope == "api");
            if read_only && !scopes.iter().any(|scope| scope == "read_api") {
                return Err(Error::forbidden("this GitLab token needs the `api` scope, or `read_api` to only read"));
            }
        }
        let user = ask::<User>(self.api("user").bearer_auth(token)).await?;
        let user = user.ok().filter(|user| user.state == "active").ok_or_else(rejected)?;
        let actor = Actor { name: format!("@{}", user.username), job: None };
        Ok(Identity { actor, kind: Kind::Account { user_id: user.id, read_only } })
    }

    pub(in crate::access) async fn role(&self, caller: &Caller, project: u64, user: u64) -> Result<Option<Role>> {
        self.membership(caller.token.expose_secret(), project, user).await
    }

    /// The role of a job's user, asked with the server's own token. `None` if there is no such token.
    pub(super) async fn look_up_role(&self, project: u64, user: u64) -> Result<Option<Option<Role>>> {
        let Some(token) = &self.lookup_token else { return Ok(None) };
        match self.membership(token.expose_secret(), project, user).await {
            Err(error) if error.status == StatusCode::UNAUTHORIZED => {
                Err(Error::forbidden("GitLab does not accept this server's PULUMI_STATE_SERVER_GITLAB_TOKEN"))
            }
            role => role.map(Some),
        }
    }

    async fn membership(&self, token: &str, project: u64, user: u64) -> Result<Option<Role>> {
        let key = (hash(token), project, user);
        if let Some(role) = self.roles.get(&key) {
            return Ok(role);
        }
        let role = match ask::<Member>(self.api(&format!("projects/{project}/members/all/{user}")).bearer_auth(token))
            .await?
        {
            Ok(member) => Role::at_level(member.access_level).filter(|_| {
                member.state == "active"
                    && member.membership_state.is_none_or(|state| state == "active")
                    && member.expires_at.is_none_or(|date| date > jiff::Timestamp::now().to_string())
            }),
            Err(StatusCode::UNAUTHORIZED) => return Err(rejected()),
            Err(_) => None,
        };
        self.roles.insert(key, role);
        Ok(role)
    }

    async fn project(&self, caller: &Caller, id_or_path: &str) -> Result<Option<Project>> {
        let path = format!("projects/{}", utf8_percent_encode(id_or_path, NON_ALPHANUMERIC));
        Ok(ask(self.api(&path).bearer_auth(caller.token.expose_secret())).await?.ok())
    }

    /// The project that is at `path` now. GitLab also answers for a project's former paths.
    pub(in crate::access) async fn project_at(&self, caller: &Caller, path: &str) -> Result<Option<u64>> {
        let project = self.project(caller, path).await?;
        Ok(project.filter(|project| project.path_with_namespace.eq_ignore_ascii_case(path)).map(|project| project.id))
    }

    pub(in crate::access) async fn path_of(&self, caller: &Caller, id: u64) -> Result<String> {
        let project = self.project(caller, &id.to_string()).await?;
        Ok(project
            .ok_or_else(|| Error::forbidden(format!("GitLab does not show project {id} to this token")))?
            .path_with_namespace)
    }
}
