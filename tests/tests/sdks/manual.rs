//! The programs in the manual, and what it promises of them.

use std::fs;

use pulumi_coder_tests::{Cli, RunExt, Sandbox, checkout};
use serde_json::Value;

use crate::comparable;

/// All of a page's code blocks in one language, as one text.
fn code(page: &str, language: &str) -> String {
    let text = fs::read_to_string(checkout().join("docs").join(page)).unwrap();
    text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(&format!("{language}\n"))).collect()
}

/// Imports the program that a page's blocks add up to, in both languages, which must agree.
fn check(page: &str) -> Value {
    let sandbox = Sandbox::default();
    sandbox.python("python", &code(page, "python"));
    sandbox.typescript("typescript", &code(page, "typescript"));
    let [python, typescript] = ["python", "typescript"].map(|folder| {
        let project = format!("{folder}/Pulumi.yaml");
        sandbox.write(&project, sandbox.read(&project) + &code(page, "yaml"));
        let no_engine = format!("unix://{}", sandbox.path("docker.sock").display());
        comparable(sandbox.cli(&["check", folder, "--json"]).env("DOCKER_HOST", no_engine).run().ok().json())
    });
    assert_eq!(python, typescript);
    python
}

fn agent(messages: &Value) -> &Value {
    messages["resources"].as_array().unwrap().iter().find_map(|resource| resource["agents"].get(0)).unwrap()
}

#[test]
fn the_template_page_imports() {
    let messages = check("templates.md");
    assert_eq!(agent(&messages)["apps"][0]["slug"], "editor");
    assert_eq!(messages["presets"][0]["prebuild"]["instances"], 2);
}

#[test]
fn the_ported_template_imports() {
    let messages = check("porting.md");
    assert_eq!(agent(&messages)["name"], "main");
    assert_eq!(messages["parameters"].as_array().unwrap().len(), 2);
    assert_eq!(messages["presets"][0]["prebuild"]["expiration_policy"]["ttl"], 43200);
}

#[test]
fn a_star_ignores_inputs_that_are_changed_added_or_removed() {
    let program = r#"
import json, pulumi, pulumi_coder as coder, pulumi_compute as compute
inputs = json.loads(coder.Parameter("inputs", mutable=True).get_string() or "{}")
options = pulumi.ResourceOptions(ignore_changes=["*"])
compute.Command("once", options, create='echo "$A$B$C" >>"$SANDBOX/created"', **inputs)
"#;
    for cli in Cli::all() {
        let sandbox = Sandbox::with_cli(cli);
        sandbox.python("template", program);
        for inputs in [
            r#"{"env": {"A": "a", "B": "b"}, "shell": "sh"}"#,
            r#"{"env": {"A": "changed", "C": "added"}, "stdin": "added"}"#,
        ] {
            sandbox.run(&["start", "template", "-p", &format!("inputs={inputs}")]).ok();
            assert_eq!(sandbox.read("created"), "ab\n");
        }
    }
}
