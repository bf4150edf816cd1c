//! Credentials, TLS, proxies, refusals and the health endpoints.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use pulumi_coder_tests::{
    RunExt, Sandbox,
    coder_server::{CoderServer, KEY},
    wait_until,
};
use serde_json::{Value, json};

use crate::Rig;

const KEY_VARIABLE: &str = "CODER_PROVISIONER_DAEMON_KEY";

/// A delete with no state needs no program, so this proves a round trip and no more.
fn takes_a_job(server: &CoderServer, sandbox: &Sandbox, job: Value) {
    server.run("delete", &sandbox.write("empty.tar", ""), job).ok();
}

#[test]
fn each_credential_connects_with_its_tags() {
    let settings =
        json!({"psk": "shared-secret", "session_token": "user-secret", "key_tags": {"by": "key"}, "api_minor": 6});
    let (Some(server), sandbox) = (CoderServer::start(settings), Sandbox::default()) else { return };
    sandbox.write("key", format!("\u{feff}{KEY}\r\n"));
    let cases: [(&[&str], _, _); 3] = [
        (
            &["--key-file", "key", "--org", "ignored"],
            [("CODER_SESSION_TOKEN", "unused"), ("CODER_PROVISIONERD_TAGS", "")],
            "key",
        ),
        (
            &[],
            [("CODER_PROVISIONER_DAEMON_PSK", "shared-secret"), ("CODER_PROVISIONERD_TAGS", "by=psk,zone=a=b & c")],
            "psk",
        ),
        (
            &["--token", "user-secret", "-t", "by=token"],
            [("CODER_ORGANIZATION", "research"), ("CODER_HEADER", "X-Gate=open")],
            "token",
        ),
    ];
    for (arguments, variables, by) in cases {
        let mut command = server.serve(&sandbox, arguments);
        let mut daemon = server.connect(&sandbox, command.args(["--name", by]).env(KEY_VARIABLE, "").envs(variables));
        takes_a_job(&server, &sandbox, json!({"tags": {"by": by}}));
        daemon.wait_for(&format!("\"by\": \"{by}\""));
        daemon.stop();
    }
    let daemons = &server.status()["daemons"];
    assert_eq!(crate::each(daemons, "name"), ["key", "psk", "token"]);
    assert_eq!(daemons[0]["healthy"], true);
    assert!(!daemons[0]["url"].as_str().unwrap().contains(KEY));
    assert_eq!(daemons[1]["tags"]["zone"], "a=b & c");
    assert_eq!([&daemons[2]["organization"], &daemons[2]["headers"]["X-Gate"][0]], ["research", "open"]);
}

#[test]
fn a_private_ca_works_directly_and_through_a_proxy() {
    let (Some(server), sandbox) = (CoderServer::start(json!({"tls": true})), Sandbox::default()) else { return };
    server.serve(&sandbox, &[]).run().failed().says("--ca-file");
    sandbox.write("ca.pem", server.addresses["ca"].as_str().unwrap());

    let mut direct = server.connect(&sandbox, server.serve(&sandbox, &[]).env("SSL_CERT_FILE", "ca.pem"));
    takes_a_job(&server, &sandbox, json!({}));
    direct.stop();
    assert_eq!(server.status()["tunnels"], 0);

    let mut command = server.serve(&sandbox, &["--ca-file", "ca.pem"]);
    command
        .env("HTTPS_PROXY", server.addresses["proxy"].as_str().unwrap())
        .env_remove("NO_PROXY")
        .env_remove("no_proxy");
    let _proxied = server.connect(&sandbox, &mut command);
    takes_a_job(&server, &sandbox, json!({}));
    assert_ne!(server.status()["tunnels"], 0);
}

#[test]
fn a_refusal_is_one_clear_message() {
    for (settings, words) in [
        (json!({"key": "another"}), "provisioner key is wrong"),
        (json!({"unlicensed": true}), "need a Premium licence"),
        (json!({"api_minor": 5}), "upgrade Coder"),
    ] {
        let (Some(server), sandbox) = (CoderServer::start(settings), Sandbox::default()) else { return };
        let run = server.serve(&sandbox, &[]).run().failed().says(words).never_says(KEY);
        assert_eq!(run.stderr.trim().lines().count(), 1, "{}", run.stderr);
        assert_eq!(server.status()["attempts"], 1);
    }
}

#[test]
fn misuse_is_refused_before_connecting() {
    let (Some(server), sandbox) = (CoderServer::start(json!({})), Sandbox::default()) else { return };
    sandbox.run(&["serve"]).exits(2).says("nothing to serve");
    server.serve(&sandbox, &[]).env_remove(KEY_VARIABLE).run().exits(2).says("no credential");
    sandbox.write("not.pem", "text");
    for (arguments, words) in [
        (["--tag", "a=b"], "carries its own tags"),
        (["--tag", "lonely"], "not NAME=VALUE"),
        (["--psk", "shared"], "only one of"),
        (["--key", "two\nlines"], "not one line"),
        (["--url", "ftp://127.0.0.1"], "not a web address"),
        (["--name", &"n".repeat(65)], "64 characters"),
        (["--header", "secret-without-name"], "not NAME=VALUE"),
        (["--ca-file", "not.pem"], "no PEM certificate"),
        (["--concurrency", "0"], "--concurrency"),
    ] {
        server.serve(&sandbox, &arguments).run().exits(2).says(words).never_says(KEY).never_says("secret-without");
    }
    assert_eq!(server.status()["attempts"], 0);
}

#[test]
fn health_and_metrics_follow_the_connection() {
    let arguments = ["--prometheus-enable", "--prometheus-address", "127.0.0.1:0", "--log-json", "log.json"];
    let Some(mut rig) = Rig::start(json!({}), &arguments) else { return };
    rig.daemon.wait_for("has no tags");
    let first: Value = serde_json::from_str(rig.sandbox.read("log.json").lines().next().unwrap()).unwrap();
    let get = |path: &str| {
        let (mut stream, mut reply) =
            (TcpStream::connect(first["fields"]["address"].as_str().unwrap()).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    };
    assert!(get("/readyz").contains("200 OK"));

    rig.server.ask(json!({"op": "cut", "down": true}));
    wait_until("it tries again and again", || rig.server.status()["attempts"].as_u64().unwrap() > 4);
    assert!(get("/readyz").contains("not connected") && get("/healthz").contains("200 OK"));
    assert_eq!(rig.daemon.log().matches("502").count(), 1);

    rig.server.ask(json!({"op": "cut", "down": false}));
    takes_a_job(&rig.server, &rig.sandbox, json!({}));
    let counted = r#"pulumi_coder_jobs_total{kind="build",outcome="succeeded"} 1"#;
    wait_until("the job is counted", || get("/metrics").contains(counted));
    assert!(get("/metrics").contains("pulumi_coder_disconnects_total 1") && get("/readyz").contains("200 OK"));
}
