"""A workspace on the provisioner's own machine: a home folder that survives stop, and an agent that does not."""

import os

import pulumi
import pulumi_coder as coder
import pulumi_compute as compute

workspace = coder.get_workspace()
machine = coder.get_provisioner()

editor = coder.Parameter(
    "editor",
    display_name="Editor",
    default="nano",
    mutable=True,
    options=[{"name": "Nano", "value": "nano"}, {"name": "Vim", "value": "vim"}],
)
port = coder.Parameter(
    "port",
    display_name="Preview port",
    type="number",
    default=8080,
    mutable=True,
    validation={"min": 1024, "max": 65535},
)
coder.WorkspacePreset(
    "standard",
    parameters={"editor": "vim", "port": "8080"},
    prebuilds={"instances": 1, "expiration_policy": {"ttl": 86400}},
)

# Each build runs in a throwaway copy of the template, so a relative path would lose the home.
root = os.path.expanduser(pulumi.Config().require("home_root"))
if not os.path.isabs(root):
    raise pulumi.RunError(f'home_root is "{root}"; use an absolute path')
# Names can be edited, and a prebuild changes owner when it is claimed. The id never changes.
folder = f"{root}/{workspace.id}"

home = compute.Command(
    "home",
    create='mkdir -p "$FOLDER/home" && chmod 700 "$FOLDER"',
    delete='[ ! -d "$FOLDER" ] || { chmod -R u+w "$FOLDER"; rm -rf "$FOLDER"; }',
    env={"FOLDER": folder},
    opts=pulumi.ResourceOptions(protect=True),
)

agent = coder.Agent("main", os=machine.os, arch=machine.arch, env={"EDITOR": editor.value})
coder.App("preview", agent_id=agent.id, slug="preview", url=f"http://localhost:{port.get_int()}")

if workspace.start_count:
    script = compute.File(
        "script",
        path=f"{folder}/agent.sh",
        content=agent.init_script,
        opts=pulumi.ResourceOptions(depends_on=[home]),
    )
    # A line on the pipe ends the process group. A saved process id could be another program's after a reboot.
    compute.Command(
        "process",
        create="""cd "$FOLDER/home" && rm -f ../stop && mkfifo ../stop && exec 3<>../stop || exit
{ HOME=$PWD sh "$SCRIPT" 3<&- & read -r _ <&3; kill 0; } </dev/null >../agent.log 2>&1 &""",
        delete='[ ! -p "$FOLDER/stop" ] || echo 1<>"$FOLDER/stop"',
        env={"FOLDER": folder, "SCRIPT": script.path, "CODER_AGENT_TOKEN": agent.token},
        opts=pulumi.ResourceOptions(delete_before_replace=True),
    )
