//! Opening the WebSocket: credentials, TLS, proxies, and what a refusal means.

use std::{collections::BTreeMap, error::Error as _, iter, time::Duration};

use reqwest::{
    Certificate, Client, Response, StatusCode,
    header::{self, HeaderMap, HeaderValue},
    redirect,
};
use serde::Deserialize;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        handshake::{client::generate_key, derive_accept_key},
        protocol::{Role, WebSocketConfig},
    },
};
use url::Url;

use crate::{
    Error,
    options::{Credential, Server},
};

/// A server refuses versions above its own, so this is the lowest that brings the dynamic form and prebuild expiry.
/// Fields from later versions are sent all the same, and an older server ignores them.
const API_VERSION: &str = "1.6";
/// Coder's health report compares this with its own release, unless it begins like this.
const BUILD_VERSION: &str = concat!("v0.0.0-devel+pulumi-coder.", env!("CARGO_PKG_VERSION"));
const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_BODY: usize = 64 * 1024;

/// Why there is no connection.
pub(super) struct DialError {
    pub(super) message: String,
    /// Waiting will not help: a setting is wrong.
    pub(super) permanent: bool,
}

pub(crate) struct Dialer {
    client: Client,
    server: Server,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Body {
    message: String,
    detail: String,
    validations: Option<Vec<Validation>>,
    tags: Option<BTreeMap<String, String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Validation {
    field: String,
    detail: String,
}

async fn read_body(mut response: Response) -> Body {
    let mut body = Vec::new();
    while body.len() < MAX_BODY
        && let Ok(Some(chunk)) = response.chunk().await
    {
        body.extend(chunk);
    }
    serde_json::from_slice(&body).unwrap_or_default()
}

impl Dialer {
    pub(crate) fn new(server: Server) -> Result<Self, Error> {
        let mut headers: HeaderMap = server.headers.clone();
        headers.insert(server.credential.header(), server.secret.clone());
        headers.insert("x-coder-build-version", HeaderValue::from_static(BUILD_VERSION));
        let mut builder = Client::builder()
            .http1_only()
            .tcp_nodelay(true)
            // A redirect would carry the credential to another host.
            .redirect(redirect::Policy::none())
            .user_agent(concat!("pulumi-coder/", env!("CARGO_PKG_VERSION")))
            .default_headers(headers);
        if let Some(path) = &server.ca_file {
            let pem = pulumi_coder_text::read_lossy(path, 16).map_err(Error::file("read", path))?;
            let certificates = Certificate::from_pem_bundle(pem.as_bytes()).unwrap_or_default();
            if certificates.is_empty() {
                return Err(Error::Usage(format!("--ca-file: {} holds no PEM certificate", path.display())));
            }
            builder = certificates.into_iter().fold(builder, |builder, one| builder.add_root_certificate(one));
        }
        let client =
            builder.build().map_err(|error| Error::Connect(format!("cannot set up TLS: {}", cause(&error))))?;
        Ok(Self { client, server })
    }

    /// The server's address, without any password in it.
    pub(super) fn origin(&self) -> String {
        self.server.url.origin().ascii_serialization()
    }

    fn api(&self, path: &[&str]) -> Url {
        let mut url = self.server.url.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(["api", "v2"]).extend(path);
        }
        url
    }

    /// The tags that route jobs here. A key's are looked up, which may fail.
    pub(super) async fn tags(&self) -> Option<BTreeMap<String, String>> {
        if self.server.credential != Credential::Key {
            return Some(self.server.tags.clone());
        }
        // The server finds the key by the header, so the secret stays out of the URL.
        let response = self.client.get(self.api(&["provisionerkeys", "me"])).timeout(TIMEOUT).send().await.ok()?;
        read_body(response).await.tags
    }

    pub(super) async fn dial(&self) -> Result<WebSocketStream<reqwest::Upgraded>, DialError> {
        tokio::time::timeout(TIMEOUT, self.upgrade()).await.unwrap_or_else(|_| {
            Err(DialError { message: format!("{} did not answer in time", self.origin()), permanent: false })
        })
    }

    async fn upgrade(&self) -> Result<WebSocketStream<reqwest::Upgraded>, DialError> {
        let mut url = self.api(&["organizations", &self.server.organization, "provisionerdaemons", "serve"]);
        url.query_pairs_mut()
            .extend_pairs([("version", API_VERSION), ("name", &self.server.name), ("provisioner", "terraform")])
            .extend_pairs(self.server.tags.iter().map(|(name, value)| ("tag", format!("{name}={value}"))));
        let key = generate_key();
        let request = (self.client.get(url))
            .header(header::CONNECTION, "Upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, &key);
        let response = request.send().await.map_err(|error| self.unreachable(&error))?;
        let accepted = response.headers().get(header::SEC_WEBSOCKET_ACCEPT);
        if response.status() != StatusCode::SWITCHING_PROTOCOLS
            || accepted.is_none_or(|accepted| *accepted != derive_accept_key(key.as_bytes()))
        {
            return Err(self.refusal(response).await);
        }
        let stream = response.upgrade().await.map_err(|error| self.unreachable(&error))?;
        let config = WebSocketConfig::default().read_buffer_size(32 * 1024).max_message_size(Some(1 << 20));
        Ok(WebSocketStream::from_raw_socket(stream, Role::Client, Some(config.max_frame_size(Some(1 << 20)))).await)
    }

    fn unreachable(&self, error: &reqwest::Error) -> DialError {
        let cause = cause(error);
        let permanent = cause.contains("certificate");
        let advice =
            if permanent { ". If the server uses a private CA, name its certificate with --ca-file" } else { "" };
        DialError { message: format!("cannot reach {}: {cause}{advice}", self.origin()), permanent }
    }

    async fn refusal(&self, response: Response) -> DialError {
        let status = response.status();
        let body = read_body(response).await;
        let validations = body.validations.unwrap_or_default();
        let details = validations.iter().map(|validation| validation.detail.as_str());
        let said: Vec<_> = [body.message.as_str(), &body.detail].into_iter().chain(details).collect();
        let said = said.join(" ");
        let (credential, setting) = self.server.credential.described();
        let advice = match status.as_u16() {
            401 => format!("The {credential} is wrong, or was deleted: check {setting}."),
            403 if self.server.credential == Credential::Token => "External provisioner daemons need a Premium \
                licence, and a user who may create them or --tag scope=user."
                .into(),
            403 if self.server.credential == Credential::Psk && self.server.organization != "default" => {
                "A pre-shared key works only in the default organization, and needs a Premium licence.".into()
            }
            403 => "External provisioner daemons need a Premium licence. Without one, use `pulumi-coder install` on \
                the server instead."
                .into(),
            400 if validations.iter().any(|validation| validation.field == "version") => {
                format!("This daemon needs provisioner API {API_VERSION} or later: upgrade Coder.")
            }
            400 => "Check --name and --tag.".into(),
            // A 404 without Coder's JSON is a front end that has no route yet.
            404 if !body.message.is_empty() => "Check --url and --org.".into(),
            300..400 => "Redirects are not followed: give --url the server's final address.".into(),
            ..300 => "That is no WebSocket: check --url, and that any proxy lets upgrades through.".into(),
            _ => String::new(),
        };
        let said = if said.trim().is_empty() { String::new() } else { format!(" ({})", said.trim()) };
        let message = format!("{} answered {status}{said}. {advice}", self.origin());
        DialError { message: message.trim_end().into(), permanent: !advice.is_empty() }
    }
}

/// The innermost error, since the outer ones only repeat the URL.
fn cause(error: &reqwest::Error) -> String {
    iter::successors(error.source(), |&error| error.source()).last().map_or("no answer".into(), ToString::to_string)
}
