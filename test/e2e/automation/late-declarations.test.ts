import { AsyncResource } from "node:async_hooks";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { project } from "../../support/project.js";

const load = createRequire(join(repoRoot, "package.json"));
const [{ LocalWorkspace }, system] = ["purlin/automation", "purlin/system"].map((name) => load(name));

test("an inline program keeps what it declares late, and deletes nothing while it may declare more", async () => {
  const { dir, env, home } = project({});
  const { PULUMI_BACKEND_URL, PULUMI_CONFIG_PASSPHRASE } = env;
  const path = join(dir, "tenant.txt");
  const declare = () => void new system.File("tenant", { path });
  const stack = await LocalWorkspace.createStack(
    { stackName: "dev", projectName: "proj", program: async () => void setTimeout(declare, 300) },
    { workDir: dir, pulumiHome: home, envVars: { PULUMI_BACKEND_URL, PULUMI_CONFIG_PASSPHRASE } },
  );
  await stack.up();
  expect(existsSync(path)).toBe(true);
  expect((await stack.up()).summary.resourceChanges).toEqual({ same: 2 });

  let polling;
  onTestFinished(() => clearInterval(polling));
  const poll = async () => void (polling = setInterval(() => {}, 100));
  await expect(stack.up({ program: poll })).rejects.toThrow(/left an interval behind/);
  expect(existsSync(path)).toBe(true);

  // As a client that the host opened calls back: outside the program.
  const declareOutside = AsyncResource.bind(declare);
  await expect(stack.up({ program: async () => declareOutside() })).rejects.toThrow(/outside any inline program/);
  expect(existsSync(path)).toBe(true);

  await stack.up({ program: async () => {} });
  expect(existsSync(path)).toBe(false);
});
