// State migrations, extension packages, views and existsResource, from a program to a plugin in its own process.
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot, scratch, writeFiles } from "../../support/files.js";
import { pulumiCli } from "../../support/peers.js";
import { project, purlinCommand, type ProjectOptions } from "../../support/project.js";
import { newestSdk } from "../../support/published.js";
import { must } from "../../support/process.js";

const UP = ["up", "--yes", "--skip-preview"];

const ADDON_SCHEMA = {
  name: "addon",
  version: "2.0.0",
  extensionParameterization: { baseProvider: { name: "depot", version: "1.0.0" }, parameter: "AAEC" },
  resources: { "addon:index:Widget": {} },
  functions: { "addon:index:locate": { outputs: { properties: { place: { type: "string" } } } } },
};

/** It logs its changes, knows the type of an extension only once it has been told, and reports a view of each widget. */
const PLUGIN = `#!/usr/bin/env node
const { appendFileSync } = require("node:fs");
const protocol = ${JSON.stringify(join(repoRoot, "dist/base/protocol/src"))};
const { ResourceProvider, ResourceStatus } = require(protocol + "/messages.js");
const { connect, implement, servePlugin } = require(protocol + "/rpc/index.js");
const served = new Set(["depot"]);
let place;
async function change(verb, request, steps) {
  const [, type, name] = /([^$:]+):index:\\w+::(.*)$/.exec(request.urn);
  if (!served.has(type)) throw new Error("unknown package " + type);
  if (!request.preview) appendFileSync(process.env.DEPOT_LOG, verb + " " + name + "\\n");
  if (type === "depot") return;
  const status = connect(ResourceStatus, request.resourceStatusAddress);
  await status.publishViewSteps({ token: request.resourceStatusToken, steps });
  status.close();
}
const handlers = {
  getPluginInfo: () => ({ version: "1.0.0" }),
  parameterize: ({ value = { name: "addon", version: "2.0.0" } }) => (served.add(value.name), value),
  getSchema: () => ({ schema: ${JSON.stringify(JSON.stringify(ADDON_SCHEMA))} }),
  invoke: () => ({ return: { place: served.has("addon") ? place : "not extended" } }),
  configure: ({ args }) => ((place = args.place), { acceptSecrets: true, supportsPreview: true }),
  check: ({ news }) => ({ inputs: news }),
  diff: () => ({ changes: "none" }),
  read: ({ id }) => (id === "known" ? { id, properties: { id }, inputs: {} } : {}),
  async create(request) {
    await change("create", request, [{ op: "create", new: { type: "addon:index:Part", name: "part" } }]);
    return { id: request.preview ? "" : "made", properties: request.properties };
  },
  delete: (request) => change("delete", request, request.oldViews.map((old) => ({ op: "delete", old }))),
};
servePlugin(implement(ResourceProvider, handlers), process.argv.at(-1)).then(console.log);
`;

const WIDGET = `
  const base = { baseProviderName: "depot", baseProviderVersion: "1.0.0", baseProviderDownloadUrl: "" };
  const addon = { ...base, packageName: "addon", packageVersion: "2.0.0", base64Parameter: "AAEC", extension: true };
  new pulumi.CustomResource("addon:index:Widget", "widget", {}, {}, false, pulumi.runtime.registerPackage(addon));`;

const EXISTS = `exports.found = ["known", "other"].map((id) => pulumi.runtime.existsResource("depot:index:Crate", id));`;

const database = (child: string) => `
  function rename({ oldState: [root, old] }) {
    const urn = old.urn.replace(/\\w+$/, "${child}");
    return urn === old.urn ? undefined : { newState: [root, { ...old, urn }], successors: { [old.urn]: urn } };
  }
  const parent = new pulumi.ComponentResource("acme:index:Database", "db", {}, { stateMigrations: [rename] });
  exports.key = new pulumi.CustomResource("depot:index:Crate", "${child}", { key: pulumi.secret("hunter2") }, { parent }).key;`;

const program = (...parts: string[]) => ({
  "index.js": ['const pulumi = require("@pulumi/pulumi");', ...parts].join("\n"),
});

async function depotProject(runtime: string, { pulumiSdk, command }: ProjectOptions = {}) {
  const bin = scratch();
  writeFiles(bin, { "pulumi-resource-depot": PLUGIN });
  symlinkSync(join(repoRoot, "dist/entries/src/bin/language-plugin.js"), join(bin, "pulumi-language-purlin"));
  const env = { PATH: bin + delimiter + process.env.PATH, DEPOT_LOG: join(bin, "log") };
  const files = { "Pulumi.yaml": `name: proj\nruntime: ${runtime}\n`, "package.json": "{}" };
  const box = project(files, { env, pulumiSdk, command });
  await box.must("stack", "init", "dev");
  return { ...box, changes: () => readFileSync(env.DEPOT_LOG, "utf8").trim().split("\n").toSorted() };
}

test.each(["purlin", "pulumi"])("the engine offers them to the SDK of %s", async (sdk) => {
  const box = await depotProject(`{ name: nodejs, options: { sdk: ${sdk} } }`, { pulumiSdk: await newestSdk() });
  box.write(program(WIDGET, EXISTS, database("first")));
  await box.must(...UP);
  box.write(program(WIDGET, EXISTS, database("second")));
  expect((await box.must("up", "--yes")).output).toContain("first is now second");
  expect(await box.outputs()).toEqual({ found: [true, false], key: "hunter2" });

  const exported = JSON.parse((await box.must("stack", "export")).stdout);
  expect(exported.features).toEqual(["extensionParameterization", "views"]);
  expect(Object.values(exported.deployment.extensions)).toEqual([{ name: "addon", version: "2.0.0", value: "AAEC" }]);
  expect(JSON.stringify(exported)).not.toContain("hunter2");

  await box.must("destroy", "--yes", "--skip-preview");
  expect(box.changes()).toEqual(["create first", "create widget", "delete second", "delete widget"]);
  expect(await box.resources()).toEqual([]);
});

test("an added extension package uses the base provider of its parent", async () => {
  const box = await depotProject("nodejs");
  await box.must("package", "add", "depot", "definitions.yaml");
  box.write(
    program(`const addon = require("./sdks/addon");
      const north = new pulumi.ProviderResource("depot", "north", { place: "north" });
      const parent = new pulumi.ComponentResource("acme:index:Site", "site", {}, { providers: [north] });
      new addon.Widget("widget", {}, { parent });
      exports.place = addon.locateOutput({ parent }).place;`),
  );
  await box.must(...UP);
  expect(await box.outputs()).toEqual({ place: "north" });
  const widget = (await box.resources()).find(({ type }) => type === "addon:index:Widget");
  expect(widget).toMatchObject({ provider: expect.stringContaining("::north::"), extensionRef: expect.any(String) });
});

test("a type of an added extension package is imported, and its printed code shows no change", async () => {
  const box = await depotProject("nodejs");
  await box.must("package", "add", "depot", "definitions.yaml");
  await box.must("import", "addon:index:Widget", "widget", "known", "--yes", "--skip-preview", "--out", "index.ts");
  const imported = await box.resources();
  expect(imported.at(-1)).toMatchObject({
    provider: expect.stringContaining("providers:depot::default_1_0_0"),
    extensionRef: expect.any(String),
  });
  expect(box.read("index.ts")).toContain("new addon.Widget(");
  await box.must(...UP, "--expect-no-changes");
  expect((await box.resources()).at(-1).extensionRef).toBe(imported.at(-1).extensionRef);
});

test("a migration cannot use the engine, which waits for it", async () => {
  const box = await depotProject("nodejs");
  const declaring = `() => void new pulumi.ComponentResource("a:b:C", "inner")`;
  box.write(program(`new pulumi.ComponentResource("a:b:C", "outer", {}, { stateMigrations: [${declaring}] });`));
  await box.must(...UP);
  expect(await box.run(...UP)).toMatchObject({
    code: 1,
    output: expect.stringMatching(/cannot declare a resource[^]*index\.js:2/),
  });
});

test.skipIf(process.env.PULUMI_PEER_BIN)("an older Pulumi CLI is named as lacking them", async () => {
  const box = await depotProject("purlin", { command: [await pulumiCli()] });
  for (const [part, name] of [
    [database("first"), "stateMigrations"],
    [EXISTS, "existsResource"],
    [WIDGET, "extension package"],
  ]) {
    box.write(program(part));
    expect((await box.run("preview")).output).toMatch(new RegExp(`does not support .*${name}`));
  }
});

test.runIf(process.env.PULUMI_PEER_BIN)(
  "an extension and its views pass between a recent Pulumi CLI and Purlin",
  async () => {
    const pulumi = [await pulumiCli()];
    for (const [maker, taker] of [
      [pulumi, purlinCommand],
      [purlinCommand, pulumi],
    ]) {
      const box = await depotProject("purlin", { command: maker });
      const take = (...args: string[]) => must([...taker, ...args, "--stack", "dev"], { cwd: box.dir, env: box.env });
      box.write(program(WIDGET));
      await box.must(...UP);
      expect((await box.resources()).filter(({ viewOf }) => viewOf)).toHaveLength(1);
      await take("preview", "--expect-no-changes");
      await take("destroy", "--yes", "--skip-preview");
      expect([box.changes(), await box.resources()]).toEqual([["create widget", "delete widget"], []]);
    }
  },
);
