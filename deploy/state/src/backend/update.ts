import { isUserError, reword } from "@purlin/support";
import { journalAddress, type FoundJournal } from "../journal/storage.js";
import type { JournalWriter } from "../journal/writer.js";
import { replay, type Snapshot, type StateChange } from "../snapshot/index.js";
import type { ShowId, Update, UpdateOutcome } from "./model.js";
import type { StackPlace } from "./place.js";

type Fold = (snapshot: Snapshot, journal: FoundJournal, outcome: UpdateOutcome) => Promise<void>;

/** The lines that name them, if there are any. */
export function unwrittenResults(unwritten: readonly StateChange[], showId: ShowId): string[] {
  const made = unwritten.flatMap((change) => (change.kind === "add" && change.resource.id ? [change.resource] : []));
  if (made.length === 0) return [];
  return [
    "These results could not be written anywhere. Keep their IDs for `refresh --import-pending-creates`:",
    ...made.map((resource) => `  ${resource.urn} ${showId(resource)}`),
  ];
}

function whereRecordsAre(place: StackPlace, { stored, unwritten }: JournalWriter, showId: ShowId): string {
  const lines: string[] = [];
  const address = journalAddress(place, stored);
  if (address) {
    const reader = stored.isLocal ? "The next run on this machine" : "The next run";
    lines.push(`The finished steps are kept in ${address}`, `${reader} takes them up, unless the state changes first.`);
  }
  return [...lines, ...unwrittenResults(unwritten, showId)].join("\n");
}

export function createUpdate(place: StackPlace, base: Snapshot, journal: JournalWriter, fold: Fold): Update {
  const finish = async (outcome: UpdateOutcome, showId: ShowId): Promise<Snapshot> => {
    try {
      const snapshot = replay(base, await journal.end());
      await fold(snapshot, journal.stored, outcome);
      return snapshot;
    } catch (cause) {
      await journal.flushNotes();
      if (!isUserError(cause)) throw cause;
      const fix = [cause.fix, whereRecordsAre(place, journal, showId)].filter(Boolean).join("\n");
      throw reword(cause, `The state could not be saved. ${cause.problem}`, { fix });
    } finally {
      journal.close();
    }
  };
  let finishing: Promise<Snapshot> | undefined;
  return { base, journal, finish: (outcome, showId = ({ id }) => id) => (finishing ??= finish(outcome, showId)) };
}
