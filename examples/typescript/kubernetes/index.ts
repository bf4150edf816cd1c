// A workspace in a Kubernetes pod, with a home volume that survives stop.

import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import * as coder from "@pulumi-coder/coder";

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
const disk = new coder.Parameter("disk", {
  displayName: "Home (GiB)",
  type: "number",
  default: 10,
  validation: { min: 1, max: 500 },
});
new coder.WorkspacePreset("standard", {
  parameters: { cpus: "2", memory: "4", disk: "10" },
  prebuilds: { instances: 1, expirationPolicy: { ttl: 86400 } },
});

// What depends on the owner goes on the agent. On the pod, it would replace a prebuild as it is claimed.
const agent = new coder.Agent("main", {
  os: "linux",
  arch: "amd64",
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

// Names and the selector cannot change in place, so they follow the workspace's id, which never changes.
const labels = { "app.kubernetes.io/name": "coder-workspace", "com.coder.workspace.id": workspace.id };
const metadata = {
  name: `coder-${workspace.id}`,
  namespace: config.require("namespace"),
  labels,
  // A claim may not bind until a pod uses it, and the agent cannot connect until the build has ended.
  annotations: { "pulumi.com/skipAwait": "true" },
};

const home = new k8s.core.v1.PersistentVolumeClaim(
  "home",
  { metadata, spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: `${disk.getInt()}Gi` } } } },
  { protect: true },
);

if (workspace.startCount) {
  const container = {
    name: "workspace",
    image: config.require("image"),
    command: ["sh", "-c", agent.initScript],
    env: [{ name: "CODER_AGENT_TOKEN", value: agent.token }],
    resources: {
      requests: { cpu: "250m", memory: "512Mi" },
      limits: { cpu: cpus.getString(), memory: `${memory.getInt()}Gi` },
    },
    volumeMounts: [{ name: "home", mountPath: "/home/coder" }],
  };
  const pod = {
    containers: [container],
    volumes: [{ name: "home", persistentVolumeClaim: { claimName: home.metadata.name } }],
    securityContext: { runAsUser: 1000, fsGroup: 1000, fsGroupChangePolicy: "OnRootMismatch" },
    automountServiceAccountToken: false,
    nodeSelector: { "kubernetes.io/arch": agent.arch },
  };
  new k8s.apps.v1.Deployment("workspace", {
    metadata,
    spec: {
      replicas: 1,
      selector: { matchLabels: labels },
      strategy: { type: "Recreate" },
      template: { metadata: { labels }, spec: pod },
    },
  });
}
