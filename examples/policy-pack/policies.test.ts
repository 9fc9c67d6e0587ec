import assert from "node:assert/strict";
import { test } from "node:test";
import { checkPolicies, type PolicyPackConfig } from "purlin/policy";
import * as system from "purlin/system";
import { simulate } from "purlin/testing";
import { pack } from "./policies.js";

async function check(program: () => unknown, config?: PolicyPackConfig) {
  const { violations, remediated } = await checkPolicies(pack, (await simulate(program)).resources, config);
  return { broken: violations.map(({ policy, resource }) => `${resource} ${policy}`), remediated };
}

void test("a short password is refused, unless config allows it", async () => {
  const program = () => new system.Password("db", { length: 12 });
  assert.deepEqual((await check(program)).broken, ["db long-passwords"]);
  assert.deepEqual((await check(program, { "long-passwords": { shortest: 12 } })).broken, []);
});

void test("a key file is made private", async () => {
  const { broken, remediated } = await check(() => new system.File("tls", { path: "tls.key", content: "x" }));
  assert.deepEqual(broken, []);
  assert.deepEqual(remediated, { tls: { path: "tls.key", content: "x", mode: "0600" } });
});

void test("two files at one path are refused", async () => {
  const { broken } = await check(() => ["first", "second"].map((name) => new system.File(name, { path: "same" })));
  assert.deepEqual(broken, ["second one-per-path"]);
});
