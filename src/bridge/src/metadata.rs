//! Gives each `Metadata` to the resource that its `resourceId` names.

use std::collections::HashMap;

use pulumi_coder_model::{Agent, Metadata};
use pulumi_coder_plugin::{Decoded, Value};
use pulumi_coder_protos::provisioner::Resource;

use crate::{
    agents::Hosts,
    findings::Findings,
    graph::{Graph, Node},
    resources::{self, Resources},
};

/// Fills in `resources`, and gives the daily cost of the whole stack.
pub(crate) fn apply(graph: &Graph, hosts: &Hosts, resources: &mut Resources, findings: &mut Findings) -> i32 {
    let can_be_target = |node: &Node| resources.contains_key(&node.index) || node.is::<Agent>();
    let mut by_id: HashMap<&str, Vec<&Node>> = HashMap::new();
    for (id, node) in graph.nodes.iter().filter(|node| can_be_target(node)).filter_map(|node| Some((node.id()?, node)))
    {
        by_id.entry(id).or_default().push(node);
    }
    // Ids are unique only within a type, and unknown in a plan, so the dependency has a say too.
    let target = |node: &Node| {
        let sources: Vec<_> =
            graph.sources(node, "resourceId").into_iter().filter(|source| can_be_target(source)).collect();
        let id = node.text("resourceId");
        let both = sources.iter().find(|source| id.is_some() && source.id() == id);
        both.or(id.and_then(|id| by_id.get(id)?.first())).or(sources.first()).copied()
    };
    let targets: Vec<_> = graph.all::<Metadata>().map(|node| (node, target(node))).collect();

    let (mut total, mut described) = (0_i32, HashMap::new());
    for (node, target) in targets {
        let subject = node.subject::<Metadata>();
        let cost = daily_cost(node).unwrap_or_else(|| {
            findings.refuse(format!("{subject}: dailyCost is not known in time for the quota; use a plain number"));
            0
        });
        total = total.saturating_add(cost);
        let Some(target) = target else {
            findings.warn(format!(
                "{subject}: its resourceId is the id of no resource that Coder shows, so it is left out"
            ));
            continue;
        };
        if let Some(other) = described.insert(target.index, node.name()) {
            findings.refuse(format!("{subject}: metadata {other:?} also describes {:?}; join them", target.name()));
            continue;
        }
        let shown = resources.get_mut(hosts.get(&target.index).unwrap_or(&target.index));
        if let Some((resource, metadata)) = shown.zip(node.decode::<Metadata>()) {
            resource.daily_cost = resource.daily_cost.saturating_add(cost);
            describe(resource, metadata, &subject, findings);
        }
    }
    total
}

/// The cost, even if it is secret, or `None` while it is unknown.
fn daily_cost(node: &Node) -> Option<i32> {
    match node.property("dailyCost").map(Value::exposed) {
        Some(Value::Unknown) => None,
        // Where a plan has only the inputs, this is as the program wrote it, which may be a parameter's text.
        Some(Value::String(text)) => Some(text.parse::<f64>().unwrap_or_default() as i32),
        cost => Some(cost.and_then(Value::as_f64).unwrap_or_default() as i32),
    }
}

/// Adds to `resource`, which the metadata of its agents describes as well as its own.
fn describe(resource: &mut Resource, metadata: Decoded<Metadata>, subject: &str, findings: &mut Findings) {
    let Decoded { value: metadata, marks, .. } = metadata;
    resource.hide |= metadata.hide;
    if resource.icon.is_empty() {
        resource.icon = metadata.icon;
    }
    let earlier = resource.metadata.len();
    for (index, item) in metadata.items.iter().enumerate() {
        if !marks.is_known(&format!("items[{index}].key")) {
            continue;
        }
        if resource.metadata[..earlier].iter().any(|other| other.key == item.key) {
            let name = &resource.name;
            findings.refuse(format!("{subject}: items[{index}].key is already shown for {name:?}; use another key"));
            continue;
        }
        let sensitive = item.sensitive || marks.is_secret(&format!("items[{index}].value"));
        resource.metadata.push(resources::item(&item.key, item.value.as_deref(), sensitive));
    }
}
