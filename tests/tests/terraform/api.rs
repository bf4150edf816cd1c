//! A strict stand-in for the part of Coder's HTTP API that takes templates.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Json, Router,
    body::Bytes,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri},
};
use serde::Deserialize;
use serde_json::{Value, json};

pub const TOKEN: &str = "key-id-and-its-secret";

#[derive(Default)]
pub struct Deployment {
    pub organizations: Vec<&'static str>,
    pub files: Vec<Vec<u8>>,
    pub versions: Vec<Version>,
    pub templates: Vec<Template>,
    /// How imports end: `succeeded`, `failed`, or `running` for never.
    pub outcome: &'static str,
    /// How many of the next requests for a log get a gateway's error.
    pub outages: u32,
    pub requests: usize,
}

pub struct Version {
    pub request: NewVersion,
    pub polls: usize,
    pub cancelled: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewVersion {
    pub name: Option<String>,
    pub message: String,
    pub template_id: Option<String>,
    storage_method: String,
    file_id: String,
    provisioner: String,
    pub tags: BTreeMap<String, String>,
    pub user_variable_values: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Template {
    pub name: String,
    pub display_name: Option<String>,
    pub description: Option<String>,
    pub icon: Option<String>,
    template_version_id: String,
    #[serde(skip)]
    pub organization: usize,
}

impl Template {
    pub fn active_version(&self) -> usize {
        index(&self.template_version_id, 'b', usize::MAX).unwrap()
    }
}

pub struct Api {
    pub url: String,
    deployment: Arc<Mutex<Deployment>>,
    _runtime: tokio::runtime::Runtime,
}

impl Api {
    pub fn start() -> Self {
        let deployment = Deployment { organizations: vec!["coder"], outcome: "succeeded", ..Deployment::default() };
        let deployment = Arc::new(Mutex::new(deployment));
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        runtime
            .spawn(axum::serve(listener, Router::new().fallback(serve).with_state(deployment.clone())).into_future());
        Self { url, deployment, _runtime: runtime }
    }

    pub fn deployment(&self) -> MutexGuard<'_, Deployment> {
        self.deployment.lock().unwrap()
    }
}

type Answer = Result<(StatusCode, Json<Value>), (StatusCode, Json<Value>)>;

fn refusal(status: StatusCode, message: impl ToString) -> (StatusCode, Json<Value>) {
    (status, Json(json!({ "message": message.to_string() })))
}

fn invalid(message: impl ToString) -> (StatusCode, Json<Value>) {
    refusal(StatusCode::BAD_REQUEST, message)
}

/// Ids are UUIDs that spell out a kind and a position.
fn id(kind: char, index: usize) -> String {
    format!("{kind}0000000-0000-4000-8000-{index:012}")
}

fn index(text: &str, kind: char, count: usize) -> Result<usize, (StatusCode, Json<Value>)> {
    let index = text.rsplit('-').next().and_then(|digits| digits.parse().ok());
    index.filter(|&index| index < count && id(kind, index) == text).ok_or(refusal(StatusCode::NOT_FOUND, "Not found."))
}

async fn serve(
    State(shared): State<Arc<Mutex<Deployment>>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Answer {
    let mut deployment = shared.lock().unwrap();
    deployment.requests += 1;
    if headers.get("Coder-Session-Token").is_none_or(|token| token != TOKEN) {
        return Err(refusal(StatusCode::UNAUTHORIZED, "Sign in again."));
    }
    let path: Vec<_> = uri.path().strip_prefix("/api/v2/").unwrap_or_default().split('/').collect();
    let content_type = if path == ["files"] { "application/x-tar" } else { "application/json" };
    if !body.is_empty() && headers.get("Content-Type").is_none_or(|given| given != content_type) {
        return Err(invalid("Unsupported content type."));
    }
    deployment.answer(method.as_str(), &path, uri.query().unwrap_or_default(), &body)
}

impl Deployment {
    fn answer(&mut self, method: &str, path: &[&str], query: &str, body: &[u8]) -> Answer {
        let (ok, created) = (|json| Ok((StatusCode::OK, Json(json))), |json| Ok((StatusCode::CREATED, Json(json))));
        match (method, path) {
            ("GET", ["users", "me", "organizations"]) => {
                let all = self.organizations.iter().enumerate();
                ok(all.map(|(at, name)| json!({ "id": id('a', at), "name": name, "is_default": at == 0 })).collect())
            }
            ("POST", ["files"]) => {
                self.files.push(body.to_vec());
                created(json!({ "hash": id('f', self.files.len() - 1) }))
            }
            ("GET", ["organizations", organization, "templates", name]) => {
                let organization = index(organization, 'a', self.organizations.len())?;
                let at = self.templates.iter().position(|one| one.name == *name && one.organization == organization);
                let at = at.ok_or(refusal(StatusCode::NOT_FOUND, "Not found."))?;
                ok(json!({ "id": id('c', at), "active_version_id": self.templates[at].template_version_id }))
            }
            ("POST", ["organizations", organization, "templateversions"]) => {
                index(organization, 'a', self.organizations.len())?;
                let request: NewVersion = serde_json::from_slice(body).map_err(invalid)?;
                if request.storage_method != "file" || request.provisioner != "terraform" {
                    return Err(invalid("Validation failed."));
                }
                if request.name.is_some() && self.versions.iter().any(|other| other.request.name == request.name) {
                    let validations = json!([{ "field": "name", "detail": "This value is already in use." }]);
                    return Err((
                        StatusCode::CONFLICT,
                        Json(json!({ "message": "Taken.", "validations": validations })),
                    ));
                }
                request.template_id.as_ref().map(|template| index(template, 'c', self.templates.len())).transpose()?;
                unpack(&self.files[index(&request.file_id, 'f', self.files.len())?]).map_err(invalid)?;
                self.versions.push(Version { request, polls: 0, cancelled: false });
                created(self.version(self.versions.len() - 1))
            }
            ("GET", ["templateversions", version]) => {
                let at = index(version, 'b', self.versions.len())?;
                self.versions[at].polls += 1;
                ok(self.version(at))
            }
            ("GET", ["templateversions", _, "logs"]) if self.outages > 0 => {
                self.outages -= 1;
                Err((StatusCode::BAD_GATEWAY, Json(Value::Null)))
            }
            ("GET", ["templateversions", version, "logs"]) => {
                let polls = self.versions[index(version, 'b', self.versions.len())?].polls;
                let after: usize =
                    query.strip_prefix("after=").and_then(|id| id.parse().ok()).ok_or(invalid("after"))?;
                let line =
                    |(id, output)| json!({ "id": id, "log_level": "info", "stage": "Importing", "output": output });
                let lines = [(41, "first line"), (45, "last line")].into_iter().take(polls);
                ok(lines.filter(|(id, _)| *id > after).map(line).collect())
            }
            ("PATCH", ["templateversions", version, "cancel"]) => {
                let at = index(version, 'b', self.versions.len())?;
                self.versions[at].cancelled = true;
                ok(json!({ "message": "Cancelled." }))
            }
            ("POST", ["organizations", organization, "templates"]) => {
                let mut template: Template = serde_json::from_slice(body).map_err(invalid)?;
                template.organization = index(organization, 'a', self.organizations.len())?;
                let version = self.imported(&template.template_version_id)?;
                if version.request.template_id.is_some()
                    || template.description.as_ref().is_some_and(|text| text.chars().count() >= 128)
                {
                    return Err(invalid("Validation failed."));
                }
                self.templates.push(template);
                created(json!({ "id": id('c', self.templates.len() - 1) }))
            }
            ("PATCH", ["templates", template, "versions"]) => {
                let at = index(template, 'c', self.templates.len())?;
                let request: BTreeMap<String, String> = serde_json::from_slice(body).map_err(invalid)?;
                if self.imported(&request["id"])?.request.template_id.as_deref() != Some(template) {
                    return Err(invalid("The version belongs to another template."));
                }
                self.templates[at].template_version_id = request["id"].clone();
                ok(json!({ "message": "Updated." }))
            }
            _ => Err(refusal(StatusCode::NOT_FOUND, "Route not found.")),
        }
    }

    fn imported(&self, version: &str) -> Result<&Version, (StatusCode, Json<Value>)> {
        let at = index(version, 'b', self.versions.len())?;
        (self.version(at)["job"]["status"] == "succeeded").then(|| &self.versions[at]).ok_or(invalid("Not imported."))
    }

    fn version(&self, at: usize) -> Value {
        let Version { request, polls, .. } = &self.versions[at];
        let status = ["pending", "running"].get(*polls).unwrap_or(&self.outcome);
        let mut tags = request.tags.clone();
        tags.extend([("scope".into(), "organization".into()), ("owner".into(), String::new())]);
        let mut job = json!({ "status": status, "tags": tags });
        if *status == "failed" {
            job["error"] = "terraform plan: exit status 1".into();
        }
        let name = request.name.clone().unwrap_or(format!("generated{at}"));
        let matched = json!({ "count": u32::from(tags.len() == 2) });
        json!({ "id": id('b', at), "name": name, "job": job, "matched_provisioners": matched })
    }
}

/// The files of an archive with their modes, by Coder's rules: no links, and a folder needs an entry of its own.
pub fn unpack(tar: &[u8]) -> Result<BTreeMap<String, (u32, Vec<u8>)>, String> {
    let (mut files, mut folders) = (BTreeMap::new(), BTreeSet::from([PathBuf::new()]));
    for entry in tar::Archive::new(tar).entries().unwrap() {
        let mut entry = entry.unwrap();
        let (path, kind) = (entry.path().unwrap().into_owned(), entry.header().entry_type());
        if !folders.contains(path.parent().unwrap_or(Path::new("/"))) || !(kind.is_dir() || kind.is_file()) {
            return Err(format!("cannot unpack {}", path.display()));
        }
        if kind.is_dir() {
            folders.insert(path);
            continue;
        }
        let mut content = Vec::new();
        entry.read_to_end(&mut content).unwrap();
        files.insert(path.display().to_string(), (entry.header().mode().unwrap(), content));
    }
    Ok(files)
}
