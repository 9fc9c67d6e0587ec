// Makes the added packages again, as on a new clone.
import { resolve } from "node:path";
import { loadWithSecretFields } from "../packages/load.js";
import { statsOf } from "../packages/paths.js";
import { entriesOf, isForeign, requestFor, type Entry, type Place } from "./entries.js";
import { linkerOf, withGivenName } from "./linkers/index.js";
import { findOwner, ownersBehind, type Owner } from "./owners.js";
import { writeSdk, type WrittenSdk } from "./write-sdk.js";

/** Generates and links every package that the folder depends on. An SDK that Pulumi made is left to the installer. */
export async function restorePackages({ dir, env, log }: Place): Promise<WrittenSdk[]> {
  const restored: WrittenSdk[] = [];
  for (const entry of inOrderOfUse(findOwner(dir)).filter((candidate) => !isForeign(candidate))) {
    const startedAt = Date.now();
    const linker = await linkerOf(entry.owner);
    const request = requestFor(entry, { env, log });
    const loaded = await withGivenName(await loadWithSecretFields(request), entry);
    const written = await writeSdk(entry, loaded, request, startedAt);
    await linker.restore(entry, written, { dir, env, log });
    restored.push(written);
  }
  return restored;
}

/** A component's schema is inferred from code that imports its own SDKs, so each folder comes after what it may use. */
function inOrderOfUse(first: Owner): Entry[] {
  const entries = ownersBehind(first).toReversed().flatMap(entriesOf);
  const sourceOf = ({ owner, record }: Entry): string => resolve(owner.dir, record.source);
  const isFolder = (entry: Entry): boolean => statsOf(sourceOf(entry))?.isDirectory() === true;
  const [ordered, entered] = [entries.filter((entry) => !isFolder(entry)), new Set<Entry>()];
  function visit(entry: Entry): void {
    if (entered.has(entry) || !isFolder(entry)) return;
    entered.add(entry);
    for (const used of entries) if (used.owner.dir === sourceOf(entry)) visit(used);
    ordered.push(entry);
  }
  for (const entry of entries) visit(entry);
  return ordered;
}
