import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { ENTRY_TYPE, ledgerProject } from "../../support/ledger.js";

const load = createRequire(join(repoRoot, "package.json"));
const [purlin, { LocalWorkspace }] = [load("purlin"), load("purlin/automation")];

test("with no preview before it, an update still retains a dependent that makes way", async () => {
  const app = ledgerProject("");
  const program = (value: number, options?: object) => async () => {
    const replaced = { replaceOnChanges: ["value"], deleteBeforeReplace: true };
    const net = new purlin.CustomResource(ENTRY_TYPE, "net", { value }, replaced);
    new purlin.CustomResource(ENTRY_TYPE, "disk", { value: net.id }, { ...replaced, ...options });
  };
  const stack = await LocalWorkspace.createStack(
    { stackName: "dev", projectName: "proj", program: program(1) },
    { workDir: app.dir, envVars: app.env },
  );
  await stack.up();
  const { summary } = await stack.up({ program: program(2, { retainOnDelete: true }) });
  expect([summary.resourceChanges, app.cloud()]).toEqual([{ replace: 2, same: 1 }, ["disk-1", "disk-2", "net-1"]]);
});
