//! The running server: its parts, and its routes put together.

use std::sync::Arc;

use axum::extract::State;
use axum::routing::get;
use axum::{Router, middleware};
use pulumi_coder_backend::{Capabilities, Deployment, Error as Refusal};

use crate::access::{GitLab, Grant};
use crate::api::{self, Metrics};
use crate::error::Result;
use crate::storage::{AuditAction, Storage};
use crate::work::crunch;
use crate::{rewrite, web};

pub struct Server {
    pub storage: Storage,
    pub gitlab: Option<GitLab>,
    pub admin_token_hash: Option<String>,
    /// The address that people use, without a final slash.
    pub url: Option<String>,
    /// Addresses that the server had before, which old states still name.
    pub former_urls: Vec<String>,
    pub capabilities: Capabilities,
    pub metrics: Metrics,
}

impl Server {
    pub fn router(self: Arc<Self>) -> Router {
        let own = api::manage::routes()
            .merge(web::routes(&self))
            .route("/metrics", get(api::metrics))
            .route("/healthz", get(health));
        pulumi_coder_backend::router(self.clone())
            .merge(own.with_state(self.clone()))
            .layer(middleware::from_fn_with_state(self, api::count))
    }

    /// The current state or an old version's, recorded as read.
    pub async fn read_state(&self, grant: &Grant, version: Option<i64>) -> Result<Deployment> {
        let Grant { stack, actor, .. } = grant;
        let update = match version {
            Some(version) => self.storage.version(stack, version).await?,
            None => stack.last.clone(),
        };
        let state = self.storage.state(stack, &update).await?;
        self.storage
            .note(AuditAction::Read, actor, &stack.name, &format!("the state of version {}", update.version))
            .await?;
        let Some(url) = self.url.clone().filter(|_| !self.former_urls.is_empty()) else { return Ok(state) };
        let former_urls = self.former_urls.clone();
        crunch(state.json.len(), move || {
            Ok(rewrite::edit(state, |tree| {
                rewrite::move_server(tree, &former_urls, &url);
                Ok(())
            })?)
        })
        .await
    }
}

/// GitLab's health is left out: a replica must stay in service through its outages.
async fn health(State(server): State<Arc<Server>>) -> Result<&'static str, Refusal> {
    server.storage.database().ping().await?;
    Ok("ok\n")
}
