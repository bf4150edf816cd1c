//! What Coder derives from `show` and `graph` is what the bridge says, for each case of the converter's.

use pulumi_coder_tests::{converter, converter_cases};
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
    converter::write(&coder.sandbox, "box", program);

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

fn run(case: &str, flags: &[&str]) {
    compare(&converter::source(case), flags);
}

converter_cases!(run);

#[test]
fn what_those_cases_leave_out() {
    let Some(built) = compare(include_str!("fixtures/every_attribute.py"), &[]) else { return };
    assert_eq!(built.graph()["has_external_agents"], true);
    let agent = built.agents().into_iter().find(|agent| agent["name"] == "main").unwrap();
    assert_eq!(field(&agent["extra_envs"], "value"), ["first", "second", "third"]);
    assert_eq!(field(&agent["devcontainers"][0]["envs"], "value"), ["inner"]);
}
