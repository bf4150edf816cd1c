//! Calls about the backend and the caller.

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::{Reply, Shared};
use crate::extract::Caller;
use crate::{Error, Store};

/// Needs no token: the CLI asks before it has logged in.
pub async fn capabilities<S: Store>(State(store): Shared<S>) -> Json<Value> {
    let offer = store.capabilities();
    let mut list = Vec::new();
    if offer.batch_encrypt {
        list.push(json!({ "capability": "batch-encrypt" }));
    }
    if let Some(bytes) = offer.deltas_from {
        let configuration = json!({ "checkpointCutoffSizeBytes": bytes });
        list.push(json!({ "capability": "delta-checkpoint-uploads-v2", "version": 2, "configuration": configuration }));
    }
    if offer.schema_v4 {
        list.push(
            json!({ "capability": "deployment-schema-version", "version": 1, "configuration": { "version": 4 } }),
        );
    }
    Json(json!({ "capabilities": list }))
}

pub async fn user<S: Store>(State(store): Shared<S>, Caller(caller): Caller<S>) -> Reply {
    let user = store.user(&caller).await?;
    let organizations: Vec<_> = user.organizations.iter().map(|name| json!({ "githubLogin": name })).collect();
    Ok(Json(json!({ "githubLogin": user.login, "name": user.login, "organizations": organizations })))
}

pub async fn default_organization<S: Store>(State(store): Shared<S>, Caller(caller): Caller<S>) -> Reply {
    let name = store.default_organization(&caller).await?;
    Ok(Json(json!({ "GitHubLogin": name.ok_or_else(|| Error::not_found("there is no default organization"))? })))
}
