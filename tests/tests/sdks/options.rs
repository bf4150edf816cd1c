//! Resource options that the manual promises.

use pulumi_coder_tests::{Cli, Sandbox};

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
