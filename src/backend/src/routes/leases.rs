//! Calls that a running update makes with its lease.

use axum::Json;
use axum::extract::State;
use bytes::Bytes;
use serde::Deserialize;
use serde_json::{json, value::RawValue};

use super::{Reply, Shared, done};
use crate::delta::{apply_delta, has_hash};
use crate::extract::{Body, Lease, crunch, parse, too_large};
use crate::{Checkpoint, Deployment, Error, Outcome, Payload, Result, Store, Verbatim};

pub async fn checkpoint<S: Store>(State(store): Shared<S>, Lease(lease, _): Lease<S>, body: Payload) -> Reply {
    let body = body.decode().await?;
    let deployment = crunch(body.len(), move || Deployment::from_export(&body)).await?;
    store.checkpoint(&lease, Checkpoint { deployment, verbatim: None, delta: None }).await.map(done)
}

fn from_verbatim(sequence: u64, text: Bytes, delta: Option<Bytes>) -> Result<Checkpoint> {
    Ok(Checkpoint { deployment: Deployment::from_export(&text)?, verbatim: Some(Verbatim { sequence, text }), delta })
}

pub async fn verbatim<S: Store>(State(store): Shared<S>, Lease(lease, _): Lease<S>, body: Payload) -> Reply {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Request<'a> {
        sequence_number: u32,
        #[serde(borrow)]
        untyped_deployment: &'a RawValue,
    }
    let body = body.decode().await?;
    let checkpoint = crunch(body.len(), move || {
        let request: Request = parse(&body)?;
        from_verbatim(request.sequence_number.into(), body.slice_ref(request.untyped_deployment.get().as_bytes()), None)
    });
    store.checkpoint(&lease, checkpoint.await?).await.map(done)
}

/// When this is refused, the CLI sends the whole checkpoint under the same sequence number.
pub async fn delta<S: Store>(State(store): Shared<S>, Lease(lease, _): Lease<S>, body: Payload) -> Reply {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Request<'a> {
        sequence_number: u32,
        checkpoint_hash: String,
        #[serde(borrow)]
        deployment_delta: &'a RawValue,
    }
    let body = body.decode().await?;
    let stale = || Error::refused("the delta does not follow from the last checkpoint; send the whole state");
    let base = store.last_verbatim(&lease).await?.ok_or_else(stale)?;
    let limit = store.capabilities().max_body;
    let checkpoint = crunch(base.text.len() + body.len(), move || {
        let request: Request = parse(&body)?;
        let sequence = u64::from(request.sequence_number);
        if sequence == base.sequence && has_hash(&base.text, &request.checkpoint_hash) {
            return Ok(None);
        }
        if sequence != base.sequence + 1 {
            return Err(stale());
        }
        let delta = body.slice_ref(request.deployment_delta.get().as_bytes());
        let text = apply_delta(&base.text, &delta)?;
        if text.len() > limit {
            return Err(too_large(limit));
        }
        if !has_hash(&text, &request.checkpoint_hash) {
            return Err(stale());
        }
        from_verbatim(sequence, text.into(), Some(delta)).map(Some)
    });
    match checkpoint.await? {
        Some(checkpoint) => store.checkpoint(&lease, checkpoint).await.map(done),
        // A repeat of the last one, whose reply the CLI missed.
        None => Ok(done(())),
    }
}

pub async fn journal<S: Store>(State(store): Shared<S>, Lease(lease, _): Lease<S>, body: Payload) -> Reply {
    store.journal(&lease, body.decode().await?).await.map(done)
}

pub async fn events<S: Store>(State(store): Shared<S>, Lease(lease, _): Lease<S>, body: Payload) -> Reply {
    store.events(&lease, body).await.map(done)
}

pub async fn renew<S: Store>(State(store): Shared<S>, Lease(lease, token): Lease<S>, _: Payload) -> Reply {
    store.renew_lease(&lease).await?;
    // The CLI switches to the token in the reply.
    Ok(Json(json!({ "token": token })))
}

#[derive(Deserialize)]
pub struct Complete {
    status: Outcome,
}

pub async fn complete<S: Store>(
    State(store): Shared<S>,
    Lease(lease, _): Lease<S>,
    Body(body): Body<Complete>,
) -> Reply {
    store.complete(&lease, body.status).await.map(done)
}
