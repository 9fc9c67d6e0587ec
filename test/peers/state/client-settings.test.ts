// The vendors' own clients, with the settings that their users expect, against small servers on loopback.
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { isTransient } from "../../../deploy/state/src/clients/failures.js";
import { createKeyring } from "../../../deploy/state/src/secrets/index.js";
import { ABSENT } from "../../../deploy/state/src/stores/model.js";
import { openStore } from "../../../deploy/state/src/stores/open.js";
import { contextWith } from "../../../deploy/state/src/test-support/stacks.js";
import { scratch, writeFiles } from "../../support/files.js";
import { GOOGLE_TOKEN } from "./support/fake-gcs.js";
import { startFakeS3 } from "./support/fake-s3.js";
import { makeCertificate, startFake } from "./support/fake-server.js";
import { AWS_ENV, AZURE_ENV, azureUrl } from "./support/servers.js";
import { startTunnelProxy } from "./support/tunnel-proxy.js";

vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
vi.stubEnv("METADATA_SERVER_DETECTION", "none");
vi.stubEnv("NO_PROXY", "127.0.0.1");
afterEach(() => vi.useRealTimers());

const [one, two] = [Buffer.from("one"), Buffer.from("two")];
/** Loopback, but not one of the names that never take a proxy. Nothing listens there. */
const BEHIND_PROXY = "0.0.0.0";

async function started(starting) {
  const server = await starting;
  onTestFinished(server.stop);
  return server;
}

async function open(url, env) {
  const store = await openStore(url, contextWith(env));
  onTestFinished(() => store.close());
  return store;
}

describe("s3://", () => {
  const files = { AWS_CONFIG_FILE: "none", AWS_SHARED_CREDENTIALS_FILE: "none" };
  const openS3 = (endpoint, env) =>
    open(`s3://state?endpoint=${endpoint}&s3ForcePathStyle=true`, { ...AWS_ENV, ...files, ...env });

  test.each([
    ["quoted ETags", {}],
    ["bare ETags", { wantsBareTags: true }],
    ["no conditions", { takesConditions: false }],
    ["a clock that is an hour ahead", { clockAheadMs: 3_600_000 }],
  ])("a server with %s takes a write only if its condition holds", async (_name, habits) => {
    const store = await openS3(`http://127.0.0.1:${(await started(startFakeS3(habits))).port}`);
    const first = await store.put("a", one, ABSENT);
    expect(await store.put("a", two, ABSENT)).toBeUndefined();
    const second = await store.put("a", two, first);
    expect(await store.put("a", one, first)).toBeUndefined();
    await store.delete("a", first);
    expect(await store.get("a")).toEqual({ bytes: two, revision: second });
    await store.delete("a", second);
    expect(await store.get("a")).toBeUndefined();
  });

  test("a write whose answer is lost, and which the client sends again, is no conflict", async () => {
    const server = await started(startFakeS3());
    const store = await openS3(`http://127.0.0.1:${server.port}`);
    server.faults.answersToLose = 1;
    expect(await store.put("a", one, ABSENT)).toBe((await store.get("a")).revision);
  });

  test("HTTPS_PROXY, NO_PROXY and AWS_CA_BUNDLE are followed, also by a large upload", async () => {
    const { tls, file } = await makeCertificate(BEHIND_PROXY);
    const proxy = await started(startTunnelProxy((await started(startFakeS3({ tls }))).port));
    const endpoint = `https://${BEHIND_PROXY}:1`;
    const env = { HTTPS_PROXY: `http://me:pw@127.0.0.1:${proxy.port}`, AWS_CA_BUNDLE: file };
    const store = await openS3(endpoint, env);
    const large = Buffer.alloc(5_000_000, "large");
    await store.put("a", large);
    expect((await store.get("a")).bytes.equals(large)).toBe(true);
    expect(proxy.tunnels[0]).toEqual({ target: `${BEHIND_PROXY}:1`, login: `Basic ${btoa("me:pw")}` });
    await expect((await openS3(endpoint, { ...env, AWS_CA_BUNDLE: "" })).get("a")).rejects.toThrow("self-signed");
    await expect((await openS3(endpoint, { ...env, NO_PROXY: BEHIND_PROXY })).get("a")).rejects.toThrow("ECONNREFUSED");
  });

  test("a profile gives the keys, the region and the CA bundle", async () => {
    const { tls, file } = await makeCertificate("127.0.0.1");
    const server = await started(startFakeS3({ tls }));
    const dir = scratch();
    const keys = "aws_access_key_id = TEAM\naws_secret_access_key = secret";
    writeFiles(dir, { config: `[profile team]\nregion = eu-north-1\nca_bundle = ${file}\n${keys}\n` });
    const env = { AWS_CONFIG_FILE: join(dir, "config"), AWS_PROFILE: "team", AWS_ACCESS_KEY_ID: "" };
    await (await openS3(`https://127.0.0.1:${server.port}`, env)).put("a", one);
    expect(server.requests[0].headers.authorization).toMatch(/Credential=TEAM\/\d+\/eu-north-1\//);
  });
});

test("hashivault:// takes each of Vault's ways to trust a server and to prove itself", async () => {
  const { tls, file, keyFile } = await makeCertificate("vault.test");
  const echo = ({ body }) => {
    const { plaintext, ciphertext } = JSON.parse(body);
    return [200, { data: { ciphertext: plaintext, plaintext: ciphertext } }];
  };
  const { port } = await started(startFake(echo, { ...tls, ca: tls.cert, requestCert: true }));
  const proxy = await started(startTunnelProxy(port));
  const folder = scratch();
  copyFileSync(file, join(folder, "ca.pem"));
  const base = {
    VAULT_ADDR: `https://localhost:${port}`,
    VAULT_TLS_SERVER_NAME: "vault.test",
    VAULT_CLIENT_CERT: file,
    VAULT_CLIENT_KEY: keyFile,
    VAULT_MAX_RETRIES: "0",
  };
  const makeKey = (env) => createKeyring(contextWith({ ...base, ...env })).create("hashivault://state");
  await expect(makeKey({})).rejects.toThrow("self-signed");
  await expect(makeKey({ VAULT_CACERT: file, VAULT_TLS_SERVER_NAME: "" })).rejects.toThrow("altnames");
  await makeKey({ VAULT_CACERT_BYTES: tls.cert.toString() });
  await makeKey({ VAULT_CAPATH: folder });
  await makeKey({ VAULT_SKIP_VERIFY: "t" });
  await makeKey({ VAULT_CACERT: file, VAULT_PROXY_ADDR: `http://127.0.0.1:${proxy.port}` });
  expect(proxy.tunnels).toHaveLength(2);
});

describe.each([
  [
    "gs",
    () => "gs://state",
    (port) => ({ STORAGE_EMULATOR_HOST: `127.0.0.1:${port}`, GOOGLE_OAUTH_ACCESS_TOKEN: GOOGLE_TOKEN }),
  ],
  ["azblob", (port) => azureUrl(port, "a"), () => AZURE_ENV],
])("%s://", (_name, url, env) => {
  async function silentServer() {
    const server = createServer();
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    const { port } = server.address();
    const store = await open(url(port), env(port));
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    return { store, requested: once(server, "request") };
  }

  test.each(["get", "put", "list", "delete"])("a %s that gets no answer ends, and may be retried", async (verb) => {
    const { store, requested } = await silentServer();
    const failure = store[verb]("a", verb === "put" ? one : undefined).catch((error) => error);
    await requested;
    await vi.advanceTimersByTimeAsync(31_000);
    expect(isTransient(await failure)).toBe(true);
  });

  test("a large upload has longer", async () => {
    const { store, requested } = await silentServer();
    const failed = vi.fn();
    const upload = store.put("a", Buffer.alloc(10_000_000)).catch(failed);
    await requested;
    await vi.advanceTimersByTimeAsync(120_000);
    expect(failed).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(20_000);
    await upload;
    expect(failed).toHaveBeenCalled();
  });
});
