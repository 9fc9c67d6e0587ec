import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../support/process.js";
import { project, purlinCommand } from "../../support/project.js";

test("a first run needs no login and no passphrase, and the config commands take input as Pulumi's do", async () => {
  const app = project({}, { env: { PULUMI_BACKEND_URL: undefined, PULUMI_CONFIG_PASSPHRASE: undefined } });
  const piped = (input: string, ...args: string[]) =>
    run([...purlinCommand, ...args], { cwd: app.dir, env: app.env, input });
  const printed = async (...args: string[]) => (await app.must(...args)).stdout;
  expect((await app.must("stack", "init", "dev")).stderr).toContain(join(app.home, "passphrases"));
  expect(await printed("whoami", "--verbose")).toContain(`Backend URL: file://${app.home}`);

  expect(await piped("BEGIN\nabc\n\nEND\n\n", "config", "set", "--secret", "cert")).toMatchObject({
    code: 0,
    output: "",
  });
  await app.must("config", "set", "offset", "--", "-5");
  await app.must("config", "set-all", "--path", "--plaintext", 'tags["a=b"]=c=d', "--plaintext", "gone=1");
  await app.must("config", "set", "--type", "float", "ratio", "0.5");
  await app.must("config", "rm", "gone");
  expect(await printed("config")).toMatch(/cert +\[secret\]\noffset +-5\nratio +0.5\ntags +\{"a=b":"c=d"\}\n$/);

  expect((await piped(" \n", "stack", "change-secrets-provider", "passphrase")).stderr).toContain("is blank");
  expect((await piped("chosen\n", "stack", "change-secrets-provider", "passphrase")).code).toBe(0);
  expect((await app.run("config", "get", "cert")).stderr).toContain("Set PULUMI_CONFIG_PASSPHRASE");
  app.env.PULUMI_CONFIG_PASSPHRASE = "chosen";
  expect(JSON.parse(await printed("config", "get", "cert", "--json"))).toEqual({
    value: "BEGIN\nabc\n\nEND\n",
    secret: true,
  });
});
