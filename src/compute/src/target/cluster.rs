//! Finding a Kubernetes cluster, and the credentials for it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use kube::client::AuthError;
use kube::config::{KubeConfigOptions, Kubeconfig};

use crate::Settings;
use crate::config::{Config, LARGEST_READ_MIB};
use crate::error::{self, Error, Result};

const SETTING: &str = "the provider's `kubeconfig` or KUBECONFIG";

/// A client of one cluster.
#[derive(Clone)]
pub(crate) struct Cluster {
    pub(super) client: kube::Client,
    url: String,
}

impl Cluster {
    /// Chooses a cluster as kubectl does, but from the build's environment.
    pub(crate) async fn connect(config: &Config, settings: &Settings) -> Result<Self> {
        let files = files(config, settings);
        let mut client_config = if !files.is_empty() {
            let mut merged = Kubeconfig::default();
            for file in files {
                merged = merged.merge(read(&file)?).map_err(|error| failed(&error))?;
            }
            let options = KubeConfigOptions { context: config.kube_context.clone(), ..Default::default() };
            kube::Config::from_custom_kubeconfig(merged, &options).await.map_err(|error| failed(&error))?
        } else if settings.var("KUBERNETES_SERVICE_HOST").is_some() {
            kube::Config::incluster().map_err(|error| failed(&error))?
        } else {
            return Err(Error::Invalid(format!("no Kubernetes cluster is configured; set {SETTING}")));
        };
        if let Some(plugin) = &mut client_config.auth_info.exec {
            // A credential plugin would otherwise inherit this process's environment.
            let inherited = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
            let own = plugin.env.take().unwrap_or_default();
            let is_own = |name: &String| own.iter().any(|entry| entry.get("name") == Some(name));
            plugin.drop_env = Some(inherited.filter(|name| settings.var(name).is_none() && !is_own(name)).collect());
            let entry = |(name, value): (&std::ffi::OsString, &std::ffi::OsString)| {
                Some(HashMap::from([("name".into(), name.to_str()?.into()), ("value".into(), value.to_str()?.into())]))
            };
            plugin.env = Some(settings.env.iter().filter_map(entry).chain(own).collect());
        }
        // A command may be silent, or leave its input unread, for as long as it likes.
        client_config.read_timeout = None;
        client_config.write_timeout = None;
        let url = client_config.cluster_url.to_string();
        Ok(Self { client: client_config.try_into().map_err(|error: kube::Error| failed(&error))?, url })
    }

    pub(super) fn unreachable(&self, cause: String) -> Error {
        Error::Unreachable { engine: format!("Kubernetes at {}", self.url), cause, setting: SETTING }
    }
}

fn failed(error: &(dyn std::error::Error + 'static)) -> Error {
    Error::Unreachable { engine: "Kubernetes".into(), cause: causes(error), setting: SETTING }
}

/// [`error::causes`], without what a credential plugin printed: kube quotes that, token and all.
pub(super) fn causes(error: &(dyn std::error::Error + 'static)) -> String {
    match std::iter::successors(Some(error), |&error| error.source())
        .find_map(|cause| cause.downcast_ref::<AuthError>())
    {
        Some(AuthError::AuthExecRun { cmd, out }) => {
            let complaint = String::from_utf8_lossy(&out.stderr);
            format!("the credential plugin {cmd} failed ({}) {}", out.status, complaint.trim()).trim_end().to_owned()
        }
        Some(AuthError::AuthExecParse(_)) => "the credential plugin's answer is not an ExecCredential".to_owned(),
        _ => error::causes(error),
    }
}

/// The kubeconfig files to merge. As with kubectl, a list may name files that do not exist, so long as one does.
fn files(config: &Config, settings: &Settings) -> Vec<PathBuf> {
    let Some(list) = config.kubeconfig.as_deref().or(settings.var("KUBECONFIG")) else {
        return settings
            .home()
            .map(|home| home.join(".kube/config"))
            .into_iter()
            .filter(|path| path.exists())
            .collect();
    };
    let listed = std::env::split_paths(list).filter(|path| !path.as_os_str().is_empty());
    let (present, missing): (Vec<_>, _) =
        listed.map(|path| settings.directory.join(path)).partition(|path| path.exists());
    if present.is_empty() { missing } else { present }
}

fn read(path: &Path) -> Result<Kubeconfig> {
    // Only kube's own reader resolves the paths inside the file, but it has no limit and panics on damaged UTF-16.
    pulumi_coder_text::read(path, LARGEST_READ_MIB).map_err(|error| Error::Unreachable {
        engine: "Kubernetes".into(),
        cause: format!("{}: {error}", path.display()),
        setting: SETTING,
    })?;
    // A parser's message quotes the line, which may hold a key.
    Kubeconfig::read_from(path)
        .map_err(|_| Error::Invalid(format!("{} is not a valid kubeconfig; try it with kubectl", path.display())))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

    use super::*;

    fn sample() -> String {
        format!("current-context: café\nusers:\n- name: me\n  user:\n    token: {SECRET}\n")
    }

    fn read_bytes(bytes: &[u8]) -> Result<Kubeconfig> {
        let file = tempfile::Builder::new().prefix("é d").tempfile().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read(file.path())
    }

    #[test]
    fn a_kubeconfig_reads_the_same_however_it_was_saved() {
        for (form, bytes) in mutate::saved_forms(&sample()) {
            match read_bytes(&bytes) {
                Ok(config) => assert_eq!(config.current_context.as_deref(), Some("café"), "{form}"),
                // kubectl refuses this form too.
                Err(error) => assert_eq!(form, "UTF-16 with no mark", "{error}"),
            }
        }
        assert!(read_bytes(b"\xff\xfea\0b").unwrap_err().to_string().contains("cut short"));
    }

    #[test]
    fn a_missing_file_is_passed_over_unless_all_are_missing() {
        let folder = tempfile::tempdir().unwrap();
        let mut settings = Settings { directory: folder.path().into(), ..Settings::default() };
        settings.env.insert("KUBECONFIG".into(), "one:two".into());
        let error = read(&files(&Config::default(), &settings)[0]).unwrap_err().to_string();
        assert!(error.contains("/one: No such file"), "{error}");
        std::fs::write(folder.path().join("two"), sample()).unwrap();
        assert_eq!(files(&Config::default(), &settings), [folder.path().join("two")]);
    }

    #[tokio::test]
    async fn what_a_failing_credential_plugin_printed_is_not_repeated() {
        let folder = tempfile::tempdir().unwrap();
        let settings = Settings { directory: folder.path().into(), ..Settings::default() };
        let config = Config { kubeconfig: Some("config".into()), ..Config::default() };
        for (ending, expected) in [("echo expired >&2; exit 3", "failed (exit status: 3) expired"), ("", "is not an")] {
            let script = format!("echo '{{status: {SECRET}'; {ending}");
            let exec = serde_json::json!({ "command": "/bin/sh", "args": ["-c", script], "interactiveMode": "Never" });
            // The plugin runs as the client is made, so nothing is dialled.
            let text = format!(
                "current-context: c\ncontexts: [{{name: c, context: {{cluster: c, user: u}}}}]\n\
                 clusters: [{{name: c, cluster: {{server: 'https://cluster.invalid'}}}}]\n\
                 users: [{{name: u, user: {{exec: {exec}}}}}]\n"
            );
            std::fs::write(folder.path().join("config"), text).unwrap();
            let error = Cluster::connect(&config, &settings).await.err().unwrap().to_string();
            assert!(error.contains(expected) && !error.contains(SECRET), "{error}");
        }
    }

    proptest! {
        #[test]
        fn fuzz_kubeconfigs(bytes in mutate::bytes(mutate::saved_forms(&sample()).map(|(_, bytes)| bytes))) {
            prop_assert!(!read_bytes(&bytes).is_err_and(|error| error.to_string().contains(SECRET)));
        }
    }
}
