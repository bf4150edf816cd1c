"""Two machines with an agent each, and a home. A machine is a file that holds its agent's token."""

import pulumi
import pulumi_coder as coder
import pulumi_compute as compute

workspace = coder.get_workspace()
size = coder.Parameter("size", type="number", default="1", mutable=True)
coder.WorkspacePreset("large", parameters={"size": "8"}, prebuilds={"instances": 2, "expiration_policy": {"ttl": 3600}})
coder.WorkspaceTags("route", tags={"provisioner": "pulumi"})
pulumi.log.info(f"size {size.get_int()} in {pulumi.Config().require('region')}")

compute.Command("home", create='echo made >> "$SANDBOX/home.log"', delete='echo gone >> "$SANDBOX/home.log"')
for name in ["main", "gpu"]:
    agent = coder.Agent(name, os="linux", arch="amd64")
    coder.App(f"{name}-editor", agent_id=agent.id, slug=f"{name}-editor", url="http://localhost:8080")
    if workspace.start_count:
        compute.Command(
            f"{name}-machine",
            create=f'printf %s "$TOKEN" | tee "$SANDBOX/{name}.token"; echo made >> "$SANDBOX/{name}.log"',
            delete=f'rm "$SANDBOX/{name}.token"',
            env={"TOKEN": agent.token},
        )
