import { realpathSync, rmSync, statSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openProgram } from "@purlin/langhost";
import { describe, expect, test } from "vitest";
import { linkPackage, repoRoot, writeFiles } from "../../support/files.js";
import { programFolder, runHosted } from "../../support/hosted.js";
import { cleanEnv, publishedSdk } from "../../support/project.js";

const TYPESCRIPT_5 = realpathSync(join(repoRoot, "test/node_modules/typescript"));

// The settings that Pulumi's templates have long had. TypeScript 7 has dropped this module resolution.
const TEMPLATE = JSON.stringify({
  compilerOptions: {
    strict: true,
    outDir: "bin",
    target: "es2016",
    module: "commonjs",
    moduleResolution: "node",
    sourceMap: true,
    experimentalDecorators: true,
    pretty: true,
    noImplicitReturns: true,
  },
  files: ["index.ts"],
});

async function errorsOf(projectDir: string, options = {}, env = {}) {
  const host = await openProgram({ projectDir, runtime: "nodejs", options, env: { ...cleanEnv(), ...env } });
  return host.check().then(
    () => "",
    (error: Error) => error.message,
  );
}

describe.each([
  ["our compiler", undefined],
  ["the project's TypeScript 5", TYPESCRIPT_5],
])("with %s", (_name, compiler) => {
  function folder(files: Record<string, string>) {
    const dir = programFolder(files);
    if (compiler) linkPackage(dir, "typescript", compiler);
    return dir;
  }

  test("a project with no settings knows the SDK and Node, and is checked loosely", async () => {
    const dir = folder({
      "globals.d.ts": "declare const region: string;",
      "index.test.ts": "describe('is not imported, so it is not checked');",
      "index.ts": `import * as pulumi from "@pulumi/pulumi"; import fs from "node:fs";
        export const loose = (anything) => [anything, region, fs.existsSync(process.cwd())];
        export const size: number = pulumi.getStack();`,
    });
    expect(await errorsOf(dir)).toBe(
      "The program has a type error.\nindex.ts:3:22: Type 'string' is not assignable to type 'number'. (TS2322)",
    );
  });

  test("the settings of Pulumi's templates apply, and allow top-level await", async () => {
    const dir = folder({
      "tsconfig.json": TEMPLATE,
      "lib/a.ts": "export const strict = (anything) => anything;",
      "index.ts": `import * as purlin from "purlin"; import { strict } from "./lib/a";
        export const entries = Object.entries(await strict(purlin.output(import.meta.url)));`,
    });
    expect(await errorsOf(dir)).toMatch(/^The program has a type error\.\nlib\/a\.ts:1:24: .*implicitly.*$/);
  });

  test("options that this compiler does not have are passed over", async () => {
    const compilerOptions = { baseUrl: "src", target: "es5", suppressImplicitAnyIndexErrors: true, fromTheFuture: 1 };
    const dir = folder({
      "tsconfig.json": JSON.stringify({ compilerOptions }),
      "src/size.ts": "export const size = 1;",
      "index.ts": 'import { size } from "size";\nexport const name: string = size;',
    });
    expect(await errorsOf(dir)).toMatch(/^The program has a type error\.\nindex\.ts:2:14: .*$/);
  });
});

test.each([
  { compilerOptions: { module: "commonjs", moduleResolution: "nodenext" } },
  { compilerOptions: { types: ["missing"] }, "ts-node": { ignoreDiagnostics: [2688] } },
])("a complaint about the settings %j hides no type error", async (tsconfig) => {
  const dir = programFolder({
    "tsconfig.json": JSON.stringify(tsconfig),
    "net.ts": 'export const port = "8";',
    "index.ts": 'import { port } from "./net"; export const size: number = port;',
  });
  expect(await errorsOf(dir)).toMatch(/has a type error.*TS2322/s);
});

test("a project from Pulumi with no compiler of its own is not held to later rules", async () => {
  const dir = programFolder({
    "node_modules/@pulumi/pulumi/package.json": '{ "name": "purlin", "version": "0.2.0", "exports": {} }',
    "tsconfig.json": TEMPLATE,
    "index.ts": `import * as assert from "assert"; assert(document.title);
      try { new Promise((resolve) => resolve()); } catch (error) { error.message; }
      export const size: number = "1";`,
  });
  expect(await errorsOf(dir)).toMatch(/^The program has a type error\.\nindex\.ts:3:20: [^]*install typescript@5/);
});

test("the compiler in the published SDK has the last word where the project has none", async () => {
  const dir = programFolder(
    {
      "node_modules/@pulumi/pulumi/package.json": '{ "name": "@pulumi/pulumi" }',
      "tsconfig.json": '{ "compilerOptions": { "strict": true, "lib": ["es5"], "types": [] } }',
      "index.ts": "export const widen = <T>(value: T): {} => value;",
    },
    "none",
  );
  expect(await errorsOf(dir)).toContain("TS2322");
  linkPackage(dir, "@pulumi/pulumi/vendor", join(publishedSdk, "vendor"));
  expect(await errorsOf(dir)).toBe("");
});

test("only the files that run are checked, whatever the others hold", async () => {
  const dir = programFolder({
    "web.ts": "export interface Page {}\nconst broken = ;",
    "size.ts": "export const size: number = '1';",
    "index.ts": 'import { Page } from "./web"; import { size } from "./size"; export const page: Page = size;',
  });
  expect(await errorsOf(dir)).toMatch(/^The program has a type error\.\nsize\.ts:1:14: .*$/);
});

test("a mistake that also breaks the program is shown once", async () => {
  const result = await runHosted(programFolder({ "index.ts": "const a = 1;\nmissing(a);" }));
  expect(result.ok).toBe(false);
  expect(result.errors).toEqual([expect.stringContaining("index.ts:2:1: Cannot find name 'missing'")]);
});

test.each([
  ["the runtime option", {}, { typecheck: false }, {}],
  ["noCheck", { "tsconfig.json": '{ "compilerOptions": { "noCheck": true } }' }, {}, {}],
  ["Pulumi's variable", {}, {}, { PULUMI_NODEJS_TRANSPILE_ONLY: "true" }],
  ["a loader that only strips types", {}, { nodeargs: "--import tsx" }, {}],
  ["ts-node's variable", {}, {}, { TS_NODE_TRANSPILE_ONLY: "1" }],
  ["ts-node's variable for errors", {}, {}, { TS_NODE_LOG_ERROR: "true" }],
  ["ts-node's transpileOnly", { "tsconfig.json": '{ "ts-node": { "transpileOnly": true } }' }, {}, {}],
  [
    "ts-node's swc, inherited",
    { "tsconfig.json": '{ "extends": "./base", "ts-node": {} }', "base.json": '{ "ts-node": { "swc": true } }' },
    {},
    {},
  ],
  ["ts-node's ignoreDiagnostics", { "tsconfig.json": '{ "ts-node": { "ignoreDiagnostics": [2322] } }' }, {}, {}],
])("%s turns the check off", async (_name, files, options, env) => {
  expect(await errorsOf(programFolder({ ...files, "index.ts": "const a: string = 1;" }), options, env)).toBe("");
});

describe("a pass is remembered until", () => {
  const FILES = {
    "node_modules/lib/package.json": '{ "name": "lib", "types": "a.d.ts" }',
    "node_modules/lib/a.d.ts": "export const size: number;",
    "node_modules/lib/b.d.ts": "export const size: string;",
    "net/index.ts": "export const port = 800;",
    "index.ts":
      'import { size } from "lib"; import { port } from "./net"; export const f = (x): number[] => [size, port];',
  };

  test("a new file hides an import by way of `paths`", async () => {
    const dir = programFolder({
      ...FILES,
      "tsconfig.json": '{ "compilerOptions": { "paths": { "*": ["./own/*"] } } }',
    });
    await sleep(50);
    expect(await errorsOf(dir)).toBe("");
    writeFiles(dir, { "own/lib.ts": 'export const size = "8";' });
    expect(await errorsOf(dir)).toMatch(/index\.ts:1:\d+/);
  });

  test.each<[string, (dir: string) => void]>([
    [
      "an imported file changes but keeps its size",
      (dir) => writeFiles(dir, { "net/index.ts": 'export const port = "8";' }),
    ],
    ["a new file hides an imported one", (dir) => writeFiles(dir, { "net.ts": 'export const port = "8";' })],
    ["a package's types change", (dir) => writeFiles(dir, { "node_modules/lib/a.d.ts": "export const size: string;" })],
    [
      "a package names other types",
      (dir) => writeFiles(dir, { "node_modules/lib/package.json": '{ "types": "b.d.ts" }' }),
    ],
    ["a package is removed", (dir) => rmSync(join(dir, "node_modules/lib"), { recursive: true })],
    ["settings appear", (dir) => writeFiles(dir, { "tsconfig.json": '{ "compilerOptions": { "strict": true } }' })],
  ])("%s", async (_name, change) => {
    const dir = programFolder(FILES);
    // A file that is newer than the start of a check keeps its result from being stored.
    await sleep(50);
    expect(await errorsOf(dir)).toBe("");
    const checks = join(dir, "node_modules/.cache/purlin/checks");
    const storedAt = () => statSync(join(checks, readdirSync(checks)[0])).ino;
    const first = storedAt();
    writeFiles(dir, { "note.txt": "not an input" });
    expect(await errorsOf(dir)).toBe("");
    expect(storedAt()).toBe(first);
    change(dir);
    expect(await errorsOf(dir)).toMatch(/index\.ts:1:\d+/);
  });
});
