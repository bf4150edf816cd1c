//! The machine that builds run on: where its cache is, and what of its environment they see.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsStr,
    path::{self, PathBuf},
};

use tokio::process::Command;

use crate::{Error, Result, error::Doing};

/// Settings that belong to Coder, to us, or to the user's own Pulumi backend. They hold keys, so no build sees them.
const PRIVATE: [&str; 7] = [
    "CODER_",
    "PULUMI_CODER_",
    "PULUMI_STATE_SERVER_",
    "PULUMI_ACCESS_TOKEN",
    "PULUMI_CONFIG",
    "PULUMI_BACKEND_URL",
    "PULUMI_CREDENTIAL",
];

/// The machine that builds run on.
#[derive(Clone)]
pub struct Host {
    /// `PULUMI_CODER_HOME`, which holds the cache.
    pub home: PathBuf,
    /// The whole environment. Builds get it less the private settings.
    pub env: BTreeMap<String, String>,
}

impl Host {
    /// This process's host. Its home is `PULUMI_CODER_HOME`, or else `~/.pulumi-coder`.
    pub fn from_env() -> Result<Self> {
        let env: BTreeMap<_, _> = env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .collect();
        let home = match env.get("PULUMI_CODER_HOME").filter(|home| !home.is_empty()) {
            Some(home) => PathBuf::from(home),
            None => env::home_dir()
                .ok_or_else(|| Error::Host("there is no home folder for the cache; set PULUMI_CODER_HOME".into()))?
                .join(".pulumi-coder"),
        };
        Ok(Self { home: path::absolute(&home).on("use", &home)?, env })
    }

    /// One of our settings, unless it is unset or empty.
    pub fn setting(&self, name: &str) -> Option<&str> {
        self.env.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// A setting that counts mebibytes, in bytes.
    pub(crate) fn mebibytes(&self, name: &str, default: u64) -> Result<u64> {
        let count = self.setting(name).map_or(Ok(default), |text| {
            text.trim().parse().map_err(|_| Error::Host(format!("{name} is {text:?}; give a whole number of MiB")))
        })?;
        Ok(count.saturating_mul(1 << 20))
    }

    /// Finds a program on the `PATH`.
    pub fn which(&self, name: &str) -> Option<PathBuf> {
        which::which_in(name, self.env.get("PATH"), env::current_dir().unwrap_or_default()).ok()
    }

    /// Finds a program that `purpose` cannot do without.
    pub(crate) fn need(&self, name: &str, purpose: &str) -> Result<PathBuf> {
        self.which(name).ok_or_else(|| {
            Error::Host(format!(
                "{purpose} needs `{name}`, which is not on the PATH; `pulumi-coder doctor` says how to get it"
            ))
        })
    }

    /// The Pulumi CLI: the one on the `PATH`, or else one that lies beside this program.
    pub fn pulumi(&self) -> Result<PathBuf> {
        let beside = || Some(env::current_exe().ok()?.with_file_name("pulumi")).filter(|path| path.is_file());
        self.need("pulumi", "every build").or_else(|missing| beside().ok_or(missing))
    }

    /// The environment that templates, providers and installers get.
    pub fn public_env(&self) -> BTreeMap<String, String> {
        let mut env = self.env.clone();
        env.retain(|name, _| !PRIVATE.iter().any(|private| name.starts_with(private)));
        env
    }

    /// A command with the public environment.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.public_env());
        command
    }
}
