// A workspace on the provisioner's own machine: a home folder that survives stop, and an agent that does not.

import * as os from "node:os";
import * as pulumi from "@pulumi/pulumi";
import * as coder from "@pulumi-coder/coder";
import * as compute from "@pulumi-coder/compute";

const workspace = coder.getWorkspace();
const machine = coder.getProvisioner();

const editor = new coder.Parameter("editor", {
  displayName: "Editor",
  default: "nano",
  mutable: true,
  options: [
    { name: "Nano", value: "nano" },
    { name: "Vim", value: "vim" },
  ],
});
const port = new coder.Parameter("port", {
  displayName: "Preview port",
  type: "number",
  default: 8080,
  mutable: true,
  validation: { min: 1024, max: 65535 },
});
new coder.WorkspacePreset("standard", {
  parameters: { editor: "vim", port: "8080" },
  prebuilds: { instances: 1, expirationPolicy: { ttl: 86400 } },
});

// Each build runs in a throwaway copy of the template, so a relative path would lose the home.
const root = new pulumi.Config().require("home_root").replace(/^~(?=\/|$)/, os.homedir);
if (!root.startsWith("/")) throw new pulumi.RunError(`home_root is "${root}"; use an absolute path`);
// Names can be edited, and a prebuild changes owner when it is claimed. The id never changes.
const folder = `${root}/${workspace.id}`;

const home = new compute.Command(
  "home",
  {
    create: 'mkdir -p "$FOLDER/home" && chmod 700 "$FOLDER"',
    delete: '[ ! -d "$FOLDER" ] || { chmod -R u+w "$FOLDER"; rm -rf "$FOLDER"; }',
    env: { FOLDER: folder },
  },
  { protect: true },
);

const agent = new coder.Agent("main", { os: machine.os, arch: machine.arch, env: { EDITOR: editor.value } });
new coder.App("preview", { agentId: agent.id, slug: "preview", url: `http://localhost:${port.getInt()}` });

if (workspace.startCount) {
  const script = new compute.File(
    "script",
    { path: `${folder}/agent.sh`, content: agent.initScript },
    { dependsOn: [home] },
  );
  // A line on the pipe ends the process group. A saved process id could be another program's after a reboot.
  new compute.Command(
    "process",
    {
      create: `cd "$FOLDER/home" && rm -f ../stop && mkfifo ../stop && exec 3<>../stop || exit
{ HOME=$PWD sh "$SCRIPT" 3<&- & read -r _ <&3; kill 0; } </dev/null >../agent.log 2>&1 &`,
      delete: '[ ! -p "$FOLDER/stop" ] || echo 1<>"$FOLDER/stop"',
      env: { FOLDER: folder, SCRIPT: script.path, CODER_AGENT_TOKEN: agent.token },
    },
    { deleteBeforeReplace: true },
  );
}
