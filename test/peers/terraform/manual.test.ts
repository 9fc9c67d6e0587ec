import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { terraformStack } from "../../support/terraform-stack.js";
import { providerBinary } from "../../support/terraform.js";

test("the program of the manual deploys, and its result is secret", async () => {
  const page = readFileSync(join(repoRoot, "docs/terraform-providers.md"), "utf8");
  const stack = await terraformStack({ "index.ts": /```ts\n(.*?)```/s.exec(page)![1] });
  await stack.add(await providerBinary("random"));
  expect((await stack.up()).stdout).toContain("password: [secret]");
  expect((await stack.outputs()).password).toHaveLength(24);
});
