//! Calls that list, make, change and copy stacks.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header::CONTENT_TYPE};
use axum::response::IntoResponse;
use bytes::Bytes;
use serde::Deserialize;
use serde_json::{json, value::RawValue};

use super::{Reply, Shared, done};
use crate::extract::{Body, Caller, Path, Query, crunch};
use crate::{Deployment, Payload, Result, Stack, StackFilter, StackName, StackPage, Store, Tags};

pub async fn list<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Query(filter): Query<StackFilter>,
) -> Result<Json<StackPage>> {
    store.list_stacks(&caller, filter).await.map(Json)
}

pub async fn project_exists<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path((org, project)): Path<(String, String)>,
) -> Result<StatusCode> {
    Ok(if store.project_exists(&caller, &org, &project).await? { StatusCode::OK } else { StatusCode::NOT_FOUND })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Create {
    stack_name: String,
    tags: Option<Tags>,
    state: Option<Box<RawValue>>,
}

pub async fn create<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path((org, project)): Path<(String, String)>,
    Body(request): Body<Create>,
) -> Reply {
    let name = StackName { org, project, stack: request.stack_name };
    let export = request.state.map(|state| Bytes::from(String::from(Box::<str>::from(state))));
    let state = export.as_ref().map(Deployment::from_export).transpose()?;
    store.create_stack(&caller, &name, request.tags.unwrap_or_default(), state).await.map(done)
}

pub async fn describe<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
) -> Result<Json<Stack>> {
    store.stack(&caller, &name).await.map(Json)
}

#[derive(Deserialize)]
pub struct Force {
    #[serde(default)]
    force: bool,
}

pub async fn delete<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Query(Force { force }): Query<Force>,
) -> Reply {
    store.delete_stack(&caller, &name, force).await.map(done)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rename {
    new_name: Option<String>,
    new_project: Option<String>,
}

pub async fn rename<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Body(request): Body<Rename>,
) -> Reply {
    let or_old = |new: Option<String>, old: &str| new.filter(|new| !new.is_empty()).unwrap_or_else(|| old.to_owned());
    let to = StackName {
        org: name.org.clone(),
        project: or_old(request.new_project, &name.project),
        stack: or_old(request.new_name, &name.stack),
    };
    store.rename_stack(&caller, &name, &to).await.map(done)
}

pub async fn set_tags<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Body(tags): Body<Option<Tags>>,
) -> Reply {
    store.set_tags(&caller, &name, tags.unwrap_or_default()).await.map(done)
}

#[derive(Deserialize)]
pub struct Version {
    version: Option<i64>,
}

pub async fn export<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Path(Version { version }): Path<Version>,
) -> Result<impl IntoResponse> {
    Ok(([(CONTENT_TYPE, "application/json")], store.export(&caller, &name, version).await?.to_export()))
}

pub async fn import<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    body: Payload,
) -> Reply {
    let export = body.decode().await?;
    let state = crunch(export.len(), move || Deployment::from_export(&export)).await?;
    Ok(Json(json!({ "updateId": store.import(&caller, &name, state).await? })))
}
