//! The starters: `local` as a real workspace, and `kubernetes` against a real API server.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    thread,
};

use pulumi_coder_tests::{RunExt, Sandbox, checkout, kubernetes::Cluster, wait_until};
use serde_json::{Value, json};

use crate::{comparable, copy, install_node_packages};

/// Stands in for Coder's agent: notes its token and process id in the home, then stays.
const AGENT: &str = r#"#!/bin/sh
[ "$1" = --version ] && exec echo Coder
echo "$CODER_AGENT_TOKEN $$" >"$HOME/agent"
exec sleep 600
"#;

/// The URL of a server that answers every request with [`AGENT`].
fn serve_agent() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).for_each(drop);
            let _ = write!(stream, "HTTP/1.0 200 OK\r\nContent-Length: {}\r\n\r\n{AGENT}", AGENT.len());
        }
    });
    url
}

fn token(messages: &Value) -> &str {
    let resources = messages["resources"].as_array().unwrap();
    let host = resources.iter().find(|resource| resource["name"] == "process").unwrap();
    host["agents"][0]["token"].as_str().unwrap()
}

/// Takes a workspace through its life, and gives the messages of its first start.
fn live_in_the_local_starter(language: &str) -> Value {
    let sandbox = Sandbox::default();
    let (url, root) = (serve_agent(), sandbox.path("the user's hömes"));
    sandbox.run(&["new", "local", "template", "--language", language]).ok();
    let build = |command: &str, mut context: Value| {
        context["url"] = url.as_str().into();
        sandbox.write("context.json", context.to_string());
        let variable = format!("home_root={}", root.display());
        let mut build = sandbox.cli(&[command, "template", "--json", "--context", "context.json", "--var", &variable]);
        build.env("no_proxy", "127.0.0.1").run().ok()
    };
    let agents = || -> Vec<i32> {
        sandbox.processes().into_iter().filter(|(_, line)| line.starts_with("sleep 600")).map(|(id, _)| id).collect()
    };

    let first = build("start", json!({"prebuild": "create"})).json();
    let home = fs::read_dir(&root).unwrap().next().unwrap().unwrap().path().join("home");
    let wait_for_only_agent = |token: &str| {
        wait_until("exactly one agent runs, with the reported token", || {
            let noted = fs::read_to_string(home.join("agent")).unwrap_or_default();
            matches!(agents()[..], [id] if noted == format!("{token} {id}\n"))
        });
        agents()
    };
    let prebuilt = wait_for_only_agent(token(&first));
    fs::write(home.join("work"), "unsaved").unwrap();

    let claim =
        json!({"prebuild": "claim", "running_agent_tokens": {"agent": token(&first)}, "owner": {"email": "a@b"}});
    assert_eq!(token(&build("start", claim).json()), token(&first));
    assert_eq!(wait_for_only_agent(token(&first)), prebuilt);

    let restarted = build("start", json!({})).json();
    assert_ne!(token(&restarted), token(&first));
    wait_for_only_agent(token(&restarted));

    build("stop", json!({}));
    wait_until("nothing of the workspace runs", || sandbox.processes().is_empty());
    assert_eq!(fs::read_to_string(home.join("work")).unwrap(), "unsaved");

    build("delete", json!({}));
    assert_eq!(fs::read_dir(&root).unwrap().count(), 0);
    first
}

#[test]
fn the_local_starter_is_the_same_real_workspace_in_both_languages() {
    let [python, typescript] = ["python", "typescript"].map(live_in_the_local_starter).map(comparable);
    assert_eq!(python["presets"][0]["prebuild"]["expiration_policy"]["ttl"], 86400);
    assert_eq!(python, typescript);
}

const DUMP_PYTHON: &str = r#"
import json, sys
from pulumi_coder.testing import run
print(json.dumps([[each.type, each.name, each.protect, each.inputs] for each in run(sys.argv[1]).resources]))
"#;
const DUMP_TYPESCRIPT: &str = r#"
require("@pulumi-coder/coder/testing").run(process.argv[1]).then((stack) =>
  console.log(JSON.stringify(stack.resources.map((each) => [each.type, each.name, each.protect, each.inputs]))));
"#;

/// What a starter declares on mocks, which must be the same in both languages.
fn declared_by(starter: &str) -> Value {
    let sandbox = Sandbox::default();
    install_node_packages(&sandbox);
    copy(&sandbox, format!("examples/python/{starter}"), "python");
    copy(&sandbox, format!("examples/typescript/{starter}"), "typescript");
    let mut python = sandbox.command("python");
    let python = python.args(["-B", "-c", DUMP_PYTHON, "python"]).env("PYTHONPATH", checkout().join("sdk/python"));
    let declared = python.run().ok().json();
    assert_eq!(declared, sandbox.command("node").args(["-e", DUMP_TYPESCRIPT, "typescript"]).run().ok().json());
    declared
}

#[test]
fn the_docker_starter_is_the_same_in_both_languages() {
    assert!(declared_by("docker").to_string().contains("compute:index:Container"));
}

#[test]
fn a_real_api_server_accepts_the_objects_of_the_kubernetes_starter() {
    let declared = declared_by("kubernetes");
    let Some(cluster) = Cluster::shared() else { return };
    let objects = declared.as_array().unwrap().iter().map(|each| &each[3]).filter(|inputs| inputs["kind"].is_string());
    let sandbox = Sandbox::default();
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects.collect::<Vec<_>>()});
    let file = sandbox.write("objects.json", list.to_string());
    cluster.run(&["create", "namespace", "coder"]).ok();
    cluster
        .run(&["apply", "--server-side", "--dry-run=server", "--validate=strict", "-f", file.to_str().unwrap()])
        .ok()
        .says("persistentvolumeclaim/coder-00000000")
        .says("deployment.apps/coder-00000000");
}
