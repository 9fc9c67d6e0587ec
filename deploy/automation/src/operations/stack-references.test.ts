import { Secret } from "@purlin/protocol/values";
import { expect, test, vi } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { initStack } from "../stacks/manage.js";
import { Workspace } from "../workspace/index.js";
import { referencedOutputs } from "./stack-references.js";

vi.mock("node:crypto", async (importOriginal) => {
  const { withQuickKeys } = await import("../../../../test/support/quick-keys.js");
  return withQuickKeys(await importOriginal());
});

function workspaceOf(project, env) {
  const cwd = scratch();
  writeFiles(cwd, { "Pulumi.yaml": `name: ${project}\n` });
  return new Workspace({ cwd, env });
}

const outputsOfPlatform = (env) =>
  referencedOutputs(workspaceOf("app", env), "organization/platform/dev", { knowsStandIns: false });

test("a reference to a missing stack gives its full name, and is what to correct", async () => {
  await expect(outputsOfPlatform({ PULUMI_HOME: scratch() })).rejects.toMatchObject({
    problem: expect.stringContaining('A StackReference names the stack "organization/platform/dev"'),
    fix: expect.stringContaining("Correct the name in the reference"),
  });
});

test("a referenced stack with another passphrase opens with the variable that the error names", async () => {
  const env = { PULUMI_HOME: scratch(), PULUMI_CONFIG_PASSPHRASE: "of app" };
  const platform = await initStack(workspaceOf("platform", { ...env, PULUMI_CONFIG_PASSPHRASE: "of platform" }), "dev");
  const type = "pulumi:pulumi:Stack";
  const outputs = { token: new Secret("t") };
  const root = { urn: `urn:pulumi:dev::platform::${type}::platform-dev`, type, custom: false, inputs: {}, outputs };
  await platform.withLock({}, async (locked) =>
    locked.save({ resources: [root], pendingOperations: [] }, { secrets: await platform.stateSecrets(locked.state) }),
  );
  await expect(outputsOfPlatform(env)).rejects.toThrow("Add its passphrase to PURLIN_OTHER_PASSPHRASES");
  const others = "of network\r\nof platform\r\n";
  expect(await outputsOfPlatform({ ...env, PURLIN_OTHER_PASSPHRASES: others })).toEqual(outputs);
});
