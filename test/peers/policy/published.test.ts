import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { expectPackGuardsLifecycle, POLICED_PROGRAM } from "../../support/policy.js";
import { project } from "../../support/project.js";
import { publishedPackages } from "../../support/published.js";

test("a pack on the published @pulumi/policy guards every step, with its config", async () => {
  const site = project({
    "index.js": POLICED_PROGRAM,
    "strict.json": '{ "polite": { "enforcementLevel": "mandatory", "word": "rude" } }',
    "pack/PulumiPolicy.yaml": "runtime: nodejs\n",
    "pack/package.json": '{ "version": "1.0.0", "dependencies": { "@pulumi/policy": "1", "@pulumi/pulumi": "3" } }',
    "pack/index.ts": `
      import { PolicyPack } from "@pulumi/policy";
      import { getStack } from "@pulumi/pulumi";
      new PolicyPack("manners", {
        policies: [{
          name: "polite",
          description: "Files are polite.",
          configSchema: { properties: { word: { type: "string" } }, required: ["word"] },
          validateResource({ props, getConfig }, report) {
            if (getStack() === "dev" && props.content === getConfig<any>().word) report("It is rude.");
          },
        }],
      });`,
  });
  symlinkSync(await publishedPackages(), join(site.dir, "pack/node_modules"));
  await expectPackGuardsLifecycle(site, "polite", "--policy-pack", "pack", "--policy-pack-config", "strict.json");
});
