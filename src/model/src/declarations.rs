//! What a template tells Coder before any workspace exists, and the rules that span its declarations.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use serde::{Deserialize, Serialize};

use crate::{BuildContext, ExternalAuth, Parameter, Transition, WorkspacePreset, parameter::Facts, rules};

/// Everything that is wrong, one sentence each. It displays as that many lines.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct Problems(pub Vec<String>);

impl Problems {
    /// An error if there are any `problems`.
    pub fn unless_empty(problems: Vec<String>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }
}

/// A template's form, presets, linked accounts and provisioner tags.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Declarations {
    /// In the order that Coder is told.
    pub parameters: Vec<Parameter>,
    /// In the order that Coder is told.
    pub presets: Vec<WorkspacePreset>,
    /// One for each provider, ordered by its id.
    pub external_auth: Vec<ExternalAuth>,
    /// Those of all `WorkspaceTags` together.
    pub tags: BTreeMap<String, String>,
}

impl Declarations {
    /// The parameter called `name`.
    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    /// The preset called `name`.
    pub fn preset(&self, name: &str) -> Option<&WorkspacePreset> {
        self.presets.iter().find(|preset| preset.name == name)
    }

    /// The values that `context` gives secret parameters, for a redactor.
    pub fn secrets<'a>(&self, context: &'a BuildContext) -> Vec<&'a str> {
        let secret = self.parameters.iter().filter(|parameter| parameter.secret);
        let values =
            secret.flat_map(|one| [context.parameters.get(&one.name), context.previous_parameters.get(&one.name)]);
        values.flatten().map(String::as_str).collect()
    }

    /// Checks the values of a build. On a start every rule applies, and outside an import a required parameter must
    /// have a value. A stop or delete never fails. Values for undeclared names are ignored.
    pub fn check_values(&self, context: &BuildContext) -> Result<(), Problems> {
        if context.transition != Transition::Start {
            return Ok(());
        }
        let groups = Some(context.owner.groups.as_slice());
        let values = self.effective_values(&context.parameters, groups);
        let facts = Facts { values: &values, groups };
        let problems = self.parameters.iter().filter_map(|parameter| {
            let needed = parameter.default.is_none() && !context.importing && parameter.is_shown(facts) != Some(false);
            let problem = if needed && !context.parameters.contains_key(&parameter.name) {
                "it is required and has no value; give one".to_owned()
            } else {
                parameter.resolve_among(context, facts).err()?
            };
            Some(format!("parameter {:?}: {problem}", parameter.name))
        });
        Problems::unless_empty(problems.collect())
    }

    /// Removes the values of parameters that their `when` hides, as Coder's form does.
    ///
    /// The provider sees one parameter at a time, so it cannot weigh a condition that hangs on another's default.
    pub fn drop_hidden_values(&self, context: &mut BuildContext) {
        let groups = Some(context.owner.groups.as_slice());
        let values = self.effective_values(&context.parameters, groups);
        for parameter in &self.parameters {
            if parameter.is_shown(Facts { values: &values, groups }) == Some(false) {
                context.parameters.remove(&parameter.name);
            }
        }
    }

    /// What each parameter reads as, given the values `given`.
    fn effective_values(
        &self,
        given: &BTreeMap<String, String>,
        groups: Option<&[String]>,
    ) -> BTreeMap<String, String> {
        let mut values = BTreeMap::new();
        let mut waiting: Vec<_> = self.parameters.iter().collect();
        loop {
            let before = waiting.len();
            waiting.retain(|parameter| {
                let other = parameter.when.as_ref().and_then(|when| when.parameter.as_ref());
                if other.is_some_and(|other| !values.contains_key(other)) {
                    return true;
                }
                let shown = parameter.is_shown(Facts { values: &values, groups }) != Some(false);
                let value = given.get(&parameter.name).filter(|_| shown).cloned();
                values.insert(parameter.name.clone(), value.unwrap_or_else(|| parameter.fallback()));
                false
            });
            if waiting.len() == before {
                return values;
            }
        }
    }

    /// Checks what no single declaration shows: repeated names, conditions on other parameters, and presets' values.
    pub fn check(&self) -> Result<(), Problems> {
        let mut problems = Vec::new();
        for name in repeated(self.parameters.iter().map(|parameter| &parameter.name)) {
            problems.push(format!("parameter {name:?}: it is declared more than once; give each its own name"));
        }
        for name in repeated(self.presets.iter().map(|preset| &preset.name)) {
            problems.push(format!("preset {name:?}: it is declared more than once; give each its own name"));
        }
        let defaults: Vec<_> =
            self.presets.iter().filter(|one| one.default).map(|one| format!("{:?}", one.name)).collect();
        if defaults.len() > 1 {
            problems.push(format!("presets {}: each is the default; set default on one only", defaults.join(", ")));
        }
        let loops = self.loops();
        self.parameters.iter().for_each(|parameter| self.check_conditions(parameter, &loops, &mut problems));
        self.presets.iter().for_each(|preset| self.check_preset(preset, &mut problems));
        Problems::unless_empty(problems)
    }

    fn check_conditions(&self, parameter: &Parameter, loops: &BTreeMap<&str, usize>, problems: &mut Vec<String>) {
        let nothing = Facts { values: &BTreeMap::new(), groups: None };
        let mut fail = |problem: String| problems.push(format!("parameter {:?}: {problem}", parameter.name));
        let of_options =
            parameter.options.iter().enumerate().map(|(at, one)| (format!("options[{at}].when"), &one.when));
        for (path, when) in [("when".to_owned(), &parameter.when)].into_iter().chain(of_options) {
            let Some((when, name)) = when.as_ref().and_then(|when| Some((when, when.parameter.as_ref()?))) else {
                continue;
            };
            let Some(other) = self.parameter(name) else {
                fail(format!("{path}.parameter is {name:?}; {}", self.name_a_parameter()));
                continue;
            };
            if loops[name.as_str()] == loops[parameter.name.as_str()] {
                fail(format!("{path}.parameter is {name:?}; that makes it depend on itself, so name another"));
            }
            for value in when.equals.iter().chain(when.one_of.iter().flatten()) {
                if let Err(advice) = other.check_value(value, None, nothing)
                    && *value != other.fallback()
                {
                    fail(format!(
                        "{path} waits for {name:?} to be {}, which it cannot be; {advice}",
                        other.show(value)
                    ));
                }
            }
        }
    }

    /// A number for each parameter's name. Two have the same one if the conditions of each lead to the other.
    fn loops(&self) -> BTreeMap<&str, usize> {
        let mut graph = DiGraph::<&str, ()>::new();
        let mut nodes = BTreeMap::new();
        for parameter in &self.parameters {
            nodes.entry(&parameter.name).or_insert_with(|| graph.add_node(&parameter.name));
        }
        for parameter in &self.parameters {
            let conditions = parameter.when.iter().chain(parameter.options.iter().flat_map(|option| &option.when));
            for &other in conditions.filter_map(|when| nodes.get(when.parameter.as_ref()?)) {
                graph.add_edge(nodes[&parameter.name], other, ());
            }
        }
        let groups = kosaraju_scc(&graph).into_iter().enumerate();
        let members = groups.flat_map(|(number, group)| group.into_iter().map(move |node| (node, number)));
        members.map(|(node, number)| (graph[node], number)).collect()
    }

    fn check_preset(&self, preset: &WorkspacePreset, problems: &mut Vec<String>) {
        // Users answer what the preset leaves open, so only its own values settle a condition.
        let facts = Facts { values: &preset.parameters, groups: None };
        for (name, value) in &preset.parameters {
            let problem = match self.parameter(name) {
                None => format!("it sets the unknown parameter {name:?}; {}", self.name_a_parameter()),
                Some(parameter) => match parameter.check_value(value, None, facts) {
                    Ok(()) => continue,
                    Err(advice) => format!("it sets the parameter {name:?} to {}; {advice}", parameter.show(value)),
                },
            };
            problems.push(format!("preset {:?}: {problem}", preset.name));
        }
    }

    fn name_a_parameter(&self) -> String {
        if self.parameters.is_empty() {
            "the template declares none".to_owned()
        } else {
            format!("use one of {}", rules::some_of(self.parameters.iter().map(|parameter| &parameter.name)))
        }
    }
}

fn repeated<'a>(names: impl Iterator<Item = &'a String>) -> BTreeSet<&'a String> {
    let mut seen = BTreeSet::new();
    names.filter(|name| !seen.insert(*name)).collect()
}
