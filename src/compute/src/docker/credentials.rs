//! The user's registry credentials, as `docker login` and `podman login` store them.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use bollard::auth::DockerCredentials;
use serde_json::Value as Json;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use super::{config_folder, read_json};
use crate::Settings;
use crate::error::{Error, Result};

const HUB: &str = "docker.io";
/// The name under which the Docker client files Docker Hub's credentials.
const HUB_KEY: &str = "https://index.docker.io/v1/";
const HELPER_DEADLINE: Duration = Duration::from_secs(120);

/// The registry that an image comes from.
fn registry(image: &str) -> &str {
    match image.split_once('/') {
        Some((first, _)) if first.contains(['.', ':']) || first == "localhost" => host_of(first),
        _ => HUB,
    }
}

/// The registry that a key of the client's configuration names.
fn host_of(key: &str) -> &str {
    let key = key.split_once("://").map_or(key, |(_, rest)| rest);
    match key.split('/').next().unwrap_or(key) {
        "index.docker.io" | "registry-1.docker.io" => HUB,
        host => host,
    }
}

/// The credentials for an image's registry. A helper that fails is reported to `warn`: the image may be public.
pub(super) async fn for_image(
    image: &str,
    settings: &Settings,
    warn: &(dyn Fn(String) + Sync),
) -> Result<Option<DockerCredentials>> {
    let registry = registry(image);
    let server = if registry == HUB { HUB_KEY } else { registry };
    let files = [
        settings.var("REGISTRY_AUTH_FILE").map(PathBuf::from),
        config_folder(settings).map(|folder| folder.join("config.json")),
        settings.var("XDG_RUNTIME_DIR").map(|folder| PathBuf::from(folder).join("containers/auth.json")),
        settings.home().map(|home| home.join(".config/containers/auth.json")),
    ];
    for file in files.into_iter().flatten() {
        let config = read_json(&file)?;
        let entry = |table: &str| {
            let mut entries = config[table].as_object().into_iter().flatten();
            entries.find(|(key, _)| host_of(key) == registry).map(|(_, value)| value)
        };
        let helper = entry("credHelpers").unwrap_or(&config["credsStore"]).as_str().filter(|name| !name.is_empty());
        let mut found = None;
        if let Some(helper) = helper {
            found = ask_helper(helper, server, settings).await.unwrap_or_else(|error| {
                warn(error.to_string());
                None
            });
        }
        if let Some(credentials) = found.or_else(|| stored(entry("auths")?)) {
            for secret in [&credentials.password, &credentials.identitytoken].into_iter().flatten() {
                settings.redactor.add(secret);
            }
            return Ok(Some(DockerCredentials { serveraddress: Some(server.into()), ..credentials }));
        }
    }
    Ok(None)
}

fn stored(entry: &Json) -> Option<DockerCredentials> {
    let text = |key: &str| entry[key].as_str().filter(|text| !text.is_empty()).map(str::to_owned);
    let pair = text("auth").and_then(|auth| String::from_utf8(STANDARD.decode(auth).ok()?).ok());
    let (username, password) = match pair.as_deref().and_then(|pair| pair.split_once(':')) {
        Some((user, password)) => (Some(user.into()), Some(password.into())),
        None => (text("username"), text("password")),
    };
    let credentials =
        DockerCredentials { username, password, identitytoken: text("identitytoken"), ..Default::default() };
    (credentials != DockerCredentials::default()).then_some(credentials)
}

async fn ask_helper(helper: &str, server: &str, settings: &Settings) -> Result<Option<DockerCredentials>> {
    let program = format!("docker-credential-{helper}");
    let action = || format!("get the credentials of {server} from {program}");
    let ask = async {
        let mut command = Command::new(&program);
        command.arg("get").env_clear().envs(&settings.env).kill_on_drop(true);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        if let Some(mut stdin) = child.stdin.take() {
            stdin.write_all(server.as_bytes()).await?;
        }
        tokio::time::timeout(HELPER_DEADLINE, child.wait_with_output()).await?
    };
    let output = ask.await.map_err(|error: std::io::Error| Error::refused(action(), &error))?;
    if !output.status.success() {
        if String::from_utf8_lossy(&output.stdout).contains("credentials not found") {
            return Ok(None);
        }
        return Err(Error::Refused { action: action(), cause: output.status.to_string() });
    }
    let reply: Json = serde_json::from_slice(&output.stdout).map_err(|error| Error::refused(action(), &error))?;
    let Some(secret) = reply["Secret"].as_str().filter(|secret| !secret.is_empty()) else { return Ok(None) };
    Ok(Some(match reply["Username"].as_str() {
        Some("<token>") => DockerCredentials { identitytoken: Some(secret.into()), ..Default::default() },
        user => {
            DockerCredentials { username: user.map(Into::into), password: Some(secret.into()), ..Default::default() }
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_names_its_registry_only_with_a_dot_a_port_or_localhost() {
        for (image, expected) in [
            ("ubuntu:24.04", HUB),
            ("codercom/enterprise-base", HUB),
            ("index.docker.io/library/ubuntu", HUB),
            ("registry.example/team/image:1", "registry.example"),
            ("registry:5000/image", "registry:5000"),
            ("localhost/image", "localhost"),
        ] {
            assert_eq!(registry(image), expected, "{image}");
        }
        assert_eq!(host_of(HUB_KEY), HUB);
    }
}
