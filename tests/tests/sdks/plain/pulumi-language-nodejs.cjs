#!/usr/bin/env node
// The least that a Node.js language host must do: start the stock SDK's own runner. The stock host is not packaged
// apart from Pulumi's releases, so the tests use this one.
"use strict";

const { spawn } = require("node:child_process");
const { createRequire } = require("node:module");

const sdk = createRequire(require.resolve("@pulumi/pulumi"));
const grpc = sdk("@grpc/grpc-js");
const messages = sdk("./proto/language_pb");

function run({ request }, reply) {
  const options = {
    monitor: request.getMonitorAddress(),
    engine: process.argv.at(-1),
    organization: request.getOrganization(),
    project: request.getProject(),
    stack: request.getStack(),
    "root-directory": request.getPwd(),
    pwd: request.getPwd(),
    parallel: request.getParallel(),
  };
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const env = {
    ...process.env,
    PULUMI_CONFIG: JSON.stringify(Object.fromEntries(request.getConfigMap().toArray())),
    PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(request.getConfigsecretkeysList()),
    PULUMI_NODEJS_TYPESCRIPT: "true",
    PULUMI_NODEJS_TRANSPILE_ONLY: "true",
  };
  const dryRun = request.getDryrun() ? ["--dry-run"] : [];
  spawn(process.execPath, [sdk.resolve("./cmd/run"), ...flags, ...dryRun, "."], { env, stdio: "inherit" }).on(
    "exit",
    (status) =>
      reply(null, new messages.RunResponse().setError(status === 0 ? "" : `the program exited with ${status}`)),
  );
}

const server = new grpc.Server();
server.addService(sdk("./proto/language_grpc_pb").LanguageRuntimeService, {
  run,
  getPluginInfo: (_, reply) => reply(null, new (sdk("./proto/plugin_pb").PluginInfo)()),
  getRequiredPlugins: (_, reply) => reply(null, new messages.GetRequiredPluginsResponse()),
});
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  console.log(port);
});
