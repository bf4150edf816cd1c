// Generated from sdk/schema by `make generate`. Do not edit.
"use strict";

const pulumi = require("@pulumi/pulumi");
const runtime = require("./runtime.js");

const downloadUrl = "unpublished://pulumi-coder";

exports.Command = class Command extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["create", "update", "delete", "triggers", "env", "stdin", "user", "directory", "shell", "timeout", "target", "stdout", "stderr", "exitCode", "createStdout", "instance"];
    const secrets = [];
    super("compute:index:Command", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.Container = class Container extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["image", "pull", "command", "entrypoint", "env", "user", "workingDir", "hostname", "labels", "cpus", "memory", "mounts", "ports", "network", "extraHosts", "init", "privileged", "runtime", "restart", "destroyGraceSeconds", "hostConfig", "name", "imageId", "ipAddress", "publishedPorts", "running"];
    const secrets = [];
    super("compute:index:Container", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.File = class File extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["path", "content", "contentBase64", "source", "mode", "owner", "target", "sha256", "folder", "files", "executables", "createdFolders", "fingerprint", "drifted", "instance"];
    const secrets = [];
    super("compute:index:File", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.Volume = class Volume extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["driverOpts", "labels", "name", "driver", "mountpoint", "workspace"];
    const secrets = [];
    super("compute:index:Volume", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.Provider = class Provider extends pulumi.ProviderResource {
  constructor(name, args, opts) {
    const outputs = [];
    const secrets = [];
    super("compute", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};
