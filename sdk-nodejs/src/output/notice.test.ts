import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linkPackage, scratch, writeFiles } from "../../../test/support/files.js";
import { publishedSdk } from "../../../test/support/project.js";
import { asset, output } from "../index.js";
import { deploy, Item } from "../test-support/deploy.js";

function installed(peerDependencies) {
  const folder = scratch();
  writeFiles(folder, {
    "node_modules/kit/package.json": JSON.stringify({ peerDependencies }),
    "node_modules/kit/index.js":
      "exports.text = (value) => `${value}`;\nexports.json = (value) => JSON.stringify([value]);",
  });
  linkPackage(folder, "@pulumi/pulumi", publishedSdk);
  return createRequire(join(folder, "index.js"))("kit");
}

const kit = installed({ "@pulumi/pulumi": "3" });
const hash = (text) => createHash("sha1").update(text).digest("hex");

test("a Pulumi library that only hashes an Output as text runs, and gets Pulumi's hash", async () => {
  const run = await deploy(() => void new Item("task", { value: hash(kit.text(output("a"))) }));
  const published = createRequire(import.meta.url)(publishedSdk);
  expect([run.succeeded, run.requests.task.object.value]).toEqual([true, hash(String(published.output("a")))]);
  expect(run.logs).toMatchObject([{ severity: "warning", message: expect.stringContaining("kit/index.js:1") }]);
});

test.each([
  ["text", () => ["user", { value: ["x" + kit.text(output("a"))] }]],
  ["JSON", () => ["user", { value: output(kit.json(output("a"))) }]],
  ["a key", () => ["user", { value: { [kit.text(output("a"))]: 1 } }]],
  ["an asset", () => ["user", { value: new asset.StringAsset(kit.text(output("a"))) }]],
  ["base64", () => ["user", { value: Buffer.from(`#!/bin/sh ${kit.text(output("a"))}`).toString("base64") }]],
  ["a URL", () => ["user", { value: encodeURIComponent(kit.text(output("a"))) }]],
  ["a slug", () => ["user", { value: kit.text(output("a")).toLowerCase().replace(/\W+/g, "_") }]],
  ["a name", () => [kit.text(output("a"))]],
])("a library's notice in %s reaches no provider", async (_name, args) => {
  const run = await deploy(() => void new Item(...args()));
  expect([run.succeeded, Object.keys(run.requests)]).toEqual([false, ["proj-dev"]]);
  expect(run.errors).toEqual([expect.stringContaining("holds the notice")]);
});

test.each([
  ["a package that knows nothing of Outputs", installed({}), {}],
  ["any package, when asked", kit, { "purlin:outputToString": "error" }],
])("it throws in %s", async (_name, library, config) => {
  const run = await deploy(() => void library.text(output("a")), { config });
  expect(run.errors).toEqual([expect.stringContaining("An Output was turned into a string")]);
});
