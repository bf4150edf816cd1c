//! Reading `pulumi stack export`.

use pulumi_coder_bridge::{Stack, convert};
use pulumi_coder_model::Transition;
use pulumi_coder_protos::provisioner::agent::Auth;
use serde_json::{Value as Json, json};

use crate::secret;

const AGENT: &str = "urn:pulumi:s::p::coder:index:Agent::main";
const BOX: &str = "urn:pulumi:s::p::cloud:index:Machine::box";

fn export() -> Json {
    let inputs = json!({ "os": "linux", "arch": "amd64" });
    let machine = json!({ "urn": BOX, "type": "cloud:index:Machine", "custom": true, "id": "new", "parent": AGENT,
        "dependencies": [AGENT], "propertyDependencies": { "name": null } });
    let replaced = json!({ "urn": BOX, "type": "cloud:index:Machine", "custom": true, "id": "old", "delete": true });
    let agent = json!({ "urn": AGENT, "type": "coder:index:Agent", "custom": true, "id": "a", "inputs": inputs,
        "outputs": { "token": secret("hunter2") } });
    json!({ "version": 3, "deployment": { "resources": [agent, machine, replaced] } })
}

#[test]
fn an_export_converts_without_what_awaits_deletion() {
    let stack = Stack::from_export(&format!("\u{feff}{:#}\r\n", export())).unwrap();
    assert_eq!(stack.resources.iter().map(|resource| &resource.id).collect::<Vec<_>>(), ["a", "new"]);
    let graph = convert(&stack, Transition::Start).unwrap().graph;
    assert_eq!(graph.resources[0].agents[0].auth, Some(Auth::Token("hunter2".into())));
    assert_eq!(Stack::from_export(r#"{"version": 3, "deployment": {"manifest": {}}}"#).unwrap(), Stack::default());
}

#[test]
fn anything_else_is_refused_with_the_way_out() {
    let text = export().to_string();
    for (text, expected) in [
        (
            text.replace("plaintext", "ciphertext"),
            "still encrypted; export it with `pulumi stack export --show-secrets`",
        ),
        (text.replace("\"version\":3", "\"version\":9"), "version 9, is too new; upgrade"),
        (text.replace(BOX, "box"), "resources[1] is malformed"),
        (text[..text.len() / 2].to_owned(), "it is cut short"),
        (" \n".to_owned(), "it is empty"),
        ("hunter2".to_owned(), "it is not JSON (line 1, column 1)"),
        ("[]".to_owned(), "it has no version and deployment"),
        (r#"{"version": 4, "terraform_version": "1.11.4"}"#.to_owned(), "it is Terraform's state"),
    ] {
        let error = Stack::from_export(&text).unwrap_err().to_string();
        assert!(error.contains(expected) && !error.contains("hunter2"), "{error}");
    }
}

#[test]
fn no_truncated_export_reads_as_a_stack() {
    let text = export().to_string();
    assert!((0..text.len()).all(|cut| Stack::from_export(&text[..cut]).is_err()));
}
