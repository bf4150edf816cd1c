//! Calls about updates that take an access token.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Reply, Shared, done};
use crate::extract::{Body, Caller, Path, Query, UpdateId};
use crate::types::nullable;
use crate::{Error, HistoryPage, NewUpdate, Result, StackName, StartUpdate, Started, Store, UpdateDetails, UpdateKind};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Program {
    #[serde(deserialize_with = "nullable")]
    config: Map<String, Value>,
    options: Options,
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    dry_run: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    message: String,
    #[serde(deserialize_with = "nullable")]
    environment: BTreeMap<String, String>,
}

pub async fn create<S: Store>(
    kind: UpdateKind,
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Body(Program { config, options, metadata }): Body<Program>,
) -> Reply {
    let update = NewUpdate {
        kind,
        dry_run: options.dry_run || kind == UpdateKind::Preview,
        details: UpdateDetails { message: metadata.message, environment: metadata.environment, config },
    };
    Ok(Json(json!({ "updateID": store.create_update(&caller, &name, update).await? })))
}

pub async fn start<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Path(UpdateId { id }): Path<UpdateId>,
    Body(request): Body<StartUpdate>,
) -> Result<Json<Started>> {
    store.start_update(&caller, &name, &id, request).await.map(Json)
}

pub async fn status<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Path(UpdateId { id }): Path<UpdateId>,
) -> Reply {
    // No continuation token: the CLI polls without a pause for as long as it gets one.
    Ok(Json(json!({ "status": store.update_status(&caller, &name, &id).await?, "events": [] })))
}

pub async fn cancel<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Path(UpdateId { id }): Path<UpdateId>,
) -> Reply {
    store.cancel(&caller, &name, &id).await.map(done)
}

pub async fn history<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Query(page): Query<HistoryPage>,
) -> Reply {
    Ok(Json(json!({ "updates": store.history(&caller, &name, page).await? })))
}

pub async fn latest<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
) -> Reply {
    let update = store.latest_update(&caller, &name).await?;
    Ok(Json(json!({ "info": update.ok_or_else(|| Error::not_found(format!("{name} has never been deployed")))? })))
}
