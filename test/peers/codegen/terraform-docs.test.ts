import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../../support/project.js";
import { providerBinary } from "../../support/terraform.js";

const PAGE = `---
page_title: "random_pet"
---

# Resource: random_pet

Names a server after an animal.

## Example Usage

\`\`\`terraform
resource "random_pet" "server" {}
\`\`\`

## Argument Reference

* \`prefix\` - (Optional, Forces new resource) What comes first.

## Import

\`\`\`console
% terraform import random_pet.server calm-otter
\`\`\`
`;

test("a provider's own docs reach hovers, pages and the terminal, and an install does without them", async () => {
  const source = ["terraform-provider", await providerBinary("random")];
  const app = project({ "package.json": "{}", "repo/website/docs/r/pet.html.markdown": PAGE });
  await app.must("package", "add", ...source, "--docs", "repo");
  const hovers = app.read("sdks/random/pet.d.ts");
  expect(hovers).toMatch(/Names a server after an animal[^]*Changing it forces a replacement/);
  expect(hovers).toContain("https://registry.terraform.io/providers/hashicorp/random/3.9.0/docs/resources/pet");
  expect(hovers).not.toContain('resource "random_pet"');

  const { stdout } = await app.must("package", "info", ...source, "Pet", "--docs", "repo/website/docs");
  expect(stdout).toMatch(
    /## Examples[^]*resource "random_pet"[^]*purlin import random:index\/pet:Pet server calm-otter/,
  );

  for (const folder of ["repo", "sdks"]) rmSync(join(app.dir, folder), { recursive: true });
  expect((await app.run("package", "gen-docs", ...source, "--docs", "repo")).stderr).toContain(
    "not a folder with the docs",
  );
  await app.must("install", "--no-plugins");
  expect(app.read("sdks/random/pet.d.ts")).not.toContain("Names a server");
});
