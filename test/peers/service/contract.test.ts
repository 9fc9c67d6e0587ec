import { afterAll, afterEach, beforeAll, beforeEach, describe, expect } from "vitest";
import { serviceProvider } from "../../../base/protocol/src/secrets-providers.js";
import { openBackend } from "../../../deploy/state/src/backend/index.js";
import { createKeyring } from "../../../deploy/state/src/secrets/index.js";
import { describeBackendContract } from "../../../deploy/state/src/test-support/backend-contract.js";
import { contextWith } from "../../../deploy/state/src/test-support/stacks.js";
import { startPostgres } from "../../support/postgres.js";
import { startFlakyProxy } from "../state/support/flaky-proxy.js";
import { startService } from "./support/services.js";

const KINDS = [
  { name: "SQLite" },
  { name: "PostgreSQL", isPostgres: true },
  { name: "Pulumi's routes, with a journal", pulumiRoutes: { journal: true } },
  { name: "Pulumi's routes, with checkpoints", pulumiRoutes: { journal: false } },
];

describe.each(KINDS)("$name", ({ isPostgres, pulumiRoutes }) => {
  let postgres, service, proxy, url, keyring;
  let databases = 0;
  beforeAll(async () => {
    postgres = isPostgres ? await startPostgres() : undefined;
  });
  afterAll(() => postgres?.stop());

  beforeEach(async () => {
    await postgres?.query(`create database d${++databases}`);
    const database = postgres && `postgres://admin@127.0.0.1:${postgres.port}/d${databases}?sslmode=disable`;
    service = await startService({ database, pulumiRoutes });
    proxy = await startFlakyProxy(Number(new URL(service.url).port));
    url = `http://127.0.0.1:${proxy.port}`;
  });
  afterEach(async () => {
    proxy.stop();
    await service.close();
    expect(service.refused).toEqual([]);
  });

  describeBackendContract("service", {
    open(env) {
      const context = contextWith({ ...service.env, PULUMI_BACKEND_URL: url, ...env });
      keyring = createKeyring(context);
      return openBackend(url, context);
    },
    keys: {
      keyring: { open: (provider) => keyring.open(provider) },
      keyFor: ({ organization, project, name }) =>
        keyring.open(serviceProvider({ url, owner: organization, project, stack: name })),
    },
    faults: { dropEvery: (count) => proxy.dropEvery(count) },
    hasOnlyPulumiRoutes: Boolean(pulumiRoutes),
  });
});
