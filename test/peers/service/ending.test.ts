// The end of an update that the server cannot take as it comes.
import { expect, onTestFinished, test } from "vitest";
import { apiOf } from "../../../server/src/test-support/api.js";
import { startTestServer } from "../../../server/src/test-support/server.js";
import { ledgerProject } from "../../support/ledger.js";
import { waitUntil } from "../../support/process.js";
import { commandsOf } from "./support/site.js";
import { startRelay } from "./support/relay.js";

const UP = "up --yes --skip-preview";

test("work in flight is kept when the stack was taken away, and the call that ends the update is sent twice", async () => {
  const server = await startTestServer();
  onTestFinished(server.close);
  let completions = 0;
  const url = await startRelay(server.url, (path) => path.endsWith("/complete") && ++completions === 1);
  const env = { PULUMI_BACKEND_URL: url, PULUMI_ACCESS_TOKEN: server.token };
  const app = ledgerProject(`entry("held", { hold: true });`, { env });
  const { must, run } = commandsOf(app);
  await must("stack init dev");
  const running = run(UP);
  await waitUntil("the create", () => app.cloud().length > 0);
  const [api, path] = [apiOf(server.url, server.token), "/api/stacks/organization/proj/dev"];
  await api.must("DELETE", `${path}/locks/${(await api.must("GET", path)).purlin.lock.id}`);
  app.release();
  expect((await running).output).toContain("The finished steps are kept in");
  expect(await must(UP)).toContain("Recovered the steps");
  expect(await app.state()).toEqual({ ids: ["held-1"], pending: [] });
});

test("an update ends well when its state is too large for one request", async () => {
  const server = await startTestServer({ maxStateMegabytes: 1 });
  onTestFinished(server.close);
  const env = { PULUMI_BACKEND_URL: server.url, PULUMI_ACCESS_TOKEN: server.token };
  const program = `for (const name of ["a", "b", "c", "d"]) entry(name, { value: name.repeat(200_000) });`;
  const { must, json } = commandsOf(ledgerProject(program, { env }));
  await must("stack init dev");
  await must(UP);
  await must(`${UP} --expect-no-changes`);
  expect(await json("stack history --json")).toMatchObject([{ result: "succeeded" }, { result: "succeeded" }]);
});
