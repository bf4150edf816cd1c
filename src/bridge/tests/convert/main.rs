//! Stacks, written as deployments, and what Coder is told about them.

#![allow(clippy::unwrap_used)]
#![recursion_limit = "256"]

mod exports;
mod fields;
mod fuzz;
mod hosts;
mod metadata;
mod refusals;

use pulumi_coder_bridge::{Converted, Stack, StackResource, convert};
use pulumi_coder_model::Transition;
use pulumi_coder_plugin::{UNKNOWN, Urn, Value, from_deployment};
use pulumi_coder_protos::provisioner::Resource;
use serde_json::{Value as Json, json};

/// Builds a stack in which each resource's id is `id-NAME`, and an input with such a text depends on that resource.
#[derive(Default)]
struct Program(Stack);

impl Program {
    fn urn(&self, name: &str) -> Urn {
        self.0.resources.iter().rfind(|resource| resource.urn.name() == name).unwrap().urn.clone()
    }

    fn add(&mut self, kind: &str, name: &str, inputs: Json, after: &[&str]) -> &mut StackResource {
        let r#type = if kind.contains(':') { kind.to_owned() } else { format!("coder:index:{kind}") };
        let inputs = from_deployment(&inputs).unwrap();
        let source = |value: &Value| Some(self.urn(value.as_str()?.strip_prefix("id-")?.trim_end_matches("-sub")));
        let resource = StackResource {
            urn: format!("urn:pulumi:s::p::{}${type}::{name}", self.0.resources.len()).into(),
            id: format!("id-{name}"),
            custom: true,
            dependencies: after.iter().map(|name| self.urn(name)).collect(),
            property_dependencies: inputs
                .iter()
                .map(|(key, value)| (key.clone(), source(value).into_iter().collect()))
                .collect(),
            outputs: inputs.clone(),
            r#type,
            inputs,
            ..StackResource::default()
        };
        self.0.resources.push_mut(resource)
    }

    fn agent(&mut self, name: &str) -> &mut StackResource {
        let agent = self.add("Agent", name, json!({ "os": "linux", "arch": "amd64" }), &[]);
        agent.outputs.insert("token".into(), Value::secret(format!("token-{name}")));
        agent
    }

    fn machine(&mut self, name: &str, after: &[&str]) -> &mut StackResource {
        self.add("cloud:index:Machine", name, json!({}), after)
    }

    /// A program with the agent `main` on the machine `box`.
    fn hosted() -> Self {
        let mut program = Self::default();
        program.agent("main");
        program.machine("box", &["main"]);
        program
    }

    fn start(&self) -> Converted {
        convert(&self.0, Transition::Start).unwrap()
    }

    /// The same program before anything exists, with its resources in another order.
    fn planned(&self) -> Self {
        let mut stack = Stack { preview: true, resources: self.0.resources.iter().rev().cloned().collect() };
        for resource in &mut stack.resources {
            resource.id.clear();
            resource.outputs.clear();
            let ids =
                resource.inputs.values_mut().filter(|value| value.as_str().is_some_and(|text| text.starts_with("id-")));
            ids.for_each(|value| *value = Value::Unknown);
        }
        Self(stack)
    }
}

fn secret(value: impl Into<Json>) -> Json {
    Value::secret(value.into()).to_deployment()
}

fn named<'a>(converted: &'a Converted, name: &str) -> &'a Resource {
    converted.graph.resources.iter().find(|resource| resource.name == name).unwrap()
}

#[test]
fn only_real_resources_are_reported_and_they_fit_coders_columns() {
    let mut program = Program::hosted();
    program.add("pulumi:providers:cloud", "default", json!({}), &["main"]);
    program.add("my:index:Part", "part", json!({}), &[]).custom = false;
    program.machine("looked-up", &["main"]).external = true;
    program.machine(&"é".repeat(70), &[]).parent = Some(program.urn("part"));
    program.add("ExternalAgent", "outside", json!({ "agentId": "id-main" }), &[]);
    program.add("Env", "path", json!({ "agentId": "id-main", "name": "PATH" }), &[]);
    program.add("Parameter", "cpus", json!({}), &[]);
    let graph = program.start().graph;
    let found: Vec<_> = graph.resources.iter().map(|one| [&one.name, &one.r#type, &one.module_path]).collect();
    let shortened = "é".repeat(61) + "...";
    let expected = [
        ["box", "cloud:index:Machine", ""],
        ["outside", "coder_external_agent", ""],
        ["path", "coder_env", ""],
        [&shortened, "cloud:index:Machine", "module.part"],
    ];
    assert_eq!(found, expected);
    assert!(graph.has_external_agents && graph.parameters[0].name == "cpus");
}

#[test]
fn items_find_their_agent_or_dev_container_in_state_and_plan_alike() {
    let mut program = Program::hosted();
    program.agent("other");
    program.machine("spare", &["other"]);
    program.add("Devcontainer", "dev", json!({ "agentId": "id-main", "workspaceFolder": "/w" }), &[]);
    program.0.resources.last_mut().unwrap().outputs.insert("subagentId".into(), "id-dev-sub".into());
    program.add("App", "inner", json!({ "agentId": "id-dev-sub", "slug": "inner" }), &[]);
    program.add("App", "outer", json!({ "agentId": "id-main", "slug": "outer" }), &["other"]);
    let script = program.add("Script", "s", json!({ "agentId": "id-other", "displayName": "S", "script": "x" }), &[]);
    let script = script.urn.clone();
    // Its agentId is the script's output of that name.
    let env = program.add("Env", "e", json!({ "agentId": "id-other", "name": "E" }), &[]);
    env.property_dependencies.insert("agentId".into(), vec![script]);
    for converted in [program.start(), program.planned().start()] {
        let (main, other) = (&named(&converted, "box").agents[0], &named(&converted, "spare").agents[0]);
        assert_eq!([&main.apps[0].slug, &main.devcontainers[0].apps[0].slug], ["outer", "inner"]);
        assert_eq!([main.apps.len(), other.apps.len(), other.scripts.len(), other.extra_envs.len()], [1, 0, 1, 1]);
        assert_eq!(converted.warnings, [""; 0]);
    }
}

#[test]
fn variables_are_ordered_by_parent_then_name_and_parameters_innermost_first() {
    let mut program = Program::hosted();
    program.add("my:index:Part", "a-part", json!({}), &[]).custom = false;
    let part = program.urn("a-part");
    for (name, parent) in [("z", None), ("a", Some(part)), ("m", None)] {
        let env = json!({ "agentId": "id-main", "name": "PATH", "value": name, "mergeStrategy": "append" });
        program.add("Env", name, env, &[]).parent = parent.clone();
        program.add("Parameter", name, json!({}), &[]).parent = parent;
    }
    for converted in [program.start(), program.planned().start()] {
        let values: Vec<_> = named(&converted, "box").agents[0].extra_envs.iter().map(|env| &env.value).collect();
        assert_eq!(values, ["m", "z", "a"]);
        assert_eq!(converted.graph.parameters.iter().map(|one| &one.name).collect::<Vec<_>>(), ["a", "m", "z"]);
    }
}

#[test]
fn a_plan_holds_no_secret_no_token_and_no_app_id() {
    let mut program = Program::hosted();
    let agent = &mut program.0.resources[0].outputs;
    agent.insert("startupScript".into(), Value::secret("hunter2"));
    agent.insert("env".into(), from_deployment(&json!({ "KEY": secret("hunter2"), "PLAIN": "shown" })).unwrap().into());
    program.add("Env", "e", json!({ "agentId": "id-main", "name": "E", "value": secret("hunter2") }), &[]);
    program.add("App", "a", json!({ "agentId": secret("id-main"), "slug": "a", "url": secret("hunter2") }), &[]);
    program.add("App", "later", json!({ "agentId": "id-main", "slug": UNKNOWN }), &[]);
    program.add(
        "Metadata",
        "m",
        json!({ "resourceId": "id-box", "items": [{ "key": "k", "value": secret("hunter2") }] }),
        &[],
    );
    let state = format!("{:?}", program.start());
    assert!(
        state.matches("hunter2").count() == 5 && state.contains("token-main") && state.contains("id-a\""),
        "{state}"
    );

    program.0.preview = true;
    let converted = program.start();
    let plan = format!("{converted:?}");
    assert!(!plan.contains("hunter2") && !plan.contains("token-main") && !plan.contains("id-a\""), "{plan}");
    let agent = &named(&converted, "box").agents[0];
    assert_eq!((agent.env["PLAIN"].as_str(), agent.apps.len(), agent.scripts.len()), ("shown", 1, 1));
}
