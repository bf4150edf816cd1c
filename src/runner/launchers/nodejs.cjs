// Runs one TypeScript or JavaScript template for the runner.
//
// The SDK and the provider libraries load first. Then one JSON line on standard input says what to run. The engine
// deletes whatever a successful program did not register, so `finishedFile` is written only when the program ran to
// its end: its export has settled, and so has all the work that it started.
"use strict";

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const timers = require("node:timers/promises");
const util = require("node:util");
const v8 = require("node:v8");

/**
 * @typedef {object} Job
 * @property {string} monitor
 * @property {string} engine
 * @property {string} organization
 * @property {string} project
 * @property {string} stack
 * @property {boolean} dryRun
 * @property {boolean} debug
 * @property {number} parallel
 * @property {Record<string, string>} config
 * @property {string[]} secretKeys
 * @property {string} directory
 * @property {string} finishedFile
 * @property {Record<string, boolean>} features
 */

const [format, entry, ...libraries] = process.argv.slice(2);
const folder = process.cwd();
const load = Module.createRequire(path.join(folder, "index.js"));

const PRACTICE_ROUNDS = 4;

// Two thirds of the SDK's start-up goes to what only the Automation API and dynamic providers use.
const SELDOM_USED = new Set([
  "./automation",
  "./provider",
  "@npmcli/arborist",
  "execa",
  "fdir",
  "normalize-package-data",
]);

/** Loads Pulumi's SDK, leaving its seldom used parts for their first use. */
function loadSdk() {
  const loader = /** @type {any} */ (Module);
  const original = loader._load;
  /** @type {(request: string, parent: any, isMain: boolean) => unknown} */
  loader._load = (request, parent, isMain) => {
    const real = () => original(request, parent, isMain);
    const fromSdk = /@pulumi\/pulumi\/(index|runtime\/closure\/\w+)\.js$/.test(parent?.filename ?? "");
    if (!fromSdk || !SELDOM_USED.has(request)) return real();
    return new Proxy(
      {},
      { get: (_, key) => key === "__esModule" || (key === "default" && !real().__esModule ? real() : real()[key]) },
    );
  };
  try {
    return load("@pulumi/pulumi");
  } finally {
    loader._load = original;
  }
}

/**
 * Stops the SDK from taking a stack trace for every resource, which would go into the state, and for every promise.
 * @param {any} pulumi
 */
function dropStackTraces(pulumi) {
  pulumi.Resource.stackTrace &&= () => [];
  const debuggable = load("@pulumi/pulumi/runtime/debuggable");
  const original = debuggable.debuggablePromise;
  /** @type {(promise: unknown, context: unknown) => unknown} */
  debuggable.debuggablePromise = (promise, context) => {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    const tracked = original(promise, context);
    Error.stackTraceLimit = stackTraceLimit;
    return tracked;
  };
}

/** The loaded files of generated provider SDKs, which hold none of the template's code. */
function providerLibraries() {
  return Object.keys(require.cache)
    .map((file) => /\/node_modules\/((@pulumi(?:verse)?\/[^/]+)\/.*)$/.exec(file))
    .filter((match) => match && match[2] !== "@pulumi/pulumi" && !match[1].includes("/config/"))
    .map((match) => match?.[1]);
}

/**
 * Rewrites positions in compiled files to those in the author's sources.
 * @param {string} text
 */
function inSourceTerms(text) {
  const position = /(?:file:\/\/)?(\/[^():\n]+\.[cm]?js):(\d+):(\d+)/g;
  const mapped = text.replace(position, (whole, file, line, column) => {
    if (!file.startsWith(folder) || !fs.existsSync(`${file}.map`)) return whole;
    const map = new Module.SourceMap(JSON.parse(fs.readFileSync(`${file}.map`, "utf8")));
    const found = /** @type {any} */ (map.findEntry(line - 1, column - 1));
    if (!found.originalSource) return whole;
    const source = path.join(path.dirname(file), path.basename(found.originalSource));
    return `${source}:${found.originalLine + 1}:${found.originalColumn + 1}`;
  });
  const own = mapped.split("\n").filter((line) => !/^\s+at .*(node:internal|node:events|nodejs\.cjs)/.test(line));
  return own.join("\n").replaceAll(folder + path.sep, "");
}

/**
 * Prints the program's own error, and exits.
 * @param {any} error
 * @returns {never}
 */
function fail(error) {
  const plain = error?.__pulumiRunError || error?.hideStack;
  const text = plain ? error.message : (error?.stack ?? (typeof error === "string" ? error : util.inspect(error)));
  fs.writeSync(2, `${inSourceTerms(text)}\n`);
  process.exit(1);
}

/** Promises that the template's top level started and that have not settled, with where each was made. */
const unsettled = new Map();

/**
 * Runs `start`, noting the async calls and `then`s that it makes. Node exits quietly when one of them never settles.
 * @template T
 * @param {() => T} start
 */
function watching(start) {
  /** @param {Promise<unknown>} promise */
  function note(promise) {
    if (registering) return;
    const { stackTraceLimit, prepareStackTrace } = Error;
    const trace = { stack: /** @type {NodeJS.CallSite[]} */ ([]) };
    Error.stackTraceLimit = 2;
    Error.prepareStackTrace = (_, frames) => frames;
    Error.captureStackTrace(trace, note);
    const [first, second] = trace.stack;
    Object.assign(Error, { stackTraceLimit, prepareStackTrace });
    const frame = first?.getFunctionName() === "then" ? second : first;
    const file = frame?.getFileName()?.replace("file://", "");
    if (file?.startsWith(folder)) unsettled.set(promise, `${file}:${frame.getLineNumber()}:${frame.getColumnNumber()}`);
  }
  // The SDK makes hundreds of promises for each resource and tracks them itself, and a stack trace is dear.
  let registering = false;
  const runtime = load("@pulumi/pulumi/runtime/resource");
  const { registerResource } = runtime;
  runtime.registerResource = (/** @type {unknown[]} */ ...all) => {
    registering = true;
    try {
      return registerResource(...all);
    } finally {
      registering = false;
    }
  };
  const stop = v8.promiseHooks.onInit(note);
  const stopSettled = v8.promiseHooks.onSettled((promise) => {
    if (unsettled.delete(promise) && unsettled.size === 0) stopSettled();
  });
  try {
    return start();
  } finally {
    stop();
    if (unsettled.size === 0) stopSettled();
  }
}

/** The program's stack outputs. */
async function evaluate() {
  const isModule = entry.endsWith(".mjs") || (entry.endsWith(".js") && format === "esm");
  const file = path.join(folder, entry);
  const exported = isModule ? { ...(await import(pathToFileURL(file).href)) } : watching(() => load(file));
  const main = typeof exported?.default === "function" ? exported.default : exported;
  return typeof main === "function" ? main() : main;
}

/**
 * Registers made-up resources with a monitor that leads nowhere, so that the SDK is compiled when the build comes.
 * @param {any} pulumi
 * @param {string} address
 * @param {() => boolean} wanted
 */
async function practise(pulumi, address, wanted) {
  const settings = load("@pulumi/pulumi/runtime/settings");
  for (let round = 0; round < PRACTICE_ROUNDS; round++) {
    // Lets a build that is already there be read.
    await timers.setTimeout(5);
    if (!wanted()) return;
    settings.resetOptions("practice", "practice", 32, address, address, false, "practice");
    await settings.awaitFeatureSupport();
    await pulumi.runtime.runInPulumiStack(async () => {
      const inputs = { text: "a", list: [1, true], map: { key: pulumi.secret("b") }, output: undefined };
      const first = new pulumi.CustomResource("practice:index:Thing", "first", inputs);
      for (const name of "abcd") new pulumi.CustomResource("practice:index:Thing", name, { ...inputs, text: first.id });
    });
    await settings.waitForRPCs();
  }
}

/**
 * Saves the calls in which the SDK asks what the engine supports, where the runner has asked already.
 * @param {any} monitor
 * @param {Job["features"]} features
 */
function answerFeatures(monitor, features) {
  const ask = monitor.supportsFeature.bind(monitor);
  /** @type {(request: any, reply: Function) => unknown} */
  monitor.supportsFeature = (request, reply) => {
    const known = features[request.getId()];
    return known === undefined ? ask(request, reply) : reply(null, { getHassupport: () => known });
  };
}

/**
 * Runs the program, and writes the mark once nothing is left to do.
 * @param {any} pulumi
 * @param {Job} job
 * @param {unknown} debug The SDK's own `log.debug`.
 */
async function run(pulumi, job, debug) {
  const settings = load("@pulumi/pulumi/runtime/settings");
  const { project, stack, parallel, engine, monitor, dryRun, organization } = job;
  settings.resetOptions(project, stack, parallel, engine, monitor, dryRun, organization);
  load("@pulumi/pulumi/runtime/state").getStore().settings.options.rootDirectory = folder;
  pulumi.runtime.setAllConfig(job.config, job.secretKeys);
  answerFeatures(settings.getMonitor(), job.features);
  if (job.debug) load("@pulumi/pulumi/log").debug = debug;

  let evaluated = false;
  process.prependListener("exit", (status) => {
    if (status !== 0 || fs.existsSync(job.finishedFile)) return;
    fs.writeSync(2, "The program exited before its end.\n");
    process.exitCode = 1;
  });
  process.once("beforeExit", async () => {
    const [place] = unsettled.values();
    if (!evaluated || place) fail(`The program waits for a promise that never settles${place ? `, at ${place}` : ""}.`);
    if (load("@pulumi/pulumi/runtime/state").getStore().leakCandidates.size > 0) {
      fail("A resource or output waits for a promise that never settles.");
    }
    if (process.exitCode) process.exit();
    fs.writeFileSync(job.finishedFile, JSON.stringify(dryRun ? providerLibraries() : []));
    // Newer SDKs tell the engine that they are done, and stay to serve the hooks of its deletes.
    if (load("@pulumi/pulumi/runtime/state").getStore().callbacks) await settings.signalAndWaitForShutdown?.();
    process.exit();
  });
  await settings.awaitFeatureSupport();
  await pulumi.runtime.runInPulumiStack(evaluate);
  evaluated = true;
}

function main() {
  process.on("uncaughtException", fail);
  process.on("unhandledRejection", fail);
  const pulumi = loadSdk();
  dropStackTraces(pulumi);
  for (const library of ["@pulumi-coder/coder", "@pulumi-coder/compute", ...libraries]) {
    try {
      load(library);
    } catch {
      // The program's own import reports the fault, where the author can see it.
    }
  }
  // Each of these would be a call to the engine, several times for every resource.
  const log = load("@pulumi/pulumi/log");
  const { debug } = log;
  log.debug = () => Promise.resolve();

  let input = "";
  const address = process.env.PULUMI_CODER_PRACTICE;
  delete process.env.PULUMI_CODER_PRACTICE;
  const practice = address ? practise(pulumi, address, () => !input) : Promise.resolve();
  process.stdin.setEncoding("utf8");
  process.stdin.on("data", (text) => (input += text));
  process.stdin.on("end", () => (input ? practice.then(() => run(pulumi, JSON.parse(input), debug)) : process.exit(1)));
}

main();
