//! Pulumi's API: each call checks its permission, then asks the storage.

use async_trait::async_trait;
use pulumi_coder_backend::{self as api, Checkpoint, Deployment, Error, Result, StackName, Store, Tags};

use crate::access::{Action, Caller, Grant, Kind};
use crate::names;
use crate::server::Server;
use crate::storage::{Actor, AuditAction, Lease, Stack, Status, Update};

/// Features whose data the CLI leaves out of a checkpoint once deltas are offered.
const LOST_WITH_DELTAS: [&str; 2] = ["snippets-prototype", "extensionParameterization"];

pub struct Client {
    caller: Caller,
    /// The stacks that this token's running updates hold.
    held: Vec<Stack>,
}

impl Server {
    /// The CLI encrypts a checkpoint's secrets with its access token, not its lease. So that neither an outage of
    /// GitLab nor the token's expiry can lose a checkpoint, holding the stack's lock is permission enough.
    async fn open_secrets(&self, client: &Client, name: &StackName, action: Action) -> Result<(Stack, Actor)> {
        names::check_stack(name)?;
        for stack in
            client.held.iter().filter(|held| held.name.project == name.project && held.name.stack == name.stack)
        {
            if stack.name.org == name.org
                || self.storage.aliased_org(&name.org).await?.as_ref() == Some(&stack.name.org)
            {
                return Ok((stack.clone(), stack.last.actor.clone()));
            }
        }
        let Grant { stack, actor, .. } = self.open(&client.caller, name, action).await?;
        Ok((stack, actor))
    }

    async fn describe(&self, stack: &Stack, update: Update) -> Result<api::UpdateRecord> {
        let mut details = self.storage.details(stack, &update).await?;
        details.environment.retain(|name, _| !name.starts_with("verified."));
        details.environment.insert("verified.actor".into(), update.actor.name);
        details.environment.extend(update.actor.job.map(|job| ("verified.job".into(), job.url)));
        Ok(api::UpdateRecord {
            kind: update.kind,
            version: update.version,
            start_time: update.started_at,
            end_time: update.ended_at,
            result: match update.status {
                Status::Running => "in-progress",
                Status::Succeeded => "succeeded",
                _ => "failed",
            },
            resource_changes: update.changes,
            details,
        })
    }
}

#[async_trait]
impl Store for Server {
    type Caller = Client;
    type Lease = Lease;

    fn capabilities(&self) -> api::Capabilities {
        self.capabilities
    }

    async fn authenticate(&self, token: &str) -> Result<Client> {
        let caller = Caller::new(token, false);
        let held = self.storage.held_by(&caller.token_hash).await?;
        // A token that holds a lock is checked later, by every call but those for that stack's secrets.
        if held.is_empty() {
            self.identify(&caller).await?;
        }
        Ok(Client { caller, held })
    }

    async fn authenticate_lease(&self, id: &str, token: &str) -> Result<Lease> {
        Ok(self.storage.lease(id, token).await?)
    }

    async fn user(&self, client: &Client) -> Result<api::User> {
        let identity = self.identify(&client.caller).await?;
        Ok(match &identity.kind {
            // Old CLIs take the login as the default organization, so this lets a job say `--stack prod`.
            Kind::Job(job, _) => api::User { login: job.org.clone(), organizations: vec![job.org.clone()] },
            _ => api::User { login: identity.actor.name.trim_start_matches('@').to_owned(), organizations: Vec::new() },
        })
    }

    async fn default_organization(&self, client: &Client) -> Result<Option<String>> {
        Ok(self.user(client).await?.organizations.pop())
    }

    async fn list_stacks(&self, client: &Client, filter: api::StackFilter) -> Result<api::StackPage> {
        let given = |text: Option<String>| text.filter(|text| !text.is_empty());
        let (asked, project, value) = (given(filter.organization), given(filter.project), given(filter.tag_value));
        project.iter().try_for_each(|project| names::check_part("project", project))?;
        self.identify(&client.caller).await?;
        let org = match &asked {
            Some(org) => Some(self.resolve(&client.caller, org).await?),
            None => None,
        };
        let mut stacks = self.visible(&client.caller, org.as_deref(), project.as_deref()).await?;
        let tag = given(filter.tag_name);
        let fits = |wanted: &Option<String>, text: &str| wanted.as_ref().is_none_or(|wanted| wanted == text);
        if tag.is_some() || value.is_some() {
            stacks.retain(|stack| stack.tags.iter().any(|(name, text)| fits(&tag, name) && fits(&value, text)));
        }
        let summary = |Stack { name, last, .. }| api::StackSummary {
            name: StackName { org: asked.clone().unwrap_or(name.org), ..name },
            last_update: (last.version > 0).then_some(last.ended_at),
            resource_count: (!last.state_id.is_empty()).then_some(last.resource_count),
        };
        Ok(api::StackPage { stacks: stacks.into_iter().map(summary).collect(), continuation_token: None })
    }

    async fn project_exists(&self, client: &Client, org: &str, project: &str) -> Result<bool> {
        names::check_part("project", project)?;
        let org = self.open_org(&client.caller, org, Action::Read).await?;
        Ok(!self.storage.list(Some(&org), Some(project)).await?.is_empty())
    }

    async fn create_stack(
        &self,
        client: &Client,
        name: &StackName,
        tags: Tags,
        state: Option<Deployment>,
    ) -> Result<()> {
        names::check_stack(name)?;
        let org = self.open_org(&client.caller, &name.org, Action::Write).await?;
        names::check_tags(&tags)?;
        let path = self.admit_project(&client.caller, &org).await?;
        let actor = &self.identify(&client.caller).await?.actor;
        Ok(self.storage.create(actor, &StackName { org, ..name.clone() }, &path, &tags, state).await?)
    }

    async fn stack(&self, client: &Client, name: &StackName) -> Result<api::Stack> {
        let Grant { stack, .. } = self.open(&client.caller, name, Action::Reference).await?;
        let operation = |update: &Update| api::Operation {
            kind: update.kind.clone(),
            author: update.actor.to_string(),
            started: update.started_at,
        };
        Ok(api::Stack {
            name: name.clone(),
            current_operation: stack.running().map(operation),
            version: stack.last.version,
            active_update: stack.last.id,
            tags: stack.tags,
        })
    }

    async fn delete_stack(&self, client: &Client, name: &StackName, force: bool) -> Result<()> {
        let Grant { stack, actor, .. } = self.open(&client.caller, name, Action::Write).await?;
        Ok(self.storage.delete(&actor, &stack, force).await?)
    }

    async fn rename_stack(&self, client: &Client, name: &StackName, to: &StackName) -> Result<()> {
        let Grant { stack, actor, .. } = self.open(&client.caller, name, Action::Write).await?;
        names::check_stack(to)?;
        Ok(self.storage.rename(&actor, &stack, to).await?)
    }

    async fn set_tags(&self, client: &Client, name: &StackName, tags: Tags) -> Result<()> {
        let Grant { stack, actor, .. } = self.open(&client.caller, name, Action::Write).await?;
        names::check_tags(&tags)?;
        Ok(self.storage.set_tags(&actor, &stack, &tags).await?)
    }

    async fn export(&self, client: &Client, name: &StackName, version: Option<i64>) -> Result<Deployment> {
        let action = if version.is_some() { Action::Read } else { Action::Reference };
        Ok(self.read_state(&self.open(&client.caller, name, action).await?, version).await?)
    }

    async fn import(&self, client: &Client, name: &StackName, state: Deployment) -> Result<String> {
        let Grant { stack, actor, .. } = self.open(&client.caller, name, Action::Write).await?;
        Ok(self.storage.import(&actor, &stack, state).await?)
    }

    async fn encrypt(&self, client: &Client, name: &StackName, plaintexts: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        let (stack, _) = self.open_secrets(client, name, Action::Read).await?;
        Ok(self.storage.encrypt(&stack, &plaintexts).await?)
    }

    async fn decrypt(&self, client: &Client, name: &StackName, ciphertexts: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        let (stack, actor) = self.open_secrets(client, name, Action::Reference).await?;
        let plaintexts = self.storage.decrypt(&stack, &ciphertexts).await?;
        if !plaintexts.is_empty() {
            self.storage.note(AuditAction::Decrypted, &actor, &stack.name, "secrets").await?;
        }
        Ok(plaintexts)
    }

    async fn secrets_shown(&self, client: &Client, name: &StackName, what: &str) -> Result<()> {
        let Grant { stack, actor, .. } = self.open(&client.caller, name, Action::Read).await?;
        Ok(self
            .storage
            .note(AuditAction::Decrypted, &actor, &stack.name, &format!("the CLI reports showing {what}"))
            .await?)
    }

    async fn history(
        &self,
        client: &Client,
        name: &StackName,
        page: api::HistoryPage,
    ) -> Result<Vec<api::UpdateRecord>> {
        let Grant { stack, .. } = self.open(&client.caller, name, Action::Read).await?;
        let size = i64::from(page.page_size.filter(|size| *size > 0).unwrap_or(u32::MAX));
        let skip = size.saturating_mul(page.page.unwrap_or(1).saturating_sub(1).into());
        let mut records = Vec::new();
        for update in self.storage.history(&stack, skip, size).await? {
            records.push(self.describe(&stack, update).await?);
        }
        Ok(records)
    }

    async fn latest_update(&self, client: &Client, name: &StackName) -> Result<Option<api::UpdateRecord>> {
        let Grant { stack, .. } = self.open(&client.caller, name, Action::Read).await?;
        match self.storage.last_run(&stack).await? {
            Some(update) => self.describe(&stack, update).await.map(Some),
            None => Ok(None),
        }
    }

    async fn create_update(&self, client: &Client, name: &StackName, update: api::NewUpdate) -> Result<String> {
        let action = if update.dry_run { Action::Read } else { Action::Write };
        let Grant { stack, actor, .. } = self.open(&client.caller, name, action).await?;
        Ok(self.storage.create_update(&actor, &client.caller.token_hash, &stack, &update).await?)
    }

    async fn start_update(
        &self,
        client: &Client,
        name: &StackName,
        id: &str,
        request: api::StartUpdate,
    ) -> Result<api::Started> {
        let grant = self.open(&client.caller, name, Action::Read).await?;
        let update = self.storage.update(&grant.stack, id).await?;
        if !update.dry_run {
            self.require(&client.caller, &grant, Action::Write).await?;
        }
        request.tags.iter().try_for_each(names::check_tags)?;
        Ok(self.storage.start(&grant.stack, &update, &client.caller.token_hash, request.tags.as_ref()).await?)
    }

    async fn update_status(&self, client: &Client, name: &StackName, id: &str) -> Result<&'static str> {
        let Grant { stack, .. } = self.open(&client.caller, name, Action::Read).await?;
        Ok(match self.storage.update(&stack, id).await?.status {
            Status::Pending => "not started",
            Status::Expired => "failed",
            status => status.as_str(),
        })
    }

    async fn cancel(&self, client: &Client, name: &StackName, id: &str) -> Result<()> {
        let Grant { stack, actor, .. } = self.open(&client.caller, name, Action::Lock).await?;
        Ok(self.storage.cancel(&actor, &stack, &self.storage.update(&stack, id).await?).await?)
    }

    async fn checkpoint(&self, lease: &Lease, checkpoint: Checkpoint) -> Result<()> {
        let lost = checkpoint.deployment.features.iter().find(|feature| LOST_WITH_DELTAS.contains(&feature.as_str()));
        if let (Some(feature), Some(_)) = (lost, &checkpoint.verbatim) {
            return Err(Error::refused(format!(
                "the CLI leaves the data of `{feature}` out of delta checkpoints; start the server with --whole-checkpoints"
            )));
        }
        Ok(self.storage.checkpoint(lease, checkpoint).await?)
    }

    async fn last_verbatim(&self, lease: &Lease) -> Result<Option<api::Verbatim>> {
        Ok(self.storage.last_verbatim(lease).await?)
    }

    async fn events(&self, lease: &Lease, batch: api::Payload) -> Result<()> {
        Ok(self.storage.add_events(lease, batch.decode().await?).await?)
    }

    async fn renew_lease(&self, lease: &Lease) -> Result<()> {
        Ok(self.storage.renew(lease).await?)
    }

    async fn complete(&self, lease: &Lease, outcome: api::Outcome) -> Result<()> {
        Ok(self.storage.complete(lease, outcome).await?)
    }
}
