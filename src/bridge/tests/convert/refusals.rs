//! What Coder's server would refuse is caught at import, and never fails a stop.

use pulumi_coder_bridge::convert;
use pulumi_coder_model::Transition;
use pulumi_coder_plugin::UNKNOWN;
use serde_json::{Value as Json, json};

use crate::{Program, named};

#[test]
fn a_start_is_refused_with_the_cause_and_a_stop_goes_on() {
    let agent = json!({ "os": "linux", "arch": "amd64" });
    let app = json!({ "agentId": "id-main", "slug": "web" });
    let env = json!({ "agentId": "id-main", "name": "A", "mergeStrategy": "error" });
    let about = |id: &str| json!({ "resourceId": id, "items": [{ "key": "k" }] });
    let dev = json!({ "agentId": "id-main", "workspaceFolder": "/w", "subagentId": "sub" });
    type Declared = (&'static str, &'static str, Json);
    let cases: [(&[Declared], &str); 11] = [
        (&[("Agent", "MAIN", agent.clone())], "agent \"main\": agent \"MAIN\" has the same name"),
        (&[("Agent", "my_agent", agent.clone())], "agent \"my_agent\": Coder does not take that name"),
        (&[("App", "a", app.clone()), ("App", "b", app.clone())], "app \"b\": app \"a\" has the same slug"),
        (&[("Env", "a", env.clone()), ("Env", "b", env.clone())], "env \"b\": env \"a\" sets the same variable"),
        (
            &[("Metadata", "a", about("id-box")), ("Metadata", "b", about("id-box"))],
            "metadata \"a\" also describes \"box\"",
        ),
        (&[("Metadata", "a", about("id-box")), ("Metadata", "b", about("id-main"))], "items[0].key is already shown"),
        (
            &[("Metadata", "a", json!({ "resourceId": "id-box", "dailyCost": UNKNOWN }))],
            "dailyCost is not known in time",
        ),
        (
            &[("Parameter", "a", json!({ "default": UNKNOWN }))],
            "parameter \"a\": default is not known until resources exist",
        ),
        (
            &[("WorkspacePreset", "big", json!({ "parameters": { "cpu": 8 } }))],
            "preset \"big\": it sets the unknown parameter",
        ),
        (
            &[
                ("WorkspaceTags", "a", json!({ "tags": { "z": "1" } })),
                ("WorkspaceTags", "b", json!({ "tags": { "z": "2" } })),
            ],
            "the tag \"z\" has another value",
        ),
        (
            &[("Devcontainer", "my_dev", dev), ("App", "a", json!({ "agentId": "sub", "slug": "a" }))],
            "dev container \"my_dev\": Coder does not take that name",
        ),
    ];
    for (resources, expected) in cases {
        let mut program = Program::hosted();
        for (kind, name, inputs) in resources {
            program.add(kind, name, inputs.clone(), &[]);
        }
        let error = convert(&program.0, Transition::Start).unwrap_err().to_string();
        assert!(error.contains(expected) && error.lines().count() == 1, "{error}");
        assert_eq!(
            named(&convert(&program.0, Transition::Stop).unwrap(), "box").agents.len(),
            usize::from(resources[0].1 != "MAIN")
        );
    }
}
