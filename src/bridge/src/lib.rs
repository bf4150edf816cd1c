//! A Pulumi stack as Coder's provisioner messages.

mod agents;
mod attachments;
mod declared;
mod findings;
mod graph;
mod machines;
mod messages;
mod metadata;
mod resources;
mod stack;

use pulumi_coder_model::{Declarations, ExternalAgent, Problems, Transition};
use pulumi_coder_plugin::DeploymentError;
use pulumi_coder_protos::provisioner::GraphComplete;
pub use stack::{Stack, StackResource};

use crate::{findings::Findings, graph::Graph};

/// Why a stack could not be read or converted.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The text or JSON is not a stack export that this version can read.
    #[error("this is not a usable stack export: {0}")]
    Unreadable(String),
    /// A resource's properties are encrypted or malformed.
    #[error("the stack cannot be read: {0}")]
    Properties(#[from] DeploymentError),
    /// The stack breaks rules that span its resources, or holds something that Coder would refuse.
    #[error(transparent)]
    Refused(#[from] Problems),
}

/// The result of reading or converting a stack.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What Coder is told about a stack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Converted {
    /// Resources, agents, parameters, presets and external auth.
    pub graph: GraphComplete,
    /// The parameters and presets again, with what Coder's messages have no room for.
    pub declarations: Declarations,
    /// The sum over all `Metadata`, whether or not its resource is there.
    pub daily_cost: i32,
    /// What the author probably did not mean.
    pub warnings: Vec<String>,
}

/// Converts the state or the plan of a build that does `transition`.
///
/// Only a start is refused. On a stop or delete the offending part is left out with a warning, so that no workspace
/// is ever stuck running.
pub fn convert(stack: &Stack, transition: Transition) -> Result<Converted> {
    let graph = Graph::new(stack);
    let mut findings = Findings::new(transition);
    let declarations = declared::gather(&graph, &mut findings);
    let mut resources = resources::reported(&graph);
    let hosts = agents::place(&graph, &mut resources, &mut findings);
    let daily_cost = metadata::apply(&graph, &hosts, &mut resources, &mut findings);
    let graph = GraphComplete {
        resources: resources.into_values().chain(resources::stack_outputs(stack)).collect(),
        parameters: declarations.parameters.iter().map(messages::parameter).collect(),
        presets: declarations.presets.iter().map(messages::preset).collect(),
        external_auth_providers: declarations.external_auth.iter().map(messages::external_auth).collect(),
        has_external_agents: graph.all::<ExternalAgent>().next().is_some(),
        ..GraphComplete::default()
    };
    Ok(Converted { graph, declarations, daily_cost, warnings: findings.finish()? })
}

/// Only the declarations of a start's state or plan, checked as [`convert`] checks them.
pub fn declarations(stack: &Stack) -> Result<Declarations> {
    let mut findings = Findings::new(Transition::Start);
    let declarations = declared::gather(&Graph::new(stack), &mut findings);
    findings.finish()?;
    Ok(declarations)
}
