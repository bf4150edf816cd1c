// The Node.js SDKs and their mocks. This is an ES module, so it also shows that names can be imported from them.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as pulumi from "@pulumi/pulumi";
import { Agent, Env, Parameter, getWorkspace, getWorkspaceOwner, rewriteLocalhost } from "@pulumi-coder/coder";
import { run } from "@pulumi-coder/coder/testing";
import { Command } from "@pulumi-coder/compute";

const GETTERS = { string: "getString", int: "getInt", float: "getNumber", bool: "getBool", list: "getList" };
const read = async (getter, build) => (await run(() => ({ value: getter() }), build)).outputs.value;

for (const each of JSON.parse(readFileSync(new URL("../getters.json", import.meta.url), "utf8"))) {
  test(each.case, async () => {
    const getter = () => {
      new Parameter("region", { default: "eu" });
      return new Parameter("p", each.declare)[GETTERS[each.get]]();
    };
    const value = read(getter, { parameters: { p: each.given }, ...each.build });
    if (each.fails) await assert.rejects(value, (error) => error.message.includes(each.fails));
    else assert.deepEqual(await value, each.is);
  });
}

test("a parameter goes by its name input, whatever that is", async () => {
  const getter = () => new Parameter("logical", { name: "constructor", default: 2 }).getInt();
  assert.equal(await read(getter), 2);
  assert.equal(await read(getter, { parameters: { constructor: "3" } }), 3);
});

test("a getter explains that it cannot wait for an output", async () => {
  const getter = () => new Parameter("p", { default: pulumi.output("later") }).getString();
  assert.equal(await read(getter, { parameters: { p: "given" } }), "given");
  await assert.rejects(read(getter), /its default is an Output/);
});

test("the workspace comes from config", async () => {
  const build = { transition: "stop", url: "http://coder:3000", workspace: { name: "dev", isPrebuild: true } };
  const { id, name, startCount, prebuildCount, accessPort } = await read(getWorkspace, build);
  assert.deepEqual([name, startCount, prebuildCount, accessPort], ["dev", 0, 1, 3000]);
  assert.equal(id, "00000000-0000-0000-0000-000000000000");
});

test("a claimed prebuild is no longer a prebuild", async () => {
  const workspace = await read(getWorkspace, { workspace: { isPrebuild: true, isPrebuildClaim: true } });
  assert.equal(workspace.isPrebuild, false);
});

test("a mistyped transition is refused rather than read as stop", async () => {
  await assert.rejects(read(getWorkspace, { transition: "Start" }), /use start, stop or destroy/);
});

test("the owner's tokens are secret", async () => {
  const program = () => {
    const owner = getWorkspaceOwner();
    new Env("token", { agentId: "a", name: owner.name, value: owner.sessionToken });
  };
  const env = (await run(program, { owner: { name: "OWNER", sessionToken: "t0ken" } })).one("coder:index:Env");
  assert.deepEqual([env.inputs.name, env.inputs.value, env.secretInputs], ["OWNER", "t0ken", ["value"]]);
});

test("only loopback hosts of URLs are rewritten", async () => {
  const script = "http://localhost:3000/ https://127.0.0.1/ http://[::1] http://localhost.example localhost";
  const expected = "http://h:3000/ https://h/ http://h http://localhost.example localhost";
  assert.equal(await read(() => rewriteLocalhost(script, "h")), expected);
});

test("mocks record options, dependencies and what is declared inside an apply", async () => {
  const stack = await run(() => {
    const agent = new Agent("main", { os: "linux", arch: "amd64" }, { protect: true, ignoreChanges: ["*"] });
    agent.id.apply(() => new Command("late", { create: "true", env: { my_token: agent.token } }));
  });
  const [agent, late] = [stack.one("coder:index:Agent"), stack.one("compute:index:Command")];
  assert.deepEqual([agent.protect, agent.ignoreChanges, late.protect], [true, ["*"], false]);
  assert.deepEqual([late.inputs.env, late.secretInputs], [{ my_token: "main-token" }, ["env"]]);
  assert.deepEqual(late.dependencies, [agent.urn]);
});

test("mocks take outputs and function results from the test", async () => {
  const program = async () => ({
    stdout: new Command("who", { create: "whoami" }).stdout,
    zone: (await pulumi.runtime.invoke("cloud:index:getZone", {})).name,
  });
  const stack = await run(program, {
    outputs: () => ({ stdout: "me" }),
    calls: { "cloud:index:getZone": { name: "z" } },
  });
  assert.deepEqual(stack.outputs, { stdout: "me", zone: "z" });
  assert.throws(() => stack.one("coder:index:Agent"), /found 0; the program declared compute:index:Command who/);
});

test("a folder runs afresh each time, with its variables", async () => {
  const folder = mkdtempSync("template");
  const project = "\ufeffname: demo\nruntime: nodejs\nconfig:\n  size: {default: 3}\n";
  writeFileSync(join(folder, "Pulumi.yml"), project, "utf16le");
  writeFileSync(join(folder, "index.ts"), 'export { size } from "./part";');
  const part =
    'import { Config } from "@pulumi/pulumi"; export const size: number = new Config().requireNumber("size");';
  writeFileSync(join(folder, "part.ts"), part);
  const stacks = await Promise.all([run(folder), run(folder, { variables: { size: 4 } })]);
  assert.deepEqual(
    stacks.map((stack) => stack.outputs),
    [{ size: 3 }, { size: 4 }],
  );
});
