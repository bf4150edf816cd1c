//! Damaged states, exports and journals: each is refused with no secret in the message, or works like a sound one.

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::Compression;
use proptest::prelude::*;
use pulumi_coder_model::Transition;
use pulumi_coder_mutate::{self as mutate, SECRET};
use serde_json::{Value, json};

use crate::{
    Deployment, Project, Result, State,
    state::{Writer, gzip},
    takeover,
};

fn urn(kind: &str, name: &str) -> String {
    format!("urn:pulumi:s::p::{kind}::{name}")
}

/// `in_transit` gives the secrets as the engine sends them, and not as a state or an export has them.
fn deployment(in_transit: bool) -> Value {
    let mut secret = json!({ "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270" });
    let plaintext = json!(SECRET).to_string();
    if in_transit {
        secret["ciphertext"] = BASE64_STANDARD.encode(plaintext).into();
    } else {
        secret["plaintext"] = plaintext.into();
    }
    let (stack, provider) = (urn("pulumi:pulumi:Stack", "p-s"), urn("pulumi:providers:gcp", "default"));
    let (agent, disk) = (urn("coder:index:Agent", "main"), urn("gcp:compute/disk:Disk", "home"));
    let home = json!({
        "urn": disk, "type": "gcp:compute/disk:Disk", "custom": true, "id": "1", "parent": stack, "protect": true,
        "provider": format!("{provider}::0"), "dependencies": [agent], "propertyDependencies": { "key": [agent] },
        "aliases": [urn("gcp:compute/disk:Disk", "old")], "inputs": { "key": secret },
    });
    json!({
        "resources": [
            { "urn": stack, "type": "pulumi:pulumi:Stack", "outputs": { "key": secret } },
            { "urn": provider, "type": "pulumi:providers:gcp", "custom": true, "id": "0", "inputs": { "token": secret } },
            { "urn": agent, "type": "coder:index:Agent", "custom": true, "id": "2", "parent": stack,
              "outputs": { "os": "linux", "arch": "amd64", "token": secret } },
            home,
        ],
        "pending_operations": [{ "type": "creating", "resource": home }],
    })
}

fn envelope(gzipped: &[u8]) -> Value {
    json!({
        "format": "pulumi-coder-state", "format_version": 1, "lineage": "l", "serial": 1, "grew_from": "",
        "workspace": { "transition": "start", "parameters": { "password": SECRET } },
        "provider_variables": { "token": SECRET }, "terraform_backup": "AAAA",
        "pending_imports": [{ "address": "disk.home", "name": "home", "type": null, "id": "1" }],
        "deployment": BASE64_STANDARD.encode(gzipped),
    })
}

fn packed(text: &str) -> Vec<u8> {
    gzip(text.as_bytes(), Compression::fast())
}

fn states() -> impl Strategy<Value = String> {
    let sound = packed(&deployment(true).to_string());
    prop_oneof![
        1 => mutate::json_text([envelope(&sound)]),
        1 => mutate::bytes([sound]).prop_map(|gzipped| envelope(&gzipped).to_string()),
        4 => mutate::json_text([true, false].map(deployment)).prop_map(|text| envelope(&packed(&text)).to_string()),
    ]
}

fn journal() -> Value {
    let (base, home) = (deployment(true), deployment(true)["resources"][3].take());
    json!({ "entries": [
        { "kind": 5, "operationID": 0, "newSnapshot": base },
        { "kind": 3, "operationID": 1, "removeOld": 3, "state": home },
        { "kind": 7, "operationID": 0 },
        { "kind": 0, "operationID": 2, "operation": { "type": "creating", "resource": home } },
        { "kind": 1, "operationID": 2, "state": home, "deleteOld": 3 },
        { "kind": 4, "operationID": 3, "state": home, "removeNew": 2 },
        { "kind": 1, "operationID": 4, "removeOld": 3, "pendingReplacementNew": 2 },
        { "kind": 8, "operationID": 0, "extensionRef": "a", "extension": {} },
        { "kind": 9, "operationID": 0, "snippets": [] },
    ]})
}

fn terraform_state() -> Value {
    let instances = json!([{ "index_key": 0, "attributes": { "id": "1", "password": SECRET } }]);
    let home = json!({ "mode": "managed", "type": "disk", "name": "home", "instances": instances });
    json!({ "version": 4, "terraform_version": "1.9.0", "lineage": "l", "resources": [home] })
}

#[track_caller]
fn accepted<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().contains(SECRET), "{error}")).ok()
}

/// Does to `state` what builds and the `state` commands do, and asserts that it can be stored and opened again.
fn exercise(mut state: State) {
    let _ = (state.graph(), state.deployment.identity(), state.deployment.to_export());
    accepted(state.terraform_backup());
    accepted(state.deployment.forget("main"));
    state.deployment.add_secrets_to(&Default::default());
    state.deployment.release();
    state.deployment.protect(|resource| resource.is_real());
    state.deployment.adopt_provider_config(&[("gcp:zone".into(), "a".into())].into());
    state.note_provider_variables(&[("token".into(), SECRET.into())].into());
    state.rotate_variables(&[("token".into(), "rotated".into())].into());
    crate::plugins::Plugin::named_by_state(&state.deployment);
    takeover::settle(&mut state);
    let reopened = State::open(&state.to_bytes()).unwrap().unwrap();
    assert_eq!(reopened.deployment.resources().count(), state.deployment.resources().count());
}

fn replay(batch: &str) -> Option<State> {
    let folder = tempfile::tempdir().unwrap();
    let mut writer =
        Writer::new(folder.path().join("state"), Default::default(), Deployment::default(), Default::default());
    accepted(writer.journal(batch.as_bytes()));
    accepted(writer.finish())?
}

fn take_over(state: &str) -> Option<State> {
    let folder = tempfile::tempdir().unwrap();
    let project = "{name: t, runtime: python, takeover: {import: {disk.home: home}}}";
    std::fs::write(folder.path().join("Pulumi.yaml"), project).unwrap();
    let (state, project) = (accepted(State::open(state.as_bytes()))??, Project::read(folder.path()).unwrap());
    accepted(takeover::begin(state, Some(&project), Transition::Start))
}

#[test]
fn the_samples_are_sound_however_they_were_saved() {
    let state = format!("{:#}\n", envelope(&packed(&deployment(true).to_string())));
    for (form, bytes) in mutate::saved_forms(&state) {
        assert_eq!(State::open(&bytes).unwrap().unwrap().deployment.resources().count(), 4, "{form}");
    }
    assert_eq!(replay(&journal().to_string()).unwrap().deployment.resources().count(), 4);
    assert!(!take_over(&terraform_state().to_string()).unwrap().header.pending_imports.is_empty());
}

#[test]
fn a_state_that_unpacks_past_the_limit_is_refused() {
    let bomb = envelope(&packed(&" ".repeat(1 << 20)).repeat(300)).to_string();
    assert!(State::open(bomb.as_bytes()).err().unwrap().to_string().contains("larger than the limit"));
}

proptest! {
    #[test]
    fn fuzz_states(text in states()) {
        accepted(State::open(text.as_bytes())).flatten().into_iter().for_each(exercise);
    }

    #[test]
    fn fuzz_imported_exports(text in mutate::json_text([json!({ "version": 3, "deployment": deployment(false) })])) {
        accepted(Deployment::from_export(&text)).map(State::adopt).into_iter().for_each(exercise);
    }

    #[test]
    fn fuzz_journals(batch in mutate::json_text([journal()])) {
        replay(&batch).into_iter().for_each(exercise);
    }

    #[test]
    fn fuzz_terraform_states(text in mutate::json_text([terraform_state()])) {
        if let Some(state) = take_over(&text) {
            prop_assert_eq!(state.terraform_backup().unwrap(), text.trim_start_matches('\u{feff}').as_bytes());
        }
    }
}
