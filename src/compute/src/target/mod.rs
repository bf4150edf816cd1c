//! The places where commands run and files live, behind one exec-and-stream interface.

mod cluster;
mod docker;
mod kubernetes;
mod local;
mod lxd;
mod spec;

use async_trait::async_trait;
use bytes::Bytes;
use futures::stream::BoxStream;
use tokio_util::sync::CancellationToken;

pub(crate) use self::cluster::Cluster;
pub(crate) use self::spec::{Place, Target};
use crate::error::{Error, Result};

/// One life of a target. Names get reused, so `id` is what tells a new container from the old one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Instance {
    pub id: String,
    /// What the engine's exec call takes to reach it.
    pub address: String,
}

#[derive(Debug)]
pub(crate) enum Presence {
    Gone,
    /// It exists, but nothing can run in it just now.
    Stopped(Instance),
    Running(Instance),
}

impl Presence {
    /// Whether this is still the instance that a resource was made in.
    pub(crate) fn is(&self, id: &str) -> bool {
        matches!(self, Self::Stopped(instance) | Self::Running(instance) if instance.id == id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Channel {
    Stdout,
    Stderr,
}

/// Receives output in chunks that respect neither lines nor UTF-8.
pub(crate) type Sink<'a> = &'a mut (dyn FnMut(Channel, &[u8]) + Send);

/// `shell -c program`. Other people can read a process's arguments, so users' text belongs in `input`.
pub(crate) struct Exec<'a> {
    pub shell: &'a str,
    pub program: &'static str,
    pub user: Option<&'a str>,
    pub input: BoxStream<'static, Bytes>,
    /// Whether the process reads `input` to its end, which not every transport can signal.
    pub needs_eof: bool,
}

/// Becomes the user `$1`, given by name or number, and runs `$2 -c $3`.
const SWITCH_USER: &str = r#"if [ "$1" = "$(id -u)" ] || [ "$1" = "$(id -un 2>/dev/null)" ]; then exec "$2" -c "$3"; fi
if [ "$(id -u)" != 0 ]; then echo "only root can run a command as the user $1" >&2; exit 126; fi
u=$1
while IFS=: read -r name _ uid _; do if [ "$uid" = "$1" ]; then u=$name; break; fi; done </etc/passwd
exec su -s "$(command -v "$2" || echo "$2")" -c "$3" "$u""#;

impl Exec<'_> {
    /// The arguments for an engine that cannot choose the user itself.
    fn arguments_as_user(&self) -> Vec<&str> {
        match self.user {
            Some(user) => vec!["/bin/sh", "-c", SWITCH_USER, "sh", user, self.shell, self.program],
            None => vec![self.shell, "-c", self.program],
        }
    }
}

/// A machine, container, pod or instance. `Display` names it in messages.
#[async_trait]
pub(crate) trait Machine: std::fmt::Display + Send + Sync {
    /// Finds out what is there now. An engine that cannot be asked is an error, never [`Presence::Gone`].
    async fn probe(&self) -> Result<Presence>;

    /// Runs a process to its end and gives its exit status.
    async fn exec(&self, instance: &Instance, exec: Exec<'_>, output: Sink<'_>) -> Result<i32>;

    /// The running instance, for work that cannot be skipped.
    async fn ready(&self, _cancel: &CancellationToken) -> Result<Instance> {
        match self.probe().await? {
            Presence::Running(instance) => Ok(instance),
            Presence::Stopped(_) => {
                Err(Error::Invalid(format!("{self} is not running; give it a command that keeps running")))
            }
            Presence::Gone => Err(Error::Invalid(format!("{self} does not exist; check `target`"))),
        }
    }

    /// The user who can give a file away, where the engine lets us choose.
    fn superuser(&self) -> Option<&'static str> {
        None
    }
}

/// Text as one segment of a URL's path, or one value of its query.
pub(crate) fn url_encode(text: &str) -> String {
    const RESERVED: &percent_encoding::AsciiSet =
        &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    percent_encoding::utf8_percent_encode(text, RESERVED).to_string()
}
