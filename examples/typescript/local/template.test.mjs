import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "@pulumi-coder/coder/testing";

const template = import.meta.dirname;

test("start runs the agent with its token", async () => {
  const stack = await run(template, { parameters: { port: 3000 } });
  const { token } = stack.one("coder:index:Agent").outputs;
  assert.equal(stack.one("compute:index:Command", "process").inputs.env.CODER_AGENT_TOKEN, token);
  assert.equal(stack.one("coder:index:App").inputs.url, "http://localhost:3000");
});

test("stop keeps only the home, whatever is renamed", async () => {
  const before = (await run(template)).one("compute:index:Command", "home");
  const after = await run(template, { transition: "stop", workspace: { name: "new" }, owner: { name: "new" } });
  const home = after.one("compute:index:Command");
  assert.ok(home.protect);
  assert.deepEqual(home.inputs, before.inputs);
});
