// Closures as cloud functions: the code that Purlin's SDK writes, beside the published SDK's.
import { cpSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { compileFunction } from "node:vm";
import { beforeAll, describe, expect, test } from "vitest";
import { linkPackage, repoRoot, scratch, writeFiles } from "../../support/files.js";
import { pulumiCli } from "../../support/peers.js";
import { must, run } from "../../support/process.js";
import { project, publishedSdk, purlinCommand } from "../../support/project.js";
import { jestCli } from "../../support/published.js";

const UP = ["up", "--yes", "--skip-preview"];

const HANDLERS = {
  "a local module": `() => local.greet("you")`,
  "a package and a built-in module": `() => [shout("a"), os.EOL]`,
  "an Output": `() => bucket.id.get() + derived.get()`,
  "a secret Output": `() => password.get()`,
  "a whole resource": `() => Object.keys(bucket).includes("size")`,
  "a resource and its parent": `() => Object.keys(inner).length`,
  "a component's method": `() => site.describe()`,
  "a Config": `() => config.require("title") + config.getNumber("size")`,
  "a class that extends Config": `() => settings.title()`,
  "the SDK's module": `() => typeof pulumi.getStack`,
  "a function of the SDK": `() => typeof getProject`,
  "a class of resources": `() => typeof Bucket`,
  "an asset": `() => page.text`,
};

const MOCKED_PROGRAM = `
const pulumi = require(process.argv[2]);
const { getProject } = pulumi;
const [os, local, shout] = [require("os"), require("./local"), require("shout")];
pulumi.runtime.setMocks({ newResource: ({ name, inputs }) => ({ id: name, state: inputs }), call: () => ({}) }, "proj");
const secrets = JSON.parse(process.argv[3]);
pulumi.runtime.setAllConfig({ "proj:title": "Shop", "proj:size": "2", ...secrets }, Object.keys(secrets));
class Bucket extends pulumi.CustomResource {
  constructor(name, opts) { super("cloud:index:Bucket", name, { size: 1 }, opts); }
}
class Site extends pulumi.ComponentResource {
  constructor(name) { super("cloud:index:Site", name); this.host = pulumi.output("example.test"); }
  describe() { return this.host.get(); }
}
class Settings extends pulumi.Config {
  title() { return this.require("title"); }
}
pulumi.runtime.runInPulumiStack(async () => {
  const [bucket, site, config, settings] = [new Bucket("files"), new Site("site"), new pulumi.Config(), new Settings()];
  const [derived, password] = [bucket.size.apply((size) => size + 1), pulumi.secret("correct-horse")];
  const [page, token] = [new pulumi.asset.StringAsset("<p>"), config.get("token")];
  const inner = new Bucket("inner", { parent: site });
  const [database, header] = [config.getObject("database"), "Bearer " + token];
  const results = {};
  for (const [name, handler] of Object.entries(HANDLERS)) {
    results[name] = await pulumi.runtime.serializeFunction(handler, { allowSecrets: true });
  }
  results.refusal = await pulumi.runtime.serializeFunction(() => password.get()).catch(({ message }) => message);
  results.paths = [...(await pulumi.runtime.computeCodePaths()).keys()];
  console.log(JSON.stringify(results));
});`;

const SHARED_FILES = {
  "package.json": JSON.stringify({ dependencies: { "@pulumi/pulumi": "*", purlin: "*", shout: "*" } }),
  "local.js": 'exports.unused = "NEVER-READ";\nexports.greet = (name) => `hi ${name}`;\n',
  "node_modules/shout/package.json": '{ "name": "shout", "version": "1.0.0" }',
  "node_modules/shout/index.js": "module.exports = (text) => text.toUpperCase();\n",
};

async function serialized(handlers: Record<string, string>, sdk, secrets = {}) {
  const table = Object.entries(handlers).map(([name, code]) => `${JSON.stringify(name)}: ${code}`);
  const program = MOCKED_PROGRAM.replace("HANDLERS", `{ ${table.join(", ")} }`);
  const { dir, env } = project({ ...SHARED_FILES, "main.js": program }, { pulumiSdk: publishedSdk });
  const { stdout } = await must([process.execPath, "main.js", sdk, JSON.stringify(secrets)], { cwd: dir, env });
  // The published SDK's mocks put the stack's type in a URN, which no engine does.
  return JSON.parse(stdout.replaceAll("pulumi:pulumi:Stack$", ""));
}

function resultOf({ text }) {
  const exports = {};
  compileFunction(text, ["exports", "require"])(exports, require);
  return exports.handler();
}

describe("beside the published SDK", () => {
  let ours;
  let theirs;
  beforeAll(async () => {
    [ours, theirs] = await Promise.all([serialized(HANDLERS, "purlin"), serialized(HANDLERS, "@pulumi/pulumi")]);
  });

  test.each(Object.keys(HANDLERS))("a handler that captures %s has the same text", (name) => {
    expect(ours[name]).toEqual(theirs[name]);
  });

  test("the code runs, and holds only what it uses", () => {
    const names = ["a local module", "an Output", "a component's method", "a Config"];
    expect(names.map((name) => resultOf(ours[name]))).toEqual(["hi you", "files2", "example.test", "Shop2"]);
    expect(ours["a local module"].text).not.toContain("NEVER-READ");
  });

  test("a secret is marked, or refused where the caller does not allow one", () => {
    expect(Object.keys(HANDLERS).filter((name) => ours[name].containsSecrets)).toEqual(["a secret Output"]);
    expect(ours.refusal).toMatch(/Secret outputs cannot be captured/);
  });

  test("a function's packages are the project's, without Purlin", () => {
    expect([ours.paths, theirs.paths]).toEqual([["node_modules/shout"], ["node_modules/shout"]]);
  });
});

test("a secret setting is in the code only if the handler may read it, and then makes the code secret", async () => {
  const handlers = {
    other: `() => config.require("title")`,
    named: `() => config.require("token")`,
    computed: `(key = "to" + "ken") => config.require(key)`,
    copied: `() => token`,
  };
  const results = await serialized(handlers, "purlin", { "proj:token": "TOKEN-TEXT", "proj:admin": "ADMIN-TEXT" });
  const facts = Object.keys(handlers).map((name) => {
    const { text, containsSecrets } = results[name];
    return [resultOf(results[name]), containsSecrets, text.match(/[A-Z]+-TEXT/g)];
  });
  expect(facts).toEqual([
    ["Shop", false, null],
    ["TOKEN-TEXT", true, ["TOKEN-TEXT"]],
    ["TOKEN-TEXT", true, ["TOKEN-TEXT", "ADMIN-TEXT"]],
    ["TOKEN-TEXT", true, ["TOKEN-TEXT"]],
  ]);
});

test("a member of a secret setting, or a text with one inside, makes the code secret", async () => {
  const handlers = { member: `() => database.login.password`, inside: `() => header`, other: `() => os.EOL` };
  const secrets = { "proj:token": "TOKEN-TEXT", "proj:database": '{"login":{"password":"abc"}}' };
  const results = await serialized(handlers, "purlin", secrets);
  expect(Object.keys(handlers).filter((name) => results[name].containsSecrets)).toEqual(["member", "inside"]);
});

test("on the published SDK, nothing that our host adds to it is written into a closure", async () => {
  const program = `const pulumi = require("@pulumi/pulumi");
    const { secret, unsecret } = pulumi;
    const handler = () => unsecret(secret("a").apply(String));
    pulumi.runtime.serializeFunction(handler).then(({ text }) => require("fs").writeFileSync("code.txt", text));`;
  const settings = "name: proj\nruntime: { name: nodejs, options: { sdk: pulumi } }\n";
  const box = project({ "Pulumi.yaml": settings, "index.js": program }, { pulumiSdk: publishedSdk });
  await box.must("stack", "init", "dev");
  await box.must(...UP);
  expect(box.read("code.txt")).toContain("function __unsecret(");
  expect(box.read("code.txt")).not.toMatch(/signals|openEngineFunction/);
});

describe("finding the serializer", () => {
  const ALIASED = { "@pulumi/pulumi": "npm:purlin@0" };
  const serializing = (sdk) => `require("${sdk}").runtime.serializeFunction(() => 7)`;
  const printing = (call) => `${call}.then(({ text }) => text, ({ message }) => message).then(console.log);`;

  async function outputIn(dependencies, links, program = printing(serializing("purlin"))) {
    const files = {
      "package.json": JSON.stringify({ dependencies }),
      "main.js": program,
      "store/node_modules/cloud/index.js": `exports.code = () => ${serializing(repoRoot)};`,
    };
    const { dir, env } = project(files);
    linkPackage(dir, "cloud", join(dir, "store/node_modules/cloud"));
    for (const [folder, name, target] of links) linkPackage(join(dir, folder), name, target);
    return (await must([process.execPath, "main.js"], { cwd: dir, env })).stdout;
  }

  const alias = [".", "@pulumi/pulumi", repoRoot];
  const inStore = ["store", "@pulumi/pulumi", publishedSdk];

  test.each([
    ["beside the package that calls, as under pnpm", {}, [inStore], printing('require("cloud").code()')],
    ["beside a dependency, where Purlin has its name", { ...ALIASED, cloud: "1" }, [alias, inStore], undefined],
    ["under another name", { ...ALIASED, old: "npm:@pulumi/pulumi@3" }, [alias, [".", "old", publishedSdk]], undefined],
  ])("it is found %s", async (_name, dependencies, links, program) => {
    expect(await outputIn(dependencies, links, program)).toContain("return () => 7;");
  });

  test.each([
    [{}, [], "npm install --save-dev @pulumi/pulumi`"],
    [ALIASED, [alias], "npm install --save-dev pulumi-sdk@npm:@pulumi/pulumi`"],
  ])("with the dependencies %j, the error says what to install", async (dependencies, links, command) => {
    expect(await outputIn(dependencies, links)).toContain(command);
  });

  test("it parses with its own TypeScript where it finds one that is no library", async () => {
    const store = scratch();
    const neighbours = dirname(dirname(publishedSdk));
    cpSync(publishedSdk, join(store, "node_modules/@pulumi/pulumi"), { recursive: true });
    writeFiles(store, { "node_modules/typescript/index.js": 'exports.version = "7.0.0";' });
    for (const name of readdirSync(neighbours).filter((each) => !["@pulumi", "typescript"].includes(each))) {
      symlinkSync(join(neighbours, name), join(store, "node_modules", name));
    }
    const copy = [".", "@pulumi/pulumi", join(store, "node_modules/@pulumi/pulumi")];
    expect(await outputIn({}, [copy])).toContain("return () => 7;");
  });
});

test("under Jest, closures and bundles work, and esbuild loads only for a bundle", async () => {
  const suite = `
    let mockLoaded = false;
    const mockEsbuild = ${JSON.stringify(require.resolve("esbuild"))};
    jest.doMock(mockEsbuild, () => ((mockLoaded = true), jest.requireActual(mockEsbuild)));
    const purlin = require("purlin");
    test("functions", async () => {
      const name = purlin.output("orders");
      const read = () => name.get();
      expect((await purlin.runtime.serializeFunction(() => read())).text).toContain('"orders"');
      expect(mockLoaded).toBe(false);
      const assets = await new purlin.asset.Bundle("./handler.ts").assets;
      expect([await assets["index.js"].text, mockLoaded]).toEqual([expect.stringContaining("pong"), true]);
    });`;
  const files = { "package.json": "{}", "handler.ts": 'export const handler = () => "pong";', "a.test.js": suite };
  const { dir, env } = project(files, { pulumiSdk: publishedSdk });
  const jest = [process.execPath, await jestCli(), "--transform={}", "--testTimeout=300000", "--no-watchman"];
  expect((await run(jest, { cwd: dir, env: { ...env, NO_COLOR: "1" } })).output).toMatch(/Tests: +1 passed/);
});

describe("with the Pulumi CLI", () => {
  const PROVIDER = `
    require(${JSON.stringify(publishedSdk)}).provider.main({
      version: "1.0.0",
      create: async (urn, inputs) => ({ id: "made", outs: {} }),
      update: async () => ({ outs: {} }),
      delete: async () => {},
    }, process.argv.slice(2));`;

  /** Pulumi's own language host where the CLI comes with one. Else ours runs the published SDK for it. */
  async function stackUnderPulumi(files, sdk) {
    const [bin, cli] = [scratch(), await pulumiCli()];
    writeFiles(bin, { "pulumi-resource-cloud": `#!${process.execPath}\n${PROVIDER}` });
    await must(["chmod", "+x", join(bin, "pulumi-resource-cloud")]);
    symlinkSync(join(repoRoot, "dist/entries/src/bin/language-plugin.js"), join(bin, "pulumi-language-purlin"));
    const hasOwnHost = sdk === "pulumi" && existsSync(join(dirname(cli), "pulumi-language-nodejs"));
    const runtime = hasOwnHost ? "nodejs" : `{ name: purlin, options: { sdk: ${sdk} } }`;
    const env = { PATH: [bin, process.env.PATH].join(delimiter), PULUMI_DISABLE_REGISTRY_RESOLVE: "true" };
    const options = { command: [cli], env, pulumiSdk: publishedSdk };
    const box = project({ "Pulumi.yaml": `name: proj\nruntime: ${runtime}\n`, ...files }, options);
    await box.must("stack", "init", "dev");
    const purlin = (...args) => {
      box.write({ "Pulumi.yaml": "name: proj\nruntime: nodejs\n" });
      return run([...purlinCommand, ...args], { cwd: box.dir, env: box.env });
    };
    return { ...box, purlin };
  }

  const FUNCTIONS = {
    ...SHARED_FILES,
    "package.json": JSON.stringify({ dependencies: { shout: "*" } }),
    "node_modules/shout/index.d.ts": "declare function shout(text: string): string;\nexport = shout;\n",
    "tsconfig.json":
      '{ "compilerOptions": { "strict": true, "target": "es2016", "module": "commonjs", "moduleResolution": "node" } }',
    "words.ts": 'export const unused = "NEVER-READ";\nexport function greet(name: string) { return `hi ${name}`; }\n',
    "index.ts": `
      import * as pulumi from "@pulumi/pulumi";
      import shout = require("shout");
      import { greet } from "./words";

      class Bucket extends pulumi.CustomResource {
        constructor(name: string) { super("cloud:index:Bucket", name, {}); }
      }
      function deploy(name: string, handler: Function) {
        const closure = pulumi.runtime.serializeFunction(handler, { allowSecrets: true });
        const members = closure.then(async ({ text }) => {
          const assets: pulumi.asset.AssetMap = { "__index.js": new pulumi.asset.StringAsset(text) };
          (await pulumi.runtime.computeCodePaths()).forEach((asset, path) => (assets[path] = asset));
          return assets;
        });
        const code = pulumi.output(new pulumi.asset.AssetArchive(members));
        Object.assign(code, { isSecret: closure.then(({ containsSecrets }) => containsSecrets) });
        new (class extends pulumi.CustomResource {})("cloud:index:Function", name, { code });
      }

      const [bucket, config, password] = [new Bucket("files"), new pulumi.Config(), pulumi.secret("correct-horse")];
      deploy("plain", async (event: { name?: string }) => {
        // A comment is part of the text.
        const { EOL } = await import("os");
        return shout(greet(event.name ?? config.require("title"))) + bucket.id.get() + EOL;
      });
      deploy("whole", () => console.log(bucket));
      deploy("secret", () => password.get());`,
  };

  test("a switch to Purlin redeploys no function", async () => {
    const box = await stackUnderPulumi(FUNCTIONS, "pulumi");
    const link = join(box.dir, "node_modules/purlin");
    rmSync(link);
    linkPackage(box.dir, "typescript", join(repoRoot, "test/node_modules/typescript"));
    linkPackage(box.dir, "@types/node", join(repoRoot, "node_modules/@types/node"));
    await box.must("config", "set", "title", "Shop");
    await box.must(...UP);

    symlinkSync(repoRoot, link);
    box.write({ "package.json": JSON.stringify({ dependencies: { purlin: "*", shout: "*" } }) });
    const same = await box.purlin("preview", "--diff", "--expect-no-changes");
    expect(same.code, same.output).toBe(0);

    box.write({ "index.ts": FUNCTIONS["index.ts"].replace("correct-horse", "battery-staple") });
    const { output } = await box.purlin(...UP, "--diff");
    expect(output).toMatch(/1 updated/);
    expect(output + JSON.stringify(await box.resources())).not.toMatch(/battery-staple|NEVER-READ/);
  });

  test("a bundle is the same under both engines, and an edit to an import is a change", async () => {
    const program = `const purlin = require("purlin");
      new purlin.CustomResource("cloud:index:Function", "api", { code: new purlin.asset.Bundle("./handler.ts") });`;
    const files = { "index.js": program, "handler.ts": 'export * from "./words";', "words.ts": FUNCTIONS["words.ts"] };
    const box = await stackUnderPulumi(files, "purlin");
    await box.must(...UP);
    expect((await box.purlin("preview", "--expect-no-changes")).code).toBe(0);
    box.write({ "words.ts": FUNCTIONS["words.ts"].replace("hi", "hello") });
    expect((await box.purlin("preview")).output).toMatch(/1 to update/);
    box.write({ "words.ts": "export const = 1;" });
    const { code, output } = await box.purlin(...UP);
    expect([code, output.match(/words\.ts:1:14/g), /^\s+at /m.test(output)]).toEqual([1, ["words.ts:1:14"], false]);
  });
});
