//! What only the local machine does, and inputs that are refused before any target is asked.

use pulumi_coder_tests::wait_until;
use serde_json::json;

use crate::driver::{Provider, secret};

#[test]
fn a_background_process_outlives_the_provider_and_may_keep_writing() {
    let provider = Provider::start(json!({}));
    let folder = tempfile::tempdir().unwrap();
    let mut command = provider.resource("Command", "agent");
    command.up(json!({
        "create": "(until [ -e go ]; do sleep 0.05; done; head -c 999999 /dev/zero && touch wrote; sleep 600) & echo $$",
        "delete": "kill -TERM -$PULUMI_COMMAND_STDOUT",
        "directory": folder.path(),
    }));
    let group = rustix::process::Pid::from_raw(command.outputs["stdout"].as_str().unwrap().parse().unwrap()).unwrap();
    let next = Provider::start(json!({}));
    let mut command = command.with(&next);
    drop(provider);

    std::fs::write(folder.path().join("go"), "").unwrap();
    wait_until("it has written to its pipe", || folder.path().join("wrote").exists());
    command.delete();
    wait_until("it has ended", || rustix::process::test_kill_process_group(group).is_err());
}

#[test]
fn bad_inputs_are_refused_with_the_way_out() {
    let provider = Provider::start(json!({}));
    let path = provider.sandbox.path("file");
    for (kind, inputs, words) in [
        ("Command", json!({}), "give create, update or delete"),
        ("Command", json!({"create": "t\0r\0"}), "NUL"),
        ("Command", json!({"create": "true", "env": {"A B": ""}}), "use letters, digits and _"),
        ("Command", json!({"create": "true", "env": {"A": "x".repeat(130 << 10)}}), "send it by stdin"),
        ("Command", json!({"create": "true", "timeout": 0}), "above 0"),
        ("Command", json!({"create": "true", "target": {}}), "one of docker, kubernetes, lxd"),
        ("Command", json!({"create": "true", "target": {"docker": {"container": "../info"}}}), "start with a letter"),
        ("Command", json!({"create": "true", "target": {"kubernetes": {"selector": ""}}}), "is empty"),
        ("Command", json!({"create": "true", "target": {"kubernetes": {}}}), "exactly one of pod and selector"),
        ("File", json!({"path": "relative", "content": ""}), "absolute path"),
        ("File", json!({"path": path}), "exactly one of content"),
        ("File", json!({"path": path, "content": "", "source": "x"}), "exactly one of content"),
        ("File", json!({"path": path, "contentBase64": secret("not base64: sesame")}), "is not base64"),
        ("File", json!({"path": path, "content": "", "mode": "rw-"}), "octal text"),
        ("File", json!({"path": path, "content": "", "mode": 0o644}), "in decimal"),
        ("File", json!({"path": path, "content": "", "owner": "a:b:c"}), "user:group"),
        ("File", json!({"path": path, "source": "missing"}), "cannot read `source` missing"),
        ("Volume", json!({"name": "my home"}), "start with a letter"),
        ("Volume", json!({"labels": {"pulumi-coder.workspace": "x"}}), "marks ownership"),
        ("Container", json!({"image": "https://registry.example/a"}), "give a reference"),
        ("Container", json!({"image": "a", "env": {"TOKEN=sesame": ""}}), "map names to values"),
        ("Container", json!({"image": "a", "memory": 2}), "give MiB"),
        ("Container", json!({"image": "a", "mounts": [{"path": "/a"}]}), "exactly one of volume and hostPath"),
        ("Container", json!({"image": "a", "hostConfig": {"capAdd": ["X"]}}), "is not a setting"),
        ("Volume", json!({}), "set the provider's `dockerHost`"),
    ] {
        let message = provider.resource(kind, "bad").refuses(inputs, words);
        assert!(!message.contains("sesame"), "{message}");
    }
    assert!(!path.exists());
}
