//! No credential or secret in a reply, the log, the audit events, a backup or the database.

use std::fs::File;
use std::net::TcpListener;

use pulumi_coder_tests::RunExt;
use pulumi_coder_tests::marked::{self, MARK};
use serde_json::json;

use crate::client::{request, send};
use crate::gitlab::GitLab;
use crate::site::{ADMIN, Server, Site, free_port};

#[test]
fn a_wrong_setting_is_refused_without_its_secret() {
    let site = Site::sqlite();
    site.add_key();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || listener.incoming().for_each(drop));
    for (name, value) in [
        ("DATABASE", "postgres://user:MARK-password@HOST/db"),
        ("DATABASE", "postgres://user:MARK-password@HOST:port/db"),
        ("DATABASE", "mysql://user:MARK-password@HOST/db"),
        ("GITLAB_URL", "https://oauth2:MARK-token@HOST"),
        ("GITLAB_URL", "https://:MARK-token@HOST"),
        ("URL", "https://HOST/?token=MARK-token"),
        ("ADMIN_TOKEN", "MARK-token with a space"),
        ("KEY", "MARK-key"),
    ] {
        let mut command = site.command(&["--listen", "127.0.0.1:0"]);
        command.args((name != "KEY").then(|| ["--key-file", site.key_file()]).into_iter().flatten());
        command
            .env(format!("PULUMI_STATE_SERVER_{name}"), value.replace("HOST", &address))
            .run()
            .says("error: ")
            .never_says(MARK);
    }
}

#[test]
fn no_request_leaves_a_secret_behind() {
    let (site, gitlab) = (Site::sqlite(), GitLab::start());
    let mut command = site.command(&["--gitlab-url", &gitlab.url, "--gitlab-client-id", "pages"]);
    for name in ["GITLAB_TOKEN", "GITLAB_CLIENT_SECRET"] {
        command.env(format!("PULUMI_STATE_SERVER_{name}"), "MARK-setting");
    }
    command.stderr(File::create(site.sandbox.path("log")).unwrap());
    let server = Server::start(command, free_port());

    let stack = server.create("acme/app/dev");
    stack.post("/import", json!({"version": 3, "deployment": {"resources": [{"password": "MARK-state"}]}})).ok();
    stack.post("/update", json!({"config": {"password": "MARK-config"}})).ok();
    let mut refusals = vec![
        stack.post("/import", json!({"version": "MARK-state"})),
        stack.post("/import", json!({"version": 3, "deployment": {"resources": "MARK-state"}})),
        stack.post("/encrypt", json!({"plaintext": "MARK-plaintext"})),
        stack.begin().unwrap().post("/events/batch", json!({"events": "MARK-event"})),
    ];
    for outage in [None, Some(500)] {
        gitlab.world().outage = outage;
        for token in ["MARK-token", "pss-MARK-token", "glcbt-MARK-token", "eyJ.MARK-token.x"] {
            refusals.push(server.client(token).get("/user"));
            refusals.push(send(request("POST", &format!("{}/sign-in", server.url)).form(&[("token", token)])));
        }
    }
    for reply in refusals {
        assert!(reply.status >= 400 && !reply.text.contains(MARK), "{reply:?}");
    }
    assert!(site.sandbox.read("log").contains("GitLab gave no answer"));
    site.run(&["backup", "backup.gz"]).ok();
    site.sandbox.command("gunzip").arg("backup.gz").run().ok();
    assert_eq!(marked::files_holding(&site.sandbox, &[MARK, ADMIN]), [] as [&str; 0]);
}
