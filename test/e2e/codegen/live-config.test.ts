import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { writeFiles } from "../../support/files.js";
import { compile, install, sdkProject } from "../../support/generated.js";
import { must } from "../../support/process.js";
import { cleanEnv } from "../../support/project.js";

const variables = { region: { type: "string" }, limit: { type: "integer" }, default: { type: "string" } };

const STACKS = `
import { setTimeout } from "node:timers/promises";
import { runtime } from "purlin";
import { LocalWorkspace } from "purlin/automation";
import { region } from "shop/config";
import * as vars from "shop/config/vars.js";

runtime.setAllConfig({ "shop:region": "set", "shop:limit": "{" });
const seen = { set: region };
const bothStarted = [];
async function program() {
  const first = region;
  await new Promise((resolve) => bothStarted.push(resolve) === 2 && bothStarted.forEach((go) => go()));
  const second = region;
  await setTimeout(1);
  seen[runtime.getStack()] = [first, second, vars.region];
}
await Promise.all(["east", "west"].map(async (stackName) => {
  const stack = await LocalWorkspace.createStack({ projectName: "app", stackName, program });
  await stack.setConfig("shop:region", { value: stackName });
  await stack.preview();
}));
console.log(JSON.stringify({ ...seen, after: region }));`;

test("a native ES module's imports of config follow the stack that is running", async () => {
  const dir = sdkProject();
  install(dir, "shop", bindSpec({ name: "shop", version: "1.0.0", config: { variables } }));
  writeFiles(dir, { "stacks.mjs": STACKS, "types.mts": 'import { limit } from "shop/config";\nlimit?.toFixed();' });
  const env = { ...cleanEnv(), PULUMI_HOME: dir, PULUMI_BACKEND_URL: `file://${dir}`, PULUMI_CONFIG_PASSPHRASE: "x" };
  const { stdout } = await must([process.execPath, "stacks.mjs"], { cwd: dir, env });
  const [east, west] = [Array(3).fill("east"), Array(3).fill("west")];
  expect(JSON.parse(stdout)).toEqual({ set: "set", east, west, after: "set" });
  expect(await compile(dir, ["types.mts"])).toBe("");
});
