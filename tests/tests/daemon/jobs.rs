//! What jobs report, what they refuse, and what they can see.

use std::time::Duration;

use pulumi_coder_tests::{
    Sandbox,
    coder_server::{CoderServer, KEY},
    wait_until,
};
use serde_json::json;

use crate::{Rig, python, template};

#[test]
fn a_terraform_template_fails_with_a_word_on_tags_and_can_still_be_deleted() {
    let Some(rig) = Rig::plain() else { return };
    rig.sandbox.write("old/main.tf", "resource \"null_resource\" \"box\" {}\n");
    let template = rig.sandbox.path("old");
    for kind in ["import", "dry_run", "start"] {
        rig.server.run(kind, &template, json!({})).failed().says("routes jobs by tags");
    }
    rig.server.run("delete", &template, json!({})).ok().says("nothing to delete");

    let state = br#"{"version": 4, "terraform_version": "1.11.4", "serial": 1, "lineage": "x", "resources": []}"#;
    rig.set_state(state);
    rig.server.run("delete", &template, json!({})).failed().says("routes jobs by tags");
    assert_eq!(rig.state(), state);
    rig.ends_clean();
}

#[test]
fn bad_jobs_fail_and_the_daemon_carries_on() {
    let Some(rig) = Rig::plain() else { return };
    let template = template(&rig.sandbox, "steps");
    rig.server.run("unknown", &template, json!({})).failed().says("kind of job is unknown");
    let noise = rig.sandbox.write("noise.tar", [b'x'; 3000]);
    rig.server.run("import", &noise, json!({})).failed().says("archive cannot be unpacked");

    rig.server.run("start", &template, json!({})).ok();
    let state = rig.state();
    for damaged in [&state[..state.len() / 2], br#"{"version": 4, "terraform_version": "1.11.4", "resources": []}"#] {
        rig.set_state(damaged);
        for kind in ["start", "stop", "delete"] {
            rig.server.run(kind, &template, json!({})).failed().says("state");
            assert_eq!(rig.state(), damaged);
        }
    }
    assert_eq!(rig.sandbox.read("first.log"), "made\n");
    rig.ends_clean();
}

#[test]
fn missing_values_carry_the_codes_that_coders_clients_know() {
    let Some(rig) = Rig::start(json!({"key_tags": {"provisioner": "pulumi"}}), &[]) else { return };
    let tags = json!({"tags": {"provisioner": "pulumi"}});
    let import = rig.server.run("import", &template(&rig.sandbox, "python"), tags.clone()).failed().says("api_token");
    assert_eq!(import["error_code"], "REQUIRED_TEMPLATE_VARIABLES");

    let template = python(&rig.sandbox, "needy", "coder.Parameter('team', type='string')\n");
    let start = rig.server.run("start", &template, tags).failed().says("team");
    assert_eq!(start["error_code"], "MISSING_TEMPLATE_PARAMETER");
}

pub const COSTS_SIX: &str = r#"
box = compute.Command("box", create='echo made >> "$SANDBOX/box.log"')
coder.Metadata("cost", resource_id=box.id, daily_cost=6)
"#;

#[test]
fn a_build_over_quota_makes_nothing() {
    let Some(rig) = Rig::start(json!({"budget": 10}), &[]) else { return };
    let template = python(&rig.sandbox, "costly", COSTS_SIX);
    let first = rig.server.run("start", &template, json!({"workspace": "one"})).ok().says("6 of a budget of 10");
    assert_eq!(first["committed_cost"], 6);
    let second = rig.server.run("start", &template, json!({"workspace": "two"})).failed().says("12 of a budget of 10");
    assert_eq!(second["error_code"], "INSUFFICIENT_QUOTA");
    assert_eq!(rig.sandbox.read("box.log"), "made\n");
    assert!(rig.server.run("delete", &template, json!({"workspace": "one"})).ok()["committed_cost"].is_null());
    rig.ends_clean();
}

#[test]
fn a_template_sees_neither_the_key_nor_another_jobs_values() {
    let (Some(server), sandbox) = (CoderServer::start(json!({})), Sandbox::default()) else { return };
    let mut command = server.serve(&sandbox, &["--verbose"]);
    command.env("CODER_SESSION_TOKEN", "operator-session").env("CLOUD_CREDENTIAL", "for-templates");
    let daemon = server.connect(&sandbox, &mut command);
    let program = r#"
coder.Parameter("note", type="string", default="")
with open(os.environ["SANDBOX"] + "/seen", "w") as seen:
    print(dict(os.environ), pulumi.runtime.config.CONFIG.get(), file=seen)
compute.Command("look", create='env >> "$SANDBOX/seen"')
"#;
    let template = python(&sandbox, "curious", program);
    let first = server.run("start", &template, json!({"workspace": "one", "parameters": {"note": "first-note"}})).ok();
    assert!(sandbox.read("seen").contains("first-note"));
    server.run("start", &template, json!({"workspace": "two", "owner": "bob"})).ok();

    let seen = sandbox.read("seen");
    assert!(seen.contains("CLOUD_CREDENTIAL=for-templates") && seen.contains("'CLOUD_CREDENTIAL'"));
    let secrets = first["secrets"].as_array().unwrap().iter().map(|secret| secret.as_str().unwrap());
    for hidden in secrets.chain([KEY, "operator-session", "first-note", first["workspace_id"].as_str().unwrap()]) {
        assert!(!seen.contains(hidden), "the template saw {hidden}");
        assert!(!daemon.log().contains(hidden), "the daemon logged {hidden}");
    }
    server.serve(&sandbox, &["--help"]).output().map(pulumi_coder_tests::Run::from).unwrap().ok().never_says(KEY);
}

#[test]
fn concurrency_is_the_number_of_jobs_at_once() {
    let Some(rig) = Rig::start(json!({}), &["--concurrency", "2"]) else { return };
    let program = r#"
name = coder.get_workspace().name
compute.Command("wait", create=f'cd "$SANDBOX"; echo {name} waits; touch {name}; until [ -e go ]; do sleep 0.05; done')
"#;
    let template = python(&rig.sandbox, "waiting", program);
    let jobs = ["one", "two", "three"].map(|name| rig.server.submit("start", &template, json!({"workspace": name})));
    wait_until("two jobs run", || ["one", "two"].iter().all(|name| rig.sandbox.path(name).exists()));
    wait_until("the log is streamed", || rig.server.job(&jobs[0]).text().contains("one waits"));
    let updates = || rig.server.job(&jobs[0])["updates"].as_u64().unwrap();
    let before = updates();
    wait_until("a quiet job sends heartbeats", || updates() > before + 1);
    assert_eq!(rig.server.job(&jobs[2])["status"], "pending");

    rig.sandbox.write("go", "");
    rig.server.wait(&jobs[0]).ok().never_says("two waits");
    rig.server.wait(&jobs[1]).ok().never_says("one waits");
    rig.server.wait(&jobs[2]).ok();
    rig.ends_clean();
}

#[test]
fn a_flood_of_output_stays_within_coders_limits() {
    let Some(rig) = Rig::plain() else { return };
    let program = "print('nul\\0byte')\nfor line in range(500):\n    print('é' * 1500)\n";
    let template = python(&rig.sandbox, "noisy", program);
    let reports = rig.server.sequence(&["start"], &template, json!({}), Duration::ZERO);
    assert!(reports[0].text().contains("limit of 1 MiB"));
}
