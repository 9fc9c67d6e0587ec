// It needs about 5 GB of memory.
import { expect, onTestFinished, test, vi } from "vitest";
import { openStore } from "../../deploy/state/src/stores/open.js";
import { contextWith } from "../../deploy/state/src/test-support/stacks.js";
import { AWS_ENV, s3Url, startMinio } from "../peers/state/support/servers.js";
import { startPostgres } from "../support/postgres.js";

vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");

test.each([
  ["s3", startMinio, (port) => s3Url(port, "large")],
  ["postgres", startPostgres, (port) => `postgres://admin@127.0.0.1:${port}/postgres?sslmode=disable`],
])("%s:// takes and returns an object that no string can hold", async (_name, start, url) => {
  const server = await start();
  onTestFinished(server.stop);
  const store = await openStore(url(server.port), contextWith(AWS_ENV));
  const bytes = Buffer.alloc(560 * 2 ** 20, "seven b");
  const revision = await store.put("state", bytes);
  const stored = await store.get("state");
  expect([stored.bytes.equals(bytes), stored.revision]).toEqual([true, revision]);
  await store.close();
});
