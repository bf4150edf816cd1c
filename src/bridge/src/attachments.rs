//! Gives apps, scripts and variables to the agent or dev container that their `agentId` names.

use std::collections::{HashMap, HashSet};

use pulumi_coder_model::{Agent, App, Devcontainer, Env, MergeStrategy, Rules, Script};
use pulumi_coder_protos::provisioner as wire;

use crate::{
    findings::Findings,
    graph::{Graph, Node},
    messages,
};

/// What belongs to one agent or dev container.
#[derive(Default)]
pub(crate) struct Attached {
    pub apps: Vec<wire::App>,
    pub scripts: Vec<wire::Script>,
    pub envs: Vec<wire::Env>,
}

/// Finds what an `agentId` refers to.
pub(crate) struct Owners<'g, 'a> {
    graph: &'g Graph<'a>,
    by_id: HashMap<&'a str, &'g Node<'a>>,
}

impl<'g, 'a> Owners<'g, 'a> {
    pub fn new(graph: &'g Graph<'a>) -> Self {
        let agents = graph.all::<Agent>().filter_map(|node| Some((node.id()?, node)));
        let devcontainers = graph.all::<Devcontainer>().filter_map(|node| Some((node.text("subagentId")?, node)));
        Self { graph, by_id: agents.chain(devcontainers).collect() }
    }

    /// The owner of `node`, which is a `T`. Having none draws a warning.
    pub fn find<T: Rules>(&self, node: &'g Node<'a>, findings: &mut Findings) -> Option<&'g Node<'a>> {
        let owner = match node.text("agentId") {
            Some(id) => self.by_id.get(id).copied(),
            None => self.trace(node),
        };
        if owner.is_none() {
            findings.warn(format!("{}: its agentId is no agent's id, so it is left out", node.subject::<T>()));
        }
        owner
    }

    /// While ids are unknown, follows where the `agentId` came from, which may be another resource's `agentId`.
    fn trace(&self, node: &'g Node<'a>) -> Option<&'g Node<'a>> {
        let (mut seen, mut next) = (HashSet::new(), vec![node]);
        while let Some(node) = next.pop() {
            let sources = self.graph.sources(node, "agentId");
            if let Some(owner) = sources.iter().find(|source| source.is::<Agent>() || source.is::<Devcontainer>()) {
                return Some(owner);
            }
            next.extend(sources.into_iter().filter(|source| seen.insert(source.index)));
        }
        None
    }
}

/// What belongs to each agent and dev container that has anything, by node.
pub(crate) fn gather<'g, 'a>(
    graph: &'g Graph<'a>,
    owners: &Owners<'g, 'a>,
    findings: &mut Findings,
) -> HashMap<usize, Attached> {
    let mut attached: HashMap<usize, Attached> = HashMap::new();

    let mut slugs = HashMap::new();
    for node in graph.all::<App>() {
        // Coder would refuse a plan that holds an app without a slug.
        let Some(app) = node.decode::<App>().filter(|app| app.marks.is_known("slug")) else { continue };
        if let Some(other) = slugs.insert(app.value.slug.clone(), node.name()) {
            findings.refuse(format!("{}: app {other:?} has the same slug; give each its own", node.subject::<App>()));
        } else if let Some(owner) = owners.find::<App>(node, findings) {
            // An app's id may belong to one workspace only, and a plan's are stored as well.
            let id = node.id().filter(|_| !graph.preview).unwrap_or_default();
            attached.entry(owner.index).or_default().apps.push(messages::app(id, app.value));
        }
    }

    for node in graph.all::<Script>() {
        if let Some((script, owner)) = node.decode::<Script>().zip(owners.find::<Script>(node, findings)) {
            attached.entry(owner.index).or_default().scripts.push(messages::script(script.value));
        }
    }

    let mut names = HashMap::new();
    for node in graph.all::<Env>() {
        let Some(env) = node.decode::<Env>().filter(|env| env.marks.is_known("name")) else { continue };
        let Some(owner) = owners.find::<Env>(node, findings) else { continue };
        match names.insert((owner.index, env.value.name.clone()), node.name()) {
            Some(other) if env.value.merge_strategy == MergeStrategy::Error => findings.refuse(format!(
                "{}: env {other:?} sets the same variable, and mergeStrategy is \"error\"; remove one of them",
                node.subject::<Env>()
            )),
            _ => attached.entry(owner.index).or_default().envs.push(messages::env(env.value)),
        }
    }
    attached
}
