//! A workspace in a Kubernetes pod, with a home volume that survives stop.

use std::process::ExitCode;

use pulumi_coder_sdk as coder;
use pulumi_sdk::{Context, Options, Resource, Result, Value, list, map};

#[cfg(test)]
mod tests;

fn main() -> ExitCode {
    pulumi_sdk::run(program)
}

fn program(ctx: &Context) -> Result<()> {
    let config = ctx.config();
    let (workspace, owner) = (coder::get_workspace(ctx)?, coder::get_workspace_owner(ctx)?);

    let number = |name, label, default, max| {
        let validation = coder::ParameterValidation::builder().min(1).max(max);
        coder::Parameter::builder(name).display_name(label).type_("number").default(default).validation(validation)
    };
    let cpus = number("cpus", "CPUs", 2, 16).mutable(true).register(ctx);
    let memory = number("memory", "Memory (GiB)", 4, 64).mutable(true).register(ctx);
    let disk = number("disk", "Home (GiB)", 10, 500).register(ctx);
    let expiration = coder::WorkspacePresetExpirationPolicy::builder().ttl(86400);
    coder::WorkspacePreset::builder("standard")
        .parameters(map! { "cpus" => "2", "memory" => "4", "disk" => "10" })
        .prebuilds(coder::WorkspacePresetPrebuilds::builder().instances(1).expiration_policy(expiration))
        .register(ctx);

    // What depends on the owner goes on the agent. On the pod, it would replace a prebuild as it is claimed.
    let stat =
        |key, label, script| coder::AgentMetadata::builder().key(key).display_name(label).script(script).interval(10);
    let agent = coder::Agent::builder("main")
        .os("linux")
        .arch("amd64")
        .env(map! {
            "GIT_AUTHOR_NAME" => owner.full_name,
            "GIT_AUTHOR_EMAIL" => owner.email,
            "GIT_COMMITTER_NAME" => owner.full_name,
            "GIT_COMMITTER_EMAIL" => owner.email,
        })
        .metadata([stat("cpu", "CPU", "coder stat cpu"), stat("memory", "Memory", "coder stat mem")])
        .register(ctx);
    coder::CodeServer::builder("code-server").agent_id(agent.id()).folder("/home/coder").register(ctx);

    // Names and the selector cannot change in place, so they follow the workspace's id, which never changes.
    let labels = map! { "app.kubernetes.io/name" => "coder-workspace", "com.coder.workspace.id" => workspace.id };
    let metadata = map! {
        "name" => format!("coder-{}", workspace.id),
        "namespace" => config.require::<String>("namespace")?,
        "labels" => labels,
        // A claim may not bind until a pod uses it, and the agent cannot connect until the build has ended.
        "annotations" => map! { "pulumi.com/skipAwait" => "true" },
    };
    let kubernetes = Options::new().version("4.34.2");

    let storage = map! { "requests" => map! { "storage" => format!("{}Gi", disk.get_int()?) } };
    let home = Resource::custom("kubernetes:core/v1:PersistentVolumeClaim", "home")
        .input("apiVersion", "v1")
        .input("kind", "PersistentVolumeClaim")
        .input("metadata", &metadata)
        .input("spec", map! { "accessModes" => ["ReadWriteOnce"], "resources" => storage })
        .with(kubernetes.clone().protect(true))
        .register(ctx);

    if workspace.is_starting() {
        let container = map! {
            "name" => "workspace",
            "image" => config.require::<String>("image")?,
            "command" => list!["sh", "-c", agent.init_script()],
            "env" => [map! { "name" => "CODER_AGENT_TOKEN", "value" => agent.token() }],
            "resources" => map! {
                "requests" => map! { "cpu" => "250m", "memory" => "512Mi" },
                "limits" => map! { "cpu" => cpus.get_string()?, "memory" => format!("{}Gi", memory.get_int()?) },
            },
            "volumeMounts" => [map! { "name" => "home", "mountPath" => "/home/coder" }],
        };
        let claim = home.output::<Value>("metadata").field::<String>("name");
        let pod = map! {
            "containers" => [container],
            "volumes" => [map! { "name" => "home", "persistentVolumeClaim" => map! { "claimName" => claim } }],
            "securityContext" => map! { "runAsUser" => 1000, "fsGroup" => 1000, "fsGroupChangePolicy" => "OnRootMismatch" },
            "automountServiceAccountToken" => false,
            "nodeSelector" => map! { "kubernetes.io/arch" => agent.arch() },
        };
        let spec = map! {
            "replicas" => 1,
            "selector" => map! { "matchLabels" => labels },
            "strategy" => map! { "type" => "Recreate" },
            "template" => map! { "metadata" => map! { "labels" => labels }, "spec" => pod },
        };
        Resource::custom("kubernetes:apps/v1:Deployment", "workspace")
            .input("apiVersion", "apps/v1")
            .input("kind", "Deployment")
            .input("metadata", &metadata)
            .input("spec", spec)
            .with(kubernetes)
            .register(ctx);
    }
    Ok(())
}
