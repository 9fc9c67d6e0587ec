import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { archive } from "../../../base/plugins/src/test-support/plugins.js";
import { linkPackage, repoRoot } from "../../support/files.js";
import { project, publishedSdk } from "../../support/project.js";

const SHOP = `#!/usr/bin/env node
require(${JSON.stringify(repoRoot)}).provider.main({
  schema: '{ "name": "shop", "version": "1.0.0" }',
  async create(urn, inputs) {
    if (inputs.crash) process.stderr.write("out of luck\\n", () => process.exit(9));
    return inputs.crash ? new Promise(() => {}) : { id: "1", outs: { by: "shop" } };
  },
}, process.argv.slice(2));`;

test("a missing plugin is downloaded, listed, asked for its schema, named when it dies, and removed", async () => {
  const server = createServer((_, response) => response.end(archive({ path: "pulumi-resource-shop", text: SHOP })));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const item = (name: string, inputs: string) =>
    `new (require("purlin").CustomResource)("shop:index:Item", "${name}", ${inputs}, { version: "1.0.0", pluginDownloadURL: "${url}" })`;
  const env = {
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: undefined,
    PULUMI_PLUGIN_DOWNLOAD_URL_OVERRIDES: `^(github|https):=${url}`,
  };
  const app = project({ "index.js": `exports.by = ${item("a", "{ by: undefined }")}.by;` }, { env });
  await app.must("stack", "init", "dev");
  await app.must("up", "--yes", "--skip-preview");
  expect(await app.outputs()).toEqual({ by: "shop" });
  expect(JSON.parse((await app.must("plugin", "ls", "--json")).stdout)).toMatchObject([
    { name: "shop", kind: "resource", version: "1.0.0", size: SHOP.length },
  ]);
  expect(JSON.parse((await app.must("package", "get-schema", "shop@1.0.0")).stdout)).toMatchObject({ name: "shop" });

  app.write({ "index.js": `${item("a", "{}")}; ${item("b", "{ crash: true }")};` });
  const crashed = await app.run("up", "--yes", "--skip-preview");
  expect(crashed).toMatchObject({
    code: 1,
    output: expect.stringMatching(/plugin shop v1\.0\.0 .* exited with code 9[^]*out of luck/),
  });

  expect((await app.must("plugin", "install", "resource", "shop", "2.0.0", "--server", url)).stderr).toContain(
    "Installed the resource plugin shop v2.0.0",
  );
  expect(await app.run("plugin", "rm", "resource", "shop")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--yes"),
  });
  expect((await app.must("plugin", "rm", "resource", "shop", "<2", "--yes")).stdout).toBe(
    "Removed the resource plugin shop v1.0.0.\n",
  );
  expect((await app.must("plugin", "ls")).stdout).toMatch(/shop +resource +2\.0\.0/);
});

const GREETER = `
  import * as pulumi from "@pulumi/pulumi";
  console.error("loading");
  export class Greeter extends pulumi.ComponentResource {
    readonly text: pulumi.Output<string>;
    constructor(name: string, args: { who: pulumi.Input<string> }, options?: pulumi.ComponentResourceOptions) {
      super(TYPE, name, {}, options);
      if (args.who === "") throw new pulumi.InputPropertyError({ propertyPath: "who", reason: "must name someone" });
      if (args.who === "dynamic") new (class extends pulumi.dynamic.Resource {})({ create: async () => ({ id: "1" }) }, name, {});
      this.text = pulumi.interpolate\`Hello \${args.who}\`;
    }
  }`;

test("component packages written for Pulumi run from source, and keep secrets", async () => {
  const greeter = (name: string, who: string) =>
    `new pulumi.ComponentResource("${name}:index:Greeter", "it", { who: ${who}, text: undefined }, {}, true).text`;
  const program = (who: string) => `const pulumi = require("purlin");
    exports.exported = ${greeter("exported", who)}; exports.hosted = ${greeter("hosted", who)};`;
  const app = project({
    "Pulumi.yaml":
      "name: proj\nruntime: nodejs\npackages:\n  exported: ./exported\nplugins:\n  providers:\n    - { name: hosted, path: hosted }\n",
    "index.js": program('pulumi.secret("Ada")'),
    "exported/package.json": '{ "name": "exported" }',
    "exported/index.ts": GREETER.replace("TYPE", '"exported:index:Greeter"').replace("console.error", "console.log"),
    "hosted/PulumiPlugin.yaml": "runtime: nodejs\n",
    "hosted/package.json": "{}",
    "hosted/index.ts": `import { componentProviderHost } from "@pulumi/pulumi/provider/experimental";
      ${GREETER.replace("TYPE", '"hosted:index:Greeter"').replace("export class", "class")}
      componentProviderHost({ name: "hosted", components: [Greeter] });`,
  });
  await app.must("stack", "init", "dev");
  expect((await app.must("up", "--yes", "--skip-preview")).output).not.toContain("Ada");
  expect(await app.outputs()).toEqual({ exported: "Hello Ada", hosted: "Hello Ada" });
  app.write({ "index.js": program('""') });
  expect(await app.run("preview")).toMatchObject({ code: 1, output: expect.stringMatching(/who.*must name someone/) });
  app.write({ "index.js": program('"dynamic"') });
  expect((await app.run("preview")).output).toContain('cannot declare the dynamic resource "it"');
});

test("a source plugin on the published SDK is asked for its schema, and folders that are no provider are refused", async () => {
  const app = project({
    "../old/PulumiPlugin.yaml": "runtime:\n  name: nodejs\n  options:\n    typescript: false\n",
    "../old/index.js": `require("@pulumi/pulumi").provider.main({ schema: '{ "name": "old" }' }, process.argv.slice(2));`,
    "idle/package.json": "{}",
    "idle/index.js": "exports.nothing = 1;",
    "java/PulumiPlugin.yaml": "runtime: java\n",
  });
  linkPackage(join(app.dir, "../old"), "@pulumi/pulumi", publishedSdk);
  const schemaOf = (folder: string) => app.run("package", "get-schema", folder);
  expect(JSON.parse((await schemaOf("../old")).stdout)).toMatchObject({ name: "old" });
  expect((await schemaOf("./idle")).stderr).toMatch(
    /index\.js: The file does not export a provider\.\n.*defineProvider.*\n$/,
  );
  expect((await schemaOf("./java")).stderr).toMatch(/PulumiPlugin\.yaml:1:\d+: .*must be nodejs or python/);
});
