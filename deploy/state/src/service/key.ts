// The `service` secrets provider: a stack's key stays in the service, which encrypts and decrypts on request.
import { providerField } from "@purlin/protocol/secrets-providers";
import type { StateContext } from "@purlin/support";
import { unwrapKey } from "../secrets/lineage.js";
import type { Crypter, SecretsProvider } from "../secrets/model.js";
import type { BatchDecryptResponse } from "../service-api.js";
import { mapConcurrently } from "../stores/bucket.js";
import { connect } from "./account.js";
import { isSameService, serviceAddress } from "./address.js";
import type { ServiceClient } from "./client.js";
import { stackPath, stackRef } from "./place.js";
import { unlessStatus } from "./refusal.js";

const SINGLE_CALLS_AT_ONCE = 8;

function isBase64(text: string): boolean {
  return text !== "" && Buffer.from(text, "base64").toString("base64") === text;
}

export class ServiceCrypter implements Crypter {
  /** By ciphertext. A preview and its update read the same secrets. */
  readonly #plaintexts = new Map<string, string>();

  constructor(
    private readonly client: ServiceClient,
    private readonly path: string,
  ) {}

  async encrypt(texts: readonly string[]): Promise<string[]> {
    const encoded = texts.map((text) => Buffer.from(text).toString("base64"));
    const isBatch = texts.length > 1 && (await this.client.offers("batch-encrypt"));
    const ciphertexts = isBatch
      ? (await this.post<{ ciphertexts: string[] }>("batch-encrypt", { plaintexts: encoded })).ciphertexts
      : await mapConcurrently(encoded, (plaintext) => this.encryptOne(plaintext), SINGLE_CALLS_AT_ONCE);
    for (const [index, text] of texts.entries()) this.#plaintexts.set(ciphertexts[index]!, text);
    return ciphertexts;
  }

  async decrypt(ciphertexts: readonly string[]): Promise<(string | undefined)[]> {
    const unknown = ciphertexts.filter((ciphertext) => !this.#plaintexts.has(ciphertext) && isBase64(ciphertext));
    if (unknown.length > 0) await this.fetchPlaintexts(unknown);
    return ciphertexts.map((ciphertext) => this.#plaintexts.get(ciphertext));
  }

  private async encryptOne(plaintext: string): Promise<string> {
    return (await this.post<{ ciphertext: string }>("encrypt", { plaintext })).ciphertext;
  }

  private async fetchPlaintexts(ciphertexts: readonly string[]): Promise<void> {
    const route = (await this.client.isTeamServer()) ? "batch-decrypt?partial=true" : "batch-decrypt";
    const answer = await unlessStatus([400], this.post<BatchDecryptResponse>(route, { ciphertexts }));
    for (const [ciphertext, plaintext] of Object.entries(answer?.plaintexts ?? {})) {
      this.#plaintexts.set(ciphertext, Buffer.from(plaintext ?? "", "base64").toString());
    }
    if (answer || ciphertexts.length === 1) return;
    // One ciphertext of another key fails a whole batch.
    await mapConcurrently(ciphertexts, (ciphertext) => this.fetchPlaintexts([ciphertext]), SINGLE_CALLS_AT_ONCE);
  }

  private post<Answer>(route: string, body: object): Promise<Answer> {
    return this.client.call<Answer>("POST", `${this.path}/${route}`, { body });
  }
}

export async function unlockServiceKey(
  provider: SecretsProvider,
  context: StateContext,
  backendUrl: string,
): Promise<Crypter> {
  const field = (name: "url" | "owner" | "project" | "stack"): string => providerField(provider, name);
  const address = serviceAddress(field("url"));
  const client = connect(address, context, isSameService(backendUrl, address));
  const crypter = new ServiceCrypter(client, stackPath(stackRef(field("owner"), field("project"), field("stack"))));
  // Only the results that a run kept on local disk name a key of their own.
  const wrapped = provider.state?.encryptedkey;
  return typeof wrapped === "string" ? unwrapKey(wrapped, crypter) : crypter;
}
