//! Coder's resources and their rules.
//!
//! Each resource is one struct of inputs. Its doc comments are the descriptions in the provider's schema, and so in
//! the SDKs.

mod agent;
mod app;
mod config;
mod context;
mod cron;
mod declarations;
mod devcontainer;
mod env;
mod external;
mod go_regex;
mod go_syntax;
mod metadata;
mod native;
mod parameter;
mod preset;
mod rules;
mod script;
mod tags;
mod variable;

pub use agent::{
    Agent, AgentInstance, AgentMetadata, ApiKeyScope, Arch, Auth, DisplayApps, MemoryMonitor, Os, ResourcesMonitoring,
    StartupScriptBehavior, VolumeMonitor,
};
pub use app::{App, Healthcheck, OpenIn, Share};
pub use config::{ProgramConfig, ProviderConfig, ProviderWorkspace};
pub use context::{BuildContext, DEFAULT_URL, Owner, PrebuildStage, Role, Transition, Workspace};
pub use declarations::{Declarations, Problems};
pub use devcontainer::Devcontainer;
pub use env::{Env, MergeStrategy};
pub use external::{ExternalAgent, ExternalAuth};
pub use metadata::{Metadata, MetadataItem};
pub use parameter::{FormType, Monotonic, Parameter, ParameterOption, ParameterType, Validation, When};
pub use preset::{ExpirationPolicy, Prebuilds, Schedule, Scheduling, WorkspacePreset};
pub use rules::{AGENT_NAME_RULE, Rules, is_agent_name};
pub use script::Script;
pub use tags::WorkspaceTags;
pub use variable::{Variable, VariableType};
