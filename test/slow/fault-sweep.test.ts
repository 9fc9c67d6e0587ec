import { afterAll, beforeAll, describe, vi } from "vitest";
import { describeFaultSweep } from "../../deploy/automation/src/test-support/fault-sweep.js";
import { openStore } from "../../deploy/state/src/stores/open.js";
import { contextWith } from "../../deploy/state/src/test-support/stacks.js";
import { AWS_ENV, s3Url, startMinio } from "../peers/state/support/servers.js";
import { startPostgres } from "../support/postgres.js";

vi.mock("node:crypto", async (importOriginal) => {
  const { withQuickKeys } = await import("../support/quick-keys.js");
  return withQuickKeys(await importOriginal());
});

// Amazon's client runs in this process and reads these for itself.
vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
vi.stubEnv("NO_PROXY", "127.0.0.1");

const postgresUrl = (port, table) => `postgres://127.0.0.1:${port}/postgres?sslmode=disable&table=${table}`;

describe.each([
  { name: "MinIO", start: startMinio, url: s3Url, env: AWS_ENV },
  { name: "PostgreSQL", start: startPostgres, url: postgresUrl, env: { PGUSER: "admin" } },
])("$name", ({ name, start, url, env }) => {
  let server;
  let places = 0;
  beforeAll(async () => {
    server = await start();
  });
  afterAll(() => server?.stop());

  describeFaultSweep(name, { open: () => openStore(url(server.port, `t${places++}`), contextWith(env)) });
});
