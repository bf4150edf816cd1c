// A workspace in a container, with a home volume that survives stop.

import * as pulumi from "@pulumi/pulumi";
import * as coder from "@pulumi-coder/coder";
import * as compute from "@pulumi-coder/compute";

const config = new pulumi.Config();
const workspace = coder.getWorkspace();
const owner = coder.getWorkspaceOwner();

const cpus = new coder.Parameter("cpus", {
  displayName: "CPUs",
  type: "number",
  default: 2,
  mutable: true,
  validation: { min: 1, max: 16 },
});
const memory = new coder.Parameter("memory", {
  displayName: "Memory (GiB)",
  type: "number",
  default: 4,
  mutable: true,
  validation: { min: 1, max: 64 },
});
new coder.WorkspacePreset("standard", {
  parameters: { cpus: "2", memory: "4" },
  prebuilds: { instances: 1, expirationPolicy: { ttl: 86400 } },
});

// What depends on the owner goes on the agent. On the container, it would replace a prebuild as it is claimed.
const agent = new coder.Agent("main", {
  os: "linux",
  arch: coder.getProvisioner().arch,
  env: {
    GIT_AUTHOR_NAME: owner.fullName,
    GIT_AUTHOR_EMAIL: owner.email,
    GIT_COMMITTER_NAME: owner.fullName,
    GIT_COMMITTER_EMAIL: owner.email,
  },
  metadata: [
    { key: "cpu", displayName: "CPU", script: "coder stat cpu", interval: 10 },
    { key: "memory", displayName: "Memory", script: "coder stat mem", interval: 10 },
  ],
});
new coder.CodeServer("code-server", { agentId: agent.id, folder: "/home/coder" });

const home = new compute.Volume("home", {}, { protect: true });

if (workspace.startCount) {
  const network = config.get("network") || undefined;
  // Outside the host's network, a Coder server on localhost goes by another name.
  const script = network === "host" ? agent.initScript : coder.rewriteLocalhost(agent.initScript);
  new compute.Container("workspace", {
    image: config.require("image"),
    entrypoint: ["sh", "-c", script],
    env: { CODER_AGENT_TOKEN: agent.token },
    cpus: cpus.getInt(),
    memory: memory.getInt() * 1024,
    mounts: [{ volume: home.name, path: "/home/coder" }],
    network,
    extraHosts: { "host.docker.internal": "host-gateway" },
  });
}
