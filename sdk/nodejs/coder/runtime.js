// Prepares the arguments that a generated class hands to Pulumi's constructor.
"use strict";

const pulumi = require("@pulumi/pulumi");

/**
 * A resource's properties and options. Unknown inputs are passed on, for the provider to report.
 * @param {Record<string, unknown> | undefined} args
 * @param {pulumi.CustomResourceOptions | undefined} opts
 * @param {{ outputs: string[], secrets: string[], downloadUrl: string | null }} table
 * @returns {[Record<string, unknown>, pulumi.CustomResourceOptions]}
 */
exports.prepare = (args, opts, { outputs, secrets, downloadUrl }) => {
  /** @type {Record<string, unknown>} */
  const properties = { ...Object.fromEntries(outputs.map((name) => [name, undefined])), ...args };
  for (const name of secrets) {
    if (properties[name] !== undefined) properties[name] = pulumi.secret(properties[name]);
  }
  // No version is sent: the default provider then keeps its name, whichever release of it is installed.
  const options = {
    ...opts,
    pluginDownloadURL: opts?.pluginDownloadURL ?? downloadUrl ?? undefined,
    additionalSecretOutputs: [...secrets, ...(opts?.additionalSecretOutputs ?? [])],
  };
  return [properties, options];
};
