//! Prometheus metrics. They name routes, never stacks or people.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::{counter::Counter, family::Family, gauge::Gauge};
use prometheus_client::registry::Registry;
use pulumi_coder_backend::{Error, Result};

use crate::server::Server;

type Labels = Vec<(&'static str, String)>;

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels, Counter>,
    seconds: Family<Labels, Histogram, fn() -> Histogram>,
    stacks: Gauge,
    running: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        let mut all = Self {
            registry: Registry::with_prefix("pulumi_state"),
            requests: Family::default(),
            seconds: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.001, 4.0, 8))),
            stacks: Gauge::default(),
            running: Gauge::default(),
        };
        all.registry.register("requests", "Calls by method, route and status", all.requests.clone());
        all.registry.register("request_duration_seconds", "Time to answer, by route", all.seconds.clone());
        all.registry.register("stacks", "Stacks in the database", all.stacks.clone());
        all.registry.register("running_updates", "Updates that hold a lock", all.running.clone());
        all
    }
}

pub async fn count(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let route = ("route", request.extensions().get().map_or("other", MatchedPath::as_str).to_owned());
    // Clients can invent methods, and each would be a series of its own.
    let method = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"].into_iter().find(|known| request.method() == known);
    let start = Instant::now();
    let response = next.run(request).await;
    server.metrics.seconds.get_or_create(&vec![route.clone()]).observe(start.elapsed().as_secs_f64());
    let labels =
        vec![("method", method.unwrap_or("other").into()), route, ("status", response.status().as_str().into())];
    server.metrics.requests.get_or_create(&labels).inc();
    response
}

pub async fn metrics(State(server): State<Arc<Server>>) -> Result<impl IntoResponse> {
    let (stacks, running) = server.storage.counts().await?;
    server.metrics.stacks.set(stacks);
    server.metrics.running.set(running);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &server.metrics.registry)
        .map_err(|error| Error::internal(error.to_string()))?;
    Ok(([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text))
}
