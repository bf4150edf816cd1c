//! The user's registry credentials, as `docker login` and `podman login` store them.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use bollard::auth::DockerCredentials;
use serde_json::Value as Json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

use super::{config_folder, read_json};
use crate::Settings;
use crate::config::LARGEST_READ_MIB;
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

/// The entry for `image` in a table of a client's configuration.
///
/// Podman keeps a login for each namespace of a registry. The one nearest to the image wins, and another
/// namespace's comes last: to Docker, that key would mean the whole registry.
fn entry<'a>(table: &'a Json, image: &str) -> Option<&'a Json> {
    let registry = registry(image);
    let repository =
        image.split_once('/').filter(|(first, _)| host_of(first) == registry).map_or(image, |(_, rest)| rest);
    let nearness = |key: &str| match key.split_once('/').filter(|_| !key.contains("://")) {
        None => Some(0),
        Some((_, namespace)) => {
            let rest = repository.strip_prefix(namespace)?;
            (rest.is_empty() || rest.starts_with(['/', ':', '@'])).then_some(namespace.len())
        }
    };
    let entries = table.as_object()?.iter().filter(|(key, _)| host_of(key) == registry);
    entries.min_by_key(|(key, _)| Reverse(nearness(key))).map(|(_, value)| value)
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
        let entry = |table: &str| entry(&config[table], image);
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
        let mut answer = Vec::new();
        if let Some(stdout) = child.stdout.take() {
            stdout.take(LARGEST_READ_MIB << 20).read_to_end(&mut answer).await?;
        }
        Ok((child.wait().await?, answer))
    };
    let answered = tokio::time::timeout(HELPER_DEADLINE, ask).await.unwrap_or_else(|late| Err(late.into()));
    let (status, answer) = answered.map_err(|error: std::io::Error| Error::refused(action(), &error))?;
    if !status.success() {
        if String::from_utf8_lossy(&answer).contains("credentials not found") {
            return Ok(None);
        }
        return Err(Error::Refused { action: action(), cause: status.to_string() });
    }
    let reply: Json = serde_json::from_slice(&answer).map_err(|error| Error::refused(action(), &error))?;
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
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};
    use serde_json::json;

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

    #[test]
    fn the_login_nearest_to_the_image_is_used() {
        let keys = ["quay.example/a", "quay.example", "quay.example/b", "quay.example/b/c", "docker.io/me", HUB_KEY];
        let table: Json = keys.into_iter().chain(["old.example/v1/"]).map(|key| (key, key)).collect();
        for (image, key) in [
            ("quay.example/b/image", "quay.example/b"),
            ("quay.example/b/c:1", "quay.example/b/c"),
            ("quay.example/about/image", "quay.example"),
            ("me/image", "docker.io/me"),
            ("ubuntu", HUB_KEY),
            ("old.example/image", "old.example/v1/"),
        ] {
            assert_eq!(entry(&table, image).unwrap(), key, "{image}");
        }
    }

    fn config() -> Json {
        json!({ "auths": {
            "one.example": { "auth": STANDARD.encode(format!("me:{SECRET}")) },
            "two.example:5000/team": { "username": "me", "password": SECRET },
            HUB_KEY: { "identitytoken": SECRET },
        } })
    }

    proptest! {
        #[test]
        fn fuzz_credentials(
            text in mutate::json_text([config()]),
            image in prop::sample::select(&["one.example/a", "two.example:5000/team/b", "ubuntu", "other.example/a"]),
        ) {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("config.json"), &text).unwrap();
            let mut settings = Settings::default();
            settings.env.insert("DOCKER_CONFIG".into(), folder.path().into());
            match futures::executor::block_on(for_image(image, &settings, &|_| ())) {
                Err(error) => prop_assert!(!error.to_string().contains(SECRET), "{}", error),
                Ok(None) => {}
                Ok(Some(found)) => {
                    prop_assert_ne!(image, "other.example/a");
                    let mut secrets = [found.password, found.identitytoken].into_iter().flatten();
                    prop_assert!(secrets.all(|secret| !settings.redactor.redact(&secret).contains(SECRET)));
                }
            }
        }

        #[test]
        fn fuzz_image_registries(image in mutate::text(["one.example/a:1", "two.example:5000/team/b@sha256:00", "me/a"])) {
            let table = json!({ "one.example": "one.example", "two.example:5000/team": "two.example:5000" });
            if let Some(host) = entry(&table, &image).and_then(Json::as_str) {
                prop_assert!(image.starts_with(&format!("{host}/")), "a login went to another host");
            }
        }
    }
}
