import assert from "node:assert/strict";
import { test } from "node:test";
import * as system from "purlin/system";
import { simulate } from "purlin/testing";
import { Site } from "./site.js";

const pages = { index: "Hello", about: "About us" };

void test("each page is a file in the site's folder", async () => {
  const run = await simulate(() => new Site("docs", { folder: "www", pages }));
  const paths = run.all(system.File).map((file) => file.inputs.path);
  assert.deepEqual(paths.toSorted(), ["www/about.html", "www/index.html"]);
  assert.deepEqual(run.one(Site).outputs.checksums, { index: "docs-index-sha256", about: "docs-about-sha256" });
});

void test("a private site keeps its login secret and unreadable to others", async () => {
  const run = await simulate(() => new Site("docs", { folder: "www", pages, private: true }), {
    outputs: ({ type }) => (type === "system:index:Password" ? { result: "swordfish" } : undefined),
  });
  const login = run.one(system.File, "docs-login");
  assert.deepEqual(login.inputs, { path: "www/.login", content: "admin:swordfish\n", mode: "0600" });
  assert.deepEqual(login.secretInputs, ["content"]);
});

void test("a site with no index is refused", async () => {
  const run = simulate(() => new Site("docs", { folder: "www", pages: {} }));
  await assert.rejects(run, /needs a page named "index"/);
});
