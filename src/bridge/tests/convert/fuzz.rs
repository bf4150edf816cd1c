//! Damaged exports with marked secrets in them, and graphs of awkward shapes.

use proptest::prelude::*;
use pulumi_coder_bridge::{Stack, StackResource, convert};
use pulumi_coder_model::Transition;
use pulumi_coder_mutate::{self as mutate, SECRET};
use pulumi_coder_plugin::to_deployment;
use serde_json::{Value as Json, json};

use crate::{Program, named, secret};

/// A resource of every kind, with a secret wherever the provider allows one.
fn program() -> Program {
    let (mut program, hidden) = (Program::default(), secret(SECRET));
    program.add("pulumi:pulumi:Stack", "stack", json!({ "out": [hidden] }), &[]).custom = false;
    program.add("my:index:Part", "part", json!({}), &[]).custom = false;
    let agent =
        json!({ "os": "linux", "arch": "amd64", "token": hidden, "env": { "A": hidden }, "startupScript": hidden });
    program.add("Agent", "main", agent, &[]).parent = Some(program.urn("part"));
    program.add("gcp:compute/instance:Instance", "box", json!({ "machineType": hidden }), &["part"]);
    for (agent, machine) in [("own", "one"), ("bound", "two")] {
        program.add("Agent", agent, json!({ "os": "linux", "arch": "amd64", "auth": "google-instance-identity" }), &[]);
        program.add("gcp:compute/instance:Instance", machine, json!({ "instanceId": hidden }), &[agent]);
    }
    for (kind, inputs) in [
        ("AgentInstance", json!({ "agentId": "id-bound", "instanceId": hidden })),
        ("Devcontainer", json!({ "agentId": "id-main", "workspaceFolder": hidden, "subagentId": hidden })),
        ("App", json!({ "agentId": "id-main", "slug": "app", "url": hidden })),
        ("Script", json!({ "agentId": "id-main", "displayName": "S", "script": hidden })),
        ("Env", json!({ "agentId": "id-main", "name": "E", "value": hidden, "mergeStrategy": "error" })),
        ("Metadata", json!({ "resourceId": "id-box", "dailyCost": 1, "items": [{ "key": "k", "value": hidden }] })),
        ("Parameter", json!({ "name": "p", "secret": true, "value": hidden, "when": { "group": "g" } })),
        ("WorkspacePreset", json!({ "parameters": { "p": "x" } })),
        ("ExternalAuth", json!({ "providerId": "git", "accessToken": hidden })),
        ("WorkspaceTags", json!({ "tags": { "a": "b" } })),
    ] {
        program.add(kind, &kind.to_lowercase(), inputs, &[]);
    }
    program
}

fn export() -> Json {
    let saved = |one: &StackResource| {
        json!({
            "urn": one.urn, "type": one.r#type, "id": one.id, "custom": one.custom, "parent": one.parent,
            "dependencies": one.dependencies, "propertyDependencies": one.property_dependencies,
            "outputs": to_deployment(&one.outputs),
        })
    };
    json!({ "version": 3, "deployment": { "resources": Vec::from_iter(program().0.resources.iter().map(saved)) } })
}

#[test]
fn each_secret_of_the_sample_stays_out_of_its_plan() {
    let mut program = program();
    assert_eq!(format!("{:?}", program.start()).matches(SECRET).count(), 11);
    program.0.preview = true;
    assert!(!format!("{:?}", program.start()).contains(SECRET));
}

#[test]
fn a_host_is_found_beyond_more_paths_than_could_be_walked() {
    let mut program = Program::default();
    let mut layer = vec![program.agent("main").urn.clone()];
    for depth in 0..2000 {
        let parent = layer.first().cloned();
        let add = |side| {
            let part = program.add("my:index:Part", &format!("{side}{depth}"), json!({}), &[]);
            (part.custom, part.dependencies, part.parent) = (false, layer.clone(), parent.clone());
            part.urn.clone()
        };
        layer = ["left", "right"].map(add).into();
    }
    program.machine("box", &[]).dependencies = layer;
    assert_eq!(named(&program.start(), "box").agents.len(), 1);
}

proptest! {
    #[test]
    fn fuzz_an_export_is_refused_or_still_stops_and_never_shows_a_secret(text in mutate::json_text([export()])) {
        let stack = match Stack::from_export(&text) {
            Ok(stack) => stack,
            Err(error) => {
                prop_assert!(!error.to_string().contains(SECRET));
                return Ok(());
            }
        };
        let stopped = convert(&stack, Transition::Stop).unwrap().warnings;
        let started = convert(&stack, Transition::Start).map(|converted| converted.warnings);
        // An edit to a secret's signature makes it plain data.
        let is_plain = format!("{stack:?}").contains(SECRET);
        let planned = convert(&Stack { preview: true, ..stack }, Transition::Start);
        let said = format!("{stopped:?} {started:?} {planned:?}");
        prop_assert!(is_plain || !said.contains(SECRET), "{}", said);
    }
}
