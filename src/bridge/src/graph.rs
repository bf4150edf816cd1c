//! A stack's resources in a stable order, with what depends on what.

use std::collections::{BTreeSet, HashMap};

use petgraph::{
    graph::{DiGraph, NodeIndex},
    visit::{DfsPostOrder, EdgeRef, Walker},
};
use pulumi_coder_model::Rules;
use pulumi_coder_plugin::{Decoded, Map, UNKNOWN, Urn, Value, decode};

use crate::{Stack, StackResource};

pub(crate) const STACK_TYPE: &str = "pulumi:pulumi:Stack";

/// How many of a resource's ancestors count. It also ends the loop of parents that a hand-edited export could hold.
const DEEPEST: usize = 64;

/// One resource. Nodes are numbered by parent path, then logical name, then type.
pub(crate) struct Node<'a> {
    pub index: usize,
    pub resource: &'a StackResource,
    /// Its ancestors from the outermost in, without the stack itself.
    pub ancestors: Vec<&'a StackResource>,
    preview: bool,
}

impl<'a> Node<'a> {
    pub fn name(&self) -> &'a str {
        self.resource.urn.name()
    }

    /// `Agent` for `coder:index:Agent`.
    pub fn coder_type(&self) -> Option<&'a str> {
        self.resource.r#type.strip_prefix("coder:index:")
    }

    pub fn is<T: Rules>(&self) -> bool {
        self.coder_type() == Some(T::NAME)
    }

    /// Whether it is something real that the template manages.
    pub fn is_managed(&self) -> bool {
        self.resource.custom && !self.resource.external && !self.resource.r#type.starts_with("pulumi:providers:")
    }

    /// Its id, if that is known.
    pub fn id(&self) -> Option<&'a str> {
        Some(self.resource.id.as_str()).filter(|id| !id.is_empty() && *id != UNKNOWN)
    }

    /// A preview may lack outputs, and the inputs then stand in for them.
    pub fn property(&self, name: &str) -> Option<&'a Value> {
        self.resource.outputs.get(name).filter(|value| !value.is_null()).or(self.resource.inputs.get(name))
    }

    /// A property's text, if it is known and not empty.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.property(name)?.as_str().filter(|text| !text.is_empty())
    }

    /// [`Self::text`] for a message to Coder, in which a plan's secrets have no place.
    pub fn shown(&self, name: &str) -> Option<&'a str> {
        self.text(name).filter(|_| !(self.preview && self.property(name).is_some_and(Value::contains_secret)))
    }

    /// `app "editor"`: how messages name it.
    pub fn subject<T: Rules>(&self) -> String {
        format!("{} {:?}", T::NOUN, self.name())
    }

    /// Its properties, of which a plan's secret ones read as unknown.
    pub fn decode<T: Rules>(&self) -> Option<Decoded<T>> {
        let names = self.resource.inputs.keys().chain(self.resource.outputs.keys());
        let shown = |value: &Value| if self.preview { withhold(value) } else { value.clone() };
        decode(&names.filter_map(|name| Some((name.clone(), shown(self.property(name)?)))).collect::<Map>()).ok()
    }
}

fn withhold(value: &Value) -> Value {
    match value {
        Value::Secret(_) => Value::secret(Value::Unknown),
        Value::Array(items) => Value::Array(items.iter().map(withhold).collect()),
        Value::Object(map) => Value::Object(map.iter().map(|(key, item)| (key.clone(), withhold(item))).collect()),
        other => other.clone(),
    }
}

pub(crate) struct Graph<'a> {
    pub nodes: Vec<Node<'a>>,
    pub preview: bool,
    by_urn: HashMap<&'a Urn, usize>,
    /// Each edge leads from a resource to one that depends on it, and holds how many steps that counts as. After the
    /// resources comes one more node for the contents of each component.
    dependants: DiGraph<(), usize, usize>,
}

impl<'a> Graph<'a> {
    pub fn new(stack: &'a Stack) -> Self {
        let resources: HashMap<_, _> = stack.resources.iter().map(|resource| (&resource.urn, resource)).collect();
        let parent = |resource: &StackResource| resources.get(resource.parent.as_ref()?).copied();
        let node = |resource: &&'a StackResource| {
            let ancestors = std::iter::successors(parent(resource), |child| parent(child)).take(DEEPEST);
            let mut ancestors: Vec<_> = ancestors.filter(|ancestor| ancestor.r#type != STACK_TYPE).collect();
            ancestors.reverse();
            Node { index: 0, resource, ancestors, preview: stack.preview }
        };
        let mut nodes: Vec<_> = resources.values().map(node).collect();
        nodes.sort_by_cached_key(|node| {
            let path: Vec<_> = node.ancestors.iter().map(|ancestor| ancestor.urn.name()).collect();
            (path, node.name(), &node.resource.r#type, &node.resource.urn)
        });
        nodes.iter_mut().enumerate().for_each(|(index, node)| node.index = index);
        let by_urn = nodes.iter().map(|node| (&node.resource.urn, node.index)).collect();
        let mut graph = Self { nodes, preview: stack.preview, by_urn, dependants: DiGraph::default() };
        graph.dependants = graph.link();
        graph
    }

    fn link(&self) -> DiGraph<(), usize, usize> {
        let mut edges = DiGraph::default();
        let indexes: Vec<_> = self.nodes.iter().map(|_| edges.add_node(())).collect();
        let mut contents = HashMap::new();
        for node in &self.nodes {
            for component in node.ancestors.iter().filter(|ancestor| !ancestor.custom) {
                let all = *contents.entry(&component.urn).or_insert_with(|| edges.add_node(()));
                edges.add_edge(indexes[node.index], all, 0);
            }
        }
        for node in &self.nodes {
            let by_property = node.resource.property_dependencies.values().flatten();
            for urn in node.resource.dependencies.iter().chain(by_property).collect::<BTreeSet<_>>() {
                // To depend on a component from outside is to depend on all that is in it.
                let outside = || node.ancestors.iter().all(|ancestor| ancestor.urn != *urn);
                let inside = contents.get(urn).filter(|_| outside());
                for &dependency in self.by_urn.get(urn).map(|&index| &indexes[index]).into_iter().chain(inside) {
                    edges.add_edge(dependency, indexes[node.index], 1);
                }
            }
        }
        edges
    }

    /// The resources of one of Coder's types, in order.
    pub fn all<T: Rules>(&self) -> impl Iterator<Item = &Node<'a>> {
        self.nodes.iter().filter(|node| node.is::<T>())
    }

    /// The resources that the input `name` of `node` came from, in order.
    pub fn sources(&self, node: &Node, name: &str) -> Vec<&Node<'a>> {
        let urns = node.resource.property_dependencies.get(name).unwrap_or(&node.resource.dependencies);
        let indexes: BTreeSet<_> = urns.iter().filter_map(|urn| self.by_urn.get(urn)).collect();
        indexes.into_iter().map(|&index| &self.nodes[index]).collect()
    }

    /// All that depends on `start`, each with the length of its longest chain of dependencies back to it.
    ///
    /// By that measure a shortcut that a longer chain implies does not count, as in Terraform's reduced graph.
    pub fn dependants(&self, start: &Node) -> Vec<(&Node<'a>, usize)> {
        let reached: Vec<_> =
            DfsPostOrder::new(&self.dependants, NodeIndex::new(start.index)).iter(&self.dependants).collect();
        let mut steps: HashMap<usize, usize> = HashMap::new();
        for &from in reached.iter().rev() {
            let so_far = steps.get(&from.index()).copied().unwrap_or(0);
            for edge in self.dependants.edges(from) {
                let known = steps.entry(edge.target().index()).or_default();
                *known = (so_far + edge.weight()).max(*known);
            }
        }
        steps.into_iter().filter_map(|(index, steps)| Some((self.nodes.get(index)?, steps))).collect()
    }
}
