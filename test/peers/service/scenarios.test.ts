// The lifecycle check's scenarios, which were recorded from Pulumi on a disk, must end the same on the server.
import { once } from "node:events";
import { chmodSync, existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ADMIN_TOKEN, startTestServer, type TestServer } from "../../../server/src/test-support/server.js";
import { repoRoot, scratch, writeFiles } from "../../support/files.js";
import { startPostgres } from "../../support/postgres.js";
import { run } from "../../support/process.js";
import { purlinCommand } from "../../support/project.js";

const { LIFECYCLE_CHECK: check, LIFECYCLE_SCENARIOS: names = "" } = process.env;

/** Every scenario has a stack of the same name, so each gets a server. Its data is where the check looks for secrets. */
async function startServerMaker(newDatabase?: () => Promise<string>) {
  const servers = new Set<TestServer>();
  const maker = createServer(async (request, response) => {
    for (const finished of [...servers].filter(({ data }) => !existsSync(data))) {
      servers.delete(finished);
      await finished.close();
    }
    const server = await startTestServer({ data: decodeURI(request.url!), database: await newDatabase?.() });
    servers.add(server);
    response.end(server.url);
  });
  await once(maker.listen(0, "127.0.0.1"), "listening");
  onTestFinished(async () => {
    maker.close();
    await Promise.all([...servers].map((server) => server.close()));
  });
  return `http://127.0.0.1:${(maker.address() as AddressInfo).port}`;
}

/** The check gives its CLI a folder as the backend. This one asks for a server on that folder, and uses that. */
function cliOnServers(makerUrl: string) {
  const folder = scratch();
  const ask = `fetch(process.argv[1]).then((answer) => answer.text()).then(console.log)`;
  const script = [
    "#!/bin/sh",
    `saved="$PULUMI_HOME/server-url"`,
    `[ -f "$saved" ] || node -e '${ask}' "${makerUrl}\${PULUMI_BACKEND_URL#file://}" >"$saved"`,
    `export PULUMI_BACKEND_URL="$(cat "$saved")" PULUMI_ACCESS_TOKEN=${ADMIN_TOKEN}`,
    "unset PULUMI_CONFIG_PASSPHRASE",
    `exec "${purlinCommand.join('" "')}" "$@"`,
  ];
  writeFiles(folder, { purlin: script.join("\n") });
  chmodSync(join(folder, "purlin"), 0o755);
  return join(folder, "purlin");
}

async function databasesOnPostgres() {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  let count = 0;
  return async () => {
    const name = `scenario${++count}`;
    await postgres.query(`create database ${name}`);
    return `postgres://${postgres.user}@127.0.0.1:${postgres.port}/${name}`;
  };
}

test.runIf(check).each(["SQLite", "PostgreSQL"])("the lifecycle scenarios pass on %s", async (database) => {
  const makerUrl = await startServerMaker(database === "PostgreSQL" ? await databasesOnPostgres() : undefined);
  const command = [check!, "lifecycle", "own", "--cli", cliOnServers(makerUrl), ...names.split(" ").filter(Boolean)];
  const { code, output } = await run(command, { cwd: repoRoot, env: process.env });
  console.log(output);
  expect(code).toBe(0);
});
