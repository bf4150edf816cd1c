//! The provider's and the bridge's rules as an author meets them, through `pulumi-coder`.

use pulumi_coder_tests::Sandbox;
use serde_json::json;

const START: &str = r#"
import pulumi, pulumi_coder as coder, pulumi_compute as compute
agent = coder.Agent("main", os="linux", arch="amd64")
key = coder.Parameter("key", secret=True, mutable=True, validation={"regex": "^ok-", "error": "Start with ok-."})
"#;

const HOST: &str = r#"
if coder.get_workspace().start_count:
    box = compute.Command("box", create='echo "$KEY" | tee -a "$SANDBOX/ran"', env={"T": agent.token, "KEY": key.value})
    items = [{"key": "plain", "value": "shown"}, {"key": "key", "value": key.value}]
    coder.Metadata("about", resource_id=agent.id, items=items)
"#;

#[test]
fn a_required_parameter_with_rules_imports_and_a_bad_value_changes_nothing() {
    let sandbox = Sandbox::default();
    sandbox.python("template", &format!("{START}{HOST}"));
    assert_eq!(sandbox.run(&["check", "template", "--json"]).ok().json()["parameters"][0]["required"], true);
    sandbox.run(&["start", "template"]).failed().says("parameter \"key\": it is required");
    sandbox.run(&["start", "template", "-p", "key=hunter2"]).failed().says("Start with ok-.").never_says("hunter2");
    assert!(!sandbox.path("ran").exists());

    sandbox.run(&["start", "template", "-p", "key=ok-hunter2", "--dry-run", "--json"]).ok().never_says("hunter2");
    let run = sandbox.run(&["start", "template", "-p", "key=ok-hunter2", "--json"]).ok();
    assert!(!run.stderr.contains("hunter2"), "{}", run.stderr);
    let items =
        json!([{ "key": "plain", "value": "shown" }, { "key": "key", "value": "ok-hunter2", "sensitive": true }]);
    assert_eq!(run.json()["resources"][0]["metadata"], items);
    assert_eq!(sandbox.read("ran"), "ok-hunter2\n");
}

#[test]
fn each_start_has_a_new_token_for_the_same_agent_but_a_claim_keeps_it() {
    let sandbox = Sandbox::default();
    sandbox.python("template", &format!("{START}{HOST}"));
    let start = |stage: &str| {
        sandbox.write("context.json", json!({ "prebuild": stage }).to_string());
        let graph =
            sandbox.run(&["start", "template", "-p", "key=ok-1", "--context", "context.json", "--json"]).ok().json();
        ["id", "token"].map(|field| graph["resources"][0]["agents"][0][field].as_str().unwrap().to_owned())
    };
    let (prebuilt, claimed, restarted) = (start("create"), start("claim"), start("none"));
    assert_eq!(prebuilt, claimed);
    assert!(restarted[0] == claimed[0] && restarted[1] != claimed[1]);
    assert_eq!(sandbox.read("ran").lines().count(), 2, "the claim must not replace what holds the token");
}

#[test]
fn the_import_names_what_is_wrong() {
    let sandbox = Sandbox::default();
    let check = |rest: &str| {
        sandbox.python("template", &format!("{START}{rest}\n"));
        sandbox.run(&["check", "template"])
    };
    check("").ok().says("agent \"main\": no resource depends on it");
    check(r#"coder.WorkspacePreset("large", prebuilds={"instances": -1, "expiration_policy": {"ttl": 600}})"#)
        .failed()
        .never_says("has a problem")
        .says("preset \"large\": prebuilds.instances is -1; use 0 or more")
        .says(
            "preset \"large\": prebuilds.expirationPolicy.ttl is 600; use 0 (never expire) or 3600 to 31536000 seconds",
        );
    check(r#"coder.WorkspacePreset("large", parameters={"kye": "ok-1", "key": "no"})"#)
        .failed()
        .says("preset \"large\": it sets the unknown parameter \"kye\"; use one of \"key\"")
        .says("preset \"large\": it sets the parameter \"key\" to [secret]; Start with ok-.");
}
