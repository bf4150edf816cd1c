//! The `target` input, and the rules that commands and files share about the life of one.

use pulumi_coder_plugin::{Call, Check, Diff, Severity};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Instance, Machine, Presence, docker, kubernetes, local, lxd};
use crate::docker::check_name;
use crate::error::{Error, Result};
use crate::provider::Compute;
use crate::shell::Session;

/// Where a command runs or a file lives. Give exactly one.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Target {
    /// A Docker or Podman container.
    Docker(DockerTarget),
    /// A container of a Kubernetes pod.
    Kubernetes(KubernetesTarget),
    /// An LXD or Incus instance.
    Lxd(LxdTarget),
}

/// A Docker or Podman container.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
pub(crate) struct DockerTarget {
    /// The container's id or name.
    pub container: String,
}

/// A container of a Kubernetes pod. Give `pod` or `selector`.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
pub(crate) struct KubernetesTarget {
    /// The pod's name.
    pub pod: Option<String>,
    /// A label selector such as `app=box`, for the pod of a Deployment. The newest pod that matches is used.
    pub selector: Option<String>,
    /// Defaults to the namespace of the kubeconfig's context.
    pub namespace: Option<String>,
    /// Defaults to the pod's default container, or else its first.
    pub container: Option<String>,
}

/// An LXD or Incus instance.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
pub(crate) struct LxdTarget {
    /// The instance's name.
    pub instance: String,
    /// Defaults to the project `default`.
    pub project: Option<String>,
}

impl Target {
    pub(crate) fn check(&self, check: &mut Check) {
        let names = match self {
            Self::Docker(target) => {
                if let Err(problem) = check_name(&target.container) {
                    check.reject("target.docker.container", &target.container, format!("a name or id {problem}"));
                }
                return;
            }
            Self::Kubernetes(target) => {
                if target.pod.is_some() == target.selector.is_some() && check.is_known("target.kubernetes") {
                    check.fail("target.kubernetes", "needs exactly one of pod and selector");
                }
                vec![
                    ("kubernetes.pod", target.pod.as_ref()),
                    ("kubernetes.selector", target.selector.as_ref()),
                    ("kubernetes.namespace", target.namespace.as_ref()),
                ]
            }
            Self::Lxd(target) => {
                vec![("lxd.instance", Some(&target.instance)), ("lxd.project", target.project.as_ref())]
            }
        };
        // An empty name would address every pod or instance.
        for (path, _) in names.iter().filter(|(_, name)| name.is_some_and(|name| name.trim().is_empty())) {
            check.fail(&format!("target.{path}"), "is empty; give a name");
        }
    }
}

/// A resource's target, which is the local machine if it names none.
pub(crate) struct Place(Box<dyn Machine>);

impl Place {
    pub(crate) async fn open(provider: &Compute, target: Option<&Target>) -> Result<Self> {
        Ok(Self(match target.cloned() {
            None => Box::new(local::Local(provider.settings())),
            Some(Target::Docker(target)) => {
                Box::new(docker::Container { engine: provider.engine().await?.clone(), name: target.container })
            }
            Some(Target::Kubernetes(target)) => {
                Box::new(kubernetes::Pod { cluster: provider.cluster().await?.clone(), target })
            }
            Some(Target::Lxd(target)) => Box::new(lxd::Lxd::new(&provider.config, &provider.settings(), target)),
        }))
    }

    pub(crate) fn session(&self, instance: Instance) -> Session<'_> {
        Session { machine: &*self.0, instance }
    }

    /// The running instance, for work that cannot be skipped.
    pub(crate) async fn ready(&self, call: &Call) -> Result<Session<'_>> {
        Ok(self.session(self.0.ready(call.cancellation()).await?))
    }

    /// What has become of the instance `id`. Another one under the same name counts as gone.
    pub(crate) async fn find(&self, id: &str) -> Result<Presence> {
        let presence = self.0.probe().await?;
        Ok(if presence.is(id) { presence } else { Presence::Gone })
    }

    /// Replaces a resource whose instance is no longer the one it was made in.
    pub(crate) async fn diff(provider: &Compute, target: Option<&Target>, id: &str, diff: &mut Diff) -> Result<()> {
        if !diff.replaces() && matches!(Self::open(provider, target).await?.find(id).await?, Presence::Gone) {
            diff.replace("instance");
        }
        // The old resource's delete would otherwise undo the new one's create.
        diff.delete_before_replace();
        Ok(())
    }

    /// Cleans up in the instance `id`. One that is gone or stopped, or that its user has broken so that no shell starts,
    /// must not keep a workspace from stopping. `skipped` says what then comes of it.
    pub(crate) async fn clean_up<'a, F: Future<Output = Result<()>>>(
        &'a self,
        call: &Call,
        id: &str,
        skipped: &str,
        work: impl FnOnce(Session<'a>) -> F,
    ) -> Result<()> {
        let warning = match self.find(id).await? {
            Presence::Gone => return Ok(()),
            Presence::Stopped(_) => format!("{} is not running, so {skipped}", self.0),
            Presence::Running(instance) => match work(self.session(instance)).await {
                Err(Error::NoShell { cause, .. }) if id != local::ID => {
                    format!("no shell starts in {} ({cause}), so {skipped}", self.0)
                }
                outcome => return outcome,
            },
        };
        call.log(Severity::Warning, &warning).await;
        Ok(())
    }
}
