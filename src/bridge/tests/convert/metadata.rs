//! Metadata, costs and stack outputs.

use pulumi_coder_plugin::UNKNOWN;
use pulumi_coder_protos::provisioner::Resource;
use serde_json::json;

use crate::{Program, named, secret};

fn items(resource: &Resource) -> Vec<(&str, &str, bool, bool)> {
    resource.metadata.iter().map(|item| (&*item.key, &*item.value, item.sensitive, item.is_null)).collect()
}

#[test]
fn metadata_follows_its_resource_id_not_what_its_items_mention() {
    let mut program = Program::hosted();
    program.machine("a-disk", &[]);
    let inputs =
        json!({ "resourceId": "id-box", "dailyCost": 5, "hide": true, "items": [{ "key": "disk", "value": "x" }] });
    program.add("Metadata", "m", inputs, &["a-disk"]);
    for converted in [program.start(), program.planned().start()] {
        let described = named(&converted, "box");
        assert_eq!(
            (items(described), described.hide, described.daily_cost),
            (vec![("disk", "x", false, false)], true, 5)
        );
        assert!(named(&converted, "a-disk").metadata.is_empty());
    }
}

#[test]
fn the_dependency_decides_between_equal_ids() {
    let mut program = Program::default();
    program.machine("a", &[]).id = "id-b".into();
    program.machine("b", &[]);
    program.add("Metadata", "m", json!({ "resourceId": "id-b", "icon": "/i.svg" }), &[]);
    let converted = program.start();
    assert_eq!([&named(&converted, "a").icon, &named(&converted, "b").icon], ["", "/i.svg"]);
}

#[test]
fn metadata_aimed_at_an_agent_joins_that_of_its_host() {
    let mut program = Program::hosted();
    let own = json!([{ "key": "none" }, { "key": "password", "value": secret("hunter2") }]);
    program.add("Metadata", "a", json!({ "resourceId": "id-box", "dailyCost": 1, "items": own }), &[]);
    program.add(
        "Metadata",
        "b",
        json!({ "resourceId": "id-main", "dailyCost": 2, "items": [{ "key": "k", "value": "" }] }),
        &[],
    );
    program.add("Metadata", "lost", json!({ "resourceId": "nothing", "dailyCost": 4 }), &[]);
    let converted = program.start();
    let expected = [("none", "", false, true), ("password", "hunter2", true, false), ("k", "", false, false)];
    assert_eq!(items(named(&converted, "box")), expected);
    assert_eq!((named(&converted, "box").daily_cost, converted.daily_cost), (3, 7));
    assert!(converted.warnings[0].starts_with("metadata \"lost\": its resourceId is the id of no resource"));
}

#[test]
fn stack_outputs_are_one_more_resource_with_secrets_withheld() {
    let mut program = Program::hosted();
    let outputs = json!({ "a": "text", "b": [1, true], "c": { "deep": secret("hunter2") }, "d": null, "e": UNKNOWN });
    program.add("pulumi:pulumi:Stack", "p-s", outputs, &[]).custom = false;
    let expected = [
        ("a", "text", false, false),
        ("b", "[1,true]", false, false),
        ("c", "[secret]", true, false),
        ("d", "", false, true),
        ("e", "", false, false),
    ];
    assert_eq!(items(named(&program.start(), "outputs")), expected);
    program.0.resources[2].outputs.clear();
    assert_eq!(program.start().graph.resources.len(), 1);
}

#[test]
fn a_cost_that_is_a_parameters_text_counts_in_the_plan() {
    let mut program = Program::hosted();
    program.add("Metadata", "m", json!({ "resourceId": "id-box", "dailyCost": "7" }), &[]);
    assert_eq!(program.planned().start().daily_cost, 7);
}
