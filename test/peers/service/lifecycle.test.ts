import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startTestServer } from "../../../server/src/test-support/server.js";
import { scratch } from "../../support/files.js";
import { adoptFlags, ledgerProgram, ledgerProject, UP } from "../../support/ledger.js";
import { startPostgres } from "../../support/postgres.js";
import { waitUntil } from "../../support/process.js";
import { startService } from "./support/services.js";
import { commandsOf } from "./support/site.js";

const NOW = "--yes --skip-preview";
const FIRST = `
  const a = entry("a", { value: new pulumi.Config().requireSecret("password") });
  entry("b", { value: a.id });
  exports.token = a.token;`;
const RENAMED = FIRST.replace(`("password") })`, `("password") }, { aliases: [{ name: "a" }] })`).replace(`"a"`, `"c"`);

describe.each([
  { name: "SQLite" },
  { name: "PostgreSQL", isPostgres: true },
  { name: "Pulumi's routes", pulumiRoutes: { journal: true } },
])("on $name", ({ isPostgres, pulumiRoutes }) => {
  let postgres, service;
  beforeAll(async () => {
    postgres = isPostgres ? await startPostgres() : undefined;
    const database = postgres && `postgres://admin@127.0.0.1:${postgres.port}/postgres?sslmode=disable`;
    service = await startService({ database, pulumiRoutes });
  });
  afterAll(async () => {
    await service?.close();
    await postgres?.stop();
  });

  test("a stack is made, changed, renamed, read by another, given other keys, and destroyed", async () => {
    const app = ledgerProject(FIRST, { env: service.env });
    const { must, json } = commandsOf(app);
    await must("stack init dev");
    await must("config set --secret password hunter2-in-config");
    expect(app.read("Pulumi.dev.yaml")).not.toMatch(/hunter2|encryptionsalt/);
    const printed = await must("up --yes --message first");
    if (!pulumiRoutes) expect(printed).toContain(`View live: ${service.url}/organization/proj/dev/updates/1`);
    expect(await must("stack export")).not.toMatch(/hunter2|made-by-the-provider/);

    app.write(ledgerProgram(RENAMED));
    await must(`up ${NOW}`);
    await must("stack rename prod");
    await must("preview --expect-no-changes");
    expect(app.cloud()).toEqual(["a-1", "b-1"]);
    expect((await json("stack history --json --show-secrets")).at(-1)).toMatchObject({
      message: "first",
      config: { "proj:password": { value: "hunter2-in-config" } },
      resourceChanges: { create: 3 },
    });

    app.write(ledgerProgram(`exports.read = new pulumi.StackReference("organization/proj/prod").getOutput("token");`));
    await must("stack init reader --no-select --copy-config-from prod");
    await must(`up ${NOW} --stack reader`);
    expect(await must("stack output read --show-secrets --stack reader")).toBe("made-by-the-provider");
    expect(await must("config get password --stack reader")).toBe("hunter2-in-config");

    const withPassphrase = commandsOf(app, { PULUMI_CONFIG_PASSPHRASE: "new" });
    await withPassphrase.must("stack change-secrets-provider passphrase");
    expect(app.read("Pulumi.prod.yaml")).toContain("encryptionsalt");
    await withPassphrase.must("stack change-secrets-provider service");
    expect(await must("config get password")).toBe("hunter2-in-config");
    expect(await must("stack export --version 1 --show-secrets")).toContain("made-by-the-provider");

    await must("stack rm reader --yes --force");
    await must(`destroy ${NOW} --remove`);
    expect([app.cloud(), await json("stack ls --json"), service.refused]).toEqual([[], [], []]);
  });

  test("a run that is killed has lost no step, and repeats none", async () => {
    const app = ledgerProject(`entry("held", { hold: true, value: entry("done").id });`, { env: service.env });
    const { must } = commandsOf(app);
    await must("stack init dev");
    const killed = app.start(...UP);
    await waitUntil("the second create", () => app.cloud().includes("held-1"));
    killed.child.kill("SIGKILL");
    await killed.done;
    if (pulumiRoutes) await must("cancel --yes");
    expect(await app.state()).toEqual({ ids: ["done-1"], pending: ["held"] });
    app.release();
    await must(`refresh ${NOW} ${adoptFlags("held-1").join(" ")}`);
    await must(`up ${NOW}`);
    expect(app.cloud()).toEqual(["done-1", "held-1"]);
  });
});

test("results that come while the server is away are saved when it is back, by this run or by the next", async () => {
  const data = scratch();
  let server = await startTestServer({ data });
  onTestFinished(() => server.close());
  const restart = async () => (server = await startTestServer({ data, port: Number(new URL(server.url).port) }));
  const env = { PULUMI_BACKEND_URL: server.url, PULUMI_ACCESS_TOKEN: server.token };

  async function interrupt(name: string, more = {}) {
    const app = ledgerProject(`entry("held", { hold: true });`, { env });
    await commandsOf(app).must(`stack init ${name}`);
    const running = commandsOf(app, more).run(`up ${NOW}`);
    await waitUntil("the create", () => app.cloud().length > 0);
    await server.close();
    app.release();
    return { app, running };
  }

  const patient = await interrupt("patient");
  await restart();
  expect(await patient.running).toMatchObject({ code: 0 });
  expect(await patient.app.state()).toEqual({ ids: ["held-1"], pending: [] });

  const { app, running } = await interrupt("hasty", { PURLIN_BACKEND_RETRY_SECONDS: "0.2" });
  const [, file] = /kept in (\S+)/.exec((await running).output) ?? [];
  expect(readFileSync(file, "utf8")).toMatch(/held-1/);
  expect(readFileSync(file, "utf8")).not.toMatch(/made-by-the-provider/);
  await restart();
  expect(await commandsOf(app).must(`up ${NOW}`)).toContain("Recovered the steps");
  expect([app.cloud(), existsSync(file)]).toEqual([["held-1"], false]);
  expect(await commandsOf(app).must("stack export --show-secrets")).toContain("made-by-the-provider");
  for (const name of readdirSync(data).filter((each) => each.includes("."))) {
    expect(readFileSync(join(data, name), "latin1")).not.toContain("made-by-the-provider");
  }
});
