//! The Prometheus and health endpoints.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    http::{StatusCode, header},
    routing::get,
};
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tracing::info;

use crate::Error;

type Labels<const N: usize> = [(&'static str, &'static str); N];

#[derive(Clone)]
pub(crate) struct Metrics {
    pub(crate) connected: Gauge,
    pub(crate) disconnects: Counter,
    pub(crate) slots: Gauge,
    pub(crate) running: Gauge,
    pub(crate) recoveries: Counter,
    jobs: Family<Labels<2>, Counter>,
    seconds: Family<Labels<1>, Histogram>,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        Self {
            connected: Gauge::default(),
            disconnects: Counter::default(),
            slots: Gauge::default(),
            running: Gauge::default(),
            recoveries: Counter::default(),
            jobs: Family::default(),
            seconds: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.125, 2.0, 15))),
        }
    }

    pub(crate) fn job_ended(&self, kind: &'static str, outcome: &'static str, took: Duration) {
        self.jobs.get_or_create(&[("kind", kind), ("outcome", outcome)]).inc();
        self.seconds.get_or_create(&[("kind", kind)]).observe(took.as_secs_f64());
    }

    fn registry(&self) -> Registry {
        let mut registry = Registry::with_prefix("pulumi_coder");
        registry.register("connected", "Whether the daemon is connected to Coder", self.connected.clone());
        registry.register("disconnects", "Connections lost", self.disconnects.clone());
        registry.register("job_slots", "Jobs that may run at once", self.slots.clone());
        registry.register("jobs_running", "Jobs running now", self.running.clone());
        registry.register("jobs", "Jobs ended", self.jobs.clone());
        registry.register("job_duration_seconds", "Time from taking a job to reporting it", self.seconds.clone());
        registry.register("recoveries", "Builds that began from an undelivered checkpoint", self.recoveries.clone());
        registry
    }

    /// Serves the endpoints in the background. A daemon with job slots is ready only while it is connected.
    pub(crate) async fn serve(&self, address: &str, draining: CancellationToken) -> Result<(), Error> {
        // Go programs, Coder among them, take ":2112" for every interface.
        let address = if address.starts_with(':') { format!("0.0.0.0{address}") } else { address.into() };
        let failed = |cause| Error::Metrics { address: address.clone(), cause };
        let listener = TcpListener::bind(&address).await.map_err(failed)?;
        info!(address = %listener.local_addr().map_err(failed)?, "serving metrics");

        let (registry, metrics) = (Arc::new(self.registry()), self.clone());
        let report = move || async move {
            let mut text = String::new();
            let _ = encode(&mut text, &registry);
            ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
        };
        let ready = move || async move {
            if draining.is_cancelled() {
                (StatusCode::SERVICE_UNAVAILABLE, "draining\n")
            } else if metrics.slots.get() > 0 && metrics.connected.get() == 0 {
                (StatusCode::SERVICE_UNAVAILABLE, "not connected to Coder\n")
            } else {
                (StatusCode::OK, "ok\n")
            }
        };
        let routes = Router::new()
            .route("/metrics", get(report))
            .route("/healthz", get(|| async { "ok\n" }))
            .route("/readyz", get(ready));
        tokio::spawn(axum::serve(listener, routes).into_future());
        Ok(())
    }
}
