import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { linkPackage, scratch, writeFiles } from "../../../test/support/files.js";
import { withHeader } from "../inference/folder.js";
import { withReferences } from "../inference/references.js";
import { codeExtras } from "./code-extras.js";

const json = JSON.stringify;
const sdk = (name: string, pulumi = {}) => json({ name, version: "2.1.0", pulumi: { resource: true, ...pulumi } });
const holding = (...packages: string[]) => {
  const outputs = packages.map((name) => [
    name,
    { $ref: `/${name}/v2.1.0/schema.json#/resources/${name}:index:Thing` },
  ]);
  return { resources: { "site:index:Site": { isComponent: true, properties: Object.fromEntries(outputs) } } };
};

async function extrasOf(manifest: object, files: object, links: Record<string, string> = {}, spec = {}) {
  const folder = join(scratch(), "site");
  writeFiles(folder, {
    "package.json": json({ name: "@acme/site", version: "1.0.0", ...manifest }),
    "index.js": "",
    ...files,
  });
  for (const [name, target] of Object.entries(links)) linkPackage(folder, name, join(folder, target));
  if ("../.gitignore" in files) execFileSync("git", ["init", "--quiet", ".."], { cwd: folder });
  const model = bindSpec(withReferences(withHeader(folder, spec), folder));
  const provider = { folder, entry: join(folder, "index.js"), isOnPublishedSdk: false };
  const extras = await codeExtras(
    provider,
    { model, version: "1.0.0", found: undefined as never },
    { env: process.env },
  );
  const paths = [...extras.files!.keys()].filter((path) => !/_plugin\/(code|package\.json)|\/plugin\.cjs$/.test(path));
  return { files: extras.files!, manifest: extras.manifest as any, paths: paths.sort(), nodejs: model.language.nodejs };
}

const READS = { "index.js": "exports.here = __dirname;" };
const LOOSE = {
  "data.csv": "",
  ".env": "",
  "Pulumi.dev.yaml": "",
  "old.tgz": "",
  "sdk/.purlin-files.json": "",
  "sdk/a.js": "",
};

const KEY = `-----BEGIN PRIVATE KEY-----\n${"A".repeat(64)}\n`;
const PRIVATE = {
  "server.pem": KEY,
  "account.json": json({ private_key: KEY }),
  "dev.json": json({ version: 3, deployment: {} }),
  "prod.env": "",
  "terraform.tfstate": "",
  "README.md.bak": "",
};

test.each([
  [
    "no list, beside secrets and what the repository ignores",
    {},
    {
      ...READS,
      ...PRIVATE,
      "../.gitignore": "notes/\n*.log",
      "notes/a.txt": "",
      "run.log": "",
      "ca.pem": "-----BEGIN CERTIFICATE-----",
    },
    ["_provider/ca.pem", "_provider/index.js", "_provider/package.json"],
  ],
  [
    "no list, in a folder that the repository ignores",
    {},
    { ...READS, "../.gitignore": "site", "a.txt": "" },
    ["_provider/a.txt", "_provider/index.js", "_provider/package.json"],
  ],
  [
    "a key that is listed by its path, and a hidden file that the code tries",
    { files: ["./test.key", "data"] },
    {
      "index.js": 'exports.all = [__dirname + "/.env", `${__dirname}/data`];',
      "test.key": KEY,
      ".env": "",
      "data/.env.example": "",
    },
    ["_provider/data/.env.example", "_provider/package.json", "_provider/test.key"],
  ],
  [
    "patterns and hidden files",
    { files: ["public", "*.sql", "!secret.sql"] },
    { "public/app.js": "", "public/.well-known/a": "", "a.sql": "", "secret.sql": "", "b.txt": "" },
    ["_provider/a.sql", "_provider/package.json", "_provider/public/.well-known/a", "_provider/public/app.js"],
  ],
  [
    "documents",
    {},
    { "readme.md": "", LICENCE: "", "CHANGELOG.md": "", "history.ts": "", ...LOOSE },
    ["CHANGELOG.md", "LICENCE", "README.md", "_provider/package.json"],
  ],
  [
    "no list, for code that reads its folder",
    {},
    { ...READS, ...LOOSE },
    ["_provider/data.csv", "_provider/index.js", "_provider/package.json"],
  ],
])("the package's files with %s", async (_, manifest, files, wanted) => {
  expect((await extrasOf(manifest, files)).paths).toEqual(wanted);
});

test.each([
  [{ files: ["built"] }, READS, '"files" lists built, which does not exist'],
  [{ files: ["plugin.cjs"] }, { "plugin.cjs": "" }, "needs this name"],
  [{ files: ["data"] }, { "data/.env": "" }, "looks like a file of environment variables"],
  [{ files: ["*.pem"] }, PRIVATE, "looks like a private key"],
  ...[
    'require("path").join(__dirname, "sql", "a.js")',
    '__dirname + "/sql/" + process.title',
    "`${__dirname}/sql/a.js`",
    'new URL("./sql/a.js", import.meta.url)',
    'require.resolve("./sql/a")',
  ].map((path): [object, object, string] => [
    { files: [] },
    { "index.js": `exports.file = () => ${path};`, "sql/a.js": "" },
    "code uses sql",
  ]),
  [{}, { "index.js": 'exports.file = __dirname + "/../shared.txt";', "../shared.txt": "" }, "code uses ../shared.txt"],
  [{}, { "index.js": 'require("absent");' }, 'Could not resolve "absent"'],
  [{}, { "index.js": 'require("../loose.js");', "../loose.js": READS["index.js"] }, "looks for files beside itself"],
])("%j with %j is refused", async (manifest, files, words) => {
  await expect(extrasOf(manifest, files)).rejects.toThrow(words);
});

test("require.resolve finds a file beside its module, and a package from any other", async () => {
  const { files } = await extrasOf(
    {},
    {
      "index.js": 'console.log(require("./lib/a.js"), require.resolve("fs"));',
      "lib/a.js": 'module.exports = require.resolve("./worker");',
      "lib/worker.js": "",
    },
  );
  const folder = scratch();
  writeFiles(folder, Object.fromEntries([...files].map(([path, { content }]) => [path, String(content)])));
  const printed = execFileSync(process.execPath, [join(folder, "_provider/_plugin/code.cjs")], { encoding: "utf8" });
  expect(printed).toBe(`${join(folder, "_provider/lib/worker.js")} fs\n`);
});

test("an SDK whose plugin is only on the author's disk is refused", async () => {
  const files = {
    "PulumiPlugin.yaml": "runtime: nodejs\npackages:\n  mail: ../bin/pulumi-resource-mail\n",
    "index.js": 'require("@pulumi/mail");',
    "sdks/mail/package.json": sdk("@pulumi/mail"),
  };
  await expect(extrasOf({}, files, { "@pulumi/mail": "sdks/mail" })).rejects.toThrow(
    "nowhere that its users can reach",
  );
});

test("the author's fields and executables stay, and those of the source go", async () => {
  const kept = { author: "Acme", engines: { node: ">=22" }, funding: "https://example.com", custom: { a: 1 } };
  const source = { scripts: { postinstall: "tsc" }, main: "index.js", devDependencies: { tool: "1" }, bin: "./cli.js" };
  const { manifest } = await extrasOf({ ...kept, ...source }, { "cli.js": "#!" });
  expect(manifest).toMatchObject({ ...kept, bin: { site: "_provider/cli.js" } });
  expect(Object.keys(manifest).filter((field) => field in source)).toEqual(["bin"]);
});

test("each import is fetched, bundled or enclosed, and references keep their names and ranges", async () => {
  const imports = ["native", "@acme/util", "@acme/mail", "@pulumi/random"].map((name) => `require("${name}");`);
  const { manifest, paths, nodejs } = await extrasOf(
    {
      dependencies: { native: "catalog:", "@acme/util": "workspace:*", "@pulumi/tls": "file:sdks/tls" },
      devDependencies: {
        "@acme/flags": "~2.1.0",
        "@acme/mail": "file:sdks/mail",
        "@pulumi/random": "file:sdks/random",
      },
    },
    {
      "index.js": imports.join("\n"),
      "node_modules/native/package.json": json({ version: "3.0.1" }),
      "node_modules/@acme/flags/package.json": sdk("@acme/flags", { name: "flags" }),
      "../util/package.json": json({ name: "@acme/util", version: "0.1.0", files: ["table.csv"] }),
      "../util/index.js": READS["index.js"],
      "../util/table.csv": "",
      "sdks/mail/package.json": sdk("@acme/mail", { name: "mail", server: "npm://@acme/mail" }),
      "sdks/random/package.json": sdk("@pulumi/random"),
      "sdks/tls/package.json": sdk("@pulumi/tls", { name: "terraform-provider", parameterization: { name: "tls" } }),
    },
    { "@acme/util": "../util", "@acme/mail": "sdks/mail", "@pulumi/random": "sdks/random", "@pulumi/tls": "sdks/tls" },
    holding("flags", "tls", "system"),
  );
  expect(nodejs.providerNameToModuleName).toEqual({
    flags: "@acme/flags",
    tls: "@pulumi/tls",
    system: "purlin/system",
  });
  expect(manifest.dependencies).toEqual({
    "@acme/flags": "~2.1.0",
    "@acme/mail": "^2.1.0",
    "@pulumi/tls": "2.1.0",
    native: "^3.0.1",
  });
  expect(manifest.bundleDependencies).toEqual(["@pulumi/tls"]);
  expect(paths).toEqual([
    "_provider/_plugin/packages/@acme/util@0.1.0/package.json",
    "_provider/_plugin/packages/@acme/util@0.1.0/table.csv",
    "_provider/_plugin/pulumi-resource-mail.cjs",
    "_provider/node_modules/@pulumi/random/package.json",
    "_provider/package.json",
    "node_modules/@pulumi/tls/package.json",
  ]);
});
