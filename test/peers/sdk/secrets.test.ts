// What an SDK must do for secrets itself, on ours and on the published one.
import { describe, expect, test } from "vitest";
import { runHere } from "../../support/built-cli.js";
import { repoRoot } from "../../support/files.js";
import { project, publishedSdk } from "../../support/project.js";

const UP = ["up", "--yes", "--skip-preview"];

describe.each([
  ["purlin", repoRoot],
  ["@pulumi/pulumi", publishedSdk],
])("on %s", (_name, pulumiSdk) => {
  function stacks() {
    const app = project({ "package.json": '{ "dependencies": { "@pulumi/pulumi": "*" } }' }, { pulumiSdk });
    const run = (stack: string, args: string[]) => {
      return runHere([...args, "--stack", stack], {
        cwd: app.dir,
        env: { ...app.env, PULUMI_CONFIG_PASSPHRASE: stack },
      });
    };
    async function up(stack: string, body: string) {
      app.write({ "index.js": `const pulumi = require("@pulumi/pulumi");\n${body}` });
      await run(stack, ["stack", "select", "--create"]);
      return run(stack, UP);
    }
    const outputs = async (stack: string) => JSON.parse((await run(stack, ["stack", "output", "--json"])).output);
    return { up, outputs };
  }

  test("secret() is masked before any resource has it, and unsecret() stays plain", async () => {
    const { up, outputs } = stacks();
    const { output } = await up(
      "dev",
      `pulumi.secret("correct-horse").apply((text) => console.log("printed", text));
      exports.copy = "a correct-horse";
      exports.released = pulumi.unsecret(pulumi.secret("battery-staple"));`,
    );
    expect(output).toContain("printed [secret]");
    expect(await outputs("dev")).toEqual({ copy: "[secret]", released: "battery-staple" });
  });

  test("without another stack's key, its plain outputs can be read, and any use of a secret one fails", async () => {
    const { up, outputs } = stacks();
    await up("network", `exports.open = "x"; exports.db = { host: "h", password: pulumi.secret("correct-horse") };`);
    const exporting = (code: string) =>
      up("dev", `const other = new pulumi.StackReference("network"); exports.value = ${code};`);

    await exporting(`[other.getOutput("open"), other.requireOutputValue("open"), other.outputs.open]`);
    for (const use of [
      `other.getOutput("db").apply((db) => db?.password)`,
      `other.requireOutput("db")`,
      `other.getOutputDetails("db").then(() => 1)`,
      `other.getOutputValue("db")`,
      `other.outputs.apply((all) => all.db?.password)`,
      `pulumi.all([other.outputs]).apply(([all]) => all.db?.password)`,
    ]) {
      const { code, output } = await exporting(use);
      expect([code, output], use).toEqual([
        1,
        expect.stringMatching(/"db" of the stack "network" cannot be decrypted/),
      ]);
    }
    expect(await outputs("dev")).toEqual({ value: ["x", "x", "x"] });
  });
});
