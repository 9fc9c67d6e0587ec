import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../test/support/files.js";
import { createPluginHost, findPlugin, installedPlugins, removeInstalled } from "./index.js";
import { machine } from "./test-support/plugins.js";

const SCRIPT = "#!/bin/sh\n";
const cached = (...versions: string[]) =>
  Object.fromEntries(
    versions.map((version) => [`home/plugins/resource-shop-v${version}/pulumi-resource-shop`, SCRIPT]),
  );
const onPath = { "bin/pulumi-resource-shop": SCRIPT };
const listed = { "dev/pulumi-resource-shop": SCRIPT };
const inCache = (version: string) => `home/plugins/resource-shop-v${version}`;

test.each([
  ["the newest without a version", cached("1.9.0", "1.10.0"), undefined, {}, inCache("1.10.0")],
  ["a release before a newer prerelease", cached("1.0.0", "2.0.0-rc.1"), undefined, {}, inCache("1.0.0")],
  ["a prerelease when there is nothing else", cached("2.0.0-rc.1", "2.0.0-rc.2"), undefined, {}, inCache("2.0.0-rc.2")],
  ["the exact version", cached("1.0.0", "1.1.0"), "v1.0", {}, inCache("1.0.0")],
  ["no other version", cached("1.1.0"), "1.0.0", {}, undefined],
  ["the same version with build metadata", cached("1.0.0+dirty"), "1.0.0", {}, inCache("1.0.0+dirty")],
  ["no half-installed plugin", { ...cached("1.0.0"), [`${inCache("1.0.0")}.partial`]: "" }, undefined, {}, undefined],
  ["no staging folder", cached("1.0.0-a.tmp123"), undefined, {}, undefined],
  ["PATH first, whatever the version", { ...cached("1.0.0"), ...onPath }, "1.0.0", {}, "bin"],
  [
    "not PATH when told so",
    { ...cached("1.0.0"), ...onPath },
    "1.0.0",
    { PULUMI_IGNORE_AMBIENT_PLUGINS: "true" },
    inCache("1.0.0"),
  ],
  ["the project's entry before all", { ...listed, ...onPath }, "3.0.0", {}, "dev"],
  ["past the project's entry for another version", { ...listed, ...onPath }, "1.0.0", {}, "bin"],
])("finds %s", async (_name, files, version, env, expected) => {
  const search = machine(env);
  writeFiles(search.projectDir, files);
  const plugins =
    "dev/pulumi-resource-shop" in files
      ? [{ kind: "resource" as const, name: "shop", version: "3.0.0", path: "dev" }]
      : [];
  const found = await findPlugin("resource", { name: "shop", version }, { ...search, plugins });
  expect(found && relative(search.projectDir, dirname(found.file))).toBe(expected);
});

test.each([
  [{ name: "../shop" }, "plugin/bad-name"],
  [{ name: "shop", version: "1.0.0/../../x" }, "plugin/bad-version"],
  [{ name: "shop", version: "^1.0.0" }, "plugin/bad-version"],
])("refuses %j", async (spec, code) => {
  await expect(findPlugin("resource", spec, machine())).rejects.toMatchObject({ code });
});

test("a listed folder with no plugin is named", async () => {
  const plugins = [{ kind: "resource" as const, name: "shop", path: "nowhere" }];
  await expect(findPlugin("resource", { name: "shop" }, { ...machine(), plugins })).rejects.toThrow(
    /nowhere, which does not exist/,
  );
});

test.each([
  [
    { name: "shop", version: "2.0.0" },
    /Installed versions: 1\.0\.0\. Run `purlin plugin install resource shop 2\.0\.0`/,
  ],
  [{ name: "shopp" }, /resource plugin shopp is missing[^]*ACQUISITION is set[^]*Did you mean "shop"/],
])("says what to do when %j is missing", async (spec, message) => {
  const search = machine({ PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true" });
  writeFiles(search.projectDir, cached("1.0.0"));
  await expect(createPluginHost(search).launchProvider(spec, { address: "", onOutput() {} })).rejects.toThrow(message);
});

test("a name with -v in it is read whole, and removal takes the markers too", async () => {
  const search = machine();
  writeFiles(search.cache, { "resource-aws-vpc-v1.0.0/x": "", "resource-aws-vpc-v1.0.0.lock": "" });
  const [plugin] = installedPlugins(search);
  expect(plugin).toMatchObject({ name: "aws-vpc", version: "1.0.0" });
  await removeInstalled(plugin);
  expect(["", ".lock", ".partial"].filter((suffix) => existsSync(join(plugin.folder + suffix)))).toEqual([]);
});
