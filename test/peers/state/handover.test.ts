import { expect, onTestFinished, test } from "vitest";
import { ledgerProgram, ledgerProject, UP } from "../../support/ledger.js";
import { pulumiCli } from "../../support/peers.js";
import { must, run, start, waitUntil } from "../../support/process.js";
import { publishedSdk, purlinCommand } from "../../support/project.js";
import { AWS_ENV, AZURE_ENV, azureUrl, s3Url, startAzurite, startMinio } from "./support/servers.js";

const program = (count: number) => `
  const password = new pulumi.Config().requireSecret("password");
  for (let i = 0; i < ${count}; i++) entry("e" + i, { value: { password, nested: pulumi.secret([password]) } });
  exports.password = password;`;

async function onServer(startServer, url, env) {
  const server = await startServer();
  onTestFinished(server.stop);
  return { ...env, PULUMI_BACKEND_URL: url(server.port, "team/infra") };
}

test.each([
  ["S3", () => onServer(startMinio, s3Url, AWS_ENV)],
  ["Azure, with gzip", () => onServer(startAzurite, azureUrl, { ...AZURE_ENV, PULUMI_DIY_BACKEND_GZIP: "true" })],
  ["disk, in the legacy layout", () => ({ PULUMI_DIY_BACKEND_LEGACY_LAYOUT: "true" })],
])("a stack on %s passes from the Pulumi CLI to Purlin and back", async (_name, prepare) => {
  const app = ledgerProject(program(1), { env: await prepare(), pulumiSdk: publishedSdk });
  const pulumi = [await pulumiCli()];
  const call = async (command, ...args) => (await must([...command, ...args], { cwd: app.dir, env: app.env })).stdout;
  await call(pulumi, "stack", "init", "dev");
  await call(pulumi, "config", "set", "--secret", "password", "first");
  await call(pulumi, ...UP);

  await app.must("preview", "--expect-no-changes");
  await app.must("config", "set", "--secret", "password", "second");
  app.write(ledgerProgram(program(2)));
  await app.must(...UP);

  await call(pulumi, ...UP, "--expect-no-changes");
  expect(await call(pulumi, "stack", "output", "password", "--show-secrets")).toBe("second\n");
  for (const command of [pulumi, purlinCommand]) {
    expect(JSON.parse(await call(command, "stack", "history", "--json"))).toHaveLength(3);
  }
  expect(await app.state()).toEqual({ ids: ["e0-1", "e1-1"], pending: [] });
});

test("Purlin and the Pulumi CLI respect each other's locks", async () => {
  const commands = [purlinCommand, [await pulumiCli()]];
  for (const [holder, rival] of [commands, commands.toReversed()]) {
    const app = ledgerProject(`entry("held", { hold: true });`, { pulumiSdk: publishedSdk });
    const options = { cwd: app.dir, env: app.env };
    await app.must("stack", "init", "dev");
    const holding = start([...holder, ...UP], options);
    await waitUntil("the held create", () => app.cloud().length > 0 || holding.child.exitCode !== null);
    const blocked = await run([...rival, ...UP], options);
    app.release();
    expect((await holding.done).code, holding.soFar()).toBe(0);
    expect(blocked.output).toContain(`pid ${holding.child.pid}`);
    expect(app.cloud()).toEqual(["held-1"]);
  }
});
