// Generated from sdk/schema by `make generate`. Do not edit.

import * as pulumi from "@pulumi/pulumi";

/**
 * The process that connects a machine or container to Coder. Its name in Coder is its logical name.
 *
 * Run `initScript` on the machine, with `token` in the variable `CODER_AGENT_TOKEN`. Coder shows the agent under
 * the nearest resource that depends on it.
 */
export declare class Agent extends pulumi.CustomResource {
  constructor(name: string, args: AgentArgs, opts?: pulumi.CustomResourceOptions);
  /** The operating system of the machine. One of `linux`, `darwin`, `windows`. */
  readonly os: pulumi.Output<string>;
  /** The processor architecture of the machine. One of `amd64`, `armv7`, `arm64`. */
  readonly arch: pulumi.Output<string>;
  /**
   * How the agent proves who it is: by its token, or by the identity that a cloud gives the machine. One of
   * `token`, `google-instance-identity`, `aws-instance-identity`, `azure-instance-identity`. Defaults to `token`.
   */
  readonly auth: pulumi.Output<string>;
  /**
   * What the agent's token may do. `no_user_data` denies it the owner's external auth tokens and Git key. One of
   * `all`, `no_user_data`. Defaults to `all`.
   */
  readonly apiKeyScope: pulumi.Output<string>;
  /**
   * The folder in which shells start. It is the user's home if this is not set.
   *
   * @deprecated Any folder but the home breaks Coder Desktop's file sync.
   */
  readonly dir: pulumi.Output<string>;
  /** Environment variables for everything that the agent runs. They outrank those of `Env` resources. */
  readonly env: pulumi.Output<Record<string, string>>;
  /** A script that runs when the agent starts. */
  readonly startupScript: pulumi.Output<string>;
  /**
   * Whether users wait for the startup script to end before they can connect. One of `blocking`, `non-blocking`.
   * Defaults to `non-blocking`.
   */
  readonly startupScriptBehavior: pulumi.Output<string>;
  /** A script that runs before the agent stops. */
  readonly shutdownScript: pulumi.Output<string>;
  /** Seconds until an agent that has not connected counts as timed out, or 0 for never. Defaults to `120`. */
  readonly connectionTimeout: pulumi.Output<number>;
  /** A page that users are sent to when the agent does not connect. */
  readonly troubleshootingUrl: pulumi.Output<string>;
  /** A file in the workspace whose text greets users at login, such as `/etc/motd`. */
  readonly motdFile: pulumi.Output<string>;
  /** The agent's place in the dashboard, lowest first. Defaults to `0`. */
  readonly order: pulumi.Output<number>;
  /** Live figures that the dashboard shows beside the agent. */
  readonly metadata: pulumi.Output<Array<types.AgentMetadata>>;
  /** Which of Coder's own apps the dashboard offers. */
  readonly displayApps: pulumi.Output<types.AgentDisplayApps>;
  /** When to warn the owner that memory or disk space is running out. */
  readonly resourcesMonitoring: pulumi.Output<types.AgentResourcesMonitoring | undefined>;
  /** What the agent signs in with: put it in `CODER_AGENT_TOKEN`. Each start but a prebuild's claim makes a new one. */
  readonly token: pulumi.Output<string>;
  /**
   * A script that downloads the agent and runs it: `sh`, or PowerShell on Windows. It holds no secret and no single
   * quote.
   */
  readonly initScript: pulumi.Output<string>;
  /** The id of the last build, by which a new start is told from a repeated `pulumi up`. */
  readonly buildId: pulumi.Output<string>;
  /** What the last build did. One of `start`, `stop`, `destroy`. */
  readonly transition: pulumi.Output<string>;
}

/** The inputs of {@link Agent}. */
export interface AgentArgs {
  /** The operating system of the machine. One of `linux`, `darwin`, `windows`. */
  os: pulumi.Input<string>;
  /** The processor architecture of the machine. One of `amd64`, `armv7`, `arm64`. */
  arch: pulumi.Input<string>;
  /**
   * How the agent proves who it is: by its token, or by the identity that a cloud gives the machine. One of
   * `token`, `google-instance-identity`, `aws-instance-identity`, `azure-instance-identity`. Defaults to `token`.
   */
  auth?: pulumi.Input<string | undefined>;
  /**
   * What the agent's token may do. `no_user_data` denies it the owner's external auth tokens and Git key. One of
   * `all`, `no_user_data`. Defaults to `all`.
   */
  apiKeyScope?: pulumi.Input<string | undefined>;
  /**
   * The folder in which shells start. It is the user's home if this is not set.
   *
   * @deprecated Any folder but the home breaks Coder Desktop's file sync.
   */
  dir?: pulumi.Input<string | undefined>;
  /** Environment variables for everything that the agent runs. They outrank those of `Env` resources. */
  env?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** A script that runs when the agent starts. */
  startupScript?: pulumi.Input<string | undefined>;
  /**
   * Whether users wait for the startup script to end before they can connect. One of `blocking`, `non-blocking`.
   * Defaults to `non-blocking`.
   */
  startupScriptBehavior?: pulumi.Input<string | undefined>;
  /** A script that runs before the agent stops. */
  shutdownScript?: pulumi.Input<string | undefined>;
  /** Seconds until an agent that has not connected counts as timed out, or 0 for never. Defaults to `120`. */
  connectionTimeout?: pulumi.Input<number | undefined>;
  /** A page that users are sent to when the agent does not connect. */
  troubleshootingUrl?: pulumi.Input<string | undefined>;
  /** A file in the workspace whose text greets users at login, such as `/etc/motd`. */
  motdFile?: pulumi.Input<string | undefined>;
  /** The agent's place in the dashboard, lowest first. Defaults to `0`. */
  order?: pulumi.Input<number | undefined>;
  /** Live figures that the dashboard shows beside the agent. */
  metadata?: pulumi.Input<ReadonlyArray<pulumi.Input<types.AgentMetadataArgs>> | undefined>;
  /** Which of Coder's own apps the dashboard offers. */
  displayApps?: pulumi.Input<types.AgentDisplayAppsArgs | undefined>;
  /** When to warn the owner that memory or disk space is running out. */
  resourcesMonitoring?: pulumi.Input<types.AgentResourcesMonitoringArgs | undefined>;
}

/**
 * Tells Coder which cloud instance an agent runs on, for an agent whose `auth` is an instance identity.
 *
 * It is not needed when the agent's host is an AWS, Google Cloud or Azure machine.
 */
export declare class AgentInstance extends pulumi.CustomResource {
  constructor(name: string, args: AgentInstanceArgs, opts?: pulumi.CustomResourceOptions);
  /** The agent's `id`. */
  readonly agentId: pulumi.Output<string>;
  /** The cloud's id for the machine. */
  readonly instanceId: pulumi.Output<string>;
}

/** The inputs of {@link AgentInstance}. */
export interface AgentInstanceArgs {
  /** The agent's `id`. */
  agentId: pulumi.Input<string>;
  /** The cloud's id for the machine. */
  instanceId: pulumi.Input<string>;
}

/** A button in the dashboard that opens a web app in the workspace, a command in a terminal, or an outside link. */
export declare class App extends pulumi.CustomResource {
  constructor(name: string, args: AppArgs, opts?: pulumi.CustomResourceOptions);
  /** An agent's `id`, or a dev container's `subagentId`. */
  readonly agentId: pulumi.Output<string>;
  /**
   * The app's name in URLs, unique in the template: lower-case letters and digits, with single hyphens between
   * them.
   */
  readonly slug: pulumi.Output<string>;
  /** The label, of at most 64 bytes. It is the slug if this is not set. */
  readonly displayName: pulumi.Output<string>;
  /** What the app opens, as the agent reaches it: `http://localhost:8080`. It conflicts with `command`. */
  readonly url: pulumi.Output<string>;
  /** A command to run in a terminal. It conflicts with `url`, `subdomain`, `healthcheck` and `external`. */
  readonly command: pulumi.Output<string>;
  /**
   * Opens `url` on the user's own machine, not through Coder. It conflicts with `subdomain`, `share` and
   * `healthcheck`. Defaults to `false`.
   */
  readonly external: pulumi.Output<boolean>;
  /**
   * Serves the app on a subdomain of its own rather than under a path. Coder needs a wildcard domain for that.
   * Defaults to `false`.
   */
  readonly subdomain: pulumi.Output<boolean>;
  /** Who may open the app. One of `owner`, `authenticated`, `public`. Defaults to `owner`. */
  readonly share: pulumi.Output<string>;
  /** Where the app opens. One of `slim-window`, `tab`. Defaults to `slim-window`. */
  readonly openIn: pulumi.Output<string>;
  /** An icon's URL, or the path of one of Coder's own: `/icon/code.svg`. */
  readonly icon: pulumi.Output<string>;
  /** The name of a menu that holds the app, of at most 64 bytes. */
  readonly group: pulumi.Output<string>;
  /** Markdown that shows on hovering, of at most 2048 bytes. */
  readonly tooltip: pulumi.Output<string>;
  /** The app's place in the dashboard, lowest first. Defaults to `0`. */
  readonly order: pulumi.Output<number>;
  /** Leaves the app out of the dashboard. Its URL still works. Defaults to `false`. */
  readonly hidden: pulumi.Output<boolean>;
  /** How the agent tells that the app is ready. */
  readonly healthcheck: pulumi.Output<types.AppHealthcheck | undefined>;
}

/** The inputs of {@link App}. */
export interface AppArgs {
  /** An agent's `id`, or a dev container's `subagentId`. */
  agentId: pulumi.Input<string>;
  /**
   * The app's name in URLs, unique in the template: lower-case letters and digits, with single hyphens between
   * them.
   */
  slug: pulumi.Input<string>;
  /** The label, of at most 64 bytes. It is the slug if this is not set. */
  displayName?: pulumi.Input<string | undefined>;
  /** What the app opens, as the agent reaches it: `http://localhost:8080`. It conflicts with `command`. */
  url?: pulumi.Input<string | undefined>;
  /** A command to run in a terminal. It conflicts with `url`, `subdomain`, `healthcheck` and `external`. */
  command?: pulumi.Input<string | undefined>;
  /**
   * Opens `url` on the user's own machine, not through Coder. It conflicts with `subdomain`, `share` and
   * `healthcheck`. Defaults to `false`.
   */
  external?: pulumi.Input<boolean | undefined>;
  /**
   * Serves the app on a subdomain of its own rather than under a path. Coder needs a wildcard domain for that.
   * Defaults to `false`.
   */
  subdomain?: pulumi.Input<boolean | undefined>;
  /** Who may open the app. One of `owner`, `authenticated`, `public`. Defaults to `owner`. */
  share?: pulumi.Input<string | undefined>;
  /** Where the app opens. One of `slim-window`, `tab`. Defaults to `slim-window`. */
  openIn?: pulumi.Input<string | undefined>;
  /** An icon's URL, or the path of one of Coder's own: `/icon/code.svg`. */
  icon?: pulumi.Input<string | undefined>;
  /** The name of a menu that holds the app, of at most 64 bytes. */
  group?: pulumi.Input<string | undefined>;
  /** Markdown that shows on hovering, of at most 2048 bytes. */
  tooltip?: pulumi.Input<string | undefined>;
  /** The app's place in the dashboard, lowest first. Defaults to `0`. */
  order?: pulumi.Input<number | undefined>;
  /** Leaves the app out of the dashboard. Its URL still works. Defaults to `false`. */
  hidden?: pulumi.Input<boolean | undefined>;
  /** How the agent tells that the app is ready. */
  healthcheck?: pulumi.Input<types.AppHealthcheckArgs | undefined>;
}

/** VS Code in the browser: a script that installs and starts code-server, and the app that opens it. */
export declare class CodeServer extends pulumi.ComponentResource {
  constructor(name: string, args: CodeServerArgs, opts?: pulumi.ComponentResourceOptions);
  /** Where code-server is inside the workspace. */
  readonly url: pulumi.Output<string>;
}

/** The inputs of {@link CodeServer}. */
export interface CodeServerArgs {
  /** An agent's `id`, or a dev container's `subagentId`. */
  agentId: pulumi.Input<string>;
  /** The absolute path of the folder to open. */
  folder?: pulumi.Input<string | undefined>;
  /** The port that it listens on inside the workspace. Defaults to `13337`. */
  port?: pulumi.Input<number | undefined>;
  /** The release to install. Without this, a `code-server` in the image is used, or else 4.108.2 is installed. */
  version?: pulumi.Input<string | undefined>;
  /**
   * Where releases are: the script fetches `vVERSION/code-server-VERSION-OS-ARCH.tar.gz` under this URL. Defaults
   * to `https://github.com/coder/code-server/releases/download`.
   */
  downloadUrl?: pulumi.Input<string | undefined>;
  /**
   * The folder that keeps releases and the log. On a home that survives, each release is downloaded once. Defaults
   * to `~/.cache/code-server-releases`.
   */
  installDir?: pulumi.Input<string | undefined>;
  /** The ids of extensions to install, such as `ms-python.python`. */
  extensions?: pulumi.Input<ReadonlyArray<pulumi.Input<string>> | undefined>;
  /** The user's first `settings.json`. One that exists is never touched. */
  settings?: pulumi.Input<Record<string, pulumi.Input<unknown>> | undefined>;
  /** The app's name in URLs. Defaults to `code-server`. */
  slug?: pulumi.Input<string | undefined>;
  /** The app's label. Defaults to `code-server`. */
  displayName?: pulumi.Input<string | undefined>;
  /** Who may open the app. One of `owner`, `authenticated`, `public`. Defaults to `owner`. */
  share?: pulumi.Input<string | undefined>;
  /** Serves the app on a subdomain of its own rather than under a path. Defaults to `false`. */
  subdomain?: pulumi.Input<boolean | undefined>;
  /** Where the app opens. One of `slim-window`, `tab`. Defaults to `slim-window`. */
  openIn?: pulumi.Input<string | undefined>;
  /** The name of a menu that holds the app. */
  group?: pulumi.Input<string | undefined>;
  /** The app's place in the dashboard, lowest first. */
  order?: pulumi.Input<number | undefined>;
}

/**
 * Signs the `coder` command in as the workspace's owner, by setting `CODER_URL` and `CODER_SESSION_TOKEN`.
 *
 * Everything that runs in the workspace can then act as its owner.
 */
export declare class CoderLogin extends pulumi.ComponentResource {
  constructor(name: string, args: CoderLoginArgs, opts?: pulumi.ComponentResourceOptions);
}

/** The inputs of {@link CoderLogin}. */
export interface CoderLoginArgs {
  /** An agent's `id`, or a dev container's `subagentId`. */
  agentId: pulumi.Input<string>;
}

/** A dev container that an agent builds and starts. Its name in Coder is its logical name. */
export declare class Devcontainer extends pulumi.CustomResource {
  constructor(name: string, args: DevcontainerArgs, opts?: pulumi.CustomResourceOptions);
  /** The agent's `id`. */
  readonly agentId: pulumi.Output<string>;
  /** The project's folder in the workspace. */
  readonly workspaceFolder: pulumi.Output<string>;
  /** The path of `devcontainer.json`, if it is not in a usual place. */
  readonly configPath: pulumi.Output<string>;
  /** The `agentId` for apps, scripts and variables that belong inside the dev container. */
  readonly subagentId: pulumi.Output<string>;
}

/** The inputs of {@link Devcontainer}. */
export interface DevcontainerArgs {
  /** The agent's `id`. */
  agentId: pulumi.Input<string>;
  /** The project's folder in the workspace. */
  workspaceFolder: pulumi.Input<string>;
  /** The path of `devcontainer.json`, if it is not in a usual place. */
  configPath?: pulumi.Input<string | undefined>;
}

/**
 * Applies a dotfiles repository at each start, with `coder dotfiles`. Unless `url` is set, each user names their
 * own.
 */
export declare class Dotfiles extends pulumi.ComponentResource {
  constructor(name: string, args: DotfilesArgs, opts?: pulumi.ComponentResourceOptions);
  /** The repository in this build, which is empty if there is none. */
  readonly url: pulumi.Output<string>;
}

/** The inputs of {@link Dotfiles}. */
export interface DotfilesArgs {
  /** An agent's `id`, or a dev container's `subagentId`. */
  agentId: pulumi.Input<string>;
  /** The repository for all users. With this, they are not asked. */
  url?: pulumi.Input<string | undefined>;
  /** The repository that the form suggests. */
  defaultUrl?: pulumi.Input<string | undefined>;
  /** The branch to use, if not the repository's default one. */
  branch?: pulumi.Input<string | undefined>;
  /** The name of the parameter that asks for the repository. Defaults to `dotfiles_uri`. */
  parameterName?: pulumi.Input<string | undefined>;
  /** The parameter's place in the form, lowest first. Defaults to `0`. */
  parameterOrder?: pulumi.Input<number | undefined>;
}

/**
 * An environment variable for everything that an agent runs.
 *
 * Several with one name are merged in the order of their parents' logical names, and then their own.
 */
export declare class Env extends pulumi.CustomResource {
  constructor(name: string, args: EnvArgs, opts?: pulumi.CustomResourceOptions);
  /** An agent's `id`, or a dev container's `subagentId`. */
  readonly agentId: pulumi.Output<string>;
  /** The variable's name. */
  readonly name: pulumi.Output<string>;
  /** Its value. */
  readonly value: pulumi.Output<string>;
  /**
   * What happens when an earlier `Env` has the same name. `append` and `prepend` join the values with a colon. One
   * of `replace`, `append`, `prepend`, `error`. Defaults to `replace`.
   */
  readonly mergeStrategy: pulumi.Output<string>;
}

/** The inputs of {@link Env}. */
export interface EnvArgs {
  /** An agent's `id`, or a dev container's `subagentId`. */
  agentId: pulumi.Input<string>;
  /** The variable's name. */
  name: pulumi.Input<string>;
  /** Its value. */
  value?: pulumi.Input<string | undefined>;
  /**
   * What happens when an earlier `Env` has the same name. `append` and `prepend` join the values with a colon. One
   * of `replace`, `append`, `prepend`, `error`. Defaults to `replace`.
   */
  mergeStrategy?: pulumi.Input<string | undefined>;
}

/** Hosts an agent on a machine that the template does not manage. Coder needs a Premium licence for it. */
export declare class ExternalAgent extends pulumi.CustomResource {
  constructor(name: string, args: ExternalAgentArgs, opts?: pulumi.CustomResourceOptions);
  /** The agent's `id`. */
  readonly agentId: pulumi.Output<string>;
}

/** The inputs of {@link ExternalAgent}. */
export interface ExternalAgentArgs {
  /** The agent's `id`. */
  agentId: pulumi.Input<string>;
}

/** Has users link an outside account, such as GitHub, before they create a workspace. */
export declare class ExternalAuth extends pulumi.CustomResource {
  constructor(name: string, args: ExternalAuthArgs, opts?: pulumi.CustomResourceOptions);
  /** The id of an external auth provider that is set up in the Coder deployment. */
  readonly providerId: pulumi.Output<string>;
  /** Lets users skip it. Defaults to `false`. */
  readonly optional: pulumi.Output<boolean>;
  /** The owner's access token for this build. It is empty if they have not linked the account. */
  readonly accessToken: pulumi.Output<string>;
}

/** The inputs of {@link ExternalAuth}. */
export interface ExternalAuthArgs {
  /** The id of an external auth provider that is set up in the Coder deployment. */
  providerId: pulumi.Input<string>;
  /** Lets users skip it. Defaults to `false`. */
  optional?: pulumi.Input<boolean | undefined>;
}

/** Clones a Git repository at the first start. A folder that has anything in it is never touched. */
export declare class GitClone extends pulumi.ComponentResource {
  constructor(name: string, args: GitCloneArgs, opts?: pulumi.ComponentResourceOptions);
  /** The name of the clone's folder. */
  readonly folderName: pulumi.Output<string>;
  /** The clone's path: `baseDir` and then `folderName`. */
  readonly repoDir: pulumi.Output<string>;
}

/** The inputs of {@link GitClone}. */
export interface GitCloneArgs {
  /** An agent's `id`, or a dev container's `subagentId`. */
  agentId: pulumi.Input<string>;
  /** The repository, as `git clone` takes it. If this is empty, nothing is cloned. */
  url: pulumi.Input<string>;
  /** The folder to clone under. Defaults to `~`. */
  baseDir?: pulumi.Input<string | undefined>;
  /** The name of the clone's folder. It is the repository's name if this is not set. */
  folderName?: pulumi.Input<string | undefined>;
  /** The branch or tag to check out, if not the repository's default one. */
  branch?: pulumi.Input<string | undefined>;
  /** How many commits to fetch, if not all. */
  depth?: pulumi.Input<number | undefined>;
}

/**
 * Apps that open the workspace in JetBrains IDEs, through Toolbox on the user's machine. Unless `ides` is set, each
 * user picks their own.
 */
export declare class JetBrains extends pulumi.ComponentResource {
  constructor(name: string, args: JetBrainsArgs, opts?: pulumi.ComponentResourceOptions);
  /** The product codes of the IDEs in this build. */
  readonly ides: pulumi.Output<Array<string>>;
}

/** The inputs of {@link JetBrains}. */
export interface JetBrainsArgs {
  /** An agent's `id`, or a dev container's `subagentId`. */
  agentId: pulumi.Input<string>;
  /** The absolute path of the project to open. */
  folder: pulumi.Input<string>;
  /** The IDEs for all users, by product code: `CL`, `GO`, `IU`, `PS`, `PY`, `RD`, `RM`, `RR` or `WS`. */
  ides?: pulumi.Input<ReadonlyArray<pulumi.Input<string>> | undefined>;
  /** Build numbers by product code, such as `253.28294.334`. For any other IDE, Toolbox takes the latest release. */
  builds?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** The agent's logical name, which Toolbox needs if the workspace has several agents. */
  agentName?: pulumi.Input<string | undefined>;
  /** The name of the parameter that asks for the IDEs. Defaults to `jetbrains_ides`. */
  parameterName?: pulumi.Input<string | undefined>;
  /** The parameter's place in the form, lowest first. Defaults to `0`. */
  parameterOrder?: pulumi.Input<number | undefined>;
  /** The name of a menu that holds the apps. */
  group?: pulumi.Input<string | undefined>;
  /** The apps' place in the dashboard, lowest first. */
  order?: pulumi.Input<number | undefined>;
}

/** What the dashboard says about one resource, and what that resource costs. */
export declare class Metadata extends pulumi.CustomResource {
  constructor(name: string, args: MetadataArgs, opts?: pulumi.CustomResourceOptions);
  /** The resource's `id`. An agent's `id` stands for the resource that hosts it. */
  readonly resourceId: pulumi.Output<string>;
  /** Leaves the resource out of the dashboard. Defaults to `false`. */
  readonly hide: pulumi.Output<boolean>;
  /** An icon's URL, or the path of one of Coder's own: `/icon/database.svg`. */
  readonly icon: pulumi.Output<string>;
  /** The credits that the resource takes from its owner's quota. Defaults to `0`. */
  readonly dailyCost: pulumi.Output<number>;
  /** The facts to show, in order. */
  readonly items: pulumi.Output<Array<types.MetadataItem>>;
}

/** The inputs of {@link Metadata}. */
export interface MetadataArgs {
  /** The resource's `id`. An agent's `id` stands for the resource that hosts it. */
  resourceId: pulumi.Input<string>;
  /** Leaves the resource out of the dashboard. Defaults to `false`. */
  hide?: pulumi.Input<boolean | undefined>;
  /** An icon's URL, or the path of one of Coder's own: `/icon/database.svg`. */
  icon?: pulumi.Input<string | undefined>;
  /** The credits that the resource takes from its owner's quota. Defaults to `0`. */
  dailyCost?: pulumi.Input<number | undefined>;
  /** The facts to show, in order. */
  items?: pulumi.Input<ReadonlyArray<pulumi.Input<types.MetadataItemArgs>> | undefined>;
}

/** A question that users answer when they create or update a workspace. */
export declare class Parameter extends pulumi.CustomResource {
  constructor(name: string, args?: ParameterArgs, opts?: pulumi.CustomResourceOptions);
  /** The name under which Coder stores the value. It is the logical name if this is not set. */
  readonly name: pulumi.Output<string>;
  /** The label in the form. */
  readonly displayName: pulumi.Output<string>;
  /** Markdown under the label. */
  readonly description: pulumi.Output<string>;
  /**
   * What the value's text must parse as. A list is a JSON array of strings. One of `string`, `number`, `bool`,
   * `list(string)`. Defaults to `string`.
   */
  readonly type: pulumi.Output<string>;
  /** Settings for the control, as JSON: `{"placeholder": "...", "disabled": true}`. Defaults to `{}`. */
  readonly styling: pulumi.Output<string>;
  /** Lets users change the value after the workspace is created. Defaults to `false`. */
  readonly mutable: pulumi.Output<boolean>;
  /** Returns the value to its default at each build. It needs `mutable` and `default`. Defaults to `false`. */
  readonly ephemeral: pulumi.Output<boolean>;
  /** An icon's URL, or the path of one of Coder's own: `/icon/memory.svg`. */
  readonly icon: pulumi.Output<string>;
  /** The parameter's place in the form, lowest first. Defaults to `0`. */
  readonly order: pulumi.Output<number>;
  /** The only values allowed. */
  readonly options: pulumi.Output<Array<types.ParameterOption>>;
  /** Rules that the value must meet. */
  readonly validation: pulumi.Output<types.ParameterValidation | undefined>;
  /**
   * Masks the value in the form and in logs, and makes `value` a secret. Coder itself stores it as plain text.
   * Defaults to `false`.
   */
  readonly secret: pulumi.Output<boolean>;
  /** Shows the parameter only when this holds. Otherwise it reads as its default, or as a placeholder. */
  readonly when: pulumi.Output<types.ParameterWhen | undefined>;
  /** The value in this build, as text whatever the type. */
  readonly value: pulumi.Output<string>;
  /** Whether the parameter has a default. */
  readonly optional: pulumi.Output<boolean>;
  /** The default, as text. */
  readonly default: pulumi.Output<string | undefined>;
  /**
   * The control in the form. One of `radio`, `dropdown`, `input`, `textarea`, `slider`, `checkbox`, `switch`,
   * `tag-select`, `multi-select`.
   */
  readonly formType: pulumi.Output<string>;
}

/** The inputs of {@link Parameter}. */
export interface ParameterArgs {
  /** The name under which Coder stores the value. It is the logical name if this is not set. */
  name?: pulumi.Input<string | undefined>;
  /** The label in the form. */
  displayName?: pulumi.Input<string | undefined>;
  /** Markdown under the label. */
  description?: pulumi.Input<string | undefined>;
  /**
   * What the value's text must parse as. A list is a JSON array of strings. One of `string`, `number`, `bool`,
   * `list(string)`. Defaults to `string`.
   */
  type?: pulumi.Input<string | undefined>;
  /**
   * The control in the form. It must suit `type`, and whether there are `options`. One of `radio`, `dropdown`,
   * `input`, `textarea`, `slider`, `checkbox`, `switch`, `tag-select`, `multi-select`.
   */
  formType?: pulumi.Input<string | undefined>;
  /** Settings for the control, as JSON: `{"placeholder": "...", "disabled": true}`. Defaults to `{}`. */
  styling?: pulumi.Input<string | undefined>;
  /** Lets users change the value after the workspace is created. Defaults to `false`. */
  mutable?: pulumi.Input<boolean | undefined>;
  /** Returns the value to its default at each build. It needs `mutable` and `default`. Defaults to `false`. */
  ephemeral?: pulumi.Input<boolean | undefined>;
  /** The value when none is given, as text or as a number, boolean or list. Without one, the parameter is required. */
  default?: pulumi.Input<string | number | boolean | ReadonlyArray<pulumi.Input<string>> | undefined>;
  /** An icon's URL, or the path of one of Coder's own: `/icon/memory.svg`. */
  icon?: pulumi.Input<string | undefined>;
  /** The parameter's place in the form, lowest first. Defaults to `0`. */
  order?: pulumi.Input<number | undefined>;
  /** The only values allowed. */
  options?: pulumi.Input<ReadonlyArray<pulumi.Input<types.ParameterOptionArgs>> | undefined>;
  /** Rules that the value must meet. */
  validation?: pulumi.Input<types.ParameterValidationArgs | undefined>;
  /**
   * Masks the value in the form and in logs, and makes `value` a secret. Coder itself stores it as plain text.
   * Defaults to `false`.
   */
  secret?: pulumi.Input<boolean | undefined>;
  /** Shows the parameter only when this holds. Otherwise it reads as its default, or as a placeholder. */
  when?: pulumi.Input<types.ParameterWhenArgs | undefined>;
}

/** A script that an agent runs at start, at stop or on a schedule. An agent's scripts run side by side. */
export declare class Script extends pulumi.CustomResource {
  constructor(name: string, args: ScriptArgs, opts?: pulumi.CustomResourceOptions);
  /** An agent's `id`, or a dev container's `subagentId`. */
  readonly agentId: pulumi.Output<string>;
  /** The label of the script's log. */
  readonly displayName: pulumi.Output<string>;
  /** The script's text. */
  readonly script: pulumi.Output<string>;
  /** An icon's URL, or the path of one of Coder's own: `/icon/git.svg`. */
  readonly icon: pulumi.Output<string>;
  /** A file in the workspace for the script's output. A relative path is under the agent's log folder. */
  readonly logPath: pulumi.Output<string>;
  /** Runs the script when the agent starts. Defaults to `false`. */
  readonly runOnStart: pulumi.Output<boolean>;
  /** Runs the script before the agent stops. Defaults to `false`. */
  readonly runOnStop: pulumi.Output<boolean>;
  /** Has users wait for the script to end before they can connect. It needs `runOnStart`. Defaults to `false`. */
  readonly startBlocksLogin: pulumi.Output<boolean>;
  /** Runs the script on a schedule of six fields, **seconds first**: `0 0 22 * * *` is ten at night. */
  readonly cron: pulumi.Output<string>;
  /** Seconds that the script may take, at least 1. There is no limit if this is not set. */
  readonly timeout: pulumi.Output<number | undefined>;
}

/** The inputs of {@link Script}. */
export interface ScriptArgs {
  /** An agent's `id`, or a dev container's `subagentId`. */
  agentId: pulumi.Input<string>;
  /** The label of the script's log. */
  displayName: pulumi.Input<string>;
  /** The script's text. */
  script: pulumi.Input<string>;
  /** An icon's URL, or the path of one of Coder's own: `/icon/git.svg`. */
  icon?: pulumi.Input<string | undefined>;
  /** A file in the workspace for the script's output. A relative path is under the agent's log folder. */
  logPath?: pulumi.Input<string | undefined>;
  /** Runs the script when the agent starts. Defaults to `false`. */
  runOnStart?: pulumi.Input<boolean | undefined>;
  /** Runs the script before the agent stops. Defaults to `false`. */
  runOnStop?: pulumi.Input<boolean | undefined>;
  /** Has users wait for the script to end before they can connect. It needs `runOnStart`. Defaults to `false`. */
  startBlocksLogin?: pulumi.Input<boolean | undefined>;
  /** Runs the script on a schedule of six fields, **seconds first**: `0 0 22 * * *` is ten at night. */
  cron?: pulumi.Input<string | undefined>;
  /** Seconds that the script may take, at least 1. There is no limit if this is not set. */
  timeout?: pulumi.Input<number | undefined>;
}

/** A named set of parameter values that users can pick, and for which Coder can keep workspaces built ahead. */
export declare class WorkspacePreset extends pulumi.CustomResource {
  constructor(name: string, args?: WorkspacePresetArgs, opts?: pulumi.CustomResourceOptions);
  /** The name that users see. It is the logical name if this is not set. */
  readonly name: pulumi.Output<string>;
  /** What the preset is for, in at most 128 bytes. */
  readonly description: pulumi.Output<string>;
  /** An icon's URL, or the path of one of Coder's own: `/emojis/1f680.png`. */
  readonly icon: pulumi.Output<string>;
  /** Selects the preset when the form opens. At most one preset can be the default. Defaults to `false`. */
  readonly default: pulumi.Output<boolean>;
  /** Keeps workspaces built ahead. Coder needs a Premium licence for it. */
  readonly prebuilds: pulumi.Output<types.WorkspacePresetPrebuilds | undefined>;
  /** Values by parameter name, as text. */
  readonly parameters: pulumi.Output<Record<string, string>>;
}

/** The inputs of {@link WorkspacePreset}. */
export interface WorkspacePresetArgs {
  /** The name that users see. It is the logical name if this is not set. */
  name?: pulumi.Input<string | undefined>;
  /** What the preset is for, in at most 128 bytes. */
  description?: pulumi.Input<string | undefined>;
  /** An icon's URL, or the path of one of Coder's own: `/emojis/1f680.png`. */
  icon?: pulumi.Input<string | undefined>;
  /** Selects the preset when the form opens. At most one preset can be the default. Defaults to `false`. */
  default?: pulumi.Input<boolean | undefined>;
  /** Values by parameter name. Each must be one that its parameter allows. */
  parameters?: pulumi.Input<Record<string, pulumi.Input<string | number | boolean | ReadonlyArray<pulumi.Input<string>>>> | undefined>;
  /** Keeps workspaces built ahead. Coder needs a Premium licence for it. */
  prebuilds?: pulumi.Input<types.WorkspacePresetPrebuildsArgs | undefined>;
}

/** Tags that a provisioner must have to build the template's workspaces. */
export declare class WorkspaceTags extends pulumi.CustomResource {
  constructor(name: string, args?: WorkspaceTagsArgs, opts?: pulumi.CustomResourceOptions);
  /** The tags' values, by name. */
  readonly tags: pulumi.Output<Record<string, string>>;
}

/** The inputs of {@link WorkspaceTags}. */
export interface WorkspaceTagsArgs {
  /** The tags' values, by name. */
  tags?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
}

/** The build that the provider serves. `pulumi-coder` supplies it; under plain `pulumi up` it is the stack's config. */
export declare class Provider extends pulumi.ProviderResource {
  constructor(name: string, args?: ProviderArgs, opts?: pulumi.ResourceOptions);
}

/** The inputs of {@link Provider}. */
export interface ProviderArgs {
  /** The URL at which agents reach Coder. Set it on an explicit provider when that is not the access URL. */
  url?: pulumi.Input<string | undefined>;
  /** What the build does. It is a start if this is not set. One of `start`, `stop`, `destroy`. */
  transition?: pulumi.Input<string | undefined>;
  /** Whether this is a template import, in which a required parameter reads as a placeholder. */
  importing?: pulumi.Input<boolean | undefined>;
  /** Parameter values, by name. */
  parameters?: pulumi.Input<Record<string, pulumi.Input<string | number | boolean | ReadonlyArray<pulumi.Input<string>>>> | undefined>;
  /** The preceding build's parameter values, for `validation.monotonic`. */
  previousParameters?: pulumi.Input<Record<string, pulumi.Input<string | number | boolean | ReadonlyArray<pulumi.Input<string>>>> | undefined>;
  /** The workspace and its template. */
  workspace?: pulumi.Input<types.ProviderWorkspaceArgs | undefined>;
  /** The workspace's owner. */
  owner?: pulumi.Input<types.ProviderOwnerArgs | undefined>;
  /** The owner's access tokens, by the id of the external auth provider. */
  externalAuthTokens?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
}

/** The machine that runs the build, for an agent that will run on it too. */
export interface GetProvisionerResult {
  /** Its operating system, as an agent's `os` spells it. */
  readonly os: string;
  /** Its processor architecture, as an agent's `arch` spells it. */
  readonly arch: string;
}

/** The workspace that is being built. */
export interface GetWorkspaceResult {
  /** The workspace's id, which never changes. Name what must survive after this. */
  readonly id: string;
  /** The workspace's name, which its owner can change. */
  readonly name: string;
  /** What the build does. One of `start`, `stop`, `destroy`. */
  readonly transition: string;
  /** 1 on a start, and otherwise 0. */
  readonly startCount: number;
  /** Whether this builds a prebuilt workspace that nobody has claimed. */
  readonly isPrebuild: boolean;
  /** Whether this hands a prebuilt workspace to its owner. */
  readonly isPrebuildClaim: boolean;
  /** 1 if `isPrebuild`, and otherwise 0. */
  readonly prebuildCount: number;
  /** The template's id. */
  readonly templateId: string;
  /** The template's name. */
  readonly templateName: string;
  /** The name of the template's version. */
  readonly templateVersion: string;
  /** The deployment's URL. */
  readonly accessUrl: string;
  /** The port of that URL. */
  readonly accessPort: number;
}

/** The user who owns the workspace. */
export interface GetWorkspaceOwnerResult {
  /** The user's id. */
  readonly id: string;
  /** The username, which can change. */
  readonly name: string;
  /** The user's full name. */
  readonly fullName: string;
  /** The user's email address. */
  readonly email: string;
  /** The public half of the SSH key that Coder made for the user. */
  readonly sshPublicKey: string;
  /** The private half of that key. */
  readonly sshPrivateKey: pulumi.Output<string>;
  /** A token for Coder's API, which is renewed at each start. */
  readonly sessionToken: pulumi.Output<string>;
  /** The user's OpenID Connect access token, if they signed in that way. */
  readonly oidcAccessToken: pulumi.Output<string>;
  /** How the user signs in. */
  readonly loginType: string;
  /** The names of the user's groups. */
  readonly groups: Array<string>;
  /** The user's roles. */
  readonly rbacRoles: Array<types.WorkspaceOwnerRole>;
}

/** The types of nested values. */
export declare namespace types {
  /** Which of Coder's own apps the dashboard offers. */
  interface AgentDisplayAppsArgs {
    /** VS Code Desktop. Defaults to `true`. */
    vscode?: pulumi.Input<boolean | undefined>;
    /** VS Code Insiders. Defaults to `false`. */
    vscodeInsiders?: pulumi.Input<boolean | undefined>;
    /** The terminal in the browser. Defaults to `true`. */
    webTerminal?: pulumi.Input<boolean | undefined>;
    /** The instructions for SSH. Defaults to `true`. */
    sshHelper?: pulumi.Input<boolean | undefined>;
    /** The list of open ports. Defaults to `true`. */
    portForwardingHelper?: pulumi.Input<boolean | undefined>;
  }
  /** Which of Coder's own apps the dashboard offers. */
  interface AgentDisplayApps {
    /** VS Code Desktop. Defaults to `true`. */
    vscode?: boolean;
    /** VS Code Insiders. Defaults to `false`. */
    vscodeInsiders?: boolean;
    /** The terminal in the browser. Defaults to `true`. */
    webTerminal?: boolean;
    /** The instructions for SSH. Defaults to `true`. */
    sshHelper?: boolean;
    /** The list of open ports. Defaults to `true`. */
    portForwardingHelper?: boolean;
  }
  /** Watches the workspace's memory. */
  interface AgentMemoryMonitorArgs {
    /** Whether it is on. */
    enabled: pulumi.Input<boolean>;
    /** The percentage in use, from 0 to 100, at which it warns. */
    threshold: pulumi.Input<number>;
  }
  /** Watches the workspace's memory. */
  interface AgentMemoryMonitor {
    /** Whether it is on. */
    enabled: boolean;
    /** The percentage in use, from 0 to 100, at which it warns. */
    threshold: number;
  }
  /** A figure that the agent measures by running a script. */
  interface AgentMetadataArgs {
    /** Identifies the figure within the agent. */
    key: pulumi.Input<string>;
    /** The script, whose output is shown. */
    script: pulumi.Input<string>;
    /** Seconds between runs. */
    interval: pulumi.Input<number>;
    /** The label in the dashboard. */
    displayName?: pulumi.Input<string | undefined>;
    /** Seconds that one run may take. Defaults to `0`. */
    timeout?: pulumi.Input<number | undefined>;
    /** The figure's place in the dashboard, lowest first. Defaults to `0`. */
    order?: pulumi.Input<number | undefined>;
  }
  /** A figure that the agent measures by running a script. */
  interface AgentMetadata {
    /** Identifies the figure within the agent. */
    key: string;
    /** The script, whose output is shown. */
    script: string;
    /** Seconds between runs. */
    interval: number;
    /** The label in the dashboard. */
    displayName?: string;
    /** Seconds that one run may take. Defaults to `0`. */
    timeout?: number;
    /** The figure's place in the dashboard, lowest first. Defaults to `0`. */
    order?: number;
  }
  /** When to warn the owner that memory or disk space is running out. Give at least one monitor. */
  interface AgentResourcesMonitoringArgs {
    /** Watches memory. */
    memory?: pulumi.Input<types.AgentMemoryMonitorArgs | undefined>;
    /** Each watches one file system. */
    volumes?: pulumi.Input<ReadonlyArray<pulumi.Input<types.AgentVolumeMonitorArgs>> | undefined>;
  }
  /** When to warn the owner that memory or disk space is running out. Give at least one monitor. */
  interface AgentResourcesMonitoring {
    /** Watches memory. */
    memory?: types.AgentMemoryMonitor;
    /** Each watches one file system. */
    volumes?: Array<types.AgentVolumeMonitor>;
  }
  /** Watches one file system in the workspace. */
  interface AgentVolumeMonitorArgs {
    /** An absolute path on that file system. */
    path: pulumi.Input<string>;
    /** Whether it is on. */
    enabled: pulumi.Input<boolean>;
    /** The percentage in use, from 0 to 100, at which it warns. */
    threshold: pulumi.Input<number>;
  }
  /** Watches one file system in the workspace. */
  interface AgentVolumeMonitor {
    /** An absolute path on that file system. */
    path: string;
    /** Whether it is on. */
    enabled: boolean;
    /** The percentage in use, from 0 to 100, at which it warns. */
    threshold: number;
  }
  /** How the agent tells that an app is ready. */
  interface AppHealthcheckArgs {
    /** What the agent requests. */
    url: pulumi.Input<string>;
    /** Seconds between requests. */
    interval: pulumi.Input<number>;
    /** How many failures in a row make the app unhealthy. */
    threshold: pulumi.Input<number>;
  }
  /** How the agent tells that an app is ready. */
  interface AppHealthcheck {
    /** What the agent requests. */
    url: string;
    /** Seconds between requests. */
    interval: number;
    /** How many failures in a row make the app unhealthy. */
    threshold: number;
  }
  /** One fact about a resource. */
  interface MetadataItemArgs {
    /** Its label, unique within the resource. */
    key: pulumi.Input<string>;
    /** Its text. Coder leaves out an item that has none. */
    value?: pulumi.Input<string | undefined>;
    /** Hides the text until the user asks for it. A secret value is always hidden. Defaults to `false`. */
    sensitive?: pulumi.Input<boolean | undefined>;
  }
  /** One fact about a resource. */
  interface MetadataItem {
    /** Its label, unique within the resource. */
    key: string;
    /** Its text. Coder leaves out an item that has none. */
    value?: string;
    /** Hides the text until the user asks for it. A secret value is always hidden. Defaults to `false`. */
    sensitive?: boolean;
  }
  /** One value that a parameter allows. */
  interface ParameterOptionArgs {
    /** The label in the form. */
    name: pulumi.Input<string>;
    /** The value, as text. */
    value: pulumi.Input<string>;
    /** More about the option. */
    description?: pulumi.Input<string | undefined>;
    /** An icon's URL, or the path of one of Coder's own. */
    icon?: pulumi.Input<string | undefined>;
    /** Offers the option only when this holds. */
    when?: pulumi.Input<types.ParameterWhenArgs | undefined>;
  }
  /** One value that a parameter allows. */
  interface ParameterOption {
    /** The label in the form. */
    name: string;
    /** The value, as text. */
    value: string;
    /** More about the option. */
    description?: string;
    /** An icon's URL, or the path of one of Coder's own. */
    icon?: string;
    /** Offers the option only when this holds. */
    when?: types.ParameterWhen;
  }
  /** Rules that a parameter's value must meet. With any of them, a number must be whole. */
  interface ParameterValidationArgs {
    /** The lowest number allowed. */
    min?: pulumi.Input<number | undefined>;
    /** The highest number allowed. */
    max?: pulumi.Input<number | undefined>;
    /** The one direction in which a number may move between builds. One of `increasing`, `decreasing`. */
    monotonic?: pulumi.Input<string | undefined>;
    /** A pattern in Go's syntax that must match somewhere in a string. It needs `error`. */
    regex?: pulumi.Input<string | undefined>;
    /** What users are told about a bad value. For a number, `{min}`, `{max}` and `{value}` are filled in. */
    error?: pulumi.Input<string | undefined>;
  }
  /** Rules that a parameter's value must meet. With any of them, a number must be whole. */
  interface ParameterValidation {
    /** The lowest number allowed. */
    min?: number;
    /** The highest number allowed. */
    max?: number;
    /** The one direction in which a number may move between builds. One of `increasing`, `decreasing`. */
    monotonic?: string;
    /** A pattern in Go's syntax that must match somewhere in a string. It needs `error`. */
    regex?: string;
    /** What users are told about a bad value. For a number, `{min}`, `{max}` and `{value}` are filled in. */
    error?: string;
  }
  /**
   * A condition on another parameter's value, on the owner's groups, or on both. All parts that are given must
   * hold.
   */
  interface ParameterWhenArgs {
    /** The name of another parameter. It needs `equals` or `oneOf`. */
    parameter?: pulumi.Input<string | undefined>;
    /** The value that it must have, compared as text. */
    equals?: pulumi.Input<string | number | boolean | ReadonlyArray<pulumi.Input<string>> | undefined>;
    /** The values of which it must have one, compared as text. */
    oneOf?: pulumi.Input<ReadonlyArray<pulumi.Input<string | number | boolean | ReadonlyArray<pulumi.Input<string>>>> | undefined>;
    /** A group that the workspace's owner must be in. */
    group?: pulumi.Input<string | undefined>;
  }
  /**
   * A condition on another parameter's value, on the owner's groups, or on both. All parts that are given must
   * hold.
   */
  interface ParameterWhen {
    /** The name of another parameter. It needs `equals` or `oneOf`. */
    parameter?: string;
    /** The value that it must have, compared as text. */
    equals?: string | number | boolean | Array<string>;
    /** The values of which it must have one, compared as text. */
    oneOf?: Array<string | number | boolean | Array<string>>;
    /** A group that the workspace's owner must be in. */
    group?: string;
  }
  /** The user who owns the workspace. */
  interface ProviderOwnerArgs {
    /** The user's id. Defaults to `00000000-0000-0000-0000-000000000000`. */
    id?: pulumi.Input<string | undefined>;
    /** The username. Defaults to `default`. */
    name?: pulumi.Input<string | undefined>;
    /** The user's full name. Defaults to `default`. */
    full_name?: pulumi.Input<string | undefined>;
    /** The user's email address. Defaults to `default@example.com`. */
    email?: pulumi.Input<string | undefined>;
    /** The public half of the SSH key that Coder made for the user. */
    ssh_public_key?: pulumi.Input<string | undefined>;
    /** The private half of that key. */
    ssh_private_key?: pulumi.Input<string | undefined>;
    /** A token for Coder's API, which is renewed at each start. */
    session_token?: pulumi.Input<string | undefined>;
    /** The user's OpenID Connect access token, if they signed in that way. */
    oidc_access_token?: pulumi.Input<string | undefined>;
    /** How the user signs in. */
    login_type?: pulumi.Input<string | undefined>;
    /** The names of the user's groups. */
    groups?: pulumi.Input<ReadonlyArray<pulumi.Input<string>> | undefined>;
    /** The user's roles. */
    rbac_roles?: pulumi.Input<ReadonlyArray<pulumi.Input<types.ProviderOwnerRoleArgs>> | undefined>;
  }
  /** One of a user's roles. */
  interface ProviderOwnerRoleArgs {
    /** The role's name. */
    name?: pulumi.Input<string | undefined>;
    /** The organization in which it applies, or empty for the whole deployment. */
    org_id?: pulumi.Input<string | undefined>;
  }
  /** The workspace that is being built. */
  interface ProviderWorkspaceArgs {
    /** Its id. It is the nil UUID if this is not set. */
    id?: pulumi.Input<string | undefined>;
    /** Its name. It is `default` if this is not set. */
    name?: pulumi.Input<string | undefined>;
    /** The id of this build. A start with a new one gives agents new tokens. */
    build_id?: pulumi.Input<string | undefined>;
    /** The template's id. */
    template_id?: pulumi.Input<string | undefined>;
    /** The template's name. */
    template_name?: pulumi.Input<string | undefined>;
    /** The name of the template's version. */
    template_version?: pulumi.Input<string | undefined>;
    /** Whether this builds a prebuilt workspace that nobody has claimed. Defaults to `false`. */
    is_prebuild?: pulumi.Input<boolean | undefined>;
    /** Whether this hands a prebuilt workspace to its owner. Defaults to `false`. */
    is_prebuild_claim?: pulumi.Input<boolean | undefined>;
  }
  /** One of a user's roles. */
  interface WorkspaceOwnerRole {
    /** The role's name. */
    name: string;
    /** The organization in which it applies, or empty for the whole deployment. */
    orgId: string;
  }
  /** When an unclaimed prebuilt workspace is built anew. */
  interface WorkspacePresetExpirationPolicyArgs {
    /** Its greatest age in seconds, from 3600 (an hour) to 31536000 (a year), or 0 for no limit. */
    ttl: pulumi.Input<number>;
  }
  /** When an unclaimed prebuilt workspace is built anew. */
  interface WorkspacePresetExpirationPolicy {
    /** Its greatest age in seconds, from 3600 (an hour) to 31536000 (a year), or 0 for no limit. */
    ttl: number;
  }
  /** A preset's pool of prebuilt workspaces. */
  interface WorkspacePresetPrebuildsArgs {
    /** How many to keep, outside the hours of any schedule. */
    instances: pulumi.Input<number>;
    /** When an unclaimed one is built anew. */
    expirationPolicy?: pulumi.Input<types.WorkspacePresetExpirationPolicyArgs | undefined>;
    /** Other numbers for certain hours. */
    scheduling?: pulumi.Input<types.WorkspacePresetSchedulingArgs | undefined>;
  }
  /** A preset's pool of prebuilt workspaces. */
  interface WorkspacePresetPrebuilds {
    /** How many to keep, outside the hours of any schedule. */
    instances: number;
    /** When an unclaimed one is built anew. */
    expirationPolicy?: types.WorkspacePresetExpirationPolicy;
    /** Other numbers for certain hours. */
    scheduling?: types.WorkspacePresetScheduling;
  }
  /** The size of a pool during certain hours. */
  interface WorkspacePresetScheduleArgs {
    /** The hours, as five cron fields of which the first is `*`: `* 8-18 * * 1-5`. */
    cron: pulumi.Input<string>;
    /** How many to keep during them. */
    instances: pulumi.Input<number>;
  }
  /** The size of a pool during certain hours. */
  interface WorkspacePresetSchedule {
    /** The hours, as five cron fields of which the first is `*`: `* 8-18 * * 1-5`. */
    cron: string;
    /** How many to keep during them. */
    instances: number;
  }
  /** The size of a pool by the hour. */
  interface WorkspacePresetSchedulingArgs {
    /** The IANA time zone of the schedules, such as `Europe/Paris` or `UTC`. */
    timezone: pulumi.Input<string>;
    /** At least one. No two may share an hour. */
    schedules: pulumi.Input<ReadonlyArray<pulumi.Input<types.WorkspacePresetScheduleArgs>>>;
  }
  /** The size of a pool by the hour. */
  interface WorkspacePresetScheduling {
    /** The IANA time zone of the schedules, such as `Europe/Paris` or `UTC`. */
    timezone: string;
    /** At least one. No two may share an hour. */
    schedules: Array<types.WorkspacePresetSchedule>;
  }
}
