// Reads a stack as its checkpoint plus its journal, without a lock.
import { isUserError, messageOf, UserError } from "@purlin/support";
import { parseStateDocument, type StateDocument } from "../checkpoint/document.js";
import { damagedJournal, decodeChange, hashOf, type JournalContent } from "../journal/format.js";
import { fetchJournal, findJournals, journalAddress, type FoundJournal } from "../journal/storage.js";
import { isObject } from "../json.js";
import { keyIdentity } from "../secrets/providers.js";
import { replay, type Snapshot } from "../snapshot/index.js";
import { fetchCheckpoint, type CheckpointFile } from "./checkpoint-file.js";
import { stackNotFound } from "./not-found.js";
import type { StackPlace } from "./place.js";

const READ_ATTEMPTS = 3;
const MOST_NAMED = 20;

export interface LoadedStack {
  readonly file: CheckpointFile;
  /** With the journal's changes. */
  readonly document: StateDocument;
  /** The journal that extends the checkpoint. */
  readonly journal?: FoundJournal;
  /** Journals that hold nothing that the checkpoint does not. */
  readonly spent: readonly FoundJournal[];
}

function parseCheckpoint({ bucket, keys }: StackPlace, file: CheckpointFile): StateDocument {
  try {
    return parseStateDocument(file.bytes, bucket.address(file.key));
  } catch (error) {
    if (!isUserError(error) || error.code === "state/unsupported") throw error;
    const fix =
      "Bring back an earlier state with `purlin stack history` and `purlin stack restore VERSION`, " +
      `or with \`purlin stack import --file\` and a file from ${bucket.address(keys.backups)}`;
    throw new UserError(error.problem, { code: "state/damaged", at: error.at, fix });
  }
}

function applyJournal(document: StateDocument, { batches }: JournalContent, address: string): StateDocument {
  const gap = batches.findIndex(({ batch }, index) => batch !== index);
  if (gap !== -1) throw damagedJournal(`batch ${gap} is missing`, address);
  const { deployment } = document;
  const identity = keyIdentity(deployment.secretsProvider);
  try {
    const changes = batches.flatMap((batch) => batch.changes.map((change) => decodeChange(change, identity)));
    return { ...document, deployment: { ...deployment, snapshot: replay(deployment.snapshot, changes) } };
  } catch (error) {
    throw damagedJournal(messageOf(error).replace(/\.$/, ""), address);
  }
}

function describeOrphan(address: string, { batches }: JournalContent, current: Snapshot): string {
  const known = new Set(current.resources.map(({ urn, id }) => `${urn} (ID ${id})`));
  const recorded = batches.flatMap(({ changes }) => changes.map(({ resource }) => resource)).filter(isObject);
  const names = recorded.filter(({ id }) => id).map(({ urn, id }) => `${String(urn)} (ID ${String(id)})`);
  const missing = [...new Set(names)].filter((name) => !known.has(name));
  const listed = missing.slice(0, MOST_NAMED).map((name) => `\n  ${name}`);
  if (missing.length > MOST_NAMED) listed.push(`\n  and ${missing.length - MOST_NAMED} more`);
  return (
    `The journal of an unfinished update was not applied, because the state has been changed since: ${address}\n` +
    (missing.length > 0 ? `It records resources that the state does not have:${listed.join("")}\n` : "") +
    "Import what still exists, run `purlin refresh`, and then remove the journal."
  );
}

async function loadOnce(place: StackPlace): Promise<{ loaded: LoadedStack; orphans: string[] }> {
  // The journal is read first. Its objects are removed only after the checkpoint is replaced, so if the checkpoint
  // is still its base afterwards, none was missed.
  const journals = await findJournals(place);
  const parsers = await Promise.all(journals.map((journal) => fetchJournal(place, journal)));
  const file = await fetchCheckpoint(place);
  if (!file) throw await stackNotFound(place);
  let document = parseCheckpoint(place, file);
  const hash = journals.length > 0 ? hashOf(file.bytes) : "";
  const spent: FoundJournal[] = [];
  const orphans: string[] = [];
  let applied: FoundJournal | undefined;
  for (const [index, journal] of [...journals.entries()].reverse()) {
    const content = journal.foldedInto.includes(hash) ? undefined : parsers[index]!();
    const address = journalAddress(place, journal);
    // Damage no longer blocks the stack once its state has been replaced.
    if (content?.damage && (content.base ?? hash) === hash) throw content.damage;
    if (!content || (content.batches.length === 0 && !content.damage)) {
      spent.push(journal);
    } else if (content.base === hash && !applied) {
      document = applyJournal(document, content, address);
      applied = journal;
    } else {
      orphans.push(describeOrphan(address, content, document.deployment.snapshot));
    }
  }
  return { loaded: { file, document, journal: applied, spent }, orphans };
}

export async function loadStack(place: StackPlace): Promise<LoadedStack> {
  // An update that ends during the read makes its journal look orphaned or damaged, until it is read again.
  for (let attempt = 1; ; attempt++) {
    const isLast = attempt === READ_ATTEMPTS;
    try {
      const { loaded, orphans } = await loadOnce(place);
      if (orphans.length > 0 && !isLast) continue;
      for (const orphan of orphans) place.context.notice?.(orphan);
      return loaded;
    } catch (error) {
      if (isLast || !isUserError(error) || error.code !== "state/journal-damaged") throw error;
    }
  }
}
