// Mocks for unit-testing a template: no engine, no provider and no infrastructure.
// Nothing here applies the providers' rules; `pulumi-coder check` does.

/** Properties by name, with secrets in the clear. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- a test may reach into any provider's properties
export type Properties = Record<string, any>;

/** A resource as the program declared it. */
export interface Resource {
  type: string;
  name: string;
  urn: string;
  id: string;
  /** The parent's URN. */
  parent: string;
  inputs: Properties;
  /** The names of the inputs that are secret, or hold a secret. */
  secretInputs: string[];
  /** Its inputs, and what the mocks made up for it. */
  outputs: Properties;
  /** The URNs of the resources that it depends on. */
  dependencies: string[];
  protect: boolean;
  deleteBeforeReplace: boolean;
  ignoreChanges: string[];
}

/** All that one run of a program declared. */
export interface Stack {
  /** In the order of their URNs. */
  resources: Resource[];
  outputs: Properties;
  /** The resources with a type token, such as `coder:index:App`. */
  all(type: string): Resource[];
  /** The only resource with a type token and, if one is given, a logical name. Throws unless there is exactly one. */
  one(type: string, name?: string): Resource;
}

/** The build to pretend to be. */
export interface Build {
  /** `start` unless given. */
  transition?: "start" | "stop" | "destroy";
  /** Whether this is a template import, where required parameters read as placeholders. */
  importing?: boolean;
  parameters?: Record<string, string | number | boolean | string[]>;
  /** Template variables. The defaults in `Pulumi.yaml` apply. */
  variables?: Record<string, unknown>;
  workspace?: {
    id?: string;
    name?: string;
    isPrebuild?: boolean;
    isPrebuildClaim?: boolean;
    templateId?: string;
    templateName?: string;
    templateVersion?: string;
  };
  owner?: {
    id?: string;
    name?: string;
    fullName?: string;
    email?: string;
    groups?: string[];
    loginType?: string;
    rbacRoles?: { name: string; orgId?: string }[];
    sshPublicKey?: string;
    sshPrivateKey?: string;
    sessionToken?: string;
    oidcAccessToken?: string;
  };
  /** Coder's address; `https://coder.example.com` unless given. */
  url?: string;
  /** Gives the outputs that a resource's provider would compute. */
  outputs?: (resource: Resource) => Properties | undefined;
  /** The result of each provider function that the program calls, by token. */
  calls?: Record<string, Properties>;
}

/**
 * Runs a template's folder, or a function, as one build, and rejects with what the program throws. Runs take turns.
 *
 * A folder's program is loaded as CommonJS, through the template's own `typescript` package. For an ES module, export
 * a function that declares the resources and pass that.
 */
export declare function run(program: string | (() => unknown), build?: Build): Promise<Stack>;
