import { join } from "node:path";
import { backUp, restore } from "@purlin/server/operations/backup";
import { rotateMasterKey } from "@purlin/server/operations/rotate-key";
import { apiOf, item } from "@purlin/server/test-support/api";
import { describeDatabaseContract } from "@purlin/server/test-support/database-contract";
import { startTestServer } from "@purlin/server/test-support/server";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { scratch } from "../../support/files.js";
import { startPostgres } from "../../support/postgres.js";
import { waitUntil } from "../../support/process.js";
import { startVault } from "../state/support/servers.js";

let postgres: Awaited<ReturnType<typeof startPostgres>>;

async function newDatabase(name: string) {
  await postgres.query(`create database ${name}`);
  return `postgres://${postgres.user}@127.0.0.1:${postgres.port}/${name}`;
}

async function serve(options) {
  const server = await startTestServer(options);
  onTestFinished(server.close);
  return apiOf(server.url, server.token);
}

beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.stop());

describeDatabaseContract("PostgreSQL, with two replicas that start together", async () => {
  const options = { database: await newDatabase("contract"), masterKey: join(scratch(), "master.key") };
  return Promise.all([startTestServer(options), startTestServer(options)]);
});

test("a backup moves a server from SQLite to PostgreSQL and back, and its master key to Vault", async () => {
  const vault = await startVault();
  onTestFinished(vault.stop);
  const [cwd, file] = [scratch(), join(scratch(), "backup")];
  const onDisk = { data: scratch(), cwd, env: vault.env };
  const first = await serve(onDisk);
  await first.createStack("web/dev");
  const ciphertext = await first.encrypt("web/dev", "hunter2");
  await (await first.startUpdate("web/dev")).create(item("in-flight"));
  await backUp(onDisk, file);

  const shared = { database: await newDatabase("moved"), cwd, env: vault.env };
  await restore(shared, file);
  const second = await serve(shared);
  await rotateMasterKey(shared, "hashivault://state");
  await second.createStack("web/later");
  await backUp(shared, file);

  const again = { data: scratch(), cwd, env: vault.env };
  expect(await restore(again, file)).toBe(2);
  const third = await serve({ ...again, masterKey: "hashivault://state" });
  expect(await third.decrypt("web/dev", ciphertext)).toBe("hunter2");
  expect((await third.exported("web/dev")).resources).toEqual([item("in-flight")]);
  expect(await third.audit("action=stack.create")).toHaveLength(2);
});

test("a server is unhealthy while its database is down, and an update goes on afterwards", async () => {
  const api = await serve({ database: await newDatabase("outage") });
  await api.createStack("web/dev");
  const update = await api.startUpdate("web/dev");
  await postgres.stop();
  expect([(await api.send("GET", "/health")).status, (await api.send("GET", "/api/user")).status]).toEqual([503, 503]);
  await postgres.crashAndRestart();
  await waitUntil("health", async () => (await api.send("GET", "/health")).status === 200);
  await update.create(item("a"));
  await update.complete();
});
