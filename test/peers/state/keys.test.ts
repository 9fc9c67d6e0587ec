import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { pulumiCli } from "../../support/peers.js";
import { must, run } from "../../support/process.js";
import { project, purlinCommand } from "../../support/project.js";
import { startFakeGoogleKms, startFakeKeyVault } from "./support/fake-key-services.js";
import { AWS_ENV, startMoto, startVault } from "./support/servers.js";

async function vault() {
  return { ...(await startVault()), key: "hashivault://state" };
}

async function awsKms() {
  const server = await startMoto();
  const parameters = `region=us-east-1&awssdk=v2&endpoint=${server.url}&context_team=web`;
  return { ...server, env: AWS_ENV, key: `awskms://alias/state?${parameters}` };
}

test.each([
  ["hashivault", vault],
  ["awskms", awsKms],
])("Purlin and the Pulumi CLI read each other's %s keys after a rotation", async (_name, start) => {
  const { key, env, stop, rotate } = await start();
  onTestFinished(stop);
  const commands = [purlinCommand, [await pulumiCli()]];
  for (const [maker, reader] of [commands, commands.toReversed()]) {
    const app = project({}, { env: { ...env, PULUMI_CONFIG_PASSPHRASE: undefined } });
    const call = (command, ...args) => must([...command, ...args], { cwd: app.dir, env: app.env });
    await call(maker, "stack", "init", "dev", "--secrets-provider", key);
    await call(maker, "config", "set", "--secret", "password", "é ☃");
    await rotate();
    expect((await call(reader, "config", "get", "password")).stdout).toBe("é ☃\n");
  }
});

test.each([
  ["hashivault", vault, { VAULT_SERVER_TOKEN: "wrong" }],
  ["gcpkms", startFakeGoogleKms, { GOOGLE_OAUTH_ACCESS_TOKEN: "wrong" }],
  ["azurekeyvault", startFakeKeyVault, { AZURE_CLIENT_SECRET: "wrong" }],
])("a stack moves to %s and back, and wrong credentials change nothing", async (_name, start, wrongEnv) => {
  const { key, env, stop } = await start();
  onTestFinished(stop);
  const app = project({}, { env });
  await app.must("stack", "init", "dev");
  await app.must("config", "set", "--secret", "password", "hunter2");
  const before = app.read("Pulumi.dev.yaml");
  const change = ["stack", "change-secrets-provider"];
  const refused = await run([...purlinCommand, ...change, key], { cwd: app.dir, env: { ...app.env, ...wrongEnv } });
  expect(refused.stderr).toContain(`Could not use the key ${key}`);
  expect(app.read("Pulumi.dev.yaml")).toBe(before);

  await app.must(...change, key);
  expect(app.read("Pulumi.dev.yaml")).not.toContain("encryptionsalt");
  app.env.PULUMI_CONFIG_PASSPHRASE = "another";
  await app.must(...change, "passphrase");
  expect(app.read("Pulumi.dev.yaml")).not.toContain("encryptedkey");
  expect((await app.must("config", "get", "password")).stdout).toBe("hunter2\n");
});

test("a stack opens after Key Vault rotates its key, whether or not its URL names the version", async () => {
  const { key, env, stop, rotate, forbidListing } = await startFakeKeyVault();
  onTestFinished(stop);
  const app = project({}, { env });
  await app.must("stack", "init", "dev", "--secrets-provider", key);
  await app.must("config", "set", "--secret", "password", "hunter2");
  const pinned = app.read("Pulumi.dev.yaml");
  const unpinned = pinned.replace(/(keys\/state)\/\w{32}/, "$1");
  expect(unpinned).not.toBe(pinned);
  const passwordWith = async (file) => {
    app.write({ "Pulumi.dev.yaml": file });
    return (await app.run("config", "get", "password")).output;
  };
  rotate();
  expect(await passwordWith(unpinned)).toBe("hunter2\n");
  forbidListing();
  expect(await passwordWith(unpinned)).toContain("add /VERSION");
  expect(await passwordWith(pinned)).toBe("hunter2\n");
});

test("the Pulumi CLI works on a stack whose key Purlin has changed, and an old file does not undo that", async () => {
  const app = project({});
  await app.must("stack", "init", "dev");
  await app.must("config", "set", "--secret", "password", "hunter2");
  const stale = app.read("Pulumi.dev.yaml");
  const file = join(app.dir, "passphrase.txt");
  const input = "two\nlines \n";
  app.write({ "passphrase.txt": input });
  const change = [...purlinCommand, "stack", "change-secrets-provider", "passphrase"];
  await must(["sh", "-c", `"$@" < passphrase.txt`, "sh", ...change], { cwd: app.dir, env: app.env });

  const env = { ...app.env, PULUMI_CONFIG_PASSPHRASE: undefined, PULUMI_CONFIG_PASSPHRASE_FILE: file };
  const pulumi = async (...args) => must([await pulumiCli(), ...args], { cwd: app.dir, env });
  expect((await pulumi("config", "get", "password")).stdout).toBe("hunter2\n");
  await pulumi("stack", "export", "--show-secrets", "--file", "export.json");
  await pulumi("stack", "import", "--file", "export.json");
  app.write({ "Pulumi.dev.yaml": stale });
  expect((await app.run("config", "set", "--secret", "other", "x")).output).toContain("Incorrect passphrase");
});
