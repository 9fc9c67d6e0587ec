// Moves a stack's history, backups and leftover journals to another key.
import { isSameKey } from "@purlin/protocol/secrets-providers";
import { compress, decompress, type CompressionSuffix } from "../checkpoint/compression.js";
import { formatCheckpoint, parseStateDocument, type StateDocument } from "../checkpoint/document.js";
import { isSealed, snapshotHolds, unseal } from "../checkpoint/sealing.js";
import { rekeyJournals } from "../journal/rekey.js";
import { reencryptAll } from "../secrets/batches.js";
import { unlockLineage } from "../secrets/lineage.js";
import type { Crypter, Keyring, SecretsManager, SecretsProvider } from "../secrets/model.js";
import { fetchCopy, ifReadable, JSON_SUFFIX, listCopies, type Copy } from "./copies.js";
import { ENTRY_SUFFIX } from "./history.js";
import type { RekeyOutcome } from "./model.js";
import type { StackPlace } from "./place.js";

const SECURE_VALUE = /\{\s*"secure"\s*:\s*"([\w+/=:]*)"\s*\}/g;

class Rekeying {
  moved = 0;
  readonly left: string[] = [];

  constructor(
    private readonly place: StackPlace,
    private readonly keyring: Keyring,
    private readonly provider: SecretsProvider,
    private readonly crypter: Crypter,
    /** Starts as the new key's lineage, and gains the key of each copy that opens. */
    private readonly earlierKeys: Set<Crypter>,
  ) {}

  /** The entry goes first, and if it stays so does its state, which alone names the entry's key. */
  async moveState(key: string, entryKey: string | undefined): Promise<void> {
    const copy = await fetchCopy(this.place, key);
    const document = copy && (await ifReadable(() => parseStateDocument(copy.bytes, key)));
    const provider = document?.deployment.secretsProvider;
    const isMoved = isSameKey(provider, this.provider);
    const own = provider && (await ifReadable(() => this.keyring.open(provider).unlock({ mayAsk: false })));
    if (own) this.earlierKeys.add(own);
    const isEntryMoved = entryKey === undefined || (await this.moveEntry(entryKey));
    if (!copy || isMoved || (document && !provider)) return;
    const json = document && own && isEntryMoved ? await ifReadable(() => this.format(document, own)) : undefined;
    if (json) await this.replace(copy, json);
    else if (!document || snapshotHolds(document.deployment.snapshot, isSealed)) this.leave(key);
  }

  /** Resolves with whether all of its config is now under the new key. */
  async moveEntry(key: string): Promise<boolean> {
    const copy = await fetchCopy(this.place, key);
    const text = copy && (await ifReadable(() => decompress(copy.bytes, key).toString()));
    if (!copy || text === undefined) return true;
    const ciphertexts = [...text.matchAll(SECURE_VALUE)].map(([, ciphertext]) => ciphertext!);
    const renewed = await this.reencrypt(ciphertexts);
    const isWhole = ciphertexts.every((ciphertext) => renewed.has(ciphertext));
    // As text, so that the rest stays as its writer left it, 64-bit integers too.
    const moved = text.replace(SECURE_VALUE, (json, ciphertext: string) => {
      const secure = renewed.get(ciphertext);
      return secure === undefined || secure === ciphertext ? json : JSON.stringify({ secure });
    });
    if (moved !== text) await this.replace(copy, Buffer.from(moved));
    if (!isWhole) this.leave(key);
    return isWhole;
  }

  reencrypt(ciphertexts: readonly string[]): Promise<Map<string, string>> {
    return reencryptAll(this.crypter, this.earlierKeys, ciphertexts);
  }

  private async format(document: StateDocument, own: Crypter): Promise<Buffer> {
    const { stack } = document.checkpointFields;
    const snapshot = await unseal(document.deployment.snapshot, own);
    const deployment = { ...document.deployment, snapshot, secretsProvider: this.provider };
    const name = typeof stack === "string" ? stack : this.place.ref.fullName;
    return formatCheckpoint(name, { ...document, deployment }, { unlock: async () => this.crypter });
  }

  private async replace({ key, revision }: Copy, json: Buffer): Promise<void> {
    const suffix = (/\.json(\.gz|\.zst)(\.bak|\.\d+)?$/.exec(key)?.[1] ?? "") as CompressionSuffix;
    const written = await this.place.bucket.put(key, await compress(json, suffix), revision);
    if (written === undefined) this.leave(key);
    else this.moved++;
  }

  private leave(key: string): void {
    this.left.push(this.place.bucket.address(key));
  }
}

/** Each copy is replaced atomically and names its own key, so this can stop anywhere and be run again. */
export async function rekeyCopies(place: StackPlace, keyring: Keyring, secrets: SecretsManager): Promise<RekeyOutcome> {
  const lineage = new Set((await unlockLineage(secrets)).values());
  const { provider } = keyring.open(secrets.provider);
  const rekeying = new Rekeying(place, keyring, provider, await secrets.unlock(), lineage);
  const keys = await listCopies(place);
  const entryKeys = keys.filter((key) => ENTRY_SUFFIX.test(key));
  const entries = new Map(entryKeys.map((key) => [key.replace(ENTRY_SUFFIX, ".checkpoint"), key]));
  // One at a time, since each may be as large as the state.
  for (const key of keys.filter((each) => !ENTRY_SUFFIX.test(each))) {
    const stem = key.replace(JSON_SUFFIX, "");
    await rekeying.moveState(key, entries.get(stem));
    entries.delete(stem);
  }
  for (const key of entries.values()) await rekeying.moveEntry(key);
  const journals = await rekeyJournals(place, (ciphertexts) => rekeying.reencrypt(ciphertexts));
  return { moved: rekeying.moved + journals.moved, left: [...rekeying.left, ...journals.left] };
}
