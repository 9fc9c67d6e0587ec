// Finds the stacks that read another. The index saves reading a state for as long as its listing is the same.
import { errorCode, isObject, isUserError, parseJsonObject } from "@purlin/support";
import { stackReferencesIn } from "../snapshot/index.js";
import { mapConcurrently } from "../stores/bucket.js";
import { REFERENCE_INDEX, type ListedStack } from "./layout.js";
import { loadStack } from "./load.js";
import type { StackRef } from "./model.js";
import { placeOf, type BackendPlace } from "./place.js";

const VERSION = 1;
/** States can be large. */
const STATES_AT_ONCE = 8;

interface IndexEntry {
  /** Of the checkpoint that was read. An entry with none is not stored. */
  readonly stamp: string | undefined;
  /** Full names. */
  readonly reads: readonly string[];
}

interface Index {
  readonly entries: ReadonlyMap<string, IndexEntry>;
  readonly isOfLaterVersion?: boolean;
}

function isEntry(value: unknown): value is IndexEntry {
  return isObject(value) && typeof value.stamp === "string" && Array.isArray(value.reads);
}

/** An index that cannot be used counts as empty, since the states say all that it does. */
async function readIndex({ bucket }: BackendPlace): Promise<Index> {
  try {
    const stored = await bucket.get(REFERENCE_INDEX);
    const { version, stacks } = (stored && parseJsonObject(stored.bytes.toString())) ?? {};
    if (version !== VERSION || !isObject(stacks)) {
      return { entries: new Map(), isOfLaterVersion: Number(version) > VERSION };
    }
    return {
      entries: new Map(Object.entries(stacks).filter((pair): pair is [string, IndexEntry] => isEntry(pair[1]))),
    };
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { entries: new Map() };
  }
}

/** Of two writers the last wins, which costs the other's reads again and no more. A preview may have no right to write. */
async function writeIndex({ bucket }: BackendPlace, entries: ReadonlyMap<string, IndexEntry>): Promise<void> {
  const json = JSON.stringify({ version: VERSION, stacks: Object.fromEntries(entries) });
  await bucket.put(REFERENCE_INDEX, Buffer.from(json)).catch((error: unknown) => {
    if (!isUserError(error)) throw error;
  });
}

function fullNameOf({ layout }: BackendPlace, name: string, reader: StackRef): string[] {
  try {
    return [layout.parse(name, reader.project).fullName];
  } catch (error) {
    // A state that was imported from a service names that service's stacks.
    if (isUserError(error)) return [];
    throw error;
  }
}

async function readEntry(place: BackendPlace, { ref, stamp }: ListedStack): Promise<IndexEntry> {
  try {
    const { document } = await loadStack(placeOf(place, ref));
    const references = stackReferencesIn(document.deployment.snapshot.resources);
    return { stamp, reads: [...new Set(references.flatMap(({ name }) => fullNameOf(place, name, ref)))] };
  } catch (error) {
    if (!isUserError(error) || errorCode(error) === "backend/unavailable") throw error;
    if (error.code !== "stack/not-found") {
      place.context.notice?.(`It is not known which stacks ${ref.fullName} reads. ${error.problem}`);
    }
    return { stamp: undefined, reads: [] };
  }
}

export async function readersOf(place: BackendPlace, source: StackRef): Promise<StackRef[]> {
  const stacks = await place.layout.listWithStamps();
  const others = stacks.filter(({ ref }) => ref.fullName !== source.fullName);
  if (others.length === 0) return [];

  const index = await readIndex(place);
  const entries = new Map<string, IndexEntry>();
  for (const { ref, stamp } of stacks) {
    const entry = index.entries.get(ref.fullName);
    if (entry && entry.stamp === stamp) entries.set(ref.fullName, entry);
  }
  const unread = others.filter(({ ref }) => !entries.has(ref.fullName));
  const fresh = await mapConcurrently(unread, (stack) => readEntry(place, stack), STATES_AT_ONCE);
  for (const [position, { ref }] of unread.entries()) entries.set(ref.fullName, fresh[position]!);

  if (!index.isOfLaterVersion && fresh.some(({ stamp }) => stamp !== undefined)) {
    await writeIndex(place, new Map([...entries].filter(([, { stamp }]) => stamp !== undefined)));
  }
  return others.map(({ ref }) => ref).filter(({ fullName }) => entries.get(fullName)?.reads.includes(source.fullName));
}
