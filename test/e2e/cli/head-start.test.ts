// What the preview of an `up` starts for the update that follows it.
import { copyFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { hasRoomForSpares } from "../../../deploy/engine/src/providers/spares.js";
import { linkPackage, repoRoot, scratch, writeFiles } from "../../support/files.js";
import { project } from "../../support/project.js";

beforeEach(({ skip }) => skip(!hasRoomForSpares(), "With so little memory, no provider starts early."));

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

/** A copy of bash stands in for a compiled plugin. It runs `BASH_ENV` first, with the engine's address as `$0`. */
function compiledPlugin() {
  const bin = scratch();
  writeFiles(bin, { "plugin.js": PLUGIN, "start.sh": `exec node "${bin}/plugin.js" "$0"` });
  linkPackage(bin, "purlin", repoRoot);
  const PLUGIN_FILE = join(bin, "pulumi-resource-shop");
  copyFileSync("/bin/bash", PLUGIN_FILE);
  return { PATH: bin + delimiter + process.env.PATH, BASH_ENV: join(bin, "start.sh"), PLUGIN_FILE };
}

async function up(meanwhile = "") {
  const app = project({ "index.js": program(meanwhile) }, { env: { ...compiledPlugin(), TMPDIR: scratch() } });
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

test.each([
  ["it has died", 'process.kill(spare, "SIGKILL");'],
  ["its program is rebuilt", "fs.utimesSync(process.env.PLUGIN_FILE, 1, 1);"],
  [
    "its folder is replaced",
    `const dir = process.cwd();
    fs.renameSync(dir, dir + ".old");
    fs.cpSync(dir + ".old", dir, { recursive: true });`,
  ],
  [
    "the socket that it would call is removed",
    `const tmp = require("node:os").tmpdir();
    const folders = fs.readdirSync(tmp).filter((name) => name.startsWith("purlin-")).map((name) => tmp + "/" + name);
    const newest = folders.sort((a, b) => fs.statSync(a).mtimeMs - fs.statSync(b).mtimeMs).at(-1);
    fs.rmSync(newest, { recursive: true });`,
  ],
])("a process that waits is not used once %s", async (_name, meanwhile) => {
  const { code, output, pidsOf } = await up(meanwhile);
  expect(code, output).toBe(0);
  expect(pidsOf("create")).toEqual([pidsOf("start")[2]]);
});

test("a process that was started with other config is not used", async () => {
  const { app, code, output } = await up('fs.appendFileSync("Pulumi.dev.yaml", "config:\\n  shop:town: Leeds\\n");');
  expect(code, output).toBe(0);
  expect(await app.outputs()).toEqual({ config: '{"town":"Leeds"}' });
});

test("a script is not started early, since any file that it loads may be edited before the update", async () => {
  const bin = scratch();
  const loadsNote = PLUGIN.replace("process.env.PULUMI_CONFIG", "text") + 'const text = require("./text.js");';
  writeFiles(bin, { "pulumi-resource-shop": loadsNote, "text.js": 'module.exports = "old";' });
  linkPackage(bin, "purlin", repoRoot);
  const index = `const purlin = require("purlin");
    const item = new purlin.CustomResource("shop:index:Item", "item", { config: undefined });
    exports.config = item.config;
    const edit = () => require("node:fs").writeFileSync(${JSON.stringify(join(bin, "text.js"))}, 'module.exports = "new";');
    if (purlin.runtime.isDryRun()) item.urn.apply(() => new Promise((resolve) => setTimeout(resolve, 1000)).then(edit));`;
  const app = project({ "index.js": index }, { env: { PATH: bin + delimiter + process.env.PATH } });
  await app.must("stack", "init", "dev");
  await app.must("up", "--yes");
  expect(await app.outputs()).toEqual({ config: "new" });
});

test("the update runs the entry that there is when it begins", async () => {
  const { app, code, output } = await up(
    'fs.rmSync("index.js"); fs.writeFileSync("index.ts", "export const entry: string = `new`;");',
  );
  expect(code, output).toBe(0);
  expect(await app.outputs()).toEqual({ entry: "new" });
});
