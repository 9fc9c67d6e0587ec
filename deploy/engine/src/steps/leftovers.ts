// What a create or replacement does about the originals that earlier runs left to delete.
import type { ResourceState } from "@purlin/state/snapshot";
import { chooseStep } from "../planner/choose.js";
import type { Diff } from "../planner/diff.js";
import { ownsObject } from "../planner/gate.js";
import type { Entry } from "../planner/graph.js";
import { leftoversOf, originalsUsedBy } from "../planner/leftovers.js";
import { namesIn } from "../planner/lookalikes.js";
import type { Manager } from "../providers/manager.js";
import { objectIdOf } from "../providers/terraform/ids.js";
import { ask, type Run } from "../run/run.js";
import type { Cascade } from "./cascade.js";
import { identify, sight } from "./identify.js";

export interface Revival {
  readonly leftover: Entry;
  readonly diff: Diff;
}

/** Whether an object made from `next` would have the name that the leftover's still has. */
function holdsNameOf({ state }: Entry, next: ResourceState): boolean {
  const isAlike = ownsObject(state) && state.type === next.type && state.provider === next.provider;
  return isAlike && namesIn(next).includes(objectIdOf(state) ?? "");
}

/** A program that goes back to an original which is still there gets that object back, with all that it holds. */
export async function findRevival(
  run: Run,
  manager: Manager,
  old: Entry,
  next: ResourceState,
): Promise<Revival | undefined> {
  const { graph } = run.ledger;
  const leftover = leftoversOf(graph, old).findLast((entry) => holdsNameOf(entry, next));
  if (!leftover || leftover.state.id === old.state.id || run.earlyDeletions.has(leftover)) return undefined;
  // Which object such a resource is inside of is told by when each was made.
  if (graph.entries.some(({ base }) => base.deletedWith === old.base.urn)) return undefined;
  if (typeof (await sight(run, leftover)).reading !== "object") return undefined;
  const diff = await ask(run, () => manager.diff(leftover.state, next));
  const { op } = chooseStep({ state: next }, leftover.state, diff, []);
  return op === "replace" ? undefined : { leftover, diff: { ...diff, changed: op === "update" } };
}

/** Another resource's original under the name that `next` is to have, if nothing uses it. It would fail every create. */
export function findLeftoversInTheWay({ ledger: { graph }, selection }: Run, next: ResourceState): Cascade {
  const namesakes = graph.leftovers.filter((entry) => !entry.gone && holdsNameOf(entry, next));
  const isUsed = (leftover: Entry): boolean =>
    graph.dependentsOf(leftover).length > 0 ||
    graph.entries.some((entry) => originalsUsedBy(graph, entry).includes(leftover));
  const isSelected = (entry: Entry): boolean => selection.covers(graph, entry);
  const blockers = namesakes.filter((entry) => entry.base.urn !== next.urn && isSelected(entry) && !isUsed(entry));
  return new Map(blockers.map((entry) => [entry, []]));
}

/** The originals that could not be deleted, because nothing tells whether their replacement has the same object. */
export async function findUndecidedLeftovers(run: Run, live: Entry): Promise<Entry[]> {
  const undecided: Entry[] = [];
  for (const leftover of leftoversOf(run.ledger.graph, live).filter(({ state }) => ownsObject(state))) {
    const [old, other] = await Promise.all([sight(run, leftover), sight(run, live)]);
    const identity = await identify(run, { old, other, otherIsNew: false, otherFollows: true });
    if (identity === "unknown") undecided.push(leftover);
  }
  return undecided;
}
