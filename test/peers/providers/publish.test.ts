import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { linkPackage, repoRoot } from "../../support/files.js";
import { notesFiles, notesProviderFiles, stopServiceAfterTest } from "../../support/notes-example.js";
import { must, run } from "../../support/process.js";
import { project, purlinCommand } from "../../support/project.js";
import { startRegistry } from "../../support/registry.js";

test("the example's provider goes from source to a registry to a deployment in another project", async () => {
  const registry = await startRegistry();
  onTestFinished(() => registry.stop());
  const author = project(notesProviderFiles());
  // Only the provider's own setting names the registry that works.
  const env = {
    ...registry.env(author.env),
    npm_config_registry: "http://127.0.0.1:9/",
    npm_config_fetch_retries: "0",
  };
  const publish = () => run([...purlinCommand, "package", "publish", "./provider"], { cwd: author.dir, env });
  const first = { ...JSON.parse(author.read("provider/package.json")), publishConfig: { registry: registry.url } };
  author.write({ "provider/package.json": JSON.stringify({ ...first, private: true }) });
  expect(await publish()).toMatchObject({ code: 1, stderr: expect.stringContaining("marked as private") });
  author.write({ "provider/package.json": JSON.stringify(first), "provider/README.md": "Notes, by their author." });
  expect(await publish()).toMatchObject({ code: 0 });

  const app = project({ ...notesFiles("index.ts", "service.mjs"), "package.json": "{}" });
  stopServiceAfterTest(app);
  async function install(version: string) {
    // npm would follow the link into this repository.
    rmSync(join(app.dir, "node_modules/purlin"));
    await must(["npm", "install", "--ignore-scripts", `@example/notes@${version}`], {
      cwd: app.dir,
      env: registry.env(app.env),
    });
    linkPackage(app.dir, "purlin", repoRoot);
  }
  await install("1.0.0");
  expect(app.read("node_modules/@example/notes/README.md")).toBe("Notes, by their author.");
  await app.must("stack", "init", "dev");
  await app.must("up", "--yes");
  const deployed = await app.outputs();
  expect(deployed).toMatchObject({ summary: "Today: Shop, Cook", inbox: 1 });
  expect(existsSync(join(app.home, "plugins"))).toBe(false);

  // The next version is an ES module that awaits at its top and reads a data file.
  const manifest = {
    ...JSON.parse(author.read("provider/package.json")),
    version: "1.0.1",
    type: "module",
    files: ["data"],
  };
  const checklist = `import { readFile } from "node:fs/promises";
    const separator = await readFile(new URL("data/separator", import.meta.url), "utf8");
    ${author.read("provider/checklist.ts").replace('join(", ")', "join(separator)")}`;
  author.write({ "provider/package.json": JSON.stringify(manifest), "provider/data/separator": " + " });
  author.write({ "provider/checklist.ts": `${checklist}\nconst wrong: number = "";` });
  expect(await publish()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/checklist\.ts:\d+:\d+: Type 'string'/),
  });
  author.write({ "provider/checklist.ts": checklist });
  expect(await publish()).toMatchObject({ code: 0 });
  await install("1.0.1");
  await app.must("up", "--yes", "--skip-preview");
  expect(await app.outputs()).toEqual({ ...deployed, summary: "Today: Shop + Cook" });

  await app.must("destroy", "--yes", "--skip-preview");
  await expect(fetch(deployed.url)).rejects.toThrow("fetch failed");
});
