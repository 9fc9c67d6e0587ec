import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocksOf } from "../../support/doc-blocks.js";
import { project } from "../../support/project.js";

const NOW = ["--yes", "--skip-preview"];

// test/e2e/docs.test.ts has checked the types of these blocks.
const options = { env: { PULUMI_NODEJS_TRANSPILE_ONLY: "true" } };

const examplesOf = (page: string) => blocksOf(`docs/${page}.md`, "ts");

async function deploy(files: Record<string, string>) {
  const app = project(files, options);
  await app.must("stack", "init", "dev");
  const { stdout } = await app.must("up", ...NOW);
  return { ...app, stdout, has: (name: string) => existsSync(join(app.dir, name)) };
}

test("each instance of a component gets its own children", async () => {
  const [service, index] = examplesOf("components");
  const app = await deploy({ "service.ts": service, "index.ts": index });
  expect(app.read("api.env")).toMatch(/^PORT=8080\nTOKEN=.{24}\n$/);
  expect(app.read("worker.env")).toMatch(/^PORT=8081\nTOKEN=.{24}\n$/);
});

test("a stack reference reads a plain output and a secret one", async () => {
  const [database, reader] = examplesOf("stack-references");
  const app = await deploy({ "Pulumi.yaml": "name: database\nruntime: nodejs\n", "index.ts": database });
  app.write({ "app/Pulumi.yaml": "name: app\nruntime: nodejs\n", "app/index.ts": reader });
  await app.must("stack", "init", "dev", "--cwd", "app");
  await app.must("up", ...NOW, "--cwd", "app");
  expect(app.read("app/app.env")).toMatch(/^DB_HOST=db\.internal\nDB_PASSWORD=.{24}\n$/);
});

test("an alias keeps a resource that has a new name and parent", async () => {
  const [before, after] = examplesOf("aliases");
  const app = await deploy({ "index.ts": before });
  app.write({ "index.ts": after });
  const { stdout } = await app.must("up", ...NOW);
  expect(stdout).toContain("1 moved");
  expect(stdout).not.toMatch(/deleted|replaced/);
});

test("transforms change inputs and options", async () => {
  const app = await deploy({ "index.ts": examplesOf("transforms")[0] });
  const modeOf = (name: string) => statSync(join(app.dir, name)).mode & 0o777;
  expect([modeOf("audit.log"), modeOf("readme.txt")]).toEqual([0o600, 0o644]);
  await app.must("destroy", ...NOW);
  expect([app.has("audit.log"), app.has("readme.txt")]).toEqual([true, false]);
});

test("hooks validate, retry and back up", async () => {
  const [lifecycle, retry] = examplesOf("hooks");
  const app = await deploy({ "index.ts": `import "./retry.js";\n${lifecycle}`, "retry.ts": retry });
  expect(app.stdout).toContain("The settings are valid JSON.");
  expect(app.has("ready")).toBe(true);
  await app.must("destroy", ...NOW, "--run-program");
  expect(app.read("settings.backup.json")).toBe('{ "port": 8080 }');
  expect(app.has("settings.json")).toBe(false);
});
