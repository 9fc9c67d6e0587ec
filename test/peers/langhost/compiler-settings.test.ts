import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../support/files.js";
import { condaPrefix } from "../../support/peers.js";
import { folderWith, loadOnly, LONE_SDK, tsconfig, TYPESCRIPT_5 } from "./support/load-only.js";

type Case = [name: string, files: Record<string, string>, result: unknown];

const ESM = { "package.json": '{ "type": "module" }' };
const CALLABLE = { "node_modules/greet/index.js": 'module.exports = () => "hello";' };
const FLAGS = {
  "node_modules/flags/package.json": '{ "name": "flags", "types": "index.d.ts" }',
  "node_modules/flags/index.d.ts": 'export * from "inner-flags"; export interface Options {}',
  "node_modules/inner-flags/package.json": '{ "name": "inner-flags" }',
  "node_modules/inner-flags/index.d.ts": "export declare const enum Mode {\n/** Not {Write}. */ Read = 4, Write = 2 }",
};

const NEED_TYPES: Case[] = [
  [
    "a const enum of a package with no code has its value",
    { ...FLAGS, "index.ts": 'import { Mode } from "flags"; export const result = Mode.Write;' },
    2,
  ],
  [
    "a const enum of the project's declarations has its value",
    { "types/zone.d.ts": 'declare const enum Zone { North = "n" }', "index.ts": "export const result = Zone.North;" },
    "n",
  ],
  [
    "a package's type that is exported again loads nothing",
    {
      ...FLAGS,
      "types.ts": 'export { Options } from "flags"; export const a = 1;',
      "index.ts": 'import * as types from "./types"; export const result = Object.keys(types);',
    },
    ["a"],
  ],
  [
    "a default import and a call of a namespace both work where esModuleInterop is not set",
    {
      ...CALLABLE,
      ...tsconfig({ module: "commonjs" }),
      "index.ts": 'import * as all from "greet"; import one from "greet"; export const result = [all(), one()];',
    },
    ["hello", "hello"],
  ],
  [
    "syntax of today runs, and a standard decorator gets its context",
    {
      "index.ts": `const seen: string[] = [];
        const note = (_: unknown, { kind }: any) => void seen.push(kind);
        class A { @note run() { return this.#hidden(); } #hidden() { return "private"; } }
        export const result = [...seen, new A().run()];`,
    },
    ["method", "private"],
  ],
];

describe.each([
  ["our compiler", { files: {}, packages: {} }],
  ["the project's TypeScript 5", { files: {}, packages: { typescript: TYPESCRIPT_5 } }],
  ["the compiler in the published SDK", LONE_SDK],
])("with %s", (_name, installed) => {
  test.each(NEED_TYPES)("%s", async (_title, files, result) => {
    expect(await loadOnly(folderWith({ ...files, ...installed.files }, installed.packages))).toEqual({ result });
  });
});

const HAS_FIELDS = `class Base { set x(_: number) {} }
  class Item extends Base { x = 1; y?: number; }
  export const result = Object.keys(new Item());`;

test.each<Case>([
  ["a recent target defines fields", { ...tsconfig({ target: "es2022" }), "index.ts": HAS_FIELDS }, ["x", "y"]],
  ["an older one assigns them", { ...tsconfig({ target: "es2020" }), "index.ts": HAS_FIELDS }, []],
  [
    "useDefineForClassFields is inherited",
    {
      "tsconfig.json": '{ "extends": "./base.json" }',
      "base.json": '{ "compilerOptions": { "useDefineForClassFields": true } }',
      "index.ts": HAS_FIELDS,
    },
    ["x", "y"],
  ],
  [
    "the options of ts-node come first",
    {
      ...tsconfig({ target: "es2022" }, { "ts-node": { compilerOptions: { target: "es2020" } } }),
      "index.ts": HAS_FIELDS,
    },
    [],
  ],
  [
    "esModuleInterop: false adapts nothing",
    {
      ...CALLABLE,
      ...tsconfig({ module: "commonjs", esModuleInterop: false }),
      "index.ts":
        'import * as all from "greet"; import one from "greet"; export const result = [typeof all, typeof one];',
    },
    ["function", "undefined"],
  ],
  [
    "module: esnext runs imports first",
    {
      ...tsconfig({ module: "esnext" }),
      "step.ts": 'export const step = process.env.STEP ?? "unset";',
      "index.ts": 'process.env.STEP = "set"; import { step } from "./step"; export const result = step;',
    },
    "unset",
  ],
  [
    "verbatimModuleSyntax keeps an import that is not used",
    {
      ...ESM,
      ...tsconfig({ verbatimModuleSyntax: true }),
      "mark.ts": 'process.env.STEP = "ran"; export const unused = 1;',
      "index.ts": 'import { unused } from "./mark.js"; export const result = process.env.STEP;',
    },
    "ran",
  ],
  [
    "import() under module: commonjs waits for a top-level await and loads an ES package",
    {
      ...tsconfig({ module: "commonjs" }),
      "node_modules/late/package.json": '{ "type": "module", "exports": { "import": "./i.js" } }',
      "node_modules/late/i.js": "export default await 2;",
      "slow.ts": "export const one = await 1;",
      "index.ts": 'export const result = [(await import("./slow")).one, (await import("late")).default];',
    },
    [1, 2],
  ],
  [
    "an ES module may use import = and export =",
    {
      ...ESM,
      "old.ts":
        'import path = require("node:path"); import { EOL } from "node:os"; export = { name: path.basename("a/b") + EOL.slice(9) };',
      "index.ts": 'import old, { name } from "./old.js"; export const result = [old.name, name];',
    },
    ["b", "b"],
  ],
  [
    "to an ES module the default of a .cts file is all that it exports",
    { ...ESM, "old.cts": "export default 1;", "index.ts": 'import old from "./old.cjs"; export const result = old;' },
    { default: 1 },
  ],
  [
    "require gives an ES module's one instance, and runs it again once it has left the cache",
    {
      "state.mts": "export const state = {};",
      "index.ts": `import { state } from "./state.mjs";
        const same = require("./state.mjs").state === state;
        delete require.cache[require.resolve("./state.mjs")];
        export const result = [same, require("./state.mjs").state === state];`,
    },
    [true, false],
  ],
  [
    "import() in plain CommonJS gives the same instance of a TypeScript file",
    {
      "state.ts": "export const state = {};",
      "plain.js": 'exports.later = import("./state.js");',
      "index.ts":
        'import { state } from "./state"; export const result = (await require("./plain").later).state === state;',
    },
    true,
  ],
  [
    "a module that require has refused can still be imported",
    {
      "slow.mts": "export const one = await 1;",
      "outer.mts": 'export { one } from "./slow.mjs";',
      "index.ts": 'try { require("./outer.mjs"); } catch {} export const result = (await import("./outer.mjs")).one;',
    },
    1,
  ],
  [
    "a package's JavaScript runs, not the source beside it, unless it has only source",
    {
      "node_modules/both/index.js": 'exports.kind = "js";',
      "node_modules/both/index.ts": 'export const kind = "ts";',
      "node_modules/source/package.json": '{ "main": "index.ts" }',
      "node_modules/source/index.ts": 'export { Only, only } from "./only";',
      "node_modules/source/only.ts": 'export const enum Only { A } export const only = "ts";',
      "index.ts":
        'import { kind } from "both"; import { only, Only } from "source"; export const result = [kind, only, Only.A];',
    },
    ["js", "ts", 0],
  ],
  [
    "rootDirs make one folder of two",
    {
      ...tsconfig({ rootDirs: [".", "made"] }),
      "made/names.ts": 'export const result = "made";',
      "index.ts": 'export { result } from "./names";',
    },
    "made",
  ],
  [
    "moduleSuffixes find a file",
    {
      ...tsconfig({ moduleSuffixes: [".prod", ""] }),
      "size.prod.ts": "export const result = 9;",
      "index.ts": 'export { result } from "./size";',
    },
    9,
  ],
  [
    "customConditions choose among a package's imports, which may name output that does not exist",
    {
      ...tsconfig({ customConditions: ["source"] }),
      "package.json": JSON.stringify({ imports: { "#size": { source: "./src/size.js", default: "./old.js" } } }),
      "old.js": "exports.result = 1;",
      "src/size.ts": "export const result = 2;",
      "index.ts": 'export { result } from "#size";',
    },
    2,
  ],
  [
    "jsx uses its factory",
    {
      ...tsconfig({ jsx: "react", jsxFactory: "make" }),
      "page.tsx": "const make = (tag: string) => tag; export const result = <h1 />;",
      "index.ts": 'export { result } from "./page";',
    },
    "h1",
  ],
  [
    "allowJs compiles JavaScript as well",
    {
      ...tsconfig({ allowJs: true, module: "commonjs" }),
      "step.js": "exports.step = process.env.STEP;",
      "main.js": 'process.env.STEP = "set"; import { step } from "./step"; export const result = step;',
      "index.ts": 'export { result } from "./main";',
    },
    "set",
  ],
  [
    "ts-node's require runs first",
    {
      ...tsconfig({}, { "ts-node": { require: ["tsconfig-paths/register", "./first.js"] } }),
      "first.js": 'process.env.STEP = "first";',
      "index.ts": "export const result = process.env.STEP;",
    },
    "first",
  ],
  [
    "a module may redefine its exports, as generated SDKs do",
    {
      "index.ts": `export const result: number = null as any;
        Object.defineProperty(exports, "result", { enumerable: true, get: () => 5 });`,
    },
    5,
  ],
])("%s", async (_name, files, result) => {
  expect(await loadOnly(folderWith(files))).toEqual({ result });
});

test.each([
  ['"module": "system"', tsconfig({ module: "System" })],
  ['"jsx": "preserve"', tsconfig({ jsx: "preserve" })],
  ['"preserveValueImports": true', tsconfig({ preserveValueImports: true })],
  ['"importsNotUsedAsValues": "preserve"', tsconfig({ importsNotUsedAsValues: "preserve" })],
  ['"moduleTypes"', tsconfig({}, { "ts-node": { moduleTypes: { "**": "esm" } } })],
  ['"moduleSuffixes"', { ...tsconfig({ moduleSuffixes: [".prod", ""] }), "page.prod.ts": "" }],
])("%s is refused by name", async (setting, files) => {
  const { error } = await loadOnly(folderWith({ ...files, "page.tsx": "", "index.ts": 'import "./page";' }));
  expect(error).toMatch(/^tsconfig\.json: /);
  expect(error).toContain(setting);
});

test("a name that an ES module does not export is an error, not undefined", async () => {
  const dir = folderWith({ "a.mjs": "export const a = 1;", "index.mjs": '\nimport { b } from "./a.mjs";' });
  const { error } = await loadOnly(dir, { entry: "index.mjs" });
  expect(error).toMatch(/^index\.mjs:2: The module "\.\/a\.mjs" has no export "b"/);
});

test.each([
  ["a file of the project", "size.ts", "./size", {}],
  ["a package of the workspace", "../sizes/index.d.ts", "sizes", { sizes: "../sizes" }],
  ["an installed package that is patched", "node_modules/sizes/index.d.ts", "sizes", {}],
])(
  "a file that has not changed is compiled again when its const enum in %s has",
  async (_name, file, specifier, packages) => {
    const size = (value: number) => ({ [file]: `export declare const enum Size { Small = ${value} }` });
    const index = `import { Size } from "${specifier}"; export const result = Size.Small;`;
    const manifest = { [join(dirname(file), "package.json")]: "{}" };
    const dir = folderWith({ ...size(1), ...manifest, "index.ts": index }, packages);
    expect(await loadOnly(dir)).toEqual({ result: 1 });
    writeFiles(dir, size(20));
    expect(await loadOnly(dir)).toEqual({ result: 20 });
  },
);

test("a patch that gives an installed package its first const enum is seen", async () => {
  const dir = folderWith({
    "node_modules/sizes/package.json": "{}",
    "node_modules/sizes/index.js": "exports.Size = { Small: 1 };",
    "node_modules/sizes/index.d.ts": "export declare const Size: { Small: number };",
    "index.ts": 'import { Size } from "sizes"; export const result = Size.Small;',
  });
  expect(await loadOnly(dir)).toEqual({ result: 1 });
  writeFiles(dir, { "node_modules/sizes/index.d.ts": "export declare const enum Size { Small = 20 }" });
  expect(await loadOnly(dir)).toEqual({ result: 20 });
});

test.each([22, 24])("Node %d loads a mixed workspace, and reports its lines, as this Node does", async (major) => {
  const node = join(await condaPrefix(`nodejs=${major}`), "bin/node");
  const files = {
    ...ESM,
    "../sizes/package.json": '{ "type": "module", "exports": { "import": "./index.ts" } }',
    "../sizes/index.ts": 'export { Size } from "./size";',
    "../sizes/size.ts": 'export enum Size { Small = "small" }',
    "plain.cjs": 'exports.name = require("./name.ts").name + require("./suffix.js").suffix;',
    "name.ts": 'export namespace names { export const web = "web"; } export const name = names.web;',
    "suffix.js": 'export const suffix = "-1";',
    "fails.ts": "interface A {}\n\nawait 0;\nthrow new Error('here');",
    "index.ts": `import { Size } from "sizes"; import { name } from "./plain.cjs";
      const stack = await import("./fails.js").catch((error) => error.stack);
      export const result = [Size.Small, name, /fails\\.ts:\\d+/.exec(stack)?.[0]];`,
  };
  const dir = folderWith(files, { sizes: "../sizes" });
  for (const options of [{ node }, {}]) {
    expect(await loadOnly(dir, options)).toEqual({ result: ["small", "web-1", "fails.ts:4"] });
  }
});
