// Where journals are: in the backend, and on local disk for what the backend could not take.
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { pulumiHome } from "@purlin/support";
import { readIfPresent, replaceFile } from "@purlin/support/files";
import { nextStamp, type StackPlace } from "../backend/place.js";
import { mapConcurrently } from "../stores/bucket.js";
import { hashOf, parseJournal, type JournalContent } from "./format.js";

const OBJECT_NAME = /^(\d+-[\da-f]+)\.(?:(\d+)\.log|folded-([\da-f]+)|(dismissed))$/;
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
  /** Whether the user has put another state in place of the one that it damaged. */
  isDismissed: boolean;
}

export function newJournalId(): string {
  return `${nextStamp()}-${randomBytes(4).toString("hex")}`;
}

export function emptyJournal(id: string = newJournalId()): FoundJournal {
  return { id, segments: [], foldedInto: [], isLocal: false, isDismissed: false };
}

export function segmentKey({ keys }: StackPlace, id: string, index: number): string {
  return `${keys.journals}/${id}.${String(index).padStart(8, "0")}.log`;
}

function markerKey({ keys }: StackPlace, id: string, hash: string): string {
  return `${keys.journals}/${id}.folded-${hash}`;
}

function dismissalKey({ keys }: StackPlace, id: string): string {
  return `${keys.journals}/${id}.dismissed`;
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

/** Oldest first. `listing` has the keys in the stack's folder of journals. */
export function journalsIn(place: StackPlace, listing: readonly string[]): FoundJournal[] {
  const journals = new Map<string, FoundJournal>();
  const journalOf = (id: string): FoundJournal => {
    if (!journals.has(id)) journals.set(id, emptyJournal(id));
    return journals.get(id)!;
  };
  for (const key of listing) {
    const [, id, , hash, dismissed] = OBJECT_NAME.exec(key.slice(place.keys.journals.length + 1)) ?? [];
    if (id && hash) journalOf(id).foldedInto.push(hash);
    else if (id && dismissed) journalOf(id).isDismissed = true;
    else if (id) journalOf(id).segments.push(key);
  }
  const folder = localFolder(place);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const id = LOCAL_NAME.exec(name)?.[1];
    if (id) journalOf(id).isLocal = true;
  }
  return [...journals.keys()].sort().map((id) => journals.get(id)!);
}

export async function findJournals(place: StackPlace): Promise<FoundJournal[]> {
  return journalsIn(place, await place.bucket.keysIn(place.keys.journals));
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
    const earlier = saved.batches.filter(({ batch }) => batch < firstUnsaved);
    return { base: unsaved.base, batches: [...earlier, ...unsaved.batches], damage };
  };
}

/**
 * Written before the checkpoint, to tell a journal that is in it from one whose checkpoint another tool replaced.
 * It also warns the next holder of the lock that a write of the checkpoint may still be on its way.
 */
export async function markFolded(place: StackPlace, journal: FoundJournal, hash: string): Promise<void> {
  await place.bucket.put(markerKey(place, journal.id, hash), Buffer.alloc(0));
  journal.foldedInto.push(hash);
}

export async function dismissJournal(place: StackPlace, { id }: FoundJournal): Promise<void> {
  await place.bucket.put(dismissalKey(place, id), Buffer.alloc(0));
}

/** The journals that are left under a stack's lock were never applied, and may be the only record of some resources. */
export async function copyJournals(from: StackPlace, to: StackPlace): Promise<void> {
  for (const { id, segments, isLocal, isDismissed } of await findJournals(from)) {
    if (isDismissed) await dismissJournal(to, emptyJournal(id));
    await mapConcurrently(segments, (key) => from.bucket.copy(key, `${to.keys.journals}/${posix.basename(key)}`));
    const unsaved = isLocal ? readIfPresent(localFile(from, id)) : undefined;
    if (unsaved) replaceFile(localFile(to, id), unsaved, { private: true });
  }
}

/** The marks go last, so that whatever a crash leaves is still known to be folded. */
export async function removeJournal(place: StackPlace, journal: FoundJournal): Promise<void> {
  if (journal.isLocal) rmSync(localFile(place, journal.id), { force: true });
  await place.bucket.deleteAll(journal.segments);
  await place.bucket.deleteAll(journal.foldedInto.map((hash) => markerKey(place, journal.id, hash)));
  if (journal.isDismissed) await place.bucket.delete(dismissalKey(place, journal.id));
}
