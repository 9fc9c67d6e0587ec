// Before a delete: asks the providers whether a resource that stays has the same object.
import type { ResourceState } from "@purlin/state/snapshot";
import type { Evidence, Occasion } from "../planner/gate.js";
import type { Entry } from "../planner/graph.js";
import { namesIn } from "../planner/lookalikes.js";
import { areOfOneKind, changedTexts, type Sighting } from "../planner/same-object.js";
import type { Run } from "../run/run.js";
import { identify, sight } from "./identify.js";
import { mayFollow } from "./succession.js";
import { watchFound, type Leaving } from "./watch.js";

type Findings = Pick<Evidence, "heldByAnother" | "maybeHeldBy" | "absent">;

/** Reads nothing unless a resource looks like this one. Those that it cannot rule out are read again at the end. */
export async function surveyObject(run: Run, entry: Entry, occasion: Occasion, leaving: Leaving): Promise<Findings> {
  const counts = (other: Entry): boolean => couldHold(run, entry, other, occasion, leaving.has(other));
  let oldSighting: Promise<Sighting> | undefined;
  const sightOld = (): Promise<Sighting> => (oldSighting ??= sight(run, entry));

  const overwriters = await findOverwriters(run, entry, sightOld);
  const lookalikes = [...new Set([...run.lookalikes.of(entry, counts), ...overwriters.filter(counts)])];
  if (lookalikes.length === 0) return {};
  const [old, others] = await Promise.all([sightOld(), Promise.all(lookalikes.map((other) => sight(run, other)))]);

  let maybeHeldBy: ResourceState | undefined;
  for (const [index, other] of others.entries()) {
    const lookalike = lookalikes[index]!;
    const otherFollows = mayFollow(run, entry, lookalike);
    const identity = await identify(run, { old, other, otherIsNew: run.ledger.isNew(lookalike), otherFollows });
    const goesToo = leaving.has(lookalike) && !other.state.retainOnDelete;
    if (identity === "unknown" && !goesToo) maybeHeldBy ??= other.state;
    if (identity !== "same") continue;
    const holder = other.state.urn === old.state.urn ? "its replacement" : other.state.urn;
    const message = `The object "${old.state.id}" is not deleted, because ${holder} stands for it too.`;
    run.reporter.warn("engine/shared-object", message, old.state.urn);
    return { heldByAnother: true };
  }
  if (maybeHeldBy) return { maybeHeldBy };

  const found = lookalikes.filter((_, index) => typeof others[index]!.reading === "object");
  // Finding one of its kind shows that the provider's reads can be believed.
  if (old.reading === "absent" && found.some(({ state }) => areOfOneKind(old.state, state))) return { absent: true };
  await watchFound(
    run,
    found.filter((other) => !leaving.has(other)),
  );
  return {};
}

/** Under another type, a resource with the same object may share nothing with the old one until that is read. */
async function findOverwriters(run: Run, { state }: Entry, sightOld: () => Promise<Sighting>): Promise<Entry[]> {
  if (run.options.dryRun || !run.lookalikes.hasNewOfOtherType(state)) return [];
  const { reading } = await sightOld();
  return typeof reading === "object" ? run.lookalikes.newlyGiven(changedTexts(state, reading)) : [];
}

function couldHold(run: Run, entry: Entry, other: Entry, occasion: Occasion, isLeaving: boolean): boolean {
  const { state } = other;
  if (other.gone || state.delete || state.pendingReplacement || state.viewOf) return false;
  if (run.options.dryRun && state.id !== entry.state.id) return false;
  if (occasion === "delete") {
    // Of two that leave, the one that is current or retained has the say.
    const isSuccessor = entry.state.delete && state.urn === entry.state.urn;
    if (isLeaving && !isSuccessor && !state.retainOnDelete) return false;
  } else {
    if (isLeaving || run.earlyDeletions.has(other)) return false;
    if (state.external && (!run.registrations.resultOf(state.urn) || keepsItsName(run, entry))) return false;
  }
  return state.type === entry.state.type || state.external || run.ledger.isNew(other) || Boolean(state.importID);
}

/** A read of what is replaced under the same name finds the replacement. */
function keepsItsName({ registrations }: Run, entry: Entry): boolean {
  const goal = registrations.goalOf(entry);
  return goal !== undefined && namesIn(goal.state).includes(entry.state.id ?? "");
}
