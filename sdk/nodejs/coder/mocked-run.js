// Runs a program against Pulumi's mock monitor, and records what it declares.
"use strict";

const fs = require("node:fs");
const { setImmediate } = require("node:timers/promises");
const pulumi = require("@pulumi/pulumi");
const { getWorkspace } = require("./context.js");
const { Declaration, declared } = require("./parameter.js");
const { readProject, runProgram } = require("./template-loader.js");

/** @import { Build, Properties, Resource, Stack } from "./testing.js" */

/** @type {Record<string, any>} */
const COMPUTED = require("./mocks.json");
const STACK = "pulumi:pulumi:Stack";

/**
 * @param {any} value
 * @param {(key: string) => string} rename
 * @returns {any}
 */
function plain(value, rename = String) {
  value = pulumi.runtime.unwrapRpcSecret(value);
  if (Array.isArray(value)) return value.map((item) => plain(item, rename));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), plain(item, rename)]));
}

/** @param {unknown} value */
const secret = (value) => ({ [pulumi.runtime.specialSigKey]: pulumi.runtime.specialSecretSig, value });

/**
 * What our own providers would add to a resource's inputs.
 * @param {Resource} resource
 */
function computed({ type, name, inputs }) {
  /** @type {Properties} */
  const state = {};
  for (const [key, output] of Object.entries(COMPUTED[type] ?? {})) {
    const value = typeof output.value === "string" ? output.value.replace("{name}", () => name) : output.value;
    state[key] = output.secret ? secret(value) : value;
  }
  if (type === "coder:index:Agent") state.initScript = `echo agent ${name} of ${getWorkspace().accessUrl}`;
  if (type === "coder:index:Parameter") {
    const value = new Declaration(name, inputs).read(String, "text", "");
    Object.assign(state, { value: inputs.secret ? secret(value) : value, optional: "default" in inputs });
  }
  return state;
}

/**
 * @param {import("./template-loader.js").Project} project
 * @param {Build} build
 */
function configuration(project, build) {
  /** @param {string} key */
  const snakeCase = (key) => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  const defaults = Object.entries(project.config ?? {}).map(([key, spec]) => [
    key,
    spec?.constructor === Object ? (spec.value ?? spec.default) : spec,
  ]);
  const values = {
    ...Object.fromEntries(defaults),
    ...build.variables,
    "coder:url": build.url ?? "https://coder.example.com",
    "coder:transition": build.transition,
    "coder:importing": build.importing,
    "coder:parameters": build.parameters,
    "coder:workspace": plain(build.workspace, snakeCase),
    "coder:owner": plain(build.owner, snakeCase),
  };
  const entries = Object.entries(values).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(
    entries.map(([key, value]) => [
      key.includes(":") ? key : `${project.name}:${key}`,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
}

/** @implements {Stack} */
class Recording {
  /** @type {Resource[]} */
  resources = [];
  /** @type {Properties} */
  outputs = {};

  /** @param {string} type */
  all(type) {
    return this.resources.filter((resource) => resource.type === type);
  }

  /**
   * @param {string} type
   * @param {string} [name]
   */
  one(type, name) {
    const found = this.all(type).filter((resource) => (name ?? resource.name) === resource.name);
    if (found.length === 1) return found[0];
    const all = this.resources.map((resource) => `${resource.type} ${resource.name}`).join(", ") || "nothing";
    throw new Error(
      `expected one ${name ? `${type} ${name}` : type} but found ${found.length}; the program declared ${all}`,
    );
  }
}

/**
 * Installs the mocks. Faults are collected, since Pulumi would turn a mock's exception into an unhandled rejection.
 * @param {string} project
 * @param {Build} build
 * @param {Recording} stack
 * @param {unknown[]} faults
 */
async function install(project, build, stack, faults) {
  /** @type {any} */
  let request;
  /** @type {pulumi.runtime.Mocks} */
  const mocks = {
    newResource({ type, name, inputs, id, custom }) {
      if (type === STACK) return { id: undefined, state: {} };
      /** @type {Resource} */
      const resource = {
        type,
        name,
        urn: monitor.newUrn(request.getParent(), type, name),
        id: id || (custom ? `${name}-id` : ""),
        parent: request.getParent(),
        inputs: plain(inputs),
        secretInputs: Object.keys(inputs)
          .filter((key) => pulumi.runtime.isRpcSecret(inputs[key]))
          .sort(),
        outputs: {},
        dependencies: [...request.getDependenciesList()].sort(),
        protect: request.getProtect?.() ?? false,
        deleteBeforeReplace: request.getDeletebeforereplace?.() ?? false,
        ignoreChanges: request.getIgnorechangesList?.() ?? [],
      };
      let state = inputs;
      try {
        state = { ...computed(resource), ...inputs, ...build.outputs?.(resource) };
      } catch (fault) {
        faults.push(fault);
      }
      stack.resources.push(Object.assign(resource, { outputs: plain(state) }));
      return { id: resource.id, state };
    },
    call({ token }) {
      if (!build.calls?.[token]) faults.push(new Error(`the program called ${token}; give its result in \`calls\``));
      return build.calls?.[token] ?? {};
    },
  };
  await pulumi.runtime.setMocks(mocks, project, getWorkspace().id, false);

  // Pulumi's mocks see no resource options, so the requests are noted on their way there.
  /** @type {any} */
  const monitor = pulumi.runtime.getMonitor();
  for (const method of ["registerResource", "readResource"]) {
    const original = monitor[method].bind(monitor);
    /** @type {(sent: unknown, callback: unknown) => void} */
    monitor[method] = (sent, callback) => original((request = sent), callback);
  }
  /** @type {(sent: any, callback: (error: null, reply: object) => void) => void} */
  monitor.registerResourceOutputs = (sent, callback) => {
    if (sent.getUrn().split("::")[2] === STACK) stack.outputs = plain(sent.getOutputs().toJavaScript());
    callback(null, {});
  };
}

/** @type {typeof import("./testing.js").run} */
const runAlone = async (program, build = {}) => {
  const folder = typeof program === "string" ? fs.realpathSync(program) : "";
  const project = folder ? readProject(folder) : { name: "project" };
  const stack = new Recording();
  /** @type {unknown[]} */
  const faults = [];
  declared.clear();
  pulumi.runtime.setAllConfig(configuration(project, build), []);
  await install(project.name, build, stack, faults);
  await pulumi.runtime.runInPulumiStack(async () => {
    try {
      return await (typeof program === "string" ? runProgram(folder, project) : program());
    } catch (fault) {
      faults.unshift(fault);
    }
  });
  // A finished registration can start others, from inside an `apply`.
  for (let count = -1; count !== stack.resources.length;) {
    count = stack.resources.length;
    await setImmediate();
    await /** @type {any} */ (pulumi.runtime).waitForRPCs();
  }
  if (faults.length > 0) throw faults[0];
  stack.resources.sort((a, b) => (a.urn < b.urn ? -1 : 1));
  return stack;
};

/** Pulumi's runtime is global, so runs wait for each other. @type {Promise<unknown>} */
let last = Promise.resolve();

/** @type {typeof import("./testing.js").run} */
exports.run = (program, build) => {
  const result = last.then(() => runAlone(program, build));
  last = result.catch(() => {});
  return result;
};
