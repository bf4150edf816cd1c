//! The table of routes.

mod account;
mod leases;
mod secrets;
mod stacks;
mod updates;

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{any, get, head, patch, post};
use axum::{Json, Router};
use serde_json::Value;

use crate::{Error, Result, Store, UpdateKind};

type Shared<S> = State<Arc<S>>;
type Reply = Result<Json<Value>>;

/// Pulumi's state API, under `/api`.
pub fn router<S: Store>(store: Arc<S>) -> Router {
    let stack = |tail: &str| format!("/api/stacks/{{org}}/{{project}}/{{stack}}{tail}");
    // The word in the path is `update` for every kind of update.
    let update = |tail: &str| stack(&format!("/update/{{id}}{tail}"));
    let mut router = Router::new()
        .route("/api/capabilities", get(account::capabilities::<S>))
        .route("/api/user", get(account::user::<S>))
        .route("/api/user/organizations/default", get(account::default_organization::<S>))
        .route("/api/user/stacks", get(stacks::list::<S>))
        .route("/api/stacks/{org}/{project}", head(stacks::project_exists::<S>).post(stacks::create::<S>))
        .route(&stack(""), get(stacks::describe::<S>).delete(stacks::delete::<S>))
        .route(&stack("/rename"), post(stacks::rename::<S>))
        .route(&stack("/tags"), patch(stacks::set_tags::<S>))
        .route(&stack("/export"), get(stacks::export::<S>))
        .route(&stack("/export/{version}"), get(stacks::export::<S>))
        .route(&stack("/import"), post(stacks::import::<S>))
        .route(&stack("/encrypt"), post(secrets::encrypt::<S>))
        .route(&stack("/decrypt"), post(secrets::decrypt::<S>))
        .route(&stack("/batch-encrypt"), post(secrets::batch_encrypt::<S>))
        .route(&stack("/batch-decrypt"), post(secrets::batch_decrypt::<S>))
        .route(&stack("/decrypt/log-decryption"), post(secrets::shown::<S>))
        .route(&stack("/decrypt/log-batch-decryption"), post(secrets::shown::<S>))
        .route(&stack("/updates"), get(updates::history::<S>))
        .route(&stack("/updates/latest"), get(updates::latest::<S>))
        .route(&update(""), get(updates::status::<S>).post(updates::start::<S>))
        .route(&update("/cancel"), post(updates::cancel::<S>))
        .route(&update("/checkpoint"), patch(leases::checkpoint::<S>))
        .route(&update("/checkpointverbatim"), patch(leases::verbatim::<S>))
        .route(&update("/checkpointdelta"), patch(leases::delta::<S>))
        .route(&update("/journalentries"), patch(leases::journal::<S>))
        .route(&update("/events/batch"), post(leases::events::<S>))
        .route(&update("/renew_lease"), post(leases::renew::<S>))
        .route(&update("/complete"), post(leases::complete::<S>));
    for kind in [UpdateKind::Update, UpdateKind::Preview, UpdateKind::Refresh, UpdateKind::Destroy] {
        let create = move |store, caller, name, body| updates::create::<S>(kind, store, caller, name, body);
        router = router.route(&stack(&format!("/{}", kind.as_str())), post(create));
    }
    router
        .route("/api/{*rest}", any(async || Error::not_found("this backend has no such call")))
        .method_not_allowed_fallback(async || {
            Error::new(StatusCode::METHOD_NOT_ALLOWED, "this call takes another method")
        })
        .with_state(store)
}

/// The reply to a call that returns nothing. Recent CLIs parse some of them, so it is JSON.
fn done((): ()) -> Json<Value> {
    Json(Value::Object(Default::default()))
}
