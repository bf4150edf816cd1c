"""Needs only the coder provider. Its twin in ../typescript declares the same."""

import pulumi
import pulumi_coder as coder

workspace, owner = coder.get_workspace(), coder.get_workspace_owner()
cpus = coder.Parameter("cpus", type="number", default=2, mutable=True, validation={"min": 1, "max": 8})
tools = coder.Parameter("dev_tools", type="list(string)", default=["git", "jq"])
coder.WorkspacePreset(
    "large",
    parameters={"cpus": "8", "dev_tools": '["git"]'},
    prebuilds={"instances": 2, "expiration_policy": {"ttl": 86400}},
)

agent = coder.Agent(
    "main",
    os="linux",
    arch="amd64",
    env={"cpu_count": cpus.value, "plainCpus": str(cpus.get_int() * 2), "WHO": f"{owner.name}/{workspace.name}"},
    metadata=[{"key": "load", "display_name": "Load", "script": "uptime", "interval": 10}],
)
for tool in tools.get_list():
    coder.App(tool, agent_id=agent.id, slug=tool, command=tool)
coder.GitClone("source", agent_id=agent.id, url="https://git.example.com/team/app.git")
coder.ExternalAgent("machine", agent_id=agent.id)

pulumi.export("url", workspace.access_url)

# What the SDK works out from config must be what the provider says.
options = pulumi.InvokeOptions(plugin_download_url="unpublished://pulumi-coder")
for function, ours in {"Workspace": workspace, "WorkspaceOwner": owner, "Provisioner": coder.get_provisioner()}.items():
    plain = {key.replace("_", ""): value for key, value in ours._asdict().items()}
    for key, value in pulumi.runtime.invoke(f"coder:index:get{function}", {}, options).value.items():
        assert isinstance(plain[key.lower()], pulumi.Output) or plain[key.lower()] == value, key
