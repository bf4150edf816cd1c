// Needs only the coder provider. Its twin in ../python declares the same.

import * as assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import * as coder from "@pulumi-coder/coder";

const [workspace, owner] = [coder.getWorkspace(), coder.getWorkspaceOwner()];
const cpus = new coder.Parameter("cpus", { type: "number", default: 2, mutable: true, validation: { min: 1, max: 8 } });
const tools = new coder.Parameter("dev_tools", { type: "list(string)", default: ["git", "jq"] });
new coder.WorkspacePreset("large", {
  parameters: { cpus: "8", dev_tools: '["git"]' },
  prebuilds: { instances: 2, expirationPolicy: { ttl: 86400 } },
});

const agent = new coder.Agent("main", {
  os: "linux",
  arch: "amd64",
  env: { cpu_count: cpus.value, plainCpus: String(cpus.getInt() * 2), WHO: `${owner.name}/${workspace.name}` },
  metadata: [{ key: "load", displayName: "Load", script: "uptime", interval: 10 }],
});
for (const tool of tools.getList()) {
  new coder.App(tool, { agentId: agent.id, slug: tool, command: tool });
}
new coder.GitClone("source", { agentId: agent.id, url: "https://git.example.com/team/app.git" });
new coder.ExternalAgent("machine", { agentId: agent.id });

export const url = workspace.accessUrl;

// What the SDK works out from config must be what the provider says.
const results = { Workspace: workspace, WorkspaceOwner: owner, Provisioner: coder.getProvisioner() };
for (const [name, ours] of Object.entries(results)) {
  const options = { pluginDownloadURL: "unpublished://pulumi-coder" };
  pulumi.runtime.invoke(`coder:index:get${name}`, {}, options).then((theirs) => {
    for (const [key, value] of Object.entries(ours)) {
      if (!pulumi.Output.isInstance(value)) assert.deepEqual(value, theirs[key], key);
    }
  });
}
