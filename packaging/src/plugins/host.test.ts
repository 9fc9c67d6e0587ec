import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { waitUntil } from "../../../test/support/process.js";
import { findProjectProvider, projectPluginHost } from "./host.js";
import { ensurePlugins } from "./manage.js";

const carrier = (version: string) =>
  JSON.stringify({ name: "@acme/shop", version, bin: { "pulumi-resource-shop": "_provider/plugin.cjs" } });

function context() {
  const projectDir = scratch();
  writeFiles(projectDir, {
    "package.json": JSON.stringify({ dependencies: { "@acme/shop": "2", library: "1" } }),
    "node_modules/@acme/shop/package.json": carrier("2.0.0"),
    "node_modules/library/package.json": JSON.stringify({ dependencies: { "@acme/shop": "1", purlin: "*" } }),
    "node_modules/library/node_modules/@acme/shop/package.json": carrier("1.0.0"),
  });
  return { projectDir, env: { PULUMI_HOME: join(projectDir, "home"), PATH: process.env.PATH } };
}

test.each([
  ["2.0.0", "node_modules/@acme/shop"],
  ["1.0.0", "node_modules/library/node_modules/@acme/shop"],
  ["1.5.0", "node_modules/library/node_modules/@acme/shop"],
  ["0.9.0", "node_modules/@acme/shop"],
])("version %s of a provider in an npm package runs from %s", async (version, folder) => {
  const where = context();
  const command = await findProjectProvider({ name: "shop", version, downloadUrl: "npm://@acme/shop" }, where);
  expect(relative(where.projectDir, command!.args[0])).toBe(join(folder, "_provider/plugin.cjs"));
});

test("an npm package that is gone is named, and a namesake does not stand in for it", async () => {
  const finding = findProjectProvider({ name: "shop", version: "1.0.0", downloadUrl: "npm://@other/shop" }, context());
  await expect(finding).rejects.toThrow("npm install @other/shop@1.0.0");
});

test("nothing is downloaded for providers that Purlin or the project has", async () => {
  const specs = [{ name: "system" }, { name: "terraform-provider" }, { name: "shop", downloadUrl: "npm://@acme/shop" }];
  expect(await ensurePlugins(context(), specs)).toEqual([]);
});

test("stopping the system provider ends its commands", async () => {
  const where = context();
  const provider = await projectPluginHost(where).launchProvider({ name: "system" }, { address: "", onOutput() {} });
  await provider.client.configure({});
  const urn = "urn:pulumi:dev::proj::system:index:Command::it";
  const creating = provider.client.create({ urn, properties: { create: ": > started; sleep 600" } });
  await waitUntil("the command", () => existsSync(join(where.projectDir, "started")));
  await provider.stop();
  await expect(creating).rejects.toThrow(/The command was stopped/);
});
