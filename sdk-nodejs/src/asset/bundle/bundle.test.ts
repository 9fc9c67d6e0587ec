import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { Archive, Bundle, StringAsset } from "../index.js";
import { buildBundle } from "./build.js";

function folderWith(files, name = "shop") {
  const folder = join(scratch(), name);
  writeFiles(folder, files);
  return folder;
}

const bundleOf = (files, options = {}) => buildBundle("./handler.ts", options, folderWith(files));

/** What the bundle's `handler` returns, in a folder that has nothing else. */
function resultOf(members, name = "index.js") {
  const script = `import("./${name}").then((loaded) => console.log(JSON.stringify(loaded.handler())))`;
  return JSON.parse(execFileSync(process.execPath, ["-e", script], { cwd: folderWith(members), encoding: "utf8" }));
}

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const library = (code, manifest = {}) => ({ "package.json": JSON.stringify(manifest), "index.js": code });

const OWN = {
  "handler.ts": [
    'import left from "left";',
    'import right from "right";',
    'import * as shared from "./index";',
    'import note from "./note.txt";',
    "/*! Licence,\n    on two lines. */",
    "export const handler = () => [left, right, { ...shared }, note, String.raw`a\nb`];",
  ].join("\n"),
  "index.ts": "// Shared.\nexport const price: number = 3;\n",
  "note.txt": "one\ntwo\n",
};
const LEFT = library('import { unit } from "unit";\nexport default `left ${unit}`;', { type: "module" });
const RIGHT = library('import { unit } from "unit";\nexport default `right ${unit}`;', { type: "module" });
const UNIT = {
  ...library('export { unit } from "./unit.js";\nexport * from "./unused.js";', { type: "module", sideEffects: false }),
  "unit.js": 'export const unit = "kg";',
  "unused.js": "export const unused = Date.now();",
};
const withPackages = (packages) =>
  Object.assign({ ...OWN }, ...packages.map(([path, files]) => under(`node_modules/${path}`, files)));
const HOISTED = withPackages([
  ["left", LEFT],
  ["right", RIGHT],
  ["unit", UNIT],
]);

function pnpmFolder() {
  const stored = (name) => `.pnpm/${name}@1.0.0/node_modules/${name}`;
  const folder = folderWith(
    withPackages([
      [stored("left"), LEFT],
      [stored("right"), RIGHT],
      [stored("unit"), UNIT],
    ]),
  );
  const links = {
    left: "left",
    right: "right",
    [`${dirname(stored("left"))}/unit`]: "unit",
    [`${dirname(stored("right"))}/unit`]: "unit",
  };
  for (const [link, name] of Object.entries(links)) {
    mkdirSync(dirname(join(folder, "node_modules", link)), { recursive: true });
    symlinkSync(join(folder, "node_modules", stored(name)), join(folder, "node_modules", link));
  }
  return folder;
}

describe("the same bytes", () => {
  const withCrlf = Object.fromEntries(Object.entries(OWN).map(([name, text]) => [name, text.replaceAll("\n", "\r\n")]));
  const nested = withPackages([
    ["left", LEFT],
    ["right", RIGHT],
    ["left/node_modules/unit", UNIT],
    ["right/node_modules/unit", UNIT],
  ]);

  test.each([
    ["in a folder of another name", () => folderWith(HOISTED, "deep/zzqq-xx")],
    ["in a CRLF checkout", () => folderWith({ ...HOISTED, ...withCrlf })],
    ["in pnpm's layout", pnpmFolder],
    ["where npm has installed a package twice", () => folderWith(nested)],
  ])("%s", async (_name, make) => {
    const expected = await bundleOf(HOISTED, { sourceMap: true });
    expect(await buildBundle(join(make(), "handler.ts"), { sourceMap: true }, "/")).toEqual(expected);
  });
});

test("the bundle runs by itself", async () => {
  expect(resultOf(await bundleOf(HOISTED))).toEqual(["left kg", "right kg", { price: 3 }, "one\ntwo\n", "a\nb"]);
});

test("two copies of a package stay apart when what they import differs", async () => {
  const pounds = { ...UNIT, "unit.js": 'export const unit = "lb";' };
  const files = withPackages([
    ["left", LEFT],
    ["right", RIGHT],
    ["unit", UNIT],
    ["right/node_modules/unit", pounds],
  ]);
  expect(resultOf(await bundleOf(files)).slice(0, 2)).toEqual(["left kg", "right lb"]);
});

test.each([
  ["a value", { "index.ts": "// Shared.\nexport const price: number = 4;\n" }],
  ["a comment", { "index.ts": "// Common.\nexport const price: number = 3;\n" }],
  ["a package's file", { "node_modules/unit/unit.js": 'export const unit = "g";' }],
])("an edit to %s is a change", async (_name, edit) => {
  expect(await bundleOf({ ...HOISTED, ...edit })).not.toEqual(await bundleOf(HOISTED));
});

test("tsconfig paths, definitions and binary files are honoured", async () => {
  const files = {
    "tsconfig.json": '{ "compilerOptions": { "paths": { "~/*": ["./lib/*"] } } }',
    "lib/name.ts": "export class Order {}",
    "logo.bin": Buffer.from([13, 10, 255]),
    "handler.ts": `import { Order } from "~/name"; import logo from "./logo.bin";
      export const handler = () => [Order.name, [...logo], process.env.STAGE];`,
  };
  const options = { loader: { ".bin": "binary" }, define: { "process.env.STAGE": '"prod"' } };
  expect(resultOf(await bundleOf(files, options))).toEqual(["Order", [13, 10, 255], "prod"]);
});

test.each([
  ["cjs", "index.js"],
  ["esm", "index.mjs"],
])("as %s, packages of both module systems find their globals", async (format, name) => {
  const files = {
    "old.cjs": 'module.exports = require("node:path").relative(__dirname, __filename);',
    "handler.ts":
      'import old from "./old.cjs";\nexport const handler = () => [old, import.meta.url.split("/").at(-1)];',
  };
  expect(resultOf(await bundleOf(files, { format }), name)).toEqual([name, name]);
});

test("a computed import passes in a package, and where its target is provided for", async () => {
  const code = "exports.load = (name) => require(name);";
  const inPackage = { "handler.ts": 'export * from "lazy";', ...under("node_modules/lazy", library(code)) };
  expect(await bundleOf(inPackage)).toHaveProperty(["index.js"]);
  expect(await bundleOf({ "handler.ts": code }, { external: ["layer"] })).toHaveProperty(["index.js"]);
});

test("a Bundle is an archive of the code and the other files", async () => {
  const folder = folderWith({ "handler.ts": 'export { S3 } from "@aws-sdk/client-s3";' });
  const files = { "host.json": new StringAsset("{}") };
  const bundle = new Bundle(join(folder, "handler.ts"), { fileName: "api/main.js", external: ["@aws-sdk/*"], files });
  const assets = await bundle.assets;
  expect([Archive.isInstance(bundle), Object.keys(assets)]).toEqual([true, ["host.json", "api/main.js"]]);
  expect(await assets["api/main.js"].text).toContain('require("@aws-sdk/client-s3")');
});

test.each([
  ["a missing file", { "other.ts": "" }, {}, /no such file\. A relative path starts at .*shop/],
  ["a folder", { "handler.ts/index.ts": "" }, {}, /is a folder/],
  ["a syntax error", { "handler.ts": 'import "./lib/a";', "lib/a.ts": "\nlet = ;" }, {}, /lib\/a\.ts:2:7: Unexpected/],
  ["a missing package", { "handler.ts": 'import "absent";' }, {}, /handler\.ts:1:8: .*"absent"\n.*`external`/],
  ["top-level await", { "handler.ts": "export const a = await 1;" }, {}, /`format` to "esm"/],
  ["native code", { "handler.ts": 'import "./a.node";', "a.node": "" }, {}, /Native code/],
  ["a style sheet", { "handler.ts": 'import "./a.css";', "a.css": "a{top:0}" }, {}, /style sheet/],
  [
    "an import of the SDK",
    { "handler.ts": 'import "purlin";' },
    {},
    /handler\.ts:1:8: "purlin" works only in a deployment/,
  ],
  ["a computed require", { "handler.ts": "export const a = (name) => require(name);" }, {}, /:1:\d+: .*\n.*name out/],
  ["a computed import", { "handler.ts": "export const a = (name) => import(name);" }, {}, /:1:\d+: .*\n.*name out/],
  ["a misspelt option", { "handler.ts": "" }, { externals: [] }, /no option "externals"\. Did you mean "external"/],
  ["a value that is no string", { "handler.ts": "" }, { define: { A: {} } }, /"define" must be an object in which/],
  ["a name outside the archive", { "handler.ts": "" }, { fileName: "../a.js" }, /stays in the archive/],
  ["a name that is taken", { "handler.ts": "" }, { files: { "index.js": new StringAsset("") } }, /the bundle's own/],
  ["an unknown target", { "handler.ts": "" }, { target: "nodejs20.x" }, /`target` takes a name/],
])("%s is refused in plain words", async (_name, files, options, message) => {
  await expect(bundleOf(files, options)).rejects.toMatchObject({
    __pulumiRunError: true,
    message: expect.stringMatching(message),
  });
});
