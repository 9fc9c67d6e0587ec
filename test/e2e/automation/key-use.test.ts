import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { project } from "../../support/project.js";

const load = createRequire(join(repoRoot, "package.json"));
const [purlin, { LocalWorkspace }] = ["purlin", "purlin/automation"].map((name) => load(name));
const WRONG = "Incorrect passphrase";

test("the key is asked for only where a secret is read, or could have to be stored", async () => {
  const { dir, env, home } = project();
  let token: unknown = "plain";
  const open = (passphrase: string) => {
    const envVars = { PULUMI_BACKEND_URL: env.PULUMI_BACKEND_URL, PULUMI_CONFIG_PASSPHRASE: passphrase };
    const inline = { stackName: "dev", projectName: "proj", program: async () => ({ token }) };
    return LocalWorkspace.createOrSelectStack(inline, { workDir: dir, pulumiHome: home, envVars });
  };
  const owner = await open("right");
  await owner.up();
  const stranger = await open("wrong");

  expect((await stranger.preview()).changeSummary).toEqual({ same: 1 });
  await expect(stranger.up()).rejects.toThrow(WRONG);
  await expect(stranger.refresh()).rejects.toThrow(WRONG);

  await owner.setConfig("password", { value: "hush-hush", secret: true });
  await expect(stranger.preview()).rejects.toThrow(WRONG);
  await expect(stranger.destroy()).rejects.toThrow(WRONG);
  await owner.removeConfig("password");

  token = purlin.secret("hush-hush");
  await owner.up();
  await expect(stranger.preview()).rejects.toThrow(WRONG);
  await expect(stranger.destroy()).rejects.toThrow(WRONG);

  token = "plain";
  await owner.up();
  const settled = await owner.exportStack();
  const pending = [{ type: "updating", resource: settled.deployment.resources[0] }];
  await owner.importStack({ ...settled, deployment: { ...settled.deployment, pending_operations: pending } });
  expect((await owner.exportStack()).deployment.pending_operations).toHaveLength(1);
  await expect(stranger.destroy()).rejects.toThrow(WRONG);

  await owner.importStack(settled);
  expect((await stranger.destroy()).summary.result).toBe("succeeded");
});
