import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { linkPackage, repoRoot } from "../../support/files.js";
import { must } from "../../support/process.js";
import { cleanEnv, project } from "../../support/project.js";
import { startRegistry } from "../../support/registry.js";
import { terraformStack } from "../../support/terraform-stack.js";
import { startProviderRegistry } from "../../support/terraform.js";

let npm;
let providers;

beforeAll(async () => {
  [npm, providers] = [await startRegistry(), await startProviderRegistry()];
  await providers.publishReal("random");
});

afterAll(() => Promise.all([npm?.stop(), providers?.close()]));

test("a published package fetches its pinned provider on another machine, and deploys", async () => {
  const env = npm.env(cleanEnv());
  const source = ["terraform-provider", `${providers.host}/hashicorp/random`];
  const author = project({}, { env });
  expect((await author.must("package", "publish", ...source)).stdout).toContain("Published @pulumi/random@3.9.0.");
  // The manual's way to another name.
  const schema = JSON.parse((await author.must("package", "get-schema", ...source)).stdout);
  author.write({ "schema.json": JSON.stringify({ ...schema, namespace: "acme" }) });
  await author.must("package", "publish", "schema.json");

  const program = `exports.name = new (require("@pulumi/random").Pet)("pet", { length: 3 }).id;
    exports.hex = new (require("@acme/random").Id)("id", { byteLength: 4 }).hex;`;
  const user = await terraformStack({ "index.js": program }, { env });
  // This registry has no Purlin, so it is linked, after npm has run: npm would follow the link into our own tree.
  rmSync(join(user.dir, "node_modules"), { recursive: true });
  await must(["npm", "install", "@pulumi/random", "@acme/random"], { cwd: user.dir, env });
  linkPackage(user.dir, "purlin", repoRoot);
  expect((await user.up()).output).toContain(`Downloading ${source[1]} 3.9.0`);
  expect(await user.outputs()).toEqual({
    name: expect.stringMatching(/^\w+-\w+-\w+$/),
    hex: expect.stringMatching(/^[0-9a-f]{8}$/),
  });
});
