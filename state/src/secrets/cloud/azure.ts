import type * as Keys from "@azure/keyvault-keys";
import { azureCredential } from "../../clients/azure.js";
import { loadPeer, requirePeers } from "../../clients/peers.js";
import { ServiceUrl } from "../../clients/url.js";
import type { StateContext } from "../../environment.js";
import type { KeyService } from "./model.js";

const CLIENT = "@azure/keyvault-keys";
const PURPOSE = "azurekeyvault://";
const ALGORITHMS = ["RSA-OAEP-256", "RSA-OAEP", "RSA1_5"] as const;

/** Pulumi stores the wrapped key as base64url text. A few of its releases stored the bytes themselves. */
function storedBytes(wrapped: Buffer): Buffer {
  const text = wrapped.toString("latin1");
  return /^[\w-]+$/.test(text) ? Buffer.from(text, "base64url") : wrapped;
}

/**
 * Given only an address, the client reads the key and refuses an expired one, with which the vault still decrypts.
 * Given a key with no material, it leaves each operation to the vault, as Pulumi does.
 */
function remoteKey(url: ServiceUrl): Keys.KeyVaultKey {
  const [, name = ""] = url.path.split("/");
  return { id: `https://${url.keyName()}`, name, properties: { name, vaultUrl: `https://${url.host}` } };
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
  const { CryptographyClient } = loadPeer<typeof Keys>([CLIENT], PURPOSE, context);
  const client = new CryptographyClient(remoteKey(url), azureCredential(PURPOSE, context));
  return {
    async wrap(plaintext) {
      const { result } = await client.encrypt({ algorithm, plaintext });
      return Buffer.from(Buffer.from(result).toString("base64url"));
    },
    async unwrap(wrapped) {
      return Buffer.from((await client.decrypt({ algorithm, ciphertext: storedBytes(wrapped) })).result);
    },
  };
}
