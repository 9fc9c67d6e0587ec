// Puts a migrated subtree in the place of the old one.
import type { Urn } from "@purlin/protocol/urn";
import { listIntegrityProblems, sortResources, type ResourceState } from "@purlin/state/snapshot";
import { append, type Entry, type Graph } from "../planner/graph.js";
import type { Restatement } from "../run/ledger.js";
import type { Subtree } from "./accounting.js";
import { refusal } from "./refusal.js";
import { followSuccessors, type Successors } from "./successors.js";

export interface Splice {
  /** The whole of the old state, in an order in which each comes after what it refers to. */
  readonly restated: readonly Restatement[];
  /** Entries whose successor is carried on by another entry. */
  readonly merged: readonly Entry[];
}

export function splice(graph: Graph, members: readonly Entry[], { resources, successors }: Subtree): Splice {
  const predecessors = new Map<Urn, Entry[]>();
  for (const entry of members) append(predecessors, successors.get(entry.state.urn)?.urn ?? entry.state.urn, entry);
  const migrated = resources.map((state): Restatement => {
    return { entry: closestTo(state, predecessors.get(state.urn) ?? []), base: state, state };
  });
  const byEntry = new Map(migrated.map((restatement) => [restatement.entry, restatement]));

  const isMember = new Set(members);
  const inOldOrder = graph.entries.flatMap((entry) =>
    isMember.has(entry) ? (byEntry.get(entry) ?? []) : restateBystander(entry, successors),
  );
  return {
    restated: inValidOrder([...inOldOrder, ...migrated.filter(({ entry }) => !entry)]),
    merged: members.filter((entry) => !byEntry.has(entry)),
  };
}

function closestTo(state: ResourceState, predecessors: readonly Entry[]): Entry | undefined {
  const alike = predecessors.filter((entry) => entry.state.custom === state.custom);
  return alike.find((entry) => entry.state.type === state.type) ?? alike[0];
}

function restateBystander(entry: Entry, successors: Successors): Restatement {
  const follow = (state: ResourceState): ResourceState =>
    followSuccessors(renameLeftover(state, successors), successors);
  const base = follow(entry.base);
  return { entry, base, state: entry.state === entry.base ? base : follow(entry.state) };
}

/** What waits for deletion shares the URN of its replacement, whose safeguards cover it. */
function renameLeftover(state: ResourceState, successors: Successors): ResourceState {
  const successor = successors.get(state.urn);
  if (!successor) return state;
  if (successor.type === state.type) return { ...state, urn: successor.urn };
  throw refusal(
    `changes the type of ${state.urn}, whose earlier object is still to be deleted`,
    "Finish the last update first, with the program as it was.",
  );
}

function inValidOrder(restated: readonly Restatement[]): Restatement[] {
  const byBase = new Map(restated.map((restatement) => [restatement.base, restatement]));
  const { resources } = sortResources([...byBase.keys()]);
  const problems = listIntegrityProblems({ resources, pendingOperations: [] });
  if (problems) throw refusal("would leave a state that is not valid", problems);
  return resources.map((base) => byBase.get(base)!);
}
