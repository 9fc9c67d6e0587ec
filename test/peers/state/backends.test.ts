import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { openBackend } from "../../../deploy/state/src/backend/index.js";
import { openStore } from "../../../deploy/state/src/stores/open.js";
import { describeStoreContract } from "../../../deploy/state/src/test-support/store-contract.js";
import { contextWith, newStack } from "../../../deploy/state/src/test-support/stacks.js";
import { startPostgres } from "../../support/postgres.js";
import { GOOGLE_TOKEN, startFakeGcs } from "./support/fake-gcs.js";
import { startFlakyProxy } from "./support/flaky-proxy.js";
import { AWS_ENV, AZURE_ENV, azureUrl, BUCKET, s3Url, startAzurite, startMinio } from "./support/servers.js";

// The clients run in this process and read these for themselves.
vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
vi.stubEnv("METADATA_SERVER_DETECTION", "none");
vi.stubEnv("NO_PROXY", "127.0.0.1");

const BACKENDS = [
  {
    name: "s3",
    start: startMinio,
    url: s3Url,
    env: () => AWS_ENV,
    wrongEnv: { AWS_SECRET_ACCESS_KEY: "wrong" },
  },
  {
    name: "azblob",
    start: startAzurite,
    url: azureUrl,
    env: () => AZURE_ENV,
    wrongEnv: { AZURE_STORAGE_KEY: "d3Jvbmc=" },
  },
  {
    name: "gs",
    start: startFakeGcs,
    url: (_port, folder) => `gs://${BUCKET}/${folder}`,
    env: (port) => ({ STORAGE_EMULATOR_HOST: `127.0.0.1:${port}`, GOOGLE_OAUTH_ACCESS_TOKEN: GOOGLE_TOKEN }),
    wrongEnv: { GOOGLE_OAUTH_ACCESS_TOKEN: "wrong" },
  },
  {
    name: "postgres",
    start: startPostgres,
    url: (port, table) => `postgres://127.0.0.1:${port}/postgres?sslmode=disable&table=${BUCKET}_${table}`,
    env: () => ({ PGUSER: "admin" }),
    wrongEnv: { PGUSER: "stranger" },
  },
];

describe.each(BACKENDS)("$name", ({ name, start, url, env, wrongEnv }) => {
  let server, proxy;
  let folders = 0;
  beforeAll(async () => {
    server = await start();
    proxy = await startFlakyProxy(server.port);
  });
  afterAll(async () => {
    proxy?.stop();
    await server?.stop();
  });

  describeStoreContract(name, {
    open: () => openStore(url(proxy.port, `t${folders++}`), contextWith(env(proxy.port))),
    faults: { dropEvery: (count) => proxy.dropEvery(count) },
  });

  test("wrong credentials and a missing bucket are errors, and never an empty backend", async () => {
    const address = url(server.port, "t");
    const refused = { code: "backend/refused" };
    await expect(openBackend(address, contextWith({ ...env(server.port), ...wrongEnv }))).rejects.toMatchObject(
      refused,
    );
    const missing = address.replace(`//${BUCKET}/`, "//missing/").replace("/postgres?", "/missing?");
    await expect(openBackend(missing, contextWith(env(server.port)))).rejects.toMatchObject(refused);
  });

  test.runIf(name === "postgres")("rows are as Pulumi writes them", async () => {
    const backend = await openBackend(url(server.port, "rows"), contextWith(env(server.port)));
    await newStack(backend);
    await backend.close();
    const row = await server.query("select data from state_rows where key = 'postgres/.pulumi/meta.yaml'");
    expect(JSON.parse(row)).toEqual({ data: Buffer.from("version: 1\n").toString("base64") });
  });
});
