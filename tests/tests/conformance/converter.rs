//! Each of the converter's cases as a real program, imported and started.

use std::fs;

use pulumi_coder_tests::{Sandbox, conformance, converter, converter_cases};
use serde_json::{Value, json};

/// Go writes enums as numbers, and protobuf's JSON form as names.
const ENUMS: [(&str, &str, i32); 3] =
    [("form_type", "RADIO", 2), ("form_type", "INPUT", 4), ("open_in", "SLIM_WINDOW", 1)];

/// The lists that upstream's test sorts before it writes them, and by what.
const SORTED: [(&str, &str); 4] =
    [("resources", "name"), ("agents", "name"), ("apps", "slug"), ("scripts", "display_name")];

fn is_uuid(value: &Value) -> bool {
    let groups = value.as_str().unwrap_or_default().split('-');
    groups.map(|group| u64::from_str_radix(group, 16).map_or(0, |_| group.len())).eq([8, 4, 4, 4, 12])
}

/// Brings either form to a common one. A UUID becomes the word `uuid`, except that a plan must have none.
fn normalize(value: &mut Value, planned: bool) {
    if let Some(items) = value.as_array_mut() {
        items.iter_mut().for_each(|item| normalize(item, planned));
    }
    let Some(object) = value.as_object_mut() else { return };
    if let Some(auth) = object.remove("Auth") {
        object.extend([
            ("token".to_owned(), auth["Token"].clone()),
            ("instance_id".to_owned(), auth["InstanceId"].clone()),
        ]);
    }
    for (key, value) in object.iter_mut() {
        normalize(value, planned);
        if is_uuid(value) {
            *value = if planned { Value::Null } else { "uuid".into() };
        } else if let Some((.., number)) = ENUMS.iter().find(|(field, name, _)| field == key && value == name) {
            *value = json!(number);
        } else if let (Some(digits), "interval" | "timeout" | "order") = (value.as_str(), key.as_str()) {
            *value = digits.parse().unwrap();
        } else if let Some((_, by)) = SORTED.iter().find(|(list, _)| list == key) {
            value.as_array_mut().unwrap().sort_by_key(|item| item[by].as_str().map(str::to_owned));
        } else if key == "type" && value == "compute:index:Command" {
            *value = "null_resource".into();
        }
    }
    object.retain(|_, value| ![Value::Null, json!(""), json!(false), json!([])].contains(value));
}

fn run(case: &str, start_flags: &[&str]) {
    let Some(path) = conformance(&format!("coder/{}/expected.json", case.replace('_', "-"))) else { return };
    let upstream: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let expected = json!({
        "resources": upstream["Resources"],
        "parameters": upstream["Parameters"],
        "presets": upstream["Presets"],
        "external_auth_providers": upstream["ExternalAuthProviders"],
        "has_external_agents": upstream["HasExternalAgents"],
    });

    let sandbox = Sandbox::default();
    converter::write(&sandbox, "template", &converter::source(case));
    for (command, flags, planned) in [("check", &[][..], true), ("start", start_flags, false)] {
        let mut actual = sandbox.run(&[&[command, "template", "--json"], flags].concat()).ok().json();
        let mut expected = expected.clone();
        actual.as_object_mut().unwrap().remove("timings");
        normalize(&mut actual, false);
        normalize(&mut expected, planned);
        assert!(actual == expected, "{command} gave {actual:#}\nexpected {expected:#}");
    }
}

converter_cases!(run);

#[test]
fn every_case_has_a_program() {
    let Some(folder) = conformance("coder") else { return };
    for case in fs::read_dir(folder).unwrap() {
        let name = case.unwrap().file_name().to_str().unwrap().replace('-', "_");
        assert!(CASES.contains(&name.as_str()), "{name}");
    }
}
