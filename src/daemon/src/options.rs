//! The settings of `pulumi-coder serve`. Those that `coder provisioner start` has keep its names.

use std::{collections::BTreeMap, convert::Infallible, path::PathBuf, process::Command};

use clap::builder::FalseyValueParser;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use crate::Error;

const MAX_NAME: usize = 64;

/// The settings as given.
#[derive(Debug, clap::Args)]
pub struct Options {
    /// The Coder server to take jobs from
    #[arg(long, env = "CODER_URL", hide_env_values = true)]
    url: Option<String>,

    /// A provisioner key, which also fixes the organization and tags
    #[arg(long, env = "CODER_PROVISIONER_DAEMON_KEY", hide_env_values = true, value_parser = secret)]
    key: Option<SecretString>,

    /// A file that holds the provisioner key
    #[arg(long, env = "CODER_PROVISIONER_DAEMON_KEY_FILE", value_name = "FILE")]
    key_file: Option<PathBuf>,

    /// The server's pre-shared key
    #[arg(long, env = "CODER_PROVISIONER_DAEMON_PSK", hide_env_values = true, value_parser = secret)]
    psk: Option<SecretString>,

    /// A user's session token, used when there is no key
    #[arg(long, env = "CODER_SESSION_TOKEN", hide_env_values = true, value_parser = secret)]
    token: Option<SecretString>,

    /// The organization's name or id
    #[arg(long, short = 'O', env = "CODER_ORGANIZATION")]
    org: Option<String>,

    /// A tag that routes jobs to this daemon (repeatable)
    #[arg(long, short, env = "CODER_PROVISIONERD_TAGS", value_name = "NAME=VALUE", value_delimiter = ',')]
    tag: Vec<String>,

    /// The daemon's name in Coder [default: the host's name]
    #[arg(long, env = "CODER_PROVISIONER_DAEMON_NAME")]
    name: Option<String>,

    /// An HTTP header for a gateway in front of Coder (repeatable)
    #[arg(long, env = "CODER_HEADER", hide_env_values = true, value_name = "NAME=VALUE")]
    #[arg(value_delimiter = ',', value_parser = secret)]
    header: Vec<SecretString>,

    /// PEM certificates to trust besides the system's
    #[arg(long, env = "PULUMI_CODER_CA_FILE", value_name = "FILE")]
    ca_file: Option<PathBuf>,

    /// How many of Coder's jobs to run at once
    #[arg(long, env = "PULUMI_CODER_CONCURRENCY", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=128))]
    pub(crate) concurrency: u16,

    /// Serve builds on a private Unix socket, which needs no Coder server
    #[arg(long, value_name = "PATH")]
    pub(crate) listen: Option<PathBuf>,

    /// Keep the cache and checkpoints in DIR/pulumi-coder instead of PULUMI_CODER_HOME
    #[arg(long, short, env = "CODER_CACHE_DIRECTORY", value_name = "DIR")]
    pub(crate) cache_dir: Option<PathBuf>,

    /// Serve /metrics, /healthz and /readyz
    #[arg(long, env = "CODER_PROMETHEUS_ENABLE", value_parser = FalseyValueParser::new())]
    pub(crate) prometheus_enable: bool,

    /// Where to serve them
    #[arg(long, env = "CODER_PROMETHEUS_ADDRESS", value_name = "HOST:PORT", default_value = "127.0.0.1:2112")]
    pub(crate) prometheus_address: String,

    #[command(flatten)]
    pub(crate) logging: crate::logging::Logging,

    // Coder accepts and ignores these two as well.
    #[arg(long, hide = true)]
    poll_interval: Option<String>,
    #[arg(long, hide = true)]
    poll_jitter: Option<String>,
}

fn secret(text: &str) -> Result<SecretString, Infallible> {
    Ok(text.trim().into())
}

/// The kind of credential. The server takes only one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Credential {
    Key,
    Psk,
    Token,
}

impl Credential {
    pub(crate) fn header(self) -> &'static str {
        match self {
            Self::Key => "coder-provisioner-daemon-key",
            Self::Psk => "coder-provisioner-daemon-psk",
            Self::Token => "coder-session-token",
        }
    }

    /// What it is called, and where it is set.
    pub(crate) fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Key => ("provisioner key", "--key, --key-file or CODER_PROVISIONER_DAEMON_KEY"),
            Self::Psk => ("pre-shared key", "--psk or CODER_PROVISIONER_DAEMON_PSK"),
            Self::Token => ("session token", "--token or CODER_SESSION_TOKEN"),
        }
    }
}

/// How to reach Coder, once checked.
pub(crate) struct Server {
    pub(crate) url: Url,
    pub(crate) credential: Credential,
    pub(crate) secret: HeaderValue,
    pub(crate) organization: String,
    pub(crate) name: String,
    pub(crate) tags: BTreeMap<String, String>,
    pub(crate) headers: HeaderMap,
    pub(crate) ca_file: Option<PathBuf>,
}

fn usage<T>(message: &str) -> Result<T, Error> {
    Err(Error::Usage(message.into()))
}

/// Manifests often set a variable to nothing to leave it out.
fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

fn sensitive(text: &str) -> Option<HeaderValue> {
    let mut value = HeaderValue::from_str(text.trim()).ok()?;
    value.set_sensitive(true);
    Some(value)
}

impl Options {
    /// The server to take jobs from, or `None` if only the socket is wanted.
    pub(crate) fn server(&self) -> Result<Option<Server>, Error> {
        let url = match given(&self.url) {
            None if self.listen.is_some() => return Ok(None),
            None => {
                return usage("there is nothing to serve: give --url (or CODER_URL) to take Coder's jobs, or --listen");
            }
            Some(url) if url.contains("://") => Url::parse(url),
            Some(host) => Url::parse(&format!("https://{host}")),
        };
        let Some(url) = url.ok().filter(|url| matches!(url.scheme(), "http" | "https")) else {
            return usage("--url is not a web address such as https://coder.example.com");
        };
        let (credential, secret) = self.credential()?;

        let mut tags = BTreeMap::new();
        for tag in self.tag.iter().filter(|tag| !tag.is_empty()) {
            match tag.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
                Some((name, value)) if !name.is_empty() && !value.is_empty() => tags.insert(name.into(), value.into()),
                _ => return usage(&format!("--tag {tag:?} is not NAME=VALUE")),
            };
        }
        if credential == Credential::Key && !tags.is_empty() {
            return usage("a provisioner key carries its own tags: drop --tag, and set them when you create the key");
        }

        let mut headers = HeaderMap::new();
        for header in self.header.iter().map(ExposeSecret::expose_secret).filter(|header| !header.is_empty()) {
            let parse = |(name, value)| Some((HeaderName::try_from(name).ok()?, sensitive(value)?));
            let Some((name, value)) = header.split_once('=').and_then(parse) else {
                return usage("a --header is not NAME=VALUE");
            };
            headers.append(name, value);
        }

        let name = given(&self.name).map_or_else(host_name, String::from);
        if name.len() > MAX_NAME {
            return usage(&format!("--name is longer than the {MAX_NAME} characters that Coder allows"));
        }
        let organization = given(&self.org).filter(|_| credential != Credential::Key).unwrap_or("default").into();
        Ok(Some(Server { url, credential, secret, organization, name, tags, headers, ca_file: self.ca_file.clone() }))
    }

    fn credential(&self) -> Result<(Credential, HeaderValue), Error> {
        fn set(secret: &Option<SecretString>) -> Option<&str> {
            secret.as_ref().map(ExposeSecret::expose_secret).filter(|secret| !secret.is_empty())
        }
        let read = |path: &PathBuf| pulumi_coder_text::read(path, 1).map_err(Error::file("read", path));
        let from_file = self.key_file.as_ref().map(read).transpose()?;
        let (credential, secret) = match (set(&self.key), from_file.as_deref(), set(&self.psk), set(&self.token)) {
            (Some(key), None, None, _) | (None, Some(key), None, _) => (Credential::Key, key),
            (None, None, Some(psk), _) => (Credential::Psk, psk),
            (None, None, None, Some(token)) => (Credential::Token, token),
            (None, None, None, None) => {
                return usage(
                    "there is no credential for Coder: make a key with `coder provisioner keys create pulumi --tag \
                     provisioner=pulumi` and put it in CODER_PROVISIONER_DAEMON_KEY",
                );
            }
            _ => return usage("give only one of --key, --key-file and --psk; check their CODER_ variables too"),
        };
        match sensitive(secret) {
            Some(secret) if !secret.is_empty() => Ok((credential, secret)),
            _ => usage(&format!("the {} is not one line of text", credential.described().0)),
        }
    }
}

/// Jobs belong to a name, so a daemon keeps one across its connections.
fn host_name() -> String {
    let output = Command::new("uname").arg("-n").output().map(|output| output.stdout).unwrap_or_default();
    let name: String =
        String::from_utf8_lossy(&output).trim().chars().take_while(|&c| c != '.').take(MAX_NAME).collect();
    if name.is_empty() { uuid::Uuid::new_v4().to_string() } else { name }
}
