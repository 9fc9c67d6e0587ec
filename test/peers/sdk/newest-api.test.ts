import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { project } from "../../support/project.js";
import { newestSdk } from "../../support/published.js";
import { compile, publicNames } from "../../support/type-surface.js";

/** The names in the docs' table, each under the namespace that its row starts with. */
function namesLeftOut(): string[] {
  const docs = readFileSync(join(repoRoot, "docs/sdk-compatibility.md"), "utf8");
  const rows = docs.split("## Exports left out")[1].split("\n");
  return rows
    .filter((line) => line.startsWith("| `"))
    .flatMap((row) => {
      const [[namespace], names] = row
        .split("|")
        .slice(1, 3)
        .map((cell) => [...cell.matchAll(/`([\w.]+)`/g)].map(([, name]) => name));
      return names.map((name) => `${namespace}.${name}`);
    });
}

test("each public name of the newest @pulumi/pulumi is exported, or is listed in the docs with a reason", async () => {
  const usage = 'import * as ours from "purlin";\nimport * as theirs from "@pulumi/pulumi";';
  const site = project({ "use.ts": usage }, { pulumiSdk: await newestSdk() });
  const program = compile(join(site.dir, "use.ts"));
  const [ours, theirs] = ["purlin", "@pulumi/pulumi"].map((name) => publicNames(program, name));

  const absent = theirs.filter((name) => !ours.includes(name));
  const missing = absent.filter((name) => !absent.includes(name.replace(/\.?\w+$/, "")));
  const samples = ["automation.UpOptions.target", "provider.Provider.construct", "dynamic.DiffResult.stables"];
  expect(theirs).toEqual(expect.arrayContaining(samples));
  expect(missing.toSorted()).toEqual(namesLeftOut().toSorted());
});
