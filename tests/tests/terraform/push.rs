//! `pulumi-coder push` against the stand-in API.

use std::process::{Command, Stdio};

use pulumi_coder_tests::{Run, RunExt, Sandbox, wait_until};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::api::{Api, TOKEN, unpack};

/// A template that is only ever packed.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.python("box", "");
    sandbox.write("box/coder.tf", "");
    sandbox
}

fn command(sandbox: &Sandbox, arguments: &[&str]) -> Command {
    let mut command = sandbox.cli(&["push"]);
    command.args(arguments).env("CODER_CONFIG_DIR", sandbox.path("login")).env("NO_PROXY", "127.0.0.1");
    command
}

fn push(sandbox: &Sandbox, api: &Api, arguments: &[&str]) -> Command {
    let mut command = command(sandbox, &["--no-check", "-d", "box"]);
    command.args(arguments).env("CODER_URL", &api.url).env("CODER_SESSION_TOKEN", TOKEN);
    command
}

#[test]
fn the_first_push_checks_and_creates_the_template_with_the_stored_login() {
    let (sandbox, api) = (Sandbox::default(), Api::start());
    sandbox.python("box", "import pulumi_coder as coder\ncoder.Parameter('region', default='eu')\n");
    sandbox.write("box/README.md", "---\r\ndisplay_name: Boîte\r\ndescription: A box\r\nicon: /i.png\r\n---\r\n# Box");
    sandbox.write("login/url", format!("{}\n", api.url));
    sandbox.write("login/session", format!("{TOKEN}\r\n"));

    let run = command(&sandbox, &["box", "--yes", "--icon", "/own.png"]).run().ok().never_says(TOKEN);

    assert_eq!(run.stderr.matches("first line").count(), 1, "{}", run.stderr);
    run.says("last line");
    let deployment = api.deployment();
    let template = &deployment.templates[0];
    assert_eq!((template.name.as_str(), template.active_version()), ("box", 0));
    let texts = [&template.display_name, &template.description, &template.icon].map(|text| text.as_deref().unwrap());
    assert_eq!(texts, ["Boîte", "A box", "/own.png"]);
    let files = unpack(&deployment.files[0]).unwrap();
    assert!(String::from_utf8_lossy(&files["coder.tf"].1).contains("\"region\""));
}

#[test]
fn a_template_that_fails_its_check_is_not_uploaded() {
    let (sandbox, api) = (Sandbox::default(), Api::start());
    sandbox.python("box", "raise Exception('broken on purpose')");
    command(&sandbox, &["box", "--url", &api.url, "--token", TOKEN]).run().failed().says("broken on purpose");
    assert!(api.deployment().files.is_empty());
}

#[test]
fn a_later_push_activates_its_version_unless_told_not_to() {
    let (sandbox, api) = (sandbox(), Api::start());
    sandbox
        .write("box/Pulumi.yaml", "name: box\nruntime: python\nconfig:\n  a: {type: string}\n  b: {type: integer}\n");
    sandbox.write("values.yaml", "a: from the file\nb: 2\n");
    push(&sandbox, &api, &["named"]).run().ok();
    let flags = ["named", "--name", "v2", "-m", "Why", "--variables-file", "values.yaml", "--variable", "a=x,y=z"];
    push(&sandbox, &api, &flags).run().ok().says("v2");
    push(&sandbox, &api, &["named", "--activate=false"]).run().ok().says("not active");
    push(&sandbox, &api, &["named", "--name", "v2"]).run().failed().says("name: This value is already in use.");

    let deployment = api.deployment();
    assert_eq!((deployment.templates.len(), deployment.versions.len()), (1, 3));
    assert_eq!(deployment.templates[0].active_version(), 1);
    let request = &deployment.versions[1].request;
    assert_eq!(request.message, "Why");
    assert_eq!(
        request.user_variable_values,
        [json!({"name": "a", "value": "x,y=z"}), json!({"name": "b", "value": "2"})]
    );
}

#[test]
fn tags_carry_over_but_never_override_the_mirror() {
    let (sandbox, api) = (sandbox(), Api::start());
    push(&sandbox, &api, &["--provisioner-tag", "zone=a", "--provisioner-tag", "pool=old"])
        .run()
        .ok()
        .says("no provisioner");
    sandbox.write("box/coder.tf", "data \"coder_workspace_tags\" \"tags\" {\n tags = { pool = \"new\" }\n}\n");
    push(&sandbox, &api, &[]).run().ok();
    push(&sandbox, &api, &["--provisioner-tag=-"]).run().ok().never_says("no provisioner");

    let deployment = api.deployment();
    assert_eq!(json!(deployment.versions[1].request.tags), json!({ "zone": "a" }));
    assert!(deployment.versions[2].request.tags.is_empty());
}

#[test]
fn a_failed_import_shows_its_log_and_changes_no_template() {
    let (sandbox, api) = (sandbox(), Api::start());
    api.deployment().outcome = "failed";
    push(&sandbox, &api, &[]).run().failed().says("last line").says("exit status 1");
    assert!(api.deployment().templates.is_empty());
}

#[test]
fn a_short_outage_does_not_end_the_push() {
    let (sandbox, api) = (sandbox(), Api::start());
    api.deployment().outages = 1;
    push(&sandbox, &api, &[]).run().ok().says("first line").says("last line");
}

#[test]
fn an_interrupt_cancels_the_import() {
    let (sandbox, api) = (sandbox(), Api::start());
    api.deployment().outcome = "running";
    let child = push(&sandbox, &api, &[]).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the import runs", || api.deployment().versions.first().is_some_and(|version| version.polls > 1));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Run::from(child.wait_with_output().unwrap()).failed().says("cancelled");
    assert!(api.deployment().versions[0].cancelled);
}

#[test]
fn several_organizations_need_a_choice() {
    let (sandbox, api) = (sandbox(), Api::start());
    api.deployment().organizations = vec!["coder", "research"];
    push(&sandbox, &api, &[]).run().failed().says("--org: coder, research");
    push(&sandbox, &api, &["--org", "research"]).run().ok();
    assert_eq!(api.deployment().templates[0].organization, 1);
}

#[test]
fn a_missing_or_wrong_login_says_how_to_log_in() {
    let (sandbox, api) = (sandbox(), Api::start());
    command(&sandbox, &["box"]).run().failed().says("coder login");
    push(&sandbox, &api, &["--token", "expired-token"]).run().failed().says("coder login").never_says("expired-token");
    push(&sandbox, &api, &["not_a_name"]).run().failed().says("hyphens");
    assert_eq!(api.deployment().requests, 1);
}

#[test]
fn the_stored_token_goes_to_no_other_server() {
    let (sandbox, own, other) = (sandbox(), Api::start(), Api::start());
    sandbox.write("login/url", &own.url);
    sandbox.write("login/session", TOKEN);
    command(&sandbox, &["box", "--url", &other.url]).run().failed().says("no session");
    assert_eq!(other.deployment().requests, 0);
}

#[test]
fn a_token_in_the_keyring_is_asked_of_coders_cli() {
    let (sandbox, api) = (sandbox(), Api::start());
    sandbox.write("login/url", &api.url);
    crate::coder::script(&sandbox, "bin/coder", &format!("[ \"$*\" = 'login token' ] && echo {TOKEN}"));
    command(&sandbox, &["box", "--no-check"]).run().ok();
}

#[test]
fn only_the_first_push_needs_the_required_variables() {
    let (sandbox, api) = (Sandbox::default(), Api::start());
    let program = |name| {
        format!("import pulumi, pulumi_coder as coder\npulumi.Config().require('key')\ncoder.Parameter('{name}')")
    };
    sandbox.python("box", &program("first"));
    sandbox.write("box/Pulumi.yaml", "name: box\nruntime: python\nconfig:\n  key: {type: string, secret: true}\n");
    sandbox.write("box/values", "key=hunter2");
    let push =
        |flags: &[&str]| command(&sandbox, &[&["box", "--url", &api.url, "--token", TOKEN], flags].concat()).run();

    push(&[]).failed().says("need values: key");
    push(&["--variables-file", "box/values"]).ok().never_says("hunter2");
    std::fs::remove_file(sandbox.path("box/values")).unwrap();
    sandbox.write("box/__main__.py", program("second"));
    push(&[]).ok().says("Without key");

    let deployment = api.deployment();
    assert!(!unpack(&deployment.files[0]).unwrap().contains_key("values"));
    assert!(String::from_utf8_lossy(&unpack(&deployment.files[1]).unwrap()["coder.tf"].1).contains("\"second\""));
    assert!(deployment.versions[1].request.user_variable_values.is_empty());
}
