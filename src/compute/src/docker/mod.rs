//! Finding and calling a Docker or Podman engine.

mod credentials;
mod image;
mod ownership;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bollard::errors::Error as ApiError;
use bollard::models::{ContainerInspectResponse, Volume};
use bollard::{API_DEFAULT_VERSION, Docker};
use serde_json::Value as Json;
use sha2::{Digest, Sha256};

pub(crate) use self::image::Pull;
pub(crate) use self::ownership::{Owner, check_identity, check_name, users_labels};
use crate::Settings;
use crate::config::{Config, LARGEST_READ_MIB};
use crate::error::{Error, Result, causes};

/// Seconds to wait for the head of a reply. Removing a large volume, or stopping a container, can take minutes.
const REQUEST_DEADLINE: u64 = 900;
const SETTING: &str = "the provider's `dockerHost` or DOCKER_HOST";

/// A client of one engine. bollard's requests carry no API version, so each engine answers in its own, and none
/// has to be negotiated.
#[derive(Clone)]
pub(crate) struct Engine {
    pub api: Docker,
    host: String,
}

impl Engine {
    pub(crate) fn connect(config: &Config, settings: &Settings) -> Result<Self> {
        let host = host(config, settings)?;
        let from_env = || settings.var("DOCKER_CERT_PATH").map(PathBuf::from).or(config_folder(settings));
        let certificates = match &config.docker_cert_path {
            Some(path) => Some(settings.directory.join(path)),
            None => settings.var("DOCKER_TLS_VERIFY").and_then(|_| from_env()),
        };
        let api = match (host.split_once("://"), certificates) {
            (Some(("unix", path)), _) => Docker::connect_with_unix(path, REQUEST_DEADLINE, API_DEFAULT_VERSION),
            (Some(("tcp" | "https", _)), Some(folder)) => {
                let [key, cert, ca] = ["key.pem", "cert.pem", "ca.pem"].map(|name| folder.join(name));
                [&key, &cert, &ca].into_iter().try_for_each(|path| check_pem(path))?;
                Docker::connect_with_ssl(&host, &key, &cert, &ca, REQUEST_DEADLINE, API_DEFAULT_VERSION)
            }
            (Some(("tcp" | "http", _)), _) => Docker::connect_with_http(&host, REQUEST_DEADLINE, API_DEFAULT_VERSION),
            _ => {
                return Err(Error::Invalid(format!(
                    "the container engine's address {host:?} is not supported; set {SETTING} to unix://PATH or \
                     tcp://HOST:PORT (for SSH, forward the socket with `ssh -L`)"
                )));
            }
        };
        Ok(Self { api: api.map_err(|error| unreachable(&host, &error))?, host })
    }

    /// Tells an engine that refused `action` from one that did not answer.
    pub(crate) fn error(&self, action: impl Into<String>, error: ApiError) -> Error {
        match error {
            ApiError::DockerResponseServerError { message: cause, .. }
            | ApiError::DockerStreamError { error: cause } => {
                Error::Refused { action: action.into(), cause: cause.trim().into() }
            }
            ApiError::JsonDataError { .. } | ApiError::JsonSerdeError { .. } => Error::refused(action, &error),
            other => unreachable(&self.host, &other),
        }
    }

    /// The result of a call about one object, or nothing if the engine has no such object.
    pub(crate) fn found<T>(&self, action: String, result: Result<T, ApiError>) -> Result<Option<T>> {
        match result {
            Ok(object) => Ok(Some(object)),
            // Any web server can say 404. Only an engine's own words mean that the object is gone.
            Err(ApiError::DockerResponseServerError { status_code: 404, message })
                if ["no such", "not known"].iter().any(|words| message.to_lowercase().contains(words)) =>
            {
                Ok(None)
            }
            Err(error) => Err(self.error(action, error)),
        }
    }

    pub(crate) async fn container(&self, name: &str) -> Result<Option<ContainerInspectResponse>> {
        check_name(name).map_err(|problem| Error::Invalid(format!("container {name:?}: the name {problem}")))?;
        self.found(format!("inspect container {name}"), self.api.inspect_container(name, None).await)
    }

    pub(crate) async fn volume(&self, name: &str) -> Result<Option<Volume>> {
        check_name(name).map_err(|problem| Error::Invalid(format!("volume {name:?}: the name {problem}")))?;
        let volume = self.found(format!("inspect volume {name}"), self.api.inspect_volume(name).await)?;
        // Podman also answers to the beginning of a name.
        Ok(volume.filter(|volume| volume.name == name))
    }
}

fn unreachable(host: &str, error: &ApiError) -> Error {
    Error::Unreachable { engine: format!("the container engine at {host}"), cause: causes(error), setting: SETTING }
}

/// bollard passes over a file in which it finds nothing, and the handshake then fails without naming it.
fn check_pem(path: &Path) -> Result<()> {
    let Ok(bytes) = std::fs::read(path) else { return Ok(()) };
    if bytes.is_empty() || bytes.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"-----BEGIN ")) {
        return Ok(());
    }
    let advice = "save it in PEM form, as UTF-8 without a byte order mark";
    Err(Error::Invalid(format!("{} has no line that starts with -----BEGIN; {advice}", path.display())))
}

fn config_folder(settings: &Settings) -> Option<PathBuf> {
    settings.var("DOCKER_CONFIG").map(PathBuf::from).or_else(|| Some(settings.home()?.join(".docker")))
}

/// A JSON file of the Docker or Podman client's, or null if there is none.
fn read_json(path: &Path) -> Result<Json> {
    let refused = |error: &dyn std::error::Error| Error::refused(format!("read {}", path.display()), error);
    match pulumi_coder_text::read(path, LARGEST_READ_MIB) {
        Ok(text) if text.trim().is_empty() => Ok(Json::Null),
        Ok(text) => serde_json::from_str(&text).map_err(|error| refused(&error)),
        Err(error) if matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::FileTooLarge) => Err(refused(&error)),
        // The clients go on without a file that they may not read, too.
        Err(_) => Ok(Json::Null),
    }
}

fn host(config: &Config, settings: &Settings) -> Result<String> {
    let configured = config.docker_host.as_deref().filter(|host| !host.is_empty());
    if let Some(host) = configured.or(settings.var("DOCKER_HOST")).or(settings.var("CONTAINER_HOST")) {
        return Ok(if host.starts_with('/') { format!("unix://{host}") } else { host.into() });
    }
    if let Some(folder) = config_folder(settings) {
        let client = read_json(&folder.join("config.json"))?;
        let context = settings.var("DOCKER_CONTEXT").or(client["currentContext"].as_str());
        if let Some(context) = context.filter(|name| !["", "default"].contains(name)) {
            let meta = folder.join("contexts/meta").join(hex::encode(Sha256::digest(context))).join("meta.json");
            return read_json(&meta)?["Endpoints"]["docker"]["Host"].as_str().map(Into::into).ok_or_else(|| {
                Error::Invalid(format!("the Docker context {context:?} does not exist; set {SETTING}"))
            });
        }
    }
    let rootless = |name| settings.var("XDG_RUNTIME_DIR").map(|folder| format!("{folder}/{name}"));
    let others = [rootless("docker.sock"), rootless("podman/podman.sock"), Some("/run/podman/podman.sock".into())];
    let docker = "/var/run/docker.sock".to_owned();
    let found = [docker.clone()].into_iter().chain(others.into_iter().flatten()).find(|p| Path::new(p).exists());
    Ok(format!("unix://{}", found.unwrap_or(docker)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_setting_comes_before_the_variable_and_that_before_the_context() {
        let home = tempfile::tempdir().unwrap();
        let meta = home.path().join(".docker/contexts/meta").join(hex::encode(Sha256::digest("colima")));
        std::fs::create_dir_all(&meta).unwrap();
        std::fs::write(home.path().join(".docker/config.json"), "\u{feff}{\"currentContext\":\"colima\"}").unwrap();
        std::fs::write(meta.join("meta.json"), r#"{"Endpoints":{"docker":{"Host":"unix:///context"}}}"#).unwrap();
        let mut settings = Settings::default();
        settings.env.insert("HOME".into(), home.path().into());
        assert_eq!(host(&Config::default(), &settings).unwrap(), "unix:///context");
        settings.env.insert("DOCKER_HOST".into(), "/variable".into());
        assert_eq!(host(&Config::default(), &settings).unwrap(), "unix:///variable");
        let config = Config { docker_host: Some("unix:///setting".into()), ..Default::default() };
        assert_eq!(host(&config, &settings).unwrap(), "unix:///setting");
    }

    #[test]
    fn a_certificate_that_would_be_passed_over_is_refused_by_name() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (form, bytes) in pulumi_coder_mutate::saved_forms("-----BEGIN CERTIFICATE-----\n") {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(check_pem(file.path()).is_ok(), ["UTF-8", "CRLF"].contains(&form), "{form}");
        }
    }

    #[test]
    fn a_clients_file_reads_the_same_however_it_was_saved_or_is_refused_by_name() {
        let folder = tempfile::Builder::new().prefix("é d").tempdir().unwrap();
        let path = folder.path().join("config.json");
        for (form, bytes) in pulumi_coder_mutate::saved_forms("{\n\"currentContext\": \"café\"\n}\n") {
            std::fs::write(&path, bytes).unwrap();
            assert_eq!(read_json(&path).unwrap()["currentContext"], "café", "{form}");
        }
        std::fs::write(&path, b"\n\"caf\xe9\"").unwrap();
        assert!(read_json(&path).unwrap_err().to_string().contains("config.json: line 2 is not UTF-8"));
        std::fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
        assert!(
            read_json(&path).unwrap_err().to_string().ends_with("config.json: it is larger than the limit of 16 MiB")
        );
    }
}
