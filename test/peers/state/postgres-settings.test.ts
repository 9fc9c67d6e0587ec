import { chmodSync, chownSync, copyFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openStore } from "../../../deploy/state/src/stores/open.js";
import { contextWith } from "../../../deploy/state/src/test-support/stacks.js";
import { scratch, writeFiles } from "../../support/files.js";
import { startPostgres } from "../../support/postgres.js";
import { waitUntil } from "../../support/process.js";
import { makeCertificate } from "./support/fake-server.js";

const RULES = `
  hostssl   all secure 127.0.0.1/32 trust
  hostnossl all plain  127.0.0.1/32 trust
  host      all locked 127.0.0.1/32 scram-sha-256
  host      all admin  127.0.0.1/32 trust
`;
let server, certificate, stranger;
const home = scratch();

async function outcomeOf(url, env = {}) {
  const variables = { HOME: home, PGHOST: "127.0.0.1", PGPORT: String(server.port), PGDATABASE: "postgres", ...env };
  try {
    const store = await openStore(url, contextWith(variables));
    await store.list("").finally(() => store.close());
    return "connected";
  } catch (error) {
    return error.message;
  }
}

beforeAll(async () => {
  [server, certificate, stranger] = await Promise.all([
    startPostgres(),
    makeCertificate("db.test"),
    makeCertificate("a.test"),
  ]);
  await server.query("create user secure; create user plain; create user locked password 'a:b'");
  expect(await outcomeOf("postgres://admin@?sslmode=prefer")).toBe("connected");
  expect(await outcomeOf("postgres://admin@")).toContain("does not support SSL");

  const data = await server.query("show data_directory");
  const { uid, gid } = statSync(data);
  for (const [from, name] of [
    [certificate.file, "server.crt"],
    [certificate.keyFile, "server.key"],
  ]) {
    copyFileSync(from, join(data, name));
    chownSync(join(data, name), uid, gid);
  }
  writeFileSync(join(data, "pg_hba.conf"), RULES);
  await server.query("alter system set ssl = on");
  await server.query("select pg_reload_conf()");
  await waitUntil("TLS", async () => (await server.query("show ssl")) === "on");
});
afterAll(() => server?.stop());

test.each([
  ["disable", "connected", "no encryption"],
  ["allow", "connected", "connected"],
  ["prefer", "connected", "connected"],
  ["require", "SSL encryption", "connected"],
  ["verify-ca", "self-signed", "self-signed"],
])("sslmode=%s, for a user who may not have TLS and one who must", async (mode, plain, secure) => {
  expect(await outcomeOf(`postgres://plain@?sslmode=${mode}`)).toContain(plain);
  expect(await outcomeOf("postgres://secure@", { PGSSLMODE: mode })).toContain(secure);
});

test("a root certificate is checked, and with verify-full the host's name too", async () => {
  const trusting = { PGSSLROOTCERT: certificate.file };
  expect(await outcomeOf("postgres://secure@?sslmode=verify-ca", trusting)).toBe("connected");
  expect(await outcomeOf("postgres://secure@?sslmode=verify-full", trusting)).toContain("altnames");
  expect(await outcomeOf("postgres://secure@db.test?sslmode=verify-full&hostaddr=127.0.0.1", trusting)).toBe(
    "connected",
  );
  expect(await outcomeOf("postgres://secure@", { PGSSLROOTCERT: stranger.file })).toContain("self-signed");
  const otherHome = scratch();
  writeFiles(otherHome, { ".postgresql/root.crt": certificate.tls.cert });
  expect(await outcomeOf("postgres://secure@?sslmode=verify-ca", { HOME: otherHome })).toBe("connected");
});

test("a password file and a service file are read", async () => {
  writeFiles(home, {
    ".pgpass": "# team\nother:*:*:locked:wrong\n127.0.0.1:*:postgres:locked:a\\:b\n",
    ".pg_service.conf": "[other]\nuser=nobody\n[team]\nuser=locked\n",
  });
  chmodSync(join(home, ".pgpass"), 0o600);
  expect(await outcomeOf("postgres://?service=team", { PGUSER: "nobody" })).toBe("connected");
  expect(await outcomeOf("postgres://locked@", { PGPASSWORD: "wrong" })).toContain("authentication failed");
  expect(await outcomeOf("postgres://", { PGSERVICE: "missing" })).toContain("is not defined");
});

test("hosts are tried in turn, and a read-only one is passed over on request", async () => {
  const url = `postgres://admin@127.0.0.1:1,127.0.0.1:${server.port}?target_session_attrs=read-write`;
  expect(await outcomeOf(url)).toBe("connected");
  const readOnly = { PGOPTIONS: "-c default_transaction_read_only=on", PGTARGETSESSIONATTRS: "primary" };
  expect(await outcomeOf("postgres://admin@", readOnly)).toContain("read-only");
});

test("an object of several pieces comes back whole, and one past the server's limit is refused", async () => {
  const store = await openStore(`postgres://admin@127.0.0.1:${server.port}/postgres`, contextWith({ HOME: home }));
  const bytes = Buffer.alloc(26_000_001, "seven b");
  const revision = await store.put("a", bytes);
  const stored = await store.get("a");
  expect([stored.bytes.equals(bytes), stored.revision]).toEqual([true, revision]);
  await expect(store.put("a", Buffer.allocUnsafe(800_000_000))).rejects.toThrow("PULUMI_DIY_BACKEND_GZIP");
  await store.close();
});
