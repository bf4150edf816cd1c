//! The stack's settings.

use serde_core::de::DeserializeOwned;

use crate::{Context, Decode, Error, Output, Result, Value};

/// The settings of one namespace. Text is read as it stands, and any other type from JSON. No error quotes a secret.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) ctx: Context,
    pub(crate) namespace: String,
}

impl Config {
    /// A setting that may be absent. A secret is refused, since the plain value would reach state unencrypted.
    pub fn get<T: Decode>(&self, key: &str) -> Result<Option<T>> {
        self.refuse_secret(key)?;
        self.parse(key)
    }

    /// A setting that must be there.
    pub fn require<T: Decode>(&self, key: &str) -> Result<T> {
        self.get(key)?.ok_or_else(|| self.missing(key, ""))
    }

    /// A setting that may be absent, as a secret.
    pub fn get_secret<T: Decode>(&self, key: &str) -> Result<Option<Output<T>>> {
        Ok(self.parse(key)?.map(|value| self.ctx.secret(value)))
    }

    /// A setting that must be there, as a secret.
    pub fn require_secret<T: Decode>(&self, key: &str) -> Result<Output<T>> {
        self.get_secret(key)?.ok_or_else(|| self.missing(key, "--secret "))
    }

    /// A structured setting that may be absent, read with serde.
    pub fn get_object<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.refuse_secret(key)?;
        let parsed = self.reveal(key).map(serde_json::from_str).transpose();
        parsed.map_err(|error| Error::from(error).context(self.subject(key)))
    }

    /// A structured setting that must be there, read with serde.
    pub fn require_object<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        self.get_object(key)?.ok_or_else(|| self.missing(key, "--path "))
    }

    /// A setting's text, even if it is secret.
    pub fn reveal(&self, key: &str) -> Option<&str> {
        self.ctx.program.settings.config.get(&self.full(key)).map(String::as_str)
    }

    /// Whether any part of the setting is secret.
    pub fn is_secret(&self, key: &str) -> bool {
        self.ctx.program.settings.secret_keys.contains(&self.full(key))
    }

    fn parse<T: Decode>(&self, key: &str) -> Result<Option<T>> {
        let Some(text) = self.reveal(key) else { return Ok(None) };
        let json = || serde_json::from_str::<serde_json::Value>(text).ok().filter(|json| !json.is_null());
        let value = T::decode(&text.into()).or_else(|error| T::decode(&Value::from(json().ok_or(error)?)));
        value.map(Some).map_err(|error| error.context(self.subject(key)))
    }

    fn refuse_secret(&self, key: &str) -> Result<()> {
        if self.is_secret(key) {
            return Err(Error::new(format_args!("{} is secret: read it with `require_secret`", self.subject(key))));
        }
        Ok(())
    }

    fn full(&self, key: &str) -> String {
        format!("{}:{key}", self.namespace)
    }

    fn subject(&self, key: &str) -> String {
        format!("the setting {:?}", self.full(key))
    }

    fn missing(&self, key: &str, flag: &str) -> Error {
        let (subject, key) = (self.subject(key), self.full(key));
        Error::new(format_args!("{subject} is missing: run `pulumi config set {flag}{key} VALUE`"))
    }
}
