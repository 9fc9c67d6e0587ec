import { mkdtempSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { apiOf, item, pathOf } from "../test-support/api.js";
import { startTestServer } from "../test-support/server.js";
import { backUp, PRIMARY_KEYS, restore } from "./backup.js";
import { rotateMasterKey } from "./rotate-key.js";

function newStorage() {
  const data = mkdtempSync(join(tmpdir(), "purlin-server-"));
  onTestFinished(() => rmSync(data, { recursive: true, force: true }));
  return { data, cwd: data, env: {} };
}

async function serve(options) {
  const server = await startTestServer(options);
  onTestFinished(server.close);
  return { ...server, api: apiOf(server.url, server.token) };
}

test("the first start tells the administrator's token once, and the variable replaces it", async () => {
  const [storage, told] = [newStorage(), []];
  const options = { ...storage, env: { PURLIN_SERVER_ADMIN_TOKEN: "" }, onAdminToken: (token) => told.push(token) };
  await (await serve(options)).close();
  const second = await serve(options);
  expect(told).toHaveLength(1);
  await apiOf(second.url, told[0]).must("GET", "/api/team/members");
  await second.close();
  const third = await serve(storage);
  await third.api.must("GET", "/api/team/members");
  expect((await apiOf(third.url, told[0]).send("GET", "/api/user")).status).toBe(401);
  for (const name of ["purlin.db", "master.key"]) expect(statSync(join(storage.data, name)).mode & 0o077).toBe(0);
});

test.each([
  [{ host: "0.0.0.0" }, "server/exposed"],
  [{ host: "::", publicUrl: "https://purlin.example.com" }, "server/exposed"],
  [{ trustedProxies: ["10.0.0.1"] }, "server/invalid"],
  [{ trustedProxies: ["the proxy"], publicUrl: "https://purlin.example.com" }, "server/invalid"],
  [{ publicUrl: "http://purlin.example.com" }, "server/invalid"],
  [{ oidc: { issuer: "http://id.example.com", clientId: "a" } }, "server/invalid"],
  [{ tls: { certificateFile: "none", keyFile: "none" } }, "server/invalid"],
  [{ publicUrl: "https://purlin.example.com", env: { PURLIN_SERVER_ADMIN_TOKEN: "admin" } }, "server/invalid"],
  [{ database: "mysql://db" }, "server/invalid"],
])("refuses to start with %j", async (options, code) => {
  await expect(serve({ ...newStorage(), ...options })).rejects.toMatchObject({ code });
});

test("the master key rotates under a running server, and the old one then opens nothing", async () => {
  const storage = newStorage();
  const { api, close } = await serve(storage);
  await api.createStack("web/dev");
  const [ciphertext, update] = [await api.encrypt("web/dev", "hunter2"), await api.startUpdate("web/dev")];
  await expect(rotateMasterKey(storage, "master.key")).rejects.toThrow("in use");
  expect(await rotateMasterKey(storage, "second.key")).toBe(1);
  await api.createStack("web/later");
  await update.complete();
  await close();
  renameSync(join(storage.data, "second.key"), join(storage.data, "moved.key"));
  await expect(serve(storage)).rejects.toMatchObject({ code: "server/master-key" });
  await expect(serve({ ...storage, masterKey: "master.key" })).rejects.toMatchObject({ code: "server/master-key" });
  const again = await serve({ ...storage, masterKey: "moved.key" });
  expect(await again.api.decrypt("web/dev", ciphertext)).toBe("hunter2");
  await again.api.encrypt("web/later", "x");
});

test("a backup of a running server has every table, and is restored whole or not at all", async () => {
  const [storage, target] = [newStorage(), newStorage()];
  const { api, services } = await serve(storage);
  await api.createStack("web/dev");
  const ciphertext = await api.encrypt("web/dev", "hunter2");
  await (await api.startUpdate("web/dev")).create(item("in-flight"));
  const [file, damaged] = [join(storage.data, "backup"), join(storage.data, "damaged")];
  expect(await backUp(storage, file)).toBe(1);
  const tables = (await services.db.introspection.getTables()).map(({ name }) => name);
  expect(new Set(Object.keys(PRIMARY_KEYS))).toEqual(new Set(tables));

  const bytes = readFileSync(file);
  const withoutEnd = gzipSync(gunzipSync(bytes).toString().replace('["end"]\n', ""));
  for (const content of [bytes.subarray(0, -30), withoutEnd, gzipSync("{}"), "text"]) {
    writeFileSync(damaged, content);
    await expect(restore(target, damaged)).rejects.toMatchObject({ code: "server/backup" });
  }
  await expect(restore(storage, file)).rejects.toThrow("already run");
  await expect(backUp(newStorage(), file)).rejects.toThrow("No server has run");
  expect(await restore(target, file)).toBe(1);
  const restored = await serve({ ...target, masterKey: join(storage.data, "master.key") });
  expect(await restored.api.decrypt("web/dev", ciphertext)).toBe("hunter2");
  expect((await restored.api.exported("web/dev")).resources).toEqual([item("in-flight")]);
});

test("the data of schema 1 opens whole, and that of a later schema is refused", async () => {
  const storage = { ...newStorage(), masterKey: join(__dirname, "fixtures/schema-1.key") };
  const file = join(storage.data, "backup");
  writeFileSync(file, gzipSync(readFileSync(join(__dirname, "fixtures/schema-1.jsonl"))));
  await restore(storage, file);
  const { api, services, close } = await serve(storage);
  const [first, inFlight] = (await api.exported("web/dev")).resources.toReversed();
  expect([await api.decrypt("web/dev", first.outputs.password.ciphertext), inFlight]).toEqual([
    '"hunter2"',
    item("in-flight"),
  ]);
  expect((await api.must("GET", `${pathOf("web/dev")}/updates`)).updates).toHaveLength(2);
  expect((await api.must("GET", "/api/team/resources?q=first")).items).toHaveLength(1);
  for (const list of ["members", "grants", "trusts", "policies", "audit"]) {
    expect((await api.must("GET", `/api/team/${list}`)).items, list).not.toEqual([]);
  }
  await sql`insert into kysely_migration values ('9999', '2100-01-01')`.execute(services.db);
  await close();
  await expect(serve(storage)).rejects.toThrow("later version");
});
