import assert from "node:assert/strict";
import { test } from "node:test";
import * as postgresql from "@pulumi/postgresql";
import { simulate } from "purlin/testing";

const config = { "postgresql:host": "db.internal", "postgresql:port": "5432" };
// A module runs only once, so the tests share one simulation.
const simulation = simulate(() => import("./index.js"), { stack: "dev", config });

void test("the database belongs to a role of its own", async () => {
  const run = await simulation;
  assert.deepEqual(run.one(postgresql.Database).inputs, { name: "shop_dev", owner: "shop_dev_owner" });
});

void test("the URL has the password, and is secret", async () => {
  const run = await simulation;
  assert.equal(run.outputs.url, "postgres://shop_dev_owner:owner-result@db.internal:5432/shop_dev");
  assert.deepEqual(run.secretOutputs, ["url"]);
});
