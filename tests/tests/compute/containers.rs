//! Containers and volumes, on Docker and on Podman.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use pulumi_coder_tests::{RunExt, Sandbox, docker::IMAGE};
use serde_json::{Value as Json, json};

use crate::{
    driver::{Provider, Step, WORKSPACE},
    sites::Engine,
};

const OTHER: &str = "ffffffff-8a54-4c58-9d0a-3f1f4d2b6a11";

#[test]
fn on_docker() {
    every_behaviour(Engine::docker());
}

#[test]
fn on_podman() {
    every_behaviour(Engine::podman());
}

#[test]
fn over_tls_with_a_client_certificate() {
    let Some(engine) = Engine::docker() else { return };
    let sandbox = Sandbox::default();
    let certificate = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE && cp cert.pem ca.pem";
    sandbox.command("sh").args(["-c", certificate]).run().ok();
    let mut relay = sandbox.command("python3");
    relay.args(["-c", include_str!("tls_relay.py")]).arg(engine.scratch().path("docker.sock"));
    let mut relay = relay.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let port = BufReader::new(relay.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let host = format!("tcp://127.0.0.1:{port}");

    Provider::start(json!({"dockerHost": host})).resource("Volume", "tls").refuses(json!({}), "cannot reach");
    let provider = Provider::start(json!({"dockerHost": host, "dockerCertPath": sandbox.path("")}));
    provider.resource("Volume", "tls").up(json!({"name": "over-tls"}));
    assert!(inspect(&engine, "volume", "over-tls").is_some());
    relay.wait().unwrap();
}

fn every_behaviour(engine: Option<Engine>) {
    let Some(engine) = engine else { return };
    let provider = Provider::start(json!({"dockerHost": engine.host()}));
    a_volume_is_replaced_only_by_asking_for_another(&engine, &provider);
    a_container_gets_its_settings_and_is_kept_running(&engine, &provider);
    only_a_resources_own_leftovers_are_taken_back(&engine, &provider);
    a_container_that_cannot_start_leaves_nothing(&engine, &provider);
    objects_made_by_hand_are_imported_unchanged(&engine, &provider);
}

fn inspect(engine: &Engine, kind: &str, name: &str) -> Option<Json> {
    let run = engine.run(&[kind, "inspect", name]);
    (run.status == Some(0)).then(|| run.json()[0].take())
}

fn a_volume_is_replaced_only_by_asking_for_another(engine: &Engine, provider: &Provider) {
    let name = format!("coder-{WORKSPACE}-kept");
    let mut volume = provider.resource("Volume", "kept");
    volume.up(json!({"labels": {"owner": "ada"}}));
    assert_eq!(inspect(engine, "volume", &name).expect("it exists")["Labels"]["owner"], "ada");
    for inputs in [
        json!({"labels": {"owner": "grace", "team": "a"}}),
        json!({"name": name, "driver": "local", "driverOpts": {}}),
        json!({}),
    ] {
        assert!(volume.refresh());
        assert_eq!(volume.up(inputs), Step::Same);
    }
    assert!(volume.with(&Provider::start(json!({}))).try_refresh().expect_err("unreachable").contains("cannot reach"));
    assert_eq!(volume.up(json!({"name": "renamed"})), Step::Replace);
    assert!(inspect(engine, "volume", &name).is_none());

    engine.run(&["volume", "rm", "renamed"]).ok();
    assert!(!volume.clone().refresh());
    provider.resource_of(OTHER, "Volume", "kept").up(json!({"name": "renamed"}));
    assert!(!volume.clone().refresh(), "another workspace's volume is not ours, whatever its name");
    volume.delete();
    assert!(inspect(engine, "volume", "renamed").is_some());
}

fn a_container_gets_its_settings_and_is_kept_running(engine: &Engine, provider: &Provider) {
    let mut volume = provider.resource("Volume", "data");
    volume.up(json!({}));
    let mut inputs = json!({
        "image": IMAGE, "name": "fixed", "command": ["sleep", "600"], "env": {"A": "a=b c"}, "user": "dev",
        "workingDir": "/tmp", "hostname": "inside", "cpus": 0.5, "memory": 64, "network": "none",
        "extraHosts": {"server.test": "192.0.2.1"}, "mounts": [{"volume": volume.outputs["name"], "path": "/data"}],
        "hostConfig": {"ShmSize": 1 << 20, "ExtraHosts": ["more.test:192.0.2.2"]},
    });
    let mut container = provider.resource("Container", "box");
    container.up(inputs.clone());
    let script = "echo $A $PWD $(id -un) $(hostname) $(grep -c 192.0.2 /etc/hosts) $(grep -c ' /data ' /proc/mounts)";
    assert_eq!(engine.run(&["exec", "fixed", "sh", "-c", script]).ok().stdout, "a=b c /tmp dev inside 2 1\n");
    let host = &inspect(engine, "container", "fixed").expect("it exists")["HostConfig"];
    assert_eq!(json!([host["NanoCpus"], host["Memory"], host["ShmSize"]]), json!([500_000_000, 64 << 20, 1 << 20]));
    assert!(container.refresh());
    assert_eq!(container.up(inputs.clone()), Step::Same);
    assert!(volume.try_delete().expect_err("it is in use").contains("cannot remove volume"));

    let mut command = provider.resource("Command", "inside");
    command.up(json!({"delete": "exit 1", "target": {"docker": {"container": container.id}}}));
    engine.run(&["stop", "-t", "0", "fixed"]).ok();
    assert!(command.refresh());
    command.delete();
    assert!(provider.log().contains("is not running, so the `delete` command was not run"));
    assert!(container.refresh());
    assert_eq!(container.up(inputs.clone()), Step::Update);
    assert_eq!(inspect(engine, "container", "fixed").expect("it exists")["State"]["Running"], true);

    inputs["env"]["A"] = "new".into();
    assert_eq!(container.up(inputs), Step::Replace);
    let mut stale = container.clone();
    container.delete();
    assert!(inspect(engine, "container", "fixed").is_none() && !stale.clone().refresh());
    stale.delete();

    let ports = json!([{"internal": 80, "external": 8080}]);
    container.up(json!({"image": IMAGE, "network": "none", "ports": ports, "hostConfig": {"AutoRemove": true}}));
    let bindings = &inspect(engine, "container", &container.id).expect("it exists")["HostConfig"]["PortBindings"];
    // Podman discards the ports of a container with no network.
    if let Engine::Docker(_) = engine {
        assert_eq!(*bindings, json!({"80/tcp": [{"HostIp": "127.0.0.1", "HostPort": "8080"}]}));
    }
    let id = container.id.clone();
    container.delete();
    assert!(inspect(engine, "container", &id).is_none());
    volume.delete();
}

fn only_a_resources_own_leftovers_are_taken_back(engine: &Engine, provider: &Provider) {
    let container = json!({"name": "left", "image": IMAGE, "network": "none"});
    for (kind, inputs) in [("Volume", json!({"name": "left"})), ("Container", container)] {
        let mut forgotten = provider.resource(kind, "left");
        forgotten.up(inputs.clone());
        provider
            .resource_of(OTHER, kind, "left")
            .refuses(inputs.clone(), &format!("belongs to the workspace {WORKSPACE}"));
        provider.resource(kind, "renamed").refuses(inputs.clone(), "give it `aliases`");
        assert!(forgotten.refresh());
        let mut again = provider.resource(kind, "left");
        again.up(inputs);
        again.delete();
        assert!(inspect(engine, &kind.to_lowercase(), "left").is_none());
    }
}

fn a_container_that_cannot_start_leaves_nothing(engine: &Engine, provider: &Provider) {
    let mut container = provider.resource("Container", "broken");
    container.refuses(json!({"name": "broken", "image": IMAGE, "network": "none", "command": ["/nosuch"]}), "/nosuch");
    let mounts = json!([{"volume": "nosuch", "path": "/data"}]);
    container.refuses(json!({"name": "broken", "image": IMAGE, "mounts": mounts}), "declare it as a Volume");
    container.refuses(json!({"name": "broken", "image": "localhost/nosuch:1", "pull": "never"}), "load it first");
    assert!(inspect(engine, "container", "broken").is_none() && inspect(engine, "volume", "nosuch").is_none());
}

fn objects_made_by_hand_are_imported_unchanged(engine: &Engine, provider: &Provider) {
    engine.run(&["volume", "create", "--label", "by=hand", "handmade"]).ok();
    let mut volume = provider.resource("Volume", "imported");
    volume.refuses(json!({"name": "handmade"}), "adopt it with `import`");
    assert!(!volume.import("hand"));
    assert!(volume.import("handmade"));
    assert_eq!(volume.up(json!({})), Step::Same);

    engine
        .run(&["run", "-d", "--name=handmade", "--network=none", "-eA=1", "-vhandmade:/data", IMAGE, "sleep", "600"])
        .ok();
    let mut container = provider.resource("Container", "imported");
    assert!(container.import("handmade"));
    let mounts = json!([{"volume": "handmade", "path": "/data"}]);
    let inputs =
        json!({"image": IMAGE, "network": "none", "env": {"A": "1"}, "mounts": mounts, "command": ["sleep", "600"]});
    let found = container.outputs.clone();
    assert_eq!(container.up(inputs), Step::Same, "{found}");
    container.delete();
    volume.delete();
    assert!(inspect(engine, "volume", "handmade").is_none());
}
