// For tsc, which also fails if a mistake that is marked here goes unnoticed.

import * as pulumi from "@pulumi/pulumi";
import * as coder from "@pulumi-coder/coder";
import * as compute from "@pulumi-coder/compute";

export const cpus: number = new coder.Parameter("cpus", {
  type: "number",
  default: 2,
  validation: { min: 1 },
}).getInt();
const agent = new coder.Agent("main", { ...coder.getProvisioner(), displayApps: { webTerminal: false } });
export const token: pulumi.Output<string> = coder.getWorkspaceOwner().sessionToken;
new compute.Command("seed", { create: agent.initScript, env: { TOKEN: agent.token } });

// @ts-expect-error: arch is required
new coder.Agent("no-arch", { os: "linux" });
// @ts-expect-error: instances is a number
new coder.WorkspacePreset("text", { prebuilds: { instances: "two" } });
// @ts-expect-error: ttl belongs in expirationPolicy
new coder.WorkspacePreset("unknown", { prebuilds: { instances: 2, ttl: 0 } });
// @ts-expect-error: it is an Output
export const script: string = agent.initScript;
