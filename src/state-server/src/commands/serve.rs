//! Serving, until a signal says to stop.

use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use clap::builder::{BoolishValueParser, TypedValueParser};
use pulumi_coder_backend::Capabilities;
use tokio::signal::unix::{SignalKind, signal};

use super::{DataOptions, WebUrl, print, variable};
use crate::access::{GitLab, GitLabOptions};
use crate::crypto::hash;
use crate::error::{Error, Result};
use crate::server::Server;

const ADMIN_TOKEN: &str = "PULUMI_STATE_SERVER_ADMIN_TOKEN";

/// Below this, working out a delta costs the CLI more than it saves.
const DELTAS_FROM: usize = 4 << 10;

#[derive(clap::Args)]
#[command(next_help_heading = "Serving")]
#[group(id = "serving")]
pub struct Options {
    /// The address to listen on, with plain HTTP
    #[arg(long, env = "PULUMI_STATE_SERVER_LISTEN", value_name = "HOST:PORT", default_value = "127.0.0.1:8800")]
    listen: String,
    /// The address that people and jobs use, as in https://state.example.com
    #[arg(long, env = "PULUMI_STATE_SERVER_URL", value_parser = WebUrl.try_map(origin))]
    url: Option<String>,
    /// An address that the server had before, which states still name
    #[arg(long, env = "PULUMI_STATE_SERVER_FORMER_URLS", value_name = "URL", value_delimiter = ',')]
    #[arg(value_parser = WebUrl.try_map(origin), requires = "url")]
    former_url: Vec<String>,
    /// The largest request or state, after decompression
    #[arg(long, env = "PULUMI_STATE_SERVER_MAX_BODY_MIB", value_name = "MIB", default_value_t = 64)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=900))]
    max_body_mib: u16,
    /// Ask for whole checkpoints, not deltas: slower, but the CLI then records pending operations
    #[arg(long, env = "PULUMI_STATE_SERVER_WHOLE_CHECKPOINTS", value_parser = BoolishValueParser::new())]
    whole_checkpoints: bool,
    #[command(flatten)]
    gitlab: GitLabOptions,
}

fn origin(url: url::Url) -> Result<String, &'static str> {
    if url.path() == "/" {
        Ok(url.origin().ascii_serialization())
    } else {
        Err("the server needs a host of its own, with no path")
    }
}

pub async fn run(options: Options, data: &DataOptions) -> Result<()> {
    let admin_token = variable(ADMIN_TOKEN);
    if admin_token.as_ref().is_some_and(|token| !token.bytes().all(|byte| byte.is_ascii_graphic())) {
        return Err(Error::Operator(format!("{ADMIN_TOKEN} must be ASCII, with no spaces")));
    }
    let failed =
        |error| Error::Operator(format!("cannot listen on {}: {error}; choose another --listen", options.listen));
    let listener = tokio::net::TcpListener::bind(&options.listen).await.map_err(failed)?;
    let address = format!("http://{}", listener.local_addr().map_err(failed)?);
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate()).map_err(failed)?, signal(SignalKind::interrupt()).map_err(failed)?);
    let server = Arc::new(Server {
        gitlab: GitLab::new(options.gitlab, options.url.as_deref())?,
        storage: data.create().await?,
        admin_token_hash: admin_token.map(hash),
        url: options.url,
        former_urls: options.former_url,
        capabilities: Capabilities {
            batch_encrypt: true,
            deltas_from: (!options.whole_checkpoints).then_some(DELTAS_FROM),
            schema_v4: true,
            max_body: usize::from(options.max_body_mib) << 20,
        },
        metrics: Default::default(),
    });
    // With GitLab, a token with every right should not turn up unasked in a service's log.
    if server.admin_token_hash.is_none()
        && server.gitlab.is_none()
        && let Some(token) = server.storage.first_token().await?
    {
        let url = server.url.as_ref().unwrap_or(&address);
        print(format!(
            "The first token is shown only this once:\n\n  export PULUMI_ACCESS_TOKEN={token}\n  pulumi login {url}\n\n"
        ))?;
    }
    print(format!("Listening on {address}\n"))?;

    // Without this, a reply that leaves in two writes waits 40 ms for the first one's acknowledgement.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let (stop, stopping) = tokio::sync::oneshot::channel::<()>();
    let serving = axum::serve(listener, server.clone().router()).with_graceful_shutdown(async { drop(stopping.await) });
    let serving = tokio::spawn(serving.into_future());
    tokio::select! {
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
        () = sweep(&server) => {}
    }
    drop(stop);
    // Leases outlive the process, so only the requests in flight are waited for.
    if tokio::time::timeout(Duration::from_secs(20), serving).await.is_ok() {
        server.storage.database().close().await;
    }
    Ok(())
}

async fn sweep(server: &Server) {
    loop {
        if let Err(error) = server.storage.sweep().await {
            tracing::warn!("old previews and sessions were not cleared: {error}");
        }
        tokio::time::sleep(Duration::from_secs(3600)).await;
    }
}
