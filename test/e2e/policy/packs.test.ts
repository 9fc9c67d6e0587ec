import { cpSync, existsSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { expectPackGuardsLifecycle, POLICED_PROGRAM } from "../../support/policy.js";
import { project } from "../../support/project.js";

const MANIFEST = "runtime: nodejs\n";
const packOf = (validateResource: string) => `
import { getStack } from "purlin";
import { PolicyPack } from "purlin/policy";
new PolicyPack("manners", {
  enforcementLevel: "mandatory",
  policies: [{ name: "polite", description: "Files are polite.", validateResource: ${validateResource} }],
});
`;

test("a pack that Pulumi.yaml requires guards every step, with its config", async () => {
  const site = project({
    "Pulumi.yaml":
      "name: proj\nruntime: nodejs\npolicyPacks:\n  - path: pack\n    config:\n      polite: {word: rude}\n",
    "index.js": POLICED_PROGRAM,
    "pack/PulumiPolicy.yaml": MANIFEST,
    "pack/index.ts": packOf(`({ props, getConfig }, report) => {
      if (getStack() === "dev" && props.content === getConfig<any>().word) report("It is rude.");
    }`),
  });
  await expectPackGuardsLifecycle(site, "polite");
});

test("a pack whose build is older than its source is refused before any change", async () => {
  const site = project({
    "index.js": 'new (require("purlin/system").File)("note", { path: "note.txt", content: "rude" });',
    "pack/PulumiPolicy.yaml": MANIFEST,
    "pack/package.json": '{ "main": "bin/index.js" }',
    "pack/tsconfig.json": '{ "compilerOptions": { "outDir": "bin" } }',
    "pack/index.ts": packOf('(_args, report) => report("It is rude.")'),
    "pack/bin/index.js": 'new (require("purlin/policy").PolicyPack)("manners", { policies: [] });',
  });
  utimesSync(join(site.dir, "pack/bin/index.js"), 1000, 1000);
  await site.must("stack", "init", "dev");
  const { output } = await site.run("up", "--yes", "--skip-preview", "--policy-pack", "pack");
  expect(output).toContain("its source index.ts has changed");
  expect(existsSync(join(site.dir, "note.txt"))).toBe(false);
});

test("the example pack remediates a file, and takes config from a flag", async () => {
  const site = project({
    "index.js": `const system = require("purlin/system");
      new system.File("key", { path: "tls.key", content: require("purlin").secret("hunter2") });
      new system.Password("db", { length: 12 });`,
    "lax.json": '{ "long-passwords": { "shortest": 12 } }',
  });
  cpSync(join(repoRoot, "examples/policy-pack"), join(site.dir, "my rules"), { recursive: true });
  await site.must("stack", "init", "dev");
  const { output } = await site.must(
    "up",
    "--yes",
    "--skip-preview",
    "--policy-pack",
    "my rules",
    "--policy-pack-config",
    "lax.json",
  );
  expect(statSync(join(site.dir, "tls.key")).mode & 0o777).toBe(0o600);
  expect(output).toContain("private-keys");
  expect(output + JSON.stringify(await site.resources())).not.toContain("hunter2");
});

describe("a broken pack fails the run before anything changes", () => {
  const site = project({ "index.js": 'new (require("purlin/system").File)("note", { path: "note.txt" });' });
  beforeAll(() => site.must("stack", "init", "dev"));

  test.each([
    ["missing", {}, /does not exist/],
    ["unloadable", { "index.ts": '\nthrow new Error("no good");' }, /no good[^]*index\.ts:2/],
    ["empty", { "index.ts": "export {};" }, /before it was ready/],
    ["throwing", { "index.ts": packOf('() => { throw new Error("no good"); }') }, /"polite" threw[^]*no good/],
    ["dying", { "index.ts": packOf("() => process.exit(7)") }, /policy pack[^]*exited with code 7/],
    ["foreign", { "PulumiPolicy.yaml": "runtime: cobol\n" }, /PulumiPolicy.yaml:1.*pulumi-analyzer-policy-cobol/],
  ])("one that is %s", async (name, files, message) => {
    const all = name === "missing" ? {} : { "PulumiPolicy.yaml": MANIFEST, ...files };
    site.write(Object.fromEntries(Object.entries(all).map(([file, text]) => [`${name}/${file}`, text as string])));
    const { code, output } = await site.run("up", "--yes", "--skip-preview", "--policy-pack", name);
    expect(output).toMatch(message);
    expect(output).not.toContain("/dist/");
    expect(code).not.toBe(0);
    expect(existsSync(join(site.dir, "note.txt"))).toBe(false);
  });
});
