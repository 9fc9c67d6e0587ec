import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { condaPrefix } from "../../support/peers.js";
import { must } from "../../support/process.js";
import { project } from "../../support/project.js";

const page = readFileSync(join(repoRoot, "docs/ci.md"), "utf8");

test("the workflows are valid", async () => {
  const actionlint = join(await condaPrefix("actionlint"), "bin/actionlint");
  const workflows = [...page.matchAll(/```yaml\n([^]*?)```/g)];
  expect(workflows).toHaveLength(3);
  for (const [, input] of workflows) await must([actionlint, "-"], { input });
});

test("their commands run, in the page's order", async () => {
  const app = project({ "index.js": `new (require("purlin/system").File)("a", { path: "a.txt", content: "a" });` });
  await app.must("stack", "init", "prod");
  for (const [, line] of page.matchAll(/run: npx --no purlin (.*)/g)) await app.must(...line.split(" "));
  expect(app.read("preview.html")).toContain("2 to create");
  expect(app.read("drift.md")).toContain("No changes.");
});
