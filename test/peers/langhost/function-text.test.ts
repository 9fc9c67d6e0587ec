// A cloud function's code is the text of a closure, so a switch from Pulumi redeploys it unless that text is the same.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { must } from "../../support/process.js";
import { publishedSdk } from "../../support/project.js";
import { folderWith, loadOnly, LONE_SDK, tsconfig, TYPESCRIPT_5 } from "./support/load-only.js";

const FILES = {
  "names.ts":
    "export const enum Level { Low, High }\nexport function greet(name: string) { return name; }\nexport default 1;",
  "simple.ts": `import * as os from "os"; import { greet } from "./names";
    export let calls = 0;
    export const handler = async ({ name, ...rest }: any) => {
      // It is kept.
      const { basename } = await import("path");
      for await (const part of rest.parts) calls += part?.size ?? 1;
      return greet(\`\${basename(name)}\${os.EOL}\`);
    };`,
  "index.ts": `import one, { Level } from "./names"; import { handler } from "./simple";
    class Store { private size = 1; constructor(readonly name: string) {} grow() { return ++this.size; } }
    export const result = [handler, () => Level.High + one, Store].map(String);`,
};

/** What Pulumi's runner does, with its own ts-node. */
function underTsNode(compiler: string, module: string, own: object): string {
  const compilerOptions = {
    target: "ES2020",
    module,
    moduleResolution: module === "commonjs" ? "node" : module,
    ...own,
  };
  const options = { compiler, compilerOptions, cache: false, skipProject: true, ignoreDiagnostics: [2307, 5110] };
  const tsNode = join(publishedSdk, "vendor/ts-node@7.0.1");
  return `require(${JSON.stringify(tsNode)}).register(${JSON.stringify(options)});
    console.log(JSON.stringify(require("./index.ts").result));`;
}

describe.each([
  ["no compiler", join(publishedSdk, "vendor/typescript@3.8.3/typescript.js"), "commonjs", LONE_SDK],
  [
    "TypeScript 5 beside its SDK",
    TYPESCRIPT_5,
    "nodenext",
    { files: {}, packages: { "@pulumi/pulumi": publishedSdk } },
  ],
])("in a project from Pulumi with %s", (_name, compiler, module, installed) => {
  test.each([
    ["no settings", {}],
    [
      "a template's settings",
      { strict: true, target: "es2016", module: "commonjs", moduleResolution: "node", lib: ["es2020"] },
    ],
  ])("and %s, functions have the text that ts-node gives them", async (_title, own) => {
    // Pulumi's defaults hide an inherited target.
    const settings = {
      ...tsconfig(own, { extends: "./base.json" }),
      "base.json": '{ "compilerOptions": { "target": "es2017" } }',
    };
    const dir = folderWith({ ...FILES, ...settings, ...installed.files }, installed.packages);
    const theirs = await must([process.execPath, "-e", underTsNode(compiler, module, own)], { cwd: dir });
    expect(await loadOnly(dir)).toEqual({ result: JSON.parse(theirs.stdout) });
  });
});

test("a handler in an ES module captures only what it uses, and a built-in module by its name", async () => {
  const files = {
    "package.json": '{ "type": "module" }',
    "names.ts": 'export const token = "unused"; export let size = 3; export function greet() { return "hi"; }',
    "index.ts": `import * as host from "os"; import { runtime } from "@pulumi/pulumi"; import { greet, size } from "./names.js";
      export const result = (await runtime.serializeFunction(() => greet() + size + host.EOL)).text;`,
  };
  const { result } = await loadOnly(folderWith(files, { "@pulumi/pulumi": publishedSdk }));
  expect(result).toContain("() => greet() + size + host.EOL");
  expect(result).toMatch(/require\("os"\)/);
  expect(result).toContain("size: 3");
  expect(result).not.toContain("unused");
});
