//! Speaks Pulumi's API directly, for what a CLI is too slow or too polite to do.

use std::sync::LazyLock;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub static RUNTIME: LazyLock<tokio::runtime::Runtime> = LazyLock::new(|| tokio::runtime::Runtime::new().unwrap());

pub fn block<T>(future: impl Future<Output = T>) -> T {
    RUNTIME.block_on(future)
}

/// Keeps no connection open, since tests kill servers.
pub fn request(method: &str, url: &str) -> reqwest::RequestBuilder {
    static HTTP: LazyLock<reqwest::Client> = LazyLock::new(|| {
        reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .pool_max_idle_per_host(0)
            .build()
            .unwrap()
    });
    HTTP.request(method.parse().unwrap(), url)
}

pub fn send(request: reqwest::RequestBuilder) -> Reply {
    block(async {
        let reply = request.send().await.unwrap();
        Reply { status: reply.status().as_u16(), headers: reply.headers().clone(), text: reply.text().await.unwrap() }
    })
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: reqwest::header::HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn is(&self, status: u16, words: &str) {
        assert!(
            self.status == status && self.text.contains(words),
            "expected {status} {words:?}, got {} {}",
            self.status,
            self.text
        );
    }
}

#[derive(Clone)]
pub struct Client {
    pub base: String,
    pub authorization: String,
}

/// An export with `count` resources, for the stack `app/dev`.
pub fn state(count: usize) -> Value {
    let resource = |n| json!({"urn": format!("urn:pulumi:dev::app::a:b:C::r{n}"), "type": "a:b:C"});
    json!({"version": 3, "deployment": {"resources": (0..count).map(resource).collect::<Value>()}})
}

impl Client {
    pub fn request(&self, method: &str, tail: &str) -> reqwest::RequestBuilder {
        request(method, &format!("{}{tail}", self.base)).header("authorization", &self.authorization)
    }

    pub fn call(&self, method: &str, tail: &str, body: Value) -> Reply {
        send(self.request(method, tail).json(&body))
    }

    pub fn get(&self, tail: &str) -> Reply {
        send(self.request("GET", tail))
    }

    pub fn post(&self, tail: &str, body: Value) -> Reply {
        self.call("POST", tail, body)
    }

    pub fn stack(&self, name: &str) -> Self {
        Self { base: format!("{}/stacks/{name}", self.base), ..self.clone() }
    }

    pub fn create(&self, name: &str) -> Reply {
        let (project, stack) = name.rsplit_once('/').unwrap();
        self.post(&format!("/stacks/{project}"), json!({"stackName": stack}))
    }

    /// The same client, sent to another replica.
    pub fn via(&self, url: &str) -> Self {
        Self { base: format!("{url}/api{}", self.base.split_once("/api").unwrap().1), ..self.clone() }
    }

    /// Creates an update of this stack, and gives its path.
    pub fn new_update(&self, dry_run: bool) -> String {
        let created = self.post("/update", json!({"options": {"dryRun": dry_run}})).ok();
        format!("/update/{}", created["updateID"].as_str().unwrap())
    }

    /// Starts an update, and gives a client that holds its lease.
    pub fn start(&self, update: &str) -> Result<Self, Reply> {
        let reply = self.post(update, json!({}));
        if reply.status != 200 {
            return Err(reply);
        }
        let authorization = format!("update-token {}", reply.ok()["token"].as_str().unwrap());
        Ok(Self { base: format!("{}{update}", self.base), authorization })
    }

    pub fn begin(&self) -> Result<Self, Reply> {
        self.start(&self.new_update(false))
    }

    pub fn checkpoint(&self, count: usize) -> Reply {
        self.call("PATCH", "/checkpoint", state(count))
    }

    /// Saves `state(count)` as save number `count`: whole for the first, else as an edit of the one before.
    pub fn delta(&self, count: usize) -> Reply {
        if count == 1 {
            return self.call(
                "PATCH",
                "/checkpointverbatim",
                json!({"sequenceNumber": 1, "untypedDeployment": state(1)}),
            );
        }
        let (at, text) = (state(count - 1).to_string().len() - 3, state(count).to_string());
        let edit =
            json!({"Span": {"start": {"offset": at}, "end": {"offset": at}}, "NewText": text[at..text.len() - 3]});
        let hash = hex::encode(Sha256::digest(&text));
        self.call(
            "PATCH",
            "/checkpointdelta",
            json!({"sequenceNumber": count, "checkpointHash": hash, "deploymentDelta": [edit]}),
        )
    }

    pub fn complete(&self) -> Reply {
        self.post("/complete", json!({"status": "succeeded"}))
    }

    pub fn encrypt(&self, base64: &str) -> Value {
        self.post("/encrypt", json!({"plaintext": base64})).ok()["ciphertext"].take()
    }

    pub fn decrypt(&self, ciphertext: &Value) -> Reply {
        self.post("/decrypt", json!({"ciphertext": ciphertext}))
    }
}
