// Real servers on loopback, with their update checks and telemetry off.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { loadPeer } from "../../../../deploy/state/src/clients/peers.js";
import { scratch } from "../../../support/files.js";
import { condaPrefix, freePort, npmPrefix } from "../../../support/peers.js";
import { start, waitUntil } from "../../../support/process.js";

export const AWS_ENV = {
  AWS_ACCESS_KEY_ID: "purlin-test",
  AWS_SECRET_ACCESS_KEY: "purlin-test-key",
  AWS_EC2_METADATA_DISABLED: "true",
};
export const AZURE_ENV = {
  AZURE_STORAGE_ACCOUNT: "purlintest",
  AZURE_STORAGE_KEY: Buffer.from("purlin-test-key").toString("base64"),
};
export const BUCKET = "state";

async function serve(command: (port: number, dir: string) => string[], env: object, readyPath: string) {
  const [port, dir] = [await freePort(), scratch()];
  const url = `http://127.0.0.1:${port}`;
  const server = start(command(port, dir), { cwd: dir, env: { HOME: dir, PATH: process.env.PATH, ...env } });
  await waitUntil(url, async () => {
    if (server.child.exitCode !== null) throw new Error(`The server ended:\n${server.soFar()}`);
    const response = await fetch(url + readyPath).catch(() => undefined);
    return response && response.status < 500;
  });
  const stop = async () => {
    server.child.kill("SIGKILL");
    await server.done;
  };
  return { port, url, stop };
}

export async function startMinio() {
  const minio = join(await condaPrefix("minio-server=2025.01.20.14.49.07"), "bin/minio");
  const env = {
    MINIO_ROOT_USER: AWS_ENV.AWS_ACCESS_KEY_ID,
    MINIO_ROOT_PASSWORD: AWS_ENV.AWS_SECRET_ACCESS_KEY,
    MINIO_UPDATE: "off",
    MINIO_BROWSER: "off",
    MINIO_CALLHOME_ENABLE: "off",
  };
  const command = (port: number, dir: string) => {
    mkdirSync(join(dir, "data", BUCKET), { recursive: true });
    return [minio, "server", "--quiet", "--address", `127.0.0.1:${port}`, "data"];
  };
  return serve(command, env, "/minio/health/cluster");
}

export function s3Url(port: number, folder: string): string {
  return `s3://${BUCKET}/${folder}?endpoint=127.0.0.1:${port}&region=us-east-1&disableSSL=true&s3ForcePathStyle=true`;
}

export async function startAzurite() {
  const main = join(await npmPrefix("azurite@3.35.0"), "node_modules/azurite/dist/src/blob/main.js");
  const flags = [
    "--blobHost",
    "127.0.0.1",
    "--disableTelemetry",
    "--skipApiVersionCheck",
    "--inMemoryPersistence",
    "--silent",
  ];
  const { AZURE_STORAGE_ACCOUNT: account, AZURE_STORAGE_KEY: key } = AZURE_ENV;
  const command = (port: number) => [process.execPath, main, ...flags, "--blobPort", String(port)];
  const server = await serve(command, { AZURITE_ACCOUNTS: `${account}:${key}` }, "/");
  const sdk = loadPeer(["@azure/storage-blob"], "the test", { cwd: ".", env: {} });
  const credential = new sdk.StorageSharedKeyCredential(account, key);
  await new sdk.ContainerClient(`${server.url}/${account}/${BUCKET}`, credential).create();
  return server;
}

export function azureUrl(port: number, folder: string): string {
  return `azblob://${BUCKET}/${folder}?domain=127.0.0.1:${port}&protocol=http`;
}

/** Vault with the transit key `state`. */
export async function startVault() {
  const vault = join(await condaPrefix("vault=2.0.1"), "bin/vault");
  const token = "purlin-test-token";
  const flags = ["-dev", "-dev-no-store-token", `-dev-root-token-id=${token}`];
  const command = (port: number) => [vault, "server", ...flags, `-dev-listen-address=127.0.0.1:${port}`];
  const server = await serve(command, { OPTOUT_LICENSE_REPORTING: "true", CHECKPOINT_DISABLE: "1" }, "/v1/sys/health");
  const post = async (path: string, body: object) => {
    const request = { method: "POST", headers: { "x-vault-token": token }, body: JSON.stringify(body) };
    return (await fetch(`${server.url}/v1/${path}`, request)).ok;
  };
  await waitUntil("the transit engine", () => post("sys/mounts/transit", { type: "transit" }));
  await waitUntil("the transit key", () => post("transit/keys/state", {}));
  const rotate = async () => assert.ok(await post("transit/keys/state/rotate", {}), "Vault did not rotate the key.");
  return { ...server, rotate, env: { VAULT_SERVER_URL: server.url, VAULT_SERVER_TOKEN: token } };
}

/** moto with the KMS key `alias/state`. */
export async function startMoto() {
  const moto = join(await condaPrefix("moto=5.1.22"), "bin/moto_server");
  const server = await serve((port) => [moto, "-H", "127.0.0.1", "-p", String(port)], AWS_ENV, "/moto-api/");
  const { KMS } = loadPeer(["@aws-sdk/client-kms"], "the test", { cwd: ".", env: {} });
  const credentials = { accessKeyId: AWS_ENV.AWS_ACCESS_KEY_ID, secretAccessKey: AWS_ENV.AWS_SECRET_ACCESS_KEY };
  const kms = new KMS({ endpoint: server.url, region: "us-east-1", credentials });
  const aliasOfNewKey = async () => ({
    AliasName: "alias/state",
    TargetKeyId: (await kms.createKey({})).KeyMetadata.KeyId,
  });
  await kms.createAlias(await aliasOfNewKey());
  // Amazon's rotation by hand: the alias moves to a new key, and the old one stays.
  const rotate = async () => {
    await kms.deleteAlias({ AliasName: "alias/state" });
    await kms.createAlias(await aliasOfNewKey());
  };
  return { ...server, rotate };
}
