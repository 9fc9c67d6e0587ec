import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { linkPackage, repoRoot, scratch } from "../../support/files.js";
import { notesFiles, notesProviderFiles, stopServiceAfterTest } from "../../support/notes-example.js";
import { pulumiCli } from "../../support/peers.js";
import { must } from "../../support/process.js";
import { project, purlinCommand } from "../../support/project.js";

test("the system provider and a packed TypeScript provider work under the Pulumi CLI, and Purlin takes over", async () => {
  const bin = join(scratch(), "bin");
  const files = {
    ...notesFiles("service.mjs"),
    ...notesProviderFiles(),
    "Pulumi.yaml": "name: proj\nruntime: purlin\n",
  };
  const app = project(files, { command: [await pulumiCli()], env: { PATH: bin + delimiter + process.env.PATH } });
  const purlin = (...args: string[]) => must([...purlinCommand, ...args], { cwd: app.dir, env: app.env });
  stopServiceAfterTest(app);
  await purlin("package", "gen-sdk", "./provider", "--out", "sdk");
  linkPackage(app.dir, "@example/notes", join(app.dir, "sdk/nodejs"));
  mkdirSync(bin);
  symlinkSync(join(repoRoot, "dist/entries/src/bin/language-plugin.js"), join(bin, "pulumi-language-purlin"));
  symlinkSync(join(repoRoot, "dist/entries/src/bin/system-plugin.js"), join(bin, "pulumi-resource-system"));
  symlinkSync(join(app.dir, "sdk/nodejs/_provider/plugin.cjs"), join(bin, "pulumi-resource-notes"));
  const program = (content: string) =>
    `${notesFiles("index.ts")["index.ts"]}new system.File("file", { path: "out/file", content: ${content} });`;

  app.write({ "index.ts": program('"plain"') });
  await app.must("stack", "init", "dev");
  // This release of the CLI cannot preview a component whose provider has unknown settings.
  await app.must("up", "--yes", "--skip-preview");
  expect(await app.outputs()).toMatchObject({ summary: "Today: Shop, Cook", inbox: 1 });
  app.write({ "index.ts": program("token.result") });
  await app.must("up", "--yes", "--skip-preview", "--refresh");
  const token = app.read("out/file");
  expect(token).toMatch(/^\w{32}$/);
  expect(JSON.stringify(await app.resources())).not.toContain(token);

  await purlin("preview", "--stack", "dev", "--expect-no-changes");
  await app.must("destroy", "--yes", "--skip-preview");
  expect(existsSync(join(app.dir, "out"))).toBe(false);
});
