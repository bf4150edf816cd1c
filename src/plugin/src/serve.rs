//! The two ways to serve a provider: as a plugin binary, or inside the process that runs the engine.

use std::{
    io::{self, Write},
    net::Ipv4Addr,
    os::unix::process::parent_id,
    process::ExitCode,
    sync::Arc,
    time::Duration,
};

use hyper::server::conn::http2;
use hyper_util::{
    rt::{TokioExecutor, TokioIo},
    service::TowerToHyperService,
};
use pulumi_rpc_protos::{MAX_MESSAGE_SIZE, resource_provider_server::ResourceProviderServer};
use tokio::{
    net::{TcpListener, TcpStream},
    signal::unix::{SignalKind, signal},
    task::{JoinHandle, JoinSet},
};

use crate::{
    Factory, Result, schema,
    service::{Connection, Shared, dial, lock},
};

/// A provider that is being served on loopback. Dropping it cancels its operations and closes the port.
pub struct Attached {
    port: u16,
    pub(crate) shared: Arc<Shared>,
    server: JoinHandle<()>,
}

impl Attached {
    /// The port, for `PULUMI_DEBUG_PROVIDERS=NAME:PORT`.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Has components register with the resource monitor at `address` (`HOST:PORT`), or with the engine's own again.
    pub fn set_monitor(&self, address: Option<String>) {
        *lock(&self.shared.monitor) = address;
    }

    /// Cancels all operations, now and to come, and waits until those under way have returned.
    pub async fn cancel(&self) {
        self.shared.cancel.cancel();
        self.shared.operations.close();
        self.shared.operations.wait().await;
    }
}

impl Drop for Attached {
    fn drop(&mut self) {
        self.shared.cancel.cancel();
        self.server.abort();
    }
}

/// Serves `factory` on the current Tokio runtime. Each connection is a provider instance with a config of its own.
pub fn attach(factory: Factory) -> io::Result<Attached> {
    let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();
    let (cancel, operations, engine, monitor, configured) = Default::default();
    let shared = Arc::new(Shared { factory, cancel, operations, engine, monitor, configured });
    let server = tokio::spawn(accept(TcpListener::from_std(listener)?, Arc::clone(&shared)));
    Ok(Attached { port, shared, server })
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    // Dropped with this task, which ends every connection.
    let mut connections = JoinSet::new();
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(connections.spawn(serve_connection(stream, Arc::clone(&shared)))),
            // Out of file descriptors, most likely, which passes.
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
        while connections.try_join_next().is_some() {}
    }
}

async fn serve_connection(stream: TcpStream, shared: Arc<Shared>) {
    // Without it, Nagle's algorithm and delayed acknowledgements add 40 ms to a call.
    let _ = stream.set_nodelay(true);
    let service = ResourceProviderServer::new(Connection::new(shared)).max_decoding_message_size(MAX_MESSAGE_SIZE);
    let mut builder = http2::Builder::new(TokioExecutor::new());
    // A component's call stays open while its children's arrive, so a limit could deadlock.
    builder.max_concurrent_streams(None);
    // An error here is the engine hanging up, which is its own to report.
    let _ = builder.serve_connection(TokioIo::new(stream), TowerToHyperService::new(service)).await;
}

/// The whole `main` of a plugin binary. With `--schema` or `--version` it prints that instead of serving.
pub fn serve_plugin(factory: Factory) -> ExitCode {
    let name = factory.members.name;
    let last = std::env::args_os().skip(1).next_back().map(|argument| argument.to_string_lossy().into_owned());
    let outcome = match last.as_deref() {
        Some("--schema") => print(&format!("{:#}", schema::describe(&factory.members))),
        Some("--version") => print(factory.members.version),
        Some("--help" | "-h") => print(&format!(
            "The Pulumi provider `{name}`. Pulumi starts it by itself.\n\nOptions: --schema, --version, --help"
        )),
        engine => run(factory, engine),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("pulumi-resource-{name}: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn print(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn run(factory: Factory, engine: Option<&str>) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let outcome = runtime.block_on(async {
        let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        let orphaned = orphaned();
        let attached = attach(factory)?;
        *lock(&attached.shared.engine) = engine.map(dial).transpose()?;
        print(&attached.port.to_string())?;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            () = orphaned, if engine.is_some() => {}
        }
        if !attached.shared.operations.is_empty() {
            attached.cancel().await;
            // The last replies, which may be all that records a new resource, are still on their way out.
            tokio::time::sleep(Duration::from_millis(250)).await;
        }
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

/// Ends once this process's present parent has gone. Plugins have a process group of their own, so a killed engine
/// takes none with it.
pub fn orphaned() -> impl Future<Output = ()> {
    let parent = parent_id();
    async move {
        while parent_id() == parent {
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    }
}
