// Tells the journal that extends a checkpoint from those that only lie beside it.
import { keyIdentity } from "@purlin/protocol/secrets-providers";
import { SECRET_SIGNATURE } from "@purlin/protocol/values";
import { isObject, messageOf, type JsonObject } from "@purlin/support";
import type { StackPlace } from "../backend/place.js";
import type { Deployment } from "../checkpoint/deployment.js";
import { replay, type Snapshot } from "../snapshot/index.js";
import { damagedJournal, decodeChange, type JournalContent } from "./format.js";
import { journalAddress, type FoundJournal } from "./storage.js";

const MOST_NAMED = 20;

export interface FetchedJournal {
  readonly found: FoundJournal;
  readonly parse: () => JournalContent;
}

export interface SortedJournals {
  /** With the changes of `journal`. */
  snapshot: Snapshot;
  /** The one that extends the checkpoint. */
  journal?: FoundJournal;
  /** They hold nothing that the checkpoint does not. */
  readonly spent: FoundJournal[];
  /** They hold no changes, but show that a run may have writes on the way. */
  readonly unfinished: FoundJournal[];
  /** What to tell the user of those that have changes and were not applied. */
  readonly reports: string[];
}

function applyJournal(deployment: Deployment, { batches }: JournalContent, address: string): Snapshot {
  const gap = batches.findIndex(({ batch }, index) => batch !== index);
  if (gap !== -1) throw damagedJournal(`batch ${gap} is missing`, address);
  const identity = keyIdentity(deployment.secretsProvider);
  try {
    const changes = batches.flatMap((batch) => batch.changes.map((change) => decodeChange(change, identity)));
    return replay(deployment.snapshot, changes);
  } catch (error) {
    throw damagedJournal(messageOf(error).replace(/\.$/, ""), address);
  }
}

/** With no key we cannot tell whether an ID holds one of its resource's secrets. The journal itself has the ID. */
function shownId(resource: JsonObject): string {
  return JSON.stringify(resource).includes(SECRET_SIGNATURE) ? "[secret]" : String(resource.id);
}

/** Lines that name the resources which the journal records and the state lacks. */
function listMissing({ batches }: JournalContent, current: Snapshot): string {
  const known = new Set(current.resources.map(({ urn, id }) => `${urn} ${id}`));
  const recorded = batches.flatMap(({ changes }) => changes.map(({ resource }) => resource)).filter(isObject);
  const byIdentity = new Map(recorded.map((resource) => [`${String(resource.urn)} ${String(resource.id)}`, resource]));
  const missing = [...byIdentity].filter(([identity, { id }]) => id && !known.has(identity));
  if (missing.length === 0) return "";
  const listed = missing
    .slice(0, MOST_NAMED)
    .map(([, resource]) => `\n  ${String(resource.urn)} (ID ${shownId(resource)})`);
  if (missing.length > MOST_NAMED) listed.push(`\n  and ${missing.length - MOST_NAMED} more`);
  return `\nIt records resources that the state does not have:${listed.join("")}`;
}

function reportUnapplied(sorted: SortedJournals, found: FoundJournal, content: JournalContent, address: string): void {
  const missing = listMissing(content, sorted.snapshot);
  const remedy = "\nImport what still exists, run `purlin refresh`, and then remove the journal.";
  if (content.base !== undefined || content.damage) {
    const problem = "The journal of an unfinished update was not applied, because the state has been changed since";
    sorted.reports.push(`${problem}: ${address}${missing}${remedy}`);
    return;
  }
  const problem = "A journal record was not applied, because it arrived after its update had ended";
  sorted.reports.push(`${problem}: ${address}${missing}${missing ? remedy : ""}`);
  if (!missing) sorted.spent.push(found);
}

/** `hash` is that of the checkpoint, and `journals` are oldest first. Throws if the one that extends it is damaged. */
export function sortJournals(
  place: StackPlace,
  deployment: Deployment,
  hash: string,
  journals: readonly FetchedJournal[],
): SortedJournals {
  const sorted: SortedJournals = { snapshot: deployment.snapshot, spent: [], unfinished: [], reports: [] };
  const unapplied: [FoundJournal, JournalContent][] = [];
  for (const { found, parse } of journals.toReversed()) {
    if (found.foldedInto.includes(hash)) {
      sorted.spent.push(found);
      continue;
    }
    const content = parse();
    const { base, batches, damage } = content;
    // Damage no longer blocks the stack once its state has been replaced.
    if (damage && (base ?? hash) === hash && !found.isDismissed) throw damage;
    // A journal is removed from the backend only once it is void, so records without its start prove nothing.
    const extendsCheckpoint = base === hash && batches[0]?.batch === 0 && !found.isDismissed;
    if (!damage && batches.every(({ changes }) => changes.length === 0)) {
      sorted.unfinished.push(found);
    } else if (extendsCheckpoint && !sorted.journal) {
      sorted.snapshot = applyJournal(deployment, content, journalAddress(place, found));
      sorted.journal = found;
    } else {
      unapplied.push([found, content]);
    }
  }
  for (const [found, content] of unapplied) reportUnapplied(sorted, found, content, journalAddress(place, found));
  return sorted;
}
