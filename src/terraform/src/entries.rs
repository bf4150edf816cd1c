//! Provisioner messages turned back into the resource list and the graph from which Coder will derive them.
//!
//! Coder shows an entry's `type` and `name` as they are given, and orders and links entries by `address`. So the
//! addresses are only serial numbers, and the graph has only the edges that place agents and metadata.

use std::fmt::Write;

use pulumi_coder_protos::provisioner::{Agent, App, Env, GraphComplete, Resource, Script, agent::Auth};
use serde::Serialize;
use serde_json::{Value, json};

use crate::values;

/// One resource or data source of `show -json`.
#[derive(Serialize)]
pub(crate) struct Entry {
    address: String,
    mode: &'static str,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    values: Value,
}

#[derive(Default)]
pub(crate) struct Entries {
    pub managed: Vec<Entry>,
    pub data: Vec<Entry>,
    /// From a dependant to what it needs.
    edges: Vec<(String, String)>,
    has_external_agents: bool,
    ids: usize,
    is_past_modules: bool,
    /// Keeps the addresses of two plans apart in one graph.
    prefix: &'static str,
}

impl Entries {
    pub fn new(graph: &GraphComplete, prefix: &'static str) -> Self {
        let mut entries = Self { has_external_agents: graph.has_external_agents, prefix, ..Self::default() };
        let hosts: Vec<_> = graph.resources.iter().map(|resource| entries.add_resource(resource)).collect();
        // In Coder's order, which decides how variables merge.
        entries.managed.sort_by(|a, b| a.address.cmp(&b.address));
        for (resource, host) in graph.resources.iter().zip(&hosts) {
            resource.agents.iter().for_each(|agent| entries.add_agent(agent, host));
        }
        graph.parameters.iter().for_each(|one| entries.add_data("coder_parameter", values::parameter(one)));
        graph.presets.iter().for_each(|one| entries.add_data("coder_workspace_preset", values::preset(one)));
        for provider in &graph.external_auth_providers {
            entries.add_data("coder_external_auth", json!({ "id": provider.id, "optional": provider.optional }));
        }
        entries
    }

    pub fn is_empty(&self) -> bool {
        self.managed.is_empty() && self.data.is_empty()
    }

    pub fn all(&self) -> Vec<&Entry> {
        self.data.iter().chain(&self.managed).collect()
    }

    /// Coder's quota counts every planned cost, including those of metadata that is on no resource.
    pub fn bring_cost_to(&mut self, daily_cost: i32) {
        let shown: i64 = self.managed.iter().filter_map(|entry| entry.values["daily_cost"].as_i64()).sum();
        if i64::from(daily_cost) != shown {
            self.add("", "coder_metadata", "unattached", json!({ "daily_cost": i64::from(daily_cost) - shown }));
        }
    }

    fn add(&mut self, module_path: &str, kind: &str, name: &str, values: Value) -> String {
        // These sort on either side of "module", so the root's resources keep their places around components'.
        self.is_past_modules |= !module_path.is_empty();
        let stem = if self.is_past_modules && module_path.is_empty() { "root" } else { "entry" };
        let address = format!("{}{stem}.{}_{:06}", module_prefix(module_path), self.prefix, self.managed.len());
        let (kind, name) = (kind.to_owned(), name.to_owned());
        self.managed.push(Entry { address: address.clone(), mode: "managed", kind, name, values });
        address
    }

    fn add_data(&mut self, kind: &str, values: Value) {
        let name = format!("{}_{:06}", self.prefix, self.data.len());
        self.data.push(Entry { address: format!("data.{kind}.{name}"), mode: "data", kind: kind.into(), name, values });
    }

    fn add_resource(&mut self, resource: &Resource) -> String {
        let address = self.add(&resource.module_path, &resource.r#type, &resource.name, json!({}));
        if resource.hide || !resource.icon.is_empty() || resource.daily_cost != 0 || !resource.metadata.is_empty() {
            let metadata = self.add("", "coder_metadata", &resource.name, values::metadata(resource));
            self.edges.push((metadata, address.clone()));
        }
        address
    }

    fn add_agent(&mut self, agent: &Agent, host: &str) {
        let id = self.known_or_placeholder(&agent.id);
        let address = self.add("", "coder_agent", &agent.name, values::agent(agent, &id));
        self.edges.push((host.to_owned(), address));
        if let Some(Auth::InstanceId(instance)) = &agent.auth
            && !instance.is_empty()
        {
            self.add("", "coder_agent_instance", &agent.name, json!({ "agent_id": id, "instance_id": instance }));
        }
        self.add_children(&id, &agent.apps, &agent.scripts, &agent.extra_envs);
        for container in &agent.devcontainers {
            let subagent = self.known_or_placeholder(&container.subagent_id);
            self.fill("coder_devcontainer", Some(&container.name), values::devcontainer(container, &id, &subagent));
            self.add_children(&subagent, &container.apps, &container.scripts, &container.envs);
        }
    }

    fn add_children(&mut self, agent_id: &str, apps: &[App], scripts: &[Script], variables: &[Env]) {
        for app in apps {
            self.add("", "coder_app", &app.slug, values::app(app, agent_id));
        }
        for script in scripts {
            self.add("", "coder_script", "script", values::script(script, agent_id));
        }
        for variable in variables {
            self.fill("coder_env", None, values::variable(variable, agent_id));
        }
    }

    /// Coder lists variables and devcontainers as resources of their own, so each already has an entry, still with no
    /// values. A variable's entry says nothing of it but its place in the order, so any free one will do.
    fn fill(&mut self, kind: &str, name: Option<&str>, values: Value) {
        let is_free = |entry: &&mut Entry| {
            entry.kind == kind && entry.values["agent_id"].is_null() && name.is_none_or(|name| name == entry.name)
        };
        match self.managed.iter_mut().find(is_free) {
            Some(entry) => entry.values = values,
            None => drop(self.add("", kind, name.unwrap_or("variable"), values)),
        }
    }

    /// Coder links an app to its agent by id, and a planned agent has none yet.
    fn known_or_placeholder(&mut self, id: &str) -> String {
        self.ids += 1;
        if id.is_empty() { format!("00000000-0000-4000-8000-{:012}", self.ids) } else { id.to_owned() }
    }
}

/// The start of an address in the module `path`, in Terraform's syntax, which Coder parses.
fn module_prefix(path: &str) -> String {
    let Some(names) = path.strip_prefix("module.") else { return String::new() };
    let identifier = |name: &str| {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        if name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') { name } else { format!("_{name}") }
    };
    names.split(".module.").map(|name| format!("module.{}.", identifier(name))).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    Planned,
    Applied,
}

/// What `graph` prints.
pub(crate) fn dot(lists: &[&Entries], moment: Moment) -> String {
    let mut text = String::from("digraph {\n");
    let node = |text: &mut String, label: &str| writeln!(text, "  \"[root] {label} (expand)\" [label = \"{label}\"]");
    for (from, to) in lists.iter().flat_map(|entries| &entries.edges) {
        let _ = node(&mut text, from).and(node(&mut text, to));
        let _ = writeln!(text, "  \"[root] {from} (expand)\" -> \"[root] {to} (expand)\"");
    }
    if lists.iter().any(|entries| entries.has_external_agents) {
        // Coder's licence check for external workspaces looks for this label.
        let _ = node(&mut text, "coder_external_agent.declared");
    }
    if moment == Moment::Planned {
        // Newer releases of Coder use a plan's graph again after the apply, unless it has an orphan.
        text.push_str("  \"[root] entry.not_applied_yet (orphan)\"\n");
    }
    text + "}\n"
}
