//! `serve --listen`, with the stand-in's Go client of `Provisioner.Session`.

use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use pulumi_coder_tests::{
    Sandbox,
    coder_server::{CoderServer, Daemon, Signal},
    wait_until,
};
use serde_json::{Value, json};

use crate::{assert_nothing_left, each, hold, release, template, wait_for_step};

fn listen(sandbox: &Sandbox) -> Daemon {
    let mut daemon = Daemon::spawn(sandbox, &mut sandbox.cli(&["serve", "--listen", "run/socket"]));
    daemon.wait_for("listening");
    daemon
}

struct Client<'a>(CoderServer, &'a Sandbox);

impl Client<'_> {
    fn open(&self) {
        self.0.ask(json!({"op": "session_open", "path": self.1.path("run/socket")}));
    }

    fn begin(&self, template: &Path) {
        self.open();
        self.send(json!({"config": {}}));
        self.0.ask(json!({"op": "session_send", "path": template}));
        assert_eq!(self.answer().0["init"]["error"], "");
    }

    fn send(&self, request: Value) {
        self.0.ask(json!({"op": "session_send", "request": request}));
    }

    /// The next answer, and the log before it.
    fn answer(&self) -> (Value, String) {
        let mut log = String::new();
        loop {
            let response = self.0.ask(json!({"op": "session_receive"}));
            let Some(line) = response["log"]["output"].as_str() else { return (response, log) };
            log += &format!("{line}\n");
        }
    }

    #[track_caller]
    fn step(&self, name: &str, request: Value) -> Value {
        self.send(json!({name: request}));
        let (response, log) = self.answer();
        assert_eq!(response[name]["error"], "", "{response}\n{log}");
        response[name].clone()
    }
}

fn build(transition: &str, stage: &str, state: &Value) -> Value {
    let metadata = json!({
        "coder_url": "https://coder.example.com", "workspace_transition": transition,
        "workspace_id": "0b0e8f43-6f0a-4a53-9d0b-1f6f3f1f7c11", "workspace_name": "dev", "workspace_owner": "alice",
        "workspace_build_id": "6d1f7a0e-2c55-4d0e-8a57-0a5b8c7d9e21", "prebuilt_workspace_build_stage": stage,
    });
    json!({"metadata": metadata, "state": state})
}

#[test]
fn a_session_imports_builds_and_claims() {
    let (Some(server), sandbox) = (CoderServer::start(json!({})), Sandbox::default()) else { return };
    let (client, mut daemon, template) = (Client(server, &sandbox), listen(&sandbox), template(&sandbox, "python"));
    sandbox.run(&["check", "python", "--var", "api_token=cloud-secret"]).ok();
    let variables = json!([{"name": "api_token", "value": "cloud-secret"}]);

    client.begin(&template);
    assert_eq!(each(&client.step("parse", json!({}))["template_variables"], "name"), ["api_token", "region"]);
    for (transition, resources) in [("START", 3), ("STOP", 1)] {
        client.step("plan", json!({"metadata": {"workspace_transition": transition}, "variable_values": variables}));
        let graph = client.step("graph", json!({"source": "SOURCE_PLAN"}));
        assert_eq!(
            (each(&graph["resources"], "name").len(), each(&graph["presets"], "name")),
            (resources, vec!["large"])
        );
    }

    let mut state = json!("");
    for (transition, stage) in [("START", "CREATE"), ("START", "CLAIM"), ("DESTROY", "NONE")] {
        client.begin(&template);
        let mut plan = build(transition, stage, &state);
        plan["variable_values"] = variables.clone();
        assert_eq!(client.step("plan", plan)["resource_replacements"], json!([]));
        state = client.step("apply", json!({}))["state"].clone();
        let graph = client.step("graph", json!({"source": "SOURCE_STATE"}));
        assert!(transition == "DESTROY" || graph.to_string().contains(&sandbox.read("main.token")));
    }
    assert_eq!([sandbox.read("main.log"), sandbox.read("home.log")], ["made\n", "made\ngone\n"]);
    drop(client);
    daemon.stop();
    assert_nothing_left(&sandbox);
}

#[test]
fn a_cancelled_or_abandoned_apply_keeps_its_state() {
    let (Some(server), sandbox) = (CoderServer::start(json!({})), Sandbox::default()) else { return };
    let (client, _daemon, template) = (Client(server, &sandbox), listen(&sandbox), template(&sandbox, "steps"));
    let apply_until = |step: &str, state: &Value| {
        hold(&sandbox, step);
        client.begin(&template);
        client.step("plan", build("START", "NONE", state));
        client.send(json!({"apply": {}}));
        wait_for_step(&sandbox, step);
    };
    apply_until("second", &json!(""));
    client.send(json!({"cancel": {}}));
    let applied = client.answer().0["apply"].clone();
    assert!(applied["error"] != "" && applied["state"] != "", "{applied}");
    release(&sandbox, "second");

    apply_until("third", &applied["state"]);
    client.begin(&template);
    client.step("plan", build("DESTROY", "NONE", &applied["state"]));
    client.step("apply", json!({}));
    assert_eq!([sandbox.read("first.log"), sandbox.read("second.log")], ["made\ngone\n"; 2]);
}

#[test]
fn steps_out_of_order_are_refused() {
    let (Some(server), sandbox) = (CoderServer::start(json!({})), Sandbox::default()) else { return };
    let (client, _daemon) = (Client(server, &sandbox), listen(&sandbox));
    client.open();
    client.send(json!({"parse": {}}));
    assert_eq!(client.answer().0["status"], "3");

    client.open();
    client.send(json!({"config": {}}));
    for (step, request, words) in [
        ("parse", json!({}), "needs a successful init"),
        ("apply", json!({}), "needs a successful plan"),
        ("graph", json!({"source": "SOURCE_STATE"}), "needs a successful apply"),
        ("plan", json!({"metadata": {"workspace_transition": 9}}), "transition is unknown"),
    ] {
        client.send(json!({step: request}));
        let error = client.answer().0[step]["error"].to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn the_socket_is_private_and_replaces_only_a_stale_one() {
    let sandbox = Sandbox::default();
    let path = sandbox.path("run/socket");
    let mut first = listen(&sandbox);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    sandbox.run(&["serve", "--listen", "run/socket"]).failed().says("another server");

    first.signal(Signal::KILL);
    first.exit_code();
    assert!(path.exists());
    listen(&sandbox).stop();
    wait_until("the socket is removed", || !path.exists());

    sandbox.write("run/socket", "precious");
    sandbox.run(&["serve", "--listen", "run/socket"]).failed().says("not a socket");
    assert_eq!(sandbox.read("run/socket"), "precious");
}
