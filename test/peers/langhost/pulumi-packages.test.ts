// What `pulumi package add`, `gen-sdk` and `install` ask of our language host.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { Loader } from "@purlin/protocol/messages";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../support/files.js";
import { languageService, programInfo, serveOnLoopback } from "./support/language-service.js";

const VALUE = Buffer.from("hello");
const PARAMETER = VALUE.toString("base64");
const BASE = { baseProvider: { name: "base", version: "1.0.0" }, parameter: PARAMETER };

function schemaOf(name: string, rest = {}, inputProperties = {}) {
  const resources = { [`${name}:index:Thing`]: { inputProperties } };
  return JSON.stringify({ name, version: "2.0.0", resources, ...rest });
}

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

async function add(host, dir: string, name: string, rest = {}, options = {}) {
  const path = `sdks/${name}`;
  await host.generatePackage({ directory: join(dir, path), schema: schemaOf(name, rest) });
  return host.link({ info: programInfo(dir, options), packages: [{ package: { name }, path }] });
}

test("added packages are linked, and each is reported with its own parameter", async () => {
  const { host } = await languageService();
  const dir = scratch();
  const { importInstructions } = await add(host, dir, "plain", { namespace: "acme" });
  expect(importInstructions).toContain('import * as plain from "@acme/plain";');
  expect(manifestIn(dir).dependencies).toEqual({ "@acme/plain": "file:sdks/plain" });
  expect(realpathSync(join(dir, "node_modules/@acme/plain"))).toBe(join(dir, "sdks/plain"));

  await add(host, dir, "first", { parameterization: BASE });
  await add(host, dir, "second", { parameterization: BASE });
  const resources = { "base:index:Extra": {} };
  await add(host, dir, "extra", { extensionParameterization: BASE, resources });
  const { packages } = await host.getRequiredPackages({ info: programInfo(dir) });
  const parameterOf = (name: string) => ({ name, version: "2.0.0", value: VALUE });
  const described = (parameter) => parameter && { ...parameter, value: Buffer.from(parameter.value) };
  const rows = packages.map((it) => [it.name, it.version, described(it.parameterization), described(it.extension)]);
  expect(new Set(rows)).toEqual(
    new Set([
      ["plain", "2.0.0", undefined, undefined],
      ["base", "1.0.0", parameterOf("first"), undefined],
      ["base", "1.0.0", parameterOf("second"), undefined],
      ["base", "1.0.0", undefined, parameterOf("extra")],
    ]),
  );
  const { plugins } = await host.getRequiredPlugins({ info: programInfo(dir) });
  expect(plugins.map(({ name }) => name).sort()).toEqual(["base", "plain"]);
});

test("a project on the published SDK and pnpm gets a package for those", async () => {
  const dir = scratch();
  writeFiles(dir, { "pnpm-lock.yaml": "", "package.json": '{ "dependencies": { "@pulumi/pulumi": "^3" } }' });
  await add((await languageService()).host, dir, "plain");
  expect(manifestIn(dir).dependencies).toEqual({ "@pulumi/pulumi": "^3", "@pulumi/plain": "link:sdks/plain" });
  expect(manifestIn(join(dir, "sdks/plain")).dependencies).toHaveProperty(["@pulumi/pulumi"]);
});

test("the CLI is asked for the packages that a schema refers to, and an overlay is compiled", async () => {
  const asked = [];
  const loaderTarget = await serveOnLoopback(Loader, {
    getSchema(request) {
      asked.push([request.package, request.parameterization?.name]);
      return { schema: Buffer.from(schemaOf("other", { namespace: "acme" })) };
    },
  });
  const parameterization = { name: "other", version: "2.0.0", value: PARAMETER };
  const schema = schemaOf(
    "shop",
    { dependencies: [{ name: "base", version: "1.0.0", parameterization }] },
    { peer: { $ref: "/other/v2.0.0/schema.json#/resources/other:index:Thing" } },
  );
  const { host } = await languageService();
  const [referring, extended] = [scratch(), scratch()];
  await host.generatePackage({ directory: referring, schema, loaderTarget });
  expect(asked).toEqual([["base", "other"]]);
  expect(manifestIn(referring).peerDependencies).toHaveProperty(["@acme/other"]);

  const extraFiles = { "extra.ts": Buffer.from("export const extra: number = 1;") };
  await host.generatePackage({ directory: extended, schema: schemaOf("shop"), extraFiles });
  expect(existsSync(join(extended, "extra.js"))).toBe(true);
});

test("a schema with a mistake is refused by name", async () => {
  const schema = schemaOf("shop", {}, { size: { type: "intger" } });
  const generating = (await languageService()).host.generatePackage({ directory: scratch(), schema });
  await expect(generating).rejects.toThrow("intger");
});
