// Loads a template's Pulumi.yaml and its program into the process of a unit test.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");

/** @typedef {{ name: string, main?: string, config?: Record<string, any> }} Project */

/**
 * @param {string} folder
 * @returns {Project}
 */
function readProject(folder) {
  const yaml = createRequire(require.resolve("@pulumi/pulumi"))("js-yaml");
  const files = ["Pulumi.yaml", "Pulumi.yml"].map((name) => path.join(folder, name));
  const filename = files.find((file) => fs.existsSync(file)) ?? files[0];
  const bytes = fs.readFileSync(filename);
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  // The default schema would make a date of what a build keeps as text.
  const schema = yaml.CORE_SCHEMA.extend?.({ implicit: [yaml.types.merge] }) ?? yaml.CORE_SCHEMA;
  const project = yaml.load(new TextDecoder(encoding).decode(bytes), { schema, filename });
  if (!project?.name) throw new Error(`${filename} has no \`name\`; give the project one`);
  return project;
}

/**
 * Runs the program, then forgets its modules so that the next run declares everything again. Gives its exports.
 * @param {string} folder
 * @param {Project} project
 * @returns {unknown}
 */
function runProgram(folder, project) {
  const load = createRequire(path.join(folder, "index.js"));
  const [directory, before, compiler] = [process.cwd(), new Set(Object.keys(load.cache)), load.extensions[".ts"]];
  load.extensions[".ts"] = (module, fileName) => {
    /** @type {typeof import("typescript")} */
    const ts = require(require.resolve("typescript", { paths: [folder, __dirname] }));
    const compilerOptions = {
      module: ts.ModuleKind.CommonJS,
      target: ts.ScriptTarget.ES2022,
      esModuleInterop: true,
      inlineSourceMap: true,
    };
    const { outputText } = ts.transpileModule(fs.readFileSync(fileName, "utf8"), { fileName, compilerOptions });
    /** @type {any} */ (module)._compile(outputText, fileName);
  };
  process.chdir(folder);
  try {
    const exported = load(project.main ? path.resolve(project.main) : folder + path.sep);
    const main = typeof exported?.default === "function" ? exported.default : exported;
    return typeof main === "function" ? main() : main;
  } finally {
    process.chdir(directory);
    if (compiler) load.extensions[".ts"] = compiler;
    else delete load.extensions[".ts"];
    for (const file of Object.keys(load.cache)) {
      const own = file.startsWith(folder + path.sep) && !/node_modules|\.pulumi-coder/.test(file.slice(folder.length));
      if (own && !before.has(file)) delete load.cache[file];
    }
  }
}

module.exports = { readProject, runProgram };
