import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { project } from "../../support/project.js";

test("the manual's program deploys, has a file replaced, adopts another, and cleans up", async () => {
  const program = /```ts\n([^]*?)```/.exec(readFileSync(join(repoRoot, "docs/system-provider.md"), "utf8"))![1];
  const app = project({ "index.ts": program, "theirs.txt": "theirs" });
  const up = (...flags: string[]) => app.run("up", "--yes", "--skip-preview", ...flags);
  await app.must("stack", "init", "dev");
  expect(await up()).toMatchObject({ code: 0 });
  expect(await app.outputs()).toEqual({ count: "1" });
  const settings = app.read("app/db.env");
  expect(settings).toMatch(/^PASSWORD=.{24}\n$/);

  app.write({ "index.ts": `${program}new system.File("theirs", { path: "theirs.txt", content: "ours" });` });
  expect(await up()).toMatchObject({ code: 1, output: expect.stringContaining("theirs.txt already exists") });
  expect(app.read("theirs.txt")).toBe("theirs");

  app.write({
    "index.ts": `${program}new system.File("theirs", { path: "theirs.txt", content: "ours" }, { import: "theirs.txt" });`,
  });
  expect(await up("--replace", "urn:pulumi:dev::proj::system:index:File::settings")).toMatchObject({ code: 0 });
  expect([app.read("theirs.txt"), app.read("app/db.env")]).toEqual(["ours", settings]);

  await app.must("destroy", "--yes", "--skip-preview");
  expect(["app", "theirs.txt"].filter((name) => existsSync(join(app.dir, name)))).toEqual([]);
});
