//! A container of a Kubernetes pod.
//!
//! Pods are read as plain JSON: the typed ones cost every build of this crate minutes, for five fields.

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use futures::{SinkExt, StreamExt};
use serde_json::Value as Json;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_util::sync::CancellationToken;

use super::cluster::{Cluster, causes};
use super::spec::KubernetesTarget;
use super::{Channel, Exec, Instance, Machine, Presence, Sink, url_encode};
use crate::error::{Error, Result};

const START_DEADLINE: Duration = Duration::from_secs(600);
const REQUEST_DEADLINE: Duration = Duration::from_secs(120);
/// Load balancers drop a connection that stays quiet for a minute.
const PING_INTERVAL: Duration = Duration::from_secs(30);

// The first byte of each message of the exec protocol.
const STDIN: u8 = 0;
const STDOUT: u8 = 1;
const STDERR: u8 = 2;
const STATUS: u8 = 3;
const CLOSE: u8 = 255;

pub(super) struct Pod {
    pub cluster: Cluster,
    pub target: KubernetesTarget,
}

impl fmt::Display for Pod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.target.pod, &self.target.selector) {
            (Some(pod), _) => write!(f, "pod {}/{pod}", self.namespace()),
            (None, selector) => write!(f, "the pod {} in {}", selector.as_deref().unwrap_or(""), self.namespace()),
        }
    }
}

impl Pod {
    fn namespace(&self) -> &str {
        self.target.namespace.as_deref().unwrap_or(self.cluster.client.default_namespace())
    }

    fn request(&self, tail: &str) -> Result<http::Request<Vec<u8>>> {
        let path = format!("/api/v1/namespaces/{}/pods{tail}", url_encode(self.namespace()));
        http::Request::get(path).body(Vec::new()).map_err(|error| Error::refused(format!("address {self}"), &error))
    }

    fn error(&self, action: &str, error: &kube::Error) -> Error {
        match error {
            kube::Error::Api(status) => {
                Error::Refused { action: format!("{action} {self}"), cause: status.message.clone() }
            }
            other => self.cluster.unreachable(causes(other)),
        }
    }

    /// The pod that is meant now. Of several that match a selector, it is the newest that is not on its way out.
    async fn find(&self) -> Result<Option<Json>> {
        let tail = match (&self.target.pod, &self.target.selector) {
            (Some(pod), _) => format!("/{}", url_encode(pod)),
            (None, selector) => format!("?labelSelector={}", url_encode(selector.as_deref().unwrap_or_default())),
        };
        let reply = timeout(REQUEST_DEADLINE, self.cluster.client.request_text(self.request(&tail)?)).await;
        let text = match reply.map_err(|_| self.cluster.unreachable("it did not answer in time".into()))? {
            Ok(text) => text,
            // A proxy's own 404 has no reason, and says nothing about the pod.
            Err(kube::Error::Api(status)) if status.code == 404 && status.reason == "NotFound" => return Ok(None),
            Err(error) => return Err(self.error("read", &error)),
        };
        let mut reply: Json = serde_json::from_str(&text).map_err(|error| self.cluster.unreachable(causes(&error)))?;
        let pods = match reply.get_mut("items") {
            Some(items) => items.as_array_mut().map(std::mem::take).unwrap_or_default(),
            None => vec![reply],
        };
        let live = pods.into_iter().filter(|pod| pod["metadata"]["deletionTimestamp"].is_null());
        Ok(live.max_by_key(|pod| (!has_ended(pod), pod["metadata"]["creationTimestamp"].as_str().map(str::to_owned))))
    }

    fn presence(&self, pod: &Json) -> Result<Presence> {
        let containers = pod["spec"]["containers"].as_array().into_iter().flatten();
        let names: Vec<&str> = containers.filter_map(|container| container["name"].as_str()).collect();
        let preferred = pod["metadata"]["annotations"]["kubectl.kubernetes.io/default-container"].as_str();
        let container = self.target.container.as_deref().or(preferred).or(names.first().copied()).unwrap_or_default();
        if !names.contains(&container) {
            return Err(Error::Invalid(format!("{self} has no container {container:?}; it has {}", names.join(", "))));
        }
        let name = url_encode(pod["metadata"]["name"].as_str().unwrap_or_default());
        let instance = Instance {
            id: pod["metadata"]["uid"].as_str().unwrap_or_default().into(),
            address: format!("/{name}/exec?container={}", url_encode(container)),
        };
        let mut statuses = pod["status"]["containerStatuses"].as_array().into_iter().flatten();
        let running = statuses.any(|status| status["name"] == container && status["state"]["running"].is_object());
        Ok(if running { Presence::Running(instance) } else { Presence::Stopped(instance) })
    }

    fn exit_status(&self, status: &[u8]) -> Result<i32> {
        let status: Json = serde_json::from_slice(status).unwrap_or_default();
        if status["status"] == "Success" {
            return Ok(0);
        }
        let mut details = status["details"]["causes"].as_array().into_iter().flatten();
        let code = details.find(|cause| cause["reason"] == "ExitCode").and_then(|cause| cause["message"].as_str());
        code.and_then(|code| code.parse().ok()).ok_or_else(|| Error::Lost {
            target: self.to_string(),
            cause: status["message"].as_str().unwrap_or("its status is unreadable").into(),
        })
    }
}

fn has_ended(pod: &Json) -> bool {
    matches!(pod["status"]["phase"].as_str(), Some("Succeeded" | "Failed"))
}

#[async_trait]
impl Machine for Pod {
    async fn probe(&self) -> Result<Presence> {
        // A pod that lacks the container is not the one that anything was made in.
        Ok(self.find().await?.and_then(|pod| self.presence(&pod).ok()).unwrap_or(Presence::Gone))
    }

    /// Templates do not wait for a rollout, so the pod may still be on its way.
    async fn ready(&self, cancel: &CancellationToken) -> Result<Instance> {
        let deadline = Instant::now() + START_DEADLINE;
        loop {
            match self.find().await? {
                None if self.target.pod.is_some() => {
                    return Err(Error::Invalid(format!("{self} does not exist; check `target`")));
                }
                Some(pod) if self.target.pod.is_some() && has_ended(&pod) => {
                    return Err(Error::Invalid(format!("{self} has ended; give it a command that keeps running")));
                }
                Some(pod) => {
                    if let Presence::Running(instance) = self.presence(&pod)? {
                        return Ok(instance);
                    }
                }
                None => {}
            }
            if Instant::now() > deadline {
                return Err(Error::Invalid(format!("{self} did not start in 10 minutes; see `kubectl describe pod`")));
            }
            if cancel.run_until_cancelled(sleep(Duration::from_millis(250))).await.is_none() {
                return Err(Error::Invalid(format!("cancelled while waiting for {self} to start")));
            }
        }
    }

    async fn exec(&self, instance: &Instance, exec: Exec<'_>, output: Sink<'_>) -> Result<i32> {
        let command: String = exec.arguments_as_user().iter().map(|a| format!("&command={}", url_encode(a))).collect();
        let request = self.request(&format!("{}&stdin=true&stdout=true&stderr=true{command}", instance.address))?;
        let connection = self.cluster.client.connect(request).await;
        let connection = connection.map_err(|error| self.error("run a command in", &error))?;
        let can_close = connection.supports_stream_close();
        if exec.needs_eof && !can_close {
            return Err(Error::Invalid(format!(
                "cannot send a file or `stdin` to {self}: the cluster, or a proxy in front of it, cannot end a \
                 command's input; that needs Kubernetes 1.30 or later"
            )));
        }
        let (mut sender, mut messages) = connection.into_stream().split();

        let mut input = exec.input;
        let feed = async {
            while let Some(chunk) = input.next().await {
                sender.send(Message::binary([&[STDIN], &chunk[..]].concat())).await?;
            }
            if can_close {
                sender.send(Message::binary(vec![CLOSE, STDIN])).await?;
            }
            while sender.send(Message::Ping(Default::default())).await.is_ok() {
                sleep(PING_INTERVAL).await;
            }
            sender.flush().await
        };
        tokio::pin!(feed);
        let mut feeding = true;
        let cause = loop {
            tokio::select! {
                _ = &mut feed, if feeding => feeding = false,
                message = messages.next() => match message {
                    Some(Ok(Message::Binary(data))) => match &data[..] {
                        [STDOUT, data @ ..] => output(Channel::Stdout, data),
                        [STDERR, data @ ..] => output(Channel::Stderr, data),
                        [STATUS, status @ ..] if !status.is_empty() => return self.exit_status(status),
                        _ => {}
                    },
                    Some(Ok(_)) => {}
                    Some(Err(error)) => break causes(&error),
                    None => break "the connection closed".to_owned(),
                },
            }
        };
        Err(Error::Lost { target: self.to_string(), cause })
    }
}
