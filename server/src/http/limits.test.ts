import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiOf, fillIn, item, pathOf, stateOf } from "../test-support/api.js";
import { startTestServer, type TestServer } from "../test-support/server.js";
import { FAILURES_PER_ADDRESS } from "./failed-sign-ins.js";

const MEGABYTE = 2 ** 20;
const GZIP = { "content-encoding": "gzip" };
const IMPORT = `${pathOf("web/dev")}/import`;

let server: TestServer;
let api: ReturnType<typeof apiOf>;

const stateOfSize = (bytes: number) =>
  Buffer.from(JSON.stringify(stateOf(item("a", { inputs: { a: "a".repeat(bytes) } }))));

beforeAll(async () => {
  server = await startTestServer({
    maxStateMegabytes: 2,
    trustedProxies: ["127.0.0.1"],
    publicUrl: "https://purlin.example.com",
  });
  api = apiOf(server.localUrl, server.token);
  await api.createStack("web/dev");
});
afterAll(() => server.close());

test("a body past the limit is refused, zipped or not, and large ones under it take turns", async () => {
  const gigabyte = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MEGABYTE))));
  const refused = await Promise.all([
    api.send("POST", IMPORT, stateOfSize(3 * MEGABYTE)),
    ...[1, 2, 3].map(() => api.send("POST", IMPORT, gigabyte, GZIP)),
    api.send("POST", "/api/team/tokens", gzipSync(stateOfSize(1.5 * MEGABYTE)), GZIP),
  ]);
  expect(refused.map(({ body }) => body.code)).toEqual([413, 413, 413, 413, 413]);
  await Promise.all([1, 2, 3].map(() => api.must("POST", IMPORT, gzipSync(stateOfSize(1.5 * MEGABYTE)), GZIP)));
});

test("a malformed request gets a 4xx answer and changes nothing", async () => {
  const update = await api.startUpdate("web/dev");
  const snapshot = async () => [
    await api.exported("web/dev"),
    await api.must("GET", "/api/user/stacks"),
    await api.must("GET", update.path),
  ];
  const before = await snapshot();
  const notJson = ["{", "\0", "[".repeat(5000)].map((text) => Buffer.from(text));
  const wrongFields = {
    version: "3",
    entries: [{ kind: 1, sequenceID: 1, state: { urn: 1 } }],
    events: 1,
    stackName: "../a",
  };
  const bodies = [
    ...notJson,
    null,
    [],
    "text",
    { ...wrongFields, tags: 1, config: 1, newName: "a/b", groups: 1, secretName: 1 },
  ];
  for (const { method, url, access } of server.routes.filter((route) => route.body)) {
    const path = fillIn(url, update.id);
    const client = access === "lease" ? update.leased : api;
    const answers = await Promise.all(bodies.map((body) => client.send(method, path, body)));
    expect(
      answers.map(({ status }) => status),
      `${method} ${url}`,
    ).toEqual(bodies.map(() => 400));
  }
  const others = await Promise.all([
    api.send("POST", IMPORT, Buffer.from("not gzip"), GZIP),
    api.send("POST", IMPORT, stateOf(), { "content-encoding": "br" }),
    api.send("POST", IMPORT, stateOf(), { "content-type": "text/xml" }),
    ...["%zz", "a%00b", "dev/export/1e9", "dev/updates?pageSize=-1", "dev/update/%00"].map((end) =>
      api.send("GET", pathOf(`web/${end}`)),
    ),
    ...["since=soon", "after=x", "actor=a&actor=b", "stack=web", "action=udpate"].map((query) =>
      api.send("GET", `/api/team/audit?${query}`),
    ),
  ]);
  expect(others.map(({ body }) => body.code)).toEqual([400, 415, 415, ...Array(10).fill(400)]);
  expect(await snapshot()).toEqual(before);
});

test("a flood of failed sign-ins is refused and stays out of the audit log, while valid tokens work", async () => {
  const from = (address: string) => ({ "x-forwarded-for": `10.0.0.9, ${address}` });
  const guess = async (address: string) =>
    (await apiOf(server.localUrl, "guess").send("GET", "/api/user", undefined, from(address))).status;
  const statuses = [];
  for (let tries = 0; tries < FAILURES_PER_ADDRESS + 5; tries++) statuses.push(await guess("192.0.2.1"));
  expect(statuses).toEqual([...Array(FAILURES_PER_ADDRESS).fill(401), ...Array(5).fill(429)]);
  expect((await api.audit("action=refusal")).filter(({ address }) => address === "192.0.2.1")).toHaveLength(
    FAILURES_PER_ADDRESS,
  );
  expect(await guess("192.0.2.2")).toBe(401);
  await api.must("GET", "/api/user", undefined, from("192.0.2.1"));
});

test("metrics count requests by route, and name no stack", async () => {
  const { text } = await api.send("GET", "/metrics");
  expect(text).toContain(
    'purlin_request_seconds_count{method="POST",route="/api/stacks/:org/:project",status="200"} 1',
  );
  expect(text).toContain("purlin_stacks 1");
  expect(text).not.toContain("web/dev");
});
