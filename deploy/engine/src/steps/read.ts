import { isUnknownText, valuesEqual } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { Goal } from "../planner/goal.js";
import type { Entry } from "../planner/graph.js";
import { objectIdOf } from "../providers/terraform/ids.js";
import type { Run } from "../run/run.js";
import { timestamp, withResult } from "./apply.js";
import { reportReplacement, executeEntryStep, saveIfChanged, type Done } from "./apply-change.js";
import { vetReplacement } from "./evidence.js";
import { requireCreatedDependencies } from "./guards.js";
import { notFound } from "./import.js";
import { dropUnknowns } from "./outputs.js";
import { placementOfReplacement } from "./placement.js";
import { planInTurnAndApply, type Registered } from "./register.js";

/** Reads an object that the stack does not manage. Reads happen whatever the targets are. */
export function readResource(run: Run, goal: Goal): Promise<Registered> {
  const { state } = goal;
  return planInTurnAndApply(run, goal, async (old) => {
    run.selection.admit(state);
    requireCreatedDependencies(run, state);
    if (old) await run.earlyDeletions.of(old)?.done;
    const managed = old && !old.state.external ? old : undefined;
    // Reading the very object that was managed lets go of it. Reading another one replaces it.
    const displaced = managed && !(await isVeryObject(run, managed.state, state)) ? managed : undefined;
    // A read has no options, so those in the state still hold.
    if (displaced) await vetReplacement(run, displaced, { occasion: "replace", declared: displaced.state });
    if (managed)
      run.plan.admit({ ops: displaced ? ["read-replacement", "replace"] : ["read"], old: managed.state, next: state });
    return () => (displaced ? readInPlaceOf(run, state, displaced) : read(run, state, old));
  });
}

async function isVeryObject(run: Run, managed: ResourceState, wanted: ResourceState): Promise<boolean> {
  if (objectIdOf(managed) !== wanted.id) return false;
  const [from = "", to = ""] = [managed.provider, wanted.provider];
  return from === to || run.providers.canTakeOver(from, to);
}

function read(run: Run, state: ResourceState, old: Entry | undefined): Promise<Done> {
  return executeEntryStep(run, { op: "read", old: old?.state, new: state }, "read", async () => {
    const found = await lookUp(run, state);
    if (!old) return run.ledger.add(found, {});
    const { created, modified, inputs, outputs, readOutputs } = old.state;
    const alike = valuesEqual(inputs, found.inputs) && valuesEqual(outputs, found.outputs);
    return saveIfChanged(run, old, { ...found, created, readOutputs, modified: alike ? modified : timestamp() });
  });
}

async function readInPlaceOf(run: Run, state: ResourceState, old: Entry): Promise<Done> {
  const common = { old: old.state, reasons: [{ kind: "ownership" } as const] };
  const { entry } = await executeEntryStep(run, { ...common, op: "read-replacement", new: state }, "read", async () => {
    const found = await lookUp(run, state);
    return run.ledger.add(found, placementOfReplacement(run, old));
  });
  run.registrations.markReplaced(state.urn);
  return { entry, step: await reportReplacement(run, { ...common, op: "replace", new: entry.state }) };
}

async function lookUp(run: Run, wanted: ResourceState): Promise<ResourceState> {
  const id = wanted.id ?? "";
  if (isUnknownText(id) && run.options.dryRun) return wanted;
  if (!id || isUnknownText(id)) {
    throw new UserError("A resource cannot be read without its ID.", { code: "engine/missing-id" });
  }
  const inputs = dropUnknowns(wanted.inputs);
  const provider = await run.providers.get(wanted.provider);
  const found = await provider.read(wanted, { inputs, outputs: inputs });
  if (!found) throw notFound(wanted, id);
  if (found.initErrors) throw new UserError(found.initErrors.join("\n"), { code: "provider/not-ready" });
  return withResult(run, { ...wanted, inputs }, found);
}
