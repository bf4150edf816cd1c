import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "@pulumi-coder/coder/testing";

const template = import.meta.dirname;
const [HOME, WORKSPACE] = ["compute:index:Volume", "compute:index:Container"];

test("start runs the agent with the chosen size", async () => {
  const stack = await run(template, { parameters: { memory: 8 } });
  const { token } = stack.one("coder:index:Agent").outputs;
  const container = stack.one(WORKSPACE).inputs;
  assert.deepEqual(container.env, { CODER_AGENT_TOKEN: token });
  assert.equal(container.memory, 8192);
});

test("stop keeps the home", async () => {
  const stack = await run(template, { transition: "stop" });
  assert.ok(stack.one(HOME).protect);
  assert.deepEqual(stack.all(WORKSPACE), []);
});

test("claiming a prebuild changes no infrastructure", async () => {
  const prebuild = await run(template, {
    workspace: { name: "spare", isPrebuild: true },
    owner: { name: "prebuilds" },
  });
  const owner = { id: "2", name: "user", fullName: "User", email: "user@example.com" };
  const claimed = await run(template, { workspace: { name: "mine", isPrebuildClaim: true }, owner });
  for (const kind of [HOME, WORKSPACE]) {
    assert.deepEqual(claimed.one(kind).inputs, prebuild.one(kind).inputs);
  }
});
