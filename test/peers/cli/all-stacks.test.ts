import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { ALL, ledgerGroup } from "../../support/ledger-group.js";
import { waitUntil } from "../../support/process.js";
import { publishedSdk, purlinCommand } from "../../support/project.js";
import { openTerminal } from "../../support/terminal.js";

const NETWORK = `exports.subnet = entry("subnet", { value: 1 }).id; exports.zone = "north"; exports.key = pulumi.secret("hunter-key");`;
const APP = `const network = from("network");
  exports.host = entry("host", { value: network.requireOutput("subnet") }).id;
  entry("zone", { value: network.getOutput("zone") });
  entry("vault", { value: network.getOutput("key") });`;
const lastLine = (text: string) => JSON.parse(text.trim().split("\n").at(-1));
const statuses = ({ stacks }) => Object.fromEntries(stacks.map(({ stack, status }) => [stack, status]));

test.each([
  ["Purlin's", repoRoot],
  ["the published", publishedSdk],
])("on %s SDK, a first preview carries outputs on, and an update says which are read", async (_name, pulumiSdk) => {
  const group = await ledgerGroup({ app: APP, network: NETWORK }, { pulumiSdk });
  const { output } = await group.must("preview", ...ALL, "--diff", "--report", "all.md", "--report", "all.html");
  expect(output).toMatch(/\(network\/dev\)[^]*\(app\/dev\)[^]*Stacks: 2 succeeded/);
  expect(output).toMatch(/host create\n.*value.*unknown/);
  expect(output).toMatch(/zone create\n.*value.*north/);
  expect(output).toMatch(/vault create\n.*value.*\[secret\]/);
  for (const report of [group.read("all.md"), group.read("all.html")])
    expect(report).toMatch(/network\/dev[^]*app\/dev[^]*vault/);
  expect(group.cloud()).toEqual([]);

  const updated = await group.must("up", ...ALL, "--yes", "--diff");
  expect(updated.output).toMatch(/\[app\/dev\] .*value.*subnet-1/);
  const state = readFileSync(join(group.backend, ".pulumi/stacks/app/dev.json"), "utf8");
  expect([output, updated.output, group.read("all.md"), group.read("all.html"), state].join()).not.toContain("hunter");
  expect(JSON.parse(state).checkpoint.latest.resources.flatMap(({ readOutputs = [] }) => readOutputs)).toEqual([
    "key",
    "subnet",
    "zone",
  ]);
});

test("a change of an output names its readers, and a stack that is read is destroyed only after them", async () => {
  const other = `exports.all = from("network").outputs.apply((outputs) => outputs.zone);`;
  const group = await ledgerGroup({ app: APP, network: `${NETWORK} exports.spare = 1;`, other });
  await group.must("up", ...ALL, "--skip-preview");
  group.edit("network", NETWORK);
  const spare = await group.runIn("network", "preview");
  expect(spare.output).toContain("organization/other/dev may read spare (goes)");
  expect(spare.output).not.toContain("app/dev");
  group.edit("network", `${NETWORK} exports.zone = "south";`);
  expect((await group.runIn("network", "preview")).output).toContain("organization/app/dev reads zone (changes)");

  for (const flags of [[], ALL]) {
    const refused = await group.runIn("network", "destroy", "--yes", ...flags);
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/organization\/app\/dev[^]*--ignore-readers/),
    });
  }
  expect((await group.runIn("network", "destroy", "--preview-only", "--ignore-readers")).output).toContain(
    "subnet (goes)",
  );
  const state = join(group.backend, ".pulumi/stacks/app/dev.json");
  const saved = readFileSync(state);
  writeFileSync(state, "{");
  expect((await group.run("destroy", ...ALL, "--yes")).stderr).toContain("not known which stacks app/dev reads");
  writeFileSync(state, saved);
  expect((await group.runIn("network", "stack", "rm", "dev", "--yes")).stderr).toMatch(/is read by .*app\/dev/);
  expect((await group.must("refresh", ...ALL, "--yes", "--expect-no-changes")).output).toContain("3 succeeded");
  const { stdout } = await group.must("destroy", ...ALL, "--yes", "--remove", "--json");
  expect(stdout.lastIndexOf('{"stack":"app/dev","sequence"')).toBeLessThan(
    stdout.indexOf('{"stack":"network/dev","sequence"'),
  );
  expect([group.cloud(), (await group.must("stack", "ls", "--all", "--json")).stdout.trim()]).toEqual([[], "[]"]);
});

test("a failure skips the stack's readers, the others finish, and the next run carries on", async () => {
  const group = await ledgerGroup({
    app: `entry("early"); ${APP}`,
    broken: `throw new Error("no such thing");`,
    lone: `entry("lone");`,
    network: `${NETWORK} entry("gate", { value: 1, fail: true });`,
  });
  const failed = await group.run("up", ...ALL, "--yes", "--json");
  expect([failed.code, statuses(lastLine(failed.stdout))]).toEqual([
    1,
    { "app/dev": "skipped", "broken/dev": "failed", "lone/dev": "succeeded", "network/dev": "failed" },
  ]);
  expect(group.cloud().filter((id) => id !== "subnet-1")).toEqual(["lone-1"]);
  group.edit("network", NETWORK);
  group.edit("broken", "");
  await group.must("up", ...ALL, "--skip-preview");
  expect(group.cloud()).toEqual(["early-1", "host-1", "lone-1", "subnet-1", "vault-1", "zone-1"]);
});

test("a cycle is refused by name before any change, and drawn; a reference may be turned round", async () => {
  const group = await ledgerGroup({ a: `entry("a"); from("b");`, b: `from("a"); from("b");`, c: `entry("c");` });
  const refused = await group.run("up", ...ALL, "--skip-preview");
  expect([refused.code, group.cloud()]).toEqual([1, []]);
  expect(refused.stderr).toMatch(/cycle: ([ab])\/dev reads [ab]\/dev, which reads \1\/dev/);
  expect((await group.must("stack", "graph", ...ALL)).stdout).toMatch(/(    "[ab]\/dev" -> "[ab]\/dev";\n){2}}/);
  group.edit("a", `entry("a");`);
  await group.must("up", ...ALL, "--skip-preview");
  group.edit("a", `entry("a"); from("b");`);
  group.edit("b", "");
  expect((await group.must("preview", ...ALL, "--refresh")).output).toMatch(/a\/dev .*\(reads b\/dev\)/);
});

test("a reference that only an update comes to waits, and a preview that needs its source deployed is made again", async () => {
  const group = await ledgerGroup({
    eager: `module.exports = async () => ({ length: (await from("network").requireOutputValue("subnet")).length });`,
    late: `exports.seen = entry("late").id.apply(() => from("network").requireOutput("subnet"));`,
    network: `exports.subnet = entry("subnet", { hold: true }).id;`,
  });
  const running = group.start("up", ...ALL, "--yes");
  await waitUntil("both creates", () => group.cloud().length === 2);
  group.release();
  expect(await running.done).toMatchObject({ code: 0 });
  expect((await group.runIn("late", "stack", "output", "seen")).stdout).toBe("subnet-1\n");
  expect((await group.runIn("eager", "stack", "output", "length")).stdout).toBe("8\n");
});

test("a run that is killed can be run again", async () => {
  const group = await ledgerGroup({
    app: `entry("host", { value: from("network").getOutput("subnet"), hold: true });`,
    network: NETWORK,
  });
  const running = group.start("up", ...ALL, "--skip-preview");
  await waitUntil("the create", () => group.cloud().includes("host-1"));
  running.child.kill("SIGKILL");
  await running.done;
  group.release();
  const stopped = await group.run("up", ...ALL, "--yes");
  expect([stopped.code, stopped.output]).toEqual([1, expect.stringContaining("interrupted while it created")]);
  group.forget("host-1");
  await group.must("refresh", ...ALL, "--skip-preview", "--clear-pending-creates");
  await group.must("up", ...ALL, "--skip-preview");
  expect(group.cloud()).toEqual(["host-1", "subnet-1"]);
});

test("a terminal has one question, and shows the stacks that are running", async () => {
  const group = await ledgerGroup({ app: APP, network: `${NETWORK} entry("slow", { hold: true });` });
  const terminal = await openTerminal([...purlinCommand, "up", ...ALL], { cwd: group.dir, env: group.env });
  await terminal.waitFor("Perform this update of 2 stacks?");
  await terminal.type("yes\r");
  await terminal.waitFor(/0 of 2 stacks done\n +network\/dev .*creating slow/);
  group.release();
  expect((await terminal.waitFor("[exit 0]")).match(/Perform this|stacks done/g)).toHaveLength(1);
});

test("the Automation API previews, updates and destroys a group", async () => {
  const { LocalWorkspace, StackGroup, StackGroupError } = createRequire(join(repoRoot, "package.json"))(
    "purlin/automation",
  );
  const { dir, env: envVars, edit, cloud } = await ledgerGroup({ app: APP, network: NETWORK });
  const group = new StackGroup({ stackName: "dev", workDir: dir, envVars });
  expect(await group.graph()).toEqual([
    { name: "network/dev", folder: "network", reads: [] },
    { name: "app/dev", folder: "app", reads: ["network/dev"] },
  ]);
  const heard = new Set();
  const { stacks } = await group.up({ onEvent: (_event, stack) => heard.add(stack) });
  expect([stacks[1].outputs.host.value, [...heard]]).toEqual(["host-1", ["network/dev", "app/dev"]]);

  const network = await LocalWorkspace.selectStack({ stackName: "dev", workDir: join(dir, "network") }, { envVars });
  expect(await network.readers()).toEqual(["organization/app/dev"]);
  await expect(network.destroy()).rejects.toThrow("its outputs are read by organization/app/dev");
  await expect(group.up({ target: ["host"] })).rejects.toThrow("`target`");
  edit("network", "throw new Error('no');");
  const failure = await group.preview().catch((error) => error);
  expect([failure instanceof StackGroupError, failure.stacks.map(({ status }) => status)]).toEqual([
    true,
    ["failed", "skipped"],
  ]);
  await group.destroy();
  expect(cloud()).toEqual([]);
});

test("what cannot be meant for all stacks is refused, and a project without the stack is named", async () => {
  const group = await ledgerGroup({ app: "" });
  const errorOf = async (...args: string[]) => (await group.run("preview", "--all", ...args)).stderr;
  expect(await errorOf()).toContain("Pass --stack NAME");
  expect(await errorOf("--stack", "prdo")).toContain("has a stack named 'prdo'");
  expect(await errorOf("--stack", "dev", "--save-plan", "plan.json")).toContain("--save-plan is for one stack");
  mkdirSync(join(group.dir, "empty"));
  expect((await group.runIn("empty", "preview", ...ALL)).stderr).toContain("There is no Pulumi.yaml");
  group.write({
    "new/Pulumi.yaml": "name: new\nruntime: nodejs\n",
    "node_modules/x/Pulumi.yaml": "{",
    "template/Pulumi.yaml": "name: ${PROJECT}",
  });
  expect((await group.must("preview", ...ALL)).stderr).toContain("The project new in new has no stack dev");
  group.write({ "new/Pulumi.dev.yaml": "config: {}\n" });
  expect(await group.run("preview", ...ALL)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("purlin stack init dev"),
  });
  group.write({ "new/Pulumi.yaml": "name: app\nruntime: nodejs\n" });
  expect(await errorOf("--stack", "dev")).toContain("The projects in app and new both have the stack");
});
