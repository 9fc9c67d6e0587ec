// Whole releases on a loopback registry. With PULUMI_PEER_BIN, the Pulumi CLI is that one, with its own Node.js host.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { linkPackage } from "../support/files.js";
import { pulumiCli } from "../support/peers.js";
import { must } from "../support/process.js";
import { publishedSdk } from "../support/project.js";
import { startRegistry } from "../support/registry.js";
import { author, flagsProvider, FOR_PULUMI, HERE, json, packument, publishAll } from "../support/releases.js";
import { shopBinaries, SITE_OUTPUTS, SITE_PROGRAM, user } from "../support/releases.js";
import { mirrorOf, terraformStack } from "../support/terraform-stack.js";

let registry;
beforeEach(async () => void (registry = await startRegistry()));
afterEach(() => registry?.stop());

const OK = { code: 0 };
const refusal = (pattern) => ({ code: 1, output: expect.stringMatching(pattern) });
const ENGINES = [
  ["npm", "pulumi"],
  ["pnpm", "purlin"],
] as const;

test.each([
  ["npm", "pulumi", FOR_PULUMI],
  ["pnpm", "purlin", []],
] as const)(
  "a provider, a component and a binary install with %s and deploy under %s",
  async (installer, engine, flags) => {
    await publishAll(registry, [...flags]);
    const app = await user(registry, installer, engine, SITE_PROGRAM);
    await app.install("@acme/site", "@acme/shop");
    expect(await app.up()).toMatchObject(OK);
    expect(await app.outputs()).toEqual(SITE_OUTPUTS);
  },
);

test.each(ENGINES)(
  "with %s under %s, a rename changes nothing and a major release serves only its programs",
  async (installer, engine) => {
    const flags = author(registry, flagsProvider());
    const publish = (version: string) => flags.must("package", "publish", ".", "--version", version, ...FOR_PULUMI);
    const program = (name: string, options = "{}") =>
      `new (require("@acme/flags").${name})("own", { key: "mine" }, ${options});`;
    const app = await user(registry, installer, engine, program("Flag"));
    const saved = async () => (await app.resources()).filter(({ type }) => type.startsWith("flags:"));
    await publish("1.0.0");
    await app.install("@acme/flags");
    expect(await app.up()).toMatchObject(OK);

    const renamed = flags
      .read("index.ts")
      .replace("const Flag", "/** @renamedFrom Flag */\nconst Toggle")
      .replace("{ Flag }", "{ Toggle }");
    flags.write({ "index.ts": renamed });
    expect((await publish("1.1.0")).stdout).toContain("since 1.0.0, fit for a minor release");
    await app.install("@acme/flags@1.1.0");
    app.write({ "index.js": program("Toggle") });
    const upgrade = await app.up();
    expect(upgrade).toMatchObject(OK);
    expect(upgrade.stdout).not.toMatch(/flags:index:\w+ .*(creat|delet|replac)/);
    expect(await saved()).toMatchObject([{ type: "flags:index:Toggle", id: "flag-mine" }]);

    await publish("2.0.0");
    await app.install("@acme/flags@2.0.0");
    app.write({ "index.js": program("Toggle", '{ version: "1.1.0" }') });
    expect(await app.up()).toMatchObject(refusal(/asks for version 1\.1\.0 of the provider flags/));
    // What 1.1.0 saved is still served.
    await app.must("destroy", "--yes", "--skip-preview");
    expect(await saved()).toEqual([]);
  },
);

test("under the Pulumi CLI, a binary serves only the programs of its major version", async () => {
  await author(registry, shopBinaries()).must("package", "publish", "schema.json", "--binaries", "dist", ...FOR_PULUMI);
  const program = (version: string) => `new (require("@acme/shop").Shelf)("a", {}, { version: "${version}" });`;
  const app = await user(registry, "npm", "pulumi", program("1.0.0"));
  await app.install("@acme/shop");
  expect(await app.up()).toMatchObject(OK);
  app.write({ "index.js": program("0.9.0") });
  expect(await app.up()).toMatchObject(refusal(/asks for version 0\.9\.0 of the provider shop/));
  await app.must("destroy", "--yes", "--skip-preview");
});

const GREET = `import * as pulumi from "@pulumi/pulumi";
  export interface GreetArgs { who: pulumi.Input<string> }
  export class Greet extends pulumi.ComponentResource {
    readonly text: pulumi.Output<string>;
    constructor(name: string, args: GreetArgs, options?: pulumi.ComponentResourceOptions) {
      super("greet:index:Greet", name, args, options);
      this.text = pulumi.interpolate\`hello, \${args.who}\`;
    }
  }`;
const HOSTED = `import { componentProviderHost } from "@pulumi/pulumi/provider/experimental";
  import { Greet } from "./greet";
  componentProviderHost({ name: "greet", components: [Greet] });`;
const text = { type: "string" };
const GREET_SCHEMA = {
  name: "greet",
  resources: { "greet:index:Greet": { inputProperties: { who: text }, properties: { text } } },
};
const MAIN = `import * as pulumi from "@pulumi/pulumi";
  declare const process: { argv: string[] };
  const create = async (_: string, { who }: any) => ({ id: "1", outs: { text: "hello, " + who } });
  pulumi.provider.main({ version: "0.0.1", schema: ${json(json(GREET_SCHEMA))}, create }, process.argv.slice(2));`;

test.each([
  ["exported classes", { "index.ts": GREET }],
  ["componentProviderHost", { "index.ts": HOSTED, "greet.ts": GREET }],
  ["provider.main", { "index.ts": MAIN }],
])("a folder on the published SDK with %s runs for either runtime", async (_, files) => {
  const manifest = (name: string) => json({ name, version: "1.0.0", dependencies: { "@pulumi/pulumi": "^3.200.0" } });
  const greet = author(registry, { ...files, "PulumiPlugin.yaml": "runtime: nodejs\n" });
  rmSync(join(greet.dir, "node_modules/purlin"));
  linkPackage(greet.dir, "@pulumi/pulumi", publishedSdk);
  for (const [name, flags, engine] of [
    ["@one/greet", [], "purlin"],
    ["@two/greet", FOR_PULUMI, "pulumi"],
  ] as const) {
    greet.write({ "package.json": manifest(name) });
    await greet.must("package", "publish", ".", ...flags);
    const program = (options: string) =>
      `exports.text = new (require("${name}").Greet)("a", { who: "Ann" }, ${options}).text;`;
    const app = await user(registry, "npm", engine, program("{}"));
    await app.install(name);
    expect(await app.up()).toMatchObject(OK);
    expect(await app.outputs()).toEqual({ text: "hello, Ann" });
    app.write({ "index.js": program('{ version: "2.0.0" }') });
    expect(await app.up()).toMatchObject(refusal(/another major version/));
  }
});

test("a component takes and gives resources of a Terraform provider, in a project with no Purlin of its own", async () => {
  const env = { ...registry.env({}), PURLIN_TERRAFORM_MIRROR: await mirrorOf("random") };
  const files = {
    "package.json": json({ name: "@acme/pets", version: "1.0.0", type: "module" }),
    "index.ts": `import * as pulumi from "purlin";
      import * as random from "@pulumi/random";
      const length = await Promise.resolve(3);
      export class Home extends pulumi.ComponentResource {
        readonly pet: random.Pet;
        constructor(name: string, _: {}, options?: pulumi.ComponentResourceOptions) {
          super("pets:index:Home", name, {}, options);
          this.pet = new random.Pet(name, { length }, { parent: this });
        }
      }`,
  };
  const pets = await terraformStack(files, { env });
  await pets.add("hashicorp/random");
  await pets.must("package", "publish", ".");

  const app = await terraformStack(
    { "index.js": 'exports.length = new (require("@acme/pets").Home)("a", {}).pet.length;' },
    { env },
  );
  rmSync(join(app.dir, "node_modules"), { recursive: true });
  await must(["npm", "install", "@acme/pets"], { cwd: app.dir, env: app.env });
  await app.up();
  expect(await app.outputs()).toEqual({ length: 3 });
});

test("pack leaves tarballs and plugin archives that the Pulumi CLI installs and runs", async () => {
  const flags = author(registry, flagsProvider({ private: true }));
  const listed = await flags.must("package", "pack", ".", "--out", "out");
  expect(listed.stdout).toMatch(/ files, .* unpacked[^]*_provider\/data\/prefix\.txt/);
  const shop = author(registry, shopBinaries(), { npm_config_registry: "http://127.0.0.1:9/" });
  const packed = await shop.must("package", "pack", "schema.json", "--binaries", "dist", "--out", "out");
  expect(packed.output).toContain("the size of the version is not checked");
  const platform = HERE.replace("x64", "amd64");
  expect(readdirSync(join(shop.dir, "out")).sort()).toEqual([
    "acme-shop-1.0.0.tgz",
    `acme-shop-${HERE}-1.0.0.tgz`,
    "acme-shop-win32-arm64-1.0.0.tgz",
    `pulumi-resource-shop-v1.0.0-${platform}.tar.gz`,
    "pulumi-resource-shop-v1.0.0-windows-arm64.tar.gz",
  ]);
  expect(existsSync(join(flags.dir, "out/acme-flags-1.0.0.tgz"))).toBe(true);

  const program = `const { CustomResource } = require("@pulumi/pulumi");
    exports.flag = new CustomResource("flags:index:Flag", "a", { key: "k" }, { version: "1.0.0" }).id;
    exports.shelf = new CustomResource("shop:index:Shelf", "b", {}, { version: "1.0.0" }).id;`;
  const app = await user(registry, "npm", "pulumi", program);
  await app.install();
  for (const [name, { dir }] of Object.entries({ flags, shop })) {
    const archive = join(dir, `out/pulumi-resource-${name}-v1.0.0-${platform}.tar.gz`);
    await must([await pulumiCli(), "plugin", "install", "resource", name, "1.0.0", "--file", archive], {
      env: app.env,
    });
  }
  expect(await app.up()).toMatchObject(OK);
  expect(await app.outputs()).toEqual({ flag: "flag-k", shelf: "s-1" });
});

test("a publish that stopped after a binary goes on, and one with other bytes is refused", async () => {
  const shop = author(registry, shopBinaries());
  const source = ["schema.json", "--binaries", "dist"];
  await shop.must("package", "pack", ...source, "--out", "out");
  await must(["npm", "publish", "./out/acme-shop-win32-arm64-1.0.0.tgz"], { cwd: shop.dir, env: shop.env });
  shop.write({ "dist/shop_windows_arm64/notes.txt": "" });
  expect(await shop.run("package", "publish", ...source)).toMatchObject(refusal(/with other contents/));
  expect(await packument(registry, `@acme/shop-${HERE}`)).toBeUndefined();
  rmSync(join(shop.dir, "dist/shop_windows_arm64/notes.txt"));
  expect(await shop.run("package", "publish", ...source)).toMatchObject(OK);

  const schema = JSON.parse(shop.read("schema.json"));
  shop.write({ "schema.json": json({ ...schema, resources: { ...schema.resources, "shop:index:Cart": {} } }) });
  expect(await shop.run("package", "publish", ...source, "--version", "1.1.0")).toMatchObject(
    refusal(/another schema[^]*Cart/),
  );
});

test("the version gate holds under the registry and the tag that npm's settings choose", async () => {
  const resources = (...names: string[]) => Object.fromEntries(names.map((name) => [`flags:index:${name}`, {}]));
  const files = (version: string, ...names: string[]) => ({
    "schema.json": json({ name: "flags", namespace: "acme", version, resources: resources(...names) }),
  });
  const settings = { npm_config_registry: "http://127.0.0.1:9/", npm_config_fetch_retries: "0" };
  const flags = author(
    registry,
    { ...files("1.1.0", "Flag"), ".npmrc": `@acme:registry=${registry.url}\ntag=beta\n` },
    settings,
  );
  const publish = () => flags.run("package", "publish", "schema.json");
  expect(await publish()).toMatchObject({ code: 0, stdout: 'Published @acme/flags@1.1.0 as "beta".\n' });
  flags.write({ ...files("1.2.0"), ".npmrc": `@acme:registry=${registry.url}\ntag=absent\n` });
  expect(await publish()).toMatchObject(refusal(/too small[^]*Flag was removed/));
  flags.write({ ...files("1.0.0"), ".npmrc": `@acme:registry=${registry.url}\ntag=latest\n` });
  expect(await publish()).toMatchObject(refusal(/would replace it as "latest"/));
  flags.write({ ...files("2.0.0"), ".npmrc": `@acme:registry=${registry.url}\ndry-run=true\n` });
  expect(await publish()).toMatchObject({ code: 0, stdout: expect.stringContaining("Would publish") });
  expect(Object.keys((await packument(registry, "@acme/flags")).versions)).toEqual(["1.1.0"]);
});

test("a dependency that no registry has, and a schema with more than its code, stop the publishing", async () => {
  const flags = author(registry, flagsProvider({ dependencies: { "@acme/absent": "^1.0.0" } }));
  expect(await flags.run("package", "publish", ".")).toMatchObject(
    refusal(/@acme\/absent[^]*Publish that package first/),
  );
  const resources = { "flags:index:Flag": {}, "flags:index:Unwritten": {} };
  flags.write({ ...flagsProvider(), "schema.json": json({ name: "flags", resources }) });
  expect(await flags.run("package", "publish", ".")).toMatchObject(refusal(/another schema[^]*Unwritten/));
  flags.write({ "printed.json": (await flags.must("package", "get-schema", ".")).stdout });
  expect(await flags.run("package", "publish", "printed.json")).toMatchObject(refusal(/has no code to put there/));
  expect(await packument(registry, "@acme/flags")).toBeUndefined();
});
