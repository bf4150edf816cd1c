"""For mypy, which also fails if a mistake that is marked here goes unnoticed."""

import pulumi
import pulumi_coder as coder
import pulumi_compute as compute

cpus: int = coder.Parameter("cpus", type="number", default=2, validation={"min": 1}).get_int()
agent = coder.Agent("main", os=coder.get_provisioner().os, arch="amd64", display_apps={"web_terminal": False})
token: pulumi.Output[str] = coder.get_workspace_owner().session_token
compute.Command("seed", create=agent.init_script, env={"TOKEN": agent.token})

coder.Agent("no-arch", os="linux")  # type: ignore[call-arg]
coder.WorkspacePreset("text", prebuilds={"instances": "two"})  # type: ignore[arg-type]
coder.WorkspacePreset("unknown", prebuilds={"instances": 2, "ttl": 0})  # type: ignore[arg-type]
script: str = agent.init_script  # type: ignore[assignment]
print(agent.initScript)  # type: ignore[attr-defined]
