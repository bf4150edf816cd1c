//! An LXD or Incus instance, through the server's local socket. The two share this part of their API.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use futures::{SinkExt, StreamExt};
use http_body_util::{BodyExt, Full, Limited};
use hyper_util::rt::TokioIo;
use serde_json::{Value as Json, json};
use tokio::net::UnixStream;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

use super::spec::LxdTarget;
use super::{Channel, Exec, Instance, Machine, Presence, Sink, url_encode};
use crate::Settings;
use crate::config::{Config, LARGEST_READ_MIB};
use crate::error::{Error, Result, causes};

const REQUEST_DEADLINE: Duration = Duration::from_secs(120);
const USUAL_SOCKETS: [&str; 4] = [
    "/var/lib/incus/unix.socket",
    "/run/incus/unix.socket",
    "/var/snap/lxd/common/lxd/unix.socket",
    "/var/lib/lxd/unix.socket",
];

pub(super) struct Lxd {
    socket: PathBuf,
    target: LxdTarget,
}

impl fmt::Display for Lxd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "instance {}", self.target.instance)
    }
}

impl Lxd {
    pub(super) fn new(config: &Config, settings: &Settings, target: LxdTarget) -> Self {
        let named = config.lxd_socket.as_deref().or(settings.var("INCUS_SOCKET")).or(settings.var("LXD_SOCKET"));
        let folder = settings.var("INCUS_DIR").or(settings.var("LXD_DIR"));
        let socket = named
            .map(|path| PathBuf::from(path.strip_prefix("unix://").unwrap_or(path)))
            .or_else(|| folder.map(|folder| PathBuf::from(folder).join("unix.socket")))
            .or_else(|| USUAL_SOCKETS.iter().map(PathBuf::from).find(|path| path.exists()))
            .unwrap_or_else(|| USUAL_SOCKETS[0].into());
        Self { socket, target }
    }

    fn unreachable(&self, error: &dyn std::error::Error) -> Error {
        let engine = format!("LXD or Incus at {}", self.socket.display());
        Error::Unreachable { engine, cause: causes(error), setting: "the provider's `lxdSocket`" }
    }

    fn lost(&self, cause: String) -> Error {
        Error::Lost { target: self.to_string(), cause }
    }

    fn path(&self, tail: &str) -> String {
        let project = url_encode(self.target.project.as_deref().unwrap_or("default"));
        format!("/1.0/instances/{}{tail}?project={project}", url_encode(&self.target.instance))
    }

    /// A GET, or a POST if there is a body. Gives the reply's `metadata`, or nothing for a 404.
    async fn call(&self, path: &str, body: Option<Json>) -> Result<Option<Json>> {
        let request = http::Request::builder()
            .method(if body.is_some() { "POST" } else { "GET" })
            .uri(path)
            .header("host", "lxd")
            .header("content-type", "application/json")
            .body(Full::new(Bytes::from(body.map(|body| body.to_string()).unwrap_or_default())))
            .map_err(|error| Error::refused(format!("address {self}"), &error))?;
        let stream = UnixStream::connect(&self.socket).await.map_err(|error| self.unreachable(&error))?;
        let exchange = async {
            let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
            tokio::spawn(connection);
            Limited::new(sender.send_request(request).await?.into_body(), (LARGEST_READ_MIB << 20) as usize)
                .collect()
                .await
        };
        let body = exchange.await.map_err(|error| self.unreachable(&*error))?.to_bytes();
        let mut reply: Json = serde_json::from_slice(&body).map_err(|error| self.unreachable(&error))?;
        match reply["type"].as_str() {
            Some("sync" | "async") => Ok(Some(reply["metadata"].take())),
            _ if reply["error_code"] == 404 => Ok(None),
            _ => Err(Error::Refused {
                action: format!("use {self}"),
                cause: reply["error"].as_str().unwrap_or("the server's reply is not LXD's").into(),
            }),
        }
    }

    async fn stream(&self, operation: &Json, name: &str) -> Result<WebSocketStream<UnixStream>> {
        let text = |value: &Json| url_encode(value.as_str().unwrap_or_default());
        let (id, secret) = (text(&operation["id"]), text(&operation["metadata"]["fds"][name]));
        let url = format!("ws://lxd/1.0/operations/{id}/websocket?secret={secret}");
        let socket = UnixStream::connect(&self.socket).await.map_err(|error| self.unreachable(&error))?;
        let connected = tokio_tungstenite::client_async(url, socket).await;
        Ok(connected.map_err(|error| Error::refused(format!("run a command in {self}"), &error))?.0)
    }
}

#[async_trait]
impl Machine for Lxd {
    async fn probe(&self) -> Result<Presence> {
        let reply = timeout(REQUEST_DEADLINE, self.call(&self.path(""), None)).await;
        let Some(found) = reply.map_err(|error| self.unreachable(&error))?? else { return Ok(Presence::Gone) };
        let id = found["config"]["volatile.uuid"].as_str().or(found["created_at"].as_str()).unwrap_or_default();
        let instance = Instance { id: id.into(), address: self.path("/exec") };
        Ok(if found["status"] == "Running" { Presence::Running(instance) } else { Presence::Stopped(instance) })
    }

    async fn exec(&self, instance: &Instance, exec: Exec<'_>, output: Sink<'_>) -> Result<i32> {
        let request = json!({"command": exec.arguments_as_user(), "wait-for-websocket": true, "interactive": false});
        let operation = self.call(&instance.address, Some(request)).await?;
        let operation = operation.ok_or_else(|| self.lost("the instance is gone".into()))?;
        // The server kills the process if this one closes early.
        let _control = self.stream(&operation, "control").await?;
        let mut stdin = self.stream(&operation, "0").await?;
        let stdout = self.stream(&operation, "1").await?;
        let stderr = self.stream(&operation, "2").await?;

        let mut input = exec.input;
        let feed = async {
            while let Some(chunk) = input.next().await {
                stdin.send(Message::Binary(chunk)).await?;
            }
            // A text message ends a stream, in either direction.
            stdin.send(Message::text("")).await
        };
        let chunks = |stream: WebSocketStream<UnixStream>, channel: Channel| {
            let open = |message: &Result<Message, _>| matches!(message, Ok(m) if !m.is_text() && !m.is_close());
            stream.take_while(move |message| std::future::ready(open(message))).map(move |message| (channel, message))
        };
        let drain = async {
            let mut both = futures::stream::select(chunks(stdout, Channel::Stdout), chunks(stderr, Channel::Stderr));
            while let Some((channel, message)) = both.next().await {
                if let Ok(Message::Binary(data)) = message {
                    output(channel, &data);
                }
            }
        };
        // The server forgets an operation seconds after it ends, so the wait starts now.
        let wait = format!("/1.0/operations/{}/wait", url_encode(operation["id"].as_str().unwrap_or_default()));
        let ended = async { tokio::join!(self.call(&wait, None), drain).0 };
        let feed = async {
            let _ = feed.await;
            std::future::pending().await
        };
        let ended: Result<Option<Json>> = tokio::select! { ended = ended => ended, never = feed => never };
        let ended = ended.map_err(|error| self.lost(error.to_string()))?.unwrap_or_default();
        let code = ended["metadata"]["return"].as_i64().filter(|code| *code > 0 || ended["status"] == "Success");
        code.and_then(|code| code.try_into().ok())
            .ok_or_else(|| self.lost(ended["err"].as_str().unwrap_or("the server forgot the process").into()))
    }
}
