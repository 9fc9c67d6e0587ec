import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { changesSince } from "./gate.js";

const model = bindSpec({ name: "shop" });
const bin = { "pulumi-resource-shop": "_provider/plugin.cjs" };
const builds = (...platforms: string[]) => {
  return { bin, optionalDependencies: Object.fromEntries(platforms.map((platform) => [`shop-${platform}`, "1"])) };
};

test.each([
  [{ dependencies: { "@pulumi/pulumi": "^3" } }, {}, ["The package is no longer for --runtime @pulumi/pulumi."]],
  [builds("linux-x64"), {}, ["The package no longer carries its plugin."]],
  [builds("linux-x64", "win32-x64"), builds("linux-x64"), ["The package no longer has a binary for windows-amd64."]],
  [builds("linux-x64"), { bin }, []],
  [{}, { ...builds("linux-x64"), dependencies: { "@pulumi/pulumi": "^3" } }, []],
])("from %j to %j", (before, after, messages) => {
  const release = (more: object) => ({ name: "shop", version: "1.0.0", ...more });
  const { changes, bump } = changesSince({ manifest: release(before), model }, release(after), model)!;
  expect([changes.map(({ message }) => message), bump]).toEqual([messages, messages.length > 0 ? "major" : "patch"]);
});
