import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { apiOf, fillIn, item, pathOf, secretMark, stateOf, toBase64 } from "../test-support/api.js";
import { startTestServer } from "../test-support/server.js";

const [PASSWORD, SETTING, OLD_ID, FOREIGN, PIN] = [
  "pass-7f3a9c1e",
  "setting-4b8d2e",
  "old-id-91c7aa",
  "foreign-55e0",
  "x9z",
];

async function serverWithSecrets() {
  const server = await startTestServer();
  onTestFinished(server.close);
  const api = apiOf(server.url, server.token);
  await api.createStack("web/dev");
  const secret = async (value) => secretMark({ ciphertext: await api.encrypt("web/dev", JSON.stringify(value)) });
  const setting = { string: await api.encrypt("web/dev", SETTING), secret: true, object: false };
  const update = await api.startUpdate("web/dev", { request: { config: { "web:key": setting } } });
  const resources = [
    item("copied", {
      inputs: { password: await secret(PASSWORD) },
      outputs: { url: `db://${PASSWORD}@h`, key: SETTING },
    }),
    item("short", { id: `pin-${PIN}`, inputs: { pin: await secret(PIN) }, outputs: { id: `pin-${PIN}` } }),
    item("changed", { id: OLD_ID, importID: OLD_ID, idHoldsSecret: true }),
    item("other-key", { id: FOREIGN, inputs: { name: secretMark({ ciphertext: "v1:a:b" }) } }),
    item("user", { id: `user/${PASSWORD}`, inputs: { of: OLD_ID } }),
  ];
  for (const resource of resources) await update.create(resource);
  await update.events(
    { sequence: 0, diagnosticEvent: { message: `refused ${PASSWORD}, ${toBase64(SETTING)} and ${PIN}` } },
    { sequence: 1, preludeEvent: { config: { "web:key": SETTING } } },
    { sequence: 2, stdoutEvent: { message: "shown", value: secretMark({ plaintext: '"shown-by-a-flag"' }) } },
    ...resources.map((it, index) => ({ sequence: 3 + index, resOutputsEvent: { metadata: { urn: it.urn, new: it } } })),
  );
  return { server, api, update };
}

test("a reader gets no secret by any route, during an update or after it", async () => {
  const { server, api, update } = await serverWithSecrets();
  const reader = apiOf(server.url, (await api.newToken("reader")).token);
  const paths = server.routes.filter(({ method }) => method === "GET").map(({ url }) => fillIn(url, update.id));
  const readAll = async () =>
    (await Promise.all(paths.map((path) => reader.send("GET", `${path}?q=shop`)))).map(({ text }) => text);
  const during = await readAll();
  await update.complete();
  const seen = [...during, ...(await readAll())].join("\n");
  expect(seen).toContain("db://[secret]@h");
  expect(seen).toContain('"id":"id-copied"');
  for (const text of [PASSWORD, SETTING, toBase64(SETTING), OLD_ID, FOREIGN, PIN, "shown-by-a-flag"]) {
    expect(seen).not.toContain(text);
    expect((await reader.must("GET", `/api/team/resources?q=${encodeURIComponent(text)}`)).items).toEqual([]);
  }
  expect((await api.exported("web/dev")).resources[1].id).toBe(`pin-${PIN}`);
});

test("a copy stays masked when its secret has changed, and a log when the server no longer has the key", async () => {
  const { server, api, update } = await serverWithSecrets();
  const reader = apiOf(server.url, (await api.newToken("reader")).token);
  const path = pathOf("web/dev");
  await update.complete();
  const preview = await api.startUpdate("web/dev", { kind: "preview" });
  await preview.events({ sequence: 0, diagnosticEvent: { message: `would use ${PASSWORD}` } });
  await preview.complete();

  const changed = { string: await api.encrypt("web/dev", "a-later-setting"), secret: true, object: false };
  await (await api.startUpdate("web/dev", { request: { config: { "web:key": changed } } })).complete("failed");
  for (const route of ["export", "export/1"]) {
    expect((await reader.send("GET", `${path}/${route}`)).text).not.toContain(SETTING);
  }

  for (const { revision } of (await api.must("GET", `${path}/revisions`)).revisions) {
    const { text } = await api.send("GET", `${path}/revisions/${revision}`);
    const state = JSON.parse(text.replaceAll('"ciphertext":"', '"ciphertext":"v1:other-key:'));
    await api.must("PUT", `${path}/revisions/${revision}`, { state, config: {} });
  }
  for (const { path: ofUpdate } of [update, preview]) {
    const { text } = await reader.send("GET", `${ofUpdate}/events`);
    expect(text).toContain("[secret]");
    for (const secret of [PASSWORD, SETTING]) expect(text).not.toContain(secret);
  }
});

test("no token, lease or secret reaches the database or the log in the clear", async () => {
  const { server, api, update } = await serverWithSecrets();
  const { token } = await api.newToken("reader");
  await api.decrypt("web/dev", await api.encrypt("web/dev", "only-encrypted"));
  await update.complete();
  const plain = stateOf(item("a", { outputs: { a: secretMark({ plaintext: '"not-encrypted"' }) } }));
  expect((await api.send("POST", `${pathOf("web/dev")}/import`, plain)).status).toBe(400);
  await api.send("POST", `${pathOf("web/dev")}/encrypt?code=in-a-query`, Buffer.from("not-json{"));
  const files = readdirSync(server.data).map((name) => readFileSync(join(server.data, name), "latin1"));
  const kept = [...files, ...server.logLines].join("\n");
  expect(JSON.parse(server.logLines.at(-1))).toMatchObject({ level: "info", actor: "admin", address: "127.0.0.1" });
  for (const text of [
    server.token,
    token,
    update.lease,
    "only-encrypted",
    "not-encrypted",
    "shown-by-a-flag",
    "in-a-query",
    "not-json",
  ]) {
    expect([kept.includes(text), kept.includes(toBase64(text))], text).toEqual([false, false]);
  }
});
