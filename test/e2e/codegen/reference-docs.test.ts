import { expect, test } from "vitest";
import { project } from "../../support/project.js";
import { shopSchema } from "../../support/shop-provider.js";

test("gen-docs writes pages that --check holds to the schema, and info shows one", async () => {
  const app = project({ "schema.json": JSON.stringify(shopSchema()) });
  await app.must("package", "gen-docs", "schema.json", "--out", "reference");
  expect(app.read("reference/index.md")).toContain("[Shelf](./Shelf.md)");
  const stale = await app.run("package", "gen-docs", "schema.json", "-o", "reference", "--version", "2.0.0", "--check");
  expect(stale.stderr).toContain("index.md is missing or differs");
  const { stdout } = await app.must("package", "info", "schema.json", "Shelf");
  expect(stdout).toContain("purlin import shop:index:Shelf NAME ID");
  const refused = await app.run("package", "info", "schema.json", "--docs", ".");
  expect(refused.stderr).toContain("--docs is for Terraform providers");
});
