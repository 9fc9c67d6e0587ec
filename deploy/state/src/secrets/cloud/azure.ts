// Key Vault's ciphertext does not say which version of a key made it, and a URL with no version means the latest.
import type * as Keys from "@azure/keyvault-keys";
import { parseJsonObject, type StateContext } from "@purlin/support";
import { azureCredential } from "../../clients/azure.js";
import { describeFailure, httpStatus } from "../../clients/failures.js";
import { loadPeer, requirePeers } from "../../clients/peers.js";
import { ServiceUrl } from "../../clients/url.js";
import { UserError } from "../../error-codes.js";
import { KEY_BYTES } from "../crypter.js";
import type { KeyService, WrappedKey } from "./model.js";

const CLIENT = "@azure/keyvault-keys";
const PURPOSE = "azurekeyvault://";
const ALGORITHMS = ["RSA-OAEP-256", "RSA-OAEP", "RSA1_5"] as const;
const TIME_LIMIT_MS = 60_000;
/** The answers to a ciphertext of another version, and to a version that is disabled. */
const WRONG_VERSION_STATUSES = [400, 403];

const timeLimit = (): { abortSignal: AbortSignal } => ({ abortSignal: AbortSignal.timeout(TIME_LIMIT_MS) });

/** Pulumi stores the wrapped key as base64url text. A few of its releases stored the bytes themselves. */
function storedBytes(wrapped: Buffer): Buffer {
  const text = wrapped.toString("latin1");
  return /^[\w-]+$/.test(text) ? Buffer.from(text, "base64url") : wrapped;
}

function isWrongVersion(error: unknown): boolean {
  return WRONG_VERSION_STATUSES.includes(httpStatus(error) ?? 0);
}

class KeyVaultKey implements KeyService {
  private readonly vaultUrl: string;
  private readonly name: string;
  private readonly version: string | undefined;

  constructor(
    private readonly text: string,
    url: ServiceUrl,
    private readonly algorithm: (typeof ALGORITHMS)[number],
    private readonly sdk: typeof Keys,
    private readonly credential: ReturnType<typeof azureCredential>,
  ) {
    const [, name = "", version] = url.path.split("/");
    this.vaultUrl = `https://${url.host}`;
    this.name = name;
    this.version = version;
  }

  async wrap(plaintext: Buffer): Promise<WrappedKey> {
    let keyId: unknown;
    // The client's own result repeats the address that it was given. Only the vault's answer has the version.
    const onResponse = ({ bodyAsText }: { bodyAsText?: string | null }): void => {
      keyId = parseJsonObject(bodyAsText ?? "")?.kid;
    };
    const request = { algorithm: this.algorithm, plaintext };
    const { result } = await this.clientOf(this.version).encrypt(request, { ...timeLimit(), onResponse });
    const wrapped = Buffer.from(Buffer.from(result).toString("base64url"));
    if (this.version || typeof keyId !== "string") return { wrapped };
    const { version } = this.sdk.parseKeyVaultKeyIdentifier(keyId);
    return { wrapped, pinnedUrl: version && this.text.replace(/\/*(?=\?|$)/, `/${version}`) };
  }

  async unwrap(wrapped: Buffer): Promise<Buffer> {
    const ciphertext = storedBytes(wrapped);
    if (this.version) return this.decrypt(this.version, ciphertext);
    let refusal: unknown;
    const attempt = async (version: string | undefined): Promise<Buffer | undefined> => {
      try {
        const key = await this.decrypt(version, ciphertext);
        // With RSA1_5, the wrong version may give other bytes in place of an error.
        return key.length === KEY_BYTES ? key : undefined;
      } catch (error) {
        if (!isWrongVersion(error)) throw error;
        refusal ??= error;
        return undefined;
      }
    };
    const latest = await attempt(undefined);
    if (latest) return latest;
    for (const version of await this.listVersions(refusal)) {
      const key = await attempt(version);
      if (key) return key;
    }
    throw refusal ?? new Error("none of its versions opens the stack's key");
  }

  private async listVersions(refusal: unknown): Promise<(string | undefined)[]> {
    const client = new this.sdk.KeyClient(this.vaultUrl, this.credential);
    const versions: (string | undefined)[] = [];
    try {
      for await (const { version } of client.listPropertiesOfKeyVersions(this.name, timeLimit()))
        versions.push(version);
      return versions;
    } catch (cause) {
      if (httpStatus(cause) !== 403) throw cause;
      throw new UserError(`Could not use the key ${this.text}: ${describeFailure(refusal ?? cause)}`, {
        code: "secrets/key-service",
        fix:
          "Check that you may decrypt with it. If the vault has rotated it, get the permission to list keys, " +
          "or add /VERSION of the earlier one to `secretsprovider` in the stack's file.",
        cause,
      });
    }
  }

  private async decrypt(version: string | undefined, ciphertext: Buffer): Promise<Buffer> {
    const { result } = await this.clientOf(version).decrypt({ algorithm: this.algorithm, ciphertext }, timeLimit());
    return Buffer.from(result);
  }

  /**
   * Given only an address, the client reads the key and refuses an expired one, with which the vault still decrypts.
   * Given a key with no material, it leaves each operation to the vault, as Pulumi does.
   */
  private clientOf(version: string | undefined): Keys.CryptographyClient {
    const { name, vaultUrl } = this;
    const id = [vaultUrl, "keys", name, version].filter(Boolean).join("/");
    return new this.sdk.CryptographyClient({ id, name, properties: { name, vaultUrl } }, this.credential);
  }
}

/** `azurekeyvault://VAULT_HOST/keys/NAME`, with or without `/VERSION`. */
export function openKeyService(text: string, context: StateContext): KeyService {
  const url = new ServiceUrl(text);
  url.allowOnly(["algorithm"]);
  if (!url.host || !/^keys\/[^/]+(\/[^/]+)?$/.test(url.path)) {
    throw url.error("names no key.", "Write it as azurekeyvault://VAULT.vault.azure.net/keys/NAME.");
  }
  const algorithm = ALGORITHMS.find((known) => known === (url.get("algorithm") ?? ALGORITHMS[0]));
  if (!algorithm) throw url.error("has an unknown algorithm.", `Use one of: ${ALGORITHMS.join(", ")}.`);
  requirePeers([CLIENT, "@azure/identity"], PURPOSE, context);
  const sdk = loadPeer<typeof Keys>([CLIENT], PURPOSE, context);
  return new KeyVaultKey(text, url, algorithm, sdk, azureCredential(PURPOSE, context));
}
