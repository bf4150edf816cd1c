// Coder's resources, and the build that a template is running in. Mocks are in `@pulumi-coder/coder/testing`.

import * as pulumi from "@pulumi/pulumi";
import * as generated from "./generated.js";

export * from "./generated.js";

/**
 * A value that users choose when they create or update a workspace.
 *
 * `value` is an Output. The getters give the plain value at once: the user's, else the default. At import, stop and
 * delete, or when hidden, a parameter with neither gives a placeholder: its first option, its minimum, or else `""`,
 * `0`, `false` or `[]`.
 */
export declare class Parameter extends generated.Parameter {
  /** The value as text, whatever the type. */
  getString(): string;
  /** The value as a whole number. */
  getInt(): number;
  /** The value as a number. */
  getNumber(): number;
  /** The value as a boolean. */
  getBool(): boolean;
  /** The value of a `list(string)` parameter. */
  getList(): string[];
}

/** The workspace that is being built. Its fields are plain values, so `if (workspace.startCount)` works. */
export declare function getWorkspace(): generated.GetWorkspaceResult;

/** The workspace's owner. The private key and the tokens are secret Outputs, and the rest are plain values. */
export declare function getWorkspaceOwner(): generated.GetWorkspaceOwnerResult;

/** The operating system and architecture of the machine that runs the build, as an agent spells them. */
export declare function getProvisioner(): generated.GetProvisionerResult;

/**
 * Points the URLs in `script` whose host is `localhost`, `127.0.0.1` or `[::1]` at `host`, which defaults to
 * `host.docker.internal`.
 */
export declare function rewriteLocalhost(script: pulumi.Input<string>, host?: string): pulumi.Output<string>;
