// Two machines with an agent each, and a home. A machine is a file that holds its agent's token.

import * as coder from "@pulumi-coder/coder";
import * as compute from "@pulumi-coder/compute";
import * as pulumi from "@pulumi/pulumi";

const workspace = coder.getWorkspace();
const size = new coder.Parameter("size", { type: "number", default: "1", mutable: true });
new coder.WorkspacePreset("large", {
  parameters: { size: "8" },
  prebuilds: { instances: 2, expirationPolicy: { ttl: 3600 } },
});
new coder.WorkspaceTags("route", { tags: { provisioner: "pulumi" } });
void pulumi.log.info(`size ${size.getString()} in ${new pulumi.Config().require("region")}`);

new compute.Command("home", { create: 'echo made >> "$SANDBOX/home.log"', delete: 'echo gone >> "$SANDBOX/home.log"' });
for (const name of ["main", "gpu"]) {
  const agent = new coder.Agent(name, { os: "linux", arch: "amd64" });
  new coder.App(`${name}-editor`, { agentId: agent.id, slug: `${name}-editor`, url: "http://localhost:8080" });
  if (workspace.startCount) {
    new compute.Command(`${name}-machine`, {
      create: `printf %s "$TOKEN" | tee "$SANDBOX/${name}.token"; echo made >> "$SANDBOX/${name}.log"`,
      delete: `rm "$SANDBOX/${name}.token"`,
      env: { TOKEN: agent.token },
    });
  }
}
