//! The real Pulumi CLIs, from login to destroy.

use std::process::Stdio;

use pulumi_coder_tests::{Cli, Run, RunExt, wait_until};
use serde_json::json;

use crate::client::{request, send};
use crate::gitlab::GitLab;
use crate::site::{ADMIN, Site};

/// Large enough for the CLI to send deltas.
pub const PROGRAM: &str = r#"
import pulumi

password = pulumi.Config().get_secret("password")
pulumi.log.info("plain-log-line")
for n in range(12):
    part = pulumi.ComponentResource("test:index:Part", f"part-{n}")
    part.register_outputs({"text": "plain-output é " * 40, "password": password})
pulumi.export("password", password)
"#;

fn login_to_destroy_on_each_cli(site: Site) {
    let server = site.serve(&[]);
    for cli in Cli::all() {
        let project = format!("{cli:?}").to_lowercase();
        site.sandbox.python(&project, PROGRAM);
        let command = |arguments: &str| site.pulumi(cli, &server.url, ADMIN, &project, arguments);
        let pulumi = |arguments: &str| command(arguments).env_remove("PULUMI_BACKEND_URL").run();
        pulumi(&format!("login {}", server.url)).ok().says("as admin");
        pulumi("stack init acme/dev").ok();
        pulumi("stack init acme/dev").says("already exists");
        pulumi("config set --secret password plain-hunter2").ok();
        pulumi("up --yes --message plain-message").ok().says("13 created");
        pulumi("stack tag set team blue").ok();
        assert_eq!(pulumi("stack ls --json --tag team=blue").ok().json()[0]["resourceCount"], 13);
        assert_eq!(pulumi("stack ls --json --tag team=red").ok().json(), json!([]));

        pulumi("stack rename acme/prod").ok();
        pulumi("stack output password --show-secrets").ok().says("plain-hunter2");
        pulumi("stack export --version 1 --show-secrets").ok().says("plain-hunter2").never_says("urn:pulumi:dev");
        if site.postgres.is_some() {
            site.run(&["key", "rotate"]).failed().says("already in use");
            site.add_key();
        }
        site.run(&["key", "rotate"]).ok();
        pulumi("config get password").ok().says("plain-hunter2");
        pulumi("up --yes --skip-preview --expect-no-changes").ok().says("13 unchanged");
        pulumi("stack export --file saved.json").ok();
        pulumi("stack import --file saved.json").ok();
        pulumi("stack output password --show-secrets").ok().says("plain-hunter2");
        pulumi("refresh --yes --skip-preview").ok();

        let history = pulumi("stack history --json").ok().json();
        let kinds: Vec<_> = history.as_array().unwrap().iter().map(|update| update["kind"].as_str().unwrap()).collect();
        assert_eq!(kinds, ["refresh", "import", "update", "rename", "update"]);
        assert_eq!(
            (&history[4]["message"], &history[4]["resourceChanges"]),
            (&json!("plain-message"), &json!({"create": 13}))
        );

        let api = server.client(ADMIN).stack(&format!("acme/{project}/prod"));
        let lease = api.begin().unwrap();
        pulumi("destroy --yes --skip-preview").says("Another update is currently in progress").says("by admin");
        pulumi("cancel --yes").ok();
        lease.checkpoint(1).is(403, "was cancelled");

        assert!(site.database_holds(&project), "the search finds what is not encrypted");
        for text in ["plain-", "part-1", "test:index", "pulumi:pulumi"] {
            assert!(!site.database_holds(text), "the database holds {text}");
        }
        pulumi("stack rm --yes").says("still has resources");
        pulumi("destroy --yes").ok().says("13 deleted");
        pulumi("stack rm --yes").ok();
        api.get("").is(404, "there is no stack");
    }
    let metrics = send(request("GET", &format!("{}/metrics", server.url))).text;
    assert!(
        metrics.contains(r#"checkpointdelta",status="200""#) && !metrics.contains(r#"checkpointdelta",status="4"#),
        "{metrics}"
    );
}

crate::on_both_databases!(login_to_destroy_on_each_cli);

#[test]
fn a_gitlab_outage_loses_no_checkpoint_of_a_running_update() {
    let (site, gitlab) = (Site::sqlite(), GitLab::start());
    let server = gitlab.serve(&site, &[]);
    let program = r#"
import os, pathlib, time, pulumi
flag = pathlib.Path(os.environ["SANDBOX"], "flag-" + pulumi.get_stack())
flag.touch()
while flag.exists():
    time.sleep(0.02)
pulumi.export("made", pulumi.Output.secret("during the outage"))
"#;
    site.sandbox.python("app", program);
    for cli in Cli::all() {
        let pulumi = |arguments: &str| site.pulumi(cli, &server.url, "glpat-maintainer-api", "app", arguments);
        pulumi(&format!("stack init acme--infra/{cli:?}")).run().ok();
        let mut up = pulumi("up --yes --skip-preview").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let flag = site.sandbox.path(format!("flag-{cli:?}"));
        wait_until("the program runs", || flag.exists() || up.try_wait().unwrap().is_some());
        gitlab.world().outage = Some(502);
        let _ = std::fs::remove_file(flag);
        Run::from(up.wait_with_output().unwrap()).ok();
        server
            .client("glpat-maintainer-api")
            .stack(&format!("gl-1/app/{cli:?}"))
            .get("/export")
            .is(503, "not answering");
        gitlab.world().outage = None;
        pulumi("stack output made --show-secrets").run().ok().says("during the outage");
    }
}

#[test]
fn a_state_outlives_its_servers_address_and_the_server_itself() {
    let site = Site::sqlite();
    let (first, cli) = (site.serve(&["--whole-checkpoints"]), Cli::any());
    site.sandbox.python("app", PROGRAM);
    let pulumi = |url: &str, arguments: &str| {
        site.pulumi(cli, url, ADMIN, "app", arguments).env("PULUMI_CONFIG_PASSPHRASE", "pässword").run()
    };
    for arguments in ["stack init acme/dev", "config set --secret password hunter2", "up --yes --skip-preview"] {
        pulumi(&first.url, arguments).ok();
    }
    let former = first.url.clone();
    drop(first);
    let second = site.serve(&["--former-url", &former]);
    pulumi(&second.url, "stack output password --show-secrets --stack acme/dev").ok().says("hunter2");
    drop(second);

    site.run(&["export", "acme/app/dev"]).ok().says("ciphertext").never_says("hunter2");
    site.run(&["export", "acme/app/dev", "--show-secrets"]).ok().says(r#""plaintext":"\"hunter2\"""#);
    let mut export = site.command(&["export", "acme/app/dev", "--passphrase", "--file", "app/out.json"]);
    export.env("PULUMI_CONFIG_PASSPHRASE", "pässword").run().ok();
    assert!(!site.sandbox.read("app/out.json").contains("hunter2"));
    std::fs::remove_file(site.sandbox.path("app/Pulumi.dev.yaml")).unwrap();
    let files = format!("file://{}", site.sandbox.path("tmp").display());
    pulumi(&files, "stack init dev").ok();
    pulumi(&files, "stack import --file out.json").ok();
    pulumi(&files, "stack output password --show-secrets").ok().says("hunter2");
}
