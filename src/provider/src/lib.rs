//! The `coder` provider. Its resources exist only in the stack: nothing here calls Coder.

mod agent;
mod bootstrap;
mod components;
mod context;
mod devcontainer;
mod external_auth;
mod functions;
mod parameter;
mod plain;
mod preset;

use std::io;

pub use bootstrap::init_script;
use context::Coder;
use plain::Plain;
use pulumi_coder_model as model;
use pulumi_coder_model::{BuildContext, ProviderConfig};
use pulumi_coder_plugin::{Attached, Factory, Package};
use tokio::sync::watch;

fn package() -> Package<Coder, ProviderConfig> {
    Package::new("coder", env!("CARGO_PKG_VERSION"), "The agents, apps, parameters and presets of a Coder workspace.")
        .resource::<agent::AgentResource>()
        .resource::<devcontainer::DevcontainerResource>()
        .resource::<external_auth::ExternalAuthResource>()
        .resource::<parameter::ParameterResource>()
        .resource::<preset::PresetResource>()
        .resource::<Plain<model::AgentInstance>>()
        .resource::<Plain<model::App>>()
        .resource::<Plain<model::Env>>()
        .resource::<Plain<model::ExternalAgent>>()
        .resource::<Plain<model::Metadata>>()
        .resource::<Plain<model::Script>>()
        .resource::<Plain<model::WorkspaceTags>>()
        .component::<components::CodeServer>()
        .component::<components::CoderLogin>()
        .component::<components::Dotfiles>()
        .component::<components::GitClone>()
        .component::<components::JetBrains>()
        .function::<functions::GetProvisionerResult>()
        .function::<functions::GetWorkspaceOwnerResult>()
        .function::<functions::GetWorkspaceResult>()
}

/// The provider's Pulumi schema.
pub fn schema() -> serde_json::Value {
    package().schema()
}

/// The provider as a plugin binary, whose build context is the stack's `coder:*` config.
pub fn factory() -> Factory {
    let stack = context::from_stack_config(std::env::var("PULUMI_CONFIG").ok().as_deref());
    package().factory(move |config| Ok(Coder::fixed(config.apply_to(stack.clone()))))
}

/// Serves the provider in this process. It reads `context` at each call, so none of it is saved as provider config.
pub fn attach(context: watch::Receiver<BuildContext>) -> io::Result<Attached> {
    pulumi_coder_plugin::attach(package().factory(move |config| Ok(Coder::watching(context.clone(), config.url))))
}
