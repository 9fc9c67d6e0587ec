import * as openpgp from "openpgp";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../../test/support/files.js";
import { PLATFORM, startProviderRegistry } from "../../../../test/support/terraform.js";
import { parseAddress } from "./address.js";
import { signedHashes } from "./checksums.js";
import { fetchPinned, pinRelease } from "./released.js";
import { newestFitting } from "./versions.js";

const DOWNLOAD = `/v1/hashicorp/shop/1.0.0/download/${PLATFORM.replace("_", "/")}`;
const SUMS = "/files/shop/1.0.0/SUMS";
const LONG_AGO = new Date("2020-01-01");

async function shopRegistry(token) {
  const registry = await startProviderRegistry(token);
  onTestFinished(() => registry.close());
  registry.publish("shop", "1.0.0", { "terraform-provider-shop": Buffer.from("#!/bin/sh\n") });
  const describeRelease = (fields) =>
    registry.files.set(DOWNLOAD, JSON.stringify({ ...JSON.parse(registry.files.get(DOWNLOAD)), ...fields }));
  return { ...registry, describeRelease };
}

function clientOf({ host }, more = {}) {
  const env = { PULUMI_HOME: scratch(), PURLIN_TERRAFORM_REGISTRY: host, ...more };
  const logs = [];
  const context = { projectDir: scratch(), env, log: (line) => logs.push(line) };
  return { context, logs, add: () => pinRelease(context, parseAddress("shop", env), undefined, []) };
}

test.each([
  [undefined, "3.0.0"],
  ["2.5", "2.5.0"],
  ["= 2", undefined],
  ["<= 2.5", "2.5.0"],
  ["> 2.5, < 3", "2.6.0"],
  [">= 2.4, < 2.6, != 2.5.2", "2.5.1"],
  ["!= 3", "2.6.0"],
  ["~> 2", "2.6.0"],
  ["~> 2.5.0", "2.5.2"],
  ["~> 0.1", "0.9.0"],
  [">= 3.1.0-beta", undefined],
  [">= 3, 3.1.0-beta", "3.1.0-beta"],
  ["^2.4", "2.6.0"],
])("the constraint %s picks %s", (constraint, version) => {
  const versions = ["0.1.0", "0.9.0", "2.4.0", "2.5.0", "2.5.2", "2.5.1", "2.6.0", "3.0.0", "3.1.0-beta", "latest"];
  expect(newestFitting(versions, constraint)).toBe(version);
});

describe("a redirect", () => {
  test("moves the base of the links in the answer, and keeps the token on another port", async () => {
    const [front, back] = [await startProviderRegistry(), await shopRegistry("pass")];
    onTestFinished(() => front.close());
    front.redirects.set("/.well-known/terraform.json", "/moved/services.json");
    front.files.set("/moved/services.json", '{"providers.v1":"api"}');
    for (const path of ["/v1/hashicorp/shop/versions", DOWNLOAD]) {
      front.redirects.set(path.replace("/v1", "/moved/api"), `http://${back.host}${path}`);
    }
    const { pin } = await clientOf(front, { TF_TOKEN_127_0_0_1: "pass" }).add();
    expect(pin).toMatchObject({ source: `${front.host}/hashicorp/shop`, version: "1.0.0" });
  });

  test("takes no token to another host", async () => {
    const [front, back] = [await shopRegistry(), await shopRegistry("pass")];
    front.redirects.set(DOWNLOAD, `http://${back.host.replace("127.0.0.1", "localhost")}${DOWNLOAD}`);
    await expect(clientOf(front, { TF_TOKEN_127_0_0_1: "pass" }).add()).rejects.toThrow("HTTP 401");
  });
});

describe("a signature", () => {
  const newKey = (options) =>
    openpgp.generateKey({ userIDs: [{ name: "Shop" }], format: "object", date: LONG_AGO, ...options });

  async function signedRegistry(options) {
    const registry = await shopRegistry();
    const { privateKey, publicKey } = await newKey(options);
    const message = await openpgp.createMessage({ binary: Buffer.from(registry.files.get(SUMS)) });
    const request = { message, signingKeys: privateKey, detached: true, format: "binary", date: LONG_AGO };
    registry.files.set(`${SUMS}.sig`, await openpgp.sign(request));
    const offerKeys = (...keys) =>
      registry.describeRelease({
        signing_keys: { gpg_public_keys: keys.map((key) => ({ ascii_armor: key.armor() })) },
      });
    offerKeys((await newKey()).publicKey, publicKey);
    return { ...registry, offerKeys, privateKey, keyId: publicKey.getKeyID().toHex().toUpperCase() };
  }

  test.each([[{ type: "ecc" }], [{ type: "rsa", rsaBits: 2048, subkeys: [] }]])("is verified: %j", async (options) => {
    const registry = await signedRegistry(options);
    const { add, logs } = clientOf(registry);
    await add();
    expect(logs[0]).toContain(`is signed with the key ${registry.keyId}`);
  });

  test.each([
    ["other checksums", ({ files }) => files.set(SUMS, `${files.get(SUMS)}${"1".repeat(64)}  more.zip\n`)],
    ["another key", async ({ offerKeys }) => offerKeys((await newKey()).publicKey)],
    ["no key", ({ offerKeys }) => offerKeys()],
    [
      "a revoked key",
      async ({ offerKeys, privateKey }) =>
        offerKeys((await openpgp.revokeKey({ key: privateKey, format: "object" })).publicKey),
    ],
    ["a signature that is none", ({ files }) => files.set(`${SUMS}.sig`, "<html>")],
    ["no signature", ({ describeRelease }) => describeRelease({ shasums_signature_url: "" })],
    ["no checksums", ({ describeRelease }) => describeRelease({ shasums_url: "" })],
  ])("is refused with %s, before anything is downloaded", async (_name, spoil) => {
    const registry = await signedRegistry();
    await spoil(registry);
    const { add, context } = clientOf(registry);
    const refusal = { code: "terraform/bad-signature" };
    await expect(add()).rejects.toMatchObject(refusal);
    const pulumisPin = { name: "shop", version: "1.0.0", source: "hashicorp/shop", hashes: [] };
    await expect(fetchPinned(context, pulumisPin)).rejects.toMatchObject(refusal);
    expect(registry.requests.filter((path) => path.endsWith(".zip"))).toEqual([]);
  });

  test("by an expired key passes unless OpenTofu's variable says otherwise", async () => {
    const registry = await signedRegistry({ keyExpirationTime: 60 });
    const { add, logs } = clientOf(registry);
    await add();
    expect(logs[0]).toContain("the expired key");
    await expect(clientOf(registry, { OPENTOFU_ENFORCE_GPG_EXPIRATION: "true" }).add()).rejects.toThrow("has expired");
  });

  test("does not vouch for the archive of another platform", async () => {
    const registry = await signedRegistry();
    registry.describeRelease({ shasum: "0".repeat(64) });
    await expect(clientOf(registry).add()).rejects.toThrow("does not list terraform-provider-shop");
  });

  test("may be missing only in OpenTofu's registry", async () => {
    const { context } = clientOf({ host: "127.0.0.1:1" });
    const hashesAt = (host) => signedHashes(context, { host, namespace: "a", type: "b" }, { hash: "zh:1", keys: [] });
    expect(await hashesAt("registry.opentofu.org")).toEqual(["zh:1"]);
    await expect(hashesAt("tf.example.com")).rejects.toThrow("no signing key");
    await expect(hashesAt("127.0.0.1:1")).rejects.toThrow("no signing key");
  });
});
