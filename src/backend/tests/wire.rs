//! The wire format, against the smallest store that serves an update.
#![allow(clippy::unwrap_used)]

use std::io::Write;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use axum::{body::Body, http::Request};
use pulumi_coder_backend::*;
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

/// Sends `body` gzipped to a path under the stack, with the kind of token that the path takes.
async fn call(store: &Arc<Memory>, method: &str, tail: &str, body: impl ToString) -> (u16, Value) {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(body.to_string().as_bytes()).unwrap();
    let request = Request::builder()
        .method(method)
        .uri(format!("/api/stacks/o/p/s{tail}"))
        .header("authorization", if tail.starts_with("/update/1/") { "update-token t" } else { "token t" })
        .header("content-encoding", "gzip");
    let reply = router(store.clone()).oneshot(request.body(Body::from(gzip.finish().unwrap())).unwrap()).await.unwrap();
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
