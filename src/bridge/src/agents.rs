//! Puts each agent under the resource that hosts it.

use std::collections::{BTreeMap, HashMap};

use pulumi_coder_model::{AGENT_NAME_RULE, Agent, AgentInstance, Auth, Devcontainer, ExternalAgent, is_agent_name};
use pulumi_coder_protos::provisioner::{self as wire, agent};

use crate::{
    attachments::{self, Owners},
    findings::Findings,
    graph::{Graph, Node},
    machines, messages,
    resources::Resources,
};

/// The node of each hosted agent's host, by the agent's node.
pub(crate) type Hosts = HashMap<usize, usize>;

pub(crate) fn place(graph: &Graph, resources: &mut Resources, findings: &mut Findings) -> Hosts {
    let owners = Owners::new(graph);
    let mut attached = attachments::gather(graph, &owners, findings);
    let mut names = Names::default();
    let mut devcontainers: BTreeMap<usize, Vec<wire::Devcontainer>> = BTreeMap::new();
    let agents: Vec<_> =
        graph.all::<Agent>().filter(|node| names.take(node.subject::<Agent>(), node, findings)).collect();

    for node in graph.all::<Devcontainer>() {
        let Some(inputs) = node.decode::<Devcontainer>() else { continue };
        let Some(owner) = owners.find::<Devcontainer>(node, findings) else { continue };
        let own = attached.remove(&node.index);
        if !owner.is::<Agent>() {
            findings.refuse(format!(
                "{}: agentId is another dev container's; use an agent's id",
                node.subject::<Devcontainer>()
            ));
        // With anything of its own, Coder makes it an agent under its name.
        } else if own.is_none() || names.take(node.subject::<Devcontainer>(), node, findings) {
            let message = messages::devcontainer(node, inputs.value, own.unwrap_or_default());
            devcontainers.entry(owner.index).or_default().push(message);
        }
    }

    let instances = graph.all::<AgentInstance>();
    let instance_ids: HashMap<_, _> = instances
        .filter_map(|node| Some((owners.find::<AgentInstance>(node, findings)?.index, node.shown("instanceId")?)))
        .collect();

    let mut hosts = Hosts::new();
    for node in agents {
        let Some(inputs) = node.decode::<Agent>() else { continue };
        let Some(host) = host(graph, node) else {
            let advice = "pass its token or initScript to the resource that runs it";
            findings.warn(format!(
                "{}: no resource depends on it, so Coder will not show it; {advice}",
                node.subject::<Agent>()
            ));
            continue;
        };
        let auth = if inputs.value.auth == Auth::Token {
            agent::Auth::Token(node.text("token").filter(|_| !graph.preview).unwrap_or_default().to_owned())
        } else {
            let id = instance_ids.get(&node.index).copied().or(machines::instance_id(host));
            if id.is_none() && !graph.preview {
                let advice = "add an AgentInstance with the machine's id";
                findings.warn(format!(
                    "{}: its instance id is not known, so it cannot sign in; {advice}",
                    node.subject::<Agent>()
                ));
            }
            agent::Auth::InstanceId(id.unwrap_or_default().to_owned())
        };
        let message = wire::Agent {
            auth: Some(auth),
            devcontainers: devcontainers.remove(&node.index).unwrap_or_default(),
            ..messages::agent(node, inputs, attached.remove(&node.index).unwrap_or_default())
        };
        resources.entry(host.index).and_modify(|resource| resource.agents.push(message));
        hosts.insert(node.index, host.index);
    }
    hosts
}

/// The nearest resource that depends on `agent`, and among equals the first in order.
///
/// A command or file usually acts on a machine rather than being one, so it hosts only for want of anything else.
fn host<'g, 'a>(graph: &'g Graph<'a>, agent: &Node) -> Option<&'g Node<'a>> {
    let rank = |node: &Node| match node.resource.r#type.as_str() {
        "compute:index:File" => 2,
        "compute:index:Command" => 1,
        _ => 0,
    };
    let can_host = |node: &Node| node.is_managed() && (node.coder_type().is_none() || node.is::<ExternalAgent>());
    let candidates = graph.dependants(agent).into_iter().filter(|(node, _)| can_host(node));
    candidates.min_by_key(|(node, steps)| (rank(node), *steps, node.index)).map(|(node, _)| node)
}

/// The agent names in use, in lower case, each with what uses it.
#[derive(Default)]
struct Names(HashMap<String, String>);

impl Names {
    fn take(&mut self, subject: String, node: &Node, findings: &mut Findings) -> bool {
        let name = node.name().to_ascii_lowercase();
        let problem = match self.0.get(&name) {
            _ if !is_agent_name(&name) => format!("Coder does not take that name for an agent; use {AGENT_NAME_RULE}"),
            Some(other) => format!("{other} has the same name, ignoring case and parents; rename one of them"),
            None => return self.0.insert(name, subject).is_none(),
        };
        findings.refuse(format!("{subject}: {problem}"));
        false
    }
}
