import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Secret, UNKNOWN } from "@purlin/protocol/values";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { policyLauncher } from "../../../deploy/policy/src/index.js";
import { scratch, writeFiles } from "../../support/files.js";
import { condaPrefix } from "../../support/peers.js";
import { expectPackGuardsLifecycle, POLICED_PROGRAM } from "../../support/policy.js";
import { project } from "../../support/project.js";

let env: NodeJS.ProcessEnv;

beforeAll(async () => {
  env = { PATH: join(await condaPrefix("opa=1.17.0"), "bin") + delimiter + process.env.PATH };
});

async function openGate(files: Record<string, string>, config = {}, given = env, cwd = scratch()) {
  writeFiles(cwd, { "PulumiPolicy.yaml": "runtime: opa\n", "config.json": JSON.stringify(config), ...files });
  const stack = { project: "proj", stack: "dev", organization: "organization", config: { values: {}, secretKeys: [] } };
  const choice = { required: [], packs: ["."], packConfigs: ["config.json"] };
  const launch = policyLauncher({ ...stack, ...choice, cwd, env: given, dryRun: true, tags: {} });
  const gate = await launch({ address: "", onOutput: () => {} });
  onTestFinished(() => gate.close());
  return gate;
}

const disk = (properties: object, name = "a"): any => {
  const state = { urn: `urn:pulumi:dev::proj::lab:index:Disk::${name}`, type: "lab:index:Disk" };
  return { state, name, properties };
};
const brief = (violations) =>
  violations.map((found) => `${found.enforcementLevel} ${found.policyName}: ${found.message}`).sort();

test("a Rego pack guards every step", async () => {
  const rules = `package manners
    deny_rude contains "It is rude." if { input.type == "system:index:File"; input.content == "rude" }`;
  const files = { "index.js": POLICED_PROGRAM, "pack/PulumiPolicy.yaml": "runtime: opa\n", "pack/files.rego": rules };
  await expectPackGuardsLifecycle(project(files, { env }), "deny_rude", "--policy-pack", "pack");
});

test("rules take config, see secrets, and are put off only by the unknowns that they need", async () => {
  const rules = `package lab
    deny_big contains sprintf("%s is big", [input.__name]) if input.size > data.config.deny_big.most
    violation contains {"msg": "no owner"} if not input.tags.owner
    warn_other contains "other" if { input.type == "lab:index:Other"; input.size }
    deny_off contains "off" if true
    deny_zone := "bad zone" if input.properties.zone == "z"
    stack_deny contains {"msg": "many", "urn": input.resources[1].urn} if count(in_use) > 1
    in_use := [each | some each in input.resources; not each.spare]`;
  const gate = await openGate({ "lab/rules.rego": rules }, { deny_big: { most: 5 }, deny_off: "disabled" });
  const known = await gate.analyze(disk({ size: new Secret(9), zone: "z" }));
  expect(brief(known)).toEqual([
    "mandatory deny_big: a is big",
    "mandatory deny_zone: bad zone",
    "mandatory violation: no owner",
  ]);
  expect(brief(await gate.analyze(disk({ size: UNKNOWN, zone: "z" })))).toEqual([
    expect.stringMatching(/^advisory deny_big: Not checked yet/),
    "mandatory deny_zone: bad zone",
    "mandatory violation: no owner",
  ]);
  const pair = (properties) => gate.analyzeStack([disk({}), disk(properties, "b")]);
  expect(await pair({ colour: UNKNOWN })).toMatchObject([{ message: "many", urn: expect.stringMatching(/::b$/) }]);
  expect(await pair({ size: UNKNOWN })).toMatchObject([{ message: "many" }]);
  expect(await pair({ spare: UNKNOWN })).toMatchObject([{ enforcementLevel: "advisory" }]);
});

test("the syntax of before OPA 1.0 works", async () => {
  const gate = await openGate({ "old.rego": 'package lab\nwarn[msg] {\n  input.size > 1\n  msg := "old"\n}\n' });
  expect(brief(await gate.analyze(disk({ size: 2 })))).toEqual(["advisory warn: old"]);
});

test("a rule that cannot be evaluated fails", async () => {
  const gate = await openGate({ "a.rego": 'package lab\ndeny := "a" if input.size\ndeny := "b" if input.size\n' });
  await expect(gate.analyze(disk({ size: 1 }))).rejects.toThrow(/failed: .*a\.rego:\d+: .*multiple outputs/);
});

test.each([
  ["a syntax error", "package lab\n\ndeny contains x if {", /does not load[^]*a\.rego:3/],
  ["an unknown function", "package lab\ndeny contains x if x := nope(1)", /a\.rego:2[^]*nope/],
  ["a rule that only looks like a policy", "package lab\nwarn := 1\ndenyBig contains 1", /"denyBig" in .*a\.rego/],
  ["a policy that is a function", "package lab\nwarn := 1\ndeny(x) := x", /would never run/],
  ["no policy", "package lab\nallow := true", /has no policy/],
])("a pack with %s fails to start", async (_name, rules, message) => {
  await expect(openGate({ "a.rego": rules })).rejects.toThrow(message);
});

test("a missing opa is explained", async () => {
  await expect(openGate({}, {}, { PATH: scratch() })).rejects.toThrow("`opa` is not on PATH");
});

test("a pack loads what its rules can reach: data at any depth, and hidden and linked folders", async () => {
  const [common, cwd] = [scratch(), scratch()];
  writeFiles(common, { "linked.rego": 'package lab\ndeny contains "linked"' });
  symlinkSync(common, join(cwd, "common"));
  symlinkSync(".", join(cwd, "loop"));
  const files = {
    "a.rego": `package lab
      import data.limits.disk
      deny contains disk.message
      deny contains data.top
      deny contains data.config.deny.own`,
    ".shared/b.rego": 'package other\ndeny contains "hidden"',
    "load_test.rego": 'package lab\ndeny contains "load"',
    "a_test.rego": 'package lab_test\ndeny_input := {"size": 1}\ntest_it if true',
    "limits/disk/any.yaml": "message: nested",
    "more.json": '{ "top": "top" }',
    "config/data.json": '{ "deny": { "own": "own" } }',
    "fixtures/clash.json": "[1]",
  };
  const found = await (await openGate(files, { deny: { more: 1 } }, env, cwd)).analyze(disk({}));
  expect(found.map(({ message }) => message).sort()).toEqual(["hidden", "linked", "load", "nested", "own", "top"]);
});

test("a dangling link is not passed over", async () => {
  const cwd = scratch();
  symlinkSync("../nowhere", join(cwd, "common"));
  await expect(openGate({}, {}, env, cwd)).rejects.toThrow(/cannot be read whole.*common/);
});

test("a rule is broken under any reading of a name that a property shares, and in any shape", async () => {
  const rules = `package lab
    deny_fact contains "fact" if input.type == "lab:index:Disk"
    deny_property contains "property" if input.type == "ssd"
    deny_mixed contains "mixed" if { input.type == "lab:index:Disk"; input.name == "boot" }
    deny_neither contains "neither" if input.type == "hdd"
    deny_keyed[message] if message := "keyed"
    deny_parts.one contains "part"
    deny_parts.two contains "none" if false
    disks.deny contains "inner"
    stack_deny contains "stack" if input.resources[_].type == "lab:index:Disk"`;
  const gate = await openGate({ "a.rego": rules });
  const firstLines = (found) => found.map(({ message }) => message.split("\n")[0]).sort();
  for (const size of [1, UNKNOWN]) {
    const resource = disk({ type: "ssd", name: "boot", size });
    expect(firstLines(await gate.analyze(resource))).toEqual(["fact", "inner", "keyed", "mixed", "part", "property"]);
    expect(await gate.analyzeStack([resource])).toMatchObject([{ message: expect.stringContaining("Write __type") }]);
  }
});

test("an error in a built-in function fails a mandatory rule, and not an advisory one", async () => {
  const files = { "a.rego": 'package lab\ndeny contains "ssh" if to_number(input.port) == 22' };
  const range = disk({ port: "20-25" });
  await expect((await openGate(files)).analyze(range)).rejects.toThrow(/a\.rego:2: to_number/);
  expect(await (await openGate(files, { deny: "advisory" })).analyze(range)).toEqual([]);
});
