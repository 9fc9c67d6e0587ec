// Stand-ins for the encrypt and decrypt methods of Cloud KMS and Azure Key Vault.
// Cloud KMS follows google/cloud/kms/v1/service.proto and google/rpc/code.proto in googleapis/googleapis.
// Key Vault follows the data plane's keys.json, version 7.5, in Azure/azure-rest-api-specs. Its sign-in, its challenge
// and the names of its error codes are not in that file: they are only what Azure's Node clients accept.
// Neither has been compared with the real service, and their error messages are their own.
import {
  createCipheriv,
  createDecipheriv,
  generateKeyPairSync,
  privateDecrypt,
  publicEncrypt,
  randomBytes,
} from "node:crypto";
import { join } from "node:path";
import { writeFiles } from "../../../support/files.js";
import { crc32cOf, GOOGLE_TOKEN } from "./fake-gcs.js";
import { makeCertificate, startFake, type FakeAnswer, type FakeRequest } from "./fake-server.js";

const KMS_KEY = "projects/p/locations/global/keyRings/r/cryptoKeys/state";
const KMS_SECRET = randomBytes(32);
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
const KMS_STATUSES = { INVALID_ARGUMENT: 400, UNAUTHENTICATED: 401, NOT_FOUND: 404 };

function kmsError(status: keyof typeof KMS_STATUSES, message: string): FakeAnswer {
  const code = KMS_STATUSES[status];
  return [code, { error: { code, message, status } }];
}

/** JSON carries a 64-bit integer as text. */
const kmsChecksum = (bytes: Buffer) => String(crc32cOf(bytes).readUInt32BE());

function kmsEncrypt(plaintext: Buffer, authenticatedData: Buffer): FakeAnswer {
  if (plaintext.length === 0) return kmsError("INVALID_ARGUMENT", "There is no plaintext.");
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", KMS_SECRET, nonce).setAAD(authenticatedData);
  const ciphertext = Buffer.concat([nonce, cipher.update(plaintext), cipher.final(), cipher.getAuthTag()]);
  const name = `${KMS_KEY}/cryptoKeyVersions/1`;
  return [200, { name, ciphertext: ciphertext.toString("base64"), ciphertextCrc32c: kmsChecksum(ciphertext) }];
}

function kmsDecrypt(ciphertext: Buffer, authenticatedData: Buffer): FakeAnswer {
  try {
    const decipher = createDecipheriv("aes-256-gcm", KMS_SECRET, ciphertext.subarray(0, NONCE_BYTES));
    decipher.setAAD(authenticatedData).setAuthTag(ciphertext.subarray(-TAG_BYTES));
    const plaintext = Buffer.concat([decipher.update(ciphertext.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
    return [
      200,
      { plaintext: plaintext.toString("base64"), plaintextCrc32c: kmsChecksum(plaintext), usedPrimary: true },
    ];
  } catch {
    return kmsError("INVALID_ARGUMENT", "The ciphertext or its authenticated data is not valid.");
  }
}

function answerKms({ method, url, headers, body }: FakeRequest): FakeAnswer {
  if (headers.authorization !== `Bearer ${GOOGLE_TOKEN}`) return kmsError("UNAUTHENTICATED", "The token is not valid.");
  const [, key, operation] = /^\/v1\/(.+):(encrypt|decrypt)$/.exec(url.pathname) ?? [];
  if (method !== "POST" || key !== KMS_KEY) return kmsError("NOT_FOUND", "There is no such key or method.");
  const fields = JSON.parse(body.toString());
  const bytesOf = (field: string) => Buffer.from(fields[field] ?? "", "base64");
  const authenticatedData = bytesOf("additionalAuthenticatedData");
  if (operation === "encrypt") return kmsEncrypt(bytesOf("plaintext"), authenticatedData);
  return kmsDecrypt(bytesOf("ciphertext"), authenticatedData);
}

export async function startFakeGoogleKms() {
  const server = await startFake(answerKms);
  const env = {
    GOOGLE_OAUTH_ACCESS_TOKEN: GOOGLE_TOKEN,
    CLOUDSDK_API_ENDPOINT_OVERRIDES_CLOUDKMS: `http://127.0.0.1:${server.port}/`,
    METADATA_SERVER_DETECTION: "none",
  };
  return { ...server, env, key: `gcpkms://${KMS_KEY}` };
}

const [VAULT_HOST, LOGIN_HOST] = ["purlin.vault.test", "login.test"];
const [TENANT, CLIENT_SECRET, ACCESS_TOKEN] = ["tenant", "purlin-test-secret", "purlin-test-token"];
const OAEP_HASHES = { "RSA-OAEP-256": "sha256", "RSA-OAEP": "sha1" };

/** The client insists on HTTPS and on a host in the vault's domain. No other name resolves. */
const RESOLVE_TO_LOOPBACK = `
  const dns = require("node:dns");
  const lookup = dns.lookup;
  dns.lookup = (host, ...rest) =>
    /\\.test$|^127\\./.test(host) ? lookup("127.0.0.1", ...rest) : rest.at(-1)(new Error("Not a test host: " + host));`;

function answerLogin({ url, body }: FakeRequest): FakeAnswer {
  const base = `${url.origin}/${TENANT}`;
  if (url.pathname.endsWith("openid-configuration")) {
    const endpoints = {
      authorization_endpoint: `${base}/oauth2/v2.0/authorize`,
      token_endpoint: `${base}/oauth2/v2.0/token`,
    };
    return [200, { ...endpoints, issuer: `${base}/v2.0`, jwks_uri: `${base}/keys` }];
  }
  if (new URLSearchParams(body.toString()).get("client_secret") !== CLIENT_SECRET) {
    return [401, { error: "invalid_client", error_description: "The secret is not valid." }];
  }
  return [200, { token_type: "Bearer", expires_in: 3600, access_token: ACCESS_TOKEN }];
}

function vaultError(status: number, code: string, message: string, headers?: Record<string, string>): FakeAnswer {
  return [status, { error: { code, message } }, headers];
}

function useVaultKey(operation: string, { url, body }: FakeRequest, version: string, keyPair): FakeAnswer {
  const { alg, value = "" } = JSON.parse(body.toString());
  const oaepHash = OAEP_HASHES[alg];
  if (!oaepHash) return vaultError(400, "BadParameter", "This fake has no such algorithm.");
  if (!/^[\w-]+$/.test(value)) return vaultError(400, "BadParameter", "The value is not base64url.");
  const bytes = Buffer.from(value, "base64url");
  try {
    const result =
      operation === "encrypt"
        ? publicEncrypt({ key: keyPair.publicKey, oaepHash }, bytes)
        : privateDecrypt({ key: keyPair.privateKey, oaepHash }, bytes);
    return [200, { kid: `${url.origin}/keys/state/${version}`, value: result.toString("base64url") }];
  } catch {
    return vaultError(400, "BadParameter", "The value does not fit the key.");
  }
}

function answerVault(request: FakeRequest, { versions, mayList }): FakeAnswer {
  const { method, url, headers } = request;
  if (headers.authorization !== `Bearer ${ACCESS_TOKEN}`) {
    const challenge = `Bearer authorization="https://${LOGIN_HOST}/${TENANT}", resource="https://vault.test"`;
    return vaultError(401, "Unauthorized", "The token is not valid.", { "www-authenticate": challenge });
  }
  if (!url.searchParams.get("api-version")) return vaultError(400, "BadParameter", "There is no api-version.");
  if (url.pathname === "/keys/state/versions") {
    if (!mayList) return vaultError(403, "Forbidden", "The caller may not list keys.");
    const kids = [...versions.keys()].map((each) => `${url.origin}/keys/state/${each}`);
    return [200, { value: kids.map((kid) => ({ kid, attributes: { enabled: true } })) }];
  }
  // With no version, which means the latest, the client leaves that segment empty.
  const [, name, version, operation] = /^\/keys\/([^/]+)(?:\/([^/]*))?\/(encrypt|decrypt)$/.exec(url.pathname) ?? [];
  // Not 403, which the client would pass over: one that reads the key first refuses to decrypt once it has expired.
  if (method !== "POST" || !operation)
    return vaultError(405, "MethodNotAllowed", "This fake only encrypts and decrypts.");
  if (name !== "state" || (version && !versions.has(version))) {
    return vaultError(404, "KeyNotFound", "There is no such key.");
  }
  const used = version || [...versions.keys()].at(-1);
  return useVaultKey(operation, request, used, versions.get(used));
}

export async function startFakeKeyVault() {
  const { dir, file, tls } = await makeCertificate(VAULT_HOST, LOGIN_HOST);
  writeFiles(dir, { "loopback.cjs": RESOLVE_TO_LOOPBACK });
  const versions = new Map();
  const rotate = () =>
    versions.set(randomBytes(16).toString("hex"), generateKeyPairSync("rsa", { modulusLength: 2048 }));
  rotate();
  const vault = { versions, mayList: true };
  const server = await startFake(
    (request) => (request.url.hostname === LOGIN_HOST ? answerLogin(request) : answerVault(request, vault)),
    tls,
  );
  const env = {
    AZURE_TENANT_ID: TENANT,
    AZURE_CLIENT_ID: "client",
    AZURE_CLIENT_SECRET: CLIENT_SECRET,
    AZURE_AUTHORITY_HOST: `https://${LOGIN_HOST}:${server.port}`,
    NODE_EXTRA_CA_CERTS: file,
    NODE_OPTIONS: `--require ${JSON.stringify(join(dir, "loopback.cjs"))}`,
    NO_PROXY: `${VAULT_HOST},${LOGIN_HOST}`,
  };
  const forbidListing = () => void (vault.mayList = false);
  return { ...server, env, rotate, forbidListing, key: `azurekeyvault://${VAULT_HOST}:${server.port}/keys/state` };
}
