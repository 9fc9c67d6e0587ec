// What an SDK must tell the engine about unknown values, and make of its answers, on ours and on the published one.
import { describe, expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { project, publishedSdk } from "../../support/project.js";
import { terraformStack } from "../../support/terraform-stack.js";
import { providerBinary } from "../../support/terraform.js";

const PRELUDE = `
const pulumi = require("@pulumi/pulumi");
const password = (name) => new pulumi.CustomResource("system:index:Password", name, { result: undefined });
`;

describe.each([
  ["purlin", repoRoot],
  ["@pulumi/pulumi", publishedSdk],
])("on %s", (_name, pulumiSdk) => {
  test("a target is kept while it may be inside an apply that a left-out create keeps from running", async () => {
    const app = project({ "package.json": '{ "dependencies": { "@pulumi/pulumi": "*" } }' }, { pulumiSdk });
    async function up(body: string, ...flags: string[]) {
      app.write({ "index.js": PRELUDE + body });
      return (await app.must("up", "--yes", ...flags)).output;
    }
    await app.must("stack", "init", "dev");
    await up(`password("inside");`, "--skip-preview");

    const targeted = ["--target", "**::inside"];
    const kept = await up(`password("source").id.apply(() => void password("inside"));`, ...targeted);
    expect([kept.match(/may declare it in an `apply`/g)?.length, /inside delete/.test(kept)]).toEqual([2, false]);
    expect(await up(`exports.id = password("source").id;`, "--skip-preview", ...targeted)).toContain("inside deleted");
  });

  test("an output that a Terraform provider leaves unset is undefined in a preview", async () => {
    const program = `const { Pet } = require("@pulumi/random");
      new Pet("pet", {}).prefix.apply((prefix) => console.log("the prefix is", prefix));`;
    const manifest = '{ "name": "proj", "dependencies": { "@pulumi/pulumi": "*" } }';
    const stack = await terraformStack({ "package.json": manifest, "index.js": program }, { pulumiSdk });
    await stack.add(await providerBinary("random"));
    expect((await stack.must("preview")).output).toContain("the prefix is undefined");
  });
});
