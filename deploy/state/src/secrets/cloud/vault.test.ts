import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratch } from "../../../../../test/support/files.js";
import { contextWith } from "../../test-support/stacks.js";
import { createKeyring } from "../index.js";
import { startFakeVault } from "../test-support/fake-vault.js";

vi.mock("node:timers/promises", async (importOriginal) => ({
  ...(await importOriginal()),
  setTimeout: async () => {},
}));

const makeKey = (env) => createKeyring(contextWith(env)).create("hashivault://state");

test("a request has Vault's headers and those of VAULT_HEADERS", async () => {
  const { env, requests } = await startFakeVault();
  await makeKey({ ...env, VAULT_TOKEN: "t", VAULT_NAMESPACE: "team", VAULT_HEADERS: '{"X-Gate":"open"}' });
  const headers = { "x-vault-request": "true", "x-vault-token": "t", "x-vault-namespace": "team", "x-gate": "open" };
  expect(requests).toMatchObject([{ url: "/v1/transit/encrypt/state", headers }, { headers }]);
});

test.each([
  [[412, 503], undefined, "made"],
  [[412, 412, 412], undefined, "HTTP 412"],
  [[412, 412, 412], "3", "made"],
  [[412], "0", "HTTP 412"],
  [[403], undefined, "HTTP 403"],
])("the answers %j with VAULT_MAX_RETRIES=%s end as: %s", async (answers, retries, outcome) => {
  const { env, statuses } = await startFakeVault();
  statuses.push(...answers);
  const making = makeKey({ ...env, VAULT_MAX_RETRIES: retries });
  expect(await making.then(() => "made", String)).toContain(outcome);
});

test("a server that never answers is given up after VAULT_CLIENT_TIMEOUT", async () => {
  const { env, statuses } = await startFakeVault();
  statuses.push("silence");
  await expect(makeKey({ ...env, VAULT_CLIENT_TIMEOUT: "50ms" })).rejects.toThrow("timed out");
});

test.each(["HTTP_PROXY", "VAULT_PROXY_ADDR"])("requests go through %s", async (variable) => {
  const { url, requests } = await startFakeVault();
  await makeKey({ VAULT_ADDR: "http://0.0.0.0:1", [variable]: url });
  expect(requests[0].url).toBe("http://0.0.0.0:1/v1/transit/encrypt/state");
});

test("loopback takes no proxy, and an agent may listen on a socket", async () => {
  const path = join(scratch(), "agent.sock");
  const [vault, agent, proxy] = [await startFakeVault(), await startFakeVault({ path }), await startFakeVault()];
  await makeKey({ ...vault.env, HTTP_PROXY: proxy.url });
  await makeKey({ ...vault.env, HTTP_PROXY: proxy.url, VAULT_AGENT_ADDR: `unix://${path}` });
  expect([vault, agent, proxy].map(({ requests }) => requests.length)).toEqual([2, 2, 0]);
});

test.each([
  ["VAULT_CACERT", "missing.pem"],
  ["VAULT_CAPATH", "missing"],
  ["VAULT_CLIENT_TIMEOUT", "soon"],
  ["VAULT_MAX_RETRIES", "-1"],
  ["VAULT_SKIP_VERIFY", "yes"],
  ["VAULT_HEADERS", '{"X-Vault-Token":"t"}'],
])("%s=%s is refused by name", async (variable, value) => {
  await expect(makeKey({ VAULT_ADDR: "http://127.0.0.1:1", [variable]: value })).rejects.toThrow(variable);
});
