// Which resources may have been made to take another's place. A run that did not get to its deletes leaves a trace:
// what it no longer declared is at the end of the state, behind the newer resources that it made.
import type { Entry } from "../planner/graph.js";
import type { Run } from "../run/run.js";

/** `NaN` when the state does not say. */
function createdAt({ base }: Entry): number {
  return Date.parse(base.created ?? "");
}

/** Whether one of the two may have been made in place of the other, by this run or an unfinished one. */
export function mayFollow(run: Run, leaver: Entry, other: Entry): boolean {
  const { ledger, registrations } = run;
  const { urn, created } = other.state;
  if (urn === leaver.state.urn || registrations.wasReplaced(urn)) return true;
  const stayer = ledger.graph.live(registrations.formerUrnOf(urn) ?? urn);
  if (!stayer || !created || !leaver.base.created || stayer.base.created !== created) return true;
  // It is a replacement from a run that did not finish, and may have taken the name that the leaver gives up only now.
  const isUnfinished = ledger.graph.named(stayer.base.urn).some(({ base }) => base.delete);
  if (isUnfinished && createdAt(stayer) >= createdAt(leaver)) return true;

  if (stayer.key < leaver.key) {
    const isUndeclared = (entry: Entry): boolean => !registrations.isClaimed(entry);
    return createdAt(stayer) > createdAt(leaver) && holdsToEnd(run, leaver, isUndeclared);
  }
  // The rename has been taken back.
  return holdsToEnd(run, stayer, (entry) => createdAt(entry) < createdAt(leaver));
}

/** What was made after those of `deleted` that are at the end of the state. */
export function madeSinceLeftovers({ ledger, registrations }: Run, deleted: ReadonlySet<Entry>): Entry[] {
  let oldest = Infinity;
  for (let key = ledger.base.resources.length - 1; key >= 0; key--) {
    const entry = ledger.entries[key]!;
    if (registrations.isClaimed(entry)) break;
    if (deleted.has(entry) && createdAt(entry) < oldest) oldest = createdAt(entry);
  }
  return oldest === Infinity ? [] : ledger.entries.filter((entry) => createdAt(entry) > oldest);
}

function holdsToEnd({ ledger }: Run, first: Entry, holds: (entry: Entry) => boolean): boolean {
  for (let key = first.key; key < ledger.base.resources.length; key++) {
    if (!holds(ledger.entries[key]!)) return false;
  }
  return true;
}
