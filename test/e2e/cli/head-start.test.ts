// What the preview of an `up` starts for the update that follows it.
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { linkPackage, repoRoot, scratch, writeFiles } from "../../support/files.js";
import { project } from "../../support/project.js";

const PLUGIN = `#!/usr/bin/env node
const note = (what) => require("node:fs").appendFileSync("calls.log", JSON.stringify({ what, pid: process.pid }) + "\\n");
console.error("process " + process.pid + " says hello");
require("purlin/provider").main(
  {
    version: "1.0.0",
    check: async (_urn, _olds, inputs) => (note("check"), { inputs }),
    create: async () => (note("create"), { id: "1", outs: { config: process.env.PULUMI_CONFIG } }),
  },
  process.argv.slice(2),
);
note("start");
`;

/** `meanwhile` runs in the preview, once the second process of the plugin has started. */
const program = (meanwhile: string) => `
  const fs = require("node:fs");
  const purlin = require("purlin");
  const calls = () => fs.readFileSync("calls.log", "utf8").trim().split("\\n").map((line) => JSON.parse(line));
  module.exports = async () => {
    const item = new purlin.CustomResource("shop:index:Item", "item", { config: undefined });
    if (!purlin.runtime.isDryRun()) return { config: item.config };
    await new Promise((resolve) => item.urn.apply(resolve));
    const second = () => calls().filter(({ what }) => what === "start")[1];
    for (let tries = 0; !second() && tries < 1200; tries++) await new Promise((resolve) => setTimeout(resolve, 50));
    const spare = second().pid;
    ${meanwhile}
  };`;

async function up(meanwhile = "") {
  const bin = scratch();
  writeFiles(bin, { "pulumi-resource-shop": PLUGIN });
  linkPackage(bin, "purlin", repoRoot);
  const app = project({ "index.js": program(meanwhile) }, { env: { PATH: bin + delimiter + process.env.PATH } });
  await app.must("stack", "init", "dev");
  const result = await app.run("up", "--yes");
  const calls = app.read("calls.log").trim().split("\n");
  const pidsOf = (call: string) =>
    calls.flatMap((line) => (JSON.parse(line).what === call ? JSON.parse(line).pid : []));
  return { app, ...result, pidsOf };
}

test("the update has a process of its own, which started during the preview", async () => {
  const { code, output, pidsOf } = await up();
  expect(code, output).toBe(0);
  const [first, spare, ...others] = pidsOf("start");
  expect([pidsOf("check"), pidsOf("create"), others]).toEqual([[first, spare], [spare], []]);
  const [, ofUpdate] = output.split(/^Updating/m);
  expect(ofUpdate).toContain(`process ${spare} says hello`);
  expect(output.split(`process ${spare} says hello`)).toHaveLength(2);
});

test("a preview that fails leaves no process behind", async () => {
  const { code, output, pidsOf } = await up('throw new Error("changed my mind");');
  expect([code, pidsOf("start").length]).toEqual([1, 2]);
  expect(output).toContain("changed my mind");
  for (const pid of pidsOf("start")) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a process that has died while it waited is replaced", async () => {
  const { code, output, pidsOf } = await up('process.kill(spare, "SIGKILL");');
  expect(code, output).toBe(0);
  expect(pidsOf("create")).toEqual([pidsOf("start")[2]]);
});

test("a process that was started with other config is not used", async () => {
  const { app, code, output } = await up('fs.appendFileSync("Pulumi.dev.yaml", "config:\\n  shop:town: Leeds\\n");');
  expect(code, output).toBe(0);
  expect(await app.outputs()).toEqual({ config: '{"town":"Leeds"}' });
});

test("the update runs the entry that there is when it begins", async () => {
  const { app, code, output } = await up(
    'fs.rmSync("index.js"); fs.writeFileSync("index.ts", "export const entry: string = `new`;");',
  );
  expect(code, output).toBe(0);
  expect(await app.outputs()).toEqual({ entry: "new" });
});
