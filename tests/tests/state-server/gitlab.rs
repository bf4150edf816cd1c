//! A strict stand-in for GitLab: each kind of token reaches only the calls that GitLab documents for it.
//!
//! Project 1 is `acme/infra` and project 2 is `other/site`. Tokens spell who they are: `glpat-USER-SCOPE`,
//! `glcbt-USER-PROJECT`, and `oauth-USER` from signing in.

use std::collections::HashMap;
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use axum::extract::{Form, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Json, Redirect, Response};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use ring::rsa::{KeyPair, PublicKeyComponents};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::client::{RUNTIME, block};
use crate::site::{Server, Site, free_port};

/// Each user's name, project and access level. The id is the position, from 1.
const USERS: [(&str, u64, u64); 8] = [
    ("guest", 1, 10),
    ("reporter", 1, 20),
    ("developer", 1, 30),
    ("maintainer", 1, 40),
    ("owner", 1, 50),
    ("outsider", 2, 50),
    ("project_1_bot", 1, 40),
    ("lapsed", 1, 50),
];
const ROLES: [(&str, u64); 5] = [("guest", 10), ("reporter", 20), ("developer", 30), ("maintainer", 40), ("owner", 50)];

/// A PKCS #1 key.
static KEY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let pem =
        Command::new("openssl").args(["genrsa", "-traditional", "2048"]).output().expect("openssl is installed").stdout;
    let body: String = String::from_utf8(pem).unwrap().lines().filter(|line| !line.starts_with('-')).collect();
    base64::prelude::BASE64_STANDARD.decode(body).unwrap()
});

#[derive(Default)]
pub struct World {
    url: String,
    /// The status of every reply, during an outage.
    pub outage: Option<u16>,
    pub no_agents_call: bool,
    pub jobs_ended: bool,
    /// Whether `acme/infra` now names project 2.
    pub path_reused: bool,
    pub calls: usize,
    /// The query of the sign-in that is under way.
    authorizing: Option<HashMap<String, String>>,
}

pub struct GitLab {
    pub url: String,
    world: Arc<Mutex<World>>,
}

impl GitLab {
    pub fn start() -> Self {
        let listener = block(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let world = Arc::new(Mutex::new(World { url: url.clone(), ..Default::default() }));
        RUNTIME
            .spawn(axum::serve(listener, axum::Router::new().fallback(answer).with_state(world.clone())).into_future());
        Self { url, world }
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }

    /// A server that asks this GitLab at every request, unless `settings` say otherwise.
    pub fn serve(&self, site: &Site, settings: &[(&str, &str)]) -> Server {
        let mut command = site.command(&["--gitlab-url", &self.url, "--gitlab-client-id", "app"]);
        for (name, value) in [("CACHE_SECONDS", "0"), ("CLIENT_SECRET", "app-secret")].iter().chain(settings) {
            command.env(format!("PULUMI_STATE_SERVER_GITLAB_{name}"), value);
        }
        Server::start(command, free_port())
    }

    /// A signed ID token for a job of `user` on a protected branch of their project, with some claims replaced.
    pub fn id_token(&self, server: &Server, user: &str, replaced: Value) -> String {
        let (id, project, level) = find(user).unwrap();
        let now = jsonwebtoken::get_current_timestamp();
        let mut claims = json!({
            "iss": self.url, "aud": server.url, "sub": "project_path:x:ref_type:branch:ref:main",
            "exp": now + 3600, "nbf": now - 5, "iat": now, "runner_id": 1,
            "project_id": project.to_string(), "job_project_id": project.to_string(), "project_path": path(project),
            "user_id": id.to_string(), "user_login": user, "user_access_level": roles(level).last(),
            "pipeline_id": "700", "job_id": "9001", "ref": "main", "ref_type": "branch", "ref_protected": "true",
        });
        claims.as_object_mut().unwrap().extend(replaced.as_object().unwrap().clone());
        let header = Header { kid: Some("key-1".into()), ..Header::new(Algorithm::RS256) };
        jsonwebtoken::encode(&header, &claims, &EncodingKey::from_rsa_der(&KEY)).unwrap()
    }
}

fn find(user: &str) -> Option<(usize, u64, u64)> {
    USERS.iter().zip(1..).find(|(known, _)| known.0 == user).map(|(known, id)| (id, known.1, known.2))
}

fn path(project: u64) -> &'static str {
    if project == 1 { "acme/infra" } else { "other/site" }
}

fn roles(level: u64) -> Vec<&'static str> {
    ROLES.iter().filter(|role| role.1 <= level).map(|role| role.0).collect()
}

async fn answer(
    State(world): State<Arc<Mutex<World>>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    Form(form): Form<HashMap<String, String>>,
) -> Response {
    let mut world = world.lock().unwrap();
    world.calls += 1;
    let reply = match (world.outage, method.as_str(), uri.path()) {
        (Some(status), ..) => Err(status),
        (_, "GET", "/.well-known/openid-configuration") => {
            Ok(json!({"jwks_uri": format!("{}/oauth/discovery/keys", world.url)}))
        }
        (_, "GET", "/oauth/discovery/keys") => {
            let key = PublicKeyComponents::<Vec<u8>>::from(KeyPair::from_der(&KEY).unwrap().public());
            Ok(json!({"keys": [{"kty": "RSA", "kid": "key-1", "n": BASE64.encode(key.n), "e": BASE64.encode(key.e)}]}))
        }
        (_, "GET", "/oauth/authorize") if form["client_id"] == "app" && form["response_type"] == "code" => {
            let back = format!("{}?code=the-code&state={}", form["redirect_uri"], form["state"]);
            world.authorizing = Some(form);
            return Redirect::to(&back).into_response();
        }
        (_, "POST", "/oauth/token") => redeem(world.authorizing.take(), &form),
        (_, "GET", path) => api(&world, path.strip_prefix("/api/v4/").unwrap_or_default(), &headers),
        _ => Err(404),
    };
    match reply.map_err(|status| StatusCode::from_u16(status).unwrap()) {
        Ok(value) => Json(value).into_response(),
        Err(status) => (status, Json(json!({"message": status.to_string()}))).into_response(),
    }
}

/// The browser is always signed in to GitLab as `maintainer`.
fn redeem(asked: Option<HashMap<String, String>>, form: &HashMap<String, String>) -> Result<Value, u16> {
    let asked = asked.ok_or(400u16)?;
    let proven = asked["code_challenge_method"] == "S256"
        && asked["code_challenge"] == BASE64.encode(Sha256::digest(&form["code_verifier"]));
    let fields = ["grant_type", "code", "client_id", "client_secret", "redirect_uri"].map(|name| form[name].as_str());
    if proven
        && asked["scope"] == "read_api"
        && fields == ["authorization_code", "the-code", "app", "app-secret", &asked["redirect_uri"]]
    {
        return Ok(json!({"access_token": "oauth-maintainer-read_api", "expires_in": 7200}));
    }
    Err(400)
}

fn api(world: &World, call: &str, headers: &HeaderMap) -> Result<Value, u16> {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap());
    let (job_token, bearer) =
        (header("job-token"), header("authorization").and_then(|value| value.strip_prefix("Bearer ")));
    let parts: Vec<_> = job_token.or(bearer).or(header("private-token")).ok_or(401u16)?.split('-').collect();
    let [kind, user, rest] = parts[..] else { return Err(401) };
    let (id, project, level) = find(user).ok_or(401u16)?;
    if (kind == "glcbt") != job_token.is_some() || (kind == "glcbt" && world.jobs_ended) {
        return Err(401);
    }
    let project_json = |id: u64, path: &str| Ok(json!({"id": id, "path_with_namespace": path}));
    match (kind, &call.split('/').collect::<Vec<_>>()[..]) {
        ("glcbt", ["job"]) => Ok(json!({
            "id": 9002, "status": "running", "ref": "main", "web_url": format!("{}/{}/-/jobs/9002", world.url, path(project)),
            "user": {"id": id, "username": user}, "pipeline": {"id": 701, "project_id": rest.parse::<u64>().unwrap()},
        })),
        ("glcbt", ["job", "allowed_agents"]) if world.no_agents_call => Err(404),
        ("glcbt", ["job", "allowed_agents"]) => {
            Ok(json!({"user": {"id": id, "username": user, "roles_in_project": roles(level)}}))
        }
        ("glcbt", _) => Err(401),
        ("glpat", ["personal_access_tokens", "self"]) => {
            Ok(json!({"active": true, "revoked": false, "scopes": [rest], "user_id": id}))
        }
        (_, ["personal_access_tokens", "self"]) => Err(400),
        (_, ["user"]) if ["api", "read_api", "read_user"].contains(&rest) => {
            Ok(json!({"id": id, "username": user, "state": "active"}))
        }
        _ if !["api", "read_api"].contains(&rest) => Err(403),
        // Both projects are public, so seeing one proves nothing.
        (_, ["projects", "acme%2Finfra"]) if world.path_reused => project_json(2, "acme/infra"),
        (_, ["projects", "1" | "acme%2Finfra" | "acme%2Fformer"]) => project_json(1, path(1)),
        (_, ["projects", "2" | "other%2Fsite"]) => project_json(2, path(2)),
        (_, ["projects", asked, "members", "all", member]) => {
            let (name, project, level) = USERS[member.parse::<usize>().unwrap() - 1];
            let expires_at = (name == "lapsed").then_some("2020-01-01");
            (project.to_string() == *asked)
                .then(|| json!({"access_level": level, "state": "active", "expires_at": expires_at}))
                .ok_or(404)
        }
        _ => Err(404),
    }
}
