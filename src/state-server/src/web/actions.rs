//! What a stack's buttons do.

use axum::Form;
use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Redirect};
use pulumi_coder_backend::{Error as Refusal, StackName};
use serde::Deserialize;

use super::session::Visitor;
use super::{Page, Shared};
use crate::access::{Action, Grant, Protection, Role, Source};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Button {
    Lock,
    Unlock,
    Cancel,
    Protect,
    Restore,
    Erase,
    Remove,
}

#[derive(Deserialize)]
pub struct Fields {
    action: Button,
    form_token: Option<String>,
    reason: Option<String>,
    confirm: Option<String>,
    version: Option<i64>,
    minimum_role: Option<Role>,
    source: Option<Source>,
    readers: Option<String>,
}

pub async fn act(
    State(server): Shared,
    visitor: Visitor,
    Path(name): Path<StackName>,
    Form(form): Form<Fields>,
) -> Page<Redirect> {
    visitor.check_form(&form.form_token.unwrap_or_default())?;
    let action = match form.action {
        Button::Lock | Button::Unlock | Button::Cancel => Action::Lock,
        Button::Protect => Action::Protect,
        Button::Restore | Button::Erase | Button::Remove => Action::Write,
    };
    let grant = server.open(&visitor.caller, &name, action).await?;
    let (Grant { stack, actor, .. }, storage) = (&grant, &server.storage);
    let version = form.version.ok_or_else(|| Refusal::refused("The form names no version."));
    match form.action {
        Button::Lock => storage.lock(actor, stack, &form.reason.unwrap_or_default()).await?,
        Button::Unlock => storage.unlock(actor, stack).await?,
        // By version, so that a stale page cannot cancel someone else's newer update.
        Button::Cancel => storage.cancel(actor, stack, &storage.version(stack, version?).await?).await?,
        Button::Restore => storage.restore(actor, stack, version?).await?,
        Button::Erase => storage.erase(actor, stack, version?).await?,
        Button::Protect => {
            let readers = form.readers.unwrap_or_default().replace(',', " ");
            let rules = Protection {
                minimum_role: form.minimum_role.unwrap_or(stack.protection.minimum_role),
                source: form.source.unwrap_or_default(),
                readers: readers.split_whitespace().map(str::to_owned).collect(),
            };
            server.set_protection(&visitor.caller, &grant, rules).await?;
        }
        Button::Remove if form.confirm.unwrap_or_default().trim() == stack.name.stack => {
            storage.delete(actor, stack, true).await?;
            return Ok(Redirect::to("/"));
        }
        Button::Remove => {
            return Err(Refusal::refused(format!("Type {} to remove the stack.", stack.name.stack)).into());
        }
    }
    Ok(Redirect::to(&format!("/{}", stack.name)))
}

#[derive(Deserialize)]
pub struct Version {
    version: Option<i64>,
}

pub async fn download(
    State(server): Shared,
    visitor: Visitor,
    Path(name): Path<StackName>,
    Query(Version { version }): Query<Version>,
) -> Page<impl IntoResponse> {
    let grant = server.open(&visitor.caller, &name, Action::Read).await?;
    let file = format!("{}.{}.{}.json", name.project, name.stack, version.unwrap_or(grant.stack.last.version));
    let headers =
        [(CONTENT_TYPE, "application/json".into()), (CONTENT_DISPOSITION, format!("attachment; filename=\"{file}\""))];
    Ok((headers, server.read_state(&grant, version).await?.to_export()))
}
