"""A workspace in a Kubernetes pod, with a home volume that survives stop."""

import pulumi
import pulumi_coder as coder
import pulumi_kubernetes as k8s

config = pulumi.Config()
workspace, owner = coder.get_workspace(), coder.get_workspace_owner()

cpus = coder.Parameter(
    "cpus", display_name="CPUs", type="number", default=2, mutable=True, validation={"min": 1, "max": 16}
)
memory = coder.Parameter(
    "memory", display_name="Memory (GiB)", type="number", default=4, mutable=True, validation={"min": 1, "max": 64}
)
disk = coder.Parameter("disk", display_name="Home (GiB)", type="number", default=10, validation={"min": 1, "max": 500})
coder.WorkspacePreset(
    "standard",
    parameters={"cpus": "2", "memory": "4", "disk": "10"},
    prebuilds={"instances": 1, "expiration_policy": {"ttl": 86400}},
)

# What depends on the owner goes on the agent. On the pod, it would replace a prebuild as it is claimed.
agent = coder.Agent(
    "main",
    os="linux",
    arch="amd64",
    env={
        "GIT_AUTHOR_NAME": owner.full_name,
        "GIT_AUTHOR_EMAIL": owner.email,
        "GIT_COMMITTER_NAME": owner.full_name,
        "GIT_COMMITTER_EMAIL": owner.email,
    },
    metadata=[
        {"key": "cpu", "display_name": "CPU", "script": "coder stat cpu", "interval": 10},
        {"key": "memory", "display_name": "Memory", "script": "coder stat mem", "interval": 10},
    ],
)
coder.CodeServer("code-server", agent_id=agent.id, folder="/home/coder")

# Names and the selector cannot change in place, so they follow the workspace's id, which never changes.
labels = {"app.kubernetes.io/name": "coder-workspace", "com.coder.workspace.id": workspace.id}
metadata: k8s.meta.v1.ObjectMetaArgsDict = {
    "name": f"coder-{workspace.id}",
    "namespace": config.require("namespace"),
    "labels": labels,
    # A claim may not bind until a pod uses it, and the agent cannot connect until the build has ended.
    "annotations": {"pulumi.com/skipAwait": "true"},
}

home = k8s.core.v1.PersistentVolumeClaim(
    "home",
    metadata=metadata,
    spec={"access_modes": ["ReadWriteOnce"], "resources": {"requests": {"storage": f"{disk.get_int()}Gi"}}},
    opts=pulumi.ResourceOptions(protect=True),
)

if workspace.start_count:
    container: k8s.core.v1.ContainerArgsDict = {
        "name": "workspace",
        "image": config.require("image"),
        "command": ["sh", "-c", agent.init_script],
        "env": [{"name": "CODER_AGENT_TOKEN", "value": agent.token}],
        "resources": {
            "requests": {"cpu": "250m", "memory": "512Mi"},
            "limits": {"cpu": cpus.get_string(), "memory": f"{memory.get_int()}Gi"},
        },
        "volume_mounts": [{"name": "home", "mount_path": "/home/coder"}],
    }
    pod: k8s.core.v1.PodSpecArgsDict = {
        "containers": [container],
        "volumes": [{"name": "home", "persistent_volume_claim": {"claim_name": home.metadata.name}}],
        "security_context": {"run_as_user": 1000, "fs_group": 1000, "fs_group_change_policy": "OnRootMismatch"},
        "automount_service_account_token": False,
        "node_selector": {"kubernetes.io/arch": agent.arch},
    }
    k8s.apps.v1.Deployment(
        "workspace",
        metadata=metadata,
        spec={
            "replicas": 1,
            "selector": {"match_labels": labels},
            "strategy": {"type": "Recreate"},
            "template": {"metadata": {"labels": labels}, "spec": pod},
        },
    )
