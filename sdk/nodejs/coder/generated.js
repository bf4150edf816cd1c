// Generated from sdk/schema by `make generate`. Do not edit.
"use strict";

const pulumi = require("@pulumi/pulumi");
const runtime = require("./runtime.js");

const downloadUrl = "unpublished://pulumi-coder";

exports.Agent = class Agent extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["os", "arch", "auth", "apiKeyScope", "dir", "env", "startupScript", "startupScriptBehavior", "shutdownScript", "connectionTimeout", "troubleshootingUrl", "motdFile", "order", "metadata", "displayApps", "resourcesMonitoring", "token", "initScript", "buildId", "transition"];
    const secrets = ["token"];
    super("coder:index:Agent", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.AgentInstance = class AgentInstance extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["agentId", "instanceId"];
    const secrets = [];
    super("coder:index:AgentInstance", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.App = class App extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["agentId", "slug", "displayName", "url", "command", "external", "subdomain", "share", "openIn", "icon", "group", "tooltip", "order", "hidden", "healthcheck"];
    const secrets = [];
    super("coder:index:App", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.CodeServer = class CodeServer extends pulumi.ComponentResource {
  constructor(name, args, opts) {
    const outputs = ["url"];
    const secrets = [];
    super("coder:index:CodeServer", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }), true);
  }
};

exports.CoderLogin = class CoderLogin extends pulumi.ComponentResource {
  constructor(name, args, opts) {
    const outputs = [];
    const secrets = [];
    super("coder:index:CoderLogin", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }), true);
  }
};

exports.Devcontainer = class Devcontainer extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["agentId", "workspaceFolder", "configPath", "subagentId"];
    const secrets = [];
    super("coder:index:Devcontainer", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.Dotfiles = class Dotfiles extends pulumi.ComponentResource {
  constructor(name, args, opts) {
    const outputs = ["url"];
    const secrets = [];
    super("coder:index:Dotfiles", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }), true);
  }
};

exports.Env = class Env extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["agentId", "name", "value", "mergeStrategy"];
    const secrets = [];
    super("coder:index:Env", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.ExternalAgent = class ExternalAgent extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["agentId"];
    const secrets = [];
    super("coder:index:ExternalAgent", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.ExternalAuth = class ExternalAuth extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["providerId", "optional", "accessToken"];
    const secrets = ["accessToken"];
    super("coder:index:ExternalAuth", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.GitClone = class GitClone extends pulumi.ComponentResource {
  constructor(name, args, opts) {
    const outputs = ["folderName", "repoDir"];
    const secrets = [];
    super("coder:index:GitClone", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }), true);
  }
};

exports.JetBrains = class JetBrains extends pulumi.ComponentResource {
  constructor(name, args, opts) {
    const outputs = ["ides"];
    const secrets = [];
    super("coder:index:JetBrains", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }), true);
  }
};

exports.Metadata = class Metadata extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["resourceId", "hide", "icon", "dailyCost", "items"];
    const secrets = [];
    super("coder:index:Metadata", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.Parameter = class Parameter extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["name", "displayName", "description", "type", "styling", "mutable", "ephemeral", "icon", "order", "options", "validation", "secret", "when", "value", "optional", "default", "formType"];
    const secrets = [];
    super("coder:index:Parameter", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.Script = class Script extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["agentId", "displayName", "script", "icon", "logPath", "runOnStart", "runOnStop", "startBlocksLogin", "cron", "timeout"];
    const secrets = [];
    super("coder:index:Script", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.WorkspacePreset = class WorkspacePreset extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["name", "description", "icon", "default", "prebuilds", "parameters"];
    const secrets = [];
    super("coder:index:WorkspacePreset", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.WorkspaceTags = class WorkspaceTags extends pulumi.CustomResource {
  constructor(name, args, opts) {
    const outputs = ["tags"];
    const secrets = [];
    super("coder:index:WorkspaceTags", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};

exports.Provider = class Provider extends pulumi.ProviderResource {
  constructor(name, args, opts) {
    const outputs = [];
    const secrets = ["externalAuthTokens"];
    super("coder", name, ...runtime.prepare(args, opts, { outputs, secrets, downloadUrl }));
  }
};
