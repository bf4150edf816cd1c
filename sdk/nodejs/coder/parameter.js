// A parameter's plain value, worked out from config and from its declaration as the provider works it out.
"use strict";

const pulumi = require("@pulumi/pulumi");
const context = require("./context.js");
const generated = require("./generated.js");

/** @typedef {(string | number)[]} Path */

/**
 * The program's parameters so far, by name, for the conditions that refer to them.
 * @type {Map<string, Declaration>}
 */
const declared = new Map();

/** @type {Record<string, string>} */
const EMPTY = { number: "0", bool: "false", "list(string)": "[]" };

/** @param {unknown} value */
const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

// Each parser gives undefined for text that is not of its type.

/** @param {string} text */
function parseNumber(text) {
  return /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/.test(text) && Number.isFinite(+text) ? +text : undefined;
}

/** @param {string} text */
function parseInteger(text) {
  return Number.isSafeInteger(parseNumber(text)) ? +text : undefined;
}

/** @param {string} text */
function parseBool(text) {
  return /^(1|t|T|true|True|TRUE|0|f|F|false|False|FALSE)$/.test(text) ? /^[1tT]/.test(text) : undefined;
}

/** @param {string} text */
function parseList(text) {
  try {
    const items = JSON.parse(text) ?? [];
    if (!Array.isArray(items) || items.some((item) => item !== null && typeof item !== "string")) return undefined;
    return items.map((item) => String(item ?? ""));
  } catch {
    return undefined;
  }
}

/** A parameter's inputs. */
class Declaration {
  /**
   * @param {string} logicalName
   * @param {Record<string, any>} inputs
   */
  constructor(logicalName, inputs) {
    this.logicalName = logicalName;
    this.inputs = inputs;
  }

  /**
   * The input at `path`, or undefined.
   * @param {Path} path
   */
  plain(...path) {
    /** @type {any} */
    let value = this.inputs;
    for (const step of path) {
      value = value?.[step] ?? undefined;
      if (pulumi.Output.isInstance(value) || value instanceof Promise) {
        throw new pulumi.RunError(
          `parameter "${this.logicalName}": its ${path[0]} is an Output, so its value is not known yet; ` +
            "give a plain value there, or use the Output `value`",
        );
      }
    }
    return value;
  }

  /** @param {Path} path */
  plainText(...path) {
    const value = this.plain(...path);
    if (value === undefined) return undefined;
    return asText(Array.isArray(value) ? value.map((_, index) => this.plain(...path, index)) : value);
  }

  get name() {
    return this.plainText("name") || this.logicalName;
  }

  /**
   * Whether the condition at `path` is met.
   * @param {Path} path
   * @param {string[]} asking The parameters whose values wait for the answer.
   * @returns {boolean}
   */
  holds(path, asking) {
    const [group, other] = [this.plain(...path, "group"), this.plain(...path, "parameter")];
    if (group !== undefined && !context.configObject("owner").groups?.includes(group)) return false;
    if (other === undefined) return true;
    const declaration = declared.get(other);
    if (!declaration || asking.includes(other)) {
      throw new pulumi.RunError(`parameter "${this.name}": its condition needs "${other}"; declare that one first`);
    }
    const value = declaration.read(String, "text", "", asking);
    /** @type {unknown[] | undefined} */
    const choices = this.plain(...path, "oneOf");
    if (choices?.every((_, index) => this.plainText(...path, "oneOf", index) !== value)) return false;
    return (this.plainText(...path, "equals") ?? value) === value;
  }

  placeholder() {
    if (this.plain("options")?.length && this.plain("formType") !== "multi-select") {
      return this.plainText("options", 0, "value") ?? "";
    }
    return this.plainText("validation", "min") ?? EMPTY[this.plain("type")] ?? "";
  }

  /**
   * The first of the given value, the default and the placeholder that this build may use.
   * @template T
   * @param {(text: string) => T | undefined} parse
   * @param {string} kind
   * @param {T} empty
   * @param {string[]} asking
   * @returns {T}
   */
  read(parse, kind, empty, asking = []) {
    // Stop and delete must never fail over a stored value.
    const forgiving = context.transition() !== "start";
    const shown = this.holds(["when"], [...asking, this.name]);
    const given = shown ? (context.configObject("parameters")[this.name] ?? undefined) : undefined;
    for (const source of [() => (given === undefined ? given : asText(given)), () => this.plainText("default")]) {
      const text = source();
      if (text === undefined) continue;
      const value = parse(text);
      if (value !== undefined) return value;
      if (!forgiving) {
        const quoted = this.inputs.secret ? "its value" : JSON.stringify(text);
        throw new pulumi.RunError(`parameter "${this.name}": ${quoted} is not ${kind}`);
      }
    }
    if (shown && !forgiving && !context.importing()) {
      throw new pulumi.RunError(`parameter "${this.name}" needs a value: give one, or declare a default`);
    }
    return parse(this.placeholder()) ?? empty;
  }
}

/** @typedef {import("./index.js").Parameter} Documented */

/** @implements {Documented} */
class Parameter extends generated.Parameter {
  #declaration;

  /**
   * @param {string} name
   * @param {generated.ParameterArgs} [args]
   * @param {pulumi.CustomResourceOptions} [opts]
   */
  constructor(name, args, opts) {
    super(name, args, opts);
    this.#declaration = new Declaration(name, { ...args });
    if (typeof (args?.name ?? "") === "string") declared.set(this.#declaration.name, this.#declaration);
  }

  getString() {
    return this.#declaration.read(String, "text", "");
  }

  getInt() {
    return this.#declaration.read(parseInteger, "a whole number", 0);
  }

  getNumber() {
    return this.#declaration.read(parseNumber, "a number", 0);
  }

  getBool() {
    return this.#declaration.read(parseBool, "true or false", false);
  }

  getList() {
    return this.#declaration.read(parseList, "a JSON list of strings", []);
  }
}

module.exports = { Declaration, Parameter, declared };
