//! The `compute` provider: commands and files on this machine or inside a container, pod or instance, and the Docker
//! or Podman containers and volumes that a workspace is made of.

mod command;
mod config;
mod container;
mod docker;
mod error;
mod file;
mod provider;
mod shell;
mod target;
mod volume;

use pulumi_coder_plugin::{Attached, Factory, Package};
use tokio::sync::watch;

pub use self::config::Settings;
use self::{config::Config, provider::Compute};

fn package() -> Package<Compute, Config> {
    Package::new("compute", env!("CARGO_PKG_VERSION"), "Commands, files, containers and volumes for workspaces.")
        .resource::<command::Command>()
        .resource::<file::File>()
        .resource::<container::Container>()
        .resource::<volume::Volume>()
}

/// The provider's Pulumi schema.
pub fn schema() -> serde_json::Value {
    package().schema()
}

/// The provider, working in the surroundings that `settings` holds at the time of each call.
pub fn factory(settings: watch::Receiver<Settings>) -> Factory {
    package().factory(move |config| Ok(Compute::new(config, settings.clone())))
}

/// Serves the provider on loopback from the current Tokio runtime, for `PULUMI_DEBUG_PROVIDERS`.
pub fn attach(settings: watch::Receiver<Settings>) -> std::io::Result<Attached> {
    pulumi_coder_plugin::attach(factory(settings))
}

/// The whole of `pulumi-resource-compute`.
pub fn main() -> std::process::ExitCode {
    pulumi_coder_plugin::serve_plugin(factory(watch::channel(Settings::from_process()).1))
}
