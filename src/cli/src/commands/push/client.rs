//! The part of Coder's HTTP API that uploads a template.

use std::{collections::BTreeMap, time::Duration};

use anyhow::{Context, Result, bail};
use reqwest::{Method, RequestBuilder, Response, StatusCode, Url, header, redirect::Policy};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::login::Login;

pub struct Client {
    http: reqwest::Client,
    url: Url,
}

#[derive(Deserialize)]
pub struct Organization {
    pub id: String,
    pub name: String,
}

#[derive(Deserialize)]
pub struct Template {
    pub id: String,
    pub active_version_id: String,
}

#[derive(Deserialize)]
pub struct Version {
    pub id: String,
    pub name: String,
    pub job: ImportJob,
    pub matched_provisioners: Option<Matched>,
}

#[derive(Deserialize)]
pub struct ImportJob {
    pub status: String,
    #[serde(default)]
    pub error: String,
    #[serde(default)]
    pub error_code: String,
    pub tags: Option<BTreeMap<String, String>>,
}

/// How many provisioners have a job's tags.
#[derive(Deserialize)]
pub struct Matched {
    pub count: u32,
}

#[derive(Deserialize)]
pub struct LogLine {
    pub id: i64,
    pub log_level: String,
    pub stage: String,
    pub output: String,
}

impl Client {
    pub fn new(login: &Login) -> Result<Self> {
        let headers = [(header::HeaderName::from_static("coder-session-token"), login.token.clone())];
        let http = reqwest::Client::builder()
            .default_headers(headers.into_iter().collect())
            .user_agent(concat!("pulumi-coder/", env!("CARGO_PKG_VERSION")))
            // A redirect would carry the token along to wherever it leads.
            .redirect(Policy::none())
            .connect_timeout(Duration::from_secs(20))
            .timeout(Duration::from_secs(120))
            .build()?;
        Ok(Self { http, url: login.url.clone() })
    }

    /// The organization called `wanted`, or else the user's only one.
    pub async fn organization(&self, wanted: Option<&str>) -> Result<Organization> {
        let request = self.request(Method::GET, &["users", "me", "organizations"]);
        let mut all: Vec<Organization> = self.json("list your organizations", request).await?;
        let names = all.iter().map(|one| one.name.as_str()).collect::<Vec<_>>().join(", ");
        all.retain(|one| wanted.is_none_or(|wanted| one.id == wanted || one.name.eq_ignore_ascii_case(wanted)));
        match (all.pop(), all.is_empty()) {
            (Some(only), true) => Ok(only),
            _ => bail!("choose one of your organizations with --org: {names}"),
        }
    }

    pub async fn template(&self, organization: &str, name: &str) -> Result<Option<Template>> {
        let request = self.request(Method::GET, &["organizations", organization, "templates", name]);
        let response = self.send(request).await?;
        if response.status() == StatusCode::NOT_FOUND {
            return Ok(None);
        }
        self.decode("look up the template", response).await.map(Some)
    }

    /// Returns the file's id.
    pub async fn upload(&self, tar: Vec<u8>) -> Result<String> {
        #[derive(Deserialize)]
        struct Uploaded {
            hash: String,
        }
        let request =
            self.request(Method::POST, &["files"]).header(header::CONTENT_TYPE, "application/x-tar").body(tar);
        Ok(self.json::<Uploaded>("store the archive", request).await?.hash)
    }

    pub async fn create_version(&self, organization: &str, version: &Value) -> Result<Version> {
        let request = self.request(Method::POST, &["organizations", organization, "templateversions"]);
        self.json("create the version", request.json(version)).await
    }

    pub async fn version(&self, id: &str) -> Result<Version> {
        self.json("read the version", self.request(Method::GET, &["templateversions", id])).await
    }

    pub async fn logs(&self, version: &str, after: i64) -> Result<Vec<LogLine>> {
        let request = self.request(Method::GET, &["templateversions", version, "logs"]).query(&[("after", after)]);
        Ok(self.json::<Option<_>>("read the import's log", request).await?.unwrap_or_default())
    }

    pub async fn cancel(&self, version: &str) -> Result<()> {
        self.call("cancel the import", self.request(Method::PATCH, &["templateversions", version, "cancel"])).await
    }

    pub async fn create_template(&self, organization: &str, template: &Value) -> Result<()> {
        let request = self.request(Method::POST, &["organizations", organization, "templates"]);
        self.call("create the template", request.json(template)).await
    }

    pub async fn activate(&self, template: &str, version: &str) -> Result<()> {
        let request = self.request(Method::PATCH, &["templates", template, "versions"]);
        self.call("activate the version", request.json(&json!({ "id": version }))).await
    }

    fn request(&self, method: Method, path: &[&str]) -> RequestBuilder {
        let mut url = self.url.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.clear().extend(["api", "v2"]).extend(path);
        }
        self.http.request(method, url)
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response> {
        request.send().await.map_err(reqwest::Error::without_url).with_context(|| format!("cannot reach {}", self.url))
    }

    async fn call(&self, purpose: &str, request: RequestBuilder) -> Result<()> {
        self.accepted(purpose, self.send(request).await?).await.map(drop)
    }

    async fn json<T: DeserializeOwned>(&self, purpose: &str, request: RequestBuilder) -> Result<T> {
        self.decode(purpose, self.send(request).await?).await
    }

    async fn decode<T: DeserializeOwned>(&self, purpose: &str, response: Response) -> Result<T> {
        let answer = self.accepted(purpose, response).await?.json().await;
        answer.with_context(|| format!("cannot {purpose}: {} does not answer as Coder does", self.url))
    }

    async fn accepted(&self, purpose: &str, response: Response) -> Result<Response> {
        let (status, url) = (response.status(), &self.url);
        match status {
            _ if status.is_success() => return Ok(response),
            StatusCode::UNAUTHORIZED => bail!("{url} refused the session token; run `coder login {url}` again"),
            _ if status.is_redirection() => bail!("{url} redirects elsewhere; use Coder's own access URL"),
            _ => {}
        }
        let body: Value = response.json().await.unwrap_or_default();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let fields = body["validations"].as_array().into_iter().flatten();
        let fields = fields.map(|field| format!("{}: {}", text(&field["field"]), text(&field["detail"])));
        let reasons = [text(&body["message"]), text(&body["detail"])].into_iter().chain(fields);
        let reasons: String = reasons.filter(|line| !line.is_empty()).map(|line| format!("\n  {line}")).collect();
        bail!("Coder refused to {purpose} ({status}){reasons}")
    }
}
