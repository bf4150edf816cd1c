//! Gathers a stack's parameters, presets, external auth and tags.

use std::collections::BTreeMap;

use pulumi_coder_model::{Declarations, ExternalAuth, Parameter, Rules, WorkspacePreset, WorkspaceTags};

use crate::{
    findings::Findings,
    graph::{Graph, Node},
};

pub(crate) fn gather(graph: &Graph, findings: &mut Findings) -> Declarations {
    let named = |node: &Node, name: String| if name.is_empty() { node.name().to_owned() } else { name };
    let mut declarations = Declarations::default();
    for (node, parameter) in known::<Parameter>(graph, findings) {
        let form_type = Some(parameter.resolved_form_type());
        declarations.parameters.push(Parameter { name: named(node, parameter.name), form_type, ..parameter });
    }
    for (node, preset) in known::<WorkspacePreset>(graph, findings) {
        declarations.presets.push(WorkspacePreset { name: named(node, preset.name), ..preset });
    }
    let auth = known::<ExternalAuth>(graph, findings).into_iter().map(|(_, auth)| (auth.provider_id.clone(), auth));
    declarations.external_auth = auth.collect::<BTreeMap<_, _>>().into_values().collect();
    for (node, WorkspaceTags { tags }) in known(graph, findings) {
        for (name, value) in tags {
            if declarations.tags.insert(name.clone(), value.clone()).is_some_and(|other| other != value) {
                let subject = node.subject::<WorkspaceTags>();
                findings.refuse(format!("{subject}: the tag {name:?} has another value elsewhere; set it once"));
            }
        }
    }
    // A stop may lack the parameters that are declared only on start.
    if findings.starting
        && let Err(problems) = declarations.check()
    {
        problems.0.into_iter().for_each(|problem| findings.refuse(problem));
    }
    declarations
}

/// The declarations of one type, those inside a component before those beside it, as Coder's converter has them.
fn known<'g, 'a, T: Rules>(graph: &'g Graph<'a>, findings: &mut Findings) -> Vec<(&'g Node<'a>, T)> {
    let mut nodes: Vec<_> = graph.all::<T>().collect();
    nodes.sort_by_cached_key(|node| {
        let path = node.ancestors.iter().map(|ancestor| (false, ancestor.urn.name()));
        path.chain([(true, node.name())]).collect::<Vec<_>>()
    });
    let decoded = nodes.into_iter().filter_map(|node| Some((node, node.decode::<T>()?)));
    let known = decoded.filter(|(node, decoded)| {
        let unknown = decoded.normalized.iter().find(|(_, value)| value.contains_unknown());
        if let Some((name, _)) = unknown {
            let cause = "is not known until resources exist, but Coder needs it at import";
            findings.refuse(format!("{}: {name} {cause}; use a plain value", node.subject::<T>()));
        }
        unknown.is_none()
    });
    known.map(|(node, decoded)| (node, decoded.value)).collect()
}
