import { expect, test } from "vitest";
import { project } from "../../support/project.js";

test("a preview tells a dropped resource from one in a skipped apply, and its report has their lines", async () => {
  const program = (length, rest) => `const system = require("purlin/system");
    const { result } = new system.Password("db", { length: ${length} });
    ${rest}`;
  const inApply = `result.apply(() => void new system.File("marker", { path: "marker.txt" }));`;
  const app = project({ "index.js": program(10, inApply) });
  await app.must("stack", "init", "dev");
  await app.must("up", "--yes", "--skip-preview");

  app.write({ "index.js": program(12, inApply) });
  const { stdout } = await app.must("preview", "--json", "--report", "report.md");
  expect(JSON.parse(stdout).steps.at(-1).op).toBe("delete");
  expect(app.read("report.md")).toMatch(/\*\*may be deleted\*\* `marker`.*, ID `.+`, at `index.js:3`/);

  app.write({ "index.js": program(12, `exports.size = result.apply((text) => text.trim().length);`) });
  expect((await app.must("preview")).stdout).toContain("File marker delete\n");
});

test("a report points at the TypeScript line that makes each resource", async () => {
  const app = project({
    "index.ts": `import { Site } from "./site";\n\ntype Name = string;\nnew Site("web" as Name);`,
    "site.ts": `import * as purlin from "purlin";
      import * as system from "purlin/system";
      export class Site extends purlin.ComponentResource {
        constructor(name: string) {
          super("my:index:Site", name);
          new system.File("page", { path: "page.html" }, { parent: this });
        }
      }`,
  });
  await app.must("stack", "init", "dev");
  await app.must("preview", "--report", "report.md");
  expect(app.read("report.md")).toContain("`web` (`my:index:Site`), at `index.ts:4`");
  expect(app.read("report.md")).toContain("in `web (my:index:Site)`, at `site.ts:6`");
});
