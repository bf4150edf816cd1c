//! What Coder derives from `show` and `graph` is what the bridge says, for each case of the converter's.

use std::fs;

use pulumi_coder_tests::checkout;
use serde_json::Value;

use crate::coder::{Coder, Job, field};

/// A plan's ids are placeholders that link apps to agents, or else made up by Coder.
fn without_ids(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(without_ids),
        Value::Object(fields) => {
            fields.retain(|name, _| name != "id" && name != "subagent_id");
            fields.values_mut().for_each(without_ids);
        }
        _ => {}
    }
}

fn compare(program: &str, flags: &[&str]) -> Option<Job> {
    let coder = Coder::new()?;
    coder.sandbox.python("box", program);
    coder.sandbox.write("box/parts.py", source("parts"));

    let mut checked = coder.sandbox.run(&["check", "box", "--json"]).ok().json();
    let mut imported = coder.job(&["import"]).ok().graph().clone();
    checked.as_object_mut()?.remove("timings");
    for graph in [&mut checked, &mut imported] {
        without_ids(&mut graph["resources"]);
    }
    assert!(imported == checked, "the import gave {imported:#}\nand the bridge {checked:#}");

    let (built, bridged) = (coder.job(&[&["build"], flags].concat()).ok(), coder.bridged());
    assert!(built.graph() == &bridged, "the build gave {:#}\nand the bridge {bridged:#}", built.graph());
    assert!(!built.agents().is_empty());
    Some(built)
}

fn source(name: &str) -> String {
    fs::read_to_string(checkout().join(format!("tests/tests/conformance/programs/{name}.py"))).unwrap()
}

macro_rules! cases {
    ($($name:ident $($flag:literal)*,)+) => {$(
        #[test]
        fn $name() {
            compare(&source(stringify!($name)), &[$($flag),*]);
        }
    )+};
}

cases! {
    chaining_resources,
    conflicting_resources,
    devcontainer,
    external_auth_providers,
    instance_id,
    multiple_agents,
    multiple_agents_multiple_scripts,
    multiple_apps,
    presets,
    resource_metadata,
    rich_parameters "-p" "Example=first",
    rich_parameters_validation,
}

#[test]
fn what_those_cases_leave_out() {
    let Some(built) = compare(include_str!("fixtures/every_attribute.py"), &[]) else { return };
    assert_eq!(built.graph()["has_external_agents"], true);
    let agent = built.agents().into_iter().find(|agent| agent["name"] == "main").unwrap();
    assert_eq!(field(&agent["extra_envs"], "value"), ["first", "second", "third"]);
    assert_eq!(field(&agent["devcontainers"][0]["envs"], "value"), ["inner"]);
}
