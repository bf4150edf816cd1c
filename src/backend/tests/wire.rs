//! The wire format, against the smallest store that serves an update.
#![allow(clippy::unwrap_used)]

use std::io::Write;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use axum::{body::Body, http::Request};
use proptest::prelude::*;
use pulumi_coder_backend::*;
use pulumi_coder_mutate::{self as mutate, SECRET};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tower::ServiceExt;

#[derive(Default)]
struct Memory(Mutex<Vec<Checkpoint>>);

#[async_trait]
impl Store for Memory {
    type Caller = ();
    type Lease = ();

    fn capabilities(&self) -> Capabilities {
        Capabilities { deltas_from: Some(0), max_body: 4096, ..Default::default() }
    }
    async fn authenticate(&self, token: &str) -> Result<()> {
        if token == "t" { Ok(()) } else { Err(Error::unauthorized("no")) }
    }
    async fn authenticate_lease(&self, _: &str, token: &str) -> Result<()> {
        self.authenticate(token).await
    }
    async fn user(&self, _: &()) -> Result<User> {
        Ok(User { login: "me".into(), ..Default::default() })
    }
    async fn stack(&self, _: &(), name: &StackName) -> Result<Stack> {
        Ok(Stack { name: StackName { stack: "other".into(), ..name.clone() }, ..Default::default() })
    }
    async fn export(&self, _: &(), _: &StackName, _: Option<i64>) -> Result<Deployment> {
        Ok(self.0.lock().unwrap().last().map_or_else(Deployment::empty, |last| last.deployment.clone()))
    }
    async fn encrypt(&self, _: &(), _: &StackName, texts: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        Ok(texts)
    }
    async fn decrypt(&self, _: &(), _: &StackName, texts: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        Ok(texts)
    }
    async fn create_update(&self, _: &(), _: &StackName, update: NewUpdate) -> Result<String> {
        Ok(format!("{}-{}", update.kind.as_str(), update.dry_run))
    }
    async fn start_update(&self, _: &(), _: &StackName, _: &str, request: StartUpdate) -> Result<Started> {
        Ok(Started { version: 1, token: "t".into(), journal_version: request.journal_version })
    }
    async fn checkpoint(&self, _: &(), checkpoint: Checkpoint) -> Result<()> {
        self.0.lock().unwrap().push(checkpoint);
        Ok(())
    }
    async fn last_verbatim(&self, _: &()) -> Result<Option<Verbatim>> {
        Ok(self.0.lock().unwrap().last().and_then(|last| last.verbatim.clone()))
    }
}

fn gzip(text: &str) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    gzip.finish().unwrap()
}

async fn call(store: &Arc<Memory>, method: &str, tail: &str, body: impl ToString) -> (u16, Value) {
    send(store, method, tail, gzip(&body.to_string())).await
}

/// Sends a gzipped body to a path under the stack, with the kind of token that the path takes.
async fn send(store: &Arc<Memory>, method: &str, tail: &str, body: Vec<u8>) -> (u16, Value) {
    let request = Request::builder()
        .method(method)
        .uri(format!("/api/stacks/o/p/s{tail}"))
        .header("authorization", if tail.starts_with("/update/1/") { "update-token t" } else { "token t" })
        .header("content-encoding", "gzip");
    let reply = router(store.clone()).oneshot(request.body(Body::from(body)).unwrap()).await.unwrap();
    let status = reply.status().as_u16();
    (status, serde_json::from_slice(&axum::body::to_bytes(reply.into_body(), 1 << 20).await.unwrap()).unwrap())
}

#[tokio::test]
async fn replies_have_the_fields_that_the_cli_reads() {
    let store = Arc::default();
    for (method, tail, request, field, expected) in [
        ("GET", "", json!(null), "stackName", json!("other")),
        ("GET", "/export", json!(null), "version", json!(3)),
        ("GET", "/export/2", json!(null), "version", json!(3)),
        ("POST", "/encrypt", json!({"plaintext": "YQ=="}), "ciphertext", json!("YQ==")),
        ("POST", "/decrypt", json!({"ciphertext": null}), "plaintext", json!("")),
        ("POST", "/batch-decrypt", json!({"ciphertexts": null}), "plaintexts", json!({})),
        ("POST", "/batch-decrypt", json!({"ciphertexts": ["YQ=="]}), "plaintexts", json!({"YQ==": "YQ=="})),
        ("POST", "/destroy", json!({"config": null, "options": {"dryRun": true}}), "updateID", json!("destroy-true")),
        ("POST", "/preview", json!({}), "updateID", json!("preview-true")),
        ("POST", "/update/1", json!({"journalVersion": 1}), "journalVersion", json!(1)),
        ("POST", "/update/1/renew_lease", json!({"token": ""}), "token", json!("t")),
        ("POST", "/rename", json!({"newName": "x"}), "code", json!(400)),
        ("GET", "/updates/latest", json!(null), "code", json!(404)),
        ("GET", "/export/x", json!(null), "code", json!(400)),
        ("GET", "/nothing", json!(null), "code", json!(404)),
        ("PUT", "/export", json!(null), "code", json!(405)),
    ] {
        let (_, reply) = call(&store, method, tail, request).await;
        assert_eq!(reply[field], expected, "{method} {tail}: {reply}");
    }
}

#[tokio::test]
async fn a_checkpoint_keeps_its_text_and_features() {
    let store = Arc::<Memory>::default();
    let state = r#"{"version":4,"features":["views"],"deployment":{"n": 1.50}}"#;
    assert_eq!(call(&store, "PATCH", "/update/1/checkpoint", state).await.0, 200);
    assert_eq!(store.0.lock().unwrap()[0].deployment.to_export(), state.as_bytes());
}

#[tokio::test]
async fn the_limit_applies_after_decompression() {
    let state = json!({"version": 3, "deployment": {"padding": "x".repeat(5000)}});
    assert_eq!(call(&Arc::default(), "PATCH", "/update/1/checkpoint", state).await.0, 413);
}

#[tokio::test]
async fn a_parse_error_quotes_no_value() {
    let (status, reply) = call(&Arc::default(), "POST", "/batch-encrypt", json!({"plaintexts": "hunter2"})).await;
    assert_eq!(status, 400);
    assert!(!reply.to_string().contains("hunter2"), "{reply}");
}

#[tokio::test]
async fn a_delta_applies_once_and_only_to_its_base() {
    let store = Arc::<Memory>::default();
    let (before, after) = (r#"{"version":3,"deployment":{"a":1}}"#, r#"{"version":3,"deployment":{"a":"é"}}"#);
    let delta = |sequence: u32, start: usize, end: usize, text: &str| {
        let span = json!({"uri": "", "start": {"offset": start}, "end": {"offset": end}});
        json!({"sequenceNumber": sequence, "checkpointHash": hex::encode(Sha256::digest(after)),
            "deploymentDelta": [{"Span": span, "NewText": text}]})
    };
    let send = async |body| call(&store, "PATCH", "/update/1/checkpointdelta", body).await.0;
    assert_eq!(send(delta(2, 31, 32, "\"é\"")).await, 400, "there is no base yet");
    let verbatim = format!(r#"{{"version":3,"untypedDeployment":{before},"sequenceNumber":1}}"#);
    assert_eq!(call(&store, "PATCH", "/update/1/checkpointverbatim", verbatim).await.0, 200);
    for bad in [delta(3, 31, 32, "\"é\""), delta(2, 31, 32, "2"), delta(2, 31, 99, ""), delta(2, 32, 31, "")] {
        assert_eq!(send(bad).await, 400);
    }
    assert_eq!(send(delta(2, 31, 32, "\"é\"")).await, 200);
    assert_eq!(send(delta(2, 31, 32, "\"é\"")).await, 200);
    let saved = store.0.lock().unwrap();
    assert_eq!(saved.len(), 2);
    assert_eq!(saved[1].deployment.json, r#"{"a":"é"}"#);
}

/// A path, and a sound or damaged body for it.
fn requests() -> impl Strategy<Value = (&'static str, &'static str, Vec<u8>)> {
    let state = json!({"version": 4, "features": ["views"], "deployment": {"resources": [{"token": SECRET}]}});
    let edit = json!({"Span": {"start": {"offset": 27}, "end": {"offset": 27}}, "NewText": "\"a\":1"});
    let hash = hex::encode(Sha256::digest(r#"{"version":3,"deployment":{"a":1}}"#));
    let samples = [
        ("PATCH", "/update/1/checkpoint", state.clone()),
        ("PATCH", "/update/1/checkpointverbatim", json!({"sequenceNumber": 2, "untypedDeployment": state})),
        (
            "PATCH",
            "/update/1/checkpointdelta",
            json!({"sequenceNumber": 2, "checkpointHash": hash, "deploymentDelta": [edit]}),
        ),
        ("POST", "/batch-encrypt", json!({"plaintexts": ["YQ==", SECRET]})),
        ("POST", "/update", json!({"config": {"a": SECRET}, "options": {"dryRun": true}, "metadata": {"message": ""}})),
    ];
    prop::strategy::Union::new(samples.map(|(method, tail, body)| {
        let damaged_gzip = mutate::bytes([gzip(&body.to_string())]);
        (
            Just(method),
            Just(tail),
            prop_oneof![4 => mutate::json_text([body]).prop_map(|text| gzip(&text)), 1 => damaged_gzip],
        )
    }))
}

proptest! {
    #[test]
    fn fuzz_requests((method, tail, body) in requests()) {
        let store = Arc::<Memory>::default();
        let (status, reply) = tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            let first = r#"{"sequenceNumber":1,"untypedDeployment":{"version":3,"deployment":{}}}"#;
            assert_eq!(call(&store, "PATCH", "/update/1/checkpointverbatim", first).await.0, 200);
            send(&store, method, tail, body).await
        });
        let saved = store.0.lock().unwrap();
        prop_assert!(status == 200 || [400, 413].contains(&status) && saved.len() == 1, "{status} {reply}");
        prop_assert!(status == 200 || !reply.to_string().contains(SECRET), "{reply}");
        let last = &saved[saved.len() - 1].deployment;
        prop_assert_eq!(&Deployment::from_export(&last.to_export().into()).unwrap(), last);
    }

    #[test]
    fn fuzz_deltas_give_no_more_than_they_were_given(delta in mutate::json_text([json!([
        {"Span": {"start": {"offset": 1}, "end": {"offset": 3}}, "NewText": "é"},
        {"Span": {"start": {"offset": 5}, "end": {"offset": 10}}, "NewText": SECRET},
    ])])) {
        match apply_delta(b"0123456789", delta.as_bytes()) {
            Ok(text) => prop_assert!(text.len() <= 10 + delta.len()),
            Err(error) => prop_assert!(!error.message.contains(SECRET), "{error}"),
        }
    }
}
