"""A workspace in a container, with a home volume that survives stop."""

import pulumi
import pulumi_coder as coder
import pulumi_compute as compute

config = pulumi.Config()
workspace, owner = coder.get_workspace(), coder.get_workspace_owner()

cpus = coder.Parameter(
    "cpus", display_name="CPUs", type="number", default=2, mutable=True, validation={"min": 1, "max": 16}
)
memory = coder.Parameter(
    "memory", display_name="Memory (GiB)", type="number", default=4, mutable=True, validation={"min": 1, "max": 64}
)
coder.WorkspacePreset(
    "standard",
    parameters={"cpus": "2", "memory": "4"},
    prebuilds={"instances": 1, "expiration_policy": {"ttl": 86400}},
)

# What depends on the owner goes on the agent. On the container, it would replace a prebuild as it is claimed.
agent = coder.Agent(
    "main",
    os="linux",
    arch=coder.get_provisioner().arch,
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

home = compute.Volume("home", opts=pulumi.ResourceOptions(protect=True))

if workspace.start_count:
    network = config.get("network") or None
    # Outside the host's network, a Coder server on localhost goes by another name.
    script = agent.init_script if network == "host" else coder.rewrite_localhost(agent.init_script)
    compute.Container(
        "workspace",
        image=config.require("image"),
        entrypoint=["sh", "-c", script],
        env={"CODER_AGENT_TOKEN": agent.token},
        cpus=cpus.get_int(),
        memory=memory.get_int() * 1024,
        mounts=[{"volume": home.name, "path": "/home/coder"}],
        network=network,
        extra_hosts={"host.docker.internal": "host-gateway"},
    )
