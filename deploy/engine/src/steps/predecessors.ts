// A renamed resource is a create and a delete. If both are about one object and the provider cannot read, nothing
// would show that the delete took the new resource's object. So the delete comes first.
import type { ResourceState } from "@purlin/state/snapshot";
import { withAllMadeUp } from "../planner/decoys.js";
import { ownsObject } from "../planner/gate.js";
import { closure, type Entry } from "../planner/graph.js";
import { areOfOneKind, hasNoObject } from "../planner/same-object.js";
import { mayBeRenamedTo, shareAnAddress } from "../planner/shared-address.js";
import { ask, type Run } from "../run/run.js";
import { isTerraformResource, type Cascade } from "./cascade.js";
import { readObject } from "./read-object.js";

/** The dropped resources whose object `next` may be about to write over, with the dropped ones that depend on them. */
export async function findPredecessors(run: Run, next: ResourceState): Promise<Cascade> {
  const cascade: Cascade = new Map();
  if (run.options.dryRun || !ownsObject(next) || hasNoObject(next)) return cascade;
  for (const entry of run.lookalikes.withNameOf(next).filter((each) => mayPrecede(run, each, next))) {
    if (await canRead(run, entry.state)) break;
    const leaving = [...closure([entry], (each) => run.ledger.graph.dependentsOf(each))].filter(({ gone }) => !gone);
    if (await mayAllGoNow(run, leaving)) for (const each of leaving) cascade.set(each, []);
  }
  return cascade;
}

/** Two at one address are left to the gate, which keeps the object with all that it holds. */
function mayPrecede(run: Run, entry: Entry, next: ResourceState): boolean {
  const { state } = entry;
  if (entry.gone || run.ledger.isNew(entry) || run.registrations.isClaimed(entry)) return false;
  if (!ownsObject(state) || state.delete || state.retainOnDelete || isTerraformResource(run, entry)) return false;
  const isAlike = state.provider === next.provider && areOfOneKind(state, next);
  return isAlike && mayBeRenamedTo(state, next) && !shareAnAddress(state, next);
}

async function canRead(run: Run, state: ResourceState): Promise<boolean> {
  const reading = await ask(run, () => readObject(run, state));
  if (typeof reading !== "object") return reading === "absent";
  return typeof (await ask(run, () => readObject(run, withAllMadeUp(state)))) !== "object";
}

async function mayAllGoNow({ previews, registrations }: Run, entries: readonly Entry[]): Promise<boolean> {
  if (entries.some((entry) => registrations.isClaimed(entry) || entry.state.protect)) return false;
  if ((await previews.foresee())?.failure !== undefined) return false;
  return (await Promise.all(entries.map((entry) => previews.isDropped(entry)))).every(Boolean);
}
