import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { linkPackage, repoRoot, writeFiles } from "../../support/files.js";
import { programFolder, runHosted } from "../../support/hosted.js";
import { publishedSdk } from "../../support/project.js";

const ESM = { "package.json": '{ "type": "module" }' };
const UNCHECKED = { options: { typecheck: false } };

async function outputsOf(dir: string, options = {}) {
  const result = await runHosted(dir, options);
  expect(result.errors).toEqual([]);
  expect(result.ok).toBe(true);
  return result.outputs;
}

const ON_BOTH_SDKS: [string, Record<string, string>, unknown][] = [
  [
    "an ES module imports a .js name for a .ts file, and awaits at the top",
    {
      ...ESM,
      "net.ts": "export const n: number = await Promise.resolve(7);",
      "index.ts": `import * as pulumi from "@pulumi/pulumi";
        import { n } from "./net.js";
        const lookUp = () => new Promise<string>((resolve) => setTimeout(resolve, 5, "z" + n));
        export const zone = await lookUp();
        export const stack = pulumi.getStack();`,
    },
    { zone: "z7", stack: "dev" },
  ],
  ["`export =` of a function is called", { "index.ts": "export = async () => ({ port: 80 });" }, { port: 80 }],
];

describe.each(["purlin", "published"])("on the %s SDK", (sdk) => {
  test.each(ON_BOTH_SDKS)("%s", async (_name, files, outputs) => {
    expect(await outputsOf(programFolder(files, sdk))).toEqual(outputs);
  });
});

test.each<[string, Record<string, string>, unknown]>([
  [
    "top-level await works in CommonJS, in the entry and in what it imports",
    {
      "slow.ts": `export let count = 0;
        for await (const step of [1, 2]) count += step;
        export const bump = () => count++;
        export * from "./more";
        export default class Named {}`,
      "more.ts": "export const more = `a\nimport x from 'y';\n`; export const count = -1;",
      "index.ts": `import Named, { bump, count, more } from "./slow";
        bump();
        export = { count, more, name: Named.name, value: (await null) ?? "fallback" };`,
    },
    { count: 4, more: "a\nimport x from 'y';\n", name: "Named", value: "fallback" },
  ],
  [
    "top-level await works in plain CommonJS",
    { "index.js": 'const path = require("path");\nexports.name = await Promise.resolve(path.basename(__filename));' },
    { name: "index.js" },
  ],
  ["ES syntax works in a package with no type", { "index.js": "export const a = 1;" }, { a: 1 }],
  ["a default export of an ES module is the outputs", { "index.mjs": "export default { a: 1 };" }, { a: 1 }],
  [
    "each file knows its own place, in either notation",
    {
      "lib/where.ts": `export const places = [__dirname, import.meta.url, require.resolve("./where")]
        .map((place) => place.split("/project/")[1]);`,
      "own.mts": `import { createRequire } from "node:module";
        const require = createRequire(import.meta.url);
        const __dirname = require("node:path").basename(import.meta.dirname);
        export { __dirname as own };`,
      "index.ts": 'export { places } from "./lib/where"; export { own } from "./own.mjs";',
    },
    { places: ["lib", "lib/where.ts", "lib/where.ts"], own: "project" },
  ],
  [
    "computed imports find TypeScript, and share one instance",
    {
      "stacks/dev.ts": "export const state = {};",
      "stacks/async.ts": "export default await Promise.resolve(5);",
      "data.json": '{ "size": 3 }',
      "index.ts": `import { state } from "./stacks/dev";
        import data from "./data.json";
        const [name, other] = ["dev", "async"];
        export const same = require("./stacks/" + name).state === state;
        export const later = import(\`./stacks/\${other}\`).then((loaded) => loaded.default + data.size);`,
    },
    { same: true, later: 8 },
  ],
  [
    "code between two imports runs between them, as with tsc",
    {
      "a.ts": "export const a = process.env.STEP ?? 'unset';",
      "b.ts": "export const b = process.env.STEP;",
      "c.ts": "process.env.STEP += '!';",
      "index.ts": `import { a } from "./a";\nprocess.env.STEP = "set";\nimport { b } from "./b";
        export const seen = [a, b, process.env.STEP];\nimport "./c";`,
    },
    { seen: ["unset", "set", "set"] },
  ],
  [
    "modules may import each other",
    {
      ...ESM,
      "b.ts": 'import { a } from "./a.js"; export const b = () => a() + 1;',
      "a.ts": 'import { b } from "./b.js"; export function a() { return 1; } export const sum = b();',
      "index.ts": 'export { sum } from "./a.js";',
    },
    { sum: 2 },
  ],
  [
    "a type may be exported again, and a string may quote an import",
    {
      "types.ts": "export interface Shape {}",
      "index.ts": 'export { Shape } from "./types";\nexport const code = `\nvar import_x = require("x");\n`;',
    },
    { code: '\nvar import_x = require("x");\n' },
  ],
  [
    "`paths` reach outside the project",
    {
      "tsconfig.json": '{ "compilerOptions": { "paths": { "@lib/*": ["../lib/*"] } } }',
      "../lib/tags.ts": 'export const team: string = "core";',
      "index.ts": 'export { team } from "@lib/tags";',
    },
    { team: "core" },
  ],
  [
    "a tsconfig.json with comments extends a package, whose paths start at its own file",
    {
      "node_modules/base/package.json": '{ "name": "base" }',
      "node_modules/base/tsconfig.json": `{ "compilerOptions": {
        "experimentalDecorators": true, "paths": { "~/*": ["../../src/*"] } } }`,
      "tsconfig.json": '\uFEFF// shared\r\n{ "extends": "base/tsconfig.json", /* none */ "compilerOptions": {}, }',
      "src/mark.ts":
        "export const marked: string[] = []; export const mark = (_: object, key: string) => void marked.push(key);",
      "index.ts": 'import { mark, marked } from "~/mark"; class A { @mark run() {} } export { marked };',
    },
    { marked: ["run"] },
  ],
  [
    "a field declared with ! keeps its output under a recent target",
    {
      "tsconfig.json": '{ "compilerOptions": { "target": "es2022", "module": "nodenext", "strict": true } }',
      "index.ts": `import * as purlin from "purlin";
        class Item extends purlin.CustomResource {
          readonly size!: purlin.Output<number>;
          constructor() { super("lab:index:Item", "item", { size: 3 }); }
        }
        export const size = new Item().size;`,
    },
    { size: 3 },
  ],
  [
    "main of package.json names output that does not exist yet",
    { "package.json": '{ "main": "app.js" }', "app.ts": "#!/usr/bin/env node\nexport const a = 1;" },
    { a: 1 },
  ],
])("%s", async (_name, files, outputs) => {
  expect(await outputsOf(programFolder(files))).toEqual(outputs);
});

const PACKAGES = {
  "node_modules/only-esm/package.json": '{ "name": "only-esm", "type": "module", "exports": { "import": "./i.js" } }',
  "node_modules/only-esm/i.js": 'export default await Promise.resolve("esm");',
  "node_modules/dual/package.json": '{ "name": "dual", "exports": { "import": "./i.mjs", "require": "./i.js" } }',
  "node_modules/dual/i.mjs": 'export const kind = "import";',
  "node_modules/dual/i.js": 'exports.kind = "require";',
  "node_modules/compiled/index.js": `Object.defineProperty(exports, "__esModule", { value: true });
    exports.default = "inner";
    Object.defineProperty(exports, "lazy", { enumerable: true, get() { throw new Error("loaded"); } });`,
  "index.ts": `import only from "only-esm"; import { kind } from "dual"; import compiled from "compiled";
    export const seen = [only, kind, typeof compiled];`,
};

test.each([
  ["CommonJS", {}, ["esm", "require", "string"]],
  ["an ES module", ESM, ["esm", "import", "object"]],
])("packages look from %s as they do in Node", async (_name, manifest, seen) => {
  expect(await outputsOf(programFolder({ ...PACKAGES, ...manifest }), UNCHECKED)).toEqual({ seen });
});

test("a workspace with node_modules only at its root supplies the SDK and sibling packages", async () => {
  const dir = programFolder(
    {
      "package.json": '{ "name": "infra" }',
      "../names/package.json": '{ "name": "@acme/names", "main": "src/index.ts" }',
      "../names/src/index.ts": 'import { getStack } from "purlin"; export const name: string = "web-" + getStack();',
      "../sizes/package.json": '{ "name": "@acme/sizes", "type": "module", "exports": { "import": "./main.ts" } }',
      "../sizes/main.ts": "export const size: number = 2;",
      "index.ts": 'export { name } from "@acme/names"; export { size } from "@acme/sizes";',
    },
    "none",
    "packages/infra",
  );
  const root = join(dir, "../..");
  linkPackage(root, "purlin", repoRoot);
  for (const name of ["names", "sizes"]) linkPackage(root, `@acme/${name}`, join(root, "packages", name));
  expect(await outputsOf(dir)).toEqual({ name: "web-dev", size: 2 });
});

test("libraries that bring their own SDK share the stack, its config and its secrets", async () => {
  const body = `() => pulumi.interpolate\`\${pulumi.getStack()}:\${new pulumi.Config().requireSecret("pw")}\``;
  const dir = programFolder({
    "node_modules/old/index.js": `const pulumi = require("@pulumi/pulumi"); exports.describe = ${body};`,
    "node_modules/new/package.json": '{ "name": "new", "type": "module", "main": "i.js" }',
    "node_modules/new/i.js": `import * as pulumi from "@pulumi/pulumi"; export const describe = ${body};`,
    "index.mjs": `import { Output } from "purlin"; import * as a from "old"; import * as b from "new";
      export const seen = [a, b].map((library) => library.describe()).filter((value) => value instanceof Output);`,
  });
  for (const name of ["old", "new"]) linkPackage(join(dir, "node_modules", name), "@pulumi/pulumi", publishedSdk);
  const outputs = await outputsOf(dir, { config: { "proj:pw": "hunter2" }, secretKeys: ["proj:pw"] });
  expect(outputs).toEqual({ seen: [{ secret: "dev:hunter2" }, { secret: "dev:hunter2" }] });
});

test("a project with no SDK installed runs on this copy", async () => {
  const dir = programFolder(
    { "index.ts": 'import { getProject } from "purlin"; export const name = getProject();' },
    "none",
  );
  expect(await outputsOf(dir)).toEqual({ name: "proj" });
});

test("the option sdk picks the published SDK where both are installed", async () => {
  const dir = programFolder({ "index.js": 'exports.file = require.resolve("@pulumi/pulumi");' });
  linkPackage(dir, "@pulumi/pulumi", publishedSdk);
  expect((await outputsOf(dir)).file).toContain(join(repoRoot, "dist"));
  expect((await outputsOf(dir, { options: { sdk: "pulumi" } })).file).toContain(publishedSdk);
});

test("a compiler starts only for a file that has changed", async () => {
  const probe = 'exports.built = Object.keys(require.cache).some((file) => file.includes("/native-client"));';
  const dir = programFolder({ "index.ts": probe, "plain.js": probe });
  const built = async (main: string) => (await outputsOf(dir, { ...UNCHECKED, main })).built;
  expect([await built("plain.js"), await built("index.ts"), await built("index.ts")]).toEqual([false, true, false]);
  writeFiles(dir, { "index.ts": `${probe}\n` });
  expect(await built("index.ts")).toBe(true);
  expect(readdirSync(join(dir, "node_modules/.cache/purlin/modules"))).toHaveLength(1);
});

test("nodeargs reach Node, and typescript: false leaves loading to it", async () => {
  const dir = programFolder({
    "pre load.cjs": "globalThis.preloaded = true;",
    "index.mjs": "export const seen = [globalThis.preloaded, typeof require];",
  });
  const options = { nodeargs: "--require './pre load.cjs'", typescript: false };
  expect(await outputsOf(dir, { options })).toEqual({ seen: [true, "undefined"] });
});

test("config of any size arrives, and no argument holds it", async () => {
  const dir = programFolder({
    "index.js": `exports.size = new (require("purlin").Config)().require("big").length;
      exports.arguments = [...process.execArgv, ...process.argv].join(" ");
      require("node:child_process").execSync("true");`,
  });
  const outputs = await outputsOf(dir, { config: { "proj:big": "hunter2".repeat(100_000) } });
  expect(outputs.size).toBe(700_000);
  expect(outputs.arguments).not.toContain("hunter2");
});

test("a project's own copy of Purlin that this one cannot host is named, with the version to install", async () => {
  const older = JSON.stringify({ name: "purlin", version: "0.1.0", exports: { ".": "./index.js" } });
  const dir = programFolder({ "index.js": "", "node_modules/purlin/package.json": older }, "none");
  const { ok, errors } = await runHosted(dir, UNCHECKED);
  expect(ok).toBe(false);
  expect(errors.join()).toMatch(/the project's Purlin 0\.1\.0\.\nInstall Purlin \d/);
});

test("an error has only the user's frames when the project has a copy of Purlin of its own", async () => {
  const dir = programFolder({ "index.ts": 'throw new Error("boom");' }, "none");
  const copy = join(dir, "node_modules/purlin");
  for (const name of ["dist", "package.json"]) cpSync(join(repoRoot, name), join(copy, name), { recursive: true });
  symlinkSync(join(repoRoot, "node_modules"), join(copy, "node_modules"));
  const { errors } = await runHosted(dir, UNCHECKED);
  expect(errors.join().match(/^ +at .*/gm)).toEqual([expect.stringContaining("index.ts:1")]);
});
