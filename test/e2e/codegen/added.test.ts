// In this process, since only what is on disk matters here.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadProject } from "../../../base/project/src/index.js";
import { refuseStaleSdks } from "../../../packaging/src/added/freshness.js";
import * as added from "../../../packaging/src/added/index.js";
import { importName } from "../../../packaging/src/added/sdk-model.js";
import { repoRoot, scratch, writeFiles } from "../../support/files.js";

const schema = (...tokens) => {
  const resources = Object.fromEntries(tokens.map((token) => [`shop:${token}`, {}]));
  return JSON.stringify({ name: "shop", version: "1.0.0", resources });
};
const PROJECT = "name: proj\nruntime: nodejs\n";

function folder(files = { "Pulumi.yaml": PROJECT }) {
  const root = scratch();
  const env = { PULUMI_HOME: scratch() };
  writeFiles(root, { "shop.json": schema("a:A", "b:B"), ...files });
  const at = (path = ".") => ({ dir: join(root, path), env, log() {} });
  const read = (path) => readFileSync(join(root, path), "utf8");
  return {
    at,
    read,
    json: (path) => JSON.parse(read(path)),
    has: (path) => existsSync(join(root, path)),
    write: (more) => writeFiles(root, more),
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    add: (flags = {}, path = ".") =>
      added.addPackage({ ...at(path), source: join(root, "shop.json"), args: [], ...flags }),
    statuses: async (path = ".") => (await added.listPackages(at(path), true)).map(({ status }) => status),
    update: (path = ".") => refuseStaleSdks(loadProject(join(root, path, "Pulumi.yaml")), env),
  };
}

test.each(["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"])(
  "a package under %s is replaced only when that is asked for",
  async (section) => {
    const manifest = JSON.stringify({ [section]: { "@pulumi/shop": "^4.0.0" } });
    const app = folder({ "Pulumi.yaml": PROJECT, "package.json": manifest });
    await expect(app.add()).rejects.toMatchObject({ code: "package/name-taken" });
    expect([app.read("package.json"), app.read("Pulumi.yaml"), app.has("sdks")]).toEqual([manifest, PROJECT, false]);
    await app.add({ name: "@local/shop" });
    expect(app.json("package.json")[section]["@pulumi/shop"]).toBe("^4.0.0");
    expect(app.json("node_modules/@local/shop/package.json").name).toBe("@local/shop");
    await app.add({ reset: true, force: true });
    expect(app.json("package.json")[section]).toEqual({ "@pulumi/shop": "file:sdks/shop" });
    expect(app.has("node_modules/@local/shop")).toBe(false);
  },
);

test("a package that is installed for another dependency is not deleted", async () => {
  const app = folder({ "Pulumi.yaml": PROJECT, "node_modules/@pulumi/shop/index.js": "// theirs" });
  await expect(app.add()).rejects.toThrow("is installed already");
});

test("an upgrade keeps the flags, also from another file, and says what comes and goes", async () => {
  const app = folder();
  await app.add({ only: ["a"], name: "store" });
  app.write({ "next.json": schema("a:New", "b:B", "b:Unseen") });
  const { kept, upgrade, packageName } = await app.add({ source: "next.json" });
  expect([kept, packageName]).toEqual([{ name: "store", only: ["a"] }, "store"]);
  expect(upgrade.changes.map(({ message }) => message)).toEqual([
    "The resource shop:a:A was removed.",
    "The resource shop:a:New was added.",
  ]);
  expect(app.has("sdks/shop/b")).toBe(false);
});

test("two packages of one name stand side by side, and each is upgraded by itself", async () => {
  const app = folder({ "Pulumi.yaml": PROJECT, "old.json": schema("a:Old") });
  await app.add();
  await app.add({ source: "old.json", name: "@old/shop" });
  expect(await app.add({ source: "old.json" })).toMatchObject({ name: "old-shop", packageName: "@old/shop" });
  expect(app.json("package.json").dependencies).toEqual({
    "@pulumi/shop": "file:sdks/shop",
    "@old/shop": "file:sdks/old-shop",
  });
});

test.each([
  ["its schema", (app) => app.write({ "shop.json": schema("a:A") })],
  ["its flags", (app) => app.write({ "package.json": '{ "purlin": { "packages": { "shop": { "only": ["a"] } } } }' })],
  [
    "its record",
    (app) => app.write({ "x.json": schema("a:A"), "Pulumi.yaml": `${PROJECT}packages: { shop: ./x.json }\n` }),
  ],
])("an SDK is stale when %s has changed, until it is installed", async (_, change) => {
  const app = folder();
  await app.add();
  await app.update();
  change(app);
  await expect(app.update()).rejects.toMatchObject({ code: "package/stale" });
  expect(await app.statuses()).toEqual(["stale"]);
  await added.restorePackages(app.at());
  await app.update();
});

test("version 1 of a workspace's packages, and of an SDK's record of its source, are still read", async () => {
  const stored = (name) => readFileSync(join(repoRoot, "packaging/src/added/fixtures", name), "utf8");
  const app = folder({ "package.json": stored("workspace-v1.json"), "shop.json": stored("shop.json") });
  await added.restorePackages(app.at());
  expect(app.json("sdks/shop/package.json").name).toBe("@local/shop");
  expect([app.has("sdks/shop/a"), app.has("sdks/shop/b")]).toEqual([true, false]);
  app.write({ "sdks/shop/.purlin-source.json": stored("source-v1.json") });
  expect(await app.statuses()).toEqual(["current"]);
  app.write({ "shop.json": schema("a:Other") });
  expect(await app.statuses()).toEqual(["stale"]);
});

test("an SDK that another Purlin wrote is not stale, with or without a stamp", async () => {
  const app = folder();
  await app.add();
  app.write({ "sdks/shop/utilities.js": "// other code", "shop.json": app.read("shop.json") });
  expect(await app.statuses()).toEqual(["current"]);
  app.remove("sdks/shop/.purlin-source.json");
  expect(await app.statuses()).toEqual(["current"]);
  app.write({ "shop.json": schema("a:A") });
  await expect(app.update()).rejects.toThrow("shop:b:B was removed");
});

test("reads version 1 of the stamp", async () => {
  const app = folder({
    "Pulumi.yaml": `${PROJECT}packages: { shop: shop@1.0.0 }\n`,
    "sdks/shop/package.json": '{ "name": "@pulumi/shop", "version": "1.0.0" }',
    "sdks/shop/.purlin-files.json": '{ "version": 1, "files": [] }',
    "sdks/shop/.purlin-source.json": '{ "version": 1, "source": "shop@1.0.0", "flags": {} }',
  });
  expect(await app.statuses()).toEqual(["current"]);
  app.write({ "Pulumi.yaml": `${PROJECT}packages: { shop: shop@1.1.0 }\n` });
  expect(await app.statuses()).toEqual(["stale"]);
});

test("a source that is gone fails the check, and stops no update", async () => {
  const app = folder();
  await app.add();
  app.remove("shop.json");
  expect(await app.statuses()).toEqual(["unknown"]);
  await app.update();
});

test("rm undoes add, but for the user's own files", async () => {
  const app = folder({ "Pulumi.yaml": PROJECT, "package.json": '{ "dependencies": { "left": "1" } }' });
  await app.add({ only: ["a"] });
  await expect(added.removePackage(app.at(), "shp")).rejects.toThrow('Did you mean "shop"');
  await added.removePackage(app.at(), "@pulumi/shop");
  expect([app.read("Pulumi.yaml"), app.json("package.json")]).toEqual([PROJECT, { dependencies: { left: "1" } }]);
  expect([app.has("sdks"), readdirSync(join(app.at().dir, "node_modules/@pulumi"))]).toEqual([false, []]);
  await app.add();
  app.write({ "sdks/shop/notes.txt": "mine" });
  expect((await added.removePackage(app.at(), "shop")).leftOver).toBeDefined();
  expect(readdirSync(join(app.at().dir, "sdks/shop"))).toEqual(["notes.txt"]);
});

test("a component inside a project records its own packages", async () => {
  const app = folder({
    "Pulumi.yaml": PROJECT,
    "lib/PulumiPlugin.yaml": "runtime: nodejs\n",
    "lib/package.json": "{}",
  });
  await app.add({}, "lib");
  expect(app.read("lib/PulumiPlugin.yaml")).toBe("runtime: nodejs\npackages:\n  shop: ../shop.json\n");
  expect([app.read("Pulumi.yaml"), app.has("lib/node_modules/@pulumi/shop/index.js")]).toEqual([PROJECT, true]);
});

test("a workspace's projects share one SDK, which any of them upgrades, checks and restores", async () => {
  const member = (name) => ({
    [`${name}/Pulumi.yaml`]: PROJECT,
    [`${name}/package.json`]: '{ "dependencies": { "purlin": "^0.1.0" } }',
  });
  const app = folder({
    "package.json": "{}",
    "pnpm-workspace.yaml": "packages: ['*']\n",
    ...member("one"),
    ...member("two"),
  });
  await app.add({ workspace: true }, "one");
  expect(app.json("package.json")).toEqual({
    dependencies: { "@pulumi/shop": "link:sdks/shop", purlin: "^0.1.0" },
    purlin: { sources: { shop: "./shop.json" } },
  });
  app.write({ "shop.json": schema("a:A") });
  await expect(app.update("two")).rejects.toThrow("The SDK in ../sdks/shop is stale");
  await app.add({}, "two");
  expect([app.has("two/sdks"), await app.statuses("one")]).toEqual([false, ["current"]]);
  app.remove("sdks");
  await added.restorePackages(app.at("two"));
  expect(app.has("node_modules/@pulumi/shop/a/a.js")).toBe(true);
});

test("one new resource changes only a few short lines of schema.json", async () => {
  const app = folder();
  await app.add();
  const before = app.read("sdks/shop/schema.json").split("\n");
  app.write({ "shop.json": schema("a:A", "a:C", "b:B") });
  await app.add();
  const lines = app.read("sdks/shop/schema.json").split("\n");
  expect(lines.filter((line) => !before.includes(line))).toEqual(['    "shop:a:C": {},']);
});

test.each([
  ["null", "nullProvider"],
  ["aws-native", "awsNative"],
  ["shop", "shop"],
])("%s is imported as %s", (provider, name) => {
  expect(importName(provider)).toBe(name);
});

test.each(["fs", "typescript"])("a package cannot take the name %s", async (name) => {
  const app = folder({ "Pulumi.yaml": PROJECT, "package.json": "{}" });
  await expect(app.add({ name })).rejects.toThrow(`cannot be named ${name}`);
});
