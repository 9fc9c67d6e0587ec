import type { ResourceState } from "@purlin/state/snapshot";
import type { StepInfo } from "../events.js";
import type { Diff } from "../planner/diff.js";
import type { Entry } from "../planner/graph.js";
import { isUnchanged } from "../planner/unchanged.js";
import type { Manager } from "../providers/manager.js";
import type { Run } from "../run/run.js";
import { idOutlivesSecret } from "../secrets/own-secrets.js";
import { applyCreate, applyUpdate } from "./apply.js";
import { withOutputs } from "./outputs.js";
import { executeStep, StepFailed, type StepDraft, type StepWork } from "./execute.js";
import { placementOver } from "./placement.js";
import type { Change } from "./plan-change.js";

export interface Done {
  readonly entry: Entry;
  readonly step: StepInfo;
}

/** `old` is the entry that has the resource's URN or alias, whatever the change makes of it. */
export function applyChange(run: Run, change: Change, old: Entry | undefined): Promise<Done> {
  const { manager, next } = change;
  switch (change.op) {
    case "create":
      // There is an old entry only if its object was found gone.
      return executeEntryStep(run, { op: "create", new: next }, callsOf(manager), () =>
        applyCreate(run, manager, next, { supersedes: old }),
      );
    case "same":
      return keep(run, manager, change.old, next, change.diff);
    case "update":
      return update(run, manager, change.old, next, change.diff);
    case "replace":
      return replace(run, change);
    case "import":
      return adopt(run, change, old);
  }
}

/** A step that ends with the resource's entry. */
export async function executeEntryStep(
  run: Run,
  draft: StepDraft,
  calls: StepWork["calls"],
  make: () => Promise<Entry>,
): Promise<Done> {
  let entry!: Entry;
  const work = async (): Promise<Partial<StepInfo>> => {
    entry = await make();
    return { new: entry.state };
  };
  const step = await executeStep(run, draft, { work, calls });
  return { entry, step };
}

/** Puts `state` in the place of `old`, and writes nothing if they are alike. */
export async function saveIfChanged(run: Run, old: Entry, state: ResourceState): Promise<Entry> {
  if (!isUnchanged(old.state, state)) return run.ledger.add(state, { supersedes: old });
  run.ledger.keep(old);
  return old;
}

function callsOf(manager: Manager): StepWork["calls"] {
  return manager.changesTheWorld ? "change" : undefined;
}

function describe({ changedKeys, detailedDiff, exactPlan }: Diff): Partial<StepDraft> {
  return { diffs: changedKeys, detailedDiff, exactPlan };
}

function carryOver(run: Run, old: ResourceState, next: ResourceState): ResourceState {
  const { id, created, modified, refreshBeforeUpdate, unknownFields } = old;
  const idHoldsSecret = idOutlivesSecret(old, next.inputs) || undefined;
  const carried = { ...next, id, idHoldsSecret, created, modified, refreshBeforeUpdate, unknownFields };
  const state = withOutputs(carried, old.outputs);
  // A component registers its outputs again, and only then is it known which are secret now.
  return state.custom ? run.reporter.tracer.markResource(state) : state;
}

function keep(run: Run, manager: Manager, old: Entry, next: ResourceState, diff: Diff): Promise<Done> {
  const state = carryOver(run, { ...old.state, outputs: diff.upgradedOutputs ?? old.state.outputs }, next);
  run.reporter.masker.learn(state.outputs);
  return executeEntryStep(run, { op: "same", old: old.state, new: state }, undefined, async () => {
    await manager.keep?.(old.state, state);
    return saveIfChanged(run, old, state);
  });
}

function update(run: Run, manager: Manager, old: Entry, goal: ResourceState, diff: Diff): Promise<Done> {
  const idHoldsSecret = idOutlivesSecret(old.state, goal.inputs) || undefined;
  const next = { ...goal, id: old.state.id, idHoldsSecret, unknownFields: old.state.unknownFields };
  const draft = { op: "update", old: old.state, new: next, ...describe(diff) } as const;
  return executeEntryStep(run, draft, callsOf(manager), () => applyUpdate(run, manager, old, next));
}

async function replace(run: Run, change: Extract<Change, { op: "replace" }>): Promise<Done> {
  const { manager, old, next, diff, reasons, deleteFirst } = change;
  const common = {
    old: old.state,
    new: next,
    ...describe(diff),
    replaceKeys: diff.replaceKeys,
    reasons,
    deleteBeforeReplace: deleteFirst,
  };
  const create = (): Promise<Done> =>
    executeEntryStep(run, { ...common, op: "create-replacement" }, callsOf(manager), async () => {
      const entry = await applyCreate(run, manager, next, placementOver(run, old, next));
      run.registrations.markReplaced(next.urn);
      return entry;
    });

  if (!deleteFirst) {
    const { entry } = await create();
    return { entry, step: await reportReplacement(run, { ...common, op: "replace", new: entry.state }) };
  }
  await run.earlyDeletions.of(old)?.done;
  if (!old.state.pendingReplacement) throw new StepFailed();
  const step = await executeStep(run, { ...common, op: "replace" });
  return { entry: (await create()).entry, step };
}

/** For a `replace` whose work is done and saved, so that it is told even when the run has stopped since. */
export function reportReplacement(run: Run, draft: StepDraft): Promise<StepInfo> {
  return executeStep(run, draft, { evenIfStopped: true });
}

async function adopt(run: Run, change: Extract<Change, { op: "import" }>, old: Entry | undefined): Promise<Done> {
  const { manager, next, found, diff } = change;
  // The inputs are the program's only once the object is known to match them.
  const state = diff.changed ? found : carryOver(run, found, next);
  const add = async (): Promise<Entry> => {
    const entry = await run.ledger.add(state, placementOver(run, old, state));
    if (change.revives) await run.ledger.remove(change.revives);
    return entry;
  };
  const displaced = change.old?.state;
  const reasons = displaced && [{ kind: "ownership" } as const];
  const op = displaced ? "import-replacement" : "import";
  const adopted = await executeEntryStep(run, { op, old: displaced ?? found, new: state, reasons }, "change", add);
  if (change.revives) run.registrations.markReplaced(state.urn);
  if (displaced) await reportReplacement(run, { op: "replace", old: displaced, new: state, reasons });
  return diff.changed ? update(run, manager, adopted.entry, next, diff) : adopted;
}
