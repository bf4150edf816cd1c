//! `pulumi-language-rust`: what makes `runtime: rust` work. The runner shares its knowledge of Cargo.

pub mod cargo;
mod error;
mod host;
mod packages;
mod program;
mod project;
pub mod sdk;

use std::{io, process::ExitCode};

use pulumi_rpc_protos::{MAX_MESSAGE_SIZE, language_runtime_server::LanguageRuntimeServer};
use tokio::signal::unix::{SignalKind, signal};
use tonic::transport::{Server, server::TcpIncoming};

pub use error::Error;

/// The whole of the plugin's `main`.
pub fn main() -> ExitCode {
    // Older engines put flags for the runtime's options first. They repeat them in every request, so they are ignored.
    let arguments: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match arguments.first().map(String::as_str) {
        Some("--version") => println!("{}", env!("CARGO_PKG_VERSION")),
        Some("--help" | "-h") => println!("{}", usage()),
        _ => {
            let engine = arguments.last().filter(|last| !last.starts_with('-')).cloned();
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            if let Err(error) = runtime.and_then(|runtime| runtime.block_on(serve(engine.unwrap_or_default()))) {
                eprintln!("error: the Rust language host failed: {error}");
                return ExitCode::FAILURE;
            }
        }
    }
    ExitCode::SUCCESS
}

fn usage() -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!(
        "Pulumi starts this plugin for projects with `runtime: rust`. Put it on the PATH, or install it:\n\n    \
         pulumi plugin install language rust {version} --file PATH_OF_THIS_PROGRAM"
    )
}

async fn serve(engine: String) -> io::Result<()> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let orphaned = pulumi_coder_plugin::orphaned();
    let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into())?.with_nodelay(Some(true));
    println!("{}", incoming.local_addr()?.port());
    let service = LanguageRuntimeServer::new(host::Host::new(engine)).max_decoding_message_size(MAX_MESSAGE_SIZE);
    // Returning drops the calls under way, which ends their processes.
    tokio::select! {
        served = Server::builder().serve_with_incoming(service, incoming) => served.map_err(io::Error::other),
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
        () = orphaned => Ok(()),
    }
}
