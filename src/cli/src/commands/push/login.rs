//! Which Coder to talk to, and as whom: the flags, or else what `coder login` stored.

use std::{
    env,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use reqwest::{Url, header::HeaderValue};

#[derive(clap::Args)]
#[command(next_help_heading = "Connection (by default, that of `coder login`)")]
pub struct Flags {
    /// Coder's address
    #[arg(long, env = "CODER_URL")]
    url: Option<String>,
    /// A session token
    #[arg(long, env = "CODER_SESSION_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// The organization's name or id, if you are in several
    #[arg(long, short = 'O', env = "CODER_ORGANIZATION")]
    org: Option<String>,
    /// The folder in which `coder login` keeps its files
    #[arg(long, env = "CODER_CONFIG_DIR", value_name = "DIR")]
    global_config: Option<PathBuf>,
}

pub struct Login {
    pub url: Url,
    pub token: HeaderValue,
    pub organization: Option<String>,
}

impl Flags {
    pub fn resolve(&self) -> Result<Login> {
        let given = |value: &Option<String>| value.as_deref().and_then(filled);
        let stored = |name: &str| filled(&pulumi_coder_text::read(&self.folder()?.join(name), 1).ok()?);
        let url = given(&self.url).or_else(|| stored("url"));
        let url =
            parse(&url.context("no Coder to push to; run `coder login`, or set CODER_URL and CODER_SESSION_TOKEN")?)?;
        // The stored token is never sent to another server than the one that issued it.
        let is_stored_server = stored("url").and_then(|stored| parse(&stored).ok()).is_some_and(|stored| stored == url);
        let token = given(&self.token)
            .or_else(|| is_stored_server.then(|| stored("session").or_else(|| self.token_from_keyring()))?)
            .with_context(|| format!("no session for {url}; run `coder login {url}`, or set CODER_SESSION_TOKEN"))?;
        let mut token = HeaderValue::from_str(&token).context("the session token has characters that no token has")?;
        token.set_sensitive(true);
        let organization = given(&self.org).or_else(|| stored("organization").filter(|_| is_stored_server));
        Ok(Login { url, token, organization })
    }

    fn folder(&self) -> Option<PathBuf> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let settings = if cfg!(target_os = "macos") {
            variable("HOME").map(|home| home.join("Library/Application Support"))
        } else {
            variable("XDG_CONFIG_HOME").or_else(|| Some(variable("HOME")?.join(".config")))
        };
        self.global_config.clone().or_else(|| Some(settings?.join("coderv2")))
    }

    /// Newer releases of Coder's CLI keep the token in the system's keyring, and print it when asked.
    fn token_from_keyring(&self) -> Option<String> {
        let mut command = Command::new("coder");
        command.args(["login", "token"]).envs(self.global_config.iter().map(|folder| ("CODER_CONFIG_DIR", folder)));
        let output = command.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
        filled(&String::from_utf8(output.stdout).ok()?)
    }
}

fn filled(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn parse(text: &str) -> Result<Url> {
    let text = if text.contains("://") { text.to_owned() } else { format!("https://{text}") };
    let url = Url::parse(&text).context("Coder's address is not a URL")?;
    ensure!(["http", "https"].contains(&url.scheme()), "Coder's address must start with https:// or http://");
    ensure!(url.username().is_empty() && url.password().is_none(), "Coder's address cannot hold a user or password");
    Ok(url)
}
