//! Many updates at once, from clients that make the CLI's calls. A hundred real CLIs would need over 10 GB.

use std::sync::Arc;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::sync::Barrier;

use crate::{Result, TOKEN};

#[derive(Clone)]
pub struct Api {
    http: reqwest::Client,
    base: String,
    authorization: String,
}

impl Api {
    pub fn new(url: &str) -> Result<Self> {
        let http = reqwest::Client::builder().no_proxy().build()?;
        Ok(Self { http, base: format!("{url}/api/stacks/admin/app"), authorization: format!("token {TOKEN}") })
    }

    async fn call(&self, method: &str, tail: &str, body: impl ToString) -> Result<Value> {
        let request = self.http.request(method.parse()?, format!("{}{tail}", self.base)).body(body.to_string());
        Ok(request.header("authorization", &self.authorization).send().await?.error_for_status()?.json().await?)
    }

    pub async fn create(&self, name: &str, export: String) -> Result<()> {
        self.call("POST", "", json!({ "stackName": name })).await?;
        self.call("POST", &format!("/{name}/import"), export).await.map(drop)
    }
}

/// Every update holds its lock before any saves. Each then changes every resource of `export`, one checkpoint apiece.
pub async fn run(url: &str, updates: usize, export: &Value) -> Result<usize> {
    let (api, text, line) = (Api::new(url)?, export.to_string(), Arc::new(Barrier::new(updates)));
    let mut running = tokio::task::JoinSet::new();
    for n in 0..updates {
        api.create(&format!("s{n}"), text.clone()).await?;
    }
    for n in 0..updates {
        running.spawn(update(Api { base: format!("{}/s{n}", api.base), ..api.clone() }, text.clone(), line.clone()));
    }
    let mut saves = 0;
    while let Some(done) = running.join_next().await {
        saves += done??;
    }
    Ok(saves)
}

async fn update(stack: Api, mut text: String, line: Arc<Barrier>) -> Result<usize> {
    let created = stack.call("POST", "/update", "{}").await?;
    let path = format!("/update/{}", created["updateID"].as_str().ok_or("no id")?);
    let started = stack.call("POST", &path, "{}").await?;
    let authorization = format!("update-token {}", started["token"].as_str().ok_or("no token")?);
    let lease = Api { base: stack.base.clone() + &path, authorization, ..stack.clone() };
    line.wait().await;
    stack.call("GET", "/export", "").await?;
    lease.call("PATCH", "/checkpointverbatim", format!(r#"{{"sequenceNumber":1,"untypedDeployment":{text}}}"#)).await?;
    let places: Vec<_> = text.match_indices("key0").map(|(at, _)| at).collect();
    for (sequence, at) in (2..).zip(&places) {
        text.replace_range(*at..at + 4, "KEY0");
        let edit = json!({ "Span": { "start": { "offset": at }, "end": { "offset": at + 4 } }, "NewText": "KEY0" });
        let hash = hex::encode(Sha256::digest(&text));
        let delta = json!({ "sequenceNumber": sequence, "checkpointHash": hash, "deploymentDelta": [edit] });
        lease.call("PATCH", "/checkpointdelta", delta).await?;
        if sequence % 25 == 0 {
            let event = |n| json!({ "sequence": sequence * 2 + n, "stdoutEvent": { "message": "x".repeat(2000) } });
            lease.call("POST", "/events/batch", json!({ "events": (0..50).map(event).collect::<Value>() })).await?;
        }
    }
    lease.call("POST", "/complete", json!({ "status": "succeeded" })).await?;
    assert_eq!(stack.call("GET", "/export", "").await?, serde_json::from_str::<Value>(&text)?);
    Ok(places.len() + 1)
}
