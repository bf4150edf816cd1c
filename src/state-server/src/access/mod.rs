//! Who a token is, and what they may do to a stack.

mod gitlab;
mod rules;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures::{StreamExt, TryStreamExt};
pub use gitlab::{GitLab, GitLabOptions};
use pulumi_coder_backend::{Error as Refusal, StackName};
use rules::Pipeline;
pub use rules::{Action, Protection, Role, Source, Standing};
use secrecy::{ExposeSecret, SecretString};
use tokio::sync::OnceCell;

use crate::crypto::hash;
use crate::error::Result;
use crate::names;
use crate::server::Server;
use crate::storage::{Actor, AuditAction, Stack, TOKEN_PREFIX};

pub struct Identity {
    pub actor: Actor,
    pub kind: Kind,
}

pub enum Kind {
    /// One of the server's own tokens, whose role holds for every stack.
    Local(Role),
    /// A GitLab account, whose role in each project is looked up.
    Account { user_id: u64, read_only: bool },
    /// A CI job, with its project's path.
    Job(Pipeline, String),
}

/// The holder of a token.
pub struct Caller {
    token: SecretString,
    pub token_hash: String,
    /// Whether the token came from this server's own GitLab sign-in.
    signed_in: bool,
    identity: OnceCell<Arc<Identity>>,
}

impl Caller {
    pub fn new(token: &str, signed_in: bool) -> Self {
        Self { token: token.into(), token_hash: hash(token), signed_in, identity: OnceCell::new() }
    }
}

/// Leave to act on a stack.
#[derive(Clone)]
pub struct Grant {
    pub stack: Stack,
    pub actor: Actor,
    standing: Standing,
}

impl Grant {
    pub fn allows(&self, action: Action) -> bool {
        self.standing.check(action, &self.stack.protection).is_ok()
    }
}

impl Server {
    /// Checks the caller's token, once for each request.
    pub async fn identify<'a>(&self, caller: &'a Caller) -> Result<&'a Identity> {
        Ok(caller.identity.get_or_try_init(|| self.look_up(caller)).await?)
    }

    async fn look_up(&self, caller: &Caller) -> Result<Arc<Identity>> {
        let local = |name, role| Arc::new(Identity { actor: Actor { name, job: None }, kind: Kind::Local(role) });
        let token = caller.token.expose_secret();
        if self.admin_token_hash.as_ref() == Some(&caller.token_hash) {
            return Ok(local("admin".into(), Role::Owner));
        }
        let unknown = || Refusal::unauthorized("this token is unknown or revoked");
        match &self.gitlab {
            // `pul-` is Pulumi Cloud's prefix: such a token was not meant for this server, let alone for GitLab.
            Some(gitlab) if !token.starts_with(TOKEN_PREFIX) && !token.starts_with("pul-") => {
                Ok(gitlab.identify(caller).await?)
            }
            _ => Ok(self
                .storage
                .token(&caller.token_hash)
                .await?
                .map(|(name, role)| local(name, role))
                .ok_or_else(unknown)?),
        }
    }

    async fn standing(&self, caller: &Caller, org: &str) -> Result<Standing> {
        Ok(match (&self.identify(caller).await?.kind, &self.gitlab, names::project_id(org)) {
            (Kind::Local(role), ..) => Standing { role: Some(*role), ..Default::default() },
            (Kind::Job(job, _), ..) => {
                Standing { role: job.role.filter(|_| job.org == org), read_only: false, ci: Some(job.clone()) }
            }
            (Kind::Account { user_id, read_only }, Some(gitlab), Some(project)) => {
                Standing { role: gitlab.role(caller, project, *user_id).await?, read_only: *read_only, ci: None }
            }
            (Kind::Account { .. }, ..) => Standing::default(),
        })
    }

    /// The name that an organization's stacks are stored under. An alias that leads nowhere is given back as it is.
    pub async fn resolve(&self, caller: &Caller, org: &str) -> Result<String> {
        names::check_org(org)?;
        let Some(path) = names::aliased_path(org) else { return Ok(org.to_owned()) };
        if let Some(pinned) = self.storage.aliased_org(org).await? {
            return Ok(pinned);
        }
        let found = match (&self.identify(caller).await?.kind, &self.gitlab) {
            (Kind::Job(job, own_path), _) => own_path.eq_ignore_ascii_case(&path).then(|| job.org.clone()),
            (Kind::Account { .. }, Some(gitlab)) => gitlab.project_at(caller, &path).await?.map(names::org_of),
            _ => None,
        };
        if let Some(found) = found
            && self.standing(caller, &found).await?.role.is_some()
        {
            self.storage.pin_alias(org, &found).await?;
        }
        Ok(self.storage.aliased_org(org).await?.unwrap_or_else(|| org.to_owned()))
    }

    async fn enforce(&self, caller: &Caller, name: &StackName, action: Action, rules: &Protection) -> Result<Standing> {
        let standing = self.standing(caller, &name.org).await?;
        let Err(mut reason) = standing.check(action, rules) else { return Ok(standing) };
        let identity = self.identify(caller).await?;
        if !matches!(identity.kind, Kind::Local(_)) && names::project_id(&name.org).is_none() {
            reason += ". An organization is a GitLab project, written gl-ID or group--project";
        }
        let verb = match action {
            Action::Reference | Action::Read => "read",
            Action::Audit => "read the audit events of",
            Action::Lock => "lock or unlock",
            Action::Write => "change",
            Action::Protect => "change the protection of",
        };
        self.storage.note(AuditAction::Denied, &identity.actor, name, &format!("may not {verb} it: {reason}")).await?;
        // The name is left out: its stored form would tell a stranger which project an alias means.
        let what = if name.stack.is_empty() { "this organization" } else { "this stack" };
        Err(Refusal::forbidden(format!("{} may not {verb} {what}: {reason}", identity.actor.name)).into())
    }

    /// Finds a stack, if the caller may do `action` to it.
    pub async fn open(&self, caller: &Caller, name: &StackName, action: Action) -> Result<Grant> {
        names::check_stack(name)?;
        let stored = StackName { org: self.resolve(caller, &name.org).await?, ..name.clone() };
        let stack = self.storage.find(&stored).await?;
        let rules = stack.as_ref().map(|stack| stack.protection.clone()).unwrap_or_default();
        let standing = self.enforce(caller, &stored, action, &rules).await?;
        let stack = stack.ok_or_else(|| Refusal::not_found(format!("there is no stack {name}")))?;
        Ok(Grant { stack, actor: self.identify(caller).await?.actor.clone(), standing })
    }

    /// Checks a further action on a stack that is open.
    pub async fn require(&self, caller: &Caller, grant: &Grant, action: Action) -> Result<()> {
        self.enforce(caller, &grant.stack.name, action, &grant.stack.protection).await.map(drop)
    }

    /// Gives an organization's stored name, if the caller may do `action` to a stack of it that has no rules of its own.
    pub async fn open_org(&self, caller: &Caller, org: &str, action: Action) -> Result<String> {
        let name = StackName { org: self.resolve(caller, org).await?, ..Default::default() };
        self.enforce(caller, &name, action, &Protection::default()).await?;
        Ok(name.org)
    }

    /// The path of an organization's GitLab project, if it is one that this server keeps stacks for.
    pub async fn admit_project(&self, caller: &Caller, org: &str) -> Result<String> {
        if names::aliased_path(org).is_some() {
            return Err(
                Refusal::refused("`--` in an organization spells a GitLab path, which takes a GitLab token").into()
            );
        }
        let (Some(gitlab), Some(id)) = (&self.gitlab, names::project_id(org)) else { return Ok(String::new()) };
        let identity = self.identify(caller).await?;
        let path = match &identity.kind {
            Kind::Local(_) => return Ok(String::new()),
            Kind::Job(_, path) => path.clone(),
            Kind::Account { .. } => gitlab.path_of(caller, id).await?,
        };
        if !gitlab.serves(&path) {
            let reason = format!("this server does not keep stacks for the group of {path}");
            let name = StackName { org: org.to_owned(), ..Default::default() };
            self.storage.note(AuditAction::Denied, &identity.actor, &name, &reason).await?;
            return Err(Refusal::forbidden(reason).into());
        }
        Ok(names::one_line(&path))
    }

    /// The stacks that the caller may read. Fails, rather than leave some out, when GitLab cannot say.
    pub async fn visible(&self, caller: &Caller, org: Option<&str>, project: Option<&str>) -> Result<Vec<Stack>> {
        let mut stacks = self.storage.list(org, project).await?;
        let orgs: BTreeSet<_> = stacks.iter().map(|stack| stack.name.org.clone()).collect();
        let verdicts = futures::stream::iter(orgs).map(|org: String| async move {
            self.standing(caller, &org).await.map(|standing| (org, standing.role.is_some()))
        });
        let readable: BTreeMap<_, _> = verdicts.buffer_unordered(8).try_collect().await?;
        stacks.retain(|stack| readable[&stack.name.org]);
        Ok(stacks)
    }
}
