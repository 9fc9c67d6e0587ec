// The packaged Pulumi CLI saves checkpoints. A later one, from PULUMI_PEER_BIN, sends its journal.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { scratch } from "../../support/files.js";
import { ENTRY_TYPE, ledgerProgram, ledgerProject, REFRESH, UP } from "../../support/ledger.js";
import { pulumiCli } from "../../support/peers.js";
import { startPostgres } from "../../support/postgres.js";
import { must, run, waitUntil } from "../../support/process.js";
import { publishedSdk, purlinCommand } from "../../support/project.js";
import { startServerProcess } from "../../support/server.js";

let server: Awaited<ReturnType<typeof startServerProcess>>;

const urn = (stack: string, name: string) => `urn:pulumi:${stack}::proj::${ENTRY_TYPE}::${name}`;

async function onPulumi(body: string, stack: string) {
  const env = { ...server.env, PULUMI_DISABLE_REGISTRY_RESOLVE: "true" };
  const app = ledgerProject(body, { env, pulumiSdk: publishedSdk, command: [await pulumiCli()] });
  await app.must("login", server.url);
  await app.must("stack", "init", stack);
  const print = async (...args: string[]) => (await app.must(...args)).stdout.trim();
  const purlin = async (...args: string[]) =>
    (await must([...purlinCommand, ...args], { cwd: app.dir, env: app.env })).stdout;
  return { ...app, print, purlin };
}

describe.each(["SQLite", "PostgreSQL"])("on %s", (database) => {
  let postgres: Awaited<ReturnType<typeof startPostgres>> | undefined;
  beforeAll(async () => {
    postgres = database === "PostgreSQL" ? await startPostgres() : undefined;
    const flags = postgres ? ["--database", `postgres://${postgres.user}@127.0.0.1:${postgres.port}/postgres`] : [];
    server = await startServerProcess(["--data", scratch(), ...flags]);
  });
  afterAll(async () => {
    await server?.stop();
    await postgres?.stop();
  });

  test("the Pulumi CLI runs its stack, config and state commands, and hands the stack to Purlin and back", async () => {
    const program = (names: string[]) => `
    const password = new pulumi.Config().requireSecret("password");
    for (const name of ${JSON.stringify(names)}) entry(name, { value: password });
    exports.password = password;`;
    const app = await onPulumi(program(["a", "b"]), "dev");
    expect(await app.print("whoami")).toMatch(/^(admin|organization)$/);
    expect((await app.run("stack", "init", "dev")).output).toContain("already exists");
    await app.must("config", "set", "--secret", "password", "first");
    await app.must("up", "--yes", "--message", "by Pulumi");
    await app.must("stack", "tag", "set", "team", "web");
    expect(JSON.parse(await app.print("stack", "ls", "--json", "--tag", "team=web"))).toMatchObject([
      { name: "dev", resourceCount: 4 },
    ]);
    await app.must("config", "rm", "password");
    await app.must("config", "refresh", "--force");
    expect(await app.print("config", "get", "password")).toBe("first");

    await app.purlin("config", "set", "--secret", "password", "second");
    app.write(ledgerProgram(program(["a", "b", "c"])));
    await app.purlin(...UP);
    await app.must(...UP, "--expect-no-changes");
    expect(JSON.parse(await app.print("stack", "history", "--json")).at(-1)).toMatchObject({
      message: "by Pulumi",
      resourceChanges: { create: 3 },
    });

    app.forget("c-1");
    await app.must(...REFRESH);
    await app.must("stack", "export", "--version", "1", "--file", "first.json");
    await app.must("state", "delete", urn("dev", "b"), "--yes");
    expect(await app.state()).toEqual({ ids: ["a-1"], pending: [] });
    await app.must("stack", "import", "--file", "first.json");
    await app.must("stack", "rename", "prod");
    expect((await app.resources()).at(-1).urn).toMatch(/^urn:pulumi:prod::/);
    expect(await app.print("stack", "output", "password", "--show-secrets")).toBe("first");
    expect(await app.purlin("stack", "output", "password", "--show-secrets")).toBe("first\n");

    expect((await app.run("stack", "rm", "--yes")).output).toContain("still has resources");
    await app.must("destroy", "--yes", "--skip-preview");
    expect(app.cloud()).toEqual([]);
    await app.must("stack", "rm", "--yes");
    expect(await server.api.audit("action=secret.decrypt")).not.toEqual([]);
  });

  test("a Pulumi CLI that is killed keeps its steps, and holds the stack until it is cancelled", async () => {
    const app = await onPulumi(`entry("held", { hold: true, value: entry("made").id });`, "killed");
    const { child } = app.start(...UP);
    await waitUntil("the held create", () => app.cloud().length === 2 || child.exitCode !== null);
    child.kill("SIGKILL");
    app.release();
    expect((await run([...purlinCommand, ...UP], { cwd: app.dir, env: app.env })).output).toMatch(/locked|held/);
    await app.must("cancel", "--yes");
    expect(await app.state()).toEqual({ ids: ["made-1"], pending: ["held"] });
    await app.purlin(...REFRESH, "--clear-pending-creates");
  });
});
