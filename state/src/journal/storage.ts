// Where journals are: in the backend, and on local disk for what the backend could not take.
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { nextStamp, type StackPlace } from "../backend/place.js";
import { readIfPresent } from "../disk.js";
import { pulumiHome } from "../environment.js";
import { mapConcurrently } from "../stores/bucket.js";
import { hashOf, parseJournal, type JournalContent } from "./format.js";

const OBJECT_NAME = /^(\d+-[\da-f]+)\.(?:(\d+)\.log|folded-([\da-f]+))$/;
const LOCAL_NAME = /^(\d+-[\da-f]+)\.log$/;

export interface FoundJournal {
  /** Later journals have greater ones. */
  readonly id: string;
  /** The keys of its numbered objects, in order. */
  readonly segments: string[];
  /** The hashes of checkpoints that were written to hold all of it. */
  readonly foldedInto: string[];
  /** Whether records are on local disk. */
  isLocal: boolean;
}

export function newJournalId(): string {
  return `${nextStamp()}-${randomBytes(4).toString("hex")}`;
}

export function segmentKey({ keys }: StackPlace, id: string, index: number): string {
  return `${keys.journals}/${id}.${String(index).padStart(8, "0")}.log`;
}

function markerKey({ keys }: StackPlace, id: string, hash: string): string {
  return `${keys.journals}/${id}.folded-${hash}`;
}

function localFolder({ bucket, keys, context }: StackPlace): string {
  return join(pulumiHome(context), "unsaved", hashOf(bucket.address(keys.journals)).slice(0, 16));
}

export function localFile(place: StackPlace, id: string): string {
  return join(localFolder(place), `${id}.log`);
}

export function journalAddress(place: StackPlace, { id, segments, isLocal }: FoundJournal): string {
  const inBackend = segments.length > 1 ? `${place.keys.journals}/${id}.*` : segments[0];
  const addresses = [inBackend && place.bucket.address(inBackend), isLocal && localFile(place, id)];
  return addresses.filter(Boolean).join(" and ");
}

/** Oldest first. */
export async function findJournals(place: StackPlace): Promise<FoundJournal[]> {
  const journals = new Map<string, FoundJournal>();
  const journalOf = (id: string): FoundJournal => {
    if (!journals.has(id)) journals.set(id, { id, segments: [], foldedInto: [], isLocal: false });
    return journals.get(id)!;
  };
  for (const key of await place.bucket.keysIn(place.keys.journals)) {
    const [, id, , hash] = OBJECT_NAME.exec(key.slice(place.keys.journals.length + 1)) ?? [];
    if (id && hash) journalOf(id).foldedInto.push(hash);
    else if (id) journalOf(id).segments.push(key);
  }
  const folder = localFolder(place);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const id = LOCAL_NAME.exec(name)?.[1];
    if (id) journalOf(id).isLocal = true;
  }
  return [...journals.keys()].sort().map((id) => journals.get(id)!);
}

/** Fetches now and parses later, since damage is no concern in a journal that turns out to be folded. */
export async function fetchJournal(place: StackPlace, journal: FoundJournal): Promise<() => JournalContent> {
  const { bucket } = place;
  const objects = await mapConcurrently(journal.segments, (key) => bucket.get(key));
  const bytes = Buffer.concat(objects.flatMap((object) => object?.bytes ?? []));
  const file = localFile(place, journal.id);
  const localBytes = journal.isLocal ? readIfPresent(file) : undefined;
  return () => {
    const address = journalAddress(place, { ...journal, isLocal: false });
    const saved = parseJournal(bytes, address, journal.segments.length === 1);
    const unsaved = localBytes && parseJournal(localBytes, file, true);
    const firstUnsaved = unsaved?.batches[0]?.batch;
    const damage = saved.damage ?? unsaved?.damage;
    if (!unsaved || firstUnsaved === undefined) return { ...saved, damage };
    // The write that failed may have been carried out all the same.
    return { base: unsaved.base, batches: [...saved.batches.slice(0, firstUnsaved), ...unsaved.batches], damage };
  };
}

/** Written before the checkpoint, to tell a journal that is in it from one whose checkpoint another tool replaced. */
export async function markFolded(place: StackPlace, journal: FoundJournal, hash: string): Promise<void> {
  await place.bucket.put(markerKey(place, journal.id, hash), Buffer.alloc(0));
  journal.foldedInto.push(hash);
}

/** The marks go last, so that whatever a crash leaves is still known to be folded. */
export async function removeJournal(place: StackPlace, journal: FoundJournal): Promise<void> {
  if (journal.isLocal) rmSync(localFile(place, journal.id), { force: true });
  await place.bucket.deleteAll(journal.segments);
  await place.bucket.deleteAll(journal.foldedInto.map((hash) => markerKey(place, journal.id, hash)));
}
