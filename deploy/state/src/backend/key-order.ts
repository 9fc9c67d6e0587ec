// Which of two keys is the later one. The Pulumi CLI moves a state to the key of any stack file, also a stale one, so
// the key that the state has now proves nothing. A key is made at random, so the one that appeared first is the earlier.
import { isSameKey } from "@purlin/protocol/secrets-providers";
import { decompress } from "../checkpoint/compression.js";
import { parseStateDocument } from "../checkpoint/document.js";
import { fingerprint, predecessorsOf, withLineageOf } from "../secrets/lineage.js";
import type { SecretsProvider } from "../secrets/model.js";
import { fetchCopy, ifReadable, listCopies } from "./copies.js";
import { ENTRY_SUFFIX } from "./history.js";
import type { StackPlace } from "./place.js";

/** A `.bak` file has no time in its name, and is the latest. */
function stampOf(key: string): string {
  return /[.-](\d{19})(?:\.|$)/.exec(key)?.[1] ?? "latest";
}

/** The providers of the earlier states that name one of the keys, oldest first. No other state is parsed. */
async function* providersNaming(place: StackPlace, keys: readonly SecretsProvider[]): AsyncGenerator<SecretsProvider> {
  const traces = keys.flatMap((key) => [String(key.state?.salt ?? key.state?.encryptedkey), fingerprint(key)]);
  const states = (await listCopies(place)).filter((name) => !ENTRY_SUFFIX.test(name));
  for (const name of states.sort((left, right) => stampOf(left).localeCompare(stampOf(right)))) {
    const copy = await fetchCopy(place, name);
    const bytes = copy && (await ifReadable(() => decompress(copy.bytes, name)));
    if (!bytes || !traces.some((trace) => bytes.includes(trace))) continue;
    const provider = (await ifReadable(() => parseStateDocument(bytes, name)))?.deployment.secretsProvider;
    if (provider) yield provider;
  }
}

function replaced(later: SecretsProvider, earlier: SecretsProvider): boolean {
  return predecessorsOf(later).has(fingerprint(earlier));
}

async function firstNaming(place: StackPlace, keys: readonly SecretsProvider[]): Promise<SecretsProvider | undefined> {
  for await (const provider of providersNaming(place, keys)) {
    if (keys.some((key) => isSameKey(provider, key) || replaced(provider, key))) return provider;
  }
  return undefined;
}

export async function latestKey(
  place: StackPlace,
  other: SecretsProvider,
  current: SecretsProvider,
): Promise<SecretsProvider | undefined> {
  const namesOther = await firstNaming(place, [other]);
  if (!namesOther) return undefined;
  if (!isSameKey(namesOther, other)) return replaced(namesOther, current) ? namesOther : current;
  if (replaced(namesOther, current)) return withLineageOf(other, namesOther);
  return isSameKey(await firstNaming(place, [other, current]), current) ? withLineageOf(other, namesOther) : current;
}
